"""A match that was followed by sight, as one line for each play, cube action and result."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf
from typing import Any

from referee.formats.json_values import position_to_json
from referee.match.events import Irregular
from referee.rules.position import Dice, Position, Side
from referee.rules.ruling import Fault

SURE_LEAD = 3.0
"""In nats: by how much a line must beat every other account for nobody to be asked."""


class LineKind(StrEnum):
    PLAY = "play"
    DOUBLE = "double"
    TAKE = "take"
    DROP = "drop"
    BEAVER = "beaver"
    RACCOON = "raccoon"
    END = "end"


@dataclass(frozen=True, slots=True)
class Line:
    t: float  # when the turn ended, or the cube was put down
    kind: LineKind
    game: int
    player: Side  # the winner, for `END`
    began: float
    dice: Dice | None = None  # larger first; None if nobody threw, or nothing is known of it
    before: Position | None = None
    position: Position | None = None
    is_legal: bool = True
    fault: Fault | None = None
    inferred: bool = False  # the dice were worked out from the play
    unseen: bool = False  # so was the position, from those before and after it
    cube: int | None = None
    points: int | None = None
    conceded: bool = False
    answered: bool = False  # a person said so
    lead: float = inf  # over the best account that differs here
    alternatives: tuple[
        "Line", ...
    ] = ()  # likeliest first; the `lead` of each is what it trails by

    @property
    def sure(self) -> bool:
        return self.answered or self.lead >= SURE_LEAD

    @property
    def content(self) -> tuple[object, ...]:
        """Equal for two lines that say the same, at whatever time."""
        what = (self.dice, self.position, self.is_legal, self.cube, self.points)
        return self.kind, self.player, self.game, *what

    def as_json(self) -> dict[str, Any]:
        line: dict[str, Any] = {
            "t": round(self.t, 2),
            "event": self.kind.value,
            "game": self.game,
            "player": self.player.value,
        }
        if self.position:
            line["dice"] = list(self.dice) if self.dice else None
            line["position"] = position_to_json(self.position)
            line["verdict"] = "legal" if self.is_legal else "illegal"
            line["fault"] = self.fault.value if self.fault else None
            line["roll"] = self.dice and ("inferred" if self.inferred else "seen")
        elif self.kind is LineKind.END:
            line["points"] = self.points
        else:
            line["cube"] = self.cube
        return line | {"sure": self.sure}


def irregularity_json(event: Irregular, game: int) -> dict[str, Any]:
    """The further line that an irregularity gets."""
    return {
        "t": round(event.t, 1),
        "event": "irregularity",
        "game": game,
        "player": event.side and event.side.value,
        "kind": event.what.value,
    }


@dataclass(frozen=True, slots=True)
class Answer:
    """What a person says of the line at `t`. What is left out stays as it was worked out."""

    t: float
    kind: LineKind
    player: Side
    dice: Dice | None = None
    position: Position | None = None
    points: int | None = None
    happened: bool = True

    @classmethod
    def of(cls, line: Line) -> "Answer":
        return cls(line.t, line.kind, line.player, line.dice, line.position, line.points)
