"""How surprising a player's rolls would be, if the dice were fair."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from referee.rules.position import Dice

FEWEST_ROLLS = 15  # five of each face are then expected, which the chi-squared test needs
RARE = 0.001
_DIFFERENT_ROLLS = 21


class Pattern(StrEnum):
    FACES = "faces"
    MANY_DOUBLES = "many-doubles"
    FEW_DOUBLES = "few-doubles"
    SAME_ROLL = "same-roll"


@dataclass(frozen=True, slots=True)
class Fairness:
    chance: float | None  # that fair dice show some pattern this strongly; None with too few rolls
    oddest: Pattern
    commonest: Dice  # the roll that has come up most, for its odds


def fairness_of(rolls: Counter[Dice]) -> Fairness:
    """Tests the faces, the doubles and each roll. `rolls` have their larger die first."""
    total, doubles = rolls.total(), doubles_in(rolls)
    repeats = {
        roll: _at_least(count, total, (1 if roll[0] == roll[1] else 2) / 36)
        for roll, count in rolls.items()
    }
    commonest = min(repeats, key=repeats.__getitem__)
    has_many = doubles > total / 6
    count, odds = (doubles, 1 / 6) if has_many else (total - doubles, 5 / 6)
    tail = _at_least(count, total, odds)
    chances = {
        Pattern.MANY_DOUBLES if has_many else Pattern.FEW_DOUBLES: min(2 * tail, 1),
        Pattern.SAME_ROLL: _in_any(repeats[commonest], _DIFFERENT_ROLLS),
    }
    if total >= FEWEST_ROLLS:
        chances[Pattern.FACES] = chance_of(faces_in(rolls))
    oddest = min(chances, key=chances.__getitem__)
    chance = _in_any(chances[oddest], len(chances))
    return Fairness(chance if total >= FEWEST_ROLLS or chance < RARE else None, oddest, commonest)


def faces_in(rolls: Counter[Dice]) -> list[int]:
    """How many dice showed one, two, and so on."""
    return [sum(roll.count(face) * count for roll, count in rolls.items()) for face in range(1, 7)]


def doubles_in(rolls: Counter[Dice]) -> int:
    return sum(rolls[face, face] for face in range(1, 7))


def chance_of(faces: Sequence[int]) -> float:
    """How often fair dice are at least this uneven: chi-squared, with five degrees of freedom."""
    expected = sum(faces) / 6
    x = sum((count - expected) ** 2 / expected for count in faces)
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)


def _in_any(chance: float, tests: int) -> float:
    """Whoever looks in several places finds something odd more often."""
    return -math.expm1(tests * math.log1p(-chance)) if chance < 1 else 1.0


def _at_least(count: int, tries: int, chance: float) -> float:
    """The upper tail of the binomial distribution."""
    total = 0.0
    for hits in range(count, tries + 1):
        ways = math.lgamma(tries + 1) - math.lgamma(hits + 1) - math.lgamma(tries - hits + 1)
        term = math.exp(ways + hits * math.log(chance) + (tries - hits) * math.log1p(-chance))
        total += term
        if hits > tries * chance and term <= 1e-9 * total:
            break
    return min(total, 1.0)
