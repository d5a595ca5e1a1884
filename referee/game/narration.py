"""Announcements that are made in more than one place."""

from referee.game.assessment import Look, differences
from referee.game.history import Game, Phase
from referee.game.options import has_no_move
from referee.game.outputs import Cue
from referee.game.table import Table
from referee.game.terms import Terms
from referee.rules.position import Position, Side


def say_turn(table: Table, game: Game, cue: Cue = Cue.TO_PLAY) -> None:
    """Who is to do what."""
    standing = game.standing
    player = standing.player
    if standing.phase is Phase.OVER:
        say_result(table, game)
    elif standing.paused:
        table.say(Cue.PAUSED)
    elif offer := standing.resignation:
        table.say(Cue.OFFERED, player=offer.player, opponent=standing.actor, level=offer.level)
    elif standing.phase is Phase.DOUBLED:
        table.say(Cue.DOUBLED, player=player, opponent=player.opponent, cube=2 * standing.cube)
    elif standing.phase is Phase.TO_ROLL:
        table.say(Cue.ENTER_ROLL if game.setup.terms.own_dice else Cue.PRESS_TO_ROLL, player=player)
    else:
        if standing.dice:
            table.say(cue, player=player, roll=standing.dice)
        else:
            table.say(Cue.ANY_DOUBLE, player=player)
        if has_no_move(game.setup.variant, standing):
            table.say(Cue.NO_MOVE)


def say_result(table: Table, game: Game) -> None:
    standing, has_cube = game.standing, game.setup.variant.has_cube
    if (result := standing.result) is None:
        table.say(Cue.ABANDONED)
        if any(game.setup.score):
            say_score(table, game)
        return
    winner, points = result.winner, result.points
    if has_cube:
        table.say(Cue.WON, player=winner, level=points // standing.cube, points=points)
    else:
        table.say(Cue.WON_PENALTY, player=winner, opponent=winner.opponent, points=points)
    say_score(table, game)


def say_score(table: Table, game: Game) -> None:
    light, dark = game.score(Side.LIGHT), game.score(Side.DARK)
    if game.setup.variant.has_cube:
        say_pair(table, Cue.SCORE, light, dark)
    else:
        say_pair(table, Cue.PENALTIES, dark, light)
    if game.is_decided and (result := game.standing.result):
        table.say(Cue.MATCH_WON if game.setup.is_match else Cue.SERIES_WON, player=result.winner)


def say_pair(table: Table, cue: Cue, light: int, dark: int) -> None:
    table.say(cue, light=Side.LIGHT, dark=Side.DARK, light_number=light, dark_number=dark)


def say_terms(table: Table, terms: Terms, has_cube: bool = True) -> None:
    if terms.length:
        table.say(Cue.MATCH if has_cube else Cue.SERIES, points=terms.length)
    elif terms.money and has_cube:
        table.say(Cue.MONEY)


def say_difference(table: Table, expected: Position, seen: Position) -> None:
    """One at a time: asked again about the same board, it names the next."""
    if found := differences(expected, seen):
        table.say(Cue.DIFFERENCE, difference=found[table.differences_named % len(found)])
        table.differences_named += 1


def say_why_unclear(table: Table) -> None:
    assessment = table.assessment
    if assessment and assessment.finding.doubts:
        is_hidden = assessment.look is Look.HIDDEN
        table.say(Cue.HIDDEN if is_hidden else Cue.UNSURE, spot=assessment.finding.doubts[0])
    elif table.view.is_stirred or not table.view.advice:
        table.say(Cue.NO_CLEAR_VIEW)
    if table.view.advice and not table.view.is_stirred:
        table.say(Cue.ADVICE, advice=table.view.advice[0])
