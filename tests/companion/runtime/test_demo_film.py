"""The whole path, with the real perception and the film that ships."""

import contextlib
import json
import signal
import subprocess
import sys

import pytest

from companion.cli.main import main
from companion.game import Press
from companion.replay.film_files import read_events
from companion.replay.film_folder import DEMO_FILM, film_perception, learn_board, open_video
from simulation.watched import Watched
from tests.hardware.helpers import eventually


@pytest.mark.slow
def test_plays_own_loop_lights_and_speaks_a_legal_play_an_illegal_one_and_its_correction():
    start, *events = read_events(DEMO_FILM / "events.jsonl")
    presses = [event.input for event in events if isinstance(event.input, Press)]
    opening = (6, 1) if start.input.standing.player == "light" else (1, 6)
    dice, steps = [opening], []
    with (
        contextlib.closing(open_video(DEMO_FILM)) as video,
        film_perception(DEMO_FILM) as perception,
    ):
        learn_board(perception, DEMO_FILM, start.start)
        with Watched(perception=perception, roll=lambda: dice[0]) as rig:

            def run_film(*, to=0.0):
                while video.next_t is not None and (video.next_t <= to or rig.snapshot.is_deciding):
                    shot = video.read()
                    rig.feed(shot.frame, shot.t - rig.t)

            run_film(to=presses[0].t - 1.2)
            rig.press()
            run_film()
            for press in presses:
                run_film(to=press.t)
                was_green, before, dice[0] = rig.pin("green").state, rig.turn, press.dice
                rig.press(max(press.t - rig.t, 0))
                run_film()
                player, shown = rig.turn
                rig.expect_dice(shown)
                assert rig.pin(f"turn_{player}").state
                if rig.snapshot.objection:
                    rig.expect_lamp("red")
                    assert rig.turn == before
                else:
                    assert (shown, rig.pin("red").state) == (press.dice, 0)
                steps.append((bool(was_green), rig.spoken[-1]))
    assert steps[:5] == [
        (False, "Dark, five four."),
        (True, "Light, double twos."),
        (True, "Dark, three two."),
        (False, "Dark, nine to five is four. You have a three."),
        (True, "Light, four three."),
    ]
    assert "That is legal now." in rig.spoken


def test_the_fast_demo_catches_the_illegal_play_and_stores_nothing(capsys, home):
    assert main(["demo", "--fast"]) == 0
    output = capsys.readouterr()
    assert ("[GREEN]" in output.out, "[RED]" in output.out, output.err) == (True, True, "")
    assert output.out.endswith(" legal, 1 illegal.\n")
    assert not home.exists()


@pytest.mark.slow
def test_on_a_laptop_the_space_bar_rolls_and_sigterm_leaves_a_film(tmp_path, capsys):
    command = [sys.executable, "-m", "companion", "play", "--film", str(DEMO_FILM)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command += ["--port", "0"]
    with subprocess.Popen([*command, "--record", tmp_path / "film"], text=True, **pipes) as play:
        try:
            next(line for line in play.stdout if "press to roll" in line)
            play.stdin.write(" ")
            play.stdin.flush()
            next(line for line in play.stdout if "dice:" in line)
            eventually((tmp_path / "film" / "start.jpg").exists)
        finally:
            play.send_signal(signal.SIGTERM)
        errors = play.communicate(timeout=30)[1]
    assert (play.returncode, errors) == (0, "bgref: pins: this computer has no GPIO pins\n")
    assert main(["replay", str(tmp_path / "film"), "--json"]) == 0
    first_roll = read_events(DEMO_FILM / "events.jsonl")[1].input.dice
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["dice"] == list(first_roll)
