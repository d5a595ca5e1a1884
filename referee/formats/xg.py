"""Reads eXtreme Gammon's `.xg` matches and `.xgp` positions.

After a header and a thumbnail come zlib streams: the match, as records of one size, and its
comments, as rich text. Player 1 is on the left. `xgparse` knows the fields of each record.
"""

import contextlib
import struct
import zlib
from io import BytesIO
from typing import Any

from referee.errors import InvalidMatchFile
from referee.formats.sheet import (
    LEFT,
    RIGHT,
    GameSheet,
    Kind,
    MatchSheet,
    Written,
    comment_lines,
)
from referee.formats.text import LARGEST_UNPACKED
from referee.rules.position import BAR, OFF, Position, Side
from referee.rules.possible import is_possible
from referee.rules.steps import Step
from referee.rules.variants import BACKGAMMON

_HEADER_SIZE, _RECORD_SIZE = 8232, 2560
_THUMBNAIL_SIZE = slice(20, 24)  # in the header
_RECORD_TYPE, _DATE, _MAGIC = 8, slice(128, 136), slice(556, 560)  # in the first record
_GAME_HEADER, _CUBE, _MOVE, _GAME_FOOTER = 1, 2, 3, 4
_SIDES = {1: LEFT, -1: RIGHT}
_VARIATIONS = {0: "Backgammon", 1: "Nackgammon", 2: "Hypergammon", 3: "LongGammon"}
_MONEY_LENGTH = 99999
_WHOLE_MATCH = 999  # times the cube, as the points of a match that was given up
_ILLEGAL = 2
_ANSWERS = {0: Kind.DROP, 1: Kind.TAKE, 2: Kind.BEAVER}


def is_xg(data: bytes) -> bool:
    return data.startswith(b"RGMH")


def read_xg(data: bytes) -> MatchSheet:
    """Raises `InvalidMatchFile` if no match can be unpacked."""
    from xgparse import xgstruct  # here, since most commands read no such file

    streams, is_whole = _unpacked(data)
    matches = (stream for stream in streams if stream[_MAGIC] == b"DMLI")
    match = max(matches, key=len, default=b"")  # an index file repeats its first and last records
    if len(match) < _RECORD_SIZE:
        raise InvalidMatchFile("this eXtreme Gammon file is damaged, or holds no match")
    header = xgstruct.HeaderMatchEntry.from_stream(BytesIO(_with_valid_date(match[:_RECORD_SIZE])))
    reader = _Reader(header, next((each for each in streams if b"{\\rtf" in each[:20]), b""))
    kinds = {
        _GAME_HEADER: (xgstruct.HeaderGameEntry, reader.begin_game),
        _CUBE: (xgstruct.CubeEntry, reader.cube),
        _MOVE: (xgstruct.MoveEntry, reader.move),
        _GAME_FOOTER: (xgstruct.FooterGameEntry, reader.end_game),
    }
    types = match[_RECORD_TYPE::_RECORD_SIZE][: len(match) // _RECORD_SIZE]
    for index, kind in enumerate(types):
        if kind in kinds and (reader.sheet.games or kind == _GAME_HEADER):
            fields, take = kinds[kind]
            stream = BytesIO(match[index * _RECORD_SIZE : (index + 1) * _RECORD_SIZE])
            record = fields.from_stream(stream, header.version)
            if kind == _MOVE and _MOVE in types[index + 1 : index + 3]:
                record.played = True  # whatever its flag says, since the game goes on
            reader.sheet.last_line = index + 1
            take(record, index + 1)
    reader.finish()
    if not is_whole and match is streams[-1]:
        reader.sheet.defect = "the file is cut short"
    return reader.sheet


def _unpacked(data: bytes) -> tuple[list[bytes], bool]:
    """The streams, and whether the last is whole.

    The index at the end of the file is not used, so that a file that was cut short can be read.
    """
    rest = data[_HEADER_SIZE + int.from_bytes(data[_THUMBNAIL_SIZE], "little") :]
    if rest[_MAGIC] == b"DMLI":  # stored with no compression
        return [rest], True
    streams: list[bytes] = []
    room, is_whole = LARGEST_UNPACKED, True
    with contextlib.suppress(zlib.error):
        while rest and is_whole and len(streams) < 10:
            unpacker = zlib.decompressobj()
            streams.append(unpacker.decompress(rest, room))
            rest, room, is_whole = unpacker.unused_data, room - len(streams[-1]), unpacker.eof
            if room <= 0:
                raise InvalidMatchFile(f"it unpacks to over {LARGEST_UNPACKED // 1_000_000} MB")
    return streams, is_whole


def _with_valid_date(record: bytes) -> bytes:
    """The date counts days from 1899, and the library fails on one that is out of range."""
    (days,) = struct.unpack("<d", record[_DATE])
    return (
        record if 0 <= days < 100_000 else record[: _DATE.start] + bytes(8) + record[_DATE.stop :]
    )


class _Reader:
    """Takes the records in order."""

    def __init__(self, header: Any, comments: bytes) -> None:
        self._header, self._comments = header, comments.decode("cp1252", "replace").split("\r\n")
        self._names = (
            _text(header.player1, header.s_player1),
            _text(header.player2, header.s_player2),
        )
        self._game_header: Any = None
        self._idle_cube: Any = None  # the game's first cube record, if it is no double
        self._waiting: tuple[str, ...] = ()  # comments on a turn without a double, for its play
        is_money = header.match_length in (0, _MONEY_LENGTH)
        switches = {"Jacoby": header.jacoby, "Beaver": header.beaver}
        switches = switches if is_money else {"Crawford": header.crawford}
        tags = {
            "Site": _text(header.location, header.s_location),
            "Event": _text(header.event, header.s_event),
            "Round": _text(header.round, header.s_round),
            "EventDate": header.date[:10] if header.date > "1900" else "",
            "Variation": _VARIATIONS.get(header.variation, f"variation {header.variation}"),
            "AutoDoubles": str(max(header.auto_double_max, 1)) if header.auto_double else "",
            "Transcriber": _text(header.transcriber, ""),
        } | {name: "On" if is_on else "Off" for name, is_on in switches.items()}
        self.sheet = MatchSheet(0 if is_money else header.match_length, tags)

    def begin_game(self, record: Any, line: int) -> None:
        self._close_game()
        score = max(record.score1, 0), max(record.score2, 0)
        number = record.game_number if record.game_number > 0 else len(self.sheet.games) + 1
        game = GameSheet(number, line, score, self._names, record.crawford_apply)
        if not self.sheet.games:
            game.heading += self._comment(self._header.comment_header_match)
        game.heading += self._comment(record.comment_header_game)
        self.sheet.games.append(game)
        self._game_header, self._idle_cube = record, None

    def cube(self, record: Any, line: int) -> None:
        side, game = _SIDES.get(record.active_p), self.sheet.games[-1]
        self._waiting += self._comment(record.comment_cube)
        if side is None or record.double != 1:
            self._idle_cube = self._idle_cube or (record if side else None)
            return
        self._board(record.position, record.cube_b, record.edited_cube, line)
        game.add(Written(Kind.DOUBLE, side, line, comments=self._taken_comments()))
        for answer in (record.take, record.beaver_r, record.raccoon_r):
            side = side.opponent
            if answer in _ANSWERS:
                game.add(Written(_ANSWERS[answer], side, line))
            if _ANSWERS.get(answer) is not Kind.BEAVER:
                break

    def move(self, record: Any, line: int) -> None:
        side, game = _SIDES.get(record.active_p), self.sheet.games[-1]
        self._waiting += self._comment(record.comment_move)
        self._board(record.position_i, record.cube_a, record.edited_move, line)
        if side is None or not all(1 <= die <= 6 for die in record.dice):
            if record.played and _steps(record.moves):
                game.add(Written(Kind.UNREADABLE, side, line, f"a roll of {record.dice}"))
            return
        after = _position(record.position_end, side) if record.played else None
        after = after if after and is_possible(BACKGAMMON, after) else None
        entry = Written(
            Kind.ROLL,
            side,
            line,
            dice=record.dice,
            steps=_steps(record.moves) if record.played else (),
            position=after,
            is_marked=after is not None and record.invalid_m == _ILLEGAL,
            comments=self._taken_comments(),
        )
        game.add(entry)

    def end_game(self, record: Any, line: int) -> None:
        self._close_game()
        game, side, points = self.sheet.games[-1], _SIDES.get(record.winner), record.points_won
        if side and game.score:
            gain = (
                record.score1g - game.score[0] if side is LEFT else record.score2g - game.score[1]
            )
            # A match's last score is capped at its length, so there the points say more.
            if gain > 0 and not (self.sheet.length and 0 < points < _WHOLE_MATCH):
                points = gain
            if points > 0:
                game.add(Written(Kind.WIN, side, line, number=points))
        game.add_comments(*self._comment(self._game_header.comment_footer_game))

    def finish(self) -> None:
        self._close_game()
        for game in self.sheet.games[-1:]:
            game.add_comments(*self._comment(self._header.comment_footer_match))

    def _close_game(self) -> None:
        """A saved cube decision has a position and no play."""
        for game in self.sheet.games[-1:]:
            if not game.entries and (cube := self._idle_cube):
                self._board(cube.position, cube.cube_b, True, game.line)
                game.add(Written(Kind.ROLL, _SIDES[cube.active_p], game.line))
            game.add_comments(*self._taken_comments())

    def _board(self, counts: tuple[int, ...], cube: int, is_edited: bool, line: int) -> None:
        """`cube` is a power of two, negative if player 2 owns it. Automatic doubles are apart."""
        game = self.sheet.games[-1]
        is_set = is_edited or not game.entries
        power = abs(cube) + max(self._game_header.number_of_auto_doubles, 0)
        owner = None if cube == 0 else LEFT if cube > 0 else RIGHT
        position = _position(counts, LEFT) if any(counts) else None
        number = 1 << min(power, 20) if is_set else 0
        if position or is_set:
            game.add(
                Written(
                    Kind.SET_POSITION,
                    owner,
                    line,
                    number=number,
                    position=position,
                    is_marked=is_set,
                )
            )

    def _comment(self, index: int) -> tuple[str, ...]:
        from striprtf.striprtf import rtf_to_text

        if not 0 <= index < len(self._comments):
            return ()
        try:
            rich = self._comments[index].replace("\x01\x02", "\r\n")
            text = rtf_to_text(rich, errors="replace")  # type: ignore[no-untyped-call]
        except (ValueError, LookupError):  # rich text that is garbled
            return ()
        return comment_lines(_text(text, ""))

    def _taken_comments(self) -> tuple[str, ...]:
        comments, self._waiting = self._waiting, ()
        return comments


def _text(wide: str, narrow: str) -> str:
    """The library hands over UTF-16 units and, from XG 1, bytes as characters."""
    whole = wide.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return whole or narrow.encode("latin-1").decode("cp1252", "replace")


def _position(counts: tuple[int, ...], side: Side) -> Position:
    """`counts` go by the points of `side`, whose checkers are positive; 0 is the other's bar."""
    own = {point: count for point, count in enumerate(counts) if count > 0}
    other = {BAR - point: -count for point, count in enumerate(counts) if count < 0}
    return Position.of(own, other) if side is LEFT else Position.of(other, own)


def _steps(moves: tuple[int, ...]) -> tuple[Step, ...]:
    """Points count from 0. A source of -1 ends the list, and so does a step that goes nowhere."""
    steps = []
    for source, target in zip(moves[::2], moves[1::2], strict=True):
        if source == target or not (0 <= source < BAR and target < BAR - 1):
            break
        steps.append(Step(source + 1, max(target + 1, OFF)))
    return tuple(steps)
