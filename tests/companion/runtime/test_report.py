"""A wrong verdict, saved as a report and replayed."""

import contextlib
import json
import zipfile

import pytest

from companion.cli.main import main
from companion.replay.film_files import read_events
from companion.replay.film_folder import DEMO_FILM, film_perception, learn_board, open_video
from simulation.watched import Watched


@pytest.mark.slow
def test_a_report_holds_only_the_board_and_replays_to_the_same_verdicts(home, capsys):
    start, *presses = read_events(DEMO_FILM / "events.jsonl")
    dice = [(6, 1) if start.input.standing.player == "light" else (1, 6)]
    with contextlib.ExitStack() as opened:
        video = opened.enter_context(contextlib.closing(open_video(DEMO_FILM)))
        perception = opened.enter_context(film_perception(DEMO_FILM))
        learn_board(perception, DEMO_FILM, start.start)
        rig = opened.enter_context(Watched(perception=perception, roll=lambda: dice[0]))
        assert main(["report"]) == 2 and "nothing to report" in capsys.readouterr().err

        def run_film(to):
            while video.next_t <= to or rig.snapshot.is_deciding:
                shot = video.read()
                rig.feed(shot.frame, shot.t - rig.t)

        run_film(presses[0].t - 1.2)
        rig.press()
        for press in presses:
            run_film(press.t)
            dice[0] = press.input.dice
            rig.press(max(press.t - rig.t, 0))
            run_film(0)
            if objection := rig.snapshot.objection:
                break
        assert main(["report", "It", "was", "legal"]) == 0
    (path,) = (home / "reports").iterdir()
    assert str(path) in capsys.readouterr().out and path.stat().st_size < 3_000_000
    with zipfile.ZipFile(path) as report:
        summary = json.loads(report.read("report.json"))
        report.extractall(home / "film")
    assert (summary["said"], summary["fault"]) == ("It was legal", objection.ruling.fault)
    with contextlib.closing(open_video(home / "film")) as clip:
        assert clip.read().frame.size < rig.table.handle.frame.size
    assert main(["replay", str(path), "--json"]) == 0
    replies = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    *earlier, last = (reply for reply in replies if reply["verdict"])
    assert [reply["verdict"] for reply in earlier] == ["legal"] * 2
    assert (last["fault"], last["position"]) == (summary["fault"], summary["position"])


def test_with_no_referee_running_there_is_no_report(capsys):
    assert main(["report"]) == 2
    assert "no referee is running" in capsys.readouterr().err


def test_a_zip_that_is_no_report_is_refused(tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("notes.txt", "")
    assert main(["replay", str(tmp_path / "a.zip")]) == 2
    assert "a.zip is no report" in capsys.readouterr().err
