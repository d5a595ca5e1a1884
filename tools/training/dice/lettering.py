"""Numbers and logos as masks, in many types."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.pictures.chance import Array, Chance

# From Debian's fonts-dejavu, fonts-liberation and fonts-urw-base35.
_FAMILIES = ("DejaVuS", "Liberation", "Nimbus", "URW", "C059", "P052", "Z003")
_STROKE_FONTS = (0, 2, 3, 4, 6, 7)  # OpenCV's own, which are always there
_LETTERS = "ABCDEFGHKMNPQRTUVWXYabdefhkmnrtuwx&@"


@cache
def font_files() -> list[Path]:
    files = Path("/usr/share/fonts").rglob("*.[ot]tf")
    return sorted((f for f in files if f.name.startswith(_FAMILIES)), key=lambda f: f.name)


def random_font(chance: Chance) -> int:
    """A negative number stands for one of OpenCV's fonts, at one of three weights."""
    stroked, pick = chance.odds(0.15), chance.whole(0, 2**20)
    if stroked or not font_files():
        return -1 - pick % (3 * len(_STROKE_FONTS))
    return pick % len(font_files())


@cache
def _typeface(font: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_files()[font], 56)


@cache
def glyphs(text: str, font: int) -> Array:
    """The text's coverage from 0 to 1, cut to its bounds and a thin border."""
    page = Image.new("L", (64 * len(text) + 32, 96))
    if font >= 0:
        ImageDraw.Draw(page).text((16, 12), text, 255, _typeface(font))
    mask = np.array(page)
    if font < 0:
        weight, face = divmod(-1 - font, len(_STROKE_FONTS))
        cv2.putText(mask, text, (16, 64), _STROKE_FONTS[face], 2, (255,), 3 + 2 * weight)
    left, top, width, height = cv2.boundingRect(mask)
    return np.pad(mask[top : top + height, left : left + width] * np.float32(1 / 255), 2)


def stamp(face: Array, mask: Array, across: float, down: float, drop: float = 0) -> None:
    """Prints `mask` in the middle of the square `face`. Sizes are shares of its side."""
    side = len(face)
    columns, rows = (min(max(round(share * side), 2), side) for share in (across, down))
    top = min(max(round((side - rows) / 2 + drop * side), 0), side - rows)
    under = face[top : top + rows, (side - columns) // 2 :][:, :columns]
    np.maximum(under, cv2.resize(mask, (columns, rows), interpolation=cv2.INTER_AREA), out=under)


def random_word(chance: Chance, length: int) -> Array:
    font = random_font(chance)
    letters = [glyphs(_LETTERS[chance.whole(0, len(_LETTERS) - 1)], font) for _ in range(length)]
    rows = max(map(len, letters))
    return np.hstack([np.pad(letter, ((rows - len(letter), 0), (0, 0))) for letter in letters])


def logo(chance: Chance, side: int, size: float) -> Array:
    """A maker's mark that takes up `size` of a square: initials, words or an emblem."""
    face = np.zeros((side, side), np.float32)
    kind = chance.pick({"initials": 3, "words": 2, "both": 2, "emblem": 3})
    if kind == "initials":
        word = random_word(chance, chance.whole(1, 3))
        stamp(face, word, *(size * np.array(word.shape[::-1]) / max(word.shape)) ** 0.9)
    elif kind == "emblem":
        turn = np.linspace(0, 2 * np.pi, 40, endpoint=False)
        rays = 1 + chance.between(0.15, 0.6) * np.cos(chance.whole(3, 8) * turn)
        rays += chance.rng.normal(0, chance.scale(0.01, 0.25), 40)
        outline = np.stack([np.cos(turn), np.sin(turn)], 1) * (rays / rays.max())[:, None]
        cv2.fillPoly(face, [((outline * size + 1) * side / 2).astype(np.int32)], (1,))
    else:
        first = random_word(chance, chance.whole(3, 6) if kind == "words" else 1)
        across, down = (size, size * 0.3) if kind == "words" else (size * 0.55, size * 0.55)
        stamp(face, first, across, down, -0.2 * size)
        stamp(face, random_word(chance, chance.whole(3, 7)), size, size * 0.25, 0.3 * size)
    if chance.odds(0.2):
        cv2.circle(face, (side // 2, side // 2), round(side * min(size * 0.62, 0.46)), (1,), 2)
    return face
