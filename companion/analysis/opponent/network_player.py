"""The box's decisions by its own network: in Acey-Deucey, and in backgammon with no engine."""

from companion.analysis.opponent.judgement import Judgement
from companion.analysis.opponent.network import Network, trained_network
from referee.match.assistance import Level
from referee.rules.plays import is_playable_in_full, legal_results
from referee.rules.position import Dice, Position, Side
from referee.rules.variants import Variant

_EQUITY_IN_A_VALUE = 2.5  # so that a level's errors are about as large as in backgammon
_TAKE = -0.37  # about one chance in four


class NetworkOpponent:
    def __init__(
        self, variant: Variant, level: Level, *, seed: int = 0, network: Network | None = None
    ) -> None:
        self._variant, self._judgement = variant, Judgement(level, seed)
        self._network = network or trained_network()

    def play(self, position: Position, side: Side, dice: Dice, *, bonus: bool = False) -> Position:
        """With `bonus`, the dice are the double that it has named."""
        return self._best(position, side, dice, bonus)[0]

    def name_double(self, position: Position, side: Side) -> Dice:
        doubles = [(die, die) for die in range(6, 0, -1)]
        return max(doubles, key=lambda dice: self._value_of_double(position, side, dice))

    def takes(self, position: Position, side: Side) -> bool:
        return self._network.values(self._variant, [position], side, rolls_next=False)[0] > _TAKE

    def _value_of_double(self, position: Position, side: Side, dice: Dice) -> float:
        """Together with its opposite, in a game that plays that too."""
        after, value = self._best(position, side, dice, bonus=True)
        opposite = self._variant.opposite_of(dice)
        if opposite and self._keeps_turn(position, side, dice) and not self._variant.winner(after):
            return self._best(after, side, opposite, bonus=True)[1]
        return value

    def _keeps_turn(self, position: Position, side: Side, dice: Dice) -> bool:
        variant = self._variant
        return variant.always_keeps_bonus or is_playable_in_full(variant, position, side, dice)

    def _best(
        self, position: Position, side: Side, dice: Dice, bonus: bool
    ) -> tuple[Position, float]:
        variant = self._variant
        results = legal_results(variant, position, side, dice)
        goes_on = (bonus or variant.has_sequel(dice)) and self._keeps_turn(position, side, dice)
        values = self._network.values(variant, results, side, rolls_next=goes_on)
        equities = [value * _EQUITY_IN_A_VALUE for value in values]
        chosen = self._judgement.choose(equities, (position, side, dice))
        return results[chosen], values[chosen]
