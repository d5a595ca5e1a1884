"""The backward pass over a recording: what later views say about earlier ones."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from referee.match import GameSetup
from referee.rules.position import BAR, Position
from referee.rules.variants import TOLD_BY_SET_UP
from referee.tracking.beam.board_fit import BoardFit
from referee.tracking.beam.position_from_view import positions_in
from referee.tracking.beam.slots import PLACES
from referee.tracking.decoder import LIVE, Decoder
from referee.tracking.evidence import Costs
from referee.tracking.observation import Observation

_LONGEST_COVER = 10.0  # seconds; a place that is hidden for longer may have changed twice
_UNSEEN = 0.5  # the weight of what was seen before and after
_FIRST_VIEWS = 200
_AS_SET_UP = 8.0  # a misfit

_Sighting = tuple[float, Costs] | None


def filled_in(views: Sequence[Observation]) -> list[Observation]:
    """A hidden place holds what it held before the hand came, or what it holds when it has gone."""
    later = reversed(_last_sightings(reversed(views)))
    return [_filled(*each) for each in zip(views, _last_sightings(views), later, strict=True)]


def _last_sightings(views: Iterable[Observation]) -> list[list[_Sighting]]:
    """For each view, when each slot was last seen and how."""
    last: list[_Sighting] = [None for _ in range(2 * PLACES)]
    sightings = []
    for view in views:
        rows = zip(view.evidence.light + view.evidence.dark, last, strict=True)
        last = [(view.t, costs) if any(costs) else old for costs, old in rows]
        sightings.append(last if view.evidence.hidden else [])
    return sightings


def _filled(view: Observation, before: list[_Sighting], after: list[_Sighting]) -> Observation:
    evidence = view.evidence
    if len(evidence.hidden) in (0, BAR):
        return view
    rows = list(evidence.light + evidence.dark)
    for slot, (old, new) in enumerate(zip(before, after, strict=True)):
        if old and new and 0 < new[0] - old[0] <= _LONGEST_COVER:
            rows[slot] = tuple(_UNSEEN * min(pair) for pair in zip(old[1], new[1], strict=True))
    light, dark = tuple(rows[:PLACES]), tuple(rows[PLACES:])
    return replace(view, evidence=replace(evidence, light=light, dark=dark))


def likeliest_game(setup: GameSetup, views: Sequence[Observation]) -> GameSetup:
    """Unless the terms name a game: one that begins with an empty board, if that fits the play.

    The decoder knows any other by its set-up.
    """
    first = views[:_FIRST_VIEWS]
    boards = [BoardFit(view.evidence) for view in first if len(view.evidence.hidden) < 3]
    setups = [
        replace(setup, variant=variant, terms=replace(setup.terms, variant=variant))
        for variant in TOLD_BY_SET_UP
        if variant.has_waiting_checkers and variant != setup.variant and not setup.terms.variant
        if any(board.misfit(variant.start) < _AS_SET_UP for board in boards)
    ]
    if not setups:
        return setup
    return min([setup, *setups], key=lambda each: _cost(Decoder(each, LIVE), first))


def likeliest_start(setup: GameSetup, views: Sequence[Observation]) -> Position | None:
    """Where the checkers were that could not be seen, if the recording begins in mid-game.

    A pile may not be played from for twenty turns, so each guess is followed to the game's end.
    """
    decoder = Decoder(setup, LIVE)
    for view in islice(views, _FIRST_VIEWS):
        if decoder.see(view):
            break
    games = decoder.games_from(1)
    if not games:
        return None
    begun = games[0][1].entries[0]
    if begun.standing.position == games[0][1].setup.variant.start:
        return None
    joined_at = next(view for view in views if view.t >= begun.event.t)
    starts = positions_in(joined_at.evidence.with_piles(setup.variant.piles), setup.variant.start)
    if len(starts) < 2:
        return None
    game = list(_first_game(Decoder(setup, LIVE), views))
    return min(starts, key=lambda start: _cost(Decoder(setup, LIVE, start=start), game))


def _first_game(decoder: Decoder, views: Iterable[Observation]) -> Iterable[Observation]:
    for view in views:
        decoder.see(view)
        if decoder.best.game_number > 1:
            return
        yield view


def _cost(decoder: Decoder, views: Iterable[Observation]) -> float:
    for view in views:
        decoder.see(view)
    return decoder.best.total
