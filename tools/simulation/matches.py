"""Seeded random matches, played through `Match`, with all that a match file can hold."""

import random

from referee.match import DiceKind, Game, GameSetup, Match, Occasion, Phase, Standing, Terms
from referee.match import events as ev
from referee.match.seating import Seat
from referee.rules.plays import legal_results
from referee.rules.position import Side
from referee.rules.variants import BACKGAMMON, VARIANTS

_NAMES = ("Ann", "Bo Li", "Åse", "Cy", "Di O'Neil", "Émile", "山田")
_COMMENTS = ("Bold!", "Why not 24/18 (the usual play)?", "Note: a = b; [sic]", "Ærlig \\ talt")


def random_games(seed: int, *, giving_up: float = 0.08) -> list[Game]:
    """The finished games of a match or a money session. `giving_up` is each turn's chance of it.

    Some have beavers, raccoons, automatic doubles or no cube, and some are Nackgammon.
    """
    rng = random.Random(seed)
    setup = _setup(rng)
    match, money_games = Match(), rng.randint(1, 3)
    while True:
        start = Standing(setup.variant.start, Side.LIGHT, Phase.TO_OPEN)
        match = match.apply(ev.GameBegun(0.0, setup, start))
        match = _noted(rng, match, 0.2, is_heading=True)
        while not match.game.is_over:
            match = _next_deed(rng, match, giving_up)
        match = _noted(rng, match, 0.2)
        if match.game.is_decided or (not setup.terms.length and setup.number == money_games):
            return list(match.games)
        setup = setup.following(match.game.standing.result, Seat.NEAR)


def _setup(rng):
    length = rng.choice((0, 0, 0, 1, 2, 3, 5))
    variant = VARIANTS["nackgammon"] if rng.random() < 0.15 else BACKGAMMON
    is_money, beavers = not length, not length and rng.random() < 0.7
    terms = Terms(
        variant=variant,
        length=length,
        money=is_money,
        jacoby=is_money and rng.random() < 0.5,
        cubeless=length > 1 and rng.random() < 0.2,
        beavers=beavers,
        raccoons=beavers and rng.random() < 0.5,
        automatic_doubles=rng.choice((0, 1, 2)) if is_money else 0,
        dice=DiceKind.ENTERED,
        names=tuple(rng.sample(_NAMES, 2)),
    )
    occasion = Occasion(
        date=rng.choice(("", f"2025-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}")),
        event=rng.choice(("", "Club night", "Tromsø Open")),
        round=rng.choice(("", "Final")),
    )
    return GameSetup(variant=variant, terms=terms, occasion=occasion)


def _next_deed(rng, match, giving_up):
    game, allowed = match.game, match.allowed()
    standing, player = game.standing, game.standing.player
    dice = rng.randint(1, 6), rng.randint(1, 6)
    if standing.phase is Phase.TO_OPEN:
        dice = (dice[0], dice[0]) if game.doubles_on_a_tie and rng.random() < 0.4 else dice
        match = match.apply(ev.OpeningThrown(0.0, dice, ev.Source.ENTERED))
        return match if dice[0] == dice[1] else _turn(rng, match, dice)
    if standing.phase is Phase.DOUBLED:
        answer = rng.choice(
            [each for each in (ev.Took, ev.Dropped, ev.Beavered) if each in allowed]
        )
        return _noted(rng, match, 0.1).apply(answer(0.0, standing.actor))
    if ev.Raccooned in allowed and rng.random() < 0.5:
        return match.apply(ev.Raccooned(0.0, player))
    if ev.Dropped in allowed and rng.random() < 0.15:
        return match.apply(ev.Dropped(0.0, standing.dropper))
    if ev.Doubled in allowed and standing.cube < 16 and rng.random() < 0.12:
        return _noted(rng, match, 0.1).apply(ev.Doubled(0.0, player))
    if game.plays > 1 and rng.random() < giving_up:
        loser, level = rng.choice(list(Side)), rng.randint(1, 3)
        level = 1 if game.setup.terms.jacoby and not standing.cube_owner else level
        return match.apply(ev.ResignationOffered(0.0, loser, level), ev.Resigned(0.0, loser))
    return _turn(rng, match, dice)


def _turn(rng, match, dice):
    variant, standing = match.game.setup.variant, match.game.standing
    player, dice = standing.player, (max(dice), min(dice))
    after = rng.choice(legal_results(variant, standing.position, player, dice))
    match = _noted(rng, match.apply(ev.Rolled(0.0, player, dice, ev.Source.ENTERED)), 0.1)
    return match.apply(ev.Played(0.0, player, dice, after))


def _noted(rng, match, chance, is_heading=False):
    if rng.random() >= chance:
        return match
    return match.apply(ev.Noted(0.0, rng.choice(_COMMENTS), is_heading))
