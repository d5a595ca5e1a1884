"""Replays one game of a match file, and tells illegal plays from faults in the record.

A player is accused only while the board is known for certain. After a gap in the record, a play
that does not fit is blamed on the gap.
"""

import re
from dataclasses import replace

from referee.errors import InvalidPositionId
from referee.formats.mat.entries import Kind
from referee.formats.mat.layout import GAMMONS_COUNT, LEFT, RIGHT, GameText, Placed
from referee.formats.mat.report import Damage, IllegalPlay
from referee.formats.mat.snowie import position_from_snowie
from referee.formats.mat.written_plays import legal_result, spelled_out
from referee.formats.position_ids import position_from_xg_board
from referee.match.record import (
    Acceptance,
    Correction,
    CubeAction,
    CubeEntry,
    Entry,
    GameRecord,
    Play,
    Resignation,
    Result,
    UnplayedRoll,
)
from referee.rules.faults import judge
from referee.rules.plays import legal_results, playable_dice
from referee.rules.position import Dice, Position, Side
from referee.rules.possible import is_possible
from referee.rules.ruling import Fault
from referee.rules.steps import apply_steps, notation, pip_count
from referee.rules.variants import BACKGAMMON

# A step's own numbers show these, whatever else is on the board.
_PLAIN_FAULTS = (Fault.WRONG_DISTANCE, Fault.TOO_MANY_MOVES, Fault.BACKWARDS)
_CUBE_KINDS = (Kind.DOUBLE, Kind.BEAVER, Kind.TAKE, Kind.DROP)
_SET_POSITION = re.compile(r"(.{26})/(-?[0-9]{1,2})")
_A_PLAY = re.compile(r"[1-6]-?[1-6]: *\w+/\w")
_LARGEST_CUBE = 1 << 20


class GameReplay:
    """Call `run`, then read `record`, `plays`, `illegal` and `damaged`."""

    def __init__(self, text: GameText, blank: GameRecord, *, jacoby: bool, cut_line: int) -> None:
        self.record = blank
        self.plays = 0
        self.illegal: list[IllegalPlay] = []
        self.damaged: list[Damage] = []
        self.decided: Result | None = None  # by the last checker, or a dropped double
        self.stated: Placed | None = None  # the `Wins` entry
        self._text, self._jacoby, self._cut_line = text, jacoby, cut_line
        self._entries: list[Entry] = []
        self._board: Position | None = blank.start  # None once the record has lost track of it
        self._gap: str | None = None  # why the board may not be as the record has it
        self._to_play: Side | None = None
        self._loser: Side | None = None
        self._cube, self._cube_owner = 1, blank.cube_owner
        self._doubler: Side | None = None  # of a double that awaits its answer
        self._beavered = False
        self._marked: Play | None = None  # the latest play that was written as a board

    def run(self) -> None:
        entries = self._text.entries
        has_result = any(placed.entry.kind is Kind.WIN for placed in entries)
        actions = [p for p in entries if p.entry.dice or p.entry.kind in _CUBE_KINDS]
        # Text with no row's number and no plays in or after it is a note or a signature.
        last_line = max((placed.line for placed in actions), default=0)
        garbled = {
            placed.line
            for placed in entries
            if placed.entry.kind is Kind.UNREADABLE
            and (placed.is_in_row or placed.line < last_line or _A_PLAY.search(placed.entry.text))
        }
        for placed in entries:
            entry, side = placed.entry, placed.side or LEFT
            if placed.line in garbled:
                self._gap = self._gap or f"line {placed.line} cannot be read"
            elif placed.follows_gap:
                self._gap = self._gap or f"the row numbers jump at line {placed.line}"
            if entry.kind is Kind.WIN:
                self.stated = self.stated or placed
            elif entry.kind is Kind.LOSS:
                self._loser = placed.side
            elif entry.kind is Kind.SET_POSITION:
                self._set_position(placed)
            elif entry.kind is Kind.CORRECTED:
                self._corrected()
            elif entry.kind in _CUBE_KINDS:
                self._cube_action(placed, side)
            elif entry.kind is Kind.UNREADABLE and placed.line in garbled:
                self._damage(placed, f"{entry.text[:40]!r} cannot be read")
                self._to_play = None
            elif entry.dice:
                self._roll(placed, side, entry.dice, placed is actions[-1], has_result)
        self.record = replace(self.record, entries=tuple(self._entries))

    def finish(self, winner: Side | None, length: int) -> None:
        """Settles the result. `winner` is what the next game's score says, if anything."""
        result = self.decided
        if stated := self.stated:
            loser = self._loser
            winner = (
                stated.side or (result and result.winner) or (loser and loser.opponent) or winner
            )
            winner = winner or self._likeliest_winner(stated, length)
            if result and result.winner is not winner:
                self._damage(stated, "the points go to the player who lost")
            if result is None:
                level = min(max(-(-stated.entry.number // self._cube), 1), 3)
                self._entries.append(Resignation(winner.opponent, level))
            result = Result(winner, stated.entry.number)
        self.record = replace(self.record, entries=tuple(self._entries), result=result)

    def _likeliest_winner(self, stated: Placed, length: int) -> Side:
        """For a resigned last game in a file that has lost its columns."""
        score = dict(zip((LEFT, RIGHT), self.record.score, strict=True))
        able = [side for side in Side if score[side] + stated.entry.number >= length]
        if len(able) == 1 and "match" in stated.entry.text.lower():
            return able[0]
        self._damage(stated, "the columns are lost, so the leader of the race is taken as winner")
        boards = (e.after for e in reversed(self._entries) if isinstance(e, Play) and e.after)
        board = next(boards, self.record.start)
        return min(Side, key=lambda side: pip_count(board, side))

    def _roll(
        self, placed: Placed, side: Side, dice: Dice, is_last: bool, has_result: bool
    ) -> None:
        entry = placed.entry
        has_moved = bool(entry.steps or entry.destinations or entry.board)
        if self.decided:
            if has_moved:
                self._damage(placed, "a play follows the end of the game")
            return
        self.plays += has_moved
        if self._doubler and not self._beavered:
            self._damage(placed, "the double was neither taken nor dropped")
        if self._to_play not in (None, side) and self._board:
            self._damage(placed, "one player has two turns in a row")
            self._gap = self._gap or f"a turn is missing before line {placed.line}"
        self._to_play, self._doubler, self._beavered = side.opponent, None, False

        before = self._board
        if entry.board is not None:
            self._marked_play(placed, side, dice, position_from_snowie(entry.board, side))
        elif not has_moved and is_last and (entry.is_unplayed or self._can_move(side, dice)):
            self._entries.append(UnplayedRoll(side, dice))
        elif before is None or entry.is_unplayed:
            self._board = None
            self._entries.append(Play(side, dice, None, Acceptance.UNCHECKED))
            if before:
                self._damage(placed, "the play was not recorded")
        elif not has_moved:
            if self._can_move(side, dice):
                self._damage(placed, "no play is recorded, although one was possible")
                self._gap = self._gap or f"line {placed.line} has no play"
            self._accept(Play(side, dice, before))
        elif entry.destinations:
            self._play_by_destinations(placed, side, dice, before)
        elif after := legal_result(before, side, dice, entry):
            self._accept(Play(side, dice, after))
        else:
            is_phantom = is_last and (has_result or placed.line == self._cut_line)
            self._bad_play(placed, side, dice, before, is_phantom)

    def _can_move(self, side: Side, dice: Dice) -> bool:
        return self._board is not None and playable_dice(BACKGAMMON, self._board, side, dice) > 0

    def _play_by_destinations(
        self, placed: Placed, side: Side, dice: Dice, before: Position
    ) -> None:
        fitting = spelled_out(before, side, dice, placed.entry)
        if len(fitting) == 1:
            self._accept(Play(side, dice, legal_result(before, side, dice, fitting[0])))
        else:
            plays = " or ".join(notation(each.steps) for each in fitting[:3]) or "no legal play"
            self._lose_track(placed, side, dice, f"{placed.entry.text!r} fits {plays}")

    def _marked_play(self, placed: Placed, side: Side, dice: Dice, after: Position | None) -> None:
        if after is None or not is_possible(BACKGAMMON, after):
            self._lose_track(placed, side, dice, "the position after the illegal play is garbled")
            return
        if self._board is None:
            acceptance = Acceptance.UNCHECKED
        elif after in legal_results(BACKGAMMON, self._board, side, dice):
            acceptance = Acceptance.LEGAL
        else:
            acceptance = Acceptance.LET_STAND
            self._accuse(placed, side, dice, self._board, after)
        self._gap = None
        self._marked = Play(side, dice, after, acceptance)
        self._accept(self._marked)

    def _bad_play(
        self, placed: Placed, side: Side, dice: Dice, before: Position, is_phantom: bool
    ) -> None:
        written = placed.entry.text
        after = apply_steps(before, side, placed.entry.steps)
        if min(after.counts(side)) < 0:
            self._lose_track(placed, side, dice, f"{written!r} moves a checker that is not there")
        elif self._gap:
            self._lose_track(placed, side, dice, f"{written!r} does not fit, and {self._gap}")
        elif is_phantom:
            self._lose_track(placed, side, dice, f"the last entry, {written!r}, is not a real play")
        else:
            self._accuse(placed, side, dice, before, after)
            self._accept(Play(side, dice, after, Acceptance.LET_STAND))
            if not is_possible(BACKGAMMON, after):
                self._damage(placed, f"no game can go on from the board after {written!r}")
                self._board = None

    def _accuse(
        self, placed: Placed, side: Side, dice: Dice, before: Position, after: Position
    ) -> None:
        ruling = judge(BACKGAMMON, before, side, dice, after)
        text = placed.entry.text.partition(" (")[0] if placed.entry.board else placed.entry.text
        where = (self._text.number, placed.row, placed.line)
        self.illegal.append(IllegalPlay(*where, text, before, ruling))

    def _accept(self, play: Play) -> None:
        self._entries.append(play)
        self._board = play.after
        if play.after and (winner := BACKGAMMON.winner(play.after)):
            is_single = self._jacoby and self._cube == 1
            level = 1 if is_single else BACKGAMMON.points(play.after, winner)
            self.decided = Result(winner, level * self._cube)

    def _lose_track(self, placed: Placed, side: Side, dice: Dice, reason: str) -> None:
        self._damage(placed, reason)
        self._entries.append(Play(side, dice, None, Acceptance.UNCHECKED))
        self._board = None
        # The first illegal play may have been a slip of the pen, with the others in its wake.
        self.illegal[1:] = [play for play in self.illegal[1:] if play.ruling.fault in _PLAIN_FAULTS]

    def _cube_action(self, placed: Placed, side: Side) -> None:
        kind = placed.entry.kind
        if self.decided:
            self._damage(placed, "a cube action follows the end of the game")
        elif kind is Kind.DOUBLE:
            if self.record.is_crawford:
                self._damage(placed, "a double in the Crawford game")
            elif self._cube_owner is side.opponent:
                self._damage(placed, "a double by the player who does not own the cube")
            self._doubler = side
            self._entries.append(CubeEntry(side, CubeAction.DOUBLE))
        elif self._doubler is not side.opponent:
            self._damage(placed, f"{placed.entry.text!r} answers no double")
        elif kind is Kind.DROP:
            self.decided = Result(side.opponent, self._cube)
            self._entries.append(CubeEntry(side, CubeAction.DROP))
        elif kind is Kind.TAKE:
            self._doubler = None
            if not self._beavered:
                self._cube, self._cube_owner = min(self._cube * 2, _LARGEST_CUBE), side
                self._entries.append(CubeEntry(side, CubeAction.TAKE))
        else:
            # A beaver takes the double and turns the cube again; a raccoon turns it once more.
            if not self._beavered:
                self._cube_owner = side
                self._entries.append(CubeEntry(side, CubeAction.TAKE))
            self._cube = min(self._cube * (2 if self._beavered else 4), _LARGEST_CUBE)
            self._doubler, self._beavered = side, True

    def _set_position(self, placed: Placed) -> None:
        found = _SET_POSITION.fullmatch(placed.entry.text)
        try:
            position = position_from_xg_board(found[1]) if found else None
        except InvalidPositionId:
            position = None
        if found and found[2] == GAMMONS_COUNT and position == self._board:
            return
        self._board, self._gap, self._to_play = None, None, None
        if not (found and position and is_possible(BACKGAMMON, position)):
            self._damage(placed, "the position that is set here is garbled")
            return
        power = int(found[2])
        self._board, self._cube, self.decided = position, 1 << abs(power), None
        self._cube_owner = None if power == 0 else LEFT if power < 0 else RIGHT
        if self._entries:
            self._entries.append(Correction(position))
        else:
            self.record = replace(
                self.record, start=position, cube=self._cube, cube_owner=self._cube_owner
            )

    def _corrected(self) -> None:
        """A board that is spelled out in the play before is the correction, and no fault."""
        self._to_play = None
        if self._marked and self._marked is self._entries[-1]:
            if self._marked.acceptance is Acceptance.LET_STAND:
                self.illegal.pop()
            self._entries[-1] = replace(self._marked, after=None, acceptance=Acceptance.UNCHECKED)
        if self._board:
            self._entries.append(Correction(self._board))

    def _damage(self, placed: Placed, reason: str) -> None:
        self.damaged.append(Damage(self._text.number, placed.row, placed.line, reason))
