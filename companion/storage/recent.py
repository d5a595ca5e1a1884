"""The matches that were played at this table lately."""

import contextlib
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from companion.storage.database import reading
from companion.storage.reading import match_games, match_record
from companion.storage.rows import TABLE, read_game
from companion.system.errors import BadInput
from referee.match import Game
from referee.match.record import MatchRecord


@dataclass(frozen=True, slots=True)
class RecentMatch:
    uid: str  # no other match has it, on any box
    began: str
    record: MatchRecord
    last_game: Game
    is_latest: bool


def recent_matches(
    since: datetime, path: Path | None = None, *, most: int, with_game: int | None = None
) -> Iterator[RecentMatch]:
    """Those with a game begun since then, and that of `with_game`; the latest first."""
    query = """SELECT series, max(id), max(began) FROM games WHERE source = ? AND NOT is_deleted
        GROUP BY series ORDER BY max(id) DESC LIMIT ?"""
    with reading(path) as database:
        found = [
            (read_game(database, series, entries=False).header, last, not rank)
            for rank, (series, last, began) in enumerate(database.execute(query, (TABLE, most)))
            if began >= since.isoformat() or last == with_game
        ]
    for first, last, is_latest in found:
        uid = hashlib.sha256(f"{first.uid} {first.id} {first.began}".encode()).hexdigest()[:16]
        with contextlib.suppress(BadInput):  # a match that is lost to damage hides no other
            game = match_games(last, path)[-1].game
            yield RecentMatch(uid, first.began, match_record(last, path), game, is_latest)
