"""The guided demo over HTTP."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.replay.demo_guide import DemoGuide
from companion.system.errors import BadInput
from companion.web.responses import Refusal, json_body, json_response

_STEPS = {"attend": DemoGuide.attend, "pause": DemoGuide.pause, "go-on": DemoGuide.go_on}


def demo_routes(guide: DemoGuide | None) -> list[Route]:
    def running_guide() -> DemoGuide:
        if guide is None:
            raise Refusal(404, "not-found", "only the demo has a film")
        return guide

    async def steer(request: Request) -> Response:
        step = (await json_body(request)).get("step")
        if not isinstance(step, str) or step not in _STEPS:
            raise BadInput(f'"step" must be one of {", ".join(_STEPS)}')
        _STEPS[step](running_guide())
        return json_response({"accepted": True})

    async def rewind(request: Request) -> Response:
        running_guide().rewind()
        return json_response({"accepted": True})

    return [
        Route("/api/demo", steer, methods=["POST"]),
        Route("/api/rewind", rewind, methods=["POST"]),
    ]
