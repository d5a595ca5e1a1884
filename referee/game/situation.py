"""The lights, the state of the button, and what the players may ask for in it."""

from referee.game.assessment import Look
from referee.game.history import Game, Phase
from referee.game.inputs import Act
from referee.game.outputs import Call, Light, Lights, Situation
from referee.game.table import ALARM_SECONDS, Table

_BOX = (Act.VOLUME, Act.LANGUAGE, Act.PAIR, Act.SWITCH_OFF)
_CHOOSING = (Act.MATCH_LENGTH, Act.MONEY_PLAY)

_FIRST_ON_THE_MENU: dict[Situation, tuple[Act, ...]] = {
    Situation.NO_GAME: _CHOOSING,
    Situation.UNFINISHED: (Act.UNDO,),
    Situation.GREEN: (Act.UNDO,),
    Situation.RED: (Act.WAS_LEGAL, Act.LET_STAND),
    Situation.AMBER: (Act.WAS_LEGAL,),
    Situation.OWES_DOUBLE: (Act.NAME_DOUBLE,),
    Situation.BEFORE_ROLL: (Act.DOUBLE, Act.ROLL),
    Situation.DOUBLED: (Act.DROP,),
    Situation.RESIGNATION: (Act.ACCEPT,),
    Situation.GAME_OVER: (Act.UNDO, Act.STOP),
    Situation.PAUSED: (Act.USE_BOARD, Act.NEW_GAME),
    Situation.DIFFERS: (Act.USE_BOARD, Act.NEW_GAME),
    Situation.CAMERA_DOWN: (),
}
_THEN_ON_THE_MENU = (
    *(Act.UNDO, Act.WAS_LEGAL, Act.LET_STAND, Act.NAME_DOUBLE, *_CHOOSING, Act.SINGLE_GAMES),
    *(Act.USE_BOARD, Act.SCORE, Act.RESIGN, Act.PAUSE, Act.ABANDON, *_BOX),
)


def lights(table: Table) -> Lights:
    game = table.live
    turn = game.standing.actor if game and not game.standing.paused else None
    dice = game.standing.dice if game else None
    if table.menu:
        return Lights(Light.OFF, turn, dice, None if table.audible else table.menu.index + 1)
    return Lights(_verdict_light(table, game), turn, dice)


def situation(table: Table) -> Situation:
    game = table.live
    if game is None:
        is_over = table.game and not table.game.standing.stopped and table.terms is None
        return Situation.GAME_OVER if is_over else Situation.NO_GAME
    standing = game.standing
    if standing.paused:
        return Situation.PAUSED
    if standing.resignation:
        return Situation.RESIGNATION
    if table.differs:
        return Situation.DIFFERS
    if not standing.is_playing:
        return Situation.DOUBLED if standing.phase is Phase.DOUBLED else Situation.BEFORE_ROLL
    light = _verdict_light(table, game)
    if table.camera_works and light in (Light.RED, Light.AMBER):
        return Situation.RED if light is Light.RED else Situation.AMBER
    if standing.phase is Phase.OWES_DOUBLE:
        return Situation.OWES_DOUBLE
    if not table.camera_works:
        return Situation.CAMERA_DOWN
    return Situation.GREEN if light is Light.GREEN else Situation.UNFINISHED


def applicable(table: Table) -> frozenset[Act]:
    now, game = situation(table), table.game
    acts = {*_BOX}
    if game and not game.standing.stopped and table.terms is None:
        acts |= {Act.SCORE, Act.CORRECT}
        if game.undo_point is not None:
            acts.add(Act.UNDO)
    if game is None or game.is_over:
        return frozenset(acts | _between_games(table, now))
    standing = game.standing
    acts |= {Act.ABANDON, Act.NEW_GAME, Act.RESUME if standing.paused else Act.PAUSE}
    if now in (Situation.PAUSED, Situation.DIFFERS):
        acts.add(Act.USE_BOARD)
        if now is Situation.DIFFERS and standing.is_playing:
            acts.add(Act.WAS_LEGAL)
    elif now is Situation.RESIGNATION:
        acts |= {Act.ACCEPT, Act.PLAY_ON}
    elif now is Situation.DOUBLED:
        acts |= {Act.TAKE, Act.DROP}
    else:
        acts |= _during_a_turn(table, game, now)
    return frozenset(acts)


def menu_order(table: Table) -> list[Act]:
    acts = set(applicable(table))
    if not (table.game and table.game.setup.terms.own_dice):
        acts.discard(Act.ROLL)  # a press does that
    order = dict.fromkeys((*_FIRST_ON_THE_MENU[situation(table)], *_THEN_ON_THE_MENU))
    return [act for act in order if act in acts]


def _between_games(table: Table, now: Situation) -> set[Act]:
    acts, terms, view = {Act.START}, table.next_terms, table.assessment
    if now is Situation.GAME_OVER:
        acts.add(Act.STOP)
    if not (table.series and table.series.is_mid_match):
        acts |= {*_CHOOSING}
        if terms.length or terms.money:
            acts.add(Act.SINGLE_GAMES)
    if now is Situation.NO_GAME and view and view.look in (Look.WRONG, Look.FAR_OFF):
        acts.add(Act.USE_BOARD)
    return acts


def _during_a_turn(table: Table, game: Game, now: Situation) -> set[Act]:
    standing, objection = game.standing, table.turn.objection
    acts = {Act.RESIGN}
    if game.setup.terms.own_dice and not (standing.is_playing and game.setup.uses_cube):
        acts.add(Act.ENTER_DICE)
    if not standing.is_playing:
        return acts | {Act.ROLL} | ({Act.DOUBLE} if game.may_double else set())
    if standing.phase is Phase.OWES_DOUBLE:
        acts.add(Act.NAME_DOUBLE)
    if not standing.lost and (objection or now in (Situation.RED, Situation.AMBER)):
        acts.add(Act.WAS_LEGAL)
        if now is not Situation.AMBER:
            acts.add(Act.LET_STAND)
    return acts


def _verdict_light(table: Table, game: Game | None) -> Light:
    if not table.camera_works or table.differs or (table.pending and table.pending.has_spoken):
        return Light.AMBER
    view = table.steady_assessment
    if game is None:
        if view is None and not table.view.is_stirred:
            return Light.AMBER
        return Light.GREEN if view and view.look is Look.EXPECTED else Light.OFF
    standing = game.standing
    if not standing.is_playing or standing.paused or standing.resignation or standing.lost:
        return Light.OFF
    if objection := table.turn.objection:
        if objection.call is Call.UNSURE:
            return Light.AMBER
        if objection.ruling and not objection.ruling.is_unfinished:
            return Light.RED
    if view and view.look is Look.EXPECTED:
        return Light.GREEN
    is_wrong = view is not None and view.look is Look.WRONG and not view.evidence.hidden
    if is_wrong and table.rested >= ALARM_SECONDS and not game.setup.is_match:
        return Light.RED
    return Light.OFF
