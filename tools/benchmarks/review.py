"""A review's total losses beside those of GNU Backgammon's own `analyse match`.

python -m benchmarks.review [--plies N] FILE...

GNU Backgammon imports each file itself, so nothing of bgref's reading or adding up is shared.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from companion.analysis.engine import DEFAULT_PLIES, Engine
from companion.analysis.engine.process import find_gnubg
from companion.analysis.review.analysis import review_match
from companion.storage.match_file import check_file

TOLERANCE = 0.01
_SCRIPT = """
import gnubg, json
for command in {commands}:
    gnubg.command(command)
with open("statistics.json", "w") as file:
    json.dump(gnubg.match(boards=0, statistics=1)["stats"], file)
"""

Totals = list[tuple[float, int]]  # each player's loss and decisions


def own_analysis(file: Path, plies: int, *, jacoby: bool) -> Totals:
    commands = [
        *("set display off", "set threads 1", "set beavers 0", "set analysis luck off"),
        f"set jacoby {'on' if jacoby else 'off'}",
        f"set analysis chequerplay evaluation plies {plies}",
        f"set analysis cubedecision evaluation plies {plies}",
        "load match match" if file.suffix == ".sgf" else "import mat match",
        "analyse match",
    ]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(file, Path(folder, "match"))
        Path(folder, "script.py").write_text(_SCRIPT.format(commands=commands))
        subprocess.run(
            [find_gnubg() or "gnubg", "-t", "-q", "-r", "-s", folder, "-p", "script.py"],
            cwd=folder,
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
        )
        found = json.loads(Path(folder, "statistics.json").read_text())
    return [
        (
            moves["error-skill"]
            + sum(v for key, v in cube.items() if key.startswith("err-") and "-skill" in key),
            moves["unforced-moves"] + cube["close-cube"],
        )
        for moves, cube in ((found[column]["moves"], found[column]["cube"]) for column in "XO")
    ]


def compare(file: Path, plies: int) -> tuple[Totals, Totals]:
    """bgref's totals, and GNU Backgammon's."""
    record = check_file(str(file))[0].record
    with Engine(niceness=0) as engine:
        review = review_match(record, engine, plies=plies)
    players = [review.player(person) for person in range(2)]
    ours = [(each.checker_loss + each.cube_loss, each.decisions) for each in players]
    return ours, own_analysis(file, plies, jacoby=record.jacoby)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    parser.add_argument("--plies", type=int, default=DEFAULT_PLIES)
    args = parser.parse_args()
    worst = 0.0
    for file in args.files:
        for (lost, count), (expected, counted) in zip(*compare(file, args.plies), strict=True):
            worst = max(worst, apart := abs(lost - expected) / max(expected, 0.1))
            figures = f"{lost:.3f} in {count} decisions; gnubg {expected:.3f} in {counted}"
            print(f"{file.name:<16} {figures}; {apart:.2%} apart", flush=True)
    print(f"at most {worst:.2%} apart")
    return 0 if worst <= TOLERANCE else 1


if __name__ == "__main__":
    raise SystemExit(main())
