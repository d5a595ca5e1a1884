"""Associates the dice that each view detects with those of earlier views.

A detection may be missed, false, or of a die that still tumbles, and views may come at any rate.
So a die counts once it has lain for a moment, and is gone once its place has been bare for one.
"""

from dataclasses import dataclass, replace
from math import dist, inf

from referee.tracking.observation import Observation, SeenDie

_MOMENT = 0.25  # seconds
SAME_PLACE = 0.035  # a die is about 0.06 across
_ANOTHER_FACE = 7.0  # nats
_MAY_RETURN_FOR = 10.0  # seconds; a die that was taken to be lifted may only have been covered
_POOLED = 3  # views


@dataclass(frozen=True, slots=True)
class KnownDie(SeenDie):
    """Pooled over the views of it. A die that is pushed or thrown gets a new `id`."""

    id: int = 0


@dataclass(frozen=True, slots=True)
class DieTrack:
    die: KnownDie
    views: tuple[SeenDie, ...]  # the clearest, since a blur or a shadow adds only doubt
    since: float  # the last time at which it was not there
    there_at: float  # the last time at which it was seen, or could not have been
    has_landed: bool = False

    def fits(self, seen: SeenDie, *, is_there: bool) -> bool:
        """Where a die has gone, the next throw may put another, so its face must agree better."""
        faces = min(a + b for a, b in zip(self.die.costs, seen.costs, strict=True))
        most = _ANOTHER_FACE if is_there else _ANOTHER_FACE / 2
        return dist(self.die.place, seen.place) < SAME_PLACE and faces <= most

    def may_return(self, t: float, thrown_at: float) -> bool:
        """Whether it may only have been covered. Not once other dice have come after it."""
        return self.has_landed and t - self.there_at < _MAY_RETURN_FOR and self.there_at > thrown_at

    def with_view(self, seen: SeenDie, t: float) -> "DieTrack":
        if self.has_landed and seen in self.views:
            return replace(self, there_at=t)
        clearest = sorted({*self.views, seen}, key=lambda view: (sorted(view.costs)[1], view.odds))
        views = tuple(clearest[-_POOLED:])
        # Averaged, not added: a glint that misleads one frame misleads them all.
        costs = [sum(face) / len(views) for face in zip(*(v.costs for v in views), strict=True)]
        faces, best = tuple(cost - min(costs) for cost in costs), views[-1]
        die = KnownDie(seen.place, faces, best.odds, best.colour, best.cocked, self.die.id)
        has_landed = self.has_landed or t - self.since >= _MOMENT
        return DieTrack(die, views, self.since, t, has_landed)


@dataclass(frozen=True, slots=True)
class DiceTracks:
    """The tracks as one view leaves them."""

    t: float = -inf
    _tracks: tuple[DieTrack, ...] = ()
    _count: int = 0

    @property
    def lying(self) -> list[KnownDie]:
        """The dice that are on the board, in sight or not."""
        return [it.die for it in self._tracks if it.has_landed and self._is_there(it)]

    def after(self, observation: Observation) -> "DiceTracks":
        t, count = observation.t, self._count
        thrown_at = max((it.since for it in self._tracks if it.has_landed), default=-inf)
        left = [it for it in self._tracks if self._is_there(it) or it.may_return(t, thrown_at)]
        tracks = []
        for seen in observation.dice:
            fitting = (it for it in left if it.fits(seen, is_there=self._is_there(it)))
            if track := min(fitting, key=lambda it: dist(it.die.place, seen.place), default=None):
                left.remove(track)
            else:
                count += 1
                track = DieTrack(KnownDie(seen.place, seen.costs, id=count), (), self.t, t)
            tracks.append(track.with_view(seen, t))
        for it in left:
            is_hidden = self._is_there(it) and observation.occlusion.covers(it.die.place)
            tracks.append(replace(it, there_at=t) if is_hidden and it.has_landed else it)
        return DiceTracks(t, tuple(tracks), count)

    def _is_there(self, track: DieTrack) -> bool:
        return self.t - track.there_at < _MOMENT
