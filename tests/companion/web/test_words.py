"""The page's own words, and that it needs nothing from the internet."""

import re

import pytest

from companion.game import Cue, Say
from companion.runtime.handle import Snapshot
from companion.speech.book import load
from companion.web.app import STATIC
from companion.web.state import news_json
from referee.match.events import EVENT_TYPES
from referee.match.record import Acceptance
from referee.rules.ruling import Fault

SIXTEEN = "XGID=-b----E-C---eE---c-e----C-:0:0:1:00:0:0:0:0:10"
XML_NAMESPACES = {
    f"http://www.w3.org/{name}" for name in ("2000/svg", "1999/xhtml", "1998/Math/MathML")
}
SOURCE = "\n".join(
    file.read_text("utf-8") for file in STATIC.rglob("*") if file.suffix in (".js", ".css", ".html")
)


@pytest.mark.parametrize(
    ("wanted", "language", "history"),
    [
        (",nn-NO,en", "nb", "Historikk"),
        ("en,nb", "en", "History"),
        ("xx", "en", "History"),
        ("xx,DE-at,en", "de", "Verlauf"),
    ],
)
def test_the_page_gets_the_first_wanted_language_that_there_is(table, wanted, language, history):
    with table.client() as unpaired:
        found = unpaired.get("/static/words.json", params={"wanted": wanted}).json()
    assert (found["language"], found["words"]["tab.games"]) == (language, history)
    assert found["languages"].items() >= {"en": "English", "nb": "Norsk", "el": "Ελληνικά"}.items()
    assert found["unchecked"] == ["de", "el", "es", "fr", "nb", "tr"]


@pytest.mark.parametrize(
    ("path", "body", "norwegian"),
    [
        ("corners", {"corners": 1}, "Det kan ikke brukes."),
        ("action", {"id": "tull"}, "'tull' inneholder ingen ID"),
        ("action", {"id": SIXTEEN}, "Posisjonen i ID-en er umulig: lys har 16 brikker, ikke 15."),
        ("action", {"id": "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:5:0:0:5:10"}, "Med stillingen"),
        ("action", {"position": {"light": [1] + [0] * 25, "dark": [0] * 26}}, "Lys har 1 brikker"),
        ("action", {"terms": {"names": ["a" * 41, ""]}}, "Et navn har høyst 40"),
        ("action", {"terms": {"length": 1000}}, "En kamp går til mellom 1 og 999"),
    ],
)
def test_a_refusal_names_its_cause_in_each_language(new_table, path, body, norwegian):
    body = body | {"act": "start"} if path == "action" else body
    refusal = new_table.http.post(f"/api/{path}", json=body).json()
    assert refusal["sentence"]["nb"].startswith(norwegian)
    assert refusal["sentence"]["en"].lower() == f"{refusal['error']}.".lower()


def test_there_are_words_for_everything_that_the_page_can_show():
    named = set(re.findall(r'\bt\("([\w.-]+)"', SOURCE))
    unlisted = ("rolled", "named", "paused", "resumed", "stopped", "played", "warned")
    named |= {f"moment.{kind}" for kind in EVENT_TYPES if kind not in unlisted}
    named |= {f"fault.{fault}" for fault in Fault}
    named |= {f"acceptance.{each}" for each in Acceptance if each is not Acceptance.LEGAL}
    assert len(named) > 100 and {key for key in named if f"page.{key}" not in load("en")} == set()


def test_the_page_never_says_to_hold_the_button():
    holding = [cue for cue in Cue if "hold" in str(load("en").get(f"cue.{cue}")).lower()]
    said = tuple(Say(cue) for cue in holding)
    assert holding and news_json(Snapshot(said=said))["en"] == ""


def test_the_page_names_no_other_site():
    assert set(re.findall(r"https?://[\w./]+", SOURCE)) == XML_NAMESPACES
