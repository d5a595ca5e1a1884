import re
from dataclasses import replace

import pytest

from companion.storage.export import export_match
from referee.errors import InvalidMatchFile
from referee.formats.checking import check_match
from referee.formats.mat.writing import write_match
from referee.formats.transcript import write_transcript
from referee.match.record import (
    Acceptance,
    Comment,
    Correction,
    GameRecord,
    MatchRecord,
    Play,
    Resignation,
    Result,
    UnplayedRoll,
)
from referee.rules.position import ALL_WAITING, START, Side
from referee.rules.variants import ACEY_DEUCEY, AceyDeucey
from tests.referee.formats.gnubg import assert_same_match, imported, needs_gnubg
from tests.referee.formats.random_matches import corrected_match, random_match
from tests.referee.rules.boards import board, played

LIGHT, DARK = Side
FIRST = played(START, "8/5 6/5")
SECOND = played(FIRST, "13/7 8/7", DARK)
NAMES = [
    ("Game 1", "Ann: 3"),
    ("; Set Pos=x", "A,1500"),
    ("Å" * 40, "Å" * 40),
    ("", 'a"] (b);\nWins 3 points'),
    ("1) 31", "7 point match"),
    ("> The Game", "李 Wins"),
]


def one_game(*entries, start=START, result=None, **match):
    return MatchRecord((GameRecord(start, entries, result),), **match)


@pytest.mark.slow
@needs_gnubg
def test_gnubg_imports_a_hundred_random_matches(tmp_path):
    records = [random_match(seed) for seed in range(100)]
    matches = imported(tmp_path, [write_match(record) for record in records])
    for match, record in zip(matches, records, strict=True):
        assert_same_match(match, record)


@pytest.mark.slow
@needs_gnubg
@pytest.mark.parametrize("unseen", [0.0, 0.15])
def test_gnubg_has_the_same_rolls_and_winner_after_stacked_corrections(tmp_path, unseen):
    records = [corrected_match(seed, unseen=unseen) for seed in range(60)]
    matches = imported(tmp_path, [write_match(record) for record in records])
    for match, record in zip(matches, records, strict=True):
        assert_same_match(match, record)


@pytest.mark.slow
def test_corrections_are_neither_damage_nor_illegal_plays():
    for seed in range(60):
        record = corrected_match(seed, unseen=0.0)
        report = check_match(write_match(record))
        assert (report.damaged, report.illegal, report.record.score) == ((), (), record.score)


@needs_gnubg
def test_an_undoubled_gammon_counts_in_gnubg_as_it_is_installed(tmp_path):
    start = board({2: 1, 1: 1}, {18: 15})
    last = Play(LIGHT, (2, 1), board({}, {18: 15}))
    record = one_game(last, start=start, result=Result(LIGHT, 2), uses_cube=False)
    assert_same_match(imported(tmp_path, [write_match(record)])[0], record)
    assert check_match(write_match(record)).record == record


@needs_gnubg
def test_comments_and_the_header_stay_text(tmp_path):
    texts = ("Game 2 (at 1:02:03):  31: 8/5", "\n Wins 3 points", "Set Pos=x")
    comments = tuple(Comment(index, text) for index, text in enumerate(texts))
    plain = GameRecord(START, (Play(LIGHT, (3, 1), FIRST), Play(DARK, (6, 1), SECOND)))
    header = {"event": "7 point match\nGame 1", "round": "2", "place": "Tromsø"}
    record = MatchRecord((replace(plain, comments=comments),), **header)
    text = write_match(record)
    (match,) = imported(tmp_path, [text])
    assert_same_match(match, record)
    assert (match["match-info"]["round"], match["match-info"]["place"]) == ("2", "Tromsø")
    (read,) = check_match(text).record.games
    assert replace(read, comments=()) == plain
    assert [(each.entry, each.text) for each in read.comments] == [
        (0, "Game 2 (at 1:02:03): 31: 8/5"),
        (1, "Wins 3 points"),
        (1, "Set Pos=x"),  # with no result to follow
    ]


@pytest.mark.slow
def test_what_is_written_is_read_back_the_same():
    for seed in range(60):
        record = random_match(seed, swaps=False)
        report = check_match(write_match(record))
        assert report.record.score == record.score
        # A correction in the Crawford game has to be written as part of the play before it.
        if any(g.is_crawford and Correction in map(type, g.entries) for g in record.games):
            continue
        assert (report.record, report.damaged) == (record, ())
        plays = [e for game in record.games for e in game.entries if isinstance(e, Play)]
        let_stand = [play for play in plays if play.acceptance is Acceptance.LET_STAND]
        assert [found.ruling.dice for found in report.illegal] == [p.dice for p in let_stand]


@needs_gnubg
def test_gnubg_ends_on_the_right_board_after_each_mishap(tmp_path):
    on_both_bars = board({25: 1, 13: 3, 6: 4}, {19: 4, 12: 2}, dark_bar=2)
    entered = played(on_both_bars, "bar/22 bar/21", DARK)
    onward = [Play(DARK, (4, 3), entered), Play(LIGHT, (2, 1), end := played(entered, "bar/22"))]
    records = [
        one_game(Play(LIGHT, (3, 1), on_both_bars, Acceptance.LET_STAND), *onward),
        one_game(Play(LIGHT, (3, 1), FIRST), Correction(on_both_bars), *onward),
        one_game(*onward, start=on_both_bars),
        one_game(
            Play(DARK, (5, 5), None, Acceptance.UNCHECKED),
            Play(LIGHT, (3, 1), on_both_bars, Acceptance.UNCHECKED),
            *onward,
        ),
    ]
    for match, record in zip(
        imported(tmp_path, list(map(write_match, records))), records, strict=True
    ):
        assert_same_match(match, record)
        assert match["board"] == [list(end.light[1:]), list(end.dark[1:])]


@needs_gnubg
def test_a_single_game_may_open_with_a_double_and_stop_at_a_roll(tmp_path):
    opening = Play(DARK, (6, 6), played(START, "24/18 24/18 13/7 13/7", DARK))
    record = one_game(opening, UnplayedRoll(LIGHT, (2, 1)), uses_cube=False)
    assert_same_match(imported(tmp_path, [write_match(record)])[0], record)
    assert check_match(write_match(record)).record == record


@needs_gnubg
def test_a_forced_last_play_does_not_change_a_resigned_score(tmp_path):
    entries = (UnplayedRoll(LIGHT, (2, 1)), Resignation(DARK, 1))
    record = one_game(*entries, start=board({1: 1}, {20: 15}), result=Result(LIGHT, 1))
    (match,) = imported(tmp_path, [write_match(record)])
    assert match["games"][0]["info"]["points-won"] == 1


@needs_gnubg
def test_no_name_is_taken_for_part_of_the_format(tmp_path):
    slip = Play(LIGHT, (3, 1), played(START, "13/9 6/5"), Acceptance.LET_STAND)
    game = GameRecord(START, (slip, Resignation(LIGHT)), Result(DARK, 1))
    records = [MatchRecord((game, replace(game, score=(0, 1))), names=names) for names in NAMES]
    texts = list(map(write_match, records))
    for match, record, text in zip(imported(tmp_path, texts), records, texts, strict=True):
        assert_same_match(match, record)
        report = check_match(text.encode())
        assert (report.record.games, report.damaged) == (record.games, ())
        theirs = tuple(match["match-info"][column]["name"] for column in "XO")
        assert check_match(re.sub(r"; \[Player.*", "", text)).record.names == theirs


def test_a_correction_to_another_legal_result_becomes_the_play():
    misread = Play(LIGHT, (3, 1), played(START, "24/20"))
    text = write_match(one_game(misread, Correction(FIRST), Play(DARK, (6, 1), SECOND)))
    assert text.splitlines()[-1].split() == ["1)", "31:", "8/5", "6/5", "61:", "13/7", "8/7"]
    assert "Set Pos" not in text


def test_the_first_person_stays_on_the_left_after_a_swap():
    game = GameRecord(START, (Play(LIGHT, (3, 1), FIRST),), Result(LIGHT, 1), first_plays=DARK)
    assert check_match(write_match(MatchRecord((game,)))).record.score == (0, 1)


def test_acey_deucey_gets_a_transcript():
    entered = played(ALL_WAITING, "in/23 in/24")
    doubled = played(entered, "in/19 in/19 in/19 in/19")
    slipped = played(doubled, "in/20 in/23", DARK)
    record = one_game(
        Play(LIGHT, (1, 2), entered),
        Play(LIGHT, (6, 6), doubled, bonus=True),
        Play(DARK, (4, 2), slipped, Acceptance.LET_STAND),
        Correction(board({1: 1}, {20: 4})),
        Play(DARK, (6, 6), board({1: 1}, {20: 4})),
        Play(LIGHT, (1, 3), board({}, {20: 4})),
        start=ALL_WAITING,
        result=Result(LIGHT, 4),
        variant=AceyDeucey(never_lose_bonus=True),
        names=("Ann", "Bo"),
    )
    assert write_transcript(record).splitlines() == [
        "Acey-Deucey: Ann and Bo",
        "House rule: never lose the double or the extra roll",
        "Each player moves from 24 to 1; 'in' is a checker that enters, * is a hit.",
        "",
        "Game 1: Ann light, Bo dark",
        "  1. Ann  2-1  in/23 in/24",
        "  2. Ann  6-6  in/19(4)  (named double)",
        "  3. Bo   4-2  in/23 in/20  (illegal: wrong-distance; let stand)",
        "     Corrected to light 1:1 off:14, dark 5:4 off:11",
        "  4. Bo   6-6  no move",
        "  5. Ann  3-1  1/off",
        "     Ann wins; Bo is penalised 4 points.",
        "",
        "Penalty points: Ann 0, Bo 4",
    ]
    with pytest.raises(InvalidMatchFile, match="acey-deucey"):
        write_match(replace(record, variant=ACEY_DEUCEY))


@needs_gnubg
def test_a_next_game_that_has_no_roll_yet_is_left_out_of_an_export(tmp_path):
    won = GameRecord(START, (Play(LIGHT, (3, 1), FIRST), Resignation(DARK)), Result(LIGHT, 1))
    text = export_match(MatchRecord((won, GameRecord(START, score=(1, 0))))).text
    assert_same_match(imported(tmp_path, [text])[0], MatchRecord((won,)))
