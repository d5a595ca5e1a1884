"""`bgref replay`: referees a recorded film, as fast as it can."""

import argparse
import contextlib
import json
import math
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from companion.cli.output import show
from companion.replay.film_files import read_events, stream_events
from companion.replay.film_folder import file_in, film_perception, learn_board, open_video, unpacked
from companion.replay.film_run import FilmRun, Reply
from companion.runtime.board_text import board_lines
from companion.runtime.film_events import FilmEvent
from companion.runtime.outlets import Outlet
from companion.settings import load_settings
from companion.speech import language_code, languages
from companion.storage import Store
from companion.system.streams import standard_input
from referee.formats.json_values import position_to_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "film",
        type=Path,
        metavar="FILM",
        help="a folder with video.mp4, start.jpg and events.jsonl, or a report",
    )
    parser.add_argument("--json", action="store_true", help="write one JSON line for each event")
    parser.add_argument(
        "--events",
        metavar="FILE",
        help="read the events from this file, or with - from standard input",
    )
    parser.add_argument("--save", action="store_true", help="store the game like a live one")
    parser.add_argument(
        "--language", type=language_code, choices=languages(), default="en", help="of the sentences"
    )


def run(args: argparse.Namespace) -> int:
    outlet = Outlet()
    outlet.set_language(args.language)
    with contextlib.ExitStack() as opened:
        folder = opened.enter_context(unpacked(args.film))
        video = opened.enter_context(contextlib.closing(open_video(folder)))
        events = _events(folder, args.events)
        perception = opened.enter_context(film_perception(folder))
        store = None
        if args.save:
            store = Store(picture_bytes=load_settings().storage.pictures_mb * 10**6)
            store.keep_clear_of_table()
        film = FilmRun(
            video, perception, outlet, partial(learn_board, perception, folder), store=store
        )
        opened.callback(film.loop.close)
        for event, next_t in events:
            reply = film.play(event, next_t)
            if store and store.failure:
                return 2  # the loop has named the cause
            if args.json:
                print(json.dumps(_as_json(reply)))
            elif reply.message:
                show(_as_text(reply))
            sys.stdout.flush()
    return 0


def _events(folder: Path, given: str | None) -> Iterable[tuple[FilmEvent, float]]:
    """Each with the time of the next, which is not known on standard input."""
    if given == "-":
        return ((event, math.inf) for event in stream_events(standard_input()))
    events = read_events(Path(given) if given else file_in(folder, "events.jsonl"))
    return zip(events, [*(event.t for event in events[1:]), math.inf], strict=True)


def _as_json(reply: Reply) -> dict[str, object]:
    verdict, standing = reply.verdict, reply.game.standing if reply.game else None
    doubts = verdict.doubts if verdict else ()
    return {
        "t": reply.t,
        "verdict": verdict and verdict.call,
        "fault": verdict and verdict.ruling and verdict.ruling.fault,
        "message": reply.message,
        "spoken": reply.spoken,
        "position": reply.position and position_to_json(reply.position),
        "decided": reply.decided,
        "winner": reply.winner,
        "player": standing.player if standing and not standing.result else None,
        "dice": standing and standing.dice,
        "doubts": [{"side": spot.side, "point": spot.point} for spot in doubts],
    }


def _as_text(reply: Reply) -> str:
    verdict = reply.verdict
    lines = [f"{reply.t:7.1f} s  {verdict.call if verdict else '':8}{reply.message}"]
    if verdict and (ruling := verdict.ruling) and not ruling.is_unfinished:
        board = board_lines(verdict.position, ruling.player, marked=ruling.checkers, summary=False)
        lines += [" " * 19 + line for line in board]
    return "\n".join(lines)
