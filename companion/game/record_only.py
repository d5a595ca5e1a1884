"""What players may see, hear and ask for when the referee only records.

Nothing here depends on whether a play was legal, so nothing can give that away.
"""

import contextlib
from collections.abc import Iterable

from companion.game.cues import Cue, Say
from companion.game.inputs import Act
from companion.game.outputs import Call, Verdict
from companion.game.status import Light, Signals, TableState
from referee.match import DiceKind, Game, Match, NotAllowed, Phase, Terms
from referee.match.events import Played
from referee.match.record import Acceptance
from referee.rules.possible import is_possible

VERDICT_ACTS = frozenset({Act.WAS_LEGAL, Act.LET_STAND, Act.USE_BOARD, Act.ANSWER})

_VERDICT_STATES = (TableState.GREEN, TableState.RED, TableState.AMBER, TableState.DIFFERS)
_STATE_IN = {
    Phase.TO_PLAY: TableState.UNFINISHED,
    Phase.OWES_DOUBLE: TableState.OWES_DOUBLE,
    Phase.DOUBLED: TableState.DOUBLED,
}
# A cue that is not listed is never said, so a new warning is silent by default.
_OF_THE_MENU = frozenset({Cue.MENU_ITEM, Cue.MENU_CLOSED})
_OF_PLAY = frozenset({
    Cue.MATCH, Cue.SERIES, Cue.MONEY, Cue.SINGLE_GAMES, Cue.CRAWFORD, Cue.NEW_SCORE, Cue.SWAPPED,
    Cue.VARIANT, Cue.OPENING, Cue.STARTS, Cue.PRESS_TO_ROLL, Cue.ENTER_ROLL, Cue.ENTER_OPENING,
    Cue.ROLLED, Cue.TO_PLAY, Cue.ANY_DOUBLE, Cue.NOT_YOUR_BUTTON, Cue.CORRECTED, Cue.UNDONE,
    Cue.REDONE, Cue.WOULD_UNDO, Cue.WELCOME_BACK, Cue.PAUSED, Cue.ABANDONED, Cue.STOPPED,
    Cue.DOUBLED, Cue.TOOK, Cue.BEAVERED, Cue.RACCOONED, Cue.AUTOMATIC_DOUBLE, Cue.DROPPED,
    Cue.OFFERED, Cue.DECLINED, Cue.WON, Cue.WON_GAMMON, Cue.WON_PENALTY, Cue.SCORE, Cue.LEVEL_SCORE,
    Cue.NO_SCORE, Cue.PENALTIES, Cue.MATCH_WON, Cue.SERIES_WON, Cue.CLOCK_SET, Cue.CLOCK,
    Cue.OUT_OF_TIME, Cue.OUT_OF_TIME_MATCH, Cue.THROWN_DICE, Cue.BOX_DICE, Cue.REFUSED,
    Cue.RULED, Cue.CUBE_SET, Cue.BREAK, Cue.BREAK_OVER,
})  # fmt: skip
_OF_SETTING_UP = frozenset({
    Cue.READY, Cue.ADVICE, Cue.SET_UP, Cue.CLEAR_BOARD, Cue.SETUP_WRONG, Cue.DIFFERENCE,
    Cue.UNSURE, Cue.HIDDEN, Cue.NO_CLEAR_VIEW,
})  # fmt: skip


def words_for_players(
    said: Iterable[Say], terms: Terms, *, is_between_games: bool, was_asked: bool
) -> tuple[Say, ...]:
    """The box's dice and what it needs to run the game. With thrown dice it only answers."""
    allowed = _OF_THE_MENU
    if terms.dice is not DiceKind.THROWN or was_asked:
        allowed |= _OF_PLAY | (_OF_SETTING_UP if is_between_games else frozenset())
    return tuple(say for say in said if say.cue in allowed)


def lights_for_players(lights: Signals, terms: Terms) -> Signals:
    """No verdict. The box's own dice must show, and whose they are."""
    if terms.dice is DiceKind.THROWN:
        return Signals(number=lights.number)
    return Signals(Light.OFF, lights.turn, lights.dice, lights.number)


def state_for_players(state: TableState, game: Game | None) -> TableState:
    if game is None or state not in (*_VERDICT_STATES, TableState.UNFINISHED):
        return state
    return _STATE_IN.get(game.standing.phase, TableState.BEFORE_ROLL)


def is_held_up(game: Game | None, objection: Verdict | None) -> bool:
    """With thrown dice: the turn is over, but the record waits for the play to be mended."""
    ruling = objection.ruling if objection and objection.call is Call.ILLEGAL else None
    if game is None or ruling is None or not game.standing.is_playing:
        return False
    return ruling.player is game.standing.player


def game_for_players(game: Game | None, objection: Verdict | None) -> Game | None:
    """The game as if the play that is objected to had been accepted."""
    if not (game and objection and is_held_up(game, objection)):
        return game
    standing, t = game.standing, game.entries[-1].event.t
    seen = objection.position if is_possible(game.setup.variant, objection.position) else None
    with contextlib.suppress(NotAllowed):
        play = Played(t, standing.player, standing.dice, seen, Acceptance.LET_STAND)
        return Match((game,)).apply(play).game
    return game
