"""The stream overlay, and the delay on its winning chances."""

import base64
import io
import re
from pathlib import Path

import pytest
from PIL import Image

from companion.web.overlay.chances import DelayedChances
from referee.match import events as ev
from referee.rules.position import Side
from simulation.boxes import SimulatedBox
from tests.companion.web.phone import expect, tap
from tests.referee.formats.gnubg import needs_gnubg

FILM = Path(__file__).parents[3] / "companion/replay/demo_thrown/video.mp4"
STREAM = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False}
PLAY_BEHIND = """async (bytes) => {
    const video = Object.assign(document.createElement("video"), { muted: true });
    const film = new Blob([Uint8Array.from(atob(bytes), (each) => each.charCodeAt())]);
    video.src = URL.createObjectURL(film);
    video.style.cssText = "position: fixed; width: 100%; height: 100%; object-fit: cover";
    document.body.prepend(video);
    await video.play();
    await new Promise((shown) => video.requestVideoFrameCallback(shown));
    video.pause();
}"""


@needs_gnubg
def test_chances_come_only_for_a_position_that_was_left_a_delay_ago(tmp_path):
    box, now = SimulatedBox(tmp_path / "games.sqlite"), [0.0]
    chances = DelayedChances(box.handle, lambda: now[0])

    def after(seconds):
        chances.update()
        now[0] += seconds
        chances.update()
        return chances.released and chances.released["play"]

    with box:
        box.start(("Ann", "Bo"))
        box.play()
        assert after(1000) is None  # they are off
        chances.set(True, 60)
        assert (after(59), after(1)) == (None, 1)
        assert after(1000) == 1  # however long dark thinks about play 2
        box.play()
        assert (after(59), after(1)) == (1, 2)
        shown = chances.released
        assert shown["of_match"] and 0.4 < shown["light"] == round(1 - shown["dark"], 3) < 0.6
        box.apply(ev.Undone(0, box.game.undo_point))
        assert after(0) == 1  # that position is on the board again
        chances.set(False, 60)
        assert chances.released is None
        chances.close()


@needs_gnubg
def test_only_the_director_turns_chances_on_and_never_without_a_delay(open_table):
    table, switch = open_table, "/api/director/overlay"
    table.play()
    with table.from_afar("http", table.page.keys.watcher) as obs:
        assert obs.get("/overlay").status_code == 200
        assert obs.post(switch, json={"chances": True}).status_code == 403
        with table.client(table.page.keys.for_players) as player:
            assert player.post(switch, json={"chances": True}).status_code == 403
        assert (
            "from 30" in table.http.post(switch, json={"chances": True, "delay": 0}).json()["error"]
        )
        assert not obs.get("/api/overlay").json()["shows_chances"]
        assert table.http.post(switch, json={"chances": True}).is_success
        assert obs.get("/api/overlay").json() == {
            "plays": [{"kind": "played", "side": "light", "dice": [3, 1], "notation": "8/5 6/5"}],
            "chances": None,
            "shows_chances": True,
            "delay": 120,
        }


@pytest.mark.slow
def test_the_overlay_leaves_a_video_free_and_comes_back_by_itself(phone, tmp_path):
    with SimulatedBox(tmp_path / "games.sqlite", host="0.0.0.0") as box:
        box.start(("<img src=x>", "=Bo"), length=3)
        box.concede(Side.DARK, 2)
        box.play()
        box.tick()
        settings = phone(box.link)
        tap(settings, "Settings", "Overlay for OBS")
        link = settings.get_by_label("Link").input_value()
        page = phone(re.sub("//[^:]+", "//box.local", link), **STREAM)  # plain HTTP, from afar
        expect(page.locator(".player")).to_have_text(["<img src=x>9:592", "=Bo10:000"])
        expect(page.locator(".stakes")).to_have_text("Match to 3Crawford")
        box.switch_off()
        expect(page.locator(".turn")).to_contain_text("No contact")
        box.play()
        box.switch_on()
        expect(page.locator(".turn")).to_have_text("=Bo to play")
        expect(page.locator(".plays li")).to_have_count(1)
        alone = Image.open(io.BytesIO(page.screenshot(omit_background=True))).getchannel("A")
        assert alone.crop((380, 120, 1540, 1080)).getextrema() == (0, 0)
        assert alone.getpixel((1700, 900)) == 255
        page.evaluate(PLAY_BEHIND, base64.b64encode(FILM.read_bytes()).decode())
        middle = page.screenshot(clip={"x": 800, "y": 400, "width": 300, "height": 300})
        assert len(Image.open(io.BytesIO(middle)).getcolors(300 * 300)) > 1000  # the film shows
