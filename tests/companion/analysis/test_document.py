"""The review as one HTML file."""

import re
import shutil
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest

from companion.analysis.review.analysis import review_match
from companion.analysis.review.board_svg import board_svg
from companion.analysis.review.document import review_document
from companion.analysis.review.every_decision import every_decision
from companion.analysis.review.report import review_to_json
from companion.cli.main import main
from companion.storage.match_file import check_file
from referee import Side
from referee.formats.position_ids import situation_from_id
from referee.match.record import CubeAction, CubeEntry
from referee.rules.position import START, Position
from tests.referee.formats.gnubg import needs_gnubg

MATCH = Path(__file__).parent / "cases/review-this-file.mat"
NAMES = "<img src=x onerror=alert(1)>", '=1+1"</title>&amp;'


class Parsed(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.addresses, self.texts = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def doubled(engine):
    """Four plays, and then a double and a drop that are both far too early."""
    record = check_file(str(MATCH))[0].record
    plays = record.games[0].entries[:4]
    doubler = plays[0].player
    cube = CubeEntry(doubler, CubeAction.DOUBLE), CubeEntry(doubler.opponent, CubeAction.DROP)
    game = replace(record.games[0], entries=(*plays, *cube))
    record = replace(record, names=NAMES, event="<b>Open</b>", games=(game,))
    review = review_match(record, engine, plies=0)
    return record, review_to_json(review) | {"every_decision": every_decision(review)}


def test_each_decision_has_its_alternatives_and_the_xgid_from_before_it(doubled):
    record, review = doubled
    *plays, double, drop = [d for d in review["every_decision"] if d["action"] != "no-double"]
    for decision, play in zip(plays, record.games[0].entries[:4], strict=True):
        assert len(decision["options"]) >= 4 and decision["options"][0]["loss"] == 0
        assert [o["loss"] for o in decision["options"] if o["is_chosen"]] == [decision["loss"]]
        situation = situation_from_id(decision["xgid"])
        assert (situation.player, sorted(situation.dice)) == (play.player, sorted(play.dice))
    assert situation_from_id(plays[0]["xgid"]).position == START
    found = [(d["action"], d["right"], d["xgid"].split(":")[4]) for d in (double, drop)]
    assert found == [("double", "no-double", "00"), ("drop", "take", "D")]


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "Right: Take"), ("nb", "Riktig: Ta imot"), ("el", "Σωστό: Αποδοχή")],
)
def test_the_file_stands_alone_and_names_stay_text(doubled, language, words):
    record, review = doubled
    text = review_document(review, record, language)
    page = Parsed(text)
    assert not {"script", "img", "link", "b"} & set(page.tags)
    assert all(f'id="{address[1:]}"' in text for address in page.addresses)
    assert re.findall(r"url\((.*?)\)", text) == ["#head"]
    assert {*NAMES, words} <= set(page.texts) and "<b>Open</b>" in "".join(page.texts)
    xgids = [each for each in page.texts if each.startswith("XGID=")]
    assert xgids == [decision["xgid"] for decision in review["every_decision"]]


def test_the_board_is_drawn_from_the_seat_of_the_player_who_decides():
    position = Position.of({1: 7, 25: 2}, {24: 1, 13: 3})
    board = board_svg(position, Side.DARK, label="")
    light, dark = (
        [(e.get("href") or e.text, e.get("x"), e.get("y")) for e in g] for g in board[1:]
    )
    assert ("#pile5", "256", "26") in light and ("7", "256", "106") in light
    assert ("2", "136", "160") in light and ("6", "288", "30") in light  # the bar, and borne off
    assert ("#pile1", "256", "26") in dark and ("#pile3", "16", "26") in dark


@needs_gnubg
def test_the_command_saves_it_and_never_over_the_match_file(capsys, tmp_path):
    match, saved = shutil.copy(MATCH, tmp_path), tmp_path / "Review.HTML"
    for output, cause in (match, "end in .html"), (tmp_path / "no/r.html", "no folder"):
        assert main(["review", match, "-o", str(output)]) == 2
        assert cause in capsys.readouterr().err
    assert main(["review", match, "--plies", "0", "--json", "-o", str(saved)]) == 0
    assert "every_decision" not in capsys.readouterr().out
    assert "<title>Ann against Bo</title>" in saved.read_text("utf-8")
