"""A game with thrown dice, recorded and replayed through the real perception."""

from contextlib import closing

import pytest

from companion.cli.main import main
from companion.game import Timing
from companion.replay.film_folder import DEMO_FILM, open_perception
from companion.runtime.loop import TableLoop
from companion.runtime.outlets import Outlet
from companion.runtime.recorder import BoardFile, Recorder
from companion.runtime.table_start import TableStart
from companion.storage import Store, stored_game
from hardware.cameras.film import Film
from referee.match import DiceKind, Terms


@pytest.mark.slow
def test_a_recording_with_thrown_dice_replays_to_the_same_game(tmp_path):
    start, film, live = TableStart(Terms(dice=DiceKind.THROWN)), tmp_path / "film", tmp_path / "db"
    recorder = Recorder(film, 0.0, start, Timing(), BoardFile(tmp_path / "none"), keeps_all=True)
    now = [0.0]
    loop = TableLoop(
        start,
        open_perception(None),
        Outlet(),
        roll=lambda: None,
        timing=Timing(),
        clock=lambda: now[0],
        store=Store(live),
        recorder=recorder,
    )
    with closing(Film(DEMO_FILM.with_name("demo_thrown") / "video.mp4")) as video, closing(loop):
        while (shot := video.read()) and shot.t < 18:
            now[0] = shot.t
            loop.step(shot)
    assert main(["replay", str(film), "--save"]) == 0
    played, replayed = (
        [(entry.event.kind, entry.standing) for entry in stored_game(path=path).game.line]
        for path in (live, None)
    )
    assert ([kind for kind, _ in played][-1], replayed) == ("warned", played)
