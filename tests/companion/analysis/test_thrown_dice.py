"""The opponent and the tutor when the camera reads the dice, and nobody presses."""

import random

import pytest

from companion.analysis.opponent.answers import engine_answer
from companion.game import Advised, Console, Consult, Cue, Say
from referee import BACKGAMMON, Position, Side, apply_steps, legal_results
from referee.match import DiceKind, Phase, StartingPoint, Terms
from referee.match import events as ev
from referee.match.assistance import Coaching, Level
from referee.rules.position import START
from simulation.thrown.by_hand import Club

LIGHT, DARK = Side
LIGHTS_SIDE = (-1.15, 0.85)


class AdvisedClub(Club):
    """The engine answers at once. The box's dice for who starts favour light."""

    def __init__(self, engine, position=START, player=None, **terms):
        self.engine = engine
        super().__init__(Terms(), position)
        start = StartingPoint(position, player) if player else None
        self.console = Console(
            lambda: (5, 2), terms=Terms(dice=DiceKind.THROWN, **terms), start=start
        )
        self.show(position)

    def _tell(self, event):
        for output in self.console.handle(event):
            if isinstance(output, Say):
                self.cues.append(output.cue)
            elif isinstance(output, Consult):
                self._tell(Advised(self.t, engine_answer(output.question, self.engine)))

    def move_for_box(self):
        self.show(apply_steps(self.game.standing.position, DARK, self.console.guidance.play.steps))


@pytest.fixture
def club(engine):
    """Light has opened, and has thrown 6-1 for the box."""
    club = AdvisedClub(engine, opponent=Level.FULL, length=5)
    club.press()
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    assert club.cues[-1] is Cue.BOX_THROW
    club.throw(DARK, 6, 1)
    assert club.cues[-2:] == [Cue.TO_PLAY, Cue.BOX_PLAYS]
    return club


def test_its_play_is_made_with_no_press_and_no_further_word(club):
    club.cues.clear()
    club.move(DARK, "13/7 8/7")
    club.wait(3)
    club.lift()
    assert (club.plays, club.cues) == ([(LIGHT, (3, 1)), (DARK, (6, 1))], [])


def test_it_can_win_the_start(engine):
    club = AdvisedClub(engine, opponent=Level.FULL, box_plays=LIGHT)
    club.press()
    club.throw(LIGHT, 4, 2)
    assert [str(step) for step in club.console.guidance.play.steps] == ["8/4", "6/4"]


@pytest.mark.parametrize("is_lifted", [False, True])
def test_another_legal_play_is_objected_to_and_can_be_mended(club, is_lifted):
    before = club.position
    club.move(DARK, "24/18 24/23")
    club.lift() if is_lifted else club.wait(3)
    club.show(club.position)
    assert club.cues.count(Cue.BOX_OTHER_PLAY) == 1
    club.show(before)
    club.move_for_box()
    its_own = club.position
    club.lift()
    club.turn(LIGHT, (4, 2), "8/4 6/4")
    assert club.events(ev.Played)[1].position == its_own
    assert club.plays[2:] == [(LIGHT, (4, 2))]


def test_another_play_stands_if_the_person_plays_on(club):
    club.move(DARK, "24/18 24/23")
    other = club.position
    club.lift()
    club.turn(LIGHT, (4, 2), "8/4 6/4")
    assert (club.events(ev.Played)[1].position, len(club.plays)) == (other, 3)


def test_a_whole_game_with_the_real_cube(engine):
    position = Position.of({13: 2, 8: 3, 6: 5, 5: 2}, {13: 1, 8: 3, 6: 5, 5: 2})
    club = AdvisedClub(engine, position, LIGHT, opponent=Level.ADVANCED, money=True)
    chance = random.Random(3)
    for _ in range(60):
        if (standing := club.game.standing).phase is Phase.OVER or standing.resignation:
            break
        if standing.phase is Phase.DOUBLED:
            club.put_cube(2, (0.5, 0.0))
            club.put_cube(2, LIGHTS_SIDE)
            continue
        club.throw(standing.player, *(dice := (chance.randint(1, 6), chance.randint(1, 6))))
        if standing.player is DARK:
            club.move_for_box()
        else:
            club.show(chance.choice(legal_results(BACKGAMMON, standing.position, LIGHT, dice)))
        club.lift()
    assert [len(club.events(kind)) for kind in (ev.Doubled, ev.Took, ev.Warned)] == [1, 1, 0]
    assert (standing.result.winner, standing.result.points) == (DARK, 2)
    assert Cue.BOX_OTHER_PLAY not in club.cues


def test_it_answers_the_real_cube(club):
    club.move_for_box()
    club.lift()
    club.put_cube(2, (0.5, -0.2))
    assert (Cue.TOOK in club.cues, club.game.standing.cube_owner) == (True, DARK)
    club.put_cube(2, (-1.15, -0.85))
    club.turn(LIGHT, (4, 2), "8/4 6/4")
    assert (club.game.standing.cube, club.plays[2:]) == (2, [(LIGHT, (4, 2))])


def test_the_tutor_warns_while_the_dice_still_lie(engine):
    club = AdvisedClub(engine, coaching=Coaching.TUTOR)
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    before = club.position
    club.throw(DARK, 6, 1)
    club.move(DARK, "8/2 6/5")
    club.wait(3)
    assert club.cues[-1] is Cue.TUTOR_PLAY
    club.show(before)
    club.move(DARK, "13/7 8/7")
    club.lift()
    assert (club.game.standing.position, len(club.events(ev.Helped))) == (club.position, 1)
