"""A film in the camera's place, for `play --film`. The button stays the players'."""

import time
from collections.abc import Callable, Sequence

from companion.table.film_events import FilmEvent
from hardware.film import Film
from hardware.frames import Shot
from referee.game import Press


class FilmCamera:
    """Gives frames at the film's speed, and then the last one for as long as it is asked."""

    def __init__(
        self, film: Film, events: Sequence[FilmEvent], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._film, self._clock = film, clock
        self._presses = [event.input for event in events if isinstance(event.input, Press)]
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

    def press(self, t: float, button: int | None) -> Press:
        """With the dice of the film's nearest press, since those are the dice that it plays."""
        film_t = t - (t if self._began is None else self._began)
        nearest = min(self._presses, key=lambda press: abs(press.t - film_t), default=None)
        return Press(t, button, nearest.dice if nearest else None)
