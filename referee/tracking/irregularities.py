"""When to speak of an irregularity, and for how long it stays open."""

from dataclasses import dataclass, replace
from math import inf

from referee.match.events import Irregular
from referee.match.irregularity import Irregularity
from referee.tracking.beam.cube import due_face, place_misfit, plain_face
from referee.tracking.beam.cube_actions import void_double
from referee.tracking.beam.state import Hypothesis, TurnProgress
from referee.tracking.beam.view_context import ViewContext
from referee.tracking.lines import SURE_LEAD

VOID_DOUBLES = (
    Irregularity.CRAWFORD,
    Irregularity.DEAD_CUBE,
    Irregularity.NOT_OWNER,
    Irregularity.AFTER_ROLL,
)

_PAST_A_HAND = 1.0  # seconds; it may be about to take back what it has done
_TWO_PAIRS = 4  # dice


@dataclass(frozen=True, slots=True)
class IrregularityPolicy:
    """One is called once it leads every account without it, and rests on plain readings."""

    open: Irregular | None = None
    """The last one, until it is put right or the players go on."""
    _turn: tuple[int, int] = (0, 0)  # in which it was called: the game, and its plays
    _called: frozenset[Irregular] = frozenset()  # in that turn, without their times
    _suspected: Irregular | None = None  # its time is since when

    def after(
        self, hypotheses: list[Hypothesis], context: ViewContext, t: float
    ) -> tuple["IrregularityPolicy", Irregular | None]:
        """With the irregularity that is sure at `t`, if there is a new one."""
        best = hypotheses[0]
        if best.is_idle or best.lost_since is not None:
            return replace(self, open=None, _suspected=None), None
        turn = best.game_number, best.match.game.plays
        held, called = (self.open, self._called) if turn == self._turn else (None, frozenset())
        held = held if held and _still_holds(held, best, context) else None
        plain = (it for it in _in(best, context) if _is_plain(it, best, context))
        if (found := next((it for it in plain if it not in called), None)) is None:
            return IrregularityPolicy(held, turn, called), None
        earlier = self._suspected
        since = earlier.t if earlier and replace(earlier, t=0.0) == found else t
        innocent = min((h.total for h in hypotheses if not _has(h, context, found)), default=inf)
        has_lasted = context.board.is_clear or t - since >= _PAST_A_HAND
        if innocent - best.total < SURE_LEAD or not has_lasted:
            return IrregularityPolicy(held, turn, called, replace(found, t=since)), None
        if found.what not in VOID_DOUBLES:  # such a cube counts for nothing until it is moved
            called |= {found}
        found = replace(found, t=t)
        return IrregularityPolicy(found, turn, called), found


def _in(hypothesis: Hypothesis, context: ViewContext) -> list[Irregular]:
    """The irregularities that a hypothesis needs to explain this view, all at time 0."""
    standing, turn, found = hypothesis.standing, hypothesis.turn, []
    if what := void_double(hypothesis, context):
        found.append(Irregular(0.0, what, turn.player))
    if hypothesis.misturned:
        found.append(Irregular(0.0, Irregularity.WRONG_NUMBER, cube=due_face(standing)))
    if turn.first_roll:
        found.append(Irregular(0.0, Irregularity.THROWN_AGAIN, turn.player, turn.first_roll))
    if turn.early_throw:
        found.append(Irregular(0.0, Irregularity.EARLY_THROW, turn.player.opponent))
    return found


def _has(hypothesis: Hypothesis, context: ViewContext, found: Irregular) -> bool:
    if not hypothesis.match.games:
        return False
    if found.what is Irregularity.WRONG_NUMBER and due_face(hypothesis.standing) == found.cube:
        return plain_face(context.cube) not in (None, found.cube)
    return any((it.what, it.side) == (found.what, found.side) for it in _in(hypothesis, context))


def _is_plain(found: Irregular, hypothesis: Hypothesis, context: ViewContext) -> bool:
    """Whether all that it rests on is in sight, and clearly read."""
    match found.what:
        case Irregularity.WRONG_NUMBER:
            is_new = context.cube_sighting.was_touched_after(hypothesis.turn.began - _PAST_A_HAND)
            return is_new and plain_face(context.cube) == hypothesis.misturned
        case Irregularity.THROWN_AGAIN:
            again = context.throw_of(hypothesis)
            return bool(again and again.roll not in (None, found.dice) and not again.is_spoilt)
        case Irregularity.EARLY_THROW:
            early = context.throws.by_id.get(hypothesis.turn.early_throw or 0)
            return bool(early and early.roll) and len(context.observation.dice) >= _TWO_PAIRS
    return True


def _still_holds(found: Irregular, hypothesis: Hypothesis, context: ViewContext) -> bool:
    turn, cube = hypothesis.turn, context.cube_sighting.cube
    if found.what in VOID_DOUBLES:
        return bool(cube and place_misfit(cube, hypothesis.standing))
    if found.what is Irregularity.THROWN_AGAIN:
        lying = context.throw_of(hypothesis)
        if turn.progress is not TurnProgress.UNMOVED or (lying and lying.roll == found.dice):
            return False
    return _has(hypothesis, context, found)
