"""What careless players do with a roll: a plausible play, or a slip."""

from random import Random

from referee.rules.plays import legal_results, steps_of
from referee.rules.position import BAR, OFF, Dice, Position, Side
from referee.rules.possible import is_possible
from referee.rules.steps import Step, apply_steps, pip_count
from referee.rules.variants import Variant
from referee.tracking.beam.position_from_view import with_checker_moved

_SLIPS = {"miscount": 6, "die unplayed": 1.5, "extra move": 2, "hit left": 1}


def chosen_play(
    chance: Random, variant: Variant, before: Position, player: Side, dice: Dice
) -> Position:
    """Avoids blots and makes home points, so that boards close and games end."""

    def taste(position: Position) -> float:
        own = position.counts(player)
        made = sum(count > 1 for count in own[1:7])
        hits = position.counts(player.opponent)[BAR]
        liking = made + hits + 2 * own[OFF] - own[1:BAR].count(1) - 0.2 * max(own[1:])
        return liking + chance.gauss(0, 0.7)

    return max(legal_results(variant, before, player, dice), key=taste)


def slip(
    chance: Random, variant: Variant, before: Position, player: Side, dice: Dice, meant: Position
) -> Position | None:
    """An illegal position that comes of trying to play to `meant`, if one is found."""
    steps = list(steps_of(variant, before, player, dice, meant) or ())
    legal = legal_results(variant, before, player, dice)
    for kind in chance.choices(list(_SLIPS), list(_SLIPS.values()), k=8 * bool(steps)):
        last = steps[-1]
        if kind == "hit left":
            if not last.hit:
                continue
            other = player.opponent
            return with_checker_moved(meant, other, BAR, BAR - last.target)
        if kind == "miscount":
            made = [*steps[:-1], Step(last.source, last.target + chance.choice((-1, 1)))]
        elif kind == "die unplayed":
            made = steps[:-1]
        else:
            own = meant.counts(player)
            source = chance.choice([point for point in range(1, BAR) if own[point]] or [1])
            made = [*steps, Step(source, source - chance.choice(dice))]
        if not made or not OFF < made[-1].target < BAR:
            continue
        after = apply_steps(before, player, made)
        if after not in legal and after != before and is_possible(variant, after):
            return after
    return None


def hopeless_side(position: Position) -> Side | None:
    """The side that has lost a race beyond doubt, and has saved the gammon."""
    rearmost = [max(p for p, n in enumerate(position.counts(side)) if n) for side in Side]
    if sum(rearmost) >= BAR:
        return None
    for side in Side:
        own, other = pip_count(position, side), pip_count(position, side.opponent)
        left, others_left = (sum(position.counts(s)[1:]) for s in (side, side.opponent))
        if position.counts(side)[OFF] and own > 2 * other + 10 and left > others_left + 6:
            return side
    return None


def one_checker_towards(position: Position, goal: Position) -> Position:
    """One step of setting the board up by hand."""
    for side in Side:
        now, wanted = position.counts(side), goal.counts(side)
        spare = [place for place in range(BAR, -1, -1) if now[place] > wanted[place]]
        short = [place for place in range(BAR, -1, -1) if now[place] < wanted[place]]
        if spare and short:
            return with_checker_moved(position, side, spare[0], short[0])
    return goal
