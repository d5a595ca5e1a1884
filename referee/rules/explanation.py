"""The likeliest story behind an illegal play: which checker went where, and with which dice.

A board shows only the places that lost and gained checkers. Every way to pair those, and to share
the dice among the pairs, is a story. Each slip in a story has a cost, and the cheapest one wins.
"""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations, permutations

from referee.rules.moves import DiceLeft
from referee.rules.position import BAR, OFF, Counts
from referee.rules.ruling import Fault
from referee.rules.steps import HOME, WAITING, Step, net_change

# Costs, in rough order of how rare each slip is. Only their order and sums matter.
_RULE_OVERLOOKED = 1.5  # the count is right, but the way is blocked or bearing off is not allowed
_MISCOUNT = 1.6
_EACH_PIP_OUT = 0.4
_DIE_UNUSED = 1.8
_WRONG_WAY = 2.1
_DIE_PLAYED_AGAIN = 2.3
_FITS_NO_DIE = 4.5
_EACH_DIE_JOINED = 0.05  # a miscount is likelier told of one die than of two
_ENTRY_WITHOUT_DIE = 0.5  # entering comes first, so it is seldom the move too many
MOST_CHECKERS_TO_PAIR = 6  # beyond this it is no play at all, and any pairing will do
_SMALLEST_DIE_PLAYED_TWICE = 3  # an excess of one or two pips is a miscount


@dataclass(frozen=True, slots=True)
class Leg:
    """One checker's whole move."""

    step: Step
    dice: DiceLeft
    fault: Fault | None = None
    cost: float = 0.0
    blocked_points: tuple[int, ...] = ()
    excess: int = 0  # for a move too many at the end of a good one: its pips


@dataclass(frozen=True, slots=True)
class PlayedBoard:
    """The mover's places before and after, with as many checkers in each, and what applied."""

    before: Counts
    after: Counts
    held: frozenset[int]
    dice: DiceLeft
    playable: int
    exact_bear_off: bool
    must_enter_all: bool

    @property
    def rearmost(self) -> int:
        """The highest place that is still occupied, not counting a checker that went backwards."""
        return min(_highest(self.before), _highest(self.after))

    @property
    def to_enter(self) -> int | None:
        """The place, bar or waiting, that still holds a checker which should have entered first."""
        first = (BAR, WAITING) if self.must_enter_all else (BAR,)
        return next((place for place in first if self.before[place] and self.after[place]), None)


def _highest(counts: Counts) -> int:
    return max((place for place, count in enumerate(counts) if count), default=OFF)


def explain(scene: PlayedBoard) -> tuple[Leg, ...]:
    sources, all_targets = net_change(scene.before, scene.after)
    may_lapse = len(scene.dice) - scene.playable

    @cache
    def leg(source: int, target: int, dice: DiceLeft) -> Leg:
        return _judge_leg(scene, Step(source, target), dice)

    @cache
    def cheapest(targets: tuple[int, ...], dice: DiceLeft) -> tuple[float, tuple[Leg, ...]]:
        if not targets:
            return _DIE_UNUSED * max(len(dice) - may_lapse, 0), ()
        source = sources[-len(targets)]
        stories = []
        for index in range(len(targets) if len(sources) <= MOST_CHECKERS_TO_PAIR else 1):
            for used, rest in _shares(dice):
                first = leg(source, targets[index], used)
                cost, others = cheapest(targets[:index] + targets[index + 1 :], rest)
                stories.append((first.cost + cost, (first, *others)))
        return min(stories, key=lambda story: story[0])

    return cheapest(tuple(all_targets), scene.dice)[1]


@cache
def _shares(dice: DiceLeft) -> tuple[tuple[DiceLeft, DiceLeft], ...]:
    """Each way to take some of the dice and leave the rest."""
    indices = range(len(dice))
    shares = (
        (tuple(dice[i] for i in taken), tuple(dice[i] for i in indices if i not in taken))
        for size in range(len(dice), -1, -1)
        for taken in combinations(indices, size)
    )
    return tuple(dict.fromkeys(shares))


def _judge_leg(scene: PlayedBoard, step: Step, dice: DiceLeft) -> Leg:
    fault, cost = _count_fault(scene, step, dice)
    cost += _EACH_DIE_JOINED * max(len(dice) - 1, 0) * (fault is not None)
    cost += _ENTRY_WITHOUT_DIE * (step.source == BAR and not dice)
    if step.target in scene.held:
        return Leg(step, dice, Fault.BLOCKED, cost + _RULE_OVERLOOKED, (step.target,))
    only_entered = step.source in (BAR, scene.to_enter) and len(dice) < 2
    if scene.to_enter and not only_entered and step.target != scene.to_enter:
        return Leg(step, dice, Fault.BAR_FIRST, cost + _RULE_OVERLOOKED)
    if fault is None and (in_the_way := _points_in_the_way(scene, step, dice)):
        return Leg(step, dice, Fault.BLOCKED, _RULE_OVERLOOKED, in_the_way)
    excess = step.distance - sum(dice) if fault is Fault.TOO_MANY_MOVES else 0
    return Leg(step, dice, fault, cost, excess=excess)


def _count_fault(scene: PlayedBoard, step: Step, dice: DiceLeft) -> tuple[Fault | None, float]:
    """What is wrong with the step's length and direction, whatever stands in its way."""
    if step.distance <= 0:
        counted_right = dice and -step.distance == sum(dice)
        return Fault.BACKWARDS, _WRONG_WAY if counted_right else _FITS_NO_DIE
    if step.target == OFF:
        return _bear_off_fault(scene, step, dice)
    excess = step.distance - sum(dice)
    if excess == 0:
        return None, 0.0
    die, is_double = scene.dice[0], scene.dice[0] == scene.dice[-1]
    if is_double and excess > 0 and excess % die == 0:
        return Fault.TOO_MANY_MOVES, _DIE_PLAYED_AGAIN + _EACH_PIP_OUT * (excess // die - 1)
    if excess in scene.dice and (not dice or excess >= _SMALLEST_DIE_PLAYED_TWICE):
        return Fault.TOO_MANY_MOVES, _DIE_PLAYED_AGAIN
    if not dice:
        return Fault.TOO_MANY_MOVES, _FITS_NO_DIE
    return Fault.WRONG_DISTANCE, _MISCOUNT + _EACH_PIP_OUT * abs(excess)


def _bear_off_fault(scene: PlayedBoard, step: Step, dice: DiceLeft) -> tuple[Fault | None, float]:
    # The points from which the last die would take the checker off, with that die.
    exits = [(step.distance - sum(dice) + die, die) for die in set(dice)]
    reaching = [(point, die) for point, die in exits if 0 < point <= die]
    exact = step.distance == sum(dice)
    highest_left = scene.rearmost
    if not reaching and step.source > HOME + (highest_left <= HOME) * sum(scene.dice):
        # Nobody bears off from out there: it has fallen off the board, or is still in the hand.
        return Fault.CHECKER_COUNT, _FITS_NO_DIE
    if not dice:
        fits = any(step.source <= die for die in scene.dice)
        fault = Fault.EARLY_BEAR_OFF if highest_left > HOME else Fault.TOO_MANY_MOVES
        return fault, _DIE_PLAYED_AGAIN + _RULE_OVERLOOKED * (highest_left > HOME or not fits)
    miscount = 0.0 if reaching else _MISCOUNT + _EACH_PIP_OUT * abs(step.distance - sum(dice))
    if highest_left > HOME:
        return Fault.EARLY_BEAR_OFF, _RULE_OVERLOOKED + miscount + _EACH_PIP_OUT * (not exact)
    if exact or (not scene.exact_bear_off and any(p >= highest_left for p, _ in reaching)):
        return None, 0.0
    return Fault.WRONG_BEAR_OFF, miscount or _RULE_OVERLOOKED


def _points_in_the_way(scene: PlayedBoard, step: Step, dice: DiceLeft) -> tuple[int, ...]:
    """The first held point in each order of the dice; nothing if one order is open."""
    found = set()
    for order in set(permutations(dice)):
        stops = (min(step.source, BAR) - pips for pips in accumulate(order[:-1]))
        if (held := next((stop for stop in stops if stop in scene.held), None)) is None:
            return ()
        found.add(held)
    return tuple(sorted(found, reverse=True))
