"""What the players ask for, from the menu or a page."""

from collections.abc import Callable
from dataclasses import replace

from referee.game import playing, presses, turns
from referee.game.assessment import Assessment, Look
from referee.game.history import LARGEST_CUBE, Game, Phase, Source
from referee.game.inputs import Act, Action
from referee.game.menu import VOLUME_STEPS
from referee.game.narration import say_result, say_score, say_terms, say_turn
from referee.game.outputs import Cue, Did, Forget, Reason, Refused
from referee.game.situation import applicable
from referee.game.starting import start_game
from referee.game.table import Pending, Table, Throw
from referee.game.terms import LONGEST_MATCH, StartingPoint, Terms
from referee.match.record import Resignation
from referee.rules.position import Dice, Position
from referee.rules.possible import is_possible
from referee.rules.variants import BACKGAMMON, Variant


class _Refusal(Exception):
    """Raised before anything has changed."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


def perform(table: Table, action: Action, throw: Throw | None = None) -> None:
    mark = len(table.outputs)
    try:
        _require(action.act in applicable(table), Reason.NOT_NOW)
        _require(action.dice is None or _are_dice(action.dice))
        if action.act in _BETWEEN_GAMES or (action.act is Act.USE_BOARD and table.live is None):
            _BETWEEN_GAMES.get(action.act, _start_from_board)(table, action)
        elif table.game and action.act in _IN_A_GAME:
            _IN_A_GAME[action.act](table, table.game, action, throw)
        elif action.act is Act.VOLUME:
            _require(action.number in range(1, VOLUME_STEPS + 1))
        elif action.act is Act.LANGUAGE:
            _require(action.text in table.languages)
    except _Refusal as refusal:
        refuse(table, refusal.reason)
    else:
        table.menu = None
        if action.act is not Act.ENTER_DICE:  # that is a press, and is reported as one
            table.outputs.insert(mark, Did(table.now, action))


def refuse(table: Table, reason: Reason) -> None:
    table.outputs.append(Refused(reason))
    if reason in (Reason.IMPOSSIBLE, Reason.NO_VIEW):
        table.say(Cue.REFUSED, reason=reason)


def _require(condition: object, reason: Reason = Reason.BAD_VALUE) -> None:
    if not condition:
        raise _Refusal(reason)


def _are_dice(dice: Dice) -> bool:
    return len(dice) == 2 and all(die in range(1, 7) for die in dice)


def _best_view(table: Table) -> Assessment | None:
    """The board as it is or, under a hand, as it was when the referee objected."""
    now, objection = table.assessment, table.turn.objection
    if now and now.is_clear:
        return now
    judged = table.assess(objection.evidence) if objection else None
    earlier = table.assess(table.view.last_clear)
    # A view from before the play was finished says nothing about how it ended.
    return judged or now or (earlier if earlier and earlier.look is not Look.ON_THE_WAY else None)


def _possible_board(table: Table, variant: Variant) -> Position:
    view = _best_view(table)
    if view is None or not view.is_clear:
        raise _Refusal(Reason.NO_VIEW)
    _require(is_possible(variant, view.position), Reason.IMPOSSIBLE)
    return view.position


def _choose(table: Table, terms: Terms, start: StartingPoint | None = None) -> None:
    table.terms, table.start, table.unclaimed, table.pending = terms, start, None, None
    table.reconsider()


def _start(table: Table, action: Action) -> None:
    terms = action.terms or table.next_terms
    if start := action.start:
        variant = terms.variant or BACKGAMMON
        _require(start.dice is None or _are_dice(start.dice))
        _require(0 < start.cube <= LARGEST_CUBE and start.cube.bit_count() == 1)
        _require(min(start.score) >= 0 and not 0 < terms.length <= max(start.score))
        _require(is_possible(variant, start.position), Reason.IMPOSSIBLE)
        _require(not variant.winner(start.position), Reason.IMPOSSIBLE)
    if action.terms or action.start:
        _choose(table, terms, action.start)
    table.pending = Pending(table.now)


def _start_from_board(table: Table, action: Action) -> None:
    variant = table.next_variants[0]
    position = _possible_board(table, variant)
    _require(not variant.winner(position), Reason.IMPOSSIBLE)
    table.outputs.append(Forget())
    start_game(table, variant, StartingPoint(position))


def _choose_stakes(table: Table, action: Action) -> None:
    length = (action.number or 0) if action.act is Act.MATCH_LENGTH else 0
    _require(action.act is not Act.MATCH_LENGTH or 0 < length <= LONGEST_MATCH)
    money = action.act is Act.MONEY_PLAY
    terms = replace(table.next_terms, variant=None, length=length, money=money)
    _choose(table, terms)
    say_terms(table, terms)
    if action.act is Act.SINGLE_GAMES:
        table.say(Cue.SINGLE_GAMES)
    table.say(Cue.SET_UP)


def _roll(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    playing.roll(table, game, throw)


def _enter_dice(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    if action.dice is None:
        raise _Refusal(Reason.BAD_VALUE)
    presses.press(table, table.now, None, Throw(action.dice, Source.ENTERED))


def _name_double(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    _require(action.number in range(1, 7))
    say_turn(table, table.note(game, turns.named(game, action.number or 0)))


def _was_legal(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    playing.overrule(table, game, _best_view(table), throw)


def _let_stand(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    playing.let_stand(table, game, _possible_board(table, game.setup.variant), throw)


def _use_board(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    position = _possible_board(table, game.setup.variant)
    _correct(table, game, Action(Act.CORRECT, position=position), throw)


def _correct(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    standing, variant = game.standing, game.setup.variant
    position, player = action.position or standing.position, action.side or standing.player
    _require(is_possible(variant, position), Reason.IMPOSSIBLE)
    phase, dice, bonus = Phase.TO_ROLL, action.dice, bool(action.bonus)
    if dice:
        phase = Phase.TO_PLAY
        if action.bonus is None and (player, dice) == (standing.player, standing.dice):
            bonus = standing.bonus
    elif bonus:
        phase, bonus = Phase.OWES_DOUBLE, False
    elif player is standing.player and not game.is_over:
        phase, dice, bonus = standing.phase, standing.dice, standing.bonus
    _require(not action.bonus or (variant.earns_bonus((1, 2)) and (not dice or dice[0] == dice[1])))
    _start_afresh(table)
    table.say(Cue.CORRECTED)
    say_turn(table, table.note(game, turns.corrected(game, position, player, phase, dice, bonus)))


def _undo(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    _start_afresh(table)
    table.say(Cue.UNDONE)
    say_turn(table, table.note(game, turns.undone(game, game.undo_point or 0)))


def _start_afresh(table: Table) -> None:
    table.checking = table.differs = table.may_finish = False
    table.misread = {}
    table.outputs.append(Forget())


def _double(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    say_turn(table, table.note(game, turns.doubled(game)))


def _drop(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    table.say(Cue.DROPPED, player=game.standing.actor)
    say_result(table, table.note(game, turns.dropped(game)))


def _resign(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    level = 1 if action.number is None else action.number
    _require(level in ((1, 2, 3) if game.setup.variant.has_cube else (1,)))
    offer = Resignation(action.side or game.standing.player, level)
    say_turn(table, table.note(game, turns.offered(game, offer)))


def _accept(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    if offer := game.standing.resignation:
        say_result(table, table.note(game, turns.resigned(game, offer)))


def _pause(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    table.differs = False
    say_turn(table, table.note(game, turns.paused(game, True)))


def _abandon(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    table.checking = table.differs = False
    game = table.note(game, turns.abandoned(game))
    if action.act is Act.ABANDON:
        say_result(table, game)
        return
    view = table.assessment
    if view and view.position == game.setup.variant.start:
        table.pending = Pending(table.now)
    else:
        table.say(Cue.ABANDONED)
        table.say(Cue.SET_UP if table.next_variants[0].has_cube else Cue.CLEAR_BOARD)


def _stop(table: Table, game: Game, action: Action, throw: Throw | None) -> None:
    say_score(table, table.note(game, turns.stopped(game)))
    table.say(Cue.STOPPED)


_BETWEEN_GAMES: dict[Act, Callable[[Table, Action], None]] = {
    Act.START: _start,
    Act.MATCH_LENGTH: _choose_stakes,
    Act.MONEY_PLAY: _choose_stakes,
    Act.SINGLE_GAMES: _choose_stakes,
}
_IN_A_GAME: dict[Act, Callable[[Table, Game, Action, Throw | None], None]] = {
    Act.ROLL: _roll,
    Act.ENTER_DICE: _enter_dice,
    Act.NAME_DOUBLE: _name_double,
    Act.WAS_LEGAL: _was_legal,
    Act.LET_STAND: _let_stand,
    Act.USE_BOARD: _use_board,
    Act.CORRECT: _correct,
    Act.UNDO: _undo,
    Act.DOUBLE: _double,
    Act.TAKE: lambda table, game, *_: presses.take(table, game),
    Act.DROP: _drop,
    Act.RESIGN: _resign,
    Act.ACCEPT: _accept,
    Act.PLAY_ON: lambda table, game, *_: presses.play_on(table, game),
    Act.SCORE: lambda table, game, *_: say_score(table, game),
    Act.PAUSE: _pause,
    Act.RESUME: lambda table, game, *_: presses.resume(table, game),
    Act.ABANDON: _abandon,
    Act.NEW_GAME: _abandon,
    Act.STOP: _stop,
}
