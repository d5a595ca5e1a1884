"""A score sheet: what a match file says, in one form for every format, and not yet checked.

The left player plays light.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from referee.rules.position import Dice, Position, Side
from referee.rules.steps import Step
from referee.rules.variants import Variant

LEFT, RIGHT = Side.LIGHT, Side.DARK
GARBLED_BOARD = Position.of({}, {})
"""Stands for a board that cannot be read. No game can reach it."""


class Kind(StrEnum):
    ROW = "row"  # a row's number, while a `.mat` line is being split
    ROLL = "roll"
    DOUBLE = "double"  # as the answer to a double it is a beaver, and then a raccoon
    BEAVER = "beaver"  # or a raccoon
    TAKE = "take"
    DROP = "drop"
    WIN = "win"
    LOSS = "loss"
    SET_POSITION = "set-position"
    UNREADABLE = "unreadable"


CUBE_KINDS = (Kind.DOUBLE, Kind.BEAVER, Kind.TAKE, Kind.DROP)


@dataclass(frozen=True, slots=True)
class Destination:
    """Where a checker went, written without where it came from."""

    target: int
    hit: bool


@dataclass(frozen=True, slots=True)
class Written:
    """One entry, as it stands in the file."""

    kind: Kind
    side: Side | None = None  # None if the layout does not tell; the owner of a cube that is set
    line: int = 0  # in a binary file, the record's number
    text: str = ""
    number: int = 0  # the points won, or the cube's new value; 0 if the file does not say
    dice: Dice | None = None
    steps: tuple[Step, ...] = ()
    destinations: tuple[Destination, ...] = ()
    position: Position | None = None  # the board after a roll, or the one that is set
    is_marked: bool = False  # the file gives `position` because no legal steps may lead there
    is_unplayed: bool = False  # a roll whose play is missing
    is_bonus: bool = False  # an Acey-Deucey double that was not rolled
    gap: str = ""  # why something may be missing before this entry
    comments: tuple[str, ...] = ()
    row: int = 0
    column: int = 0

    @property
    def is_action(self) -> bool:
        """Whether it is a player's roll or cube action."""
        return bool(self.dice) or self.kind in CUBE_KINDS


@dataclass(slots=True)
class GameSheet:
    number: int
    line: int
    score: tuple[int, int] | None = None  # the left player's and the right's
    names: tuple[str, str] | None = None
    is_crawford: bool | None = None  # None leaves it to the scores
    heading: list[str] = field(default_factory=list)  # comments on the whole game
    entries: list[Written] = field(default_factory=list)

    def add(self, entry: Written) -> None:
        """Adds an entry from a format that has no rows, in the row that a `.mat` would give it."""
        last = next((each for each in reversed(self.entries) if each.is_action), None)
        shares_row = last is not None and (last.side, entry.side) == (LEFT, RIGHT)
        row = (last.row if last else 0) + (entry.is_action and not shares_row)
        dice = "{}{}:".format(*entry.dice) if entry.dice else entry.kind
        moves = (f"{step.source}/{step.target}" for step in entry.steps)
        self.entries.append(replace(entry, row=row, text=entry.text or " ".join((dice, *moves))))

    def add_comments(self, *comments: str, index: int = -1) -> None:
        """Adds them to an entry, by default the last; before the first they head the game."""
        if not self.entries:
            self.heading += comments
        elif comments:
            entry = self.entries[index]
            self.entries[index] = replace(entry, comments=entry.comments + comments)


@dataclass(slots=True)
class MatchSheet:
    length: int = 0
    tags: dict[str, str] = field(default_factory=dict)  # under the names of a `.mat` header
    games: list[GameSheet] = field(default_factory=list)
    last_line: int = 0  # which may have been cut short
    defect: str = ""  # of the file as a whole
    variant: Variant | None = None  # None leaves it to the tags


def comment_lines(text: str) -> tuple[str, ...]:
    """Each line of a comment is a comment of its own, so that every format can hold it."""
    return tuple(filter(None, map(one_line, text.splitlines())))


def one_line(text: str) -> str:
    """The text with single spaces in place of line ends and unprintable characters."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
