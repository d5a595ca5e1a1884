"""Traces rays to one die or cube, and shades what they hit.

Vectors are arrays of shape (3, rays) in the solid's own axes, where it reaches from -1 to 1.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from training.dice.prints import SIDE
from training.dice.solids import FACE_ORDER, Solid, Style
from training.pictures.chance import Array, Chance
from training.pictures.design import Lamp, unit
from training.pictures.materials import noise

_REFRACTION = 1 / 1.5
_GRAIN = 40  # pixels across the patch of marble or wood
# For each face in the order of the axes: the directions across and down its print, unmirrored.
_ACROSS = np.array([(0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1), (1, 0, 0), (-1, 0, 0)], "f").T
_DOWN = np.array([(0, 0, 1), (0, 0, 1), (1, 0, 0), (1, 0, 0), (0, 1, 0), (0, 1, 0)], "f").T


def _dot(first: Array, second: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->j", first, second))


def _beyond_flat(points: Array, bevel: float) -> Array:
    return np.asarray(points - np.minimum(np.maximum(points, bevel - 1), 1 - bevel))


def hit(style: Style, origins: Array, ray: Array) -> tuple[Array, Array, Array]:
    """Which of the parallel rays hit; for those, where, and the normal there."""
    ray = np.where(np.abs(ray) < 1e-4, np.float32(1e-4), ray)
    column = ray[:, None]
    middles, halves = -origins / column, 1 / np.abs(column)
    along = ray @ origins
    chord = np.sqrt(np.maximum(along**2 - _dot(origins, origins) + style.ball**2, 0))
    enters = np.maximum((middles - halves).max(0), -along - chord)
    rays = np.flatnonzero(enters < np.minimum((middles + halves).min(0), chord - along))
    points = origins.take(rays, 1) + column * enters[rays]
    for _ in range(3):  # on from the sharp box to the bevelled one
        outward = _beyond_flat(points, style.bevel)
        distance = np.sqrt(_dot(outward, outward))
        points += column * np.maximum(distance - style.bevel, 0)
    on_ball = _dot(points, points) > style.ball**2 - 0.01
    normals = np.where(on_ball, points / style.ball, outward / (distance + 1e-6))
    near = np.flatnonzero(distance < style.bevel + 0.03)
    return rays[near], points.take(near, 1), normals.take(near, 1)


def _look_up(picture: Array, x: Array, y: Array) -> Array:
    found = cv2.remap(picture, x[None], y[None], cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
    return np.ascontiguousarray(found[0].T)


def _printed(style: Style, points: Array) -> tuple[Array, Array, Array]:
    """For points on the surface: the face, its ink and panel, and the slope of its pips."""
    x, y, z = np.abs(points)
    back_x, back_y, back_z = points < 0
    side = np.where(z >= np.maximum(x, y), 4 + back_z, np.where(x > y, back_x, 2 + back_y))
    across, down, face = _ACROSS.take(side, 1), _DOWN.take(side, 1), FACE_ORDER[side]
    column, row = ((_dot(points, axis) * 0.98 + 1) * (SIDE / 2) - 0.5 for axis in (across, down))
    found = _look_up(style.print, column, row + face.astype(np.float32) * SIDE)
    return face, found[::3], across * found[1] + down * found[2]


def _seen_through(chance: Chance, style: Style, points: Array, normals: Array, ray: Array) -> Array:
    """How bright the inside of a clear die is, with the far pips and their mirror images."""
    cos = -(ray @ normals)
    bend = _REFRACTION * cos - np.sqrt(np.maximum(1 - _REFRACTION**2 * (1 - cos**2), 0))
    inward = _REFRACTION * ray[:, None] + bend * normals + np.float32(1e-5)
    glow = np.full(len(cos), chance.scale(0.25, 1.4), np.float32)
    for strength in (chance.scale(0.2, 2), chance.scale(0.1, 1.2)):
        lengths = (np.sign(inward) - points) / inward
        length = lengths.min(0)
        points = points + inward * length
        inward = np.where(lengths == length, -inward, inward)
        face, (ink, _), _ = _printed(style, points)
        walls = np.exp(chance.rng.normal(0, 0.3, 6)).astype(np.float32)
        glow = glow * walls[face] + ink * (strength * float(style.ink.mean()))
    return np.asarray(1 + (glow - 1) * style.clearness)


def _lamp_image(chance: Chance, level: Array) -> Array:
    """An arc or a streak, as a ring light, a tube or a window leaves on polished plastic."""
    radius, width = chance.scale(0.3, 2.5), chance.scale(0.04, 0.2)
    through, towards = chance.rng.uniform(-0.7, 0.7, (2, 1)), chance.angle()
    centre = through + radius * np.array([[np.cos(towards)], [np.sin(towards)]])
    off_the_arc = (np.hypot(*(level - centre)) - radius) / width
    along_it = np.hypot(*(level - through)) / chance.scale(0.4, 1.5)
    return np.asarray(np.exp(-(off_the_arc**2) - along_it**2), np.float32)


def shade(
    solid: Solid, pose: Array, points: Array, normals: Array, ray: Array, lamps: Sequence[Lamp]
) -> Array:
    """Linear blue, green and red for each point."""
    style, chance = solid.style, Chance(solid.seed, 1)
    face, (ink, panel), slope = _printed(style, points)
    x, y = (points[:2] + 0.6 * points[2] + 1.6) * (_GRAIN / 3.2)
    colour = _look_up(style.body.patch(chance, (_GRAIN, _GRAIN)), x, y)
    if style.swirl is not None:
        veins = noise(chance, (_GRAIN, _GRAIN), chance.scale(1.5, 14), chance.scale(3, 14))
        share = np.clip(veins * chance.scale(0.5, 2) + chance.between(-0.5, 0.4), 0, 1)
        colour += (style.swirl[:, None] - colour) * _look_up(share, x, y)
    if style.clearness:
        colour *= _seen_through(chance, style, points, normals, ray)
    colour += (style.panel[:, None] - colour) * panel
    inks = np.where(np.isin(face, style.accented), style.accent[:, None], style.ink[:, None])
    # Real ink on a side face often looks fainter than on top.
    upward = pose[2] @ normals
    colour += (inks - colour) * ink * (1 - chance.between(0, 0.7) ** 2 * (1 - np.abs(upward)))
    normals = normals - slope
    normals /= np.sqrt(_dot(normals, normals)) + 1e-6
    upward = pose[2] @ normals

    sideways = chance.between(0.3, 1)
    light = (1 - sum(lamp.share for lamp in lamps)) * (sideways + (1 - sideways) * upward)
    shine = style.gloss * (0.004 + 0.2 * np.maximum(1 + ray @ normals, 0) ** 4)
    for lamp in lamps:
        towards = lamp.direction.astype(np.float32) @ pose
        light += np.maximum(towards @ normals, 0.05) * (lamp.share / float(lamp.direction[2]))
        mirror = np.maximum(unit(towards - ray) @ normals, 0.7)
        shine += mirror**style.sharpness * (style.gloss * lamp.share * 0.5)
    for _ in range(chance.pick({0: 2, 1: 1, 3: 1})):  # windows and other lamps glint on edges
        window = unit(chance.rng.normal(0, 0.6, 3).astype(np.float32) + pose[2] - ray)
        shine += (
            np.clip((window @ normals - 0.985) * 150, 0, 1) * style.gloss * 0.3 * (upward < 0.97)
        )
    if chance.odds(0.4 if style.clearness else 0.2):  # the ceiling, mirrored in the top
        shine += (upward > 0.95) * np.float32(chance.scale(0.03, 0.35) * min(style.gloss, 1))
    shine += (upward > 0.95) * np.float32(solid.glare)
    if style.reflection:
        shine += _lamp_image(chance, pose[:2] @ points) * (upward > 0.9) * style.reflection
    light += (1 - light) * chance.between(0, 0.45)  # plastic glows a little from within
    return np.asarray(colour * np.maximum(light, 0.03) + shine, np.float32)
