"""What refereeing a match file finds. The left player is "first", and plays light."""

from dataclasses import dataclass, field

from referee.match import Game
from referee.match.record import MatchRecord
from referee.rules.position import Position
from referee.rules.ruling import Ruling


@dataclass(frozen=True, slots=True)
class IllegalPlay:
    game: int  # as the file numbers it
    move: int  # the row's number
    line: int
    written: str
    before: Position
    ruling: Ruling
    name: str = ""  # of the player


@dataclass(frozen=True, slots=True)
class Damage:
    """A fault in the record, for which no player is to blame."""

    game: int
    move: int
    line: int
    reason: str


@dataclass(frozen=True, slots=True)
class MatchReport:
    record: MatchRecord
    plays: int  # turns on which a checker moved
    illegal: tuple[IllegalPlay, ...]
    damaged: tuple[Damage, ...]
    games: tuple[Game, ...] = field(default=(), compare=False, repr=False)  # as they are stored
