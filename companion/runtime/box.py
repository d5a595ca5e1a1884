"""Builds the box's parts from the settings, for `play` and for `doctor`."""

import contextlib
import sys
import time
from collections.abc import Callable
from types import TracebackType
from typing import IO, Any, Self, TextIO

from companion.settings import Settings
from companion.speech.voice import voice_of
from companion.system.lock import claim_home
from hardware.cameras.camera import LiveCamera
from hardware.cameras.frames import FrameSource
from hardware.cameras.phone import FrameRefused, PhoneCamera
from hardware.cameras.sources import open_camera
from hardware.events import Cause, Event, Health, Held, Part, PartDown, PartFailed, Post, Pressed
from hardware.keyboard import Keyboard
from hardware.lights import Display, Lights
from hardware.pins import Pins
from hardware.speaker import Speaker
from hardware.system import Watchdog
from hardware.terminal import Terminal

_OPENING_SECONDS = 2.0
_IN_USE = (
    "another bgref is already using the camera and the pins; "
    "stop it first (on the box: sudo systemctl stop bgref)"
)


class Box:
    """Camera, buttons, lights and speaker, with the keyboard and terminal beside them.

    Everything that happens arrives through `post`, on the parts' own threads, so `post` must only
    enqueue. No part's failure raises or blocks: it arrives as `PartDown`, whose `detail` is a line
    to `terminal.tell`, and later as `PartUp`. Raises `BadInput` if another copy has the box.
    """

    def __init__(
        self,
        settings: Settings,
        post: Post,
        *,
        source: Callable[[], FrameSource] | None = None,
        for_dice: bool = False,
        keys: IO[Any] | None = None,
        screen: TextIO | None = None,
    ) -> None:
        """`source` replaces the settings' camera. Pass `sys.stdin` as `keys` for the space bar."""
        self.settings = settings
        self.test_presses: set[int] = set()
        self._testing_until = 0.0
        self._post = post
        self.watchdog = Watchdog()
        self.terminal = Terminal(screen or sys.stdout)
        self.for_dice = for_dice
        self._has_own_camera = source is None
        self._phone = PhoneCamera(self._announce_new_phone)
        self._uses_phone = settings.camera.source == "phone"
        speech, source = settings.speech, source or self._open_camera
        with contextlib.ExitStack() as parts:
            # A full or read-only disk must not stop the dice; storage announces it.
            with contextlib.suppress(OSError):
                parts.enter_context(claim_home(_IN_USE))
            self.pins = parts.enter_context(contextlib.closing(Pins(settings.pins, self._route)))
            self.lights = parts.enter_context(contextlib.closing(Lights(self.pins)))
            self.speaker = Speaker(
                voice_of(settings),
                post,
                language=speech.language,
                volume=speech.volume,
                device=speech.device,
            )
            parts.callback(self.speaker.close)
            self.camera = LiveCamera(source, post, on_stuck=self.watchdog.restart)
            parts.callback(self.camera.close)
            parts.callback(Keyboard(keys, post).close)
            self._parts = parts.pop_all()

    def show(self, display: Display, *, tumble: bool = False) -> None:
        self.lights.show(display, tumble=tumble)
        self.terminal.show(display)

    def say(self, text: str, *, interrupt: bool = False, language: str | None = None) -> int:
        """Speaks and prints it. `Spoken` brings the answered ticket back when that is over."""
        ticket = self.speaker.say(text, interrupt=interrupt, language=language)
        self.terminal.tell(text)
        return ticket

    def beep(self) -> None:
        """Beeps on buzzer and speaker, since nothing can tell whether a buzzer is fitted."""
        self.lights.beep()
        self.speaker.beep()

    def chime(self) -> None:
        """The soft tone for a legal play. It waits its turn among the sentences."""
        self.speaker.chime()

    def see_dice(self, wanted: bool) -> None:
        """Reopens the camera with the larger frames that thrown dice need, or the usual ones."""
        if wanted != self.for_dice:
            self.for_dice = wanted
            if self._has_own_camera:
                self.camera.reopen()

    def offer_frame(self, jpeg: bytes, sender: str, taken_at: float | None) -> None:
        """From any thread. A phone also stands in for a camera that is down, for this run."""
        health = self.camera.health
        if not self._uses_phone:
            health.known.wait(_OPENING_SECONDS)
        if not (self._has_own_camera and (self._uses_phone or health.fault)):
            raise FrameRefused("has-camera", "the table has a camera; start it with --camera phone")
        was_down = health.fault is not None
        self._phone.offer(jpeg, sender, taken_at)
        self._uses_phone = True
        if was_down:
            self.camera.reopen()

    @property
    def health(self) -> dict[Part, Health]:
        parts = (self.camera, self.pins, self.speaker)
        return {part.health.part: part.health for part in parts}

    @property
    def faults(self) -> list[PartDown]:
        return [fault for health in self.health.values() if (fault := health.fault)]

    def divert_presses(self, seconds: float) -> None:
        """Sends presses to `test_presses` for a while, so that a test ends nobody's play."""
        self._testing_until = time.monotonic() + seconds

    def close(self) -> None:
        self.watchdog.stopping()
        self._parts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def _announce_new_phone(self) -> None:
        """As a fault, which its first frame ends."""
        self.camera.health.down(PartFailed(Cause.REPLACED, "another phone sends the pictures now"))

    def _open_camera(self) -> FrameSource:
        if self._uses_phone:
            return self._phone
        camera = self.settings.camera
        return open_camera(
            camera.source,
            focus_metres=camera.focus_cm / 100,
            mains_hz=camera.mains_hz,
            for_dice=self.for_dice,
        )

    def _route(self, event: Event) -> None:
        if isinstance(event, Pressed | Held) and time.monotonic() < self._testing_until:
            self.test_presses.add(event.button)
        else:
            self._post(event)
