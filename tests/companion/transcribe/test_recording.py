"""Decoding video as phones make it, and as they damage it."""

import io
import re
import time

import av
import cv2
import numpy as np
import pytest

from companion.system.errors import BadInput
from companion.transcribe.clips import clip
from companion.transcribe.prefetch import prefetched
from companion.transcribe.progress import Progress
from companion.transcribe.recording import Recording
from tests.companion.transcribe.videos import write_video


def picture(t):
    """Red in the top-left corner, and a bar whose place tells the time."""
    made = np.full((96, 160, 3), 60, np.uint8)
    made[:24, :24] = 0, 0, 255
    made[48:, round(10 * t) : round(10 * t) + 4] = 255
    return made


def timed(seconds, rate=10):
    return [(n / rate, picture(n / rate)) for n in range(round(seconds * rate))]


def time_shown(frame):
    return np.flatnonzero(frame[80, :, 1] > 160)[0] / 10


@pytest.mark.parametrize(
    ("name", "rate", "options"),
    [
        ("a.mp4", 30, {}),
        ("a.MOV", 60, {"codec": "libx265"}),
        ("a b:c.mkv", 25, {"preset": "veryfast"}),
        ("a.ts", 10, {"preset": "veryfast"}),
    ],
)
def test_about_five_frames_a_second_come_with_their_times(tmp_path, name, rate, options):
    recording = Recording([write_video(tmp_path / name, timed(4, rate), rate=rate, **options)])
    shots = list(recording.shots(5))
    assert 18 <= len(shots) <= 22 and not recording.faults
    assert max(np.diff([shot.t for shot in shots])) < 0.41
    assert all(abs(time_shown(shot.frame) - shot.t) < 0.11 for shot in shots)


def test_twice_as_many_frames_come_while_more_are_wanted(tmp_path):
    recording, times = Recording([write_video(tmp_path / "a.mp4", timed(4))]), []
    for shot in recording.shots(5, wants_more=lambda: len(times) >= 5):
        times.append(shot.t)
    assert np.diff(times[:5]).mean() > 0.17 and np.diff(times[6:]).mean() < 0.11


def test_a_slow_reader_gets_the_same_frames_as_a_quick_one(tmp_path):
    recording = Recording([write_video(tmp_path / "a.mp4", timed(4))])

    def times_read(pause):
        times = []
        with prefetched(recording, 5, wants_more=lambda: 1 < times[-1] < 2) as shots:
            for shot in shots:
                times.append(shot.t)
                time.sleep(pause)
        return times

    assert times_read(0) == times_read(0.01) and len(times_read(0)) > 21


def test_frames_of_4k_are_scaled_down(tmp_path):
    path = write_video(tmp_path / "a.mov", [(0, np.zeros((2160, 3840, 3), np.uint8))])
    assert next(Recording([path]).shots(5)).frame.shape == (1440, 2560, 3)


def test_a_variable_frame_rate_keeps_its_times_and_shows_each_rest(tmp_path):
    times = [0, 0.05, 0.1, 0.9, 1.5, 1.55, 3, 3.4]
    path = write_video(tmp_path / "a.mov", [(t, picture(t)) for t in times], rate=30)
    shots = list(Recording([path]).shots(5))
    assert max(np.diff([shot.t for shot in shots])) < 0.6
    for shot in shots:
        assert time_shown(shot.frame) == pytest.approx(
            max(t for t in times if t <= shot.t), abs=0.06
        )


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_rotation_tag_is_obeyed(tmp_path, turns):
    shots = [(t, np.rot90(upright, -turns)) for t, upright in timed(1)]
    path = write_video(tmp_path / "a.mov", shots, rotation=90 * turns)
    frame = next(Recording([path]).shots(5)).frame
    assert frame.shape == (96, 160, 3) and frame[8, 8, 2] > 200 > frame[8, 8, 0]


@pytest.mark.parametrize(("transfer", "grey", "white"), [(16, 0.38, 0.58), (18, 0.38, 0.75)])
def test_hdr_grey_and_white_become_the_usual_levels(tmp_path, transfer, grey, white):
    signal = np.full((96, 160, 3), round(255 * grey), np.uint8)
    signal[:, 80:] = round(255 * white)
    # With fewer than three frames, x265 leaves their decoding times uninitialised.
    shots = [(tenth / 10, signal) for tenth in range(5)]
    path = write_video(tmp_path / "a.mov", shots, codec="libx265", transfer=transfer)
    frame = next(Recording([path]).shots(5)).frame
    assert 100 < frame[48, 40].mean() < 125 and 215 < frame[48, 120].mean() < 245


def test_time_runs_on_through_parts_and_can_be_entered_anywhere(tmp_path):
    recording = Recording([write_video(tmp_path / name, timed(3)) for name in ("a.mp4", "b.mov")])
    shots = list(recording.shots(5, start=4))
    assert (shots[0].t, time_shown(shots[0].frame)) == (4, 1) and shots[-1].t > 5.7
    assert recording.moment(4.5) == "0:01 of b.mov"


def test_a_file_that_is_cut_off_gives_what_it_has(tmp_path):
    path = write_video(tmp_path / "a.mp4", timed(10), index_first=True, g="1")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    recording = Recording([path])
    assert 4 < list(recording.shots(5))[-1].t < 6
    assert recording.faults == [f"{path} is cut off at 0:05 of 0:10"]


def test_damage_in_the_middle_is_passed_over(tmp_path):
    path = write_video(tmp_path / "a.mp4", timed(10), g="10")
    content = bytearray(path.read_bytes())
    content[len(content) // 2 : len(content) // 2 + 300] = bytes(300)
    path.write_bytes(content)
    recording = Recording([path])
    shots = list(recording.shots(5))
    assert 35 < len(shots) < 50 and shots[-1].t > 9.5
    assert all(abs(time_shown(shot.frame) - shot.t) < 0.11 for shot in shots)
    assert len(recording.faults) == 1 and "is damaged at 0:0" in recording.faults[0]


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.mp4", lambda good: b"", "is empty"),
        ("a.mp4", lambda good: b"hello " * 99, "is not a video"),
        ("a.txt", lambda good: b"hello\n" * 999, "is not a video"),
        ("a.mp4", lambda good: good[: len(good) // 2], "is cut off or damaged"),
        ("a.jpg", lambda good: cv2.imencode(".jpg", picture(0))[1].tobytes(), "is a picture"),
        ("a.heic", lambda good: good[:4] + b"ftypheic" + good[12:], "is a picture"),
    ],
)
def test_a_file_with_no_frames_is_refused_unless_another_part_has_some(tmp_path, name, make, cause):
    good, bad = write_video(tmp_path / "good.mp4", timed(2)), tmp_path / name
    bad.write_bytes(make(good.read_bytes()))
    with pytest.raises(BadInput, match=cause):
        Recording([bad])
    recording = Recording([bad, good])
    assert cause in recording.faults[0] and len(list(recording.shots(5))) == 10


def test_a_clip_shows_its_stretch_around_the_board(tmp_path):
    recording = Recording([write_video(tmp_path / "a.mp4", timed(6))])
    with av.open(io.BytesIO(clip(recording, 2, 4, (0, 0, 100, 0, 100, 96, 0, 96)))) as container:
        frames = [frame.to_ndarray(format="bgr24") for frame in container.decode(video=0)]
    assert frames[0].shape == (96, 120, 3)
    assert (time_shown(frames[0]), time_shown(frames[-1])) == (2, 4)


def test_the_time_left_counts_only_this_run(monkeypatch, capsys):
    now = [0.0]
    monkeypatch.setattr("tqdm.std.time", lambda: now[0])
    progress = Progress(1200)
    progress.show(300)
    now[0] += 40
    progress.show(600)
    progress.close()
    assert re.search(r"50% .* 10:00 of 20:00, 01:20 left", capsys.readouterr().err)
