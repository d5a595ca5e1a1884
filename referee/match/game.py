"""One game: a log of events that only grows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import cast

from referee.match import events as ev
from referee.match.record import Acceptance
from referee.match.standing import Phase, Standing
from referee.match.terms import GameSetup
from referee.rules.position import Position, Side
from referee.rules.variants import Variant

_DECISIONS = (
    *(ev.DoubleNamed, ev.Played, ev.Corrected, ev.Doubled, ev.Took, ev.Dropped),
    *(ev.Resigned, ev.Conceded, ev.TimeRanOut, ev.Abandoned),
    *(ev.Beavered, ev.Raccooned, ev.ResultChanged, ev.Ruled),
)
_PAUSES = (ev.Paused, ev.BreakBegun, ev.Resumed)
_ASIDES = (ev.Warned, ev.Irregular, ev.Helped, ev.Noted, *_PAUSES)  # these leave a redo open
_ANSWERS = (ev.DoubleNamed, ev.Doubled, ev.Took, ev.Dropped, ev.Resigned)


@dataclass(frozen=True, slots=True)
class Entry:
    """An event, and how the game stood after it."""

    event: ev.Event
    standing: Standing


@dataclass(frozen=True, slots=True)
class Game:
    setup: GameSetup
    entries: tuple[Entry, ...]  # everything, from `GameBegun` on
    line: tuple[Entry, ...]  # without what was undone
    undone_lines: tuple[tuple[Entry, ...], ...] = ()  # the line before each undo that can be redone

    @classmethod
    def of(cls, setup: GameSetup, entries: Iterable[Entry]) -> "Game":
        """A game from its stored entries, which are not checked again."""
        game = cls(setup, (), ())
        for entry in entries:
            game = game.with_entry(entry)
        return game

    def with_entry(self, entry: Entry) -> "Game":
        event, setup, line, undone = entry.event, self.setup, self.line, self.undone_lines
        if isinstance(event, ev.Undone):
            line, undone = line[: event.kept], (*undone, line)
        elif isinstance(event, ev.Redone) and undone:
            line, undone = undone[-1], undone[:-1]
        elif isinstance(event, ev.Rescored):
            setup = replace(setup, score=event.score, is_crawford=event.is_crawford)
        elif not isinstance(event, _ASIDES):
            undone = ()
        game = Game(setup, (*self.entries, entry), (*line, entry), undone)
        if isinstance(event, ev.Ruled | ev.Undone | ev.Redone) and game.rulings != self.rulings:
            return replace(game, setup=_ruled_setup(game))
        return game

    @property
    def opening_setup(self) -> GameSetup:
        """The setup with which it began, before any entry changed its score or length."""
        return cast(ev.GameBegun, self.entries[0].event).setup

    @property
    def standing(self) -> Standing:
        return self.entries[-1].standing

    @property
    def is_over(self) -> bool:
        return self.standing.phase is Phase.OVER

    @property
    def rulings(self) -> tuple[ev.Ruled, ...]:
        """The director's rulings that stand, oldest first."""
        return tuple(entry.event for entry in self.line if isinstance(entry.event, ev.Ruled))

    @property
    def timed_break(self) -> ev.BreakBegun | None:
        """The break that the players are taking."""
        for entry in reversed(self.entries):
            event, standing = entry.event, entry.standing
            if standing.stopped or not (standing.paused or standing.phase is Phase.OVER):
                break
            if isinstance(event, _PAUSES):
                is_on = standing.paused == self.standing.paused
                return event if is_on and isinstance(event, ev.BreakBegun) else None
        return None

    @property
    def lost_on_time(self) -> Side | None:
        """The player whose time ran out, if that is how it ended."""
        for entry in reversed(self.line):
            if self.setup.ruled_score or not entry.standing.result:
                break
            if isinstance(entry.event, ev.TimeRanOut):
                return entry.event.side
        return None

    @property
    def was_given_up(self) -> bool:
        """Whether it ended by a concession or a resignation, whose value may yet be changed."""
        is_given_up = isinstance(self._last_decision, ev.Conceded | ev.Resigned | ev.ResultChanged)
        return (is_given_up and not self.setup.ruled_score) or self.is_unsettled

    @property
    def is_unsettled(self) -> bool:
        """Whether the board was set up again, and nobody has said who won."""
        last = self._last_decision
        return isinstance(last, ev.Abandoned) and last.is_unsettled and not self.setup.ruled_score

    @property
    def _last_decision(self) -> ev.Event | None:
        decisions = (e.event for e in reversed(self.line) if isinstance(e.event, _DECISIONS))
        return next((event for event in decisions if not isinstance(event, ev.Ruled)), None)

    @property
    def is_decided(self) -> bool:
        """Whether its match or series has been won."""
        return self.setup.is_decided_by(self.standing.result)

    @property
    def ends_series(self) -> bool:
        return self.is_decided or self.standing.stopped

    def leads_on_to(self, variant: Variant) -> bool:
        """Whether a next game of this kind would be of the same series."""
        return not self.ends_series and variant.name == self.setup.variant.name

    @property
    def is_mid_match(self) -> bool:
        return self.setup.terms.length > 0 and not self.ends_series

    @property
    def is_under_way(self) -> bool:
        """Whether this game or its match has yet to be finished."""
        return not self.is_over or self.is_mid_match

    @property
    def is_at_opening(self) -> bool:
        """Whether the first play from the usual position has yet to be made."""
        return self.standing.position == self.setup.variant.start and not self.plays

    @property
    def doubles_on_a_tie(self) -> bool:
        """Whether a tie in the opening throw would now be an automatic double."""
        is_centred = self.setup.is_for_money and self.standing.cube_owner is None
        return is_centred and self.standing.cube < 1 << self.setup.terms.automatic_doubles

    @property
    def waits_for_box(self) -> bool:
        """Whether the box is a player, and the next decision or play is its own."""
        standing = self.standing
        is_going_on = standing.phase not in (Phase.TO_OPEN, Phase.OVER) and not standing.paused
        return is_going_on and standing.actor is self.setup.box_side

    @property
    def plays(self) -> int:
        """The turns that have been played, those with no move included."""
        return sum(isinstance(entry.event, ev.Played) for entry in self.line)

    @property
    def illegal_plays(self) -> int:
        """The illegal plays that were left to stand."""
        plays = (entry.event for entry in self.line if isinstance(entry.event, ev.Played))
        return sum(play.acceptance is Acceptance.LET_STAND for play in plays)

    @property
    def undo_point(self) -> int | None:
        """The index in `line` of the first entry that an undo would take back."""
        is_offering = self.standing.resignation is not None
        for index in reversed(range(1, len(self.line))):
            event = self.line[index].event
            if self._is_answer_of_box(index):  # which it would only give again
                is_offering |= isinstance(event, ev.Resigned)
            elif isinstance(event, _DECISIONS):
                return index
            if is_offering and isinstance(event, ev.ResignationOffered):
                return index
            if isinstance(event, ev.Rolled | ev.OpeningThrown) and not event.source.is_electronic:
                # An opening throw that is played is one deed in two events.
                last = self.line[index - 1].event
                follows_opening = isinstance(last, ev.OpeningThrown) and len(set(last.dice)) > 1
                is_one_deed = follows_opening and self.setup.plays_opening_dice
                return index - 1 if is_one_deed and isinstance(event, ev.Rolled) else index
        return None

    @property
    def would_undo(self) -> ev.Event | None:
        """The first event that an undo would take back."""
        point = self.undo_point
        return None if point is None else self.line[point].event

    @property
    def would_redo(self) -> ev.Event | None:
        """The first event that a redo would bring back."""
        undos = (entry.event for entry in reversed(self.line))
        kept = next((event.kept for event in undos if isinstance(event, ev.Undone)), None)
        return self.undone_lines[-1][kept].event if self.undone_lines and kept else None

    def _is_answer_of_box(self, index: int) -> bool:
        is_answer = isinstance(self.line[index].event, _ANSWERS)
        return is_answer and self.line[index - 1].standing.actor is self.setup.box_side

    def score(self, side: Side) -> int:
        """The points won by the person who has this colour, this game included."""
        return self.setup.score_after(self.standing.result)[self.setup.person(side)]

    def last_play(self) -> tuple[Position, ev.Played] | None:
        """The position before the play that led to this one, and that play, if both are known."""
        for index in reversed(range(1, len(self.line))):
            event, earlier = self.line[index].event, self.line[index - 1].standing
            if isinstance(event, ev.Corrected) and event.position:
                return None
            if isinstance(event, ev.Played):
                return None if earlier.position_unknown else (earlier.position, event)
        return None

    def alternatives(self) -> tuple[Position, ...]:
        """Other results that the last play may have had, unless that has been settled since."""
        for entry in reversed(self.line):
            event = entry.event
            if isinstance(event, ev.Played):
                return event.alternatives
            if isinstance(event, ev.PlaySettled | ev.Corrected) and event.position:
                break
        return ()


def _ruled_setup(game: Game) -> GameSetup:
    """The setup as the game began, or was last rescored, and then as each ruling changes it."""
    first = game.opening_setup
    rescorings = (e.event for e in reversed(game.entries) if isinstance(e.event, ev.Rescored))
    stakes: GameSetup | ev.Rescored = next(rescorings, first)
    setup = replace(first, score=stakes.score, is_crawford=stakes.is_crawford)
    for entry in game.line:
        ruling, standing = entry.event, entry.standing
        if not (isinstance(ruling, ev.Ruled) and ruling.changes_stakes):
            continue
        terms = replace(setup.terms, length=ruling.length or setup.terms.length)
        setup = replace(setup, terms=terms, crawford_follows=ruling.crawford_follows)
        if standing.phase is Phase.OVER:
            setup = replace(setup, ruled_score=ruling.score or setup.score_after(standing.result))
        else:
            score = ruling.score or setup.score
            setup = replace(setup, score=score, is_crawford=bool(ruling.is_crawford))
    return setup
