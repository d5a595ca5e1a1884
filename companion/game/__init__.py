"""The referee as the players meet it: the button, the menu, the lights and what to say.

`Console.handle` takes an input and returns outputs. It does no I/O: dice and time are handed in.
"""

from companion.game.advice import Guidance
from companion.game.console import Console
from companion.game.cues import Cue, Difference, Say
from companion.game.inputs import (
    Act,
    Action,
    Advised,
    Asked,
    Begin,
    CameraChanged,
    Finish,
    Hold,
    Input,
    Press,
    Seen,
    Stir,
    Tick,
    Timing,
)
from companion.game.outputs import (
    Amended,
    Call,
    Consult,
    Done,
    Forget,
    Heard,
    Learn,
    LearnRoll,
    Output,
    Recorded,
    Refused,
    Settled,
    Tone,
    Verdict,
)
from companion.game.status import Light, Signals, TableState

__all__ = [
    "Act",
    "Action",
    "Advised",
    "Amended",
    "Asked",
    "Begin",
    "Call",
    "CameraChanged",
    "Console",
    "Consult",
    "Cue",
    "Difference",
    "Done",
    "Finish",
    "Forget",
    "Guidance",
    "Heard",
    "Hold",
    "Input",
    "Learn",
    "LearnRoll",
    "Light",
    "Output",
    "Press",
    "Recorded",
    "Refused",
    "Say",
    "Seen",
    "Settled",
    "Signals",
    "Stir",
    "TableState",
    "Tick",
    "Timing",
    "Tone",
    "Verdict",
]  # fmt: skip
