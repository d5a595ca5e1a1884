"""Fills a stretch that nobody saw with turns, each of which is marked as a guess."""

from collections.abc import Iterator
from dataclasses import replace

from referee.match import Phase
from referee.match import events as ev
from referee.rules.position import Position, Side
from referee.rules.steps import pip_count
from referee.tracking.beam import costs
from referee.tracking.beam.bridging import BridgedTurn, bridge
from referee.tracking.beam.cube import cube_as_seen
from referee.tracking.beam.plays import steps_back
from referee.tracking.beam.record import GUESS, play_line, record_cube, record_play
from referee.tracking.beam.state import Hypothesis, Noted
from referee.tracking.beam.throws import ANY_ROLL, RollCosts
from referee.tracking.beam.view_context import ViewContext
from referee.tracking.lines import LineKind

_PIPS_A_TURN = 8.2
_PIPS_OF_A_HIT = 12
_MOST_TURNS = 60
_FULL_WIDTH_TURNS = 6


def across(hypothesis: Hypothesis, context: ViewContext, goal: Position) -> Iterator[Hypothesis]:
    """To the position that is on the board now, once with each side on roll."""
    expected = expected_turns(hypothesis, context, goal, context.t)
    last_roll = context.just_lifted.rolls if context.just_lifted else ANY_ROLL
    for last in Side:
        found = through(hypothesis, context, goal, last, context.t - 1, expected, last_roll)
        yield with_lying_dice(found, context)


def with_lying_dice(hypothesis: Hypothesis, context: ViewContext) -> Hypothesis:
    """Dice that landed while the game was lost belong to the turn that it is found in."""
    if hypothesis.owes_throw or context.just_thrown is None:
        return hypothesis
    return hypothesis.in_turn(hypothesis.turn._replace(throws=(context.just_thrown.id,)))


def through(
    hypothesis: Hypothesis,
    context: ViewContext,
    goal: Position,
    last: Side,
    t: float,
    expected: float,
    last_roll: RollCosts,
) -> Hypothesis:
    """With about `expected` turns, of which `last` plays the last one, to `goal` at `t`."""
    if hypothesis.standing.phase is Phase.DOUBLED:
        hypothesis = record_cube(
            hypothesis, context, LineKind.TAKE, hypothesis.turn.began + 3, GUESS
        )
    if hypothesis.standing.is_bonus:
        next_roll = ev.Corrected(hypothesis.turn.began, hypothesis.turn.player, Phase.TO_ROLL)
        hypothesis = hypothesis.then(next_roll)
    turns = _likeliest_turns(hypothesis, context, goal, last, expected, last_roll)
    cost = costs.BRIDGED + costs.BRIDGED_TURN * min(len(turns), _FULL_WIDTH_TURNS)
    cost += min(abs(len(turns) - expected) / 2, 2)
    if len(turns) <= 2:
        cost += costs.SHORT_BRIDGE
    elif turns[-1].after != goal:
        cost += costs.CORRECTED
    began = hypothesis.turn.began
    value, owner = cube_as_seen(context.cube)
    hypothesis = replace(hypothesis, lost_since=None, objection=None).plus(cost)
    for number, turn in enumerate(turns, 1):
        at = began + (t - began) * number / len(turns)
        is_owed = hypothesis.standing.cube < value and turn.player is not owner
        if is_owed and number > 1 and ev.Doubled in hypothesis.match.allowed():
            for kind in (LineKind.DOUBLE, LineKind.TAKE):
                hypothesis = record_cube(hypothesis, context, kind, hypothesis.turn.began, GUESS)
        line = play_line(hypothesis, at, goal if number == len(turns) else turn.after)
        line = replace(line, dice=turn.dice, inferred=True, unseen=True, lead=GUESS)
        hypothesis = record_play(hypothesis, context, line)
        if hypothesis.is_idle or hypothesis.turn.player is turn.player:
            return hypothesis
    return hypothesis.in_turn(hypothesis.turn._replace(follows_a_guess=True, misread=frozenset()))


def with_unknown_turns(hypothesis: Hypothesis, context: ViewContext, until: float) -> Hypothesis:
    """For a game's end that nobody saw. Nothing shows what was played, so there are no events."""
    turn, pace = hypothesis.turn, context.habits.seconds_a_turn
    noted: list[Noted] = []
    player, t = turn.player, max(turn.began, context.last_gap[0] - pace / 2)
    while (t := t + pace) < until and len(noted) < _MOST_TURNS:
        line = play_line(hypothesis, t, hypothesis.standing.position)
        noted.append(Noted(replace(line, player=player, began=t - pace, unseen=True, lead=GUESS)))
        player = player.opponent
    return replace(hypothesis, noted=(*hypothesis.noted, *noted))


def expected_turns(hypothesis: Hypothesis, context: ViewContext, goal: Position, t: float) -> float:
    """From the pips that were played, and from the time that it took."""
    before = hypothesis.standing.position
    hits = sum(steps_back(before, goal, side) for side in Side)
    pips = sum(pip_count(before, side) - pip_count(goal, side) for side in Side)
    by_pips = max(pips + _PIPS_OF_A_HIT * hits, 0) / _PIPS_A_TURN
    by_time = (t - hypothesis.turn.began) / context.habits.seconds_a_turn
    # The players may have taken a break, or the video may have been cut.
    by_time = min(max(by_time, by_pips / 2), 1.5 * by_pips + 4)
    return min((by_pips + 2 * by_time) / 3, _MOST_TURNS)


def _likeliest_turns(
    hypothesis: Hypothesis,
    context: ViewContext,
    goal: Position,
    last: Side,
    expected: float,
    last_roll: RollCosts,
) -> tuple[BridgedTurn, ...]:
    first, variant = hypothesis.turn.player, hypothesis.match.game.setup.variant
    counts = range(1 if first is last else 2, _MOST_TURNS + 2, 2)
    tries = []
    for count in sorted(counts, key=lambda count: abs(count - expected))[:2]:
        rolls = [ANY_ROLL] * (count - 1) + [last_roll]
        if hypothesis.turn.roll or (hypothesis.turn.throws and count > 1):
            rolls[0] = context.rolls(hypothesis)
        width = max(context.breadth.bridges * _FULL_WIDTH_TURNS // max(count, _FULL_WIDTH_TURNS), 1)
        tries.append(bridge(variant, hypothesis.standing.position, goal, first, rolls, width))
        if tries[-1][-1].after == goal:
            return tries[-1]
        if count > 2 * _FULL_WIDTH_TURNS:
            break
    return tries[0]
