"""Reads a `.mat` file as score sheets: its matches, their headers, games and comments."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from referee.errors import InvalidMatchFile, InvalidPositionId
from referee.formats.header import TAG, tag
from referee.formats.mat.columns import Rows, placed_entries
from referee.formats.mat.decoding import lines_of
from referee.formats.mat.entries import split_row
from referee.formats.mat.free_text import (
    CENTRED,
    CORRECTED,
    GAMMONS_COUNT,
    concession_note,
    read_comments,
    safe_names,
)
from referee.formats.position_ids import position_from_xg_board
from referee.formats.sheet import GARBLED_BOARD, LEFT, RIGHT, GameSheet, Kind, MatchSheet, Written

_LONGEST_LINE = 1000
_MOST_WRAPS = 6
_LENGTH = re.compile(r"([0-9]{1,5}) +point +match\b", re.I)
_GAME = re.compile(r"game +([0-9]{1,5})\W*$", re.I)
_NAMES = re.compile(r"(.*?): *([0-9]{1,6}) (.*): *([0-9]{1,6})$")
_ROW_START = re.compile(r"[0-9]{1,4}\)")
_SET_POSITION = re.compile(r"; *set +pos *= *(.*)", re.I)
_BOARD_AND_CUBE = re.compile(r"(.{26})/(-?[0-9]{1,2})")
# One program repeats the left player's name and score in the blank entry of the first row.
_NAME_IN_FIRST_ROW = re.compile(r"(?<=^1\) )[^:/]* : [0-9]+ ")


@dataclass(slots=True)
class _Header:
    """What stands between one game's rows and the next game, and may begin a match."""

    length: int | None = None
    tags: dict[str, str] = field(default_factory=dict)
    comments: list[tuple[int, str]] = field(default_factory=list)


@dataclass(slots=True)
class _GameText:
    sheet: GameSheet
    header: _Header
    rows: Rows = field(default_factory=list)
    comments: list[tuple[int, str]] = field(default_factory=list)


def read_mat(data: bytes | str) -> list[MatchSheet]:
    """Raises `InvalidMatchFile` if the text is no `.mat` file at all."""
    lines = lines_of(data)
    reader = _LineReader()
    for number, line in _unwrapped(lines):
        reader.read(number, line)
    games = reader.games
    if not (reader.has_length or any(game.sheet.names for game in games)):
        raise InvalidMatchFile(
            "this is not a .mat, .sgf, .xg, .xgp or .bgf match file: it has no line such as "
            "'7 point match', and no games"
        )
    sheets: list[MatchSheet] = []
    for game, entries in zip(games, placed_entries([game.rows for game in games]), strict=True):
        if not sheets or _begins_another(sheets[-1], game):
            length = sheets[-1].length if sheets else 0
            length = length if game.header.length is None else game.header.length
            sheets.append(MatchSheet(length, last_line=len(lines)))
        sheets[-1].tags = game.header.tags | sheets[-1].tags
        sheets[-1].games.append(game.sheet)
        game.sheet.entries = _with_corrections(entries)
        _attach_comments(game)
    if sheets:
        sheets[-1].tags = reader.header.tags | sheets[-1].tags
    for sheet in sheets:
        _use_full_names(sheet)
    return sheets or [MatchSheet(reader.header.length or 0, reader.header.tags, [], len(lines))]


def _begins_another(match: MatchSheet, game: _GameText) -> bool:
    sheet, length = game.sheet, game.header.length
    has_other_players = bool(sheet.names) and {*(sheet.names or ())} != {
        *(match.games[0].names or ())
    }
    signs = (length is not None) + (sheet.number == 1) + (sheet.score == (0, 0)) + has_other_players
    return signs >= 2 or length not in (None, match.length)


def _use_full_names(sheet: MatchSheet) -> None:
    """The header has the names in full, where those above each game had to be made safe."""
    full = tag(sheet, "player 1"), tag(sheet, "player 2")
    for game in sheet.games:
        if all(full) and game.names == safe_names(full):
            game.names = full


class _LineReader:
    def __init__(self) -> None:
        self.games: list[_GameText] = []
        self.header = _Header()  # for the next game
        self.has_length = False

    def read(self, number: int, line: str) -> None:
        text = line.strip()
        game = self.games[-1] if self.games else None
        lacks_names = game is not None and game.sheet.names is None and not game.rows
        names = None if _ROW_START.match(text) else _NAMES.match(text)
        if text[0] in ";#" and not (lacks_names and names):
            self._read_remark(game, number, text)
        elif found := _GAME.match(text):
            if game and lacks_names:  # a title above the file may look like a game's heading
                self._take_back_game()
            self._begin_game(int(found[1]), number)
        elif names and (game or self.has_length):
            if game is None or not lacks_names:
                game = self._begin_game(game.sheet.number + 1 if game else 1, number)
            game.sheet.names = (_without_rating(names[1]), _without_rating(names[3]))
            game.sheet.score = (int(names[2]), int(names[4]))
        elif found := _LENGTH.match(text):
            if (
                game
                and not (game.rows and self.has_length)
                and (lacks_names or not self.has_length)
            ):
                self._take_back_game()
            self.header.length, self.has_length = int(found[1]), True
        elif game:
            indent = len(line) - len(line.lstrip())
            text = _NAME_IN_FIRST_ROW.sub(lambda name: " " * len(name[0]), text)
            game.rows.append((number, split_row(" " * indent + text)))

    def _begin_game(self, number: int, line: int) -> _GameText:
        self.games.append(_GameText(GameSheet(number, line), self.header))
        self.header = _Header()
        return self.games[-1]

    def _take_back_game(self) -> None:
        """The last game was only a part of a title, unless it has names and a roll."""
        game = self.games[-1]
        if not (game.sheet.names and any(e.dice for _, entries in game.rows for e in entries)):
            earlier, later = self.games.pop().header, self.header
            length = earlier.length if later.length is None else later.length
            comments = [*earlier.comments, *game.comments, *later.comments]
            self.header = _Header(length, later.tags | earlier.tags, comments)

    def _read_remark(self, game: _GameText | None, number: int, text: str) -> None:
        if found := TAG.match(text.lstrip(";# ")):
            self.header.tags.setdefault(found[1], found[2])
        elif game and (found := _SET_POSITION.match(text)):
            game.rows.append((number, [_set_position(found[1])]))
        elif game and text.lower() == CORRECTED:
            game.rows.append((number, [Written(Kind.SET_POSITION, is_marked=True)]))
        elif game and text.lower() == CENTRED and game.rows:
            game.rows[-1][1][:] = [replace(entry, side=None) for entry in game.rows[-1][1]]
        elif game and self.header == _Header():
            game.comments.append((number, text))
        else:
            self.header.comments.append((number, text))


def _set_position(text: str) -> Written:
    """The cube is a power of two, which is negative if the left player owns it."""
    entry = Written(Kind.SET_POSITION, position=GARBLED_BOARD, is_marked=True)
    if (found := _BOARD_AND_CUBE.fullmatch(text)) is None:
        return entry
    power = int(found[2])
    owner = None if power == 0 else LEFT if power < 0 else RIGHT
    try:
        position = position_from_xg_board(found[1])
    except InvalidPositionId:
        return entry
    if found[2] == GAMMONS_COUNT:
        return Written(Kind.SET_POSITION, position=position)
    return replace(entry, side=owner, number=1 << abs(power), position=position)


def _with_corrections(entries: list[Written]) -> list[Written]:
    """A board that is spelled out in the play before a correction's mark is that correction."""
    for index, (play, mark) in enumerate(pairwise(entries)):
        if play.dice and play.is_marked and mark.kind is Kind.SET_POSITION and not mark.position:
            entries[index] = replace(play, position=None)
            entries[index + 1] = replace(mark, position=play.position)
    return entries


def _attach_comments(game: _GameText) -> None:
    """A comment is about the last entry above it, unless it points to the first of that row."""
    sheet, lines = game.sheet, [entry.line for entry in game.sheet.entries]
    own_marks = [concession_note(name).lower() for name in sheet.names or ()]
    for line, text, is_for_left in read_comments([*game.header.comments, *game.comments]):
        index = bisect_left(lines, line) - 1
        if index < 0:
            sheet.heading.append(text)
        elif text.lower() not in own_marks:
            sheet.add_comments(
                text, index=bisect_left(lines, lines[index]) if is_for_left else index
            )


def _unwrapped(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with rows that a mail program wrapped joined up again."""
    first, row = 0, ""
    for number, whole in enumerate(lines, 1):
        if not (line := whole[:_LONGEST_LINE].rstrip()):
            continue
        if number - first <= _MOST_WRAPS and _continues(row, line):
            row = f"{row} {line}"
            continue
        if row:
            yield first, row
        first, row = number, line
    if row:
        yield first, row


def _continues(row: str, line: str) -> bool:
    if not row or line[0] == " " or _ROW_START.match(line) or len(row + line) > _LONGEST_LINE:
        return False
    if re.match("win|game ", line, re.I) or not re.match(r" *([0-9]+\)|win)", row, re.I):
        return False
    joined = f"{row} {line}"
    is_open = re.search(r"illegal( +play *(\([^)]*)?)?$", joined, re.I)
    return bool(is_open) or all(entry.kind is not Kind.UNREADABLE for entry in split_row(joined))


def _without_rating(name: str) -> str:
    return re.sub(r",[0-9.]+$", "", " ".join(name.split()))
