"""GNU Backgammon's `.sgf` files, as `bgref check` reads them."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from companion.cli.main import main
from referee import (
    InvalidMatchFile,
    Position,
    Result,
    Side,
    Situation,
    check_match,
    gnubg_id,
    write_match,
)
from tests.referee.formats.gnubg import needs_gnubg, run_gnubg
from tests.referee.formats.random_matches import random_match

SAVED = Path(__file__).parents[2] / "companion/analysis/cases/gnubg-saved-match.sgf"


def sgf(moves, root="MI[length:0]"):
    return f"(;FF[4]GM[6]{root}\n{moves})".encode()


def test_a_saved_game_is_checked(capsys):
    assert main(["check", str(SAVED), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["games"], report["score"], report["illegal"]) == (1, [0, 1], [])
    record = check_match(SAVED.read_bytes()).record
    assert (len(record.games[0].entries), record.names) == (49, ("Light", "Dark"))
    assert (record.jacoby, record.date, report["damaged"]) == (True, "2026-12-25", [])


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"Our game (the first):\n\n{text}\n-- \nAnn".encode(),
        lambda text: text.replace("\n", "").encode(),
        lambda text: text.replace(";B[61xz])", "(;B[61xz])(;B[21xz]))").encode(),
    ],
    ids=["windows", "utf-16", "title", "one line", "variation"],
)
def test_how_it_was_saved_does_not_matter(saved):
    data = saved(SAVED.read_text())
    assert check_match(data) == check_match(SAVED.read_bytes())


@pytest.mark.slow
@needs_gnubg
def test_what_gnubg_saves_is_the_match_that_it_was_given(tmp_path):
    texts = [write_match(random_match(seed)) for seed in range(10)]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.mat").write_text(text, encoding="utf-8")
    run_gnubg(
        tmp_path,
        f"for answer in range({len(texts)}):\n"
        "    gnubg.command(f'import mat {answer}.mat')\n"
        "    gnubg.command(f'save match {answer}.sgf')",
    )
    for number, text in enumerate(texts):
        given, saved = check_match(text), check_match((tmp_path / f"{number}.sgf").read_bytes())
        assert (saved.record.games, saved.record.names) == (given.record.games, given.record.names)
        assert (saved.plays, saved.damaged) == (given.plays, ())
        assert [play.ruling for play in saved.illegal] == [play.ruling for play in given.illegal]


@needs_gnubg
@pytest.mark.parametrize("player", Side)
def test_a_position_that_was_set_up_in_gnubg_is_read_for_the_right_player(tmp_path, player):
    position = Position.of({13: 2, 6: 4, 25: 1}, {13: 3, 8: 2, 4: 5})
    situation = Situation(position, player, (6, 2), cube=2, cube_owner=player)
    move = "bar/23 13/7" if player is Side.LIGHT else "13/7 13/11"
    commands = [f"set gnubgid {gnubg_id(situation)}", move, "save match set.sgf"]
    run_gnubg(tmp_path, f"for answer in {commands}: gnubg.command(answer)")
    report = check_match((tmp_path / "set.sgf").read_bytes())
    (game,) = report.record.games
    # Light is player 1 in an ID, and that is Black in the file.
    assert game.start == replace(position, light=position.dark, dark=position.light)
    assert (game.cube, game.cube_owner) == (2, player.opponent)
    assert (report.plays, report.illegal, report.damaged) == (1, (), ())


def test_an_illegal_play_is_found_on_its_line():
    report = check_match(sgf(";W[31hefe]\n;B[42qusu]\n;W[65xsmh]\n;B[21lnlm]"))
    assert [(play.move, play.line, play.ruling.fault) for play in report.illegal] == [
        (2, 4, "blocked")
    ]


def test_a_beaver_and_a_resignation_are_scored():
    moves = ";W[31hefe];B[double];W[double];B[take];B[42qusu]"
    report = check_match(sgf(moves, "RE[W+4R]"))
    assert (report.record.games[0].result, report.damaged) == (Result(Side.LIGHT, 4), ())


def test_damage_is_no_illegal_play():
    whole = SAVED.read_bytes()
    cut = check_match(whole[: whole.index(b";B[33qtqt") + 7])
    assert (cut.illegal, cut.record.games[0].result) == ((), None)
    assert "ends inside a game" in cut.damaged[-1].reason
    garbled = check_match(whole.replace(b"B[32acps]", b"B[3?acps]"))
    assert (garbled.illegal, garbled.damaged[0].line) == ((), 4)


def test_another_game_is_refused_and_no_mangling_crashes():
    with pytest.raises(InvalidMatchFile, match="no game of backgammon"):
        check_match(b"(;FF[4]GM[1]SZ[19];B[pd])")
    chance = random.Random(2)
    pieces = [
        "(",
        ")",
        ";",
        "[",
        "]",
        "\\",
        ";AE[a:y]AW[a][y]",
        ";AB[a:x]",
        ";CV[3]CP[b]",
        "z",
        "y",
    ]
    pieces += [";DI[66]", ";W[double]", ";B[take]", ";W[drop]", "(;GM[6]", ";W[11zzzz]", "\n"]
    for _ in range(150):
        text = SAVED.read_text()[:900]
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(12, len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.randint(0, 3) :]
        assert check_match(text.encode()).record.games


def test_a_comment_stays_text_and_stays_with_its_play():
    report = check_match(sgf(r";W[31hefe]C[Not (;B[11\] but \\" + "\nthis];B[42qusu]"))
    comments = [(each.entry, each.text) for each in report.record.games[0].comments]
    assert (report.plays, comments) == (2, [(0, "Not (;B[11] but \\"), (0, "this")])
