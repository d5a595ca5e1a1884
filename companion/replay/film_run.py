"""Drives the table loop from a film: its frames and its events, in the order of their times."""

import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from companion.game import (
    Act,
    Asked,
    Call,
    Cue,
    Output,
    Press,
    Refused,
    Say,
    Tick,
    Verdict,
)
from companion.perception.contract import Perceiver
from companion.runtime.film_events import FILM_TIMING, FilmEvent, FilmStart
from companion.runtime.loop import Controls, TableLoop
from companion.runtime.outlets import Outlet
from companion.runtime.table_start import TableStart
from companion.speech import Book, word_in_full
from companion.storage import Store
from companion.system.errors import BadInput
from hardware.cameras.frames import Shot
from referee.match import Game
from referee.match.events import Rolled
from referee.rules.position import Dice, Position, Side

_SAME_TIME = 1e-4
_MISSING_SECONDS = 2.0  # a video that ends this much sooner than it says is damaged
_TICK_SECONDS = 0.1


class Video(Protocol):
    seconds: float

    @property
    def next_t(self) -> float | None: ...

    def read(self) -> Shot | None: ...


@dataclass(frozen=True, slots=True)
class Reply:
    """What became of one event."""

    t: float
    verdict: Verdict | None
    message: str  # the full explanation
    position: Position | None  # what the referee takes to be on the board
    decided: float
    game: Game | None
    spoken: str = ""  # what the box says

    @property
    def winner(self) -> Side | None:
        result = self.game.standing.result if self.game else None
        return result.winner if result else None


class FilmRun:
    """`learn_board` is called with the first start. With `paced`, it keeps to the film's speed and
    serves whatever is posted meanwhile; `roll` is then for presses that are not the film's."""

    def __init__(
        self,
        video: Video,
        perception: Perceiver,
        outlet: Outlet,
        learn_board: Callable[[FilmStart], None],
        *,
        store: Store | None = None,
        paced: bool = False,
        roll: Callable[[], Dice | None] = lambda: None,
        with_dice: Callable[[Press], Press] = lambda press: press,
    ) -> None:
        self._video, self._outlet, self._paced = video, outlet, paced
        self._learn_board: Callable[[FilmStart], None] | None = learn_board
        self.now = self._last_frame = 0.0
        self._began: float | None = None
        self.is_interrupted = False  # any thread may set it
        self._rolls: deque[Dice] = deque()
        self._start = FilmStart(None)
        self.loop = TableLoop(
            TableStart(),
            perception,
            outlet,
            roll=lambda: self._rolls.popleft() if self._rolls else roll(),
            timing=FILM_TIMING,
            clock=lambda: self.now,
            store=store,
            controls=Controls(with_dice=with_dice),
            consults_engine=paced,
        )

    @property
    def is_broken_off(self) -> bool:
        return self.loop.is_stopped or self.is_interrupted

    def play(self, event: FilmEvent, next_t: float = math.inf) -> Reply:
        """Runs the film up to the event, and on until the referee has answered it.

        In a recording it stops at `next_t`, the time of the next event, as the live table did.
        """
        loop = self.loop
        if event.start:
            self._begin(event.start)
        self.run_to(event.t)
        if event.rolls:
            self._rolls = deque(event.rolls)
        outputs = [] if self.is_broken_off else self._step(event)
        until = next_t if self._start.table else math.inf
        while loop.console.is_deciding and not self.is_broken_off and self._next_t <= until:
            outputs += self._advance()
        return self._reply(event, outputs)

    def run_to(self, t: float) -> None:
        video = self._video
        while video.next_t is not None and video.next_t <= t + _SAME_TIME:
            if self.is_broken_off:
                return
            if self._learn_board and not self._paced:
                video.read()  # before the first start, the board is not known yet
            else:
                self._advance()
        if video.next_t is None and self._learn_board is None:
            ended = self._last_frame + _MISSING_SECONDS
            if t > ended and video.seconds > ended:
                raise BadInput(
                    f"the video is damaged: it breaks off at {self._last_frame:.1f} s "
                    f"of {video.seconds:.1f} s"
                )
        self.now = max(self.now, t)

    def linger(self) -> None:
        """After the film: serves what is posted until it is stopped or interrupted."""
        while not self.is_broken_off:
            self._advance()

    @property
    def _next_t(self) -> float:
        return self.now + _TICK_SECONDS if self._video.next_t is None else self._video.next_t

    def _begin(self, start: FilmStart) -> None:
        if self._learn_board:
            self._learn_board(start)
        self._learn_board, self._start = None, start
        if start.table:
            self.loop.join(start.table)
        self.loop.console.timing = start.timing

    def _step(self, event: FilmEvent) -> list[Output]:
        is_undo = isinstance(event.input, Asked) and event.input.action.act is Act.UNDO
        while is_undo and self._start.undoes_rolls_with_plays and self._would_undo_roll():
            self.loop.step(event.input)
        return self.loop.step(event.input)

    def _would_undo_roll(self) -> bool:
        game = self.loop.console.game
        if game is None or game.undo_point is None or Act.UNDO not in self.loop.console.acts:
            return False
        return isinstance(game.line[game.undo_point].event, Rolled)

    def _advance(self) -> list[Output]:
        """One frame or, past the last, a moment."""
        shot = self._video.read()
        t = shot.t if shot else self.now + _TICK_SECONDS
        if self._paced:
            self._wait_for(t)
        self.now = max(self.now, t)
        self._last_frame = shot.t if shot else self._last_frame
        return self.loop.step(shot or Tick(t))

    def _wait_for(self, t: float) -> None:
        if self._began is None:
            self._began = time.monotonic() - t
        while not self.is_broken_off and self.loop.serve(self._began + t - time.monotonic()):
            pass

    def _reply(self, event: FilmEvent, outputs: list[Output]) -> Reply:
        console, book = self.loop.console, Book(self._outlet.language)
        verdict = next((o for o in reversed(outputs) if isinstance(o, Verdict)), None)
        said = [o for o in outputs if isinstance(o, Say) and o.cue is not Cue.WAITING]
        names = console.names
        message = " ".join(word_in_full(say, self._outlet.language, names) for say in said)
        spoken = self.loop.presenter.words(console, said)
        if verdict and verdict.call is Call.LEGAL:
            message = f"{book.text('fault.legal')} {message}"
        elif not message and (refusals := [o for o in outputs if isinstance(o, Refused)]):
            message = book.text(f"reason.{refusals[0].reason}")
            message += f" ({refusals[0].detail})" if refusals[0].detail else ""
        elif not message and isinstance(event.input, Press):
            message = book.text("reason.not-now")
        record = console.game.standing.position if console.game else None
        position = verdict.position if verdict else record
        return Reply(event.t, verdict, message, position, self._last_frame, console.game, spoken)
