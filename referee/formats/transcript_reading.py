"""Reads the plain text that `write_transcript` gives, into score sheets."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from referee.errors import InvalidMatchFile
from referee.formats.mat import decoding
from referee.formats.sheet import GARBLED_BOARD, GameSheet, Kind, MatchSheet, Written, one_line
from referee.formats.transcript import HOUSE_RULE_WORDS
from referee.rules.position import Position, Side
from referee.rules.steps import WAITING, Step, place_name, position_from
from referee.rules.variants import VARIANTS

_GAMES = {each.title.lower(): each for each in VARIANTS.values() if not each.fits_match_files}
_TAGS = {"date": "EventDate", "event": "Event", "round": "Round", "place": "Site"}
_PLACES = {place_name(place): place for place in range(WAITING + 1)}
_TITLE = re.compile(rf"({'|'.join(map(re.escape, _GAMES))}): .* and .", re.I)
_GAME = re.compile(r"game \d+: (.{1,200}) light, (.{1,200}) dark", re.I)
_TURN = re.compile(r"(\d{1,4})\. (.*)")
_ROLL = re.compile(r"([1-6])-([1-6]) (.*?)(?: \(([a-z].*)\))?")
_STEP = re.compile(r"(\w+)/(\w+)(\*?)(?:\(([1-9])\))?")
_RESULT = re.compile(r" wins(?:; .* is penalised)? (\d{1,3}) points?\.?$", re.I)
_TOTAL = re.compile(r"(score|penalty points): .{1,200} (\d{1,6}), .{1,200} (\d{1,6})", re.I)
_BOARD = re.compile(r"(?:from|corrected to) (light .*)", re.I)
_LONGEST_LINE = 2000


def is_transcript(data: bytes | str) -> bool:
    return any(_TITLE.match(line.strip()) for line in decoding.lines_of(data[:20_000]))


def read_transcripts(data: bytes | str) -> list[MatchSheet]:
    """Raises `InvalidMatchFile` for a house rule that is not known, or players of one name."""
    sheets: list[MatchSheet] = []
    for number, line in enumerate(decoding.lines_of(data), 1):
        text = one_line(line[:_LONGEST_LINE])
        if title := _TITLE.match(text):
            sheets.append(MatchSheet(variant=_GAMES[title[1].lower()]))
        elif not (sheets and text):
            continue
        elif names := _GAME.fullmatch(text):
            _begin_game(sheets[-1], (names[1], names[2]), number)
        elif total := _TOTAL.fullmatch(text):
            first, second = int(total[2]), int(total[3])
            _count_up_to(
                sheets[-1], (first, second) if total[1].lower() == "score" else (second, first)
            )
        elif sheets[-1].games:
            _read_line(sheets[-1].games[-1], text, number)
        else:
            _read_heading(sheets[-1], text)
    return sheets


def _read_heading(sheet: MatchSheet, text: str) -> None:
    label, _, value = text.partition(": ")
    if label.lower() in _TAGS:
        sheet.tags[_TAGS[label.lower()]] = value
    elif length := re.fullmatch(r"played to (\d{1,3}) points?", text, re.I):
        sheet.length = int(length[1])
    elif label.lower() == "house rule" and sheet.variant:
        rules = {rule: True for rule, words in HOUSE_RULE_WORDS.items() if words == value.lower()}
        if not rules:
            raise InvalidMatchFile(f"bgref does not know the house rule {value!r:.60}")
        sheet.variant = sheet.variant.with_house_rules(rules)


def _begin_game(sheet: MatchSheet, names: tuple[str, str], line: int) -> None:
    """A transcript gives no score for each game, so it is counted from the results."""
    if names[0].lower() == names[1].lower():
        raise InvalidMatchFile(f"line {line}: the two players have the same name")
    won = _points_won(sheet)
    sheet.games.append(GameSheet(len(sheet.games) + 1, line, (won[names[0]], won[names[1]]), names))


def _points_won(sheet: MatchSheet) -> Counter[str]:
    """By name, after the last game so far."""
    won: Counter[str] = Counter()
    for last in sheet.games[-1:]:
        for side, name, points in zip(Side, last.names or (), last.score or (), strict=False):
            wins = (e.number for e in last.entries if e.kind is Kind.WIN and e.side is side)
            won[name] = points + sum(wins)
    return won


def _count_up_to(sheet: MatchSheet, total: tuple[int, int]) -> None:
    """What the final score has beyond the games' points was won before the first of them."""
    won, names = _points_won(sheet), next((game.names for game in sheet.games), None) or ()
    before = Counter({name: n - won[name] for name, n in zip(names, total, strict=False)})
    if min(before.values(), default=0) < 0:
        sheet.defect = "the final score is less than the games are worth"
        return
    for game in sheet.games:
        (light, dark), (first, second) = game.names or ("", ""), game.score or (0, 0)
        game.score = first + before[light], second + before[dark]


def _read_line(game: GameSheet, text: str, line: int) -> None:
    if text.startswith("(") and text.endswith(")"):
        game.add_comments(text[1:-1])
    elif turn := _TURN.fullmatch(text):
        side, action = _named(game, turn[2])
        if action.lower() != "resigns":
            entry = Written(Kind.UNREADABLE, side, line, text, row=int(turn[1]))
            game.entries.append(_turn(entry, action.lower()))
    elif board := _BOARD.fullmatch(text):
        position = _position(board[1].lower())
        game.entries.append(
            Written(Kind.SET_POSITION, None, line, position=position, is_marked=True)
        )
    elif (result := _RESULT.search(text)) and (side := _named(game, text)[0]):
        game.entries.append(Written(Kind.WIN, side, line, text, number=int(result[1])))


def _named(game: GameSheet, text: str) -> tuple[Side | None, str]:
    """The player whose name begins the text, and the rest of it."""
    players = sorted(zip(Side, game.names or (), strict=False), key=lambda pair: -len(pair[1]))
    for side, name in players:
        if text.lower().startswith(f"{name.lower()} "):
            return side, text[len(name) + 1 :]
    return None, text


def _turn(unreadable: Written, action: str) -> Written:
    if unreadable.side and (roll := _ROLL.fullmatch(action)):
        dice, moves, is_bonus = (int(roll[1]), int(roll[2])), roll[3], "double" in (roll[4] or "")
        entry = replace(unreadable, kind=Kind.ROLL, text=action, dice=dice, is_bonus=is_bonus)
        if moves in ("not played", "not seen"):
            return replace(entry, is_unplayed=moves == "not played", is_marked=moves == "not seen")
        if moves.startswith("ends at "):
            return replace(
                entry, position=_position(moves.removeprefix("ends at ")), is_marked=True
            )
        with suppress(KeyError):
            return replace(entry, steps=() if moves == "no move" else _steps(moves))
    return replace(unreadable, gap=f"line {unreadable.line} cannot be read")


def _steps(text: str) -> tuple[Step, ...]:
    """Raises `KeyError` for anything that is no step."""
    steps: list[Step] = []
    for word in text.split():
        if (step := _STEP.fullmatch(word)) is None:
            raise KeyError(word)
        source, target = _PLACES[step[1]], _PLACES[step[2]]
        steps += (Step(source, target, bool(step[3]) and not n) for n in range(int(step[4] or 1)))
    return tuple(steps)


def _position(text: str) -> Position:
    sides = []
    for side in text.split(", "):
        counts = dict(re.findall(r"(\w+):(\d\d?)\b", side))
        sides.append(tuple(int(counts.get(name, 0)) for name in _PLACES))
    return position_from(Side.LIGHT, *sides) if len(sides) == 2 else GARBLED_BOARD
