"""A match is stored once, however often and by whichever way it arrives."""

import random
from contextlib import closing
from dataclasses import replace

import pytest

from companion.cli.main import main
from companion.storage import Store, delete_match, match_record, rename_player, stored_games
from companion.storage.importing import import_match, store_transcript
from referee.match import Game, Occasion
from referee.match import match_record as record_of
from referee.match.terms import VideoPart
from simulation.matches import random_games
from tests.companion.storage.helpers import games


def run(*arguments):
    assert main([*map(str, arguments)]) == 0


def with_setup(match, **changes):
    def changed(game):
        setup, (first, *rest) = replace(game.setup, **changes), game.entries
        return Game.of(setup, [replace(first, event=replace(first.event, setup=setup)), *rest])

    return [*map(changed, match)]


def with_names(match, *names):
    return with_setup(match, terms=replace(match[0].setup.terms, names=names))


def long_match(seed=0):
    matches = (random_games(seed + n) for n in range(1000))
    plain = (match for match in matches if match[0].setup.terms.length == 3)
    return with_setup(next(m for m in plain if m[1:] and m[0].plays > 10), occasion=Occasion())


def essence(record):
    """What every file keeps. Colours, and whether a turn ended a game, may be told otherwise."""
    return (
        (record.names, record.length, record.score, record.event, record.variant),
        [(game.score, game.cube, len(game.entries), game.result.points) for game in record.games],
        [comment.text for game in record.games for comment in game.comments],
    )


@pytest.mark.parametrize("seed", range(12))
def test_import_export_backup_and_restore_in_any_order_give_one_copy(seed, tmp_path, go_home):
    chance, match = random.Random(seed), random_games(seed, giving_up=0.15)
    go_home(0)
    if seed % 2:
        import_match(match)
    else:
        with closing(Store()) as store:
            store.save(entry for game in match for entry in game.entries)
    files = []
    for step in range(14):
        if not files or (games() and chance.random() < 0.4):
            files.append(path := tmp_path / f"{step}.{chance.choice(('mat', 'sgf', 'zip'))}")
            run(*(("backup",) if path.suffix == ".zip" else ("export", "-o")), path)
            continue
        go_home(chance.randrange(3))
        path = chance.choice(files)
        run("restore" if path.suffix == ".zip" else "import", path)
        assert len(games()) == len(match), (step, path.name)
        assert essence(match_record()) == essence(record_of(match)), (step, path.name)


def test_an_undated_file_imported_in_two_homes_is_restored_once_and_stays_undated(
    tmp_path, go_home
):
    match = long_match()
    import_match(match)
    run("backup", tmp_path / "b.zip")
    go_home(1)
    import_match(match)
    run("restore", tmp_path / "b.zip")
    assert [stored.began for stored in stored_games()] == [""] * len(match)


def test_a_transcript_takes_the_place_of_its_earlier_version_and_of_its_file(tmp_path):
    video = (VideoPart("/films/final.mp4"),)
    first, answered = (with_setup(long_match(seed), video=video) for seed in (0, 40))
    ids = store_transcript([first], "abc")
    run("export", "-o", tmp_path / "m.mat")
    run("import", tmp_path / "m.mat")
    assert store_transcript([first], "abc") == ids == [stored.id for stored in stored_games()]
    assert store_transcript([answered], "abc")[0] == ids[0]
    run("import", tmp_path / "m.mat")
    assert essence(match_record(ids[0])) == essence(record_of(answered))
    assert len(games()) == len(answered)
    assert len(list(stored_games(deleted=True))) == len(first)


def test_a_longer_file_of_the_same_match_goes_on_under_its_ids():
    match = long_match()
    assert import_match(match[:1]) == ([1], True)
    assert import_match(match) == (list(range(1, len(match) + 1)), True)
    assert import_match(match[:1])[1] is False
    assert len(games()) == len(match)


def test_the_same_moves_by_other_people_or_on_another_day_are_another_match():
    match = with_setup(long_match(), occasion=Occasion(date="2024-05-01"))
    for copy in (
        match,
        with_names(match, "Gro", "Hal"),
        with_setup(match, occasion=Occasion(date="2024-05-02")),
    ):
        assert import_match(copy)[1]
    assert len(games()) == 3 * len(match)


def test_a_rename_outlasts_the_old_file_and_the_old_backup(tmp_path):
    match = with_names(long_match(), "A. Lund", "Bo")
    import_match(match)
    run("backup", tmp_path / "b.zip")
    rename_player("A. Lund", "Anna")
    assert import_match(match)[1] is False
    run("restore", tmp_path / "b.zip")
    assert [game.setup.terms.names for game in games()] == [("Anna", "Bo")] * len(match)


def test_a_deleted_match_comes_back_by_an_import_and_not_by_a_restore(tmp_path, capsys):
    ids, _ = import_match(match := long_match())
    run("backup", tmp_path / "b.zip")
    delete_match(1)
    run("restore", tmp_path / "b.zip")
    assert (games(), "among the deleted games" in capsys.readouterr().out) == ([], True)
    assert (import_match(match), len(games())) == ((ids, False), len(match))
