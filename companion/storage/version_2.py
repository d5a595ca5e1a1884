"""Turns the rows of format versions 1 and 2, which had no checksums, into today's.

The text of each entry stays as it is.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from companion.storage.codec import parsed, row_text
from companion.storage.mending import decode_game
from companion.storage.rows import FILE, TABLE, VIDEO, GameRows, Header
from companion.storage.summary import summarised

COLUMNS = ["id series began setup", "game number entry", "id game number bytes jpeg"]
_UNKNOWN_BEGINNING = "1970-01-01T00:00:00"  # what a salvage wrote
_LARGEST_NUMBER = (
    10**8
)  # past this an id is damage, and every later game would be numbered after it

Row = Sequence[Any]


def upgraded(
    headers: Iterable[Row], entries: Iterable[Row]
) -> Iterator[tuple[GameRows, dict[int, Any]]]:
    """Each game, with those of its entries that cannot be read."""
    by_id = {row[0]: row for row in headers if 0 < row[0] < _LARGEST_NUMBER}
    texts: defaultdict[int, dict[int, Any]] = defaultdict(dict)
    for game_id, number, text in entries:
        if all(isinstance(n, int) and 0 <= n < _LARGEST_NUMBER for n in (game_id, number)):
            texts[game_id][number] = text
    for game_id in sorted(by_id.keys() | texts.keys()):
        found = texts[game_id]
        header = _header(by_id.get(game_id, (game_id, game_id, "", "")), found)
        decoded = decode_game(header.setup, found)
        if decoded:
            header = summarised(header, decoded.game)
        # Nothing better is known of its origin. Equal ones are told apart by their entries.
        origin = ascii((by_id.get(game_id, "   ")[2], header.number, *sorted(header.words.split())))
        header = header._replace(uid=hashlib.sha256(origin.encode()).hexdigest()[:16])
        readable = {number: found.pop(number) for number in (decoded.numbers if decoded else ())}
        yield (
            GameRows(
                header, readable, decoded.has_setup if decoded else bool(parsed(header.setup))
            ),
            found,
        )


def _header(row: Row, texts: dict[int, Any]) -> Header:
    game_id, series, began, setup = row[0], row[1], str(row[2]), parsed(row[3])
    is_aside, clock = bool(setup.pop("set_aside", False)), setup.pop("clock_reading", None)
    last = max(texts, default=0)
    source = VIDEO if setup.get("video") else TABLE
    if is_aside and '"dice":"entered"' in row_text(setup) and parsed(texts.get(last)).get("t") == 0:
        # An import had its file's date at midnight, or else the time when it was imported.
        source, began = FILE, began[:10] if began.endswith("T00:00:00") else ""
    return Header(
        game_id,
        series if isinstance(series, int) else game_id,
        "" if began == _UNKNOWN_BEGINNING else began,
        row_text(setup) if setup else str(row[3]),
        source=source,
        clock=row_text(clock) if clock else "",
        is_aside=is_aside,
        entries=last + 1,
    )
