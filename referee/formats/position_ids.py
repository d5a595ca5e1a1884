"""GNU Backgammon IDs, XGIDs and OGIDs.

Light is XG's bottom player, GNU Backgammon's player 1 and OpenGammon's White.
"""

import base64
import re
from collections import Counter
from dataclasses import dataclass, replace

from referee.errors import InvalidPosition, InvalidPositionId
from referee.formats.pasted_ids import find_gnubg_id, find_ogid, find_xgid, tidied
from referee.rules.position import BAR, CHECKERS, Dice, Position, Side
from referee.rules.possible import check_possible
from referee.rules.variants import BACKGAMMON

_XG_BOARD = re.compile(r"[-a-pA-P]{26}")
_GNUBG_PLAYERS = (Side.DARK, Side.LIGHT)
_XG_PLAYERS = {1: Side.LIGHT, -1: Side.DARK}
_OG_PLAYERS = {"W": Side.LIGHT, "B": Side.DARK}
_CENTRED = 3
_PLAYING = 1
_XG_CUBE_LIMIT = 10  # as a power of two
# The fields of a match ID and their widths in bits, from the least significant.
_MATCH_ID = {
    "cube": 4,
    "cube_owner": 2,
    "on_roll": 1,
    "crawford": 1,
    "state": 3,
    "to_decide": 1,
    "doubled": 1,
    "resigned": 2,
    "first_die": 3,
    "second_die": 3,
    "length": 15,
    "dark_score": 15,
    "light_score": 15,
    "no_jacoby": 1,
}


@dataclass(frozen=True, slots=True)
class Situation:
    """A backgammon position with everything else that an ID holds."""

    position: Position
    player: Side = Side.LIGHT  # on roll
    dice: Dice | None = None  # None before the roll
    cube: int = 1
    cube_owner: Side | None = None
    score: tuple[int, int] = (0, 0)  # light's, dark's
    length: int = 0  # 0 for money play
    is_crawford: bool = False
    jacoby: bool = False
    is_doubled: bool = False  # `player` has doubled, and `cube` is still the value before that
    beavers: bool = False  # are allowed; only an XGID says


def gnubg_id(situation: Situation) -> str:
    """The position ID and the match ID, joined by a colon."""
    _check(situation)
    sides = (situation.player.opponent, situation.player)
    bits = "".join("1" * n + "0" for side in sides for n in situation.position.counts(side)[1:])
    owner, on_roll = situation.cube_owner, _GNUBG_PLAYERS.index(situation.player)
    first_die, second_die = sorted(situation.dice or (0, 0), reverse=True)
    fields = {
        "cube": situation.cube.bit_length() - 1,
        "cube_owner": _GNUBG_PLAYERS.index(owner) if owner else _CENTRED,
        "on_roll": on_roll,
        "crawford": situation.is_crawford,
        "state": _PLAYING,
        "to_decide": on_roll ^ situation.is_doubled,
        "doubled": situation.is_doubled,
        "first_die": first_die,
        "second_die": second_die,
        "length": situation.length,
        "dark_score": situation.score[1],
        "light_score": situation.score[0],
        "no_jacoby": bool(situation.length) or not situation.jacoby,
    }
    match = 0
    for name, width in reversed(_MATCH_ID.items()):
        match = match << width | fields.get(name, 0)
    return f"{_encode(int(bits[::-1], 2), 10)}:{_encode(match, 9)}"


def xgid(situation: Situation) -> str:
    _check(situation)
    sign = {side: number for number, side in _XG_PLAYERS.items()}
    dice = "".join(map(str, sorted(situation.dice or (0, 0), reverse=True)))
    fields = (
        xg_board(situation.position, Side.LIGHT),
        situation.cube.bit_length() - 1,
        sign[situation.cube_owner] if situation.cube_owner else 0,
        sign[situation.player],
        "D" if situation.is_doubled else dice,
        *situation.score,
        int(situation.is_crawford)
        if situation.length
        else situation.jacoby + 2 * situation.beavers,
        situation.length,
        _XG_CUBE_LIMIT,
    )
    return "XGID=" + ":".join(map(str, fields))


def situation_from_id(text: str) -> Situation:
    """Reads the ID of any kind that stands anywhere in `text`.

    A position ID alone is a money game with light to roll. An XGID's beaver or raccoon is read as
    the double that led to it.
    """
    text = tidied(text)
    if fields := find_xgid(text):
        situation = _from_xgid(*fields)
    elif fields := find_ogid(text):
        situation = _from_ogid(*fields)
    elif ids := find_gnubg_id(text):
        situation = _from_gnubg_id(*ids)
    else:
        raise InvalidPositionId(
            f"{text!r:.70} holds neither a GNU Backgammon ID, such as 4HPwATDgc/ABMA:cAkAAAAAAAAE, "
            "nor an XGID, such as XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10, nor an OGID"
        )
    _check(situation)
    return situation


def xg_board(position: Position, bottom: Side) -> str:
    """The first field of an XGID: the top bar, the bottom player's points 1-24, and its bar."""
    own, other = position.counts(bottom), position.counts(bottom.opponent)

    def letter(capitals: int, small: int) -> str:
        return chr(ord("A") + capitals - 1) if capitals else "-abcdefghijklmno"[small]

    points = (letter(own[point], other[BAR - point]) for point in range(1, BAR))
    return f"{letter(0, other[BAR])}{''.join(points)}{letter(own[BAR], 0)}"


def position_from_xg_board(letters: str) -> Position:
    """The inverse of `xg_board`, with light at the bottom. The position may be impossible."""
    if not _XG_BOARD.fullmatch(letters) or letters[0].isupper() or letters[BAR].islower():
        raise InvalidPositionId(f"{letters!r:.40} is not the board of an XGID")
    light = {i: ord(c) - ord("A") + 1 for i, c in enumerate(letters) if c.isupper()}
    dark = {BAR - i: ord(c) - ord("a") + 1 for i, c in enumerate(letters) if c.islower()}
    return Position.of(light, dark)


def position_from_gnubg_board(position_id: str, on_roll: Side) -> Position:
    """The position in the first half of a GNU Backgammon ID. It may be impossible."""
    runs = [len(run) for run in f"{_decode(position_id):080b}"[::-1].split("0")]
    if len(runs) < 2 * BAR or any(runs[2 * BAR :]):
        raise InvalidPositionId(f"the ID has more than {CHECKERS} checkers a side")
    other, own = (dict(enumerate(side, 1)) for side in (runs[:BAR], runs[BAR : 2 * BAR]))
    return Position.of(own, other) if on_roll is Side.LIGHT else Position.of(other, own)


def _from_xgid(board: str, cube: str, owner: str, turn: str, dice: str, *numbers: str) -> Situation:
    light_score, dark_score, rule, length = map(int, numbers)
    return Situation(
        position_from_xg_board(board),
        _XG_PLAYERS[int(turn)],
        (int(dice[0]), int(dice[1])) if dice[0] in "123456" else None,
        cube=1 << int(cube),
        cube_owner=_XG_PLAYERS.get(int(owner)),
        score=(light_score, dark_score),
        length=length,
        is_crawford=bool(length and rule & 1),
        jacoby=bool(not length and rule & 1),
        is_doubled=dice.isalpha(),
        beavers=not length and (bool(rule & 2) or dice in ("B", "R")),
    )


def _from_ogid(white: str, black: str, cube: str, *optional: str) -> Situation:
    """Each checker is a digit in base 27. White moves up from its bar at 0, and `q` is off."""
    dice, last, state, *numbers, length, _, checkers = (*optional, *[""] * 8)[:8]
    if checkers not in ("", str(CHECKERS)):
        raise InvalidPositionId(f"the ID is of a game with {checkers} checkers a side")
    light = Counter(BAR - int(digit, 27) for digit in white if digit != "q")
    dark = Counter(int(digit, 27) for digit in black if digit != "q")
    is_doubled = cube[-1] == "O" or state == "D"
    # The ID names whoever acted last, and that is the doubler while a double is on offer.
    player = _OG_PLAYERS.get(last, Side.DARK)
    return Situation(
        Position.of(light, dark),
        player if is_doubled else player.opponent,
        (int(dice[0]), int(dice[1])) if dice else None,
        cube=1 << int(cube[1:-1]),
        cube_owner=_OG_PLAYERS.get(cube[0]),
        score=(int(numbers[0] or 0), int(numbers[1] or 0)),
        length=int(re.split("[CLG]", length)[0] or 0),
        is_crawford="C" in length,
        is_doubled=is_doubled,
    )


def _from_gnubg_id(position_id: str, match_id: str | None) -> Situation:
    if match_id is None:
        return Situation(position_from_gnubg_board(position_id, Side.LIGHT))
    bits, fields = _decode(match_id), {}
    for name, width in _MATCH_ID.items():
        bits, fields[name] = divmod(bits, 1 << width)
    player, owner = _GNUBG_PLAYERS[fields["on_roll"]], fields["cube_owner"]
    situation = Situation(
        position_from_gnubg_board(position_id, player),
        player,
        cube=1 << fields["cube"],
        cube_owner=_GNUBG_PLAYERS[owner] if owner < len(_GNUBG_PLAYERS) else None,
        score=(fields["light_score"], fields["dark_score"]),
        length=fields["length"],
        is_crawford=bool(fields["length"] and fields["crawford"]),
        jacoby=not fields["length"] and not fields["no_jacoby"],
        is_doubled=bool(fields["doubled"]),
    )
    dice = (fields["first_die"], fields["second_die"])
    return replace(situation, dice=dice) if any(dice) else situation


def _check(situation: Situation) -> None:
    if any(situation.position.waiting):
        raise InvalidPositionId("an ID cannot hold Acey-Deucey checkers that are waiting to enter")
    if 0 < (checkers := situation.position.checkers(Side.LIGHT)) < CHECKERS:
        raise InvalidPositionId(f"an ID cannot say that the game has {checkers} checkers a side")
    try:
        check_possible(BACKGAMMON, situation.position)
    except InvalidPosition as error:
        raise InvalidPositionId(f"the ID's position is impossible: {error}") from None
    if situation.dice and not all(1 <= die <= 6 for die in situation.dice):
        raise InvalidPositionId(f"the ID's dice, {situation.dice}, are not from 1 to 6")
    if situation.is_doubled and situation.dice:
        raise InvalidPositionId("the ID has both a roll and a double on offer")
    if situation.cube not in (1 << power for power in range(1 << _MATCH_ID["cube"])):
        raise InvalidPositionId(f"an ID cannot hold a cube of {situation.cube}")
    if not all(0 <= n < 1 << _MATCH_ID["length"] for n in (*situation.score, situation.length)):
        raise InvalidPositionId("an ID cannot hold this score or match length")
    if 0 < situation.length <= max(situation.score):
        raise InvalidPositionId(f"at the ID's score a match to {situation.length} is over")


def _encode(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")


def _decode(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=" * (-len(text) % 4)), "little")
