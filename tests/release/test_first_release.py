"""What db87aae, the first release, stored and answered. That commit wrote each `-v1` fixture."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from calibration.profile import Profile
from companion.cli.main import main
from companion.game import Act, Verdict
from companion.runtime.preferences import Preferences
from companion.settings import load_settings
from companion.storage import database_path, stored_game
from companion.system.home import home_folder, profile_path
from companion.web.keys import key_path, stored_key
from referee import ACEY_DEUCEY, Position, Side, check_match, legal_results
from referee.match import Terms
from simulation.players import Players
from simulation.sketches import SketchPerception
from simulation.watched import Watched
from tests.companion.runtime.conftest import home, sound_card  # noqa: F401

HERE = Path(__file__).parent
LISTED = json.loads((HERE / "listed-v1.json").read_text("utf-8"))
SCRIPTS = json.loads(gzip.decompress((HERE / "scripted-games-v1.json.gz").read_bytes()))


@pytest.fixture
def stored():
    database_path().parent.mkdir()
    database_path().write_bytes(gzip.decompress((HERE / "games-v1.sqlite.gz").read_bytes()))


def listed(capsys, like):
    """The stored games, with the keys that the games `like` have."""
    capsys.readouterr()
    assert main(["games", "--json"]) == 0
    games = map(json.loads, capsys.readouterr().out.splitlines())
    return [{key: game[key] for key in model} for game, model in zip(games, like, strict=True)]


def answer(table):
    verdict, game, standing = next(iter(table.outputs(Verdict)), None), table.game, None
    if game:
        now, scores = game.standing, [game.score(side) for side in Side]
        board = [*now.position.light, *now.position.dark, *now.position.waiting]
        standing = [board, now.player, now.phase, now.dice and list(now.dice), now.cube]
        standing += [now.cube_owner, scores, game.plays, game.setup.is_crawford]
    fault = verdict and verdict.ruling and verdict.ruling.fault
    return [verdict and verdict.call, fault, table.light, table.console.state, standing]


@pytest.mark.parametrize("script", SCRIPTS)
def test_seeded_games_get_the_same_answers(script):
    variant = {"variant": ACEY_DEUCEY} if "variant" in script["terms"] else {}
    table = Players(*map(tuple, script["rolls"]), terms=Terms(**script["terms"] | variant))
    for number, ((deed, *values), expected) in enumerate(script["steps"]):
        if deed == "show":
            counts = tuple(values[0])
            table.show(Position(counts[:26], counts[26:52], counts[52:]))
        elif deed == "press":
            table.press(after=3.5)
        elif deed == "wait":
            table.wait(values[0])
        else:
            table.ask(Act(values[0]), number=values[1] if values[1:] else None)
        assert answer(table) == expected, (number, deed)


def test_its_games_open_whole(stored, capsys):
    assert listed(capsys, LISTED["games"]) == LISTED["games"]
    assert main(["export"]) == 0
    exported, then = check_match(capsys.readouterr().out), (HERE / "match-v1.mat").read_bytes()
    assert (exported.plays, exported.record.score) == (
        check_match(then).plays,
        check_match(then).record.score,
    )


def test_its_board_settings_choices_and_key_hold():
    shutil.unpack_archive(HERE / "home-v1.zip", home_folder())
    settings = load_settings()
    chosen = Preferences(settings.speech)
    assert (settings.game.jacoby, chosen.volume, chosen.language) == (True, 40, "nb")
    assert Profile.load(profile_path()).home == "bottom-right"
    assert stored_key(key_path()) == "IeEW4JqpDm1o6NK7"


def test_its_unfinished_match_goes_on(stored, capsys):
    last = LISTED["games"][-1]
    with Watched() as rig:
        assert rig.turn == (last["player"], tuple(last["dice"]))
        game = rig.snapshot.game
        turn = game.standing.position, game.standing.player, game.standing.dice
        rig.show(legal_results(game.setup.variant, *turn)[0])
        rig.press()
        assert rig.ask(Act.UNDO) is None
        rig.press(1.1)
        assert stored_game().game == rig.snapshot.game
    now = listed(capsys, LISTED["games"])
    assert (now[:-1], now[-1]["score"]) == (LISTED["games"][:-1], last["score"])
    assert now[-1]["plays"] == last["plays"] + 1


@pytest.mark.parametrize("name", ["own-dice-v1", "acey-deucey-v1", "match-v1"])
def test_its_recordings_replay_to_the_games_that_were_played(name, capsys, monkeypatch):
    monkeypatch.setattr(
        "companion.replay.film_folder.open_perception", lambda profile: SketchPerception()
    )
    assert main(["replay", str(HERE / name), "--save"]) == 0
    unnumbered = ("id", "series", "began")
    played = [{k: v for k, v in game.items() if k not in unnumbered} for game in LISTED[name]]
    assert listed(capsys, played) == played
