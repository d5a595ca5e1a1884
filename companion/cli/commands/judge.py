"""`bgref judge`: the rules for other programs, one JSON object a line."""

import argparse
import io
import json
from collections.abc import Iterator
from typing import Any

from companion.speech import first_telling, language_code, languages, word_ruling
from companion.system.errors import BadInput
from companion.system.streams import json_lines, standard_input
from referee.errors import InvalidPosition, RefereeError
from referee.formats.json_values import dice_from_json, position_from_json, position_to_json
from referee.rules.faults import judge
from referee.rules.plays import legal_results
from referee.rules.position import Position, Side
from referee.rules.possible import check_possible
from referee.rules.steps import notation, place_name
from referee.rules.variants import HOUSE_RULES, Variant, variant_named

LONGEST_LINE = 65_536


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", type=language_code, choices=languages(), default="en", help="of the messages"
    )
    parser.add_argument("--json", action="store_true", help="accepted; the output is always JSON")
    parser.epilog = (
        'A line is {"variant": "backgammon" or another game, "before": POSITION, "player": '
        '"light" or "dark", "dice": [3, 1]}, and gets the legal results. With "after": POSITION it '
        'gets a verdict. A POSITION is {"light": [26 counts], "dark": [26 counts]}: borne off, '
        "points 1-24 in that side's own numbers, and the bar."
    )


def run(args: argparse.Namespace) -> int:
    failures, first = 0, ""
    for number, line in enumerate(_lines(), 1):
        if not line.strip() and len(line) <= LONGEST_LINE:
            continue
        try:
            answer = _answer(_question(line), args.language)
        except (BadInput, RefereeError) as error:
            answer = {"error": str(error)}
            failures, first = failures + 1, first or f"line {number}: {error}"
        print(json.dumps(answer), flush=True)
    if failures:
        raise BadInput(first + (f" (and {failures - 1} more)" if failures > 1 else ""))
    return 0


def _lines() -> Iterator[str]:
    """Each line of standard input, as it arrives. An overlong one is cut short."""
    source = io.BufferedReader(io.FileIO(standard_input().fileno(), closefd=False))
    text = json_lines(source)
    while line := text.readline(LONGEST_LINE + 1):
        yield line.lstrip("\ufeff") if len(line) <= LONGEST_LINE else line
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)


def _question(line: str) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise BadInput(f"a line may have at most {LONGEST_LINE} characters")
    try:
        question = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"not JSON: {getattr(error, 'msg', 'too deep or too long')}") from None
    if not isinstance(question, dict):
        raise BadInput("a line must be a JSON object")
    for key in ("variant", "before", "player", "dice"):
        if key not in question:
            raise BadInput(f'"{key}" is missing')
    return question


def _answer(question: dict[str, Any], language: str) -> dict[str, Any]:
    house_rules = {rule: question.get(rule, False) for rule in HOUSE_RULES}
    for rule, value in house_rules.items():
        if not isinstance(value, bool):
            raise BadInput(f'"{rule}" must be true or false')
    variant = variant_named(_word(question["variant"]), **house_rules)
    player = _word(question["player"])
    if player not in tuple(Side):
        raise BadInput(f"the player must be 'light' or 'dark', not {player!r:.40}")
    before = _position(question, "before", possible_in=variant)
    turn = (variant, before, Side(player), dice_from_json(question["dice"]))
    if "after" not in question:
        return {"results": [position_to_json(result) for result in legal_results(*turn)]}
    ruling = judge(*turn, _position(question, "after"))
    return {
        "verdict": "legal" if ruling.is_legal else "illegal",
        "fault": ruling.fault,
        "message": word_ruling(ruling, language),
        "spoken": first_telling(ruling, language),
        "played": notation(ruling.steps),
        "put_back": [
            {"side": shift.side, "from": place_name(shift.source), "to": place_name(shift.target)}
            for shift in ruling.put_back
        ],
        "dice_left": ruling.dice_left,
        "nearest": position_to_json(ruling.nearest),
    }


def _word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _position(question: dict[str, Any], key: str, possible_in: Variant | None = None) -> Position:
    try:
        position = position_from_json(question[key])
        if possible_in:
            check_possible(possible_in, position)
    except InvalidPosition as error:
        raise BadInput(f'"{key}": {error}') from None
    return position
