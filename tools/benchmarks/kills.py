"""Kills the live loop at random moments, and checks that nothing that was shown is lost.

Each life restarts from the last one's database and plays on at full speed. It reports every state
just before the lights show it. SIGKILL is not a power cut: the disk's own cache is not tested.
"""

import argparse
import json
import multiprocessing
import random
import time
from multiprocessing.connection import Connection
from typing import Any

from companion.storage import check_database, stored_game
from companion.storage.codec import to_json
from hardware.lights import Display
from referee.match.events import Played
from simulation.rig import Rig, scratch_home

_LONGEST_LIFE = 0.15  # seconds, from the first report


def live(reports: Connection, seed: int) -> None:
    rig, chance = Rig(), random.Random(seed)
    loop, lights = rig.table.loop, rig.table.box.lights
    show, games = lights.show, [check_database()]

    def report_and_show(display: Display, *, tumble: bool = False) -> None:
        if game := loop.console.game:
            games[0] += game.entries[0] is not first_entry[0]
            first_entry[0] = game.entries[0]
            state = [games[0], len(game.entries), to_json(game.standing), display.dice]
            reports.send(json.dumps(state))
        show(display, tumble=tumble)

    first_entry = [loop.console.game.entries[0] if loop.console.game else None]
    lights.show = report_and_show  # type: ignore[method-assign]
    with rig:
        while True:
            rig.take_a_turn(chance, slips=0.15)


def one_life(chance: random.Random) -> list[Any]:
    """What it showed. One life in ten is cut short while it is still starting."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=live, args=(sender, chance.getrandbits(32)))
    process.start()
    sender.close()
    if chance.random() < 0.1:
        time.sleep(chance.uniform(0, 0.03))
    elif receiver.poll(30):
        time.sleep(chance.uniform(0, _LONGEST_LIFE))
    if not process.is_alive():
        raise SystemExit("the table died by itself")
    process.kill()
    process.join()
    shown = []
    with receiver:
        try:
            while True:
                shown.append(json.loads(receiver.recv()))
        except (EOFError, OSError):
            return shown


def losses(shown: list[Any]) -> int:
    """How many of these states are not in the database, exactly where they belong."""
    stored = check_database()
    games = {n: stored_game(n).game for n in {state[0] for state in shown} if n <= stored}
    lost = 0
    for number, length, standing, dice in shown:
        entries = games[number].entries if number in games else ()
        kept = to_json(entries[length - 1].standing) if len(entries) >= length else {}
        lost += json.loads(json.dumps(kept)) != standing or dice != standing.get("dice")
    return lost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance = random.Random(args.seed)
    everything: list[Any] = []
    lost = changed = 0
    with scratch_home():
        for _ in range(args.kills):
            before = stored_game().game.standing if check_database() else None
            shown = one_life(chance)
            lost += losses(shown)
            changed += bool(shown and before and before.dice and list(before.dice) != shown[0][3])
            everything += shown
        lost = max(lost, losses(everything))
        games = check_database()
        entries = [e for n in range(games) for e in stored_game(n + 1).game.entries]
    plays = sum(isinstance(entry.event, Played) for entry in entries)
    print(
        f"{args.kills} kills over {games} games and {plays} plays: of {len(everything)} states "
        f"shown, {lost} were lost; {changed} rolls changed at a restart"
    )
    return 1 if lost or changed or not plays else 0


if __name__ == "__main__":
    raise SystemExit(main())
