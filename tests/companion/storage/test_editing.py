"""Deleting, bringing back, renaming and finding stored games."""

import json
from contextlib import closing

import pytest

from companion.cli.main import main
from companion.storage import Store, count_games, damaged_games, match_record, stored_games
from companion.storage.importing import import_match
from companion.system.lock import claim_home
from referee.match import Occasion
from tests.companion.storage.helpers import eventful_match, games, save, store_games
from tests.companion.storage.test_identity import long_match, with_names, with_setup


def listed(capsys, *options):
    capsys.readouterr()
    assert main(["games", "--json", *options]) == 0
    return [json.loads(line)["id"] for line in capsys.readouterr().out.splitlines()]


def test_a_whole_match_is_deleted_and_brought_back(capsys):
    store_games()
    before = list(stored_games())
    assert main(["delete", "2"]) == 0
    assert "Deleted games 1 to 2" in capsys.readouterr().out
    assert (listed(capsys), listed(capsys, "--deleted")) == ([3], [1, 2])
    assert main(["export", "1"]) == 2
    assert "bgref delete --undo 1" in capsys.readouterr().err
    assert main(["delete", "--undo", "1"]) == 0
    assert list(stored_games()) == before


def test_the_game_being_played_is_deleted_only_once_the_referee_has_stopped(capsys):
    store_games()
    with claim_home("in use"):
        assert main(["delete", "3"]) == 2
    assert "is being played" in capsys.readouterr().err
    assert main(["delete", "3"]) == 0
    with closing(Store()) as store:
        assert store.resume() is None
    assert [game.id for game in match_record().games] == [1, 2]


def test_two_spellings_become_one(capsys):
    import_match(with_names(long_match(0), "ÅSE", "Bo"))
    store_games()
    assert main(["rename", "ÅSE", "Åse"]) == main(["rename", "--list"]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == ["Åse", "Bo", "O'Neil"]
    assert (match_record(1).names, damaged_games()) == (("Åse", "Bo"), [])


def test_a_rename_during_a_match_holds_as_the_table_saves_on(store):
    table, _ = eventful_match()
    save(store, table)
    assert main(["rename", "o'neil", "Pat"]) == 0
    table.play_legally()
    save(store, table)
    assert (match_record().names, games()[-1].plays) == (("Åse", "Pat"), table.game.plays)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["delete", "9"], "there is no game 9"),
        (["delete", "--undo", str(10**30)], "there is no game"),
        (["rename", "Åse"], "the old name and the new one"),
        (["rename", "Zed", "Bo"], "no player is called Zed"),
        (["rename", "Åse", " "], "cannot be empty"),
        (["rename", "Åse", "x" * 41], "at most 40"),
        (["rename", "Åse", "O'Neil"], "they are two people"),
    ],
)
def test_a_bad_request_is_named_and_changes_nothing(arguments, cause, capsys):
    store_games()
    before = list(stored_games())
    assert main(arguments) == 2
    assert (cause in capsys.readouterr().err, list(stored_games())) == (True, before)


def test_games_are_found_by_name_event_or_date_and_come_in_date_order(capsys):
    for seed, (date, event, name) in enumerate(
        [("2024-05-01", "Tromsø Open", "Émile"), ("", "100% fun", "Cy"), ("2019-03-09", "", "Di")]
    ):
        match = with_names(long_match(40 * seed)[:1], name, "Bo")
        import_match(with_setup(match, occasion=Occasion(date=date, event=event)))
    assert listed(capsys, "--by-date") == [1, 3, 2]
    for words, found in {
        "emile": [1], "open TROMSØ": [1], "2019-03": [3], "bo 20": [1, 3], "%": [2], "' OR 1": [],
    }.items():  # fmt: skip
        assert (listed(capsys, "--search", words), count_games(search=words)) == (found, len(found))
    main(["games"])
    assert "00:00" not in capsys.readouterr().out
