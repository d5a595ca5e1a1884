import numpy as np
import pytest

from hardware.events import PartFailed
from hardware.film import Film, FilmWriter
from hardware.frames import Shot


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
