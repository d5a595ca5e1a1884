"""The page's own words, and that it needs nothing from the internet."""

import json
import re

from companion.game import Cue, Say
from companion.runtime.handle import Snapshot
from companion.speech.book import load
from companion.web.app import STATIC
from companion.web.state import news_json
from referee.match.events import EVENT_TYPES
from referee.match.record import Acceptance
from referee.rules.ruling import Fault

BOOKS = {file.stem: json.loads(file.read_text("utf-8")) for file in STATIC.glob("words/*.json")}
SOURCE = "\n".join(
    file.read_text("utf-8") for file in STATIC.rglob("*") if file.suffix in (".js", ".css", ".html")
)


def test_both_languages_have_the_same_entries_and_blanks():
    def blanks(book):
        return {key: set(re.findall(r"{\w+}", str(entry))) for key, entry in book.items()}

    assert blanks(BOOKS["nb"]) == blanks(BOOKS["en"])


def test_there_are_words_for_everything_that_the_page_can_show():
    named = set(re.findall(r'\bt\("([\w.-]+)"', SOURCE))
    unlisted = ("rolled", "named", "paused", "resumed", "stopped", "played", "warned")
    named |= {f"moment.{kind}" for kind in EVENT_TYPES if kind not in unlisted}
    named |= {f"fault.{fault}" for fault in Fault}
    named |= {f"acceptance.{each}" for each in Acceptance if each is not Acceptance.LEGAL}
    assert len(named) > 100 and named - set(BOOKS["en"]) == set()


def test_the_page_never_says_to_hold_the_button():
    holding = [cue for cue in Cue if "hold" in str(load("en").get(f"cue.{cue}")).lower()]
    said = tuple(Say(cue) for cue in holding)
    assert holding and news_json(Snapshot(said=said))["en"] == ""


def test_the_page_names_no_other_site():
    assert set(re.findall(r"https?://[\w./]+", SOURCE)) == {"http://www.w3.org/2000/svg"}
