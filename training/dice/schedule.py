"""The whole run for dice: the pool, the finder, and then the face reader on its mistakes too."""

import argparse
from pathlib import Path

import cv2

from training.dice import finder_lessons, reader_lessons
from training.dice.lettering import font_files
from training.dice.networks import DiceFinder, FaceReader
from training.dice.pool import load_shots, write_shard
from training.fit import Course, fit
from training.networks import export
from vision.dice.layers import CROP
from vision.layers import Maps

SEED = 3
SHARDS = 16
FINDER_STEPS = 14000
READER_STEPS = 22000
_FEWEST_FONTS = 50


def train(work: Path, weights: Path) -> None:
    if len(font_files()) < _FEWEST_FONTS:
        raise SystemExit(
            "the cubes need more fonts: apt install fonts-dejavu fonts-liberation fonts-urw-base35"
        )
    for number in range(SHARDS):
        write_shard(work / "pool", SEED, number)
    shots = load_shots(work / "pool")
    weights.mkdir(parents=True, exist_ok=True)
    finding = Course(
        DiceFinder, finder_lessons.FinderLessons(), finder_lessons.losses, bfloat16=True
    )
    export(fit(finding, shots, work / "finder.pt", SEED, FINDER_STEPS), weights / "finder.onnx")
    finder = cv2.dnn.readNetFromONNX(str(weights / "finder.onnx"))

    def run_finder(pictures: Maps) -> Maps:
        finder.setInput(pictures)
        return finder.forward().astype("float32")

    lessons = [reader_lessons.with_mistakes(shot, run_finder) for shot in shots]
    reading = Course(
        FaceReader, reader_lessons.ReaderLessons(), reader_lessons.losses, bfloat16=True
    )
    export(
        fit(reading, lessons, work / "faces.pt", SEED, READER_STEPS), weights / "faces.onnx", CROP
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m training.dice",
        description="Trains the dice finder and the face reader, or goes on after a stop.",
    )
    parser.add_argument(
        "--work", type=Path, default=Path("runs/dice"), help="for pictures and checkpoints"
    )
    parser.add_argument(
        "--weights", type=Path, default=Path(__file__).parents[2] / "vision" / "dice" / "weights"
    )
    args = parser.parse_args()
    train(args.work, args.weights)
