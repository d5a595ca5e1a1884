"""Checks the board against the record after a restart, a pause, an undo or a correction."""

from enum import Enum, auto

from companion.game.board_view import BoardView
from companion.game.cues import Cue
from companion.game.narrator import Narrator
from referee.match import Game
from referee.tracking.assessment import Assessment, Look


class _Agreement(Enum):
    AGREES = auto()
    UNCHECKED = auto()
    DIFFERS = auto()


class BoardCheck:
    """Until the board has been seen as the record has it, a difference is nobody's fault."""

    def __init__(self, view: BoardView, narrator: Narrator) -> None:
        self._view, self._narrator = view, narrator
        self._state = _Agreement.AGREES

    @property
    def is_pending(self) -> bool:
        return self._state is not _Agreement.AGREES

    @property
    def differs(self) -> bool:
        return self._state is _Agreement.DIFFERS

    def begin(self) -> None:
        self._state = _Agreement.UNCHECKED

    def end(self) -> None:
        self._state = _Agreement.AGREES

    def look(self, game: Game, now: Assessment, *, may_speak: bool) -> None:
        """Call it with each clear view while the check is pending."""
        is_unfinished = now.look is Look.UNDER_WAY and now.ruling.is_unfinished
        if now.look is Look.EXPECTED or is_unfinished:
            if self.differs:
                self._narrator.say(Cue.MATCHES)
                self._narrator.turn(game)
            self.end()
        elif may_speak and not self.differs:
            self.name_difference(game, now)

    def name_difference(self, game: Game, seen: Assessment) -> None:
        is_news, self._state = not self.differs, _Agreement.DIFFERS
        if is_news:
            self._narrator.say(Cue.DIFFERS)
        self._narrator.difference(game.standing.position, seen.position)
        if is_news:
            self._narrator.say(Cue.DIFFERS_OFFER)
