"""Makes fault.png and history.png from screenshots of the page.

Run `python docs/draw_page.py`. It needs playwright, and chromium and gnubg on the PATH.
"""

import contextlib
import io
import os
import random
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import Browser, ViewportSize, sync_playwright

from companion.analysis.engine import Engine
from companion.cli.main import main as bgref
from companion.replay.demo_run import DemoRun
from companion.replay.film_folder import DEMO_FILM, film_perception
from companion.runtime.handle import TableHandle
from companion.runtime.outlets import Outlet
from companion.storage.export import export_match
from companion.web.keys import Keys
from companion.web.server import PageServer
from referee.formats.position_ids import Situation
from referee.match.record import GameRecord, MatchRecord, Play, Result
from referee.rules.position import Side
from referee.rules.variants import BACKGAMMON

DOCS = Path(__file__).parent
BACKDROP = "#dfd8c8"
MARGIN, BEZEL, ROUNDING = 32, 10, 30


def screenshot(browser: Browser, link: str, view: str, sign: str, part: str = "") -> Image.Image:
    """A phone's whole screen once `sign` is on it, or one `part` as a wide page shows it."""
    size: ViewportSize = {"width": 624, "height": 1900} if part else {"width": 390, "height": 723}
    page = browser.new_page(viewport=size, device_scale_factor=1 if part else 1.5, locale="en-GB")
    page.goto(link)
    page.wait_for_selector("nav a")
    page.evaluate("view => { location.hash = view }", view)
    page.wait_for_selector(sign, timeout=120_000)
    page.wait_for_timeout(500)
    shot = (page.locator(part) if part else page).screenshot()
    return ImageOps.crop(Image.open(io.BytesIO(shot)).convert("RGB"), 1)


def side_by_side(shots: list[Image.Image], height: int = 720) -> Image.Image:
    scaled = [
        s.resize((s.width * height // s.height, height), Image.Resampling.LANCZOS) for s in shots
    ]
    width = sum(shot.width + 2 * BEZEL + MARGIN for shot in scaled) + MARGIN
    sheet = Image.new("RGB", (width, height + 2 * (MARGIN + BEZEL)), BACKDROP)
    left = MARGIN
    for shot in scaled:
        bezel = Image.new("RGB", (shot.width + 2 * BEZEL, height + 2 * BEZEL), "#1b1d21")
        sheet.paste(bezel, (left, MARGIN), rounded(bezel.size, ROUNDING))
        sheet.paste(shot, (left + BEZEL, MARGIN + BEZEL), rounded(shot.size, ROUNDING - BEZEL))
        left += bezel.width + MARGIN
    return sheet


def rounded(size: tuple[int, int], radius: int, fineness: int = 4) -> Image.Image:
    mask = Image.new("L", (size[0] * fineness, size[1] * fineness))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), radius * fineness, fill=255)
    return mask.reduce(fineness)


def save(sheet: Image.Image, name: str) -> None:
    small = sheet.quantize(256, kmeans=3, dither=Image.Dither.NONE)  # a third of the size
    small.save(DOCS / name, optimize=True)


def draw_fault(browser: Browser) -> None:
    with (
        film_perception(DEMO_FILM) as perception,
        contextlib.closing(DemoRun(perception, Outlet())) as demo,
        PageServer(demo.loop.handle, Keys(), "127.0.0.1", 0, complain=print) as page,
    ):
        next(reply for reply in demo.showing() if reply.verdict and reply.verdict.ruling)
        parts = ".judged .picture", ""
        shots = [screenshot(browser, page.link, "/table", ".judged image", each) for each in parts]
    save(side_by_side(shots), "fault.png")


def sample_match() -> MatchRecord:
    """One game by GNU Backgammon, which now and then makes its second choice."""
    chance, position, player = random.Random(3), BACKGAMMON.start, Side.LIGHT
    plays: list[Play] = []
    with Engine() as engine:
        while not (winner := BACKGAMMON.winner(position)):
            dice = (chance.randint(1, 6), chance.randint(1, 6)) if plays else (4, 2)
            ranked = engine.plays(Situation(position, player, dice), plies=0)
            best = ranked[: 1 + (chance.random() < 0.5)]
            position = best[-1].after if best else position
            plays.append(Play(player, dice, position))
            player = player.opponent
    game = GameRecord(BACKGAMMON.start, tuple(plays), Result(winner, 1), is_crawford=True)
    return MatchRecord((game,), names=("Ann", "Bo"), length=1, date="2026-03-09")


def draw_history(browser: Browser, file: Path) -> None:
    file.write_text(export_match(sample_match()).text)
    bgref(["import", str(file)])
    views = {"/game/1/6": ".moments", "/review/1": ".chances", "/quiz/Ann": ".quiz"}
    with PageServer(TableHandle(print), Keys(), "127.0.0.1", 0, complain=print) as page:
        shots = [screenshot(browser, page.link, view, sign) for view, sign in views.items()]
    save(side_by_side(shots, 520), "history.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["BGREF_HOME"] = home
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        draw_history(browser, Path(home, "match.mat"))
        draw_fault(browser)


if __name__ == "__main__":
    main()
