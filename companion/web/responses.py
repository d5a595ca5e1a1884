"""JSON in and out, and the one form that every refusal has."""

import asyncio
import json
import re
from typing import Any
from urllib.parse import quote

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from companion.web import limits
from companion.web.words import cause_phrase

Json = dict[str, Any]


class Refusal(Exception):
    """`reason` is a code that the page has words for, and `error` a line for programmers."""

    def __init__(self, status: int, reason: str, error: str, **more: object) -> None:
        super().__init__(error)
        self.status = status
        self.content = {"accepted": False, "reason": reason, "error": error, **more}

    def response(self) -> Response:
        response = json_response(self.content, self.status)
        if self.status == 401:
            response.headers["www-authenticate"] = "Bearer"
        elif self.status == 307:
            response.headers["location"] = str(self.content["location"])
        elif self.status in (429, 503):
            response.headers["retry-after"] = "1"
        elif self.status in (408, 413):
            response.headers["connection"] = "close"
        return response


def encoded(content: object) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode()


def json_response(content: object, status: int = 200) -> Response:
    return Response(encoded(content), status, media_type="application/json")


def download(content: str | bytes, filename: str) -> Response:
    """A file to save. Its name keeps every letter, with an ASCII one for older programs."""
    plain = re.sub(r"[^\w.-]", "_", filename, flags=re.ASCII)
    exact = "" if plain == filename else f"; filename*=UTF-8''{quote(filename, safe='')}"
    headers = {"content-disposition": f'attachment; filename="{plain}"{exact}'}
    kind = "text/plain" if isinstance(content, str) else "application/octet-stream"
    return Response(content, headers=headers, media_type=kind)


def storage_refusal(error: Exception) -> Refusal:
    sentence = cause_phrase(str(error), "page.refusal.storage")
    return Refusal(503, "storage", str(error), sentence=sentence)


def director_only() -> Refusal:
    return Refusal(403, "director-only", "only the table's own key may do this")


def too_large(path: str) -> Refusal:
    return Refusal(413, "too-large", f"a request has at most {limits.largest_body(path)} bytes")


async def read_body(request: Request) -> bytes:
    body, path = bytearray(), request.scope["path"]
    try:
        async with asyncio.timeout(limits.PATIENCE_SECONDS):
            async for piece in request.stream():
                body += piece
                if len(body) > limits.largest_body(path):
                    raise too_large(path)
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, "bad-request", "the request did not arrive in full") from None
    return bytes(body)


async def json_body(request: Request) -> Json:
    """No body at all is an empty object."""
    body = await read_body(request)
    try:
        content = json.loads(body) if body.strip() else {}
    except (ValueError, RecursionError) as error:
        raise Refusal(400, "bad-request", f"the body is not valid JSON: {error}") from None
    if not isinstance(content, dict):
        raise Refusal(400, "bad-request", "the body must be a JSON object")
    return content
