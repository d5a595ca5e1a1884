"""What happened in a match, with everything that was undone left out.

The two people are "first" and "second", in that order in every pair of names or scores. They may
swap colours between games, so each game says which colour the first one has.
"""

from dataclasses import dataclass
from enum import StrEnum

from referee.rules.position import Dice, Position, Side
from referee.rules.variants import BACKGAMMON, Variant


class Acceptance(StrEnum):
    LEGAL = "legal"
    OVERRULED = "overruled"  # the referee objected or was unsure, and the players said it was legal
    LET_STAND = "let-stand"
    UNCHECKED = "unchecked"  # the camera was down


@dataclass(frozen=True, slots=True)
class Play:
    """A turn. With no move, `after` is the position before; it is None if nobody saw it."""

    player: Side
    dice: Dice
    after: Position | None
    acceptance: Acceptance = Acceptance.LEGAL
    bonus: bool = False  # the dice are an Acey-Deucey named double


@dataclass(frozen=True, slots=True)
class Correction:
    """The players said that the board is like this, or a director that the cube is."""

    position: Position
    cube: int | None = None  # None leaves it, and its owner
    cube_owner: Side | None = None


class CubeAction(StrEnum):
    DOUBLE = "double"
    TAKE = "take"
    DROP = "drop"
    BEAVER = "beaver"  # takes, doubles again at once, and keeps the cube
    RACCOON = "raccoon"  # doubles a beaver once more, and leaves the cube where it is


@dataclass(frozen=True, slots=True)
class CubeEntry:
    player: Side
    action: CubeAction


@dataclass(frozen=True, slots=True)
class Resignation:
    """`player` gave up, and the opponent accepted."""

    player: Side
    level: int = 1  # 1 a single game, 2 a gammon, 3 a backgammon


@dataclass(frozen=True, slots=True)
class UnplayedRoll:
    """Dice that were up when the game stopped."""

    player: Side
    dice: Dice


Entry = Play | Correction | CubeEntry | Resignation | UnplayedRoll


@dataclass(frozen=True, slots=True)
class Result:
    winner: Side
    points: int  # with the cube; in Acey-Deucey, the loser's penalty


@dataclass(frozen=True, slots=True)
class Comment:
    """A remark for whoever reads the record, such as a doubt about a play."""

    # The index of the entry that it follows. -1 heads the game; beyond the last follows the result.
    entry: int
    text: str


RULING_MARK = "Ruling:"
"""Begins the comment on a director's ruling, after which a score need not follow from the games."""


@dataclass(frozen=True, slots=True)
class GameRecord:
    start: Position
    entries: tuple[Entry, ...] = ()
    result: Result | None = None  # None while it goes on, and if it was abandoned
    score: tuple[int, int] = (0, 0)  # points won before this game
    first_plays: Side = Side.LIGHT
    is_crawford: bool = False
    cube: int = 1  # at the start; more after an automatic double, or from a given position
    cube_owner: Side | None = None
    id: int | None = None  # its number in `bgref games`
    comments: tuple[Comment, ...] = ()

    def person(self, side: Side) -> int:
        """The index, in names and scores, of the person who has this colour."""
        return 0 if side is self.first_plays else 1


@dataclass(frozen=True, slots=True)
class MatchRecord:
    games: tuple[GameRecord, ...]
    variant: Variant = BACKGAMMON
    names: tuple[str, str] = ("Light", "Dark")
    length: int = 0  # the points to play to; 0 for money play, single games and an open series
    crawford: bool = True
    jacoby: bool = False
    date: str = ""  # the day on which it began, as YYYY-MM-DD
    uses_cube: bool = True  # false for single games and a cubeless match
    event: str = ""
    round: str = ""
    place: str = ""
    beavers: bool = False
    automatic_doubles: int = 0  # the most that a game may have
    tags: tuple[tuple[str, str], ...] = ()  # the rest of a file's header
    ruled_score: tuple[int, int] | None = None  # the final one, if the last game does not give it

    def name(self, person: int) -> str:
        """The person's name on one line, or a number if none was given."""
        name = "".join(c if c.isprintable() else " " for c in self.names[person])
        return " ".join(name.split()) or f"Player {person + 1}"

    @property
    def score(self) -> tuple[int, int]:
        """The points that each person has won, the last game included."""
        if self.ruled_score or not self.games:
            return self.ruled_score or (0, 0)
        last = self.games[-1]
        score = list(last.score)
        if last.result:
            score[last.person(last.result.winner)] += last.result.points
        return score[0], score[1]
