"""Referees an `.sgf` file, by restating it as `.mat` rows so that one referee judges both.

White is the left player, and plays light. White's points 1-24 are `a` to `x`, `y` is the bar and
`z` is off.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from referee.errors import InvalidMatchFile
from referee.formats.mat import decoding
from referee.formats.mat.checking import check_match
from referee.formats.mat.report import Damage, MatchReport
from referee.formats.mat.snowie import snowie_string
from referee.formats.position_ids import xg_board
from referee.formats.sgf.tree import GAME_START, GameTree, Node, read_trees
from referee.rules.position import BAR, OFF, Position, Side
from referee.rules.possible import is_possible
from referee.rules.steps import Step, apply_steps
from referee.rules.variants import BACKGAMMON, VARIANTS

MAX_BYTES = 20_000_000
"""With its analysis, a 25-point match takes about 5 MB."""

_SIDES = {"W": Side.LIGHT, "B": Side.DARK}
_PLAY = re.compile(r"([1-6][1-6])((?:[a-z]{2}){0,8})")
_RESULT = re.compile(r"([WB])\+([0-9]{1,6})", re.I)
_COLUMN = 28

Row = tuple[int, str]  # the line of the file that it stands for, and its text


def is_sgf(data: bytes) -> bool:
    return bool(GAME_START.search("\n".join(decoding.lines_of(data[:20_000]))))


def check_sgf(data: bytes) -> MatchReport:
    """Raises `InvalidMatchFile` only if the file holds no game of backgammon."""
    if len(data) > MAX_BYTES:
        raise InvalidMatchFile(f"an .sgf file may be at most {MAX_BYTES // 1_000_000} MB")
    is_small = len(data) <= decoding.MAX_BYTES
    text = "\n".join(decoding.lines_of(data)) if is_small else data.decode(errors="replace")
    trees = [tree for tree in read_trees(text) if tree.nodes[0].value("GM") == "6"]
    if not trees:
        raise InvalidMatchFile("this .sgf file holds no game of backgammon")
    root = trees[0].nodes[0]
    rows = [(root.line, row) for row in _header(root)]
    for number, tree in enumerate(trees, 1):
        rows += _GameRows(tree, number).rows
    report = check_match("".join(f"{row}\n" for _, row in rows))

    def line_of(row: int) -> int:
        return rows[min(row, len(rows)) - 1][0]

    damaged = [
        replace(damage, line=line_of(damage.line), reason=_renumbered(damage.reason, rows))
        for damage in report.damaged
    ]
    if not trees[-1].is_closed:
        damaged.append(Damage(len(trees), 0, text.count("\n") + 1, "the file ends inside a game"))
    games = tuple(
        replace(game, is_crawford="crawfordgame" in _rules(tree.nodes[0]))
        for game, tree in zip(report.record.games, trees, strict=True)
    )
    date = re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|", root.value("DT"))
    names = (root.value("PW"), root.value("PB"))
    return replace(
        report,
        record=replace(report.record, games=games, names=names, date=date[0] if date else ""),
        illegal=tuple(replace(play, line=line_of(play.line)) for play in report.illegal),
        damaged=tuple(damaged),
    )


def _renumbered(reason: str, rows: list[Row]) -> str:
    return re.sub(
        r"(?<=\bline )[0-9]+", lambda row: str(rows[min(int(row[0]), len(rows)) - 1][0]), reason
    )


def _rules(root: Node) -> list[str]:
    return root.value("RU").lower().split(":")


def _match_number(root: Node, name: str) -> int:
    found = re.search(
        rf"\b{name}: *([0-9]{{1,4}})\b", " ".join(root.properties.get("MI", ())), re.I
    )
    return int(found[1]) if found else 0


def _header(root: Node) -> Iterator[str]:
    rules = _rules(root)
    for variation in ("nackgammon", "hypergammon"):
        if any(rule.startswith(variation) for rule in rules):
            yield f'; [Variation "{variation}"]'
    if "nocube" in rules:
        yield '; [CubeLimit "1"]'
    for rule in ("crawford", "jacoby"):
        yield f'; [{rule} "{"On" if rule in rules else "Off"}"]'
    yield f" {_match_number(root, 'length')} point match"


def _point(letter: str, side: Side) -> int:
    if letter in "yz":
        return BAR if letter == "y" else OFF
    number = ord(letter) - ord("a") + 1
    return number if side is Side.LIGHT else BAR - number


def _letters(node: Node, name: str) -> Iterator[str]:
    """The points that a property lists, with ranges such as `a:y` spelled out."""
    for value in node.properties.get(name, ()):
        if found := re.fullmatch("([a-y])(?::([a-y]))?", value.strip().lower()):
            yield from map(chr, range(ord(found[1]), ord(found[2] or found[1]) + 1))


class _GameRows:
    """One game as `.mat` rows."""

    def __init__(self, tree: GameTree, number: int) -> None:
        root = tree.nodes[0]
        left, right = (f"{side} : {_match_number(root, f'{side}s')}" for side in "wb")
        self.rows: list[Row] = [(root.line, f" Game {number}"), (root.line, f" {left:<32}{right}")]
        self._board = next((VARIANTS[r] for r in _rules(root) if r in VARIANTS), BACKGAMMON).start
        self._cube = 1
        self._owner: Side | None = None
        self._on_roll = Side.LIGHT
        self._dice: tuple[int, Side, str] | None = None  # rolled, and not yet played
        self._doubles = 0  # offered, and not yet answered
        self._is_set_anew = False
        self._count = 0
        self._is_right_free = False
        for node in tree.nodes:
            self._read_setup(node)
            for name, side in _SIDES.items():
                if name in node.properties:
                    self._read_action(node.line, side, "".join(node.value(name).lower().split()))
        self._finish(tree)

    def _read_setup(self, node: Node) -> None:
        self._on_roll = _SIDES.get(node.value("PL").upper(), self._on_roll)
        cube = int(value) if re.fullmatch("[1-9][0-9]{0,4}", value := node.value("CV")) else None
        owner = _SIDES.get(node.value("CP").upper()) if "CP" in node.properties else self._owner
        if (cube or self._cube, owner) != (self._cube, self._owner):
            self._cube, self._owner = cube or self._cube, owner
            self._is_set_anew |= owner is not None
        if node.properties.keys() & {"AE", "AW", "AB"}:
            self._set_board(node)
        if re.fullmatch("[1-6][1-6]", dice := node.value("DI")):
            self._dice = (node.line, self._on_roll, dice)

    def _set_board(self, node: Node) -> None:
        emptied, sides = set(_letters(node, "AE")), []
        for name, side in _SIDES.items():
            counts = Counter(dict(enumerate(self._board.counts(side))))
            for letter in emptied:
                del counts[_point(letter, side)]
            counts.update(_point(letter, side) for letter in _letters(node, f"A{name}"))
            sides.append(counts)
        before, self._board = self._board, Position.of(sides[0], sides[1])
        if self._dice and self._count:
            # That is how GNU Backgammon keeps an illegal play: the roll, then the board after it.
            line, side, dice = self._dice
            self._add(line, side, f"{dice}: Illegal play ({snowie_string((), self._board, side)})")
        else:
            self._is_set_anew |= self._board != before

    def _read_action(self, line: int, side: Side, action: str) -> None:
        if play := _PLAY.fullmatch(action):
            points = [_point(letter, side) for letter in play[2]]
            steps = [Step(*way) for way in zip(points[::2], points[1::2], strict=True)]
            moves = " ".join(f"{step.source}/{step.target}" for step in steps)
            self._add(line, side, f"{play[1]}: {moves}")
            self._board, self._on_roll = apply_steps(self._board, side, steps), side.opponent
        elif action == "double":
            self._add(line, side, " Beavers" if self._doubles else " Doubles")
            self._owner = side if self._doubles == 1 else self._owner
            self._doubles += 1
        elif action == "take":
            self._add(line, side, " Takes")
            self._owner = side if self._doubles == 1 else self._owner
            self._cube, self._doubles = self._cube << min(self._doubles, 3), 0
        elif action == "drop":
            self._add(line, side, " Drops")
        else:
            self._add(line, side, f"<{re.sub('[^a-z0-9]', '', action)[:20]}>")

    def _finish(self, tree: GameTree) -> None:
        if self._dice:
            line, side, dice = self._dice
            self._add(line, side, f"{dice}: ????")
        line = tree.nodes[-1].line
        self._set_position(line)
        if tree.is_closed and (result := _RESULT.match(tree.nodes[0].value("RE"))):
            indent = 6 + _COLUMN * (result[1].upper() == "B")
            self.rows.append((line, f"{'':{indent}}Wins {result[2]} points"))

    def _add(self, line: int, side: Side, entry: str) -> None:
        """Each entry has a line of its own, and shares its row's number as in a `.mat` file."""
        self._set_position(line)
        opens_row = side is Side.LIGHT or not self._is_right_free
        self._count += opens_row
        number = f"{self._count:3}) " if opens_row else ""
        self.rows.append((line, f"{number:<{5 + _COLUMN * (side is Side.DARK)}}{entry}"))
        self._is_right_free, self._dice = side is Side.LIGHT, None

    def _set_position(self, line: int) -> None:
        if self._is_set_anew:
            is_sound = is_possible(BACKGAMMON, self._board)
            board = xg_board(self._board, Side.LIGHT) if is_sound else "impossible"
            sign = {Side.LIGHT: -1, Side.DARK: 1, None: 0}[self._owner]
            self.rows.append((line, f"; Set Pos={board}/{sign * (self._cube.bit_length() - 1)}"))
        self._is_set_anew = False
