"""A refereed game as a pure state machine: `Referee.handle` takes inputs and returns outputs.

Dice and time are handed in. An illegal play and an unclear view are results, not errors.
"""

from referee.game.history import Entry, Game, Kind, Phase, Source, Standing
from referee.game.inputs import (
    Act,
    Action,
    Asked,
    Begin,
    Camera,
    Hold,
    Input,
    Press,
    Seen,
    Stir,
    Tick,
)
from referee.game.machine import Referee
from referee.game.outputs import (
    Call,
    Cue,
    Did,
    Difference,
    Forget,
    Learn,
    Light,
    Lights,
    Noted,
    Output,
    Reason,
    Refused,
    Say,
    Situation,
    Tone,
    Verdict,
)
from referee.game.records import game_record
from referee.game.terms import Opening, Setup, StartingPoint, Terms

__all__ = [
    "Act", "Action", "Asked", "Begin", "Call", "Camera", "Cue", "Did", "Difference", "Entry",
    "Forget", "Game", "Hold", "Input", "Kind", "Learn", "Light", "Lights", "Noted", "Opening",
    "Output", "Phase", "Press", "Reason", "Referee", "Refused", "Say", "Seen", "Setup", "Situation",
    "Source", "Standing", "StartingPoint", "Stir", "Terms", "Tick", "Tone", "Verdict",
    "game_record",
]  # fmt: skip
