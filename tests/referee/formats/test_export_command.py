"""`bgref export`, on stored games."""

import json

import pytest

from companion.cli.main import main
from companion.storage import Store, database_path, match_record
from companion.storage.export import export_match
from referee.formats.checking import check_match
from referee.formats.json_values import position_from_json
from referee.formats.position_ids import Situation, situation_from_id
from referee.match import GameSetup, Match, Phase, Standing, Terms
from referee.match import events as ev
from referee.match.record import Acceptance, MatchRecord
from referee.rules.plays import legal_results
from referee.rules.position import START, Side
from referee.rules.variants import ACEY_DEUCEY, BACKGAMMON
from tests.referee.formats.gnubg import assert_same_match, imported, needs_gnubg
from tests.referee.rules.boards import played
from tests.shared import SHARED, needs_shared

# Book plays, but for the fourth, which should make the 5-point.
OPENING = [
    ((4, 2), "8/4 6/4"),
    ((6, 1), "13/7 8/7"),
    ((6, 5), "24/13"),
    ((3, 1), "6/2"),
    ((3, 1), "8/5 6/5"),
]


def store_game(plays=OPENING, variant=BACKGAMMON, last=Phase.TO_ROLL, **terms):
    setup = GameSetup(variant=variant, terms=Terms(names=("Åse", "Bo"), **terms))
    board, player = variant.start, Side.LIGHT
    match = Match().apply(ev.GameBegun(0, setup, Standing(board, player)))
    for dice, moves in plays:
        board = played(board, moves, player)
        legal = board in legal_results(variant, match.game.standing.position, player, dice)
        acceptance = Acceptance.LEGAL if legal else Acceptance.LET_STAND
        roll = ev.Rolled(0, player, dice, ev.Source.ROLLED)
        match = match.apply(roll, ev.Played(0, player, dice, board, acceptance))
        player = player.opponent
    if last is Phase.OVER:
        match = match.apply(ev.Abandoned(0))
    store = Store()
    store.save(match.game.entries)
    store.close()


def test_export_writes_the_latest_game_or_a_chosen_one(tmp_path, capsys):
    store_game(length=7)
    store_game(OPENING[:2])
    assert main(["export"]) == 0
    latest = check_match(capsys.readouterr().out)
    assert (latest.plays, latest.record.uses_cube) == (2, False)
    assert main(["export", "1", "-o", str(tmp_path / "a.mat")]) == 0
    report = check_match((tmp_path / "a.mat").read_bytes())
    assert (report.plays, report.record.length, report.record.names) == (5, 7, ("Åse", "Bo"))


def test_export_gives_the_ids_of_any_position(capsys):
    store_game(length=7)
    assert main(["export", "--play", "2"]) == 0
    expected = Situation(played(START, "8/4 6/4"), Side.DARK, (6, 1), length=7)
    assert [situation_from_id(line) for line in capsys.readouterr().out.split()] == [expected] * 2
    assert main(["export", "--ids"]) == 0
    now = situation_from_id(capsys.readouterr().out.split()[0])
    assert (now.position, now.dice) == (match_record().games[0].entries[-1].after, None)


def test_acey_deucey_is_exported_as_a_transcript_and_not_reviewed(capsys):
    store_game([((4, 2), "in/21 in/23")], ACEY_DEUCEY)
    assert main(["export"]) == 0
    assert "1. Åse  4-2  in/21 in/23" in capsys.readouterr().out
    assert [main(["export", "--ids"]), main(["review"])] == [2, 2]
    assert "cannot analyse acey-deucey" in capsys.readouterr().err


def test_a_download_has_a_safe_name():
    record = MatchRecord((), names=('../"Åse\r\n', "李"), date="2025-03-09")
    assert export_match(record).filename == "Åse-李-2025-03-09.mat"
    assert export_match(MatchRecord((), names=("Bjørn", "Sæther"))).filename == "Bjørn-Sæther.mat"


def test_export_writes_every_match_with_its_event_round_and_place(tmp_path):
    store_game(length=7)
    store_game([((4, 2), "in/21 in/23")], ACEY_DEUCEY)
    details = ["--event", 'The "Open"', "--round", "Final", "--place", "Tromsø"]
    assert main(["export", "--all", "-o", str(tmp_path / "all"), *details]) == 0
    match, transcript = sorted((tmp_path / "all").iterdir())
    record = check_match(match.read_bytes()).record
    assert (record.event, record.round, record.place) == ("The 'Open'", "Final", "Tromsø")
    assert "Place: Tromsø" in transcript.read_text("utf-8")
    assert main(["export", "1", "--all"]) == 2


def test_export_names_what_is_wrong_and_never_overwrites_the_games(tmp_path, capsys):
    assert main(["export"]) == 2
    assert "no game is stored" in capsys.readouterr().err
    store_game()
    for arguments, cause in [
        (["9"], "no game 9"),
        (["--play", "6"], "no play 6"),
        (["-o", str(tmp_path / "missing/a.mat")], "cannot write"),
        (["-o", str(tmp_path)], "cannot write"),
        (["-o", str(database_path())], "where the games are stored"),
    ]:
        assert main(["export", *arguments]) == 2
        assert cause in capsys.readouterr().err
    assert len(match_record().games[0].entries) == len(OPENING)


@pytest.mark.slow
@needs_gnubg
@needs_shared
def test_gnubg_imports_a_filmed_game(tmp_path, capsys):
    film = SHARED / "films/film-01"
    assert main(["replay", str(film), "--json", "--save"]) == 0
    capsys.readouterr()
    assert main(["export"]) == 0
    text = capsys.readouterr().out
    (match,) = imported(tmp_path, [text])
    assert_same_match(match, match_record())

    truth = map(json.loads, (film / "truth.jsonl").read_text().splitlines())
    legal = [row for row in truth if row["verdict"] == "legal"]
    rolls = [sorted(action["dice"]) for action in match["games"][0]["game"] if "move" in action]
    assert rolls == [sorted(row["dice"]) for row in legal]
    end = position_from_json(legal[-1])
    assert match["games"][0]["info"]["points-won"] == BACKGAMMON.points(end, BACKGAMMON.winner(end))
    report = check_match(text)
    assert (report.illegal, report.damaged) == ((), ())
