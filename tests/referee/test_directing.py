"""A director's rulings on a match."""

import pytest

from referee.match import NotAllowed, Phase
from referee.match import events as ev
from tests.referee.ruled import DARK, LIGHT, begun, doubled, next_game, ruled, score, undone, won


def test_a_ruling_is_undone_and_redone():
    before = begun()
    match = ruled(before, score=(3, 2), length=7, cube=2, cube_owner=DARK)
    game = match.game
    assert (score(match), game.setup.terms.length, game.standing.cube) == ((3, 2), 7, 2)
    back = undone(match)
    assert (back.game.setup, back.game.standing) == (before.game.setup, before.game.standing)
    again = back.apply(ev.Redone(0)).game
    assert (again.setup, again.standing, again.rulings) == (game.setup, game.standing, game.rulings)


def test_a_ruling_is_undone_in_a_pause_which_goes_on():
    match = undone(ruled(begun().apply(ev.BreakBegun(0, 300)), score=(1, 0)))
    assert score(match) == (0, 0) and match.game.standing.paused and match.game.timed_break
    assert ev.Undone not in match.allowed()


def test_after_a_game_the_ruled_score_includes_its_points():
    match = ruled(won(begun(), level=2), score=(0, 1))
    assert score(match) == next_game(match).game.setup.score == (0, 1)
    assert not {ev.Corrected, ev.ResultChanged} & match.allowed()
    assert score(undone(match)) == (2, 0)


@pytest.mark.parametrize("values", [{"score": (1, 5)}, {"length": 3}])
def test_a_ruling_that_decides_the_match_ends_the_game(values):
    match = ruled(begun((1, 3)), **values)
    assert match.game.is_over and match.game.is_decided and ev.GameBegun not in match.allowed()
    assert undone(match).game.standing.phase is Phase.TO_ROLL


@pytest.mark.parametrize(
    ("values", "is_crawford"),
    [({"score": (4, 1)}, False), ({"length": 6}, True), ({"length": 7}, False)],
)
def test_a_ruling_reopens_a_match(values, is_crawford):
    match = ruled(won(begun((4, 0), is_crawford=True)), **values)
    assert not match.game.is_decided
    assert next_game(match).game.setup.is_crawford is is_crawford


@pytest.mark.parametrize(
    ("before", "values", "this_and_next"),
    [
        (begun(), {"score": (4, 0)}, (True, False)),
        (begun((2, 0)), {"length": 3}, (True, False)),
        (begun((4, 0), is_crawford=True), {"score": (3, 0)}, (False, False)),
        (begun((4, 0), is_crawford=True), {"length": 7}, (False, False)),
        (begun((4, 0), is_crawford=True), {"score": (4, 1)}, (True, False)),
        (begun((4, 1)), {"score": (4, 2)}, (False, False)),
        (begun((4, 1)), {"crawford": True}, (True, False)),
        (begun(), {"score": (4, 0), "crawford": False}, (False, False)),
        (begun(crawford=False), {"score": (4, 0)}, (False, False)),
        (doubled(begun()), {"score": (4, 0)}, (False, True)),
        (doubled(begun()), {"score": (4, 0), "cube": 1}, (True, False)),
    ],
)
def test_the_crawford_game_is_played_once(before, values, this_and_next):
    match = ruled(before, **values)
    following = next_game(won(match, DARK))
    assert (match.game.setup.is_crawford, following.game.setup.is_crawford) == this_and_next


def test_a_ruling_on_the_cube_withdraws_a_double():
    standing = ruled(begun().apply(ev.Doubled(0, LIGHT)), cube=1).game.standing
    assert (standing.phase, standing.player) == (Phase.TO_ROLL, LIGHT)


@pytest.mark.parametrize(
    ("before", "values", "cause"),
    [
        (begun(), {"reason": " "}, "needs a reason"),
        (begun(), {"reason": "x" * 201}, "at most 200"),
        (begun(), {"score": (-1, 0)}, "a score is from 0"),
        (begun(), {"score": (6, 0)}, "cannot stand at 6-0"),
        (begun(), {"score": (5, 5)}, "cannot stand at 5-5"),
        (begun((3, 0)), {"length": 2}, "a match to 2 cannot stand"),
        (begun(), {"length": 0}, "from 1 to 999"),
        (begun(length=0, money=True), {"length": 5}, "only a match"),
        (begun(), {"cube": 3, "cube_owner": DARK}, "cannot show 3"),
        (begun(), {"cube": 0}, "cannot show 0"),
        (begun(), {"cube": 2}, "needs an owner"),
        (begun(), {"cube": 1, "cube_owner": DARK}, "has no owner"),
        (begun(cubeless=True), {"cube": 2, "cube_owner": DARK}, "no cube"),
        (begun((4, 0), is_crawford=True), {"cube": 2, "cube_owner": DARK}, "Crawford"),
        (won(begun()), {"cube": 2, "cube_owner": DARK}, "the game is over"),
        (begun(), {"crawford": True}, "no Crawford game at this score"),
        (begun(), {"reserves": (60, None)}, "no clock"),
        (begun(clock=True), {"reserves": (0, None)}, "a reserve is from 1"),
    ],
)
def test_an_impossible_ruling_is_refused_with_its_cause(before, values, cause):
    with pytest.raises(NotAllowed, match=cause):
        ruled(before, **values)


def test_no_earlier_result_changes_under_a_ruled_score():
    match = ruled(next_game(won(begun())), score=(0, 2))
    with pytest.raises(NotAllowed, match="a ruling has set the score"):
        match.change_result(0, ev.ResultChanged(0, DARK, 2))
