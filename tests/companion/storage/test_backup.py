"""`bgref backup` and `bgref restore`."""

import json
import os
import shutil
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.storage import Store, database_path, stored_games, warning_picture
from companion.system.home import home_folder
from companion.system.lock import claim_home
from referee.rules.position import START
from simulation.players import Players
from tests.companion.storage.helpers import (
    PICTURE,
    change,
    games,
    save,
    store_games,
    store_version_1,
    zero_page_with,
)
from tests.companion.web.served import Served

FILES = {"board.json": "{}", "settings.toml": "speech.volume = 5", "menu-choices.json": "{}"}


@pytest.fixture
def table():
    table = store_games()
    for name, text in (FILES | {"page-key.json": "secret"}).items():
        (home_folder() / name).write_text(text)
    return table


@pytest.fixture
def backup(table, tmp_path):
    assert main(["backup", str(tmp_path / "b.zip")]) == 0
    return tmp_path / "b.zip"


@pytest.fixture
def new_home(tmp_path, monkeypatch):
    return lambda: monkeypatch.setenv("BGREF_HOME", tempfile.mkdtemp(dir=tmp_path) + "/home")


def restore(path):
    return main(["restore", str(path)])


def resumed():
    with closing(Store()) as store:
        return store.resume()


def home_files():
    return {p.name: p.read_bytes() for p in home_folder().iterdir() if p.stat().st_size}


def test_everything_but_the_key_comes_back_in_an_empty_home(table, backup, new_home, capsys):
    before = list(stored_games())
    new_home()
    assert restore(backup) == 0
    assert "Restored 3 games, the board and the settings" in capsys.readouterr().out
    assert set(home_files()) == {*FILES, "games.sqlite"}
    assert {name: (home_folder() / name).read_text() for name in FILES} == FILES
    assert (list(stored_games()), warning_picture(3, 2), resumed()) == (before, PICTURE, table.game)


def test_a_backup_during_play_has_the_latest_move(table, tmp_path, new_home):
    with closing(Store()) as store:
        store.resume()
        table.play_legally()
        save(store, table)
        assert main(["backup", str(tmp_path)]) == 0
    new_home()
    assert restore(next(tmp_path.glob("bgref-backup-*.zip"))) == 0
    assert resumed() == table.game


def test_a_used_home_keeps_its_games_its_game_under_way_and_its_settings(backup, new_home):
    backed_up = games()
    new_home()
    with closing(Store()) as store:
        save(store, own := Players.at(START, (6, 5)))
    (home_folder() / "settings.toml").write_text("mine")
    for _ in range(2):
        assert restore(backup) == 0
        assert (games(), resumed()) == ([own.game, *backed_up], own.game)
    assert [(stored.id, stored.series) for stored in stored_games()] == [
        (1, 1),
        (2, 2),
        (3, 2),
        (4, 4),
    ]
    assert warning_picture(4, 2) == PICTURE
    aside = [path.read_text() for path in home_folder().glob("*before-restore*")]
    assert aside == ["mine"]


def test_an_older_backup_takes_no_move_back_and_a_newer_one_adds_its_moves(
    table, backup, tmp_path, new_home
):
    with closing(Store()) as store:
        store.resume()
        table.play_legally()
        save(store, table)
    latest = games()
    assert (restore(backup), games()) == (0, latest)
    main(["backup", str(tmp_path / "newer.zip")])
    new_home()
    assert (restore(backup), restore(tmp_path / "newer.zip"), games()) == (0, 0, latest)


def test_games_that_were_lost_come_back_behind_the_game_under_way(table, backup):
    change("DELETE FROM games WHERE id < 3")
    change("DELETE FROM entries WHERE game < 3")
    assert (restore(backup), len(games()), resumed()) == (0, 3, table.game)


def test_a_damaged_home_is_backed_up_as_far_as_it_can_be_read(table, tmp_path, new_home, capsys):
    before = games()
    zero_page_with(PICTURE[9000:9050])
    damaged = database_path().read_bytes()
    assert main(["backup", str(tmp_path / "b.zip")]) == 0
    assert "3 games were salvaged" in capsys.readouterr().err
    assert database_path().read_bytes() == damaged
    assert (restore(tmp_path / "b.zip"), games()) == (0, before)
    new_home()
    assert (restore(tmp_path / "b.zip"), games()) == (0, before)


@pytest.mark.parametrize("form", ["unzipped", "zipped again", "games.sqlite"])
def test_a_backup_is_taken_however_it_has_travelled(backup, tmp_path, new_home, form):
    before = games()
    shutil.unpack_archive(backup, tmp_path / "unzipped")
    given = {
        "unzipped": tmp_path / "unzipped",
        "zipped again": shutil.make_archive(tmp_path / "again", "zip", tmp_path, "unzipped"),
        "games.sqlite": tmp_path / "unzipped" / "games.sqlite",
    }
    new_home()
    assert (restore(given[form]), games()) == (0, before)


def test_a_copy_of_version_1_is_restored_and_is_not_changed(new_home):
    store_version_1()
    before, old, content = games(), database_path(), database_path().read_bytes()
    new_home()
    assert (restore(old), games(), old.read_bytes()) == (0, before, content)


def with_manifest(backup, **fields):
    with zipfile.ZipFile(backup, "w") as archive:
        archive.writestr("bgref-backup.json", json.dumps(fields))


@pytest.mark.parametrize(
    ("harm", "named"),
    [
        (lambda b: b.unlink(), "No such file"),
        (lambda b: b.write_bytes(b""), "not a bgref backup"),
        (lambda b: b.write_bytes(b.read_bytes()[:9000]), "only a part"),
        (lambda b: b.write_bytes((z := b.read_bytes())[:900] + bytes(9) + z[909:]), "damaged"),
        (lambda b: with_manifest(b), "not a bgref backup"),
        (lambda b: with_manifest(b, version=3), "update bgref"),
        (lambda b: b.write_bytes(b"SQLite format 3\0" + bytes(5000)), "holds no game"),
    ],
)
def test_a_bad_backup_is_one_line_and_changes_nothing(backup, capfd, harm, named):
    (home_folder() / "settings.toml").write_text("mine")
    before = home_files()
    harm(backup)
    assert restore(backup) == 2
    assert [named in line for line in capfd.readouterr().err.splitlines()] == [True]
    assert home_files() == before


def test_restoring_waits_for_the_referee_to_be_stopped(backup, capsys):
    with claim_home("in use"):
        assert restore(backup) == 2
    assert "the referee is running" in capsys.readouterr().err


def test_only_a_backup_with_no_more_games_is_overwritten(backup, new_home, capsys):
    assert main(["backup", str(backup)]) == 0
    content = backup.read_bytes()
    assert main(["backup", str(database_path())]) == 2
    assert main(["backup", str(backup.parent / "nowhere" / "b.zip")]) == 2
    new_home()
    assert main(["backup", str(backup)]) == 2
    Store().close()
    assert main(["backup", str(backup)]) == 2
    causes = "not a backup", "nowhere/b.zip cannot be written", "nothing to back up", "more games"
    lines = capsys.readouterr().err.splitlines()
    assert all(cause in line for cause, line in zip(causes, lines, strict=True))
    assert (backup.read_bytes(), list(backup.parent.glob(".*"))) == (content, [])


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act for another user")
def test_root_uses_its_own_folder_and_leaves_the_home_to_its_owner(backup, tmp_path, monkeypatch):
    with tempfile.TemporaryDirectory() as home:
        os.chown(home, 1234, 1234)
        monkeypatch.setenv("BGREF_HOME", home)
        assert restore(backup) == main(["backup", str(tmp_path / "again.zip")]) == 0
        assert {path.stat().st_uid for path in Path(home).iterdir()} == {1234}
        assert len(games()) == 3


def test_the_page_gives_a_backup_to_the_players_only(table, tmp_path, new_home):
    before = games()
    with Served() as rig:
        answer = rig.http.get("/api/backup")
        with rig.client(rig.page.keys.watcher) as watcher, rig.client() as stranger:
            assert [c.get("/api/backup").status_code for c in (watcher, stranger)] == [403, 401]
    assert "bgref-backup-" in answer.headers["content-disposition"]
    (tmp_path / "b.zip").write_bytes(answer.content)
    new_home()
    assert (restore(tmp_path / "b.zip"), games()) == (0, before)


def write_json(name, **content):
    (path := home_folder() / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"format": 1} | content))


@pytest.mark.parametrize("is_unzipped", [False, True])
def test_answers_and_quiz_progress_are_backed_up_and_merged(tmp_path, new_home, is_unzipped):
    answers, backup = "transcripts/0a1b/answers.json", tmp_path / "b.zip"
    write_json(answers, answers=[{"t": 5.0, "dice": [1, 2]}, {"t": 60.0}], details={"length": 5})
    write_json("quiz.json", questions={"a": {"t": 1, "streak": 1}, "b": {"t": 9, "streak": 2}})
    assert main(["backup", str(backup)]) == 0
    if is_unzipped:
        shutil.unpack_archive(backup, backup := tmp_path / "unzipped")
    new_home()
    write_json(answers, answers=[{"t": 5.2, "dice": [6, 6]}])
    write_json("quiz.json", questions={"a": {"t": 2, "streak": 0}, "b": {"t": 3, "streak": 0}})
    assert restore(backup) == restore(backup) == 0
    merged, quiz = (json.loads((home_folder() / n).read_text()) for n in (answers, "quiz.json"))
    assert merged["answers"] == [{"t": 60.0}, {"t": 5.2, "dice": [6, 6]}]
    assert merged["details"] == {"length": 5}
    assert {key: result["streak"] for key, result in quiz["questions"].items()} == {"a": 0, "b": 2}
    (home_folder() / answers).write_text("{")
    assert restore(backup) == 0
    assert len(json.loads((home_folder() / answers).read_text())["answers"]) == 2
