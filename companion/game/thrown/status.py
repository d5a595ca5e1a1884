"""The lights and the state of the table while the match is followed by sight."""

from companion.game.board_view import BoardView
from companion.game.inputs import Act
from companion.game.scorebook import Scorebook
from companion.game.status import Light, TableState, TableStatus
from companion.game.thrown.following import Following
from referee.match import Phase

_ABOUT_A_VERDICT = {Act.WAS_LEGAL, Act.LET_STAND}
_SHOWN = {Light.RED: TableState.RED, Light.AMBER: TableState.AMBER, Light.GREEN: TableState.GREEN}


class ThrownStatus:
    """The table's status with thrown dice. With other dice it defers to `TableStatus`."""

    def __init__(
        self, usual: TableStatus, scorebook: Scorebook, view: BoardView, following: Following
    ) -> None:
        self._usual, self._book, self._view, self._following = usual, scorebook, view, following

    @property
    def light(self) -> Light:
        following, verdicts = self._following, self._following.verdicts
        if not following.is_on:
            return self._usual.light
        if self._book.live and self._book.live.standing.is_interrupted:
            return Light.OFF
        if verdicts.is_red:
            return Light.RED
        is_in_doubt = verdicts.verdict or following.questions.open or following.irregularity
        if is_in_doubt or self._differs or following.is_blind:
            return Light.AMBER
        if self._book.live is None:
            return Light.GREEN if self._usual.light is Light.GREEN else Light.OFF
        return Light.GREEN if verdicts.is_mended else Light.OFF

    @property
    def state(self) -> TableState:
        game = self._book.live
        if not self._following.is_on or game is None or game.standing.is_interrupted:
            return self._usual.state
        if not self._view.camera_works:
            return TableState.CAMERA_DOWN
        if self._differs:
            return TableState.DIFFERS
        if shown := _SHOWN.get(self.light):
            return shown
        if game.standing.is_playing:
            return TableState.UNFINISHED
        is_doubled = game.standing.phase is Phase.DOUBLED
        return TableState.DOUBLED if is_doubled else TableState.BEFORE_ROLL

    @property
    def acts(self) -> frozenset[Act]:
        following, acts = self._following, set(self._usual.acts)
        if self._book.live is None:
            acts.add(Act.BOX_DICE if following.is_on else Act.THROWN_DICE)
        if not following.is_on:
            return frozenset(acts)
        acts -= _ABOUT_A_VERDICT
        if following.verdicts.verdict and self._book.live:
            acts |= _ABOUT_A_VERDICT
        if following.questions.open:
            acts.add(Act.ANSWER)
        if self._differs:
            acts.add(Act.USE_BOARD)
        return frozenset(acts)

    @property
    def _differs(self) -> bool:
        return self._following.is_lost or self._following.after_a_break.differs
