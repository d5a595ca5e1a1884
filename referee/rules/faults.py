"""Judges a play from the positions before and after, and names the fault that a person would."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate
from operator import sub

from referee.rules.explanation import Leg, PlayedBoard, explain
from referee.rules.moves import hit_points
from referee.rules.plays import lifted_blots
from referee.rules.position import BAR, OFF, Counts, Dice, Position, Side, Spot
from referee.rules.put_back import way_back
from referee.rules.ruling import Fault, Ruling, Shift
from referee.rules.stages import Stage, stages_of
from referee.rules.steps import HOME, WAITING, Step, net_change, places
from referee.rules.variants import Variant

__all__ = ["Fault", "Ruling", "Shift", "judge"]

# Of several faults in one play, the one that a person would speak of first.
_PRECEDENCE = (
    Fault.BAR_FIRST,
    Fault.BLOCKED,
    Fault.CHECKER_COUNT,
    Fault.BACKWARDS,
    Fault.EARLY_BEAR_OFF,
    Fault.WRONG_BEAR_OFF,
    Fault.WRONG_DISTANCE,
    Fault.TOO_MANY_MOVES,
)


def judge(variant: Variant, before: Position, player: Side, dice: Dice, after: Position) -> Ruling:
    """The ruling on a play. `before` must be possible; `after` may be anything."""
    stages = stages_of(variant, before, player, dice)
    complete = [stage for stage in stages if stage.complete]
    if there := [stage for stage in complete if stage.position == after]:
        steps = there[-1].steps
        return Ruling(
            fault=None, player=player, dice=dice, steps=steps, nearest=after, nearest_steps=steps
        )
    return _FaultFinder(variant, before, player, dice, after, stages).ruling()


class _FaultFinder:
    """The questions about one illegal play, in the order in which a person asks them."""

    def __init__(
        self,
        variant: Variant,
        before: Position,
        player: Side,
        dice: Dice,
        after: Position,
        stages: tuple[Stage, ...],
    ) -> None:
        self.variant, self.before, self.player, self.stages = variant, before, player, stages
        self.surplus = {side: _total(after, side) - variant.checkers for side in Side}
        self.after = after.with_checkers(variant.checkers)
        self.own, self.other = places(self.after, player), places(self.after, player.opponent)
        nearest = self._nearest(stage for stage in stages if stage.complete)
        self.blank = Ruling(
            fault=None,
            player=player,
            dice=dice,
            steps=(),
            nearest=nearest.position,
            nearest_steps=nearest.steps,
        )

    def ruling(self) -> Ruling:
        if self.surplus[self.player] or self.surplus[self.player.opponent] > 0:
            return self._miscounted_set()
        reached = [stage for stage in self.stages if stage.own == self.own]
        if not reached:
            return self._wrong_move() if not self._opponent_lacks_one() else self._miscounted_set()
        shown = [stage for stage in reached if stage.position == self.after]
        if not any(stage.endings for stage in shown) and (run := self._hit_and_run(shown)):
            return run
        stage = self._nearest(
            [stage for stage in reached if stage.complete]
            or [stage for stage in reached if stage.endings]
            or reached
        )
        if stage.complete or not self._is_only_unfinished(stage):
            return self._wrong_opponent(stage)
        return self._unfinished(stage)

    def _hit_and_run(self, dead_ends: list[Stage]) -> Ruling | None:
        """The ruling if a checker has hit at home and run on, or has left itself no other way."""
        for stage in dead_ends:
            hits = [step.target for step in stage.steps if step.hit and step.target <= HOME]
            if stage.leads_to_hit_and_run and hits:
                left = [point for point in hits if not stage.own[point]]
                hit_point = (left or hits)[0]
                return replace(self._dead_end(stage), fault=Fault.HIT_AND_RUN, hit_point=hit_point)
        return None

    def _is_only_unfinished(self, stage: Stage) -> bool:
        """Whether the opponent's checkers are as they should be, or as a next hit needs them."""
        if stage.position == self.after:
            return not self.surplus[self.player.opponent]
        lifted = lifted_blots(self.before, self.after, self.player)
        return (
            lifted is not None
            and hit_points(stage.state) < lifted
            and self.other[OFF] == self.before.counts(self.player.opponent)[OFF]
            and any(lifted <= hits for hits in stage.endings)
        )

    def _opponent_lacks_one(self) -> bool:
        missing = self.surplus[self.player.opponent] < 0
        return missing and not lifted_blots(self.before, self.after, self.player)

    def _unfinished(self, stage: Stage) -> Ruling:
        if stage.endings:
            fault = Fault.DICE_UNUSED if stage.parent else Fault.NOT_MOVED
            return replace(self.blank, fault=fault, steps=stage.steps, dice_left=stage.dice_left)
        return self._dead_end(stage)

    def _dead_end(self, stage: Stage) -> Ruling:
        """Each move was good by itself, but no legal play goes on from where they have led."""
        astray = stage
        while astray.parent and not astray.parent.endings:
            astray = astray.parent
        goal = astray.parent or astray
        return replace(
            self.blank,
            fault=Fault.LARGER_DIE if len(self.stages[0].owed) == 1 else Fault.DICE_UNUSED,
            steps=stage.steps,
            culprit=astray.steps[-1],
            culprit_dice=tuple(Counter(goal.unplayed) - Counter(astray.unplayed)),
            checkers=(self._spot(stage.steps[-1]),),
            put_back=self._shifts_to(goal),
            dice_left=goal.dice_left,
        )

    def _wrong_opponent(self, stage: Stage) -> Ruling:
        """The mover's own checkers are where `stage` has them, but the opponent's are not."""
        opponent = self.player.opponent
        expected = places(stage.position, opponent)
        lost, gained = net_change(expected, self.other)
        goal = stage if stage.endings else self.stages[0]
        ruling = replace(
            self.blank, steps=stage.steps, put_back=self._shifts_to(goal), dice_left=goal.dice_left
        )
        hits = [step for step in stage.steps if step.hit]
        if hits and BAR in lost:
            left = [step for step in hits if BAR - step.target in gained] or hits
            checkers = tuple(Spot(opponent, BAR - step.target) for step in left)
            return replace(ruling, fault=Fault.HIT_NOT_BARRED, culprit=left[0], checkers=checkers)
        is_bearing_off = not any(expected[HOME + 1 :])
        if self.surplus[opponent] or (OFF in gained and not is_bearing_off):
            checkers = tuple(Spot(opponent, place) for place in dict.fromkeys(lost or [OFF]))
            surplus = self.surplus[opponent] or -gained.count(OFF)
            return replace(ruling, fault=Fault.CHECKER_COUNT, checkers=checkers, surplus=surplus)
        shown = [place for place in gained if OFF < place < WAITING] or lost
        checkers = tuple(Spot(opponent, place) for place in dict.fromkeys(shown))
        return replace(ruling, fault=Fault.OPPONENT_MOVED, checkers=checkers)

    def _miscounted_set(self) -> Ruling:
        side = self.player if self.surplus[self.player] else self.player.opponent
        goal = self._nearest(stage for stage in reversed(self.stages) if stage.endings)
        lost, gained = net_change(places(goal.position, side), places(self.after, side))
        involved = [place for place in (gained if self.surplus[side] > 0 else lost) if place != OFF]
        return replace(
            self.blank,
            fault=Fault.CHECKER_COUNT,
            steps=goal.steps,
            checkers=tuple(Spot(side, place) for place in dict.fromkeys(involved or [OFF])),
            surplus=self.surplus[side],
            put_back=self._shifts_to(goal),
            dice_left=goal.dice_left,
        )

    def _wrong_move(self) -> Ruling:
        start = self.stages[0]
        other = self.before.counts(self.player.opponent)
        held = frozenset(point for point in range(1, BAR) if other[BAR - point] > 1)
        rules = (self.variant.exact_bear_off, self.variant.must_enter_all)
        scene = PlayedBoard(start.own, self.own, held, start.unplayed, len(start.owed), *rules)
        legs = explain(scene)
        goal, remedies = way_back(legs, self.stages, self.player.opponent, self.other)
        moved = [remedy.part_at_fault for remedy in remedies]
        faulty = [leg for leg in moved if leg.fault] or [_out_of_order(moved)]
        worst = min(faulty, key=lambda leg: _PRECEDENCE.index(leg.fault or _PRECEDENCE[-1]))
        # The checker that is spoken of goes back first.
        remedies = tuple(
            sorted(remedies, key=lambda remedy: remedy.part_at_fault.step != worst.step)
        )
        nearest = self._nearest((stage for stage in self.stages if stage.complete), like=goal)
        vanished = sum(leg.fault is Fault.CHECKER_COUNT for leg in legs)
        return replace(
            self.blank,
            fault=worst.fault,
            nearest=nearest.position,
            nearest_steps=nearest.steps,
            steps=tuple(self._with_hit(leg.step) for leg in legs),
            culprit=self._with_hit(worst.step),
            culprit_dice=() if worst.fault is Fault.TOO_MANY_MOVES else worst.dice,
            checkers=tuple(dict.fromkeys(self._spot(leg.step) for leg in (worst, *faulty))),
            blocked_points=worst.blocked_points,
            surplus=-vanished if worst.fault is Fault.CHECKER_COUNT else 0,
            is_bear_off_exact=scene.exact_bear_off,
            straggler=_checker_owed_first(scene, worst),
            put_back=(
                *(Shift(self.player, remedy.leg.step.target, remedy.place) for remedy in remedies),
                *self._shifts_to(goal, [self.player.opponent]),
            ),
            recounted_dice=tuple(
                die for remedy in remedies if remedy.is_recount for die in remedy.leg.dice
            ),
            dice_left=goal.dice_left,
        )

    def _with_hit(self, step: Step) -> Step:
        other = self.before.counts(self.player.opponent)
        return replace(step, hit=OFF < step.target < BAR and other[BAR - step.target] == 1)

    def _spot(self, step: Step) -> Spot:
        return Spot(self.player, step.target if OFF < step.target < WAITING else step.source)

    def _shifts_to(self, goal: Stage, sides: Iterable[Side] = ()) -> tuple[Shift, ...]:
        shifts = []
        for side in sides or (self.player, self.player.opponent):
            lost, gained = net_change(places(self.after, side), places(goal.position, side))
            shifts += [Shift(side, *way) for way in zip(lost, gained, strict=True)]
        return tuple(shifts)

    def _nearest(self, stages: Iterable[Stage], like: Stage | None = None) -> Stage:
        """The stage for which the fewest checkers must move, and then the fewest pips.

        Of equals, the one that is most `like` the moves that may stay.
        """
        opponent = self.player.opponent

        def checkers(stage: Stage) -> int:
            other = stage.position.counts(opponent)
            return _difference(stage.own, self.own) + _difference(other, self.other)

        def detail(stage: Stage) -> tuple[int, int]:
            pips = sum(map(abs, accumulate(map(sub, stage.own, self.own))))
            return pips, _difference(stage.own, like.own) if like else 0

        counted = [(checkers(stage), stage) for stage in stages]
        fewest = min(count for count, _ in counted)
        return min((stage for count, stage in counted if count == fewest), key=detail)


def _difference(one: Counts, other: Counts) -> int:
    return sum(map(abs, map(sub, one, other)))


def _total(position: Position, side: Side) -> int:
    counts = places(position, side)
    return max(counts[OFF], 0) + sum(counts[1:])


def _checker_owed_first(scene: PlayedBoard, leg: Leg) -> int | None:
    """The place of the checker that had to move before `leg` could be played."""
    if leg.fault is Fault.BAR_FIRST:
        return scene.to_enter
    is_too_soon = leg.fault is Fault.WRONG_BEAR_OFF and not scene.exact_bear_off
    if leg.fault is Fault.EARLY_BEAR_OFF or (is_too_soon and scene.rearmost > leg.step.source):
        return scene.rearmost
    return None


def _out_of_order(legs: list[Leg]) -> Leg:
    """Blames a leg when each is good by itself, but no order of them is."""
    for leg in legs:
        if leg.step.target == OFF:
            return replace(leg, fault=Fault.WRONG_BEAR_OFF)
    return replace(legs[0], fault=Fault.BLOCKED)
