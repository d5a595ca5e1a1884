"""Opens a picture file of any usual kind, within bounded time and memory."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.perception.contract import Frame
from companion.system.errors import BadInput

MOST_PIXELS = 110_000_000
LARGEST_FILE = 400_000_000
SHORTEST_SIDE = 96
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM", "AVIF")
_TOO_LARGE = f"is too large: the limit is {MOST_PIXELS // 1_000_000} megapixels"


def _to_frame(image: Image.Image) -> Frame:
    if image.mode.startswith(("I", "F")):  # grey, of more than 8 bits
        deep = np.asarray(image)
        grey = cv2.convertScaleAbs(deep.astype(np.float32), alpha=255 / max(float(deep.max()), 255))
        return np.asarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), np.uint8)
    if image.mode != "RGB":
        image = image.convert("RGBA" if "transparency" in image.info else "RGB").convert("RGB")
    return np.asarray(cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR), np.uint8)


def _identify(path: Path) -> Image.Image:
    try:
        return Image.open(path, formats=_FORMATS)
    except UnidentifiedImageError:
        import pillow_heif  # large codecs, which the table itself never needs

        pillow_heif.register_heif_opener()
        return Image.open(path, formats=("HEIF",))


def _open(path: Path) -> Frame:
    size = path.stat().st_size
    if not size and path.is_file():
        raise BadInput(f"{path} is empty")
    if size > LARGEST_FILE:
        raise BadInput(f"{path} is too large: the limit is {LARGEST_FILE // 1_000_000} MB")
    with warnings.catch_warnings(action="ignore"), _identify(path) as image:
        width, height = image.size
        if width * height > MOST_PIXELS:
            raise BadInput(f"{path} {_TOO_LARGE}")
        if min(width, height) < SHORTEST_SIDE:
            raise BadInput(f"{path} is too small to show a board: {width}x{height} pixels")
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        return _to_frame(image)


def load_picture(path: Path) -> Frame:
    """The picture the right way up, as a viewer shows it."""
    try:
        return _open(path)
    except Image.DecompressionBombError:
        raise BadInput(f"{path} {_TOO_LARGE}") from None
    except UnidentifiedImageError:
        raise BadInput(
            f"{path} is not a picture that bgref can open "
            "(JPEG, HEIC, AVIF, PNG, WebP, TIFF, BMP), or it is cut short"
        ) from None
    except MemoryError:
        raise BadInput(f"{path} is too large for this machine's memory") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        if isinstance(error, OSError) and error.errno:
            raise BadInput(f"cannot read {path}: {error.strerror}") from None
        detail = " ".join(str(error).split())
        raise BadInput(f"{path} is damaged or cut short: {detail}") from None
