"""Finds the header, the games and each entry's column in the lines of a match file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from referee.errors import InvalidMatchFile
from referee.formats.mat.entries import Kind, Written, split_row
from referee.rules.position import Side

LEFT, RIGHT = Side.LIGHT, Side.DARK
CORRECTED = "; (corrected by the players)"
"""Follows a play whose board or turn was corrected where no position can be set."""
GAMMONS_COUNT = "-0"
"""As the cube of a set position: at 1, but owned, which ends GNU Backgammon's Jacoby rule."""
OWN_SITE = "bgref"
ROLLED_AGAIN = "Rolled again"

_LONGEST_LINE = 1000
_MOST_WRAPS = 6
_TAB = 8
_MIDDLE = 24  # a right entry starts beyond this column, if the spaces have been kept
_LENGTH = re.compile(r"([0-9]{1,4}) +point +match\b", re.I)
_GAME = re.compile(r"game +([0-9]{1,5})\W*$", re.I)
_NAMES = re.compile(r"(.*?): *([0-9]{1,6}) (.*): *([0-9]{1,6})$")
_ROW_START = re.compile(r"[0-9]{1,4}\)")
_TAG = re.compile(r';\s*\[(\w+(?: [12])?) +["\u201c](.*)["\u201d]\]')
_SET_POSITION = re.compile(r"; *set +pos *= *(.*)", re.I)
# One program repeats the left player's name and score in the blank entry of the first row.
_NAME_IN_FIRST_ROW = re.compile(r"(?<=^1\) )[^:/]* : [0-9]+ ")


@dataclass(frozen=True, slots=True)
class Placed:
    entry: Written
    side: Side | None  # None where the layout does not tell
    line: int
    row: int
    is_in_row: bool  # its line begins with a row's number
    follows_gap: bool  # its row's number is not the next one


@dataclass(slots=True)
class GameText:
    number: int
    line: int
    names: tuple[str, str] | None = None
    score: tuple[int, int] | None = None
    lines: list[tuple[int, list[Written]]] = field(default_factory=list)
    entries: list[Placed] = field(default_factory=list)


@dataclass(slots=True)
class MatchText:
    length: int | None = None
    tags: dict[str, str] = field(default_factory=dict)  # names in small letters
    games: list[GameText] = field(default_factory=list)


def read_layout(lines: list[str]) -> MatchText:
    match = MatchText()
    for number, line in _unwrapped(lines):
        _read_line(match, number, line)
    if match.length is None and not any(game.names for game in match.games):
        raise InvalidMatchFile(
            "this is not a .mat match file: it has no line such as '7 point match', and no games"
        )
    full_rows = [
        entries
        for game in match.games
        for _, entries in game.lines
        if [entry.kind for entry in entries] == [Kind.ROW, Kind.ROLL, Kind.ROLL]
    ]
    second_columns = sorted(entries[2].column for entries in full_rows)
    left_column = max((entries[1].column for entries in full_rows), default=0)
    has_columns = not second_columns or second_columns[len(second_columns) // 10] > _MIDDLE
    for game in match.games:
        game.entries = list(_placed(game, has_columns, left_column))
    return match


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


def _read_line(match: MatchText, number: int, line: str) -> None:
    text = line.strip()
    game = match.games[-1] if match.games else None
    is_row = _ROW_START.match(text)
    if game and (found := _SET_POSITION.match(text)):
        game.lines.append((number, [Written(Kind.SET_POSITION, found[1])]))
    elif game and text.lower() == CORRECTED:
        game.lines.append((number, [Written(Kind.CORRECTED, text)]))
    elif text[0] in ";#" and not (game and game.names is None and _NAMES.match(text)):
        if tag := _TAG.match(text):
            match.tags.setdefault(tag[1].lower(), tag[2])
    elif found := _GAME.match(text):
        # A title above the file may look like a game's heading.
        if game and game.names is None and not game.lines:
            match.games.pop()
        match.games.append(GameText(int(found[1]), number))
    elif not is_row and (found := _NAMES.match(text)) and (game or match.length is not None):
        if game is None or game.lines or game.names:
            match.games.append(game := GameText(game.number + 1 if game else 1, number))
        game.names = (_without_rating(found[1]), _without_rating(found[3]))
        game.score = (int(found[2]), int(found[4]))
    elif found := _LENGTH.match(text):
        if match.length is None or not (game and game.lines):
            match.length, match.games = int(found[1]), []
    elif game:
        indent = len(line) - len(line.lstrip())
        text = _NAME_IN_FIRST_ROW.sub(lambda name: " " * len(name[0]), text)
        game.lines.append((number, split_row(" " * indent + text)))


def _without_rating(name: str) -> str:
    return re.sub(r",[0-9.]+$", "", " ".join(name.split()))


def _placed(game: GameText, has_columns: bool, left_column: int) -> Iterator[Placed]:
    row = 0
    follows_gap = False
    for index, (line, entries) in enumerate(game.lines):
        side: Side | None = None  # of the entry before, in this row
        is_glued, is_in_row = False, bool(entries) and entries[0].kind is Kind.ROW
        for at, entry in enumerate(entries):
            if entry.kind is Kind.ROW:
                follows_gap, row, side, is_glued = (
                    entry.number != row + 1,
                    entry.number,
                    None,
                    at > 0,
                )
                continue
            rest = entries[at + 1 :]
            is_alone = not rest or rest[0].kind in (Kind.ROW, Kind.UNREADABLE)
            if side is not None:
                side = _side_after(side, entries[at - 1], entry)
            elif is_glued or not is_alone:
                # `Wins` may also follow a right entry, in a row whose left one is blank.
                is_right = has_columns and not is_glued and entry.column > _MIDDLE
                side = RIGHT if is_right and rest[0].kind is Kind.WIN else LEFT
            elif has_columns and (entry.column > 0 or entry.kind is not Kind.WIN):
                side = RIGHT if entry.column > _MIDDLE else LEFT
            elif entry.column >= left_column + _TAB:
                side = RIGHT  # a tab stands for the blank left entry
            elif entry.kind not in (Kind.WIN, Kind.LOSS):
                side = RIGHT if index == 0 and _has_more_plays(game) else LEFT
            is_third = entry.kind is Kind.WIN and side is LEFT and at > 1
            yield Placed(entry, None if is_third else side, line, row, is_in_row, follows_gap)
            follows_gap = False


def _side_after(side: Side, earlier: Written, entry: Written) -> Side:
    """The side of an entry that follows one of `side` in the same row."""
    if earlier.kind is Kind.UNREADABLE:
        return RIGHT
    is_next_to_roll = earlier.kind is Kind.ROLL and entry.column == earlier.column + len("53: ")
    return side if entry.kind is Kind.LOSS and is_next_to_roll else side.opponent


def _has_more_plays(game: GameText) -> bool:
    return any(entry.kind is Kind.ROLL for _, entries in game.lines[1:] for entry in entries)
