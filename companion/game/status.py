"""The lights, the state of the table, and what the players may ask for in it."""

from dataclasses import dataclass
from enum import StrEnum

from companion.game.board_check import BoardCheck
from companion.game.board_view import ALARM_SECONDS, BoardView
from companion.game.coach import Coach
from companion.game.inputs import BOX_ACTS, Act
from companion.game.judging import Judge
from companion.game.opponent import Opponent
from companion.game.outputs import Call
from companion.game.scorebook import Scorebook
from companion.game.turn_end import PressWait
from referee.match import DiceKind, Game, Phase
from referee.match import events as ev
from referee.rules.position import Dice, Side
from referee.tracking.assessment import Look


class Light(StrEnum):
    OFF = "off"
    GREEN = "green"
    AMBER = "amber"
    RED = "red"


@dataclass(frozen=True, slots=True)
class Signals:
    """What the LEDs show."""

    verdict: Light = Light.OFF
    turn: Side | None = None
    dice: Dice | None = None
    number: int | None = None  # the menu item that amber blinks, where nothing can be heard


class TableState(StrEnum):
    """What the button would do now."""

    NO_GAME = "no-game"
    UNFINISHED = "unfinished"
    GREEN = "green"
    RED = "red"
    AMBER = "amber"
    OWES_DOUBLE = "owes-double"
    BEFORE_ROLL = "before-roll"
    DOUBLED = "doubled"
    RESIGNATION = "resignation"
    GAME_OVER = "game-over"
    PAUSED = "paused"
    DIFFERS = "differs"
    CAMERA_DOWN = "camera-down"


EVENT_OF: dict[Act, type[ev.Event]] = {
    Act.ROLL: ev.Rolled,
    Act.NAME_DOUBLE: ev.DoubleNamed,
    Act.CORRECT: ev.Corrected,
    Act.UNDO: ev.Undone,
    Act.REDO: ev.Redone,
    Act.BEAVER: ev.Beavered,
    Act.RACCOON: ev.Raccooned,
    Act.DOUBLE: ev.Doubled,
    Act.TAKE: ev.Took,
    Act.DROP: ev.Dropped,
    Act.RESIGN: ev.ResignationOffered,
    Act.ACCEPT: ev.Resigned,
    Act.PLAY_ON: ev.ResignationDeclined,
    Act.END_GAME: ev.Conceded,
    Act.OUT_OF_TIME: ev.TimeRanOut,
    Act.PAUSE: ev.Paused,
    Act.BREAK: ev.BreakBegun,
    Act.RESUME: ev.Resumed,
    Act.ABANDON: ev.Abandoned,
    Act.NEW_GAME: ev.Abandoned,
    Act.STOP: ev.Stopped,
}
"""The acts that apply just when the match allows their event."""


class TableStatus:
    """The table's light, state and possible acts, read from the console's other parts."""

    def __init__(
        self,
        scorebook: Scorebook,
        view: BoardView,
        check: BoardCheck,
        wait: PressWait,
        judge: Judge,
        opponent: Opponent,
        coach: Coach,
    ) -> None:
        self._book, self._view, self._check = scorebook, view, check
        self._wait, self._judge = wait, judge
        self._opponent, self._coach = opponent, coach

    @property
    def light(self) -> Light:
        view, game = self._view, self._book.live
        if not view.camera_works or self._check.differs or self._wait.is_long:
            return Light.AMBER
        if game:
            return self._light_in(game)
        if view.steady is None:
            return Light.OFF if view.is_stirred else Light.AMBER
        return Light.GREEN if view.steady.look is Look.EXPECTED else Light.OFF

    @property
    def state(self) -> TableState:
        if (game := self._book.live) is None:
            return TableState.GAME_OVER if self._book.open_game else TableState.NO_GAME
        standing = game.standing
        if standing.paused:
            return TableState.PAUSED
        if standing.resignation:
            return TableState.RESIGNATION
        if self._check.differs:
            return TableState.DIFFERS
        if not standing.is_playing:
            return TableState.DOUBLED if standing.phase is Phase.DOUBLED else TableState.BEFORE_ROLL
        light, camera_works = self.light, self._view.camera_works
        if camera_works and light in (Light.RED, Light.AMBER):
            return TableState.RED if light is Light.RED else TableState.AMBER
        if standing.phase is Phase.OWES_DOUBLE:
            return TableState.OWES_DOUBLE
        if not camera_works:
            return TableState.CAMERA_DOWN
        return TableState.GREEN if light is Light.GREEN else TableState.UNFINISHED

    @property
    def acts(self) -> frozenset[Act]:
        book, acts = self._book, {*BOX_ACTS, Act.RULING}
        if book.open_game:
            allowed = book.match.allowed()
            acts |= {Act.SCORE, *(act for act, event in EVENT_OF.items() if event in allowed)}
        if book.given_up:
            acts.add(Act.CHANGE_RESULT)
        if (game := book.live) is None:
            return frozenset(acts | self._between_games())
        if self._coach.may_help:
            acts.add(Act.HINT)
        acts |= self._about_the_board(game) | self._about_own_dice(game)
        return frozenset(acts - self._opponent.withheld(game))

    def _light_in(self, game: Game) -> Light:
        standing, steady = game.standing, self._view.steady
        if not standing.is_playing or standing.is_interrupted or standing.position_unknown:
            return Light.OFF
        if objection := self._judge.objection:
            if objection.call is Call.UNSURE:
                return Light.AMBER
            if not (objection.ruling and objection.ruling.is_unfinished):
                return Light.RED
        if steady is None:
            return Light.OFF
        if steady.look is Look.EXPECTED:
            return Light.GREEN if self._opponent.allows(steady.position) else Light.OFF
        has_rested = self._view.rested >= ALARM_SECONDS and not steady.is_partly_hidden
        if has_rested and not game.setup.is_match:
            return {Look.WRONG: Light.RED, Look.TWO_TURNS: Light.AMBER}.get(steady.look, Light.OFF)
        return Light.OFF

    def _between_games(self) -> set[Act]:
        book, now = self._book, self._view.now
        acts = {Act.START}
        if not (book.series and book.series.is_mid_match):
            acts |= {Act.MATCH_LENGTH, Act.MONEY_PLAY}
            if not book.next_terms.record_only:
                acts |= {Act.OPPONENT, Act.COACH}
            if book.next_terms.length or book.next_terms.money:
                acts.add(Act.SINGLE_GAMES)
        if book.open_game is None and now and now.look in (Look.WRONG, Look.FAR_OFF):
            acts.add(Act.USE_BOARD)
        return acts

    def _about_the_board(self, game: Game) -> set[Act]:
        standing, state, now = game.standing, self.state, self._view.now
        is_judged = standing.is_playing and not standing.is_interrupted
        if state in (TableState.PAUSED, TableState.DIFFERS):
            return {Act.USE_BOARD, Act.WAS_LEGAL} if is_judged else {Act.USE_BOARD}
        objection = self._judge.objection
        is_disputed = objection or state in (TableState.RED, TableState.AMBER)
        if not (is_judged and is_disputed) or standing.position_unknown:
            return set()
        if (objection and objection.is_two_turns) or (now and now.look is Look.TWO_TURNS):
            return {Act.WAS_LEGAL, Act.LET_STAND}
        return {Act.WAS_LEGAL} if state is TableState.AMBER else {Act.WAS_LEGAL, Act.LET_STAND}

    def _about_own_dice(self, game: Game) -> set[Act]:
        standing = game.standing
        if game.setup.terms.dice is not DiceKind.ENTERED or standing.is_interrupted:
            return set()
        ends_play = standing.is_playing and not (game.setup.uses_cube or self._check.differs)
        return {Act.ENTER_DICE} if ends_play or ev.Rolled in self._book.match.allowed() else set()
