"""A damaged file costs no more than the rows that are gone, and saving goes on."""

import json
import random
import shutil
import types
from contextlib import closing

import pytest

from benchmarks.damage import outcomes
from companion.cli.doctor import software
from companion.cli.main import main
from companion.game import Act
from companion.storage import (
    Store,
    Trouble,
    check_database,
    damaged_games,
    database_path,
    stored_game,
    stored_games,
    warning_picture,
)
from companion.storage.salvage import damaged_files
from referee.match import game_record
from referee.rules.position import START
from simulation.players import Players
from simulation.watched import Watched
from tests.companion.storage.helpers import (
    PAGE,
    PICTURE,
    change,
    games,
    overwrite,
    save,
    store_games,
    store_version_1,
    zero_page_with,
)

HARMLESS_TO_GAMES = {
    "a page of a picture": lambda: zero_page_with(PICTURE[9000:9050]),
    "the first page": lambda: overwrite(0, bytes(PAGE)),
    "the root of the entries": lambda: overwrite(2 * PAGE, b"\xff" * 600),
    "their index": lambda: overwrite(3 * PAGE, bytes(PAGE)),
    "a column's name": lambda: overwrite(database_path().read_bytes().index(b"setup TEXT"), b"z"),
    "the application's id": lambda: change("PRAGMA application_id = 0"),
}
BAD_ROWS = [
    "UPDATE entries SET entry = '[]' WHERE game = 1 AND number = 4",
    "UPDATE entries SET entry = replace(entry, 'side', CAST(x'73ff6465' AS TEXT)) WHERE game = 1",
    "UPDATE entries SET entry = replace(entry, 'rolled', 'rolles') WHERE game = 1",
    "DELETE FROM entries WHERE game = 1 AND number = 0",
    "UPDATE games SET setup = '{' WHERE id = 1",
]


@pytest.mark.parametrize("harm", HARMLESS_TO_GAMES)
def test_the_file_is_set_aside_every_game_is_salvaged_and_saving_goes_on(harm):
    table, before = store_games(), games()
    HARMLESS_TO_GAMES[harm]()
    damaged = database_path().read_bytes()
    assert software.storage().state == "failed"
    with closing(Store()) as store:
        assert store.resume() == table.game
        salvage = store.take_salvage()
        table.play_legally()
        save(store, table)
    assert (salvage.games, salvage.with_gaps, store.failure) == (3, (), None)
    assert salvage.damaged_file.read_bytes() == damaged
    assert games() == [*before[:2], table.game]
    assert warning_picture(3, 2) == (None if "picture" in harm else PICTURE)
    assert "games-damaged-1" in software.storage().detail


@pytest.mark.parametrize("statement", BAD_ROWS)
def test_a_bad_row_hides_no_game_is_reported_and_can_be_repaired(statement, capsys):
    store_games()
    before = games()
    change(statement)
    assert main(["games", "--json"]) == 0
    output = capsys.readouterr()
    assert [json.loads(line)["damaged"] for line in output.out.splitlines()] == [True, False, False]
    assert "game 1 is damaged" in output.err
    assert software.storage().detail.endswith("games.sqlite: 1")
    assert main(["repair"]) == main(["export", "1"]) == 0
    assert "3 games were salvaged, with something lost from game 1" in capsys.readouterr().out
    assert (games()[1:], software.storage().state) == (before[1:], "ok")


def test_a_game_with_nothing_left_is_left_out(capsys):
    store_games()
    change("UPDATE entries SET entry = '' WHERE game = 2")
    assert (len(games()), damaged_games()) == (2, [2])
    assert main(["export", "2"]) == 2
    assert "game 2 cannot be read" in capsys.readouterr().err


def test_repair_leaves_a_sound_file_alone(capsys):
    store_games()
    assert main(["repair"]) == 0
    assert (capsys.readouterr().out, damaged_files(database_path())) == (
        "Nothing is damaged.\n",
        [],
    )


def test_the_game_under_way_goes_on_over_a_gap():
    table = store_games()
    change("DELETE FROM entries WHERE game = 3 AND number BETWEEN 10 AND 20")
    with closing(Store()) as store:
        assert store.resume().standing == table.standing
        assert store.take_salvage().with_gaps == (3,)
        table.play_legally()
        save(store, table)
    assert (stored_game().game.standing, damaged_games()) == (table.standing, [])


def test_games_whose_list_is_lost_keep_their_plays():
    store_games()
    before = [(game.plays, game.standing) for game in games()]
    overwrite(PAGE, bytes(PAGE))
    assert main(["repair"]) == 0
    assert [(game.plays, game.standing) for game in games()] == before


def test_version_1_is_salvaged_too():
    store_version_1()
    before = games()
    overwrite(0, bytes(100))
    assert (main(["repair"]), games()) == (0, before)


def test_what_is_only_in_the_log_is_salvaged(tmp_path, store):
    save(store, table := Players.at(START, (3, 1)))
    for suffix in "", "-wal":  # as a power cut leaves them
        shutil.copyfile(f"{database_path()}{suffix}", tmp_path / f"cut.sqlite{suffix}")
    with (tmp_path / "cut.sqlite-wal").open("r+b") as log:
        log.seek(32 + 24)
        log.write(bytes(PAGE))
    (tmp_path / "cut.sqlite").write_bytes(b"\xff" * PAGE)
    with closing(Store(tmp_path / "cut.sqlite")) as restarted:
        assert restarted.resume() == table.game


def test_damage_during_play_costs_the_game_in_play_nothing(writers):
    table = store_games()
    with closing(Store()) as store:
        store.resume()
        overwrite(2 * PAGE, bytes(PAGE))
        overwrite(database_path().stat().st_size - PAGE, bytes(PAGE))
        writers[-1].execute("PRAGMA shrink_memory")
        table.play_legally()
        save(store, table)
        assert store.take_salvage()
    assert games()[2:] == [table.game]


def test_a_repair_during_play_loses_no_later_move():
    table = store_games()
    change(BAD_ROWS[0])
    with closing(Store()) as store:
        store.resume()
        assert main(["repair"]) == 0
        table.play_legally()
        save(store, table)
        assert games()[2:] == [table.game]
    assert (check_database(), damaged_games()) == (3, [])


def test_with_no_room_to_salvage_the_file_stays_and_entries_wait(monkeypatch):
    store_games()
    overwrite(0, bytes(PAGE))
    damaged, table = database_path().read_bytes(), Players.at(START, (3, 1))
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda path: types.SimpleNamespace(free=0))
        save(store := Store(), table)
    assert (store.failure.trouble, database_path().read_bytes()) == (Trouble.FULL, damaged)
    store.close()
    assert games()[3:] == [table.game]


def test_the_players_are_told(capsys):
    store_games()
    zero_page_with(PICTURE[9000:9050])
    with Watched() as rig:
        rig.show(START)
        rig.expect_speech("I have rescued what could be read")
    assert "3 games were salvaged" in capsys.readouterr().err


@pytest.mark.slow
def test_whatever_is_spoilt_saving_goes_on_and_only_its_own_entries_are_lost():
    store_games()
    sound, before, chance = database_path().read_bytes(), games(), random.Random(7)
    harms = [(page, bytes(PAGE)) for page in range(0, len(sound), PAGE)]
    harms += [(page + chance.randrange(12), chance.randbytes(1)) for page, _ in harms]
    for offset, data in harms:
        shutil.rmtree(database_path().parent)
        database_path().parent.mkdir()
        database_path().write_bytes(sound)
        overwrite(offset, data)
        with closing(Store()) as store:
            save(store, table := Players.at(START, (3, 1)))
        *old, new = games()
        assert (store.failure, new) == (None, table.game), offset
        lost = sum(len(game.entries) for game in before) - sum(len(game.entries) for game in old)
        assert lost <= sound[offset // PAGE * PAGE :][:PAGE].count(b'{"kind"'), offset


CHANGED_DIE = "UPDATE entries SET entry = replace(entry, '[3,1]', '[3,2]') WHERE game = 1"
LAST_MOVES = "DELETE FROM entries WHERE game = 3 AND number > 40"


@pytest.mark.parametrize("repaired", [False, True])
@pytest.mark.parametrize(
    "statement",
    [CHANGED_DIE, LAST_MOVES, *BAD_ROWS[3:], "DELETE FROM games WHERE id = 2"],
)
def test_a_good_copy_mends_a_bad_one(statement, repaired, tmp_path, capsys):
    store_games()
    before = list(stored_games())
    assert main(["backup", str(tmp_path / "b.zip")]) == 0
    change(statement)
    assert len(damaged_games()) == 1
    assert not repaired or main(["repair"]) == 0
    assert main(["restore", str(tmp_path / "b.zip")]) == 0
    assert (list(stored_games()), damaged_games()) == (before, [])
    assert "Mended from the backup: 1 game" in capsys.readouterr().out


def test_a_changed_die_accuses_nobody(tmp_path):
    table = Players.at(START, (3, 1))
    for _ in range(4):
        table.play_legally()
    with closing(Store()) as store:
        save(store, table)
    change(CHANGED_DIE)
    assert main(["export", "-o", str(tmp_path / "m.mat")]) == 0
    assert "was damaged" in (tmp_path / "m.mat").read_text()
    assert main(["check", str(tmp_path / "m.mat")]) == 0


def test_a_salvage_says_when_the_last_moves_are_lost(capsys):
    store_games()
    change(LAST_MOVES)
    assert main(["repair"]) == 0
    assert "the last moves of game 3 are lost" in capsys.readouterr().out


def test_a_gap_is_filled_after_the_table_has_played_on(tmp_path):
    table = store_games()
    assert main(["backup", str(tmp_path / "b.zip")]) == 0
    change("DELETE FROM entries WHERE game = 3 AND number BETWEEN 10 AND 20")
    with closing(Store()) as store:
        store.resume()
        table.play_legally()
        save(store, table)
    assert main(["restore", str(tmp_path / "b.zip")]) == 0
    assert game_record(stored_game(3).game) == game_record(table.game)
    assert (len(games()), stored_game(3).has_gaps) == (3, False)


@pytest.mark.slow
def test_single_changed_bytes_are_harmless_or_reported_and_mended():
    found = set(outcomes(changes=150, seed=2))
    assert found == {"harmless", "reported, and mended", "reported, and no game lost anything"}


def test_a_card_that_spoils_every_file_holds_nobody_up_and_still_loses_no_move(writers):
    table = store_games()
    with closing(Store()) as store:
        store.resume()
        for _ in range(5):
            if not store.failure:
                writers[-1].executescript("PRAGMA wal_checkpoint(TRUNCATE); PRAGMA shrink_memory")
                overwrite(PAGE, bytes(PAGE))
            table.wait(1)
            table.ask(Act.PAUSE)
            table.ask(Act.RESUME)
            save(store, table)
        assert (store.failure.trouble, len(damaged_files(database_path()))) == (Trouble.DAMAGED, 3)
    assert games()[-1] == table.game
