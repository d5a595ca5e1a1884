"""Follows the board through a game's record, for whoever writes it out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.match.record import Acceptance, Correction, Entry, GameRecord, Play
from referee.rules.plays import legal_results, steps_of
from referee.rules.position import Position
from referee.rules.steps import Step
from referee.rules.variants import Variant


@dataclass(frozen=True, slots=True)
class Turn:
    entry: Entry
    before: Position | None  # None after a play that nobody saw
    steps: tuple[Step, ...] | None = None  # of a legal play


def turns_of(variant: Variant, game: GameRecord) -> Iterator[Turn]:
    """Each entry with the board before it.

    A correction to a legal result of the play just made says what was really played, so it takes
    that play's place.
    """
    board: Position | None = game.start
    entries = list(reversed(game.entries))
    while entries and entries[-1] == Correction(game.start):
        entries.pop()
    while entries:
        entry, steps, before = entries.pop(), None, board
        if isinstance(entry, Play):
            legal = legal_results(variant, before, entry.player, entry.dice) if before else ()
            while entries and isinstance(fix := entries[-1], Correction) and fix.position in legal:
                if fix.position != entry.after:
                    entry = replace(entry, after=fix.position, acceptance=Acceptance.OVERRULED)
                entries.pop()
                if _goes_again(entry, entries):
                    entries.append(fix)
                    break
            if before and entry.after and entry.after in legal:
                steps = steps_of(variant, before, entry.player, entry.dice, entry.after)
            board = entry.after
        elif isinstance(entry, Correction):
            board = entry.position
        yield Turn(entry, before, steps)


def _goes_again(play: Play, later: list[Entry]) -> bool:
    """Whether the turn did not pass, which only a correction that is kept can explain."""
    following = next((e for e in reversed(later) if not isinstance(e, Correction)), None)
    return following is not None and following.player is play.player
