"""What a referee answers: things to store, to say and to do, as values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from referee.game.history import Entry
from referee.game.inputs import Action
from referee.game.terms import Setup
from referee.rules.position import Dice, Position, Side, Spot
from referee.rules.ruling import Ruling
from referee.tracking.evidence import Evidence


class Cue(StrEnum):
    """Something to say, and the facts that come with it."""

    READY = "ready"
    ADVICE = "advice"  # advice
    SET_UP = "set-up"
    CLEAR_BOARD = "clear-board"
    SETUP_WRONG = "setup-wrong"
    DIFFERENCE = "difference"  # difference
    MATCH = "match"  # points
    SERIES = "series"  # points
    MONEY = "money"
    SINGLE_GAMES = "single-games"
    CRAWFORD = "crawford"
    SWAPPED = "swapped"
    ACEY_DEUCEY = "acey-deucey"
    OPENING = "opening"  # light, dark, light_number, dark_number
    PRESS_TO_ROLL = "press-to-roll"  # player
    ENTER_ROLL = "enter-roll"  # player
    ROLLED = "rolled"  # player, roll
    TO_PLAY = "to-play"  # player, roll
    NO_MOVE = "no-move"
    ANY_DOUBLE = "any-double"  # player
    DOUBLE_WAS = "double-was"  # roll
    BONUS_LOST = "bonus-lost"
    NOT_YOUR_BUTTON = "not-your-button"  # player
    RULING = "ruling"  # ruling
    SUGGESTION = "suggestion"  # ruling
    PUT_RIGHT = "put-right"
    NUDGE = "nudge"  # player
    HIT_BESIDE = "hit-beside"
    WAITING = "waiting"
    UNSURE = "unsure"  # spot
    HIDDEN = "hidden"  # spot
    NO_CLEAR_VIEW = "no-clear-view"
    TAKEN_AS = "taken-as"  # ruling
    NEXT_SETTLES = "next-settles"
    MISREAD = "misread"  # player
    STANDS = "stands"
    UNCHECKED = "unchecked"
    PICKED_UP = "picked-up"
    CORRECTED = "corrected"
    UNDONE = "undone"
    DIFFERS = "differs"
    DIFFERS_OFFER = "differs-offer"
    MATCHES = "matches"
    WELCOME_BACK = "welcome-back"
    PAUSED = "paused"
    ABANDONED = "abandoned"
    STOPPED = "stopped"
    DOUBLED = "doubled"  # player, opponent, cube
    TOOK = "took"  # player, cube
    DROPPED = "dropped"  # player
    OFFERED = "offered"  # player, opponent, level
    DECLINED = "declined"
    WON = "won"  # player, level, points
    WON_PENALTY = "won-penalty"  # player, opponent, points
    SCORE = "score"  # light, dark, light_number, dark_number
    PENALTIES = "penalties"  # the same
    MATCH_WON = "match-won"  # player
    SERIES_WON = "series-won"  # player
    MENU_ITEM = "menu-item"  # item
    MENU_CLOSED = "menu-closed"
    REFUSED = "refused"  # reason


@dataclass(frozen=True, slots=True)
class Difference:
    spot: Spot
    expected: int
    seen: int


@dataclass(frozen=True, slots=True)
class Say:
    cue: Cue
    facts: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Tone:
    """The menu opens."""


@dataclass(frozen=True, slots=True)
class Noted:
    """An entry was made. Store it before anything is shown. `Kind.BEGUN` opens a new game."""

    setup: Setup
    entry: Entry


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
    evidence: Evidence | None = None  # the view that was judged


@dataclass(frozen=True, slots=True)
class Learn:
    """This view surely shows this position."""

    evidence: Evidence
    position: Position


@dataclass(frozen=True, slots=True)
class Forget:
    """What the reader remembers of the board may be wrong."""


@dataclass(frozen=True, slots=True)
class Did:
    """An action, or with None a press during a game, took effect. Its outputs follow."""

    t: float
    action: Action | None


class Reason(StrEnum):
    NOT_NOW = "not-now"
    TOO_SOON = "too-soon"  # a second press
    BAD_VALUE = "bad-value"
    IMPOSSIBLE = "impossible"  # no game can go on from that position
    NO_VIEW = "no-view"


@dataclass(frozen=True, slots=True)
class Refused:
    reason: Reason


Output = Say | Tone | Noted | Verdict | Learn | Forget | Did | Refused


class Light(StrEnum):
    OFF = "off"
    GREEN = "green"
    AMBER = "amber"
    RED = "red"


@dataclass(frozen=True, slots=True)
class Lights:
    verdict: Light = Light.OFF
    turn: Side | None = None
    dice: Dice | None = None
    number: int | None = None  # the menu item that amber blinks, where nothing can be heard


class Situation(StrEnum):
    """What the button would do now."""

    NO_GAME = "no-game"
    UNFINISHED = "unfinished"
    GREEN = "green"
    RED = "red"
    AMBER = "amber"
    OWES_DOUBLE = "owes-double"
    BEFORE_ROLL = "before-roll"
    DOUBLED = "doubled"
    RESIGNATION = "resignation"
    GAME_OVER = "game-over"
    PAUSED = "paused"
    DIFFERS = "differs"
    CAMERA_DOWN = "camera-down"
