"""Turns, cube, score and resignation: what may happen next in a match.

A `Match` is an immutable value. `apply` adds an event to it, or raises `NotAllowed`.
"""

from referee.match.game import Entry, Game
from referee.match.game_record import game_record, match_record
from referee.match.match import Match
from referee.match.refusal import NotAllowed, Reason
from referee.match.standing import Phase, Standing
from referee.match.terms import DiceKind, GameSetup, Occasion, Opening, StartingPoint, Terms

__all__ = [
    "DiceKind", "Entry", "Game", "GameSetup", "Match", "NotAllowed", "Occasion", "Opening",
    "Phase", "Reason", "Standing", "StartingPoint", "Terms", "game_record", "match_record",
]  # fmt: skip
