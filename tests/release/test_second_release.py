"""What 81b4a68, the second release, stored. That commit wrote each `-v2` fixture.

Its home has, in order: Acey-Deucey, a coached game, a video's game, a dated and an undated import,
and two games of a match with the clock, which `match-v2` records.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import pytest

from calibration.profile import Profile
from companion.analysis.review.archive import Archive
from companion.analysis.review.stored import record_to_review
from companion.cli.main import main
from companion.runtime.preferences import Preferences
from companion.settings import load_settings
from companion.settings.changes import has_new_terms
from companion.storage import Store, stored_game, stored_games, warning_picture
from companion.system.home import home_folder, profile_path
from companion.transcribe.answers import AnswerFile
from companion.transcribe.cache import folder_of
from companion.transcribe.recording import Recording
from companion.web.keys import key_path, stored_key
from referee import check_match
from simulation.sketches import SketchPerception
from tests.companion.runtime.conftest import home, sound_card  # noqa: F401
from tests.release.test_first_release import listed

HERE = Path(__file__).parent
LISTED = json.loads((HERE / "listed-v2.json").read_text("utf-8"))
GAMES = [{key: game[key] for key in game if key != "began"} for game in LISTED["games"]]


@pytest.fixture
def old_home():
    shutil.unpack_archive(HERE / "home-v2.zip", home_folder())


@pytest.mark.parametrize("way", ["as it is", "opened for saving", "restored"])
def test_its_games_board_and_settings_open_whole(way, capsys):
    if way == "restored":
        assert main(["restore", str(HERE / "backup-v2.zip")]) == 0
    else:
        shutil.unpack_archive(HERE / "home-v2.zip", home_folder())
    if way == "opened for saving":
        with closing(Store()) as store:
            assert store.resume() == stored_game(7).game
    assert listed(capsys, GAMES) == GAMES
    stored = list(stored_games())
    assert [[entry.event.kind for entry in each.game.entries] for each in stored] == LISTED["kinds"]
    assert [sorted(each.pictures) for each in stored] == LISTED["pictures"]
    assert warning_picture(6, 5).startswith(b"\xff\xd8")
    assert list(stored[-1].clock.reserves) == LISTED["clock"]["reserves"]
    assert [stored[n].began for n in (0, 5)] == [LISTED["games"][n]["began"] for n in (0, 5)]
    assert stored[3].began.startswith("2019-03-09")
    assert stored[2].game.setup.moment_in_video(12.0) == ("/tmp/match.mp4", 12.0)
    assert Profile.load(profile_path()).home == "bottom-right"
    settings = load_settings()
    assert (settings.game.match, settings.game.clock) == (5, True)
    assert Preferences(settings.speech).volume == 40


@pytest.mark.parametrize("game_id", ["2", "3", "4", "5", "6"])
def test_its_matches_are_exported_with_the_same_plays(old_home, game_id, capsys):
    assert main(["export", game_id]) == 0
    now, then = (
        check_match(text) for text in (capsys.readouterr().out, LISTED["exports"][game_id])
    )
    assert (now.plays, now.record.score, now.record.names) == (
        then.plays,
        then.record.score,
        then.record.names,
    )


def test_its_answers_about_a_video_hold(old_home):
    video = Path(str(files("companion.replay") / "demo_thrown" / "video.mp4"))
    (answer,) = AnswerFile(folder_of(Recording([video]))).answers
    assert (answer.t, answer.player, answer.dice) == (12.0, "light", (4, 1))


def test_its_review_is_kept(old_home):
    review = Archive().review(record_to_review(4))
    assert [player["pr"] for player in review["players"]] == LISTED["pr"]


def test_its_terms_count_as_applied_and_its_key_holds(old_home):
    assert not has_new_terms(load_settings().game)
    assert stored_key(key_path()) == json.loads(key_path().read_bytes())["key"]


def test_its_recording_replays_to_the_match_that_was_played(capsys, monkeypatch):
    monkeypatch.setattr(
        "companion.replay.film_folder.open_perception", lambda profile: SketchPerception()
    )
    assert main(["replay", str(HERE / "match-v2"), "--save"]) == 0
    played = [{k: v for k, v in game.items() if k not in ("id", "series")} for game in GAMES[5:]]
    assert listed(capsys, played) == played


@pytest.mark.parametrize("spoilt", ["the home", "the backup"])
def test_a_die_that_changed_before_there_were_checksums_is_mended_by_the_good_copy(
    old_home, tmp_path, spoilt
):
    before = [stored.game for stored in stored_games()]
    copy = shutil.copytree(home_folder(), tmp_path / "copy")
    path = (home_folder() if spoilt == "the home" else copy) / "games.sqlite"
    with closing(sqlite3.connect(path)) as database, database:
        query = 'SELECT number, entry FROM entries WHERE game = 6 AND entry LIKE \'%"rolled","t%\''
        number, text = database.execute(query).fetchone()
        entry = json.loads(text)
        entry["dice"][0] = entry["dice"][0] % 6 + 1
        query = "UPDATE entries SET entry = ? WHERE game = 6 AND number = ?"
        database.execute(query, (json.dumps(entry), number))
    assert main(["restore", str(copy)]) == 0
    assert [stored.game for stored in stored_games()] == before


def test_its_imports_and_its_video_are_known_again(old_home, capsys):
    assert main(["import", *map(str, (HERE / "files-v2").iterdir())]) == 0
    assert main(["restore", str(HERE / "backup-v2.zip")]) == 0
    said = capsys.readouterr().out
    assert (said.count("already stored as"), "stored already: 7 games" in said) == (3, True)
    assert listed(capsys, GAMES) == GAMES
