"""Serves the page on which a person checks a transcript."""

import contextlib
import threading
import zlib
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

from pydantic import Strict
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from companion.storage.export import export_match
from companion.system.errors import BadInput
from companion.transcribe.answers import AnswerFile, MatchDetails, answer_from_json, answer_to_json
from companion.transcribe.cache import folder_of
from companion.transcribe.clips import clip
from companion.transcribe.options import options_json
from companion.transcribe.transcript import Transcript
from companion.web.lone_page import serve_page
from companion.web.parse_request import Body, Names
from companion.web.responses import Json, Refusal, download, encoded, json_body, json_response
from companion.web.state import variant_json
from referee.match import match_record
from referee.rules.position import Side
from referee.tracking.lines import Line

_LEAD_IN, _LEAD_OUT = 2.0, 2.0  # seconds


class DetailsBody(Body):
    revision: int | None = None
    names: Names = ("", "")
    length: int = 0
    score: Annotated[tuple[int, int], Strict(False)] = (0, 0)
    is_crawford: bool = False
    event: str = ""
    date: str = ""

    def details(self) -> MatchDetails:
        return MatchDetails(**self.model_dump(exclude={"revision"}))


def review(
    transcript: Transcript, kept: AnswerFile, host: str, port: int, on_change: Callable[[], None]
) -> None:
    """Serves the page until the person has finished, there or with Ctrl-C."""
    purpose = "to check the transcript. Finish there, or press Ctrl-C."
    with contextlib.closing(ReviewRoutes(transcript, kept, on_change)) as page:
        serve_page(
            page.routes, "transcript.html", host, port, purpose=purpose, finished=page.finished
        )


class ReviewRoutes:
    """`on_change` is called after each answer.

    The page's last button is answered with what `on_finish` gives, and sets `finished`.
    """

    def __init__(
        self,
        transcript: Transcript,
        kept: AnswerFile,
        on_change: Callable[[], None],
        on_finish: Callable[[], Json] = dict,
    ) -> None:
        self.finished = threading.Event()
        self._transcript, self._kept = transcript, kept
        self._on_change, self._on_finish = on_change, on_finish
        self._video = folder_of(transcript.recording).name
        self._lock = threading.Lock()
        self._decoding = threading.Lock()
        self.routes = [
            Route("/api/transcript", self._get),
            Route("/api/transcript/clip", self._clip),
            Route("/api/transcript/file", self._file),
            Route("/api/transcript/details", self._details, methods=["POST"]),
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

    def _file(self, request: Request) -> Response:
        with self._lock:
            numbered = enumerate(
                zip(self._transcript.matches, self._transcript.match_files(), strict=True), 1
            )
            for number, (match, text) in numbered:
                if str(number) == request.query_params.get("match", "1"):
                    stem, _, ending = export_match(match_record(match.games)).filename.rpartition(
                        "."
                    )
                    return download(text, f"{stem}{f'-{number}' * (number > 1)}.{ending}")
        raise Refusal(404, "not-found", "the video has no such match")

    async def _details(self, request: Request) -> Response:
        body = await json_body(request)
        details = DetailsBody.read(body).details()
        setup = details.applied_to(self._transcript.setup)

        def set_up() -> None:
            self._kept.save(self._kept.answers, details)
            self._transcript.set_up(setup)

        return await run_in_threadpool(self._change, body, set_up)

    async def _answer(self, request: Request) -> Response:
        body = await json_body(request)
        answer = answer_from_json(body)
        return await run_in_threadpool(self._change, body, lambda: self._transcript.answer(answer))

    async def _undo(self, request: Request) -> Response:
        body = await json_body(request)
        return await run_in_threadpool(self._change, body, self._transcript.take_back)

    async def _finish(self, request: Request) -> Response:
        body = await json_body(request)

        def finish() -> Response:
            with self._lock:
                self._check_revision(body)
                response = json_response({"accepted": True, **self._on_finish()})
            self.finished.set()
            return response

        return await run_in_threadpool(finish)

    def _change(self, body: Json, change: Callable[[], float | None]) -> Response:
        with self._lock:
            self._check_revision(body)
            t = change()
            self._on_change()
            return json_response({**self._state(), "changed": t})

    @property
    def _revision(self) -> int:
        """A digest, not a count, so that it outlasts a restart and fits no other video."""
        answers = list(map(answer_to_json, self._transcript.answers))
        details = asdict(MatchDetails.of(self._transcript.setup))
        return zlib.crc32(encoded([self._video, details, answers]))

    def _check_revision(self, body: Json) -> None:
        if body.get("revision") not in (None, self._revision):
            raise Refusal(409, "transcript-changed", "the transcript has changed since")

    def _state(self) -> Json:
        transcript = self._transcript
        setup = transcript.games[0].setup if transcript.games else transcript.setup
        return {
            "matches": len(transcript.matches),
            "variant": variant_json(setup.variant),
            "details": asdict(MatchDetails.of(transcript.setup)),
            "revision": self._revision,
            "title": transcript.recording.parts[0].path.name,
            "answers": len(transcript.answers),
            "lines": list(map(self._line, transcript.lines)),
        }

    def _line(self, line: Line) -> Json:
        transcript, setup = self._transcript, self._transcript.setup_of(line)
        return {
            "began": min(max(line.began, 0), line.t),
            "t": line.t,
            "moment": transcript.recording.moment(line.t),
            "game": line.game,
            "names": {side: setup.name(side) for side in Side},
            "seating": transcript.seating_at(line.t),
            "sure": line.sure,
            "answered": line.answered,
            "options": options_json(line, transcript.first_lines, setup),
        }
