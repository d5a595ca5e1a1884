"""Writes a backgammon match as a `.mat` file, in the form that GNU Backgammon imports."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from referee.errors import InvalidMatchFile
from referee.formats.mat.snowie import snowie_string
from referee.formats.position_ids import xg_board
from referee.formats.turns import Turn, turns_of
from referee.match.record import (
    Correction,
    CubeAction,
    CubeEntry,
    Entry,
    GameRecord,
    MatchRecord,
    Play,
    UnplayedRoll,
)
from referee.rules.plays import legal_results
from referee.rules.position import START, Position, Side
from referee.rules.variants import BACKGAMMON

_COLUMN = 28
_NAME_BYTES = 31  # GNU Backgammon cuts a name here, even inside a letter


def write_match(record: MatchRecord) -> str:
    """The first player is on the left. Raises `InvalidMatchFile` for Acey-Deucey."""
    if record.variant != BACKGAMMON:
        raise InvalidMatchFile(f"a .mat file cannot hold {record.variant.name}")
    names = safe_names(record)
    tags = {
        "Site": "bgref",
        "Player 1": names[0],
        "Player 2": names[1],
        "EventDate": re.sub("[^0-9.]", "", record.date.replace("-", ".")),
        "Variation": "Backgammon",
        "CubeLimit": "" if record.uses_cube else "1",
        "Crawford" if record.length else "Jacoby": (
            "On" if (record.crawford if record.length else record.jacoby) else "Off"
        ),
    }
    lines = [f'; [{tag} "{value}"]' for tag, value in tags.items() if value]
    lines += ["", f" {record.length} point match"]
    # GNU Backgammon takes this game for the Crawford game, whatever the tag says.
    at_match_point = next(
        (game for game in record.games if game.score.count(record.length - 1) == 1), None
    )
    for number, game in enumerate(record.games, 1):
        left, right = (f"{name} : {score}" for name, score in zip(names, game.score, strict=True))
        lines += ["", f" Game {number}", f" {left:<{_COLUMN + 2}}  {right}"]
        lines += _Sheet(record, game, names, may_set_position=game is not at_match_point).lines()
    return "\n".join(lines) + "\n"


def safe_names(record: MatchRecord) -> tuple[str, str]:
    """The names, without what a reader of the format would take for something else."""

    def safe(name: str, fallback: str) -> str:
        name = unicodedata.normalize("NFC", name)
        name = "".join(c if c.isprintable() and c not in ':;()[]"=' else " " for c in name)
        name = re.sub(r",(?= *[-+]?[0-9.])|^[\s#>]+", " ", name)
        name = re.sub("(?<=Game) ", "_", " ".join(name.split()) + " ").strip()
        # One byte is kept for telling two equal names apart.
        name = name.encode()[: _NAME_BYTES - 1].decode(errors="ignore").strip()
        return re.sub("Game$", "Game_", name) or fallback

    first, second = safe(record.names[0], "Player 1"), safe(record.names[1], "Player 2")
    return first, second if second.lower() != first.lower() else f"{second}2"


class _Sheet:
    """The rows of one game."""

    def __init__(
        self,
        record: MatchRecord,
        game: GameRecord,
        names: tuple[str, str],
        *,
        may_set_position: bool,
    ) -> None:
        # In the middle of a Crawford game, GNU Backgammon sets a position for the wrong player.
        self._may_set_position = may_set_position
        self._record, self._names = record, names
        self._game = game if may_set_position else _with_corrections_in_plays(game)
        self._cube, self._cube_owner = game.cube, game.cube_owner

    def lines(self) -> Iterator[str]:
        row, left = 0, None
        for column, text in [*self._cells(), *self._result(), (None, "")]:
            if column == 1 or left is not None:
                row += 1
                right = text if column == 1 else ""
                # GNU Backgammon needs two spaces before an entry that has no dice, and after a
                # row that is not padded it reads the right entry of the row above once more.
                yield f"{row:3}) {left or '':<{_COLUMN - 2}}  {right}"
            left = text if column == 0 else None
            if column is None and text:
                yield text

    def _result(self) -> Iterator[tuple[int | None, str]]:
        if (result := self._game.result) is None:
            return
        winner = self._game.person(result.winner)
        wins_match = 0 < self._record.length <= self._game.score[winner] + result.points
        points = f"{result.points} point{'s' * (result.points != 1)}"
        text = f" Wins {points}{' and the match' * wins_match}"
        dropped = CubeEntry(result.winner.opponent, CubeAction.DROP)
        if winner == 1 and self._game.entries[-1:] == (dropped,):
            yield 1, text  # shares the row of the drop
        else:
            yield None, " " * (5 + _COLUMN * winner) + text

    def _cells(self) -> Iterator[tuple[int | None, str]]:
        """Each entry with its column, or with None for a line of its own."""
        game = self._game
        if game.start != START or game.cube > 1:
            yield None, self._set_position(game.start)
        for turn in turns_of(BACKGAMMON, game):
            entry = turn.entry
            if isinstance(entry, Correction):
                yield None, self._set_position(entry.position)
            elif isinstance(entry, CubeEntry):
                yield game.person(entry.player), self._cube_action(entry)
            elif isinstance(entry, Play):
                yield game.person(entry.player), self._roll(entry, self._moves(turn, entry))
                if entry.after and not turn.before and self._may_set_position:
                    yield None, self._set_position(entry.after)
            elif isinstance(entry, UnplayedRoll) and not _forces_the_end(turn.before, entry):
                yield game.person(entry.player), self._roll(entry, "????")

    @staticmethod
    def _roll(entry: Play | UnplayedRoll, moves: str) -> str:
        return f"{max(entry.dice)}{min(entry.dice)}: {moves}".rstrip()

    def _moves(self, turn: Turn, play: Play) -> str:
        if play.after is None or (turn.before is None and self._may_set_position):
            return "????"
        # A Crawford game's first position is also set for the wrong player if the left one starts.
        is_misread = not self._may_set_position and self._is_left_opening_from_position(play)
        if turn.steps is not None and not is_misread:
            return " ".join(f"{s.source}/{s.target}{'*' * s.hit}" for s in turn.steps)
        game, mover = self._game, self._game.person(play.player)
        header = (
            *(self._record.length, int(self._record.jacoby), 1, 0, mover),
            *(self._names[1 - mover], self._names[mover], int(game.is_crawford)),
            *(game.score[1 - mover], game.score[mover], self._cube),
            {None: 0, play.player: -1, play.player.opponent: 1}[self._cube_owner],
        )
        return f"Illegal play ({snowie_string(header, play.after, play.player)})"

    def _is_left_opening_from_position(self, play: Play) -> bool:
        game = self._game
        return play is game.entries[0] and game.start != START and play.player is game.first_plays

    def _cube_action(self, entry: CubeEntry) -> str:
        if entry.action is CubeAction.DOUBLE:
            return f" Doubles => {2 * self._cube}"
        if entry.action is CubeAction.DROP:
            return " Drops"
        self._cube, self._cube_owner = 2 * self._cube, entry.player
        return " Takes"

    def _set_position(self, position: Position) -> str:
        left: Side = self._game.first_plays
        power = (self._cube.bit_length() - 1) * (-1 if self._cube_owner is left else 1)
        return f"; Set Pos={xg_board(position, left)}/{power}"


def _with_corrections_in_plays(game: GameRecord) -> GameRecord:
    """The game as if each corrected position had been the result of the play before it."""
    start, last_play = game.start, None
    entries: list[Entry] = []
    for entry in game.entries:
        if isinstance(entry, Play):
            last_play = len(entries), entry
        if not isinstance(entry, Correction):
            entries.append(entry)
        elif last_play:
            entries[last_play[0]] = replace(last_play[1], after=entry.position)
        else:
            start = entry.position
    return replace(game, start=start, entries=tuple(entries))


def _forces_the_end(before: Position | None, roll: UnplayedRoll) -> bool:
    """GNU Backgammon makes a forced play itself, and would then score the game its own way."""
    results = legal_results(BACKGAMMON, before, roll.player, roll.dice) if before else ()
    return len(results) == 1 and BACKGAMMON.winner(results[0]) is not None
