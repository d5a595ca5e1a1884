"""Films a match with thrown dice: each moment at rest, and a hand between one and the next."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import cv2
import numpy as np

from benchmarks.staged.checkers import Checkers
from benchmarks.staged.studio import Studio
from hardware.frames import Shot
from referee import Side
from referee.tracking.observation import Place
from stand_ins.thrown.moments import Cube, Die, Moment
from training.dice.solids import DiceSet, Solid
from training.dice.strewing import ground
from training.pictures.chance import Array, Chance
from training.pictures.design import Viewpoint
from training.pictures.layout import touches

_SQUARE = np.ones((3, 3), np.uint8)
_ZOOM = 1.6  # the dice are then 18 to 29 pixels wide
_MOST_TILT = 25
_HANDS = 4
_FRAMES_AT_REST = 5
_SHADOW_CHANGES = 0.02  # odds for each moment
_NUDGES = 0.005
_IN_GLARE = 0.04  # odds for each die


class ThrowingFilm:
    def __init__(self, chance: Chance) -> None:
        self._chance, self._studio = (
            chance,
            Studio(chance, Viewpoint.random(chance, _MOST_TILT), _ZOOM),
        )
        self._scene = self._studio.scene
        self._checkers = Checkers(chance, self._scene.build, hits_beside=False, crooked=False)
        self._look = DiceSet.random(chance)
        self._solids: dict[Die | Cube, Solid] = {}
        bare = self._picture()
        self._hands = [self._hand_over(bare) for _ in range(_HANDS)]

    def shots(self, moments: Iterable[Moment]) -> Iterator[Shot]:
        """Ten frames a second while there is any news, which is complete at each moment's time."""
        studio, chance, t = self._studio, self._chance, 0.0
        for moment in moments:
            self._checkers.show(moment.position)
            if chance.odds(_SHADOW_CHANGES):
                studio.lean_over(chance.odds(0.5))
            if chance.odds(_NUDGES):
                studio.nudge(chance.scale(0.1, 0.8))
            pieces: list[Die | Cube] = [*moment.dice, *([moment.cube] if moment.cube else [])]
            self._solids = {p: self._solids[p] for p in pieces if p in self._solids}
            for piece in pieces:
                self._solids[piece] = self._solids.get(piece) or self._solid(piece)
            studio.lay_solids(self._checkers.all, list(self._solids.values()))
            rest = self._picture()
            arm, covered = self._hands[chance.whole(0, _HANDS - 1)]
            with_hand = np.where(covered[..., None], arm, rest)
            t = max(t, moment.t - 0.5)
            for frame in (with_hand, *[with_hand if moment.covered else rest] * _FRAMES_AT_REST):
                yield Shot(t := round(t + 0.1, 1), frame)

    def _picture(self, *, with_hand: bool = False) -> Array:
        hands = [self._scene.random_hand()] if with_hand else []
        return np.asarray(cv2.imdecode(self._studio.shoot(hands), cv2.IMREAD_COLOR))

    def _hand_over(self, bare: Array) -> tuple[Array, Array]:
        """An arm with its shadow, and where it is, to paste on other pictures."""
        arm = self._picture(with_hand=True)
        change = cv2.blur(cv2.absdiff(arm, bare).max(2), (9, 9))
        return arm, cv2.morphologyEx((change > 24).astype(np.uint8), cv2.MORPH_CLOSE, _SQUARE) > 0

    def _on_the_table(self, place: Place) -> Array:
        home, build = self._checkers.home, self._scene.build
        signs = np.array([1 if home.is_on_right else -1, 1 if home.is_at_bottom else -1])
        return np.asarray(signs * place * (build.width, build.depth))

    def _solid(self, piece: Die | Cube) -> Solid:
        chance, look, build = self._chance, self._look, self._scene.build
        seed, aim = chance.whole(0, 2**30), self._on_the_table(piece.place)
        size = look.cube_size if isinstance(piece, Cube) else look.die_size
        if isinstance(piece, Cube) and abs(piece.place[0]) > 1:
            aim[0] = np.sign(aim[0]) * (build.width + 0.5 * build.wall)
            return look.cube(piece.face, aim, seed, foot=build.height)
        place = self._free_place(aim, size)
        if isinstance(piece, Cube):
            return look.cube(piece.face, place, seed)
        lean = chance.between(0.4, 0.7) * piece.is_cocked
        die = look.die(piece.face, place, seed, pair=piece.owner is Side.DARK, lean=lean)
        return replace(die, glare=chance.scale(0.2, 1)) if chance.odds(_IN_GLARE) else die

    def _free_place(self, aim: Array, size: float) -> Array:
        """As near as may be, perhaps right behind a checker."""
        build, checkers = self._scene.build, self._checkers.all
        for attempt in range(200):
            place = aim + self._chance.rng.normal(0, 0.02 * attempt, 2)
            is_inside = (np.abs(place) < (build.width - size, build.depth - size)).all()
            others = (
                np.linalg.norm(place - s.place) < size + s.size for s in self._solids.values()
            )
            is_free = not touches(place[0], place[1], build.diameter / 2 + 0.7 * size, checkers)
            is_free &= abs(place[0]) > build.gap + size and not any(others)
            if is_inside and is_free and ground(self._scene, place, size) == 0:
                return np.asarray(place)
        return aim
