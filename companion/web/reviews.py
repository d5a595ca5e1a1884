"""Reviews that the page has asked for, and what they add up to. One runs at a time."""

import threading
from collections.abc import Callable
from pathlib import Path

from companion.analysis.engine import Engine, EngineError, find_gnubg
from companion.analysis.review.analysis import ReviewError
from companion.analysis.review.archive import Archive, first_game
from companion.analysis.review.priority import POLL_SECONDS, is_game_on
from companion.analysis.review.stored import archived_review, latest_game, records_to_review
from companion.runtime.faults import described
from companion.system.errors import BadInput
from companion.web.responses import Json, Refusal
from referee.match.record import MatchRecord

_QUIZZED_MATCHES = 30
_MOST_QUESTIONS = 300
_STOPPING_SECONDS = 2.0


class _Cancelled(Exception):
    pass


class _Job:
    """The review of one match, or with no `record` of every stored match that has none yet."""

    def __init__(
        self, record: MatchRecord | None, path: Path | None, must_wait: Callable[[], bool]
    ) -> None:
        self.record = record
        self.status: Json = {"status": "running", "done": 0.0}
        self._path, self._must_wait = path, must_wait
        self._engine, self._cancel = Engine(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="review", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self.status["status"] in ("running", "waiting")

    def stop(self) -> None:
        self._cancel.set()
        self._engine.close()
        self._thread.join(_STOPPING_SECONDS)

    def _give_way(self, share_done: float) -> None:
        while not self._cancel.is_set():
            waits = self._must_wait()
            self.status = {"status": "waiting" if waits else "running", "done": share_done}
            if not waits:
                return
            self._cancel.wait(POLL_SECONDS)
        raise _Cancelled

    def _run(self) -> None:
        try:
            with self._engine:
                found = self._review(self.record) if self.record else self._review_all()
            self.status = {"status": "done", **found}
        except Exception as error:
            line = str(error) if isinstance(error, BadInput) else described(error)
            failed = {"status": "failed", "error": line}
            self.status = {"status": "none"} if self._cancel.is_set() else failed

    def _review(self, record: MatchRecord) -> Json:
        return archived_review(record, self._engine, Archive(self._path), self._give_way)

    def _review_all(self) -> Json:
        archive, stored = Archive(self._path), set()
        for record in records_to_review(self._path):
            self._give_way(0.0)
            stored.add(first_game(record))
            try:
                self._review(record)
            except ReviewError:
                archive.save(record, {})
        archive.keep_only(stored)
        return {}


class Reviews:
    """`path` is the database of games, by default the user's. For one thread at a time."""

    def __init__(
        self, path: Path | None = None, must_wait: Callable[[], bool] = is_game_on
    ) -> None:
        self._path, self._must_wait, self._archive = path, must_wait, Archive(path)
        self._job: _Job | None = None

    def start(self, record: MatchRecord | None) -> None:
        """Takes the place of one that is still running, unless it is the very same."""
        if self._job and self._job.is_running and self._job.record == record:
            return
        if record and self._archive.review(record):
            return
        try:
            find_gnubg()
        except EngineError as error:
            raise Refusal(501, "no-gnubg", str(error)) from None
        self.stop()
        self._job = _Job(record, self._path, self._must_wait)

    def status(self, record: MatchRecord) -> Json:
        if review := self._archive.review(record):
            return {"status": "done", **review}
        job = self._job
        if job and job.record and first_game(job.record) == first_game(record):
            return job.status
        return {"status": "none"}

    def progress(self) -> Json:
        """Each reviewed match's figures, and how the review of all the others stands."""
        summaries, job = self._archive.summaries(), self._job
        return (job.status if job and not job.record else {"status": "none"}) | {
            "matches": [summary for summary in summaries if summary["players"]],
            "unreviewed": max(latest_game(self._path) - sum(s["games"] for s in summaries), 0),
        }

    def quiz(self) -> Json:
        return {"blunders": self._archive.blunders(_QUIZZED_MATCHES)[:_MOST_QUESTIONS]}

    def stop(self) -> None:
        if self._job:
            self._job.stop()
