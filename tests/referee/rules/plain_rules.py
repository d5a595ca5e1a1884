"""A slow, plain second implementation of Tavla and European Acey-Deucey.

It shares no code with the referee. Each checker is a number in a list, so it keeps its identity:
0 is off, 25 the bar and 26 waiting. Every order of every checker and die is tried.
"""

from itertools import permutations


def checkers_of(position, side):
    counts = (*position.counts(side), position.waiting_of(side))
    return [place for place, count in enumerate(counts) for _ in range(count)]


def destination(mine, theirs, place, die, exact):
    """Where this checker goes with this die; None if it may not move."""
    if place == 0 or (25 in mine and place != 25):
        return None
    target = min(place, 25) - die
    if target > 0:
        return target if theirs.count(25 - target) < 2 else None
    if max(mine) > 6 or (target < 0 and (exact or place < max(mine))):
        return None
    return 0


def sequences(mine, theirs, dice, exact, hitters=frozenset(), has_run=False, used=()):
    """Each way to play these dice in this order, as far as it goes."""
    is_stuck = True
    for kind, index in {(p, i in hitters): i for i, p in enumerate(mine)}.items() if dice else ():
        target = destination(mine, theirs, kind[0], dice[0], exact)
        if target is None:
            continue
        is_stuck = False
        hits = target > 0 and 25 - target in theirs
        yield from sequences(
            [target if i == index else place for i, place in enumerate(mine)],
            [25 if hits and place == 25 - target else place for place in theirs],
            dice[1:],
            exact,
            hitters | {index} if hits and target <= 6 else hitters,
            has_run or (index in hitters and (target == 0 or target in mine)),
            (*used, dice[0]),
        )
    if is_stuck:
        yield (tuple(sorted(mine)), tuple(sorted(theirs))), used, has_run


def plays(mine, theirs, dice, *, exact=False, no_hit_and_run=False):
    """The legal results, and whether they use the whole roll."""
    orders = [dice * 2] if dice[0] == dice[1] else permutations(dice)
    found = [way for order in orders for way in sequences(mine, theirs, tuple(order), exact)]
    size = 4 if dice[0] == dice[1] else 2

    def worth(way):
        (own, _), used, _ = way
        return (size, 99) if len(used) == size or not any(own) else (len(used), sum(used))

    best = max(map(worth, found))
    found = [way for way in found if worth(way) == best]
    if no_hit_and_run:
        found = [way for way in found if not way[2]] or found
    return {way[0] for way in found}, best[0] == size


def european_parts(roll, named):
    """What a roll brings if each part is played in full, and whether the player rolls again."""
    if sorted(roll) == [1, 2]:
        return [roll, (named, named), (7 - named, 7 - named)], True
    if roll[0] == roll[1]:
        return [roll, (7 - roll[0], 7 - roll[0])], True
    return [roll], False
