"""Opens a connection to a box. A key that can act goes only to a box that has proved to know it."""

import hmac
import secrets
import ssl
from enum import StrEnum

import httpx
from pydantic import BaseModel, Field, ValidationError

from companion.hall.links import TableLink
from companion.web.addresses import is_loopback
from companion.web.feed import HEARTBEAT_SECONDS
from companion.web.proof import PROOF_ROUTE, answer_signature, question_signature

_TIMEOUT = httpx.Timeout(5.0, read=2 * HEARTBEAT_SECONDS)  # a box that loses power says nothing
_NO_CHECK_TIME = (
    0x200000  # OpenSSL's flag. A Pi with no clock may have dated its certificate wrongly
)


class Trouble(StrEnum):
    OFFLINE = "offline"
    REFUSED = "refused"  # the box has another key
    UNKNOWN = "unknown"  # whatever answers there is not this box, or is too old a bgref


class NoContact(Exception):
    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble


class _Proof(BaseModel):
    certificate: str | None
    signature: str
    port: int | None = Field(gt=0, lt=2**16)


async def connect(link: TableLink) -> httpx.AsyncClient:
    """A client that carries the link's key. Raises `NoContact` or `httpx.HTTPError`."""
    origin = f"{link.scheme}://{link.address}"
    if link.is_watch_only and link.scheme == "http":  # as every spectator's phone uses it
        return _client(origin, False, link.key)
    proof = await _checked_proof(origin, link.key)
    if proof.certificate:
        port = link.port if link.scheme == "https" else proof.port
        return _client(f"https://{link.host}:{port}", _trusting_only(proof.certificate), link.key)
    if link.scheme == "https":  # the box has no HTTPS, so this is a proxy with a real certificate
        return _client(origin, True, link.key)
    if is_loopback(link.host.strip("[]")):
        return _client(origin, False, link.key)
    raise NoContact(Trouble.UNKNOWN)


def check_status(response: httpx.Response) -> None:
    """Raises `NoContact` unless it is a success."""
    if response.status_code == 401:
        raise NoContact(Trouble.REFUSED)
    if not response.is_success:
        is_passing = response.is_server_error or response.status_code == 429
        raise NoContact(Trouble.OFFLINE if is_passing else Trouble.UNKNOWN)


async def _checked_proof(origin: str, key: str) -> _Proof:
    nonce = secrets.token_hex(16)
    async with _client(origin, False) as stranger:
        question = {"nonce": nonce, "signature": question_signature(key, nonce)}
        response = await stranger.get(PROOF_ROUTE, params=question)
    check_status(response)
    try:
        proof = _Proof.model_validate_json(response.content)
    except ValidationError:
        raise NoContact(Trouble.UNKNOWN) from None
    expected = answer_signature(key, nonce, proof.certificate)
    if not hmac.compare_digest(proof.signature.encode(), expected.encode()):
        raise NoContact(Trouble.UNKNOWN)
    return proof


def _trusting_only(certificate: str) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False  # the certificate itself is what is checked
    context.verify_flags |= _NO_CHECK_TIME
    context.load_verify_locations(cadata=certificate)
    return context


def _client(origin: str, verify: ssl.SSLContext | bool, key: str = "") -> httpx.AsyncClient:
    """It follows no redirect and uses no proxy, either of which would get the key."""
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    return httpx.AsyncClient(
        base_url=origin, headers=headers, verify=verify, timeout=_TIMEOUT, trust_env=False
    )
