"""Which colour is which and which way they move, learned from a start position or from play."""

from typing import NamedTuple

import numpy as np

from calibration.setup import Home, Setup, match_setup
from companion.perception.numbering import by_lights_points, in_a_whole_set, nearest_start
from referee.match.seating import Seat, Seating
from referee.rules.position import Position
from referee.rules.steps import HOME
from referee.tracking.evidence import Evidence
from vision.board.cells import reaching_in
from vision.board.geometry import Placement
from vision.board.view import View
from vision.checkers.memory import Impression
from vision.checkers.reader import BoardReader
from vision.checkers.reading import Reading
from vision.layers import Array

_NEARLY_SET_UP = 5  # checkers too many and too few, whatever their colour
_WELL_PLACED = 0.6  # a fit; with less, only the start position can show that the points are right
_NEARLY_CLEAR = 0.02  # of the playing area, under an arm
_UNDER_AN_ARM = 0.15  # the same, when there is no better view
_PATIENCE = 4  # views
_JUMP = 1.0  # points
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
_MOST_OF_A_COLOUR = 12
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
# The same while the checkers of Acey-Deucey enter an empty board.
_ENTERING = np.log([0.2] * 12 + [3.0] * 6 + [13.0] * 6)


class OrientationState(NamedTuple):
    is_from_setup: bool = False
    is_turned: bool = False  # the camera has gone round to the other side of the table
    is_filling: bool = False  # the board was empty, and has not had all its checkers since
    began_at_the_back: bool = False  # as in Hypergammon, whose checkers seem to face backwards


class Orientation:
    """`known` is None until the board has shown checkers of two colours."""

    def __init__(self, known: tuple[BoardReader, Home] | None, last_known: Evidence | None) -> None:
        """`last_known` is the board as an earlier run left it."""
        self.known, self.state = None if last_known else known, OrientationState()
        self._profile, self._resumed = known, last_known
        self._support = dict.fromkeys(Home, 0.0)
        self._counts: Array | None = None  # of the latest clear view, by light's points
        self._placement: Placement | None = None  # in that view
        self._covered_views = 0  # since then
        self._was_cleared = False  # of one colour, since the last set-up
        self._is_just_set_up = False  # an exact set-up was learnt, and play has hardly begun

    @property
    def seating(self) -> Seating:
        assert self.known
        home = _HALF_TURN[self.known[1]] if self.state.is_turned else self.known[1]
        return Seating(Seat.NEAR if home.is_at_bottom else Seat.FAR, home.is_on_right)

    def confirm(self) -> None:
        """The game makes sense this way round, however unusual its position."""
        self._support = dict.fromkeys(Home, 0.0)

    def learn(self, view: View, impression: Impression | None, motion: Array) -> bool:
        """True if the colours are new, so that the view must be read again."""
        arms = reaching_in(view.cover) | motion
        covered = float(arms[view.cells.in_field].mean())
        self._covered_views = 0 if covered <= _NEARLY_CLEAR else self._covered_views + 1
        if self._covered_views and (covered > _UNDER_AN_ARM or self._covered_views < _PATIENCE):
            return False
        reading = impression.reading if impression else Reading.of(view)
        if self._resumed:
            self._resume(reading, self._resumed)
        before, self._placement = self._placement, view.placement
        total, state = reading.counts.sum(), self.state
        is_filling = total == 0 or (state.is_filling and total < _NEARLY_ALL)
        self.state = state._replace(is_filling=is_filling)
        fewest = int(reading.counts.sum(0).min())
        self._was_cleared = fewest == 0 or (self._was_cleared and fewest < _MOST_OF_A_COLOUR)
        if setup := self._start_position(reading):
            self._adopt(setup)
            return True
        if self.known is None:
            return self._guess(reading)
        if not is_filling:  # being set up, or Acey-Deucey, whose checkers seem to face backwards
            has_jumped = before is not None and before.distance_to(view.placement) > _JUMP
            self._check_direction(reading, *self.known, has_jumped=has_jumped)
        return False

    def _resume(self, reading: Reading, last: Evidence) -> None:
        self.known, self._resumed = self._profile, None
        if reading.colours is None:
            return
        light, dark = (np.argmin(costs, 1).tolist() for costs in (last.light, last.dark))
        counts = by_lights_points(Position(tuple(light), tuple(dark)))
        options = [
            (int(np.abs(reading.counts[home.places][:, ::order] - counts).sum()), order, home)
            for home in Home
            for order in (1, -1)
        ]
        differences, order, home = min(options, key=lambda option: (option[0], -option[1]))
        if differences <= _SAME_GAME:
            colours = reading.colours if order > 0 else reading.colours.swapped()
            is_turned = home.is_at_bottom != (last.seating.light is Seat.NEAR)
            self.known, self.state = (
                (BoardReader(colours), home),
                OrientationState(False, is_turned),
            )

    def _check_direction(
        self, reading: Reading, reader: BoardReader, home: Home, *, has_jumped: bool
    ) -> None:
        if has_jumped and self._counts is not None:
            turned, known = _HALF_TURN[home], self._counts
            same, other = (np.abs(reading.counts[h.places] - known).sum() for h in (home, turned))
            if 2 * other < same:
                home, self.state = turned, self.state._replace(is_turned=not self.state.is_turned)
                self.confirm()
        best = self._weigh(reading)
        needed = _LEAD_OVER_A_SETUP if self.state.is_from_setup else _LEAD_OVER_A_GUESS
        if self._support[best] - self._support[home] > needed and not self.state.began_at_the_back:
            home, self.state = best, self.state._replace(is_from_setup=False)
        self.known, self._counts = (reader, home), reading.counts[home.places]

    def _weigh(self, reading: Reading) -> Home:
        """By how like a real game the position is, with light's home in each corner."""
        usual, scores = _ENTERING if self.state.is_filling else _USUAL, {}
        for home in Home:
            light, dark = reading.counts[home.places[:-1]].T
            scores[home] = float(light @ usual + dark @ usual[::-1])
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
        self.known = BoardReader(reading.colours), best
        return True

    def _start_position(self, reading: Reading) -> Setup | None:
        """A start position that is not the one seen last."""
        start, differences = nearest_start(reading.counts.sum(1))
        if differences > _NEARLY_SET_UP:
            self._is_just_set_up = False
            return None
        home = self.known[1] if self.known and self.state.is_from_setup else None
        if home and self._counts is not None:
            counts = reading.counts[home.places]
            if max(np.abs(known - start).sum() for known in (counts, self._counts)) == 0:
                return None
        setup = match_setup(reading.view, start)
        if setup is None or in_a_whole_set(setup.differences, start) > _MOSTLY_SET_UP:
            return None
        if home:
            setup = _in_known_colours(setup, reading, start)
        # Such a set-up looks just like the end of a bear-off, with the colours the other way round.
        is_in_play = self._counts is not None and not self._was_cleared
        if _is_all_at_the_back(start) and is_in_play and self.known and setup.home != self.known[1]:
            return None
        # One that is misread, or played from already, still shows the colours and the direction.
        # A first play onto a pile looks like a set-up too, and must not be learnt as one.
        is_new = setup.is_exact and not (self._is_just_set_up and setup.differences)
        return setup if is_new or setup.home is not home else None

    def _adopt(self, setup: Setup) -> None:
        reader = BoardReader(setup.colours)
        self._is_just_set_up = setup.is_exact
        if setup.is_exact:
            reader.accept(reader.read(setup.reading.view), setup.held)
        self.known, self._counts = (reader, setup.home), setup.held[setup.home.places]
        is_at_the_back, self._was_cleared = _is_all_at_the_back(self._counts), False
        self.state = self.state._replace(is_from_setup=True, began_at_the_back=is_at_the_back)
        self.confirm()


def _is_all_at_the_back(start: Array) -> bool:
    """Whether each side begins with every checker in the other's home board."""
    return not start[: -HOME - 1, 0].any()


def _in_known_colours(setup: Setup, reading: Reading, start: Array) -> Setup:
    """Two colours of about the same grey must not change names with the light."""
    if np.abs(reading.counts[:, ::-1] - setup.held).sum() > _NEARLY_SET_UP:
        return setup
    held = setup.held[:, ::-1]
    home = next(home for home in Home if (home.lay_out(start) == held).all())
    return Setup(setup.reading, setup.colours.swapped(), home, held, setup.misfit)
