"""One board on one table, which can be painted with any checkers on it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import cv2
import numpy as np

from training.pictures.arms import Forearm
from training.pictures.artwork import Palette
from training.pictures.case import paint_case
from training.pictures.chance import Array, Chance
from training.pictures.checkers import Checker, CheckerSet, paint_checker
from training.pictures.design import Build, Lamp, Viewpoint, random_lamps
from training.pictures.layout import touches
from training.pictures.light import RoomLight
from training.pictures.materials import noise
from training.pictures.props import Hand, Prop, paint_checkers_on_edge
from training.pictures.sheet import Sheet, blend, hull
from training.pictures.table import add_clutter, bare_table

_ONE = np.array(1, np.float32)


class Scene:
    def __init__(
        self,
        chance: Chance,
        scale: float,
        most_tilt: float = 47,
        margin: float = 1.1,
        view: Viewpoint | None = None,
    ) -> None:
        """The rim is kept low enough to see over, unless the `view` is given."""
        self.chance, self.scale = chance, scale
        self.view = view or Viewpoint.random(chance, most_tilt)
        build = Build.random(chance)
        self.build = build = build if view else build.readable_from(self.view)
        self.lamps = random_lamps(chance)
        self.ambient = 1 - sum(lamp.share for lamp in self.lamps)
        palette = Palette.random(chance, build.style)
        self.look = CheckerSet.random(chance, build, palette)
        self.occlusion = chance.between(0.08, 0.75)
        self.silhouette = hull(
            self.view.lift(build.outline(), -0.2), self.view.lift(build.outline(), build.height)
        )
        columns, rows = ((np.abs(self.silhouette).max(0) + margin) * scale / 4).astype(int) * 8
        self.shape = (int(rows), int(columns))
        table = Sheet(bare_table(chance, self.shape), scale, chance)
        add_clutter(table, chance.whole(0, 5), 3)
        self.case = paint_case(table, build, palette, self.view, self.lamps[0])
        self._fill_trays(table)
        self._rim_shadows = [self._rim_shadow(table, lamp, build.height) for lamp in self.lamps]
        above = max(build.height - build.thickness, 0)
        self._rim_shadows_on_faces = [self._rim_shadow(table, lamp, above) for lamp in self.lamps]
        varnish = chance.between(0.3, 1) if build.style == "wooden" else chance.scale(0.05, 0.7)
        self._gloss = varnish * (
            1 + noise(chance, self.shape, 2, chance.scale(2, 40)) * chance.between(0, 0.2)
        )

    def _fill_trays(self, sheet: Sheet) -> None:
        build, chance = self.build, self.chance
        for tray in self.case.hollows[2:]:
            room = int((tray[2, 1] - tray[0, 1]) / max(build.thickness, 0.12))
            if room > 5 and chance.odds(0.3):
                colour = self.look.sides[chance.whole(0, 1)]
                count, step = chance.whole(1, min(room, 15)), max(build.thickness, 0.12)
                paint_checkers_on_edge(
                    sheet,
                    colour,
                    float(tray[:, 0].mean()),
                    float(tray[0, 1]),
                    build.diameter,
                    step,
                    count,
                )

    def _rim_shadow(self, sheet: Sheet, lamp: Lamp, height: float) -> Array:
        shadow, shift = sheet.blank(2), lamp.cast(height)
        if height:
            shadow.draw(_ONE, hull(self.build.outline(), self.build.outline() + shift))
            for hollow in self.case.hollows:
                low, high = hollow[0] + np.maximum(shift, 0), hollow[2] + np.minimum(shift, 0)
                if (high > low).all():
                    shadow.draw(_ONE * 0, [low, (high[0], low[1]), high, (low[0], high[1])])
        return cv2.GaussianBlur(
            shadow.pixels, (0, 0), 0.4 + lamp.softness * height * shadow.scale * 0.6
        )

    def loose_checkers(self) -> list[Checker]:
        """Checkers that are out of play: flat in a tray, or on the table."""
        build, chance = self.build, self.chance
        loose: list[Checker] = []
        for _ in range(chance.pick({0: 3, 2: 1, 7: 1})):
            side = chance.whole(0, 1)
            edge = abs(build.outline()[side, 0])
            x = (
                edge - build.wall - build.trays[side] / 2
                if build.trays[side]
                else edge + chance.between(0.55, 1)
            )
            x, y = x * (2 * side - 1), chance.sign() * chance.between(0.4, 0.9) * build.depth
            if not touches(x, y, build.diameter, loose):
                loose.append(Checker(x, y, y > 0, seed=chance.whole(0, 2**30)))
        return loose

    def random_props(self, checkers: list[Checker], cups: bool = True) -> list[Prop]:
        build, chance = self.build, self.chance
        kinds = ["die"] * chance.pick({0: 1, 2: 3, 4: 2}) + ["cube"] * chance.odds(0.5)
        kinds += ["cup"] * (chance.pick({0: 8, 1: 1, 2: 1}) if cups else 0)
        sizes = {
            "die": chance.between(0.28, 0.68),
            "cube": chance.between(0.55, 1.0),
            "cup": chance.between(1.5, 2.2),
        }
        props: list[Prop] = []
        for kind in kinds:
            on_bar = kind != "cup" and chance.odds(0.6 if kind == "cube" else 0.15)
            x = 0 if on_bar else chance.sign() * chance.between(build.gap + 0.6, build.width - 0.6)
            y = float(np.clip(chance.spread(0.35), -0.9, 0.9)) * build.depth
            colour = chance.colour(
                "white", "cream", "black", "red", "any", "pale wood", "dark wood"
            )
            if chance.odds(0.4):
                colour = self.look.materials[chance.whole(0, 1)].colour
            if not touches(x, y, (build.diameter + sizes[kind]) / 2, checkers):
                foot = build.bar_height if on_bar else 0
                props.append(
                    Prop(kind, np.array([x, y]), foot, sizes[kind], colour, chance.whole(0, 2**30))
                )
        return props

    def _cast_shadows(
        self, sheet: Sheet, checkers: Sequence[Checker], props: Sequence[Prop], floor: bool
    ) -> None:
        build = self.build
        places = [self.view.lift(np.array([c.x, c.y]), c.foot(build)) for c in checkers]
        window = (slice(None), slice(None)) if floor else sheet.window(places, 1.6)
        if window is None:
            return
        coarse = sheet.blank(2)
        radius = round(build.diameter / 2 * coarse.scale * 16)

        def swept(shift: Array, blur: float) -> Array:
            mask = np.zeros(coarse.pixels.shape, np.uint8)
            for place in places:
                for part in (0, 0.5, 1):
                    x, y = (coarse.to_pixels(place + shift * build.thickness * part) * 16).astype(
                        int
                    )
                    cv2.circle(mask, (int(x), int(y)), radius - 8, (255,), -1, cv2.LINE_AA, 4)
            for prop in props:
                foot = self.view.lift(prop.footprint(), prop.foot)
                outline = coarse.to_pixels(hull(foot, foot + shift * (prop.top - prop.foot)))
                cv2.fillConvexPoly(mask, (outline * 16).astype(np.int32), (255,), cv2.LINE_AA, 4)
            return cv2.GaussianBlur(
                mask * np.float32(1 / 255), (0, 0), 0.35 + blur * build.thickness * coarse.scale
            )

        light = self.ambient * (1 - self.occlusion * swept(np.zeros(2), 0.45))
        for lamp, rim in zip(self.lamps, self._rim_shadows, strict=True):
            shadow = swept(lamp.cast(1), lamp.softness)
            light = light + lamp.share * (1 - (np.maximum(shadow, rim) if floor else shadow))
        sheet.pixels[window] *= cv2.merge([cv2.resize(light, self.shape[::-1])[window]] * 3)

    def _paint_checkers(self, sheet: Sheet, checkers: list[Checker], gloss: Array) -> None:
        foot_x, foot_y = self.view.foot
        for checker in sorted(checkers, key=lambda c: -np.hypot(c.x - foot_x, c.y - foot_y)):
            column, row = (sheet.to_pixels((checker.x, checker.y)) / 2).astype(int)
            lamps = list(self.lamps)
            if (
                checker.foot(self.build) == 0
                and row < self.shape[0] // 2
                and column < self.shape[1] // 2
            ):
                lamps = [
                    replace(lamp, share=lamp.share * (1 - float(shadow[row, column])))
                    for lamp, shadow in zip(lamps, self._rim_shadows_on_faces, strict=True)
                ]
            face = paint_checker(
                sheet, checker, self.look, self.build, self.view, lamps, self.ambient
            )
            if face:
                polish = min(0.15 + self.look.gloss, 1.2) * (0.6 + checker.seed % 80 / 100)
                blend(gloss[face[0]], _ONE * polish, face[1] ** 2)

    def paint(self, checkers: list[Checker], props: Sequence[Prop] = ()) -> tuple[Array, Array]:
        """The picture before the room's light, and how much glare each pixel would catch."""
        build = self.build
        sheet, gloss = Sheet(self.case.floor.copy(), self.scale, self.chance), self._gloss.copy()
        ordered = sorted(checkers, key=lambda checker: (checker.on_bar, checker.level))
        layers = {
            key: list(layer) for key, layer in groupby(ordered, lambda c: (c.on_bar, c.level))
        }
        self._cast_shadows(
            sheet, layers.get((False, 0), []), [prop for prop in props if not prop.foot], True
        )
        rim_painted = False
        for (on_bar, level), layer in layers.items():
            if not rim_painted and (on_bar or (level + 0.7) * build.thickness > build.height):
                blend(sheet.pixels, self.case.rim, self.case.rim_alpha)
                rim_painted = True
            if on_bar or level:
                self._cast_shadows(sheet, layer, (), False)
            self._paint_checkers(sheet, layer, gloss)
        if not rim_painted:
            blend(sheet.pixels, self.case.rim, self.case.rim_alpha)
        for prop in sorted(props, key=lambda prop: prop.top):
            prop.paint(sheet, self.view)
        return sheet.pixels, gloss

    def finish(
        self, painted: tuple[Array, Array], light: RoomLight, hands: Sequence[Hand] = ()
    ) -> tuple[Array, Array]:
        """The lit picture, and the hands' coverage of it."""
        sheet = Sheet(painted[0].copy() if hands else painted[0], self.scale, self.chance)
        cover = sheet.blank().pixels
        for hand in hands:
            cover = np.maximum(cover, hand.paint(sheet, self.lamps))
        return light.shine_on(sheet.pixels, painted[1] * (1 - cover)), cover

    def random_hand(self) -> Hand:
        build, chance = self.build, self.chance
        place = np.array([chance.between(-1, 1) * build.width, chance.between(-1, 1) * build.depth])
        bearing = (
            chance.sign() * np.pi / 2 + chance.spread(0.5) if chance.odds(0.85) else chance.angle()
        )
        return Hand(place, bearing, chance.whole(0, 2**30))

    def random_forearm(self) -> Forearm:
        """One that ends anywhere, also past the board, and as often lies along an edge."""
        build, chance = self.build, self.chance
        place = chance.rng.uniform(-1.25, 1.25, 2) * (build.width, build.depth)
        return Forearm(place, chance.angle(), chance.whole(0, 2**30))

    def face_centre(self, checker: Checker) -> Array:
        return self.view.lift(
            np.array([checker.x, checker.y]), checker.foot(self.build) + self.build.thickness
        )
