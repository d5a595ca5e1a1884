"""Runs frames through the table loop with thrown dice, exactly as `play --thrown-dice` does."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from companion.game import Finish, Output, Recorded, Settled, Timing
from companion.perception.contract import Perceiver
from companion.perception.perception import Perception
from companion.runtime.loop import TableLoop
from companion.runtime.outlets import Outlet
from companion.runtime.table_start import TableStart
from hardware.cameras.frames import Shot
from referee.match import DiceKind, Entry, Game, GameSetup, Match, StartingPoint
from referee.match.events import GameBegun, Irregular, Warned
from referee.rules.variants import BACKGAMMON
from referee.tracking.lines import irregularity_json

Json = dict[str, Any]


class ThrownRun:
    """`setup` is that of the first game. Nothing is stored, shown or spoken."""

    def __init__(self, setup: GameSetup, perception: Perceiver | None = None) -> None:
        chosen = setup.terms.variant if setup.variant == BACKGAMMON else setup.variant
        terms = replace(setup.terms, dice=DiceKind.THROWN, variant=chosen)
        start = StartingPoint(setup.variant.start, score=setup.score, is_crawford=setup.is_crawford)
        self._t = 0.0
        self._games: list[Game] = []
        self.loop = TableLoop(
            TableStart(terms, start=start),
            perception or Perception(),
            Outlet(),
            roll=lambda: None,
            timing=Timing(),
            clock=lambda: self._t,
        )

    @property
    def matches(self) -> tuple[Match, ...]:
        """As they would have been stored."""
        starts = [n for n, game in enumerate(self._games) if n == 0 or game.setup.number == 1]
        ends = [*starts[1:], len(self._games)]
        return tuple(Match(tuple(self._games[a:b])) for a, b in zip(starts, ends, strict=False))

    def follow(self, shots: Iterable[Shot]) -> Iterator[Json]:
        """The lines of `transcribe --live`, each as soon as it is settled, and the calls."""
        for shot in shots:
            self._t = shot.t
            yield from self._lines(self.loop.step(shot))
        yield from self._lines(self.loop.step(Finish(self._t)))

    def _lines(self, outputs: list[Output]) -> Iterator[Json]:
        for output in outputs:
            match output:
                case Settled(line):
                    yield line.as_json()
                case Recorded(Entry(GameBegun(setup=setup))):
                    self._games.append(Game.of(setup, [output.entry]))
                case Recorded(entry):
                    self._games[-1] = self._games[-1].with_entry(entry)
                    if isinstance(event := entry.event, Warned):
                        yield {
                            "t": round(self._t, 1),
                            "event": "warning",
                            "player": event.side.value,
                            "fault": event.fault and event.fault.value,
                        }
                    elif isinstance(event, Irregular):
                        yield irregularity_json(replace(event, t=self._t), len(self._games))
