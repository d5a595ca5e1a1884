"""What the hall reads of a box's state. Nothing else that a box sends is passed on."""

from typing import Annotated

from pydantic import BaseModel, Field

from referee.rules.position import Side

Sentence = dict[str, str]
_Counts = Annotated[list[Annotated[int, Field(ge=0, le=99)]], Field(min_length=26, max_length=26)]
_Dice = list[Annotated[int, Field(ge=1, le=6)]]


class _BySide(BaseModel):
    light: int
    dark: int


class _Names(BaseModel):
    light: str
    dark: str


class _Position(BaseModel):
    light: _Counts
    dark: _Counts
    waiting: tuple[int, int] = (0, 0)


class _Result(BaseModel):
    winner: Side
    points: int


class GameState(BaseModel):
    id: int | None
    variant: str
    names: _Names
    score: _BySide
    number: int
    length: int
    uses_cube: bool
    is_crawford: bool
    plays: int
    phase: str
    cube: int
    cube_owner: Side | None
    result: _Result | None
    lost_on_time: Side | None = None
    is_decided: bool
    ends_series: bool
    scores_penalties: bool = False


class _Clock(BaseModel):
    reserves: _BySide
    running: Side | None


class _Break(BaseModel):
    seconds_left: float


class _Remark(BaseModel):
    sentence: Sentence


class _Objection(BaseModel):
    ruling: _Remark | None


class TableState(BaseModel):
    situation: str
    light: str
    position: _Position
    player: Side | None
    dice: _Dice | None
    game: GameState | None
    clock: _Clock | None = None
    faults: dict[str, Sentence] = {}
    objection: _Objection | None = None
    irregularity: _Remark | None = None
    warnings: list[_Remark] = []  # the latest first
    record_only: bool = False
    timed_break: _Break | None = Field(None, alias="break")

    @property
    def is_under_way(self) -> bool:
        """Whether a match or a game is being played, or waits for its next game."""
        return bool(self.game and not self.game.ends_series and self.situation != "no-game")
