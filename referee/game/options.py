"""The results that a turn may have, when the position before it or its dice may be open."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from referee.game.history import Game, Standing
from referee.match.record import Acceptance
from referee.rules.plays import is_playable_in_full, legal_results, lifted_blots, playable_dice
from referee.rules.position import BAR, Dice, Position, Side
from referee.rules.steps import pip_count
from referee.rules.variants import Variant

DOUBLES: tuple[Dice, ...] = tuple((number, number) for number in range(1, 7))


@dataclass(frozen=True, slots=True)
class Route:
    """A position that a turn may have begun from, and dice that it may have used."""

    before: Position
    dice: Dice


def routes(variant: Variant, standing: Standing, befores: Iterable[Position]) -> list[Route]:
    """The likeliest first."""
    return [
        Route(before, dice)
        for before in befores
        for dice in (
            [standing.dice] if standing.dice else _doubles(variant, before, standing.player)
        )
    ]


@lru_cache(maxsize=2)
def results_of(variant: Variant, standing: Standing) -> Mapping[Position, Route]:
    """Each legal result, with the likeliest way to it."""
    found: dict[Position, Route] = {}
    for route in routes(variant, standing, (standing.position, *standing.rivals)):
        for result in legal_results(variant, route.before, standing.player, route.dice):
            found.setdefault(result, route)
    return found


def has_no_move(variant: Variant, standing: Standing) -> bool:
    return not standing.lost and list(results_of(variant, standing)) == [standing.position]


def misread_results(game: Game, seen: Position) -> list[Position]:
    """Other legal results of the opponent's last play, where the opponent stands as in `seen`.

    They have the record's pip count, so moving one of the opponent's checkers never looks like one.
    """
    standing, last = game.standing, game.last_play()
    if last is None:
        return []
    before, play = last
    other = standing.player.opponent
    if play.side is not other or play.dice is None or play.acceptance is Acceptance.LET_STAND:
        return []
    return [
        result
        for result in legal_results(game.setup.variant, before, other, play.dice)
        if result.counts(other) != standing.position.counts(other)
        and lifted_blots(result, seen, standing.player) is not None
        and pip_count(result, other) == pip_count(standing.position, other)
    ]


def displaced(first: Position, second: Position, side: Side) -> int:
    """How many of a side's checkers must be moved to turn one board into the other."""
    pairs = zip(first.counts(side)[1 : BAR + 1], second.counts(side)[1 : BAR + 1], strict=True)
    changes = [b - a for a, b in pairs]
    return max(sum(n for n in changes if n > 0), -sum(n for n in changes if n < 0))


@lru_cache(maxsize=4)
def _doubles(variant: Variant, before: Position, player: Side) -> tuple[Dice, ...]:
    """Those that can be played, the ones that can be played in full first; or else any one."""
    playable = [dice for dice in DOUBLES if playable_dice(variant, before, player, dice)]
    playable.sort(key=lambda dice: not is_playable_in_full(variant, before, player, dice))
    return tuple(playable) or DOUBLES[:1]
