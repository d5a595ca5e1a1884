"""False alarms, misses and doubts, on generated boards that training never saw."""

import argparse
import pickle
import sys
from collections import Counter
from pathlib import Path

import cv2

from benchmarks.staged.screening import screen
from benchmarks.staged.script import StagedBoard, stage
from companion.system.errors import BadInput

_KINDS = ("right", "unsure", "false alarm", "wrong position", "missed")
_FIRST_UNTUNED = 2000  # look into failures only on the boards below this


def cached(folder: Path, number: int, plays: int) -> StagedBoard:
    path = folder / f"board-{number}-{plays}.pickle"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(pickle.dumps(stage(number, plays)))
        path.with_suffix(".part").replace(path)
    board: StagedBoard = pickle.loads(path.read_bytes())
    return board


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--first", type=int, default=_FIRST_UNTUNED, help="the first board's number"
    )
    parser.add_argument("--boards", type=int, default=40)
    parser.add_argument("--plays", type=int, default=100, help="on each board")
    parser.add_argument("--cache", type=Path, default=Path("runs/staged"), help="for the films")
    args = parser.parse_args()
    cv2.setNumThreads(1)

    legal: Counter[str] = Counter()
    illegal: Counter[str] = Counter()
    refused = 0
    for number in range(args.first, args.first + args.boards):
        try:
            board = cached(args.cache, number, args.plays)
            for index, outcome in enumerate(screen(board)):
                slip = outcome.take.play.slip
                (illegal if slip else legal)[outcome.kind] += 1
                if outcome.kind != "right":
                    hardships = ", ".join(sorted(outcome.take.hardships | board.hardships))
                    play = f"board {number}, play {index}, {slip or 'legal'}"
                    print(f"  {play}: {outcome.kind} ({hardships})", flush=True)
        except BadInput as error:
            refused += 1
            print(f"  board {number} was left out: {error}", flush=True)
    print(f"{args.boards - refused} boards played, {refused} left out at calibration")
    for name, counts in (("legal", legal), ("illegal", illegal)):
        print(
            f"{counts.total()} {name} plays:",
            ", ".join(f"{counts[k]} {k}" for k in _KINDS if counts[k]),
        )
    holds = (
        2000 * (legal["false alarm"] + legal["wrong position"]) <= legal.total()
        and 200 * legal["unsure"] <= legal.total()
        and 200 * illegal["missed"] <= illegal.total()
    )
    return 0 if holds and legal.total() else 1


if __name__ == "__main__":
    sys.exit(main())
