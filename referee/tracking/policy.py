"""When to warn and when to learn, from the decoder's margins. `lines` says when to ask."""

from dataclasses import dataclass, replace
from math import inf

from referee.rules.position import Position, Side
from referee.tracking.beam.cube import CubeSighting, due_face, place_misfit
from referee.tracking.beam.state import Hypothesis, Noted, Objection, TurnProgress
from referee.tracking.beam.view_context import ViewContext
from referee.tracking.observation import CUBE_FACES, SettledRoll

# In nats.
_TO_ACCUSE = 1.8  # on top of what an illegal play costs
_PAST_A_HAND = 1.2  # more, since it may hide the dice
_TO_TEACH = 3.0
_TEACHABLE_MISFIT = 7.0
# In seconds.
_SECOND_LOOK = 0.25  # past a hand, one view is not enough
TOO_LATE = 2.0  # after the turn's end; by then the opponent is throwing, and amber must do


@dataclass(frozen=True, slots=True)
class WarningPolicy:
    """Each turn gets at most one warning."""

    _warned: tuple[Side, Position] | None = None
    _suspected: tuple[Position, float] | None = None  # and since when

    def after(
        self, hypotheses: list[Hypothesis], context: ViewContext, t: float
    ) -> tuple["WarningPolicy", Objection | None]:
        """With the illegal play that is sure at `t`, if there is a new one."""
        best, objection = hypotheses[0], hypotheses[0].objection
        if not (objection and objection.is_safe and best.lost_since is None):
            return replace(self, _suspected=None), None
        seen, since = self._suspected or (None, t)
        since = since if seen == objection.seen else t
        innocent = min((h.total for h in hypotheses if not h.blames(objection)), default=inf)
        is_clear, turn = context.board.is_clear, (objection.player, objection.before)
        is_sure = (
            turn != self._warned
            and objection.seen in (best.shown, best.standing.position)
            and innocent - best.total >= _TO_ACCUSE + _PAST_A_HAND * (not is_clear)
            and (is_clear or context.is_pressed or t - since >= _SECOND_LOOK)
            and t - objection.called_at <= TOO_LATE
        )
        policy = WarningPolicy(turn if is_sure else self._warned, (objection.seen, since))
        return policy, objection if is_sure else None


def past_its_objection(hypothesis: Hypothesis, context: ViewContext, t: float) -> Hypothesis:
    """An objection to a play that was left to stand lasts only while a warning may come of it."""
    objection = hypothesis.objection
    is_past = objection and hypothesis.turn.slip is None
    if objection and is_past and (context.board.is_clear or t - objection.t > TOO_LATE):
        return replace(hypothesis, objection=None)
    return hypothesis


def lesson_in(hypotheses: list[Hypothesis], context: ViewContext) -> Position | None:
    """What the view showed, if that is sure enough for the reader to learn from."""
    best = hypotheses[0]
    if not (context.is_open and _is_at_rest(best)) or best.turn.slip:
        return None
    rivals = (h for h in hypotheses if _is_at_rest(h) and (h.is_idle or h.shown != best.shown))
    is_sure = min((h.total for h in rivals), default=inf) - best.total >= _TO_TEACH
    return best.shown if is_sure and context.board.misfit(best.shown) < _TEACHABLE_MISFIT else None


def roll_lesson_in(noted: Noted, best: Hypothesis, cube: CubeSighting) -> SettledRoll | None:
    """An illegal play, or a turn with no move, bears nothing out."""
    line, throw, _ = noted
    if not (throw and line.dice and line.sure and line.is_legal) or line.position == line.before:
        return None
    is_the_same = best.game_number == line.game and not cube.was_touched_after(line.began)
    face = _due_face(best, cube) if is_the_same else None
    return SettledRoll(line.dice, tuple(die.place for die in throw.dice), face)


def _due_face(best: Hypothesis, cube: CubeSighting) -> int | None:
    """The number on top, if the cube lies where the game has it."""
    if best.is_idle or best.misturned or cube.is_void or not best.match.game.setup.uses_cube:
        return None
    is_in_place = cube.cube is not None and place_misfit(cube.cube, best.standing) == 0
    return face if is_in_place and (face := due_face(best.standing)) in CUBE_FACES else None


def _is_at_rest(hypothesis: Hypothesis) -> bool:
    return hypothesis.lost_since is None and hypothesis.turn.progress is not TurnProgress.MOVING
