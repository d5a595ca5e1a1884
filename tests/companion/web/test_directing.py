"""A rated match over HTTP: who may rule, and what reaches the players."""

import json

import pytest

from companion.analysis.review.archive import Archive
from companion.analysis.review.catalogue import Catalogue
from companion.storage import match_record
from referee import check_match
from referee.rules.position import START
from tests.companion.web.served import ILLEGAL, KEY, Served

REASON = '=1+1 <img src=x onerror="alert(1)"> late'


def ruling(table, **fields):
    return table.act("ruling", **{"reason": "late"} | fields)


def as_player(table):
    return table.client(table.page.keys.for_players)


def test_a_ruling_is_shown_exported_kept_and_undone():
    with Served((3, 1)) as table:
        table.show(START)
        table.act("start", terms={"names": ["Ann", "Bo"], "length": 5, "clock": True})
        values = {"score": {"light": 3, "dark": 2}, "length": 7, "cube": 2, "owner": "dark"}
        assert ruling(table, reason=f" {REASON}\n", reserve={"dark": 90}, **values).is_success
        report = check_match(table.http.get("/api/games/1/export").text)
        assert (report.record.score, report.record.length, report.damaged) == ((3, 2), 7, ())
        assert report.record.games[0].comments[0].text.endswith(f"Reason - {REASON}")
        table.act("break", number=10)
    with Served() as again:
        state = again.http.get("/api/director/state").json()
        game = state["game"]
        assert (game["score"], game["length"], game["cube"]) == (values["score"], 7, 2)
        assert (state["clock"]["reserves"]["dark"], state["rulings"][0]["reason"]) == (90, REASON)
        assert 500 < state["break"]["seconds_left"] <= 600
        again.act("undo")
        state = again.state
        assert (state["game"]["length"], state["clock"]["reserves"]["dark"]) == (5, 600)


def test_a_bad_ruling_names_its_cause_and_changes_nothing(match):
    game = match.state["game"]
    for fields, cause in [
        ({"reason": None}, '"reason" must be text'),
        ({"reason": " \t"}, "a ruling needs a reason"),
        ({"score": {"white": 1}}, '"score" must be one of light, dark'),
        ({"score": [3, 2]}, '"score" must be whole numbers'),
        ({"score": {"light": True}}, '"score" must be whole numbers'),
        ({"score": {"light": 9}}, "a match to 5 cannot stand at 9-0"),
        ({"cube": 6, "owner": "dark"}, "a cube cannot show 6"),
        ({"reserve": "soon"}, '"reserve" must be seconds'),
        ({"reserve": 60}, "this match has no clock"),
        ({"points": 1}, "'points' is not one of"),
    ]:
        answer = ruling(match, **fields)
        assert (answer.status_code, cause in answer.json()["error"]) == (400, True), answer.text
    assert match.state["game"] == game


def test_the_players_key_plays_but_does_not_rule(match):
    ruling(match, score={"dark": 1})
    match.act("pair")
    with as_player(match) as player, match.client() as stranger:
        assert stranger.post("/api/pair").json()["key"] == match.page.keys.for_players
        assert KEY not in player.get("/api/links").text
        for body in {"act": "ruling", "reason": "mine"}, {"act": "undo"}:
            assert player.post("/api/action", json=body).json()["reason"] == "director-only"
        assert player.get("/api/director/state").status_code == 403
        assert player.post("/api/action", json={"act": "break"}).is_success
    assert match.state["game"]["score"] == {"light": 0, "dark": 1}


@pytest.mark.parametrize("practice", [False, True])
def test_a_rated_match_has_no_aids_until_it_is_over(new_table, practice):
    table = new_table
    table.act("start", terms={"length": 5, "practice": practice, "coaching": "hints"})
    table.play()
    table.act("roll")
    state = table.state
    assert ("pips" in state, "hint" in state["acts"]) == (practice, practice)
    table.act("end-game", side="light")
    for query in "", "?format=html":
        assert (table.http.get(f"/api/games/1/review{query}").status_code == 403) is not practice
    assert Catalogue(Archive()).listing().unreviewed == [1] * practice
    ruling(table, score={"light": 5})
    assert table.http.get("/api/games/1/review").json() == {"status": "none"}
    assert match_record().score == (5, 0)


def test_only_the_director_sees_the_warnings_of_a_record_only_match(new_table):
    table = new_table
    table.act("start", terms={"names": ["Ann", "Bo"], "length": 5, "record_only": True})
    table.slip()
    assert table.standing.position == ILLEGAL
    directed = table.http.get("/api/director/state").json()
    (warning,) = directed["warnings"]
    assert warning["sentence"]["en"] == "Ann, thirteen to nine is four. You have a three."
    assert table.http.get("/api/games/1").json()["moments"][-2]["has_picture"]
    with as_player(table) as player, table.client(table.page.keys.watcher) as watcher:
        for client in table.http, player, watcher:
            state = client.get("/api/state").json()
            assert (state["light"], state["objection"], state["last_play"]) == ("off", None, None)
            assert not any(word in json.dumps(state) for word in ("warn", "let-stand", "is four"))
        for path in "games", "games/1", "games/1/export", "games/1/pictures/3", "backup":
            assert player.get(f"/api/{path}").status_code == 403
        assert player.post("/api/report").status_code == 403
        assert "Illegal" not in watcher.get("/api/matches").text
    assert not any("four" in sentence for sentence in table.spoken)


def test_a_match_starts_at_a_score(new_table):
    terms, score = {"length": 7}, {"light": 6, "dark": 3}
    refused = new_table.act("start", terms=terms, score={"light": 2}, crawford=True)
    assert refused.json()["error"] == "there is no Crawford game at this score"
    new_table.act("start", terms=terms, score=score, crawford=True)
    game = new_table.state["game"]
    assert (game["score"], game["is_crawford"]) == (score, True)
