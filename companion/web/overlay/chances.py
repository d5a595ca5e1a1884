"""Winning chances for a stream, held back so that they cannot help the players.

Anyone with the watch-only link can ask for them. So a position is not even evaluated until it has
been played from and the delay has passed: a long think never brings up the position on the board.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.analysis.engine import Engine, EngineError, find_engine
from companion.runtime.handle import TableHandle
from companion.storage.export import situation_of
from companion.system.errors import BadInput
from companion.web.responses import Json
from referee.formats.position_ids import Situation
from referee.match import Game
from referee.match.events import Played

USUAL_DELAY, SHORTEST_DELAY, LONGEST_DELAY = 120, 30, 3600  # seconds
_PLIES = 1  # a stream shows whole percents, and the camera needs the CPU
_ENGINE_PATIENCE = 20.0  # seconds
_LOOK_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class _Turn:
    """A turn that has been played, with the position before its roll."""

    game: int
    play: int
    situation: Situation
    uses_cube: bool


class DelayedChances:
    """Off at each start. `update` belongs to one thread, by default its own."""

    def __init__(self, handle: TableHandle, clock: Callable[[], float] = time.monotonic) -> None:
        self.is_on, self.delay = False, USUAL_DELAY
        self._handle, self._clock = handle, clock
        self._engine = Engine(timeout=_ENGINE_PATIENCE)
        self._played_at: dict[_Turn, float] = {}
        self._game: Game | None = None
        self._released: tuple[_Turn, Json | None] | None = None
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def released(self) -> Json | None:
        """Each side's chance of the game, or `of_match`, before one `play` of this game."""
        released = self._released
        return released[1] if released and self.is_on else None

    def set(self, is_on: bool, delay: int) -> None:
        """Raises `BadInput`, or `EngineError` if there is no engine."""
        if not SHORTEST_DELAY <= delay <= LONGEST_DELAY:
            raise BadInput(f"the delay is from {SHORTEST_DELAY} to {LONGEST_DELAY} seconds")
        if is_on:
            find_engine()
        self.is_on, self.delay = is_on, delay

    def keep_updated(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._run, name="chances", daemon=True)
            self._thread.start()

    def update(self) -> None:
        game, now = self._handle.snapshot.game if self.is_on else None, self._clock()
        if game is not self._game:
            turns = _turns(game) if game else []
            self._played_at = {turn: self._played_at.get(turn, now) for turn in turns}
            self._game = game
        due = [turn for turn, then in self._played_at.items() if now - then >= self.delay]
        if not due:
            self._released = None
        elif self._released is None or self._released[0] != due[-1]:
            self._released = due[-1], self._evaluated(due[-1])
        if not self.is_on:
            self._engine.close()

    def close(self) -> None:
        self._closing.set()
        self._engine.close()

    def _run(self) -> None:
        with self._engine:
            while not self._closing.wait(_LOOK_SECONDS):
                self.update()

    def _evaluated(self, turn: _Turn) -> Json | None:
        try:
            cube = self._engine.cube(turn.situation, plies=_PLIES, uses_cube=turn.uses_cube)
        except EngineError:  # the stream goes on without, and the next play tries again
            return None
        chance, stakes = cube.chances.win, cube.match_chances
        if stakes:
            chance = stakes[0] + (cube.best + 1) / 2 * (stakes[1] - stakes[0])
        chance, player = round(min(max(chance, 0.0), 1.0), 3), turn.situation.player
        shares = {player.value: chance, player.opponent.value: round(1 - chance, 3)}
        return {"game": turn.game, "play": turn.play, "of_match": bool(stakes), **shares}


def _turns(game: Game) -> list[_Turn]:
    setup, line = game.setup, game.line
    if not setup.variant.suits_engine:
        return []
    before = [
        line[n - 1].standing for n, entry in enumerate(line) if isinstance(entry.event, Played)
    ]
    return [
        _Turn(setup.number, play, replace(situation_of(setup, each), dice=None), setup.uses_cube)
        for play, each in enumerate(before, 1)
        if not each.position_unknown
    ]
