"""Using the page as a person does."""

import math
import re
import time

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

SMALL = {"width": 320, "height": 568}
_DOUBLE_TAP_SECONDS, _DOUBLE_TAP_PIXELS = 0.5, 30


def control(page, name):
    roles = "button", "link", "radio"
    button, link, radio = (page.get_by_role(role, name=name, exact=True) for role in roles)
    return button.or_(link).or_(radio).last


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, *targets):
    """Each a name or a locator. Two taps in one place are kept apart, or they would be one."""
    for target in targets:
        locator = control(page, target) if isinstance(target, str | re.Pattern) else target
        if locator.get_attribute("aria-disabled") == "true":
            locator.tap(trial=True)  # the page may scroll while this waits for the button
        box = locator.evaluate(
            "one => (one.scrollIntoViewIfNeeded(), one.getBoundingClientRect().toJSON())"
        )
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        last_place, last_time = getattr(page, "last_tap", (place, 0))
        if math.dist(place, last_place) < _DOUBLE_TAP_PIXELS:
            time.sleep(max(last_time + _DOUBLE_TAP_SECONDS - time.monotonic(), 0))
        locator.tap()
        page.last_tap = place, time.monotonic()


def touch(page, place, *spans):
    """Touches with stated times, (down, up) in seconds, which a busy machine cannot stretch."""
    session, now = page.context.new_cdp_session(page), time.time()
    points = [{"x": place[0], "y": place[1]}]
    for down, up in spans:
        for kind, touched, t in ("touchStart", points, down), ("touchEnd", [], up):
            time.sleep(max(now + t - time.time(), 0))
            event = {"type": kind, "touchPoints": touched, "timestamp": now + t}
            session.send("Input.dispatchTouchEvent", event)
    page.last_tap = place, time.monotonic()


def double_tap(page, name):
    """The second tap lands on whatever has come into that place."""
    expect(control(page, name)).to_be_enabled()
    time.sleep(_DOUBLE_TAP_SECONDS)
    touch(page, centre(control(page, name)), (0, 0.04), (0.3, 0.34))


def point(page, number):
    return page.get_by_role("button", name=re.compile(f"^Point {number}:"))


def drag(page, source, x, y):
    source.hover()
    page.mouse.down()
    page.mouse.move(x, y, steps=3)
    page.mouse.up()


def shows(page, title):
    expect(page.locator(".call h2")).to_have_text(title)


def complains(page, words):
    expect(page.get_by_role("alert").filter(has_text=words)).to_be_in_viewport()


def board_has(page, words):
    expect(page.locator(".board")).to_have_attribute("aria-label", re.compile(words))


def is_uncovered(locator):
    """Whether a finger would reach it where it is, at its top and at its bottom."""
    return locator.evaluate(
        """one => {
            const { x, width, top, bottom } = one.getBoundingClientRect();
            const at = (y) => document.elementFromPoint(x + width / 2, y);
            return one.contains(at(top + 2)) && one.contains(at(bottom - 2));
        }"""
    )
