"""Pairing, links and watching, in a browser."""

import re

import cv2
import numpy as np
import pytest

from companion.web.server import PageServer
from tests.companion.web.phone import complains, control, double_tap, expect, shows, tap
from tests.companion.web.served import KEY

pytestmark = pytest.mark.slow


def test_the_link_pairs_for_good_and_leaves_the_address_bar(table, phone):
    page = phone(table.page.link)
    shows(page, "Light to play")
    assert page.url == table.page.url
    page.reload()
    shows(page, "Light to play")
    assert page.context.cookies() == []


def test_the_qr_code_on_the_page_is_the_watch_only_link(table, phone, monkeypatch):
    monkeypatch.setattr(PageServer, "url", "http://box.local:8080/")
    page = phone(f"http://127.0.0.1:{table.page.port}/#key={KEY}")
    tap(page, "Settings", "Let someone watch")
    picture = cv2.imdecode(np.frombuffer(page.locator(".qr").screenshot(), np.uint8), 0)
    link = f"http://box.local:8080/#watch={table.page.keys.watcher}"
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == link


def test_a_watcher_sees_the_board_from_either_seat_but_no_camera_or_control(table, phone):
    def first_point():
        box = page.locator(".board").bounding_box()
        number = page.locator(".numbers.current text", has_text=re.compile("^1$")).bounding_box()
        return [
            number[axis] > box[axis] + box[size] / 2
            for axis, size in (("x", "width"), ("y", "height"))
        ]

    page = phone(table.http.get("/api/links").json()["watch"]["link"])
    table.slip()
    shows(page, "Illegal play")
    expect(page.get_by_role("button")).to_have_text(["Other seat"])
    expect(page.get_by_role("link")).to_have_text(["Table", "Settings"])
    assert first_point() == [True, True]
    tap(page, "Other seat")
    assert first_point() == [False, False]  # Light is to play, and now sits opposite
    expect(page.locator(".player").first).to_contain_text("Dark")
    page.goto(f"{table.page.url}#/camera")
    shows(page, "Illegal play")
    expect(page.locator(".picture")).to_have_count(0)


def test_an_old_link_says_so_and_unpairs_nobody(table, phone):
    page = phone(f"{table.page.url}#key=old")
    expect(page.get_by_text("That link is out of date")).to_be_visible()
    page.goto(table.page.link)
    shows(page, "Light to play")
    for old in "key=old", "watch=old":
        page.goto("about:blank")
        page.goto(f"{table.page.url}#{old}")
        complains(page, "That link is out of date. This phone is still paired.")
        expect(control(page, "Done, roll")).to_be_visible()


def test_the_key_of_a_demo_at_the_same_address_does_not_replace_the_tables(table, phone):
    page = phone(table.page.link)
    shows(page, "Light to play")
    table.page.keys.table = "the-demo"
    page.goto(table.page.link)
    page.wait_for_function("() => localStorage.getItem('bgref.1.key') === 'the-demo'")
    table.page.keys.table = KEY
    page.reload()
    expect(control(page, "Done, roll")).to_be_visible()


def test_a_phone_that_has_watched_pairs_with_a_double_tap(table, phone):
    page = phone(table.http.get("/api/links").json()["watch"]["link"])
    tap(page, "Settings", "Use this phone to play")
    table.act("pair")
    double_tap(page, "Pair this phone")
    expect(control(page, "Done, roll")).to_be_visible()
    expect(page.locator("#notice")).to_be_empty()
    page.reload()
    expect(control(page, "Camera")).to_be_visible()
