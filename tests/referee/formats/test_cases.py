"""Files with several matches, impossible cube actions and results, and rules for money play."""

import json
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.storage import match_record
from referee import InvalidMatchFile, Side, check_match, check_matches, situation_from_id, write_sgf
from tests.referee.formats.gnubg import imported, needs_gnubg

CASES = Path(__file__).parent / "cases"
TWO = (CASES / "two-matches.mat").read_text()
BEAVER = (CASES / "beaver.mat").read_text()
WRONG_POINTS = (CASES / "wrong-points.mat").read_text()
SOUND = WRONG_POINTS.replace("2 points", "1 point").replace("Ann : 2", "Ann : 1")


def run(capsys, *arguments):
    assert main([*map(str, arguments)]) == 0
    return capsys.readouterr().out


def lines(capsys, *arguments):
    return [json.loads(line) for line in run(capsys, *arguments, "--json").splitlines()]


def damage(text):
    return [(each.game, each.reason) for each in check_match(text).damaged]


def test_two_matches_in_a_file_are_checked_and_stored_as_two(capsys):
    file = CASES / "two-matches.mat"
    found = [
        (each["names"], each["score"], each["damaged"]) for each in lines(capsys, "check", file)
    ]
    assert found == [(["Ann", "Bo"], [1, 0], []), (["Cy", "Di"], [3, 0], [])]
    assert [each["games"] for each in lines(capsys, "import", file)] == [[1], [2, 3]]
    assert (match_record(3).names, match_record(3).length) == (("Cy", "Di"), 3)
    assert main(["review", str(file)]) == 2
    assert "holds 2 matches" in capsys.readouterr().err


def test_each_match_in_a_file_has_its_own_header_in_either_format():
    text = f'; [Event "One"]\n{SOUND}\n\ufeff; [Event "Two"]\n; On the second\n{SOUND}'
    records = [report.record for report in check_matches(text)]
    assert [(each.event, each.score) for each in records] == [("One", (1, 1)), ("Two", (1, 1))]
    assert [[c.text for g in r.games for c in g.comments] for r in records] == [
        [],
        ["On the second"],
    ]
    assert [each.record for each in check_matches("".join(map(write_sgf, records)))] == records
    assert len(check_matches(TWO.replace(" 3 point match", ""))) == 2
    assert len(check_matches(SOUND.replace(" Game 2", " 7 point match\n Game 2"))) == 1


def test_the_players_may_change_columns_between_games():
    report = check_match(
        SOUND.replace("Ann : 1                        Bo : 0", f"{'Bo : 0':31}Ann : 1")
    )
    assert (report.record.score, report.damaged) == ((2, 0), ())


@pytest.mark.parametrize(
    ("text", "game", "reason"),
    [
        ((CASES / "dead-cube.mat").read_text(), 3, "void: the cube is dead"),
        (WRONG_POINTS, 1, "is 1, not 2"),
        (
            SOUND.replace(" 7 point", " 2 point").replace("53: 8/3 6/3\n    ", "Doubles  \n    "),
            2,
            "Crawford",
        ),
        ('; [CubeLimit "1"]\n' + SOUND, 1, "no cube"),
        (SOUND.replace("=> 2", "=> 4"), 1, "does not fit a cube at 1"),
        (SOUND.rstrip()[:-7] + "4 points", 2, "cannot be 4"),
        (
            SOUND.replace(" 7 point", " 1 point").replace(
                "Doubles => 2                Drops", "65: 24/13"
            ),
            2,
            "already won",
        ),
        (BEAVER.replace('Beaver "On"', 'Beaver "Off"'), 1, "no such redouble"),
        (BEAVER.replace(" 0 point", " 25 point"), 1, "no such redouble"),
        (
            BEAVER.replace("65: 24/18 18/13 ", " Doubles => 8   ").replace(
                "4)  Takes", "4) 65: 24/13   21: 13/10"
            ),
            1,
            "owns the cube",
        ),
    ],
    ids=range(10),
)
def test_an_impossible_cube_action_or_result_is_damage(text, game, reason):
    assert damage(SOUND) == damage(BEAVER) == []
    assert damage(text)[0][0] == game and reason in damage(text)[0][1]


def test_points_may_be_capped_by_the_match_or_give_up_all_of_it():
    assert damage(SOUND.rstrip()[:-7] + "7 points and the match") == []


def test_a_file_need_not_name_the_jacoby_rule_or_an_automatic_double():
    gammon = f"0 point match\nGame 1\n{'A : 0':32}B : 0\n; Set Pos=-A-----o------------------/0\n"
    report = check_match(gammon + "  1) 21: 1/0\n      Wins 1 point\n")
    assert (report.record.jacoby, report.damaged) == (True, ())
    report = check_match(WRONG_POINTS.replace(" 7 point", " 0 point").replace("=> 2", "=> 4"))
    assert ([game.cube for game in report.record.games], report.damaged) == ([2, 1], ())


@needs_gnubg
@pytest.mark.parametrize("suffix", ["mat", "SGF"])
@pytest.mark.parametrize(("name", "score"), [("beaver.mat", [0, 4]), ("auto-double.sgf", [2, 0])])
def test_gnubg_scores_an_export_as_the_original(tmp_path, capsys, name, score, suffix):
    run(capsys, "import", CASES / name)
    run(capsys, "export", "-o", file := tmp_path / f"a.{suffix}")
    assert file.read_text().startswith("(;") == (suffix == "SGF")
    assert imported(tmp_path, [file.read_text()])[0]["score"] == score
    assert lines(capsys, "import", file)[0]["is_new"] is False


def test_an_automatic_double_leaves_the_cube_centred(capsys):
    run(capsys, "import", CASES / "auto-double.sgf")
    for text in run(capsys, "export", "--ids", "--play", 1).split():
        situation = situation_from_id(text)
        assert (situation.cube, situation.cube_owner, situation.player) == (2, None, Side.LIGHT)


def test_longgammon_is_refereed_and_an_unknown_game_is_refused_by_name(capsys):
    (found,) = lines(capsys, "check", CASES / "longgammon.mat")
    assert (found["plays"], found["illegal"], found["damaged"]) == (4, [], [])
    run(capsys, "import", CASES / "longgammon.mat")
    assert lines(capsys, "games")[0]["variant"] == "longgammon"
    for text in ('; [Variation "Plakoto"]\n' + SOUND, "(;GM[6]RU[Crawford:Hypergammon2];W[31xu])"):
        with pytest.raises(InvalidMatchFile, match=r"Plakoto|Hypergammon2"):
            check_match(text)


def test_an_export_keeps_the_header_unless_an_option_replaces_it(tmp_path, capsys):
    header = '; [Event "Open"]\n; [Round "2"]\n; [EventDate "9.3.2025"]\n; [Match ID "77"]\n'
    (file := tmp_path / "a.mat").write_text(header + SOUND)
    run(capsys, "import", file)
    record = check_match(run(capsys, "export", "--round", "Final")).record
    assert (record.event, record.round, record.date) == ("Open", "Final", "2025-03-09")
    assert record.tags == (("Match ID", "77"),)
    assert (
        check_match(run(capsys, "export", "--sgf", "--date", "2024-1-2")).record.date
        == "2024-01-02"
    )
    assert main(["export", "-o", str(tmp_path / "a.xg")]) == 2


def test_games_and_check_count_the_same_turns_and_illegal_plays(tmp_path, capsys):
    (file := tmp_path / "a.mat").write_text(SOUND.replace("61: 13/7 8/7  ", "61: 13/7 8/6  "))
    assert main(["check", str(file), "--json"]) == 1
    found = json.loads(capsys.readouterr().out)
    run(capsys, "import", file)
    games = lines(capsys, "games")
    assert (found["turns"], len(found["illegal"])) == (8, 2)
    assert [sum(game[key] for game in games) for key in ("plays", "illegal")] == [8, 2]


@needs_gnubg
def test_an_ogid_gets_a_hint(capsys):
    (hint,) = lines(capsys, "hint", CASES / "ogid.txt", "--plies", 0)
    assert (hint["dice"], hint["plays"][0]["steps"]) == ([3, 1], "8/5 6/5")
