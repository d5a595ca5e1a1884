"""Checks the board against the record after a break, while the match is followed by sight."""

from companion.game.cues import Cue
from companion.game.narrator import Narrator
from referee.match import Game, Standing
from referee.rules.plays import is_on_the_way
from referee.rules.position import Position
from referee.tracking.beam.board_fit import BoardFit
from referee.tracking.observation import Observation

_PLAINLY_OTHER = 8.0  # a misfit


class BreakCheck:
    """What changed during a break is no play, so the decoder waits until the board is right.

    Players who throw again over a board that differs have accepted it.
    """

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._is_on_break = False
        self._due: Standing | None = None  # as the game stood when the break ended
        self._seen: Position | None = None  # if that differs
        self._dice = 0  # the fewest that have lain there since

    @property
    def differs(self) -> bool:
        return self._seen is not None

    def keep_up(self, game: Game | None, last_view: Observation | None) -> None:
        """`game` is the one that is being followed."""
        standing = game.standing if game else None
        if self._is_on_break and game and not game.standing.paused:
            self._due = standing
            if last_view:
                self.holds_up(game, last_view)
        elif standing != self._due:
            self._due = self._seen = None
        self._is_on_break = bool(game and game.standing.paused and game.timed_break)

    def holds_up(self, game: Game, observation: Observation) -> bool:
        """Whether this view is not to be followed, since the board differs."""
        if self._due is None:
            return False
        board, dice = BoardFit(observation.evidence), len(observation.dice)
        if self.differs and dice >= self._dice + 2:
            self._due = self._seen = None
        elif board.is_clear:
            self._dice = min(self._dice, dice) if self.differs else dice
            self._look(game, board)
        return self.differs

    def name_a_difference(self, game: Game) -> None:
        if self._seen:
            self._narrator.difference(game.standing.position, self._seen)

    def _look(self, game: Game, board: BoardFit) -> None:
        standing, had_differed = game.standing, self.differs
        position, player, dice = standing.position, standing.player, standing.dice
        seen = board.as_read(position, position, player)
        is_begun = dice and is_on_the_way(game.setup.variant, position, player, dice, seen)
        if is_begun or board.misfit(position) - board.misfit(seen) < _PLAINLY_OTHER:
            self._due = self._seen = None
            if had_differed:
                self._narrator.say(Cue.MATCHES)
                self._narrator.turn(game)
            return
        self._seen = seen
        if not had_differed:
            self._narrator.say(Cue.DIFFERS)
            self.name_a_difference(game)
