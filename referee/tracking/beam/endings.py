"""How a turn ends: the dice are lifted, the button is pressed, or the opponent carries on."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from referee.match import Phase
from referee.match.order import is_closed_out
from referee.rules.position import BAR, Position
from referee.rules.possible import is_possible
from referee.tracking.beam import costs
from referee.tracking.beam.cube_actions import has_cube_moved
from referee.tracking.beam.plays import Ranked
from referee.tracking.beam.record import GUESS, play_line, record_play, with_alternatives
from referee.tracking.beam.slots import facing, side_of
from referee.tracking.beam.state import Hypothesis, Objection, OpenTurn, TurnProgress
from referee.tracking.beam.turns import slip_cost, unseen_throw
from referee.tracking.beam.view_context import ViewContext

_HAS_MOVED = 2.5  # a misfit of the opponent's checkers
_USUAL_TURN = 6.0  # seconds
_LONG_GAP = 12.0
_TWO_QUICK_TURNS = 8.0
_THROW_AND_PLAY = 4.0
_TO_MISS_THE_DICE = 0.8  # after a gap, since a hand may be in the way at first
_RIVAL_ROLL = 7.0


def waiting(hypothesis: Hypothesis, context: ViewContext) -> Iterator[Hypothesis]:
    """The ways in which the turn is still open after this view."""
    turn, board = hypothesis.turn, context.board
    if turn.placed and not turn.slip and hypothesis.match.game.setup.variant.winner(turn.placed):
        hypothesis = hypothesis.plus(2 * costs.FINAL_VIEW * board.span)
    if not _is_called(hypothesis, context):
        yield hypothesis
    elif turn.progress is TurnProgress.UNMOVED:
        yield hypothesis.in_turn(turn._replace(is_overdue=turn.is_overdue or context.is_open))
    elif turn.placed and turn.slip:
        # A mended play needs no second signal.
        is_mended = bool(context.plays(hypothesis).legal_rolls(turn.placed))
        if is_mended and turn.placed != turn.slip:
            yield hypothesis.plus(costs.CHANGED_MIND)
        else:
            yield from _objecting(hypothesis, context, turn.placed)
    elif turn.slip or (turn.is_overdue and not context.is_pressed):
        yield hypothesis.plus(costs.CHECKER_UNDER_WAY * board.span)
    else:
        overdue = turn._replace(is_overdue=board.is_clear)
        if turn.placed is None:
            throw = context.throw_of(hypothesis)
            cost = 2.5 + (throw.odds if throw else costs.ILLEGAL)
            yield hypothesis.in_turn(overdue, cost * (1 if context.is_open else 0.5 * board.span))
            return
        if context.plays(hypothesis).cost(turn.placed, inf) <= hypothesis.outlook:
            yield hypothesis.in_turn(
                overdue, costs.CHANGED_AFTER_LIFTING if board.is_clear else board.span
            )
        yield from _objecting(hypothesis, context, turn.placed)


def ended(hypothesis: Hypothesis, context: ViewContext, bound: float) -> Iterator[Hypothesis]:
    """The ways in which the turn is over, at a cost below `bound`."""
    standing, turn, after = hypothesis.standing, hypothesis.turn, hypothesis.shown
    if turn.progress is TurnProgress.MOVING or standing.phase is Phase.DOUBLED:
        return
    variant = hypothesis.match.game.setup.variant
    news = context.board.news(after, hypothesis.charged, turn.player.opponent)
    if turn.placed and after.counts(turn.player.opponent)[BAR]:  # who may have failed to enter
        news += context.board.news(after, hypothesis.charged, turn.player)
    goes_on = hypothesis.owes_throw or news > _HAS_MOVED or has_cube_moved(hypothesis, context)
    if turn.placed is None and not _has_dice(hypothesis):
        if not goes_on or standing.phase is Phase.TO_OPEN:
            return
        if is_closed_out(standing):
            line = play_line(hypothesis, max(turn.began, context.t - _USUAL_TURN), after)
            yield record_play(hypothesis, context, line)
            return
        if news <= _HAS_MOVED and not after.counts(turn.player)[BAR]:
            return
    plays = context.plays(hypothesis)
    is_due = _is_called(hypothesis, context) or (variant.winner(after) and context.is_open)
    if not standing.is_opposite:
        is_due = is_due or any(variant.has_sequel(roll) for _, roll in plays.legal_rolls(after))
    if not (is_due or goes_on):
        return
    if turn.throws and not (is_due or hypothesis.owes_throw or has_cube_moved(hypothesis, context)):
        hypothesis = hypothesis.plus(costs.BUTTING_IN)
    if legal := ended_legally(hypothesis, context, bound):
        yield legal
    may_finish = not is_due and news <= _HAS_MOVED and context.is_early(hypothesis, after)
    if goes_on and not may_finish and is_possible(variant, after):
        for objecting in _objecting(hypothesis, context, after):
            rolls = plays.illegal_rolls(after)
            stood = objecting.plus(costs.LEFT_TO_STAND)
            if stood.total < bound and stood.objection:
                yield _played(stood, context, rolls, is_safe=stood.objection.is_safe)


def ended_legally(
    hypothesis: Hypothesis, context: ViewContext, bound: float = inf
) -> Hypothesis | None:
    rolls = context.plays(hypothesis).legal_rolls(hypothesis.shown)
    if not rolls or hypothesis.cost + rolls[0][0] > bound:
        return None
    played = _played(hypothesis, context, rolls)
    return replace(played, objection=None) if hypothesis.turn.slip else played


def _has_dice(hypothesis: Hypothesis) -> bool:
    turn = hypothesis.turn
    return bool(turn.throws or turn.roll) or hypothesis.standing.is_bonus


def _is_called(hypothesis: Hypothesis, context: ViewContext) -> bool:
    """Whether the player has shown that the turn is over."""
    has_slipped = hypothesis.turn.slip is not None
    return context.is_pressed or has_slipped or context.are_dice_lifted(hypothesis)


def _objecting(
    hypothesis: Hypothesis, context: ViewContext, seen: Position
) -> Iterator[Hypothesis]:
    turn, plays = hypothesis.turn, context.plays(hypothesis)
    if not (rolls := plays.illegal_rolls(seen)):
        return
    cost, dice = rolls[0]
    outlook = cost + unseen_throw(hypothesis, context)
    is_guessed = not context.is_open and (turn.slip is None or turn.is_slip_guessed)
    if turn.slip == seen:
        yield replace(hypothesis, turn=turn._replace(is_slip_guessed=is_guessed), outlook=outlook)
        return
    is_safe = not (turn.follows_a_guess or _rests_on_a_misreading(hypothesis, seen))
    is_safe &= not turn.is_overdue or turn.slip is not None or context.is_pressed
    is_safe &= not (_was_in_the_dark(turn, context) or _may_be_thrown_again(hypothesis, context))
    is_safe &= not plays.vanished_with(dice, seen)  # it may match its point, and be there after all
    t = _end_time(hypothesis, context)
    needs_a_roll = not hypothesis.standing.is_playing
    throw, (start, end) = context.throw_of(hypothesis), context.last_gap
    called = throw.lifted_at if throw and throw.lifted_at and not context.is_pressed else t
    is_just_after = not context.is_pressed and end < called <= end + _TO_MISS_THE_DICE
    called = start if start <= called <= end or is_just_after else called
    objection = Objection(
        t, turn.player, plays.before, dice, seen, plays.is_read, needs_a_roll, is_safe, called
    )
    yield replace(
        hypothesis,
        turn=turn._replace(slip=seen, is_slip_guessed=is_guessed),
        objection=objection,
        cost=hypothesis.cost + slip_cost(turn) + costs.ILLEGAL * _was_in_the_dark(turn, context),
        outlook=outlook,
    )


def _was_in_the_dark(turn: OpenTurn, context: ViewContext) -> bool:
    """Whether some of the turn, from its throw on, fell in a gap."""
    (start, end), throw = context.last_gap, context.throws.by_id.get(min(turn.throws, default=0))
    if throw and throw.t < start and (throw.lifted_at or inf) > end:
        return False  # the same dice lay there before and after
    if throw and throw.t == end:  # the gap had to hold the turn before as well
        return end - start > _USUAL_TURN
    return (throw.t if throw else turn.began) <= end and end - start > _THROW_AND_PLAY


def _may_be_thrown_again(hypothesis: Hypothesis, context: ViewContext) -> bool:
    """Whether a die may have been cocked, with time for another throw that nobody saw."""
    throw, is_new = context.throw_of(hypothesis), hypothesis.turn.placed_at == context.t
    is_odd = throw is not None and len(throw.dice) == 2 and throw.roll is None
    return is_odd and is_new and context.t - context.lately > _THROW_AND_PLAY


def _rests_on_a_misreading(hypothesis: Hypothesis, seen: Position) -> bool:
    """Whether the position that the turn began from was in doubt where it matters."""
    before, turn = hypothesis.standing.position, hypothesis.turn
    was, now = before.light + before.dark, seen.light + seen.dark
    own = sum(side_of(slot) is turn.player for slot in turn.misread)
    touched = (s for slot in turn.misread for s in (slot, facing(slot)))
    return own > 1 or any(was[slot] != now[slot] for slot in touched)


def _played(
    hypothesis: Hypothesis,
    context: ViewContext,
    rolls: Ranked,
    *,
    is_safe: bool = True,
) -> Hypothesis:
    turn, plays = hypothesis.turn, context.plays(hypothesis)
    is_bonus = hypothesis.standing.is_bonus
    throw = None if is_bonus else context.throw_of(hypothesis)
    (cost, dice), *others = rolls
    is_seen = not is_bonus and plays.is_read and dice == plays.likeliest_roll
    line = play_line(hypothesis, _end_time(hypothesis, context), hypothesis.shown)
    line = replace(line, dice=dice, inferred=not is_seen)
    rivals = [replace(line, dice=roll, lead=more - cost) for more, roll in others[:5]]
    if dice == turn.first_roll:
        rivals, throw = [], None  # those dice do not show it
    elif turn.first_roll:  # only the players know whether they agreed on the second roll
        line = replace(line, inferred=not (throw and throw.roll == dice))
        rivals.append(replace(line, dice=turn.first_roll, is_legal=False, lead=GUESS))
    line = with_alternatives(line, [rival for rival in rivals if rival.lead < _RIVAL_ROLL])
    gap = context.last_gap[1] - context.last_gap[0]
    is_long_gap = gap > (_LONG_GAP if turn.throws else _TWO_QUICK_TURNS)
    is_safe &= not (gap > _TWO_QUICK_TURNS and _ended_in_the_dark(hypothesis, context))
    if not is_safe or (is_long_gap and turn.began < context.last_gap[1] - _USUAL_TURN):
        line = replace(line, lead=min(line.lead, GUESS))
    cost += unseen_throw(hypothesis, context)
    is_hurried = turn.placed and turn.placed_at == context.t and context.blind_since is None
    if is_hurried and not _has_dice(hypothesis):
        cost += costs.UNSEEN_PLAY
    if plays.variant.winner(hypothesis.shown):  # no later view will be held against it
        cost += min(
            context.board.news(hypothesis.shown, hypothesis.charged, turn.player), costs.LOST
        )
    if turn.placed is None and throw and throw.is_spoilt:
        cost += costs.SPOILT_THROW
    if dice[0] == dice[1] and hypothesis.standing.phase is Phase.TO_OPEN:
        cost += costs.OPENING_DOUBLE
    return record_play(hypothesis.plus(cost), context, line, throw)


def _end_time(hypothesis: Hypothesis, context: ViewContext) -> float:
    turn, throw = hypothesis.turn, context.throw_of(hypothesis)
    if turn.slip and turn.slip == hypothesis.shown and hypothesis.objection:
        return hypothesis.objection.t
    if throw and throw.lifted_at is not None:
        t = max(throw.lifted_at, turn.placed_at)
    elif context.is_pressed or (throw and hypothesis.owes_throw) or not turn.placed:
        t = context.t
    else:
        t = turn.placed_at
    return (
        t if not _ended_in_the_dark(hypothesis, context) else _some_time_in_the_gap(turn, context)
    )


def _ended_in_the_dark(hypothesis: Hypothesis, context: ViewContext) -> bool:
    """Whether neither the play nor its end was seen."""
    (start, end), turn, throw = context.last_gap, hypothesis.turn, context.throw_of(hypothesis)
    was_seen_later = throw is not None and (throw.lifted_at is None or throw.lifted_at > end)
    was_seen_later &= context.t > end
    was_placed = turn.placed is not None and not start < turn.placed_at <= end
    return _was_in_the_dark(turn, context) and not (was_seen_later or was_placed)


def _some_time_in_the_gap(turn: OpenTurn, context: ViewContext) -> float:
    start, end = context.last_gap
    return max(turn.began + 0.45 * (end - turn.began), start + 1)
