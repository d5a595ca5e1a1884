"""A video over HTTP: its pieces, how far it has been read, and its transcript."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.system.errors import BadInput
from companion.transcribe.review import DetailsBody
from companion.upload.folder import NoRoom, Part
from companion.upload.job import OutOfStep, VideoJob
from companion.web.limits import PIECE_ROUTE
from companion.web.parse_request import Body
from companion.web.responses import Json, Refusal, json_body, json_response, read_body
from companion.web.words import cause_phrase
from referee.match import GameSetup
from referee.rules.variants import BACKGAMMON, VARIANTS

MOST_PARTS = 40
_LONGEST_NUMBER = 15  # digits
_Answer = TypeVar("_Answer")


class _Part(Body):
    name: str
    size: int
    mark: Annotated[str, Field(max_length=64)]


class _Begin(Body):
    parts: Annotated[
        list[Json],
        Field(min_length=1, max_length=MOST_PARTS, description=f"1 to {MOST_PARTS} files"),
    ]
    details: Json = Field(default_factory=dict)
    variant: str | None = None


class _Named(Body):
    id: str


def upload_routes(job: VideoJob) -> list[Route]:
    async def status(request: Request) -> Response:
        return _worded(await _run(job.status))

    async def begin(request: Request) -> Response:
        body = _Begin.read(await json_body(request))
        parts = [Part(**_Part.read(part).model_dump()) for part in body.parts]
        details = DetailsBody.read(body.details).details()
        if body.variant not in (None, *VARIANTS):
            raise BadInput(f'"variant" must be one of {", ".join(VARIANTS)}')
        details.applied_to(GameSetup(variant=BACKGAMMON))  # refused now, not after the upload
        return _worded(await _run(lambda: job.begin(parts, details, body.variant)))

    async def add(request: Request) -> Response:
        piece, upload_id = await read_body(request), request.query_params.get("id", "")
        part, offset = _number(request, "part"), _number(request, "offset")
        return _worded(await _run(lambda: job.add(upload_id, part, offset, piece)))

    def by_id(path: str, act: Callable[[str], Json]) -> Route:
        async def endpoint(request: Request) -> Response:
            body = _Named.read(await json_body(request))
            return _worded(await _run(lambda: act(body.id)))

        return Route(path, endpoint, methods=["POST"])

    async def transcript(request: Request) -> Response:
        body, url = await read_body(request), request.url
        target, is_last = f"{url.path}?{url.query}", url.path.endswith("/finish")
        reply = await _run(lambda: job.ask(request.method, target, body, is_last=is_last))
        return Response(reply.body, reply.status, reply.headers)

    return [
        Route("/api/upload", status),
        Route("/api/upload", begin, methods=["POST"]),
        Route(PIECE_ROUTE, add, methods=["POST"]),
        by_id("/api/upload/retry", job.retry),
        by_id("/api/upload/discard", job.discard),
        Route("/api/transcript", transcript),
        Route("/api/transcript/{route}", transcript, methods=["GET", "POST"]),
    ]


async def _run(work: Callable[[], _Answer]) -> _Answer:
    """On Starlette's threads, so that a phone's frames, on asyncio's, never wait for these."""
    try:
        return await run_in_threadpool(work)
    except OutOfStep as error:
        raise Refusal(409, error.reason, str(error)) from None
    except (NoRoom, OSError) as error:
        is_full = isinstance(error, NoRoom)
        cause = f"cannot keep the video: {error.strerror}" if isinstance(error, OSError) else error
        sentence = cause_phrase(str(cause), "page.video.failed")
        reason = "no-room" if is_full else "storage"
        raise Refusal(507, reason, str(cause), sentence=sentence) from None


def _worded(status: Json) -> Response:
    faults = [cause_phrase(fault, "page.video.failed") for fault in status.get("faults", ())]
    return json_response({**status, "faults": faults, "variants": [*VARIANTS]})


def _number(request: Request, name: str) -> int:
    text = request.query_params.get(name, "")
    if not (text.isdecimal() and len(text) <= _LONGEST_NUMBER):
        raise Refusal(400, "bad-request", f"a piece needs its {name!r}, as a whole number")
    return int(text)
