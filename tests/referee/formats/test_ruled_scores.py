"""Matches with rulings, written out and read again, by bgref and by GNU Backgammon."""

import pytest

from companion.storage.export import export_match
from referee.formats.checking import check_match
from referee.match import Standing, match_record
from referee.match import events as ev
from referee.rules.position import START
from tests.referee.formats.gnubg import imported, needs_gnubg
from tests.referee.ruled import DARK, LIGHT, begun, doubled, next_game, played, ruled, score, won

AWKWARD = '=1+1 <b>late</b> [x] (5 min): ;Game 2 \\ "é"'


def dropped(match):
    return match.apply(ev.Doubled(0, LIGHT), ev.Dropped(0, DARK))


def unplayed_next(match):
    game = match.game
    setup = game.setup.following(game.standing.result, game.setup.light_seat)
    return match.apply(ev.GameBegun(0, setup, Standing(START, LIGHT)))


MATCHES = {
    "in a game": won(played(ruled(next_game(won(begun())), reason=AWKWARD, score=(3, 2)))),
    "between games": won(next_game(ruled(won(begun()), score=(0, 2)))),
    "after the last game": ruled(won(begun()), score=(0, 2)),
    "before an unplayed game": unplayed_next(ruled(won(begun()), score=(0, 2))),
    "in an unplayed game": ruled(unplayed_next(won(begun())), score=(1, 1)),
    "a forfeit": ruled(begun((1, 2)), score=(1, 5)),
    "a shorter match": ruled(next_game(won(begun((1, 1)), level=2)), length=3),
    "a longer match": won(next_game(ruled(won(begun((3, 0)), level=2), length=7))),
    "reopened": won(next_game(ruled(won(begun((3, 0)), level=2), score=(3, 1))), DARK),
    "given to the loser": ruled(won(begun((3, 0)), level=2), score=(3, 5)),
    "the cube": won(played(ruled(begun(), cube=2, cube_owner=DARK))),
    "the cube put back": dropped(played(ruled(doubled(begun()), cube=1))),
    "the cube's owner": dropped(ruled(doubled(begun()), cube=2, cube_owner=LIGHT)),
    "a void double": won(played(ruled(begun().apply(ev.Doubled(0, LIGHT)), cube=1))),
    "Crawford put off": won(next_game(won(ruled(doubled(begun()), score=(4, 0)), DARK))),
    "money": won(ruled(begun(length=0, money=True), score=(12, 3), cube=4, cube_owner=DARK)),
}


def written(match, as_sgf):
    return export_match(match_record(match.games), as_sgf=as_sgf).text


@pytest.mark.parametrize("as_sgf", [False, True])
@pytest.mark.parametrize("name", MATCHES)
def test_a_ruled_match_reads_back_with_its_score_and_reasons(name, as_sgf):
    match = MATCHES[name]
    report = check_match(written(match, as_sgf))
    assert (report.record.score, report.damaged, report.illegal) == (score(match), (), ())
    comments = [comment.text for game in report.record.games for comment in game.comments]
    for ruling in (ruling for game in match.games for ruling in game.rulings):
        assert any(text.endswith(f"Reason - {ruling.reason}") for text in comments)
    again = check_match(export_match(report.record, as_sgf=as_sgf).text)
    assert (again.record.score, again.damaged) == (score(match), ())


@needs_gnubg
@pytest.mark.parametrize("as_sgf", [False, True])
def test_gnubg_gets_the_ruled_score(tmp_path, as_sgf):
    found = imported(tmp_path, [written(match, as_sgf) for match in MATCHES.values()])
    scores = {name: tuple(match["score"]) for name, match in zip(MATCHES, found, strict=True)}
    assert scores == {name: score(match) for name, match in MATCHES.items()}


def test_a_ruling_says_what_it_set():
    values = {"score": (3, 2), "length": 7, "cube": 2, "cube_owner": DARK, "reserves": (None, 90)}
    (comment,) = match_record(ruled(begun(clock=True), **values).games).games[0].comments
    assert comment.text == (
        "Ruling: score Ann 3, Bo 2; match to 7; cube at 2, owned by Bo; "
        "Bo has 90 s on the clock. Reason - late"
    )


def test_without_a_ruling_a_score_that_jumps_is_damage():
    text = written(MATCHES["between games"], as_sgf=False).replace("Ruling:", "Note:")
    assert "the games so far make it 1-0" in check_match(text).damaged[0].reason
