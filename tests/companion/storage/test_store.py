"""Nothing that was stored is lost, whatever happens to the disk."""

import json
import resource
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.game import Act
from companion.storage import (
    Store,
    Trouble,
    check_database,
    database_path,
    match_record,
    stored_game,
    stored_games,
    warning_picture,
)
from companion.system.errors import BadInput
from referee.match.record import Result
from referee.rules.position import START
from simulation.players import DARK, LIGHT, Players, moved
from simulation.watched import Watched
from tests.companion.storage.helpers import change, eventful_match, save, store_version_1


def test_games_come_back_exactly(store):
    table, first = eventful_match()
    save(store, table)
    assert [stored.game for stored in stored_games()] == [first, table.game]
    with closing(Store()) as restarted:
        assert restarted.resume() == table.game
        table.play_legally()
        save(restarted, table)
    assert stored_game().game == table.game


def test_open_questions_about_the_position_come_back(store):
    table = Players.at(START, (3, 1))
    table.move("13/10")
    table.press()
    table.ask(Act.WAS_LEGAL)
    assert table.game.alternatives()
    table.camera(False)
    table.press()
    save(store, table)
    assert stored_game(1).game == table.game


def test_the_match_record_holds_the_whole_match_and_no_other(store):
    save(store, eventful_match()[0])
    save(store, Players.at(START, (3, 1)))
    record = match_record(2)
    assert (record.names, record.length, record.score) == (("Åse", "O'Neil"), 5, (2, 0))
    assert [(game.id, game.first_plays) for game in record.games] == [(1, LIGHT), (2, DARK)]
    assert [game.id for game in match_record().games] == [3]
    for missing in (0, 4, 10**30):
        with pytest.raises(BadInput, match="there is no game"):
            match_record(missing)


def test_the_oldest_pictures_make_way_and_their_warnings_stay():
    table = Players.at(START, (3, 1))
    with closing(Store(picture_bytes=2500)) as store:
        for number, play in enumerate(("13/7", "13/4", "24/16")):
            table.show(moved(START, LIGHT, play))
            table.press()
            save(store, table)
            store.save_picture(bytes([number]) * 1000)
    stored = stored_game()
    warnings = [n for n, entry in enumerate(stored.game.entries) if entry.event.kind == "warned"]
    assert [warning_picture(1, n) for n in warnings] == [None, b"\1" * 1000, b"\2" * 1000]
    assert stored.pictures == set(warnings[1:])


def test_a_full_disk_keeps_what_was_stored_and_catches_up_later(writers, store):
    table = Players.at(START, (3, 1))
    save(store, table)
    writers[-1].execute("PRAGMA max_page_count = 1")
    while store.failure is None:
        before = table.game
        table.play_legally()
        save(store, table)
    assert (store.failure.trouble, stored_game().game) == (Trouble.FULL, before)
    table.play_legally()
    save(store, table)
    writers[-1].execute("PRAGMA max_page_count = 100000")
    store.save(())
    assert (store.failure, stored_game().game) == (None, table.game)


def test_a_restart_on_a_full_disk_still_brings_the_game_back():
    table = Players.at(START, (3, 1))
    with closing(Store()) as store:
        save(store, table)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))  # no file can grow
    try:
        store = Store()
        resumed, failure = store.resume(), store.failure
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (resumed, failure.trouble) == (table.game, Trouble.FULL)
    table.play_legally()
    with closing(store):
        save(store, table)
    assert stored_game(1).game == table.game


def test_a_newer_database_is_named_and_left_untouched(capsys):
    with closing(Store()) as store:
        save(store, eventful_match()[0])
    change("PRAGMA user_version = 4")
    before = database_path().read_bytes()
    with closing(Store()) as store:
        assert store.resume() is None
        save(store, Players.at(START, (3, 1)))
        assert store.failure.trouble is Trouble.NEWER
    assert main(["games"]) == main(["repair"]) == 2
    assert capsys.readouterr().err.count("update bgref\n") == 2
    assert database_path().read_bytes() == before


def test_a_home_that_cannot_be_made_is_tried_again():
    database_path().parent.write_text("a file is in the way")
    table = Players.at(START, (3, 1))
    with closing(Store()) as store:
        save(store, table)
        assert store.failure.trouble is Trouble.UNUSABLE
        database_path().parent.unlink()
        store.save(())
    assert stored_game().game == table.game


def test_version_1_is_still_read():
    store_version_1()
    first, second = (stored.game for stored in stored_games())
    assert (first.plays, first.standing.result) == (2, Result(LIGHT, 2))
    assert (second.setup.name(DARK), second.score(DARK), second.standing.dice) == ("Åse", 2, (2, 4))


def test_games_lists_them(store, capsys):
    assert (main(["games", "--json"]), capsys.readouterr().out) == (0, "")
    save(store, eventful_match()[0])
    main(["games", "--json"])
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    keys = ("id", "variant", "plays", "player", "dice", "winner")
    assert [[line[key] for key in keys] for line in lines] == [
        [1, "backgammon", 2, None, None, "light"],
        [2, "backgammon", 0, "dark", [2, 4], None],
    ]
    assert lines[1]["position"]["light"] == list(START.light)
    main(["games"])
    assert "Åse won two points (Åse 2, O'Neil 0)" in capsys.readouterr().out


def test_reading_creates_nothing():
    assert (check_database(), list(stored_games())) == (0, [])
    assert not database_path().parent.exists()


@pytest.mark.slow
def test_kills_at_random_moments_lose_nothing():
    command = [sys.executable, "-m", "benchmarks.kills", "--kills", "20"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "0 were lost; 0 rolls changed" in done.stdout


def test_a_changed_result_of_an_earlier_game_is_stored_after_a_restart():
    with closing(Store()) as store:
        save(store, eventful_match()[0])
    with Watched() as rig:
        assert rig.ask(Act.CHANGE_RESULT, side=LIGHT, number=2, game=1) is None
    assert [game.score for game in match_record().games] == [(0, 0), (4, 0)]
