"""Finished reviews of stored games, in `reviews.sqlite` beside the games.

Each can be made again from its games, so a file that is damaged, newer or unwritable is treated as
empty and never as an error.
"""

import contextlib
import hashlib
import json
import sqlite3
from collections.abc import Collection
from pathlib import Path
from typing import Any

from companion.analysis.review.report import Json
from companion.storage import database_path
from referee.match.record import MatchRecord

VERSION = 1
_TABLE = """CREATE TABLE IF NOT EXISTS reviews (
    first_game INTEGER PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    summary TEXT NOT NULL,
    blunders TEXT NOT NULL,
    review TEXT NOT NULL)"""


def first_game(record: MatchRecord) -> int:
    """The number under which a stored match's review is kept."""
    return record.games[0].id or 0


class Archive:
    """`games` is the database of games, by default the user's. For any thread."""

    def __init__(self, games: Path | None = None) -> None:
        self.games = games

    def review(self, record: MatchRecord) -> Json | None:
        """None if there is none, or if the match has changed since."""
        query = "SELECT review FROM reviews WHERE first_game = ? AND fingerprint = ?"
        return next(iter(self._read(query, first_game(record), _fingerprint(record))), None)

    def summaries(self) -> list[Json]:
        """Each match's date, games and players' figures, oldest first."""
        return self._read("SELECT summary FROM reviews ORDER BY first_game")

    def blunders(self, matches: int) -> list[Json]:
        """Of the latest few matches, the latest first."""
        query = "SELECT blunders FROM reviews ORDER BY first_game DESC LIMIT ?"
        return [blunder for found in self._read(query, matches) for blunder in found]

    def save(self, record: MatchRecord, review: Json) -> None:
        """`review` is empty for a match that cannot be reviewed, so that it is not tried again."""
        summary = {
            "id": first_game(record),
            "games": len(record.games),
            "date": record.date,
            "helped": review.get("helped", False),
            "players": review.get("players", []),
        }
        mistakes = review.get("worst", []) + review.get("cube_mistakes", [])
        blunders = [
            mistake | {"uses_cube": record.uses_cube}
            for mistake in mistakes
            if mistake["grade"] == "blunder" and not review["players"][mistake["person"]]["is_box"]
        ]
        texts = (json.dumps(part, separators=(",", ":")) for part in (summary, blunders, review))
        row = (first_game(record), _fingerprint(record), *texts)
        self._run("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", row, writes=True)

    def keep_only(self, first_games: Collection[int]) -> None:
        for summary in self.summaries():
            if summary["id"] not in first_games:
                self._run("DELETE FROM reviews WHERE first_game = ?", (summary["id"],), writes=True)

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return [json.loads(text) for (text,) in self._run(query, values, writes=False)]
        except ValueError:
            return []

    def _run(self, query: str, values: tuple[object, ...], *, writes: bool) -> list[Any]:
        path = (self.games or database_path()).with_name("reviews.sqlite")
        if not (writes or path.exists()):
            return []
        try:
            with contextlib.closing(sqlite3.connect(path)) as database, database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version == 0 and writes:
                    database.executescript(f"{_TABLE}; PRAGMA user_version = {VERSION}")
                elif version != VERSION:
                    return []
                return database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                with contextlib.suppress(OSError):
                    path.unlink()
            return []


def _fingerprint(record: MatchRecord) -> str:
    return hashlib.sha256(repr(record).encode()).hexdigest()
