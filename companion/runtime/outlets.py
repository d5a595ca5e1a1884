"""Where the loop's lights and words go: the box, a terminal, or nowhere."""

import sys
from collections.abc import Sequence

from companion.runtime.board_text import side_by_side
from companion.runtime.box import Box
from companion.runtime.preferences import Preferences
from hardware.lights import Display
from hardware.speaker import Speaker
from hardware.terminal import Terminal


class Outlet:
    """Shows nothing, as in a replay, and names faults on standard error."""

    language = "en"
    draws_board = False
    landmarks = False  # places go by landmarks, not by their numbers
    tones_only = False  # routine speech is left out

    @property
    def volume(self) -> int:
        return 100

    @property
    def is_audible(self) -> bool:
        return True

    @property
    def is_speaking(self) -> bool:
        return False

    def note_spoken(self, ticket: int) -> None:
        """The speaker is done with that sentence."""

    def show(self, display: Display, *, tumble: bool = False) -> None: ...

    def draw_board(self, text: str) -> None: ...

    def say(self, text: str, *, interrupt: bool = False, language: str | None = None) -> None: ...

    def beep(self) -> None:
        """Cuts speech short, and sounds a tone."""

    def chime(self) -> None:
        """Cuts speech short, and sounds the soft tone for a legal play."""

    def complain(self, line: str) -> None:
        print(f"bgref: {line}", file=sys.stderr)

    def see_dice(self, wanted: bool) -> None:
        """Whether the camera should give pictures that are fine enough for dice."""

    def set_volume(self, percent: int) -> None: ...

    def set_language(self, language: str) -> None:
        self.language = language


class TerminalOutlet(Outlet):
    def __init__(self, terminal: Terminal, speaker: Speaker | None, language: str) -> None:
        self.terminal = terminal
        self.speaker = speaker
        self.language = language
        self.draws_board = terminal.is_screen
        self._beside_board: Sequence[str] = ()

    @property
    def volume(self) -> int:
        return self.speaker.volume if self.speaker else super().volume

    def pin(self, line: str, picture: Sequence[str] = ()) -> None:
        """Both stay on a screen, where only the space beside the board has room for a picture."""
        self._beside_board = picture
        self.terminal.tell(line, pin=True)

    def show(self, display: Display, *, tumble: bool = False) -> None:
        self.terminal.show(display)

    def draw_board(self, text: str) -> None:
        rows = side_by_side(text.splitlines(), self._beside_board, gap=2)
        self.terminal.show_board("\n".join(rows))

    def say(self, text: str, *, interrupt: bool = False, language: str | None = None) -> None:
        if self.speaker:
            self.speaker.say(text, interrupt=interrupt, language=language)
        self.terminal.tell(text)

    def chime(self) -> None:
        if self.speaker:
            self.speaker.hush()
            self.speaker.chime()

    def complain(self, line: str) -> None:
        if self.terminal.is_screen:
            self.terminal.tell(line)
        else:
            super().complain(line)

    def set_volume(self, percent: int) -> None:
        if self.speaker:
            self.speaker.volume = percent

    def set_language(self, language: str) -> None:
        self.language = language
        if self.speaker:
            self.speaker.language = language


class BoxOutlet(TerminalOutlet):
    """The volume and language that are chosen from the menu outlive a restart."""

    def __init__(self, box: Box, language: str | None = None) -> None:
        self._box = box
        self._unspoken: set[int] = set()
        self._preferences = Preferences(box.settings.speech)
        self.landmarks = box.settings.speech.landmarks
        self.tones_only = box.settings.speech.tones_only
        box.speaker.language = language or self._preferences.language
        box.speaker.volume = self._preferences.volume
        super().__init__(box.terminal, box.speaker, box.speaker.language)
        if refusal := self._preferences.refusal:
            self.complain(refusal)

    @property
    def is_audible(self) -> bool:
        return self._box.speaker.audible

    @property
    def is_speaking(self) -> bool:
        return bool(self._unspoken)

    def note_spoken(self, ticket: int) -> None:
        self._unspoken.discard(ticket)

    def say(self, text: str, *, interrupt: bool = False, language: str | None = None) -> None:
        self._unspoken.add(self._box.say(text, interrupt=interrupt, language=language))

    def show(self, display: Display, *, tumble: bool = False) -> None:
        self._box.show(display, tumble=tumble)

    def see_dice(self, wanted: bool) -> None:
        self._box.see_dice(wanted)

    def beep(self) -> None:
        self._box.speaker.hush()
        self._box.beep()

    def set_volume(self, percent: int) -> None:
        super().set_volume(percent)
        self._preferences.choose("volume", percent)

    def set_language(self, language: str) -> None:
        super().set_language(language)
        self._preferences.choose("language", language)
