"""Writes a backgammon match as a `.mat` file, in the form that GNU Backgammon imports."""

from collections.abc import Iterator

from referee.errors import InvalidMatchFile
from referee.formats.header import OWN_SITE, header_tags, tag_text
from referee.formats.mat.free_text import (
    CENTRED,
    CORRECTED,
    GAMMONS_COUNT,
    comment_rows,
    concession_note,
    safe_names,
)
from referee.formats.mat.snowie import snowie_string
from referee.formats.position_ids import xg_board
from referee.formats.ruled_scores import has_ruling, kept_open, with_closing_game
from referee.formats.turns import Turn, closing_comments, heading_comments, turns_of
from referee.match.record import (
    Correction,
    CubeAction,
    CubeEntry,
    Entry,
    GameRecord,
    MatchRecord,
    Play,
    Resignation,
    UnplayedRoll,
)
from referee.rules.plays import legal_results
from referee.rules.position import Position, Side
from referee.rules.variants import BACKGAMMON, Variant

_COLUMN = 28
_SHORTEST_ROW = 5 + _COLUMN
_COMMENT = 2  # in place of a column
_Cell = tuple[int | None, str]
"""A text with its column, or with None for a line of its own."""


def write_match(record: MatchRecord) -> str:
    """The first player is on the left. Raises `InvalidMatchFile` for Acey-Deucey."""
    if not record.variant.fits_match_files:
        raise InvalidMatchFile(f"a .mat file cannot hold {record.variant.name}")
    record = kept_open(with_closing_game(record))
    names = safe_names(record.names)
    tags = {"Site": OWN_SITE, "Player 1": record.name(0), "Player 2": record.name(1)}
    tags |= header_tags(record)
    lines = [f"; {tag_text(name, value)}" for name, value in tags.items()]
    lines += ["", f" {record.length} point match"]
    # GNU Backgammon takes this game for the Crawford game, whatever the tag says.
    at_match_point = next(
        (game for game in record.games if game.score.count(record.length - 1) == 1), None
    )
    for number, game in enumerate(record.games, 1):
        left, right = (f"{name} : {score}" for name, score in zip(names, game.score, strict=True))
        lines += ["", f" Game {number}", f" {left:<{_COLUMN + 2}}  {right}"]
        lines += _GameWriter(
            record, game, names, may_set_position=game is not at_match_point
        ).lines()
    # After a short line among the rows, GNU Backgammon reads the last right entry once more.
    return "".join(f"{line:<{_SHORTEST_ROW * line.startswith('; (')}}\n" for line in lines)


class _GameWriter:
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
        self._record, self._names, self._game = record, names, game
        self._variant = record.variant
        self._cube, self._cube_owner = game.cube, game.cube_owner
        self._turns = list(turns_of(record.variant, game))
        self._start = game.start
        if self._turns and isinstance(first := self._turns[0].entry, Correction):
            self._start = first.position
            self._follow_cube(first)

    def lines(self) -> Iterator[str]:
        row, left = 0, None
        comments: list[str] = []  # on the left entry; they wait until their row is full
        heading = [(_COMMENT, text) for text in heading_comments(self._game)]
        closing = [(_COMMENT, text) for text in closing_comments(self._game, self._turns)]
        for column, text in [*heading, *self._cells(), *self._result(), (None, ""), *closing]:
            if column == _COMMENT and left is not None:
                comments.append(text)
                continue
            if column == 1 or left is not None:
                row += 1
                right = text if column == 1 else ""
                # GNU Backgammon needs two spaces before an entry that has no dice.
                yield f"{row:3}) {left or '':<{_COLUMN - 2}}  {right}"
                for comment in comments:
                    yield from comment_rows(comment, is_for_left=column == 1)
                comments = []
            left = text if column == 0 else None
            if column == _COMMENT:
                yield from comment_rows(text)
            elif column is None and text:
                yield text

    def _result(self) -> Iterator[_Cell]:
        if (result := self._game.result) is None:
            return
        winner = self._game.person(result.winner)
        wins_match = 0 < self._record.length <= self._game.score[winner] + result.points
        points = f"{result.points} point{'s' * (result.points != 1)}"
        text = f" Wins {points}{' and the match' * wins_match}"
        if any(isinstance(entry, Resignation) for entry in self._game.entries[-1:]):
            yield from (
                (None, row) for row in comment_rows(concession_note(self._names[1 - winner]))
            )
        dropped = CubeEntry(result.winner.opponent, CubeAction.DROP)
        if winner == 1 and self._game.entries[-1:] == (dropped,):
            yield 1, text  # shares the row of the drop
        else:
            yield None, " " * (5 + _COLUMN * winner) + text

    def _follow_cube(self, correction: Correction) -> None:
        if correction.cube:
            self._cube, self._cube_owner = correction.cube, correction.cube_owner

    def _cells(self) -> Iterator[_Cell]:
        # GNU Backgammon neither begins nor scores a game until something is set or played.
        is_unplayed = all(isinstance(turn.entry, Resignation) for turn in self._turns)
        is_only_ruled = is_unplayed and has_ruling(self._game)
        if self._start != self._record.variant.gnubg_start or self._cube > 1 or is_only_ruled:
            yield from self._set_position(self._start)
        for index, turn in enumerate(self._turns):
            entry = turn.entry
            if isinstance(entry, Correction) and index > 0:
                self._follow_cube(entry)
                can_set = self._can_set_position_after(self._turns[index - 1])
                yield from self._set_position(entry.position) if can_set else [(None, CORRECTED)]
            elif isinstance(entry, CubeEntry):
                yield from self._cube_action(entry, self._entry_after(index))
            elif isinstance(entry, Play):
                yield from self._play(index, turn, entry)
            elif isinstance(entry, UnplayedRoll) and not _forces_the_end(
                self._variant, turn.before, entry
            ):
                yield self._game.person(entry.player), self._roll(entry, "????")
            yield from ((_COMMENT, text) for text in turn.comments)

    def _play(self, index: int, turn: Turn, play: Play) -> Iterator[_Cell]:
        fix = self._entry_after(index)
        can_set = self._can_set_position_after(turn)
        if isinstance(fix, Correction) and fix.position != play.after and not can_set:
            moves = self._board_as_moves(play.player, fix.position)
        elif play.after is None or (turn.is_in_doubt and can_set):
            moves = "????"
        elif (
            turn.steps is None
            or self._is_opening_misread(play)
            or self._would_gain_gammon(play.after)
        ):
            moves = self._board_as_moves(play.player, play.after)
        else:
            moves = " ".join(f"{s.source}/{s.target}{'*' * s.hit}" for s in turn.steps)
            if turn.before and not fix and self._would_lose_gammon(play.after):
                yield from self._set_position(turn.before, GAMMONS_COUNT)
        yield self._game.person(play.player), self._roll(play, moves)
        if play.after and moves == "????":
            yield from self._set_position(play.after)

    def _entry_after(self, index: int) -> Entry | None:
        return next((turn.entry for turn in self._turns[index + 1 : index + 2]), None)

    def _can_set_position_after(self, turn: Turn) -> bool:
        """GNU Backgammon would score a game whose last checker came off before a correction."""
        play = turn.entry
        has_won = isinstance(play, Play) and play.after and self._variant.winner(play.after)
        return self._may_set_position and not has_won

    def _would_lose_gammon(self, after: Position) -> bool:
        """Whether GNU Backgammon's Jacoby rule, which no tag turns off, would take points away."""
        result = self._game.result
        is_undoubled = not self._record.length and self._cube == 1
        return bool(
            is_undoubled and self._variant.winner(after) and result and result.points > self._cube
        )

    def _would_gain_gammon(self, after: Position) -> bool:
        """Whether GNU Backgammon would count a backgammon in a game that has none, or a gammon
        under the Jacoby rule, having had to give the cube an owner.

        It scores no game that ends with a board in place of a play, and takes the stated points.
        """
        if (winner := self._variant.winner(after)) is None:
            return False
        is_undoubled = self._record.jacoby and self._cube > 1 and self._cube_owner is None
        worth = 1 if is_undoubled else self._variant.points(after, winner)
        return BACKGAMMON.points(after, winner) > worth

    def _is_opening_misread(self, play: Play) -> bool:
        """A Crawford game's first position is set for the wrong player if the left one starts."""
        first = next(turn.entry for turn in self._turns if isinstance(turn.entry, Play))
        is_left_opening = play is first and play.player is self._game.first_plays
        return (
            is_left_opening
            and self._start != self._record.variant.gnubg_start
            and not self._may_set_position
        )

    @staticmethod
    def _roll(entry: Play | UnplayedRoll, moves: str) -> str:
        return f"{max(entry.dice)}{min(entry.dice)}: {moves}".rstrip()

    def _board_as_moves(self, player: Side, after: Position) -> str:
        game, mover = self._game, self._game.person(player)
        header = (
            *(self._record.length, int(self._record.jacoby), 1, 0, mover),
            *(self._names[1 - mover], self._names[mover], int(game.is_crawford)),
            *(game.score[1 - mover], game.score[mover], self._cube),
            {None: 0, player: -1, player.opponent: 1}[self._cube_owner],
        )
        return f"Illegal play ({snowie_string(header, after, player)})"

    def _cube_action(self, entry: CubeEntry, following: Entry | None) -> Iterator[_Cell]:
        """GNU Backgammon takes `Beavers` to be accepted by the next roll, even in a later game."""
        column, action = self._game.person(entry.player), entry.action
        if action in (CubeAction.TAKE, CubeAction.BEAVER):
            self._cube, self._cube_owner = 2 * self._cube, entry.player
        if action in (CubeAction.TAKE, CubeAction.DROP):
            yield column, f" {action.title()}s"
            return
        is_answered = isinstance(following, CubeEntry)
        is_raccooned = following == CubeEntry(entry.player.opponent, CubeAction.RACCOON)
        if action is CubeAction.BEAVER and not (is_raccooned or isinstance(following, Play)):
            action = CubeAction.DOUBLE
        yield column, f" {action.title()}s => {2 * self._cube}"
        if entry.action is not CubeAction.DOUBLE:
            self._cube *= 2
            if action is not CubeAction.BEAVER and not is_answered:
                yield 1 - column, " Takes"

    def _set_position(self, position: Position, cube: str = "") -> Iterator[_Cell]:
        left: Side = self._game.first_plays
        power = (self._cube.bit_length() - 1) * (-1 if self._cube_owner is left else 1)
        yield None, f"; Set Pos={xg_board(position, left)}/{cube or power}"
        if power and self._cube_owner is None:
            yield None, CENTRED


def _forces_the_end(variant: Variant, before: Position | None, roll: UnplayedRoll) -> bool:
    """GNU Backgammon makes a forced play itself, and would then score the game its own way."""
    results = legal_results(variant, before, roll.player, roll.dice) if before else ()
    return len(results) == 1 and variant.winner(results[0]) is not None
