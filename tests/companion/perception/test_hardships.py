"""Generated games through the real loop, each with one hardship in every play."""

import pytest

from benchmarks.staged.screening import screen
from benchmarks.staged.script import HARDSHIPS, stage

BOARDS = (102, 103, 107)


@pytest.mark.parametrize("hardship", HARDSHIPS)
@pytest.mark.slow
def test_verdicts_stay_right(hardship):
    board = stage(BOARDS[list(HARDSHIPS).index(hardship) % 3], 8, {hardship: 1})
    kinds = [outcome.kind for outcome in screen(board)]
    # A checker on the line between two points may rightly be a doubt.
    allowed = {"right", "unsure"} if hardship == "between points" else {"right"}
    assert set(kinds) <= allowed
    assert kinds.count("right") >= 5
