"""The ASGI application: every route, behind the guard."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from companion.runtime.faults import described
from companion.system.errors import BadInput
from companion.web.addresses import is_loopback, link_with, qr_rows
from companion.web.guard import Guard
from companion.web.keys import Keys, PairingWindow
from companion.web.responses import Refusal, json_response
from companion.web.words import cause_phrase, words_route

STATIC = Path(__file__).parent / "static"


def make_app(
    routes: list[Route],
    keys: Keys,
    window: PairingWindow,
    *,
    url: Callable[[], str],
    complain: Callable[[str], None],
    front_page: str = "index.html",
    pairs_players: Callable[[], bool] = lambda: False,
) -> Starlette:
    """`url` answers the page's address as another device would reach it.

    While `pairs_players`, a phone that pairs gets the players' key and not the table's.
    """

    async def index(request: Request) -> Response:
        return FileResponse(STATIC / front_page)

    async def https(request: Request) -> Response:
        return json_response({"port": request.scope["https_port"]})

    async def pair(request: Request) -> Response:
        if not window.claim():
            raise Refusal(403, "not-pairing", "choose 'pair a phone' from the button's menu first")
        return json_response({"key": keys.for_players if pairs_players() else keys.table})

    async def links(request: Request) -> Response:
        # A table on loopback may still be reached through a proxy, by the name that was asked for.
        base = str(request.base_url) if _is_local(url()) else url()
        own_key = keys.table if request.scope["is_director"] else keys.for_players
        made = {
            "pair": link_with(base, own_key),
            "players": link_with(base, keys.for_players),
            "watch": link_with(base, keys.watcher, "watch"),
            "overlay": link_with(f"{base}overlay", keys.watcher, "watch"),
        }
        content = {name: {"link": link, "qr": qr_rows(link)} for name, link in made.items()}
        return json_response({**content, "is_local": _is_local(base)})

    async def refuse(request: Request, error: Exception) -> Response:
        match error:
            case Refusal():
                return error.response()
            case BadInput():
                sentence = cause_phrase(str(error), "reason.bad-value")
                return Refusal(400, "bad-value", str(error), sentence=sentence).response()
            case HTTPException():
                return Refusal(error.status_code, "not-found", error.detail).response()
        complain(f"the page could not answer a request, and play goes on: {described(error)}")
        return Refusal(500, "failed", "the page failed; the game goes on").response()

    return Starlette(
        routes=[
            Route("/", index),
            Route("/static/words.json", words_route),
            Route("/static/https.json", https),
            Route("/api/pair", pair, methods=["POST"]),
            Route("/api/links", links),
            *routes,
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        middleware=[Middleware(Guard, keys)],
        exception_handlers=dict.fromkeys((Refusal, BadInput, HTTPException, Exception), refuse),
    )


def _is_local(url: str) -> bool:
    return is_loopback(urlsplit(url).hostname or "")
