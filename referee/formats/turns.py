"""Follows the board through a game's record, for whoever writes it out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from referee.match.record import (
    Acceptance,
    Correction,
    CubeEntry,
    Entry,
    GameRecord,
    Play,
    Resignation,
    UnplayedRoll,
)
from referee.rules.plays import legal_results, steps_of
from referee.rules.position import Position
from referee.rules.steps import Step
from referee.rules.variants import Variant


@dataclass(frozen=True, slots=True)
class Turn:
    entry: Entry
    before: Position | None  # None after a play that nobody saw
    steps: tuple[Step, ...] | None = None  # of a legal play
    comments: tuple[str, ...] = ()

    @property
    def is_in_doubt(self) -> bool:
        """Whether it is a play that fits no legal steps, and that nobody found to be illegal."""
        is_unchecked = (
            isinstance(self.entry, Play) and self.entry.acceptance is Acceptance.UNCHECKED
        )
        return self.steps is None and (is_unchecked or self.before is None)


def turns_of(variant: Variant, game: GameRecord) -> Iterator[Turn]:
    """Each entry with the board before it.

    Of several corrections in a row only the last counts. One to a legal result of the play just
    made says what was really played, so it takes that play's place.
    """
    board: Position | None = game.start
    entries = game.entries
    told = 0  # the comments on the entries before this index have been given
    cube_set: Correction | None = None  # among the corrections that were passed over
    for index, recorded in enumerate(entries):
        entry, before, steps = recorded, board, None
        fix, following = _after(entries, index)
        if isinstance(entry, Correction):
            last = next((e for e in reversed(entries[:index]) if isinstance(e, Play)), None)
            is_same_turn = last is None or following is None or following.player is not last.player
            cube_set = entry if entry.cube else cube_set
            if fix or (entry.position == board and is_same_turn and not cube_set):
                continue
            board = entry.position
            entry, cube_set = replace(cube_set or entry, position=board), None
        elif isinstance(entry, Play):
            legal = legal_results(variant, before, entry.player, entry.dice) if before else ()
            if fix and fix in legal and fix != entry.after:
                entry = replace(entry, after=fix, acceptance=Acceptance.OVERRULED)
            if before and entry.after and entry.after in legal:
                steps = steps_of(variant, before, entry.player, entry.dice, entry.after)
            board = entry.after
        end = told if isinstance(entry, Resignation) else index + 1  # those close the game
        comments = tuple(c.text for c in game.comments if told <= c.entry < end)
        told = end
        yield Turn(entry, before, steps, comments)


def heading_comments(game: GameRecord) -> list[str]:
    return [comment.text for comment in game.comments if comment.entry < 0]


def closing_comments(game: GameRecord, turns: Iterable[Turn]) -> list[str]:
    """The comments on the result: those that neither the heading nor a turn has."""
    given = len(heading_comments(game)) + sum(len(turn.comments) for turn in turns)
    return [c.text for c in sorted(game.comments, key=lambda comment: comment.entry)[given:]]


def _after(
    entries: tuple[Entry, ...], index: int
) -> tuple[Position | None, Play | CubeEntry | UnplayedRoll | None]:
    """Where the corrections right after an entry leave the board, and what is done next."""
    position = None
    for entry in entries[index + 1 :]:
        if isinstance(entry, Resignation):
            break
        if not isinstance(entry, Correction):
            return position, entry
        position = entry.position
    return position, None
