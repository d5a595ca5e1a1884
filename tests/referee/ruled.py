"""Matches between Ann and Bo on which a director rules."""

from referee.match import GameSetup, Match, Standing, Terms
from referee.match import events as ev
from referee.match.directing import with_crawford
from referee.rules.plays import legal_results
from referee.rules.position import START, Side
from referee.rules.variants import BACKGAMMON

LIGHT, DARK = Side.LIGHT, Side.DARK


def begun(score=(0, 0), is_crawford=False, **terms):
    """A match to 5, in which each has made one play and Ann is to roll."""
    terms = Terms(**{"names": ("Ann", "Bo"), "length": 5} | terms)
    setup = GameSetup(variant=BACKGAMMON, terms=terms, score=score, is_crawford=is_crawford)
    return played(Match().apply(ev.GameBegun(0, setup, Standing(START, LIGHT))))


def played(match):
    for dice in (3, 1), (4, 2):
        now = match.game.standing
        after = legal_results(BACKGAMMON, now.position, now.player, dice)[0]
        roll = ev.Rolled(0, now.player, dice, ev.Source.ROLLED)
        match = match.apply(roll, ev.Played(0, now.player, dice, after))
    return match


def next_game(match):
    game = match.game
    setup = game.setup.following(game.standing.result, game.setup.light_seat)
    return played(match.apply(ev.GameBegun(0, setup, Standing(START, LIGHT))))


def ruled(match, crawford=None, reason="late", **values):
    return match.apply(with_crawford(match.game, ev.Ruled(0, reason, **values), crawford))


def won(match, winner=LIGHT, level=1):
    return match.apply(ev.Conceded(0, winner.opponent, level))


def doubled(match):
    return played(match.apply(ev.Doubled(0, LIGHT), ev.Took(0, DARK)))


def undone(match):
    return match.apply(ev.Undone(0, match.game.undo_point))


def score(match):
    return match.game.score(LIGHT), match.game.score(DARK)
