"""`bgref demo`: referees the film that ships in the package."""

import argparse
import contextlib
import sys
from collections import Counter
from functools import partial

from companion.board_text import board_lines
from companion.box import voice_of
from companion.phrases import languages
from companion.settings import load_settings
from companion.table.film_events import read_events
from companion.table.film_folder import DEMO_FILM, film_eyes, learn_board, open_video
from companion.table.film_run import FilmRun, Reply
from companion.table.live import fair_dice, stopping_on_signals
from companion.table.outlets import TerminalOutlet
from hardware.speaker import Speaker
from hardware.terminal import Terminal
from referee.game import Call


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fast", action="store_true", help="do not wait, speak or serve the page")
    parser.add_argument("--port", type=int, help="the page's port")
    parser.add_argument("--language", choices=languages(), help="of the sentences")


def run(args: argparse.Namespace) -> int:
    settings, terminal = load_settings(), Terminal(sys.stdout)
    terminal.is_screen &= not args.fast  # a screen that is redrawn at full speed shows nothing
    outlet = TerminalOutlet(terminal, None, args.language or settings.speech.language)
    events = read_events(DEMO_FILM / "events.jsonl")
    calls: Counter[Call] = Counter()
    with contextlib.ExitStack() as opened:
        video = opened.enter_context(contextlib.closing(open_video(DEMO_FILM)))
        eyes = opened.enter_context(film_eyes(DEMO_FILM))
        learn = partial(learn_board, eyes, DEMO_FILM)
        film = FilmRun(video, eyes, outlet, learn, paced=not args.fast, roll=fair_dice)
        opened.callback(film.loop.close)
        if not args.fast:
            speech = settings.speech
            outlet.speaker = Speaker(
                voice_of(settings),
                film.loop.inbox.post,
                language=outlet.language,
                volume=speech.volume,
                device=speech.device,
            )
            opened.callback(outlet.speaker.close)
            opened.enter_context(stopping_on_signals(film.loop.inbox))
        for event in events:
            reply = film.play(event)
            if film.loop.is_stopped:
                return 0
            if reply.verdict:
                calls[reply.verdict.call] += 1
                _show_fault(terminal, reply)
        terminal.tell(
            "The film is over: " + ", ".join(f"{n} {call}" for call, n in calls.items()) + "."
        )
        if outlet.speaker:
            outlet.speaker.wait(10)
    return 0


def _show_fault(terminal: Terminal, reply: Reply) -> None:
    """A screen shows the board all the time; a log only where it matters."""
    verdict = reply.verdict
    if verdict and (ruling := verdict.ruling) and not terminal.is_screen:
        terminal.tell(
            "\n".join(board_lines(verdict.position, ruling.player, marked=ruling.checkers))
        )
