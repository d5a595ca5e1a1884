"""Reviews that the page has asked for. One runs at a time, and the last few are kept."""

import threading
from collections.abc import Callable

from companion.review.analysis import review_match, review_to_json
from companion.review.giving_way import is_game_on
from companion.review.gnubg import ReviewCancelled, ReviewError
from companion.table.faults import described
from companion.web.answers import Json
from companion.web.state import steps_json
from referee.match.record import MatchRecord

WORST_PLAYS = 10
_KEPT = 8
_STOPPING_SECONDS = 2.0


class _Job:
    def __init__(self, record: MatchRecord, must_wait: Callable[[], bool]) -> None:
        self.record = record
        self.status: Json = {"status": "running"}
        self._must_wait, self._cancel = must_wait, threading.Event()
        self._thread = threading.Thread(target=self._run, name="review", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._cancel.set()
        self._thread.join(_STOPPING_SECONDS)

    def _gives_way(self) -> bool:
        waits = self._must_wait()
        self.status = {"status": "waiting" if waits else "running"}
        return waits

    def _run(self) -> None:
        try:
            review = review_match(self.record, must_wait=self._gives_way, cancel=self._cancel)
            content = review_to_json(review, WORST_PLAYS)
            for shown, mistake in zip(content["worst"], review.mistakes, strict=False):
                shown["played_moves"] = steps_json(mistake.player, mistake.played_steps)
                shown["better_moves"] = steps_json(mistake.player, mistake.better_steps)
            self.status = {"status": "done", **content}
        except ReviewCancelled:
            self.status = {"status": "none"}
        except Exception as error:
            line = str(error) if isinstance(error, ReviewError) else described(error)
            self.status = {"status": "failed", "error": line}


class Reviews:
    """By the id of the match's first game. For one thread."""

    def __init__(self, must_wait: Callable[[], bool] = is_game_on) -> None:
        self._must_wait = must_wait
        self._jobs: dict[int, _Job] = {}

    def start(self, series: int, record: MatchRecord) -> None:
        """Takes the place of one that is still running, unless it is the very same."""
        job = self._jobs.get(series)
        if job and job.record == record and job.status["status"] not in ("none", "failed"):
            return
        self.stop()
        self._jobs.pop(series, None)
        self._jobs[series] = _Job(record, self._must_wait)
        self._jobs = dict(list(self._jobs.items())[-_KEPT:])

    def status(self, series: int) -> Json:
        return job.status if (job := self._jobs.get(series)) else {"status": "none"}

    def stop(self) -> None:
        for job in list(self._jobs.values()):
            job.stop()
