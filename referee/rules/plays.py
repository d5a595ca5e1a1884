"""The legal plays of one roll. `before` must be a possible position: see `check_possible`."""

from functools import lru_cache

from referee.rules.moves import Mover, dice_to_play, is_won
from referee.rules.position import BAR, Dice, Position, Side
from referee.rules.stages import Stage, stages_of
from referee.rules.steps import WAITING, Step
from referee.rules.variants import Variant


def legal_results(
    variant: Variant, before: Position, player: Side, dice: Dice
) -> tuple[Position, ...]:
    """Each distinct legal result once, in a fixed order; `before` alone if nothing can move."""
    dice_to_play(dice)
    return _legal_results(variant, before, player, (dice[0], dice[1]))


@lru_cache(maxsize=4)  # whoever chooses a play asks, and then the match checks it
def _legal_results(
    variant: Variant, before: Position, player: Side, dice: Dice
) -> tuple[Position, ...]:
    mover = Mover(variant, before, player, dice)
    states, _ = mover.legal_states()
    return tuple(mover.positions(sorted(states)))


def playable_dice(variant: Variant, before: Position, player: Side, dice: Dice) -> int:
    """How many dice must be played: from 0, for no legal move, to 2, or 4 of a double."""
    return Mover(variant, before, player, dice).legal_states()[1]


def is_playable_in_full(variant: Variant, before: Position, player: Side, dice: Dice) -> bool:
    """Whether no die has to lapse. A roll that wins the game counts as played in full."""
    states, used = Mover(variant, before, player, dice).legal_states()
    return used == len(dice_to_play(dice)) or all(map(is_won, states))


def steps_of(
    variant: Variant, before: Position, player: Side, dice: Dice, after: Position
) -> tuple[Step, ...] | None:
    """A legal way to `after`, a step for each die; None unless a legal play gets there."""
    stage = _stage_at(variant, before, player, dice, after)
    return stage.steps if stage else None


def dice_left(
    variant: Variant, before: Position, player: Side, dice: Dice, now: Position
) -> tuple[int, ...] | None:
    """The dice still to be played at `now`, larger first, without those that cannot be.

    Empty once the play is complete, and None if `now` is not on the way to a legal play.
    """
    stage = _stage_at(variant, before, player, dice, now)
    stage = stage or stage_in_progress(variant, before, player, dice, now)
    return stage.dice_left if stage else None


def is_on_the_way(
    variant: Variant, before: Position, player: Side, dice: Dice, now: Position
) -> bool:
    """Whether a legal play starts at, passes through or ends at `now`.

    The player may be holding a checker for each die that is left, and a hit may be half made: the
    blot still on its point, in the hand, or on the bar before the hitter lands. Only the points and
    the bar are compared, since a camera cannot tell a checker in the hand from one borne off.
    """
    return stage_in_progress(variant, before, player, dice, now) is not None


def stage_in_progress(
    variant: Variant, before: Position, player: Side, dice: Dice, now: Position
) -> Stage | None:
    """The stage of a legal play that `now` shows, with as few checkers in the hand as can be."""
    lifted = lifted_blots(before, now, player)
    if lifted is None:
        return None
    own = now.counts(player)
    occupied = [(place, own[place]) for place in range(1, WAITING) if own[place]]
    on_board = sum(count for _, count in occupied)

    def in_hand(stage: Stage) -> int:
        return sum(stage.own[1:WAITING]) - on_board

    fitting = (
        stage
        for stage in stages_of(variant, before, player, dice)
        if all(stage.own[place] >= count for place, count in occupied)
        and in_hand(stage) <= len(stage.owed)
        and any(lifted <= hits for hits in stage.endings)
    )
    return min(fitting, key=in_hand, default=None)


def lifted_blots(before: Position, now: Position, player: Side) -> frozenset[int] | None:
    """The mover's points that an opposing blot has left, for the bar or the hand.

    None if the opponent's checkers have changed in any other way.
    """
    was, other = before.counts(player.opponent), now.counts(player.opponent)
    changed = [point for point in range(1, BAR) if was[point] != other[point]]
    if any((was[point], other[point]) != (1, 0) for point in changed):
        return None
    if not 0 <= other[BAR] - was[BAR] <= len(changed):
        return None
    return frozenset(BAR - point for point in changed)


def _stage_at(
    variant: Variant, before: Position, player: Side, dice: Dice, position: Position
) -> Stage | None:
    stages = stages_of(variant, before, player, dice)
    there = [stage for stage in stages if stage.endings and stage.position == position]
    # One position can be reached with different dice; a play that uses more of them is the reading.
    return min(there, key=lambda stage: len(stage.unplayed), default=None)
