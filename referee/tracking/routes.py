"""The ways in which a turn may have gone, when the position before it or its dice are open."""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.match import Match, NotAllowed
from referee.match.events import Event, Played, PlaySettled, Rolled, Source
from referee.match.record import Acceptance
from referee.rules.plays import is_playable_in_full, legal_results, lifted_blots, playable_dice
from referee.rules.position import BAR, Dice, Position, Side
from referee.rules.steps import pip_count
from referee.rules.variants import Variant
from referee.tracking.hypothesis import Hypothesis

DOUBLES: tuple[Dice, ...] = tuple((number, number) for number in range(1, 7))
ROLLS: tuple[Dice, ...] = (*((a, b) for a in range(2, 7) for b in range(1, a)), *DOUBLES)
"""Each roll once. Doubles come last, since they are half as likely."""

_MISREAD_COST = 5.0  # nats: an accepted play is seldom another legal one


@dataclass(frozen=True, slots=True)
class Route:
    """How the match may have stood before the turn, and dice that the turn may have used."""

    hypothesis: Hypothesis
    dice: Dice

    @property
    def before(self) -> Position:
        return self.hypothesis.standing.position

    @property
    def player(self) -> Side:
        return self.hypothesis.standing.player

    @property
    def variant(self) -> Variant:
        return self.hypothesis.match.game.setup.variant

    @property
    def mends_misread(self) -> bool:
        """Whether it changes a play that had been accepted without doubt."""
        return self.hypothesis.cost > 0

    def results(self) -> tuple[Position, ...]:
        return legal_results(self.variant, self.before, self.player, self.dice)

    def events(
        self,
        t: float,
        position: Position,
        acceptance: Acceptance = Acceptance.LEGAL,
        alternatives: tuple[Position, ...] = (),
    ) -> tuple[Event, ...]:
        """What the record needs, if the turn went this way and ended at `position`."""
        played = Played(t, self.player, self.dice, position, acceptance, alternatives)
        return (*self.hypothesis.events, played)


def open_hypotheses(match: Match) -> list[Hypothesis]:
    """The record, and then each other result that the last play may have had."""
    return [Hypothesis(match), *_settled(match, match.game.alternatives(), 0.0)]


def misread_hypotheses(match: Match, seen: Position) -> list[Hypothesis]:
    """Other legal results of the opponent's last play, in which the opponent stands as in `seen`.

    They have the record's pip count, so moving one of the opponent's checkers never looks like one.
    """
    game, standing = match.game, match.game.standing
    other = standing.player.opponent
    if (last := game.last_play()) is None:
        return []
    before, play = last
    if play.side is not other or play.dice is None or play.acceptance is Acceptance.LET_STAND:
        return []
    fitting = (
        result
        for result in legal_results(game.setup.variant, before, other, play.dice)
        if result.counts(other) != standing.position.counts(other)
        and lifted_blots(result, seen, standing.player) is not None
        and pip_count(result, other) == pip_count(standing.position, other)
    )
    return _settled(match, fitting, _MISREAD_COST)


def routes_from(hypotheses: Iterable[Hypothesis]) -> list[Route]:
    """The likeliest first."""
    return [Route(each, dice) for each in hypotheses for dice in _possible_dice(each)]


def results_by_route(routes: Iterable[Route]) -> dict[Position, Route]:
    """Each legal result, with the likeliest way to it."""
    found: dict[Position, Route] = {}
    for route in routes:
        for result in route.results():
            found.setdefault(result, route)
    return found


def two_turns(t: float, results: dict[Position, Route], seen: Position) -> Hypothesis | None:
    """A legal play and then one of the opponent's that together give `seen`, if there are any."""
    for between, route in results.items():
        opponent = route.player.opponent
        pips = pip_count(between, opponent) - pip_count(seen, opponent)
        if pips <= 0 or lifted_blots(between, seen, opponent) is None:
            continue
        for dice in sorted(ROLLS, key=lambda dice: _pips_of(dice) != pips):
            if seen not in legal_results(route.variant, between, opponent, dice):
                continue
            try:
                return route.hypothesis.then(
                    Played(t, route.player, route.dice, between),
                    Rolled(t, opponent, dice, Source.INFERRED),
                    Played(t, opponent, dice, seen, Acceptance.LET_STAND),
                )
            except NotAllowed:  # such as an Acey-Deucey turn that does not pass
                continue
    return None


def displaced(first: Position, second: Position, side: Side) -> int:
    """How many of a side's checkers must be moved to turn one board into the other."""
    pairs = zip(first.counts(side)[1 : BAR + 1], second.counts(side)[1 : BAR + 1], strict=True)
    changes = [b - a for a, b in pairs]
    return max(sum(n for n in changes if n > 0), -sum(n for n in changes if n < 0))


def distance(first: Position, second: Position) -> int:
    """The same, for both sides together."""
    return sum(displaced(first, second, side) for side in Side)


def set_up_distance(start: Position, seen: Position) -> tuple[bool, int]:
    """A key that ranks set-ups: whether half of its checkers or more are astray, and how many."""
    astray, on_board = distance(start, seen), sum(start.light[1:] + start.dark[1:])
    return 0 < on_board <= 2 * astray, astray


def _pips_of(dice: Dice) -> int:
    return sum(dice) * (2 if dice[0] == dice[1] else 1)


def _settled(match: Match, positions: Iterable[Position], cost: float) -> list[Hypothesis]:
    if PlaySettled not in match.allowed():
        return []
    t = match.game.entries[-1].event.t
    return [Hypothesis(match).then(PlaySettled(t, position), cost=cost) for position in positions]


def _possible_dice(hypothesis: Hypothesis) -> tuple[Dice, ...]:
    """The dice that are up, or else the doubles that can be played, those in full first."""
    standing = hypothesis.standing
    if standing.dice:
        return (standing.dice,)
    turn = hypothesis.match.game.setup.variant, standing.position, standing.player
    playable = [dice for dice in DOUBLES if playable_dice(*turn, dice)]
    playable.sort(key=lambda dice: not is_playable_in_full(*turn, dice))
    return tuple(playable) or DOUBLES[:1]
