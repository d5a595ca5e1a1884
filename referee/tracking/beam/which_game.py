"""Which game is being set up, where the players have left that to the board."""

from referee.match import GameSetup
from referee.match import events as ev
from referee.match.open_games import open_games
from referee.match.record import Acceptance
from referee.rules.variants import Variant
from referee.tracking.beam.state import Hypothesis
from referee.tracking.beam.view_context import ViewContext

_SET_UP = 12.0  # the misfit of a start position that may only be misread
_MOST_HIDDEN = 8  # places, in a set-up that is recognised


def usual_game(hypothesis: Hypothesis, first: GameSetup) -> Variant:
    """The game that is under way, or else the one that is played if no set-up says otherwise."""
    return hypothesis.match.game.setup.variant if hypothesis.match.games else first.variant


def possible_games(hypothesis: Hypothesis, first: GameSetup) -> tuple[Variant, ...]:
    """Those that may begin next, or instead of one that has only been set up."""
    played = [game for game in hypothesis.match.games[-2:] if game.plays or game.is_over]
    if played:
        series = None if played[-1].ends_series else played[-1].setup.variant
    else:
        series = first.variant if first.number > 1 and not hypothesis.earlier else None
    games = open_games(first.terms, series, needs_cube=False)
    return games if series or first.variant in games else (first.variant,)


def game_set_up(hypothesis: Hypothesis, context: ViewContext) -> Variant | None:
    """The game whose start position is on the board, if there is one."""
    board, games = context.board, possible_games(hypothesis, context.first_setup)
    if len(board.evidence.hidden) >= _MOST_HIDDEN:
        return None
    misfits = {
        game: board.charge(game.start, board.piled(game.start))[0]
        for game in games
        if context.throws.new or len(games) == 1 or not _needs_proof(game, context)
    }
    best = min(misfits, key=misfits.__getitem__)
    return best if misfits[best] < _SET_UP else None


def is_unfounded(hypothesis: Hypothesis, context: ViewContext) -> bool:
    """Whether it takes an empty board for a game that did not open with a roll and a legal play.

    Every board is empty before it is set up, and the dice often lie on it.
    """
    if hypothesis.is_idle or not _needs_proof(
        (game := hypothesis.match.game).setup.variant, context
    ):
        return False
    if game.setup.number > 1 and (game.setup.terms.length or game.setup.terms.money):
        return False
    for entry in game.line:
        if isinstance(entry.event, ev.Rolled) and entry.event.source is not ev.Source.SEEN:
            return True
        if isinstance(entry.event, ev.Played):
            return entry.event.acceptance is not Acceptance.LEGAL
    return hypothesis.objection is not None


def _needs_proof(game: Variant, context: ViewContext) -> bool:
    return game.has_waiting_checkers and game != context.first_setup.variant
