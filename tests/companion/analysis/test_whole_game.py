"""Games against the box through the real loop, with its thread, its engine and the mock pins."""

import argparse
import os
import random
import shutil
import signal

import pytest

from companion.cli.commands.play import configure, options_from
from companion.cli.main import main
from companion.game import Act
from companion.runtime import adviser
from companion.runtime.table_start import PlayOptions
from companion.settings import Settings
from companion.storage import match_record, stored_game
from referee import ACEY_DEUCEY, BACKGAMMON, Position, apply_steps, check_match, write_match
from referee.match import Phase, StartingPoint, Terms
from referee.match.assistance import Coaching, Level
from referee.rules.position import START
from simulation.players import DARK, LIGHT, moved
from simulation.sketches import SketchPerception
from simulation.watched import Watched
from tests.companion.runtime.conftest import sound_card  # noqa: F401
from tests.companion.runtime.test_films import Recording, deeds
from tests.referee.formats.gnubg import needs_gnubg

PATIENCE = 120


def table_with(*rolls, start=None, **terms):
    terms = Terms(**{"opponent": Level.INTERMEDIATE, "names": ("Ann", "")} | terms)
    return Watched(*rolls, options=PlayOptions(terms=terms, start=start))


def thought(table):
    """The snapshot once the box has made up its mind."""
    while (snapshot := table.snapshot).guidance.is_thinking:
        assert table.table.handle.wait(snapshot.number, PATIENCE) is not snapshot
    return snapshot


def play_out(table, chance, plays=1000):
    """The person plays at random, takes every double, and moves for the box as it says."""
    while not (snapshot := thought(table)).game.is_over and snapshot.game.plays < plays:
        standing = snapshot.game.standing
        if standing.phase is Phase.DOUBLED or standing.resignation:
            table.ask(Act.TAKE if standing.phase is Phase.DOUBLED else Act.ACCEPT)
        elif snapshot.game.waits_for_box:
            table.show(apply_steps(standing.position, DARK, snapshot.guidance.play.steps))
            table.press(0.1)
        else:
            table.take_a_turn(chance)
    return snapshot.game


def rolls(chance):
    return [(chance.randint(1, 6), chance.randint(1, 6)) for _ in range(400)]


@needs_gnubg
@pytest.mark.slow
def test_a_whole_game_of_a_match():
    chance = random.Random(4)
    with table_with(*rolls(chance), length=5) as table:
        table.show(START)
        table.press()
        game = play_out(table, chance)
        assert "engine" not in table.snapshot.faults
        pid = table.table.loop.adviser.engine.pid
    kinds = [entry.event.kind for entry in game.entries]
    assert (game.standing.result.winner, "doubled" in kinds, "warned" in kinds) == (
        DARK,
        True,
        False,
    )
    report = check_match(write_match(match_record()))
    assert (report.record.names, report.illegal) == (("Ann", "Box intermediate"), ())
    assert report.plays > 30
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_the_end_of_a_game_of_acey_deucey_needs_no_engine(fake_gnubg):
    fake_gnubg()
    chance, late = random.Random(1), Position.of({14: 2, 9: 3, 5: 2}, {14: 2, 9: 3, 5: 2})
    with table_with(*rolls(chance), start=StartingPoint(late), variant=ACEY_DEUCEY) as table:
        table.show(late)
        table.press()
        assert play_out(table, chance).standing.result
        assert "engine" not in table.snapshot.faults


@pytest.mark.parametrize(
    ("script", "words"),
    [(None, "is not installed"), ("exit 1", "has stopped"), ("exec sleep 60", "is too slow")],
)
def test_the_game_goes_on_without_the_engine_and_the_box_says_why(
    fake_gnubg, monkeypatch, script, words
):
    fake_gnubg(script)
    monkeypatch.setattr(adviser, "PATIENCE_SECONDS", 0.3 if "slow" in words else PATIENCE)
    chance, late = random.Random(1), Position.of({8: 2, 5: 2}, {8: 2, 5: 2})
    options = {"start": StartingPoint(late, LIGHT, (2, 1)), "coaching": Coaching.HINTS}
    with table_with(*rolls(chance), variant=BACKGAMMON, money=True, **options) as table:
        table.show(late)
        table.press()
        table.ask(Act.HINT)
        table.expect_speech("I cannot give a hint now")
        assert play_out(table, chance).standing.result
        assert sum(words in sentence for sentence in table.spoken) == 1


@needs_gnubg
def test_a_stuck_engine_holds_up_neither_the_lights_nor_the_menu():
    with table_with((3, 1), (6, 1), coaching=Coaching.HINTS, length=3) as table:
        table.show(START)
        table.press()
        table.ask(Act.HINT)
        thought(table)
        os.kill(pid := table.table.loop.adviser.engine.pid, signal.SIGSTOP)
        table.show(moved(START, LIGHT, "8/5 6/5"))
        table.expect_lamp("green")
        table.press()
        assert (table.ask(Act.SCORE), table.snapshot.guidance.is_thinking) == (None, True)
        os.kill(pid, signal.SIGCONT)
        assert thought(table).game.standing.dice == (6, 1)


@needs_gnubg
def test_a_recording_holds_the_engines_answers_and_replays_without_it(
    tmp_path, home, fake_gnubg, monkeypatch
):
    terms = Terms(length=3, opponent=Level.BEGINNER, coaching=Coaching.HINTS)
    with Recording(tmp_path / "film", terms, 1) as table:
        table.show(START)
        table.press()
        play_out(table, random.Random(1), plays=4)
        thought(table)
        while table.ask(Act.HINT):
            play_out(table, random.Random(1), plays=table.snapshot.game.plays + 1)
        live = thought(table).game
    shutil.rmtree(home)
    fake_gnubg()
    monkeypatch.setattr(
        "companion.replay.film_folder.open_perception", lambda profile: SketchPerception()
    )
    assert main(["replay", str(tmp_path / "film"), "--save"]) == 0
    assert deeds(stored_game().game) == deeds(live)
    assert live.entries[-1].event.kind == "helped"


def test_the_flags_override_the_settings():
    configure(parser := argparse.ArgumentParser())
    flags = ["--opponent", "Casual", "--box-plays", "light", "--coach", "tutor", "--both-agree"]
    terms = options_from(parser.parse_args(flags), Settings()).terms
    assert terms == Terms(
        opponent=Level.CASUAL, box_plays=LIGHT, coaching=Coaching.TUTOR, both_agree=True
    )
