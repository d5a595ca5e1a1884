"""Carries out a director's ruling."""

from dataclasses import replace

from companion.game.cues import Cue
from companion.game.inputs import RulingRequest
from companion.game.parts import Parts
from companion.game.starting import standing_at
from referee.match import Game, Match, NotAllowed, Reason
from referee.match import events as ev
from referee.match.directing import with_crawford
from referee.match.refusal import require
from referee.rules.position import Side
from referee.tracking.assessment import Look


def rule(parts: Parts, request: RulingRequest | None) -> None:
    """Records the ruling, or raises `NotAllowed`. With no game, it begins the next one."""
    if request is None:
        raise NotAllowed(Reason.BAD_VALUE, "a ruling needs a reason")
    book = parts.book
    game = book.open_game or _game_to_come(parts)
    reopening = _loss_on_time_undone(game, request, book.now)
    reopened = Match((game,)).apply(*reopening)
    ruling = _ruling(reopened.game, request, book.now)
    reopened.apply(ruling)
    if book.open_game is None:
        parts.starter.begin(game.setup, game.standing)
    added = parts.timekeeper.seconds_short_of(ruling.reserves)
    game = book.record(*reopening, replace(ruling, added_seconds=added))
    if game.is_over:
        parts.check.end()
    parts.narrator.say(Cue.RULED)
    parts.narrator.stakes(game, ruling)


def _game_to_come(parts: Parts) -> Game:
    """A camera must show the set-up, since the score follows the seats that it tells."""
    book, view = parts.book, parts.view
    latest = view.now or view.earlier
    has_no_picture = latest is None and not view.advice
    require(has_no_picture or (latest and latest.look is Look.EXPECTED), Reason.NOT_SET_UP)
    seen = latest.position if latest else None
    variant = next((v for v in book.next_variants if v.start == seen), book.next_variants[0])
    start = book.start_of(variant)
    setup = book.next_setup(variant, start, view.seating.light)
    return Match().apply(ev.GameBegun(book.now, setup, standing_at(start))).game


def _loss_on_time_undone(game: Game, request: RulingRequest, t: float) -> list[ev.Event]:
    """More time for a player who has just run out lets the game go on."""
    deed, kept = game.would_undo, game.undo_point
    if not (kept and isinstance(deed, ev.TimeRanOut)) or request.score != (None, None):
        return []
    has_more_time = request.reserves[list(Side).index(deed.side)] is not None
    return [ev.Undone(t, kept, deed.side)] if has_more_time else []


def _ruling(game: Game, request: RulingRequest, t: float) -> ev.Ruled:
    """The request's values, by person instead of by colour, and with what it leaves out."""
    order = 1 if game.setup.first_plays is Side.LIGHT else -1
    first, second = (
        game.score(side) if points is None else points
        for side, points in list(zip(Side, request.score, strict=True))[::order]
    )
    cube, owner = request.cube, request.owner
    if cube is None and owner:
        cube = game.standing.cube
    elif cube not in (None, 1) and not (
        owner or (request.centres_cube and game.setup.is_for_money)
    ):
        owner = game.standing.cube_owner
    reserves = request.reserves[::order]
    ruling = ev.Ruled(
        t,
        request.reason,
        None if request.score == (None, None) else (first, second),
        request.length,
        cube,
        owner,
        reserves=(reserves[0], reserves[1]),
    )
    return with_crawford(game, ruling, request.crawford)
