import html
import json
import quopri
import re
import textwrap
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cli.main import main
from referee.errors import InvalidMatchFile
from referee.formats.checking import check_match
from referee.formats.mat.decoding import MAX_BYTES
from referee.formats.mat.writing import write_match
from referee.rules.position import BAR
from tests.referee.formats.random_matches import random_match
from tests.shared import SHARED, needs_shared

MATCH = """\
; [Crawford "On"]

 5 point match

 Game 1
 Åse Moe : 0                           Bo,1673 : 0
  1)                                   31: 8/5 6/5
  2) 64: 24/14                         43: 13/9 13/10
  3) 33: 8/5(2) 6/3(2)                 21: 13/11* 10/8
  4) 66: Cannot Move                    Doubles => 2
  5)  Takes                            42: 8/4 6/4
  6) 21: Bar/22                        55: ????
      Wins 2 points

 Game 2
 Åse Moe : 2                           Bo,1673 : 0
  1) 61: 13/7 8/7                       Doubles => 2
  2)  Drops                             Wins 1 point
"""


def summary(data):
    report = check_match(data)
    return {
        "score": report.record.score,
        "plays": report.plays,
        "illegal": [(play.game, play.move, play.ruling.fault) for play in report.illegal],
        "damaged": [(damage.line, damage.reason) for damage in report.damaged],
    }


def game(*rows):
    numbered = (f"{number:3}) {row}" for number, row in enumerate(rows, 1))
    return "\n".join(["0 point match", "Game 1", f"{'A : 0':32}B : 0", *numbered, ""])


def mailed(text, encoding, *, attach=False):
    message = EmailMessage()
    message["Subject"] = "Game 1"
    message.set_content("Here it is." if attach else text, cte=encoding)
    if attach:
        message.add_attachment(text.encode("latin-1"), "application", "octet-stream")
    return message.as_bytes()


def wrapped(text, width):
    return "\n".join(
        textwrap.fill(line, width) if ")" in line else line for line in text.split("\n")
    )


FORMS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "latin": lambda text: text.encode("latin-1"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "tabs": lambda text: re.sub("  +", "\t", text),
    "spaces collapsed": lambda text: re.sub("  +", " ", text),
    "lines stripped": lambda text: re.sub("(?m)^ +", "", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "indented": lambda text: textwrap.indent(text, "    "),
    "title and signature": lambda text: f"Club final\nGame 9\n\n{text}\n-- \nSent by Åse\n",
    "quoted twice": lambda text: "Bo wrote:\n" + re.sub("(?m)^", "> > ", text),
    "wrapped": lambda text: wrapped(text, 48),
    "quoted-printable": lambda text: quopri.encodestring(text.encode()),
    "colour codes": lambda text: re.sub("(Wins.*)", "\x1b[1m\\1\x1b[0m", text),
    "html entities": lambda text: html.escape(text, quote=False),
    "mail body": lambda text: mailed(text, "base64"),
    "mail attachment": lambda text: mailed(text, "quoted-printable", attach=True),
}


def test_a_match_is_refereed():
    assert summary(MATCH) == {
        "score": (2, 1),
        "plays": 8,
        "illegal": [(1, 3, "wrong-distance")],
        "damaged": [],
    }
    assert check_match(MATCH).record.names == ("Åse Moe", "Bo")


@pytest.mark.parametrize("form", FORMS)
def test_a_file_is_read_the_same_however_it_was_saved(form):
    text = MATCH.replace("13/11* 10/8", "13/11* 10/9")
    assert check_match(FORMS[form](text)).record == check_match(text).record
    assert summary(FORMS[form](MATCH)) == summary(MATCH)


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_does_not_matter(case):
    assert summary(case(MATCH)) == summary(MATCH)


@pytest.mark.parametrize(
    ("play", "hits"), [("24/14", 0), ("24/18 18/14", 1), ("24/18*/14", 1), ("24/14*", 1)]
)
def test_hits_are_worked_out_from_the_position(play, hits):
    record = check_match(game(f"{'':30}61: 13/7 24/23", f"64: {play}")).record
    assert record.games[0].entries[-1].after.dark[BAR] == hits


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("13/9 13/10", "14/10 13/10", 8, "not there"),
        ("13/9 13/10", "13/9 13/1O", 8, "cannot be read"),
        ("43: 13/9", "73: 13/9", 8, "cannot be read"),
        ("43: 13/9 13/10", "43:", 8, "no play is recorded"),
        ("43: 13/9 13/10", "", 9, "two turns in a row"),
        ("  2) 64: 24/14                         43: 13/9 13/10\n", "", 8, "not there"),
        (" Doubles => 2\n  5)", "\n  5)", 11, "answers no double"),
        ("Moe : 2", "Moe : 3", 15, "score is 3-0"),
    ],
)
def test_a_damaged_record_is_reported_with_its_line_and_accuses_nobody(old, new, line, reason):
    found = summary(MATCH.replace("13/11* 10/8", "13/11* 10/9").replace(old, new))
    assert found["illegal"] == []
    assert any(at == line and reason in text for at, text in found["damaged"]), found
    assert found["score"][1] == 1


def test_a_bad_last_entry_is_a_fault_of_the_record_only_if_the_game_ends_or_is_cut():
    text = game(f"{'31: 8/5 6/5':30}42: 8/4")
    assert summary(text)["illegal"] == [(1, 1, "dice-unused")]
    for damaged in (text.rstrip(), text + "      Wins 1 point\n"):
        assert (summary(damaged)["illegal"], len(summary(damaged)["damaged"])) == ([], 1)


@pytest.mark.parametrize(
    ("last_row", "score"),
    [
        (f"{'53: Resigns':30} Wins 1 point", (0, 1)),
        (f"{'53: 8/3 6/e':30} Wins 1 point", (0, 1)),
        (f"{'53: 8/3 6/3':30} 2)  Losses 2 point        Wins 2 point and the match", (0, 2)),
        (f"{'53: 8/3 6/3':30} Losses 3 point\n\n      Wins 3 point", (3, 0)),
        (f"{'53: 8/3 6/3':30}00: ????\n  9)  Wins 1 point{'':18}Concedes\n 10)", (1, 0)),
        (f"53: 8/3 6/3\n{' ' * 2000}x\n{'':35}Wins 1 point", (0, 1)),
    ],
    ids=range(6),
)
def test_the_winner_is_found_in_each_way_of_ending_a_game(last_row, score):
    found = summary(game(f"{'31: 8/5 6/5':30}42: 8/4 6/4", last_row))
    assert (found["score"], found["illegal"]) == (score, [])


def test_without_columns_a_resigned_last_game_goes_by_the_score_or_the_race():
    text = game("31: 8/5 6/5 65: 24/13", "21: 13/10") + "Wins 1 point"
    assert (summary(text)["score"], len(summary(text)["damaged"])) == ((0, 1), 1)
    text = text.replace("0 point", "3 point").replace("A : 0", "A : 2") + " and the match"
    assert (summary(text)["score"], summary(text)["damaged"]) == ((3, 0), [])


@pytest.mark.parametrize("width", range(60, 80, 3))
def test_a_marked_illegal_play_survives_wrapping(width):
    text = write_match(random_match(2, mishaps=0.2))
    assert "Illegal play" in text
    assert check_match(wrapped(text, width)).record == check_match(text).record


def test_a_beaver_turns_the_cube_twice():
    text = game(
        f"{'31: 8/5 6/5':30} Doubles => 2",
        f"{' Beavers => 4':30}42: 8/4 6/4",
        f"{' Doubles => 8':30} Drops",
    )
    assert summary(text) == {"score": (4, 0), "plays": 2, "illegal": [], "damaged": []}


def test_nackgammon_starts_from_its_own_position():
    text = '; [Variation "NackGammon"]\n' + game("31: 23/20 23/22")
    assert (summary(text)["illegal"], summary(text)["damaged"]) == ([], [])


SAMPLES = [MATCH.encode(), write_match(random_match(2, mishaps=0.2)).encode()]
JUNK = st.sampled_from(
    [b"\n", b" ", b"(", b")", b";", b":", b"/", b"0", b"25", b"99999999", b"\xff", b"\0", b"=3D>"]
) | st.sampled_from([b" Wins 1", b" Takes", b"\n Game 2\n", b"66: ", b"\n1) ", b"\nA : 1 B : 2\n"])


@pytest.mark.slow
@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(
    st.sampled_from(SAMPLES),
    st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 60), JUNK | st.binary(max_size=3)), max_size=8
    ),
)
def test_a_mangled_file_gets_a_report_or_a_refusal(data, changes):
    for where, cut, junk in changes:
        at = int(where * len(data))
        data = data[:at] + junk + data[at + cut :]
    try:
        report = check_match(data)
    except InvalidMatchFile:
        return
    assert all(not play.ruling.is_legal for play in report.illegal)
    assert all(damage.line >= 1 for damage in report.damaged)


def test_the_command_prints_a_report_and_exits_with_1(tmp_path, capsys):
    (path := tmp_path / "final.txt").write_text(MATCH, encoding="utf-8")
    assert main(["check", str(path), "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert (report["games"], report["plays"], report["score"]) == (2, 8, [2, 1])
    assert report["illegal"][0].items() >= {"game": 1, "move": 3, "line": 9}.items()
    assert main(["check", str(path)]) == 1
    assert "Illegal: game 1, move 3 (line 9), by Bo" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "not a .mat"),
        (b"\x89PNG\r\n" + bytes(range(256)), "not a .mat"),
        (b"{\\rtf1 7 point match}", "plain text"),
        (b" " * (MAX_BYTES + 1), "at most 2 MB"),
    ],
    ids=["missing", "empty", "picture", "rich text", "too large"],
)
def test_what_is_no_match_file_gets_one_line(tmp_path, capsys, content, cause):
    if content is not None:
        (tmp_path / "a.mat").write_bytes(content)
    assert main(["check", str(tmp_path / "a.mat")]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), cause in err) == ("", 1, True)


@pytest.mark.slow
@needs_shared
def test_every_public_match_file():
    folder = SHARED / "matches"
    for row in map(json.loads, (folder / "expected.jsonl").read_text().splitlines()):
        report = check_match((folder / row["file"]).read_bytes())
        assert len(report.record.games) == row["games"], row["file"]
        assert list(report.record.score) in row["scores"], row["file"]
        assert row["damaged"] or abs(report.plays - row["plays"]) <= len(row["illegal"])
        found = [(play.game, play.move) for play in report.illegal]
        assert found == [(play["game"], play["move"]) for play in row["illegal"]], row["file"]
        damaged = {damage.game for damage in report.damaged}
        assert damaged >= {damage["game"] for damage in row["damaged"]}, row["file"]


@pytest.mark.parametrize(
    ("usual", "typed"),
    [("64: 24/14", "6-4: 24/14"), ("24/14", "24/14!"), ("6/3(2)", "6/3(2) ?!"), ("Bar/", "b/")],
)
def test_a_record_typed_by_hand_is_still_checked(usual, typed):
    assert usual in MATCH
    assert summary(MATCH.replace(usual, typed)) == summary(MATCH)


def test_rows_that_cannot_be_read_are_never_passed_in_silence():
    text = game("31: 8/5 6/5                 64: 24/13").replace("1)", "1.")
    assert [line for line, _ in summary(text)["damaged"]] == [4]


def test_a_file_that_breaks_off_before_its_first_game_is_damaged():
    assert summary(" 5 point match")["damaged"] == [(1, "the file ends before its first game")]


def test_tabs_between_the_cells_tell_who_won_a_resigned_game():
    rows = "1)\t65: 24/13\t21: 13/10\n2)\t21: 6/3\t21: 6/3\n\t\tWins 1 point\n"
    found = summary(game() + rows)
    assert (found["score"], found["damaged"]) == ((0, 1), [])


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("31: 5 5", "31: 8/5 6/5"),
        ("65: 13", "65: 24/13"),
        ("31: 23, 20", "31: 24/20"),
        ("42: 8/4 4", "42: 8/4 6/4"),
        ("33: 5(2) 3(2)", "33: 8/5(2) 6/3(2)"),
    ],
)
def test_a_play_written_by_destinations_is_read_where_only_one_fits(short, full):
    records = [check_match(game(f"{play:30}21: 13/11 6/5")) for play in (short, full)]
    assert records[0] == records[1]
    assert (records[0].plays, records[0].damaged) == (2, ())


def test_destinations_that_fit_no_play_accuse_nobody():
    found = summary(game("31: 8/5 6/5".ljust(30) + "42: 8/4 6/4", "61: 9 9"))
    assert found["illegal"] == []
    assert found["damaged"] == [(5, "'61: 9 9' fits no legal play")]


def test_destinations_that_fit_two_plays_name_both():
    ((_, reason),) = summary(game("31: 8/5 6/5".ljust(30) + "42: 8/4 6/4", "21: 4 3"))["damaged"]
    assert reason in ("'21: 4 3' fits 6/4 4/3 or 5/4 5/3", "'21: 4 3' fits 5/4 5/3 or 6/4 4/3")


@pytest.mark.parametrize(
    ("header", "length", "is_damaged"),
    [
        ("", 3, True),
        ("", 0, False),
        ('; [Site "bgref"]\n', 3, False),
        ('; [Site "Oslo"]\n; [Opening "Rolled again"]\n', 3, False),
    ],
)
def test_a_match_cannot_open_with_a_double_unless_the_starter_rolled_again(
    header, length, is_damaged
):
    text = header + game("33: 8/5(2) 6/3(2)").replace("0 point", f"{length} point")
    assert summary(text)["damaged"] == [(4, "the opening roll is a double")] * is_damaged


def test_many_files_get_a_line_each_and_a_bad_one_stops_nothing(tmp_path, capsys):
    (good := tmp_path / "good.mat").write_text(game("31: 8/5 6/5"))
    (slip := tmp_path / "slip.mat").write_text(MATCH, encoding="utf-8")
    assert main(["check", "--json", str(slip), str(good)]) == 1
    capsys.readouterr()
    assert main(["check", "--json", str(good), str(tmp_path / "none.mat"), str(slip)]) == 2
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(line.get("plays"), "error" in line) for line in lines] == [
        (1, False),
        (None, True),
        (8, False),
    ]
