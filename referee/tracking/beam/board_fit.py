"""How well the checkers in one view fit a position.

A reader that gets a slot wrong goes on getting it wrong, so a misfit is charged in full once and
lightly after that.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from operator import getitem
from typing import NamedTuple, Self

from referee.rules.position import BAR, CHECKERS, Position, Side
from referee.tracking.beam import costs
from referee.tracking.beam.slips import Expectation, likeliest_slip
from referee.tracking.beam.slots import PLACES, code_of_counts, facing, side_of
from referee.tracking.evidence import NO_IDEA, Costs, Evidence

_MOST_FOR_A_SLOT = 11.0
_BESIDE_THE_BOARD = 2.0  # a checker belongs on the bar, and is not seen there
_ALSO_UNSEEN = 1.5
_MISCOLOURED = 2.0
_ANOTHER_BOARD = 24.0  # a misfit at which a change of colour is no glare
_NEGLIGIBLE = 0.2
_HAND_IN_VIEW, _BESIDE_A_HAND = 0.8, 0.5  # weights of a place
_FAINT = 3.0
_NO_PILE = 4  # checkers; in a longer row one may come or go unseen
_FADING = 0.6


class Misfit(NamedTuple):
    slot: int
    expected: int
    surplus: int  # how many more were read
    cost: float

    @property
    def is_beside_the_board(self) -> bool:
        """Whether hit checkers are missing from the bar, which is a habit and no misreading."""
        return self.slot % PLACES == BAR and self.surplus < 0


Charged = Mapping[int, Misfit]
"""By slot, the misfits that a hypothesis has already paid for."""


def _visibility(hidden: frozenset[int]) -> list[float]:
    """The weight of each slot. A hand's blur and shadow reach a little beyond what it hides."""
    if not hidden:
        return [1.0] * 2 * PLACES
    beside = {point + step for point in hidden - {BAR} for step in (-1, 1)}
    light = [_BESIDE_A_HAND if point in beside else _HAND_IN_VIEW for point in range(BAR)]
    return [*light, _HAND_IN_VIEW, 0.0, *light[:0:-1], _HAND_IN_VIEW]


class BoardFit:
    def __init__(
        self,
        evidence: Evidence,
        confirmed: Position | None = None,
        span: float = 1,
        most: float = _MOST_FOR_A_SLOT,
    ) -> None:
        """`confirmed` is what the last clear view showed, if that is sure.

        `span` is the share that this view pays of what is charged by the second, and `most` what
        one slot can cost.
        """
        self.evidence, self.span = evidence, span
        self.is_clear, self._excuses_glare = not evidence.hidden, True
        rows = (*evidence.light, *evidence.dark)
        weights = _visibility(evidence.hidden)
        self._read = [row.index(min(row)) for row in rows]
        self._seen = [max(row) > 0 for row in rows]
        known = confirmed.light + confirmed.dark if confirmed else (-1,) * len(rows)
        self._rows = [
            _bounded(_firmer(row) if read == count <= _NO_PILE else row, slot, weights[slot], most)
            for slot, (row, read, count) in enumerate(zip(rows, self._read, known, strict=True))
        ]
        self._missing = [
            weight * min(cost, most)
            for weight, cost in zip(weights, evidence.missing, strict=False)
        ]
        self._code = code_of_counts(self._read)
        is_counted = (row[-1] > 0 or row[-2] > 0 for row in rows)  # neither hidden nor a pile
        self._mask = int.from_bytes(bytes(0xFF * counted for counted in is_counted), "little")
        self._misfits: dict[Position, tuple[Misfit, ...]] = {}

    @classmethod
    def at_rest(cls, evidence: Evidence, *, is_set_up: bool = False) -> Self:
        """Of a board that the players have left to be judged, so that its reading counts in full.

        Unlike a play, a set-up can really have a colour wrong.
        """
        board = cls(evidence, span=0, most=inf)
        board._excuses_glare = not is_set_up
        return board

    @property
    def checkers(self) -> int:
        """How many were read."""
        return sum(self._read)

    def pips_played(self, before: Position, side: Side) -> int | None:
        """Since `before`; None unless the same checkers are all in view, and none was hit."""
        first, was = (0 if side is Side.LIGHT else PLACES), before.counts(side)[1:]
        now = self._read[first + 1 : first + PLACES]
        if sum(now) != sum(was) or now[-1] > was[-1] or before.waiting_of(side):
            return None
        return sum(point * (a - b) for point, (a, b) in enumerate(zip(was, now, strict=True), 1))

    def differences(self, code: int) -> int:
        """The checkers too many and too few in the position with this code."""
        return ((code ^ self._code) & self._mask).bit_count()

    def misfit(self, position: Position) -> float:
        total: float = sum(map(getitem, self._rows, position.light + position.dark))
        return total

    def misfits(self, position: Position) -> tuple[Misfit, ...]:
        if (found := self._misfits.get(position)) is None:
            counts = position.light + position.dark
            found = self._misfits[position] = tuple(
                Misfit(slot, counts[slot], self._read[slot] - counts[slot], cost)
                for slot, read in enumerate(self._read)
                if read != counts[slot] and (cost := self._cost(counts, slot)) > _NEGLIGIBLE
            )
        return found

    def borne_out(self, position: Position) -> set[int]:
        """The slots that are in sight and read as in `position`."""
        slots = enumerate(zip(position.light + position.dark, self._read, self._seen, strict=True))
        return {slot for slot, (count, read, is_seen) in slots if is_seen and count == read}

    def piled(self, position: Position) -> Charged:
        """The rows of `position` that look short, if no checker is seen anywhere else instead."""
        misfits = self.misfits(position)
        if any(misfit.surplus > 0 and misfit.cost > _FAINT for misfit in misfits):
            return {}
        short = (m for m in misfits if m.surplus < 0 and 2 * self._read[m.slot] >= m.expected)
        return {misfit.slot: misfit for misfit in short}

    def news(self, position: Position, charged: Charged, side: Side) -> float:
        """How strongly the view says that checkers of `side` have moved since `position`."""
        misfits = self.misfits(position)
        return sum(self._price(m, charged) for m in misfits if side_of(m.slot) is side)

    def new_hits(self, position: Position, charged: Charged, side: Side) -> float:
        """The same for checkers of `side` that have come to the bar."""
        barred = (m for m in self.misfits(position) if m.slot % PLACES == BAR and m.surplus > 0)
        return sum(self._price(m, charged) for m in barred if side_of(m.slot) is side)

    def charge(
        self, position: Position, charged: Charged, moving: Side | None = None
    ) -> tuple[float, Charged]:
        """The cost of this view, and what is then paid for. `moving` is half way through a play."""
        total = 0.0
        after = {
            slot: old._replace(cost=old.cost * _FADING**self.span) if self._seen[slot] else old
            for slot, old in charged.items()
            if old.cost > 1
        }
        for misfit in self.misfits(position):
            price = self._price(misfit, charged)
            if moving and (excuse := self._excuse(misfit, position, moving)) < price:
                total += excuse * self.span
                continue
            total += price
            after[misfit.slot] = misfit._replace(cost=max(misfit.cost, _credit(misfit, charged)))
        return total, after

    def as_read(
        self, near: Position, before: Position, mover: Side, ignored: frozenset[int] = frozenset()
    ) -> Position:
        """The likeliest position, legal or not, with the `ignored` slots as in `near`."""
        evidence = self.excusing([near, before], {})
        if ignored:
            exact = Evidence.exactly(near)
            pairs = zip(evidence.light + evidence.dark, exact.light + exact.dark, strict=True)
            rows = tuple(pair[slot in ignored] for slot, pair in enumerate(pairs))
            evidence = replace(evidence, light=rows[:PLACES], dark=rows[PLACES:])
        slip = likeliest_slip(evidence, near, Expectation(before, mover, near.__eq__))
        return slip.position if slip.trails_by < 0 else near

    def excusing(self, expected: Sequence[Position], charged: Charged) -> Evidence:
        """The evidence as a search for slips takes it, from the first of the `expected` positions.

        A count costs less where glare, a known misreading or a hit checker beside the board would
        explain what was read.
        """
        rows, near = [list(row) for row in self.evidence.light + self.evidence.dark], expected[0]
        for slot, side in ((BAR, Side.LIGHT), (PLACES + BAR, Side.DARK)):
            owed = max(position.counts(side)[BAR] for position in expected)
            rows[slot][: owed + 1] = self._rows[slot][: owed + 1]
        for slot, old in charged.items():
            if 0 <= (count := self._read[slot] - old.surplus) <= CHECKERS:
                again = Misfit(slot, count, old.surplus, rows[slot][count])
                rows[slot][count] = self._price(again, charged)
        misfits, counts = self.misfits(near), near.light + near.dark
        if sum(misfit.cost for misfit in misfits) <= _ANOTHER_BOARD:
            for slot, count, *_ in misfits:
                if self._is_glare(counts, slot):
                    rows[slot][count] = min(rows[slot][count], _MISCOLOURED)
        light, dark = (tuple(map(tuple, half)) for half in (rows[:PLACES], rows[PLACES:]))
        return replace(self.evidence, light=light, dark=dark)

    def vouched_for(self, position: Position) -> Charged:
        """Its misfits, paid for however they grow, since the players say that it is the truth."""
        misread = (it for it in self.misfits(position) if not it.is_beside_the_board)
        return {misfit.slot: misfit._replace(cost=inf) for misfit in misread}

    def still_misread(self, position: Position, charged: Charged) -> Charged:
        """Those of `charged` that this view has too, if it shows `position`."""
        return {it.slot: charged[it.slot] for it in self.misfits(position) if _credit(it, charged)}

    def _price(self, misfit: Misfit, charged: Charged) -> float:
        credit = min(_credit(misfit, charged), misfit.cost)
        return misfit.cost - credit * (1 - costs.MISREAD_STILL * self.span)

    def _excuse(self, misfit: Misfit, position: Position, moving: Side) -> float:
        """What the misfit costs as part of a play that is under way."""
        slot = misfit.slot
        if side_of(slot) is moving or (slot % PLACES == BAR and misfit.surplus > 0):
            return costs.CHECKER_UNDER_WAY * abs(misfit.surplus)
        if (misfit.expected, misfit.surplus) != (1, -1) or slot % PLACES == BAR:
            return misfit.cost
        bar = slot - slot % PLACES + BAR
        is_barred = self._read[bar] > position.counts(moving.opponent)[BAR]
        is_hit = is_barred or self._read[facing(slot)] > 0
        return costs.CHECKER_UNDER_WAY if is_hit else costs.BLOT_IN_THE_HAND

    def _cost(self, counts: tuple[int, ...], slot: int) -> float:
        cost, other = self._rows[slot][counts[slot]], facing(slot)
        if not 0 < slot % PLACES < BAR:
            return cost
        if self._is_glare(counts, slot):
            return min(cost, _MISCOLOURED)
        # Each colour can cheaply do without a checker whose colour is in doubt, but not both.
        is_left_out = counts[slot] + counts[other] < self._read[slot] + self._read[other]
        if is_left_out and counts[slot] < self._read[slot] and self._missing:
            return max(cost, self._missing[min(slot, other)])
        return cost

    def _is_glare(self, counts: tuple[int, ...], slot: int) -> bool:
        """A held point cannot change hands in one turn, so one that seems to is miscoloured."""
        if not (self._excuses_glare and 0 < slot % PLACES < BAR):
            return False
        held, other = (slot, facing(slot)) if counts[slot] else (facing(slot), slot)
        return not self._read[held] and self._read[other] == counts[held] > 1


def _firmer(row: Costs) -> Costs:
    """A count that was right and still reads the same is surer than the picture alone says."""
    return tuple([cost if cost <= _FAINT else 2 * cost - _FAINT for cost in row])


def _bounded(row: Costs, slot: int, weight: float, most: float) -> Costs:
    if not any(row):
        return NO_IDEA
    bounded = [weight * cost if cost < most else weight * most for cost in row]
    if slot % PLACES == BAR:
        for count in range(1, CHECKERS + 1):
            bounded[count] = min(bounded[count], bounded[count - 1] + _BESIDE_THE_BOARD)
    elif row[0] == 0:  # a point that hides one checker of its own colour hides two as well
        bounded[2] = min(bounded[2], bounded[1] + _ALSO_UNSEEN)
    return tuple(bounded)


def _credit(misfit: Misfit, charged: Charged) -> float:
    old = charged.get(misfit.slot)
    if old is None or old.surplus != misfit.surplus:
        return 0.0
    return old.cost if old.expected == misfit.expected else old.cost / 2
