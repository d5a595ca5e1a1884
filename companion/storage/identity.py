"""Decides whether a match from elsewhere is one that is stored already, and stores it if not.

A copy from a backup has its games' `uid`, and `merging` deals with it. A match file has none, so it
is known by its moves, its players and its date. A transcript is known by its video.
"""

import re
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from companion.storage.codec import Json, parsed
from companion.storage.editing import mark_deleted, with_names
from companion.storage.rows import (
    FILE,
    VIDEO,
    GameRows,
    next_id,
    read_game,
    remove_game,
    series_headers,
    write_game,
)
from companion.storage.summary import MOVE_LENGTH, folded

_TELLING_MOVES = 8  # two matches may begin alike by chance, but not for so long
_NAME_LETTERS = 12  # a match file shortens a name, and changes its signs
_NO_NAME = re.compile(r"|light|dark|player[12]|box.*")


@dataclass(frozen=True)
class _Copy:
    """One copy of a match."""

    games: Sequence[GameRows]

    @cached_property
    def moves(self) -> str:
        return "".join(game.header.moves for game in self.games)

    @property
    def ids(self) -> list[int]:
        return [game.header.id for game in self.games]

    @property
    def source(self) -> str:
        return self.games[0].header.source

    @cached_property
    def occasion(self) -> Json:
        return dict(parsed(self.games[0].header.setup).get("occasion", {}))

    @property
    def date(self) -> str:
        return str(self.occasion.get("date") or self.games[0].header.began[:10])

    @property
    def is_deleted(self) -> bool:
        return all(game.header.is_deleted for game in self.games)

    @property
    def names(self) -> tuple[str, str]:
        return self.games[-1].header.first_name, self.games[-1].header.second_name

    @property
    def former_names(self) -> list[str]:
        return [name for game in self.games for name in game.header.former_names.splitlines()]

    @property
    def fullness(self) -> tuple[int, ...]:
        """Orders the copies of one match by how much of it they tell."""
        is_whole = not any(game.header.lost for game in self.games)
        comments = sum(
            '"kind":"noted"' in text for game in self.games for text in game.texts.values()
        )
        detail = comments + len(self.occasion.keys() - {"date"})
        return len(self.moves), self.source != FILE, is_whole, bool(self.date), detail


class Placed(NamedTuple):
    ids: list[int]
    is_written: bool = True  # if not, the stored copy is as good
    has_new_moves: bool = True


def place_match(
    database: sqlite3.Connection, games: Sequence[GameRows], *, last_id: int, undeletes: bool
) -> Placed | None:
    """Deals with a match of which a copy is stored, among the games up to `last_id`.

    Answers None if there is no such copy. One that `games` replace is kept among the deleted games.
    """
    new = _Copy(games)
    copies = [each for each in _candidates(database, new, last_id) if _is_same_match(new, each)]
    # A file may be of an earlier version of a transcript.
    copies += [
        later
        for each in copies
        if each.source.startswith(VIDEO)
        for later in _candidates(database, each, last_id)
        if _is_same_video(each, later)
    ]
    if not copies:
        return None
    stored = max(copies, key=lambda copy: (not copy.is_deleted, copy.fullness))
    if _is_same_video(new, stored):
        new = _under_names_of(stored, new)
        is_better = [_content(game) for game in new.games] != [*map(_content, stored.games)]
    else:
        is_renamed = bool(stored.former_names) and new.fullness[:-1] == stored.fullness[:-1]
        is_better = stored.source == FILE and new.fullness > stored.fullness and not is_renamed
        new = _under_names_of(stored, new)
    if not is_better:
        if undeletes and stored.is_deleted:
            mark_deleted(database, stored.ids, False)
        return Placed(stored.ids, False, False)
    if stored.is_deleted and not undeletes:
        new = _deleted(new)
    first_free = next_id(database)
    free = range(first_free, first_free + len(new.games) + len(stored.games))
    ids = [*stored.ids, *free][: len(new.games)]
    for game_id in stored.ids:
        remove_game(database, game_id)
    write_match(database, new.games, ids)
    write_match(database, _deleted(stored).games, [each for each in free if each not in ids])
    return Placed(ids, True, new.moves != stored.moves)


def write_match(
    database: sqlite3.Connection, games: Sequence[GameRows], ids: Sequence[int]
) -> None:
    """Writes the games as one series, under the first of these ids."""
    for game, game_id in zip(games, ids, strict=False):
        write_game(database, replace(game, header=game.header._replace(id=game_id, series=ids[0])))


def _candidates(database: sqlite3.Connection, new: _Copy, last_id: int) -> list[_Copy]:
    query = """SELECT DISTINCT series FROM games WHERE id <= :last AND (
        (:is_video AND source IN (:source, :video))
        OR (moves != '' AND (instr(moves, :moves) = 1 OR instr(:moves, moves) = 1)
            AND (:date = '' OR substr(began, 1, 10) IN ('', :date) OR instr(setup, :date))))"""
    values = {"last": last_id, "moves": new.moves or "-", "date": new.date, "source": new.source}
    values |= {"video": VIDEO, "is_video": new.source.startswith(VIDEO)}
    copies = []
    for (series,) in database.execute(query, values).fetchall():
        games = [read_game(database, header.id) for header in series_headers(database, series)]
        shown = [game for game in games if not game.header.is_deleted]
        # A damaged copy must not make a good one seem needless.
        if games and not any(game.is_damaged for game in games):
            copies.append(_Copy(shown or games))
    return copies


def _is_same_match(new: _Copy, stored: _Copy) -> bool:
    if _is_same_video(new, stored):
        return True
    shorter, longer = sorted((new, stored), key=lambda copy: copy.fullness)
    if shorter.source != FILE or not longer.moves.startswith(shorter.moves):
        return False
    is_telling = len(shorter.moves) > _TELLING_MOVES * MOVE_LENGTH or "" != new.date == stored.date
    return (
        (is_telling or new.moves == stored.moves)
        and len({new.date, stored.date} - {""}) < 2
        and (_has_players_of(new, stored) or _has_players_of(stored, new))
    )


def _is_same_video(one: _Copy, other: _Copy) -> bool:
    if not (one.source.startswith(VIDEO) and other.source.startswith(VIDEO)):
        return False
    if VIDEO not in (one.source, other.source):
        return one.source == other.source
    # Version 2 kept only a video's path, which another video may have had since.
    files = [parsed(copy.games[0].header.setup).get("video") for copy in (one, other)]
    return files[0] == files[1] and one.moves[: 2 * MOVE_LENGTH] == other.moves[: 2 * MOVE_LENGTH]


def _has_players_of(one: _Copy, other: _Copy) -> bool:
    """Whether each name in `one` is or was in `other`, or can stand for a player unnamed there."""
    known = {_letters(name) for name in (*other.names, *other.former_names)}
    strangers = [
        name for name in one.names if not _is_unnamed(name) and _letters(name) not in known
    ]
    return len(strangers) <= sum(map(_is_unnamed, other.names))


def _under_names_of(stored: _Copy, new: _Copy) -> _Copy:
    """The new copy with the stored one's names, where it has none or they have been changed."""
    names = [
        kept
        if (_is_unnamed(given) and not _is_unnamed(kept)) or given in stored.former_names
        else given
        for given, kept in zip(new.names, stored.names, strict=True)
    ]
    if tuple(names) == new.names or names[0] == names[1]:
        return new
    return _Copy([with_names(game, *names) for game in new.games])


def _deleted(copy: _Copy) -> _Copy:
    return _Copy(
        [replace(game, header=game.header._replace(is_deleted=True)) for game in copy.games]
    )


def _content(game: GameRows) -> object:
    return parsed(game.header.setup), game.texts


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name)))[:_NAME_LETTERS]


def _is_unnamed(name: str) -> bool:
    return bool(_NO_NAME.fullmatch(_letters(name)))
