"""Shows the demo's films at a table that a page may be following, and again if it is asked to."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.game import Call, Press, TableState
from companion.perception.contract import Perceiver
from companion.replay.demo_guide import DemoFilm, DemoGuide, DemoStep
from companion.replay.film_files import read_events
from companion.replay.film_folder import DEMO_FILM, learn_board, open_video
from companion.replay.film_run import FilmRun, Reply
from companion.runtime.live import fair_dice
from companion.runtime.outlets import Outlet
from companion.runtime.table_start import TableStart
from companion.storage import Store
from hardware.cameras.frames import Shot
from referee.match import DiceKind, Terms

THROWN_FILM = DEMO_FILM.with_name("demo_thrown")
_THROWN_CLEAR = 1.3, 2.0  # the seconds in which that film shows the bare set-up
UNATTENDED_SECONDS = {
    (DemoFilm.BUTTON, DemoStep.INTRODUCTION): 60.0,
    (DemoFilm.BUTTON, DemoStep.FAULT): 4.0,
    (DemoFilm.THROWN, DemoStep.INTRODUCTION): 3.0,
    (DemoFilm.THROWN, DemoStep.FAULT): 4.0,
}
"""How long the film waits at these steps while no page has been opened."""
_MOMENT = 0.1  # seconds


class _Reel:
    """A video that can be changed while the time goes on. It waits for each frame's turn."""

    def __init__(self, wait: Callable[[float], None]) -> None:
        self._film, self._wait = open_video(DEMO_FILM), wait
        self.began, self.seconds = 0.0, self._film.seconds
        self._shown_t: float | None = None

    @property
    def next_t(self) -> float | None:
        return None if self._film.next_t is None else self.began + self._film.next_t

    def read(self) -> Shot | None:
        """The first frame comes at once, so that there is a picture while the film waits."""
        t = self._film.next_t
        if t is None or self._shown_t is not None:
            self._wait(_MOMENT if t is None else t - (self._shown_t or 0))
        shot, self._shown_t = self._film.read(), t
        return shot and Shot(self.began + shot.t, shot.frame)

    def load(self, folder: Path, t: float, skip: float) -> None:
        """The frame that is `skip` seconds into the video gets the time `t`."""
        self._film.close()
        self._film, self.began, self._shown_t = open_video(folder), t - skip, None
        while self._film.next_t is not None and self._film.next_t < skip:
            self._film.read()
        self.seconds = self._film.seconds

    def close(self) -> None:
        self._film.close()


class DemoRun:
    """With a `guide` it keeps to the film's speed, and waits where the guide does."""

    def __init__(
        self,
        perception: Perceiver,
        outlet: Outlet,
        guide: DemoGuide | None = None,
        store: Store | None = None,
    ) -> None:
        self._events, self._reel = read_events(DEMO_FILM / "events.jsonl"), _Reel(self._wait)
        learn = partial(learn_board, perception, DEMO_FILM)
        self._run = FilmRun(
            self._reel,
            perception,
            outlet,
            learn,
            store=store,
            roll=fair_dice,
            with_dice=self._with_dice,
        )
        self._guide = guide
        self._coming: Press | None = None
        self._due = time.monotonic()
        self.loop = self._run.loop

    def showing(self) -> Iterator[Reply]:
        """The events of the film with the button in turn, until it ends or is broken off."""
        for event in self._events:
            t = self._reel.began + event.t
            self._coming = event.input if isinstance(event.input, Press) else None
            if self._coming:
                self._run.run_to(t)
                game = self.loop.console.game
                if game and game.standing.dice == self._coming.dice:
                    continue  # the page was quicker
            reply = self._run.play(replace(event, t=t, input=replace(event.input, t=t)))
            if self.is_broken_off:
                return
            if reply.verdict and reply.verdict.call is Call.ILLEGAL:
                self._reach(DemoFilm.BUTTON, DemoStep.FAULT)
            yield reply
        self._coming = None

    def show_thrown_dice(self) -> None:
        """The film in which the players throw their own dice, until it ends or is broken off."""
        self._load(THROWN_FILM, Terms(dice=DiceKind.THROWN), skip=_THROWN_CLEAR[0])
        has_warned = False
        self._run.run_to(self._reel.began + _THROWN_CLEAR[1])
        self._reach(DemoFilm.THROWN, DemoStep.INTRODUCTION)
        while (t := self._reel.next_t) is not None and not self.is_broken_off:
            self._run.run_to(t)
            if self.loop.console.state is TableState.RED and not has_warned:
                has_warned = True
                self._reach(DemoFilm.THROWN, DemoStep.FAULT)
        self._reach(DemoFilm.THROWN, DemoStep.ENDED)

    @property
    def is_broken_off(self) -> bool:
        return self._run.is_broken_off

    def wait_for_rewind(self) -> bool:
        """Serves the page meanwhile. Answers False if the loop is stopped instead."""
        self._run.linger()
        self._run.is_interrupted = False
        if self._guide:
            self._guide.begin_again()
        self._load(DEMO_FILM, Terms())
        self.loop.viewer.forget()
        return not self.loop.is_stopped

    def close(self) -> None:
        with contextlib.closing(self._reel):
            self.loop.close()

    def _load(self, folder: Path, terms: Terms, skip: float = 0.0) -> None:
        self._reel.load(folder, self._run.now + _MOMENT, skip)
        self.loop.join(TableStart(terms))

    def _reach(self, film: DemoFilm, step: DemoStep) -> None:
        if self._guide and not self.is_broken_off:
            self._guide.reach(film, step)

    def _wait(self, seconds: float) -> None:
        """Serves the page until the next frame is due. While the film waits, so does the table."""
        guide, since = self._guide, time.monotonic()
        self._due += seconds
        while guide and not self.is_broken_off:
            self._run.is_interrupted = guide.wants_rewind
            stage, now = guide.stage, time.monotonic()
            patience = UNATTENDED_SECONDS.get((stage.film, stage.step), math.inf)
            if stage.is_waiting and not guide.has_audience and now - since > patience:
                guide.go_on()
            is_paused = self.loop.console.state is TableState.PAUSED
            if stage.is_waiting or is_paused:
                self._due = now + _MOMENT
            if not self.loop.serve(max(min(self._due - now, _MOMENT / 2), 0)) and now >= self._due:
                return

    def _with_dice(self, press: Press) -> Press:
        """A press lets a waiting film go on, and brings the dice that its people will play."""
        if self._guide:
            self._guide.go_on()
        return replace(press, dice=self._coming.dice if self._coming else None)
