"""How people put checkers on points: in rows, crooked, with gaps, and in second layers."""

from dataclasses import dataclass, replace

from training.pictures.chance import Chance
from training.pictures.checkers import Checker
from training.pictures.design import Build


@dataclass(frozen=True)
class Habits:
    crookedness: float
    gaps: float
    overlap: float  # how far each checker leans on the one before it
    longest_row: int
    straight_on_top: (
        float  # the odds that a second-layer checker hides one, rather than bridges two
    )

    @classmethod
    def random(cls, chance: Chance, build: Build) -> "Habits":
        room = int(2 * build.depth / build.diameter) - 4
        return cls(
            chance.scale(0.015, 0.13),
            chance.scale(0.008, 0.14),
            chance.between(0.03, 0.25) * chance.odds(0.3 if build.style == "paper" else 0.05),
            min(chance.pick({4: 0.6, 5: 5, 6: 2, 7: 2, 9: 1}), room),
            chance.pick({0.0: 2, 0.5: 1, 1.0: 1.3}),
        )


def add_to_point(
    chance: Chance,
    build: Build,
    habits: Habits,
    row: list[Checker],
    column: int,
    end: int,
    dark: bool,
    room: float,
) -> Checker:
    """The next checker for `row`, on the top (-1) or bottom (1) end, `room` long at most."""
    seed, size = chance.whole(0, 2**30), build.diameter
    floor = [checker for checker in row if checker.level == 0]
    gap = abs(chance.spread(habits.gaps)) + (
        chance.between(0.1, 0.7) if chance.odds(habits.gaps / 2) else 0
    )
    used = (
        build.depth - end * floor[-1].y + size / 2 if floor else -build.end_border * (seed % 3 == 0)
    )
    if len(floor) < 2 or (len(floor) < habits.longest_row and used + size <= room):
        gap = max(min(gap, room - used - size), 0) - chance.between(0, habits.overlap) * bool(floor)
        middle = build.column_x(column)
        drift = (floor[-1].x - middle) * 0.6 if floor else 0
        x = middle + max(min(drift + chance.spread(habits.crookedness), 0.3), -0.3)
        slack = 0.5 - size / 2 + build.side_border
        low, high = (build.column_x(edge) for edge in ((0, 5) if column < 6 else (6, 11)))
        x = min(max(x, low - slack), high + slack)
        return Checker(x, end * (build.depth - used - gap - size / 2), dark, seed=seed)
    level, straight = 1, chance.odds(habits.straight_on_top)
    while True:
        under = [checker for checker in row if checker.level == level - 1]
        beside = [checker for checker in row if checker.level == level]
        pairs = zip(under, under if straight or len(under) == 1 else under[1:], strict=False)
        free = [
            (x, y)
            for x, y in (((a.x + b.x) / 2, (a.y + b.y) / 2) for a, b in pairs)
            if all(abs(y - other.y) > 0.88 * size for other in beside)
        ]
        if free:
            x, y = free[0 if chance.odds(0.7) else chance.whole(0, len(free) - 1)]
            slip = chance.between(0.01, 0.06)
            return Checker(x + chance.spread(slip), y + chance.spread(slip), dark, level, seed=seed)
        level += 1


def add_to_bar(chance: Chance, build: Build, bar: list[Checker], dark: bool) -> Checker:
    seed = chance.whole(0, 2**30)
    for _ in range(40):
        y = chance.between(-1, 1) * (0.8 * build.depth if build.gap > 0.3 else 0.6 + 0.4 * len(bar))
        if bar and chance.odds(0.5):
            y = bar[-1].y + chance.sign() * build.diameter * chance.between(1, 1.2)
        if abs(y) < build.depth and all(abs(y - other.y) >= build.diameter for other in bar):
            return Checker(chance.spread(0.06), y, dark, on_bar=True, seed=seed)
    return Checker(bar[-1].x, bar[-1].y, dark, bar[-1].level + 1, True, seed)


def random_checkers(chance: Chance, build: Build) -> list[Checker]:
    """Any arrangement, and often more than thirty checkers, so that a picture teaches more."""
    habits = Habits.random(chance, build)
    filled = chance.pick({0.0: 0.3, 0.2: 1, 0.45: 4, 0.7: 3})
    sizes = {1: 7.5, 2: 6, 3: 3.5, 4: 2, 5: 3, 6: 1.8, 7: 0.9, 8: 0.5, 10: 0.3}
    checkers: list[Checker] = []
    for column in range(12):
        room = 2 * build.depth - 2.2 * build.diameter
        first = chance.sign()
        for end in (first, -first):
            row: list[Checker] = []
            dark = chance.odds(0.5)
            for _ in range(chance.pick(sizes) if chance.odds(filled) else 0):
                row.append(
                    add_to_point(
                        chance, build, habits, row, column, end, dark ^ chance.odds(0.03), room
                    )
                )
            if 0 < len(row) < 4 and chance.odds(0.03):
                early = replace(habits, longest_row=0)
                row.append(add_to_point(chance, build, early, row, column, end, dark, room))
            room = build.depth + min(
                (end * c.y - build.diameter / 2 for c in row), default=build.depth
            )
            checkers += row
    bar: list[Checker] = []
    for _ in range(chance.pick({0: 4, 1: 3, 2: 2, 3: 1, 4: 0.4})):
        bar.append(add_to_bar(chance, build, bar, chance.odds(0.5)))
    if bar and chance.odds(0.15):
        bar.append(
            Checker(
                bar[0].x + chance.spread(0.05), bar[0].y + chance.spread(0.05), bar[0].dark, 1, True
            )
        )
    strays = [
        Checker(
            chance.sign() * chance.between(build.gap + 0.5, build.width - 0.5),
            chance.between(-0.8, 0.8) * build.depth,
            chance.odds(0.5),
            seed=chance.whole(0, 2**30),
        )
        for _ in range(chance.pick({0: 5, 1: 1, 3: 1}))
    ]
    for extra in (*bar, *strays):
        if extra.level or not touches(extra.x, extra.y, 0.9 * build.diameter, checkers):
            checkers.append(extra)
    return checkers


def touches(x: float, y: float, distance: float, checkers: list[Checker]) -> bool:
    return any((x - c.x) ** 2 + (y - c.y) ** 2 < distance**2 for c in checkers)
