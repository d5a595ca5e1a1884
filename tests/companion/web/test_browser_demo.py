"""The guided demo, in a browser."""

import contextlib
import re
import threading
import time

import pytest

from companion.replay import demo_run
from companion.replay.demo_guide import DemoGuide
from companion.replay.demo_run import DemoRun
from companion.replay.film_folder import DEMO_FILM, film_perception
from companion.runtime.inbox import Stop
from companion.runtime.outlets import Outlet
from companion.storage import Store
from companion.web.keys import Keys
from companion.web.server import PageServer
from tests.companion.web.phone import control, expect, shows, tap

LONG = 90_000


class FilmClock:
    """Runs at `speed`, so that the test neither misses a moment nor sits through the film."""

    def __init__(self):
        self.speed, self._shown, self._read_at = 1, 0.0, time.monotonic()

    def monotonic(self):
        before, self._read_at = self._read_at, time.monotonic()
        self._shown += self.speed * (self._read_at - before)
        return self._shown


@contextlib.contextmanager
def demo_table(games):
    def show():
        with contextlib.closing(demo):
            for _ in demo.showing():
                pass
            demo.show_thrown_dice()
            demo.wait_for_rewind()

    guide = DemoGuide()
    with film_perception(DEMO_FILM) as perception:
        demo = DemoRun(perception, Outlet(), guide, Store(games))
        handle = demo.loop.handle
        thread = threading.Thread(target=show)
        thread.start()
        try:
            with PageServer(
                handle, Keys(), "127.0.0.1", 0, complain=print, games=games, guide=guide
            ) as server:
                yield server, handle
        finally:
            demo.loop.inbox.post(Stop())
            thread.join()


@pytest.mark.slow
def test_it_waits_for_the_page_for_pause_and_at_the_fault_and_says_when_it_ends(
    phone, tmp_path, monkeypatch
):
    def stands_still():
        page.wait_for_timeout(300)
        frame = handle.frame
        page.wait_for_timeout(700)
        return handle.frame is frame

    clock = FilmClock()
    monkeypatch.setattr(demo_run, "time", clock)
    monkeypatch.setattr(demo_run, "UNATTENDED_SECONDS", {})
    with demo_table(tmp_path / "games") as (server, handle):
        page = phone(server.link)
        expect(page.locator(".film img")).to_be_visible()
        assert stands_still() and handle.snapshot.game.standing.dice is None
        tap(page, "Start the film")
        expect(page.get_by_role("img", name="Dice: 4 and 5")).to_be_visible()
        clock.speed = 0.1
        tap(page, "Pause")
        expect(control(page, "Go on")).to_be_visible()
        clock.speed = 20
        assert stands_still()
        tap(page, "Go on")
        expect(page.locator(".caption")).to_contain_text("the film waits for you", timeout=LONG)
        assert stands_still()
        shows(page, "Illegal play")
        expect(page.locator(".board .arrow")).to_be_in_viewport()
        tap(page, "Go on")
        expect(page.locator(".caption")).to_contain_text("keep your own dice", timeout=LONG)
        tap(page, "Start the film")
        expect(page.locator(".caption")).to_contain_text("lifted the dice", timeout=LONG)
        shows(page, "Illegal play")
        expect(page.locator(".call .dice")).to_have_attribute("aria-label", re.compile("3.*1|1.*3"))
        tap(page, "Go on")
        expect(page.locator(".caption")).to_contain_text("The demo is over", timeout=LONG)
        tap(page, "Try the buttons")
        expect(control(page, "More")).to_be_visible()
