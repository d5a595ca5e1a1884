"""The whole run: the pool of pictures, then both networks side by side."""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from training.dice import schedule as dice
from training.fit import COURSES, fit
from training.networks import export
from training.pool import load_pool, write_shard

SEED = 2
SHARDS = 34
STEPS = {"reader": 17000, "finder": 7000}


def _train(work: Path, weights: Path, name: str) -> None:
    pool = load_pool(work / "pool")
    network = fit(COURSES[name], pool, work / f"{name}.pt", SEED, STEPS[name])
    weights.mkdir(parents=True, exist_ok=True)
    export(network, weights / f"{name}.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m training",
        description="Trains both networks from nothing, or goes on after a stop.",
    )
    parser.add_argument(
        "--work", type=Path, default=Path("runs"), help="for pictures and checkpoints"
    )
    parser.add_argument(
        "--weights", type=Path, default=Path(__file__).parents[2] / "vision" / "weights"
    )
    args = parser.parse_args()
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as workers:
        list(workers.map(partial(write_shard, args.work / "pool", SEED), range(SHARDS)))
        list(workers.map(partial(_train, args.work, args.weights), COURSES))
    dice.train(args.work / "dice", args.weights.parent / "dice" / "weights")
