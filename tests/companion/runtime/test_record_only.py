"""When the referee only records, nothing that reaches the players tells how a play was judged."""

import pytest

from companion.game import Light, Signals
from companion.game.record_only import game_for_players, lights_for_players
from companion.runtime.outlets import Outlet
from companion.runtime.presenter import Presenter
from referee.match import Terms
from referee.match import events as ev
from referee.rules.position import START
from referee.tracking.evidence import Evidence
from simulation.players import DARK, EMPTY, LIGHT, Players, moved, torn_between
from simulation.thrown.by_hand import Club

LEGAL, ILLEGAL = moved(START, LIGHT, "8/5 6/5"), moved(START, LIGHT, "13/9 6/5")
TERMS = {"length": 5, "clock": True, "record_only": True}


class Senses(Outlet):
    def __init__(self):
        self.got = []

    def show(self, display, *, tumble=False):
        self.got.append(display)

    def say(self, text, *, interrupt=False, language=None):
        self.got.append(text)

    def chime(self):
        self.got.append("(tone)")


def sensed(table):
    senses, console = Senses(), table.console
    presenter = Presenter(senses)
    presenter.show(console.lights, table.heard, console.next_terms)
    presenter.speak(console, table.heard)
    return senses.got, console.timekeeper.face


def turn_ended_on(evidence):
    """What the players sense as the board rests, at the press, and at the next roll."""
    table = Players.at(START, (3, 1), (6, 5), **TERMS)
    table.reach()
    table.see(evidence)
    table.wait(5)
    senses = [sensed(table), table.twin().listen_to_menu()]
    table.press()
    for _ in range(7):  # a doubt is looked at a little longer
        if table.console.is_deciding:
            table.wait(0.1)
    senses.append(sensed(table))
    table.press()
    return table, [*senses, sensed(table)]


@pytest.mark.parametrize(
    ("evidence", "acceptance", "position"),
    [
        (Evidence.exactly(ILLEGAL), "let-stand", ILLEGAL),
        (Evidence.exactly(START), "let-stand", START),
        (Evidence.exactly(moved(START, LIGHT, "8/5")), "let-stand", moved(START, LIGHT, "8/5")),
        (Evidence.exactly(moved(START, LIGHT, "13/12 8/5")), "unchecked", None),
        (torn_between(LEGAL, moved(START, LIGHT, "8/4 6/5")), None, LEGAL),
        (Evidence.exactly(EMPTY), "unchecked", None),
    ],
    ids=["illegal", "unmoved", "unfinished", "impossible", "doubtful", "swept"],
)
def test_any_play_looks_like_a_legal_one_and_brings_the_next_dice(evidence, acceptance, position):
    table, senses = turn_ended_on(evidence)
    assert senses == turn_ended_on(Evidence.exactly(LEGAL))[1]
    assert table.turn == (DARK, (6, 5))
    (play,) = table.events("played")
    assert acceptance in (None, play.acceptance) and position in (None, play.position)


def test_the_game_is_followed_on_from_an_illegal_play_which_is_on_record():
    table, _ = turn_ended_on(Evidence.exactly(ILLEGAL))
    table.board = ILLEGAL
    table.move("24/13")
    table.press()
    assert [play.acceptance for play in table.events("played")] == ["let-stand", "legal"]
    assert [warning.fault for warning in table.events("warned")] == ["wrong-distance"]


def test_with_thrown_dice_the_turn_and_the_clock_pass_over_a_play_that_can_still_be_mended():
    club = Club(Terms(**TERMS))
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    club.turn(DARK, (4, 2), "13/9 13/10")
    console, face = club.console, club.console.timekeeper.face
    assert (club.light, face.turn, face.is_running) == (Light.RED, LIGHT, True)
    assert lights_for_players(console.lights, console.next_terms) == Signals()
    assert game_for_players(club.game, console.objection).standing.player is LIGHT
    club.move(DARK, "10/11")
    assert [play.acceptance for play in club.events(ev.Played)] == ["legal", "legal"]
