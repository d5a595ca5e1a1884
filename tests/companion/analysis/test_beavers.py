"""The review of a beaver, and of a cube that a director has set."""

import pytest

from companion.analysis.review.analysis import review_match
from companion.analysis.review.decisions import decisions_of
from companion.analysis.review.report import review_to_json
from referee.match import match_record
from referee.match.record import CubeAction, CubeEntry, GameRecord, MatchRecord
from referee.rules.position import Position
from tests.referee.ruled import DARK, LIGHT, begun, played, ruled

# Light has one roll to bear off both, and dark is then off: 10 rolls of 36 do it, or 19.
BEHIND, AHEAD = Position.of({5: 1, 4: 1}, {1: 1}), Position.of({5: 1, 2: 1}, {1: 1})


@pytest.mark.parametrize(
    ("position", "answer", "beavers", "mistakes"),
    [
        (BEHIND, "beaver", True, {"wrong-double": 48 / 36}),
        (BEHIND, "take", True, {"wrong-double": 48 / 36, "missed-beaver": 32 / 36}),
        (BEHIND, "take", False, {"wrong-double": 16 / 36}),
        (AHEAD, "beaver", True, {"wrong-beaver": 4 / 36}),
        (AHEAD, "take", True, {}),
    ],
)
def test_a_beaver_is_rated_as_one(engine, position, answer, beavers, mistakes):
    entries = CubeEntry(LIGHT, CubeAction.DOUBLE), CubeEntry(DARK, CubeAction(answer))
    record = MatchRecord((GameRecord(position, entries),), beavers=beavers)
    found = review_to_json(review_match(record, engine))
    losses = {mistake["kind"]: mistake["loss"] for mistake in found["cube_mistakes"]}
    assert losses == pytest.approx(mistakes, abs=0.002)
    assert ("wrong-beaver" in found["players"][1]["cube_errors"]) is beavers


def test_plays_after_a_ruling_are_rated_at_its_cube_and_score():
    match = played(ruled(begun(), score=(1, 2), cube=2, cube_owner=DARK))
    last = list(decisions_of(match_record(match.games)))[-1].situation
    assert (last.cube, last.cube_owner, last.score) == (2, DARK, (1, 2))
