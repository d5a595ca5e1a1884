"""What each event does to a game's standing. An event with a wrong value raises `NotAllowed`."""

from dataclasses import replace

from referee.match import events as ev
from referee.match.directing import check_ruling, ends_match
from referee.match.game import Game
from referee.match.record import Acceptance, Resignation, Result
from referee.match.refusal import Reason, require
from referee.match.standing import Phase, Standing
from referee.rules.plays import is_playable_in_full, legal_results
from referee.rules.position import Dice, Position, Side
from referee.rules.possible import is_possible

LONGEST_BREAK = 240  # minutes

_BY_THE_ACTOR = (
    *(ev.DoubleNamed, ev.Played, ev.Warned, ev.Doubled, ev.Took),
    *(ev.Beavered, ev.Raccooned, ev.ResignationDeclined, ev.TimeRanOut),
)


def standing_after(game: Game, event: ev.Event) -> Standing:
    """How the game stands after the event. The order of play is checked by the caller."""
    standing = game.standing
    if isinstance(event, _BY_THE_ACTOR):
        require(ev.side_of(event) is standing.actor, Reason.NOT_NOW)
    match event:
        case ev.OpeningThrown():
            return _opened(game, event.dice)
        case ev.Rolled():
            return _rolled(game, event)
        case ev.DoubleNamed():
            check_dice(event.dice)
            require(event.dice[0] == event.dice[1], Reason.DOUBLE_OWED)
            return replace(standing, phase=Phase.TO_PLAY, dice=event.dice, bonus=True)
        case ev.Played():
            return _played(game, event)
        case ev.PlaySettled():
            require(is_possible(game.setup.variant, event.position), Reason.IMPOSSIBLE)
            return replace(standing, position=event.position)
        case ev.Corrected():
            return _corrected(game, event)
        case ev.Doubled():
            return replace(standing, phase=Phase.DOUBLED, redoubler=None)
        case ev.Took():
            cube = 2 * standing.cube
            return replace(standing, phase=Phase.TO_ROLL, cube=cube, cube_owner=event.side)
        case ev.Beavered():
            taken = standing_after(game, ev.Took(event.t, event.side))
            return replace(taken, cube=2 * taken.cube, redoubler=event.side)
        case ev.Raccooned():
            return replace(standing, cube=2 * standing.cube, redoubler=event.side)
        case ev.Dropped():
            require(event.side is standing.dropper, Reason.NOT_NOW)
            stake = standing.cube // 2 if standing.redoubler else standing.cube
            return _ended(standing, Result(event.side.opponent, stake))
        case ev.ResignationOffered():
            _check_level(event.level, game.setup.variant.resignation_levels)
            return replace(standing, resignation=Resignation(event.side, event.level))
        case ev.ResignationDeclined():
            return replace(standing, resignation=None)
        case ev.Resigned():
            return _resigned(game, event.side)
        case ev.Conceded() | ev.ResultChanged():
            _check_level(event.level, game.setup.variant.game_values)
            return _ended(standing, _result(game, event.side.opponent, event.level))
        case ev.TimeRanOut():
            winner = event.side.opponent
            needed = game.setup.terms.length - game.score(winner)
            return _ended(standing, Result(winner, max(needed, standing.cube)))
        case ev.Undone():
            return _undone(game, event.kept)
        case ev.Redone():
            return replace(game.undone_lines[-1][-1].standing, paused=False)
        case ev.Ruled():
            return _ruled(game, event)
        case ev.BreakBegun():
            detail = f"a break is from 1 to {LONGEST_BREAK} minutes"
            require(0 < event.seconds <= 60 * LONGEST_BREAK, Reason.BAD_VALUE, detail)
            return replace(standing, paused=not game.is_over)
        case ev.Paused() | ev.Resumed():
            return replace(standing, paused=isinstance(event, ev.Paused))
        case ev.Abandoned():
            return _ended(standing, None)
        case ev.Stopped():
            return replace(standing, stopped=True)
    return standing


def check_dice(dice: Dice) -> None:
    is_roll = len(dice) == 2 and all(die in range(1, 7) for die in dice)
    require(is_roll, Reason.BAD_VALUE, "the dice must be two numbers from 1 to 6")


def _check_level(level: int, levels: range) -> None:
    detail = f"this game can be worth from 1 to {levels[-1]}, not {level}"
    require(level in levels, Reason.BAD_VALUE, detail)


def _opened(game: Game, dice: Dice) -> Standing:
    standing = game.standing
    check_dice(dice)
    if dice[0] == dice[1]:
        return replace(standing, cube=2 * standing.cube) if game.doubles_on_a_tie else standing
    starter = Side.LIGHT if dice[0] > dice[1] else Side.DARK
    return replace(standing, player=starter, phase=Phase.TO_ROLL)


def _rolled(game: Game, event: ev.Rolled) -> Standing:
    standing, dice = game.standing, event.dice
    check_dice(dice)
    require(event.side is standing.player or standing.phase is Phase.TO_OPEN, Reason.NOT_NOW)
    require(standing.known_roll in (None, dice), Reason.ROLL_KNOWN)
    if event.source is ev.Source.ENTERED and dice[0] == dice[1]:
        require(not (game.setup.plays_opening_dice and game.is_at_opening), Reason.OPENING_DOUBLE)
    rolled = replace(standing, player=event.side, phase=Phase.TO_PLAY, dice=dice, redoubler=None)
    return replace(rolled, shown_rolls=standing.shown_rolls[1:])


def _played(game: Game, event: ev.Played) -> Standing:
    standing, position = game.standing, event.position
    if standing.phase is Phase.TO_ROLL:
        require(event.dice is None and position == standing.position, Reason.ILLEGAL_PLAY)
    elif standing.dice:
        require(sorted(event.dice or ()) == sorted(standing.dice), Reason.BAD_VALUE)
    elif event.dice:
        require(event.dice[0] == event.dice[1], Reason.DOUBLE_OWED)
    if position:
        _check_result(game, event, position)
    after = replace(
        _next_turn(game, event.dice),
        position=position or standing.position,
        position_unknown=position is None,
        redoubler=None,
    )
    return _ended_if_won(game, after)


def _check_result(game: Game, event: ev.Played, position: Position) -> None:
    variant, standing = game.setup.variant, game.standing
    is_vouched_for = event.acceptance in (Acceptance.LEGAL, Acceptance.OVERRULED)
    if is_vouched_for and event.dice and not standing.position_unknown:
        results = legal_results(variant, standing.position, event.side, event.dice)
        require(position in results, Reason.ILLEGAL_PLAY)
    else:
        require(is_possible(variant, position), Reason.IMPOSSIBLE)


def _next_turn(game: Game, dice: Dice | None) -> Standing:
    """Who is to do what once these dice are played. None is a bonus that nobody saw, or no roll."""
    variant, standing = game.setup.variant, game.standing
    to_roll = replace(standing, phase=Phase.TO_ROLL, dice=None, bonus=False, is_opposite=False)
    goes_on = (standing.is_bonus or (dice and variant.has_sequel(dice))) and (
        variant.always_keeps_bonus
        or standing.position_unknown
        or dice is None
        or is_playable_in_full(variant, standing.position, standing.player, dice)
    )
    if not goes_on:
        return replace(to_roll, player=standing.player.opponent)
    if dice and variant.earns_bonus(dice):
        return replace(to_roll, phase=Phase.OWES_DOUBLE)
    if standing.is_opposite or not (opposite := variant.opposite_of(dice or (1, 1))):
        return to_roll
    if dice is None:  # the opposite of an unknown double may be any
        return replace(to_roll, phase=Phase.OWES_DOUBLE, is_opposite=True)
    return replace(to_roll, phase=Phase.TO_PLAY, dice=opposite, bonus=True, is_opposite=True)


def _corrected(game: Game, event: ev.Corrected) -> Standing:
    standing, variant, dice = game.standing, game.setup.variant, event.dice
    position = event.position or standing.position
    require(is_possible(variant, position), Reason.IMPOSSIBLE)
    require((dice is not None) == (event.phase is Phase.TO_PLAY), Reason.BAD_VALUE)
    if dice:
        check_dice(dice)
    if event.bonus or event.phase is Phase.OWES_DOUBLE:
        is_bonus = variant.earns_bonus((1, 2)) and (not dice or dice[0] == dice[1])
        require(is_bonus, Reason.BAD_VALUE, "only a named double in Acey-Deucey is a bonus")
    is_same_turn = (event.side, dice) == (standing.player, standing.dice)
    after = Standing(
        position,
        event.side,
        event.phase,
        dice,
        event.bonus,
        standing.cube,
        standing.cube_owner,
        shown_rolls=standing.shown_rolls if is_same_turn else (),
        position_unknown=standing.position_unknown and event.position is None,
        is_opposite=standing.is_opposite and is_same_turn and event.bonus == standing.bonus,
    )
    return _ended_if_won(game, after)


def _ruled(game: Game, ruling: ev.Ruled) -> Standing:
    """A ruling on the cube withdraws a double, and one that decides the match ends the game."""
    standing = game.standing
    check_ruling(game, ruling)
    if ruling.cube is not None:
        phase = Phase.TO_ROLL if standing.phase is Phase.DOUBLED else standing.phase
        cube, owner = ruling.cube, ruling.cube_owner
        standing = replace(standing, phase=phase, cube=cube, cube_owner=owner, redoubler=None)
    return _ended(standing, None) if ends_match(game, ruling) and not game.is_over else standing


def _resigned(game: Game, loser: Side) -> Standing:
    standing, variant, offer = game.standing, game.setup.variant, game.standing.resignation
    require(offer and offer.player is loser, Reason.NOT_NOW)
    level = variant.resignation_points(
        standing.position, loser.opponent, offer.level if offer else 1
    )
    return _ended(standing, _result(game, loser.opponent, level))


def _undone(game: Game, kept: int) -> Standing:
    """The standing after an undo. The box's later rolls come up again: it buys no new dice."""
    require(kept == game.undo_point, Reason.NOT_NOW)
    events = (entry.event for entry in game.line[kept:])
    rolls = [event for event in events if isinstance(event, ev.Rolled)]
    shown = [roll.dice if roll.source.is_electronic else None for roll in rolls]
    shown += game.standing.shown_rolls
    while shown and shown[-1] is None:
        shown.pop()
    paused = game.standing.paused  # only a ruling can be undone in a pause
    return replace(game.line[kept - 1].standing, paused=paused, shown_rolls=tuple(shown))


def _ended_if_won(game: Game, standing: Standing) -> Standing:
    variant = game.setup.variant
    if winner := variant.winner(standing.position):
        return _ended(standing, _result(game, winner, variant.points(standing.position, winner)))
    return standing


def _ended(standing: Standing, result: Result | None) -> Standing:
    return replace(
        standing,
        phase=Phase.OVER,
        dice=None,
        bonus=False,
        is_opposite=False,
        resignation=None,
        paused=False,
        result=result,
        redoubler=None,
    )


def _result(game: Game, winner: Side, level: int) -> Result:
    setup, standing = game.setup, game.standing
    has_jacoby = setup.is_for_money and setup.terms.money and setup.terms.jacoby
    is_single = has_jacoby and standing.cube_owner is None  # an automatic double is no double
    return Result(winner, standing.cube * (1 if is_single else level))
