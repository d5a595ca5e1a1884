"""What one view of the board means for the game as it stands."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, auto

from referee.game.history import Game
from referee.game.options import Route, displaced, misread_results, results_of, routes
from referee.game.outputs import Difference
from referee.rules.faults import judge
from referee.rules.plays import is_on_the_way, legal_results
from referee.rules.position import BAR, Position, Side, Spot
from referee.rules.ruling import Ruling
from referee.tracking.evidence import Evidence
from referee.tracking.weighing import Clarity, Finding, weigh

# A clumsy play moves a checker or two too many. Past these counts it is no play at all.
_MOST_MOVED = 6
_MOST_HIT = 4


class Look(Enum):
    HIDDEN = auto()
    DOUBTFUL = auto()
    EXPECTED = auto()  # a finished legal play or, when no dice are up, the position of record
    ON_THE_WAY = auto()
    WRONG = auto()
    FAR_OFF = auto()  # no play explains it: the board was swept, or set up anew


@dataclass(frozen=True, slots=True)
class Assessment:
    look: Look
    evidence: Evidence
    finding: Finding
    route: Route | None = None  # for a play that is legal, or on the way
    teaches: bool = True  # the picture shows the position plainly, as the game expected it

    @property
    def position(self) -> Position:
        return self.finding.position

    @property
    def is_clear(self) -> bool:
        return self.look not in (Look.HIDDEN, Look.DOUBTFUL)


def assess(game: Game, evidence: Evidence) -> Assessment:
    variant, standing = game.setup.variant, game.standing
    befores = (standing.position, *standing.rivals)
    if standing.lost or not standing.is_playing:
        return compare(evidence, befores, standing.player)
    results = results_of(variant, standing)
    finding = weigh(evidence, standing.position, standing.player, results.keys())
    if finding.clarity is not Clarity.CLEAR:
        return _unclear(evidence, finding)
    seen = finding.position
    if route := results.get(seen):
        return Assessment(Look.EXPECTED, evidence, finding, route, not finding.hit_beside_board)
    misread = routes(variant, standing, misread_results(game, seen))
    for route in misread:
        if seen in legal_results(variant, route.before, standing.player, route.dice):
            return Assessment(Look.EXPECTED, evidence, finding, route, teaches=False)
    if _is_far_off(standing.position, seen, standing.player):
        return Assessment(Look.FAR_OFF, evidence, finding)
    for route in (*routes(variant, standing, befores), *misread):
        if is_on_the_way(variant, route.before, standing.player, route.dice, seen):
            return Assessment(Look.ON_THE_WAY, evidence, finding, route)
    return Assessment(Look.WRONG, evidence, finding)


def compare(
    evidence: Evidence, expected: tuple[Position, ...], mover: Side = Side.LIGHT
) -> Assessment:
    """Whether the board shows one of `expected`, the likeliest of which comes first."""
    finding = weigh(evidence, expected[0], mover, expected)
    if finding.clarity is not Clarity.CLEAR:
        return _unclear(evidence, finding)
    if finding.position in expected:
        return Assessment(Look.EXPECTED, evidence, finding, teaches=not finding.hit_beside_board)
    is_far_off = _is_far_off(expected[0], finding.position, mover)
    return Assessment(Look.FAR_OFF if is_far_off else Look.WRONG, evidence, finding)


def ruling_on(game: Game, seen: Position) -> tuple[Route, Ruling]:
    """The kindest account of a board that shows no legal result."""
    variant, standing = game.setup.variant, game.standing
    befores = (standing.position, *standing.rivals, *misread_results(game, seen))

    def gravity(account: tuple[Route, Ruling]) -> tuple[bool, int, int]:
        ruling = account[1]
        distance = sum(displaced(ruling.nearest, seen, side) for side in Side)
        return not ruling.is_unfinished, distance, len(ruling.dice_left)

    accounts = (
        (route, judge(variant, route.before, standing.player, route.dice, seen))
        for route in routes(variant, standing, befores)
    )
    return min(accounts, key=gravity)


def differences(expected: Position, seen: Position) -> list[Difference]:
    """Those where checkers are missing come first, since they say where the others belong."""
    found = [
        Difference(Spot(side, point), should, does)
        for side in Side
        for point in range(BAR, 0, -1)
        if (should := expected.counts(side)[point]) != (does := seen.counts(side)[point])
    ]
    return sorted(found, key=lambda difference: difference.seen > difference.expected)


def misreadings(evidence: Evidence, truth: Position) -> dict[Spot, int]:
    """By how many checkers the picture falls short of the truth, wherever it is wrong."""
    return {
        Spot(side, point): count - costs.index(min(costs))
        for side in Side
        for point, (costs, count) in enumerate(
            zip(evidence.costs(side), truth.counts(side), strict=True)
        )
        if point and count < len(costs) and costs[count] > min(costs)
    }


def allowing_for(evidence: Evidence, misread: Collection[tuple[Spot, int]]) -> Evidence:
    """The evidence as it would be, if those places are still misread as they were."""
    sides = {side: list(evidence.costs(side)) for side in Side}
    for spot, shortfall in misread:
        costs = sides[spot.side][spot.point]
        if 0 <= costs.index(min(costs)) + shortfall < len(costs):
            sides[spot.side][spot.point] = tuple(
                costs[count - shortfall] if 0 <= count - shortfall < len(costs) else max(costs)
                for count in range(len(costs))
            )
    return replace(evidence, light=tuple(sides[Side.LIGHT]), dark=tuple(sides[Side.DARK]))


def _unclear(evidence: Evidence, finding: Finding) -> Assessment:
    look = Look.HIDDEN if finding.clarity is Clarity.HIDDEN else Look.DOUBTFUL
    return Assessment(look, evidence, finding)


def _is_far_off(before: Position, seen: Position, mover: Side) -> bool:
    is_swept = not any(seen.light[1:] + seen.dark[1:])
    return (
        (is_swept and sum(before.counts(mover.opponent)[1:]) > 1)
        or displaced(before, seen, mover) > _MOST_MOVED
        or displaced(before, seen, mover.opponent) > _MOST_HIT
    )
