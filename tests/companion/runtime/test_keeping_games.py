"""Restarts, saved films, recordings and failures, through the real loop."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from companion.cli.main import main
from companion.game import Act, Console
from companion.replay.film_folder import DEMO_FILM
from companion.runtime.table_start import PlayOptions
from companion.storage import database_path, stored_game, stored_games
from hardware.events import Held
from referee.match import StartingPoint, Terms
from referee.rules.position import START
from simulation.players import DARK, LIGHT, moved
from simulation.sketches import SketchPerception, sketch
from simulation.watched import Watched
from tests.companion.runtime.test_films import BEGIN, Recording, deeds, make_film, press

POINT_MADE = moved(START, LIGHT, "8/5 6/5")


@pytest.fixture
def sketch_eyes(monkeypatch):
    monkeypatch.setattr(
        "companion.replay.film_folder.open_perception", lambda profile: SketchPerception()
    )


@pytest.fixture
def film(tmp_path, sketch_eyes):
    return make_film(tmp_path / "film", {0: START, 3: START}, [BEGIN, press(1, 6, 6)])


@pytest.mark.parametrize("terms", [Terms(length=7), Terms(money=True), Terms()])
@pytest.mark.parametrize("position", [START, POINT_MADE])
def test_the_same_command_after_a_restart_keeps_the_score(terms, position):
    start = StartingPoint(position, DARK)
    options = PlayOptions(terms=terms, overrides_saved_game=terms != Terms(), start=start)
    with Watched(options=options) as rig:
        rig.show(position)
        rig.press()
        rig.ask(Act.END_GAME, side=LIGHT, number=2)
    with Watched(options=options) as rig:
        rig.show(rig.snapshot.next_start)
        rig.press()
        assert (rig.snapshot.game.setup.number, rig.snapshot.game.setup.score) == (2, (2, 0))


@pytest.mark.parametrize("is_between_games", [False, True])
def test_a_saved_film_does_not_displace_an_unfinished_match(film, is_between_games):
    with Watched((5, 3), options=PlayOptions(terms=Terms(length=7))) as rig:
        rig.show(START)
        rig.press()
        if is_between_games:
            rig.ask(Act.END_GAME, side=DARK)
        game = rig.snapshot.game
    assert main(["replay", str(film), "--save"]) == 0
    with Watched() as rig:
        assert rig.snapshot.game == game
        rig.ask(Act.END_GAME, side=DARK)
        rig.show(START)
        rig.press()
    assert [stored.series for stored in stored_games()] == [1, 2, 1]


def test_a_saved_film_goes_on_at_a_table_that_has_nothing_else(film):
    assert main(["replay", str(film), "--save"]) == 0
    with Watched() as rig:
        assert rig.turn == (LIGHT, (6, 6))


def test_a_film_that_cannot_be_saved_is_an_error(film, capsys):
    database_path().mkdir(parents=True)
    assert main(["replay", str(film), "--save", "--json"]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n"), "games.sqlite" in output.err) == ("", 1, True)


def test_a_wait_that_ends_in_the_menu_replays_the_same_with_its_own_picture(
    tmp_path, home, sketch_eyes
):
    with Recording(tmp_path / "film", Terms(), 1) as rig:
        rig.turns(2)
        rig.show(moved(START, rig.turn[0], "24/10"))
        rig.press()
        rig.turns(1)
        rig.feed(sketch(None), 1.2)
        rig.press()
        rig.feed(sketch(None), 3)
        rig.table.loop.inbox.post(Held())
        rig.settle()
        assert np.array_equal(rig.snapshot.judged[1:], sketch(None)[1:])
        rig.press(1.1)
        rig.turns(1)
    live = stored_game()
    assert [each.kind for each in deeds(live.game)][-5:-3] == ["warned", "played"]
    shutil.rmtree(home)
    assert main(["replay", str(tmp_path / "film"), "--save"]) == 0
    assert (deeds(stored_game().game), stored_game().pictures) == (deeds(live.game), live.pictures)


def test_a_request_in_which_the_game_raises_is_not_accepted(monkeypatch):
    with Watched(mishaps=1) as rig:
        rig.begin()
        with monkeypatch.context() as patch:
            patch.setattr(Console, "_ask", lambda *_: 1 / 0)
            assert rig.ask(Act.PAUSE) == "failed"
        assert rig.ask(Act.PAUSE) is None


def test_a_forgotten_press_in_the_demos_film(capsys):
    events = Path(__file__).with_name("forgotten-press.events.jsonl")
    assert main(["replay", str(DEMO_FILM), "--events", str(events), "--json", "--save"]) == 0
    both, stood, last = map(json.loads, capsys.readouterr().out.splitlines()[2:])
    assert (both["verdict"], both["fault"]) == ("unsure", None)
    assert (stood["player"], stood["dice"], last["verdict"]) == ("dark", [3, 2], "legal")
    assert stored_game().game.plays == 3


@pytest.mark.parametrize(("version", "cube"), [({}, 2), ({"version": 1}, 2), ({"version": 2}, 1)])
def test_a_quick_press_takes_only_in_an_old_film(tmp_path, sketch_eyes, version, cube):
    setup = {"variant": {"name": "backgammon"}, "terms": {"length": 5}}
    events = [BEGIN | version | {"setup": setup}, press(1, 3, 1), press(4, 6, 2)]
    events += [{"t": 4.5, "event": "action", "action": "double"}, press(5.5, 6, 2)]
    folder = make_film(tmp_path / "film", {0: START, 2: None, 3: POINT_MADE, 7: POINT_MADE}, events)
    assert main(["replay", str(folder), "--save"]) == 0
    assert stored_game().game.standing.cube == cube
