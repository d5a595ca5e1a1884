"""`bgref transcribe`: turns a video of people playing into a match file."""

import argparse
import contextlib
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import cv2

from companion.cli.date_option import day
from companion.cli.output import show
from companion.runtime.thrown_run import ThrownRun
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
from companion.transcribe.transcript import Transcript
from companion.transcribe.wording import counted, live_words
from companion.web.opening import add_page_options
from hardware.cameras.frames import FRAMES_PER_SECOND
from referee.match import Match
from referee.match.terms import DiceKind, GameSetup, Terms, VideoPart
from referee.rules.variants import BACKGAMMON, VARIANTS

Matches = Sequence[Match]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "videos", nargs="+", type=Path, metavar="VIDEO", help="or its parts, in order"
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
    match.add_argument("--variant", choices=[*VARIANTS], help="by default, as the board tells")
    match.add_argument("--event", metavar="NAME", help="the tournament, for the match file")
    match.add_argument("--date", type=day, metavar="YYYY-MM-DD", help="by default, the video's")
    add_page_options(parser)


def run(args: argparse.Namespace) -> int:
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


def _transcribe(
    recording: Recording, setup: GameSetup, kept: AnswerFile, args: argparse.Namespace
) -> Matches:
    with contextlib.closing(Cache(folder_of(recording), afresh=args.afresh)) as cache:
        _read(recording, cache)
        transcript = Transcript(recording, cache, setup, kept)
        if not transcript.lines:
            raise _nothing_found(recording, has_board=bool(cache.bookmark.corners))
        if args.review:
            _review(transcript, kept, args)
    write_match_files(transcript.match_files(args.output), args.output)
    if args.json:
        print("\n".join(json.dumps(line.as_json()) for line in transcript.lines), flush=True)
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
    table, remarks = ThrownRun(setup), []
    with prefetched(recording.shots(FRAMES_PER_SECOND)) as shots:
        for line in table.follow(shots):
            words = f"{recording.moment(line['t'])} {live_words(line)}"
            if args.json:
                print(json.dumps(line), flush=True)
            elif args.output != STANDARD_OUTPUT:
                print(words, flush=True)
            if line["event"] != "warning":
                remarks.append((line["game"], None if line["sure"] else f"In doubt at {words}"))
    if not remarks:
        raise _nothing_found(recording, has_board=None)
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
        date=args.date or recording.date,
    )
    variant = VARIANTS.get(args.variant)
    setup = GameSetup(
        variant=variant or BACKGAMMON,
        terms=Terms(variant=variant, dice=DiceKind.THROWN),
        video=tuple(VideoPart(str(part.path.resolve()), part.start) for part in recording.parts),
    )
    return kept.details(options).applied_to(setup)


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


def _nothing_found(recording: Recording, *, has_board: bool | None) -> BadInput:
    why = {
        True: "found a board in the video, but no game: nobody was seen to play a turn",
        False: "found no backgammon board in the video",
        None: "found no game in the video; without --live, bgref says whether it has a board",
    }
    return BadInput("; ".join([*recording.faults, why[has_board]]))
