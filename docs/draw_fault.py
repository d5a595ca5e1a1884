"""Makes fault.png from screenshots of the page, taken as the referee catches the demo's fault.

Run `python docs/draw_fault.py`. It needs playwright, and chromium on the PATH.
"""

import contextlib
import io
import shutil
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import ViewportSize, sync_playwright

from companion.replay.demo_run import DemoRun
from companion.replay.film_folder import DEMO_FILM, film_perception
from companion.runtime.outlets import Outlet
from companion.web.keys import Keys
from companion.web.server import PageServer

BACKDROP = "#dfd8c8"
MARGIN, BEZEL, ROUNDING = 32, 10, 30


def screenshots(link: str) -> list[Image.Image]:
    """The picture that was judged, as a wide page shows it, and a phone's whole screen."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        shots = []
        for width, part in (624, ".judged .picture"), (390, None):
            size: ViewportSize = {"width": width, "height": 1900 if part else 723}
            page = browser.new_page(viewport=size, device_scale_factor=1 if part else 1.5)
            page.goto(link)
            page.wait_for_selector(".judged image")
            page.wait_for_timeout(500)
            shots.append((page.locator(part) if part else page).screenshot())
    return [ImageOps.crop(Image.open(io.BytesIO(shot)).convert("RGB"), 1) for shot in shots]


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


def main() -> None:
    with (
        film_perception(DEMO_FILM) as eyes,
        contextlib.closing(DemoRun(eyes, Outlet())) as demo,
        PageServer(demo.loop.handle, Keys(), "127.0.0.1", 0, complain=print) as page,
    ):
        next(reply for reply in demo.showing() if reply.verdict and reply.verdict.ruling)
        sheet = side_by_side(screenshots(page.link))
    small = sheet.quantize(256, kmeans=3, dither=Image.Dither.NONE)  # a third of the size
    small.save(Path(__file__).with_name("fault.png"), optimize=True)


if __name__ == "__main__":
    main()
