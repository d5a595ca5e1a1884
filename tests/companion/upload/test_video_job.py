"""The worker's life, with the real process."""

import contextlib
import json
import os

import pytest

from companion import storage
from companion.transcribe.answers import MatchDetails
from companion.upload.folder import Part, Upload
from companion.upload.job import IDLE_SECONDS, OutOfStep, VideoJob
from hardware.host import host
from tests.companion.transcribe.noted import note_as_read, observations
from tests.companion.transcribe.videos import DEMO
from tests.hardware.helpers import eventually

PATIENCE = 120


@pytest.fixture
def workers(monkeypatch):
    started, start = [], host.start_in_background

    def noting(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(host, "start_in_background", noting)
    return started


def left_on_disk(name, content):
    upload = Upload.begin(
        [Part(name, len(content), "")], MatchDetails(names=("Ann", "Bo")), "tavla"
    )
    upload.append(0, content)
    return upload


@pytest.mark.slow
def test_a_video_is_taken_up_after_a_restart_and_after_a_crash_and_then_rests(workers):
    note_as_read(DEMO, observations())
    upload, now = left_on_disk("match.mp4", DEMO.read_bytes()), 0
    with contextlib.closing(VideoJob(lambda: now)) as job:
        job.tidy()
        eventually(lambda: os.getpriority(os.PRIO_PROCESS, workers[0].pid) >= 10)
        workers[0].kill()
        eventually(lambda: job.status()["stage"] == "failed")
        assert job.status()["may_retry"] and upload.paths[0].exists()

        job.retry(upload.id)
        eventually(lambda: upload.is_stored and job.status()["stage"] == "checking", PATIENCE)
        assert storage.player_names() == ["Ann", "Bo"] and "key" not in job.status()
        assert storage.stored_game(1).game.setup.variant.name == "tavla"
        stale = json.dumps({"revision": 0}).encode()
        assert job.ask("POST", "/api/transcript/finish", stale, is_last=True).status == 409

        now = IDLE_SECONDS + 1
        job.tidy()
        assert workers[1].poll() is not None and upload.paths[0].exists()
        with pytest.raises(OutOfStep):
            job.ask("GET", "/api/transcript", b"")


@pytest.mark.slow
def test_a_playlist_is_no_video_and_is_removed(home):
    playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:30\n#EXTINF:26,\n{DEMO}\n#EXT-X-ENDLIST\n"
    left_on_disk("list.m3u8", playlist.encode())
    with contextlib.closing(VideoJob()) as job:
        eventually(lambda: job.status()["stage"] == "failed", PATIENCE)
        assert job.status()["faults"] == ["“list.m3u8” is not a video"]
        assert list(home.glob("uploads/*")) == []
