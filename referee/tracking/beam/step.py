"""Extends the hypotheses by every account of one more view, and scores them against it."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf

from referee.match import Phase
from referee.tracking.beam import costs, recovery
from referee.tracking.beam.cube import cube_misfit, due_face, plain_face
from referee.tracking.beam.cube_actions import void_double
from referee.tracking.beam.endings import ended, waiting
from referee.tracking.beam.pruning import merged, pruned
from referee.tracking.beam.record import GUESS
from referee.tracking.beam.state import Hypothesis, TurnProgress
from referee.tracking.beam.throws import disagreement
from referee.tracking.beam.turns import least_misfit, within_the_turn
from referee.tracking.beam.view_context import ViewContext
from referee.tracking.beam.which_game import game_set_up, is_unfounded

_TURNS_AT_ONCE = 3
_MAY_LOSE_TRACK = 3  # of the best hypotheses
_MAY_FIND_IT = 2
_WORTH_FINDING = 4.0  # nats behind
_UNEXPLAINED = 10.5


def explained(hypotheses: list[Hypothesis], context: ViewContext) -> list[Hypothesis]:
    """The hypotheses after this view, best first."""
    if context.throws.new:
        hypotheses = [replace(hypothesis, owes_throw=True) for hypothesis in hypotheses]
    following = [h for h in hypotheses if h.lost_since is None]
    lost = [h for h in hypotheses if h.lost_since is not None]
    lost = merged(lost + [recovery.losing_track(h, context) for h in following[:_MAY_LOSE_TRACK]])
    following = [_with_dice_back(recovery.after_a_gap(h, context), context) for h in following]
    following += [new for h in following[:1] for new in recovery.repaired(h, context)]
    scored = _followed((new for h in following for new in _seated(h, context)), context, inf)
    bound = min((h.total for h in scored if h.lost_since is None), default=inf)
    for rank, hypothesis in enumerate(lost):
        worth = bound + _WORTH_FINDING if rank < _MAY_FIND_IT else -inf
        scored += _followed(recovery.ways_back(hypothesis, context, worth), context, bound)
        scored.append(recovery.still_lost(hypothesis, context))
        if rank < _MAY_FIND_IT and not hypothesis.is_idle and recovery.is_cleared(context):
            scored.append(recovery.still_lost(recovery.given_up(hypothesis, context), context))
    return pruned([h for h in scored if not is_unfounded(h, context)], context.breadth)


def _with_dice_back(hypothesis: Hypothesis, context: ViewContext) -> Hypothesis:
    """Dice that lie where they lay were only missed for a moment."""
    turn = hypothesis.turn
    if turn.is_overdue and turn.throws and not context.are_dice_lifted(hypothesis):
        return hypothesis.in_turn(turn._replace(is_overdue=False))
    return hypothesis


def _seated(hypothesis: Hypothesis, context: ViewContext) -> list[Hypothesis]:
    """Until the first play, the board may be set up anew: other colours, or another game."""
    if hypothesis.standing.phase is not Phase.TO_OPEN:
        return [hypothesis]
    seat, setup = context.observation.evidence.seating.light, hypothesis.match.game.setup
    variant = game_set_up(hypothesis, context) or setup.variant
    if variant != setup.variant or (
        hypothesis.turn.placed is None and setup.light_seat is not seat
    ):
        return recovery.new_games(hypothesis, context, variant)
    return [hypothesis]


def _followed(
    hypotheses: Iterable[Hypothesis], context: ViewContext, best: float
) -> list[Hypothesis]:
    """Through as many turns as may have ended since the last view. `best` is the total to beat."""
    scored: list[Hypothesis] = []
    beam, frontier = context.breadth.beam, list(hypotheses)
    for _ in range(_TURNS_AT_ONCE):
        grown = []
        for hypothesis in frontier:
            if hypothesis.cost > best + beam and scored:
                continue
            ways = within_the_turn(hypothesis, context, best + beam)
            for way in [hypothesis] if hypothesis.is_idle else ways:
                if way.is_idle:
                    scored.append(recovery.still_lost(way, context))
                elif (floor := way.total + _least_misfit(way, context)) < best + beam or not scored:
                    grown.append((floor, way))
                    for open_turn in waiting(way, context):
                        scored.append(_scored(open_turn, context))
                        best = min(best, scored[-1].total)
        grown.sort(key=lambda pair: pair[0])
        frontier = merged(
            after
            for floor, way in grown[: 2 * context.breadth.hypotheses]
            if floor < best + beam
            for after in ended(way, context, best + beam - (floor - way.total))
        )[: context.breadth.hypotheses]
    return scored + [_as_it_stands(hypothesis, context) for hypothesis in frontier]


def _least_misfit(hypothesis: Hypothesis, context: ViewContext) -> float:
    turn = hypothesis.turn
    if turn.progress is TurnProgress.MOVING:
        return context.board.charge(hypothesis.shown, hypothesis.charged, turn.player)[0]
    return least_misfit(hypothesis, context, hypothesis.shown)


def _as_it_stands(hypothesis: Hypothesis, context: ViewContext) -> Hypothesis:
    return (recovery.still_lost if hypothesis.is_idle else _scored)(hypothesis, context)


def _scored(hypothesis: Hypothesis, context: ViewContext) -> Hypothesis:
    turn, board, noted = hypothesis.turn, context.board, hypothesis.noted
    moving = turn.player if turn.progress is TurnProgress.MOVING else None
    cost, charged = board.charge(hypothesis.shown, hypothesis.charged, moving)
    if cost > _UNEXPLAINED and board.is_clear and noted and noted[-1].line.t == context.t:
        doubted = replace(noted[-1].line, lead=min(noted[-1].line.lead, GUESS))
        noted = (*noted[:-1], noted[-1]._replace(line=doubted))
    has_thrown = context.throws.new and context.throws.new.id in turn.throws
    if turn.follows_a_guess and has_thrown and turn.progress is TurnProgress.UNMOVED and cost < 1:
        turn = turn._replace(follows_a_guess=False)  # the board was right when the dice landed
    if turn.misread and turn.progress is TurnProgress.UNMOVED:
        turn = turn._replace(misread=turn.misread - board.borne_out(hypothesis.shown))
    if moving:
        cost += costs.UNDER_WAY * board.span * (1 if context.is_open else 0.3)
    if hypothesis.owes_throw and context.throws.new:
        cost += context.throws.new.odds
    if (completed := context.throws.completed) and completed.id not in (
        *turn.throws,
        turn.early_throw,
    ):
        cost += completed.odds / 2
    elif (
        completed and len(turn.throws) > 1 and (moved := context.throws.by_id.get(turn.throws[-2]))
    ):
        cost += disagreement(moved, completed)  # one die alone could not show it
    cube_charged, misturned, cube = hypothesis.cube_charged, hypothesis.misturned, context.cube
    if cube and not context.cube_sighting.is_hidden and hypothesis.match.game.setup.uses_cube:
        misturned = None if plain_face(cube) == due_face(hypothesis.standing) else misturned
        misfit = cube_misfit(cube, hypothesis.standing, misturned)
        if misfit > costs.VOID_DOUBLE and void_double(hypothesis, context):
            misfit = costs.VOID_DOUBLE
        cube_charged = 0.0 if context.is_cube_touched else cube_charged
        cost += misfit - min(misfit, cube_charged) * (1 - costs.MISREAD_STILL * board.span)
        is_offered = hypothesis.standing.phase is Phase.DOUBLED
        cube_charged = misfit if is_offered else max(misfit, cube_charged / 2)
    return replace(
        hypothesis,
        cost=hypothesis.cost + cost,
        turn=turn,
        charged=charged,
        cube_charged=cube_charged,
        misturned=misturned,
        owes_throw=False,
        noted=noted,
    )
