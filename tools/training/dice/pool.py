"""A pool of crowded shots on disk."""

import pickle
from importlib.resources import files
from math import ceil
from pathlib import Path

import cv2

from training.dice.shots import DicePicture, crowded_shot, random_scene
from training.pictures.chance import Chance

_SCENES_IN_A_SHARD = 50
_SHOTS_OF_A_SCENE = ((90, 14), (14, 45))  # pieces and decoys in each
# scikit-image's sample photos: each is CC0, in the public domain, or without known restrictions.
_PHOTOS = (
    "astronaut.png",
    "brick.png",
    "camera.png",
    "chelsea.png",
    "coffee.png",
    "coins.png",
    "grass.png",
    "gravel.png",
    "ihc.png",
    "rocket.jpg",
    "text.png",
)


def write_shard(folder: Path, seed: int, share: float, number: int) -> None:
    """Does nothing if the shard is there, so that a stopped run goes on where it was."""
    path = folder / f"{number:04}.shots"
    if path.exists():
        return
    cv2.setNumThreads(1)
    count = ceil(_SCENES_IN_A_SHARD * share)
    scenes = (random_scene(Chance(seed, number, index)) for index in range(count))
    photos = [cv2.imread(str(files("skimage") / "data" / name)) for name in _PHOTOS]
    shots = [
        crowded_shot(scene, *counts, photos) for scene in scenes for counts in _SHOTS_OF_A_SCENE
    ]
    folder.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".part").write_bytes(pickle.dumps(shots))
    path.with_suffix(".part").replace(path)


def load_shots(folder: Path) -> list[DicePicture]:
    return [
        shot for path in sorted(folder.glob("*.shots")) for shot in pickle.loads(path.read_bytes())
    ]
