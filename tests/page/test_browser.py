"""The page in a real Chromium, at the size of a phone."""

import contextlib
import re
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.table.film_events import read_events
from companion.table.film_folder import DEMO_FILM, film_eyes, learn_board, open_video
from companion.table.live import Wishes
from companion.web.server import PageServer
from referee.formats.position_ids import Situation, xgid
from referee.game import Act, Terms
from referee.match.record import Acceptance
from referee.rules.position import ALL_WAITING, START
from tests.game.players import DARK, LIGHT, moved
from tests.hardware.helpers import eventually
from tests.page.served import ILLEGAL, KEY, LEGAL, Served

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect


def tap(page, *names):
    for name in names:
        named = [
            page.get_by_role(role, name=name, exact=True) for role in ("button", "link", "radio")
        ]
        named[0].or_(named[1]).or_(named[2]).last.tap()


def point(page, number):
    return page.get_by_role("button", name=re.compile(f"^Point {number}:"))


def drag(page, source, x, y):
    source.hover()
    page.mouse.down()
    page.mouse.move(x, y, steps=3)
    page.mouse.up()


def shows(page, title):
    expect(page.locator(".call h2")).to_have_text(title)


def board_has(page, words):
    expect(page.locator(".board")).to_have_attribute("aria-label", re.compile(words))


def test_pair_follow_a_filmed_game_see_its_fault_and_look_back(phone):
    start, *presses = read_events(DEMO_FILM / "events.jsonl")
    dice = [None]
    with contextlib.closing(open_video(DEMO_FILM)) as video, film_eyes(DEMO_FILM) as eyes:
        learn_board(eyes, DEMO_FILM, start)
        with Served(eyes=eyes, roll=lambda: dice[0]) as table:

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

            page = phone(table.page.url)
            tap(page, "Pair this phone")
            expect(page.get_by_role("alert")).to_contain_text("not pairing now")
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
            expect(page.locator(".sentence")).to_contain_text(
                "That was four, and you have a three."
            )
            expect(page.locator(".sentence")).to_be_in_viewport(ratio=1)
            expect(page.locator("#announcer")).to_contain_text("That was four")
            for part in ".board .arrow", ".board .mark.line", ".judged .involved.line":
                expect(page.locator(part)).to_have_count(1)

            tap(page, "Camera")
            expect(page.locator(".reading .seen-light.line")).to_have_count(15)
            expect(page.locator(".reading .seen-dark.line")).to_have_count(15)
            tap(
                page, "Set the corners by hand", "Turn the bar", "Turn the bar", "Use these corners"
            )
            expect(page.locator(".knob")).to_have_count(0)

            tap(page, "Table")
            press_at(presses[4])
            shows(page, "Light to play")
            expect(page.locator(".board .arrow")).to_have_count(0)

            tap(page, "History")
            page.get_by_role("link", name="1 warning").tap()
            page.get_by_role("button", name="Wrong distance").tap()
            picture = page.get_by_alt_text("The picture that was judged")
            assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 600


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


def test_correct_a_position_by_tap_drag_and_keyboard_and_undo_it(table, phone):
    page = phone(table.page.link)
    tap(page, "More", "Correct the position")
    point(page, 8).tap()
    point(page, 12).tap()
    expect(page.locator(".hint")).to_contain_text("The other colour holds that point")
    point(page, 5).tap()
    target = point(page, 5).bounding_box()
    drag(page, point(page, 6), target["x"] + 5, target["y"] + 5)
    point(page, 1).focus()
    for key in "Enter", "ArrowRight", "Enter":
        page.keyboard.press(key)
    tap(page, "Dark")
    page.get_by_label("First die").select_option("4")
    page.get_by_label("Second die").select_option("2")
    tap(page, "Play on from here")
    shows(page, "Dark to play")
    assert (table.standing.position, table.turn) == (moved(LEGAL, DARK, "24/23"), (DARK, (4, 2)))
    board_has(page, "2 on point 5")
    expect(page.locator(".board .doubt")).to_have_count(5)  # where the real board still differs
    tap(page, "Undo")
    shows(page, "Light to play")
    assert (table.standing.position, table.turn) == (START, (LIGHT, (3, 1)))


def test_let_a_play_stand_pause_and_be_refused_when_stale(table, phone):
    page = phone(table.page.link)
    table.slip()
    tap(page, "Let it stand")
    shows(page, "Dark to play")
    assert table.snapshot.game.last_play()[1].acceptance is Acceptance.LET_STAND
    assert table.standing.position == ILLEGAL
    tap(page, "More")
    table.ask(Act.UNDO)
    tap(page, "Pause")
    expect(page.get_by_role("alert")).to_contain_text("The game has moved on")
    assert not table.standing.paused
    tap(page, "More", "Pause")
    shows(page, "Paused")


def test_it_catches_up_after_losing_the_table_and_after_sleep(table, phone):
    def set_hidden(hidden):
        page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    page = phone(table.page.link)
    shows(page, "Light to play")
    table.close_page()
    expect(page.locator("#offline")).to_contain_text("No contact")
    table.slip()
    table.open_page(table.page.port)
    shows(page, "Illegal play")
    expect(page.locator("#offline")).to_be_empty()
    set_hidden(True)
    table.play()
    page.wait_for_timeout(300)
    shows(page, "Illegal play")
    set_hidden(False)
    shows(page, "Dark to play")


def test_a_match_with_the_cube_a_resignation_names_that_stay_text_and_its_file(new_table, phone):
    table, name = new_table, "<img src=x onerror=alert(1)>$&"
    page = phone(table.page.link)
    tap(page, "Choose game and names", "Match")
    page.get_by_label("Light", exact=True).first.fill(name)
    page.get_by_label("Dark", exact=True).first.fill("Bo")
    page.get_by_label("Points to win").fill("7")
    tap(page, "Start")
    shows(page, f"{name} to play")
    table.play()
    tap(page, "Double")
    expect(page.locator(".cube")).to_have_text("2")
    table.wait_a_moment()
    tap(page, "Take")
    shows(page, "Bo to roll")
    tap(page, "More", "Resign", "Gammon", "Offer to resign", "Accept")
    shows(page, f"{name} won 4 points")
    expect(page.locator(".player[data-side=light] .score")).to_have_text("4of 7")
    tap(page, "Look back")
    with page.expect_download() as download:
        tap(page, "Download .mat")
    assert download.value.suggested_filename.endswith(".mat")
    assert "7 point match" in Path(download.value.path()).read_text()
    expect(page.locator("main img")).to_have_count(0)


def test_start_from_an_id_show_its_ids_and_drop(new_table, phone):
    position_id = xgid(Situation(LEGAL, DARK, None, score=(1, 2), length=5))
    page = phone(new_table.page.link)
    tap(page, "Choose game and names", "An ID")
    page.get_by_label("GNU Backgammon ID or XGID").fill("nonsense")
    tap(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("ID")
    page.get_by_label("GNU Backgammon ID or XGID").fill(position_id)
    tap(page, "Start")
    expect(page.locator(".board .doubt")).to_have_count(3)  # what is still to be set up
    new_table.show(LEGAL)
    shows(page, "Ready to start")
    tap(page, "Start")
    shows(page, "Dark to roll")
    tap(page, "More")
    expect(page.get_by_label("XGID")).to_have_value(position_id)
    tap(page, "Close", "Double", "Drop")
    shows(page, "Dark won 1 point")


def test_acey_deucey_from_a_set_position_with_own_dice_and_a_named_double(new_table, phone):
    table, position = new_table, moved(ALL_WAITING, LIGHT, "in/20")
    table.show(position)
    page = phone(table.page.link)
    tap(page, "Choose game and names", "Acey-Deucey", "A position", "Waiting, Light: 15 light")
    point(page, 20).tap()
    page.get_by_label("Bear off as in backgammon").check()
    page.get_by_label("We roll our own dice").check()
    tap(page, "Light", "Start", "Enter the roll")
    assert table.snapshot.game.setup.variant.bear_off_as_backgammon
    for die, face in ("First die", "1"), ("Second die", "2"):
        page.get_by_role("group", name=die).get_by_label(face).tap()
    tap(page, "Use this roll")
    shows(page, "Light to play")
    table.show(moved(position, LIGHT, "in/24 in/23"))
    table.press(2)
    tap(page, "Name the double", "Dice: 4 and 4")
    eventually(lambda: table.standing.dice == (4, 4))
    assert table.standing.bonus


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


def test_a_watcher_sees_the_board_from_either_seat_but_no_camera_or_control(table, phone):
    def first_point():
        box = page.locator(".board").bounding_box()
        number = page.locator(".number", has_text=re.compile("^1$")).bounding_box()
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
    assert first_point() == [False, True]
    expect(page.locator(".player").first).to_contain_text("Dark")
    page.goto(f"{table.page.url}#/camera")
    shows(page, "Illegal play")
    expect(page.locator(".picture")).to_have_count(0)


def test_every_view_in_norwegian_and_dark_fits_a_small_phone_and_names_its_controls(phone):
    wishes = Wishes(terms=Terms(names=("W" * 40, "Åse")))
    with Served((6, 1), (3, 1), wishes=wishes) as table:
        table.begin()
        table.slip()
        small = {"width": 320, "height": 568}
        page = phone(table.page.link, locale="nb-NO", color_scheme="dark", viewport=small)
        shows(page, "Ulovlig trekk")
        expect(page.locator(".sentence")).to_contain_text("Det var fire")
        expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 21)")
        views = {"table": ".judged svg", "start": "form", "correct": "form", "camera": "image"}
        views |= {"games": ".card", "game/1": ".moments", "dice": ".chart", "more": ".card"}
        for view, sign in views.items():
            page.goto(f"{table.page.url}#/{view}")
            page.locator(f".{view.split('/')[0]}-view {sign}").first.wait_for()
            assert page.evaluate("document.documentElement.scrollWidth") <= 320, view
            outline = page.locator("body").aria_snapshot()
            roles = "button|link|radio|checkbox|textbox|spinbutton|combobox"
            assert not re.search(rf'- ({roles})\b(?! ")', outline), view
            assert not re.search(r"undefined|null|\b[a-z]+\.[a-z]{4,}", outline), view
        tap(page, "Lyse")
        expect(page.locator("body")).to_have_css("background-color", "rgb(245, 241, 232)")
        page.get_by_role("group", name="Språk").get_by_label("English").tap()
        expect(page.locator("h1")).to_have_text("Settings")


@pytest.mark.skipif(
    not (shutil.which("gnubg") or shutil.which("/usr/games/gnubg")), reason="gnubg is not installed"
)
def test_the_review_waits_for_the_game_and_draws_the_blunder_beside_the_better_play(table, phone):
    table.show(moved(START, LIGHT, "6/3 6/5"))
    table.press()
    page = phone(table.page.link)
    tap(page, "History")
    page.get_by_role("link", name="1 play").tap()
    tap(page, "Review")
    expect(page.locator("main")).to_contain_text("The review waits")
    table.ask(Act.ABANDON)
    expect(page.locator(".better figcaption")).to_have_text("Better8/5 6/5", timeout=60_000)
    expect(page.locator(".played figcaption")).to_contain_text("6/3")
    expect(page.locator(".mistake .arrow")).to_have_count(4)
    expect(page.get_by_role("row", name="Error rate")).to_contain_text(re.compile(r"\d{3}\.\d"))
