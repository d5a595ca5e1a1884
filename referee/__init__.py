"""The rules of backgammon and Acey-Deucey: legal plays, faults, position IDs and match files.

Nothing here does any I/O. The names below are the public API; the modules behind them, and the
game's state machine, may change in any release.
"""

from referee.codec import check_possible, position_from_json, position_to_json
from referee.errors import (
    InvalidDice,
    InvalidMatchFile,
    InvalidPosition,
    InvalidPositionId,
    RefereeError,
)
from referee.evidence import Spot
from referee.faults import judge
from referee.mat.checking import check_match
from referee.mat.report import Damage, IllegalPlay, MatchReport
from referee.mat.writing import write_match
from referee.plays import is_on_the_way, legal_results, steps_of
from referee.position import BAR, OFF, Position, Side
from referee.position_ids import Situation, gnubg_id, situation_from_id, xgid
from referee.record import (
    Acceptance,
    Correction,
    CubeAction,
    CubeEntry,
    GameRecord,
    MatchRecord,
    Play,
    Resignation,
    Result,
    UnplayedRoll,
)
from referee.ruling import Fault, Ruling, Shift
from referee.steps import WAITING, Step, apply_steps, notation
from referee.variants import ACEY_DEUCEY, BACKGAMMON, AceyDeucey, Variant

__all__ = [
    "ACEY_DEUCEY", "BACKGAMMON", "BAR", "OFF", "WAITING", "Acceptance", "AceyDeucey", "Correction",
    "CubeAction", "CubeEntry", "Damage", "Fault", "GameRecord", "IllegalPlay", "InvalidDice",
    "InvalidMatchFile", "InvalidPosition", "InvalidPositionId", "MatchRecord", "MatchReport",
    "Play", "Position", "RefereeError", "Resignation", "Result", "Ruling", "Shift", "Side",
    "Situation", "Spot", "Step", "UnplayedRoll", "Variant", "apply_steps", "check_match",
    "check_possible", "gnubg_id", "is_on_the_way", "judge", "legal_results", "notation",
    "position_from_json", "position_to_json", "situation_from_id", "steps_of", "write_match",
    "xgid",
]  # fmt: skip
