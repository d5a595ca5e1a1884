import signal
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from hardware.cameras.film import Film, FilmWriter
from hardware.cameras.frames import Shot
from hardware.events import PartFailed


def grey(level, size=(48, 64)):
    return np.full((*size, 3), level, np.uint8)


def test_a_recording_keeps_each_shot_at_its_time(tmp_path):
    writer = FilmWriter(tmp_path / "video.mp4")
    for shot in Shot(500.0, grey(50)), Shot(500.11, grey(100)), Shot(500.4, grey(200, (96, 96))):
        writer.write(shot, wait=True)
    writer.close()
    film = Film(tmp_path / "video.mp4")
    assert (film.next_t, film.seconds) == (0, 0.5)
    shots = list(iter(film.read, None))
    assert [shot.t for shot in shots] == [0, 0.1, 0.2, 0.3, 0.4]
    assert [s.frame.mean() for s in shots] == pytest.approx([50, 100, 100, 100, 200], abs=6)
    assert film.next_t is None


KILLED = """
import os, pathlib, signal, sys
import numpy as np
from hardware.cameras.film import FilmWriter
from hardware.cameras.frames import Shot
writer = FilmWriter(pathlib.Path(sys.argv[1]))
for n in range(100):
    writer.write(Shot(n / 10, np.full((48, 64, 3), 2 * n, np.uint8)), wait=True)
os.kill(os.getpid(), signal.SIGKILL)
"""


def test_a_killed_recording_plays_up_to_its_last_seconds(tmp_path):
    command = [sys.executable, "-c", KILLED, tmp_path / "video.mp4"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], check=False)
    assert done.returncode == -signal.SIGKILL
    shots = list(iter(Film(tmp_path / "video.mp4").read, None))
    assert len(shots) >= 80
    assert [s.frame.mean() for s in shots] == pytest.approx([20 * s.t for s in shots], abs=6)


def test_a_recording_of_version_1_still_plays(tmp_path):
    old = cv2.VideoWriter(str(tmp_path / "v.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, (64, 48))
    for level in 50, 100:
        old.write(grey(level))
    old.release()
    assert [shot.t for shot in iter(Film(tmp_path / "v.mp4").read, None)] == [0, 0.1]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_disk_is_named_and_holds_nobody_up():
    writer = FilmWriter(Path("/dev/full"))
    with pytest.raises(PartFailed, match="No space left"):
        for n in range(100):
            writer.write(Shot(n / 10, grey(n)), wait=True)
    with pytest.raises(PartFailed):
        writer.close()


def test_a_recording_that_cannot_be_written_says_so(tmp_path):
    writer = FilmWriter(tmp_path / "nowhere" / "video.mp4")
    writer.write(Shot(0, grey(0)))
    with pytest.raises(PartFailed, match="cannot be written"):
        writer.close()


@pytest.mark.parametrize(
    ("content", "named"),
    [(None, "no such file"), (b"", "not a video"), (b"x" * 999, "not a video")],
)
def test_a_bad_film_is_named_and_nothing_else_is_printed(tmp_path, capfd, content, named):
    if content is not None:
        (tmp_path / "video.mp4").write_bytes(content)
    with pytest.raises(PartFailed, match=named):
        Film(tmp_path / "video.mp4")
    assert capfd.readouterr().err == ""
