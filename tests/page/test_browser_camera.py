"""The Camera tab, in a browser."""

import pytest

from tests.page.phone import drag, expect, shows, tap


def test_dragged_corners_reach_the_eyes_and_pictures_stop_when_nobody_looks(table, phone):
    page = phone(table.page.link)
    tap(page, "Camera", "Set the corners by hand")
    box = page.locator(".camera-frame .picture").bounding_box()
    knob = page.get_by_role("button", name="Corner 1")
    drag(page, knob, box["x"] + 0.1 * box["width"], box["y"] + 0.5 * box["height"])
    tap(page, "Use these corners")
    expect(page.locator(".knob")).to_have_count(0)
    height, width = table.table.handle.frame.shape[:2]
    first, _, third, _ = table.table.loop.viewer.eyes.corners
    assert first == pytest.approx((0.1 * width, 0.5 * height), abs=3)
    assert third == pytest.approx((0.8 * width, 0.8 * height))
    tap(page, "Table")
    shows(page, "Light to play")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.wait_for_timeout(800)
    assert [url for url in requests if "/api/" in url] == []
