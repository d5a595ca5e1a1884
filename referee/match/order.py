"""The order of play: which events may come next in a game."""

from referee.match import events as ev
from referee.match.assistance import Coaching
from referee.match.game import Game
from referee.match.refusal import Reason
from referee.match.standing import LARGEST_CUBE, Phase, Standing
from referee.rules.position import BAR, Side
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
_IN_ENGLISH = {
    Reason.NO_CUBE: "the game is played with no cube",
    Reason.CRAWFORD: "it is the Crawford game",
    Reason.CUBE_NOT_YOURS: "the other player owns the cube",
    Reason.DEAD_CUBE: "the cube is dead, since a win already takes the match",
    Reason.CUBE_AT_LIMIT: "the cube is at its limit",
    Reason.BEFORE_OPENING: "the opening roll has not been played",
}


def allowed_events(game: Game) -> EventTypes:
    standing = game.standing
    if standing.stopped:
        return frozenset({ev.Noted})
    allowed: set[type[ev.Event]] = {ev.Noted, ev.Irregular, ev.Rescored, ev.Ruled}
    if not game.setup.ruled_score:
        allowed.add(ev.Corrected)
    if not game.is_decided:
        allowed.add(ev.Resumed if game.timed_break else ev.BreakBegun)
    if game.undone_lines and not standing.paused:
        allowed.add(ev.Redone)
    if (deed := game.would_undo) and (isinstance(deed, ev.Ruled) or not standing.paused):
        allowed.add(ev.Undone)
    if game.is_over:
        if game.was_given_up:
            allowed.add(ev.ResultChanged)
        return frozenset({*allowed, ev.Stopped, *(() if game.is_decided else (ev.GameBegun,))})
    allowed |= {ev.Abandoned, ev.Resumed if standing.paused else ev.Paused}
    if standing.paused:
        return frozenset(allowed)
    if standing.resignation:
        return frozenset({*allowed, ev.Resigned, ev.ResignationDeclined})
    allowed |= {ev.Conceded, *_IN_PHASE[standing.phase], *_redoubles(game)}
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


def why_no_double(game: Game, player: Side) -> str | None:
    """What forbids `player` to double when it is their turn to roll, in English; else None."""
    reason = _cube_forbids(game, player)
    return reason and _IN_ENGLISH[reason]


def void_double(game: Game, player: Side) -> Reason | None:
    """Why a double by `player` would be void at this moment of the game; None if it is not."""
    standing = game.standing
    if reason := _cube_forbids(game, player):
        return reason
    if player is not standing.player:
        return Reason.OUT_OF_TURN
    return Reason.ALREADY_ROLLED if standing.is_playing else None


def _cube_forbids(game: Game, player: Side) -> Reason | None:
    setup, standing = game.setup, game.standing
    causes = {
        Reason.NO_CUBE: not setup.uses_cube,
        Reason.CRAWFORD: setup.is_crawford,
        Reason.CUBE_NOT_YOURS: standing.cube_owner is player.opponent,
        Reason.DEAD_CUBE: 0 < setup.terms.length <= game.score(player) + standing.cube,
        Reason.CUBE_AT_LIMIT: standing.cube >= LARGEST_CUBE,
        Reason.BEFORE_OPENING: game.is_at_opening,
    }
    return next((cause for cause, holds in causes.items() if holds), None)


def _may_double(game: Game) -> bool:
    standing = game.standing
    return standing.phase is Phase.TO_ROLL and why_no_double(game, standing.player) is None


def _redoubles(game: Game) -> set[type[ev.Event]]:
    """A beaver, and the answers to one."""
    standing, terms = game.standing, game.setup.terms
    has_room = 4 * standing.cube <= LARGEST_CUBE
    if standing.phase is Phase.DOUBLED:
        return {ev.Beavered} if terms.beavers and game.setup.is_for_money and has_room else set()
    if standing.redoubler is standing.player.opponent and terms.raccoons and has_room:
        return {ev.Raccooned, ev.Dropped}
    return {ev.Dropped} if standing.redoubler else set()
