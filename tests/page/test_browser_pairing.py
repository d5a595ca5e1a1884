"""Pairing, links and watching, in a browser."""

import re

import cv2
import numpy as np

from companion.web.server import PageServer
from tests.page.phone import expect, shows, tap
from tests.page.served import KEY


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
