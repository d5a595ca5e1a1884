"""Which places of a photo are hidden, or too unclear to count."""

import numpy as np

from vision.memory import first_impression
from vision.reading import Reading

_CLOSE_CALL = 0.5  # nats between a place's two likeliest counts
_IN_A_SET = 15


def unsure_places(reading: Reading) -> list[int]:
    hidden = first_impression(reading, reading, np.zeros_like(reading.view.cover)).hidden
    close = np.sort(reading.costs, -1)[..., 1].min(1) < _CLOSE_CALL
    too_many = (reading.counts * (reading.counts.sum(0) > _IN_A_SET)).any(1)
    return [int(place) for place in np.flatnonzero(hidden | close | too_many)]
