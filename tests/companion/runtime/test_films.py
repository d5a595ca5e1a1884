"""`replay` and `play --record`, on films of sketches."""

import io
import json
import random
import shutil
import sys
from dataclasses import replace
from functools import partial
from unittest import mock

import cv2
import pytest

from companion.cli.main import main
from companion.game import Act
from companion.replay.film_files import read_events
from companion.runtime.recorder import Recorder
from companion.runtime.table_start import PlayOptions
from companion.storage import stored_game, stored_games
from hardware.cameras.film import FilmWriter
from hardware.cameras.frames import Shot
from referee.formats.json_values import position_to_json
from referee.match import Terms
from referee.rules.position import START, Position
from referee.rules.variants import ACEY_DEUCEY
from simulation.players import DARK, LIGHT, moved
from simulation.sketches import SketchPerception, sketch
from simulation.watched import Watched

POINT_MADE = moved(START, LIGHT, "8/5 6/5")
WRONG = moved(POINT_MADE, DARK, "24/18 13/10")
MENDED = moved(POINT_MADE, DARK, "24/18 13/11")
BEGIN = {"t": 0, "event": "start", "variant": "backgammon", "first": "light"}


@pytest.fixture(autouse=True)
def _sketch_eyes(monkeypatch):
    monkeypatch.setattr(
        "companion.replay.film_folder.open_perception", lambda profile: SketchPerception()
    )


def press(t, *dice):
    return {"t": t, "event": "press", "dice": dice}


def as_lines(events):
    return "".join(json.dumps(event) + "\n" for event in events)


def make_film(folder, scenes, events):
    """`scenes` says from when each position is shown; None is a hand. The last only ends it."""
    folder.mkdir()
    video = FilmWriter(folder / "video.mp4")
    for t, position in scenes.items():
        video.write(Shot(t, sketch(position)), wait=True)
    video.close()
    cv2.imwrite(str(folder / "start.jpg"), sketch(scenes[0]))
    (folder / "events.jsonl").write_text(as_lines(events))
    return folder


@pytest.fixture
def film(tmp_path):
    scenes = {0: START, 2: None, 3: POINT_MADE, 5: None, 7: WRONG, 8: None, 9: MENDED, 12: MENDED}
    events = [
        BEGIN,
        press(1, 3, 1),
        press(4, 6, 2),
        press(4.5, 6, 6),
        press(6.5, 5, 5),
        press(10, 4, 3),
    ]
    return make_film(tmp_path / "film", scenes, events)


@pytest.fixture
def replay(capsys):
    def run(*args):
        status = main(["replay", *map(str, args), "--json"])
        output = capsys.readouterr()
        assert (status, output.err) == (0, "")
        return [json.loads(line) for line in output.out.splitlines()]

    return run


def test_each_event_gets_one_line(film, replay, home):
    lines = replay(film)
    assert [(line["t"], line["verdict"], line["fault"], line["decided"]) for line in lines] == [
        (0, None, None, 0),
        (1, None, None, 1),
        (4, "legal", None, 4),
        (4.5, None, None, 4.5),
        (6.5, "illegal", "wrong-distance", 7),
        (10, "legal", None, 10),
    ]
    positions = (START, START, POINT_MADE, POINT_MADE, WRONG, MENDED)
    assert [line["position"] for line in lines] == list(map(position_to_json, positions))
    assert all(line["message"] for line in lines)
    assert not home.exists()


def test_with_events_on_standard_input_each_is_stored_and_answered_before_the_next_is_read(
    film, capsys, monkeypatch
):
    lines, so_far = iter((film / "events.jsonl").read_bytes().splitlines(keepends=True)), []

    class Slow(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            answers = capsys.readouterr().out.count("\n")
            so_far.append((answers, sum(stored.game.plays for stored in stored_games())))
            line = next(lines, b"")
            buffer[: len(line)] = line
            return len(line)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Slow())))
    assert main(["replay", str(film), "--json", "--save", "--events", "-"]) == 0
    assert so_far == [(0, 0), (1, 0), (1, 0), (1, 1), (1, 1), (1, 1), (1, 2)]
    assert (stored_game().game.standing.dice, len(stored_game().pictures)) == ((4, 3), 1)


def test_a_long_wait_ends_unsure_and_a_press_within_it_still_counts(tmp_path, replay):
    scenes = {0: START, 2: None, 9.5: POINT_MADE, 11: POINT_MADE}
    events = [BEGIN, press(1, 3, 1), press(3, 6, 2), press(8, 6, 2)]
    lines = replay(make_film(tmp_path / "film", scenes, events))[2:]
    assert [(line["verdict"], line["decided"], line["dice"]) for line in lines] == [
        ("unsure", 9, [3, 1]),
        ("legal", 9.5, [6, 2]),
    ]


def test_a_film_that_ends_under_a_hand_is_unsure(tmp_path, replay):
    events = [BEGIN, press(1, 3, 1), press(3, 6, 2)]
    last = replay(make_film(tmp_path / "film", {0: START, 2: None, 3.5: None}, events))[-1]
    assert (last["verdict"], last["decided"]) == ("unsure", 3.5)


def test_the_press_after_the_end_gets_the_verdict_and_set_reopens_the_game(tmp_path, replay):
    last, done = Position.of({2: 1}, {6: 3}), Position.of({}, {6: 3})
    again = {"t": 9, "event": "set", "position": position_to_json(last), "player": "dark"}
    events = [BEGIN | {"position": position_to_json(last)}, press(1, 3, 1), press(7, 6, 2)]
    events += [press(8.5, 1, 1), again | {"dice": [4, 2], "bonus": False}]
    lines = replay(make_film(tmp_path / "film", {0: last, 2: None, 3: done, 10: done}, events))
    assert [(line["verdict"], line["winner"], line["dice"]) for line in lines[2:]] == [
        ("legal", "light", None),
        (None, "light", None),
        (None, None, [4, 2]),
    ]


def test_without_json_it_is_readable(film, capsys):
    assert main(["replay", str(film)]) == 0
    text = capsys.readouterr().out
    assert "6.5 s  illegal That was three, and you have a two." in text
    assert "[X]" in text


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode("utf-16-be"),
        lambda text: f"Tuesday's game\n\n{text}\n \n# the end".encode(),
        lambda text: f"```json\n{text}```\n".encode(),
        lambda text: text.upper().encode(),
        lambda text: text.replace('"', "\u201d").encode(),
        lambda text: json.dumps(
            [json.loads(line) for line in text.splitlines()], indent=2
        ).encode(),
    ],
)
def test_events_are_the_same_however_they_were_saved(tmp_path, saved):
    text = as_lines([BEGIN, press(1, 3, 1), press(4, 6, 2)])
    (tmp_path / "clean").write_text(text)
    (tmp_path / "saved").write_bytes(saved(text))
    assert read_events(tmp_path / "saved") == read_events(tmp_path / "clean")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"t": 1, "event": "press", "dice": [7, 1]}', "line 2"),
        ('{"t": NaN, "event": "press"}', '"t" must be a time'),
        ('{"event": "press"}', 'no "t"'),
        ('{"t": 1, "event": "jump"}', "'jump'"),
        ('{"t": 1, "event": "pre', "line 2 is not JSON"),
        ("7", "must be a JSON object"),
        (json.dumps(BEGIN | {"variant": "chess"}), "'chess'"),
        (json.dumps(BEGIN | {"first": "red"}), "light or dark"),
        (json.dumps(BEGIN | {"version": 3}), "version 3"),
        (json.dumps(BEGIN | {"setup": []}), "damaged"),
        (json.dumps(BEGIN | {"position": {"light": [1] * 26, "dark": [0] * 26}}), "26 checkers"),
    ],
)
def test_a_bad_event_is_named_before_anything_is_done(film, capsys, line, cause):
    (film / "events.jsonl").write_text(as_lines([BEGIN]) + line)
    assert main(["replay", str(film), "--json"]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n"), cause in output.err) == ("", 1, True)


@pytest.mark.parametrize("name", ["video.mp4", "start.jpg", "events.jsonl"])
@pytest.mark.parametrize("content", [None, b"", b"\x01\x02 rubbish"])
def test_a_missing_or_damaged_file_is_named(film, capfd, name, content):
    (film / name).unlink()
    if content is not None:
        (film / name).write_bytes(content)
    assert main(["replay", str(film)]) == 2
    error = capfd.readouterr().err
    assert (error.count("\n"), name in error) == (1, True)


class Recording(Watched):
    def __init__(self, folder, terms, seed):
        self.chance = chance = random.Random(seed)
        options = PlayOptions(terms=terms, record=folder)
        # This rig is faster than any camera.
        with mock.patch("companion.runtime.live.Recorder", partial(Recorder, keeps_all=True)):
            super().__init__(
                options=options, roll=lambda: (chance.randint(1, 3), chance.randint(1, 4))
            )

    def turns(self, count):
        for _ in range(count):
            self.take_a_turn(self.chance, slips=0.3)


def deeds(game):
    return [replace(entry.event, t=0) for entry in game.entries]


@pytest.mark.parametrize("terms", [Terms(), Terms(length=7), Terms(variant=ACEY_DEUCEY)])
def test_a_recorded_session_replays_to_the_same_games(tmp_path, home, replay, terms):
    with Recording(tmp_path / "film", terms, 1) as rig:
        rig.turns(9)
        rig.press(0.3)
        assert rig.ask(Act.UNDO) is None
        rig.turns(1)
        rig.ask(Act.DOUBLE)
        rig.turns(4)
        rig.ask(Act.CORRECT, position=rig.snapshot.game.standing.position, dice=(4, 3))
        rig.show(rig.snapshot.game.standing.position)
        rig.press()
        assert rig.ask(Act.WAS_LEGAL) is None
        rig.ask(Act.RESIGN)
        rig.ask(Act.ACCEPT)
        rig.turns(6)
    live = [stored.game for stored in stored_games()]
    shutil.rmtree(home)
    replay(tmp_path / "film", "--save")
    replayed = [stored.game for stored in stored_games()]
    assert [game.setup for game in replayed] == [game.setup for game in live]
    assert [deeds(game) for game in replayed] == [deeds(game) for game in live]
    assert (len(live), live[0].plays > 4) == (2, True)


def test_a_recording_that_joins_a_game_takes_the_profile_along(tmp_path, home, replay):
    with Watched((5, 3), (3, 1)) as rig:
        rig.begin()
    (home / "board.json").write_text("what perception know")
    with Recording(tmp_path / "film", Terms(), 1) as rig:
        rig.show(POINT_MADE)
        rig.press()
    assert (tmp_path / "film" / "board.json").read_text() == "what perception know"
    assert [line["verdict"] for line in replay(tmp_path / "film")] == [None, "legal", None]


def test_a_recording_that_fails_is_named_and_play_goes_on(tmp_path):
    with Recording(tmp_path / "film", Terms(), 1) as rig:
        (tmp_path / "film" / "events.jsonl").unlink()
        (tmp_path / "film" / "events.jsonl").mkdir()
        rig.turns(4)
        assert rig.snapshot.game.plays == 2
    assert "The recording has stopped. Play goes on." in rig.spoken


def acey_deucey_turns(tmp_path, replay, start, first, plays):
    """Each of `plays` is a move of light's, and the dice that come with the press after it."""
    scenes, position = {0: start}, start
    events = [BEGIN | {"variant": "acey-deucey", "position": position_to_json(start)}, first]
    for number, (play, dice) in enumerate(plays, 1):
        position = moved(position, LIGHT, play)
        scenes |= {3 * number - 1: None, 3 * number: position}
        events.append(press(3 * number + 1, *dice))
    scenes[3 * len(plays) + 2] = position
    lines = replay(make_film(tmp_path / "film", scenes, events))[2:]
    return [(line["verdict"], line["player"], line["dice"]) for line in lines]


@pytest.mark.parametrize(
    ("dark", "plays", "turns"),
    [
        pytest.param(
            {23: 2},
            [("20/17", (3, 3)), ("17/5", (6, 4))],
            [("legal", "light", [3, 3]), ("legal", "light", [6, 4])],
            id="both are kept",
        ),
        pytest.param(
            {14: 2},
            [("20/17", (3, 3)), ("17/14", (6, 4))],
            [("legal", "light", [3, 3]), ("legal", "dark", [6, 4])],
            id="the extra roll is lost",
        ),
        pytest.param(
            {6: 2, 8: 2}, [("20/18", (3, 3))], [("legal", "dark", [3, 3])], id="both are lost"
        ),
    ],
)
def test_the_presses_after_a_one_two(tmp_path, replay, dark, plays, turns):
    start = Position.of({20: 1}, dark)
    assert acey_deucey_turns(tmp_path, replay, start, press(1, 1, 2), plays) == turns


@pytest.mark.parametrize(("bonus", "player"), [(True, "light"), (False, "dark")])
def test_set_says_whether_an_extra_roll_follows_a_double(tmp_path, replay, bonus, player):
    start = Position.of({20: 1}, {23: 2})
    correction = {"t": 1, "event": "set", "position": position_to_json(start), "player": "light"}
    correction |= {"dice": [3, 3], "bonus": bonus}
    turns = acey_deucey_turns(tmp_path, replay, start, correction, [("20/8", (6, 4))])
    assert turns == [("legal", player, [6, 4])]
