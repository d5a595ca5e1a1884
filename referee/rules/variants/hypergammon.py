"""Hypergammon: backgammon with three checkers a side, on the 24-, 23- and 22-points."""

from referee.rules.position import Position
from referee.rules.variants.backgammon import Variant

_SET_UP = {24: 1, 23: 1, 22: 1}


class Hypergammon(Variant):
    name = "hypergammon"
    title = "Hypergammon"
    gnubg_variation = "HyperGammon (3)"
    sgf_rule = "Hypergammon3"
    start = Position.of(_SET_UP, _SET_UP, checkers=3)
    suits_engine = False  # it would count the twelve spare checkers as off, and see no gammons


VARIANT = Hypergammon()
