"""The checkers as they lie on a generated board, moved by hand from one position to the next."""

from dataclasses import replace

import numpy as np

from calibration.setup import Home
from companion.perception.numbering import by_lights_points
from referee import Position
from training.pictures.chance import Array, Chance
from training.pictures.checkers import Checker
from training.pictures.design import Build
from training.pictures.layout import Habits, add_to_bar, add_to_point, touches
from vision.checkers.places import BAR, COLUMNS, PLACES


class Checkers:
    def __init__(self, chance: Chance, build: Build, *, hits_beside: bool, crooked: bool) -> None:
        self._chance, self._build, self._crooked = chance, build, crooked
        habits = Habits.random(chance, build)
        crookedness = 0.16 if crooked else min(habits.crookedness, 0.1)
        self._habits = replace(
            habits, longest_row=max(habits.longest_row, 5), crookedness=crookedness
        )
        self.home = list(Home)[chance.whole(0, 3)]
        self._hits_beside = hits_beside or build.gap < 0.1
        self._rows: list[list[Checker]] = [[] for _ in range(PLACES)]
        self._last_landed: int | None = None

    @property
    def all(self) -> list[Checker]:
        return [checker for row in self._rows for checker in row]

    @property
    def has_pile(self) -> bool:
        return any(checker.level for checker in self.all)

    @property
    def on_each_point(self) -> Array:
        """+n for light and -n for dark."""
        return np.array([sum(1 - 2 * c.dark for c in row) for row in self._rows[:BAR]])

    @property
    def on_the_floor(self) -> Array:
        """For each point: +n for light and -n for dark, without those that lie on others."""
        rows = self._rows[:BAR]
        return np.array([sum(1 - 2 * c.dark for c in row if not c.level) for row in rows])

    def _add(self, place: int, dark: bool) -> None:
        build, row = self._build, self._rows[place]
        if place == BAR and self._hits_beside:
            beside = float(build.outline()[1, 0]) + 0.6
            row.append(Checker(beside, (len(row) - 2) * 1.05, dark, seed=len(row)))
        elif place == BAR:
            row.append(add_to_bar(self._chance, build, row, dark))
        else:
            end = -1 if place < COLUMNS else 1
            opposite = self._rows[(place + COLUMNS) % BAR]
            nearest = max((end * c.y + build.diameter / 2 for c in opposite), default=-build.depth)
            room = min(build.depth - nearest, 2 * build.depth - 3.2 * build.diameter)
            column = place % COLUMNS
            checker = add_to_point(self._chance, build, self._habits, row, column, end, dark, room)
            row.append(self._clear_of_neighbours(checker, place) if self._crooked else checker)
            self._last_landed = place

    def _clear_of_neighbours(self, checker: Checker, place: int) -> Checker:
        """However crooked the rows, two checkers cannot take up the same space."""
        beside = [c for other in (place - 1, place + 1) for c in self._rows[other] if not c.level]
        middle = self._build.column_x(place % COLUMNS)
        ways = (replace(checker, x=x) for x in np.linspace(checker.x, 2 * middle - checker.x, 12))
        clear = (c for c in ways if not touches(c.x, c.y, 0.95 * self._build.diameter, beside))
        return checker if checker.level else next(clear, replace(checker, x=middle))

    def lay_again(self, place: int) -> None:
        colours, self._rows[place] = [checker.dark for checker in self._rows[place]], []
        for dark in colours:
            self._add(place, dark)

    def show(self, position: Position) -> None:
        """Moves only the checkers that have to move."""
        wanted, self._last_landed = self.home.lay_out(by_lights_points(position)), None
        for (place, dark), count in np.ndenumerate(wanted):
            row = self._rows[place]
            while len(mine := [c for c in row if c.dark == dark]) > count:
                was_under = any(c.level > mine[-1].level for c in row[row.index(mine[-1]) :])
                row.remove(mine[-1])
                if was_under or (place < BAR and row and row[-1].dark != dark):
                    self.lay_again(place)
                    row = self._rows[place]
        for (place, dark), count in np.ndenumerate(wanted):
            for _ in range(count - sum(c.dark == dark for c in self._rows[place])):
                self._add(place, bool(dark))

    def tidy(self, everything: bool = False) -> None:
        """Lays one row again, or all of them."""
        filled = [place for place in range(BAR) if self._rows[place]]
        landed = self._last_landed
        for place in filled if everything else self._chance.rng.permutation(filled)[:1]:
            self.lay_again(place)
        self._last_landed = landed

    def knock(self) -> None:
        """Some checker slides a good way, and stays nearest to its own point."""
        for place in self._chance.rng.permutation(BAR).tolist():
            if self._slide(place, self._chance.between(0.2, 0.36), self._chance.between(0.1, 0.9)):
                return

    def straddle(self) -> int | None:
        """The last checker played ends up almost on the line between two points. Tells where."""
        place = self._last_landed
        return (
            place
            if place is not None and self._slide(place, self._chance.between(0.42, 0.49), 0.3)
            else None
        )

    def _slide(self, place: int, sideways: float, outwards: float) -> bool:
        row, column = self._rows[place], place % COLUMNS
        if not row or row[-1].level:
            return False
        way = {0: 1, 5: -1}.get(column % 6, self._chance.sign())
        x = self._build.column_x(column) + way * sideways
        y = row[-1].y + outwards * (1 if place < COLUMNS else -1)
        others = [checker for checker in self.all if checker is not row[-1]]
        if abs(y) < 0.6 or y * row[-1].y < 0 or touches(x, y, 0.95 * self._build.diameter, others):
            return False
        row[-1] = replace(row[-1], x=x, y=y)
        return True
