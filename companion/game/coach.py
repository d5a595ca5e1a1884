"""Hints, and the tutor's warning before a blunder. Each is marked in the game's record."""

from dataclasses import dataclass, field, replace

from companion.game.advice import Choice, EngineAdvice, Guidance, question_for
from companion.game.board_view import REST_SECONDS, BoardView
from companion.game.cues import Cue
from companion.game.engine_requests import EngineRequests, advised_play
from companion.game.inputs import Act
from companion.game.narrator import Narrator
from companion.game.scorebook import Scorebook
from companion.game.turn_end import TurnEnd
from referee.match import DiceKind, Game, Phase, Standing
from referee.match import events as ev
from referee.match.assistance import Coaching
from referee.rules.position import Position
from referee.tracking.assessment import Assessment, Look

_CHOICE_OF = {
    Act.ROLL: Choice.ROLL,
    Act.DOUBLE: Choice.DOUBLE,
    Act.TAKE: Choice.TAKE,
    Act.DROP: Choice.DROP,
}
_MEANT_BY_A_PRESS = {Phase.TO_ROLL: Act.ROLL, Phase.DOUBLED: Act.TAKE}


@dataclass(slots=True)
class _TurnAdvice:
    """What the coach knows and has said since the game last moved on."""

    standing: Standing | None = None
    advice: EngineAdvice | None = None
    wants_hint: bool = False
    has_hinted: bool = False
    warned_of: set[Position | Choice] = field(default_factory=set)


class Coach:
    def __init__(
        self, scorebook: Scorebook, view: BoardView, narrator: Narrator, engine: EngineRequests
    ) -> None:
        self._book, self._view = scorebook, view
        self._narrator, self._engine = narrator, engine
        self._latest = _TurnAdvice()

    @property
    def may_help(self) -> bool:
        """Whether the coach is on, and a person has something to decide."""
        game = self._book.live
        if game is None or game.setup.coaching is Coaching.OFF or game.waits_for_box:
            return False
        standing = game.standing
        if standing.is_interrupted or standing.position_unknown:
            return False
        has_cube_decision = standing.phase is Phase.DOUBLED or (
            ev.Doubled in self._book.match.allowed()
        )
        return standing.is_playing or has_cube_decision

    @property
    def guidance(self) -> Guidance:
        turn = self._this_turn
        guidance = Guidance(is_thinking=turn.wants_hint, has_warned=bool(turn.warned_of))
        if turn.has_hinted and turn.advice:
            return replace(guidance, play=advised_play(turn.advice), cube=turn.advice.cube)
        return guidance

    def ask_for_hint(self) -> None:
        turn = self._this_turn
        turn.wants_hint = True
        if turn.advice and turn.advice.trouble:
            turn.advice = None

    def step(self) -> None:
        """Gives any hint or warning that is due. The tutor asks early, so that no turn waits."""
        if not (self.may_help and (game := self._book.live)):
            return
        turn = self._this_turn
        if turn.advice is None and (turn.wants_hint or game.setup.coaching is Coaching.TUTOR):
            turn.advice = self._engine.answer(question_for(game, None))
        if turn.wants_hint and turn.advice:
            turn.wants_hint = False
            self._hint(game, turn.advice)
        # The next throw ends such a turn, and after that a warning is too late.
        if game.setup.terms.dice is not DiceKind.ELECTRONIC and self._view.rested >= REST_SECONDS:
            self._warns_of_play(self._view.clear)

    def warns_of_press(self, game: Game) -> bool:
        act = _MEANT_BY_A_PRESS.get(game.standing.phase)
        return act is not None and self.warns_of(act)

    def warns_of(self, act: Act) -> bool:
        """Whether the tutor has just warned of this act, which must then be asked for again."""
        advice, choice = self._tutors_advice, _CHOICE_OF.get(act)
        if advice is None or choice is None or choice is not advice.blunder:
            return False
        return self._warn(choice, Cue.TUTOR_CUBE)

    def warns_of_end(self, game: Game, end: TurnEnd) -> bool:
        """Whether the tutor has just warned of the play; never once the next roll is entered."""
        is_too_late = end.dice is not None and game.setup.terms.dice is not DiceKind.ELECTRONIC
        return not is_too_late and self._warns_of_play(end.judged)

    def _warns_of_play(self, judged: Assessment | None) -> bool:
        advice = self._tutors_advice
        if not (advice and advice.sound_plays and judged and judged.look is Look.EXPECTED):
            return False
        is_blunder = judged.position not in advice.sound_plays and not judged.mends_misread
        return is_blunder and self._warn(judged.position, Cue.TUTOR_PLAY)

    @property
    def _this_turn(self) -> _TurnAdvice:
        if self._latest.standing is not self._book.standing:
            self._latest = _TurnAdvice(self._book.standing)
        return self._latest

    @property
    def _tutors_advice(self) -> EngineAdvice | None:
        game = self._book.live
        return self._this_turn.advice if game and game.setup.coaching is Coaching.TUTOR else None

    def _warn(self, blunder: Position | Choice, cue: Cue) -> bool:
        turn, side = self._this_turn, self._book.match.game.standing.actor
        if blunder in turn.warned_of:
            return False
        turn.warned_of.add(blunder)
        self._book.record(ev.Helped(self._book.now, side, is_warning=True))
        self._narrator.say(cue, player=side)
        return True

    def _hint(self, game: Game, advice: EngineAdvice) -> None:
        turn, play = self._this_turn, advised_play(advice)
        if advice.trouble:
            self._narrator.say(Cue.NO_HINT)
            return
        if not turn.has_hinted:
            self._book.record(ev.Helped(self._book.now, game.standing.actor))
        if play is None:
            self._narrator.say(Cue.HINT_CUBE, hint=advice.cube)
        elif not play.steps:
            self._narrator.say(Cue.NO_MOVE)
        else:
            self._narrator.say(Cue.HINT, play=play, by_landmarks=turn.has_hinted)
        turn.has_hinted = True
