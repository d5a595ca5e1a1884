"""A camera's view of a painted scene: perspective, exposure, blur, noise and compression."""

import io

import cv2
import numpy as np
from PIL import Image

from training.pictures.camera import add_noise, encode, exposure_for, photograph
from training.pictures.chance import Array, Chance
from training.pictures.design import unit
from training.pictures.scene import Scene
from training.pictures.sheet import box
from vision.board.geometry import project

_LONGEST_SIDE = 1500  # the field of noise is no larger
_GREY = np.array([0.114, 0.587, 0.299], np.float32)


def random_lens(scene: Scene) -> tuple[Array, tuple[int, int]]:
    """The homography from the board's plane to the picture, and the picture's size."""
    chance, eye = scene.chance, np.append(scene.view.foot, -scene.view.height)
    ahead = unit(-eye)
    right = unit(np.cross((chance.spread(0.08), 1, 0), ahead))
    axes = np.stack([right, np.cross(ahead, right), ahead])
    matrix = np.column_stack([axes[:, :2], -axes @ eye])
    reach = np.array(scene.shape[::-1]) / scene.scale / 2
    extent = np.abs(project(matrix, box(-1, -1, 1, 1) * reach)).mean(0)
    focal = np.linalg.norm(eye) * scene.scale * chance.between(0.85, 1)
    focal = min(focal, _LONGEST_SIDE / 2 / extent.max())
    width, height = (2 * focal * extent).astype(int).tolist()
    lens = np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]])
    return lens @ matrix, (width, height)


def _develop(chance: Chance, linear: Array) -> Array:
    """Kinder to detail than `photograph`, after which most small pips would be gone."""
    dim = chance.odds(0.18)
    brightest = 2.2 if chance.odds(0.25) else 1.2  # webcams and catalogues burn out white dice
    exposure = chance.scale(0.08, 0.5) if dim else brightest * chance.scale(0.4, 1)
    gain = exposure_for(linear) * exposure
    if chance.odds(0.5):  # highlights roll off, so that glare leaves a trace of the pips
        linear = linear / np.sqrt(
            1 + np.square(linear * np.float32(gain * chance.between(0.9, 1.2)))
        )
    picture = encode(linear, gain, chance.scale(0.0003, 0.008) * min(gain, 1))
    if chance.odds(0.3):
        picture = cv2.GaussianBlur(
            picture, (0, 0), chance.between(0.3, 0.9), None, chance.between(0.3, 0.9)
        )
    picture = add_noise(chance, picture, chance.scale(1, 5) if dim else chance.scale(0.3, 2.5))
    if chance.odds(0.55):
        soft, amount = (
            cv2.GaussianBlur(picture, (0, 0), chance.between(0.8, 2)),
            chance.between(0.3, 1.3),
        )
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    return picture


def _compress(chance: Chance, picture: Array) -> Array:
    if chance.odds(0.6):
        return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, chance.whole(65, 96)))[1]
    # WebP is a video codec's key frame, and smears small things as H.264 does.
    file, image = io.BytesIO(), Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
    image.save(file, "WEBP", quality=chance.whole(40, 90), method=0)
    return np.frombuffer(file.getvalue(), np.uint8)


def grainy(chance: Chance, picture: Array, most: float) -> Array:
    """With the coarse, coloured noise of a sensor in a dim room: up to `most` of its brightness."""
    rows, columns = picture.shape[:2]
    deviation, grain = picture.mean() * chance.scale(most / 7, most), chance.between(1, 1.8)

    def field(coarseness: float, channels: int) -> Array:
        shape = int(rows / coarseness), int(columns / coarseness), channels
        values = chance.rng.standard_normal(shape, np.float32)
        return cv2.resize(values, (columns, rows), interpolation=cv2.INTER_CUBIC)

    colour = field(grain * chance.between(1, 2), 3) * chance.between(0.3, 2)
    colour -= (colour @ _GREY)[..., None]
    noisy = picture + (field(grain, 1)[..., None] + colour) * deviation
    return np.asarray(noisy.clip(0, 255), np.uint8)


def film(chance: Chance, linear: Array, warp: Array, size: tuple[int, int]) -> Array:
    """The compressed picture of `linear` under the homography `warp`."""
    method = chance.pick({cv2.INTER_LINEAR: 3, cv2.INTER_CUBIC: 2})
    seen = cv2.warpPerspective(linear, warp, size, None, method, cv2.BORDER_REPLICATE)
    return _compress(chance, (photograph if chance.odds(0.15) else _develop)(chance, seen))
