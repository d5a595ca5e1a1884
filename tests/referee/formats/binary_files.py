"""Writes `.xg` and `.bgf` files, from the published layouts and with no code of the readers."""

import gzip
import json
import struct
import zlib

from newsmile import SmileEncoder

from referee import CubeAction, CubeEntry, Play, Side, UnplayedRoll
from referee.formats.turns import turns_of
from referee.match.record import Acceptance

SIGN = {Side.LIGHT: 1, Side.DARK: -1, None: 0}
_XG_ANSWERS = {"drop": 0, "take": 1, "beaver": 2, "raccoon": 2}


def xg_record(kind, *fields):
    """Each field is an offset, a `struct` format and its values."""
    record = bytearray(2560)
    record[8] = kind
    for offset, form, *values in fields:
        struct.pack_into(f"<{form}", record, offset, *values)
    return record


def xg_board(position, side=Side.LIGHT):
    own, other = position.counts(side), position.counts(side.opponent)
    return [-other[25], *(own[p] - other[25 - p] for p in range(1, 25)), own[25]]


def xg_records(record):
    """The records of a match, and its comments. Those on an answer to a double are left out."""
    comments = []

    def comment(texts):
        comments.extend(["\n".join(texts)] if texts else [])
        return len(comments) - 1 if texts else -1

    variation = {"backgammon": 0, "nackgammon": 1, "longgammon": 3}[record.variant.name]
    records = [
        xg_record(
            0,
            (
                92,
                "ii3?",
                record.length or 99999,
                variation,
                record.crawford,
                record.jacoby,
                record.beavers,
            ),
            (128, "d", 45725.5),
            (552, "i4s", 30, b"DMLI"),
            (576, "ii", -1, -1),
            (880, "258s258s", *(name.encode("utf-16-le") for name in record.names)),
        )
    ]
    for number, game in enumerate(record.games, 1):
        automatic = 0 if game.cube_owner else game.cube.bit_length() - 1
        cube = (game.cube.bit_length() - 1) * SIGN[game.cube_owner]
        records.append(
            xg_record(
                1,
                (12, "ii?", *game.score, game.is_crawford),
                (48, "i4xiii", number, -1, -1, automatic),
            )
        )
        turns = list(turns_of(record.variant, game))
        for index, turn in enumerate(turns):
            entry, side = turn.entry, getattr(turn.entry, "player", None)
            if entry == CubeEntry(side, CubeAction.DOUBLE):
                answers = []
                for later in turns[index + 1 :]:
                    if getattr(later.entry, "action", "double") == "double":
                        break
                    answers.append(_XG_ANSWERS[later.entry.action])
                answers += [1] * (answers[-1:] == [2]) + [-1] * 3
                fields = (12, "6i26b", SIGN[side], 1, *answers[:3], cube, *xg_board(turn.before))
                records.append(xg_record(2, fields, (292, "i", comment(turn.comments))))
            elif isinstance(entry, Play | UnplayedRoll):
                idle = (12, "6i26b", SIGN[side], 0, -1, -1, -1, cube, *xg_board(turn.before))
                records.append(xg_record(2, idle, (292, "i", -1)))
                moves = [point - 1 for s in turn.steps or () for point in (s.source, s.target)]
                after = xg_board(entry.after, side) if isinstance(entry, Play) else [0] * 26
                is_illegal = getattr(entry, "acceptance", None) is Acceptance.LET_STAND
                move = xg_record(
                    3,
                    (9, "52b", *xg_board(turn.before), *after),
                    (64, "12i", SIGN[side], *[*moves, *[-1] * 8][:8], *entry.dice, cube),
                    (2308, "?", isinstance(entry, Play)),
                    (2480, "i", 2 * is_illegal),
                    (2524, "i", comment(turn.comments)),
                )
                records.append(move)
        if result := game.result:
            score = [*game.score]
            score[game.person(result.winner)] += result.points
            score = [min(points, record.length or points) for points in score]
            records.append(xg_record(4, (12, "ii4xii", *score, SIGN[result.winner], result.points)))
    return records, comments


def xg_file(records, comments=()):
    def rich(text):
        plain = "".join(c if c.isalnum() and c.isascii() else f"\\u{ord(c)}?" for c in text)
        return (
            "{\\rtf1\\ansi{\\fonttbl{\\f0 Tahoma;}}\x01\x02\\pard " + plain + "\\par\x01\x02}\r\n"
        )

    thumbnail = b"\xff\xd8 a picture"
    header = struct.pack("<4siiQi", b"RGMH", 1, 8232, 0, len(thumbnail)).ljust(8232, b"\0")
    streams = [b"".join(records), records[0] + records[-1], "".join(map(rich, comments)).encode()]
    return header + thumbnail + b"".join(map(zlib.compress, streams)) + bytes(36)


def bgf_match(record):
    def move(side, green, red, steps=()):
        ways = [*steps, *[(-1, -1)] * 4][:4]
        fields = {"player": -SIGN[side], "green": green, "red": red}
        return fields | {"from": [way[0] for way in ways], "to": [way[1] for way in ways]}

    games = []
    for game in record.games:
        moves = []
        for turn in turns_of(record.variant, game):
            entry = turn.entry
            if isinstance(entry, CubeEntry):
                moves.append(
                    move(entry.player, 7, ["double", "take", "drop"].index(entry.action) + 1)
                )
            elif isinstance(entry, Play) and turn.steps:
                moves.append(
                    move(entry.player, *entry.dice, [(s.source, s.target) for s in turn.steps])
                )
            elif isinstance(entry, Play):
                moves.append(move(entry.player, 7, 5, [entry.dice]))
            else:
                moves.append(move(entry.player, 7, 9))
        board = xg_board(game.start, Side.DARK)
        points = [*(-count for count in board[1:25]), -board[0], board[25], 0, 0]
        games.append({
            "scoreGreen": game.score[0],
            "scoreRed": game.score[1],
            "isCrawford": game.is_crawford,
            "wonPoints": 0 if game is record.games[-1] else game.result.points,
            "initial": {"points": points, "cube": game.cube, "cubeOwner": -SIGN[game.cube_owner]},
            "moves": [*moves, move(game.result.winner, 7, 4)],
        })  # fmt: skip
    return {
        "matchlen": record.length,
        "gameMode": int(record.variant.name != "backgammon"),
        "nameGreen": record.names[0],
        "nameRed": record.names[1],
        "date": "Mar 9, 2025",
        "useCube": record.uses_cube,
        "useCrawford": record.crawford,
        "useJacoby": record.jacoby,
        "finalGreen": record.score[0],
        "finalRed": record.score[1],
        "luck": {"luckPlain": -0.0123456789},
        "games": games,
    }


def bgf_file(match, *, smile=True, compress=True):
    body = json.dumps(match).encode()
    if smile:  # BGBlitz's header says that names are shared, and values not
        body = b":)\n\x01" + bytes(SmileEncoder(float_precision=8).encode(match))[4:]
    header = {"format": "BGF", "version": "1.0", "compress": compress, "useSmile": smile}
    return json.dumps(header).encode() + b"\n" + (gzip.compress(body) if compress else body)
