"""Why an event or a request is refused."""

from enum import StrEnum

from referee.errors import RefereeError


class Reason(StrEnum):
    NOT_NOW = "not-now"
    TOO_SOON = "too-soon"  # a second press
    BAD_VALUE = "bad-value"
    IMPOSSIBLE = "impossible"  # no game can go on from that position
    ILLEGAL_PLAY = "illegal-play"
    NO_VIEW = "no-view"
    ROLL_KNOWN = "roll-known"  # the next roll was shown before an undo
    OPENING_DOUBLE = "opening-double"
    DOUBLE_OWED = "double-owed"  # Acey-Deucey, after 1-2
    PAUSED = "paused"
    NOT_SET_UP = "not-set-up"  # for a ruling before the first game
    # Why a double is void.
    NO_CUBE = "no-cube"
    CRAWFORD = "crawford"
    CUBE_NOT_YOURS = "cube-not-yours"
    DEAD_CUBE = "dead-cube"
    CUBE_AT_LIMIT = "cube-at-limit"
    BEFORE_OPENING = "before-opening"
    ALREADY_ROLLED = "already-rolled"
    OUT_OF_TURN = "out-of-turn"


class NotAllowed(RefereeError):
    """Raised before anything has changed. `detail` is a line of English that names the cause."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(detail or reason)
        self.reason, self.detail = reason, detail


def require(condition: object, reason: Reason, detail: str = "") -> None:
    if not condition:
        raise NotAllowed(reason, detail)
