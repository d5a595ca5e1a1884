"""A filmed game, followed on a phone from pairing to looking back."""

import contextlib
import re
import zipfile

import cv2
import numpy as np
import pytest

from companion.game import Act
from companion.replay.film_files import read_events
from companion.replay.film_folder import DEMO_FILM, film_perception, learn_board, open_video
from tests.companion.web.phone import complains, expect, shows, tap
from tests.companion.web.served import Served
from tests.hardware.helpers import eventually


@pytest.mark.slow
def test_pair_follow_a_filmed_game_see_its_fault_and_look_back(phone):
    start, *presses = read_events(DEMO_FILM / "events.jsonl")
    dice = [None]
    with (
        contextlib.closing(open_video(DEMO_FILM)) as video,
        film_perception(DEMO_FILM) as perception,
    ):
        learn_board(perception, DEMO_FILM, start.start)
        with Served(perception=perception, roll=lambda: dice[0]) as table:

            def run_film_to(press):
                dice[0] = press.input.dice
                while video.next_t <= press.t:
                    shot = video.read()
                    table.feed(shot.frame, shot.t - table.t)

            def press_at(press):
                run_film_to(press)
                table.press()
                while table.snapshot.is_deciding:
                    shot = video.read()
                    table.feed(shot.frame, shot.t - table.t)

            def by_hand():
                return table.snapshot.sight.corners_by_hand

            page = phone(table.page.url)
            tap(page, "Pair this phone")
            complains(page, "not pairing now")
            table.table.loop.inbox.post(start.input)
            press_at(presses[0])
            table.ask(Act.PAIR)
            tap(page, "Pair this phone")
            shows(page, "Dark to play")
            expect(page.get_by_role("img", name="Dice: 4 and 5")).to_be_visible()

            run_film_to(presses[1])
            shows(page, "Legal play")
            tap(page, "Done, roll")
            shows(page, "Light to play")
            expect(page.locator(".player[data-side=dark]")).to_contain_text("158 pips")
            expect(page.locator(".last-play")).to_have_text("Dark played 13/8 13/9")

            press_at(presses[2])
            press_at(presses[3])
            shows(page, "Illegal play")
            expect(page.locator(".sentence")).to_contain_text("is four")
            expect(page.locator(".sentence")).to_be_in_viewport(ratio=1)
            expect(page.locator("#announcer")).to_contain_text("four")
            for part in ".board .arrow", ".board .mark.line", ".judged .involved.line":
                expect(page.locator(part)).to_have_count(1)

            with page.expect_download() as download:
                tap(page, "That was wrong")
            complains(page, "Nothing is sent anywhere.")
            with zipfile.ZipFile(download.value.path()) as report:
                assert b"wrong-distance" in report.read("report.json")

            tap(page, "Camera")
            expect(page.locator(".reading .seen-light.line")).to_have_count(15)
            expect(page.locator(".reading .seen-dark.line")).to_have_count(15)
            tap(
                page, "Set the corners by hand", "Turn the bar", "Turn the bar", "Use these corners"
            )
            expect(page.locator(".knob")).to_have_count(0)
            table.feed(table.table.handle.frame)
            expect(page.locator(".summary")).to_contain_text("The corners were set by hand")
            tap(page, "Find the board automatically")
            eventually(lambda: table.feed(table.table.handle.frame, 0.01) or not by_hand())
            expect(page.locator(".summary")).not_to_contain_text("by hand")

            tap(page, "Table")
            press_at(presses[4])
            shows(page, "Light to play")
            expect(page.locator(".board .arrow")).to_have_count(0)

            tap(page, "History")
            tap(page, re.compile("1 warning"))
            tap(page, "Show the warning")
            picture = page.get_by_alt_text("The picture that was judged")
            expect(picture).to_be_in_viewport(ratio=1)
            moments = table.http.get("/api/games/1").json()["moments"]
            warning = next(moment for moment in moments if moment["fault"])
            jpeg = table.http.get(f"/api/games/1/pictures/{warning['index']}").content
            kept = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
            assert 400 < kept.shape[1] < table.table.handle.frame.shape[1]  # cut to the board
            assert cv2.countNonZero(cv2.inRange(kept, (0, 0, 200), (70, 70, 255))) > 200  # the ring
