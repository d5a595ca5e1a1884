"""The options of `bgref play` that choose an opponent and a coach."""

import argparse
from dataclasses import replace

from companion.settings.schema import CoachSettings
from referee.match import Terms
from referee.match.assistance import Coaching, Level
from referee.rules.position import Side


def add_coach_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the opponent and the coach")
    group.add_argument(
        "--opponent", choices=[*Level, "off"], type=str.lower, help="play the box, at this level"
    )
    group.add_argument(
        "--box-plays", choices=[*Side], type=str.lower, help="its colour (default: dark)"
    )
    group.add_argument(
        "--coach",
        choices=[*Coaching],
        type=str.lower,
        help="hints when asked for; the tutor also warns of blunders",
    )
    group.add_argument(
        "--both-agree", action="store_true", help="to the coach, in a match between two people"
    )


def with_coach_options(terms: Terms, args: argparse.Namespace, usual: CoachSettings) -> Terms:
    opponent = args.opponent or usual.opponent
    return replace(
        terms,
        opponent=None if opponent == "off" else Level(opponent),
        box_plays=Side(args.box_plays or usual.box_plays),
        coaching=Coaching(args.coach or usual.help),
        both_agree=bool(args.both_agree),
    )
