"""What the director's page shows beside the table, and what only the director may do."""

from collections.abc import Callable, Iterator

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.game import Act
from companion.game.record_only import VERDICT_ACTS
from companion.game.thrown.irregularities import announcement
from companion.runtime.handle import Snapshot, TableHandle
from companion.speech import Book, first_telling, names_in, word
from companion.web.responses import Json, director_only
from companion.web.words import in_each_language
from referee.match import Entry, Game, GameSetup
from referee.match import events as ev
from referee.rules.faults import judge
from referee.rules.position import Side

_MOST_WARNINGS = 20


def is_for_director(act: Act, snapshot: Snapshot) -> bool:
    """A ruling, taking one back, and what would tell whether a verdict is being kept back."""
    game = snapshot.game
    if game and act in (Act.UNDO, Act.REDO):
        return isinstance(game.would_undo if act is Act.UNDO else game.would_redo, ev.Ruled)
    return act is Act.RULING or (act in VERDICT_ACTS and snapshot.next_terms.record_only)


def is_directed(snapshot: Snapshot) -> bool:
    """Whether whoever is at the button must be taken for a player, and not for the box's owner."""
    terms, game = snapshot.next_terms, snapshot.game
    return terms.record_only or bool(terms.is_rated and game and game.is_under_way)


def closed_while_recording(route: Route, handle: TableHandle) -> Route:
    """The route, which shows warnings, for the director alone until a record-only match is over."""

    async def endpoint(request: Request) -> Response:
        game = handle.snapshot.game
        is_recording = game and game.setup.terms.record_only and game.is_under_way
        if is_recording and not request.scope["is_director"]:
            raise director_only()
        response: Response = await route.endpoint(request)
        return response

    return Route(route.path, endpoint, methods=route.methods)


def director_json(game: Game | None) -> Json:
    """The present game's warnings and rulings, the latest first."""
    if game is None:
        return {"warnings": [], "rulings": []}
    warnings = list(_warnings(game))[::-1][:_MOST_WARNINGS]
    return {
        "warnings": [
            {"play": play, "sentence": in_each_language(_words(game.setup, entry))}
            for play, entry in warnings
        ],
        "rulings": [ruled_json(ruling, game.setup) for ruling in reversed(game.rulings)],
    }


def ruled_json(ruling: ev.Ruled, setup: GameSetup) -> Json:
    return {
        "reason": ruling.reason,
        "score": ruling.score and {side: ruling.score[setup.person(side)] for side in Side},
        "length": ruling.length,
        "cube": ruling.cube,
        "owner": ruling.cube_owner,
        "reserve": {side: ruling.reserves[setup.person(side)] for side in Side},
    }


def _warnings(game: Game) -> Iterator[tuple[int, Entry]]:
    """Each with the number of its play. One whose play was taken back is still listed."""
    counting, plays = {id(entry) for entry in game.line}, 0
    for entry in game.entries:
        plays += isinstance(entry.event, ev.Played) and id(entry) in counting
        if isinstance(entry.event, ev.Warned | ev.Irregular):
            yield plays + 1, entry


def _words(setup: GameSetup, entry: Entry) -> Callable[[str], str]:
    event, names = entry.event, names_in(setup)
    if isinstance(event, ev.Irregular):
        say = announcement(event)
        return lambda code: word(say, code, names)
    if isinstance(event, ev.Warned) and event.fault and event.dice:
        ruling = judge(setup.variant, entry.standing.position, event.side, event.dice, event.seen)
        if not ruling.is_legal:
            return lambda code: first_telling(ruling, code, names)
    return lambda code: Book(code).text("page.director.unsure")
