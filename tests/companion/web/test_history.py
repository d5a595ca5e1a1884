"""Stored games, dice counts, downloads and reviews over HTTP."""

import random
from dataclasses import replace
from urllib.parse import quote

import pytest

from companion.game import Act
from companion.storage import Store, match_record, stored_game
from companion.storage.export import export_match
from companion.web import history_routes
from companion.web.history import story_json
from referee.formats.json_values import position_to_json
from referee.match.terms import VideoPart
from referee.rules.position import START
from tests.companion.storage.helpers import change
from tests.companion.web.imported import import_matches
from tests.companion.web.served import ILLEGAL, Served


def test_a_game_play_by_play_with_its_warning_and_what_was_undone(table):
    table.slip()
    table.ask(Act.LET_STAND)
    table.ask(Act.UNDO)
    table.play()
    *_, warning, stood, undo, play = table.http.get("/api/games/1").json()["moments"]
    assert warning["position"] == position_to_json(ILLEGAL)
    assert warning["ruling"]["sentence"]["en"].startswith("That was four")
    assert (stood["acceptance"], stood["is_undone"], undo["kind"]) == ("let-stand", True, "undone")
    assert (play["notation"], play["is_undone"]) == ("8/5 6/5", False)
    assert play["position"] == position_to_json(START)
    picture = table.http.get(f"/api/games/1/pictures/{warning['index']}")
    assert warning["has_picture"] and picture.content.startswith(b"\xff\xd8")


@pytest.mark.parametrize("variant", ["backgammon", "acey-deucey"])
def test_a_game_of_random_plays_can_be_looked_back_at_and_downloaded(variant):
    chance = random.Random(5)
    with Served(roll=lambda: (chance.randint(1, 6), chance.randint(1, 6))) as table:
        table.show(START)
        table.act("start", terms={"variant": variant, "names": ['"; x=\u00e5', "Bo"]})
        for _ in range(40):
            table.take_a_turn(chance, slips=0.1)
        moments = table.http.get("/api/games/1").json()["moments"]
        assert sum("steps" in moment for moment in moments) == table.snapshot.game.plays
        assert all(moment["ruling"] for moment in moments if moment["fault"])
        download, export = table.http.get("/api/games/1/export"), export_match(match_record(1))
        assert download.text == export.text
        assert download.headers["content-disposition"].endswith(f"''{quote(export.filename)}")


def test_the_list_and_the_dice_follow_new_games(table, monkeypatch):
    monkeypatch.setattr(history_routes, "GAMES_AT_A_TIME", 2)
    for _ in range(2):
        table.http.get("/api/dice")
        table.take_a_turn(random.Random(1))
        table.ask(Act.ABANDON)
        table.begin()
    pages = [table.http.get(f"/api/games?offset={offset}").json() for offset in (0, 2)]
    assert [([g["id"] for g in page["games"]], page["has_more"]) for page in pages] == [
        ([3, 2], True),
        ([1], False),
    ]
    players = table.http.get("/api/dice").json()["players"]
    assert [(p["side"], p["rolls"]) for p in players] == [("light", 3), ("dark", 2)]
    assert [sum(p["faces"]) for p in players] == [6, 4]
    assert (players[0]["expected_of_each"], players[0]["chance"]) == (1, None)


def test_what_is_not_stored_is_not_found(table):
    paths = {"2": 404, "1/pictures/0": 404, "2/export": 404, "-1": 400, "9" * 5000: 400}
    assert {path: table.http.get(f"/api/games/{path}").status_code for path in paths} == paths


def test_a_newer_database_is_named_and_the_table_is_still_shown(home):
    Store().close()
    change("PRAGMA user_version = 99")
    with Served() as table:
        table.begin()
        answer = table.http.get("/api/games").json()
        assert (answer["reason"], "update bgref" in answer["error"]) == ("storage", True)
        assert "not being saved" in table.state["faults"]["storage"]["en"]


def test_a_transcribed_game_says_where_in_the_video_each_play_is(table):
    table.play()
    stored = stored_game(1)
    played_at = next(e.event.t for e in stored.game.entries if e.event.kind == "played")
    video = (VideoPart("/films/match.mp4", played_at - 201),)
    game = replace(stored.game, setup=replace(stored.game.setup, video=video))
    moment = story_json(replace(stored, game=game))["moments"][-1]
    assert moment["video"] == {"file": "match.mp4", "t": 201}


def test_a_match_that_is_being_played_is_not_deleted_and_a_bad_rename_is_named(table):
    refusal = table.http.post("/api/games/1/delete").json()
    assert refusal["sentence"]["nb"].startswith("Parti 1 pågår")
    bodies = {"old": "Ann"}, {"old": "Ann", "new": " "}, {"old": "Ann", "new": "Bo"}
    errors = [table.http.post("/api/players/rename", json=body).json()["error"] for body in bodies]
    assert errors[:2] == ['"new" is missing', "a name cannot be empty"]
    assert errors[2].startswith("no player is called Ann")


def test_the_dice_follow_a_rename_and_a_deletion(new_table):
    def accounts():
        return {p["name"]: p["rolls"] for p in new_table.http.get("/api/dice").json()["players"]}

    import_matches({"first": "Anne", "date": "2025.01.01"}, {"date": "2025.01.02"})
    assert accounts() == {"Anne": 1, "Ann": 1, "Bo": 2}
    new_table.http.post("/api/players/rename", json={"old": "Anne", "new": "Ann"})
    assert accounts() == {"Ann": 2, "Bo": 2}
    new_table.http.post("/api/games/2/delete")
    assert accounts() == {"Ann": 1, "Bo": 1}


def test_a_search_takes_a_date_as_people_write_it(new_table):
    def found(search):
        answer = new_table.http.get("/api/games", params={"search": search}).json()
        return [game["id"] for game in answer["games"]]

    import_matches({"date": "2025.03.09"}, {"date": "2025.09.03", "first": "Jan"})
    forms = "9 Mar 2025", "March 9, 2025", "9. mars 2025", "9.3.2025", "2025/3/9", "bo 03.2025"
    assert [found(form) for form in forms] == [[1]] * len(forms)
    assert [found(form) for form in ("Jan 2025", "sept 2025", "3/9/2025")] == [[2], [2], []]
