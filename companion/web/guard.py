"""Stands before every route, and lets through only what is listed here or has the key.

The page keeps its key in the browser's storage and sends it in a header. There is no cookie, so a
request that another site causes has no key. Pairing needs none, and so checks who is asking.
Over plain HTTP, another machine can only watch.
"""

from starlette.datastructures import URL, Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.web import limits
from companion.web.addresses import is_home_name
from companion.web.keys import Keys, Role
from companion.web.responses import Refusal, director_only, too_large

_PAIRING = "/api/pair"
_FOR_THE_DIRECTOR = "/api/director/"
_FOR_WATCHERS = ("/api/state", "/api/events", "/api/overlay", "/api/matches")
_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    b"media-src blob:; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    b"form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = (
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
)


class Guard:
    def __init__(self, app: ASGIApp, keys: Keys) -> None:
        self._app, self._keys = app, keys
        self._rate = limits.RateLimit()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        caching = b"cache-control", b"no-cache" if _is_static(scope["path"]) else b"no-store"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS, caching]
            await send(message)

        try:
            scope["role"] = self._admit(scope)
        except Refusal as refusal:
            await refusal.response()(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)

    def _admit(self, scope: Scope) -> Role | None:
        path, headers = scope["path"], Headers(scope=scope)
        if not self._rate.allows((scope.get("client") or ("",))[0]):
            raise Refusal(429, "too-fast", "too many requests")
        if sum(len(name) + len(value) for name, value in headers.raw) > limits.LARGEST_HEAD:
            raise Refusal(431, "too-large", f"the headers have at most {limits.LARGEST_HEAD} bytes")
        if _is_static(path):
            return None
        scheme, _, offered = headers.get("authorization", "").partition(" ")
        role = self._keys.role_of(offered.strip()) if scheme.lower() == "bearer" else None
        if role is None and path != _PAIRING:
            raise Refusal(401, "no-key", "send the table's key as 'Authorization: Bearer KEY'")
        host = headers.get("host", "")
        if headers.get("origin", f"//{host}").partition("//")[2] != host:
            raise Refusal(403, "other-site", "the request comes from another site")
        if path == _PAIRING and not is_home_name(host):
            raise Refusal(403, "other-site", "pair by the table's IP address or its .local name")
        if role is Role.WATCHER and path not in (*_FOR_WATCHERS, _PAIRING):
            raise Refusal(403, "watch-only", "this key is only for watching")
        scope["is_director"] = role is Role.PLAYER and self._keys.is_directors(offered.strip())
        if path.startswith(_FOR_THE_DIRECTOR) and not scope["is_director"]:
            raise director_only()
        if (role is Role.PLAYER or path == _PAIRING) and _is_overheard(scope):
            secure = URL(scope=scope).replace(scheme="https", port=scope["https_port"])
            raise Refusal(307, "use-https", "other machines must use HTTPS", location=str(secure))
        if int(headers.get("content-length", 0)) > limits.largest_body(path):
            raise too_large(path)
        return role


def _is_overheard(scope: Scope) -> bool:
    """Whether the request crossed the network in clear."""
    is_plain = scope["https_port"] and scope["scheme"] == "http"
    return bool(is_plain) and scope["client"][0] not in (scope["server"][0], "127.0.0.1")


def _is_static(path: str) -> bool:
    return path in ("/", "/overlay") or path.startswith("/static/")
