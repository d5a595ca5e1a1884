"""The one interface behind which every camera, and a film, gives frames. See `sources.py`."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]  # height x width x (blue, green, red)

FRAMES_PER_SECOND = 10


@dataclass(frozen=True, slots=True, eq=False)
class Shot:
    t: float  # seconds: `time.monotonic()` for a camera, the film's own time for a film
    frame: Frame
    may_repeat: bool = False  # a video codec drops the noise that tells a still board from a freeze


class FrameSource(Protocol):
    """Opened by its constructor, and used from one thread. Failures raise `PartFailed`."""

    def read(self) -> Shot | None:
        """The next frame, or None at the end of a film."""

    def close(self) -> None: ...
