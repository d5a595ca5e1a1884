"""The guided demo over HTTP."""

from typing import Literal

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.replay.demo_guide import DemoGuide
from companion.web.parse_request import Body
from companion.web.responses import Refusal, json_body, json_response

_STEPS = {"attend": DemoGuide.attend, "pause": DemoGuide.pause, "go-on": DemoGuide.go_on}


class _Step(Body, extra="ignore"):
    step: Literal["attend", "pause", "go-on"]


def demo_routes(guide: DemoGuide | None) -> list[Route]:
    def running_guide() -> DemoGuide:
        if guide is None:
            raise Refusal(404, "not-found", "only the demo has a film")
        return guide

    async def steer(request: Request) -> Response:
        _STEPS[_Step.read(await json_body(request)).step](running_guide())
        return json_response({"accepted": True})

    async def rewind(request: Request) -> Response:
        running_guide().rewind()
        return json_response({"accepted": True})

    return [
        Route("/api/demo", steer, methods=["POST"]),
        Route("/api/rewind", rewind, methods=["POST"]),
    ]
