"""Reads an `.sgf` file as score sheets.

White is the left player. White's points 1-24 are `a` to `x`, `y` is the bar and `z` is off.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from referee.errors import InvalidMatchFile
from referee.formats.header import TAG, first_setup
from referee.formats.mat import decoding
from referee.formats.sgf.tree import GAME_START, GameTree, Node, read_trees
from referee.formats.sheet import LEFT, RIGHT, GameSheet, Kind, MatchSheet, Written, comment_lines
from referee.rules.position import BAR, OFF, Position, Side
from referee.rules.steps import Step, apply_steps

SIDES = {"W": LEFT, "B": RIGHT}
TAG_PROPERTIES = {"Event": "EV", "Round": "RO", "Site": "PC", "EventDate": "DT"}
CORRECTED = "corrected by the players"
"""As the comment on a board that follows a roll: it is not the result of that roll."""

_OTHER_TAGS = {"Player 1 Elo": "WR", "Player 2 Elo": "BR", "Transcriber": "AN"}
_CUBE_ACTIONS = {"double": Kind.DOUBLE, "take": Kind.TAKE, "drop": Kind.DROP}
_PLAY = re.compile(r"([1-6])([1-6])((?:[a-y][a-xz]){0,8})")
_RESULT = re.compile(r"([WB])\+([0-9]{1,6})", re.I)


def is_sgf(data: bytes | str) -> bool:
    lines = decoding.lines_of(data[:20_000])
    return bool(GAME_START.search("\n".join(line for line in lines if not line.startswith("; ("))))


def read_sgf(data: bytes | str) -> list[MatchSheet]:
    """Raises `InvalidMatchFile` if the file holds no game of backgammon."""
    if len(data) <= decoding.MAX_BYTES:
        text = "\n".join(decoding.lines_of(data))
    else:
        text = data if isinstance(data, str) else data.decode(errors="replace")
    trees = [tree for tree in read_trees(text) if tree.nodes[0].value("GM") == "6"]
    if not trees:
        raise InvalidMatchFile("this .sgf file holds no game of backgammon")
    sheets: list[MatchSheet] = []
    for tree in trees:
        root = tree.nodes[0]
        score = _match_number(root, "ws") or 0, _match_number(root, "bs") or 0
        is_crawford = "crawfordgame" in _rules(root)
        game = GameSheet(1, root.line, score, (root.value("PW"), root.value("PB")), is_crawford)
        if not sheets or _begins_another(sheets[-1], game, root):
            sheets.append(MatchSheet(_match_number(root, "length") or 0, _tags(root)))
        game.number = len(sheets[-1].games) + 1
        game.heading += (line for line in comment_lines(root.value("GC")) if not TAG.match(line))
        _GameReader(game, first_setup(replace(sheets[-1], games=[])).variant.start).read(tree)
        sheets[-1].games.append(game)
    if not trees[-1].is_closed:
        sheets[-1].defect, sheets[-1].last_line = (
            "the file ends inside a game",
            text.count("\n") + 1,
        )
    return sheets


def _begins_another(sheet: MatchSheet, game: GameSheet, root: Node) -> bool:
    is_first = _match_number(root, "game") == 0 and game.score == (0, 0)
    has_other_players = not {*(game.names or ())} & {*(sheet.games[0].names or ()), ""}
    return (
        is_first or has_other_players or _match_number(root, "length") not in (None, sheet.length)
    )


def _rules(root: Node) -> list[str]:
    return root.value("RU").lower().split(":")


def _match_number(root: Node, name: str) -> int | None:
    information = " ".join(root.properties.get("MI", ()))
    found = re.search(rf"\b{name}: *([0-9]{{1,5}})\b", information, re.I)
    return int(found[1]) if found else None


def _tags(root: Node) -> dict[str, str]:
    """Tags that SGF has no property for stand in the game's comment, as GNU Backgammon has them."""
    rules = _rules(root)
    tags = {name: root.value(key) for name, key in (TAG_PROPERTIES | _OTHER_TAGS).items()}
    tags |= {rule.title(): "On" if rule in rules else "Off" for rule in ("crawford", "jacoby")}
    tags["Variation"] = next((r for r in root.value("RU").split(":") if "gammon" in r.lower()), "")
    tags["CubeLimit"] = "1" if "nocube" in rules else ""
    given = {name: text for name, text in tags.items() if text}
    noted = (TAG.match(line) for line in comment_lines(root.value("GC")))
    return {found[1]: found[2] for found in noted if found} | given


def _point(letter: str, side: Side) -> int:
    if letter in "yz":
        return BAR if letter == "y" else OFF
    number = ord(letter) - ord("a") + 1
    return number if side is LEFT else BAR - number


def _letters(node: Node, name: str) -> Iterator[str]:
    """The points that a property lists, with ranges such as `a:y` spelled out."""
    for value in node.properties.get(name, ()):
        if found := re.fullmatch("([a-y])(?::([a-y]))?", value.strip().lower()):
            yield from map(chr, range(ord(found[1]), ord(found[2] or found[1]) + 1))


class _GameReader:
    """Follows the board, since a setup node may change only some of its points."""

    def __init__(self, sheet: GameSheet, start: Position) -> None:
        self._sheet, self._board = sheet, start
        self._on_roll = LEFT
        self._cube = 1
        self._owner: Side | None = None
        self._roll: Written | None = None  # dice that are set, and not yet played

    def read(self, tree: GameTree) -> None:
        root, last = tree.nodes[0], tree.nodes[-1]
        for node in tree.nodes:
            comments = comment_lines(node.value("C"))
            self._read_setup(node, is_correction=CORRECTED in comments)
            for name, side in SIDES.items():
                if name in node.properties:
                    self._read_action(node.line, side, "".join(node.value(name).lower().split()))
            comments = tuple(text for text in comments if text != CORRECTED)
            if self._roll:
                self._roll = replace(self._roll, comments=self._roll.comments + comments)
            else:
                self._sheet.add_comments(*comments)
        self._add_unplayed_roll()
        if tree.is_closed and (result := _RESULT.match(root.value("RE"))):
            winner = SIDES[result[1].upper()]
            self._sheet.add(Written(Kind.WIN, winner, last.line, number=int(result[2])))
        self._sheet.add_comments(*comment_lines(root.value("CC")))

    def _read_setup(self, node: Node, is_correction: bool) -> None:
        self._on_roll = SIDES.get(node.value("PL").upper(), self._on_roll)
        if node.properties.keys() & {"CV", "CP"}:
            value = node.value("CV")
            self._cube = int(value) if re.fullmatch("[1-9][0-9]{0,4}", value) else self._cube
            if "CP" in node.properties:
                self._owner = SIDES.get(node.value("CP").upper())
            self._set(node.line, side=self._owner, number=self._cube)
        if node.properties.keys() & {"AE", "AW", "AB"}:
            self._set_board(node, is_correction)
        if re.fullmatch("[1-6][1-6]", dice := node.value("DI")):
            if self._roll and self._roll.side is not self._on_roll:
                self._add_unplayed_roll()
            roll = int(dice[0]), int(dice[1])
            self._roll = Written(Kind.ROLL, self._on_roll, node.line, dice=roll, is_unplayed=True)

    def _set_board(self, node: Node, is_correction: bool) -> None:
        emptied, sides = set(_letters(node, "AE")), []
        for name, side in SIDES.items():
            counts = Counter(dict(enumerate(self._board.counts(side))))
            for letter in emptied:
                del counts[_point(letter, side)]
            counts.update(_point(letter, side) for letter in _letters(node, f"A{name}"))
            sides.append(counts)
        self._board = board = Position.of(sides[0], sides[1])
        has_begun = any(entry.is_action for entry in self._sheet.entries)
        if is_correction:
            self._add_unplayed_roll()
        if self._roll and (has_begun or node.value("PL").upper() == "BW"[self._roll.side is RIGHT]):
            # That is how GNU Backgammon keeps an illegal play: the roll, then the board after it.
            self._sheet.add(replace(self._roll, position=board, is_marked=True, is_unplayed=False))
            self._roll = None
        else:
            self._set(node.line, position=board)

    def _set(self, line: int, **fields: Any) -> None:
        """The cube's value, its owner and the board may have a node each, and are one entry."""
        entries = self._sheet.entries
        if not (entries and entries[-1].kind is Kind.SET_POSITION):
            self._sheet.add(Written(Kind.SET_POSITION, line=line, is_marked=True))
        entries[-1] = replace(entries[-1], **fields)

    def _read_action(self, line: int, side: Side, action: str) -> None:
        if self._roll and self._roll.side is not side:
            self._add_unplayed_roll()
        comments, self._roll = self._roll.comments if self._roll else (), None
        if play := _PLAY.fullmatch(action):
            points = [_point(letter, side) for letter in play[3]]
            steps = tuple(Step(*way) for way in zip(points[::2], points[1::2], strict=True))
            entry = Written(Kind.ROLL, side, line, dice=(int(play[1]), int(play[2])), steps=steps)
            self._board, self._on_roll = apply_steps(self._board, side, steps), side.opponent
        elif action in _CUBE_ACTIONS:
            entry = Written(_CUBE_ACTIONS[action], side, line)
        else:
            entry = Written(Kind.UNREADABLE, side, line, action, gap=f"line {line} cannot be read")
        self._sheet.add(replace(entry, comments=comments))

    def _add_unplayed_roll(self) -> None:
        if self._roll:
            self._sheet.add(self._roll)
        self._roll = None
