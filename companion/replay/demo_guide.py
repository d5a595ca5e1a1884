"""Where the guided demo is, and whether its film may run."""

import threading
from dataclasses import dataclass, replace
from enum import StrEnum


class DemoFilm(StrEnum):
    BUTTON = "button"
    THROWN = "thrown"


class DemoStep(StrEnum):
    INTRODUCTION = "introduction"
    PLAYING = "playing"
    FAULT = "fault"
    MENDING = "mending"
    ENDED = "ended"


@dataclass(frozen=True, slots=True)
class DemoStage:
    film: DemoFilm = DemoFilm.BUTTON
    step: DemoStep = DemoStep.INTRODUCTION
    is_waiting: bool = True


_AFTER_WAITING = {DemoStep.INTRODUCTION: DemoStep.PLAYING, DemoStep.FAULT: DemoStep.MENDING}


class DemoGuide:
    """Safe to use from any thread."""

    def __init__(self) -> None:
        self.stage = DemoStage()
        self.has_audience = False  # a page that can tell the film to go on has been opened
        self._after_rewind: DemoStage | None = None
        self._lock = threading.Lock()

    @property
    def wants_rewind(self) -> bool:
        return self._after_rewind is not None

    def reach(self, film: DemoFilm, step: DemoStep) -> None:
        with self._lock:
            self.stage = DemoStage(film, step, is_waiting=step in _AFTER_WAITING)

    def attend(self) -> None:
        """The first page to be opened gets the whole tour, even if it comes late."""
        with self._lock:
            if not self.has_audience and self.stage != DemoStage():
                self._after_rewind = DemoStage()
            self.has_audience = True

    def pause(self) -> None:
        with self._lock:
            self.stage = replace(self.stage, is_waiting=self.stage.step is not DemoStep.ENDED)

    def go_on(self) -> None:
        with self._lock:
            film, step = self.stage.film, self.stage.step
            self.stage = DemoStage(film, _AFTER_WAITING.get(step, step), is_waiting=False)

    def rewind(self) -> None:
        with self._lock:
            self._after_rewind = DemoStage(step=DemoStep.PLAYING, is_waiting=False)

    def begin_again(self) -> None:
        """The film has been wound back."""
        with self._lock:
            self.stage, self._after_rewind = self._after_rewind or self.stage, None
