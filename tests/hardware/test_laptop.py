import io
import os
import pty
import termios
import threading
from contextlib import closing

from hardware.events import Held, Pressed
from hardware.keyboard import Keyboard
from hardware.lights import Display, Lamp
from hardware.terminal import Terminal


def test_keys_act_without_enter_a_repeat_is_no_press_and_the_terminal_is_restored(posted):
    typist, terminal = pty.openpty()
    with open(terminal) as stream:  # noqa: PTH123
        mode = termios.tcgetattr(stream)
        with closing(Keyboard(stream, posted)):
            os.write(typist, b"    x\x1b[BMbn")
            posted.expect(Held, button=1)
        assert termios.tcgetattr(stream) == mode
    os.close(typist)
    assert posted.events == [Pressed(0), Held(0), Pressed(1), Held(1)]


def test_a_pipe_can_press_and_its_end_is_quiet(posted):
    reader, writer = os.pipe()
    os.write(writer, b" \n \n")
    os.close(writer)
    with open(reader) as stream, closing(Keyboard(stream, posted)):  # noqa: PTH123
        for thread in threading.enumerate():
            if thread.name == "keyboard":
                thread.join(15)
                assert not thread.is_alive()
    assert posted.events == [Pressed(0)] * 2


def test_no_input_at_all_is_fine(posted):
    for stream in None, io.StringIO(" "):
        Keyboard(stream, posted).close()
    assert posted.events == []


def test_a_log_gets_plain_lines_and_only_the_changes():
    terminal = Terminal(log := io.StringIO())
    terminal.show_board("the board")
    for _ in range(2):
        terminal.show(Display(Lamp.RED, 1, (3, 1)))
    terminal.tell("Eve\x1b[2J, put it back")
    assert log.getvalue() == "[RED]  turn: dark  dice: 3 1\nEve [2J, put it back\n"


def test_a_screen_shows_the_board_the_dice_and_the_light(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen = io.StringIO()
    screen.isatty = lambda: True
    terminal = Terminal(screen)
    terminal.show_board("the board")
    terminal.tell("the address", pin=True)
    for number in range(9):
        terminal.tell(f"sentence {number}")
    terminal.show(Display(Lamp.GREEN, 0, (5, 6)))
    last = screen.getvalue().split("\x1b[H")[-1]
    for wanted in "the board", "|  O  | |O   O|", "[GREEN]", "sentence 8", "the address":
        assert wanted in last
    assert "sentence 0" not in last


def test_a_closed_or_ascii_terminal_does_not_stop_the_game():
    stream = io.TextIOWrapper(raw := io.BytesIO(), "ascii")
    terminal = Terminal(stream)
    terminal.tell("Mørk")
    assert raw.getvalue() == b"M?rk\n"
    stream.close()
    terminal.tell("gone")
