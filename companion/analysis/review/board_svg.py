"""Boards for a document. Each reuses the shapes of `shared_shapes`, so hundreds stay small."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from companion.analysis.review.markup import element
from referee.rules.position import BAR, Position, Side

_PITCH, _RIM, _EDGE, _DEPTH, _ROWS = 20, 16, 6, 228, 5
_WIDTH, _HEIGHT = 2 * _EDGE + 15 * _PITCH, 2 * _RIM + _DEPTH
_BAR_X, _TRAY_X = _EDGE + 13 * _PITCH // 2, _WIDTH - _EDGE - _PITCH + 2
_MIDDLE = _HEIGHT // 2


def shared_shapes() -> Element:
    """The empty board, each height of pile, and the arrowhead. A document needs them once."""
    piles = [
        element(
            "g", *(element("circle", cy=_PITCH * n, r=9.5) for n in range(size)), id=f"pile{size}"
        )
        for size in range(1, _ROWS + 1)
    ]
    head = element("path", d="M0-1.8L3 0L0 1.8z", class_="head")
    marker = element("marker", head, id="head", orient="auto", overflow="visible", refX=2)
    return element("svg", element("defs", _empty_board(), *piles, marker), class_="shapes")


def board_svg(
    position: Position,
    near: Side,
    *,
    label: str,
    cube: tuple[int, Side | None] | None = None,
    dice: Sequence[int] = (),
    moves: Sequence[Sequence[int]] = (),
) -> Element:
    """`near` sits at the bottom, and the numbers, `dice` and `moves` are that side's."""
    parts = [element("use", href="#board")]
    for side in Side:
        parts.append(element("g", *_checkers(position, side, side is near), class_=side))
    if cube:
        y = {None: _MIDDLE, near: _HEIGHT - _RIM - 10, near.opponent: _RIM + 10}[cube[1]]
        parts.append(_tile(_BAR_X, y, cube[0], "cube"))
    parts += [_tile(_BAR_X + 58 + 24 * n, _MIDDLE, die, near) for n, die in enumerate(dice)]
    parts += _arrows(position, near, moves)
    return element("svg", *parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=label)


def _centre(point: int, is_near: bool, row: int = 0) -> tuple[int, int]:
    """Of a checker, by its own side's point number."""
    way = 1 if is_near else -1
    if point == BAR:
        return _BAR_X, _MIDDLE - way * 30
    if point == 0:
        return _TRAY_X, _MIDDLE + way * (_DEPTH // 2 - 14)
    number = point if is_near else BAR - point
    column = 12 - number if number <= 12 else number - 13
    depth = _DEPTH // 2 - _PITCH // 2 - _PITCH * min(row, _ROWS - 1)
    x = _EDGE + _PITCH // 2 + _PITCH * (column + (column >= 6))
    return x, _MIDDLE + (depth if number <= 12 else -depth)


def _empty_board() -> Element:
    parts = [element("rect", width=_WIDTH, height=_HEIGHT, rx=8, fill="#4b3526")]
    for x in _EDGE, _EDGE + 7 * _PITCH:
        parts.append(element("rect", x=x, y=_RIM, width=6 * _PITCH, height=_DEPTH, fill="#2f6a5b"))
    parts.append(element("rect", x=_TRAY_X - 14, y=_RIM, width=28, height=_DEPTH, fill="#31221a"))
    for point in range(1, BAR):
        x, inward = _centre(point, True)[0], -1 if point <= 12 else 1
        base = _MIDDLE - inward * _DEPTH // 2
        shape = f"M{x - 9} {base}h18L{x} {base + inward * 96}z"
        parts.append(element("path", d=shape, fill="#5c9784" if point % 2 else "#b9a273"))
        parts.append(element("text", str(point), x=x, y=base - inward * 8, fill="#e6d9c0"))
    return element("g", *parts, id="board")


def _checkers(position: Position, side: Side, is_near: bool) -> Iterator[Element]:
    for point, count in enumerate(position.counts(side)):
        if count:
            shown = min(count, _ROWS) if 0 < point < BAR else 1
            x, y = _centre(point, is_near, shown - 1)
            top = min(y, _centre(point, is_near)[1])
            yield element("use", href=f"#pile{shown}", x=x, y=top)
            if count > shown or point == 0:
                yield element("text", str(count), x=x, y=y)


def _tile(x: int, y: int, number: int, kind: str) -> Element:
    square = element("rect", x=x - 9, y=y - 9, width=18, height=18, rx=4)
    return element("g", square, element("text", str(number), x=x, y=y), class_=kind)


def _arrows(position: Position, side: Side, moves: Sequence[Sequence[int]]) -> Iterator[Element]:
    counts = list(position.counts(side))
    for source, target in moves:
        counts[source] -= 1
        (x0, y0), (x1, y1) = (_centre(end, True, counts[end]) for end in (source, target))
        counts[target] += 1
        # It bows towards the middle, where it hides the fewest checkers.
        bend = f"{(x0 + x1) // 2} {(y0 + y1 + 2 * _MIDDLE) // 4}"
        yield element("path", d=f"M{x0} {y0}Q{bend} {x1} {y1}", class_="arrow")
