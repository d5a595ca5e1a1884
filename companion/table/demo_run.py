"""Shows the demo's film at a table that a page may be following, and again if it is asked to."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.console import Press
from companion.sight.contract import Eyes
from companion.storage import Store
from companion.table.film_files import read_events
from companion.table.film_folder import DEMO_FILM, learn_board, open_video
from companion.table.film_run import FilmRun, Reply
from companion.table.live import fair_dice
from companion.table.outlets import Outlet
from hardware.frames import Shot


class _Reel:
    """The video, which can begin again while the time goes on."""

    def __init__(self) -> None:
        self._film = open_video(DEMO_FILM)
        self.began, self.seconds = 0.0, self._film.seconds

    @property
    def next_t(self) -> float | None:
        return None if self._film.next_t is None else self.began + self._film.next_t

    def read(self) -> Shot | None:
        shot = self._film.read()
        return shot and Shot(self.began + shot.t, shot.frame)

    def rewind(self, t: float) -> None:
        self._film.close()
        self._film, self.began = open_video(DEMO_FILM), t

    def close(self) -> None:
        self._film.close()


class DemoRun:
    def __init__(self, eyes: Eyes, outlet: Outlet, *, paced: bool, store: Store | None) -> None:
        self._events, self._reel = read_events(DEMO_FILM / "events.jsonl"), _Reel()
        learn = partial(learn_board, eyes, DEMO_FILM)
        self._run = FilmRun(
            self._reel, eyes, outlet, learn, store=store, paced=paced, roll=fair_dice
        )
        self._coming: Press | None = None
        self.loop = self._run.loop
        self.loop.with_dice = self._with_dice

    def showing(self) -> Iterator[Reply]:
        """The film's events in turn, until it ends or is broken off."""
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
            yield reply
        self._coming = None

    @property
    def is_broken_off(self) -> bool:
        return self._run.is_broken_off

    def ask_to_rewind(self) -> None:
        """From any thread."""
        self._run.is_interrupted = True

    def wait_for_rewind(self) -> bool:
        """Serves the page meanwhile. Answers False if the loop is stopped instead."""
        self._run.linger()
        self._run.is_interrupted = False
        self._reel.rewind(self._run.now)
        self.loop.viewer.forget()
        return not self.loop.is_stopped

    def close(self) -> None:
        with contextlib.closing(self._reel):
            self.loop.close()

    def _with_dice(self, press: Press) -> Press:
        """With the dice that the people in the film are about to play."""
        return replace(press, dice=self._coming.dice if self._coming else None)
