"""The Camera tab, in a browser."""

import pytest

from companion.system.errors import BadInput
from tests.companion.web.phone import complains, drag, expect, shows, tap

pytestmark = pytest.mark.slow


def test_dragged_corners_reach_the_eyes_and_pictures_stop_when_nobody_looks(table, phone):
    page = phone(table.page.link)
    tap(page, "Camera", "Set the corners by hand")
    box = page.locator(".camera-frame .picture").bounding_box()
    knob = page.get_by_role("button", name="Corner 1")
    drag(page, knob, box["x"] + 0.1 * box["width"], box["y"] + 0.5 * box["height"])
    tap(page, "Use these corners")
    expect(page.locator(".knob")).to_have_count(0)
    height, width = table.table.handle.frame.shape[:2]
    first, _, third, _ = table.table.loop.viewer.perception.corners
    assert first == pytest.approx((0.1 * width, 0.5 * height), abs=3)
    assert third == pytest.approx((0.8 * width, 0.8 * height))
    tap(page, "Table")
    shows(page, "Light to play")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.wait_for_timeout(800)
    assert [url for url in requests if "/api/" in url] == []


def test_a_refusal_covers_no_handle_and_a_failing_camera_leaves_a_way_out(table, phone):
    def refuse(corners):
        raise BadInput("there is no backgammon board within those corners")

    table.table.loop.viewer.perception.use_corners = refuse
    page = phone(table.page.link)
    tap(page, "Camera", "Set the corners by hand", "Use these corners")
    complains(page, "There is no backgammon board within those corners.")
    refusal = page.locator("main [role=alert]").bounding_box()
    for knob in page.locator(".knob").all():
        box = knob.bounding_box()
        assert 0 < box["y"] < refusal["y"] - box["height"]
    norwegian = phone(table.page.link, locale="nb")
    tap(norwegian, "Kamera", "Sett hjørnene for hånd", "Bruk disse hjørnene")
    expect(norwegian.locator("main [role=alert]")).to_have_text(
        "Det er ikke noe backgammonbrett innenfor de hjørnene."
    )
    table.lose_camera()
    expect(page.locator(".summary")).to_contain_text("camera")
    expect(page.locator(".picture.stale .knob")).to_have_count(4)
    tap(page, "Cancel")
    expect(page.locator(".camera-frame")).to_be_hidden()
    expect(page.locator(".summary .remark")).to_be_visible()
