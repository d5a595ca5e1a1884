"""Lets a program that has a box's link check the box, and its certificate, before it sends the key.

The certificate is self-signed, so the key is the only thing that both ends can trust. The program
sends a fresh number, signed with the key. The box signs that number and its certificate in return.
"""

import hmac
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.web.keys import Keys
from companion.web.responses import Refusal, json_response

PROOF_ROUTE = "/static/proof.json"


def question_signature(key: str, nonce: str) -> str:
    return _signature(key, "question", nonce)


def answer_signature(key: str, nonce: str, certificate: str | None) -> str:
    return _signature(key, "answer", _signature(key, nonce), certificate or "")


def proof_route(keys: Keys, certificate: Callable[[], str | None]) -> Route:
    """`certificate` answers the public part as PEM, or None where there is no HTTPS."""

    async def prove(request: Request) -> Response:
        nonce, signed = (request.query_params.get(name, "") for name in ("nonce", "signature"))
        for key in keys.table, keys.for_players, keys.watcher:
            if hmac.compare_digest(signed.encode(), question_signature(key, nonce).encode()):
                pem = certificate()
                proof = {"certificate": pem, "signature": answer_signature(key, nonce, pem)}
                return json_response(proof | {"port": request.scope["https_port"]})
        raise Refusal(401, "no-key", "the question is not signed with a key of this table")

    return Route(PROOF_ROUTE, prove)


def _signature(key: str, *parts: str) -> str:
    message = "\n".join(("proof", *parts)).encode(errors="replace")
    return hmac.digest(key.encode(), message, "sha256").hex()
