"""Follows generated matches of each other game with thrown dice, and compares the final score.

The referee is told the game only where its set-up cannot tell.
"""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass, replace

from benchmarks.thrown import FIRST_SEED, summary
from companion.runtime.thrown_run import ThrownRun
from referee import BACKGAMMON, Position, Side, Variant, variant_named
from referee.match import GameSetup, Terms
from referee.rules.variants import TOLD_BY_SET_UP, VARIANTS
from simulation.thrown.camera import Noise, observed
from simulation.thrown.moments import Habits
from simulation.thrown.players import played_match
from simulation.thrown.scoring import Score, score
from simulation.thrown.table import ScriptedPerception

CUBELESS = "cubeless"
GAMES = (*(name for name in VARIANTS if name != BACKGAMMON.name), CUBELESS)
_TOP_LAYER = 5


@dataclass(frozen=True)
class Followed:
    """Each result is the game's name, its winner and its points."""

    true_results: list[tuple[str, str, int]]
    stored_results: list[tuple[str, str, int]]
    lines: Score


def from_above(variant: Variant, position: Position) -> Position:
    """Of a pile that a game starts with, a camera sees only the top layer."""
    light, dark = (
        {
            point: min(count, _TOP_LAYER) if point in variant.piles else count
            for point, count in enumerate(position.counts(side))
        }
        for side in Side
    )
    return Position.of(light, dark, position.waiting, variant.checkers)


def follow(game: str, seed: int, length: int) -> Followed:
    variant = BACKGAMMON if game == CUBELESS else variant_named(game, no_hit_and_run=True)
    has_cube = variant.has_cube and game != CUBELESS
    habits = Habits(variant, length, has_cube, has_two_pairs=seed % 2 == 0)
    script = played_match(seed, habits)
    chosen = None if variant in TOLD_BY_SET_UP else variant
    terms = Terms(variant=chosen, length=length, cubeless=game == CUBELESS)
    moments = [replace(m, position=from_above(variant, m.position)) for m in script.moments]
    perception = ScriptedPerception()
    run = ThrownRun(GameSetup(variant=chosen or BACKGAMMON, terms=terms), perception)
    lines = list(run.follow(perception.shots(observed(moments, seed, Noise()))))
    ends = (line for line in script.truth if line["event"] == "end")
    return Followed(
        [(variant.name, line["player"], line["points"]) for line in ends],
        [
            (each.setup.variant.name, result.winner.value, result.points)
            for match in run.matches
            for each in match.games
            if (result := each.standing.result)
        ],
        score(script.truth, lines, live=True),
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES, help=f"of {', '.join(GAMES)}")
    parser.add_argument("--matches", type=int, default=4, help="of each game; default 4")
    parser.add_argument("--length", type=int, default=3, help="in points; default 3")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="of the first match")
    parser.add_argument("--verbose", action="store_true", help="list each mistake and question")
    args = parser.parse_args()
    wrong = 0
    for game in args.games:
        total: Counter[str] = Counter()
        for seed in range(args.seed, args.seed + args.matches):
            followed = follow(game, seed, args.length)
            total += followed.lines.counts
            if followed.stored_results != followed.true_results:
                total["wrong scores"] += 1
                print(f"  {seed}: {followed.stored_results}, not {followed.true_results}")
            if args.verbose:
                print(f"  {seed}", *followed.lines.remarks, sep="\n    ")
        right, wrong = args.matches - total["wrong scores"], wrong + total["wrong scores"]
        print(f"{game}: {right} of {args.matches} scores right, {summary(total)}", flush=True)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
