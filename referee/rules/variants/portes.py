"""Portes, as played in Greece: backgammon with no cube, in which no game is worth three."""

from referee.rules.variants.backgammon import Variant


class Portes(Variant):
    name = "portes"
    title = "Portes"
    has_cube = False
    starter_rolls_again = True

    @property
    def game_values(self) -> range:
        return range(1, 3)


VARIANT = Portes()
