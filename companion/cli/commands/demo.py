"""`bgref demo`: referees the films that ship in the package."""

import argparse
import contextlib
import sys
import tempfile
from collections import Counter
from pathlib import Path

from companion.cli.page_options import add_page_options
from companion.game import Call
from companion.replay.demo_guide import DemoGuide
from companion.replay.demo_run import DemoRun
from companion.replay.film_folder import DEMO_FILM, film_perception
from companion.replay.film_run import Reply
from companion.runtime.board_text import board_lines
from companion.runtime.live import stopping_on_signals
from companion.runtime.outlets import TerminalOutlet
from companion.settings import load_settings
from companion.speech import language_code, languages
from companion.speech.voice import voice_of
from companion.storage import Store
from companion.web.opening import open_page, page_settings
from hardware.keyboard import Keyboard
from hardware.speaker import Speaker
from hardware.terminal import Terminal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fast", action="store_true", help="do not wait, speak or serve the page")
    parser.add_argument(
        "--language", type=language_code, choices=languages(), help="of the sentences"
    )
    add_page_options(parser)


def run(args: argparse.Namespace) -> int:
    settings, terminal = load_settings(), Terminal(sys.stdout)
    terminal.is_screen &= not args.fast  # a screen that is redrawn at full speed shows nothing
    outlet = TerminalOutlet(terminal, None, args.language or settings.speech.language)
    with contextlib.ExitStack() as opened:
        perception = opened.enter_context(film_perception(DEMO_FILM))
        if args.fast:
            with contextlib.closing(DemoRun(perception, outlet)) as demo:
                _show(demo, terminal)
            return 0
        # The page can look back at the demo's game, which stays out of the user's own.
        games = Path(opened.enter_context(tempfile.TemporaryDirectory(prefix="bgref-")), "games")
        guide = DemoGuide()
        demo = DemoRun(perception, outlet, guide, Store(games))
        opened.callback(demo.close)
        outlet.speaker = Speaker(
            voice_of(settings),
            demo.loop.inbox.post,
            language=outlet.language,
            volume=settings.speech.volume,
            device=settings.speech.device,
        )
        opened.callback(outlet.speaker.close)
        opened.enter_context(stopping_on_signals(demo.loop.inbox))
        page = page_settings(settings.page, args)
        has_page = opened.enter_context(
            open_page(demo.loop, outlet, page, keeps_key=False, games=games, guide=guide)
        )
        opened.callback(Keyboard(sys.stdin, lambda _: _pause_or_go_on(guide)).close)
        if not has_page:
            guide.go_on()
            if _show_both(demo, terminal):
                outlet.speaker.wait(10)
            return 0
        terminal.tell("The film waits for the page. To watch it here, press the space bar.")
        while True:
            if _show_both(demo, terminal):
                terminal.tell("The page stays open, and can play it again. Ctrl-C ends the demo.")
            if not demo.wait_for_rewind():
                return 0


def _pause_or_go_on(guide: DemoGuide) -> None:
    if guide.stage.is_waiting:
        guide.go_on()
    else:
        guide.pause()


def _show_both(demo: DemoRun, terminal: Terminal) -> bool:
    """Answers whether they ran to their end."""
    if _show(demo, terminal):
        terminal.tell("In the next film the players throw their own dice, and press nothing.")
        demo.show_thrown_dice()
    if not demo.is_broken_off:
        terminal.tell("The demo is over.")
    return not demo.is_broken_off


def _show(demo: DemoRun, terminal: Terminal) -> bool:
    """Answers whether the film ran to its end."""
    calls: Counter[Call] = Counter()
    for reply in demo.showing():
        if reply.verdict:
            calls[reply.verdict.call] += 1
            _show_fault(terminal, reply)
    if not demo.is_broken_off:
        counts = ", ".join(f"{n} {call}" for call, n in calls.items())
        terminal.tell(f"The film is over: {counts}.")
    return not demo.is_broken_off


def _show_fault(terminal: Terminal, reply: Reply) -> None:
    """A screen shows the board all the time; a log only where it matters."""
    verdict = reply.verdict
    if verdict and (ruling := verdict.ruling) and not terminal.is_screen:
        terminal.tell(
            "\n".join(board_lines(verdict.position, ruling.player, marked=ruling.checkers))
        )
