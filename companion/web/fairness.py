"""Each player's dice beside what chance predicts."""

import math
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from companion.storage import DiceCounts, dice_counts, stored_games
from companion.web.answers import Json
from referee.rules.position import Side

FEWEST_ROLLS = 15  # five of each face are then expected, which the chi-squared test needs
_GIVE_WAY_SECONDS = 0.002


class DiceLedger:
    """Only the latest game can change, so each earlier one is read once. For one thread."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._settled: list[DiceCounts] = []
        self._settled_games = 0

    def players(self) -> list[Json]:
        latest = [stored.id for stored in stored_games(self._path, newest_first=True, limit=1)]
        if not latest:
            return []
        for game_id in range(self._settled_games + 1, latest[0]):
            self._settled = _added([*self._settled, *dice_counts(game_id, self._path)])
            self._settled_games = game_id
            time.sleep(_GIVE_WAY_SECONDS)
        counts = _added([*self._settled, *dice_counts(latest[0], self._path)])
        return [counts_json(each) for each in counts]


def counts_json(counts: DiceCounts) -> Json:
    return {
        "name": counts.name,
        "side": counts.side,
        "rolls": counts.rolls,
        "faces": counts.faces,
        "expected_of_each": counts.rolls / 3,
        "doubles": counts.doubles,
        "expected_doubles": counts.rolls / 6,
        "chance": chance_of(counts.faces) if counts.rolls >= FEWEST_ROLLS else None,
    }


def chance_of(faces: Sequence[int]) -> float:
    """How often fair dice are at least this uneven: chi-squared, with five degrees of freedom."""
    expected = sum(faces) / 6
    x = sum((count - expected) ** 2 / expected for count in faces)
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)


def _added(counts: Iterable[DiceCounts]) -> list[DiceCounts]:
    totals: dict[tuple[str, Side | None], DiceCounts] = {}
    for more in counts:
        player = more.name, more.side
        total = totals.get(player, DiceCounts(*player, (0,) * 6, 0, 0))
        faces = tuple(a + b for a, b in zip(total.faces, more.faces, strict=True))
        totals[player] = DiceCounts(
            *player, faces, total.rolls + more.rolls, total.doubles + more.doubles
        )
    return list(totals.values())
