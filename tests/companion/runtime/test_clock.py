"""The clock through the whole loop: its options, a power cut, and a recording."""

import shutil
from contextlib import closing

import pytest

from companion.cli.main import main
from companion.runtime.clock_text import clock_line
from companion.runtime.loop import TableLoop
from companion.runtime.outlets import Outlet
from companion.runtime.table_start import PlayOptions, TableStart, table_start
from companion.settings import load_settings
from companion.storage import Store, stored_game
from hardware.events import Pressed
from referee.match import Terms
from simulation.players import DARK, LIGHT
from simulation.sketches import SketchPerception
from simulation.walk import RandomTable
from tests.companion.runtime.test_play_command import options


def thinking(folder, seconds, **terms):
    table = RandomTable(1, TableStart(Terms(length=3, clock=True, clock_delay=2, **terms)), folder)
    table.loop.step(Pressed())
    table.rest(10 * seconds)
    return table


def test_the_settings_and_the_options_set_it(home):
    assert options("--clock").terms == Terms(clock=True, clock_delay=12, clock_reserve=120)
    home.mkdir()
    (home / "settings.toml").write_text("[game]\nclock = true\nclock_reserve = 24")
    settings = load_settings()
    assert options(settings=settings).terms == Terms(clock=True, clock_reserve=24)
    assert not options("--no-clock", settings=settings).terms.clock
    assert options("--clock-delay", "0").terms == Terms(clock=True, clock_delay=0)


@pytest.mark.parametrize("option", ["--clock-delay=-1", "--clock-reserve=0", "--clock-delay=ten"])
def test_a_bad_time_is_one_line(option, capsys):
    assert main(["play", option]) == 2
    assert ["clock" in line for line in capsys.readouterr().err.splitlines()] == [True]


def test_a_power_cut_in_a_long_think_gives_back_at_most_five_seconds(tmp_path):
    table = thinking(tmp_path, 2 + 13)
    face = table.loop.handle.snapshot.clock
    thinker = face.turn
    assert (face.reserves[thinker], face.reserves[thinker.opponent]) == (347, 360)
    assert " 5:47 +0" in clock_line(face, ("", ""))
    for suffix in "", "-wal":
        shutil.copyfile(f"{table.path}{suffix}", tmp_path / f"cut.sqlite{suffix}")
    table.loop.close()

    store = Store(tmp_path / "cut.sqlite")
    start, timing = table_start(PlayOptions(), store, print), table.console.timing
    loop = TableLoop(
        start, SketchPerception(), Outlet(), roll=list, timing=timing, clock=float, store=store
    )
    with closing(loop):
        face = loop.console.timekeeper.face
    assert (face.turn, face.reserves[thinker], face.delay) == (thinker, 350, 0)


def test_a_loss_on_time_is_stored_and_replays_the_same(tmp_path, monkeypatch):
    table = thinking(tmp_path, 6, clock_reserve=1)
    table.loop.close()
    live = stored_game(path=table.path).game
    assert live.lost_on_time in (LIGHT, DARK)
    monkeypatch.setattr(
        "companion.replay.film_folder.open_perception", lambda profile: SketchPerception()
    )
    assert main(["replay", str(table.film), "--save"]) == 0
    replayed = stored_game().game
    assert [e.standing for e in replayed.entries] == [e.standing for e in live.entries]
