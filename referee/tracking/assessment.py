"""What one observation means for the game as it stands."""

from dataclasses import dataclass
from enum import Enum, auto

from referee.rules.position import BAR, Position, Side
from referee.tracking.evidence import Evidence
from referee.tracking.hypothesis import Hypothesis
from referee.tracking.observation import Observation
from referee.tracking.routes import Route, displaced
from referee.tracking.weighing import Clarity, Interpretation, check_board

# A clumsy play moves a checker or two too many. Past these counts it is no play at all.
_MOST_MOVED = 6
_MOST_HIT = 4


class Look(Enum):
    HIDDEN = auto()
    DOUBTFUL = auto()
    EXPECTED = auto()  # a finished legal play or, when no dice are up, the recorded position
    UNDER_WAY = auto()  # a part of a legal play, or none of it
    TWO_TURNS = auto()  # a legal play, and one of the opponent's after it
    WRONG = auto()
    FAR_OFF = auto()  # no play explains it: the board was swept, or set up anew


@dataclass(frozen=True, slots=True)
class Assessment:
    look: Look
    observation: Observation
    finding: Interpretation
    route: Route | None = None  # for a play that is legal, or under way
    is_plain: bool = False  # the picture shows just this position, so the reader may learn from it
    both_turns: Hypothesis | None = None  # for `TWO_TURNS`

    @property
    def position(self) -> Position:
        return self.finding.position

    @property
    def is_clear(self) -> bool:
        return self.look not in (Look.HIDDEN, Look.DOUBTFUL)

    @property
    def is_partly_hidden(self) -> bool:
        evidence = self.observation.evidence
        return bool(evidence.hidden) or evidence.is_blurred


def compare(
    observation: Observation,
    evidence: Evidence,
    expected: tuple[Position, ...],
    mover: Side = Side.LIGHT,
) -> Assessment:
    """Whether a board on which nothing should move shows one of `expected`, the likeliest first."""
    finding = check_board(evidence, expected, mover)
    if finding.clarity is not Clarity.CLEAR:
        return unclear(observation, finding)
    if finding.position in expected:
        is_plain = not finding.hit_beside_board
        return Assessment(Look.EXPECTED, observation, finding, is_plain=is_plain)
    look = Look.FAR_OFF if is_far_off(expected[0], finding.position, mover) else Look.WRONG
    return Assessment(look, observation, finding)


def unclear(observation: Observation, finding: Interpretation) -> Assessment:
    look = Look.HIDDEN if finding.clarity is Clarity.HIDDEN else Look.DOUBTFUL
    return Assessment(look, observation, finding)


def is_empty(position: Position) -> bool:
    return not any(position.light[1:] + position.dark[1:])


def is_far_off(before: Position, seen: Position, mover: Side) -> bool:
    was, now = before.counts(mover.opponent), seen.counts(mover.opponent)
    arrived = sum(max(now[point] - was[point], 0) for point in range(1, BAR))
    return (
        (is_empty(seen) and sum(was[1:]) > 1)
        or 2 * arrived > before.checkers(mover.opponent)  # in a game with few checkers
        or displaced(before, seen, mover) > _MOST_MOVED
        or displaced(before, seen, mover.opponent) > _MOST_HIT
    )
