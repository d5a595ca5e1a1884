"""Test positions, written as light sees them."""

from referee.rules.position import BAR, OFF, Position, Side
from referee.rules.steps import WAITING, Step, apply_steps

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
