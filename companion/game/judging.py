"""The verdict on a play: accepted, objected to, overruled, let stand or unseen."""

from dataclasses import dataclass, replace

from companion.game.board_check import BoardCheck
from companion.game.board_view import BoardView
from companion.game.cues import Cue
from companion.game.narrator import Narrator
from companion.game.outputs import Call, Forget, Learn, Outbox, Verdict
from companion.game.scorebook import Scorebook
from companion.game.turn_end import TurnEnd
from companion.game.turns import Turns
from referee.match import Game, NotAllowed, Phase, Reason, Standing
from referee.match import events as ev
from referee.match.record import Acceptance
from referee.rules.faults import judge
from referee.rules.position import Dice, Position
from referee.rules.possible import is_possible
from referee.rules.ruling import Fault, Ruling
from referee.tracking.assessment import Assessment, Look
from referee.tracking.beam.presses import forced_play, play_events
from referee.tracking.distances import displaced, is_empty
from referee.tracking.observation import Observation

_MOST_OTHERS = 7  # results of a play; each multiplies those that the next is weighed against


@dataclass(frozen=True, slots=True)
class _Objection:
    verdict: Verdict
    observation: Observation | None
    standing: Standing  # it lapses when the game moves on
    telling: Cue  # how it was last told


class Judge:
    def __init__(
        self,
        scorebook: Scorebook,
        view: BoardView,
        check: BoardCheck,
        turns: Turns,
        narrator: Narrator,
        outbox: Outbox,
    ) -> None:
        self._book, self._view, self._check, self._turns = scorebook, view, check, turns
        self._narrator, self._outbox = narrator, outbox
        self._objection: _Objection | None = None

    @property
    def objection(self) -> Verdict | None:
        """Why the last press was not accepted, for as long as that holds."""
        held = self._objection
        return held.verdict if held and held.standing is self._book.standing else None

    def withdraw_objection(self) -> None:
        self._objection = None

    def decide(self, game: Game, end: TurnEnd) -> None:
        judged = end.judged
        if game.standing.position_unknown and judged:
            self._pick_up(game, judged, end.dice)
        elif game.standing.position_unknown or not self._view.camera_works:
            self._accept_unseen(game, end.dice)
        elif judged is None:
            self._narrator.why_unclear()
            self.doubt(game)
        elif judged.look is Look.EXPECTED:
            self.accept(game, judged, end.dice)
        elif judged.look is Look.FAR_OFF or self._check.is_pending:
            self._check.name_difference(game, judged)
            self._outbox.add(_verdict(Call.UNSURE, judged))
        elif judged.look is Look.TWO_TURNS:
            self._object_to_two_turns(game, judged)
        else:
            self._object(game, judged)
        if game.setup.terms.record_only and self._book.standing is game.standing:
            self._accept_regardless(game, end)

    def accept(self, game: Game, judged: Assessment, dice: Dice | None) -> Verdict:
        """Takes the finished legal play that was found."""
        ended, position, view = judged.ended, judged.position, self._view
        assert ended is not None
        view.note_acceptance(judged)
        if judged.mends_misread:
            self._narrator.say(Cue.MISREAD, player=game.standing.player.opponent)
            self._outbox.add(Forget())
        if judged.is_plain and view.is_current(judged):
            self._outbox.add(Learn(judged.observation.id, position))
        has_moved = position != ended.standing.position
        if game.standing.phase is Phase.OWES_DOUBLE and has_moved:
            self._narrator.say(Cue.DOUBLE_WAS, roll=ended.turn.roll)
        verdict = _verdict(Call.LEGAL, judged)
        self._outbox.add(verdict)
        self._end_play(play_events(ended, self._book.now), dice)
        if judged.hit_beside_board and has_moved:
            self._narrator.say(Cue.HIT_BESIDE)
        return verdict

    def doubt(self, game: Game) -> None:
        """A press that no clear view followed."""
        now, earlier = self._view.now, self.objection
        verdict = Verdict(Call.UNSURE, game.standing.position)
        if now:
            verdict = replace(_verdict(Call.UNSURE, now), doubts=now.doubts)
        is_repeat = earlier is not None and earlier.call is Call.UNSURE
        self._raise_objection(game, verdict, now, is_news=not is_repeat)

    def overrule(
        self, game: Game, dice: Dice | None, acceptance: Acceptance = Acceptance.OVERRULED
    ) -> None:
        """The players say it was legal: takes the likeliest legal result, and reads it back."""
        judged = self._best_view()
        likeliest = judged.as_legal() if judged else None
        self._outbox.add(Forget())
        if judged is None or likeliest is None:
            self._accept_unseen(game, dice)
            return
        ended, others = likeliest
        before, turn = ended.standing.position, ended.turn
        assert turn.roll is not None
        self._view.note_truth(judged, ended.shown)
        ruling = judge(game.setup.variant, before, turn.player, turn.roll, ended.shown)
        self._narrator.say(Cue.TAKEN_AS, ruling=ruling)
        if others:
            self._narrator.say(Cue.NEXT_SETTLES)
        self._end_play(play_events(ended, self._book.now, acceptance, others[:_MOST_OTHERS]), dice)

    def accept_as(
        self, game: Game, position: Position, acceptance: Acceptance, dice: Dice | None
    ) -> None:
        """Takes a legal play that is known, though the camera does not show it."""
        if judged := self._best_view():
            self._view.note_truth(judged, position)
        self._outbox.add(Forget())
        standing, t = game.standing, self._book.now
        self._end_play((ev.Played(t, standing.player, standing.dice, position, acceptance),), dice)

    def let_stand(self, game: Game, dice: Dice | None) -> None:
        self._let_stand(game, self.possible_board(game), dice)

    def _accept_regardless(self, game: Game, end: TurnEnd) -> None:
        """In a game that is only recorded, dice that did not come would be a verdict."""
        judged = end.judged
        if judged and (judged.look is Look.FAR_OFF or self._check.is_pending):
            self._pick_up(game, judged, end.dice)
        elif judged and is_possible(game.setup.variant, judged.position):
            self._let_stand(game, judged, end.dice)
        else:
            self.overrule(game, end.dice, Acceptance.UNCHECKED)

    def _let_stand(self, game: Game, judged: Assessment, dice: Dice | None) -> None:
        standing, t = game.standing, self._book.now
        self._outbox.add(Forget())
        if judged.look is Look.TWO_TURNS and (both := judged.ended):
            roll = next(event for event in both.events if isinstance(event, ev.Rolled))
            self._narrator.say(Cue.BOTH_STAND, opponent=roll.side, roll=roll.dice)
            self._end_play(tuple(replace(event, t=t) for event in both.events), dice)
            return
        used = standing.dice or judged.ruling.dice
        self._narrator.say(Cue.STANDS)
        play = ev.Played(t, standing.player, used, judged.position, Acceptance.LET_STAND)
        self._end_play((play,), dice)

    def possible_board(self, game: Game | None) -> Assessment:
        """The board as it is. Raises `NotAllowed` unless a game could go on from it."""
        judged = self._best_view()
        if judged is None or not judged.is_clear:
            raise NotAllowed(Reason.NO_VIEW)
        variant = game.setup.variant if game else self._book.next_variants[0]
        if not is_possible(variant, judged.position):
            raise NotAllowed(Reason.IMPOSSIBLE)
        return judged

    def _best_view(self) -> Assessment | None:
        """The board as it is or, under a hand, as it was when the referee objected."""
        view = self._view
        held = self._objection if self.objection else None
        # A view from before the play was finished says nothing about how it ended.
        earlier = view.earlier if view.earlier and view.earlier.look is not Look.UNDER_WAY else None
        return view.clear or view.assess(held.observation if held else None) or view.now or earlier

    def _accept_unseen(self, game: Game, dice: Dice | None) -> None:
        """A play that nobody saw. If it was forced, its result is known all the same."""
        standing = game.standing
        roll, position = forced_play(self._book.match) or (standing.dice, None)
        play = ev.Played(self._book.now, standing.player, roll, position, Acceptance.UNCHECKED)
        self._narrator.say(Cue.UNCHECKED)
        self._outbox.add(Verdict(Call.UNSURE, position or standing.position))
        self._end_play((play,), dice)

    def _pick_up(self, game: Game, judged: Assessment, dice: Dice | None) -> None:
        """After unseen plays, the board at the end of this one becomes the position."""
        position, standing = judged.position, game.standing
        is_swept = judged.look is Look.FAR_OFF and is_empty(position)
        if is_swept or not is_possible(game.setup.variant, position):
            self._accept_unseen(game, dice)
            return
        self._narrator.say(Cue.PICKED_UP)
        self._outbox.add(_verdict(Call.UNSURE, judged), Forget())
        t = self._book.now
        play = ev.Played(t, standing.player, standing.dice, position, Acceptance.UNCHECKED)
        self._end_play((play,), dice)

    def _object(self, game: Game, judged: Assessment) -> None:
        """A press over a clear view of a play that is unfinished or illegal."""
        ruling = judged.ruling
        is_repeat = self._has_objected_to(judged.position)
        telling = self._telling(game, ruling, is_repeat=is_repeat)
        if game.standing.dice is None and ruling.fault is Fault.NOT_MOVED:
            self._narrator.say(Cue.ANY_DOUBLE, player=ruling.player)
        else:
            self._narrator.say(telling, ruling=ruling)
        verdict = replace(_verdict(Call.ILLEGAL, judged), ruling=ruling)
        is_news = telling is Cue.RULING and not is_repeat and ruling.fault is not Fault.NOT_MOVED
        self._raise_objection(game, verdict, judged, is_news=is_news, telling=telling)

    def _telling(self, game: Game, ruling: Ruling, *, is_repeat: bool) -> Cue:
        """First the fault, then one checker at a time to put back, then a legal play."""
        held = self._objection if self.objection else None
        if held is None or held.verdict.ruling is None or not ruling.put_back:
            return Cue.RULING
        if not is_repeat:
            is_putting_back = {*ruling.put_back} <= {*held.verdict.ruling.put_back}
            return (
                Cue.PUT_BACK if is_putting_back and held.telling is not Cue.RULING else Cue.RULING
            )
        may_suggest = held.telling is Cue.PUT_BACK and not (
            game.setup.is_match or game.waits_for_box
        )
        return Cue.SUGGESTION if may_suggest else Cue.PUT_BACK

    def _object_to_two_turns(self, game: Game, judged: Assessment) -> None:
        """It is amber, unless only one checker is out of place: that may as well be a knock."""
        standing, opponent = game.standing, game.standing.player.opponent
        is_knock = displaced(standing.position, judged.position, opponent) == 1
        verdict = _verdict(Call.ILLEGAL if is_knock else Call.UNSURE, judged)
        self._narrator.say(Cue.TWO_TURNS, player=standing.player, opponent=opponent)
        is_news = not self._has_objected_to(judged.position)
        self._raise_objection(game, replace(verdict, is_two_turns=True), judged, is_news=is_news)

    def _has_objected_to(self, position: Position) -> bool:
        earlier = self.objection
        if earlier is None or earlier.position != position:
            return False
        return earlier.call is Call.ILLEGAL or earlier.is_two_turns

    def _raise_objection(
        self,
        game: Game,
        verdict: Verdict,
        judged: Assessment | None,
        *,
        is_news: bool,
        telling: Cue = Cue.RULING,
    ) -> None:
        standing, ruling = game.standing, verdict.ruling
        self._outbox.add(verdict)
        observation = judged.observation if judged else None
        self._objection = _Objection(verdict, observation, standing, telling)
        if is_news:
            dice, fault = (ruling.dice, ruling.fault) if ruling else (standing.dice, None)
            t = self._book.now
            self._book.record(ev.Warned(t, standing.player, dice, verdict.position, fault))

    def _end_play(self, events: tuple[ev.Event, ...], dice: Dice | None) -> None:
        self._book.record(*events)
        self._check.end()
        self._turns.after_play(dice)


def _verdict(call: Call, judged: Assessment) -> Verdict:
    return Verdict(call, judged.position, observation_id=judged.observation.id)
