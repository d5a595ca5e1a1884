"""The policy for a board at rest, where the players wait: accept it, object, or look again.

The expected position that fits best is weighed against the likeliest slip, which pays for its
misfit and for how seldom people do such a thing. An accusation needs a much wider lead than an
acceptance. All costs are in nats.
"""

from collections.abc import Sequence
from dataclasses import replace

from referee.rules.position import BAR, OFF, Position, Side, Spot
from referee.rules.steps import HOME
from referee.rules.variants import TOLD_BY_SET_UP
from referee.tracking.assessment import Assessment, Look
from referee.tracking.beam import presses
from referee.tracking.beam.board_fit import BoardFit, Charged
from referee.tracking.beam.slips import Expectation, likeliest_slip
from referee.tracking.beam.state import Hypothesis
from referee.tracking.distances import is_far_off
from referee.tracking.evidence import Evidence
from referee.tracking.observation import Observation

_TO_ACCEPT = 1.4
_TO_ACCEPT_IN_A_POOR_VIEW = 6.0
_TO_ACCUSE = 4.0
_FOR_A_COLOUR = 10.0
_FOR_A_VANISHING = 7.0
_TO_TELL_APART = 1.5  # two expected positions
_AS_LIKELY = 3.0
_WORST_MISFIT = 24.0  # beyond this, nothing explains the view
_SET_UPS = {each.start for each in TOLD_BY_SET_UP if not each.has_waiting_checkers}


def assess_turn(hypotheses: Sequence[Hypothesis], observation: Observation) -> Assessment:
    """The first hypothesis is the record's own."""
    known = hypotheses[0]
    standing, piles = known.standing, known.match.game.setup.variant.piles
    board = BoardFit.at_rest(observation.evidence.with_piles(piles))
    if standing.position_unknown or not standing.is_playing:
        unmoved = [each.standing.position for each in hypotheses]
        return _assess_board(observation, board, unmoved, standing.player, known.charged)

    def is_legal(after: Position) -> bool:
        return presses.ended_at(hypotheses, after) is not None

    legal = presses.fitting_results(hypotheses, board)
    expectation = Expectation(standing.position, standing.player, is_legal)
    found = _weighed(observation, board, legal, expectation, known.charged)
    found = replace(found, hypotheses=tuple(hypotheses))
    if found.look is Look.EXPECTED:
        return replace(found, ended=presses.ended_at(hypotheses, found.position))
    return _with_its_fault(found) if found.is_clear else found


def assess_set_up(observation: Observation, start: Position, piles: Sequence[int]) -> Assessment:
    board = BoardFit.at_rest(observation.evidence.with_piles(piles), is_set_up=True)
    return _assess_board(observation, board, [start], Side.LIGHT, {})


def _assess_board(
    observation: Observation,
    board: BoardFit,
    expected: Sequence[Position],
    mover: Side,
    charged: Charged,
) -> Assessment:
    """Where nothing should have moved."""
    expectation = Expectation(expected[0], mover, expected.__contains__, expected[0] in _SET_UPS)
    return _weighed(observation, board, list(dict.fromkeys(expected)), expectation, charged)


def _with_its_fault(found: Assessment) -> Assessment:
    """The most innocent account of a clear view that shows no legal result."""
    seen, hypotheses = found.position, found.hypotheses
    misread = presses.if_misread(hypotheses[0], seen)
    if ended := presses.ended_at(misread, seen):
        return replace(found, look=Look.EXPECTED, ended=ended)
    is_unfinished = (presses.plays_of(it).is_on_the_way(seen) for it in (*hypotheses, *misread))
    if found.look is Look.WRONG and any(is_unfinished):
        return replace(found, look=Look.UNDER_WAY)
    if both := presses.two_turns(hypotheses, seen):
        return replace(found, look=Look.TWO_TURNS, ended=both)
    return found


def _weighed(
    observation: Observation,
    board: BoardFit,
    expected: Sequence[Position],
    expectation: Expectation,
    charged: Charged,
) -> Assessment:
    before, mover, evidence = expectation.before, expectation.mover, board.evidence
    misfits = {position: board.charge(position, charged)[0] for position in expected}
    best, *others = ranked = sorted(misfits, key=misfits.__getitem__)
    slip = likeliest_slip(board.excusing([best, before, *others], charged), best, expectation)
    misfits[slip.position] = board.charge(slip.position, charged)[0]
    lead = misfits[slip.position] + slip.rarity - misfits[best]
    position, other = (best, slip.position) if lead >= 0 else (slip.position, best)
    is_clear = lead >= _TO_ACCEPT or -lead >= _lead_to_accuse(evidence, best, slip.position)
    if lead >= 0 and others and misfits[others[0]] - misfits[best] < _TO_TELL_APART:
        is_clear, other = False, others[0]
    is_clear &= misfits[position] <= _WORST_MISFIT
    likeliest = tuple(it for it in ranked if misfits[it] <= misfits[best] + _AS_LIKELY)
    found = Assessment(Look.WRONG, observation, position, likeliest)

    if found.is_partly_hidden:
        played = [it for it in _doubts(evidence, position, before) if _is_covered(evidence, it)]
        if played or not is_clear or lead < _TO_ACCEPT_IN_A_POOR_VIEW:
            covered = [Spot(Side.LIGHT, point) for point in sorted(evidence.hidden)]
            doubts = tuple(played or covered or _doubts(evidence, position, other))
            return replace(found, look=Look.HIDDEN, doubts=doubts)
    if not is_clear:
        return replace(found, look=Look.DOUBTFUL, doubts=_doubts(evidence, position, other))
    if lead < 0:
        return replace(found, look=Look.FAR_OFF) if is_far_off(before, position, mover) else found
    hits = position.counts(mover.opponent)[BAR]
    is_beside = hits > before.counts(mover.opponent)[BAR]
    is_beside &= evidence.costs(mover.opponent)[BAR][hits] > _AS_LIKELY
    is_plain = not (is_beside or board.still_misread(position, charged))
    return replace(found, look=Look.EXPECTED, hit_beside_board=is_beside, is_plain=is_plain)


def _lead_to_accuse(evidence: Evidence, legal: Position, slip: Position) -> float:
    """More where the case rests on what cannot be seen, or on a checker's colour alone."""
    unseen = sum(
        costs[claimed]
        for side in Side
        for costs, claimed, expected in zip(
            evidence.costs(side), slip.counts(side), legal.counts(side), strict=True
        )
        if claimed != expected
    )
    # A hit changes the colour on a point too, but shows on the bar.
    has_same_bar = (slip.light[BAR], slip.dark[BAR]) == (legal.light[BAR], legal.dark[BAR])
    is_recoloured = has_same_bar and any(
        (slip.light[p] - legal.light[p]) * (slip.dark[BAR - p] - legal.dark[BAR - p]) < 0
        for p in range(1, BAR)
    )
    # Nobody bears off from outside their home, but a checker there can match its point.
    has_vanished = any(
        slip.counts(side)[OFF] > legal.counts(side)[OFF]
        and sum(slip.counts(side)[HOME + 1 :]) < sum(legal.counts(side)[HOME + 1 :])
        for side in Side
    )
    return _TO_ACCUSE + unseen + _FOR_A_COLOUR * is_recoloured + _FOR_A_VANISHING * has_vanished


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


def _is_covered(evidence: Evidence, spot: Spot) -> bool:
    in_lights_numbers = spot.side is Side.LIGHT or spot.point == BAR
    return (spot.point if in_lights_numbers else BAR - spot.point) in evidence.hidden
