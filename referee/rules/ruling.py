"""What the referee says about one play. Points are in the mover's numbers unless noted."""

from dataclasses import dataclass
from enum import StrEnum

from referee.rules.position import Dice, Position, Side, Spot
from referee.rules.steps import Step


class Fault(StrEnum):
    NOT_MOVED = "not-moved"
    DICE_UNUSED = "dice-unused"
    LARGER_DIE = "larger-die"
    WRONG_DISTANCE = "wrong-distance"
    TOO_MANY_MOVES = "too-many-moves"
    BACKWARDS = "backwards"
    BLOCKED = "blocked"
    BAR_FIRST = "bar-first"
    HIT_NOT_BARRED = "hit-not-barred"
    OPPONENT_MOVED = "opponent-moved"
    EARLY_BEAR_OFF = "early-bear-off"
    WRONG_BEAR_OFF = "wrong-bear-off"
    CHECKER_COUNT = "checker-count"
    HIT_AND_RUN = "hit-and-run"


@dataclass(frozen=True, slots=True)
class Shift:
    """Move one checker of `side`, in that side's numbers. `OFF` is anywhere beside the board."""

    side: Side
    source: int
    target: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling:
    """A verdict on a play, with the details that a sentence or a drawing needs."""

    fault: Fault | None
    player: Side
    dice: Dice
    steps: tuple[Step, ...]
    """What the mover seems to have done. In an illegal play one step may span several dice."""
    nearest: Position
    """The legal result that is most like the board; the board itself after a legal play."""
    nearest_steps: tuple[Step, ...]
    culprit: Step | None = None
    """The step to speak of. None if the fault is in no step of the mover's."""
    culprit_dice: tuple[int, ...] = ()
    """The dice that `culprit` seems meant for; none for a move too many."""
    checkers: tuple[Spot, ...] = ()
    """Where the checkers involved stand, or stood if they have left the board."""
    blocked_points: tuple[int, ...] = ()
    """For `BLOCKED`: the held point that `culprit` landed on, or those in its way."""
    surplus: int = 0
    """For `CHECKER_COUNT`: how many too many `checkers[0].side` has; negative for too few."""
    straggler: int | None = None
    """For `BAR_FIRST` and the bear-off faults: the place of a checker that had to move first."""
    hit_point: int | None = None
    """For `HIT_AND_RUN`: the point on which the checker hit."""
    is_bear_off_exact: bool = False
    """Whether only a checker's own number bears it off in this game."""
    put_back: tuple[Shift, ...] = ()
    """What to do so that the board is on the way to a legal play again."""
    recounted_dice: tuple[int, ...] = ()
    """The dice that `put_back` plays itself, by mending a miscount that good moves depend on."""
    dice_left: tuple[int, ...] = ()
    """The dice to play once `put_back` is done, larger first."""

    @property
    def is_legal(self) -> bool:
        return self.fault is None

    @property
    def is_unfinished(self) -> bool:
        """Whether nothing is wrong so far, so that a reminder is all that is needed."""
        return self.fault in (Fault.NOT_MOVED, Fault.DICE_UNUSED) and not self.put_back
