"""How far the two engines' ratings of the same matches differ.

    python -m benchmarks.engines [--seconds 240] FILE...

The shortest matches come first, and no further one is begun once the engines' CPU time is spent.
Scraps of under 20 entries are left out.
"""

import argparse
import os
import statistics
from pathlib import Path

from companion.analysis.engine import Engine, Grade, grade_of
from companion.analysis.review.analysis import RatedPlay, Review, check_reviewable, review_match
from companion.storage.match_file import check_file
from companion.system.errors import BadInput
from referee.match.record import MatchRecord

ENGINES = "gnubg", "bgsage"


def records(files: list[Path]) -> list[tuple[str, MatchRecord]]:
    found = []
    for file in files:
        try:
            check_reviewable(record := check_file(str(file))[0].record)
            if _size(record) >= 20:
                found.append((file.name, record))
        except BadInput as error:
            print(f"{file.name} is left out: {error}")
    return sorted(found, key=lambda each: _size(each[1]))


def _size(record: MatchRecord) -> int:
    return sum(len(game.entries) for game in record.games)


def reviewed(record: MatchRecord, name: str) -> tuple[Review, float]:
    """The review, and the engine's CPU seconds."""
    os.environ["BGREF_ENGINE"], before = name, os.times()
    with Engine(niceness=0) as engine:
        review = review_match(record, engine)
    return review, sum(os.times()[2:4]) - sum(before[2:4])


def print_summary(pairs: list[tuple[Review, Review]]) -> None:
    ratings = [[review.player(p).pr for review in pair] for pair in pairs for p in range(2)]
    gaps = [b - a for a, b in ratings if a is not None and b is not None]
    sizes = [abs(gap) for gap in gaps]
    print(f"PR of {len(gaps)} players, bgsage less gnubg: mean {statistics.mean(gaps):+.2f}")
    print(f"Its size: median {statistics.median(sizes):.2f}, largest {max(sizes):.2f}")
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
    parser.add_argument("--seconds", type=float, default=240)
    args = parser.parse_args()
    pairs, seconds = [], [0.0, 0.0]
    print("| File | Decisions | PR by gnubg | PR by bgsage | Luck by gnubg | Luck by bgsage |")
    for name, record in records(args.files):
        if sum(seconds) > args.seconds:
            break
        (one, first), (other, second) = (reviewed(record, engine) for engine in ENGINES)
        pairs.append((one, other))
        seconds = [seconds[0] + first, seconds[1] + second]
        players = [[review.player(0), review.player(1)] for review in (one, other)]
        cells = [f"{a.pr}, {b.pr}" for a, b in players] + [
            f"{a.luck}, {b.luck}" for a, b in players
        ]
        print("", name, sum(each.counts for each in one.rated), *cells, "", sep=" | ", flush=True)
    print(f"{len(pairs)} files; CPU seconds: gnubg {seconds[0]:.0f}, bgsage {seconds[1]:.0f}")
    print_summary(pairs)


if __name__ == "__main__":
    main()
