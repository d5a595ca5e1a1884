"""Nothing is lost or invented between a match, its files and GNU Backgammon."""

from dataclasses import replace

import pytest

from referee import (
    Acceptance,
    GameRecord,
    MatchRecord,
    Play,
    Position,
    Result,
    Side,
    check_match,
    write_match,
    write_sgf,
)
from referee.match import GameSetup, Match, Standing, Terms, match_record
from referee.match import events as ev
from referee.match.record import Comment, CubeAction
from referee.match.terms import VideoPart
from referee.rules.position import START
from referee.rules.variants import BACKGAMMON, VARIANTS
from simulation.matches import random_games
from tests.referee.formats.gnubg import assert_same_match, imported, needs_gnubg
from tests.referee.formats.random_matches import corrected_match, random_match
from tests.referee.rules.boards import played

LIGHT, DARK = Side
FIRST = Play(LIGHT, (3, 1), played(START, "8/5 6/5"))
in_each_format = pytest.mark.parametrize("write", [write_match, write_sgf])


@pytest.fixture(scope="module")
def records():
    return [match_record(random_games(seed)) for seed in range(40)]


def test_the_random_matches_have_everything(records):
    games = [game for record in records for game in record.games]
    assert {getattr(entry, "action", None) for g in games for entry in g.entries} > {*CubeAction}
    assert {1, 2} <= {game.cube for game in games}
    assert {record.uses_cube for record in records} == {True, False}
    assert {record.variant.name for record in records} == {"backgammon", "nackgammon"}


@in_each_format
def test_a_match_is_read_back_the_same(records, write):
    for record in records:
        report = check_match(write(record).encode())
        assert (report.record, report.illegal, report.damaged) == (record, (), ())
        assert match_record(report.games) == record


@needs_gnubg
@in_each_format
def test_gnubg_has_the_same_rolls_cube_actions_and_score(tmp_path, records, write):
    for match, record in zip(imported(tmp_path, [*map(write, records)]), records, strict=True):
        assert_same_match(match, record)
        assert tuple(match["score"]) == record.score


@pytest.mark.slow
@needs_gnubg
def test_sgf_holds_illegal_plays_corrections_and_given_positions(tmp_path):
    slips = [random_match(seed, mishaps=0.05, swaps=False) for seed in range(8)]
    for record in slips:
        report = check_match(write_sgf(record))
        assert (report.record, report.damaged) == (record, ())
    records = [*slips, *(corrected_match(seed, unseen=0.1) for seed in range(20))]
    texts = [*map(write_sgf, records)]
    for match, record, text in zip(imported(tmp_path, texts), records, texts, strict=True):
        assert_same_match(match, record)
        report = check_match(text)
        plays = (entry for game in record.games for entry in game.entries if type(entry) is Play)
        let_stand = sum(play.acceptance is Acceptance.LET_STAND for play in plays)
        assert (report.record.score, len(report.illegal)) == (record.score, let_stand)


@needs_gnubg
@in_each_format
@pytest.mark.parametrize(("jacoby", "points"), [(True, 2), (False, 4)])
def test_a_gammon_after_an_automatic_double(tmp_path, write, jacoby, points):
    start = Position.of({2: 1, 1: 1}, {18: 15})
    reply = Play(DARK, (2, 1), played(start, "18/15", DARK))
    last = Play(LIGHT, (2, 1), played(reply.after, "2/off 1/off"))
    game = GameRecord(start, (reply, last), Result(LIGHT, points), cube=2)
    record = MatchRecord((game,), jacoby=jacoby, automatic_doubles=1)
    assert_same_match(imported(tmp_path, [write(record)])[0], record)
    report = check_match(write(record))
    assert (report.record, report.damaged) == (record, ())


@needs_gnubg
@in_each_format
@pytest.mark.parametrize("variant", [v for v in VARIANTS.values() if v.fits_match_files])
def test_each_variant_keeps_its_name_and_its_board(tmp_path, write, variant):
    first = Play(LIGHT, (3, 1), played(variant.start, "24/21 21/20"))
    reply = Play(DARK, (4, 2), after := played(first.after, "24/20 20/18", DARK))
    record = MatchRecord(
        (GameRecord(variant.start, (first, reply)),), variant, uses_cube=variant.has_cube
    )
    assert check_match(write(record)).record == record
    (match,) = imported(tmp_path, [write(record)])
    assert sorted(match["board"]) == sorted([list(after.light[1:]), list(after.dark[1:])])


@in_each_format
def test_long_and_awkward_comments_names_tags_and_a_first_crawford_game_are_kept(write):
    texts = ("+1", "< less", ";B[11]", "(;GM[6])", "語 Game (a:b:c) " * 150 + "end")
    comments = tuple(Comment(index, text) for index in (-1, 0) for text in texts)
    game = GameRecord(START, (FIRST,), score=(4, 1), is_crawford=True, comments=comments)
    tags = (("Player 1 Elo", "1650.5/400"), ("EventTime", "19.30"))
    record = MatchRecord((game,), names=("Jean (FR): 2", "山田" * 10), length=5, tags=tags)
    assert check_match(write(record).encode()).record == record


@in_each_format
def test_each_turn_keeps_its_time_in_the_video_and_a_concession_is_marked(write):
    setup = GameSetup(
        variant=BACKGAMMON, terms=Terms(names=("Ann", "Bo")), video=(VideoPart("a.mp4"),)
    )
    match = Match().apply(
        ev.GameBegun(0, setup, Standing(START, LIGHT)),
        ev.Rolled(3, LIGHT, (3, 1), ev.Source.SEEN),
        ev.Played(65.25, LIGHT, (3, 1), FIRST.after),
        ev.Conceded(80, DARK),
    )
    text = write(match_record(match.games))
    assert "; (Bo concedes)" in text or "RE[W+1R]" in text
    (game,) = check_match(text).record.games
    assert game.comments == (Comment(0, "Video 1:05.2"), Comment(2, "Video 1:20.0"))
    assert replace(game, comments=()) == replace(match_record(match.games).games[0], comments=())
