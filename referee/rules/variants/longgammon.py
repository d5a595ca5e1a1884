"""LongGammon: backgammon with all fifteen checkers starting on the 24-point."""

from referee.rules.position import CHECKERS, Position
from referee.rules.variants.backgammon import Variant


class LongGammon(Variant):
    name = "longgammon"
    title = "LongGammon"
    start = Position.of({24: CHECKERS}, {24: CHECKERS})


VARIANT = LongGammon()
