"""The queue of reviews that the page has asked for. One thread works through it."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from companion.analysis.engine import Engine, EngineError, find_engine
from companion.analysis.review.analysis import ReviewError
from companion.analysis.review.archive import fingerprint, first_game
from companion.analysis.review.catalogue import Catalogue
from companion.analysis.review.priority import POLL_SECONDS, is_game_on
from companion.analysis.review.stored import archived_review, kept_review, records_to_review
from companion.runtime.faults import described
from companion.system.errors import BadInput
from companion.web.responses import Json, Refusal
from companion.web.words import cause_phrase
from referee.match.record import MatchRecord

MOST_MATCHES = 200  # in one answer about progress
_MOST_JOBS = 50  # that are remembered
_STOPPING_SECONDS = 2.0
_BACKLOG = 0  # the key of the job for stored matches that have no review; no game has this id


class _Stopped(Exception):
    pass


@dataclass(eq=False)
class _Job:
    """The review of one match, or of a backlog of `games` games."""

    records: Iterator[MatchRecord]
    fingerprint: str = ""
    games: int = 0
    games_done: int = 0
    status: Json = field(default_factory=lambda: {"status": "running", "done": 0.0})

    @property
    def is_open(self) -> bool:
        return self.status["status"] in ("running", "waiting")


class Reviews:
    """Matches are reviewed in the order asked for, and the backlog whenever none is waiting."""

    def __init__(self, catalogue: Catalogue, must_wait: Callable[[], bool] = is_game_on) -> None:
        self._catalogue, self._archive, self._must_wait = catalogue, catalogue.archive, must_wait
        self._engine, self._stopping = Engine(), threading.Event()
        self._lock = threading.Lock()
        self._jobs: dict[int, _Job] = {}
        self._current: _Job | None = None
        self._worker: threading.Thread | None = None
        self._renewed: object = None  # the last outdated reviews that were begun again unasked

    def start(self, record: MatchRecord, *, in_full: bool = False) -> None:
        job = self._job_of(record)
        if not ((job and job.is_open) or kept_review(record, self._archive, in_full=in_full)):
            self._add(first_game(record), _Job(iter([record]), fingerprint(record)))

    def start_backlog(self) -> None:
        """Begins to review every stored match that has no review."""
        ids = self._catalogue.listing().unreviewed
        self._add(_BACKLOG, _Job(records_to_review(ids, self._archive.games), games=len(ids)))

    def status(self, record: MatchRecord, *, in_full: bool = False) -> Json:
        """A finished review has `every_decision` only `in_full`, since that is most of its size."""
        review = kept_review(record, self._archive, in_full=in_full)
        status = {"status": "done", **review} if review else self._status_of(self._job_of(record))
        return {key: each for key, each in status.items() if in_full or key != "every_decision"}

    def progress(self, player: str | None = None) -> Json:
        """The latest reviewed matches, of one player or all, and how the backlog stands.

        A match that has gone on since its review is left out, and is reviewed again.
        """
        status = self._status_of(self._jobs.get(_BACKLOG))  # first, so that "done" has every match
        listing = self._catalogue.listing()
        is_idle = status["status"] not in ("running", "waiting")
        if is_idle and listing.outdated and self._renewed != listing.outdated:
            records = records_to_review(listing.outdated, self._archive.games)
            self._enqueue(_BACKLOG, _Job(records, games=len(listing.outdated)))
            status, self._renewed = {"status": "running", "done": 0.0}, listing.outdated
        elif not listing.outdated:
            self._renewed = None
        found = (
            match
            for match in reversed(listing.matches)
            if player is None or any(each["name"] == player for each in match["players"])
        )
        return status | {
            "matches": [*islice(found, MOST_MATCHES)][::-1],
            "players": listing.players,
            "unreviewed": len(listing.unreviewed),
            "is_complete": listing.is_complete,
        }

    def stop(self) -> None:
        self._stopping.set()
        self._engine.close()
        if worker := self._worker:
            worker.join(_STOPPING_SECONDS)

    def _job_of(self, record: MatchRecord) -> _Job | None:
        job = self._jobs.get(first_game(record))
        return job if job and job.fingerprint == fingerprint(record) else None

    def _status_of(self, job: _Job | None) -> Json:
        if job is None:
            return {"status": "none"}
        current = self._current
        if job.is_open and current not in (None, job) and not job.games:
            return {"status": "waiting", "done": 0.0, "is_queued": True}
        return job.status

    def _add(self, key: int, job: _Job) -> None:
        try:
            find_engine()
        except EngineError as error:
            raise Refusal(501, "no-gnubg", str(error)) from None
        self._enqueue(key, job)

    def _enqueue(self, key: int, job: _Job) -> None:
        with self._lock:
            closed = [each for each, old in self._jobs.items() if not old.is_open]
            for each in (key, *closed[:-_MOST_JOBS]):
                self._jobs.pop(each, None)
            self._jobs[key] = job
            if self._worker is None:
                self._worker = threading.Thread(target=self._work, name="review", daemon=True)
                self._worker.start()

    def _work(self) -> None:
        while job := self._next_job():
            try:
                self._review_next(job)
            except Exception as error:
                line = str(error) if isinstance(error, BadInput) else described(error)
                job.status = {
                    "status": "failed",
                    "error": line,
                    "sentence": cause_phrase(line, "page.review.failed"),
                    "may_retry": not isinstance(error, ReviewError),
                }

    def _next_job(self) -> _Job | None:
        with self._lock:
            keys = sorted(self._jobs, key=lambda key: key == _BACKLOG)
            jobs = (self._jobs[key] for key in keys if not self._stopping.is_set())
            self._current = next((job for job in jobs if job.is_open), None)
            if self._current is None:
                self._engine.close()
                self._worker = None
            return self._current

    def _review_next(self, job: _Job) -> None:
        if (record := next(job.records, None)) is None:
            job.status = {"status": "done"}
            return

        def give_way(share: float) -> None:
            if job.games:
                share = min((job.games_done + share * len(record.games)) / job.games, 1.0)
            while not self._stopping.is_set():
                waits = self._must_wait()
                job.status = {"status": "waiting" if waits else "running", "done": share}
                if not waits:
                    return
                self._stopping.wait(POLL_SECONDS)
            raise _Stopped

        try:
            review = archived_review(record, self._engine, self._archive, give_way, in_full=True)
        except ReviewError:
            self._archive.save(record, {})
            if job.fingerprint:
                raise
        job.games_done += len(record.games)
        if job.fingerprint:
            job.status = {"status": "done", **review}
