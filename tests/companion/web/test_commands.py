"""`play` and `demo` serve the page, and go on without it."""

import contextlib
import io
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import uvicorn

from companion.cli.main import main
from companion.game import Act
from companion.replay.demo_guide import DemoGuide
from companion.replay.film_folder import DEMO_FILM
from companion.settings.schema import PageSettings
from companion.web import opening, server
from companion.web.keys import key_path, stored_key
from simulation.players import DARK
from simulation.watched import Watched
from tests.companion.web.served import LEGAL, states_in
from tests.hardware.helpers import eventually


def link_named_in(output):
    return Path(re.search(r"is in (.*link\.txt)", output)[1]).read_text().strip()


@contextlib.contextmanager
def running(*args, **environment):
    """Answers the key in the file that it names, and a client that has it. No key is printed."""
    command = [sys.executable, "-m", "companion", *args, "--port", "0"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, env=os.environ | environment, **pipes) as process:
        try:
            line = next(line for line in process.stdout if "The page is at" in line)
            port, key = re.search(r":(\d+)/#\w+=(.*)", link_named_in(line)).groups()
            url = f"http://127.0.0.1:{port}/"
            headers = {"Authorization": f"Bearer {key}"}
            with httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=30) as http:
                yield key, http
        finally:
            process.send_signal(signal.SIGTERM)
            rest = process.communicate(timeout=30)[0]
    assert process.returncode == 0 and key not in line + rest


def test_play_serves_its_button_on_loopback_with_the_stored_key():
    with running("play", "--film", str(DEMO_FILM)) as (key, http):
        assert key == stored_key(key_path())
        assert http.post("/api/press").json()["accepted"]
        assert http.get("/api/state").json()["dice"] == [4, 5]


@pytest.mark.slow
def test_the_demo_has_its_own_history_and_can_be_played_again(home):
    with (
        running("demo", BGREF_KEY="sesame") as (key, http),
        http.stream("GET", "/api/events") as stream,
    ):
        states = states_in(stream)
        assert next(state for state in states if state["game"])["demo"]["is_waiting"]
        assert http.post("/api/demo", json={"step": "go-on"}).is_success
        next(state for state in states if state["dice"] == [4, 5])
        assert http.post("/api/rewind").is_success
        next(state for state in states if state["game"]["id"] == 2 and state["dice"] == [4, 5])
        assert [game["id"] for game in http.get("/api/games").json()["games"]] == [2, 1]
    assert (key, home.exists()) == ("sesame", False)


def test_the_fast_demo_serves_nothing(monkeypatch, capsys):
    monkeypatch.setattr(socket.socket, "bind", lambda *_: pytest.fail("it listened"))
    assert main(["demo", "--fast", "--port", "0"]) == 0
    assert "http" not in capsys.readouterr().out


@pytest.mark.parametrize("port", ["65536", "-1", "http"])
def test_a_bad_port_gets_one_line(port, capsys):
    assert main(["demo", "--port", port]) == 2
    assert re.fullmatch(r".*a port is a number from 0 to 65535.*\n", capsys.readouterr().err)


@contextlib.contextmanager
def table_with_page(port=0, **options):
    with Watched((6, 1), (3, 1)) as rig:
        settings = PageSettings(host="127.0.0.1", port=port)
        with opening.open_page(rig.table.loop, rig.table.outlet, settings, **options):
            yield rig


def assert_play_goes_on_without_a_page(rig):
    rig.begin()
    rig.show(LEGAL)
    rig.press()
    assert rig.turn == (DARK, (6, 5))
    rig.ask(Act.PAIR)
    rig.expect_speech("The page is not running.")


def test_a_port_that_is_taken_is_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with table_with_page(port) as rig:
            assert_play_goes_on_without_a_page(rig)
    assert capsys.readouterr().err == (
        f"bgref: no page, but play goes on: cannot listen on 127.0.0.1, port {port} "
        "(Address already in use); see --host and --port\n"
    )


def test_a_server_that_fails_is_one_line(capsys, monkeypatch):
    async def fail(*_):
        raise RuntimeError("worn out")

    monkeypatch.setattr(uvicorn.Server, "serve", fail)
    with table_with_page() as rig:
        eventually(lambda: rig.table.handle.pairing is None)
        assert_play_goes_on_without_a_page(rig)
    line = "bgref: the page has stopped, and play goes on: RuntimeError: worn out\n"
    assert capsys.readouterr().err == line


def test_a_damaged_key_file_still_gives_a_page(home, capsys):
    home.mkdir()
    key_path().write_text("{")
    with table_with_page() as rig:
        assert "#key=" in link_named_in(rig.screen.getvalue())
    assert "damaged" in capsys.readouterr().err and key_path().read_text() == "{"


@pytest.mark.parametrize("for_camera", [False, True])
def test_where_phones_can_reach_it_the_qr_code_fits_a_screen_of_80_by_24(monkeypatch, for_camera):
    monkeypatch.setattr(server.PageServer, "reaches_phones", True)
    monkeypatch.setattr(Watched, "screen", property(lambda _: screen, lambda *_: None), False)
    screen = type("Screen", (io.StringIO,), {"isatty": lambda _: True})()
    for name, value in {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}.items():
        monkeypatch.setenv(name, value)
    with table_with_page(for_camera=for_camera) as rig:
        rig.begin()
    rows = re.sub(r"\x1b\[[\d;]*\w", "", screen.getvalue().rpartition("\x1b[H")[2]).splitlines()
    assert len(rows) < 24 and max(map(len, rows)) <= 80
    assert sum(bool({*"█▀▄"} & {*row}) for row in rows) == 16 and "#key=" in rows[-2]


def test_a_page_that_comes_late_gets_the_whole_tour():
    guide = DemoGuide()
    guide.go_on()
    guide.attend()
    assert guide.wants_rewind
    guide.begin_again()
    guide.go_on()
    guide.attend()
    assert (guide.stage.step, guide.wants_rewind) == ("playing", False)
