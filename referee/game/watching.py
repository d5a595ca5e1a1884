"""What the referee notices by itself, as the board comes to rest and time passes."""

from referee.game import playing
from referee.game.assessment import Assessment, Look, ruling_on
from referee.game.history import Game
from referee.game.narration import say_turn
from referee.game.outputs import Call, Cue, Forget
from referee.game.table import ALARM_SECONDS, Table, View
from referee.tracking.evidence import Evidence

FINISH_SECONDS = 1.5  # a last checker that stays off this long is not merely in the hand
NUDGE_SECONDS = 20.0
_ADVICE_SECONDS = 8.0  # between two pieces of advice, while someone aims the camera
_READY = "ready"


def see(table: Table, evidence: Evidence | None, advice: tuple[str, ...]) -> None:
    view, earlier = table.view, table.assessment
    _disturb(table)
    view.evidence, view.advice = evidence, advice
    if evidence:
        view.seating = evidence.seating
    now = table.assessment
    is_same = earlier is not None and now is not None and earlier.position == now.position
    if view.is_stirred or not is_same:
        view.since = table.now
    previous = table.assess(view.last_clear)
    if now and now.is_clear and not (previous and previous.position == now.position):
        table.differences_named = 0
    view.is_stirred = False


def stir(table: Table) -> None:
    _disturb(table)
    table.view.evidence, table.view.is_stirred = None, True


def camera_changed(table: Table, working: bool) -> None:
    if working != table.camera_works:
        table.camera_works = working
        table.view = View(seating=table.view.seating)
        table.turn.objection, table.differs = None, False
        table.checking = working and table.live is not None
        table.outputs.append(Forget())


def notice(table: Table) -> None:
    game, now = table.live, table.assessment
    if table.is_starting_up and (game is None or now is None):
        _advise(table)
    elif game and now and now.is_clear and not (game.standing.paused or game.standing.lost):
        if table.checking:
            _check_board(table, game, now)
        if not (table.checking or table.pending or table.menu or game.standing.resignation):
            _follow_play(table, game, now)


def _disturb(table: Table) -> None:
    if (now := table.assessment) and now.is_clear:
        table.view.last_clear, table.view.disturbed_at = now.evidence, table.now


def _advise(table: Table) -> None:
    """After switching on: "ready" once, or what is wrong with the view, as that changes."""
    view = table.view
    if view.is_stirred or table.menu or table.pending:
        return
    news = view.advice[0] if view.advice else _READY if view.evidence else None
    said, when = table.advised or (None, float("-inf"))
    if news is None or news == said or (news != _READY and table.now - when < _ADVICE_SECONDS):
        return
    table.advised = news, table.now
    if news == _READY:
        table.say(Cue.READY)
    else:
        table.say(Cue.ADVICE, advice=news)


def _check_board(table: Table, game: Game, now: Assessment) -> None:
    if now.look is Look.EXPECTED or (
        now.look is Look.ON_THE_WAY and ruling_on(game, now.position)[1].is_unfinished
    ):
        if table.differs:
            table.say(Cue.MATCHES)
            say_turn(table, game)
        table.checking = table.differs = False
    elif not (table.differs or table.pending):
        playing.say_differs(table, game, now)


def _follow_play(table: Table, game: Game, now: Assessment) -> None:
    turn, variant = table.turn, game.setup.variant
    is_legal = now.look is Look.EXPECTED and game.standing.is_playing
    if (objection := turn.objection) and now.evidence is not objection.evidence:
        was_red = objection.ruling is not None and not objection.ruling.is_unfinished
        if is_legal and was_red:
            table.say(Cue.PUT_RIGHT)
        is_mended = now.look is not Look.WRONG and now.position != objection.position
        if is_legal or is_mended or objection.call is Call.UNSURE:
            turn.objection = None
    if is_legal and variant.winner(now.position):
        if table.may_finish and not now.evidence.hidden:
            turn.saw_finish = now
            if table.rested >= FINISH_SECONDS:
                table.unclaimed = playing.accept(table, game, now, None, teaches=True)
        return
    table.may_finish = True
    finish, turn.saw_finish = turn.saw_finish, None
    if now.look is Look.FAR_OFF:
        if finish:  # the players swept the board as soon as the last checker was off
            table.unclaimed = playing.accept(table, game, finish, None, teaches=False)
        elif table.rested >= ALARM_SECONDS:
            playing.say_differs(table, game, now)
    elif is_legal and not (turn.has_nudged or game.setup.is_match):
        turn.has_nudged = min(table.rested, table.now - turn.since) >= NUDGE_SECONDS
        if turn.has_nudged:
            table.say(Cue.NUDGE, player=game.standing.player)
