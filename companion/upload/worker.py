"""The process that reads the stored upload, and then serves its transcript on loopback.

It writes its news as a line of JSON twice a second, and ends when nobody reads them any more.
"""

import contextlib
import json
import os
import sys
import threading
import time

import av
import cv2

from companion.analysis.review.priority import is_game_on
from companion.runtime.faults import described
from companion.system.errors import BadInput
from companion.transcribe.answers import AnswerFile
from companion.transcribe.cache import Cache, folder_of
from companion.transcribe.codec import Json
from companion.transcribe.progress import Progress
from companion.transcribe.recording import Recording
from companion.transcribe.review import ReviewRoutes
from companion.transcribe.save_matches import store_matches
from companion.transcribe.scanning import scan
from companion.transcribe.starting import first_setup, nothing_found
from companion.transcribe.transcript import Transcript
from companion.upload.folder import Upload
from companion.web.keys import Keys
from companion.web.lone_page import listener_for
from hardware.cameras.film import open_video_file
from referee.rules.variants import VARIANTS

_NEWS_SECONDS = 0.5
_ESTIMATE_AFTER = 5.0  # seconds of work
_PLAYLISTS = "concat", "dash", "hls", "imf"


class _Unusable(BadInput):
    """The video itself is at fault, so another try would not help."""


class _News(Progress):
    """Tells the page's server how far the work is, and holds the work up while a game is on."""

    def __init__(self) -> None:
        self.latest: Json = {"stage": "looking"}
        self.seconds = 0.0
        self._stage = "looking"
        self._began: tuple[float, float] | None = None  # by the clock, and in the video
        self._asked_at = -_NEWS_SECONDS

    def show(self, t: float) -> None:
        share = min(t / self.seconds, 1) if self.seconds else 0
        if time.monotonic() - self._asked_at > _NEWS_SECONDS:
            while is_game_on():
                self.latest, self._began = {"stage": "waiting", "share": share}, None
                time.sleep(_NEWS_SECONDS)
            self._asked_at = time.monotonic()
        self._began = self._began or (time.monotonic(), t)
        spent, done = time.monotonic() - self._began[0], t - self._began[1]
        is_known = self._stage == "reading" and spent > _ESTIMATE_AFTER and done > 0
        left = round(max(self.seconds - t, 0) * spent / done) if is_known else None
        self.latest = {"stage": self._stage, "share": share, "seconds_left": left}

    def restart(self) -> None:
        self._stage, self._began = "reading", None

    def tell(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                print(json.dumps(self.latest), flush=True)
                time.sleep(_NEWS_SECONDS)
        os._exit(0)  # the cache and the answers bear a kill at any moment


def _open(upload: Upload) -> Recording:
    for path in upload.paths:
        # A playlist could show whoever sent it the other videos on this computer.
        with contextlib.suppress(av.FFmpegError), open_video_file(path) as container:
            if container.format.name in _PLAYLISTS:
                raise _Unusable(f"{path} is not a video")
    try:
        return Recording(upload.paths)
    except BadInput as error:
        raise _Unusable(str(error)) from None


def _transcript(upload: Upload, news: _News) -> tuple[Transcript, AnswerFile]:
    recording = _open(upload)
    kept, news.seconds = AnswerFile(folder_of(recording)), recording.seconds
    setup = first_setup(recording, upload.details, kept, VARIANTS.get(upload.variant or ""))
    with contextlib.closing(Cache(folder_of(recording))) as cache:
        scan(recording, cache, news)
    news.latest = {"stage": "deciding"}
    transcript = Transcript(recording, cache, setup, kept)
    if not transcript.lines:
        raise _Unusable(str(nothing_found(recording, has_board=bool(cache.bookmark.corners))))
    return transcript, kept


def _work(upload: Upload, news: _News) -> None:
    transcript, kept = _transcript(upload, news)
    storing, changed = threading.Lock(), threading.Event()

    def store() -> Json:
        with storing:
            return {"games": store_matches(transcript.matches)}

    def note_change() -> None:
        with storing:
            upload.note_stored(False)
            changed.set()

    if not upload.is_stored:
        changed.set()
    routes, keys = ReviewRoutes(transcript, kept, note_change, store), Keys()
    with listener_for(routes.routes, keys, "127.0.0.1", 0) as listener:
        address = {"port": listener.port, "key": keys.table}
        news.latest = {"stage": "checking", "faults": transcript.recording.faults, **address}
        while changed.wait():
            while is_game_on():  # which must not have to wait for the database
                time.sleep(_NEWS_SECONDS)
            with storing, contextlib.suppress(BadInput):  # finishing tries again, and says why not
                changed.clear()
                store_matches(transcript.matches)
                upload.note_stored(True)


def main() -> None:
    news = _News()
    telling = threading.Thread(target=news.tell, name="news")
    telling.start()
    cv2.setNumThreads(1)
    try:
        upload = Upload.stored()
        if upload is None or upload.id != sys.argv[1]:
            raise BadInput("the video has been removed")
        _work(upload, news)
    except Exception as error:
        cause = str(error) if isinstance(error, BadInput) else described(error)
        may_retry = not isinstance(error, _Unusable)
        news.latest = {"stage": "failed", "faults": [cause], "may_retry": may_retry}
    telling.join()


if __name__ == "__main__":
    main()
