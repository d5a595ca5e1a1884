"""How far the two engines' ratings of the same matches differ.

    python -m benchmarks.engines [--sample N] FILE...

`--sample` rates only N of each file's plays and cube actions, spread evenly over all its games.
"""

import argparse
import os
import statistics
from collections.abc import Sequence
from pathlib import Path

from companion.analysis.engine import DEFAULT_PLIES, Engine, Grade, grade_of
from companion.analysis.review.analysis import Rated, RatedPlay, Review, rate_decision
from companion.analysis.review.decisions import decisions_of
from companion.storage.match_file import check_file
from referee.match.record import MatchRecord

ENGINES = "gnubg", "bgsage"


def reviewed(record: MatchRecord, name: str, sample: int | None) -> tuple[Review, float]:
    """The review, and the engine's CPU seconds."""
    decisions = [each for each in decisions_of(record) if each.situation and each.is_legal]
    if sample and sample < len(decisions):
        decisions = [decisions[int((n + 0.5) * len(decisions) / sample)] for n in range(sample)]
    os.environ["BGREF_ENGINE"], before = name, os.times()
    with Engine() as engine:
        rated = [r for d in decisions for r in rate_decision(d, engine, uses_cube=record.uses_cube)]
    review = Review(record, name, DEFAULT_PLIES, tuple(rated), ())
    return review, sum(os.times()[2:4]) - sum(before[2:4])


def joint_pr(rated: Sequence[Rated]) -> float:
    """The PR of these decisions, whoever made them."""
    return 500 * sum(each.loss for each in rated) / max(sum(each.counts for each in rated), 1)


def print_gaps(what: str, ratings: Sequence[Sequence[float | None]]) -> None:
    gaps = [b - a for a, b in ratings if a is not None and b is not None]
    sizes = [abs(gap) for gap in gaps]
    print(f"PR of {len(gaps)} {what}, bgsage less gnubg: mean {statistics.mean(gaps):+.2f}")
    print(f"Its size: median {statistics.median(sizes):.2f}, largest {max(sizes):.2f}")


def print_summary(pairs: list[tuple[Review, Review]]) -> None:
    print_gaps("players", [[r.player(p).pr for r in pair] for pair in pairs for p in range(2)])
    print_gaps("files", [[joint_pr(review.rated) for review in pair] for pair in pairs])
    for index, name in enumerate(ENGINES):
        everything = [each for pair in pairs for each in pair[index].rated]
        print(f"PR of all decisions by {name}: {joint_pr(everything):.2f}")
    both = [(a, b) for one, other in pairs for a, b in zip(one.rated, other.rated, strict=True)]
    both = [(a, b) for a, b in both if a.counts or b.counts]
    same = sum(grade_of(a.loss) == grade_of(b.loss) for a, b in both)
    gap = statistics.mean(abs(a.loss - b.loss) for a, b in both)
    print(f"{len(both)} decisions: {same} have the same grade; the loss differs by {gap:.4f}")
    best = [
        a.turn.plays[0].after == b.turn.plays[0].after
        for a, b in both
        if isinstance(a, RatedPlay) and isinstance(b, RatedPlay)
    ]
    print(f"The same best play in {sum(best)} of {len(best)}")
    for name, order in zip(ENGINES, (1, -1), strict=True):
        graded = [[grade_of(each.loss) for each in pair[::order]] for pair in both]
        others = [other for own, other in graded if own is Grade.BLUNDER]
        print(f"Of {name}'s {len(others)} blunders, the other passes {others.count(None)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, metavar="N")
    args = parser.parse_args()
    pairs, seconds = [], [0.0, 0.0]
    print("| File | Decisions | Both players' PR by gnubg | By bgsage |")
    for file in args.files:
        record = check_file(str(file))[0].record
        (one, first), (other, second) = (reviewed(record, name, args.sample) for name in ENGINES)
        pairs.append((one, other))
        seconds = [seconds[0] + first, seconds[1] + second]
        cells = [f"{joint_pr(review.rated):.1f}" for review in (one, other)]
        count = sum(each.counts for each in one.rated)
        print(f"| {file.stem} | {count} | {' | '.join(cells)} |", flush=True)
    print(f"{len(pairs)} files; CPU seconds: gnubg {seconds[0]:.0f}, bgsage {seconds[1]:.0f}")
    print_summary(pairs)


if __name__ == "__main__":
    main()
