"""The whole run for dice: the pool, the finder, and then the face reader on its mistakes too."""

import argparse
from dataclasses import replace
from pathlib import Path

import cv2
from torch import nn

from training.dice import finder_lessons, reader_lessons
from training.dice.lettering import font_files
from training.dice.networks import DiceFinder, FaceReader
from training.dice.pool import load_shots, write_shard
from training.fit import Course, Pool, fit
from training.networks import export
from training.restoring import going_on_from
from vision.dice.layers import CROP
from vision.layers import Maps

SEED = 3
SHARDS = 16
FINDER_STEPS = 14000
READER_STEPS = 13000
_RATE_GOING_ON = 0.011
_FEWEST_FONTS = 50


def train(work: Path, weights: Path, start: Path | None = None, *, bfloat16: bool = False) -> None:
    """From the weights in the folder `start`, or else from nothing."""
    if len(font_files()) < _FEWEST_FONTS:
        raise SystemExit(
            "the cubes need more fonts: apt install fonts-dejavu fonts-liberation fonts-urw-base35"
        )
    for number in range(SHARDS):
        write_shard(work / "pool", SEED, number)
    shots = load_shots(work / "pool")
    weights.mkdir(parents=True, exist_ok=True)

    def trained(name: str, course: Course[Pool], pool: Pool, steps: int) -> nn.Module:
        course = replace(course, bfloat16=bfloat16)
        if start:
            course = going_on_from(start / f"{name}.onnx", course, pool, _RATE_GOING_ON)
        return fit(course, pool, work / f"{name}.pt", SEED, steps)

    finding = Course(DiceFinder, finder_lessons.FinderLessons(), finder_lessons.losses)
    export(trained("finder", finding, shots, FINDER_STEPS), weights / "finder.onnx")
    finder = cv2.dnn.readNetFromONNX(str(weights / "finder.onnx"))

    def run_finder(pictures: Maps) -> Maps:
        finder.setInput(pictures)
        return finder.forward().astype("float32")

    lessons = [reader_lessons.with_mistakes(shot, run_finder) for shot in shots]
    reading = Course(FaceReader, reader_lessons.ReaderLessons(), reader_lessons.losses)
    export(trained("faces", reading, lessons, READER_STEPS), weights / "faces.onnx", CROP)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m training.dice",
        description="Trains the dice finder and the face reader, or goes on after a stop.",
    )
    parser.add_argument(
        "--work", type=Path, default=Path("runs/dice"), help="for pictures and checkpoints"
    )
    parser.add_argument(
        "--weights", type=Path, default=Path(__file__).parents[3] / "vision" / "dice" / "weights"
    )
    parser.add_argument("--start", type=Path, help="a folder of weights to train further")
    parser.add_argument("--bfloat16", action="store_true", help="faster, on a CPU that has it")
    args = parser.parse_args()
    train(args.work, args.weights, args.start, bfloat16=args.bfloat16)
