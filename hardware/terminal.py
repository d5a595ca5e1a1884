"""A laptop's stand-in for the lights and dice, which also shows the board and what was said."""

import contextlib
import os
import shutil
import textwrap
from collections import deque
from typing import TextIO

from hardware.keyboard import KEY_HELP
from hardware.lights import Display, Lamp

LAMP_COLOURS = {Lamp.GREEN: "32", Lamp.AMBER: "33", Lamp.RED: "31"}
TURNS = ("light", "dark")
PIPS = ("", "4", "26", "246", "0268", "02468", "023568")  # cells of a 3x3 grid, for each face


class Terminal:
    """Redraws a screen in place. A pipe or a log gets each message and each change as a line."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.is_screen = stream.isatty() and os.environ.get("TERM") != "dumb"
        self._board = ""
        self._display = Display()
        self._messages: deque[str] = deque(maxlen=4)
        self._pinned: list[str] = []
        self._drawn = False

    def show(self, display: Display) -> None:
        if display != self._display:
            self._display = display
            self._update(describe(display))

    def show_board(self, text: str) -> None:
        """Only a screen shows the board: in a log it would bury the rest."""
        if text != self._board:
            self._board = text
            self._update(None)

    def tell(self, message: str, *, pin: bool = False) -> None:
        """With `pin` it stays on the screen, as the page's address should."""
        message = "".join(c if c.isprintable() or c == "\n" else " " for c in message)
        (self._pinned if pin else self._messages).append(message)
        self._update(message)

    def _update(self, line: str | None) -> None:
        if self.is_screen:
            clear = "" if self._drawn else "\x1b[2J"
            self._drawn = True
            self._write(f"{clear}\x1b[H" + "".join(f"{r}\x1b[K\n" for r in self._rows()) + "\x1b[J")
        elif line:
            self._write(line + "\n")

    def _rows(self) -> list[str]:
        columns, lines = shutil.get_terminal_size()
        panel = _dice_rows(self._display.dice)
        panel[1] += "   " + self._coloured(describe(self._display))
        rows = [*self._board.splitlines(), *panel]
        foot = [*"\n".join(self._pinned).splitlines(), KEY_HELP]
        said = [row for message in self._messages for row in textwrap.wrap(message, columns - 1)]
        room = max(2, lines - len(rows) - len(foot) - 1)
        return [*rows, *said[-room:], *foot]

    def _coloured(self, text: str) -> str:
        colour = LAMP_COLOURS.get(self._display.lamp)
        return (
            f"\x1b[1;{colour}m{text}\x1b[0m" if colour and not os.environ.get("NO_COLOR") else text
        )

    def _write(self, text: str) -> None:
        encoding = self._stream.encoding or "utf-8"
        with contextlib.suppress(OSError, ValueError):  # the game outlives a closed terminal
            self._stream.write(text.encode(encoding, "replace").decode(encoding))
            self._stream.flush()


def describe(display: Display) -> str:
    lamp = f"AMBER x{display.number}" if display.number else display.lamp.upper()
    words = [f"[{lamp}]"]
    if display.turn is not None:
        words.append(f"turn: {TURNS[display.turn]}")
    if display.dice:
        words.append("dice: " + " ".join(str(face) for face in display.dice if face))
    return "  ".join(words)


def _dice_rows(dice: tuple[int, int] | None) -> list[str]:
    def row(face: int, first: int) -> str:
        cells = ("O" if str(cell) in PIPS[face] else " " for cell in range(first, first + 3))
        return f"|{' '.join(cells)}|"

    return [" ".join(row(face, first) for face in dice or (0, 0)) for first in (0, 3, 6)]
