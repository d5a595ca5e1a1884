"""What a camera does to light: exposure, tone, blur, noise and compression."""

from functools import cache

import cv2
import numpy as np

from training.pictures.chance import GAMMA, Array, Chance

_NOISE_SIDE = 1536


@cache
def _noise_field() -> Array:
    rng = np.random.default_rng(0)
    shape = (_NOISE_SIDE, _NOISE_SIDE)
    colour = cv2.GaussianBlur(rng.standard_normal((*shape, 3), np.float32), (0, 0), 1.2) * 2
    return np.asarray(colour + rng.standard_normal((*shape, 1), np.float32))


def exposure_for(linear: Array) -> float:
    """The gain that automatic exposure would choose."""
    sample = linear[::8, ::8].mean(2)
    return float(min(0.85 / np.percentile(sample, 97), 0.3 / sample.mean()))


def encode(linear: Array, gain: float, flare: float = 0.002) -> Array:
    bright = np.sqrt(np.maximum(linear * np.float32(gain) + np.float32(flare), 0))
    # A table does the small step from a square root to the display's gamma.
    table = (np.linspace(0, 1, 256) ** (2 / GAMMA) * 255).round().astype(np.uint8)
    return cv2.LUT(cv2.convertScaleAbs(bright, alpha=255), table)


def add_noise(chance: Chance, picture: Array, deviation: float) -> Array:
    rows, columns = picture.shape[:2]
    top, left = chance.whole(0, _NOISE_SIDE - rows), chance.whole(0, _NOISE_SIDE - columns)
    grain = _noise_field()[top : top + rows, left : left + columns]
    return cv2.addWeighted(picture, 1, grain, deviation, 0, dtype=cv2.CV_8U)


def compress(picture: Array, quality: int) -> Array:
    return cv2.imdecode(cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1], 1)


def _retouch(chance: Chance, picture: Array) -> Array:
    """The processing that phones, streams and data sets apply."""
    if chance.odds(0.35):
        soft = cv2.GaussianBlur(picture, (0, 0), chance.between(0.8, 2.5))
        amount = chance.between(0.2, 1.1)
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    if chance.odds(0.15):
        channels = list(cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb)))
        tiles = chance.pick({1: 1, 4: 1, 8: 1})
        channels[0] = cv2.createCLAHE(chance.between(1.5, 5), (tiles, tiles)).apply(channels[0])
        picture = cv2.cvtColor(cv2.merge(channels), cv2.COLOR_YCrCb2BGR)
    if chance.odds(0.4):
        level, steep = np.linspace(0, 1, 256), chance.between(1.1, 1.9)
        curve = level**steep / (level**steep + (1 - level) ** steep * chance.scale(0.6, 1.1))
        picture = cv2.LUT(picture, (curve * 255).astype(np.uint8))
    return picture


def photograph(chance: Chance, linear: Array) -> Array:
    """The same view, after a random camera."""
    gain = exposure_for(linear) * (
        chance.scale(0.08, 0.6) if chance.odds(0.12) else chance.scale(0.6, 1.6)
    )
    picture = encode(linear, gain, chance.scale(0.0003, 0.012) * min(gain, 1))
    size = picture.shape[1::-1]
    if chance.odds(0.35):
        shrunk = (int(size[0] * chance.between(0.55, 1)), int(size[1] * chance.between(0.5, 1)))
        picture = cv2.resize(picture, shrunk, interpolation=cv2.INTER_AREA)
    if chance.odds(0.35):
        picture = cv2.GaussianBlur(picture, (0, 0), chance.between(0.3, 0.8))
    picture = _retouch(chance, add_noise(chance, picture, chance.scale(0.3, 4)))
    if chance.odds(0.3):  # webcams and video keep little detail in colour
        grey, *colour = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb))
        softness = chance.between(0.7, 1.8)
        colour = [cv2.GaussianBlur(channel, (0, 0), softness) for channel in colour]
        picture = cv2.cvtColor(cv2.merge([grey, *colour]), cv2.COLOR_YCrCb2BGR)
    if chance.odds(0.7):
        picture = compress(picture, chance.whole(40, 95))
    return cv2.resize(picture, size)
