"""`bgref transcribe`: turns a video of people playing into a match file."""

import argparse
import contextlib
import json
import os
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

import cv2

from companion.cli.date_option import day
from companion.cli.output import show
from companion.cli.page_options import add_page_options
from companion.cli.variant_options import add_variant_options, chosen_variant
from companion.perception.perception import Perception
from companion.perception.schedule import THROWN_RATE
from companion.storage.export import names_sgf
from companion.system.errors import BadInput
from companion.transcribe.answers import AnswerFile, MatchDetails
from companion.transcribe.cache import Cache, folder_of
from companion.transcribe.prefetch import prefetched
from companion.transcribe.progress import Progress
from companion.transcribe.recording import Recording
from companion.transcribe.report import findings, listing
from companion.transcribe.save_matches import (
    STANDARD_OUTPUT,
    match_files,
    store_matches,
    write_match_files,
)
from companion.transcribe.scanning import scan
from companion.transcribe.starting import first_setup, nothing_found
from companion.transcribe.transcript import Transcript
from companion.transcribe.wording import counted, live_words
from referee.match import Match
from referee.match.terms import GameSetup

Matches = Sequence[Match]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "videos", nargs="*", type=Path, metavar="VIDEO", help="or its parts, in order"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="a .mat or .sgf file")
    parser.add_argument(
        "--json", action="store_true", help="one JSON line for each play, cube action and result"
    )
    parser.add_argument("--save", action="store_true", help="store the games like played ones")
    parser.add_argument("--afresh", action="store_true", help="read the whole video again")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--review", action="store_true", help="check the doubtful turns on a page")
    how.add_argument(
        "--live", action="store_true", help="referee it as 'play --thrown-dice' would have"
    )
    how.add_argument(
        "--page", action="store_true", help="choose the video on a page, here or on a phone"
    )
    match = parser.add_argument_group("the match")
    match.add_argument("--match", type=int, metavar="POINTS", help="by default, money play")
    match.add_argument(
        "--names", nargs=2, metavar=("LIGHT", "DARK"), help="by the colours of the first game"
    )
    match.add_argument(
        "--score", nargs=2, type=int, metavar=("LIGHT", "DARK"), help="when the video begins"
    )
    match.add_argument(
        "--crawford", action="store_true", help="the first game is the Crawford game"
    )
    add_variant_options(match, "by default, as the set-up tells")
    match.add_argument("--event", metavar="NAME", help="the tournament, for the match file")
    match.add_argument("--date", type=day, metavar="YYYY-MM-DD", help="by default, the video's")
    add_page_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.page:
        return _serve_page(args)
    if not args.videos:
        raise BadInput("name a VIDEO, or choose one on a page with 'bgref transcribe --page'")
    if args.json and args.output == STANDARD_OUTPUT:
        raise BadInput("--json and '-o -' both want standard output")
    recording = Recording(args.videos)
    kept = AnswerFile(folder_of(recording))
    setup = _first_setup(args, recording, kept)
    _check_output(args.output, args.videos)
    cv2.setNumThreads(1)  # the pictures are too small to share out; decoding has the other cores
    if args.live:
        matches = _follow_live(recording, setup, args)
    else:
        matches = _transcribe(recording, setup, kept, args)
    if args.save:
        ids = store_matches(matches)
        print(f"Stored as {'games' if ids[1:] else 'game'}", *ids, file=sys.stderr)
    if recording.faults:
        raise BadInput("; ".join([*recording.faults, "all that could be read is kept"]))
    return 0


def _serve_page(args: argparse.Namespace) -> int:
    from companion.upload.job import VideoJob  # the web server is slow to load
    from companion.web.lone_page import serve_page
    from companion.web.upload_routes import upload_routes

    configure(bare := argparse.ArgumentParser())
    unset = vars(bare.parse_args(["--page"]))
    if any(vars(args)[name] != unset[name] for name in unset.keys() - {"host", "port"}):
        raise BadInput("--page asks for the video and the match; it takes only --host and --port")
    phones = "" if args.host else " (for phones: --host 0.0.0.0)"
    with contextlib.closing(VideoJob()) as job:
        job.start()
        serve_page(
            upload_routes(job),
            "video.html",
            args.host or "127.0.0.1",
            args.port or 0,
            purpose=f"to choose a video{phones}. Ctrl-C ends the page.",
            finished=threading.Event(),
        )
    return 0


def _transcribe(
    recording: Recording, setup: GameSetup, kept: AnswerFile, args: argparse.Namespace
) -> Matches:
    with contextlib.closing(Cache(folder_of(recording), afresh=args.afresh)) as cache:
        _read(recording, cache)
        transcript = Transcript(recording, cache, setup, kept)
        if not transcript.lines:
            raise nothing_found(recording, has_board=bool(cache.bookmark.corners))
        if args.review:
            _review(transcript, kept, args)
    write_match_files(transcript.match_files(args.output), args.output)
    if args.json:
        print("\n".join(map(json.dumps, transcript.as_json())), flush=True)
    elif args.output != STANDARD_OUTPUT:
        show(listing(transcript))
    print(findings(transcript), file=sys.stderr)
    return transcript.matches


def _review(transcript: Transcript, kept: AnswerFile, args: argparse.Namespace) -> None:
    from companion.transcribe.review import review  # the web server is slow to load

    def keep_file_up_to_date() -> None:
        if args.output != STANDARD_OUTPUT:
            write_match_files(transcript.match_files(args.output), args.output)

    keep_file_up_to_date()
    review(transcript, kept, args.host or "127.0.0.1", args.port or 0, keep_file_up_to_date)


def _follow_live(recording: Recording, setup: GameSetup, args: argparse.Namespace) -> Matches:
    from companion.runtime.thrown_run import ThrownRun  # the table is slow to load

    perception = Perception()
    table, remarks = ThrownRun(setup, perception), []
    with prefetched(recording, THROWN_RATE, 0, lambda: perception.wants_more_frames) as shots:
        for line in table.follow(shots):
            words = f"{recording.moment(line['t'])} {live_words(line)}"
            if args.json:
                print(json.dumps(line), flush=True)
            elif args.output != STANDARD_OUTPUT:
                print(words, flush=True)
            if "sure" in line:
                remarks.append((line["game"], None if line["sure"] else f"In doubt at {words}"))
    if not remarks:
        raise nothing_found(recording, has_board=None)
    write_match_files(match_files(table.matches, remarks, args.output), args.output)
    if doubts := sum(remark is not None for _, remark in remarks):
        print(f"{counted(doubts, 'open doubt')}.", file=sys.stderr)
    return table.matches


def _first_setup(args: argparse.Namespace, recording: Recording, kept: AnswerFile) -> GameSetup:
    (light, dark), score = args.names or ("", ""), args.score or (0, 0)
    options = MatchDetails(
        names=(light, dark),
        length=args.match or 0,
        score=(score[0], score[1]),
        is_crawford=args.crawford,
        event=args.event or "",
        date=args.date or "",
    )
    return first_setup(recording, options, kept, chosen_variant(args))


def _check_output(output: Path | None, videos: list[Path]) -> None:
    """Before the long work, not after it."""
    if output is None or output == STANDARD_OUTPUT:
        return
    names_sgf(str(output))  # which refuses a format that is only read
    if output.is_dir():
        raise BadInput(f"cannot write {output}: it is a folder")
    if output.exists() and any(map(output.samefile, videos)):
        raise BadInput(f"{output} is the video; choose another name for the match file")
    if not output.exists() and not os.access(output.parent, os.W_OK):
        why = "its folder is read-only" if output.parent.is_dir() else "there is no such folder"
        raise BadInput(f"cannot write {output}: {why}")


def _read(recording: Recording, cache: Cache) -> None:
    if cache.bookmark.t and not cache.bookmark.is_end:
        print(f"Going on from {recording.moment(cache.bookmark.t)}.", file=sys.stderr)
    try:
        with contextlib.closing(Progress(recording.seconds)) as progress:
            scan(recording, cache, progress)
    except KeyboardInterrupt:
        if not cache.failure:
            at = recording.moment(cache.bookmark.t)
            print(f"Stopped. The same command goes on from {at}.", file=sys.stderr)
        raise
    finally:
        if cache.failure:
            print(f"bgref: {cache.failure}", file=sys.stderr)
