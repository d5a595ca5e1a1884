"""What the spoken menu offers in each state of the table."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from companion.game.inputs import BOX_ACTS, VOLUME_STEPS, Act, Action
from companion.game.opponent_menu import opponent_and_coach_choices
from companion.game.status import TableState
from referee.match import DiceKind, Game, Reason, Terms
from referee.match.events import Ruled
from referee.match.order import void_double
from referee.rules.position import Side

_STAKES = (Act.MATCH_LENGTH, Act.MONEY_PLAY)
_FIRST: dict[TableState, tuple[Act, ...]] = {
    TableState.NO_GAME: _STAKES,
    TableState.UNFINISHED: (Act.HINT, Act.UNDO),
    TableState.GREEN: (Act.HINT, Act.UNDO),
    TableState.RED: (Act.WAS_LEGAL, Act.LET_STAND),
    TableState.AMBER: (Act.WAS_LEGAL, Act.LET_STAND),
    TableState.OWES_DOUBLE: (Act.NAME_DOUBLE,),
    TableState.BEFORE_ROLL: (Act.DOUBLE, Act.RACCOON, Act.DROP, Act.ROLL),
    TableState.DOUBLED: (Act.DROP, Act.BEAVER),
    TableState.RESIGNATION: (Act.ACCEPT,),
    TableState.GAME_OVER: (Act.UNDO, Act.STOP),
    TableState.PAUSED: (Act.USE_BOARD, Act.NEW_GAME),
    TableState.DIFFERS: (Act.USE_BOARD, Act.NEW_GAME),
    TableState.CAMERA_DOWN: (),
}
_THEN = (
    Act.HINT,
    *(Act.UNDO, Act.REDO, Act.WAS_LEGAL, Act.LET_STAND, Act.NAME_DOUBLE, Act.END_GAME, Act.SCORE),
    *(Act.PAIR, *_STAKES, Act.SINGLE_GAMES, Act.USE_BOARD, Act.RESIGN, Act.PAUSE),
    *(Act.BREAK, Act.ABANDON),
    *(Act.CHANGE_RESULT, Act.OPPONENT, Act.COACH, Act.THROWN_DICE, Act.BOX_DICE, *BOX_ACTS),
)
_FOR_THE_ACTOR = (Act.DOUBLE, Act.BEAVER, Act.RACCOON, Act.ACCEPT, Act.NAME_DOUBLE)
_MATCH_LENGTHS = (*range(3, 26, 2), 1, *range(2, 25, 2))  # the usual ones first
_BREAK_MINUTES = (5, 10, 15, 30, 60)


class MenuItems:
    """For one opening of the menu. `owner` is the player whose button was held, if known."""

    def __init__(
        self, game: Game | None, owner: Side | None, languages: Sequence[str], next_terms: Terms
    ) -> None:
        self._next_terms = next_terms
        self._game, self._owner, self._languages = game, owner, languages

    def first_level(self, state: TableState, acts: Collection[Act], sees: bool) -> list[Action]:
        items: list[Action] = []
        # With thrown dice a concession's value is only the referee's guess.
        is_guess = state is TableState.GAME_OVER and self._next_terms.dice is DiceKind.THROWN
        for act in dict.fromkeys((*[Act.CHANGE_RESULT] * is_guess, *_FIRST[state], *_THEN)):
            is_listed = act in acts or (act is Act.DOUBLE and self._is_double_void())
            if is_listed and self._is_offered(act, state, sees):
                numbers = range(1, 7) if act is Act.NAME_DOUBLE else (None,)
                items += [Action(act, number=number) for number in numbers]
        return items

    def choices(self, item: Action) -> list[Action]:
        """What an item leads to; nothing if it is complete."""
        if item.number is not None or item.text is not None:
            return []
        if item.act is Act.MATCH_LENGTH:
            return [replace(item, number=length) for length in _MATCH_LENGTHS]
        if item.act is Act.BREAK:
            return [replace(item, number=minutes) for minutes in _BREAK_MINUTES]
        if item.act in (Act.OPPONENT, Act.COACH):
            return opponent_and_coach_choices(item.act, self._next_terms)
        if item.act is Act.VOLUME:
            return [replace(item, number=step) for step in range(1, VOLUME_STEPS + 1)]
        if item.act is Act.LANGUAGE:
            return [replace(item, text=language) for language in self._languages]
        return self._endings(item, self._game) if self._game else []

    def _endings(self, item: Action, game: Game) -> list[Action]:
        variant, player = game.setup.variant, game.standing.player
        if item.act is Act.RESIGN:
            resigner = game.setup.box_side.opponent if game.setup.box_side else self._owner
            sides = (resigner,) if resigner else (player, player.opponent)
            levels = variant.resignation_levels
            return [replace(item, side=side, number=level) for side in sides for level in levels]
        if item.act in (Act.END_GAME, Act.CHANGE_RESULT) and item.side is None:
            return [replace(item, side=side) for side in (player, player.opponent)]
        if item.act in (Act.END_GAME, Act.CHANGE_RESULT):
            text = "penalty" if variant.scores_penalties else "level"
            return [replace(item, number=value, text=text) for value in variant.game_values]
        return []

    def _is_double_void(self) -> bool:
        """Such a double keeps its place, so that a press by habit hears why, and undoes nothing."""
        game = self._game
        if game is None or game.standing.redoubler:
            return False
        reason = void_double(game, game.standing.player)
        return reason in (Reason.CRAWFORD, Reason.DEAD_CUBE, Reason.CUBE_NOT_YOURS)

    def _is_offered(self, act: Act, state: TableState, sees: bool) -> bool:
        game = self._game
        if act is Act.LANGUAGE:
            return len(self._languages) > 1
        if game is None:
            return True
        if act in (Act.UNDO, Act.REDO):  # the button is the players', and a ruling is not
            return not isinstance(game.would_undo if act is Act.UNDO else game.would_redo, Ruled)
        if act is Act.BREAK:
            return game.setup.terms.is_rated
        if act is Act.ROLL:  # otherwise a press does that
            return game.setup.terms.dice is not DiceKind.ELECTRONIC
        if act is Act.END_GAME:
            is_thrown = game.setup.terms.dice is DiceKind.THROWN
            return is_thrown or not sees or game.standing.position_unknown
        if act is Act.RESIGN:
            # In Acey-Deucey its penalty is counted from the board, which must not be stale.
            is_stale = game.standing.position_unknown and game.setup.variant.scores_penalties
            return state is not TableState.DIFFERS and not is_stale
        if act is Act.DROP:
            return self._owner is not game.standing.dropper.opponent
        return act not in _FOR_THE_ACTOR or self._owner is not game.standing.actor.opponent
