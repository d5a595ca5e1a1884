"""Weighs the positions that the game expects against every other explanation of a view.

One miscounted checker is the commonest fault, and it lies right next to a legal play. So the view
is never rounded to the nearest expected position: that position has to beat its best rival. All
costs are in nats. A rival pays for its misfit, and also for how seldom people do such a thing.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from operator import getitem

from referee.rules.position import BAR, CHECKERS, OFF, Position, Side, Spot
from referee.rules.steps import HOME
from referee.rules.variants import TOLD_BY_SET_UP
from referee.tracking.evidence import Costs, Evidence

_ANY_FAULT = 2.0
_OWN_CHECKER = 1.0  # each of the mover's checkers that stands elsewhere
_OPPONENTS_CHECKER = 3.0
_EARLY_EXIT = 1.5  # a checker is borne off when the last ones are not quite home
_ODD_EXIT = 4.5  # a checker leaves the board, or comes back, with no reason to
_UNSEEN_ON_BAR = 1.0  # people put hit checkers beside the board

_TO_ACCEPT = 1.4
_TO_ACCEPT_IN_A_POOR_VIEW = 6.0
_TO_ACCUSE = 4.0
_FOR_THE_UNSEEN = 1.0
_FOR_A_COLOUR = 10.0
_FOR_A_VANISHING = 7.0
_TO_TELL_APART = 1.5  # two expected positions
_AS_LIKELY = 3.0
_WORST_MISFIT = 24.0  # beyond this, nothing explains the view
_NEARLY_HOME = 0.7  # of a side's checkers
_SET_UPS = {each.start for each in TOLD_BY_SET_UP if not each.has_waiting_checkers}


class Clarity(Enum):
    CLEAR = auto()
    DOUBTFUL = auto()  # neither an expected position nor another explanation wins
    HIDDEN = auto()  # something covers a place that matters, or the focus is lost


@dataclass(frozen=True, slots=True)
class Interpretation:
    clarity: Clarity
    position: Position  # the likeliest explanation, expected or not
    doubts: tuple[Spot, ...]  # unless clear: the places on which the answer hangs, worst first
    likeliest: tuple[Position, ...]  # the expected positions that fit about best, best first
    hit_beside_board: bool = False  # a hit checker was counted as on the bar without being seen


@dataclass(frozen=True, slots=True)
class _Question:
    before: Position
    mover: Side
    expected: Collection[Position]
    is_set_up: bool = False  # the checkers come from the box, so any may still be in it


def _misfit(evidence: Evidence, position: Position) -> float:
    light: float = sum(map(getitem, evidence.light, position.light))
    dark: float = sum(map(getitem, evidence.dark, position.dark))
    return light + dark


def _vanishing(evidence: Evidence, position: Position) -> float:
    """The further cost of leaving out checkers whose colour is in doubt.

    Each colour can cheaply do without such a checker, but both at once cannot.
    """
    total = 0.0
    for point, least in enumerate(evidence.missing):
        if least and OFF < point < BAR:
            light, dark = evidence.light[point], evidence.dark[BAR - point]
            held = position.light[point], position.dark[BAR - point]
            if sum(held) < light.index(min(light)) + dark.index(min(dark)):
                total += max(least - light[held[0]] - dark[held[1]], 0)
    return total


def _allow_unseen_hits(evidence: Evidence, positions: Collection[Position]) -> Evidence:
    """A checker that belongs on the bar need not be seen there."""

    def forgiven(side: Side) -> tuple[Costs, ...]:
        owed, bar = max(p.counts(side)[BAR] for p in positions), list(evidence.costs(side)[BAR])
        for count in range(1, owed + 1):
            bar[count] = min(bar[count], bar[count - 1] + _UNSEEN_ON_BAR)
        return (*evidence.costs(side)[:BAR], tuple(bar))

    return replace(evidence, light=forgiven(Side.LIGHT), dark=forgiven(Side.DARK))


def _ignore_glare(evidence: Evidence, before: Position, expected: Collection[Position]) -> Evidence:
    """A held point cannot change hands in one play, so one that seems to has been miscoloured."""
    light, dark = list(evidence.light), list(evidence.dark)

    def seems_taken(held: int, own: Costs, other: Costs) -> bool:
        return held > 1 and own[0] == 0 and other.index(min(other)) > 1

    miscoloured = [
        point
        for point in range(1, BAR)
        if seems_taken(before.light[point], light[point], dark[BAR - point])
        or seems_taken(before.dark[BAR - point], dark[BAR - point], light[point])
    ]
    if not miscoloured:
        return evidence
    for point in miscoloured:
        light[point], dark[BAR - point] = dark[BAR - point], light[point]
    mended = replace(evidence, light=tuple(light), dark=tuple(dark))
    is_this_game = min(_misfit(mended, position) for position in expected) <= _WORST_MISFIT
    return mended if is_this_game else evidence


def _shifted(position: Position, before: Position, side: Side, start: int, end: int) -> Position:
    """With one checker elsewhere. Only the history tells waiting checkers from those borne off."""
    counts, waiting = list(position.counts(side)), position.waiting_of(side)
    if start == OFF and waiting and counts[OFF] <= before.counts(side)[OFF]:
        waiting -= 1
    elif counts[start]:  # or else it is a spare checker, and so one too many
        counts[start] -= 1
    if end == OFF and waiting < before.waiting_of(side):
        waiting += 1
    else:
        counts[end] += 1
    if side is Side.LIGHT:
        return Position(tuple(counts), position.dark, (waiting, position.waiting[1]))
    return Position(position.light, tuple(counts), (position.waiting[0], waiting))


def _slips(
    evidence: Evidence, position: Position, side: Side, question: _Question
) -> Iterator[tuple[float, Side, int, int]]:
    """The cheapest ways to put one checker elsewhere: the added cost, side, start and end."""
    before, mover = question.before, question.mover
    counts, waiting = position.counts(side), position.waiting_of(side)
    places = list(enumerate(zip(evidence.costs(side), counts, strict=True)))[1:]
    takes = [(costs[n - 1] - costs[n], point) for point, (costs, n) in places if n]
    puts = [(costs[n + 1] - costs[n], point) for point, (costs, n) in places if n < CHECKERS]
    was = before.counts(side)
    if waiting or counts[OFF] or position.checkers(side) < CHECKERS:
        takes.append((0 if waiting or counts[OFF] > was[OFF] else _ODD_EXIT, OFF))
    home = sum(counts[: HOME + 1]) / position.checkers(side) if side is mover else 0
    is_being_set_up = question.is_set_up and position == before
    if home == 1 or waiting < before.waiting_of(side) or is_being_set_up:
        puts.append((0, OFF))
    else:
        puts.append((_EARLY_EXIT if home >= _NEARLY_HOME else _ODD_EXIT, OFF))
    rarity = _OWN_CHECKER if side is mover else _OPPONENTS_CHECKER
    cheapest_puts = sorted(puts)[:5]
    for take, start in sorted(takes)[:5]:
        for put, end in cheapest_puts:
            if start != end:
                yield take + put + rarity, side, start, end


def _best_rival(evidence: Evidence, best: Position, question: _Question) -> tuple[Position, float]:
    """The likeliest position that is not expected, and how much more than `best` it costs."""
    rival, extra = best, _ANY_FAULT
    while True:
        slips = (slip for side in Side for slip in _slips(evidence, rival, side, question))
        for cost, side, start, end in sorted(slips):
            if cost >= 0 and rival is not best:
                return rival, extra
            further = _shifted(rival, question.before, side, start, end)
            if further not in question.expected:
                rival, extra = further, extra + cost
                break
        else:
            return rival, extra if rival is not best else float("inf")


def _doubts(evidence: Evidence, first: Position, second: Position) -> tuple[Spot, ...]:
    """Where two explanations differ or misfit: the worst fit first, then the closest call."""
    found = [
        (-costs[one], abs(costs[one] - costs[other]), side, point)
        for side in Side
        for point, (costs, one, other) in enumerate(
            zip(evidence.costs(side), first.counts(side), second.counts(side), strict=True)
        )
        if point != OFF and (one != other or costs[one] > _AS_LIKELY)
    ]
    return tuple(Spot(side, point) for *_, side, point in sorted(found))


def _lead_to_accuse(evidence: Evidence, legal: Position, rival: Position) -> float:
    """More where the case rests on what cannot be seen, or on a checker's colour alone."""
    unseen = sum(
        costs[claimed]
        for side in Side
        for costs, claimed, expected in zip(
            evidence.costs(side), rival.counts(side), legal.counts(side), strict=True
        )
        if claimed != expected
    )
    # A hit changes the colour on a point too, but shows on the bar.
    is_recoloured = (rival.light[BAR], rival.dark[BAR]) == (
        legal.light[BAR],
        legal.dark[BAR],
    ) and any(
        (rival.light[p] - legal.light[p]) * (rival.dark[BAR - p] - legal.dark[BAR - p]) < 0
        for p in range(1, BAR)
    )
    # Nobody bears off from outside their home, but a checker there can match its point.
    has_vanished = any(
        rival.counts(side)[OFF] > legal.counts(side)[OFF]
        and sum(rival.counts(side)[HOME + 1 :]) < sum(legal.counts(side)[HOME + 1 :])
        for side in Side
    )
    doubts = _FOR_A_COLOUR * is_recoloured + _FOR_A_VANISHING * has_vanished
    return _TO_ACCUSE + _FOR_THE_UNSEEN * unseen + doubts


def _is_covered(evidence: Evidence, spot: Spot) -> bool:
    in_lights_numbers = spot.side is Side.LIGHT or spot.point == BAR
    return (spot.point if in_lights_numbers else BAR - spot.point) in evidence.hidden


def weigh(
    evidence: Evidence, before: Position, mover: Side, expected: Collection[Position]
) -> Interpretation:
    """What is on the board after `mover` has played from `before`, to one of `expected`."""
    expected = dict.fromkeys(expected or (before,))
    return _interpret(_ignore_glare(evidence, before, expected), _Question(before, mover, expected))


def check_board(evidence: Evidence, expected: Sequence[Position], mover: Side) -> Interpretation:
    """What is on a board that was set up or left as one of `expected`, the likeliest first.

    Unlike a play, a set-up can really have a colour wrong, or lack a checker.
    """
    is_set_up = expected[0] in _SET_UPS
    return _interpret(evidence, _Question(expected[0], mover, dict.fromkeys(expected), is_set_up))


def _interpret(evidence: Evidence, question: _Question) -> Interpretation:
    before, mover, expected = question.before, question.mover, question.expected
    as_seen, evidence = evidence, _allow_unseen_hits(evidence, (before, *expected))
    misfits = {position: _misfit(evidence, position) for position in expected}
    near = min(misfits.values()) + _WORST_MISFIT
    misfits.update({p: m + _vanishing(evidence, p) for p, m in misfits.items() if m < near})
    ranked = sorted(misfits, key=misfits.__getitem__)
    best = ranked[0]
    likeliest = tuple(p for p in ranked if misfits[p] <= misfits[best] + _AS_LIKELY)
    rival, lead = _best_rival(evidence, best, question)
    lead += _vanishing(evidence, rival) - _vanishing(evidence, best)
    position, other = (best, rival) if lead >= 0 else (rival, best)
    is_clear = lead >= _TO_ACCEPT or -lead >= _lead_to_accuse(as_seen, best, rival)
    if lead >= 0 and len(ranked) > 1 and misfits[ranked[1]] - misfits[best] < _TO_TELL_APART:
        is_clear, other = False, ranked[1]
    is_clear &= _misfit(evidence, position) <= _WORST_MISFIT

    if evidence.hidden or evidence.is_blurred:
        played = [s for s in _doubts(evidence, position, before) if _is_covered(evidence, s)]
        if played or not is_clear or lead < _TO_ACCEPT_IN_A_POOR_VIEW:
            covered = [Spot(Side.LIGHT, point) for point in sorted(evidence.hidden)]
            doubts = tuple(played or covered or _doubts(evidence, position, other))
            return Interpretation(Clarity.HIDDEN, position, doubts, likeliest)
    if not is_clear:
        return Interpretation(
            Clarity.DOUBTFUL, position, _doubts(evidence, position, other), likeliest
        )
    hits = position.counts(mover.opponent)[BAR]
    unseen = as_seen.costs(mover.opponent)[BAR][hits] > _AS_LIKELY
    just_hit = hits > before.counts(mover.opponent)[BAR]
    return Interpretation(Clarity.CLEAR, position, (), likeliest, unseen and just_hit)
