"""The referee at a table, as a state machine that does no input or output of its own."""

from collections.abc import Callable, Sequence

from referee.game import menu, presses, situation, watching
from referee.game.actions import perform, refuse
from referee.game.history import Game, Phase, Source
from referee.game.inputs import Act, Action, Asked, Begin, Camera, Hold, Input, Press, Seen, Stir
from referee.game.narration import say_score, say_turn
from referee.game.outputs import (
    Call,
    Cue,
    Lights,
    Output,
    Reason,
    Refused,
    Situation,
    Tone,
    Verdict,
)
from referee.game.starting import begin
from referee.game.table import Table, Throw
from referee.game.terms import StartingPoint, Terms
from referee.match.seating import Seating
from referee.rules.position import Dice, Position

REPEAT_SECONDS = 1.0  # a press this soon after the last is a bounce, or a child


class Referee:
    """Takes inputs in order, and answers each with what to store, say and do.

    `roll` gives two fair dice, or None if dice only ever come with the inputs. `game` is a stored
    game to go on with, and `start` is where the next one begins. A press waits `patience` seconds
    for a clear view. `languages` are those that the menu offers.
    """

    def __init__(
        self,
        roll: Callable[[], Dice | None],
        *,
        terms: Terms | None = None,
        game: Game | None = None,
        start: StartingPoint | None = None,
        patience: float = 20.0,
        languages: Sequence[str] = (),
    ) -> None:
        table = self._table = Table(roll, terms or Terms(), patience, tuple(languages))
        if game and not (game.standing.stopped or game.is_decided):
            table.game, table.checking = game, not game.is_over
            table.view.seating = Seating(game.setup.light_seat)
            table.say(Cue.WELCOME_BACK)
            if game.is_over or any(game.setup.score):
                say_score(table, game)
            if not game.is_over:
                say_turn(table, game)
        if start and table.live is None:
            table.terms, table.start = table.usual_terms, start

    def handle(self, event: Input) -> list[Output]:
        table = self._table
        table.now = max(table.now, event.t)
        match event:
            case Press():
                self._press(event)
            case Hold():
                self._hold(event)
            case Asked():
                perform(table, event.action, _throw(event.dice))
            case Seen():
                watching.see(table, event.evidence, event.advice)
            case Stir():
                watching.stir(table)
            case Camera():
                watching.camera_changed(table, event.working)
            case Begin():
                table.menu = None
                say_turn(table, begin(table, event.setup, event.standing))
        if table.menu:
            menu.advance(table, table.menu)
        watching.notice(table)
        if table.pending:
            presses.follow_up(table, table.pending)
        outputs, table.outputs = table.outputs, []
        return outputs

    @property
    def game(self) -> Game | None:
        """The present game, or the last one."""
        return self._table.game

    @property
    def next_terms(self) -> Terms:
        """Those of the game that a press would start."""
        return self._table.next_terms

    @property
    def next_start(self) -> Position:
        """What must be set up for the next game; the first choice, if the board may decide."""
        table = self._table
        return table.start.position if table.start else table.next_variants[0].start

    @property
    def lights(self) -> Lights:
        return situation.lights(self._table)

    @property
    def situation(self) -> Situation:
        return situation.situation(self._table)

    @property
    def acts(self) -> frozenset[Act]:
        """What may be asked for now."""
        return situation.applicable(self._table)

    @property
    def menu_item(self) -> Action | None:
        """What a press would pick, while the menu is open."""
        open_menu = self._table.menu
        return open_menu.items[open_menu.index] if open_menu else None

    @property
    def objection(self) -> Verdict | None:
        """Why the last press was not accepted, for as long as that holds."""
        return self._table.turn.objection

    @property
    def board(self) -> Position | None:
        """What is on the board, while the view is clear."""
        now = self._table.assessment
        return now.position if now and now.is_clear else None

    @property
    def seating(self) -> Seating:
        return self._table.view.seating

    @property
    def is_deciding(self) -> bool:
        """Whether a press is waiting for a clear view."""
        return self._table.pending is not None

    @property
    def is_in_doubt(self) -> bool:
        """Whether that press would be helped by reading further frames of a board at rest."""
        pending = self._table.pending
        return pending is not None and pending.doubting_since is not None

    def set_audible(self, audible: bool) -> None:
        """Without a speaker the menu is slower, and amber blinks each item's number."""
        self._table.audible = audible

    def set_speaking(self, is_speaking: bool) -> None:
        """A menu item waits for the voice."""
        self._table.is_speaking = is_speaking

    def set_patience(self, seconds: float) -> None:
        self._table.patience = seconds

    def _press(self, event: Press) -> None:
        table = self._table
        is_repeat = self._is_repeat(event)
        table.last_press = event.t, event.button
        if is_repeat or table.pending:
            refuse(table, Reason.TOO_SOON)
        elif table.menu is None:
            presses.press(table, event.t, event.button, _throw(event.dice))
        elif event.button not in (None, table.menu.button) and table.menu.button is not None:
            refuse(table, Reason.NOT_NOW)
        elif action := menu.pick(table, table.menu):
            perform(table, action)
            if Refused(Reason.NOT_NOW) in table.outputs:  # the board changed while it was read out
                table.say(Cue.REFUSED, reason=Reason.NOT_NOW)

    def _is_repeat(self, event: Press) -> bool:
        table = self._table
        if table.last_press is None:
            return False
        t, button = table.last_press
        # With the cube and two buttons, the opponent may roll the moment that the play is ended.
        game = table.live
        if game and game.standing.phase is Phase.TO_ROLL and button not in (None, event.button):
            is_next = table.owner(event.button) is game.standing.player
            if is_next and game.setup.uses_cube:
                return False
        return event.t - t < REPEAT_SECONDS - 1e-6

    def _hold(self, event: Hold) -> None:
        table = self._table
        table.outputs.append(Tone())
        if table.menu:
            menu.close_menu(table)
            return
        menu.open_menu(table, event.button)
        if table.pending and table.pending.has_spoken and table.game and table.live:
            # The amber of a long wait becomes a doubt, so that "it was legal" still applies.
            table.turn.objection = Verdict(Call.UNSURE, table.game.standing.position)
        table.pending = None


def _throw(dice: Dice | None) -> Throw | None:
    return Throw(dice, Source.ROLLED) if dice else None
