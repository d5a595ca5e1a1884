"""How much faster than life a recording runs, from how fast its checkers go round the board."""

from dataclasses import dataclass, field

from referee.rules.position import BAR, Side
from referee.tracking.observation import Observation

_USUAL_PACE = 1.0  # pips a second, by both players together
_FASTEST_PLAYERS = 3.0  # times that
_ENOUGH_PIPS, _ENOUGH_SECONDS = 120, 10.0
_LONGEST_STEP = 50  # pips by one side between two views; more is a board being set up
_MOST_CHANGES = 10  # counts on one side; more is a camera that has moved
_FEWEST_STEPS = 5


@dataclass
class Pace:
    """Takes the first views of a recording, until `speed` is known."""

    _counts: dict[Side, list[int]] = field(default_factory=dict)
    _pips: int = 0
    _steps: int = 0
    _since: float | None = None  # the view before the first move
    _t: float = 0.0

    @property
    def is_known(self) -> bool:
        has_waited = self._since is not None and self._t - self._since >= _ENOUGH_SECONDS
        return has_waited or self._pips >= _ENOUGH_PIPS

    @property
    def speed(self) -> float:
        """1 unless it is a time-lapse."""
        seconds = 0.0 if self._since is None else self._t - self._since
        speed = self._pips / max(seconds, 1) / _USUAL_PACE
        return round(speed, 1) if speed > _FASTEST_PLAYERS and self._steps >= _FEWEST_STEPS else 1.0

    def wait(self, t: float) -> None:
        self._t = t

    def see(self, observation: Observation) -> None:
        for side in Side:
            before = self._counts.get(side, [0] * (BAR + 1))
            rows = zip(observation.evidence.costs(side), before, strict=True)
            now = [costs.index(min(costs)) if any(costs) else count for costs, count in rows]
            pips = sum(point * (before[point] - now[point]) for point in range(BAR + 1))
            # With a checker in the hand or out of sight, the next view is compared instead.
            if abs(sum(now) - sum(before)) in (1, 2) and abs(pips) < _LONGEST_STEP:
                continue
            self._counts[side] = now
            changes = sum(abs(old - new) for old, new in zip(before, now, strict=True))
            is_a_step = sum(now) == sum(before) and 0 < changes <= _MOST_CHANGES
            # A step back is a misreading or a change of mind, and cancels one, unless it is a hit.
            if is_a_step and abs(pips) < _LONGEST_STEP and now[BAR] <= before[BAR]:
                self._pips, self._steps = self._pips + pips, self._steps + (1 if pips > 0 else -1)
                self._since = self._t if self._since is None else self._since
        self._t = observation.t
