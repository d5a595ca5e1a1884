"""From a video on a phone to a stored match, in a real browser."""

import re

import pytest

from tests.companion.transcribe.noted import note_as_read, observations
from tests.companion.transcribe.videos import DEMO
from tests.companion.web.phone import complains, expect, tap

SLOW = {"timeout": 120_000}  # the worker has low priority


def choose(page, *files):
    page.locator("input[type=file]").set_input_files(files)


@pytest.mark.slow
def test_a_video_outlasts_a_lost_answer_and_a_reload_and_is_checked_and_kept(
    new_table, phone, home, tmp_path
):
    note_as_read(DEMO, observations())
    notes, renamed = tmp_path / "<b>notes.mp4", tmp_path / "IMG_0002.MOV"
    notes.write_text("Ann won.")
    renamed.write_bytes(DEMO.read_bytes())
    page, offsets = phone(new_table.page.link), []

    def lose_an_answer_and_then_the_link(route):
        offsets.append(re.search(r"part=0&offset=(\d+)", route.request.url)[1])
        if len(offsets) == 1:
            route.fetch()
        route.continue_() if len(offsets) in (2, 3) else route.abort()

    page.route("**/piece?*", lose_an_answer_and_then_the_link)
    page.on("dialog", lambda leaving: leaving.accept())
    tap(page, "History", "Transcribe a video")
    choose(page, DEMO, notes)
    tap(page, "Move video.mp4 up")
    page.get_by_label("Light").fill("Åse")
    page.get_by_label("Points to win").fill("5")
    tap(page, "Transcribe")
    expect(page.get_by_text("Sending the video")).to_be_visible()
    while len(offsets) < 4:
        page.wait_for_timeout(50)
    complains(page, "There is no connection")
    assert offsets[0] == offsets[1] == "0" and 0 < int(offsets[2]) < int(offsets[3])

    page.reload()
    page.unroute_all()
    expect(page.get_by_text("Choose “video.mp4” again")).to_be_visible()
    choose(page, DEMO.parents[1] / "demo_film" / "video.mp4")
    complains(page, "That is another file")
    choose(page, renamed, notes)
    expect(page.locator(".count")).to_have_text("1 doubt left", **SLOW)
    assert next(home.glob("uploads/*/video/video.mp4")).read_bytes() == DEMO.read_bytes()
    complains(page, "“_b_notes.mp4” is not a video")
    expect(page.locator("video")).to_have_js_property("readyState", 4, **SLOW)

    tap(page, "Finish")
    expect(page.get_by_role("dialog")).to_contain_text("1 doubt left")
    tap(page, "Cancel", page.locator('[data-id="key-2"]'))
    expect(page.locator(".count")).to_have_text("Nothing is in doubt")
    with page.expect_download() as download:
        tap(page, "Finish")
    text = download.value.path().read_text("utf-8")
    assert re.search(r"5 point match.*Åse : 0", text, re.S) and "In doubt" not in text
    tap(page, "Show the game")
    expect(page.locator("main")).to_contain_text("6 plays")
    assert [game["id"] for game in new_table.http.get("/api/games").json()["games"]] == [1]
    assert list(home.glob("uploads/*")) == []
