"""What the rules raise. An illegal play is a result, not an error: see `judge`."""


class RefereeError(Exception):
    """The root of this package's errors. The message names the cause, on one line."""


class InvalidPosition(RefereeError, ValueError):
    """A position is malformed, or no game could reach it."""


class InvalidDice(RefereeError, ValueError):
    """A roll is not two numbers from 1 to 6."""


class UnknownVariant(RefereeError, ValueError):
    """No game has this name."""


class InvalidPositionId(RefereeError, ValueError):
    """A GNU Backgammon ID or an XGID cannot be read, or cannot hold the position."""


class InvalidMatchFile(RefereeError, ValueError):
    """A text is not a match file at all, or a match cannot be written as one."""
