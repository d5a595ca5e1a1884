"""Follows generated matches with thrown dice through the table loop, and counts its mistakes.

By default the loop is shown simulated observations, with a reader's usual faults. With --pictures
each view is rendered on a board and with dice of its own, and read by the real perception.
"""

import argparse
import multiprocessing
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import cv2

from benchmarks.staged.throwing import ThrowingFilm
from companion.runtime.thrown_run import ThrownRun
from referee import ACEY_DEUCEY, BACKGAMMON, Side
from referee.match import GameSetup, Terms
from simulation.thrown.camera import PERFECT, Noise, observed
from simulation.thrown.moments import Habits, Script
from simulation.thrown.players import played_match
from simulation.thrown.scoring import Json, Score, first_turns, followed_live, score
from simulation.thrown.spoiling import WAYS
from simulation.thrown.table import ScriptedPerception
from training.pictures.chance import Chance

FIRST_SEED = 73_000  # the method was tuned on lower ones
BOARD_SEED = 70_000  # training uses others
_TURNS_ON_A_BOARD = 25


def habits_of(seed: int, *, in_pictures: bool) -> Habits:
    habits = Habits(has_two_pairs=seed % 2 == 0, throws_again_to_open=seed % 3 == 0)
    if in_pictures:
        return habits
    if seed % 10 == 9:
        return replace(habits, variant=ACEY_DEUCEY, has_cube=False, length=0)
    return replace(habits, swaps_colours=0.2)


def follow(seed: int, *, in_pictures: bool) -> Score:
    habits = habits_of(seed, in_pictures=in_pictures)
    setup = GameSetup(variant=habits.variant, terms=Terms(length=habits.length))
    script = played_match(seed, habits, games=1 if in_pictures or not habits.length else 2)
    if in_pictures:
        script = first_turns(script, _TURNS_ON_A_BOARD)
        run, shots = ThrownRun(setup), ThrowingFilm(Chance(BOARD_SEED, seed)).shots(script.moments)
    else:
        perception = ScriptedPerception()
        run = ThrownRun(setup, perception)
        shots = perception.shots(observed(script.moments, seed, Noise()))
    lines = list(run.follow(shots))
    # Of two colours that are about as bright, the generator's "light" may look the darker.
    namings = (lines, [_renamed(line) for line in lines]) if in_pictures else (lines,)
    scores = (score(script.truth, named, live=True) for named in namings)
    return max(scores, key=lambda result: result.counts["right"])


def compare_ways(turns: int) -> None:
    """The same perfectly read games, seen in each way, straight through the decoder."""
    setup = GameSetup(variant=BACKGAMMON, terms=Terms(length=7))
    scripts: list[Script] = []
    while sum(line["event"] == "play" for script in scripts for line in script.truth) < turns:
        seed = FIRST_SEED + len(scripts)
        scripts.append(played_match(seed, Habits(has_two_pairs=seed % 2 == 0), games=1))
    for name, way in WAYS.items():
        total: Counter[str] = Counter()
        for seed, script in enumerate(scripts):
            lines = followed_live(setup, way(script.moments, seed, PERFECT))
            total += score(script.truth, lines, live=True).counts
        print(f"{name}: {summary(total)}", flush=True)


def _renamed(line: Json) -> Json:
    swapped = line | {"player": line["player"] and Side(line["player"]).opponent.value}
    if position := line.get("position"):
        swapped["position"] = {"light": position["dark"], "dark": position["light"]}
    return swapped


def summary(counts: Counter[str]) -> str:
    illegal = counts["caught"] + counts["missed"]
    lines = counts["right"] + counts["asked"] + counts["wrong"]
    return (
        f"{counts['rolls']} turns: {counts['false alarm']} false alarms in "
        f"{counts['legal plays']} legal plays; {counts['caught']} of {illegal} illegal plays "
        f"caught ({counts['caught'] / max(illegal, 1):.1%}); "
        f"{counts['rolls right'] / max(counts['rolls'], 1):.2%} of rolls right; "
        f"of {lines} lines {counts['asked']} asked and {counts['wrong']} wrong"
    )


def _followed(seeds: range, jobs: int, *, in_pictures: bool) -> Iterator[Score]:
    """In order, so that the result does not depend on `jobs`."""
    with multiprocessing.get_context("spawn").Pool(jobs, cv2.setNumThreads, (1,)) as pool:
        yield from pool.imap(partial(follow, in_pictures=in_pictures), seeds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=3000, help="at least; default 3000")
    parser.add_argument("--pictures", action="store_true", help="about a second of CPU a turn")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="of the first match")
    parser.add_argument("--verbose", action="store_true", help="list each mistake and question")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="default: one a core")
    parser.add_argument(
        "--ways", action="store_true", help="compare ways of filming the same games"
    )
    args = parser.parse_args()
    if args.ways:
        return compare_ways(args.turns)
    total: Counter[str] = Counter()
    seeds = range(args.seed, args.seed + args.turns)
    results = _followed(seeds, args.jobs, in_pictures=args.pictures)
    for seed, result in zip(seeds, results, strict=True):
        total += result.counts
        total["matches"] += 1
        if args.verbose:
            print(f"{seed}: {summary(result.counts)}", *result.remarks, sep="\n  ", flush=True)
        if total["rolls"] >= args.turns:
            break
    print(f"{total['matches']} matches, {summary(total)}")
    return None


if __name__ == "__main__":
    main()
