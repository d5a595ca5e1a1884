"""eXtreme Gammon's and BGBlitz's files."""

import contextlib
import json
import random
import struct
import zlib
from dataclasses import replace

import pytest

from companion.cli.main import main
from companion.storage.match_file import position_text
from referee import (
    Acceptance,
    GameRecord,
    InvalidMatchFile,
    MatchRecord,
    Play,
    Position,
    Resignation,
    Result,
    Side,
    Situation,
    UnplayedRoll,
    check_match,
    situation_from_id,
)
from referee.formats.text import LARGEST_UNPACKED
from referee.match import match_record
from referee.match.record import Comment
from referee.rules.position import START
from simulation.matches import random_games
from tests.referee.formats.binary_files import bgf_file, bgf_match, xg_file, xg_records
from tests.referee.rules.boards import played
from tests.shared import SHARED, needs_shared

LIGHT, DARK = Side
FIRST = Play(LIGHT, (3, 1), played(START, "8/5 6/5"))
SECOND = Play(DARK, (6, 1), played(FIRST.after, "13/7 8/7", DARK))
THIRD = Play(LIGHT, (6, 5), played(SECOND.after, "13/8 13/7"))
SHORT = MatchRecord(
    (GameRecord(START, (FIRST, SECOND, THIRD, Resignation(DARK)), Result(LIGHT, 1)),),
    names=("Åse 🎲", "山田"),
    length=5,
)
ENDGAME = Position.of({13: 2, 6: 4, 25: 1}, {13: 3, 8: 2, 4: 5, 25: 2})
SECOND_MOVE, LAST_MOVE, FOOTER = 5, 7, 8  # among the records of `SHORT`


def plays_of(record):
    return [replace(game, comments=()) for game in record.games]


def changed(*changes, record=SHORT):
    """The report on the `.xg` file, with values packed at these offsets of these records."""
    records, _ = xg_records(record)
    for index, offset, form, *values in changes:
        struct.pack_into(f"<{form}", records[index], offset, *values)
    return check_match(xg_file(records))


@needs_shared
def test_a_real_xg_file_is_the_match_of_its_mat_file():
    binary, text = (check_match((SHARED / f"xg/match.{end}").read_bytes()) for end in ("xg", "mat"))
    assert (binary.record.games, binary.record.names) == (text.record.games, text.record.names)
    assert (binary.plays, binary.record.score, binary.record.date) == (171, (9, 2), "2025-11-08")
    assert binary.illegal == binary.damaged == ()


def test_random_matches_are_read_from_both_formats():
    for seed in range(24):
        record = match_record(random_games(seed))
        files = [xg_file(*xg_records(record))] if record.uses_cube else []
        files += [] if record.beavers else [bgf_file(bgf_match(record))]
        for report in map(check_match, files):
            read = report.record
            assert (plays_of(read), report.damaged) == (plays_of(record), ())
            assert (read.names, read.variant, read.date) == (
                record.names,
                record.variant,
                "2025-03-09",
            )


@pytest.mark.parametrize("smile", [True, False])
@pytest.mark.parametrize("compress", [True, False])
def test_a_bgf_file_may_be_json_or_smile_and_compressed_or_not(smile, compress):
    record = check_match(bgf_file(bgf_match(SHORT), smile=smile, compress=compress)).record
    assert (record.games, record.names) == (SHORT.games, SHORT.names)


def test_xg_comments_and_names_are_kept():
    comments = (Comment(0, "Søk {og} finn \\ 語"), Comment(2, "Two"), Comment(2, "lines"))
    record = replace(SHORT, games=(replace(SHORT.games[0], comments=comments),))
    read = check_match(xg_file(*xg_records(record))).record
    assert (read.games, read.names) == (record.games, SHORT.names)


def test_an_illegal_play_in_an_xg_file_is_found_and_play_goes_on():
    slip = Play(DARK, (6, 1), played(FIRST.after, "13/7 6/8", DARK), Acceptance.LET_STAND)
    game = GameRecord(START, (FIRST, slip, Play(LIGHT, (2, 1), played(slip.after, "13/10"))))
    report = changed(record=replace(SHORT, games=(game,)))
    assert [(play.move, play.ruling.fault) for play in report.illegal] == [(1, "backwards")]
    assert (report.record.games, report.damaged) == ((game,), ())


@pytest.mark.parametrize(
    "changes",
    [
        [(0, 128, "d", float("nan"))],
        [(0, 128, "d", 1e300)],
        [(0, 552, "i", 8)],
        [(2, 12, "ii", 0, -2)],
        [(2, 8, "B", 99), (4, 8, "B", 6)],
        [(SECOND_MOVE, 35, "26x")],
        [(SECOND_MOVE, 68, "8i", *[0] * 8)],
        [(SECOND_MOVE, 68, "8i", 12, 6, 7, 6, -1, 5, 99, 3), (SECOND_MOVE, 35, "26x")],
        [(SECOND_MOVE, 2308, "?", False)],
        [(SECOND_MOVE, 2524, "i", 17)],
        [(FOOTER, 28, "ii", 999, 104)],
    ],
    ids=range(11),
)
def test_what_xg_leaves_unset_or_writes_another_way_does_no_harm(changes):
    report = changed(*changes)
    assert (report.record.games, report.illegal, report.damaged) == (SHORT.games, (), ())


@pytest.mark.parametrize("invalid", [0, 1, 2])
def test_a_roll_before_a_resignation_is_no_play(invalid):
    records, _ = xg_records(SHORT)
    unmoved = (LAST_MOVE, 35, "26s", bytes(records[LAST_MOVE][9:35]))
    report = changed(unmoved, (LAST_MOVE, 68, "i", -1), (LAST_MOVE, 2480, "i", invalid))
    assert report.record.games[0].entries[2:] == (UnplayedRoll(LIGHT, (6, 5)), Resignation(DARK))
    assert (report.plays, report.illegal, report.damaged) == (2, (), ())


def test_a_missing_play_is_damage_and_accuses_nobody():
    report = changed((SECOND_MOVE, 8, "B", 7))
    assert (report.illegal, report.record.score) == ((), (1, 0))
    assert "does not follow" in report.damaged[0].reason


def test_another_game_is_refused_by_name():
    with pytest.raises(InvalidMatchFile, match="variation 7"):
        changed((0, 96, "i", 7))
    match = bgf_match(replace(SHORT, games=(GameRecord(ENDGAME, result=Result(LIGHT, 1)),)))
    with pytest.raises(InvalidMatchFile, match="game mode 2"):
        check_match(bgf_file(match | {"gameMode": 2}))


@pytest.mark.parametrize("has_roll", [True, False])
def test_an_xgp_position_can_be_imported_or_played_from(tmp_path, has_roll):
    game = GameRecord(ENDGAME, (UnplayedRoll(DARK, (6, 2)),), None, (1, 2), cube=2, cube_owner=DARK)
    records, _ = xg_records(replace(SHORT, games=(game,), length=7))
    (file := tmp_path / "a.xgp").write_bytes(xg_file(records if has_roll else records[:-1]))
    assert main(["import", str(file)]) == 0
    situation = Situation(ENDGAME, DARK, (6, 2) if has_roll else None, 2, DARK, (1, 2), 7)
    assert situation_from_id(position_text(str(file))) == situation


def test_a_file_that_is_cut_short_says_so(tmp_path, capsys):
    whole = xg_file(*xg_records(match_record(random_games(0, giving_up=0))))
    (file := tmp_path / "a.xg").write_bytes(whole[: 8232 + (len(whole) - 8232) // 2])
    assert main(["check", str(file), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["plays"] > 5, report["damaged"][-1]["reason"]) == (True, "the file is cut short")


def test_a_file_that_unpacks_without_end_is_refused():
    bomb = zlib.compress(bytes(LARGEST_UNPACKED + 100_000), 1)
    for data in (b"RGMH".ljust(8232, b"\0") + bomb, b'{"format":"BGF"}\n' + bomb):
        with pytest.raises(InvalidMatchFile, match="unpacks to over"):
            check_match(data)


def test_a_mangled_file_gets_a_report_or_a_refusal():
    chance, read = random.Random(1), 0
    whole = bgf_file(bgf_match(SHORT), compress=False)
    for _ in range(300):
        records, _ = xg_records(SHORT)
        bgf = bytearray(whole)
        for _ in range(chance.randint(1, 4)):
            byte = chance.choice((0, 1, 2, 7, 25, 127, 128, 255))
            chance.choice(records)[chance.randrange(8, 112)] = byte
        bgf[chance.randrange(80, len(bgf))] = chance.randrange(256)
        for data in (xg_file(records), bytes(bgf), whole[: chance.randrange(len(whole))]):
            with contextlib.suppress(InvalidMatchFile):
                read += all(not play.ruling.is_legal for play in check_match(data).illegal)
    assert read > 300
