"""Tavla, as played in Turkey: Portes, and at some tables no hit and run in one's home board."""

from dataclasses import dataclass

from referee.rules.variants.portes import Portes


@dataclass(frozen=True, kw_only=True)
class Tavla(Portes):
    no_hit_and_run: bool = False

    name = "tavla"
    title = "Tavla"

    @property
    def forbids_hit_and_run(self) -> bool:
        return self.no_hit_and_run


VARIANT = Tavla()
