"""The order of play: which events may come next in a game."""

from referee.match import events as ev
from referee.match.assistance import Coaching
from referee.match.game import Game
from referee.match.refusal import Reason
from referee.match.standing import LARGEST_CUBE, Phase, Standing
from referee.rules.position import BAR
from referee.rules.steps import HOME

EventTypes = frozenset[type[ev.Event]]

_IN_PHASE: dict[Phase, EventTypes] = {
    Phase.TO_OPEN: frozenset({ev.OpeningThrown, ev.Rolled}),
    Phase.TO_ROLL: frozenset({ev.Rolled, ev.PlaySettled, ev.ResignationOffered}),
    Phase.TO_PLAY: frozenset({ev.Played, ev.PlaySettled, ev.Warned, ev.ResignationOffered}),
    Phase.OWES_DOUBLE: frozenset(
        {ev.DoubleNamed, ev.Played, ev.PlaySettled, ev.Warned, ev.ResignationOffered}
    ),
    Phase.DOUBLED: frozenset({ev.Took, ev.Dropped, ev.PlaySettled}),
}


def allowed_events(game: Game) -> EventTypes:
    standing = game.standing
    if standing.stopped:
        return frozenset()
    allowed: set[type[ev.Event]] = {ev.Corrected}
    if not standing.paused and game.undo_point is not None:
        allowed.add(ev.Undone)
    if game.is_over:
        return frozenset({*allowed, ev.Stopped, *(() if game.is_decided else (ev.GameBegun,))})
    allowed |= {ev.Abandoned, ev.Resumed if standing.paused else ev.Paused}
    if standing.paused:
        return frozenset(allowed)
    if standing.resignation:
        return frozenset({*allowed, ev.Resigned, ev.ResignationDeclined})
    allowed |= {ev.Conceded, *_IN_PHASE[standing.phase]}
    if game.setup.coaching is not Coaching.OFF:
        allowed.add(ev.Helped)
    if game.setup.terms.clock and standing.phase is not Phase.TO_OPEN:
        allowed.add(ev.TimeRanOut)
    if _may_double(game) and not standing.shown_rolls:
        allowed.add(ev.Doubled)
    if standing.phase is Phase.TO_ROLL and is_closed_out(standing):
        allowed.add(ev.Played)
    return frozenset(allowed)


def why_not(game: Game, event_type: type[ev.Event]) -> Reason:
    """The reason to give for an event that is not among the allowed ones."""
    if game.standing.paused:
        return Reason.PAUSED
    if event_type is ev.Doubled and _may_double(game) and not game.standing.resignation:
        return Reason.ROLL_KNOWN
    if event_type is ev.Rolled and game.standing.phase is Phase.OWES_DOUBLE:
        return Reason.DOUBLE_OWED
    return Reason.NOT_NOW


def is_closed_out(standing: Standing) -> bool:
    """Whether the player is on the bar against a closed board, so that no roll can be played."""
    position, player = standing.position, standing.player
    home = position.counts(player.opponent)[1 : HOME + 1]
    return bool(position.counts(player)[BAR]) and min(home) > 1 and not standing.position_unknown


def _may_double(game: Game) -> bool:
    setup, standing = game.setup, game.standing
    return (
        setup.uses_cube
        and not setup.is_crawford
        and standing.phase is Phase.TO_ROLL
        and standing.cube_owner in (None, standing.player)
        and standing.cube < LARGEST_CUBE
        and not game.is_at_opening
    )
