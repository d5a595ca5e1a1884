"""A table at which players, a page, a child and a failing camera act at random."""

import random

from companion.game import Act, Action, CameraChanged, Timing
from companion.game.inputs import RulingRequest
from companion.runtime.loop import Controls, TableLoop
from companion.runtime.outlets import Outlet
from companion.runtime.recorder import BoardFile, Recorder
from companion.runtime.table_start import TableStart
from companion.storage import Store
from hardware.cameras.frames import Shot
from hardware.events import Held, Pressed
from referee import Position, Side, legal_results
from referee.rules.position import START
from simulation.players import EMPTY, moved
from simulation.sketches import SketchPerception, sketch

# One ends the loop, one only changes the words, and these sketches have no dice to read.
_NOT_ASKED = {Act.SWITCH_OFF, Act.LANGUAGE, Act.THROWN_DICE}
_ROLLS = [(1, 2), (2, 1), (6, 3), (4, 1), (5, 5), (3, 6)]


class RandomTable:
    """The real loop on one thread. It stores in `folder`, and records to `folder / "film"`."""

    def __init__(self, seed: int, start: TableStart, folder) -> None:
        self.chance, self.t, self.board = random.Random(seed), 0.0, START
        self.path, self.film = folder / "games.sqlite", folder / "film"
        recorder = Recorder(
            self.film, 0.0, start, Timing(), BoardFile(folder / "none"), keeps_all=True
        )
        self.loop = TableLoop(
            start,
            SketchPerception(),
            Outlet(),
            roll=lambda: self.chance.choice(_ROLLS),
            timing=Timing(),
            clock=lambda: self.t,
            store=Store(self.path),
            recorder=recorder,
            controls=Controls(has_two_buttons=seed % 3 == 0),
        )
        self.film_frames(self.console.next_start, 2)

    @property
    def console(self):
        return self.loop.console

    def film_frames(self, position: Position | None, count: int) -> None:
        """None is a hand."""
        frame, self.board = sketch(position), position or self.board
        for _ in range(count):
            self.loop.step(Shot(self.t, frame))
            self.t = round(self.t + 0.1, 1)
        self.t = round(self.t - 0.1, 1)

    def rest(self, frames: int, position: Position | None = None) -> None:
        self.t = round(self.t + 0.1, 1)
        self.film_frames(position or self.board, frames)

    def reach(self, frames: int) -> None:
        self.t = round(self.t + 0.1, 1)
        self.film_frames(None, frames)

    def meddle(self) -> None:
        """One thing, chosen at random."""
        chance, game, draw = self.chance, self.console.game, self.chance.random()
        if draw < 0.25 and game and game.standing.dice:
            now = game.standing
            results = legal_results(game.setup.variant, now.position, now.player, now.dice)
            self._show(chance.choice(results))
            self._press()
        elif draw < 0.3:
            side = chance.choice(list(Side))
            if points := [point for point in range(1, 26) if self.board.counts(side)[point]]:
                self._show(
                    moved(self.board, side, f"{chance.choice(points)}/{chance.randrange(26)}")
                )
        elif draw < 0.4:
            recorded = (
                self.console.next_start if not game or game.is_over else game.standing.position
            )
            self._show(chance.choice([recorded, recorded, recorded, START, EMPTY]))
        elif draw < 0.62:
            self._press()
        elif draw < 0.66:
            self.loop.step(Held(chance.randrange(2)))
        elif draw < 0.72:
            self.rest(chance.choice([12, 47]))
        elif draw < 0.75:
            self.reach(chance.choice([3, 28]))
            self.loop.step(Pressed(chance.randrange(2)))
        elif draw < 0.78:
            self.loop.step(CameraChanged(self.t, chance.random() < 0.6))
        else:
            self._ask()

    def _show(self, position: Position) -> None:
        self.reach(2)
        self.rest(1, position)

    def _press(self) -> None:
        self.rest(self.chance.choice([2, 11, 11, 11]))
        self.loop.step(Pressed(self.chance.randrange(2)))

    def _ask(self) -> None:
        chance = self.chance
        acts = self.console.acts if chance.random() < 0.9 else {*Act}
        action = Action(
            chance.choice(sorted(acts - _NOT_ASKED)),
            side=chance.choice([None, *Side]),
            number=chance.randint(1, 3),
            dice=chance.choice([None, *_ROLLS]),
            position=chance.choice([None, self.board]),
        )
        if action.act is Act.RULING:
            action = Action(Act.RULING, ruling=self._ruling())
        self.loop.handle.submit(action)
        self.loop.serve(0)

    def _ruling(self) -> RulingRequest:
        """About one thing, and often impossible."""
        chance = self.chance
        return chance.choice([
            RulingRequest("late", score=(chance.randint(0, 3), chance.randint(0, 5))),
            RulingRequest("short of time", length=chance.randint(2, 7)),
            RulingRequest("cube", cube=chance.randint(1, 2), owner=chance.choice([None, *Side])),
        ])  # fmt: skip
