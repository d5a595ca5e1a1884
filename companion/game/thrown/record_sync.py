"""Keeps the stored game equal to the decoder's best hypothesis, by new events and by undoing."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game.scorebook import Scorebook
from referee.match import Entry, Game, Match, NotAllowed, Phase, Reason
from referee.match import events as ev


def _deed(event: ev.Event) -> ev.Event:
    """Equal for two events that differ only in their time."""
    return replace(event, t=0.0)


def _moves_on(before: Entry, entry: Entry) -> bool:
    """A ruling does, even if it is only about the clock: no undo may reach back over it."""
    return entry.standing != before.standing or isinstance(entry.event, ev.Ruled)


class RecordSync:
    """Writes one game. `offset` turns the camera's times into the record's."""

    def __init__(self, scorebook: Scorebook) -> None:
        self._book = scorebook
        self._written: list[tuple[ev.Event, int]] = []  # with their places in the game's line
        self._known: Sequence[object] = ()
        self.offset = 0.0

    @property
    def written(self) -> list[ev.Event]:
        return [event for event, _ in self._written]

    def start(self) -> tuple[Match, ev.Rolled | None]:
        """The record for the decoder to go on from, and a seen roll that it may yet change."""
        game = self._book.match.game
        self._written, self._known = [], game.entries
        index, roll = next(
            (n, entry.event)
            for n, entry in reversed(list(enumerate(game.line)))
            if n == 0 or _moves_on(game.line[n - 1], entry)
        )
        if not (
            isinstance(roll, ev.Rolled) and roll.source in (ev.Source.SEEN, ev.Source.INFERRED)
        ):
            return self._book.match, None
        if game.line[index - 1].standing.phase is Phase.TO_OPEN:
            return self._book.match, None
        self._written = [(roll, index)]
        before = Game(game.setup, game.line[:index], game.line[:index])
        self._known = before.entries
        return Match((before,)), roll

    def news_in(self, game: Game) -> list[ev.Event]:
        """The events of the decoder's game that did not come from the record."""
        known = {id(entry) for entry in self._known}
        return [entry.event for entry in game.entries[1:] if id(entry) not in known]

    def show(self, wanted: Sequence[ev.Event]) -> list[ev.Event]:
        """Answers the events that it added. Raises `NotAllowed` if the record cannot follow."""
        shared = 0
        for (written, _), event in zip(self._written, wanted, strict=False):
            if _deed(written) != _deed(event):
                break
            shared += 1
        if shared < len(self._written):
            self._undo_to(self._written[shared][1])
            del self._written[shared:]
        for event in wanted[shared:]:
            game = self._book.match.game
            t = min(max(event.t + self.offset, game.entries[-1].event.t), self._book.now)
            self._book.record(replace(event, t=round(t, 3)))
            self._written.append((event, len(game.line)))
        return list(wanted[shared:])

    def _undo_to(self, index: int) -> None:
        while True:
            game = self._book.match.game
            if (point := game.undo_point) is None or point < index:
                raise NotAllowed(Reason.NOT_NOW)
            self._book.record(ev.Undone(self._book.now, point, ev.side_of(game.line[point].event)))
            if point == index:
                return
