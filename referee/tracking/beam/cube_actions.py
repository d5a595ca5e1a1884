"""What may have been done with the cube since the last view."""

from collections.abc import Iterator
from dataclasses import replace

from referee.match import Phase
from referee.match import events as ev
from referee.match.irregularity import Irregularity
from referee.tracking.beam import costs
from referee.tracking.beam.cube import (
    cube_misfit,
    due_face,
    is_on_the_field,
    is_with,
    place_misfit,
    plain_face,
    top_face,
)
from referee.tracking.beam.record import GUESS, record_cube
from referee.tracking.beam.state import Hypothesis, TurnProgress
from referee.tracking.beam.valid_rolls import clear_roll
from referee.tracking.beam.view_context import ViewContext
from referee.tracking.lines import LineKind

_SOMETHING_NEW = 1.5  # a misfit that is worth explaining
_SAME_MOMENT = 8.0  # seconds
_AS_THE_TURN_BEGAN = 2.0  # seconds; a turn can be seen to end only when the cube has moved


def has_cube_moved(hypothesis: Hypothesis, context: ViewContext) -> bool:
    misfit = cube_misfit(context.cube, hypothesis.standing, hypothesis.misturned)
    return misfit > _SOMETHING_NEW and hypothesis.match.game.setup.uses_cube


def cube_actions(hypothesis: Hypothesis, context: ViewContext) -> Iterator[Hypothesis]:
    """No action comes first."""
    yield hypothesis
    standing, turn = hypothesis.standing, hypothesis.turn
    lead = GUESS if context.seconds_blind > _SAME_MOMENT else None
    if standing.phase is Phase.DOUBLED:
        yield from _taken(hypothesis, context, lead, costs.TAKE)
        yield _dropped(hypothesis, context, lead)
    elif not has_cube_moved(hypothesis, context):
        return
    elif standing.phase is Phase.TO_OPEN:
        yield from _automatic_double(hypothesis, context)
    elif turn.progress is not TurnProgress.UNMOVED:
        return
    elif standing.redoubler and not turn.throws:
        yield from _redoubled(hypothesis, context, LineKind.RACCOON, lead)
        yield _dropped(hypothesis, context, lead)
    elif ev.Doubled in hypothesis.match.allowed():
        yield from _doubled(hypothesis, context, lead)


def void_double(hypothesis: Hypothesis, context: ViewContext) -> Irregularity | None:
    """Why the double that the cube plainly shows does not count, if there is such a one."""
    game, turn, cube = hypothesis.match.game, hypothesis.turn, context.cube
    standing, face = game.standing, plain_face(cube)
    if not (cube and face and is_on_the_field(cube) and game.setup.uses_cube):
        return None
    is_turned = standing.cube < face != hypothesis.misturned and face != due_face(standing)
    is_in_play = standing.phase in (Phase.TO_ROLL, Phase.TO_PLAY) and not standing.redoubler
    if not (is_turned and _was_touched_this_turn(hypothesis, context) and is_in_play):
        return None
    if game.setup.is_crawford:
        return Irregularity.CRAWFORD
    # Once the mover has begun, it may be the opponent who doubles early, and that stands.
    is_unmoved, owner = turn.progress is TurnProgress.UNMOVED, standing.cube_owner
    throw = context.throw_of(hypothesis)
    is_lying = throw and throw.lifted_at is None and clear_roll(throw)
    if turn.roll or is_lying or context.valid_roll(hypothesis):
        is_the_movers = owner is turn.player or (owner is None and is_unmoved)
        return Irregularity.AFTER_ROLL if is_the_movers else None
    if turn.throws or not is_unmoved:
        return None
    if owner is turn.player.opponent:
        return Irregularity.NOT_OWNER
    is_dead = 0 < game.setup.terms.length <= game.score(turn.player) + standing.cube
    return Irregularity.DEAD_CUBE if is_dead else None


def _was_touched_this_turn(hypothesis: Hypothesis, context: ViewContext) -> bool:
    return context.cube_sighting.was_touched_after(hypothesis.turn.began - _AS_THE_TURN_BEGAN)


def _doubled(
    hypothesis: Hypothesis, context: ViewContext, lead: float | None
) -> Iterator[Hypothesis]:
    turn, cube, cost = hypothesis.turn, context.cube, costs.DOUBLE
    if turn.throws and not context.are_dice_lifted(hypothesis):
        return
    if turn.throws:
        cost += costs.LATE_DOUBLE if context.valid_roll(hypothesis) else costs.THROWN_AGAIN
    is_old = context.cube_sighting.came_unseen or not _was_touched_this_turn(hypothesis, context)
    if is_with(cube, turn.player.opponent) and is_old:
        lead = GUESS  # that may have happened turns ago
    if (throw := context.throws.latest) and throw.t > turn.began and clear_roll(throw):
        lead = GUESS  # it may have come after the roll
    doubled = record_cube(hypothesis, context, LineKind.DOUBLE, context.t, lead).plus(cost)
    if plain_face(cube) in (due_face(hypothesis.standing), hypothesis.misturned):
        yield doubled  # the cube was moved and not turned, which need not be a double at all
    else:
        yield _as_turned(doubled, context, costs.MISTURNED)
    cost = costs.UNSEEN_OFFER + costs.ANSWERED_IN_PLACE * bool(cube and is_on_the_field(cube))
    yield from _taken(doubled, context, lead, cost)


def _taken(
    doubled: Hypothesis, context: ViewContext, lead: float | None, cost: float
) -> Iterator[Hypothesis]:
    taken = record_cube(doubled, context, LineKind.TAKE, context.t, lead).plus(cost)
    yield _as_turned(taken, context, costs.MISTURNED_AT_A_TAKE)
    yield from _redoubled(doubled.plus(cost), context, LineKind.BEAVER, lead)


def _redoubled(
    hypothesis: Hypothesis, context: ViewContext, kind: LineKind, lead: float | None
) -> Iterator[Hypothesis]:
    """Only the number on the cube tells a beaver or a raccoon from a take."""
    event = ev.Beavered if kind is LineKind.BEAVER else ev.Raccooned
    face = context.cube and top_face(context.cube)
    is_turned = face == 2 * due_face(hypothesis.standing) != hypothesis.misturned
    if is_turned and event in hypothesis.match.allowed():
        yield record_cube(hypothesis, context, kind, context.t, lead).plus(costs.REDOUBLE)


def _dropped(hypothesis: Hypothesis, context: ViewContext, lead: float | None) -> Hypothesis:
    """A cube that has not gone back says nothing for a drop, whatever number it shows."""
    standing, cube, cost = hypothesis.standing, context.cube, costs.DROP
    if standing.redoubler and standing.cube_owner and is_with(cube, standing.cube_owner):
        cost += costs.DROPPED_AND_KEPT
    elif cube and is_on_the_field(cube):
        cost += cube_misfit(cube, standing, hypothesis.misturned)
    return record_cube(hypothesis, context, LineKind.DROP, context.t, lead).plus(cost)


def _as_turned(hypothesis: Hypothesis, context: ViewContext, cost: float) -> Hypothesis:
    """After a cube action: a wrong number on the cube is paid for once."""
    cube, standing = context.cube, hypothesis.standing
    face, due = plain_face(cube), due_face(standing)
    if not (cube and face) or face in (due, hypothesis.misturned) or due > 64:
        return hypothesis
    if place_misfit(cube, standing):
        return hypothesis
    return replace(hypothesis, misturned=face).plus(cost)


def _automatic_double(hypothesis: Hypothesis, context: ViewContext) -> Iterator[Hypothesis]:
    """A cube in the middle may show 2 from the last game, so it must be turned after a throw."""
    game, sighting = hypothesis.match.game, context.cube_sighting
    if not (game.doubles_on_a_tie and plain_face(context.cube) == 2 * game.standing.cube):
        return
    since, until = hypothesis.turn.began, sighting.turned_at
    throws = [throw for throw in context.throws.by_id.values() if since <= throw.t <= until]
    if ties := [roll for throw in throws if (roll := throw.roll) and roll[0] == roll[1]]:
        yield hypothesis.then(ev.OpeningThrown(context.t, ties[-1], ev.Source.SEEN))
    elif throws:
        tie = ev.OpeningThrown(context.t, (1, 1), ev.Source.INFERRED)
        yield hypothesis.then(tie, cost=costs.UNSEEN_OFFER)
