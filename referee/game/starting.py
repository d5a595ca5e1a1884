"""From a board that is set up to a game that has begun."""

from referee.game import turns
from referee.game.assessment import Assessment, Look
from referee.game.history import Entry, Game, Kind, Phase, Source, Standing
from referee.game.narration import say_difference, say_pair, say_score, say_terms, say_turn
from referee.game.options import displaced
from referee.game.outputs import Cue, Forget, Learn
from referee.game.table import Table
from referee.game.terms import Setup, StartingPoint
from referee.rules.position import ALL_WAITING, Dice, Position, Side
from referee.rules.variants import Variant


def start_over(table: Table, assessment: Assessment, *, is_current: bool) -> None:
    """Starts the game that a clear view is set up for, or says what is missing."""
    variant, start = nearest_start(table, assessment.position)
    if assessment.look is Look.EXPECTED:
        if is_current:
            table.outputs.append(Learn(assessment.evidence, assessment.position))
        start_game(table, variant, table.start)
    elif table.game and table.terms is None and not table.game.standing.stopped:
        say_score(table, table.game)
        if assessment.look is Look.WRONG and start != ALL_WAITING:
            _say_what_is_wrong(table, start, assessment)
        elif table.game.is_mid_match:
            table.say(Cue.SET_UP if variant.has_cube else Cue.CLEAR_BOARD)
    elif start == ALL_WAITING:
        table.say(Cue.CLEAR_BOARD if len(table.next_variants) == 1 else Cue.SET_UP)
    elif assessment.look is Look.FAR_OFF and table.start is None:
        table.say(Cue.SET_UP)
    else:
        _say_what_is_wrong(table, start, assessment)


def nearest_start(table: Table, seen: Position) -> tuple[Variant, Position]:
    if table.start:
        return table.next_variants[0], table.start.position
    variant = min(
        table.next_variants, key=lambda v: sum(displaced(v.start, seen, side) for side in Side)
    )
    return variant, variant.start


def start_game(table: Table, variant: Variant, start: StartingPoint | None) -> None:
    start = start or StartingPoint(variant.start)
    throws = [] if start.player else _opening_throws(table)
    if start.player is None and not throws:
        return
    player = start.player or (Side.LIGHT if throws[-1][0] > throws[-1][1] else Side.DARK)
    earlier, setup = table.series, _next_setup(table, variant, start)
    dice = start.dice if start.player else None
    phase = Phase.TO_PLAY if dice else Phase.TO_ROLL
    standing = Standing(start.position, player, phase, dice, False, start.cube, start.cube_owner)
    game = begin(table, setup, standing)
    if not variant.has_cube:
        table.say(Cue.ACEY_DEUCEY)
    if setup.number == 1:
        say_terms(table, setup.terms, variant.has_cube)
    elif earlier and earlier.setup.first_plays is not setup.first_plays:
        table.say(Cue.SWAPPED)
    if any(setup.score):
        say_score(table, game)
    if setup.is_crawford and setup.terms.length > 1:
        table.say(Cue.CRAWFORD)
    for throw in throws:
        game = table.note(game, Entry(Kind.OPENED, standing, dice=throw))
    if throws:
        say_pair(table, Cue.OPENING, *throws[-1])
        if setup.plays_opening_dice:
            game = table.note(game, turns.rolled(game, throws[-1], Source.OPENING))
    say_turn(table, game)


def begin(table: Table, setup: Setup, standing: Standing) -> Game:
    if table.misread:
        table.outputs.append(Forget())
    table.terms = table.start = table.lights_button = None
    table.checking = table.differs = False
    table.may_finish, table.misread = True, {}
    return table.note(Game(setup, (), ()), Entry(Kind.BEGUN, standing))


def _say_what_is_wrong(table: Table, start: Position, assessment: Assessment) -> None:
    table.say(Cue.SETUP_WRONG)
    say_difference(table, start, assessment.position)


def _opening_throws(table: Table) -> list[Dice]:
    """Light's die and dark's, until they differ. Empty if no dice are to be had."""
    throws: list[Dice] = []
    while not throws or throws[-1][0] == throws[-1][1]:
        if (throw := table.roll()) is None:
            return []
        throws.append(throw)
    return throws


def _next_setup(table: Table, variant: Variant, start: StartingPoint) -> Setup:
    earlier, terms, seat = table.series, table.next_terms, table.view.seating.light
    if earlier and earlier.setup.variant == variant:
        return earlier.setup.following(earlier.standing.result, seat)
    first_plays = Side.LIGHT
    if table.game and table.terms is None and not table.game.standing.stopped:
        # The same two people go on, so their names stay with their seats.
        first_plays = table.game.setup.following(None, seat).first_plays
    return Setup(
        variant=variant,
        terms=terms,
        score=start.score,
        first_plays=first_plays,
        light_seat=seat,
        is_crawford=start.is_crawford or (variant.has_cube and terms.length == 1),
    )
