"""The table loop with thrown dice: storage, a restart, and the lines of a live transcription."""

from dataclasses import replace

from companion.game import Timing
from companion.runtime.loop import TableLoop
from companion.runtime.outlets import Outlet
from companion.runtime.table_start import PlayOptions, table_start
from companion.runtime.thrown_run import ThrownRun
from companion.storage import Store, stored_game
from referee.formats.json_values import position_to_json
from referee.match import DiceKind, GameSetup, Terms
from referee.rules.variants import ACEY_DEUCEY, BACKGAMMON
from simulation.thrown.camera import PERFECT, observed
from simulation.thrown.moments import Habits
from simulation.thrown.players import played_match
from simulation.thrown.scoring import score
from simulation.thrown.table import ScriptedPerception

HABITS = Habits(hides_a_die=0, has_two_pairs=True, slips=0.25)


def first_minutes(seed, habits):
    script = played_match(seed, habits, games=1)
    views = observed(script.moments, seed, PERFECT)
    last = next(
        line["t"] for line in script.truth if line["t"] > 150 and line.get("verdict") == "legal"
    )
    end = next(view.t for view in views if view.t >= last)
    return [v for v in views if v.t <= end], [line for line in script.truth if line["t"] <= end]


class Watching(Outlet):
    """Checks, whenever the lights are set, that the store already has the game."""

    def __init__(self, path):
        self.path, self.loop, self.showings = path, None, 0

    def show(self, display, *, tumble=False):
        if game := self.loop.console.game:
            assert stored_game(path=self.path).game == game
            self.showings += 1


def play(views, path):
    store, perception, outlet = Store(path), ScriptedPerception(), Watching(path)
    options = PlayOptions(terms=Terms(length=7, dice=DiceKind.THROWN))
    outlet.loop = loop = TableLoop(
        table_start(options, store, print),
        perception,
        outlet,
        roll=lambda: None,
        timing=Timing(),
        clock=lambda: 0.0,
        store=store,
    )
    for shot in perception.shots(views):
        loop.step(shot)
    loop.close()
    assert outlet.showings
    assert loop.faults.mishaps == 0


def test_each_change_is_stored_before_it_is_shown_and_a_restart_goes_on(tmp_path):
    views, truth = first_minutes(1, HABITS)
    path, cut = tmp_path / "games.sqlite", next(n for n in range(30, 99) if views[n].dice)

    play(views[: cut + 1], path)
    play([replace(view, t=view.t + 1000) for view in views[cut:]], path)

    game, plays = stored_game(path=path).game, [line for line in truth if line["event"] == "play"]
    assert game.plays == len(plays)
    assert position_to_json(game.standing.position) == plays[-1]["position"]


def live_counts(variant, habits):
    views, truth = first_minutes(2, habits)
    perception = ScriptedPerception()
    run = ThrownRun(GameSetup(variant=variant), perception)
    return score(truth, list(run.follow(perception.shots(views))), live=True).counts


def test_every_illegal_play_gets_one_warning_in_time():
    counts = live_counts(BACKGAMMON, HABITS)

    assert counts["caught"] >= 2
    assert counts["missed"] == counts["false alarm"] == counts["wrong"] == 0


def test_acey_deucey_is_followed_too():
    counts = live_counts(
        ACEY_DEUCEY, replace(HABITS, variant=ACEY_DEUCEY, has_cube=False, length=0)
    )

    assert counts["right"] > 15
    assert counts["missed"] == counts["false alarm"] == counts["wrong"] == 0
