"""The one video that the page has in hand, from its first piece until it is removed."""

import contextlib
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict

from companion.analysis.review.priority import is_game_on
from companion.transcribe.answers import MatchDetails
from companion.transcribe.codec import Json
from companion.upload.folder import Part, Upload, sweep
from companion.upload.worker_process import Reply, WorkerProcess

IDLE_SECONDS = 600.0  # after which a worker that nobody asks gives its memory back
_TIDY_SECONDS = 60.0


class OutOfStep(Exception):
    """The sender's idea of the upload is out of date."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


class VideoJob:
    """Any thread may call it. From `start` to `close` it takes up old work, and clears it away."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._asked_at = clock, clock()
        self._lock = threading.RLock()
        self._upload: Upload | None = None
        self._worker: WorkerProcess | None = None
        self._failure: Json | None = None  # of a video that has been removed for it
        self._closing = threading.Event()
        self._tidying = threading.Thread(target=self._keep_tidy, name="uploads", daemon=True)

    def start(self) -> None:
        self._tidying.start()

    def close(self) -> None:
        self._closing.set()
        with self._lock:
            self._stop_worker()

    def status(self) -> Json:
        """Also wakes the worker, since somebody is looking."""
        with self._lock:
            self._asked_at = self._clock()
            if (upload := self._current()) is None:
                return self._failure or {"stage": "none"}
            received = zip(upload.parts, upload.received, strict=True)
            parts = [{**asdict(part), "received": count} for part, count in received]
            if upload.missing:
                news: Json = {"stage": "sending", "is_game_on": is_game_on()}
            else:
                news = self._news(upload, self._start_worker(upload))
            return {"id": upload.id, "parts": parts, **news}

    def begin(self, parts: Sequence[Part], details: MatchDetails, variant: str | None) -> Json:
        with self._lock:
            if self._current():
                raise OutOfStep("has-upload", "there is a video already; finish or discard it")
            Upload.begin(parts, details, variant)
            return self.status()

    def add(self, upload_id: str, part: int, offset: int, piece: bytes) -> Json:
        """A piece that came twice, because its answer was lost, is refused the second time."""
        with self._lock:
            upload = self._named(upload_id)
            if upload.received[part : part + 1] != [offset]:
                raise OutOfStep("wrong-offset", "the piece does not follow what has been received")
            upload.append(part, piece)
            return self.status()

    def retry(self, upload_id: str) -> Json:
        with self._lock:
            self._named(upload_id)
            if self._worker and self._worker.news["stage"] == "failed":
                self._stop_worker()
            return self.status()

    def discard(self, upload_id: str) -> Json:
        """The games that it gave stay, and so do the answers."""
        with self._lock:
            if (upload := self._current()) and upload.id == upload_id:
                self._remove(upload)
            self._failure = None
            return self.status()

    def ask(self, method: str, target: str, body: bytes, *, is_last: bool = False) -> Reply:
        """A request about the transcript. If the last one succeeds, the video is removed."""
        with self._lock:
            upload, worker, self._asked_at = self._current(), self._worker, self._clock()
        if not (upload and worker and (reply := worker.ask(method, target, body))):
            raise OutOfStep("no-transcript", "no transcript is open")
        upload.touch()
        if is_last and reply.status == 200:
            self.discard(upload.id)
        return reply

    def tidy(self) -> None:
        """Goes on with a video that was left unread, rests an idle worker, and frees the disk."""
        with self._lock:
            if upload := self._current():
                is_idle = self._clock() - self._asked_at > IDLE_SECONDS
                if not (upload.missing or upload.is_stored):
                    self._start_worker(upload)
                elif is_idle:
                    self._stop_worker()
                is_at_rest = not self._worker or self._worker.news["stage"] == "failed"
                if is_at_rest and upload.is_abandoned:
                    self._remove(upload)
            sweep(self._upload)

    def _keep_tidy(self) -> None:
        while not self._closing.is_set():
            with contextlib.suppress(OSError):  # the page says so to whoever asks
                self.tidy()
            self._closing.wait(_TIDY_SECONDS)

    def _current(self) -> Upload | None:
        """Read from the disk each time, since another bgref may share the home folder."""
        if (upload := Upload.stored()) != self._upload:
            self._stop_worker()
            self._upload, self._failure = upload, None
        if upload and self._worker and self._worker.news.get("may_retry") is False:
            failure = {"id": upload.id, **self._news(upload, self._worker)}
            self._remove(upload)
            self._failure = failure
        return self._upload

    def _named(self, upload_id: str) -> Upload:
        if (upload := self._current()) is None or upload.id != upload_id:
            raise OutOfStep("no-upload", "that upload has been finished or discarded")
        return upload

    def _start_worker(self, upload: Upload) -> WorkerProcess:
        if self._closing.is_set():
            raise OutOfStep("no-transcript", "bgref is stopping")
        self._worker = self._worker or WorkerProcess(upload)
        return self._worker

    def _stop_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.stop()

    def _remove(self, upload: Upload) -> None:
        self._stop_worker()
        upload.remove()
        self._upload = None

    @staticmethod
    def _news(upload: Upload, worker: WorkerProcess) -> Json:
        """The worker's news, without its address, and with its files by their names alone."""
        news = {key: value for key, value in worker.news.items() if key not in ("port", "key")}
        for path in sorted(upload.paths, key=lambda path: -len(path.name)):
            news["faults"] = [
                f.replace(str(path), f"“{path.name}”") for f in news.get("faults", ())
            ]
        return news
