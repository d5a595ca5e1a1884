"""How a level misjudges: by a random error on each equity."""

import random
from collections.abc import Sequence

from referee.match.assistance import Level

_NOISE = {
    Level.BEGINNER: 0.22,
    Level.CASUAL: 0.12,
    Level.INTERMEDIATE: 0.07,
    Level.ADVANCED: 0.03,
    Level.FULL: 0.0,
}
_USUAL_SPREAD = 0.3  # of equities, from the best play to the worst


class Judgement:
    """With one `seed`, a decision that is taken back and met again comes out the same."""

    def __init__(self, level: Level, seed: int) -> None:
        self._noise, self._seed = _NOISE[level], seed

    def error(self, decision: object) -> float:
        return self._chance(decision).gauss(0, self._noise)

    def choose(self, equities: Sequence[float], decision: object) -> int:
        """The index of the one that looks best; of equal ones, the first."""
        if not self._noise:
            return equities.index(max(equities))
        # Where little is at stake the errors shrink too, or a won game would be played at random.
        noise = self._noise * min((max(equities) - min(equities)) / _USUAL_SPREAD, 1.0)
        chance = self._chance(decision)
        seen = [equity + chance.gauss(0, noise) for equity in equities]
        return seen.index(max(seen))

    def _chance(self, decision: object) -> random.Random:
        return random.Random(f"{self._seed} {decision!r}")
