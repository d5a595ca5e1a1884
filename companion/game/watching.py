"""What the referee notices by itself, as the board comes to rest and time passes."""

from dataclasses import dataclass

from companion.game.board_check import BoardCheck
from companion.game.board_view import ALARM_SECONDS, BoardView
from companion.game.cues import Cue
from companion.game.judging import Judge
from companion.game.narrator import Narrator
from companion.game.outputs import Call, Verdict
from companion.game.scorebook import Scorebook
from referee.match import Game, Standing
from referee.match.events import Corrected, Undone
from referee.tracking.assessment import Assessment, Look

_FINISH_SECONDS = 1.5  # a last checker that stays off this long is not merely in the hand
_NUDGE_SECONDS = 20.0
_ADVICE_SECONDS = 8.0  # between two pieces of advice, while someone aims the camera


class Greeter:
    """After switching on, says "ready" once, or what is wrong with the view as that changes."""

    def __init__(self, view: BoardView, narrator: Narrator) -> None:
        self._view, self._narrator = view, narrator
        self._said: str | None = None
        self._said_at = float("-inf")

    def look(self, t: float) -> None:
        view = self._view
        news = view.advice[0] if view.advice else Cue.READY if view.now else None
        if view.is_stirred or news in (None, self._said):
            return
        if news is Cue.READY:
            self._narrator.say(Cue.READY)
        elif t - self._said_at >= _ADVICE_SECONDS:
            self._narrator.say(Cue.ADVICE, advice=news)
        else:
            return
        self._said, self._said_at = news, t


@dataclass(slots=True)
class _Noticed:
    """What has been noticed since the game last moved on."""

    standing: Standing | None = None
    may_finish: bool = True  # False while the board still shows an ending that was taken back
    has_nudged: bool = False
    finish: Assessment | None = None  # the last checker was seen to be off
    unclaimed: Verdict | None = None  # on a last play, for the press that follows it


class Watcher:
    def __init__(
        self,
        scorebook: Scorebook,
        view: BoardView,
        check: BoardCheck,
        judge: Judge,
        narrator: Narrator,
    ) -> None:
        self._book, self._view, self._check = scorebook, view, check
        self._judge, self._narrator = judge, narrator
        self._latest = _Noticed()

    def claim_verdict(self) -> Verdict | None:
        """The verdict on a game that ended with no press. It is given once."""
        verdict, self._noticed.unclaimed = self._noticed.unclaimed, None
        return verdict

    def look(self, game: Game, now: Assessment, *, may_nudge: bool) -> None:
        """Call it with each clear view of a game in which no press is waiting."""
        noticed, rested = self._noticed, self._view.rested
        is_legal = now.look is Look.EXPECTED and game.standing.is_playing
        self._reconsider_objection(now, is_legal)
        if is_legal and game.setup.variant.winner(now.position):
            if noticed.may_finish and not now.is_partly_hidden:
                noticed.finish = now
                if rested >= _FINISH_SECONDS - 1e-6:
                    self._finish(game, now)
            return
        noticed.may_finish = True
        finish, noticed.finish = noticed.finish, None
        if now.look is Look.FAR_OFF:
            if finish:  # the players swept the board as soon as the last checker was off
                self._finish(game, finish)
            elif rested >= ALARM_SECONDS:
                self._check.name_difference(game, now)
        elif is_legal and may_nudge and not (noticed.has_nudged or game.setup.is_match):
            idle = min(rested, self._book.now - game.line[-1].event.t)
            if idle >= _NUDGE_SECONDS:
                noticed.has_nudged = True
                self._narrator.say(Cue.NUDGE, player=game.standing.player)

    @property
    def _noticed(self) -> _Noticed:
        game = self._book.game
        if game and self._latest.standing is not game.standing:
            is_taken_back = isinstance(game.entries[-1].event, Undone | Corrected)
            self._latest = _Noticed(game.standing, may_finish=not is_taken_back)
        return self._latest

    def _finish(self, game: Game, finish: Assessment) -> None:
        verdict = self._judge.accept(game, finish, None)
        self._noticed.unclaimed = verdict

    def _reconsider_objection(self, now: Assessment, is_legal: bool) -> None:
        objection = self._judge.objection
        if objection is None or objection.observation_id == now.observation.id:
            return
        if is_legal and objection.ruling and not objection.ruling.is_unfinished:
            self._narrator.say(Cue.PUT_RIGHT)
        has_changed = now.position != objection.position
        is_mended = has_changed and now.look not in (Look.WRONG, Look.TWO_TURNS)
        was_unclear = objection.call is Call.UNSURE and not objection.is_two_turns
        if is_legal or is_mended or was_unclear or (objection.is_two_turns and has_changed):
            self._judge.withdraw_objection()
