"""`bgref play`: referees the board under the camera."""

import argparse
import contextlib
import sys
import time
from dataclasses import replace
from pathlib import Path

from companion.cli.commands.camera_option import add_camera_option, with_camera
from companion.cli.commands.coach_options import add_coach_options
from companion.cli.game_options import add_game_options, options_from
from companion.cli.page_options import add_page_options
from companion.game import Begin
from companion.perception.contract import Perceiver
from companion.replay.film_camera import FilmCamera
from companion.replay.film_files import read_events
from companion.replay.film_folder import (
    board_file,
    file_in,
    film_perception,
    learn_board,
    open_perception,
    open_video,
)
from companion.runtime.live import LiveTable
from companion.runtime.recorder import check_folder
from companion.runtime.table_start import PlayOptions
from companion.settings import Settings, load_settings
from companion.settings.changes import has_new_terms, note_terms_applied
from companion.speech import language_code, languages
from companion.system.errors import BadInput
from companion.system.home import profile_path
from companion.web.opening import open_page, page_settings
from hardware.system import is_appliance
from referee.match import GameSetup, Terms


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser)
    add_coach_options(parser)
    box = parser.add_argument_group("the box")
    source = box.add_mutually_exclusive_group()
    add_camera_option(source)
    source.add_argument(
        "--film",
        type=Path,
        metavar="DIR",
        help="watch a film folder, with its dice; stores nothing",
    )
    box.add_argument("--record", type=Path, metavar="DIR", help="save the session as a film folder")
    box.add_argument("--language", type=language_code, choices=languages(), help="of the speech")
    add_page_options(parser)


def run(args: argparse.Namespace) -> int:
    settings = with_camera(load_settings(), args.camera)
    options = options_from(args, settings)
    if args.record:
        check_folder(args.record)
    with contextlib.ExitStack() as opened:
        if args.film:
            table = _film_table(settings, options, args.film, opened)
        else:
            table = _camera_table(settings, options)
        opened.callback(table.close)
        for_camera = settings.camera.source == "phone" and not args.film
        page = page_settings(settings.page, args, for_camera=for_camera)
        opened.enter_context(open_page(table.loop, table.outlet, page, for_camera=for_camera))
        table.run()
    return 0


def _perception() -> Perceiver:
    try:
        return open_perception(profile_path())
    except BadInput as error:
        if not is_appliance():
            raise
        # Nobody would see the box refuse to start. It learns the board anew, and keeps the file.
        print(f"bgref: {error}", file=sys.stderr)
        return open_perception(None)


def _camera_table(settings: Settings, options: PlayOptions) -> LiveTable:
    if has_new_terms(settings.game):
        options = replace(options, overrides_saved_game=True)
    table = LiveTable(settings, _perception(), options, keys=sys.stdin)
    game = table.loop.console.game
    if game is None or not game.is_under_way:
        note_terms_applied(settings.game)
    return table


def _film_table(
    settings: Settings, options: PlayOptions, folder: Path, opened: contextlib.ExitStack
) -> LiveTable:
    video = open_video(folder)  # read on the camera's thread until the process ends
    events = read_events(file_in(folder, "events.jsonl"))
    first = next((event for event in events if event.start), None)
    if first is None or first.start is None:
        raise BadInput(f"{folder}: the film has no start event")
    perception = opened.enter_context(film_perception(folder))
    learn_board(perception, folder, first.start)
    film, board = FilmCamera(video, events), board_file(folder, first.start)
    table = LiveTable(
        settings,
        perception,
        options,
        source=lambda: film,
        keys=sys.stdin,
        roll=film.roll,
        with_dice=film.with_dice,
        board_file=board,
    )
    if isinstance(first.input, Begin):
        setup = film_setup(first.input.setup, options)
        table.loop.inbox.post(replace(first.input, t=time.monotonic(), setup=setup))
    elif first.start.table and not options.overrides_saved_game:
        recorded = first.start.table
        if options.terms != Terms():
            recorded = replace(recorded, terms=options.terms)
        table.loop.join(recorded)
    return table


def film_setup(setup: GameSetup, options: PlayOptions) -> GameSetup:
    """The film's game on the players' terms. Only options change those of a recording."""
    if setup.terms != Terms() and not options.overrides_saved_game:
        return setup
    terms = options.terms
    variant = setup.variant.with_house_rules((terms.variant or terms.house_rules).house_rules)
    score = (0, 0) if 0 < terms.length <= max(setup.score) else setup.score
    return replace(setup, variant=variant, terms=replace(terms, variant=None), score=score)
