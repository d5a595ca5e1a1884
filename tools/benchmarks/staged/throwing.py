"""Films a match with thrown dice: each moment at rest, and a hand between one and the next."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from benchmarks.staged.checkers import Checkers
from benchmarks.staged.studio import Studio
from hardware.cameras.frames import Shot
from referee import Side
from referee.tracking.observation import Place
from simulation.thrown.moments import Cube, Die, Moment
from training.dice.dice_placement import ground
from training.dice.solids import DiceSet, Solid
from training.pictures.chance import Array, Chance
from training.pictures.design import Viewpoint, unit
from training.pictures.layout import touches
from training.pictures.props import Prop

_SQUARE = np.ones((3, 3), np.uint8)
_ZOOM = 1.6  # the dice are then 18 to 29 pixels wide
_MOST_TILT = 25
_HANDS = 4
_FRAMES_AT_REST = 5
_LATER = 0.7  # seconds
_CUP_SIZE = 1.7  # points
# Odds for each moment.
_SHADOW_CHANGES = 0.02
_NUDGES = 0.005
_TWO_HANDS = 0.2
_CUP_PUT_DOWN, _CUP_PICKED_UP = 0.03, 0.35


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
        self._cup: Prop | None = None
        self._cup_colour = chance.colour("black", "dark wood", "maroon", "any")
        bare = self._picture()
        self._hands = [self._hand_over(bare) for _ in range(_HANDS)]

    @property
    def corners(self) -> Array:
        """Of the playing area, in the latest frame."""
        return self._studio.corners

    def shots(self, moments: Iterable[Moment]) -> Iterator[Shot]:
        """Ten frames a second until each moment's time, and one more if the rest then lasts."""
        t, rest = 0.0, None
        for moment in moments:
            if rest is not None and t + _LATER < moment.t - 0.5:
                yield Shot(t := round(t + _LATER, 1), rest)
            self._lay(moment)
            rest = self._picture(with_hand=bool(moment.covered))
            t = max(t, moment.t - 0.5)
            for frame in (self._with_hands(rest), *[rest] * _FRAMES_AT_REST):
                yield Shot(t := round(t + 0.1, 1), frame)

    def _lay(self, moment: Moment) -> None:
        studio, chance = self._studio, self._chance
        self._checkers.show(moment.position)
        if chance.odds(_SHADOW_CHANGES):
            studio.lean_over(chance.odds(0.5))
        if chance.odds(_NUDGES):
            studio.nudge(chance.scale(0.1, 0.8))
        pieces: list[Die | Cube] = [*moment.dice, *([moment.cube] if moment.cube else [])]
        self._solids = {p: self._solids[p] for p in pieces if p in self._solids}
        for piece in pieces:
            self._solids[piece] = self._solids.get(piece) or self._solid(piece)
        self._cup = self._moved_cup()
        studio.lay_solids(self._checkers.all, list(self._solids.values()), self._cup)

    def _moved_cup(self) -> Prop | None:
        """Now and then a dice cup stands on the board, until its place is needed."""
        chance, cup = self._chance, self._cup
        if cup is None and chance.odds(_CUP_PUT_DOWN):
            place = self._on_the_table((chance.between(-0.8, 0.8), 0))
            cup = Prop("cup", place, 0, _CUP_SIZE, self._cup_colour, chance.whole(0, 2**30))
        elif chance.odds(_CUP_PICKED_UP):
            return None
        return cup if cup and self._is_free(cup.place, 0.7 * _CUP_SIZE) else None

    def _with_hands(self, rest: Array) -> Array:
        picture = rest.copy()
        for _ in range(1 + self._chance.odds(_TWO_HANDS)):
            cv2.copyTo(*self._hands[self._chance.whole(0, _HANDS - 1)], picture)
        return picture

    def _picture(self, *, with_hand: bool = False) -> Array:
        hands = [self._scene.random_hand()] if with_hand else []
        return np.asarray(cv2.imdecode(self._studio.shoot(hands), cv2.IMREAD_COLOR))

    def _hand_over(self, bare: Array) -> tuple[Array, Array]:
        """An arm with its shadow, and where it is, to paste on other pictures."""
        arm = self._picture(with_hand=True)
        change = cv2.blur(cv2.absdiff(arm, bare).max(2), (9, 9))
        return arm, cv2.morphologyEx((change > 24).astype(np.uint8), cv2.MORPH_CLOSE, _SQUARE)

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
        if isinstance(piece, Die) and piece.is_behind_a_checker:
            aim = self._behind_a_checker(aim, size)
        elif isinstance(piece, Die) and piece.is_cocked:
            aim = self._against_a_checker(aim, size)
        place = self._free_place(aim, size)
        if isinstance(piece, Cube):
            return look.cube(piece.face, place, seed)
        lean = chance.between(0.4, 0.7) * piece.is_cocked
        return look.die(piece.face, place, seed, pair=piece.owner is Side.DARK, lean=lean)

    def _behind_a_checker(self, aim: Array, size: float) -> Array:
        """Against the nearest one, on the side that the camera does not see."""
        nearest = self._nearest_checker(aim)
        return self._touching(nearest, nearest - self._scene.view.foot, size)

    def _against_a_checker(self, aim: Array, size: float) -> Array:
        """A cocked die needs something to lean on."""
        nearest = self._nearest_checker(aim)
        return self._touching(nearest, aim - nearest, size)

    def _nearest_checker(self, aim: Array) -> Array:
        centres = (np.array([checker.x, checker.y]) for checker in self._checkers.all)
        return min(centres, key=lambda centre: float(np.linalg.norm(centre - aim)), default=aim)

    def _touching(self, checker: Array, direction: Array, size: float) -> Array:
        gap = self._scene.build.diameter / 2 + 0.71 * size
        return np.asarray(checker + unit(direction) * gap)

    def _free_place(self, aim: Array, size: float) -> Array:
        """As near as may be."""
        tries = (aim + self._chance.rng.normal(0, 0.02 * attempt, 2) for attempt in range(200))
        return next((place for place in tries if self._is_free(place, size)), aim)

    def _is_free(self, place: Array, size: float) -> bool:
        build, reach = self._scene.build, self._scene.build.diameter / 2 + 0.7 * size
        others = (np.linalg.norm(place - s.place) < size + s.size for s in self._solids.values())
        return bool(
            (np.abs(place) < (build.width - size, build.depth - size)).all()
            and abs(place[0]) > build.gap + size
            and not (touches(place[0], place[1], reach, self._checkers.all) or any(others))
            and ground(self._scene, place, size) == 0
        )
