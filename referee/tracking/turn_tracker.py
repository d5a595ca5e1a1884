"""Tracks one turn whose dice are known: explains each observation, and proposes match events."""

from dataclasses import replace
from functools import cached_property

from referee.match import Match
from referee.match.events import Played
from referee.match.record import Acceptance
from referee.rules.faults import judge
from referee.rules.plays import is_on_the_way
from referee.rules.position import Dice, Position
from referee.rules.ruling import Ruling
from referee.tracking.assessment import Assessment, Look, compare, is_far_off, unclear
from referee.tracking.evidence import Evidence
from referee.tracking.hypothesis import Hypothesis
from referee.tracking.misreadings import Misreadings, allowing_for
from referee.tracking.observation import Observation
from referee.tracking.routes import (
    ROLLS,
    Route,
    distance,
    misread_hypotheses,
    open_hypotheses,
    results_by_route,
    routes_from,
    two_turns,
)
from referee.tracking.weighing import Clarity, weigh

_MOST_ALTERNATIVES = 7  # each one multiplies the results that the next play is weighed against


class TurnTracker:
    """Holds for one standing of the match. It changes nothing: the caller applies its events."""

    def __init__(self, match: Match, misread: Misreadings | None = None) -> None:
        self._match, self._standing, self._misread = match, match.game.standing, misread
        self._variant = match.game.setup.variant

    @cached_property
    def hypotheses(self) -> list[Hypothesis]:
        return open_hypotheses(self._match)

    @cached_property
    def results(self) -> dict[Position, Route]:
        """Each legal result of the turn, with the likeliest way to it."""
        return {} if self._standing.position_unknown else results_by_route(self._routes)

    @property
    def has_no_move(self) -> bool:
        return list(self.results) == [self._standing.position]

    def assess(self, observation: Observation) -> Assessment:
        evidence = observation.evidence.with_piles(self._variant.piles)
        as_read = self._assess(observation, evidence)
        if not self._misread or as_read.look is Look.EXPECTED:
            return as_read
        allowed = self._assess(observation, allowing_for(evidence, self._misread))
        if as_read.look is Look.UNDER_WAY and allowed.look is not Look.EXPECTED:
            return as_read
        return replace(allowed, is_plain=False)

    def ruling_on(self, seen: Position) -> Ruling:
        """The mildest ruling that any hypothesis gives on a board that shows no legal result."""

        def gravity(ruling: Ruling) -> tuple[bool, int, int]:
            return not ruling.is_unfinished, distance(ruling.nearest, seen), len(ruling.dice_left)

        routes = (*self._routes, *routes_from(misread_hypotheses(self._match, seen)))
        rulings = (judge(self._variant, r.before, r.player, r.dice, seen) for r in routes)
        return min(rulings, key=gravity)

    def likeliest_legal(
        self, assessment: Assessment
    ) -> tuple[Route, Position, tuple[Position, ...]] | None:
        """The legal result that fits a view best, the way to it, and those that fit as well."""
        fitting = [each for each in assessment.finding.likeliest if each in self.results]
        if not fitting:
            return None
        route = self.results[fitting[0]]
        others = tuple(each for each in fitting[1:] if self.results[each] is route)
        return route, fitting[0], others[:_MOST_ALTERNATIVES]

    def unseen_play(self, t: float) -> Played:
        """A play that nobody saw. If it was forced, its result is known all the same."""
        dice, position = self._standing.dice, None
        if len(self.results) == 1:
            ((position, route),) = self.results.items()
            dice = route.dice
        return Played(t, self._standing.player, dice, position, Acceptance.UNCHECKED)

    def without_reply(
        self, now: Assessment, earlier: Assessment | None, next_dice: Dice | None
    ) -> Assessment | None:
        """The finished play, if the view `now` also shows the start of the opponent's."""
        player, seen = self._standing.player, now.position

        def leads_on(position: Position, dice: Dice) -> bool:
            return is_on_the_way(self._variant, position, player.opponent, dice, seen)

        if earlier and earlier.look is Look.EXPECTED:
            rolls = [next_dice] if next_dice else ROLLS
            if any(leads_on(earlier.position, dice) for dice in rolls):
                return earlier
        fitting = [
            result
            for result in self.results
            if next_dice
            and result.counts(player) == seen.counts(player)
            and not self._variant.winner(result)
            and leads_on(result, next_dice)
        ]
        if len(fitting) != 1:
            return None
        finding = replace(now.finding, position=fitting[0])
        return Assessment(Look.EXPECTED, now.observation, finding, self.results[fitting[0]])

    @cached_property
    def _routes(self) -> list[Route]:
        return routes_from(self.hypotheses)

    def _assess(self, observation: Observation, evidence: Evidence) -> Assessment:
        standing = self._standing
        if standing.position_unknown or not standing.is_playing:
            expected = tuple(each.standing.position for each in self.hypotheses)
            return compare(observation, evidence, expected, standing.player)
        finding = weigh(evidence, standing.position, standing.player, self.results.keys())
        if finding.clarity is not Clarity.CLEAR:
            return unclear(observation, finding)
        seen = finding.position
        if route := self.results.get(seen):
            is_plain = not finding.hit_beside_board
            return Assessment(Look.EXPECTED, observation, finding, route, is_plain)
        misread = routes_from(misread_hypotheses(self._match, seen))
        if route := results_by_route(misread).get(seen):
            return Assessment(Look.EXPECTED, observation, finding, route)
        is_far = is_far_off(standing.position, seen, standing.player)
        for route in () if is_far else (*self._routes, *misread):
            if is_on_the_way(self._variant, route.before, route.player, route.dice, seen):
                return Assessment(Look.UNDER_WAY, observation, finding, route)
        if both := two_turns(self._match.game.entries[-1].event.t, self.results, seen):
            return Assessment(Look.TWO_TURNS, observation, finding, both_turns=both)
        return Assessment(Look.FAR_OFF if is_far else Look.WRONG, observation, finding)
