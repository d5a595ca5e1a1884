"""Ways of seeing one scripted match, from tidy rests to a camera that is never given one."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random

from referee.rules.position import BAR
from referee.tracking.evidence import NO_IDEA
from referee.tracking.observation import Observation
from simulation.thrown.camera import Noise, blacked_out, observed
from simulation.thrown.filming import Table, filmed
from simulation.thrown.moments import Moment

Way = Callable[[list[Moment], int, Noise], Iterable[Observation]]


def _past_a_hand(view: Observation, chance: Random) -> Observation:
    """Two points are hidden, and others in the next view."""
    first, evidence = chance.randrange(1, 24), view.evidence
    hidden = evidence.hidden | {first, first + 1}
    light = tuple(NO_IDEA if p in hidden else row for p, row in enumerate(evidence.light))
    dark = tuple(NO_IDEA if BAR - p in hidden - {BAR} else r for p, r in enumerate(evidence.dark))
    return replace(view, evidence=replace(evidence, light=light, dark=dark, hidden=hidden))


def _repeated(moments: list[Moment], seed: int, noise: Noise) -> list[Observation]:
    """Five views of each rest, in which the dice come in any order."""
    chance, rests = Random(seed), observed(moments, seed, noise)
    ends = [*(view.t for view in rests[1:]), rests[-1].t + 1]
    return [
        replace(
            view, t=view.t + n * min(end - view.t, 1.5) / 5, dice=(*chance.sample(dice, len(dice)),)
        )
        for view, end in zip(rests, ends, strict=True)
        for dice in [view.dice]
        for n in range(5)
    ]


def _never_clear(moments: list[Moment], seed: int, noise: Noise) -> list[Observation]:
    chance = Random(seed)
    return [_past_a_hand(view, chance) for view in _repeated(moments, seed, noise)]


def _first_clear(moments: list[Moment], seed: int, noise: Noise) -> list[Observation]:
    return observed(moments, seed, noise)[:1] + _never_clear(moments, seed, noise)[1:]


def _one_blank(moments: list[Moment], seed: int, noise: Noise) -> list[Observation]:
    views = _never_clear(moments, seed, noise)
    t = views[len(views) // 4].t
    return blacked_out(views, t, t)


def _half_dropped(moments: list[Moment], seed: int, noise: Noise) -> list[Observation]:
    chance = Random(seed)
    return [view for view in observed(moments, seed, noise) if chance.random() < 0.5]


def _filmed_at(table: Table) -> Way:
    return lambda moments, seed, noise: filmed(moments, seed, noise, table)


WAYS: dict[str, Way] = {
    "rests": observed,
    "never-clear": _never_clear,
    "first-clear": _first_clear,
    "one-blank": _one_blank,
    "repeated": _repeated,
    "half-the-rests": _half_dropped,
    "half-the-frames": _filmed_at(Table(dropped_frames=0.5)),
    "2-fps": _filmed_at(Table(2)),
    "10-fps": _filmed_at(Table(10)),
    "30-fps": _filmed_at(Table(30)),
    "resting-arm": _filmed_at(Table(5, has_resting_arm=True)),
    "hurried": _filmed_at(Table(5, pace=0.1)),
}
