"""The one or two buttons: which presses count, and whose button is whose."""

from companion.game.inputs import Press
from referee.match import Game, GameSetup, Phase
from referee.rules.position import Side

_REPEAT_SECONDS = 1.0  # a press this soon after the last is a bounce, or a child
_ROUNDING = 0.002  # a recording keeps times to the millisecond


class Buttons:
    def __init__(self) -> None:
        self._last: Press | None = None
        self._claim: tuple[GameSetup, int] | None = None  # a game, and light's button in it

    def is_repeat(self, press: Press, game: Game | None) -> bool:
        """Whether a press comes too soon after the last. Call it once for each press."""
        last, self._last = self._last, press
        if last is None:
            return False
        # With the cube and two buttons, the opponent may roll the moment that the play is ended.
        if game and game.standing.phase is Phase.TO_ROLL and game.setup.uses_cube:
            is_other_button = last.button not in (None, press.button)
            if is_other_button and self.owner(press.button, game) is game.standing.player:
                return False
        return press.t - last.t < _REPEAT_SECONDS - _ROUNDING

    def owner(self, button: int | None, game: Game | None) -> Side | None:
        if button is None or game is None or not self._claim or self._claim[0] is not game.setup:
            return None
        return Side.LIGHT if button == self._claim[1] else Side.DARK

    def claim(self, button: int | None, game: Game) -> None:
        """Of two buttons, each player's is the one that was first used for their turn."""
        if button is not None and not game.setup.box_side and self.owner(button, game) is None:
            is_lights = game.standing.player is Side.LIGHT
            self._claim = game.setup, button if is_lights else 1 - button
