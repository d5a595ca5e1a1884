"""What the console answers: things to store, to say and to do, as values."""

from dataclasses import dataclass
from enum import StrEnum

from companion.game.advice import EngineQuestion
from companion.game.cues import Cue, Say
from companion.game.inputs import Action, Advised, Asked, Begin, CameraChanged, Hold, Press
from referee.match import Entry, Reason
from referee.rules.position import Position, Spot
from referee.rules.ruling import Ruling
from referee.tracking.lines import Line
from referee.tracking.observation import SettledRoll


@dataclass(frozen=True, slots=True)
class Tone:
    """The menu opens or closes."""


@dataclass(frozen=True, slots=True)
class Recorded:
    """An entry was added to the game. Store it before anything is shown."""

    entry: Entry


@dataclass(frozen=True, slots=True)
class Amended:
    """Entries were added to an earlier game of the present match. Store them with `Recorded`."""

    games_back: int  # 1 is the game before the present one
    entries: tuple[Entry, ...]


class Call(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    UNSURE = "unsure"


@dataclass(frozen=True, slots=True)
class Verdict:
    """The answer to a press that was meant to end a play."""

    call: Call
    position: Position  # what the referee takes to be on the board
    ruling: Ruling | None = None  # for an illegal play
    doubts: tuple[Spot, ...] = ()
    observation_id: int | None = None  # of the view that was judged
    is_two_turns: bool = False  # the opponent has moved too


@dataclass(frozen=True, slots=True)
class Settled:
    """With thrown dice: no later view will change this line of the match."""

    line: Line


@dataclass(frozen=True, slots=True)
class Learn:
    """This observation surely shows this position."""

    observation_id: int
    position: Position


@dataclass(frozen=True, slots=True)
class LearnRoll:
    """The dice of a settled turn surely showed this roll."""

    roll: SettledRoll


@dataclass(frozen=True, slots=True)
class Forget:
    """What the reader remembers of the board may be wrong."""


@dataclass(frozen=True, slots=True)
class Heard:
    """An input for the journal, with bounces left out and a menu's pick given as its action."""

    input: Advised | Asked | Press | Hold | CameraChanged | Begin


@dataclass(frozen=True, slots=True)
class Consult:
    """A question for the engine. Its answer comes back as the input `Advised`."""

    question: EngineQuestion


@dataclass(frozen=True, slots=True)
class Done:
    """An action was carried out."""

    action: Action


@dataclass(frozen=True, slots=True)
class Refused:
    reason: Reason
    detail: str = ""  # a line of English, where the reason alone does not name the cause


Output = (
    Consult
    | Say
    | Tone
    | Recorded
    | Amended
    | Verdict
    | Settled
    | Learn
    | LearnRoll
    | Forget
    | Heard
    | Done
) | Refused

_UNSPOKEN = (Reason.NOT_NOW, Reason.TOO_SOON, Reason.BAD_VALUE, Reason.PAUSED)


class Outbox:
    """Collects the outputs of one input."""

    def __init__(self) -> None:
        self._outputs: list[Output] = []

    def add(self, *outputs: Output) -> None:
        self._outputs += outputs

    def say(self, cue: Cue, **facts: object) -> None:
        self.add(Say(cue, facts))

    def refuse(self, reason: Reason, detail: str = "") -> None:
        """A refusal that only a phone can cause is left to that phone to show."""
        self.add(Refused(reason, detail))
        if reason not in _UNSPOKEN:
            self.say(Cue.REFUSED, reason=reason)

    def take(self) -> list[Output]:
        outputs, self._outputs = self._outputs, []
        return outputs
