"""Checking a transcript in a real browser, through the real command."""

import json
import re
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from tests.companion.transcribe.noted import note_as_read, observations, with_a_double
from tests.companion.transcribe.videos import DEMO
from tests.companion.web.phone import complains, expect, point

LAPTOP = {"viewport": {"width": 1366, "height": 768}, "is_mobile": False, "has_touch": False}


@pytest.fixture
def reviewing(home, tmp_path):
    running = []

    def start(seen=None, options=("--match", "5", "--names", "Ann", "<b>Bo", "-o", "match.mat")):
        if not running:
            note_as_read(DEMO, seen or observations())
        command = [sys.executable, "-m", "companion", "transcribe", DEMO, "--review", "--json"]
        # A test run in the background ignores Ctrl-C, and its children would too.
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        running.append(
            subprocess.Popen(
                [*command, *options], cwd=tmp_path, text=True, stdout=-1, stderr=-1, preexec_fn=heed
            )
        )
        link_file = re.search(r"the link in (\S+)", running[-1].stderr.readline())[1]
        return running[-1], Path(link_file).read_text().strip()

    yield start
    for process in running:
        process.kill()
        process.communicate()


def press(page, *keys):
    expect(page.locator(".transcript")).not_to_have_attribute("aria-busy", "true")
    for key in keys:
        page.keyboard.press(key)


@pytest.mark.slow
def test_one_key_answers_a_doubt_and_any_turn_can_be_corrected(reviewing, phone, tmp_path):
    process, link = reviewing()
    page, match_file = phone(link, **LAPTOP), tmp_path / "match.mat"
    count, turns = page.locator(".count"), page.locator(".turns button")
    expect(count).to_have_text("1 doubt left")
    expect(page.locator(".desk h2").first).to_have_text("Game 1, 0:11: in doubt")
    expect(turns.nth(3)).to_contain_text("Illegal: Wrong distance")
    expect(page.locator("video")).to_have_js_property("readyState", 4)
    assert "In doubt at 0:11" in match_file.read_text()
    second = page.locator('[data-id="key-2"] .dice').get_attribute("aria-label")

    press(page, "2", "2")  # struck twice
    expect(count).to_have_text("Nothing is in doubt")
    expect(turns.nth(2).locator(".dice")).to_have_attribute("aria-label", second)
    assert "In doubt" not in match_file.read_text()
    options = page.locator(".options button")
    expect(options.first).to_contain_text("Your answer")
    expect(options.nth(1)).to_contain_text("As first read")
    rolls = [each.get_attribute("aria-label") for each in options.locator(".dice").all()]
    assert len(set(rolls)) == len(rolls)
    press(page, "u")
    expect(count).to_have_text("1 doubt left")
    press(page, "2")
    expect(count).to_have_text("Nothing is in doubt")

    press(page, "ArrowDown")
    page.reload()
    expect(turns.nth(3)).to_have_attribute("aria-current", "true")
    press(page, "e")
    page.get_by_label("Second die").select_option("3")
    page.get_by_role("button", name="Use this").click()
    expect(turns.nth(3)).not_to_contain_text("Illegal")
    expect(options.filter(has_text="As first read")).to_contain_text("Illegal: Wrong distance")

    turns.nth(5).click()
    press(page, "e")
    point(page, 14).click()
    point(page, 17).click()
    page.get_by_role("button", name="Use this").click()
    expect(turns.nth(5)).to_contain_text("Illegal")

    page.get_by_role("button", name="Finish").click()
    expect(page.locator("h1")).to_have_text("Your answers are kept")
    lines = list(map(json.loads, process.communicate(timeout=60)[0].splitlines()))
    assert process.returncode == 0 and all(line["sure"] for line in lines)
    assert [line["verdict"] for line in lines] == ["legal"] * 5 + ["illegal"]
    assert lines[2]["dice"] == [int(face) for face in re.findall(r"\d", second)]

    process, link = reviewing()
    expect(phone(link, locale="nb").locator(".count")).to_have_text("Ingenting er usikkert")
    expect(phone(link.partition("#")[0]).locator(".remark")).to_contain_text("Open the link")
    process.send_signal(signal.SIGINT)
    assert list(map(json.loads, process.communicate(timeout=60)[0].splitlines())) == lines


@pytest.mark.slow
def test_a_denied_double_stays_away_and_the_match_is_named_and_downloaded(reviewing, phone):
    process, link = reviewing(with_a_double(observations()), options=())
    page = phone(link, **LAPTOP)
    turns = page.locator(".turns button")
    turns.filter(has_text="doubles").click()
    press(page, "x")
    expect(turns.filter(has_text=re.compile("doubles|takes"))).to_have_count(0)
    expect(page.locator(".desk h2").first).to_contain_text("in doubt")

    page.get_by_role("button", name="Names and score").click()
    for label, text in (
        ("Light", "Åse"),
        ("Dark", "Bo"),
        ("Points to win (empty for money play)", "7"),
    ):
        page.get_by_role("dialog").get_by_label(label, exact=True).fill(text)
    page.get_by_label("Bo\u2019s score").fill("9")
    page.get_by_role("button", name="Use this").click()
    complains(page, "A match to 7 cannot stand at 0-9.")
    page.get_by_label("Bo\u2019s score").fill("2")
    page.get_by_label("Date").fill("2025-03-09")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    with page.expect_download():
        page.get_by_role("button", name="Finish").click()
    process.communicate(timeout=60)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download Åse-Bo-2025-03-09.mat").click()
    text = download.value.path().read_text("utf-8")
    assert re.search(r"7 point match.*Åse : 0 +Bo : 2", text, re.S) and "Doubles" not in text
