"""A random walk through games against the box, whose answers come late and at any moment."""

from dataclasses import replace

import pytest

from companion.analysis.opponent.answers import own_answer
from companion.cli.main import main
from companion.game import Advised
from companion.game.advice import Choice
from companion.runtime.table_start import TableStart
from hardware.events import Pressed
from referee import ACEY_DEUCEY, apply_steps
from referee.match import DiceKind, Phase, Terms
from referee.match import events as ev
from referee.match.assistance import Coaching, Level
from referee.match.record import Acceptance
from simulation.sketches import SketchPerception
from simulation.walk import RandomTable
from tests.companion.game.test_walk import log

TERMS = [
    Terms(),
    Terms(length=3),
    Terms(money=True, dice=DiceKind.ENTERED),
    Terms(variant=ACEY_DEUCEY),
]
DECISIONS = (ev.Doubled, ev.Took, ev.Dropped, ev.DoubleNamed, ev.ResignationDeclined)


class LateAdviser:
    """It needs no engine, and doubles at random."""

    def __init__(self, table):
        self.table, self.question, self.plays = table, None, set()

    def ask(self, question):
        self.question = question

    def close(self): ...

    def answer(self):
        question, self.question = self.question, None
        advice = own_answer(question)
        if question.level and question.phase is Phase.TO_ROLL and not question.offered:
            advice = replace(advice, choice=self.table.chance.choice([Choice.ROLL, Choice.DOUBLE]))
        elif question.level is None and advice.play is None:
            advice = replace(advice, cube="no-double", blunder=Choice.DOUBLE)
        self.plays.add(advice.play)
        self.table.loop.step(Advised(self.table.t, advice))


def check_nobody_acts_for_box(before, after, plays):
    for entry, earlier in zip(
        after.entries[len(before.entries) :], after.entries[len(before.entries) - 1 :], strict=False
    ):
        event, standing = entry.event, earlier.standing
        if ev.side_of(event) is after.setup.box_side and not standing.position_unknown:
            assert not isinstance(event, DECISIONS)
            if isinstance(event, ev.Played) and event.acceptance is Acceptance.LEGAL:
                assert event.position in {*plays, standing.position}


@pytest.mark.parametrize("seed", range(len(TERMS)))
def test_the_box_alone_decides_never_hangs_and_replays_the_same(seed, tmp_path, monkeypatch):
    terms = replace(TERMS[seed % len(TERMS)], opponent=Level.CASUAL, coaching=Coaching.TUTOR)
    table = RandomTable(seed, TableStart(terms), tmp_path)
    table.loop.adviser = adviser = LateAdviser(table)
    for _ in range(80):
        console, before = table.console, table.console.game
        play = console.guidance.play
        if play and before.waits_for_box and table.chance.random() < 0.5:
            table.rest(11, apply_steps(before.standing.position, play.player, play.steps))
            table.loop.step(Pressed(0))
        else:
            table.meddle()
        if before and before.setup is console.game.setup:
            check_nobody_acts_for_box(before, console.game, adviser.plays)
        if console.guidance.is_thinking:
            assert adviser.question or console.state == "differs"
        while adviser.question and table.chance.random() < 0.8:
            adviser.answer()
        assert table.loop.faults.mishaps == 0
    table.loop.close()
    monkeypatch.setattr(
        "companion.replay.film_folder.open_perception", lambda profile: SketchPerception()
    )
    assert main(["replay", str(table.film), "--save"]) == 0
    assert log(None) == log(table.path)
