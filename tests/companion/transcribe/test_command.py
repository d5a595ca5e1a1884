"""`bgref transcribe`, from a video to lines, a match file and stored games."""

import contextlib
import json
from itertools import islice

import cv2
import numpy as np
import pytest

from companion.cli.main import main
from companion.storage import stored_game
from companion.transcribe.cache import Cache, folder_of
from companion.transcribe.recording import Recording
from referee.match.events import Played
from tests.companion.transcribe.noted import note_as_read, observations
from tests.companion.transcribe.videos import DEMO, write_video
from tests.referee.formats.gnubg import imported, needs_gnubg
from tests.shared import SHARED, needs_shared

DEMO_PLAYS = [("light", [5, 4], "legal"), ("dark", [3, 1], "legal")]


@pytest.fixture
def transcribe(capsys):
    def run(*arguments):
        status = main(["transcribe", *map(str, arguments), "--json"])
        out, said = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], said

    return run


def cached():
    return (folder_of(Recording([DEMO])) / "observations.jsonl").read_text()


def plays(lines):
    return [(n["player"], n["dice"], n["verdict"]) for n in lines if n["event"] == "play"]


@pytest.mark.slow
def test_after_ctrl_c_and_a_torn_line_it_goes_on_where_it_stopped(transcribe, monkeypatch):
    shown, stop = [], 18

    def show(progress, t):
        shown.append(t)
        if t > stop and min(shown[1:]) <= shown[0]:  # in the scan, which follows a survey
            raise KeyboardInterrupt

    monkeypatch.setattr("companion.transcribe.progress.Progress.show", show)
    status, lines, said = transcribe(DEMO)
    assert (status, lines) == (130, []) and "The same command goes on from 0:1" in said
    with (folder_of(Recording([DEMO])) / "observations.jsonl").open("a") as cache:
        cache.write('{"id": 99, "t": 1')
    shown, stop = [], 99
    status, lines, said = transcribe(DEMO)
    assert status == 0 and plays(lines) == DEMO_PLAYS
    assert 10 <= shown[0] <= 18 and f"Going on from 0:{int(shown[0])}" in said
    resumed = cached()
    shown.clear()
    assert transcribe(DEMO)[1] == lines and not shown
    transcribe(DEMO, "--afresh", "--match", 3)
    assert cached() == resumed


@pytest.mark.slow
def test_live_warns_of_the_slip_in_time(transcribe):
    status, lines, _ = transcribe(DEMO, "--live")
    (warning,) = (line for line in lines if line["event"] == "warning")
    assert status == 0 and plays(lines) == DEMO_PLAYS
    assert warning["player"] == "dark" and 15 < warning["t"] < 18


@pytest.mark.slow
def test_parts_from_a_camera_that_went_round_the_table_are_one_game(transcribe, tmp_path):
    shots = [(s.t, cv2.resize(s.frame, (1024, 768))) for s in Recording([DEMO]).shots(5)]
    first = write_video(tmp_path / "1.mov", [shot for shot in shots if shot[0] < 10.5], rate=5)
    later = [(t - 11, frame[::-1, ::-1][20:, 40:]) for t, frame in shots if t >= 11]
    status, lines, _ = transcribe(first, write_video(tmp_path / "2.mp4", later, rate=5))
    assert status == 0 and plays(lines) == DEMO_PLAYS


@pytest.mark.slow
def test_a_cut_off_video_keeps_the_turns_that_it_has(transcribe, tmp_path):
    video = tmp_path / "cut.mp4"
    video.write_bytes(DEMO.read_bytes()[: DEMO.stat().st_size // 2])
    for _ in ("read", "from the cache"):
        status, lines, said = transcribe(video, "-o", tmp_path / "a.mat")
        assert status == 2 and plays(lines) == DEMO_PLAYS[:1]
        assert "cut.mp4 is cut off at 0:1" in said.splitlines()[-1]
    assert "54: " in (tmp_path / "a.mat").read_text()


@pytest.mark.slow
def test_no_board_and_no_game_are_told_apart(transcribe, tmp_path):
    board = next(islice(Recording([DEMO]).shots(5), 1, None)).frame[::2, ::2]
    for picture, cause in (np.full_like(board, 120), "no backgammon board"), (board, "no game"):
        video = write_video(tmp_path / "a.mp4", [(n / 5, picture) for n in range(5)], rate=5)
        status, lines, said = transcribe(video, "-o", tmp_path / "a.mat")
        assert (status, lines) == (2, []) and cause in said and said.count("\n") == 1
    assert not (tmp_path / "a.mat").exists()


@needs_gnubg
def test_the_match_file_has_the_doubt_the_illegal_play_and_the_score(transcribe, tmp_path, capsys):
    note_as_read(DEMO, observations())
    terms = "--match", 7, "--score", 6, 2, "--crawford", "--names", "Åse", "Bo"
    status, lines, said = transcribe(DEMO, *terms, "-o", tmp_path / "a.mat")
    assert status == 0 and [line["sure"] for line in lines] == [True, True, False, True, True, True]
    assert "1 illegal play stood:\n  Game 1, 0:16: Bo 6-2" in said
    assert "1 open doubt" in said and "Game 1, 0:11: Åse" in said
    text = (tmp_path / "a.mat").read_text("utf-8")
    assert "In doubt at 0:11" in text
    info = imported(tmp_path, [text])[0]["games"][0]["info"]
    assert info["crawford"] and sorted((info["score-X"], info["score-O"])) == [2, 6]
    assert main(["check", str(tmp_path / "a.mat"), "--json"]) == 1
    (illegal,) = json.loads(capsys.readouterr().out)["illegal"]
    assert (illegal["move"], illegal["fault"]) == (2, "wrong-distance")
    transcribe(DEMO, *terms, "-o", tmp_path / "a.sgf")
    sgf = (tmp_path / "a.sgf").read_text("utf-8")
    assert sgf.startswith("(;FF[4]GM[6]") and "CrawfordGame" in sgf and "C[Video 0:" in sgf


def test_a_stored_match_knows_each_plays_moment_and_is_stored_once(transcribe):
    note_as_read(DEMO, observations())
    for _ in range(2):
        _, lines, said = transcribe(DEMO, "--save")
        assert said.endswith("Stored as game 1\n")
    game = stored_game(1).game
    times = [entry.event.t for entry in game.line if isinstance(entry.event, Played)]
    assert [game.setup.moment_in_video(t) for t in times] == [(str(DEMO), n["t"]) for n in lines]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.mp4"], "no such file"),
        ([DEMO], "given twice"),
        (["-o", DEMO], "is the video"),
        (["-o", "nowhere/a.mat"], "no such folder"),
        (["--match", 5, "--score", 5, 0], "cannot stand at 5-0"),
        (["--match", -1], "a match is from 1"),
        (["--match", 5, "--crawford"], "--crawford needs"),
        (["--live", "--review"], "not allowed"),
    ],
)
def test_bad_options_are_refused_before_the_long_work(transcribe, arguments, cause):
    status, _, said = transcribe(DEMO, *arguments)
    assert status == 2 and cause in said and said.count("\n") == 1
    assert not folder_of(Recording([DEMO])).exists()


@pytest.mark.parametrize(
    ("content", "cause"), [("{", "damaged"), ('{"format": 2, "answers": []}', "newer bgref")]
)
def test_answers_that_cannot_be_read_are_left_alone(transcribe, content, cause):
    note_as_read(DEMO, observations())
    answers = folder_of(Recording([DEMO])) / "answers.json"
    answers.write_text(content)
    status, _, said = transcribe(DEMO)
    assert status == 2 and cause in said and answers.read_text() == content


def test_answers_of_format_1_hold(transcribe):
    note_as_read(DEMO, observations())
    answer = '{"t": 12.0, "kind": "play", "player": "light", "dice": [4, 1], "position": null}'
    content = f'\ufeff{{"format": 1,\r\n"answers": [{answer}]}}\r\n'
    (folder_of(Recording([DEMO])) / "answers.json").write_bytes(content.encode())
    line = transcribe(DEMO)[1][2]
    assert (line["dice"], line["sure"]) == ([4, 1], True)


def test_a_cache_that_other_code_wrote_is_dropped_and_one_in_use_is_refused(transcribe):
    note_as_read(DEMO, observations())
    path = folder_of(Recording([DEMO])) / "observations.jsonl"
    path.write_text(path.read_text().replace('"code":"', '"code":"0', 1))
    with contextlib.closing(Cache(path.parent)) as cache:
        assert not cache.observations and not cache.bookmark.is_end
        assert "another bgref is transcribing" in transcribe(DEMO)[2]


@needs_shared
@pytest.mark.slow
def test_a_start_in_mid_game_and_a_blackout_spoil_nothing_else(transcribe, monkeypatch):
    folder, shots = SHARED / "videos" / "video-13", Recording.shots

    def stretch(recording, rate, start=0, wants_more=None):
        for shot in shots(recording, rate, 104.5):
            if shot.t > 206:
                return
            shot.frame[:] *= not 150 < shot.t < 180
            yield shot

    monkeypatch.setattr(Recording, "shots", stretch)
    lines = transcribe(folder / "video.mp4", "--match", 7)[1]
    truths = map(json.loads, (folder / "truth.jsonl").read_text().splitlines())
    for truth in (t for t in truths if t["event"] == "play" and 106 < t["t"] < 205):
        line = min(lines, key=lambda line: abs(line["t"] - truth["t"]))
        if not 149 < truth["t"] < 190:
            assert line["sure"] and line["position"]["dark"] == truth["position"]["dark"]
            assert line["position"]["light"] == truth["position"]["light"]
    doubts = [line["t"] for line in lines if not line["sure"]]
    assert doubts and min(doubts) > 145 and max(doubts) < 190
