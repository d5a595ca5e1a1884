"""Test positions, written as light sees them."""

from referee.rules.position import BAR, CHECKERS, OFF, Position, Side
from referee.rules.steps import WAITING, Step, apply_steps, places, position_from

NAMES = {"bar": BAR, "off": OFF, "in": WAITING}


def board(light, dark=None, *, dark_bar=0, waiting=(0, 0)):
    """Both sides' points are in light's numbers. Whatever is not listed is borne off."""
    dark = {24: 2} if dark is None else dark
    return Position.of(light, {BAR - p: n for p, n in dark.items()} | {BAR: dark_bar}, waiting)


def steps(text):
    moves = (move.split("/") for move in text.split())
    return [Step(*(NAMES[p] if p in NAMES else int(p) for p in move)) for move in moves]


def played(before, text, side=Side.LIGHT):
    return apply_steps(before, side, steps(text))


def put_right(position, shifts):
    sides = {side: list(places(position, side)) for side in Side}
    for counts in sides.values():
        counts[OFF] += CHECKERS - sum(counts)
    for shift in shifts:
        sides[shift.side][shift.source] -= 1
        sides[shift.side][shift.target] += 1
    return position_from(Side.LIGHT, tuple(sides[Side.LIGHT]), tuple(sides[Side.DARK]))
