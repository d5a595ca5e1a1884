"""Finished reviews of stored games, in `reviews.sqlite` beside the games.

Each can be made again from its games, so a file that is damaged, newer or unwritable is treated as
empty and never as an error.
"""

import contextlib
import hashlib
import json
import sqlite3
from pathlib import Path
from typing import Any

from companion.analysis.engine.process import GNUBG
from companion.analysis.review.report import Json
from companion.system.home import database_path
from referee.formats.json_values import position_to_json
from referee.match.record import Correction, CubeAction, CubeEntry, Entry, MatchRecord, Play

VERSION = 1
_TABLE = """CREATE TABLE IF NOT EXISTS reviews (
    first_game INTEGER PRIMARY KEY,
    fingerprint TEXT NOT NULL,
    summary TEXT NOT NULL,
    blunders TEXT NOT NULL,
    review TEXT NOT NULL)"""
_OF_DECISIONS = "decisions:"  # marks a fingerprint; those of the first releases have no mark


def first_game(record: MatchRecord) -> int:
    """The number under which a stored match's review is kept."""
    return record.games[0].id or 0


def fingerprint(record: MatchRecord) -> str:
    """A hash of all that a review depends on. Names, dates and comments are not among it."""
    facts: list[object] = [record.length, record.uses_cube, record.jacoby]
    facts += ["beavers"] * record.beavers
    for game in record.games:
        if deeds := [deed for deed in map(_deed, game.entries) if deed]:
            stakes = game.score, game.is_crawford, game.cube, game.cube_owner
            facts += game.id, game.first_plays, position_to_json(game.start), stakes, deeds
    return _OF_DECISIONS + hashlib.sha256(json.dumps(facts).encode()).hexdigest()


def _deed(entry: Entry) -> object:
    match entry:
        case Play():
            return entry.player, sorted(entry.dice), entry.after and position_to_json(entry.after)
        case CubeEntry():
            return entry.player, entry.action
        case Correction() if entry.cube:
            return position_to_json(entry.position), entry.cube, entry.cube_owner
        case Correction():
            return position_to_json(entry.position)
    return None


class Archive:
    """The reviews beside the database `games`, by default the user's. For any thread."""

    def __init__(self, games: Path | None = None) -> None:
        self.games = games or database_path()
        self.path = self.games.with_name("reviews.sqlite")

    def review(self, record: MatchRecord) -> Json | None:
        """The match's review under its present names. None if the match has changed since."""
        query = "SELECT json_quote(fingerprint), review FROM reviews WHERE first_game = ?"
        kept, review = next(iter(self._read(query, first_game(record))), (None, None))
        is_unmarked = kept and not kept.startswith(_OF_DECISIONS)
        if not review:
            return review if kept == fingerprint(record) else None
        if not (
            _has_every_decision(review, record) if is_unmarked else kept == fingerprint(record)
        ):
            return None
        for person, player in enumerate(review["players"]):
            player["name"] = record.name(person)
        for decision in (*review["worst"], *review["cube_mistakes"], *review["timeline"]):
            decision["name"] = record.name(decision["person"])
        return {"engine": GNUBG} | dict(review)  # the first releases had no other

    def summaries(self) -> list[Json]:
        """Each match's `id`, `date`, `stamp` and players' figures."""
        return [summary for (summary,) in self._read("SELECT summary FROM reviews")]

    def blunders(self, match_id: int) -> list[Json]:
        query = "SELECT blunders FROM reviews WHERE first_game = ?"
        return [blunder for (found,) in self._read(query, match_id) for blunder in found]

    def save(self, record: MatchRecord, review: Json, stamp: str = "") -> None:
        """Keeps a review. An empty one marks a match that cannot be reviewed.

        `stamp` is what the index of games said of the match before `record` was read.
        """
        summary = {
            "id": first_game(record),
            "games": len(record.games),
            "date": record.date,
            "stamp": stamp,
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
        row = (first_game(record), fingerprint(record), *texts)
        self._run("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", row, writes=True)

    def _read(self, query: str, *values: object) -> list[list[Any]]:
        try:
            return [[*map(json.loads, row)] for row in self._run(query, values, writes=False)]
        except ValueError:
            return []

    def _run(self, query: str, values: tuple[object, ...], *, writes: bool) -> list[Any]:
        if not (writes or self.path.exists()):
            return []
        try:
            with contextlib.closing(sqlite3.connect(self.path)) as database, database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version == 0 and writes:
                    database.executescript(f"{_TABLE}; PRAGMA user_version = {VERSION}")
                elif version != VERSION:
                    return []
                return database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                with contextlib.suppress(OSError):
                    self.path.unlink()
            return []


def _has_every_decision(review: Json, record: MatchRecord) -> bool:
    """Whether a review counts as many plays and cube actions as the match has."""
    cube_actions = sum(moment["action"] in [*CubeAction] for moment in review["timeline"])
    counted = review["rated_plays"] + cube_actions + sum(review["unrated"].values())
    entries = (entry for game in record.games for entry in game.entries)
    return bool(counted == sum(isinstance(entry, Play | CubeEntry) for entry in entries))
