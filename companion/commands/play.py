"""`bgref play`: referees the board under the camera."""

import argparse
import contextlib
import json
import sys
import time
from dataclasses import replace
from pathlib import Path

from companion.commands.coach_options import add_coach_options, with_coach_options
from companion.console import Begin
from companion.errors import BadInput
from companion.home import profile_path
from companion.phrases import languages
from companion.settings import Settings, load_settings
from companion.settings.changes import has_new_terms, note_terms_applied
from companion.settings.schema import GameSettings
from companion.settings.values import BadValue, camera
from companion.sight.contract import Eyes
from companion.starting import checked_start, start_from_id
from companion.table.film_camera import FilmCamera
from companion.table.film_files import read_events
from companion.table.film_folder import (
    file_in,
    film_eyes,
    known_board,
    learn_board,
    open_eyes,
    open_video,
)
from companion.table.live import LiveTable
from companion.table.recorder import check_folder
from companion.table.table_start import PlayOptions
from companion.web.opening import add_page_options, open_page, page_settings
from hardware.system import is_appliance
from referee.errors import RefereeError
from referee.formats.json_values import position_from_json
from referee.formats.position_ids import situation_from_id
from referee.match import DiceKind, GameSetup, Opening, StartingPoint, Terms
from referee.rules.position import Side
from referee.rules.variants import BACKGAMMON, HOUSE_RULES, AceyDeucey

_LARGEST_POSITION_FILE = 65_536
_CLOCK_TIMES = {
    "clock_delay": "each turn's free seconds; turns the clock on",
    "clock_reserve": "each player's seconds for each point of the match; turns the clock on",
}
_SWITCHES = {
    "crawford": "the Crawford rule, which a match has unless it is turned off",
    "jacoby": "gammons count single until a double",
    "own_dice": "the players enter their rolls on the page",
    "clock": "play with a clock: 12 free seconds a turn, and 2 minutes for each point",
    "thrown_dice": "the camera reads the players' own dice and cube, and nobody presses",
    "bear_off_as_backgammon": "Acey-Deucey: bearing off needs no exact number",
    "never_lose_bonus": "Acey-Deucey: the double and extra roll after 1-2 are never lost",
    "enter_all_first": "Acey-Deucey: all fifteen must enter before any moves on",
    "one_point_win": "Acey-Deucey: one point for a win",
}


def configure(parser: argparse.ArgumentParser) -> None:
    game = parser.add_argument_group("the game")
    game.add_argument(
        "--variant",
        choices=("backgammon", "acey-deucey"),
        type=str.lower,
        help="by default the set-up decides: the start position, or an empty board",
    )
    stakes = game.add_mutually_exclusive_group()
    stakes.add_argument(
        "--match",
        type=int,
        metavar="POINTS",
        help="a match; in Acey-Deucey, the penalty that loses",
    )
    stakes.add_argument("--money", action="store_true", help="money play, with the cube")
    stakes.add_argument("--single-games", action="store_true", help="no match, and no cube")
    for term, meaning in _SWITCHES.items():
        flag = f"--{term.replace('_', '-')}"
        game.add_argument(flag, action=argparse.BooleanOptionalAction, help=meaning)
    for term, meaning in _CLOCK_TIMES.items():
        game.add_argument(f"--{term.replace('_', '-')}", type=int, metavar="SECONDS", help=meaning)
    game.add_argument("--opening", choices=[*Opening], help="whether the opening dice are played")
    game.add_argument("--names", nargs=2, metavar=("LIGHT", "DARK"), help="the players' names")
    game.add_argument(
        "--position",
        help="start from an XGID, a GNU Backgammon ID, or JSON, given here or in a file",
    )
    game.add_argument(
        "--first", choices=[*Side], type=str.lower, help="who starts, with no roll for it"
    )
    game.add_argument(
        "--new", action="store_true", help="give up a game or match that is under way"
    )
    add_coach_options(parser)
    box = parser.add_argument_group("the box")
    source = box.add_mutually_exclusive_group()
    source.add_argument("--camera", help="auto, pi, usb, or a webcam's number or path")
    source.add_argument(
        "--film",
        type=Path,
        metavar="DIR",
        help="watch a film folder, with its dice; stores nothing",
    )
    box.add_argument("--record", type=Path, metavar="DIR", help="save the session as a film folder")
    box.add_argument("--language", choices=languages(), help="of the speech")
    add_page_options(parser)


def run(args: argparse.Namespace) -> int:
    settings = _with_camera(load_settings(), args.camera)
    options = options_from(args, settings)
    if args.record:
        check_folder(args.record)
    with contextlib.ExitStack() as opened:
        if args.film:
            table = _film_table(settings, options, args.film, opened)
        else:
            table = _camera_table(settings, options)
        opened.callback(table.close)
        page = page_settings(settings.page, args)
        opened.enter_context(open_page(table.loop, table.outlet, page))
        table.run()
    return 0


def options_from(args: argparse.Namespace, settings: Settings) -> PlayOptions:
    try:
        usual = _terms(argparse.Namespace(**dict.fromkeys(vars(args))), settings)
        terms = _terms(args, settings)
        start = None
        if args.position is not None:
            terms, start = _from_position(args.position, terms, _names_stakes(args))
        if args.first:
            terms = replace(terms, variant=terms.variant or BACKGAMMON)
            usual_start = StartingPoint((terms.variant or BACKGAMMON).start)
            start = replace(start or usual_start, player=Side(args.first))
    except (RefereeError, ValueError) as error:
        raise BadInput(str(error)) from error
    return PlayOptions(
        terms=terms,
        overrides_saved_game=terms != usual,
        start=start,
        new_game=args.new,
        language=args.language,
        record=args.record,
        saves=args.film is None,
    )


def _terms(args: argparse.Namespace, settings: Settings) -> Terms:
    """An option that is given overrides its setting."""
    given = {term: vars(args)[term] for term in _SWITCHES if vars(args)[term] is not None}
    if times := {term: vars(args)[term] for term in _CLOCK_TIMES if vars(args)[term] is not None}:
        given = {"clock": True} | given | times
    usual = replace(settings.game, **given)
    if _names_stakes(args):
        usual = replace(usual, match=args.match or 0, money=args.money)
    house_rules = AceyDeucey(**{rule: getattr(usual, rule) for rule in HOUSE_RULES})
    variant = {v.name: v for v in (BACKGAMMON, house_rules)}.get(args.variant or usual.variant)
    if args.match is not None and args.match < 1:
        raise BadInput(f"a match is at least 1 point, not {args.match}")
    if args.money and variant and not variant.has_cube:
        raise BadInput("Acey-Deucey has no cube, so it has no money play")
    light, dark = args.names or usual.names
    terms = Terms(
        variant=variant,
        house_rules=house_rules,
        length=usual.match,
        money=usual.money and (variant or BACKGAMMON).has_cube,
        crawford=usual.crawford,
        clock=usual.clock,
        clock_delay=usual.clock_delay,
        clock_reserve=usual.clock_reserve,
        jacoby=usual.jacoby,
        opening=Opening(args.opening or usual.opening),
        dice=_dice(args, usual),
        names=(" ".join(light.split()), " ".join(dark.split())),
    )
    return with_coach_options(terms, args, settings.coach)


def _dice(args: argparse.Namespace, usual: GameSettings) -> DiceKind:
    if args.own_dice and args.thrown_dice:
        raise BadInput("--own-dice and --thrown-dice cannot both be given")
    if usual.thrown_dice and not args.own_dice:
        return DiceKind.THROWN
    return DiceKind.ENTERED if usual.own_dice else DiceKind.ELECTRONIC


def _names_stakes(args: argparse.Namespace) -> bool:
    return bool(args.match is not None or args.money or args.single_games)


def _from_position(given: str, terms: Terms, keeps_stakes: bool) -> tuple[Terms, StartingPoint]:
    text = _contents(given).strip().lstrip("\ufeff")
    if "{" not in text:
        if not keeps_stakes and situation_from_id(text).length:
            terms = replace(terms, length=0, money=False)  # the ID's match, not the settings'
        terms, start, overrides_id = start_from_id(text, terms)
        if overrides_id:
            print("bgref: your terms are used, not the match of the ID", file=sys.stderr)
        return terms, start
    # A title, a comment or a code fence may stand around it.
    text = text[text.index("{") : text.rfind("}") + 1 or None]
    try:
        return checked_start(StartingPoint(position_from_json(json.loads(text))), terms)
    except (json.JSONDecodeError, RecursionError) as error:
        raise BadInput(f"the position is not valid JSON: {error}") from error


def _contents(given: str) -> str:
    """Of the file that `given` names, if there is one."""
    try:
        with Path(given).open("rb") as file:
            data = file.read(_LARGEST_POSITION_FILE + 1)
    except (OSError, ValueError) as error:
        if given.lower().endswith((".json", ".txt")):
            raise BadInput(f"{given}: {getattr(error, 'strerror', error)}") from error
        return given
    if len(data) > _LARGEST_POSITION_FILE:
        raise BadInput(f"{given} is too large to be a position")
    return data.decode(json.detect_encoding(data), "replace")


def _with_camera(settings: Settings, choice: str | None) -> Settings:
    if choice is None:
        return settings
    try:
        return replace(settings, camera=replace(settings.camera, source=camera(choice)))
    except BadValue as error:
        raise BadInput(f"--camera {choice} {error}") from error


def _eyes() -> Eyes:
    try:
        return open_eyes(profile_path())
    except BadInput as error:
        if not is_appliance():
            raise
        # Nobody would see the box refuse to start. It learns the board anew, and keeps the file.
        print(f"bgref: {error}", file=sys.stderr)
        return open_eyes(None)


def _camera_table(settings: Settings, options: PlayOptions) -> LiveTable:
    if has_new_terms(settings.game):
        options = replace(options, overrides_saved_game=True)
    table = LiveTable(settings, _eyes(), options, keys=sys.stdin)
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
    eyes = opened.enter_context(film_eyes(folder))
    learn_board(eyes, folder, first.start)
    film, board = FilmCamera(video, events), known_board(folder, first.start)
    table = LiveTable(
        settings,
        eyes,
        options,
        source=lambda: film,
        keys=sys.stdin,
        roll=film.roll,
        known_board=board,
    )
    table.loop.with_dice = film.with_dice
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
    variant = setup.variant if setup.variant.has_cube else terms.house_rules
    score = (0, 0) if 0 < terms.length <= max(setup.score) else setup.score
    return replace(setup, variant=variant, terms=replace(terms, variant=None), score=score)
