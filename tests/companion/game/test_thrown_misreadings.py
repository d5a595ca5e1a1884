"""The console with thrown dice, when the camera misreads a checker or a die."""

from dataclasses import replace

from companion.game import Cue, Finish, Light, Seen
from referee.match import events as ev
from referee.rules.position import BAR, START, Position, Side
from referee.rules.steps import Step, apply_steps
from referee.tracking.evidence import Evidence
from referee.tracking.observation import Observation, Occlusion, SeenDie
from simulation.thrown.by_hand import Club

LIGHT, DARK = Side


class MisreadClub(Club):
    """`misread` changes each observation before the console gets it."""

    def __init__(self, misread, position=None, player=None):
        self.misread = misread
        super().__init__(position=position, player=player)

    def look(self, observation):
        super().look(self.misread(observation))


def with_costs(observation, side, point, costs):
    rows = list(observation.evidence.costs(side))
    rows[point] = tuple(map(costs, range(16)))
    evidence = replace(observation.evidence, **{side.value: tuple(rows)})
    return replace(observation, evidence=evidence)


def test_a_set_up_with_checkers_that_lie_unseen_on_others_begins_a_game():
    def piled(seen):
        seen = with_costs(seen, DARK, 13, lambda count: 4 * abs(count - 3))
        return with_costs(seen, LIGHT, 13, lambda count: 5 * abs(count - 4))

    club = MisreadClub(piled)
    club.turn(LIGHT, (3, 1), "8/5 6/5")

    assert club.game.entries[0].standing.position == START
    assert club.plays == [(LIGHT, (3, 1))]


def test_two_checkers_that_match_their_point_raise_no_doubt():
    def camouflaged(seen):
        held = seen.evidence.dark[6].index(0)
        seen = with_costs(seen, DARK, 6, lambda n: 1.0 if n == held + 1 else 8 * abs(n - held))
        return with_costs(seen, DARK, 3, lambda count: 5 * count)

    club = MisreadClub(camouflaged)
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    club.turn(DARK, (5, 3), "8/3 6/3")
    club.turn(LIGHT, (6, 1), "13/7 8/7")

    assert club.light is Light.OFF and not club.events(ev.Warned)
    assert club.game.standing.position == club.position


def test_a_checker_whose_colour_is_in_doubt_still_shows_an_unfinished_play():
    def grey(seen):
        if seen.evidence.dark[9][1]:
            return seen
        seen = with_costs(seen, DARK, 9, lambda count: {0: 0.3, 1: 0}.get(count, 12))
        seen = with_costs(seen, LIGHT, BAR - 9, lambda count: {0: 0, 1: 0.3}.get(count, 12))
        seen = with_costs(seen, DARK, 8, lambda count: 3.2 * abs(count - 3))
        return replace(seen, evidence=replace(seen.evidence, missing=(10.0,) * (BAR + 1)))

    club = MisreadClub(grey)
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    club.turn(DARK, (4, 1), "13/9")

    assert club.light is Light.RED


def test_a_die_that_is_hard_to_read_rules_out_no_face_firmly_enough_to_accuse():
    def smudged(seen):
        faint = {"costs": (5.8, 2.0, 0.0, 4.0, 4.0, 5.0), "odds": 1.1}
        dice = (replace(die, **faint) if die.costs[0] == 0 else die for die in seen.dice)
        return replace(seen, dice=tuple(dice))

    club = MisreadClub(smudged)
    club.turn(LIGHT, (4, 2), "8/4 6/4")
    club.turn(DARK, (6, 1), "13/7 8/7")

    assert club.light is not Light.RED and Cue.RULING not in club.cues


def test_a_warning_in_the_last_view_is_not_given_again_at_the_end():
    club = Club()
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    club.turn(DARK, (4, 2), "13/9 13/10")
    club.console.handle(Finish(club.t))

    assert sum(isinstance(entry.event, ev.Warned) for entry in club.game.entries) == 1


def test_plays_are_judged_while_hit_checkers_wait_beside_the_board():
    club = MisreadClub(lambda seen: with_costs(seen, DARK, BAR, lambda count: 9 * count))
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    club.turn(DARK, (3, 1), "24/21 24/23")
    club.turn(LIGHT, (4, 2), "8/4 4/2")
    club.throw(DARK, 6, 5)
    club.lift()
    club.turn(LIGHT, (5, 2), "13/8 13/11")
    assert club.game.standing.position.dark[BAR] == 2 and club.light is Light.OFF

    club.turn(DARK, (4, 1), "25/21 13/12")

    assert club.light is Light.RED


def test_a_straggler_that_lands_unseen_on_a_point_of_its_colour_is_not_taken_for_borne_off():
    def camouflaged(seen):
        return with_costs(seen, DARK, 13, lambda count: 11 * count)

    club = MisreadClub(camouflaged, Position.of({6: 8, 5: 7}, {16: 2, 6: 7, 5: 6}), DARK)
    club.turn(DARK, (5, 3), "16/11 16/13")
    club.turn(LIGHT, (2, 1), "6/4 6/5")

    assert not club.events(ev.Warned)
    assert club.game.standing.position == club.position


def test_a_die_beside_an_illegible_one_must_be_very_clear_to_accuse():
    def five(lead, y):
        return SeenDie((0.5, y), tuple(lead * (face != 5) for face in range(1, 7)))

    club = Club()
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    club.put_dice(five(5, 0.1), five(1, 0.3))
    club.move(DARK, "24/21 13/9")
    club.lift()
    assert not club.events(ev.Warned)

    club.turn(LIGHT, (6, 1), "13/7 8/7")
    assert club.plays[1:] == [(DARK, (4, 3)), (LIGHT, (6, 1))]


def test_a_slip_that_was_first_seen_past_a_hand_is_called_when_the_hand_has_gone():
    club = Club()
    club.turn(LIGHT, (2, 1), "13/11 6/5")
    club.throw(DARK, 4, 3)
    slip = apply_steps(club.position, DARK, [Step(24, 20), Step(13, 9)])

    club.look(Observation(90, club.t + 1.0, Evidence.exactly(slip, hidden=[3, 4, 5, 6])))
    assert not club.events(ev.Warned)
    club.look(Observation(91, club.t + 1.4, Evidence.exactly(slip)))

    assert [warning.seen for warning in club.events(ev.Warned)] == [slip]


def test_two_unseen_checkers_are_no_early_bear_off_while_three_stand_far_back():
    def camouflaged(seen):
        return with_costs(seen, DARK, 1, lambda count: 10 * count)

    start = Position.of({6: 5, 5: 5, 4: 5}, {24: 3, 13: 1, 6: 2, 5: 4, 4: 2, 2: 3})
    club = MisreadClub(camouflaged, start, DARK)
    club.turn(DARK, (4, 4), "13/9 9/5 5/1 5/1")
    club.throw(LIGHT, 2, 1)

    assert not club.events(ev.Warned)


def test_dice_that_went_during_a_cut_away_bring_no_late_warning_though_a_hand_hid_them_at_first():
    club = Club()
    club.turn(LIGHT, (3, 1), "8/5 6/5")
    club.throw(DARK, 4, 2)
    club.move(DARK, "13/9 13/10")
    slip, t = Evidence.exactly(club.position), club.t

    club.console.handle(Seen(t + 0.5, None))
    club.look(Observation(90, t + 3.0, slip, occlusion=Occlusion(2 ** (Occlusion.SIDE**2) - 1)))
    for number, later in enumerate((3.4, 3.8), 91):
        club.look(Observation(number, t + later, slip))

    assert club.light is Light.AMBER and not club.events(ev.Warned)
