"""A pool of generated, labelled pictures on disk, from which training cuts its samples."""

import pickle
from dataclasses import dataclass
from math import ceil
from pathlib import Path

import cv2
import numpy as np

from training.pictures.camera import photograph
from training.pictures.chance import Array, Chance
from training.pictures.layout import random_checkers
from training.pictures.light import RoomLight
from training.pictures.scene import Scene
from training.pictures.sheet import Sheet
from training.pictures.table import add_clutter, bare_table, paint_other_game

SCALE = 30
SHARD = 250
COVER_SHRINK = 4
_TABLES_IN_A_SHARD = 40
_TABLE_SIDE = 320
_MOST_TILT = {47: 3, 68: 2}  # degrees from straight above


@dataclass(frozen=True)
class Example:
    """Places are in points' widths from the middle of the picture."""

    jpeg: Array
    cover: Array  # 255 where a hand or cup hides the board, at a quarter of the size
    gap: float
    depth: float
    diameter: float
    silhouette: Array
    checkers: Array  # a row each: x and y of the face, level, dark, on the bar


@dataclass(frozen=True)
class Shard:
    examples: list[Example]
    tables: list[Array]  # JPEGs with no backgammon board in them


def _jpeg(picture: Array) -> Array:
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 93))[1]


def make_example(chance: Chance) -> Example:
    scene = Scene(chance, SCALE, chance.pick(_MOST_TILT))
    checkers = random_checkers(chance, scene.build)
    props = scene.random_props(checkers)
    checkers += scene.loose_checkers()
    hands = [scene.random_hand() for _ in range(chance.pick({0: 16, 1: 3, 2: 1}))]
    if chance.odds(0.2):
        hands.append(scene.random_forearm())
    linear, cover = scene.finish(
        scene.paint(checkers, props), RoomLight.random(chance, scene.shape), hands
    )
    for prop in props:
        if prop.kind == "cup":
            Sheet(cover, SCALE, chance).draw(np.array(1, np.float32), prop.silhouette(scene.view))
    small = cv2.resize(cover, None, None, 1 / COVER_SHRINK, 1 / COVER_SHRINK, cv2.INTER_AREA)
    rows = [(*scene.face_centre(c), c.level, c.dark, c.on_bar) for c in checkers]
    return Example(
        _jpeg(photograph(chance, linear)),
        cv2.convertScaleAbs(small, alpha=255),
        scene.build.gap,
        scene.build.depth,
        scene.build.diameter,
        scene.silhouette,
        np.array(rows, np.float32).reshape(-1, 5),
    )


def make_table(chance: Chance) -> Array:
    shape = (_TABLE_SIDE, _TABLE_SIDE)
    sheet = Sheet(bare_table(chance, shape), chance.between(7, 18), chance)
    add_clutter(sheet, chance.pick({0: 1, 8: 1, 25: 2, 70: 1.5}), 9)
    if chance.odds(0.12):
        paint_other_game(sheet)
    linear = RoomLight.random(chance, shape).shine_on(sheet.pixels, np.full(shape, 0.5, np.float32))
    return _jpeg(photograph(chance, linear))


def write_shard(folder: Path, seed: int, share: float, number: int) -> None:
    """Does nothing if the shard is there, so that a stopped run goes on where it was."""
    path = folder / f"{number:04}.shard"
    if path.exists():
        return
    cv2.setNumThreads(1)
    examples = [make_example(Chance(seed, number, n)) for n in range(ceil(SHARD * share))]
    tables = [
        make_table(Chance(seed, number, SHARD + n)) for n in range(ceil(_TABLES_IN_A_SHARD * share))
    ]
    folder.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(pickle.dumps(Shard(examples, tables)))
    unfinished.replace(path)


def load_pool(folder: Path) -> Shard:
    shards = [pickle.loads(path.read_bytes()) for path in sorted(folder.glob("*.shard"))]
    return Shard(
        [example for shard in shards for example in shard.examples],
        [table for shard in shards for table in shard.tables],
    )
