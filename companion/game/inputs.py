"""What the console can be told. Every `t` is in seconds, on any clock that does not go back."""

from dataclasses import dataclass
from enum import StrEnum

from companion.game.advice import EngineAdvice
from referee.match import GameSetup, Standing, StartingPoint, Terms
from referee.rules.position import Dice, Position, Side
from referee.tracking.observation import Observation


class Act(StrEnum):
    """What the players can ask for, from the menu or a page, and the `Action` fields it reads."""

    START = "start"  # terms and start, if they are to change
    MATCH_LENGTH = "match-length"  # number
    MONEY_PLAY = "money-play"
    SINGLE_GAMES = "single-games"
    THROWN_DICE = "thrown-dice"
    BOX_DICE = "box-dice"
    ANSWER = "answer"  # number: which of the open question's choices, from 1
    CHANGE_RESULT = "change-result"  # as for END_GAME; game, by default the last one given up
    ROLL = "roll"
    ENTER_DICE = "enter-dice"  # dice; ends the play first. An opening throw is light's, then dark's
    NAME_DOUBLE = "name-double"  # number
    WAS_LEGAL = "was-legal"
    LET_STAND = "let-stand"
    USE_BOARD = "use-board"
    CORRECT = "correct"  # position; with side, the turn changes too, to these dice or to none
    UNDO = "undo"
    REDO = "redo"
    DOUBLE = "double"
    TAKE = "take"
    DROP = "drop"
    BEAVER = "beaver"
    RACCOON = "raccoon"
    RESIGN = "resign"  # side; number is 1 for a single game, 2 a gammon, 3 a backgammon
    ACCEPT = "accept"
    PLAY_ON = "play-on"
    END_GAME = "end-game"  # side wins; number as for RESIGN, or a penalty in Acey-Deucey
    HINT = "hint"
    OPPONENT = "opponent"  # text: a level, or "off"
    COACH = "coach"  # text: off, hints or tutor; number 1 says that both players agree
    OUT_OF_TIME = "out-of-time"  # the player to act loses on time; the clock itself asks for it
    SCORE = "score"
    PAUSE = "pause"
    BREAK = "break"  # number: its minutes
    RESUME = "resume"
    RULING = "ruling"  # ruling
    ABANDON = "abandon"
    NEW_GAME = "new-game"
    STOP = "stop"
    VOLUME = "volume"  # number, from 1 to `VOLUME_STEPS`
    LANGUAGE = "language"  # text
    PAIR = "pair"
    SWITCH_OFF = "switch-off"


BOX_ACTS = (Act.VOLUME, Act.LANGUAGE, Act.PAIR, Act.SWITCH_OFF)
"""These concern the box and not the game, so the console only passes them on."""

VOLUME_STEPS = 5


@dataclass(frozen=True, slots=True)
class RulingRequest:
    """What a director sets. Pairs are light's and dark's, and what is None stays as it is."""

    reason: str
    score: tuple[int | None, int | None] = (None, None)
    length: int | None = None
    cube: int | None = None
    owner: Side | None = None
    centres_cube: bool = False
    reserves: tuple[int | None, int | None] = (None, None)  # in seconds
    crawford: bool | None = None  # None leaves the Crawford game to the score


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
    overrides_id: bool = False  # START: the terms differ from those of the position's ID
    game: int | None = None  # a game's number in its match
    ruling: RulingRequest | None = None


@dataclass(frozen=True, slots=True)
class Timing:
    patience: float = 20.0  # seconds for which a press waits for a clear view
    take_delay: float = 3.0  # a press sooner after a double is habit, and does not take
    calls_time: bool = True  # False in a replay, whose journal says when time ran out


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
    is_remote: bool = False  # from a phone or a film, so never meant for the spoken menu


@dataclass(frozen=True, slots=True)
class Hold:
    t: float
    button: int | None = None


@dataclass(frozen=True, slots=True)
class Seen:
    """The table at rest. With no observation there is no readable board, and `advice` says why."""

    t: float
    observation: Observation | None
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
class Finish:
    """A video has ended, so what is still open is settled as well as it can be."""

    t: float


@dataclass(frozen=True, slots=True)
class CameraChanged:
    t: float
    working: bool


@dataclass(frozen=True, slots=True)
class Begin:
    """A film's game begins, or is joined, with no opening roll and no look at the board."""

    t: float
    setup: GameSetup
    standing: Standing


@dataclass(frozen=True, slots=True)
class Advised:
    """The engine's answer to a `Consult`."""

    t: float
    advice: EngineAdvice


Input = Advised | Asked | Press | Hold | Seen | Stir | Tick | Finish | CameraChanged | Begin
