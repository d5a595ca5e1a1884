"""What the dice finder and the face reader take in and give out. Training builds on this too."""

from enum import IntEnum

import numpy as np

from vision.layers import Array, Maps

SEARCH_SCALE = 24  # pixels for each point's width, in the finder's picture
SEARCH_STRIDE = 4
USUAL_SIZE = 0.5  # points; the finder gives sizes relative to this
CROP = 40  # pixels
CROP_SPAN = 1.85  # edges of the die or the cube
CUBE_ZOOM = 0.72  # a cube's number is read from a crop that spans this much less


class Mark(IntEnum):
    """The finder's maps."""

    PIECE = 0  # log-odds that the centre of a top face is here
    CUBE = 1  # log-odds that it is the cube's, not a die's
    COCKED = 2  # log-odds
    RIGHT = 3  # the step to that centre, in cells
    DOWN = 4
    SIZE = 5  # a logarithm


class Face(IntEnum):
    """The face reader's first outputs: log-probabilities, but for a constant."""

    NOTHING = 0
    DIE_1, DIE_2, DIE_3, DIE_4, DIE_5, DIE_6 = range(1, 7)
    CUBE_2, CUBE_4, CUBE_8, CUBE_16, CUBE_32, CUBE_64 = range(7, 13)
    LOGO = 13  # a cube with no number on top


class Fit(IntEnum):
    """The face reader's further outputs."""

    COCKED = len(Face)  # log-odds
    RIGHT = COCKED + 1  # the step to the top face's centre, in edges
    DOWN = COCKED + 2
    SIZE = COCKED + 3  # the logarithm of the true edge over the assumed one


FEATURES = slice(len(Face) + len(Fit), None)  # the rest of its outputs: its last hidden layer


def crops_to_input(crops: Array) -> Maps:
    """Each crop at one brightness and contrast, so that a die in shadow looks like any other."""
    pixels = np.ascontiguousarray(crops, np.float32).reshape(len(crops), -1)
    pixels -= pixels.mean(1, keepdims=True)
    deviation = np.sqrt(np.einsum("ij,ij->i", pixels, pixels) / pixels.shape[1])
    pixels /= deviation[:, None] + 4
    return pixels.reshape(crops.shape).transpose(0, 3, 1, 2)
