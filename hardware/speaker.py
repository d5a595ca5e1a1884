"""Speech on a thread of its own, so that it never holds up the lights."""

import contextlib
import itertools
import re
import subprocess
import threading
import time
from collections import deque
from dataclasses import dataclass
from pathlib import Path

from hardware.events import Cause, Health, Part, PartFailed, Post, Spoken, guarded
from hardware.host import host
from hardware.system import on_raspberry_pi
from hardware.voices import Sound, Voice

ALSA = Path("/proc/asound")
STALE_SECONDS = 12.0
MOST_WAITING = 8
PLAYING_SLACK = 5.0  # seconds past its length at which a sound counts as hung


@dataclass(slots=True)
class _Utterance:
    ticket: int | None  # None for a sound that nobody waits for
    content: str | Sound
    language: str
    asked: float
    dropped: bool = False


class Speaker:
    """Speaks sentences in turn, on a thread of its own. No call raises or waits.

    `language` and `volume` (0 to 100) may be changed at any time.
    """

    def __init__(
        self,
        voice: Voice,
        post: Post,
        *,
        language: str = "en",
        volume: int = 80,
        device: str = "auto",
        retry: float = 10.0,
        stale: float = STALE_SECONDS,
    ) -> None:
        self.language = language
        self.volume = volume
        self.health = Health(Part.SPEAKER, post)
        self._voice = voice
        self._post = guarded(post)
        self._device = device
        self._retry = retry
        self._stale = stale
        self._tickets = itertools.count(1)
        self._changed = threading.Condition()
        self._waiting: deque[_Utterance] = deque()
        self._current: _Utterance | None = None
        self._player: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    @property
    def audible(self) -> bool:
        return self.health.fault is None and self.volume > 0

    def say(self, text: str, *, interrupt: bool = False, language: str | None = None) -> int:
        """Queues a sentence. Answers a ticket, for which exactly one `Spoken` is always posted.

        `interrupt` makes everything said before stale. So does waiting too long for its turn.
        `language` is for this sentence alone.
        """
        with self._changed:
            if interrupt:
                self.hush()
            ticket = next(self._tickets)
            self._enqueue(ticket, text, language)
        return ticket

    def beep(self) -> None:
        self._enqueue(None, Sound.tone(880, 0.15))

    def chime(self) -> None:
        """A soft tone, as for a legal play."""
        self._enqueue(None, Sound.chime())

    def hush(self) -> None:
        """Cuts the present sentence short, and drops those that wait."""
        with self._changed:
            for utterance in (self._current, *self._waiting):
                if utterance:
                    utterance.dropped = True
            if self._player:
                self._player.kill()

    def wait(self, timeout: float) -> bool:
        """Waits until all has been said, as before switching off. False if time ran out."""
        with self._changed:
            return self._changed.wait_for(lambda: not (self._current or self._waiting), timeout)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self.hush()
            self._changed.notify_all()
        self._thread.join(2)

    def _enqueue(
        self, ticket: int | None, content: str | Sound, language: str | None = None
    ) -> None:
        language = language or self.language
        with self._changed:
            if len(self._waiting) >= MOST_WAITING:
                self._finish(self._waiting.popleft(), heard=False)
            self._waiting.append(_Utterance(ticket, content, language, time.monotonic()))
            self._changed.notify_all()

    def _finish(self, utterance: _Utterance, *, heard: bool) -> None:
        if utterance.ticket is not None:
            self._post(Spoken(utterance.ticket, heard))

    def _run(self) -> None:
        while utterance := self._next():
            heard = False
            if not utterance.dropped and time.monotonic() - utterance.asked <= self._stale:
                try:
                    heard = self._utter(utterance)
                except Exception as error:
                    self.health.down(PartFailed.of(error))
            with self._changed:
                self._finish(utterance, heard=heard)
                self._current = None
                self._changed.notify_all()

    def _next(self) -> _Utterance | None:
        """What to say next. While the speaker is untried or down, a silence now and then."""
        with self._changed:
            if self.health.known.is_set():
                pause = self._retry if self.health.fault else None
                self._changed.wait_for(lambda: self._waiting or self._closed, pause)
            if self._waiting:
                self._current = self._waiting.popleft()
            elif not self._closed:
                self._current = _Utterance(None, "", self.language, time.monotonic())
            return self._current

    def _utter(self, utterance: _Utterance) -> bool:
        sound = utterance.content
        if isinstance(sound, str):
            sound = self._voice.render(sound, utterance.language)
        # Loudness is heard roughly as the square root of the amplitude.
        gain = (min(max(self.volume, 0), 100) / 100) ** 2
        with host.player(sound.to_wav(gain), sound_device(self._device)) as (command, data):
            self._play(utterance, command, data, sound.seconds + PLAYING_SLACK)
        if not utterance.dropped:
            self.health.up()
        return not utterance.dropped and gain > 0

    def _play(self, utterance: _Utterance, command: list[str], data: bytes, timeout: float) -> None:
        with self._changed:
            if utterance.dropped:
                return
            try:
                player = self._player = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                )
            except FileNotFoundError as error:
                raise PartFailed(Cause.NO_DRIVER, f"{command[0]} is not installed") from error
        with player:
            try:
                complaint = player.communicate(data, timeout)[1].decode(errors="replace").strip()
            except subprocess.TimeoutExpired as error:
                player.kill()
                raise PartFailed(Cause.HUNG, "the sound device does not answer") from error
            finally:
                with self._changed:
                    self._player = None
        if player.returncode and not utterance.dropped:
            last = complaint.splitlines()[-1] if complaint else f"status {player.returncode}"
            causes = {"busy": Cause.BUSY, "denied": Cause.DENIED}
            cause = next((c for word, c in causes.items() if word in last), Cause.MISSING)
            raise PartFailed(cause, f"no sound can be played ({last})")


def sound_device(chosen: str) -> str:
    """For "auto" on a Pi, a USB speaker or else the jack: its default is a silent HDMI port."""
    if chosen != "auto":
        return chosen
    if on_raspberry_pi():
        with contextlib.suppress(OSError):
            cards = re.findall(r"^ *(\d+) \[(\S+) *\]: (\S+)", (ALSA / "cards").read_text(), re.M)
            playing = [card for card in cards if any((ALSA / f"card{card[0]}").glob("pcm*p"))]
            usb = [name for _, name, driver in playing if driver == "USB-Audio"]
            others = [name for _, name, _ in playing if "hdmi" not in name.lower()]
            if usb or others:
                return f"plughw:CARD={(usb or others)[0]}"
    return "default"
