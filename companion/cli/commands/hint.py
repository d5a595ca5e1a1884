"""`bgref hint`: the best plays, or the right cube action, in one position."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import accumulate

from companion.analysis.engine import Engine, RankedPlay
from companion.analysis.review.report import Json, steps_to
from companion.analysis.review.text import CUBE_ADVICE, chances_text
from companion.cli.commands.plies_option import add_plies_option
from companion.cli.output import show
from companion.cli.variant_options import add_variant_options, chosen_variant
from companion.runtime.board_text import board_lines
from companion.storage.match_file import position_text
from companion.system.errors import BadInput
from referee.errors import InvalidPositionId
from referee.formats.json_values import position_to_json
from referee.formats.position_ids import Situation, situation_from_id
from referee.rules.steps import notation
from referee.rules.variants import BACKGAMMON

_AT_FULL_DEPTH = 12
_SHOWN = 8


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "position",
        metavar="POSITION",
        nargs="+",
        help="an XGID, OGID or GNU Backgammon ID, or a file",
    )
    add_plies_option(parser)
    add_variant_options(parser, "by default backgammon")
    parser.add_argument("--cubeless", action="store_true", help="the game is played with no cube")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.epilog = "An ID without dice asks about the cube."


def run(args: argparse.Namespace) -> int:
    try:
        situation = situation_from_id(position_text(" ".join(args.position)))
    except InvalidPositionId as error:
        raise BadInput(str(error)) from None
    if BACKGAMMON.winner(situation.position):
        raise BadInput("the game is over in this position")
    variant = chosen_variant(args) or BACKGAMMON
    uses_cube = variant.has_cube and not args.cubeless
    if not variant.suits_engine:
        raise BadInput(f"the engine cannot analyse {variant.name}")
    if not (uses_cube or situation.dice):
        raise BadInput("the ID has no dice, and with no cube there is nothing else to decide")
    with Engine() as engine:
        if situation.dice:
            plays = engine.plays(
                situation if uses_cube else replace(situation, jacoby=False),
                plies=args.plies,
                uses_cube=uses_cube,
                at_least=_AT_FULL_DEPTH,
                variant=variant,
            )
            hint = _plays(situation, plays)
        else:
            hint = _cube(engine, situation, args.plies)
    hint |= {"player": situation.player, "dice": situation.dice, "plies": args.plies}
    show(json.dumps(hint) if args.json else "\n".join(_lines(situation, hint)))
    return 0


def _plays(situation: Situation, plays: tuple[RankedPlay, ...]) -> Json:
    # A play that was dismissed at a glance is never shown above one that was looked into.
    equities = accumulate((play.equity for play in plays), min)
    return {
        "plays": [
            {
                "steps": notation(steps_to(situation, play)),
                "equity": round(equity, 4),
                "chances": _rounded(asdict(play.chances)),
                "plies": play.plies,
                "position": position_to_json(play.after),
            }
            for play, equity in zip(plays, equities, strict=True)
        ]
    }


def _cube(engine: Engine, situation: Situation, plies: int) -> Json:
    cube = engine.cube(situation, plies=plies)
    equities = {"no-double": cube.no_double}
    if cube.may_double:
        equities |= {"double-take": cube.take, "double-pass": cube.drop}
    return {
        "cube": cube.advice,
        "may_double": cube.may_double,
        "answer": ("take" if cube.is_take else "drop") if cube.may_double else None,
        "equities": _rounded(equities),
        "chances": _rounded(asdict(cube.chances)),
    }


def _rounded(figures: dict[str, float]) -> dict[str, float]:
    return {name: round(figure, 4) for name, figure in figures.items()}


def _lines(situation: Situation, hint: Json) -> Iterator[str]:
    player = situation.player.title()
    yield from board_lines(situation.position, situation.player)
    if situation.dice is None:
        yield f"\n{player} is on roll, and {chances_text(hint['chances'])}."
        for action, equity in hint["equities"].items():
            yield f"  {CUBE_ADVICE[action]:<12}  {equity:+.3f}"
        yield f"{CUBE_ADVICE[hint['cube']]}." if hint["may_double"] else f"{player} cannot double."
        if situation.is_doubled and hint["answer"]:
            yield f"{situation.player.opponent.title()} should {hint['answer']}."
        return
    plays, roll = hint["plays"], f"{max(situation.dice)}-{min(situation.dice)}"
    yield f"\n{player} to play {roll}" if plays else f"\n{player} cannot move with {roll}."
    width = max((len(play["steps"]) for play in plays[:_SHOWN]), default=0)
    for rank, play in enumerate(plays[:_SHOWN], 1):
        behind = f"({play['equity'] - plays[0]['equity']:+.3f})" if rank > 1 else ""
        figures = f"{play['equity']:+.3f} {behind:<8}  wins {play['chances']['win']:.1%}"
        yield f"{rank}. {play['steps']:<{width}}  {figures}"
    if len(plays) > _SHOWN:
        yield f"and {len(plays) - _SHOWN} more, which --json lists"
