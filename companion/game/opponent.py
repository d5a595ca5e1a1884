"""The box as one of the players. It decides; the person moves its checkers, and is checked."""

from dataclasses import dataclass, replace

from companion.game.advice import AdvisedPlay, Choice, EngineAdvice, Guidance, question_for
from companion.game.board_check import BoardCheck
from companion.game.board_view import REST_SECONDS, BoardView
from companion.game.cues import Cue
from companion.game.engine_requests import EngineRequests, advised_play
from companion.game.inputs import Act
from companion.game.judging import Judge
from companion.game.narrator import Narrator
from companion.game.scorebook import Scorebook
from companion.game.turn_end import TurnEnd
from companion.game.turns import Turns
from referee.match import DiceKind, Game, Phase, Standing
from referee.match import events as ev
from referee.match.record import Acceptance
from referee.rules.position import Dice, Position
from referee.tracking.assessment import Assessment, Look

_ITS_OWN = {
    *(Act.DOUBLE, Act.TAKE, Act.DROP, Act.BEAVER, Act.RACCOON),
    *(Act.ACCEPT, Act.PLAY_ON, Act.NAME_DOUBLE),
}
_AFTER_IT_HAS_DECIDED = {Act.ROLL, Act.ENTER_DICE}


@dataclass(frozen=True, slots=True)
class _Decided:
    """What the person is to do for the box: make a play or, with none, throw."""

    standing: Standing  # it lapses when the game moves on
    result: Position | None = None
    play: AdvisedPlay | None = None
    objected_to: Position | None = None  # with thrown dice
    has_reopened: bool = False


class Opponent:
    def __init__(
        self,
        scorebook: Scorebook,
        view: BoardView,
        check: BoardCheck,
        turns: Turns,
        judge: Judge,
        narrator: Narrator,
        engine: EngineRequests,
    ) -> None:
        self._book, self._view, self._check, self._turns = scorebook, view, check, turns
        self._judge, self._narrator, self._engine = judge, narrator, engine
        self._latest: _Decided | None = None

    @property
    def result(self) -> Position | None:
        """Where the play that the box has announced leads."""
        return self._decided.result if self._decided else None

    @property
    def is_thinking(self) -> bool:
        game = self._book.live
        return game is not None and game.waits_for_box and self._decided is None

    @property
    def guidance(self) -> Guidance:
        return Guidance(self._decided.play if self._decided else None, is_thinking=self.is_thinking)

    def allows(self, position: Position) -> bool:
        """Whether a legal play that ends here is in order: on the box's turn, only its own is."""
        return not self.is_thinking and self.result in (None, position)

    def withheld(self, game: Game) -> set[Act]:
        """What the person may not do in the box's place."""
        if not game.waits_for_box:
            return set()
        return _ITS_OWN | _AFTER_IT_HAS_DECIDED if self.is_thinking else _ITS_OWN

    def step(self) -> None:
        """Asks for the box's next decision, or acts on the answer. Call it after each input."""
        if (game := self._book.live) and game.setup.terms.dice is DiceKind.THROWN:
            self._check_by_sight(game)
        while self.is_thinking and (game := self._book.live):
            if game.standing.position_unknown:
                self._go_on_blind(game)
                continue
            question = question_for(game, game.setup.terms.opponent)
            may_ask = not self._waits_for_board(game)
            if (advice := self._engine.answer(question, may_ask=may_ask)) is None:
                return
            self._act(game, advice)

    def takes_press(self, game: Game) -> bool:
        """Answers a press that must not decide anything for the box."""
        if not game.waits_for_box:
            return False
        if self._waits_for_board(game) and (game.standing.is_playing or self._view.clear):
            return False  # the press names a difference
        is_to_throw = game.standing.phase is Phase.TO_ROLL
        if self.is_thinking:
            self._narrator.say(Cue.BOX_THINKING)
        elif is_to_throw:
            self._ask_for_throw(game)
        else:
            return game.setup.terms.dice is DiceKind.THROWN and self._repeats_play(self._view.clear)
        return True

    def takes_turn_end(self, game: Game, end: TurnEnd) -> bool:
        """Answers the end of the box's turn, unless that is for the judge alone."""
        decided, judged = self._decided, end.judged
        if self.is_thinking and not self._check.differs:
            self._narrator.say(Cue.BOX_THINKING)
            return True
        if not (decided and decided.play and decided.play.steps) or self._check.differs:
            return False
        if not self._view.camera_works:
            self._narrator.say(Cue.UNCHECKED)
            return self.take_as_played(game, Acceptance.UNCHECKED, end.dice)
        if judged is None or judged.position == decided.result:
            return False
        if self._repeats_play(judged):
            return True
        if judged.look is Look.WRONG:
            self._judge.decide(game, end)
            self._narrator.say(Cue.BOX_PLAYS, play=decided.play)
        elif judged.look in (Look.EXPECTED, Look.UNDER_WAY):
            self._narrator.say(Cue.BOX_OTHER_PLAY, play=decided.play)
            self._judge.doubt(game)
        else:
            return False
        return True

    def take_as_played(self, game: Game, acceptance: Acceptance, dice: Dice | None) -> bool:
        """Records the box's play whatever the camera shows. False if it has announced none."""
        if result := self.result:
            self._judge.accept_as(game, result, acceptance, dice)
        return result is not None

    @property
    def _decided(self) -> _Decided | None:
        latest = self._latest
        return latest if latest and latest.standing is self._book.standing else None

    def _waits_for_board(self, game: Game) -> bool:
        """Whether the box must wait to roll or play, since the board differs from the record."""
        is_to_answer = game.standing.phase is Phase.DOUBLED or game.standing.resignation
        return self._check.differs and not is_to_answer

    def _repeats_play(self, seen: Assessment | None) -> bool:
        """Says the box's play again, by landmarks, after a press with nothing moved."""
        decided = self._decided
        if not (decided and decided.play and decided.play.steps and seen):
            return False
        if is_unmoved := seen.position == decided.standing.position:
            self._narrator.say(Cue.BOX_PLAYS, play=decided.play, by_landmarks=True)
        return is_unmoved

    def _check_by_sight(self, game: Game) -> None:
        """With no press: objects to another legal play that rests, and reopens such a turn once."""
        decided, seen, last = self._latest, self._view.clear, game.line[-1].event
        if decided is None or decided.result is None:
            return
        if decided.standing is game.standing:
            has_rested = seen and seen.look is Look.EXPECTED and self._view.rested >= REST_SECONDS
            if seen and has_rested and seen.position not in (decided.result, decided.objected_to):
                self._latest = replace(decided, objected_to=seen.position)
                self._narrator.say(Cue.BOX_OTHER_PLAY, play=decided.play)
        elif isinstance(last, ev.Played) and game.line[-2].standing == decided.standing:
            is_other = last.acceptance is Acceptance.LEGAL and last.position != decided.result
            if is_other and not decided.has_reopened:
                undone = ev.Undone(self._book.now, len(game.line) - 1, last.side)
                standing = self._book.record(undone).standing
                self._latest = _Decided(standing, decided.result, decided.play, last.position, True)
                self._narrator.say(Cue.BOX_OTHER_PLAY, play=decided.play)

    def _act(self, game: Game, advice: EngineAdvice) -> None:
        book, narrator, side = self._book, self._narrator, game.standing.actor
        has_offered = any(
            isinstance(entry.event, ev.ResignationOffered) and entry.event.side is side
            for entry in game.entries
        )
        if advice.resigns and not has_offered:
            narrator.turn(book.record(ev.ResignationOffered(book.now, side, advice.resigns)))
        elif advice.choice is Choice.DOUBLE and ev.Doubled in book.match.allowed():
            narrator.turn(book.record(ev.Doubled(book.now, side)))
        elif advice.choice is Choice.TAKE:
            self._turns.take()
        elif advice.choice is Choice.DROP:
            narrator.say(Cue.DROPPED, player=side)
            self._end_game(ev.Dropped(book.now, side))
        elif advice.choice is Choice.ACCEPT:
            self._end_game(ev.Resigned(book.now, side.opponent))
        elif advice.choice is Choice.PLAY_ON:
            self._turns.play_on()
        elif game.standing.is_playing:
            self._announce(game, advice)
        else:
            self._roll(game)

    def _end_game(self, event: ev.Event) -> None:
        self._narrator.result(self._book.record(event))
        self._check.end()

    def _announce(self, game: Game, advice: EngineAdvice) -> None:
        if game.standing.phase is Phase.OWES_DOUBLE and advice.dice:
            self._turns.name_double(advice.dice)
        elif game.setup.terms.dice is DiceKind.THROWN:
            self._narrator.turn(game)  # so that a misread roll is noticed
        play = advised_play(advice)
        self._latest = _Decided(self._book.match.game.standing, advice.play, play)
        if play and play.steps:
            self._narrator.say(Cue.BOX_PLAYS, play=play)
        else:
            is_thrown = game.setup.terms.dice is DiceKind.THROWN
            self._narrator.say(Cue.BOX_PASSES if is_thrown else Cue.BOX_NO_MOVE)

    def _roll(self, game: Game) -> None:
        self._latest = _Decided(game.standing)
        self._ask_for_throw(game)

    def _ask_for_throw(self, game: Game) -> None:
        if game.setup.terms.dice is DiceKind.ELECTRONIC or game.standing.known_roll:
            self._turns.roll(None)
        else:
            self._narrator.say(Cue.BOX_THROW)

    def _go_on_blind(self, game: Game) -> None:
        """After unseen plays the box takes any double, and leaves its play to the person."""
        standing = game.standing
        if standing.resignation:
            self._end_game(ev.Resigned(self._book.now, standing.resignation.player))
        elif standing.phase is Phase.DOUBLED:
            self._turns.take()
        elif standing.is_playing:
            self._latest = _Decided(standing)
            self._narrator.say(Cue.BOX_BLIND)
        else:
            self._roll(game)
