"""The whole run: the networks for the board and its checkers, and then those for dice."""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

from training import finder_dataset, networks, reader_dataset
from training.dice.schedule import DiceRun
from training.fit import Recipe, fit
from training.pool import load_pool, write_shard
from training.warm_start import warm_started

SEED = 2
SHARDS = 34
_SHIPPED = Path(__file__).parents[2] / "vision"
_RECIPES: dict[str, Recipe[Any]] = {
    "reader": Recipe(networks.reader, reader_dataset.batch, reader_dataset.losses),
    "finder": Recipe(networks.finder, finder_dataset.batch, finder_dataset.losses),
}
_STEPS = {"reader": 23500, "finder": 7000}
_WARM_SHARE = 0.28  # of the steps and of the rate, when weights are trained further


def _train(args: argparse.Namespace, name: str) -> None:
    pool, steps = load_pool(args.work / "pool"), _STEPS[name] * args.share
    recipe = replace(_RECIPES[name], bfloat16=args.bfloat16)
    if args.start:
        start = args.start / "weights" / f"{name}.onnx"
        recipe = warm_started(start, recipe, pool, recipe.rate * _WARM_SHARE)
        steps *= _WARM_SHARE
    network = fit(recipe, pool, args.work / f"{name}.pt", SEED, ceil(steps))
    (args.output / "weights").mkdir(parents=True, exist_ok=True)
    networks.export(network, args.output / "weights" / f"{name}.onnx")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m training",
        description="Trains the four networks that ship. A stopped run goes on where it was.",
    )
    add = parser.add_argument
    add("--real-dice", type=Path, default=Path("../shared/real-dice"), help="labelled crops")
    add("--only", choices=("board", "dice"), help="the two networks for that alone")
    add("--start", type=Path, help="a copy of the folder vision/ whose weights are trained further")
    add("--output", type=Path, help="for the weights; by default where they ship from")
    add("--share", type=float, default=1, help="of the pictures and steps, for a trial run")
    add("--work", type=Path, default=Path("runs"), help="for pictures and checkpoints")
    add("--cross-check", action="store_true", help="also train on each set of real dice alone")
    add("--bfloat16", action="store_true", help="faster on a CPU that has it, else much slower")
    return parser


def main() -> None:
    parser = _parser()
    args = parser.parse_args()
    if not 0 < args.share <= 1:
        parser.error("--share must be above 0 and at most 1")
    # A trial must not replace what ships, nor leave checkpoints for a full run to go on from.
    if args.share < 1:
        args.work /= f"share-{args.share}"
    args.output = args.output or (args.work / "vision" if args.share < 1 else _SHIPPED)
    if args.only != "board" and not (args.real_dice / "labels.jsonl").is_file():
        parser.error(f"{args.real_dice} holds no labels.jsonl; see docs/dev/training.md")
    if args.only != "dice":
        with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as workers:
            write = partial(write_shard, args.work / "pool", SEED, args.share)
            list(workers.map(write, range(SHARDS)))
            list(workers.map(partial(_train, args), _RECIPES))
    if args.only != "board":
        start = args.start and args.start / "dice" / "weights"
        run = DiceRun(args.work / "dice", args.real_dice, start, args.bfloat16, args.share)
        run.train(args.output / "dice" / "weights", cross_check=args.cross_check)
