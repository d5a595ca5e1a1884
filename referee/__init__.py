"""The rules of backgammon and Acey-Deucey: legal plays, faults, position IDs and match files.

Nothing here does any I/O. The names below are the public API; the modules behind them, and the
game's state machine, may change in any release.
"""

from referee.errors import (
    InvalidDice,
    InvalidMatchFile,
    InvalidPosition,
    InvalidPositionId,
    RefereeError,
)
from referee.formats.checking import check_match, check_matches
from referee.formats.json_values import position_from_json, position_to_json
from referee.formats.mat.writing import write_match
from referee.formats.position_ids import Situation, gnubg_id, situation_from_id, xgid
from referee.formats.report import Damage, IllegalPlay, MatchReport
from referee.formats.sgf.writing import write_sgf
from referee.match.record import (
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
from referee.rules.faults import judge
from referee.rules.plays import is_on_the_way, legal_results, steps_of
from referee.rules.position import BAR, OFF, Position, Side, Spot
from referee.rules.possible import check_possible
from referee.rules.ruling import Fault, Ruling, Shift
from referee.rules.steps import WAITING, Step, apply_steps, notation
from referee.rules.variants import ACEY_DEUCEY, BACKGAMMON, AceyDeucey, Variant, variant_named

__all__ = [
    "ACEY_DEUCEY", "BACKGAMMON", "BAR", "OFF", "WAITING", "Acceptance", "AceyDeucey", "Correction",
    "CubeAction", "CubeEntry", "Damage", "Fault", "GameRecord", "IllegalPlay", "InvalidDice",
    "InvalidMatchFile", "InvalidPosition", "InvalidPositionId", "MatchRecord", "MatchReport",
    "Play", "Position", "RefereeError", "Resignation", "Result", "Ruling", "Shift", "Side",
    "Situation", "Spot", "Step", "UnplayedRoll", "Variant", "apply_steps", "check_match",
    "check_matches", "check_possible", "gnubg_id", "is_on_the_way", "judge", "legal_results",
    "notation", "position_from_json", "position_to_json", "situation_from_id", "steps_of",
    "variant_named", "write_match", "write_sgf", "xgid",
]  # fmt: skip
