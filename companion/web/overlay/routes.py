"""The overlay's page, what it shows beyond the table's state, and the director's switch."""

from functools import lru_cache

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from companion.analysis.engine import EngineError
from companion.runtime.handle import Snapshot, TableHandle
from companion.web.app import STATIC
from companion.web.overlay.chances import DelayedChances
from companion.web.parse_request import Body
from companion.web.responses import Json, Refusal, json_body, json_response
from companion.web.state import steps_made
from referee.match import Entry, Game, Standing
from referee.match import events as ev
from referee.rules.steps import notation

LAST_PLAYS = 4
_LISTED = (ev.Played, ev.Doubled, ev.Took, ev.Dropped, ev.Beavered, ev.Raccooned)


class _Switch(Body):
    chances: bool
    delay: int | None = None


class OverlayRoutes:
    def __init__(self, handle: TableHandle) -> None:
        self._handle, self.chances = handle, DelayedChances(handle)
        self.routes = [
            Route("/overlay", self.page),
            Route("/api/overlay", self.content),
            Route("/api/director/overlay", self.switch, methods=["POST"]),
        ]

    async def page(self, request: Request) -> Response:
        return FileResponse(STATIC / "overlay.html")

    async def content(self, request: Request) -> Response:
        chances, plays = self.chances, _last_plays(self._handle.snapshot)
        switch = {"shows_chances": chances.is_on, "delay": chances.delay}
        return json_response({"plays": plays, "chances": chances.released} | switch)

    async def switch(self, request: Request) -> Response:
        body = _Switch.read(await json_body(request))
        try:
            self.chances.set(body.chances, self.chances.delay if body.delay is None else body.delay)
        except EngineError as error:
            raise Refusal(501, "no-gnubg", str(error)) from None
        self.chances.keep_updated()
        return json_response({"accepted": True})


@lru_cache(maxsize=1)
def _last_plays(snapshot: Snapshot) -> list[Json]:
    """This game's latest plays and cube actions, the oldest first."""
    if (game := snapshot.game) is None:
        return []
    listed: list[tuple[Standing, Entry]] = []
    for earlier, entry in zip(game.line, game.line[1:], strict=False):
        if isinstance(entry.event, _LISTED):
            listed.append((earlier.standing, entry))
        elif isinstance(entry.event, ev.PlaySettled) and listed:
            before, last = listed[-1]
            listed[-1] = before, Entry(last.event, entry.standing)
    return [_play_json(game, before, entry) for before, entry in listed[-LAST_PLAYS:]]


def _play_json(game: Game, before: Standing, entry: Entry) -> Json:
    event, after = entry.event, entry.standing
    content = {"kind": event.kind, "side": ev.side_of(event), "dice": None, "notation": None}
    if not isinstance(event, ev.Played):
        return content
    if before.position_unknown or event.position is None:
        return content | {"dice": event.dice}
    turn = game.setup.variant, before.position, event.side
    steps = steps_made(*turn, event.dice, after.position) if event.dice else ()
    return content | {"dice": event.dice, "notation": notation(steps)}
