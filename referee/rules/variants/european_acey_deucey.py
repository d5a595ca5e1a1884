"""European Acey-Deucey: each double, rolled or named, is followed by its opposite and a roll."""

from referee.rules.position import Dice
from referee.rules.variants.acey_deucey import AceyDeucey


class EuropeanAceyDeucey(AceyDeucey):
    name = "european-acey-deucey"
    title = "European Acey-Deucey"

    def opposite_of(self, dice: Dice) -> Dice | None:
        return (7 - dice[0], 7 - dice[0]) if dice[0] == dice[1] else None


VARIANT = EuropeanAceyDeucey()
