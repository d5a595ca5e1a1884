"""Nackgammon: backgammon with two more back checkers, on the 23-point."""

from referee.rules.position import Position
from referee.rules.variants.backgammon import Variant

_SET_UP = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}


class Nackgammon(Variant):
    name = "nackgammon"
    title = "Nackgammon"
    gnubg_variation = "NackGammon"
    sgf_rule = "Nackgammon"
    start = Position.of(_SET_UP, _SET_UP)


VARIANT = Nackgammon()
