"""How long it takes to list the legal results of a roll, and to judge a miscounted play.

python -m benchmarks.plays [FOLDER]
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from referee.rules.faults import judge
from referee.rules.plays import legal_results
from referee.rules.position import Dice, Position, Side
from referee.rules.steps import Step, apply_steps, position_from
from referee.rules.variants import Variant, variant_named

MEAN_LIMIT_MS = 0.3
WORST_LIMIT_MS = 50.0


def position_from_hex(text: str) -> Position:
    """Light and then dark, each as a hex digit for off, points 1-24, the bar and waiting."""
    light, dark = (tuple(int(digit, 16) for digit in side) for side in text.split())
    return position_from(Side.LIGHT, light, dark)


def rolls(folder: Path) -> Iterator[tuple[Variant, Position, Side, Dice]]:
    for path in sorted(folder.glob("*.jsonl")):
        for row in map(json.loads, path.read_text().splitlines()):
            if "results" in row:
                before = position_from_hex(row["before"])
                yield variant_named(row["variant"]), before, Side.LIGHT, tuple(row["dice"])


def milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return (time.process_time() - started) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("../shared/plays"))
    cases = list(rolls(parser.parse_args().folder))
    if not cases:
        parser.error("the folder holds no lists of plays")
    listing = [milliseconds(partial(legal_results, *case)) for case in cases]
    judging = []
    for case in cases:
        result = legal_results(*case)[0]
        if point := next((point for point in range(24, 1, -1) if result.light[point]), None):
            slip = apply_steps(result, Side.LIGHT, [Step(point, point - 1)])
            judging.append(milliseconds(partial(judge, *case, slip)))
    for name, times in (("list the legal results", listing), ("judge a miscount", judging)):
        mean, worst = statistics.mean(times), max(times)
        print(f"{name}: {len(times)} rolls, mean {mean:.3f} ms, worst {worst:.1f} ms of CPU")
    return int(statistics.mean(listing) > MEAN_LIMIT_MS or max(listing) > WORST_LIMIT_MS)


if __name__ == "__main__":
    raise SystemExit(main())
