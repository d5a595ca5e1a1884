"""The move generator.

A state is one integer: a byte for each of the mover's 27 places, and above those a bit for each
point on which a blot has been hit. A move is then one addition, and a set removes transpositions.
"""

from collections.abc import Iterable

from referee.errors import InvalidDice
from referee.rules.position import BAR, OFF, Counts, Dice, Position, Side
from referee.rules.steps import HOME, WAITING, Step, places
from referee.rules.variants import Variant

State = int
DiceLeft = tuple[int, ...]

_PLACES = WAITING + 1
_HITS_SHIFT = 8 * _PLACES
_CHECKERS = (1 << _HITS_SHIFT) - 1
_ONE_AT = tuple(1 << 8 * place for place in range(_PLACES))
_ON_BAR = 0xFF * _ONE_AT[BAR]
_IS_WAITING = 0xFF * _ONE_AT[WAITING]
_NOT_HOME = _CHECKERS & -_ONE_AT[HOME + 1]
_NOT_OFF = _CHECKERS & -_ONE_AT[1]
_HIT_AT_HOME = ((1 << HOME + 1) - 1) << _HITS_SHIFT


def dice_to_play(dice: Dice) -> DiceLeft:
    """The moves that a roll gives, larger first: two, or four for a double."""
    if len(dice) != 2 or not all(type(die) is int and 1 <= die <= 6 for die in dice):
        raise InvalidDice(f"the dice must be two numbers from 1 to 6, not {list(dice)!r:.40}")
    high, low = max(dice), min(dice)
    return (high,) * 4 if high == low else (high, low)


def own_places(state: State) -> Counts:
    return tuple((state & _CHECKERS).to_bytes(_PLACES, "little"))


def hit_points(state: State) -> frozenset[int]:
    """The mover's points on which a blot has been hit."""
    hits = state >> _HITS_SHIFT
    return frozenset(point for point in range(hits.bit_length()) if hits >> point & 1)


def is_won(state: State) -> bool:
    return not state & _NOT_OFF


def step_between(state: State, successor: State) -> Step:
    """The one move that leads from `state` to `successor`."""
    before, after = own_places(state), own_places(successor)
    changes = [new - old for old, new in zip(before, after, strict=True)]
    hit = state >> _HITS_SHIFT != successor >> _HITS_SHIFT
    return Step(changes.index(-1), changes.index(1), hit)


class Mover:
    """The moves of one player with one roll, from a possible position."""

    def __init__(self, variant: Variant, before: Position, player: Side, dice: Dice) -> None:
        self.dice = dice_to_play(dice)
        self.start: State = int.from_bytes(bytes(places(before, player)), "little")
        self._player = player
        self._exact = variant.exact_bear_off
        self._forbids_hit_and_run = variant.forbids_hit_and_run
        self._must_enter = _ON_BAR | _IS_WAITING * variant.must_enter_all
        self._other = other = before.counts(player.opponent)
        self._other_waiting = before.waiting_of(player.opponent)
        # For each die, the moves that are not blocked: source, change of state, hit bit.
        self._open = {
            die: [
                (source, _ONE_AT[target] - _ONE_AT[source], held << _HITS_SHIFT + target)
                for source in range(WAITING, die, -1)
                if (held := other[BAR - (target := (source if source < BAR else BAR) - die)]) < 2
            ]
            for die in set(dice)
        }

    def successors(self, state: State, die: int) -> list[State]:
        """The states that one move of `die` leads to, rearmost checker first."""
        own = state.to_bytes(_PLACES + 4, "little")
        moves = self._open[die]
        if state & self._must_enter:
            first = BAR if state & _ON_BAR else WAITING
            return [state + change | hit for source, change, hit in moves[:2] if source == first]
        found = [state + change | hit for source, change, hit in moves if own[source]]
        if not state & _NOT_HOME and state & _NOT_OFF:
            highest = ((state & _CHECKERS).bit_length() - 1) // 8
            source = die if self._exact else min(die, highest)
            if own[source]:
                found.append(state - _ONE_AT[source] + _ONE_AT[OFF])
        return found

    def legal_states(self) -> tuple[set[State], int]:
        """Where the legal plays end, and how many dice they use."""
        states, used = self.full_plays()
        if self._forbids_hit_and_run and any(state & _HIT_AT_HOME for state in states):
            return (states & self._without_hit_and_run()) or states, used
        return states, used

    def full_plays(self) -> tuple[set[State], int]:
        """As `legal_states`, with each hit and run still among them."""
        high, low = self.dice[0], self.dice[-1]
        if high == low:
            reached = {self.start}
            for used in range(len(self.dice)):
                if not (further := self._after(reached, high)):
                    return reached, used
                reached = further
            return reached, len(self.dice)
        by_high, by_low = self._after((self.start,), high), self._after((self.start,), low)
        if both := self._after(by_high, low) | self._after(by_low, high):
            # A last checker may come straight off, even where it could use both dice.
            return both | set(filter(is_won, by_high | by_low)), 2
        if single := by_high or by_low:
            return single, 1
        return {self.start}, 0

    def positions(self, states: Iterable[State]) -> list[Position]:
        others = {0: self._other}
        positions = []
        mover_is_light = self._player is Side.LIGHT
        for state in states:
            if (other := others.get(hits := state >> _HITS_SHIFT)) is None:
                other = others[hits] = self._other_after(hit_points(state))
            packed = state.to_bytes(_PLACES + 4, "little")
            own, waiting = tuple(packed[:WAITING]), packed[WAITING]
            positions.append(
                Position(own, other, (waiting, self._other_waiting))
                if mover_is_light
                else Position(other, own, (self._other_waiting, waiting))
            )
        return positions

    def _after(self, states: Iterable[State], die: int) -> set[State]:
        reached: set[State] = set()
        for state in states:
            reached.update(self.successors(state, die))
        return reached

    def _without_hit_and_run(self) -> set[State]:
        """Every state on a way in which no checker hits at home and then joins others or goes off.

        A way is a state, the dice left, and the points of the checkers that have hit at home.
        """
        ways = [(self.start, self.dice, frozenset[int]())]
        known = set(ways)
        for state, dice, hitters in ways:  # grows as it goes
            own = own_places(state)
            for die in set(dice):
                left = dice[1:] if die == dice[0] else dice[:1]
                for after in self.successors(state, die):
                    step = step_between(state, after)
                    is_hitter = step.source in hitters and own[step.source] == 1
                    if is_hitter and (step.target == OFF or own[step.target]):
                        continue
                    moved = hitters - {step.source} if is_hitter else hitters
                    if is_hitter or (step.hit and step.target <= HOME):
                        moved |= {step.target}
                    if (way := (after, left, moved)) not in known:
                        known.add(way)
                        ways.append(way)
        return {state for state, _, _ in ways}

    def _other_after(self, hits: frozenset[int]) -> Counts:
        counts = list(self._other)
        for point in hits:
            counts[BAR - point] = 0
        counts[BAR] += len(hits)
        return tuple(counts)
