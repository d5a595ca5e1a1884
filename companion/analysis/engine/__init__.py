"""An engine's opinion of plays and cube actions, from a process that is kept running."""

from companion.analysis.engine.evaluations import (
    Chances,
    CubeAdvice,
    CubeEquities,
    Grade,
    RankedPlay,
    RatedTurn,
    grade_of,
    may_double,
)
from companion.analysis.engine.evaluator import DEFAULT_PLIES, Engine
from companion.analysis.engine.process import EngineError, EngineTrouble, find_engine

__all__ = [
    "DEFAULT_PLIES",
    "Chances",
    "CubeAdvice",
    "CubeEquities",
    "Engine",
    "EngineError",
    "EngineTrouble",
    "Grade",
    "RankedPlay",
    "RatedTurn",
    "find_engine",
    "grade_of",
    "may_double",
]
