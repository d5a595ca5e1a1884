"""The run for dice: the pool, the finder, and the face reader on generated and then real dice."""

from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path

from training.dice import face_dataset, finder_dataset
from training.dice.lettering import font_files
from training.dice.networks import DiceFinder, FaceReader
from training.dice.pool import load_shots, write_shard
from training.dice.real_dice import RealDie, load_real_dice, located
from training.fit import Recipe, fit
from training.networks import export
from training.warm_start import warm_started
from vision.dice.layers import CROP
from vision.dice.networks import Network

SEED = 4
_FEWEST_FONTS = 50
_WARM_RATE = 0.007
_RATE_ON_REAL_DICE = 0.004
_STEPS_ON_REAL_DICE = 3000
_STEPS_ON_ONE_SET = 600


@dataclass(frozen=True)
class _Length:
    shards: int
    finder_steps: int
    face_steps: int


_FROM_NOTHING = _Length(26, 21000, 17000)
_FROM_WEIGHTS = _Length(10, 5000, 3000)


@dataclass(frozen=True)
class DiceRun:
    """Each step leaves its result in `work`, and is skipped if that is there."""

    work: Path
    real_dice: Path
    start: Path | None = None  # a folder of weights to train further
    bfloat16: bool = False
    share: float = 1  # of the pictures and the steps

    def _generated_only(self) -> list[face_dataset.MarkedShot]:
        """Trains `finder.onnx` and `generated.onnx`, and returns what the latter learnt from."""
        if len(font_files()) < _FEWEST_FONTS:
            raise SystemExit(
                "the cubes need fonts: apt install fonts-dejavu fonts-liberation fonts-urw-base35"
            )
        length = _FROM_WEIGHTS if self.start else _FROM_NOTHING
        for number in range(length.shards):
            write_shard(self.work / "pool", SEED, self.share, number)
        shots = load_shots(self.work / "pool")
        finding = Recipe(
            DiceFinder,
            finder_dataset.FinderBatches(),
            finder_dataset.losses,
            bfloat16=self.bfloat16,
        )
        if self.start:
            finding = warm_started(self.start / "finder.onnx", finding, shots, _WARM_RATE)
        finder = self.work / "finder.onnx"
        steps = ceil(length.finder_steps * self.share)
        export(fit(finding, shots, self.work / "finder.pt", SEED, steps), finder)
        network = Network(finder)
        marked = [face_dataset.with_mistakes(shot, network) for shot in shots]
        reading = self._face_recipe(face_dataset.FaceBatches())
        if self.start:
            reading = warm_started(self.start / "faces.onnx", reading, marked, _WARM_RATE)
        self._train_faces("generated", reading, marked, SEED, ceil(length.face_steps * self.share))
        return marked

    def _face_recipe(
        self, batches: face_dataset.FaceBatches
    ) -> Recipe[list[face_dataset.MarkedShot]]:
        recipe = Recipe(FaceReader, batches, face_dataset.losses)
        return replace(recipe, bfloat16=self.bfloat16)

    def _train_faces(
        self,
        name: str,
        recipe: Recipe[list[face_dataset.MarkedShot]],
        marked: list[face_dataset.MarkedShot],
        seed: int,
        steps: int,
    ) -> None:
        network = fit(recipe, marked, self.work / f"{name}.pt", seed, steps)
        export(network, self.work / f"{name}.onnx", CROP)

    def _on_real_dice(
        self, name: str, dice: list[RealDie], marked: list[face_dataset.MarkedShot], steps: int
    ) -> None:
        generated = self.work / "generated.onnx"
        recipe = self._face_recipe(face_dataset.FaceBatches(located(dice, Network(generated))))
        recipe = warm_started(generated, recipe, marked, _RATE_ON_REAL_DICE)
        self._train_faces(name, recipe, marked, SEED + 1, steps)

    def train(self, weights: Path, *, cross_check: bool = False) -> None:
        """`cross_check` also leaves a face reader trained on each set of real dice alone."""
        dice = load_real_dice(self.real_dice)
        marked = self._generated_only()
        kept = [die for die in dice if not die.is_held_out]
        self._on_real_dice("faces", kept, marked, ceil(_STEPS_ON_REAL_DICE * self.share))
        weights.mkdir(parents=True, exist_ok=True)
        for name in ("finder.onnx", "faces.onnx"):
            (weights / name).write_bytes((self.work / name).read_bytes())
        for source in sorted({die.source for die in dice}) if cross_check else ():
            one_set = [die for die in dice if die.source == source]
            self._on_real_dice(f"only-{source}", one_set, marked, _STEPS_ON_ONE_SET)
