"""The state, the button, actions and pictures over HTTP."""

import threading
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from companion.game import Act
from companion.web import pictures
from referee.formats.json_values import position_to_json
from referee.formats.position_ids import Situation, gnubg_id, xgid
from referee.match import DiceKind, Opening, Terms
from referee.rules.position import ALL_WAITING, START
from referee.rules.variants import AceyDeucey
from simulation.players import DARK, LIGHT
from simulation.sketches import sketch
from tests.companion.web.served import ILLEGAL, KEY, LEGAL


def test_the_state(table):
    table.play()
    state = table.state
    assert (state["player"], state["dice"], state["light"]) == ("dark", [6, 5], "off")
    assert state["position"] == state["seen"] == position_to_json(LEGAL)
    assert state["pips"] == {"light": 163, "dark": 167}
    assert state["sentence"] == {
        "de": "Schwarz, sechs fünf.",
        "el": "Μαύρα: έξι πέντε.",
        "en": "Dark, six five.",
        "es": "Negras, seis cinco.",
        "fr": "Noir, six cinq.",
        "nb": "Mørk, seks fem.",
        "tr": "Siyah, şeş beş.",
    }
    assert state["game"]["ids"]["xgid"] == xgid(Situation(LEGAL, DARK, (6, 5)))


def test_a_bare_post_is_the_button(new_table):
    for _ in range(2):
        new_table.wait_a_moment()
        response = new_table.http.post("/api/press")
        assert (response.status_code, response.json()["accepted"]) == (200, True)
    new_table.expect_dice((3, 1))


def test_presses_at_once_from_phones_and_the_button_roll_once(table):
    table.show(LEGAL)
    table.wait_a_moment()
    together = threading.Barrier(5)

    def press(is_button):
        with table.client(KEY) as phone:
            together.wait()
            return table.press() if is_button else phone.post("/api/press").json()

    with ThreadPoolExecutor(5) as pool:
        _, *answers = pool.map(press, [True, False, False, False, False])
    assert [answer.get("reason") for answer in answers].count("too-soon") >= 3
    kinds = [entry.event.kind for entry in table.snapshot.game.entries]
    assert kinds[-3:] == ["rolled", "played", "rolled"] and kinds.count("rolled") == 2


def test_a_stale_page_is_refused_with_the_reason(table):
    revision = table.state["revision"]
    table.play()
    table.wait_a_moment()
    pressed = table.http.post("/api/press", json={"revision": revision})
    for response in table.act("undo", revision=revision), pressed:
        assert (response.status_code, response.json()["reason"]) == (409, "stale")
        assert response.json()["sentence"]["nb"].startswith("Spillet har gått videre")
    assert table.turn == (DARK, (6, 5))


def test_a_fault_comes_with_its_checkers_what_to_put_back_and_the_picture_as_it_was(table):
    table.slip()
    table.feed(sketch(None))
    ruling = table.state["objection"]["ruling"]
    assert (ruling["fault"], ruling["checkers"]) == (
        "wrong-distance",
        [{"side": "light", "point": 9}],
    )
    assert ruling["put_back"] == [{"side": "light", "source": 9, "target": 13}]
    for path, position in ("judged", ILLEGAL), ("camera", None):
        jpeg = table.http.get(f"/api/{path}.jpg").content
        picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        assert cv2.absdiff(picture, sketch(position))[16:].max() < 7  # the top has noise
    table.play()
    assert table.http.get("/api/judged.jpg").status_code == 404


def test_a_frame_is_encoded_only_when_asked_for_once_and_not_by_the_game(table, monkeypatch):
    threads, as_jpeg = [], pictures.as_jpeg
    monkeypatch.setattr(
        pictures,
        "as_jpeg",
        lambda frame: threads.append(threading.current_thread()) or as_jpeg(frame),
    )
    table.show(LEGAL)
    assert threads == []
    assert all(table.http.get("/api/camera.jpg").is_success for _ in range(3))
    assert len(threads) == 1 and threads[0].name not in ("table", "page")


def test_corners_are_put_clockwise_and_bad_ones_are_explained(table):
    def send(corners):
        return table.http.post("/api/corners", json={"corners": corners})

    for corners in [[0, 0], [9, 0], [9, 5], [0, 5]], [[9, 0], [0, 0], [0, 5], [9, 5]]:
        assert send(corners).is_success
        assert table.table.loop.viewer.perception.corners == ((0, 0), (9, 0), (9, 5), (0, 5))
    assert send([[1, 1]] * 4).json()["error"] == "two corners are the same"
    assert {send(bad).status_code for bad in ("none", [[1, 1]] * 3, [["1", 1]] * 4)} == {400}


def test_a_start_with_every_term(new_table):
    new_table.show(ALL_WAITING)
    terms = {"variant": "acey-deucey", "length": 20, "never_lose_bonus": True, "own_dice": True}
    assert new_table.act(
        "start", terms=terms | {"names": [" Ada ", "Bo"], "opening": "reroll"}
    ).is_success
    rules = AceyDeucey(never_lose_bonus=True)
    assert new_table.snapshot.game.setup.terms == Terms(
        variant=rules,
        house_rules=rules,
        length=20,
        opening=Opening.REROLL,
        dice=DiceKind.ENTERED,
        names=("Ada", "Bo"),
    )


@pytest.mark.parametrize("write", [xgid, gnubg_id])
def test_a_start_from_an_id_brings_its_match(new_table, write):
    situation = Situation(LEGAL, DARK, (4, 2), 2, LIGHT, (1, 3), 7)
    new_table.show(LEGAL)
    assert new_table.act("start", id=f" {write(situation)}\n").is_success
    game = new_table.state["game"]
    assert (game["score"], game["length"], game["cube"]) == ({"light": 1, "dark": 3}, 7, 2)
    assert game["ids"] == {"xgid": xgid(situation), "gnubg": gnubg_id(situation)}


def test_what_cannot_be_used_is_named_and_changes_nothing(table):
    start = position_to_json(START)
    causes = {
        "missing": {},
        "must be one of": {"act": "dance"},
        "'revison' is not one of": {"act": "undo", "revison": 1},
        "whole number": {"act": "undo", "revision": True},
        "1 to 6": {"act": "enter-dice", "dice": [0, 7]},
        "26 counts": {"act": "correct", "position": {"light": [], "dark": []}},
        "16 checkers": {"act": "start", "position": start | {"light": [1, *start["light"][1:]]}},
        "ID": {"act": "start", "id": "nonsense"},
        "at most 40": {"act": "start", "terms": {"names": ["A" * 41, ""]}},
        "printable": {"act": "start", "terms": {"names": ["\x1b[2J", ""]}},
        "two texts": {"act": "start", "terms": {"names": "Ada"}},
        "999": {"act": "start", "terms": {"length": 1000}},
        "no cube": {"act": "start", "terms": {"variant": "acey-deucey", "money": True}},
        "JSON object": [],
    }
    revision = table.snapshot.revision
    for cause, body in causes.items():
        response = table.http.post("/api/action", json=body)
        assert (response.status_code, cause in response.json()["error"]) == (400, True), cause
    for text in b"{", b"\xff\xfe\xfd", b"[" * 8000, b'{"act": "\\ud800"}', b"9" * 8000:
        assert table.http.post("/api/action", content=text).status_code == 400
    assert table.act(Act.TAKE).json()["reason"] == "not-now"
    assert table.snapshot.revision == revision


def test_no_odd_value_in_any_action_fails_the_page_or_the_loop(new_table):
    fields = {"number": -(10**30), "text": "../en", "side": "dark", "bonus": True, "dice": [1, 2]}
    new_table.begin()
    for act in set(Act) - {Act.SWITCH_OFF}:
        assert {new_table.act(act).status_code, new_table.act(act, **fields).status_code} <= {
            200,
            400,
            409,
        }
