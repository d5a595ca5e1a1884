"""Which colour is which and which way they move, learned from a start position or from play."""

import numpy as np

from calibration.setup import Home, Setup, match_setup
from companion.perception.numbering import by_lights_points
from referee.match.seating import Seat, Seating
from referee.rules.position import START
from referee.tracking.observation import Place
from vision.board.view import View
from vision.checkers.reader import BoardReader
from vision.checkers.reading import Reading
from vision.layers import Array

_START = by_lights_points(START)
_NEARLY_SET_UP = 5  # checkers too many and too few, whatever their colour
_WELL_PLACED = 0.6  # a fit; with less, only the start position can show that the points are right
# The share of a side's checkers on each of its points from 1 to 24, over whole games, in percent.
_USUAL = np.log(
    [
        *(3.0, 4.5, 6.5, 9.0, 11.5, 21.0, 4.0, 10.5, 2.2, 1.5, 1.4, 0.5),
        *(11.0, 0.5, 0.5, 0.7, 0.4, 1.2, 0.2, 2.2, 1.8, 1.0, 1.2, 4.0),
    ]
)
_MOSTLY_SET_UP = 14  # the same by colour, so that one of the wrong colour counts twice
_SAME_GAME = 12  # the same, after a turn or two
_NEARLY_ALL = 29
_FEWEST_OF_A_COLOUR = 3
_MOST_FROM_A_VIEW = 10.0  # nats
_FADING = 0.85
_LEAD_TO_BEGIN = 4.0
_LEAD_OVER_A_GUESS = 12.0
_LEAD_OVER_A_SETUP = 45.0
_HALF_TURN = {
    Home.BOTTOM_RIGHT: Home.TOP_LEFT,
    Home.BOTTOM_LEFT: Home.TOP_RIGHT,
    Home.TOP_RIGHT: Home.BOTTOM_LEFT,
    Home.TOP_LEFT: Home.BOTTOM_RIGHT,
}


def _typicality(counts: Array, home: Home) -> float:
    """How like a real game the position is, with light's home there, in nats."""
    light, dark = counts[home.places[:-1]].T
    return float(light @ _USUAL + dark @ _USUAL[::-1])


class Bearings:
    """`reader` and `home` are None until the board has shown checkers of two colours."""

    def __init__(self, known: tuple[BoardReader, Home] | None = None) -> None:
        self.reader: BoardReader | None = known[0] if known else None
        self.home: Home | None = known[1] if known else None
        self._is_filling = False  # the board was empty, and has not had all its checkers since
        self.is_from_setup = False
        self._is_turned = False  # the camera has gone round to the other side of the table
        self._support = dict.fromkeys(Home, 0.0)
        self._counts: Array | None = None  # of the latest clear view, by light's points

    @property
    def seating(self) -> Seating:
        assert self.home
        home = _HALF_TURN[self.home] if self._is_turned else self.home
        return Seating(Seat.NEAR if home.is_at_bottom else Seat.FAR, home.is_on_right)

    def on_table(self, place: Place) -> Place:
        """From the upright view's x and y to an observation's."""
        assert self.home
        x, y = place
        return x if self.home.is_on_right else -x, y if self.home.is_at_bottom else -y

    def resume(self, reading: Reading, seating: Seating, counts: Array) -> None:
        """Goes on from an earlier run, in which the board held `counts` by light's points."""
        if reading.colours is None:
            return
        options = [
            (int(np.abs(reading.counts[home.places][:, ::order] - counts).sum()), order, home)
            for home in Home
            for order in (1, -1)
        ]
        differences, order, home = min(options, key=lambda option: (option[0], -option[1]))
        if differences > _SAME_GAME:
            return
        self.home = home
        self.reader = BoardReader(reading.colours if order > 0 else reading.colours.swapped())
        self._is_turned = self.home.is_at_bottom != (seating.light is Seat.NEAR)

    def confirm(self) -> None:
        """The game makes sense this way round, however unusual its position."""
        self._support = dict.fromkeys(Home, 0.0)

    def learn(self, reading: Reading, *, has_jumped: bool = False) -> bool:
        """From a clear view. True if the colours are new, so that it must be read again."""
        total = reading.counts.sum()
        self._is_filling = total == 0 or (self._is_filling and total < _NEARLY_ALL)
        if setup := self._start_position(reading):
            self._adopt(setup)
            return True
        if self._is_filling:  # being set up, or Acey-Deucey, whose checkers seem to face backwards
            return False
        if self.reader is None:
            return self._guess(reading)
        assert self.home
        if has_jumped and self._counts is not None:
            known = self._counts
            turned = _HALF_TURN[self.home]
            same, other = (
                np.abs(reading.counts[h.places] - known).sum() for h in (self.home, turned)
            )
            if 2 * other < same:
                self.home, self._is_turned = turned, not self._is_turned
                self.confirm()
        best = self._weigh(reading)
        needed = _LEAD_OVER_A_SETUP if self.is_from_setup else _LEAD_OVER_A_GUESS
        if self._support[best] - self._support[self.home] > needed:
            self.home, self.is_from_setup = best, False
        self._counts = reading.counts[self.home.places]
        return False

    def _weigh(self, reading: Reading) -> Home:
        scores = {home: _typicality(reading.counts, home) for home in Home}
        for home, score in scores.items():
            lag = min(max(scores.values()) - score, _MOST_FROM_A_VIEW)
            self._support[home] = _FADING * self._support[home] - lag
        return max(Home, key=self._support.__getitem__)

    def _guess(self, reading: Reading) -> bool:
        if reading.colours is None or reading.counts.sum(0).min() < _FEWEST_OF_A_COLOUR:
            return False
        if reading.view.fit < _WELL_PLACED:
            return False
        best = self._weigh(reading)
        if self._support[best] - sorted(self._support.values())[-2] < _LEAD_TO_BEGIN:
            return False
        self.reader, self.home = BoardReader(reading.colours), best
        return True

    def _start_position(self, reading: Reading) -> Setup | None:
        """A start position that is not the one seen last."""
        totals = reading.counts.sum(1)
        if min(np.abs(totals[h.places] - _START.sum(1)).sum() for h in Home) > _NEARLY_SET_UP:
            return None
        if self.is_from_setup and self.home and self._counts is not None:
            counts = reading.counts[self.home.places]
            if max(np.abs(known - _START).sum() for known in (counts, self._counts)) == 0:
                return None
        setup = match_setup(reading.view, _START)
        if setup is None or setup.differences > _MOSTLY_SET_UP:
            return None
        setup = self._in_known_colours(setup, reading)
        # One that is misread, or played from already, still shows the colours and the direction.
        is_news = not self.is_from_setup or setup.home is not self.home
        return setup if setup.is_exact or is_news else None

    def _in_known_colours(self, setup: Setup, reading: Reading) -> Setup:
        """Two colours of about the same grey must not change names with the light."""
        swapped = np.abs(reading.counts[:, ::-1] - setup.held).sum()
        if not self.is_from_setup or swapped > _NEARLY_SET_UP:
            return setup
        held = setup.held[:, ::-1]
        home = next(home for home in Home if (home.lay_out(_START) == held).all())
        return Setup(setup.reading, setup.colours.swapped(), home, held, setup.misfit)

    def _adopt(self, setup: Setup) -> None:
        view: View = setup.reading.view
        self.reader = BoardReader(setup.colours)
        if setup.is_exact:
            self.reader.accept(self.reader.read(view), setup.held)
        self.home, self.is_from_setup, self._counts = setup.home, True, _START
        self.confirm()
