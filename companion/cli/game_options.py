"""The game that `bgref play` is asked for: its options, laid over the settings."""

import argparse
import json
import re
import sys
from dataclasses import replace

from companion.cli.commands.coach_options import with_coach_options
from companion.cli.variant_options import add_variant_options
from companion.game.given_start import checked_start, start_at_score, start_from_id
from companion.runtime.table_start import PlayOptions
from companion.settings import Settings
from companion.settings.schema import GameSettings
from companion.storage.match_file import position_text
from companion.system.errors import BadInput
from referee.errors import RefereeError
from referee.formats.json_values import position_from_json
from referee.formats.position_ids import situation_from_id
from referee.match import DiceKind, Opening, StartingPoint, Terms
from referee.rules.position import Side
from referee.rules.variants import ACEY_DEUCEY, BACKGAMMON, HOUSE_RULES, VARIANTS, variant_named

_CLOCK_TIMES = {
    "clock_delay": "each turn's free seconds; turns the clock on",
    "clock_reserve": "each player's seconds for each point of the match; turns the clock on",
}
_SWITCHES = {
    "crawford": "the Crawford rule, on by default; with --score, this is the Crawford game",
    "practice": "a match with aids: pip counts, the coach, and reviews before it is over",
    "record_only": "no light, sound or warning for the players; the director's page has them",
    "jacoby": "gammons count single until a double",
    "cubeless": "a match with no doubling",
    "beavers": "money play: a doubled player may double again at once, and keep the cube",
    "raccoons": "money play: a beaver may be doubled once more",
    "own_dice": "the players enter their rolls on the page",
    "clock": "play with a clock: 12 free seconds a turn, and 2 minutes for each point",
    "dice_on_checkers": "thrown dice: a die that lies flat on a checker is valid",
    "thrown_dice": "the camera reads the players' own dice and cube, and nobody presses",
}


def add_game_options(parser: argparse.ArgumentParser) -> None:
    game = parser.add_argument_group("the game")
    add_variant_options(game, "by default the set-up decides, which may be an empty board")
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
    game.add_argument(
        "--automatic-doubles",
        type=int,
        metavar="N",
        help="money play: up to N ties in the opening throw double the cube",
    )
    game.add_argument("--opening", choices=[*Opening], help="whether the opening dice are played")
    game.add_argument("--names", nargs=2, metavar=("LIGHT", "DARK"), help="the players' names")
    game.add_argument(
        "--score", nargs=2, type=int, metavar=("LIGHT", "DARK"), help="begin at this score"
    )
    game.add_argument(
        "--position",
        help="start from an XGID, OGID, GNU Backgammon ID or JSON, here or in a file; or an .xgp",
    )
    game.add_argument(
        "--first", choices=[*Side], type=str.lower, help="who starts, with no roll for it"
    )
    game.add_argument(
        "--new", action="store_true", help="give up a game or match that is under way"
    )


def options_from(args: argparse.Namespace, settings: Settings) -> PlayOptions:
    try:
        usual = _terms(argparse.Namespace(**dict.fromkeys(vars(args))), settings)
        terms = _terms(args, settings)
        start = None
        if args.position is not None:
            terms, start = _from_position(terms, args)
        if args.score:
            score = args.score[0], args.score[1]
            terms, start = start_at_score(start, terms, score, bool(args.crawford))
        if args.first:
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
    given = {
        term: vars(args)[term]
        for term in (*_SWITCHES, *HOUSE_RULES, "automatic_doubles")
        if vars(args)[term] is not None
    }
    if times := {term: vars(args)[term] for term in _CLOCK_TIMES if vars(args)[term] is not None}:
        given = {"clock": True} | given | times
    usual = replace(settings.game, **given)
    if _names_stakes(args):
        usual = replace(usual, match=args.match or 0, money=args.money)
    rules, name = (
        {rule: getattr(usual, rule) for rule in HOUSE_RULES},
        args.variant or usual.variant,
    )
    variant = variant_named(name, **rules) if name in VARIANTS else None
    if args.match is not None and args.match < 1:
        raise BadInput(f"a match is at least 1 point, not {args.match}")
    if args.money and variant and not variant.has_cube:
        raise BadInput(f"{variant.title} has no cube, so it has no money play")
    light, dark = args.names or usual.names
    terms = Terms(
        variant=variant,
        house_rules=ACEY_DEUCEY.with_house_rules(rules),
        length=usual.match,
        money=usual.money and (variant or BACKGAMMON).has_cube,
        crawford=usual.crawford,
        practice=usual.practice,
        record_only=usual.record_only,
        clock=usual.clock,
        clock_delay=usual.clock_delay,
        clock_reserve=usual.clock_reserve,
        jacoby=usual.jacoby,
        cubeless=usual.cubeless and usual.match > 0,
        beavers=usual.beavers or usual.raccoons,
        raccoons=usual.raccoons,
        automatic_doubles=usual.automatic_doubles,
        opening=Opening(args.opening or usual.opening),
        dice=_dice(args, usual),
        dice_on_checkers=usual.dice_on_checkers,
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


def _from_id(text: str, terms: Terms, args: argparse.Namespace) -> tuple[Terms, StartingPoint]:
    """The ID's match overrides that of the settings, and an option overrides both."""
    found = situation_from_id(text)
    if not _names_stakes(args):
        terms = replace(terms, length=0, money=False)
    terms, start, overrides_id = start_from_id(text, terms)
    if args.single_games:
        terms = replace(terms, length=0, money=False)
        start = StartingPoint(start.position, start.player, start.dice)
        overrides_id = bool(found.length or found.cube > 1 or found.is_doubled)
    if overrides_id:
        print("bgref: your terms are used, not the match of the ID", file=sys.stderr)
    return terms, start


def _from_position(terms: Terms, args: argparse.Namespace) -> tuple[Terms, StartingPoint]:
    text = position_text(args.position).strip().lstrip("\ufeff")
    if not re.search(r"""{\s*(["'}]|$)""", text):
        return _from_id(text, terms, args)
    # A title, a comment or a code fence may stand around it.
    text = text[text.index("{") : text.rfind("}") + 1 or None]
    try:
        return checked_start(StartingPoint(position_from_json(json.loads(text))), terms)
    except (json.JSONDecodeError, RecursionError) as error:
        raise BadInput(f"the position is not valid JSON: {error}") from error
