"""Makes every hypothesis agree with what a person has said of a line."""

from dataclasses import replace

from referee.match import NotAllowed, Phase
from referee.match import events as ev
from referee.tracking.beam import costs
from referee.tracking.beam.endings import ended_legally
from referee.tracking.beam.record import (
    GUESS,
    leeway,
    play_line,
    record_concession,
    record_cube,
    record_play,
)
from referee.tracking.beam.state import Hypothesis
from referee.tracking.beam.throws import ANY_ROLL
from referee.tracking.beam.unseen_turns import expected_turns, through
from referee.tracking.beam.view_context import ViewContext, larger_first
from referee.tracking.lines import Answer, LineKind

_FORCED = 6.0


def deadline(answer: Answer) -> float:
    """The time by which a hypothesis should have come to the line by itself."""
    return answer.t + (2 if answer.kind is LineKind.END else 1) * leeway(answer.kind)


def agreeing(hypothesis: Hypothesis, context: ViewContext, answer: Answer) -> Hypothesis:
    """With the line that the answer gives, or at a cost that ends it if it cannot have that."""
    if hypothesis.answered >= answer.t:
        return hypothesis
    try:
        forced = None if hypothesis.is_idle else _forced(hypothesis, context, answer)
    except NotAllowed:
        forced = None
    if forced is None or forced.answered < answer.t:
        return hypothesis.plus(costs.AGAINST_AN_ANSWER)
    return forced.plus(_FORCED)


def _forced(hypothesis: Hypothesis, context: ViewContext, answer: Answer) -> Hypothesis | None:
    if answer.kind is LineKind.PLAY:
        return _with_play(hypothesis, context, answer)
    if hypothesis.turn.placed:
        hypothesis = ended_legally(hypothesis, context) or hypothesis
    if hypothesis.is_idle:
        return None
    if answer.kind is LineKind.END:
        return record_concession(hypothesis, context, answer.t)
    if answer.kind is not LineKind.DOUBLE and ev.Doubled in hypothesis.match.allowed():
        hypothesis = record_cube(hypothesis, context, LineKind.DOUBLE, answer.t - 3, GUESS)
    return record_cube(hypothesis, context, answer.kind, answer.t)


def _with_play(hypothesis: Hypothesis, context: ViewContext, answer: Answer) -> Hypothesis | None:
    after, dice = answer.position or hypothesis.shown, answer.dice and larger_first(answer.dice)
    if hypothesis.standing.phase is Phase.DOUBLED:
        hypothesis = record_cube(hypothesis, context, LineKind.TAKE, hypothesis.turn.began, GUESS)
    expected = expected_turns(hypothesis, context, after, answer.t)
    plays = context.plays(hypothesis)
    if hypothesis.turn.player is not answer.player or (
        expected > 2 and not plays.legal_rolls(after)
    ):
        rolls = {dice: 0.0} if dice else ANY_ROLL
        found = through(hypothesis, context, after, answer.player, answer.t, expected, rolls)
    else:
        likeliest = plays.legal_rolls(after) or plays.illegal_rolls(after)
        line = replace(play_line(hypothesis, answer.t, after), dice=dice or likeliest[0][1])
        cost = min(plays.cost(after), costs.LOST)
        found = record_play(replace(hypothesis, lost_since=None).plus(cost), context, line)
    return found
