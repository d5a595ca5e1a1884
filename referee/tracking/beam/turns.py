"""What may have happened within one turn since the last view: a throw, the cube, moved checkers."""

from collections.abc import Iterator
from dataclasses import replace

from referee.match import Phase
from referee.rules.position import BAR, Position
from referee.tracking.beam import costs
from referee.tracking.beam.cube_actions import cube_actions
from referee.tracking.beam.state import Hypothesis, OpenTurn, TurnProgress
from referee.tracking.beam.throws import Throw, disagreement
from referee.tracking.beam.valid_rolls import clear_roll
from referee.tracking.beam.view_context import ViewContext, larger_first

_SOMETHING_NEW = 1.5  # a misfit that is worth explaining
_SAME_MOMENT = 8.0  # seconds
_A_SURE_DIE = 4.0  # odds


def within_the_turn(
    hypothesis: Hypothesis, context: ViewContext, bound: float
) -> Iterator[Hypothesis]:
    """The ways on that do not end the turn: no change, and others that may cost under `bound`."""
    for after_cube in cube_actions(hypothesis, context):
        if after_cube.is_idle or after_cube.standing.phase is Phase.DOUBLED:
            yield after_cube
            continue
        for after_throw in _throws(after_cube, context):
            for after_moves in _moves(after_throw, context, bound):
                yield with_outlook(after_moves, context)


def with_outlook(hypothesis: Hypothesis, context: ViewContext) -> Hypothesis:
    turn, outlook = hypothesis.turn, 0.0
    if turn.progress is not TurnProgress.UNMOVED:
        outlook = unseen_throw(hypothesis, context)
    elif hypothesis.standing.phase is Phase.TO_ROLL and context.are_dice_lifted(hypothesis):
        throw = context.throw_of(hypothesis)
        outlook = costs.SPOILT_THROW if throw and throw.is_spoilt else costs.PUT_BACK
    if turn.placed:
        outlook += context.plays(hypothesis).cost(turn.placed, slip_cost(turn))
    return hypothesis if outlook == hypothesis.outlook else replace(hypothesis, outlook=outlook)


def unseen_throw(hypothesis: Hypothesis, context: ViewContext) -> float:
    turn = hypothesis.turn
    needs_none = turn.throws or turn.roll or hypothesis.standing.phase is Phase.OWES_DOUBLE
    if needs_none:
        return 0.0
    if context.throws.latest is None:
        return min(context.habits.unseen_throw, costs.THROWN_OUT_OF_VIEW)
    if max(turn.began, context.throws.latest.t) <= context.last_gap[1]:
        return min(context.habits.unseen_throw, costs.THROWN_IN_THE_DARK)
    has_just_begun = turn.began == context.t
    return context.habits.unseen_throw + costs.THROWN_AT_ONCE * has_just_begun


def slip_cost(turn: OpenTurn) -> float:
    """Of ending this turn on an illegal play. Whoever has slipped once may mend it wrongly."""
    if turn.slip is None:
        return costs.ILLEGAL
    return 0.0 if turn.is_slip_guessed or turn.slip == turn.placed else costs.ILLEGAL / 2


def least_misfit(hypothesis: Hypothesis, context: ViewContext, played: Position) -> float:
    """What this view costs at least after that play, though the next may be under way in it."""
    player = hypothesis.turn.player
    has_bonus = hypothesis.match.game.setup.variant.earns_bonus((1, 2))
    plays_on = has_bonus or played.counts(player.opponent)[BAR]
    movers = (player.opponent, player) if plays_on else (player.opponent,)
    return min(context.board.charge(played, hypothesis.charged, mover)[0] for mover in movers)


def _throws(hypothesis: Hypothesis, context: ViewContext) -> Iterator[Hypothesis]:
    """The new throw may be this player's. If not, it is left for the next turn to explain."""
    yield hypothesis
    turn, new, phase = hypothesis.turn, context.throws.new, hypothesis.standing.phase
    old, is_unmoved = context.throw_of(hypothesis), turn.progress is TurnProgress.UNMOVED
    if not (new and hypothesis.owes_throw):
        return

    def claiming(throws: tuple[int, ...], cost: float, slip: Position | None) -> Hypothesis:
        claimed = turn._replace(throws=throws, is_overdue=False, slip=slip)
        return replace(hypothesis, turn=claimed, owes_throw=False, cost=hypothesis.cost + cost)

    if old and context.seconds_blind < _SAME_MOMENT:
        was_lifted = old.lifted_at is not None and old.lifted_at < context.t
        cost = (costs.PUT_BACK if was_lifted else costs.PUSHED) + disagreement(old, new)
        yield claiming((*turn.throws[-2:], new.id), cost, turn.slip)
    if phase is Phase.OWES_DOUBLE:
        return
    yield from _thrown_early(hypothesis, context, new)
    cost = 0.0 if phase is Phase.TO_OPEN else context.thrower_costs[turn.player]
    first_roll = context.standing_roll(hypothesis) if is_unmoved else turn.first_roll
    if old and is_unmoved and old.lies_beside(new) and clear_roll(old):
        cost += costs.THROWN_AGAIN  # with other dice
    if turn.roll:
        misfit = min(new.rolls[larger_first(turn.roll)], costs.THROWN_AFTER_MOVING)
        yield claiming((new.id,), cost + misfit, None)
        if is_unmoved and not hypothesis.standing.dice:
            again = claiming((new.id,), cost + costs.THROWN_AGAIN, None)
            yield again.in_turn(again.turn._replace(roll=None, first_roll=first_roll))
        return
    if not is_unmoved:
        cost += costs.THROWN_AFTER_MOVING if turn.throws else costs.NOTICED_LATE
    elif old and phase is not Phase.TO_OPEN:
        cost += costs.SPOILT_THROW if old.is_spoilt else costs.THROWN_AGAIN
    claimed = claiming((new.id,), cost, None)
    yield claimed.in_turn(claimed.turn._replace(first_roll=first_roll))


def _thrown_early(hypothesis: Hypothesis, context: ViewContext, new: Throw) -> Iterator[Hypothesis]:
    """The opponent has thrown, and the mover may still finish."""
    turn, old = hypothesis.turn, context.throw_of(hypothesis)
    if not (old and old.lies_beside(new) and new.odds > _A_SURE_DIE):
        return
    positions = (hypothesis.standing.position, *context.candidates(hypothesis))
    if context.is_early(hypothesis, min(positions, key=context.board.misfit)):
        cost = costs.THROWN_EARLY + context.thrower_costs[turn.player.opponent]
        early = hypothesis.in_turn(turn._replace(early_throw=new.id), cost)
        yield replace(early, owes_throw=False)


def _moves(hypothesis: Hypothesis, context: ViewContext, bound: float) -> Iterator[Hypothesis]:
    yield hypothesis
    turn, board, before = hypothesis.turn, context.board, hypothesis.standing.position
    news = board.news(hypothesis.shown, hypothesis.charged, turn.player)
    news += board.new_hits(hypothesis.shown, hypothesis.charged, turn.player.opponent)
    is_lifted = context.are_dice_lifted(hypothesis)
    has_ended = turn.is_overdue or turn.slip
    is_ending = (is_lifted and not has_ended) or (hypothesis.owes_throw and turn.throws)
    may_be_hidden = is_ending and (turn.progress is TurnProgress.UNMOVED or not board.is_clear)
    if news < _SOMETHING_NEW and turn.progress is not TurnProgress.MOVING and not may_be_hidden:
        has_other_news = board.news(hypothesis.shown, hypothesis.charged, turn.player.opponent)
        if not (is_ending and has_other_news > _SOMETHING_NEW):
            return
    if turn.progress is TurnProgress.UNMOVED and turn.is_overdue and turn.slip is None:
        # The dice were taken away before any move: they are played from memory, or thrown unseen.
        unseen = hypothesis.in_turn(turn._replace(throws=(), is_overdue=False), costs.SPOILT_THROW)
        yield from _placements(unseen, context, bound)
        is_bonus = hypothesis.standing.is_bonus
        hypothesis = hypothesis.plus(0.0 if is_bonus else costs.PUT_BACK)
    elif turn.progress is TurnProgress.PLACED:
        # With no dice to go by, a play that has rested for long was probably finished.
        rested = 0.0 if turn.throws else min((context.t - turn.placed_at) / 2, costs.RESTED)
        hypothesis = hypothesis.plus(costs.MENDED if turn.slip else costs.CHANGED_MIND + rested)
    if turn.progress is not TurnProgress.UNMOVED and board.misfit(before) < costs.LOST:
        yield hypothesis.in_turn(turn._replace(progress=TurnProgress.UNMOVED, placed=None))
    yield from _placements(hypothesis, context, bound)


def _placements(hypothesis: Hypothesis, context: ViewContext, bound: float) -> Iterator[Hypothesis]:
    turn, before = hypothesis.turn, hypothesis.standing.position
    cost = hypothesis.cost + unseen_throw(hypothesis, context)
    if cost > bound:
        return
    if turn.progress is not TurnProgress.MOVING:
        # What shows when the hand has gone is far likelier the slip itself than its mending.
        is_too_soon = turn.slip and turn.is_slip_guessed and context.is_open
        moving = turn._replace(progress=TurnProgress.MOVING, placed=None, is_slip_guessed=False)
        yield hypothesis.in_turn(moving, costs.MENDED_AT_ONCE if is_too_soon else 0.0)
    for after in context.candidates(hypothesis):
        is_new = after not in (before, turn.placed)
        if is_new and cost + least_misfit(hypothesis, context, after) < bound:
            placed = turn._replace(progress=TurnProgress.PLACED, placed=after, placed_at=context.t)
            yield hypothesis.in_turn(placed, _unseen_mend(turn, context, after))


def _unseen_mend(turn: OpenTurn, context: ViewContext, after: Position) -> float:
    if turn.slip is None or after == turn.slip:
        return 0.0
    shown_by = context.board.misfit(turn.slip) - context.board.misfit(after)
    return costs.UNSEEN_MEND * (shown_by < _SOMETHING_NEW)
