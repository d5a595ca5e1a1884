"""The worker, seen from the page's server. Whatever a video does to it, the game goes on."""

import contextlib
import http.client
import json
import subprocess
import sys
import threading
from dataclasses import dataclass

from companion.transcribe.codec import Json
from companion.upload.folder import Upload
from hardware.host import host

_NICENESS = 10
_STOPPED = "the reading of the video stopped unexpectedly"
_PASSED_ON = "content-type", "content-disposition"


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes


class WorkerProcess:
    """Starts at once, at low priority. `news` is the latest that it has said."""

    def __init__(self, upload: Upload) -> None:
        self.news: Json = {"stage": "looking"}
        self._process = host.start_in_background(
            [sys.executable, "-P", "-m", f"{__package__}.worker", upload.id],
            _NICENESS,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._listening = threading.Thread(target=self._listen, name="video news", daemon=True)
        self._listening.start()

    def ask(self, method: str, target: str, body: bytes) -> Reply | None:
        """Passes on a request about the transcript. None if there is none to ask about."""
        if (news := self.news)["stage"] != "checking":
            return None
        try:
            with contextlib.closing(http.client.HTTPConnection("127.0.0.1", news["port"])) as link:
                link.request(method, target, body, {"Authorization": f"Bearer {news['key']}"})
                response = link.getresponse()
                headers = {name: text for name in _PASSED_ON if (text := response.getheader(name))}
                return Reply(response.status, headers, response.read())
        except (OSError, http.client.HTTPException):
            return None

    def stop(self) -> None:
        self._process.kill()
        self._listening.join()

    def _listen(self) -> None:
        with self._process as process:
            assert process.stdout
            for line in process.stdout:
                with contextlib.suppress(ValueError):  # a library's chatter, or a line cut short
                    self.news = json.loads(line) if line.startswith(b"{") else self.news
                if self.news["stage"] == "failed":
                    process.kill()
                    return
        self.news = {"stage": "failed", "faults": [_STOPPED], "may_retry": True}
