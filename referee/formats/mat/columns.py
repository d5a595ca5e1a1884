"""Works out whose column each entry of a `.mat` file stands in."""

import re
from collections.abc import Iterator
from dataclasses import replace

from referee.formats.sheet import LEFT, RIGHT, Kind, Written
from referee.rules.position import Position, Side

Rows = list[tuple[int, list[Written]]]
"""One game's lines: the number of each, and its entries."""

_TAB = 8
_MIDDLE = 24  # a right entry starts beyond this column, if the spaces have been kept
_A_PLAY = re.compile(r"[1-6]-?[1-6]: *\w+/\w")


def placed_entries(games: list[Rows]) -> Iterator[list[Written]]:
    """Each game's entries, with their sides, lines and rows."""
    full_rows = [
        entries
        for rows in games
        for _, entries in rows
        if [entry.kind for entry in entries] == [Kind.ROW, Kind.ROLL, Kind.ROLL]
    ]
    second_columns = sorted(entries[2].column for entries in full_rows)
    left_column = max((entries[1].column for entries in full_rows), default=0)
    has_columns = not second_columns or second_columns[len(second_columns) // 10] > _MIDDLE
    for rows in games:
        garbled = _garbled_lines(rows)
        yield [
            replace(entry, gap=f"line {entry.line} cannot be read")
            if entry.line in garbled
            else entry
            for entry in _placed(rows, has_columns, left_column)
            if entry.kind is not Kind.UNREADABLE or entry.line in garbled
        ]


def _garbled_lines(rows: Rows) -> set[int]:
    """Text with no row's number, and no plays in or after it, is only a note or a signature."""
    last = max((line for line, entries in rows if any(e.is_action for e in entries)), default=0)
    return {
        line
        for line, entries in rows
        for entry in entries
        if entry.kind is Kind.UNREADABLE
        and (entries[0].kind is Kind.ROW or line < last or _A_PLAY.search(entry.text))
    }


def _placed(rows: Rows, has_columns: bool, left_column: int) -> Iterator[Written]:
    row, gap = 0, ""
    for index, (line, entries) in enumerate(rows):
        side: Side | None = None  # of the entry before, in this row
        is_glued = False
        for at, entry in enumerate(entries):
            if entry.kind is Kind.SET_POSITION:
                yield replace(entry, line=line, row=row)
                continue
            if entry.kind is Kind.ROW:
                gap = f"the row numbers jump at line {line}" if entry.number != row + 1 else ""
                row, side, is_glued = entry.number, None, at > 0
                continue
            rest = entries[at + 1 :]
            is_alone = not rest or rest[0].kind in (Kind.ROW, Kind.UNREADABLE)
            if side is not None:
                side = _side_after(side, entries[at - 1], entry)
            elif is_glued or not is_alone:
                # `Wins` may also follow a right entry, in a row whose left one is blank.
                is_right = has_columns and not is_glued and entry.column > _MIDDLE
                side = RIGHT if is_right and rest[0].kind is Kind.WIN else LEFT
            elif has_columns and (entry.column > 0 or entry.kind is not Kind.WIN):
                side = RIGHT if entry.column > _MIDDLE else LEFT
            elif entry.column >= left_column + _TAB:
                side = RIGHT  # a tab stands for the blank left entry
            elif entry.kind not in (Kind.WIN, Kind.LOSS):
                side = RIGHT if index == 0 and _has_more_plays(rows) else LEFT
            is_third = entry.kind is Kind.WIN and side is LEFT and at > 1
            board = entry.position
            board = Position(board.dark, board.light) if board and side is RIGHT else board
            yield replace(
                entry, side=None if is_third else side, line=line, row=row, gap=gap, position=board
            )
            gap = ""


def _side_after(side: Side, earlier: Written, entry: Written) -> Side:
    """The side of an entry that follows one of `side` in the same row."""
    if earlier.kind is Kind.UNREADABLE:
        return RIGHT
    is_next_to_roll = earlier.kind is Kind.ROLL and entry.column == earlier.column + len("53: ")
    return side if entry.kind is Kind.LOSS and is_next_to_roll else side.opponent


def _has_more_plays(rows: Rows) -> bool:
    return any(entry.kind is Kind.ROLL for _, entries in rows[1:] for entry in entries)
