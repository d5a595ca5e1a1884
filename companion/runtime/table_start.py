"""How the table stands when it is switched on: the stored game, and what the players asked for."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from companion.storage import Store
from referee.match import Game, Match, StartingPoint, Terms
from referee.match.events import Abandoned, Stopped


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayOptions:
    """What the command line asks for."""

    terms: Terms = field(default_factory=Terms)
    overrides_saved_game: bool = False  # these terms, rather than those of an open series
    start: StartingPoint | None = None
    new_game: bool = False  # give up a game or match that is under way
    language: str | None = None
    record: Path | None = None
    saves: bool = True


@dataclass(frozen=True, slots=True)
class TableStart:
    """The table at switching on. The fields are the console's arguments of the same names."""

    terms: Terms = field(default_factory=Terms)
    chosen: Terms | None = None
    start: StartingPoint | None = None
    game: Game | None = None
    earlier: tuple[Game, ...] = ()


def table_start(
    options: PlayOptions, store: Store | None, complain: Callable[[str], None]
) -> TableStart:
    """The table to begin with. It keeps the stored game and score, unless `new_game` is set."""
    terms, start = options.terms, options.start
    game, earlier = (store.resume(), store.earlier) if store else (None, ())
    if store and game and options.new_game:
        _give_up(game, store)
    if game is None or game.ends_series or options.new_game:
        return TableStart(terms, None, start)
    if not (start or options.overrides_saved_game):
        return TableStart(terms, game=game, earlier=earlier)
    if game.is_under_way:
        if start or terms != game.setup.terms:
            complain("a game or match is under way, and goes on; --new gives it up")
        return TableStart(terms, game=game, earlier=earlier)
    if not game.setup.has_stakes_of(terms) or _are_other_people(terms, game.setup.terms):
        return TableStart(terms, None, start)
    if start and any(start.score or ()):
        complain("the series goes on at its own score; --new takes that of the position")
    names = terms.names if any(terms.names) else game.setup.terms.names
    return TableStart(
        terms, replace(terms, names=names), start and replace(start, score=None), game, earlier
    )


def _are_other_people(terms: Terms, earlier: Terms) -> bool:
    return all(terms.names + earlier.names) and not {*terms.names} & {*earlier.names}


def _give_up(game: Game, store: Store) -> None:
    match, t = Match((game,)), game.entries[-1].event.t
    for event in (Abandoned(t), Stopped(t)):
        if type(event) in match.allowed():
            match = match.apply(event)
    store.save(match.game.entries[len(game.entries) :])
