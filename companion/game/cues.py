"""What there is to say, as values. The phrase files put them into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from referee.rules.position import Spot


class Cue(StrEnum):
    """Something to say, and the facts that come with it."""

    READY = "ready"
    ADVICE = "advice"  # advice
    SET_UP = "set-up"
    CLEAR_BOARD = "clear-board"
    SETUP_WRONG = "setup-wrong"
    DIFFERENCE = "difference"  # difference, by_landmarks
    MATCH = "match"  # points
    SERIES = "series"  # points
    MONEY = "money"
    SINGLE_GAMES = "single-games"
    CRAWFORD = "crawford"
    NEW_SCORE = "new-score"
    ID_OVERRIDDEN = "id-overridden"
    SWAPPED = "swapped"
    VARIANT = "variant"  # variant
    OPENING = "opening"  # light, dark, light_die, dark_die
    STARTS = "starts"  # player, roll
    PRESS_TO_ROLL = "press-to-roll"  # player
    ENTER_ROLL = "enter-roll"  # player
    ENTER_OPENING = "enter-opening"
    ROLLED = "rolled"  # player, roll
    TO_PLAY = "to-play"  # player, roll
    NO_MOVE = "no-move"
    EXACT_NUMBER = "exact-number"
    ANY_DOUBLE = "any-double"  # player
    DOUBLE_WAS = "double-was"  # roll
    BONUS_LOST = "bonus-lost"
    NOT_YOUR_BUTTON = "not-your-button"  # player
    RULING = "ruling"  # ruling
    PUT_BACK = "put-back"  # ruling
    SUGGESTION = "suggestion"  # ruling
    PUT_RIGHT = "put-right"
    NUDGE = "nudge"  # player
    HIT_BESIDE = "hit-beside"
    WAITING = "waiting"
    UNSURE = "unsure"  # spot, by_landmarks
    HIDDEN = "hidden"  # spot, by_landmarks
    NO_CLEAR_VIEW = "no-clear-view"
    TAKEN_AS = "taken-as"  # ruling
    NEXT_SETTLES = "next-settles"
    MISREAD = "misread"  # player
    STANDS = "stands"
    TWO_TURNS = "two-turns"  # player, opponent
    BOTH_STAND = "both-stand"  # opponent, roll
    UNCHECKED = "unchecked"
    PICKED_UP = "picked-up"
    CORRECTED = "corrected"
    UNDONE = "undone"
    REDONE = "redone"
    WOULD_UNDO = "would-undo"  # deed
    DIFFERS = "differs"
    DIFFERS_OFFER = "differs-offer"
    MATCHES = "matches"
    WELCOME_BACK = "welcome-back"
    PAUSED = "paused"
    ABANDONED = "abandoned"
    STOPPED = "stopped"
    DOUBLED = "doubled"  # player, opponent, cube
    TOOK = "took"  # player, cube
    BEAVERED = "beavered"  # player, cube
    RACCOONED = "raccooned"  # player, cube
    AUTOMATIC_DOUBLE = "automatic-double"  # cube
    DROPPED = "dropped"  # player
    OFFERED = "offered"  # player, opponent, level
    DECLINED = "declined"
    WON = "won"  # player, points
    WON_GAMMON = "won-gammon"  # player, level, points
    WON_PENALTY = "won-penalty"  # player, opponent, points
    SCORE = "score"  # player, more, fewer
    LEVEL_SCORE = "level-score"  # number
    NO_SCORE = "no-score"
    PENALTIES = "penalties"  # light, dark, light_number, dark_number
    MATCH_WON = "match-won"  # player, more, fewer
    SERIES_WON = "series-won"  # player
    BOX_LEVEL = "box-level"  # colour, strength
    BOX_THINKING = "box-thinking"
    BOX_THROW = "box-throw"
    BOX_PLAYS = "box-plays"  # play
    BOX_NO_MOVE = "box-no-move"
    BOX_PASSES = "box-passes"  # with thrown dice, where nobody presses
    BOX_OTHER_PLAY = "box-other-play"  # play
    BOX_BLIND = "box-blind"
    COACH_ON = "coach-on"  # coaching
    COACH_NOT_AGREED = "coach-not-agreed"
    HINT = "hint"  # play
    HINT_CUBE = "hint-cube"  # hint
    NO_ENGINE = "no-engine"
    NO_HINT = "no-hint"
    TUTOR_PLAY = "tutor-play"  # player
    TUTOR_CUBE = "tutor-cube"  # player
    CLOCK_SET = "clock-set"  # time
    CLOCK = "clock"  # player, time
    TIME_LEFT = "time-left"  # player, time
    OUT_OF_TIME = "out-of-time"  # player, opponent
    OUT_OF_TIME_MATCH = "out-of-time-match"  # player, opponent
    THROWN_DICE = "thrown-dice"
    BOX_DICE = "box-dice"
    SET_UP_TO_THROW = "set-up-to-throw"
    THROW_TO_OPEN = "throw-to-open"
    TO_THROW = "to-throw"  # player
    CUBE_OFFERED = "cube-offered"  # player, cube
    FITS_NO_ROLL = "fits-no-roll"  # player
    NOT_SURE = "not-sure"
    CHANGE_RESULT = "change-result"
    VOID_IN_CRAWFORD = "void-in-crawford"
    VOID_DEAD_CUBE = "void-dead-cube"  # player
    VOID_NOT_OWNER = "void-not-owner"  # player, opponent
    VOID_AFTER_ROLL = "void-after-roll"  # player
    WRONG_NUMBER = "wrong-number"  # cube
    THROWN_AGAIN = "thrown-again"  # player, roll
    EARLY_THROW = "early-throw"  # player, opponent
    SET_UP_AGAIN = "set-up-again"
    SAY_WHO_WON = "say-who-won"
    RULED = "ruled"
    CUBE_SET = "cube-set"  # cube
    BREAK = "break"  # time
    BREAK_OVER = "break-over"
    MENU_ITEM = "menu-item"  # item
    MENU_CLOSED = "menu-closed"
    REFUSED = "refused"  # reason


ROUTINE = frozenset({
    Cue.MATCH, Cue.SERIES, Cue.MONEY, Cue.SWAPPED, Cue.VARIANT, Cue.OPENING, Cue.STARTS,
    Cue.PRESS_TO_ROLL, Cue.ENTER_ROLL, Cue.ENTER_OPENING, Cue.ROLLED, Cue.TO_PLAY, Cue.NO_MOVE,
    Cue.EXACT_NUMBER, Cue.ANY_DOUBLE, Cue.DOUBLE_WAS, Cue.PUT_RIGHT, Cue.NUDGE, Cue.MATCHES,
    Cue.WELCOME_BACK, Cue.TOOK, Cue.WON, Cue.WON_GAMMON, Cue.WON_PENALTY, Cue.SCORE,
    Cue.LEVEL_SCORE, Cue.NO_SCORE, Cue.PENALTIES, Cue.MATCH_WON, Cue.SERIES_WON, Cue.CLOCK_SET,
})  # fmt: skip
"""What players who want only tones and warnings do not hear, unless they ask for it."""


@dataclass(frozen=True, slots=True)
class Difference:
    spot: Spot
    expected: int
    seen: int


@dataclass(frozen=True, slots=True)
class Say:
    cue: Cue
    facts: Mapping[str, object] = field(default_factory=dict)
