"""Reads BGBlitz's `.bgf` matches: a line of JSON, then JSON or Smile, which may be compressed.

Green is on the left.
"""

import json
import re
import zlib
from typing import Any

from referee.errors import InvalidMatchFile
from referee.formats.sheet import LEFT, RIGHT, GameSheet, Kind, MatchSheet, Written, comment_lines
from referee.formats.text import LARGEST_UNPACKED
from referee.rules.position import BAR, OFF, Position, Side
from referee.rules.steps import Step
from referee.rules.variants import VARIANTS

_SIDES = {-1: LEFT, 1: RIGHT}
_NO_ROLL = 7  # as the green die: the red one is then one of these codes
_ACTIONS = {1: Kind.DOUBLE, 2: Kind.TAKE, 3: Kind.DROP}
_WON, _NO_MOVE, _RESIGNED = 4, 5, 9
_ASIDES = (_WON, _RESIGNED, 6, 8)
_SMILE = b":)\n"
_SHARES_ALL = b"\x03"  # the library confuses the flags for shared names and shared values
_TAGS = {"Site": "site", "Event": "event", "Round": "round", "EventDate": "date"}
_SWITCHES = {"Crawford": "useCrawford", "Jacoby": "useJacoby", "Beaver": "useBeaver"}


def is_bgf(data: bytes) -> bool:
    return bool(re.match(rb'\{[^\n]{0,200}("BGF"|"useSmile")', data))


def read_bgf(data: bytes) -> MatchSheet:
    """Raises `InvalidMatchFile` if no match can be unpacked."""
    try:
        return _sheet(_decoded(data.partition(b"\n")[2]))
    except InvalidMatchFile:
        raise
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
        zlib.error,
    ):
        raise InvalidMatchFile("this BGBlitz file is damaged, or holds no match") from None


def _decoded(body: bytes) -> Any:
    from newsmile import SmileDecoder  # here, since most commands read no such file

    if not body.startswith((_SMILE, b"{")):
        unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # gzip or zlib
        body = unpacker.decompress(body, LARGEST_UNPACKED)
        if unpacker.unconsumed_tail:
            raise InvalidMatchFile(f"it unpacks to over {LARGEST_UNPACKED // 1_000_000} MB")
    if body.startswith(_SMILE):
        return SmileDecoder().decode(_SMILE + _SHARES_ALL + body[len(_SMILE) + 1 :])
    return json.loads(body)


def _sheet(match: Any) -> MatchSheet:
    games = match["games"]
    tags = {name: str(match.get(key) or "") for name, key in _TAGS.items()}
    tags |= {name: "On" if match[key] else "Off" for name, key in _SWITCHES.items() if key in match}
    if match.get("useCube") is False:
        tags["CubeLimit"] = "1"
    if (mode := match.get("gameMode")) and games:
        known = (v.title for v in VARIANTS.values() if v.start == _position(games[0]["initial"]))
        tags["Variation"] = next(known, f"BGBlitz's game mode {mode}")
    sheet = MatchSheet(int(match.get("matchlen", 0)), tags)
    names = str(match.get("nameGreen") or ""), str(match.get("nameRed") or "")
    scores = [(int(game.get("scoreGreen", 0)), int(game.get("scoreRed", 0))) for game in games]
    scores.append((int(match.get("finalGreen", 0)), int(match.get("finalRed", 0))))
    for index, game in enumerate(games):
        written = GameSheet(index + 1, 1, scores[index], names, bool(game.get("isCrawford")))
        written.heading += _comments(match) * (index == 0) + _comments(game)
        _read_game(written, game)
        gains = {side: scores[index + 1][n] - scores[index][n] for n, side in enumerate(Side)}
        _read_result(written, game, gains)
        sheet.games.append(written)
    return sheet


def _read_game(sheet: GameSheet, game: Any) -> None:
    if start := game.get("initial"):
        owner, cube = _SIDES.get(start.get("cubeOwner")), int(start.get("cube", 1))
        position = _position(start) if start.get("points") else None
        sheet.add(Written(Kind.SET_POSITION, owner, 1, number=cube, position=position))
    for line, move in enumerate(game.get("moves", ()), 1):
        side, code = _SIDES.get(move.get("player")), move.get("red")
        dice = move.get("green"), code
        ways = list(zip(move.get("from", ()), move.get("to", ()), strict=True))
        if dice == (_NO_ROLL, _NO_MOVE):
            dice, ways = ways[0], []
        steps = tuple(Step(int(way[0]), max(int(way[1]), OFF)) for way in ways if way[0] != -1)
        is_on_board = all(OFF < step.source <= BAR and step.target < BAR for step in steps)
        if side and is_on_board and all(die in range(1, 7) for die in dice):
            sheet.add(
                Written(Kind.ROLL, side, line, dice=(int(dice[0]), int(dice[1])), steps=steps)
            )
        elif side and dice[0] == _NO_ROLL and code in _ACTIONS:
            sheet.add(Written(_ACTIONS[code], side, line))
        elif steps or (dice[0] == _NO_ROLL and code not in _ASIDES):
            sheet.add(Written(Kind.UNREADABLE, side, line, f"a move with the dice {dice}"))
        sheet.add_comments(*_comments(move))


def _read_result(sheet: GameSheet, game: Any, gains: dict[Side, int]) -> None:
    """BGBlitz may leave the points of a last game at 0, and then only the final score has them."""
    moves = game.get("moves", ())
    marks = {m.get("red"): _SIDES.get(m.get("player")) for m in moves if m.get("green") == _NO_ROLL}
    resigner, gainer = marks.get(_RESIGNED), next((side for side in Side if gains[side] > 0), None)
    winner = gainer or marks.get(_WON) or (resigner and resigner.opponent)
    if winner and (points := int(game.get("wonPoints") or gains[winner])) > 0:
        sheet.add(Written(Kind.WIN, winner, len(moves), number=points))


def _position(start: Any) -> Position:
    """The points go by red's numbers, with green's checkers positive. Then come the two bars."""
    *points, green_bar, red_bar = map(int, start["points"][: BAR + 1])
    green = {BAR - point: count for point, count in enumerate(points, 1) if count > 0}
    red = {point: -count for point, count in enumerate(points, 1) if count < 0}
    return Position.of(green | {BAR: abs(green_bar)}, red | {BAR: abs(red_bar)})


def _comments(part: Any) -> tuple[str, ...]:
    text = part.get("comment")
    return comment_lines(text) if isinstance(text, str) else ()
