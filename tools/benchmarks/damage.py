"""Changes one byte of the stored games at a time, and sees that nothing is wrong in silence.

A change is harmless if everything reads as before. Otherwise `repair` must report it and name each
game that lost something, and restoring a backup must bring everything back.
"""

import argparse
import contextlib
import os
import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from companion.storage import Store, StoredGame, database_path, stored_games, warning_picture
from companion.storage.backup.restoring import restore
from companion.storage.backup.writing import save_backup
from companion.storage.importing import import_match
from companion.storage.salvage import repair_database
from companion.system.errors import BadInput
from referee.match import Entry, Game
from referee.match.events import Warned
from simulation.matches import random_games


def store_some_games() -> None:
    """A match played at the table, with the picture of a warning, and an imported one."""
    played, imported = (_short_match(seed) for seed in (0, 100))
    with contextlib.closing(Store()) as store:
        store.save(entry for game in played for entry in game.entries)
        standing = played[-1].standing
        store.save([Entry(Warned(0.0, standing.player, None, standing.position), standing)])
        store.save_picture(random.Random(0).randbytes(5000))
    import_match(imported)


def _short_match(first_seed: int) -> list[Game]:
    seeds = range(first_seed, first_seed + 100)
    matches = (random_games(seed, giving_up=0.3) for seed in seeds)
    return list(next(games for games in matches if len(games) == 3))


def _everything() -> tuple[list[StoredGame], list[int], list[bytes | None]]:
    games = list(stored_games())
    pictures = [warning_picture(game.id, index) for game in games for index in game.pictures]
    return games, [stored.id for stored in stored_games(by_date=True, limit=2)], pictures


def outcomes(changes: int, seed: int) -> Iterator[str]:
    """What became of each change, in the home folder of `BGREF_HOME`, which must be new."""
    store_some_games()
    path, chance, before = database_path(), random.Random(seed), _everything()
    save_backup(backup := path.parent.with_name("backup.zip"))
    sound = path.read_bytes()
    used = [offset for offset, byte in enumerate(sound) if byte]
    for _ in range(changes):
        shutil.rmtree(path.parent)
        path.parent.mkdir()
        # Most zeros are unused room, so they get only a tenth of the changes.
        offset = chance.choice(used) if chance.random() < 0.9 else chance.randrange(len(sound))
        flip = 1 << chance.randrange(8) if chance.random() < 0.5 else chance.randrange(1, 256)
        path.write_bytes(sound[:offset] + bytes([sound[offset] ^ flip]) + sound[offset + 1 :])
        try:
            outcome = _outcome(before, backup)
        except BadInput as error:
            outcome = f"FAILED: {error}"
        yield outcome + f" (byte {offset} ^ {flip})" * outcome.startswith("FAILED")


def _outcome(before: tuple[list[StoredGame], list[int], list[bytes | None]], backup: Path) -> str:
    with contextlib.suppress(BadInput):
        if any(
            not game.is_damaged and game.game != _game(before[0], game.id)
            for game in stored_games()
        ):
            return "FAILED: a wrong game was read as sound"
    if (salvage := repair_database()) is None:
        return "harmless" if _everything() == before else "FAILED: not reported"
    left = list(stored_games())
    if any(_game(left, old.id) != old.game for old in before[0] if old.id not in salvage.with_gaps):
        return "FAILED: a game that lost something was not named"
    restore(backup)
    if _everything() != before:
        return "FAILED: not mended"
    return "reported, and mended" if salvage.with_gaps else "reported, and no game lost anything"


def _game(games: list[StoredGame], game_id: int) -> object:
    return next((stored.game for stored in games if stored.id == game_id), None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BGREF_HOME"] = str(Path(folder, "home"))
        counts = Counter(outcomes(args.changes, args.seed))
    for outcome, count in counts.most_common():
        print(f"{count:5} {outcome}")
    return any(outcome.startswith("FAILED") for outcome in counts)


if __name__ == "__main__":
    raise SystemExit(main())
