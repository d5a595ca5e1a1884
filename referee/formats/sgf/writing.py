"""Writes a match as an `.sgf` file, in the form that GNU Backgammon loads."""

from collections.abc import Iterator

from referee.errors import InvalidMatchFile
from referee.formats.header import header_tags, tag_text
from referee.formats.ruled_scores import with_closing_game
from referee.formats.sgf.reading import CORRECTED, TAG_PROPERTIES
from referee.formats.sheet import one_line
from referee.formats.turns import Turn, closing_comments, heading_comments, turns_of
from referee.match.record import (
    Correction,
    CubeAction,
    CubeEntry,
    MatchRecord,
    Play,
    Resignation,
    UnplayedRoll,
)
from referee.rules.position import BAR, OFF, Position, Side
from referee.rules.variants import BACKGAMMON

_RULE_TAGS = ("Crawford", "Jacoby", "FirstGame")  # what `RU` says


def write_sgf(record: MatchRecord) -> str:
    """The first player is White. Raises `InvalidMatchFile` for Acey-Deucey."""
    if not record.variant.fits_match_files:
        raise InvalidMatchFile(f"an .sgf file cannot hold {record.variant.name}")
    record = with_closing_game(record)
    trees = (_GameWriter(record, number).text() for number in range(len(record.games)))
    return "".join(trees)


def _property(name: str, *lines: str) -> str:
    """A text property; nothing if it has no text."""
    text = "\n".join(filter(None, map(one_line, lines)))
    escaped = text.replace("\\", "\\\\").replace("]", "\\]")
    return f"{name}[{escaped}]" if text else ""


class _GameWriter:
    def __init__(self, record: MatchRecord, number: int) -> None:
        self._record, self._number, self._game = record, number, record.games[number]
        self._turns = list(turns_of(record.variant, self._game))

    def text(self) -> str:
        nodes = [self._root(), *self._start()]
        for index, turn in enumerate(self._turns):
            nodes += self._nodes(index, turn)
        return "(" + "\n".join(f";{node}" for node in nodes) + ")\n"

    def _root(self) -> str:
        record, game = self._record, self._game
        white, black = game.score
        root = "FF[4]GM[6]CA[UTF-8]AP[bgref]"
        root += f"MI[length:{record.length}][game:{self._number}][ws:{white}][bs:{black}]"
        root += _property("PW", record.name(0)) + _property("PB", record.name(1))
        if self._number == 0:
            tags = header_tags(record) | ({"EventDate": record.date} if record.date else {})
            root += "".join(_property(key, tags.pop(n, "")) for n, key in TAG_PROPERTIES.items())
            if record.variant.sgf_rule or record.variant == BACKGAMMON:
                del tags["Variation"]
            others = (tag_text(name, text) for name, text in tags.items() if name not in _RULE_TAGS)
            root += _property("GC", *others)
        rules = {
            "NoCube": not record.uses_cube,
            "Crawford": record.length and record.crawford,
            "CrawfordGame": record.length > 1 and game.is_crawford,
            "Jacoby": record.jacoby,
            record.variant.sgf_rule: record.variant.sgf_rule,
        }
        root += _property("RU", ":".join(rule for rule, holds in rules.items() if holds))
        if game.cube > 1 and game.cube_owner is None:
            root += f"CV[{game.cube}]"
        if result := game.result:
            is_given_up = any(isinstance(entry, Resignation) for entry in game.entries[-1:])
            root += f"RE[{self._colour(result.winner)}+{result.points}{'R' * is_given_up}]"
        root += _property("C", *heading_comments(game))
        # SGF has no place after the result, so this property is our own.
        return root + _property("CC", *closing_comments(game, self._turns))

    def _start(self) -> Iterator[str]:
        game = self._game
        if game.start != self._record.variant.gnubg_start:
            yield self._board(game.start, self._next_player(0))
        if game.cube_owner:
            yield f"CV[{game.cube}]"
            yield f"CP[{self._colour(game.cube_owner).lower()}]"

    def _nodes(self, index: int, turn: Turn) -> Iterator[str]:
        entry, comment = turn.entry, _property("C", *turn.comments)
        if isinstance(entry, Correction):
            board = self._board(entry.position, self._next_player(index))
            yield board + _property("C", CORRECTED, *turn.comments)
            if entry.cube:
                yield f"CV[{entry.cube}]"
                yield f"CP[{self._colour(entry.cube_owner).lower() if entry.cube_owner else 'c'}]"
        elif isinstance(entry, CubeEntry):
            is_redouble = entry.action in (CubeAction.BEAVER, CubeAction.RACCOON)
            action = CubeAction.DOUBLE if is_redouble else entry.action
            yield f"{self._colour(entry.player)}[{action}]{comment}"
            following = (later.entry for later in self._turns[index + 1 : index + 2])
            if is_redouble and not isinstance(next(following, None), CubeEntry):
                yield f"{self._colour(entry.player.opponent)}[take]"
        elif isinstance(entry, Play | UnplayedRoll):
            colour, dice = self._colour(entry.player), f"{max(entry.dice)}{min(entry.dice)}"
            if turn.steps is not None:
                points = (point for step in turn.steps for point in (step.source, step.target))
                letters = "".join(self._letter(point, entry.player) for point in points)
                yield f"{colour}[{dice}{letters}]{comment}"
                return
            yield f"PL[{colour}]DI[{dice}]{comment}"
            if isinstance(entry, Play) and entry.after:
                board = self._board(entry.after, entry.player.opponent)
                yield board + _property("C", CORRECTED if turn.is_in_doubt else "")

    def _board(self, position: Position, player: Side) -> str:
        def checkers(side: Side) -> str:
            counts = enumerate(position.counts(side))
            listed = "".join(f"[{self._letter(p, side)}]" * n for p, n in counts if p != OFF)
            return listed and f"A{self._colour(side)}{listed}"

        return f"PL[{self._colour(player)}]AE[a:y]" + "".join(map(checkers, Side))

    def _next_player(self, index: int) -> Side:
        entries = (turn.entry for turn in self._turns[index:])
        return next((e.player for e in entries if not isinstance(e, Correction)), Side.LIGHT)

    def _colour(self, side: Side) -> str:
        return "WB"[self._game.person(side)]

    def _letter(self, point: int, side: Side) -> str:
        if point in (BAR, OFF):
            return "y" if point == BAR else "z"
        return chr(ord("a") - 1 + (BAR - point if self._game.person(side) else point))
