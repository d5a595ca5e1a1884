"""A film in the camera's place, for `play --film`. The button stays the players'."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.game import Press
from companion.runtime.film_events import FilmEvent
from companion.runtime.live import fair_dice
from hardware.cameras.film import Film
from hardware.cameras.frames import Shot
from referee.rules.position import Dice


class FilmCamera:
    """Gives frames at the film's speed, and then the last one for as long as it is asked."""

    def __init__(
        self, film: Film, events: Sequence[FilmEvent], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._film, self._clock = film, clock
        self._presses = [event for event in events if isinstance(event.input, Press)]
        self._rolls: list[Dice] = []
        self._began: float | None = None
        self._last: Shot | None = None
        self._count = 0

    def read(self) -> Shot | None:
        shot = self._film.read()
        if shot is None and self._last:
            shot = Shot(self._last.t + 1 / self._film.fps, self._last.frame.copy())
        if shot is None:
            return None
        self._last, self._count = shot, self._count + 1
        if self._began is None:
            self._began = self._clock() - shot.t
        time.sleep(max(0.0, self._began + shot.t - self._clock()))
        shot.frame[0, 0, 0] = self._count % 2  # a still film is not a camera that has frozen
        return Shot(self._clock(), shot.frame)

    def close(self) -> None:
        """The film stays open, so that it goes on if the camera is reopened."""

    def with_dice(self, press: Press) -> Press:
        """With the dice of the film's nearest press, since those are the dice that it plays."""
        film_t = press.t - (press.t if self._began is None else self._began)
        nearest = min(self._presses, key=lambda event: abs(event.t - film_t), default=None)
        if nearest is None or not isinstance(nearest.input, Press):
            return press
        self._rolls = list(nearest.rolls)
        return replace(press, dice=nearest.input.dice)

    def roll(self) -> Dice:
        """What the box rolled at that press, if the film is a recording."""
        return self._rolls.pop(0) if self._rolls else fair_dice()
