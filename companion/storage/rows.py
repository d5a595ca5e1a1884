"""A stored game's rows: one header and its entries, each with a checksum.

The header counts the entries, so that missing ones are noticed, the last ones too. It also repeats
what lists, searches and comparisons need, so that none of them decodes a game.
"""

import contextlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.storage.codec import parsed

TABLES = (
    """CREATE TABLE {schema}.games (
    id INTEGER PRIMARY KEY, series INTEGER, began TEXT, setup TEXT, uid TEXT, source TEXT,
    clock TEXT, is_aside INTEGER, is_deleted INTEGER, is_guessed INTEGER, entries INTEGER,
    lost INTEGER, former_names TEXT, number INTEGER, first_name TEXT, second_name TEXT,
    plays INTEGER, words TEXT, moves TEXT, checksum INTEGER)""",
    """CREATE TABLE {schema}.entries (
    game INTEGER, number INTEGER, entry TEXT, checksum INTEGER, PRIMARY KEY (game, number))""",
    "CREATE INDEX {schema}.by_series ON games (series)",
    "CREATE INDEX {schema}.by_date ON games (is_deleted, began, id, words, entries, lost)",
)
TABLE, FILE, VIDEO = "table", "file", "video"
_PASSING = ("BUSY", "LOCKED", "CANTOPEN", "READONLY", "IOERR", "PERM", "PROTOCOL", "FULL")


class Header(NamedTuple):
    """A row of `games`, in the order of its columns."""

    id: int = 0
    series: int = 0  # the id of the first game of its match or series
    began: str = ""  # YYYY-MM-DDTHH:MM:SS, only the date, or empty
    setup: str = ""  # JSON
    uid: str = ""  # the same in every home to which the game is restored
    source: str = TABLE  # or FILE, or VIDEO followed by which video and which of its matches
    clock: str = ""  # its last reading, as JSON
    is_aside: bool = False  # the table never goes on with it
    is_deleted: bool = False
    is_guessed: bool = False  # a salvage made this header, in place of a damaged one
    entries: int = 0  # how many were stored
    lost: int = 0  # how many of those a salvage has reported as lost
    former_names: str = ""  # from before each rename, a line each
    # The rest follows from the setup and the entries: see `summary.summarised`.
    number: int = 1
    first_name: str = ""
    second_name: str = ""
    plays: int = 0
    words: str = ""
    moves: str = ""


@dataclass(frozen=True, slots=True)
class GameRows:
    header: Header
    texts: Mapping[int, str]  # the entries whose checksums hold, by number
    is_header_sound: bool = True  # if not, `header` is a guess

    @property
    def is_damaged(self) -> bool:
        """Whether something is wrong that no salvage has reported yet."""
        header = self.header
        return not self.is_header_sound or len(self.texts) != header.entries - header.lost

    @property
    def has_gaps(self) -> bool:
        """Whether a good copy would add to it."""
        return self.is_damaged or bool(self.header.lost or self.header.is_guessed)

    def agrees_with(self, other: "GameRows") -> bool:
        """Whether they are copies of one game, and it did not go on differently in each.

        The last entry that both have tells, as an earlier one may have changed before checksums.
        """
        last = max(self.texts.keys() & other.texts.keys(), default=-1)
        return self.texts.get(last) == other.texts.get(last)


def checksum(values: Sequence[object]) -> int:
    plain = tuple(int(value) if isinstance(value, bool) else value for value in values)
    return zlib.crc32(ascii(plain).encode())


def is_sound(row: Sequence[object]) -> bool:
    """Whether a row of `games` or `entries` is as it was written."""
    return row[-1] == checksum(row[:-1])


def picture_checksum(game_id: int, number: int, jpeg: bytes) -> int:
    return zlib.crc32(jpeg, checksum((game_id, number)))


def is_sound_picture(row: Sequence[Any]) -> bool:
    """Whether a row of `pictures` is as it was written. Those of version 2 have no checksum."""
    _, game_id, number, size, jpeg, stored = row
    if not isinstance(jpeg, bytes) or size != len(jpeg):
        return False
    return stored in (None, picture_checksum(game_id, number, jpeg))


def is_damage(error: Exception) -> bool:
    """Whether SQLite found the file itself to be wrong."""
    name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    return isinstance(error, sqlite3.DatabaseError) and not name.startswith(_PASSING)


@contextlib.contextmanager
def ignoring_damage() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise


def game_rows(
    game_id: int, header_row: Sequence[Any], texts: Mapping[int, str], previous_series: int
) -> GameRows:
    """A game from what was found of it. `header_row` may be damaged, or empty."""
    if header_row and is_sound(header_row):
        return GameRows(Header(*header_row[:-1]), texts)
    found = Header(*header_row[: len(Header._fields)])
    header = Header(
        game_id,
        previous_series or game_id if parsed(found.setup).get("number", 1) != 1 else game_id,
        found.began if isinstance(found.began, str) else "",
        found.setup if isinstance(found.setup, str) else "",
        source=found.source if found.source == FILE else TABLE,
        is_aside=bool(found.is_aside),
        entries=max(texts, default=-1) + 1,
    )
    return GameRows(header, texts, is_header_sound=False)


def read_game(database: sqlite3.Connection, game_id: int, *, entries: bool = True) -> GameRows:
    """Whatever is sound of a game. With `entries` false, only the header is read."""
    header_row, texts, previous = (), {}, None
    with ignoring_damage():
        header_row = database.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
        query = "SELECT series FROM games WHERE id = ?"
        previous = database.execute(query, (game_id - 1,)).fetchone()
    with ignoring_damage():
        for row in (
            database.execute("SELECT * FROM entries WHERE game = ?", (game_id,)) if entries else ()
        ):
            if is_sound(row):
                texts[row[1]] = row[2]
    series = previous[0] if previous and isinstance(previous[0], int) else 0
    return game_rows(game_id, header_row or (), texts, series)


def game_ids(database: sqlite3.Connection) -> list[int]:
    """The id of every game of which there is any row, in order."""
    query = "SELECT id FROM games UNION SELECT game FROM entries"
    return sorted(game_id for (game_id,) in database.execute(query) if isinstance(game_id, int))


def series_headers(database: sqlite3.Connection, series: int) -> list[Header]:
    """The headers of a match or series, in the order of play."""
    ids = [row[0] for row in database.execute("SELECT id FROM games WHERE series = ?", (series,))]
    headers = (read_game(database, game_id, entries=False).header for game_id in ids)
    return sorted(headers, key=lambda header: (header.number, header.id))


def next_id(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT coalesce(max(id), 0) + 1 FROM games").fetchone()[0])


def write_header(database: sqlite3.Connection, header: Header, *, is_sound: bool = True) -> None:
    row = (*header, checksum(header) if is_sound else -1)
    database.execute(f"INSERT OR REPLACE INTO games VALUES ({', '.join('?' * len(row))})", row)


def write_entries(
    database: sqlite3.Connection, game_id: int, texts: Iterable[tuple[int, str]]
) -> None:
    rows = ((game_id, number, text, checksum((game_id, number, text))) for number, text in texts)
    database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)


def write_game(database: sqlite3.Connection, game: GameRows) -> None:
    """Replaces all that is stored under the game's id, except its pictures."""
    remove_game(database, game.header.id)
    write_header(database, game.header, is_sound=game.is_header_sound)
    write_entries(database, game.header.id, sorted(game.texts.items()))


def write_picture(database: sqlite3.Connection, game_id: int, number: int, jpeg: bytes) -> None:
    row = game_id, number, len(jpeg), jpeg, picture_checksum(game_id, number, jpeg)
    database.execute("INSERT OR IGNORE INTO pictures VALUES (NULL, ?, ?, ?, ?, ?)", row)


def remove_game(database: sqlite3.Connection, game_id: int) -> None:
    database.execute("DELETE FROM games WHERE id = ?", (game_id,))
    database.execute("DELETE FROM entries WHERE game = ?", (game_id,))
