"""What a referee can be told. Every `t` is in seconds, on any clock that does not go back."""

from dataclasses import dataclass
from enum import StrEnum

from referee.game.history import Standing
from referee.game.terms import Setup, StartingPoint, Terms
from referee.rules.position import Dice, Position, Side
from referee.tracking.evidence import Evidence


class Act(StrEnum):
    """What the players can ask for, from the menu or a page, and the `Action` fields it reads."""

    START = "start"  # terms and start, if they are to change
    MATCH_LENGTH = "match-length"  # number
    MONEY_PLAY = "money-play"
    SINGLE_GAMES = "single-games"
    ROLL = "roll"
    ENTER_DICE = "enter-dice"  # dice; ends the play first, as a press does
    NAME_DOUBLE = "name-double"  # number
    WAS_LEGAL = "was-legal"
    LET_STAND = "let-stand"
    USE_BOARD = "use-board"
    CORRECT = "correct"  # position; side, dice and bonus if they change too
    UNDO = "undo"
    DOUBLE = "double"
    TAKE = "take"
    DROP = "drop"
    RESIGN = "resign"  # side; number is 1 for a single game, 2 a gammon, 3 a backgammon
    ACCEPT = "accept"
    PLAY_ON = "play-on"
    SCORE = "score"
    PAUSE = "pause"
    RESUME = "resume"
    ABANDON = "abandon"
    NEW_GAME = "new-game"
    STOP = "stop"
    VOLUME = "volume"  # number, from 1 to 5
    LANGUAGE = "language"  # text
    PAIR = "pair"
    SWITCH_OFF = "switch-off"


@dataclass(frozen=True, slots=True)
class Action:
    act: Act
    side: Side | None = None
    number: int | None = None
    dice: Dice | None = None
    position: Position | None = None
    bonus: bool | None = None
    terms: Terms | None = None
    start: StartingPoint | None = None
    text: str | None = None


@dataclass(frozen=True, slots=True)
class Asked:
    """The players ask for something. If it does not apply, the answer is `Refused`."""

    t: float
    action: Action
    dice: Dice | None = None  # a film's dice, which come up instead of a roll


@dataclass(frozen=True, slots=True)
class Press:
    t: float
    button: int | None = None  # 0 or 1, where each player has one
    dice: Dice | None = None  # a film's dice, which come up instead of a roll


@dataclass(frozen=True, slots=True)
class Hold:
    t: float
    button: int | None = None


@dataclass(frozen=True, slots=True)
class Seen:
    """The table at rest. Without evidence there is no readable board, and `advice` says why."""

    t: float
    evidence: Evidence | None
    advice: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Stir:
    """Something moves over the board."""

    t: float


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed. Send a few a second."""

    t: float


@dataclass(frozen=True, slots=True)
class Camera:
    t: float
    working: bool


@dataclass(frozen=True, slots=True)
class Begin:
    """A game begins, or is joined, with no opening roll and no look at the board."""

    t: float
    setup: Setup
    standing: Standing


Input = Asked | Press | Hold | Seen | Stir | Tick | Camera | Begin
