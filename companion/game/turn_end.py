"""What ends a turn: a press, and the wait after it for a view that can be judged."""

from dataclasses import dataclass

from companion.game.board_view import REACH_SECONDS, BoardView
from companion.game.cues import Cue
from companion.game.narrator import Narrator
from companion.game.scorebook import Scorebook
from referee.match import Standing
from referee.rules.position import Dice
from referee.tracking.assessment import Assessment, Look

_LOOK_AGAIN_SECONDS = 0.6  # how long further frames may settle a doubt
_LONG_WAIT_SECONDS = 2.5  # then amber, and a word
_HAND_SECONDS = 1.5  # by then the hand that made the play has left, and the view is still
_EARLY_REACH_SECONDS = 1.0
_FINISHED = (Look.EXPECTED, Look.WRONG, Look.TWO_TURNS)


@dataclass(frozen=True, slots=True)
class TurnEnd:
    """The players have ended a turn, or asked for a game to start."""

    judged: Assessment | None  # None if no clear view came
    button: int | None = None
    dice: Dice | None = None  # for the roll that follows


@dataclass(slots=True)
class _Waiting:
    since: float
    standing: Standing | None  # the press lapses if the game moves on
    button: int | None
    dice: Dice | None
    doubting_since: float | None = None
    is_long: bool = False


class PressWait:
    def __init__(self, scorebook: Scorebook, view: BoardView, narrator: Narrator) -> None:
        self._book, self._view, self._narrator = scorebook, view, narrator
        self._press: _Waiting | None = None

    @property
    def is_waiting(self) -> bool:
        return self._waiting is not None

    @property
    def is_long(self) -> bool:
        return self._waiting is not None and self._waiting.is_long

    @property
    def is_in_doubt(self) -> bool:
        return self._waiting is not None and self._waiting.doubting_since is not None

    def begin(self, button: int | None = None, dice: Dice | None = None) -> None:
        self._press = _Waiting(self._book.now, self._book.standing, button, dice)

    def cancel(self) -> None:
        self._press = None

    def poll(self, patience: float) -> TurnEnd | None:
        """The end of the turn, once there is a view to judge or no more hope of one."""
        if (press := self._waiting) is None:
            return None
        t, view, now = self._book.now, self._view, self._view.now
        if not (now and now.look is Look.DOUBTFUL):
            press.doubting_since = None
        elif press.doubting_since is None:
            press.doubting_since = t
        waited = t - press.since
        doubted = 0.0 if press.doubting_since is None else t - press.doubting_since
        # With no game, a board that cannot be read will not become readable by waiting.
        is_hopeless = self._book.live is None and now is None and not view.is_stirred
        gives_up = is_hopeless or waited >= patience - 1e-6 or doubted >= _LOOK_AGAIN_SECONDS - 1e-6
        judged = self._view_to_judge(press)
        if judged or gives_up or not view.camera_works:
            self.cancel()
            return TurnEnd(judged, press.button, press.dice)
        if waited >= _LONG_WAIT_SECONDS and not press.is_long:
            press.is_long = True
            self._narrator.say(Cue.WAITING)
        return None

    @property
    def _waiting(self) -> _Waiting | None:
        press = self._press
        return press if press and press.standing is self._book.standing else None

    def _view_to_judge(self, press: _Waiting) -> Assessment | None:
        view, game = self._view, self._book.live
        now, earlier = view.clear, view.earlier
        reach = press.since - view.disturbed_at  # how long before the press a hand came in
        if now is None:
            is_finished = earlier is not None and earlier.look in _FINISHED
            return earlier if is_finished and reach <= REACH_SECONDS + 1e-6 else None
        if now.look is Look.EXPECTED:
            return now
        if self._book.now - press.since <= _HAND_SECONDS:
            return None if now.is_partly_hidden else now  # that hand may be holding the answer
        if game and game.standing.is_playing:
            green = earlier if reach <= _EARLY_REACH_SECONDS else None
            return now.without_reply(green, press.dice) or now
        return now
