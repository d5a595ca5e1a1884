"""Groups the dice in each view into throws, and learns who throws which dice where."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import dist, exp, log

from referee.match.seating import Seat, Seating
from referee.rules.position import Dice, Side
from referee.tracking.dice_tracks import KnownDie
from referee.tracking.observation import Place

ROLLS: tuple[Dice, ...] = (
    *((a, b) for a in range(2, 7) for b in range(1, a)),
    *((face, face) for face in range(1, 7)),
)
"""Each roll once. Doubles come last, since they are half as likely."""

RollCosts = Mapping[Dice, float]
Colour = tuple[float, ...]

_UNREAD = (0.0,) * 6
_FAINT, _CLEAR = 3.0, 5.0  # the lead of a face
_UNDERSTATED = 0.9
_DOUBTFUL_ODDS = 3.5  # as of a die that lies on a checker
_PLAIN = 2.0
_MOST_FOR_AN_UNSEEN_THROW = 6.0
_MAYBE_NO_DIE = 4.0  # odds
_TUMBLES_FOR, _TUMBLES_OVER = 0.9, 0.8  # seconds, and distance
_KEPT_THROWS = 24
_SAME_SPOT = 0.025
_TIMES_FOR_A_FIXTURE = 3
_TWO_PAIRS = 18.0  # CIELAB distance between the colours of two pairs


def roll_costs(first: tuple[float, ...], second: tuple[float, ...]) -> dict[Dice, float]:
    """From the costs of each die's faces. The likeliest roll costs 0."""
    one, other = ([exp(-min(cost, 40)) for cost in die] for die in (first, second))
    chances = {
        (a, b): one[a - 1] * other[b - 1] + (a != b) * one[b - 1] * other[a - 1] for a, b in ROLLS
    }
    best = max(chances.values())
    return {roll: log(best / chance) for roll, chance in chances.items()}


def _face_costs(dice: Sequence[KnownDie]) -> list[tuple[float, ...]]:
    """The reader's odds are fair for dice that are hard to read, and too modest for clear ones.

    What makes one die hard to read, such as glare, misleads on its partner too.
    """
    # A face is no surer than that the thing is a die.
    capped = [[min(cost, max(4 + 1.7 * die.odds, 1)) for cost in die.costs] for die in dice]
    leads = [sorted(costs)[1] for costs in capped]
    mean = sum(leads) / len(leads)
    return [_sharpened(costs, min(lead, mean)) for costs, lead in zip(capped, leads, strict=True)]


def _sharpened(costs: list[float], lead: float) -> tuple[float, ...]:
    clearness = min(max((lead - _FAINT) / (_CLEAR - _FAINT), 0), 1)
    return tuple(cost + clearness * _UNDERSTATED * max(cost - _FAINT, 0) for cost in costs)


ANY_ROLL: RollCosts = roll_costs(_UNREAD, _UNREAD)


@dataclass(frozen=True)
class Throw:
    """One or two dice that landed together."""

    id: int
    t: float
    dice: tuple[KnownDie, ...]
    lifted_at: float | None = None

    @cached_property
    def rolls(self) -> RollCosts:
        faces = _face_costs(self.dice)
        return roll_costs(faces[0], faces[1] if len(faces) > 1 else _UNREAD)

    @property
    def roll(self) -> Dice | None:
        """None unless both dice are plain to read."""
        (_, best), (next_best, _) = sorted((cost, roll) for roll, cost in self.rolls.items())[:2]
        return best if next_best > _PLAIN and len(self.dice) == 2 else None

    @property
    def odds(self) -> float:
        """That these are dice that somebody threw."""
        return sum(min(max(die.odds, 0), 4.5) for die in self.dice)

    @property
    def is_spoilt(self) -> bool:
        is_odd = (die.cocked > -1 or die.odds < _DOUBTFUL_ODDS for die in self.dice)
        return len(self.dice) < 2 or any(is_odd)

    def lies_beside(self, other: "Throw") -> bool:
        """Whether both lie there, as only two pairs of dice can."""
        dice = {die.id for die in (*self.dice, *other.dice)}
        is_lying = self.lifted_at is None and other.lifted_at is None
        return is_lying and len(dice) == len(self.dice) + len(other.dice) > 2

    @property
    def is_towards_the_homes(self) -> bool:
        return sum(die.place[0] for die in self.dice) > 0

    @property
    def colour(self) -> Colour:
        return max(self.dice, key=lambda die: die.odds).colour

    def was_tumbling(self, landed: Sequence[KnownDie], lying: Collection[int], t: float) -> bool:
        """Whether it was caught in flight, and those that have just `landed` are the same dice."""
        has_moved = any(die.id not in lying for die in self.dice)
        reach = max(min(dist(new.place, old.place) for old in self.dice) for new in landed)
        return has_moved and t - self.t < _TUMBLES_FOR and reach < _TUMBLES_OVER


@dataclass(frozen=True)
class Throws:
    """The latest throws, as one view leaves them."""

    by_id: Mapping[int, Throw] = field(default_factory=dict)
    new: Throw | None = None  # first seen in this view
    _spots: tuple[tuple[int, Place], ...] = ()  # where recent dice lay, by their ids
    completed: Throw | None = None  # its second die is new in this view

    @property
    def latest(self) -> Throw | None:
        return self.by_id[max(self.by_id)] if self.by_id else None

    def after(self, dice: Sequence[KnownDie], now: float, blind_since: float | None) -> "Throws":
        t = now if blind_since is None else min(now, blind_since + 2)
        lying = {die.id: die for die in dice}
        by_id = {
            number: _updated(throw, lying, t)
            for number, throw in list(self.by_id.items())[-_KEPT_THROWS:]
        }
        known = {number for number, _ in self._spots}
        known |= {die.id for throw in by_id.values() for die in throw.dice}
        landed = [die for die in dice if die.id not in known]
        last = by_id.get(max(by_id, default=0))
        lacks_a_die = last and len(last.dice) == 1 and last.lifted_at is None
        if not (lacks_a_die or any(die.odds > 0 for die in landed)):
            landed = []  # a doubtful die counts only as the partner of another
        spots = (*self._spots, *((die.id, die.place) for die in landed))[-3 * _KEPT_THROWS :]
        landed = sorted(filter(self._is_no_fixture, landed), key=lambda die: -die.odds)[:2]
        if not landed:
            return Throws(by_id, None, spots)
        number = max(by_id, default=0)
        if len(landed) == 1 and last:
            left = [die for die in last.dice if die.id in lying]
            weakest = min(last.dice, key=lambda die: die.odds)
            if len(left) == 2 and weakest.odds < min(_MAYBE_NO_DIE, landed[0].odds - 2):
                left.remove(next(die for die in left if die.id == weakest.id))
                last = replace(last, dice=tuple(left))
            if len(left) == 2 and landed[0].odds < _DOUBTFUL_ODDS < weakest.odds:
                return Throws(by_id, None, spots)  # a third die, and a faint one
            if len(left) == len(last.dice) == 1:
                by_id[number] = replace(last, dice=(*left, *landed))
                return Throws(by_id, None, spots, completed=by_id[number])
            if len(left) == 1:  # its partner was pushed, or thrown again alone
                landed += left
        if last and last.was_tumbling(landed, lying, now):
            by_id[number] = Throw(number, last.t, tuple(landed))
            return Throws(by_id, None, spots)
        new = by_id[number + 1] = Throw(number + 1, now, tuple(landed))
        return Throws(by_id, new, spots)

    def _is_no_fixture(self, die: KnownDie) -> bool:
        """An inlay or a screw that passes for a die does so at the same spot again and again."""
        times = sum(dist(die.place, place) < _SAME_SPOT for _, place in self._spots)
        return times < _TIMES_FOR_A_FIXTURE


def _updated(throw: Throw, lying: Mapping[int, KnownDie], t: float) -> Throw:
    left = [lying[die.id] for die in throw.dice if die.id in lying]
    # A doubtful partner may be no die, and then it is never lifted.
    surest = max(die.odds for die in throw.dice)
    if not any(die.odds > min(surest / 2, 3) for die in left):
        if throw.lifted_at is not None:
            return throw
        lifted = tuple(die for die in throw.dice if die.id not in lying)
        return Throw(throw.id, throw.t, lifted or throw.dice, t)
    dice = tuple(lying.get(die.id, die) for die in throw.dice)
    return (
        throw if dice == throw.dice and throw.lifted_at is None else Throw(throw.id, throw.t, dice)
    )


def pooled(throws: Iterable[Throw]) -> RollCosts:
    """The costs of one roll that was seen in several places."""
    first, *others = (throw.rolls for throw in throws)
    if not others:
        return first
    sums = {roll: first[roll] + sum(rolls[roll] for rolls in others) for roll in ROLLS}
    least = min(sums.values())
    return {roll: cost - least for roll, cost in sums.items()}


def disagreement(one: Throw, other: Throw) -> float:
    """What it costs to say that these are the same dice with the same faces up."""
    faces = min(one.rolls[roll] + other.rolls[roll] for roll in ROLLS)
    return faces + 3.0 * (dist(one.colour, other.colour) > 2 * _TWO_PAIRS)


@dataclass(frozen=True, slots=True)
class ThrowingHabits:
    """How these players throw, and how often the camera misses it."""

    recent: tuple[tuple[Side, Throw | None], ...] = ()
    seconds_a_turn: float = 8.0

    def with_turn(self, player: Side, throw: Throw | None, seconds: float) -> "ThrowingHabits":
        pace = self.seconds_a_turn
        pace += (min(max(seconds, 2), 3 * pace) - pace) / 8
        return ThrowingHabits((*self.recent[-_KEPT_THROWS:], (player, throw)), pace)

    @property
    def unseen_throw(self) -> float:
        """The cost of a turn whose dice were not seen."""
        missed = sum(throw is None for _, throw in self.recent)
        return min(0.7 + log((len(self.recent) + 3) / (missed + 0.05)), _MOST_FOR_AN_UNSEEN_THROW)

    def thrower_costs(self, throw: Throw, seating: Seating) -> dict[Side, float]:
        """The cost of saying that each side threw this."""
        seen = {side: [t for s, t in self.recent if t and s is side] for side in Side}
        # By the rules each throws into the half on their right.
        lights_half = (seating.light is Seat.NEAR) == seating.homes_on_right
        costs = {}
        for side, throws in seen.items():
            is_by_the_rules = throw.is_towards_the_homes == (lights_half == (side is Side.LIGHT))
            alike = sum(t.is_towards_the_homes == throw.is_towards_the_homes for t in throws)
            costs[side] = log((len(throws) + 3) / (alike + (2.5 if is_by_the_rules else 0.5)))
        if all(len(throws) > 1 for throws in seen.values()):
            colours = {side: _usual_colour(throws) for side, throws in seen.items()}
            apart = dist(*colours.values())
            for side in Side if apart > _TWO_PAIRS else ():
                costs[side] += 3 * min(dist(throw.colour, colours[side]) / apart, 1)
        least = min(costs.values())
        return {side: min(cost - least, 4.0) for side, cost in costs.items()}


def _usual_colour(throws: list[Throw]) -> Colour:
    channels = zip(*(throw.colour for throw in throws), strict=True)
    return tuple(sorted(channel)[len(throws) // 2] for channel in channels)
