"""Undo and corrections: the players put the record right."""

from companion.game.cues import Cue
from companion.game.inputs import Action
from companion.game.outputs import Forget
from companion.game.parts import Parts
from referee.match import Game, NotAllowed, Phase, Reason
from referee.match import events as ev
from referee.match.refusal import require
from referee.rules.position import Position


def undo(parts: Parts, game: Game) -> None:
    kept = game.undo_point or 0
    event = ev.Undone(parts.book.now, kept, ev.side_of(game.line[kept].event))
    _change_record(parts, game, event, Cue.UNDONE)
    deed, live = game.would_undo, parts.book.live
    if live and isinstance(deed, ev.Ruled) and deed.changes_stakes:
        parts.narrator.score(live)


def redo(parts: Parts, game: Game) -> None:
    _change_record(parts, game, ev.Redone(parts.book.now), Cue.REDONE)


def change_result(parts: Parts, action: Action) -> None:
    """`action.side` is the winner, by the colour that they had in that game."""
    book = parts.book
    named = [game for game in book.given_up if action.game in (None, game.setup.number)]
    require(named, Reason.BAD_VALUE, f"game {action.game} of this match was not given up")
    if action.side is None:
        raise NotAllowed(Reason.BAD_VALUE, "the winner's side is missing")
    level = 1 if action.number is None else action.number
    change = ev.ResultChanged(book.now, action.side.opponent, level)
    parts.narrator.result(book.change_result(named[-1], change), book.match.game)
    if book.live is None:
        parts.check.end()


def say_what_undo_would_do(parts: Parts, game: Game) -> None:
    if (point := game.undo_point) is not None:
        parts.narrator.say(Cue.WOULD_UNDO, deed=game.line[point].event)


def correct(parts: Parts, game: Game, action: Action) -> None:
    standing = game.standing
    player, position = action.side or standing.player, action.position
    if standing.position_unknown and (position, player) == (standing.position, standing.player):
        position = None  # the stale board was only handed back, with other dice
    dice, bonus = action.dice, bool(action.bonus)
    if dice:
        phase = Phase.TO_PLAY
        if action.bonus is None and (player, dice) == (standing.player, standing.dice):
            bonus = standing.bonus
    elif bonus:
        phase, bonus = Phase.OWES_DOUBLE, False
    elif action.side is None and not game.is_over:
        phase, dice, bonus = standing.phase, standing.dice, standing.bonus
    elif player is standing.player and standing.phase is Phase.DOUBLED:
        phase = Phase.DOUBLED
    else:
        phase = Phase.TO_ROLL
    event = ev.Corrected(parts.book.now, player, phase, position, dice, bonus)
    _change_record(parts, game, event, Cue.CORRECTED)


def use_board(parts: Parts, game: Game, position: Position) -> None:
    """The board becomes the position. The turn and the dice stay."""
    now = game.standing
    event = ev.Corrected(parts.book.now, now.player, now.phase, position, now.dice, now.bonus)
    _change_record(parts, game, event, Cue.CORRECTED)


def _change_record(parts: Parts, game: Game, event: ev.Event, cue: Cue) -> None:
    changed = parts.book.record(event)
    before, after = game.standing, changed.standing
    is_same_board = (before.position, before.player) == (after.position, after.player)
    if changed.is_over:
        parts.check.end()
    elif parts.check.is_pending or before.paused or game.is_over or not is_same_board:
        parts.check.begin()
    parts.view.misread = {}
    parts.outbox.add(Forget())
    parts.narrator.say(cue)
    parts.narrator.turn(changed)
