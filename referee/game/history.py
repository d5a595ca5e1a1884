"""A game as a list of entries that only grows. Each entry says how the game stood after it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from referee.game.terms import Setup
from referee.match.record import Acceptance, Resignation, Result
from referee.rules.position import Dice, Position, Side
from referee.rules.ruling import Fault

LARGEST_CUBE = 4096


class Phase(StrEnum):
    TO_ROLL = "to-roll"
    TO_PLAY = "to-play"
    OWES_DOUBLE = "owes-double"  # Acey-Deucey, after 1-2, until the double is named or played
    DOUBLED = "doubled"  # by `player`; the opponent answers
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Standing:
    position: Position
    player: Side
    phase: Phase = Phase.TO_ROLL
    dice: Dice | None = None
    bonus: bool = False  # the dice are an Acey-Deucey named double
    cube: int = 1
    cube_owner: Side | None = None
    resignation: Resignation | None = None  # on offer
    paused: bool = False
    result: Result | None = None  # None in a game that is over: it was abandoned
    stopped: bool = False  # the series ends here
    kept: tuple[Dice, ...] = ()  # rolls that were shown and then undone; they come up again
    rivals: tuple[Position, ...] = ()  # other results that the last play may have had
    lost: bool = False  # plays went unseen, so `position` is out of date

    @property
    def is_playing(self) -> bool:
        return self.phase in (Phase.TO_PLAY, Phase.OWES_DOUBLE)

    @property
    def actor(self) -> Side:
        """Whom the table is waiting for."""
        if self.resignation:
            return self.resignation.player.opponent
        return self.player.opponent if self.phase is Phase.DOUBLED else self.player


class Kind(StrEnum):
    BEGUN = "begun"
    OPENED = "opened"  # a roll for who begins: light's die, then dark's
    ROLLED = "rolled"
    NAMED = "named"
    PLAYED = "played"
    SETTLED = "settled"  # the last play turned out to have had another of its legal results
    WARNED = "warned"
    CORRECTED = "corrected"
    DOUBLED = "doubled"
    TOOK = "took"
    DROPPED = "dropped"
    OFFERED = "offered"  # to resign
    DECLINED = "declined"
    RESIGNED = "resigned"
    UNDONE = "undone"
    PAUSED = "paused"
    RESUMED = "resumed"
    ABANDONED = "abandoned"
    STOPPED = "stopped"


class Source(StrEnum):
    """Where a roll came from."""

    ROLLED = "rolled"
    ENTERED = "entered"  # the players' own dice
    OPENING = "opening"
    AGAIN = "again"  # it had been shown before an undo


_UNDOABLE = frozenset(
    Kind(name)
    for name in ("named", "played", "corrected", "doubled", "took", "dropped", "resigned")
) | {Kind.ABANDONED}


@dataclass(frozen=True, slots=True)
class Entry:
    kind: Kind
    standing: Standing
    side: Side | None = None
    dice: Dice | None = None
    source: Source | None = None  # ROLLED
    acceptance: Acceptance | None = None  # PLAYED
    bonus: bool = False  # PLAYED: the dice were a named double
    fault: Fault | None = None  # WARNED; None if the referee was unsure
    seen: Position | None = None  # WARNED


@dataclass(frozen=True, slots=True)
class Game:
    setup: Setup
    entries: tuple[Entry, ...]  # everything, from BEGUN on
    line: tuple[Entry, ...]  # without what was undone

    @classmethod
    def of(cls, setup: Setup, entries: Iterable[Entry]) -> "Game":
        game = cls(setup, (), ())
        for entry in entries:
            game = game.with_entry(entry)
        return game

    def with_entry(self, entry: Entry) -> "Game":
        line = self.line[: self.undo_point] if entry.kind is Kind.UNDONE else self.line
        return Game(self.setup, (*self.entries, entry), (*line, entry))

    @property
    def standing(self) -> Standing:
        return self.entries[-1].standing

    @property
    def is_over(self) -> bool:
        return self.standing.phase is Phase.OVER

    @property
    def is_decided(self) -> bool:
        """Whether its match or series has been won."""
        return self.setup.is_decided_by(self.standing.result)

    @property
    def is_mid_match(self) -> bool:
        return self.setup.terms.length > 0 and not (self.is_decided or self.standing.stopped)

    @property
    def plays(self) -> int:
        return sum(entry.kind is Kind.PLAYED for entry in self.line)

    @property
    def undo_point(self) -> int | None:
        """The index in `line` of the decision that an undo would take back."""
        indices = reversed(range(len(self.line)))
        return next((index for index in indices if self.line[index].kind in _UNDOABLE), None)

    @property
    def may_double(self) -> bool:
        standing = self.standing
        return (
            self.setup.uses_cube
            and not self.setup.is_crawford
            and standing.phase is Phase.TO_ROLL
            and standing.cube_owner in (None, standing.player)
            and standing.cube < LARGEST_CUBE
            and (standing.position != self.setup.variant.start or self.plays > 0)
        )

    def score(self, side: Side) -> int:
        """The points won by the person who has this colour, this game included."""
        return self.setup.score_after(self.standing.result)[self.setup.person(side)]

    def last_play(self) -> tuple[Position, Entry] | None:
        """The play that led to this position, and the position before it."""
        for index in reversed(range(1, len(self.line))):
            entry, earlier = self.line[index], self.line[index - 1].standing
            if entry.kind is Kind.CORRECTED:
                return None
            if entry.kind is Kind.PLAYED:
                return None if earlier.lost else (earlier.position, entry)
        return None
