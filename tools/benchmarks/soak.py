"""Plays game after game through one live loop, and watches memory, threads and open files.

Storage, pins, lights and speech are the real ones. The frames are sketches, so the reader's own
memory is not measured here. Needs Linux's /proc.
"""

import argparse
import gc
import os
import random
from pathlib import Path

from companion.game import Act
from companion.storage import check_database
from referee.match import Terms
from referee.rules.variants import ACEY_DEUCEY
from simulation.rig import Rig, scratch_home

_MOST_GROWTH_MB = 8.0  # SQLite's page cache alone fills by 2 MB
_SERIES = (Terms(), Terms(variant=ACEY_DEUCEY), Terms(money=True), Terms(length=5))


def usage(rig: Rig) -> tuple[float, int, int]:
    """Megabytes resident, threads and open files, once the speaker has fallen silent."""
    rig.table.box.speaker.wait(30)
    gc.collect()
    own = Path("/proc/self")
    pages = int((own / "statm").read_text().split()[1])
    counts = (len(list((own / name).iterdir())) for name in ("task", "fd"))
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6, next(counts), next(counts)


def play_one_game(rig: Rig, chance: random.Random, terms: Terms) -> int:
    rig.ask(Act.START, terms=terms)
    while (game := rig.snapshot.game) is None or game.is_over:
        rig.take_a_turn(chance)
    while (game := rig.snapshot.game) and not game.is_over:
        rig.take_a_turn(chance, slips=1 / 7)
    return game.plays if game else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    chance, plays, samples = random.Random(1), 0, []
    with scratch_home(), Rig() as rig:
        for number in range(1, games + 1):
            plays += play_one_game(rig, chance, _SERIES[number % len(_SERIES)])
            if number % max(games // 10, 1) == 0:
                samples.append(usage(rig))
                print("game {:3}: {:.1f} MB, {} threads, {} files".format(number, *samples[-1]))
        stored, mishaps = check_database(), rig.table.loop.faults.mishaps
    memory, threads, files = (
        last - first for first, last in zip(samples[0], samples[-1], strict=True)
    )
    print(
        f"{stored} games, {plays} plays, {mishaps} errors; from the first sample to the last: "
        f"{memory:+.1f} MB, {threads:+} threads, {files:+} files"
    )
    is_flat = memory <= _MOST_GROWTH_MB and threads <= 0 and files <= 0
    return 0 if is_flat and stored == games and not mishaps else 1


if __name__ == "__main__":
    raise SystemExit(main())
