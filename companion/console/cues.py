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
    DIFFERENCE = "difference"  # difference
    MATCH = "match"  # points
    SERIES = "series"  # points
    MONEY = "money"
    SINGLE_GAMES = "single-games"
    CRAWFORD = "crawford"
    NEW_SCORE = "new-score"
    ID_OVERRIDDEN = "id-overridden"
    SWAPPED = "swapped"
    ACEY_DEUCEY = "acey-deucey"
    OPENING = "opening"  # light, dark, light_number, dark_number
    PRESS_TO_ROLL = "press-to-roll"  # player
    ENTER_ROLL = "enter-roll"  # player
    ENTER_OPENING = "enter-opening"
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
    TWO_TURNS = "two-turns"  # player, opponent
    BOTH_STAND = "both-stand"  # opponent, roll
    UNCHECKED = "unchecked"
    PICKED_UP = "picked-up"
    CORRECTED = "corrected"
    UNDONE = "undone"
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
