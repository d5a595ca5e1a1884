"""Everything that can happen in a match.

Each event has its time `t` in seconds, and a `kind`: its name in storage and on the page. It is
stored field by field, so a new field needs a default.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from referee.match.irregularity import Irregularity
from referee.match.record import Acceptance
from referee.match.standing import Phase, Standing
from referee.match.terms import GameSetup
from referee.rules.position import Dice, Position, Side
from referee.rules.ruling import Fault


class Source(StrEnum):
    """Where a roll came from."""

    ROLLED = "rolled"  # by the box
    OPENING = "opening"  # the box's two dice for who starts
    AGAIN = "again"  # by the box, before an undo
    ENTERED = "entered"
    SEEN = "seen"
    INFERRED = "inferred"  # worked out from the play

    @property
    def is_electronic(self) -> bool:
        return self in (Source.ROLLED, Source.OPENING, Source.AGAIN)


@dataclass(frozen=True, slots=True)
class Event:
    kind: ClassVar[str]
    t: float


@dataclass(frozen=True, slots=True)
class GameBegun(Event):
    kind = "begun"
    setup: GameSetup
    standing: Standing


@dataclass(frozen=True, slots=True)
class OpeningThrown(Event):
    """Light's die and dark's, for who starts. If they are played, `Rolled` follows."""

    kind = "opened"
    dice: Dice
    source: Source = Source.OPENING


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    """A roll. Before the opening throw either side may roll, and is then the one who starts."""

    kind = "rolled"
    side: Side
    dice: Dice
    source: Source


@dataclass(frozen=True, slots=True)
class DoubleNamed(Event):
    """The double that an Acey-Deucey player names after 1-2."""

    kind = "named"
    side: Side
    dice: Dice


@dataclass(frozen=True, slots=True)
class Played(Event):
    """The end of a turn. Against a closed board it may come with no roll, and with no `dice`."""

    kind = "played"
    side: Side
    dice: Dice | None  # also None for an Acey-Deucey double that was neither named nor seen
    position: Position | None  # None if nobody saw the play
    acceptance: Acceptance = Acceptance.LEGAL
    alternatives: tuple[Position, ...] = ()  # other legal results that fit the view as well


@dataclass(frozen=True, slots=True)
class PlaySettled(Event):
    """The last play turned out to have had another of its legal results."""

    kind = "settled"
    position: Position


@dataclass(frozen=True, slots=True)
class Warned(Event):
    kind = "warned"
    side: Side
    dice: Dice | None
    seen: Position
    fault: Fault | None = None  # None if the referee was unsure


@dataclass(frozen=True, slots=True)
class Irregular(Event):
    """The referee saw an irregularity. It changes nothing, and no undo takes it back."""

    kind = "irregular"
    what: Irregularity
    side: Side | None = None  # who threw; for a void double, who was on roll
    dice: Dice | None = None  # the roll that stands
    cube: int | None = None  # the number that the cube should show


@dataclass(frozen=True, slots=True)
class Helped(Event):
    """The coach gave a hint, or warned of a blunder."""

    kind = "helped"
    side: Side
    is_warning: bool = False


@dataclass(frozen=True, slots=True)
class Corrected(Event):
    """The players say how the game stands. It reopens a game that is over."""

    kind = "corrected"
    side: Side
    phase: Phase
    position: Position | None = None  # None leaves it as it is, known or not
    dice: Dice | None = None
    bonus: bool = False


@dataclass(frozen=True, slots=True)
class Doubled(Event):
    kind = "doubled"
    side: Side


@dataclass(frozen=True, slots=True)
class Took(Event):
    kind = "took"
    side: Side


@dataclass(frozen=True, slots=True)
class Dropped(Event):
    """`side` refuses a double, a beaver or a raccoon."""

    kind = "dropped"
    side: Side


@dataclass(frozen=True, slots=True)
class Beavered(Event):
    """`side` takes a double, doubles again at once, and keeps the cube."""

    kind = "beavered"
    side: Side


@dataclass(frozen=True, slots=True)
class Raccooned(Event):
    """The first doubler answers a beaver by doubling once more. The cube stays where it is."""

    kind = "raccooned"
    side: Side


@dataclass(frozen=True, slots=True)
class ResignationOffered(Event):
    kind = "offered"
    side: Side
    level: int = 1  # 1 a single game, 2 a gammon, 3 a backgammon


@dataclass(frozen=True, slots=True)
class ResignationDeclined(Event):
    kind = "declined"
    side: Side


@dataclass(frozen=True, slots=True)
class Resigned(Event):
    """The opponent accepted the offer that `side` made."""

    kind = "resigned"
    side: Side


@dataclass(frozen=True, slots=True)
class Conceded(Event):
    """`side` lost, though the last checker was not seen to come off."""

    kind = "conceded"
    side: Side
    level: int = 1  # before the cube; in Acey-Deucey, the penalty


@dataclass(frozen=True, slots=True)
class ResultChanged(Event):
    """A game that was given up turns out to have been lost by `side`, at this level."""

    kind = "result-changed"
    side: Side
    level: int = 1


@dataclass(frozen=True, slots=True)
class Rescored(Event):
    """The score before this game changes, since an earlier result did. No undo takes it back."""

    kind = "rescored"
    score: tuple[int, int]  # the first person's, and the second's
    is_crawford: bool = False


@dataclass(frozen=True, slots=True)
class Ruled(Event):
    """A director's ruling. What is None stays as it is. Pairs are in the order of a score."""

    kind = "ruled"
    reason: str
    score: tuple[int, int] | None = None  # with this game's points, if it is over
    length: int | None = None
    cube: int | None = None
    cube_owner: Side | None = None  # goes with `cube`; None is then the middle
    is_crawford: bool | None = None  # of this game: see `directing.with_crawford`
    crawford_follows: bool | None = None
    reserves: tuple[int | None, int | None] = (None, None)  # in seconds
    added_seconds: tuple[float, float] = (0.0, 0.0)  # by those, which is what an undo takes back

    @property
    def changes_stakes(self) -> bool:
        """Whether it is about the score, the length or the Crawford game."""
        facts = self.score, self.length, self.is_crawford, self.crawford_follows
        return any(fact is not None for fact in facts)


@dataclass(frozen=True, slots=True)
class Noted(Event):
    """A comment on the next play or cube action, or on the result once the game is over."""

    kind = "noted"
    text: str
    is_heading: bool = False  # it is about the whole game instead


@dataclass(frozen=True, slots=True)
class TimeRanOut(Event):
    """`side` loses the match, or outside a match the game."""

    kind = "out-of-time"
    side: Side


@dataclass(frozen=True, slots=True)
class Undone(Event):
    """The game goes back to the first `kept` entries of its line: see `Game.undo_point`."""

    kind = "undone"
    kept: int
    side: Side | None = None  # whose deed is taken back


@dataclass(frozen=True, slots=True)
class Redone(Event):
    """The most recent undo is itself taken back."""

    kind = "redone"


@dataclass(frozen=True, slots=True)
class Paused(Event):
    kind = "paused"


@dataclass(frozen=True, slots=True)
class BreakBegun(Event):
    """A pause with a timer, in a game or after one. It lasts until play goes on."""

    kind = "break"
    seconds: int
    began: float = 0.0  # in seconds since 1970, since `t` stands still while the box is off


@dataclass(frozen=True, slots=True)
class Resumed(Event):
    kind = "resumed"


@dataclass(frozen=True, slots=True)
class Abandoned(Event):
    kind = "abandoned"
    is_unsettled: bool = False  # the board was set up again, and the players may say who won


@dataclass(frozen=True, slots=True)
class Stopped(Event):
    """The series ends with this game."""

    kind = "stopped"


EVENT_TYPES: dict[str, type[Event]] = {
    each.kind: each
    for each in (
        *(GameBegun, OpeningThrown, Rolled, DoubleNamed, Played, PlaySettled, Warned, Corrected),
        *(Doubled, Took, Dropped, ResignationOffered, ResignationDeclined, Resigned, Conceded),
        *(TimeRanOut, Undone, Paused, Resumed, Abandoned, Stopped, Helped, Irregular),
        *(Beavered, Raccooned, ResultChanged, Rescored, Noted, Redone, Ruled, BreakBegun),
    )
}


def side_of(event: Event) -> Side | None:
    """Who did it, if the event belongs to one player."""
    side: Side | None = getattr(event, "side", None)
    return side
