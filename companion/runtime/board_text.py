"""Draws a board in plain text."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from referee.rules.position import BAR, OFF, Position, Side, Spot
from referee.rules.steps import pip_count

SYMBOLS = {Side.LIGHT: "O", Side.DARK: "X"}
_ROWS = 5
_HALF = 6


def board_lines(
    position: Position,
    near: Side = Side.LIGHT,
    *,
    home_on_right: bool = True,
    marked: Collection[Spot] = (),
    summary: bool = True,
    pips: bool = True,
) -> list[str]:
    """The board from the seat of `near`, in that side's numbers, with `marked` in brackets.

    A pile of more than five ends in its count, and a point with both colours shows both.
    """
    top, bottom = list(range(13, 25)), list(range(12, 0, -1))
    if not home_on_right:
        top, bottom = top[::-1], bottom[::-1]

    def pile(spots: Sequence[Spot]) -> list[str]:
        stacks = [(spot, n) for spot in spots if (n := position.counts(spot.side)[spot.point]) > 0]
        cells = []
        for index, (spot, count) in enumerate(stacks):
            room = _ROWS if len(stacks) == 1 else (_ROWS + 1 - index) // 2
            faces = [SYMBOLS[spot.side]] * min(count, room)
            if count > room:
                faces[-1] = str(count)
            if spot in marked:
                faces[0] = f"[{faces[0]}]"
            cells += [face.center(3) for face in faces]
        return cells + ["   "] * (_ROWS - len(cells))

    def half(points: Sequence[int], on_bar: Side) -> list[str]:
        piles = [pile([Spot(near, p), Spot(near.opponent, BAR - p)]) for p in points]
        bar = pile([Spot(on_bar, BAR)])[::-1]
        return [
            "|{}|{}|{}|".format("".join(row[:_HALF]), on_the_bar, "".join(row[_HALF:]))
            for on_the_bar, *row in zip(bar, *piles, strict=True)
        ]

    def edge(points: Sequence[int]) -> str:
        numbers = [f"{point:->2}-" for point in points]
        return "+{}+---+{}+".format("".join(numbers[:_HALF]), "".join(numbers[_HALF:]))

    middle = "|{0}|BAR|{0}|".format(" " * 3 * _HALF)
    lines = [edge(top), *half(top, near), middle, *half(bottom, near.opponent)[::-1], edge(bottom)]
    if summary:
        return [_summary(position, near.opponent, pips), *lines, _summary(position, near, pips)]
    return lines


def board_text(position: Position, near: Side = Side.LIGHT) -> str:
    return "\n".join(board_lines(position, near))


def side_by_side(*columns: Sequence[str], gap: int = 3) -> list[str]:
    widths = [max(map(len, column), default=0) + gap for column in columns]
    return [
        "".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    ]


def _summary(position: Position, side: Side, pips: bool) -> str:
    parts = [f"{SYMBOLS[side]} {side}" + f": {pip_count(position, side)} pips" * pips]
    if waiting := position.waiting_of(side):
        parts.append(f"{waiting} waiting")
    if (off := position.counts(side)[OFF]) > 0:
        parts.append(f"{off} off")
    return ", ".join(parts)
