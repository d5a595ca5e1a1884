"""Replays one game of a score sheet through `Match`, and tells illegal plays from damage.

A player is accused only while the board is known for certain. After a gap in the record, a play
that does not fit is blamed on the gap. A cube action or result that the rules forbid is reported
as damage and then kept, so that the game says what the file says.
"""

import contextlib
from dataclasses import replace
from itertools import takewhile
from typing import Any

from referee.formats.report import Damage, IllegalPlay
from referee.formats.sheet import CUBE_KINDS, LEFT, GameSheet, Kind, Written
from referee.formats.written_plays import legal_result, spelled_out
from referee.match import Entry, Game, GameSetup, Match, NotAllowed, Phase, Standing
from referee.match import events as ev
from referee.match.effects import standing_after
from referee.match.order import why_no_double
from referee.match.record import Acceptance, Result
from referee.match.standing import is_cube_value
from referee.rules.faults import judge
from referee.rules.plays import legal_results
from referee.rules.position import CHECKERS, Dice, Position, Side
from referee.rules.possible import is_possible
from referee.rules.ruling import Fault
from referee.rules.steps import apply_steps, notation, pip_count

# A step's own numbers show these, whatever else is on the board.
_PLAIN_FAULTS = (Fault.WRONG_DISTANCE, Fault.TOO_MANY_MOVES, Fault.BACKWARDS)


def _without_spare_checkers(sheet: GameSheet, checkers: int) -> GameSheet:
    """A file's boards are read as if the whole set were in play."""
    entries = [
        replace(entry, position=entry.position.with_checkers(checkers))
        if entry.position and checkers < CHECKERS
        else entry
        for entry in sheet.entries
    ]
    return replace(sheet, entries=entries)


class GameReplay:
    """Read `game`, which is over, and `plays`, `illegal` and `damaged`.

    `winner` is what the next game's score says, if anything. `last_line` is the file's.
    """

    def __init__(
        self, sheet: GameSheet, setup: GameSetup, winner: Side | None, last_line: int
    ) -> None:
        sheet = _without_spare_checkers(sheet, setup.variant.checkers)
        self.plays = 0
        self.damaged: list[Damage] = []
        self._sheet, self._variant = sheet, setup.variant
        self._accused: dict[int, IllegalPlay] = {}  # by the play's index in the game
        self._gap = ""  # why the board may not be as the record has it
        self._is_turn_known = False
        self._comments: list[str] = []  # for the next event
        leading = list(takewhile(lambda entry: entry.kind is Kind.SET_POSITION, sheet.entries))
        self.game = self._begun(setup, leading)
        stated = next((entry for entry in sheet.entries if entry.kind is Kind.WIN), None)
        last = next((entry for entry in reversed(sheet.entries) if entry.is_action), None)
        for index, entry in enumerate(sheet.entries[len(leading) :], len(leading)):
            if entry.kind is not Kind.WIN:
                is_final = bool(stated) or entry.line == last_line
                self._take(entry, index, entry is last, is_final)
        if stated:
            self._finish(stated, winner)
        elif not self.game.is_over:
            self._add(ev.Abandoned(0.0))
        self._comments += (c for e in sheet.entries if e.kind is Kind.WIN for c in e.comments)
        self._add()

    @property
    def illegal(self) -> list[IllegalPlay]:
        return list(self._accused.values())

    @property
    def _board(self) -> Position | None:
        """None once the record has lost track of it."""
        standing = self.game.standing
        return None if standing.position_unknown else standing.position

    def _begun(self, setup: GameSetup, leading: list[Written]) -> Game:
        start = Standing(setup.variant.start, self._next_player(0) or LEFT)
        doubles = (entry.number for entry in self._sheet.entries if entry.kind is Kind.DOUBLE)
        if setup.is_for_money and is_cube_value(cube := next(doubles, 0) // 2):
            start = replace(start, cube=cube)  # automatic doubles show only in the first offer
        for entry in leading:
            start = replace(start, **self._set_by(entry))
        heading = [*self._sheet.heading, *(text for entry in leading for text in entry.comments)]
        events = [ev.GameBegun(0.0, setup, start), *(ev.Noted(0.0, t, True) for t in heading)]
        return Game.of(setup, (Entry(event, start) for event in events))

    def _take(self, entry: Written, index: int, is_last: bool, is_final: bool) -> None:
        self._gap = self._gap or entry.gap
        self._comments += entry.comments
        if entry.kind is Kind.SET_POSITION:
            self._set_position(entry, self._next_player(index))
        elif entry.kind in CUBE_KINDS:
            self._cube_action(entry, entry.side or LEFT)
        elif entry.kind is Kind.UNREADABLE:
            self._damage(entry, f"{entry.text[:40]!r} cannot be read")
            self._is_turn_known = False
        elif entry.dice:
            self._roll(entry, entry.side or LEFT, entry.dice, is_last, is_last and is_final)

    def _roll(self, entry: Written, side: Side, dice: Dice, is_last: bool, is_final: bool) -> None:
        before = self._board
        if is_final and entry.position == before:  # the roll before a resignation
            entry = replace(entry, is_marked=False)
        has_moved = bool(entry.steps or entry.destinations or entry.is_marked)
        has_moved |= bool(before) and entry.position not in (None, before)
        if self.game.is_over:
            if has_moved:
                self._damage(entry, "a play follows the end of the game")
            return
        self.plays += has_moved
        self._put_up(entry, side, dice)
        legal = legal_results(self._variant, before, side, dice) if before else ()
        can_move = legal not in ((), (before,))
        if entry.is_marked:
            self._marked_play(entry, before, legal)
        elif is_last and not has_moved and (entry.is_unplayed or can_move):
            return
        elif before is None or entry.is_unplayed:
            self._played(None, Acceptance.UNCHECKED)
            if before:
                self._damage(entry, "the play was not recorded")
        elif entry.position in legal:
            self._played(entry.position)
        elif not has_moved:
            if can_move:
                self._damage(entry, "no play is recorded, although one was possible")
                self._gap = self._gap or f"line {entry.line} has no play"
            self._played(before, Acceptance.UNCHECKED if can_move else Acceptance.LEGAL)
        elif entry.destinations:
            self._play_by_destinations(entry, side, dice, before)
        elif after := legal_result(self._variant, before, side, dice, entry):
            self._played(after)
        else:
            self._bad_play(entry, before, apply_steps(before, side, entry.steps), is_final)

    def _put_up(self, entry: Written, side: Side, dice: Dice) -> None:
        """Makes these the dice that `side` is to play."""
        standing = self.game.standing
        is_due = standing.player is side and standing.is_bonus and standing.dice in (None, dice)
        if dice[0] != dice[1] or not (is_due or entry.is_bonus):
            if standing.is_bonus and standing.player is side and self._board:
                self._damage(entry, "the double that was due was not played")
            self._give_turn(entry, side)
            self._add(ev.Rolled(0.0, side, dice, ev.Source.ENTERED))
        elif not is_due:
            self._add(ev.Corrected(0.0, side, Phase.TO_PLAY, dice=dice, bonus=True))
        elif standing.dice is None:
            self._add(ev.DoubleNamed(0.0, side, dice))

    def _give_turn(self, entry: Written, side: Side) -> None:
        """Corrects the game, if need be, so that `side` is to roll."""
        standing = self.game.standing
        if standing.phase is Phase.DOUBLED:
            self._damage(entry, "the double was neither taken nor dropped")
        if standing.player is not side and self._is_turn_known and self._board:
            self._damage(entry, "one player has two turns in a row")
            self._gap = self._gap or f"a turn is missing before line {entry.line}"
        if (standing.player, standing.phase) != (side, Phase.TO_ROLL):
            self._add(ev.Corrected(0.0, side, Phase.TO_ROLL))
        self._is_turn_known = True

    def _play_by_destinations(
        self, entry: Written, side: Side, dice: Dice, before: Position
    ) -> None:
        fitting = spelled_out(self._variant, before, side, dice, entry)
        if len(fitting) == 1:
            self._played(legal_result(self._variant, before, side, dice, fitting[0]))
        else:
            plays = " or ".join(notation(each.steps) for each in fitting[:3]) or "no legal play"
            self._lose_track(entry, f"{entry.text!r} fits {plays}")

    def _marked_play(
        self, entry: Written, before: Position | None, legal: tuple[Position, ...]
    ) -> None:
        after = entry.position
        if after is None:  # the players corrected the board, which is set next
            self._played(None, Acceptance.UNCHECKED)
        elif not is_possible(self._variant, after):
            self._lose_track(entry, "the position after the illegal play is garbled")
            return
        elif before is None or after in legal:
            self._played(after, Acceptance.LEGAL if before else Acceptance.UNCHECKED)
        else:
            self._accuse(entry, before, after)
        self._gap = ""

    def _bad_play(self, entry: Written, before: Position, after: Position, is_final: bool) -> None:
        if min(after.counts(self.game.standing.player)) < 0:
            self._lose_track(entry, f"{entry.text!r} moves a checker that is not there")
        elif self._gap:
            self._lose_track(entry, f"{entry.text!r} does not fit, and {self._gap}")
        elif is_final:
            self._lose_track(entry, f"the last entry, {entry.text!r}, is not a real play")
        else:
            self._accuse(entry, before, after)

    def _accuse(self, entry: Written, before: Position, after: Position) -> None:
        standing, can_go_on = self.game.standing, is_possible(self._variant, after)
        assert standing.dice
        ruling = judge(self._variant, before, standing.player, standing.dice, after)
        self._played(after if can_go_on else None, Acceptance.LET_STAND)
        text = entry.text.partition(" (")[0] if entry.is_marked else entry.text
        where = self._sheet.number, entry.row, entry.line
        play = IllegalPlay(*where, text, before, ruling, self.game.setup.name(standing.player))
        self._accused[len(self.game.entries) - 1] = play
        if not can_go_on:
            self._damage(entry, f"no game can go on from the board after {entry.text!r}")

    def _lose_track(self, entry: Written, reason: str) -> None:
        self._damage(entry, reason)
        self._played(None, Acceptance.UNCHECKED)
        # The first illegal play may have been a slip of the pen, with the others in its wake.
        for index, play in list(self._accused.items())[1:]:
            if play.ruling.fault not in _PLAIN_FAULTS:
                entries = list(self.game.entries)
                event = entries[index].event
                assert isinstance(event, ev.Played)
                unchecked = replace(event, acceptance=Acceptance.UNCHECKED)
                entries[index] = replace(entries[index], event=unchecked)
                self.game = Game.of(self.game.setup, entries)
                del self._accused[index]

    def _cube_action(self, entry: Written, side: Side) -> None:
        standing = self.game.standing
        is_answer = side is standing.dropper and (
            standing.phase is Phase.DOUBLED or standing.redoubler
        )
        if self.game.is_over:
            self._damage(entry, "a cube action follows the end of the game")
        elif entry.kind is Kind.DOUBLE and not is_answer:
            self._give_turn(entry, side)
            if cause := why_no_double(self.game, side):
                self._damage(entry, f"the double is void: {cause}")
            elif entry.number not in (0, 2 * standing.cube):
                self._damage(entry, f"{entry.text!r} does not fit a cube at {standing.cube}")
            self._add(ev.Doubled(0.0, side))
        elif not is_answer:
            self._damage(entry, f"{entry.text!r} answers no double")
        elif entry.kind is Kind.DROP:
            self._add(ev.Dropped(0.0, side))
        elif entry.kind is not Kind.TAKE:
            event = (ev.Raccooned if standing.redoubler else ev.Beavered)(0.0, side)
            if type(event) not in Match((self.game,)).allowed():
                self._damage(entry, "the terms of this game allow no such redouble")
            with contextlib.suppress(NotAllowed):  # nothing can answer a raccoon in kind
                self._add(event)
        elif not standing.redoubler:  # a beaver or raccoon stands unless it is dropped
            self._add(ev.Took(0.0, side))

    def _set_position(self, entry: Written, player: Side | None) -> None:
        """An entry that is not marked only repeats the board, as some formats do for each turn."""
        if not entry.is_marked and (entry.position == self._board or self.game.is_over):
            return
        if not entry.is_marked and self._board:
            self._damage(entry, "the board does not follow from the plays before it")
        changes, self._gap = self._set_by(entry), ""
        player = player or self.game.standing.player
        self._add(ev.Corrected(0.0, player, Phase.TO_ROLL, changes.pop("position", None)))
        self._amend(**changes)

    def _set_by(self, entry: Written) -> dict[str, Any]:
        """The fields of the standing that a set position gives."""
        changes: dict[str, Any] = {}
        if is_cube_value(entry.number):
            changes = {"cube": entry.number, "cube_owner": entry.side}
        if entry.position is None:
            return changes
        if is_possible(self._variant, entry.position):
            return changes | {"position": entry.position, "position_unknown": False}
        self._damage(entry, "the position that is set here is garbled")
        return {"position_unknown": True}

    def _finish(self, stated: Written, by_score: Side | None) -> None:
        """The game ends with the result that the file states."""
        standing, setup, points = self.game.standing, self.game.setup, stated.number
        losers = (e.side for e in reversed(self._sheet.entries) if e.kind is Kind.LOSS)
        loser, result = next(losers, None), standing.result
        winner = stated.side or (result and result.winner) or (loser and loser.opponent) or by_score
        winner = winner or self._likeliest_winner(stated)
        if standing.phase is Phase.DOUBLED and Result(standing.player, standing.cube) == Result(
            winner, points
        ):
            self._add(ev.Dropped(0.0, winner.opponent))
        elif result is None:
            level = min(max(-(-points // standing.cube), 1), setup.variant.game_values[-1])
            self._add(ev.Conceded(0.0, winner.opponent, level))
        due = self.game.standing.result
        assert due
        # Programs cap the points at what the match needs, and a player may give up a whole match.
        needed = setup.terms.length - setup.score[setup.person(winner)]
        takes_match = 0 < needed <= points and (result is None or points < due.points)
        if due.winner is not winner:
            self._damage(stated, "the points go to the player who lost")
        elif points != due.points and not takes_match:
            worth = (
                f"with the cube at {standing.cube} cannot be"
                if result is None
                else f"is {due.points}, not"
            )
            self._damage(stated, f"the value of this game {worth} {points}")
        self._amend(result=Result(winner, points))

    def _likeliest_winner(self, stated: Written) -> Side:
        """For a resigned last game in a file that has lost its columns."""
        length = self.game.setup.terms.length
        able = [side for side in Side if self.game.score(side) + stated.number >= length]
        if len(able) == 1 and "match" in stated.text.lower():
            return able[0]
        self._damage(stated, "the columns are lost, so the leader of the race is taken as winner")
        return min(Side, key=lambda side: pip_count(self.game.standing.position, side))

    def _next_player(self, index: int) -> Side | None:
        actions = (e for e in self._sheet.entries[index:] if e.kind in (Kind.ROLL, Kind.DOUBLE))
        return next((entry.side or LEFT for entry in actions), None)

    def _played(self, after: Position | None, acceptance: Acceptance = Acceptance.LEGAL) -> None:
        standing = self.game.standing
        self._add(ev.Played(0.0, standing.player, standing.dice, after, acceptance))

    def _add(self, *events: ev.Event) -> None:
        """Adds the waiting comments and these events, whether or not their turn has come."""
        notes, self._comments = [ev.Noted(0.0, text) for text in self._comments], []
        for event in (*notes, *events):
            self.game = self.game.with_entry(Entry(event, standing_after(self.game, event)))

    def _amend(self, **changes: Any) -> None:
        """Makes the game stand as the file says, where no event could."""
        *earlier, last = self.game.entries
        entries = (*earlier, Entry(last.event, replace(last.standing, **changes)))
        self.game = replace(self.game, entries=entries, line=entries)

    def _damage(self, entry: Written, reason: str) -> None:
        self.damaged.append(Damage(self._sheet.number, entry.row, entry.line, reason))
