"""Serves the page on which a person checks a transcript."""

import contextlib
import os
import sys
import threading
import webbrowser
from collections.abc import Callable

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.system.errors import BadInput
from companion.transcribe.answers import answer_from_json
from companion.transcribe.clips import clip
from companion.transcribe.transcript import Transcript
from companion.transcribe.wording import steps_of_line
from companion.web.addresses import link_with
from companion.web.app import make_app
from companion.web.keys import Keys, PairingWindow, chosen_key
from companion.web.listener import Listener
from companion.web.responses import Json, Refusal, json_body, json_response
from referee.formats.json_values import position_to_json
from referee.rules.steps import notation
from referee.tracking.lines import Line

_MOST_OPTIONS = 6
_LEAD_IN, _LEAD_OUT = 2.0, 2.0  # seconds


def review(transcript: Transcript, host: str, port: int, on_change: Callable[[], None]) -> None:
    """Returns when the person has finished, on the page or with Ctrl-C."""
    routes, keys = _Routes(transcript, on_change), Keys(chosen_key())
    app = make_app(
        routes.routes,
        keys,
        PairingWindow(),
        url=lambda: listener.url,
        complain=_tell,
        front_page="transcript.html",
    )
    try:
        listener = Listener(app, host, port, _tell)
    except OSError as error:
        why = (error.strerror or str(error)).partition(" (while")[0]
        raise BadInput(f"cannot listen on {host}, port {port} ({why})") from None
    with contextlib.closing(routes), listener, contextlib.suppress(KeyboardInterrupt):
        link = link_with(listener.url, keys.player)
        _tell(f"Open {link} to check the transcript. Finish there, or press Ctrl-C.")
        # With no desktop, a text browser would take over the terminal.
        has_desktop = sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
        if has_desktop and sys.stderr.isatty():
            webbrowser.open(link)
        routes.finished.wait()


def _tell(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


class _Routes:
    """`on_change` is called after each answer, and `finished` is set by the page's last button."""

    def __init__(self, transcript: Transcript, on_change: Callable[[], None]) -> None:
        self.finished = threading.Event()
        self._transcript, self._on_change = transcript, on_change
        self._lock = threading.Lock()
        self._decoding = threading.Lock()
        self._revision = 0
        self.routes = [
            Route("/api/transcript", self._get),
            Route("/api/transcript/clip", self._clip),
            Route("/api/transcript/answer", self._answer, methods=["POST"]),
            Route("/api/transcript/undo", self._undo, methods=["POST"]),
            Route("/api/transcript/finish", self._finish, methods=["POST"]),
        ]

    def close(self) -> None:
        """Waits for requests in hand, and blocks later ones. Exiting in mid-decode would abort."""
        self._lock.acquire()
        self._decoding.acquire()

    def _get(self, request: Request) -> Response:
        with self._lock:
            return json_response(self._state())

    def _clip(self, request: Request) -> Response:
        recording = self._transcript.recording
        try:
            began, t = (float(request.query_params[key]) for key in ("began", "t"))
        except (KeyError, ValueError):
            raise BadInput("a clip needs 'began' and 't', in seconds") from None
        if not 0 <= began <= t <= recording.seconds + 60:
            raise BadInput("the video has no such stretch")
        corners = self._transcript.corners_at(t)
        with self._decoding:
            content = clip(recording, began - _LEAD_IN, t + _LEAD_OUT, corners)
        if not content:
            raise Refusal(404, "no-clip", "no frame of that stretch can be decoded")
        return Response(content, media_type="video/mp4")

    async def _answer(self, request: Request) -> Response:
        body = await json_body(request)
        answer = answer_from_json(body)
        return await run_in_threadpool(self._change, body, lambda: self._transcript.answer(answer))

    async def _undo(self, request: Request) -> Response:
        body = await json_body(request)
        return await run_in_threadpool(self._change, body, self._transcript.take_back)

    async def _finish(self, request: Request) -> Response:
        self.finished.set()
        return json_response({"accepted": True})

    def _change(self, body: Json, change: Callable[[], float | None]) -> Response:
        with self._lock:
            if body.get("revision", self._revision) != self._revision:
                raise Refusal(409, "transcript-changed", "the transcript has changed since")
            t = change()
            self._revision += 1
            self._on_change()
            return json_response({**self._state(), "changed": t})

    def _state(self) -> Json:
        transcript = self._transcript
        return {
            "revision": self._revision,
            "title": transcript.recording.parts[0].path.name,
            "answers": len(transcript.answers),
            "lines": list(map(self._line, transcript.lines)),
        }

    def _line(self, line: Line) -> Json:
        transcript = self._transcript
        return {
            "began": min(max(line.began, 0), line.t),
            "t": line.t,
            "moment": transcript.recording.moment(line.t),
            "game": line.game,
            "names": transcript.names_in(line.game),
            "seating": transcript.seating_at(line.t),
            "sure": line.sure,
            "answered": line.answered,
            "options": [_option(each) for each in (line, *line.alternatives)[:_MOST_OPTIONS]],
        }


def _option(line: Line) -> Json:
    steps = steps_of_line(line)
    return {
        "t": line.t,
        "kind": line.kind,
        "player": line.player,
        "dice": line.dice,
        "before": line.before and position_to_json(line.before),
        "position": line.position and position_to_json(line.position),
        "steps": notation(steps),
        "arrows": [{"side": line.player, "source": s.source, "target": s.target} for s in steps],
        "fault": line.fault,
        "cube": line.cube,
        "points": line.points,
    }
