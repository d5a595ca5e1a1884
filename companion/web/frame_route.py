"""`POST /api/frame`: one picture from the phone that is the camera."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.runtime.handle import TableHandle
from companion.web.limits import FRAME_ROUTE
from companion.web.responses import Refusal, json_response, read_body
from hardware.cameras.phone import FrameRefused


def frame_route(handle: TableHandle) -> Route:
    async def frame(request: Request) -> Response:
        jpeg, query = await read_body(request), request.query_params
        if handle.offer_frame is None:
            raise Refusal(409, "has-camera", "this table plays a film")
        sender, ms = query.get("sender", request.scope["client"][0]), query.get("ms", "")
        taken_at = float(ms) / 1000 if ms.isdecimal() else None
        try:
            await asyncio.to_thread(handle.offer_frame, jpeg, sender, taken_at)
        except FrameRefused as refused:
            status = 400 if refused.reason == "bad-frame" else 409
            raise Refusal(status, refused.reason, str(refused)) from None
        return json_response({"accepted": True})

    return Route(FRAME_ROUTE, frame, methods=["POST"])
