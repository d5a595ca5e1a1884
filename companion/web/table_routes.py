"""The running table over HTTP: its state, its button and its camera."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import Future

from starlette.requests import Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Route

from companion.game import Act
from companion.perception.contract import Frame
from companion.runtime.handle import RequestResult, Snapshot, TableHandle
from companion.system.errors import BadInput
from companion.web import limits
from companion.web.directing import closed_while_recording, is_for_director
from companion.web.feed import Feed
from companion.web.keys import Role
from companion.web.parse_request import Revision, action_from, corners_from
from companion.web.pictures import Encoder, reading_json
from companion.web.responses import Refusal, director_only, json_body, json_response
from companion.web.state import variant_json
from companion.web.words import cause_phrase
from referee.rules.variants import VARIANTS

# A press that comes too soon is ignored, as at the button, and is no error.
_STATUS = {"too-soon": 200, "bad-value": 400, "busy": 503, "failed": 500}


class TableRoutes:
    def __init__(self, handle: TableHandle, feed: Feed, *, is_demo: bool) -> None:
        self._handle, self._feed, self._is_demo = handle, feed, is_demo
        self._live, self._judged = Encoder(), Encoder()
        self._watchers = 0
        self.routes = [
            Route("/api/state", self.state),
            Route("/api/events", self.events),
            Route("/api/director/state", self.directors_state),
            Route("/api/director/events", self.directors_events),
            Route("/api/press", self.press, methods=["POST"]),
            Route("/api/action", self.action, methods=["POST"]),
            Route("/api/corners", self.corners, methods=["POST"]),
            closed_while_recording(Route("/api/report", self.report, methods=["POST"]), handle),
            Route("/api/camera", self.camera),
            Route("/api/camera.jpg", self.camera_picture),
            Route("/api/judged", self.judged),
            Route("/api/judged.jpg", self.judged_picture),
        ]

    async def state(self, request: Request) -> Response:
        return Response(self._feed.state(), media_type="application/json")

    async def events(self, request: Request) -> Response:
        role = request.scope["role"]
        if role is Role.WATCHER and self._watchers >= limits.MOST_WATCHERS:
            raise Refusal(503, "full", f"at most {limits.MOST_WATCHERS} can watch")
        return StreamingResponse(self._events(request), media_type="text/event-stream")

    async def directors_state(self, request: Request) -> Response:
        return Response(self._feed.state(for_director=True), media_type="application/json")

    async def directors_events(self, request: Request) -> Response:
        events = self._events(request, for_director=True)
        return StreamingResponse(events, media_type="text/event-stream")

    async def press(self, request: Request) -> Response:
        revision = Revision.read(await json_body(request)).revision
        return await self._answered(self._handle.submit(None, revision))

    async def action(self, request: Request) -> Response:
        body = await json_body(request)
        snapshot = self._handle.snapshot
        game, revision = snapshot.game, body.get("revision")
        on_turn = game.standing.player if game and not game.is_over else None
        action = action_from(body, snapshot.next_terms, on_turn)
        if not request.scope["is_director"]:
            if is_for_director(action.act, snapshot):
                raise director_only()
            if revision is None and action.act is Act.UNDO:  # lest a ruling come between
                revision = snapshot.revision
        return await self._answered(self._handle.submit(action, revision))

    async def corners(self, request: Request) -> Response:
        corners = corners_from(await json_body(request))
        return await self._answered(self._handle.use_corners(corners))

    async def report(self, request: Request) -> Response:
        said = (await json_body(request)).get("said", "")
        if not isinstance(said, str):
            raise BadInput('"said" must be text')
        path = await asyncio.to_thread(self._handle.recent.save, said)
        return FileResponse(path, filename=path.name)

    async def camera(self, request: Request) -> Response:
        snapshot = self._handle.snapshot
        reading = reading_json(self._latest_frame(), snapshot.sight)
        return json_response(reading | {"is_stirred": snapshot.is_stirred})

    async def camera_picture(self, request: Request) -> Response:
        return Response(await self._live.jpeg(self._latest_frame()), media_type="image/jpeg")

    async def judged(self, request: Request) -> Response:
        snapshot = self._snapshot_for(request)
        frame, verdict = _existing(snapshot.judged), snapshot.objection
        involved = (
            (verdict.ruling.checkers if verdict.ruling else verdict.doubts) if verdict else ()
        )
        return json_response(reading_json(frame, snapshot.judged_sight, involved))

    async def judged_picture(self, request: Request) -> Response:
        frame = _existing(self._snapshot_for(request).judged)
        return Response(await self._judged.jpeg(frame), media_type="image/jpeg")

    def _snapshot_for(self, request: Request) -> Snapshot:
        snapshot = self._handle.snapshot
        return snapshot.for_director if request.scope["is_director"] else snapshot

    def _latest_frame(self) -> Frame:
        """Not the last one of a camera that has gone, which would look as if it worked."""
        return _existing(None if "camera" in self._handle.snapshot.faults else self._handle.frame)

    async def _events(self, request: Request, for_director: bool = False) -> AsyncIterator[bytes]:
        role = request.scope["role"]
        self._watchers += role is Role.WATCHER
        variants = [variant_json(variant) for variant in VARIANTS.values()]
        greeting = {"role": role, "is_demo": self._is_demo, "variants": variants}
        greeting["is_director"] = request.scope["is_director"]
        try:
            async for event in self._feed.events(greeting, for_director=for_director):
                yield event
        finally:
            self._watchers -= role is Role.WATCHER

    async def _answered(self, future: "Future[RequestResult]") -> Response:
        try:
            # Giving up also takes the request back, so it cannot take effect much later.
            answer = await asyncio.wait_for(asyncio.wrap_future(future), limits.PATIENCE_SECONDS)
        except TimeoutError:
            answer = RequestResult("busy")
        revision = self._handle.snapshot.revision
        if answer.reason is None:
            return json_response({"accepted": True, "revision": revision})
        sentence = cause_phrase(answer.detail, f"reason.{answer.reason}")
        status, error = _STATUS.get(answer.reason, 409), answer.detail or sentence["en"]
        raise Refusal(status, answer.reason, error, sentence=sentence, revision=revision)


def _existing(frame: Frame | None) -> Frame:
    if frame is None:
        raise Refusal(404, "no-picture", "there is no such picture now")
    return frame
