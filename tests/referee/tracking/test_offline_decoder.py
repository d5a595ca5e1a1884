"""Whole recordings: gaps, late starts, swapped colours, and a person's answers."""

from dataclasses import replace

import pytest

from referee.match import GameSetup, Terms
from referee.match.events import Played
from referee.rules.position import Side
from referee.rules.variants import BACKGAMMON
from referee.tracking.decoder import Decoder
from referee.tracking.lines import Answer, LineKind
from referee.tracking.offline_decoder import OfflineDecoder
from simulation.thrown.camera import PERFECT, Noise, blacked_out, observed
from simulation.thrown.moments import Habits
from simulation.thrown.players import played_match
from simulation.thrown.scoring import score

SETUP = GameSetup(variant=BACKGAMMON, terms=Terms(length=7))
PLAIN = Habits(slips=0, hides_a_die=0, doubles=0)


def filmed(seed, habits=PLAIN, until=130):
    script = played_match(seed, habits, games=1)
    views = observed(script.moments, seed, PERFECT)
    end = next(view.t for view in views if view.t > until and not view.dice)
    return [v for v in views if v.t <= end], [line for line in script.truth if line["t"] <= end]


def counts(truth, account):
    return score(truth, [line.as_json() for line in account.lines]).counts


def plays_in(account):
    events = (entry.event for game in account.matches[0].games for entry in game.line)
    return [(e.t, e.dice, e.position) for e in events if isinstance(e, Played)]


@pytest.mark.slow
def test_a_noisy_match_with_swapped_colours_has_no_wrong_line_and_the_right_score():
    script = played_match(2, Habits(swaps_colours=1, doubles=0.15, drops=0.6), games=3)

    account = OfflineDecoder(
        SETUP, observed(script.moments, 2, Noise(missed_cube=0, missed_view=0))
    ).account()

    assert counts(script.truth, account)["wrong"] == 0
    games = account.matches[0].games
    assert [game.setup.first_plays for game in games] == [Side.LIGHT, Side.DARK, Side.LIGHT]
    ends = [line for line in script.truth if line["event"] == "end"]
    first_won = (e["points"] for e in ends if (e["player"] == "light") == (e["game"] % 2 == 1))
    assert games[-1].score(Side.LIGHT) == sum(first_won)


def test_one_turn_that_nobody_saw_is_worked_out_from_the_positions_on_either_side():
    views, truth = filmed(1)
    before, hidden = truth[4], truth[5]

    account = OfflineDecoder(
        SETUP, blacked_out(views, before["t"] + 1, hidden["t"] + 0.5)
    ).account()

    assert account.lines[5].as_json()["position"] == hidden["position"]
    assert account.lines[5].inferred
    assert counts(truth, account)["wrong"] == 0


def test_a_blackout_is_asked_about_and_spoils_nothing_outside_it():
    views, truth = filmed(1)

    account = OfflineDecoder(SETUP, blacked_out(views, 40, 70)).account()

    assert counts(truth, account)["wrong"] == 0
    doubts = [line for line in account.lines if not line.sure]
    assert len(doubts) >= 2
    assert all(38 < line.t < 80 and line.position for line in doubts)


def test_a_recording_may_start_in_the_middle_of_a_game():
    views, truth = filmed(3)
    start = truth[6]["t"]

    account = OfflineDecoder(SETUP, [view for view in views if view.t > start]).account()

    assert counts(truth[7:], account)["right"] == len(truth[7:]) == len(account.lines)


def test_later_views_settle_a_play_that_was_hard_to_see():
    views, truth = filmed(4)
    blank = blacked_out([], 0, 0)[0].evidence
    covered = replace(blank, hidden=frozenset(range(1, 19)))
    dim = [replace(v, evidence=covered) if -3 < v.t - truth[3]["t"] < 3 else v for v in views]

    account = OfflineDecoder(SETUP, dim).account()

    assert counts(truth, account)["right"] == len(truth)


@pytest.mark.slow
def test_the_true_answers_for_a_blackout_give_the_true_record():
    views, truth = filmed(1)
    true_lines = OfflineDecoder(SETUP, views).account().lines
    decoder = OfflineDecoder(SETUP, blacked_out(views, 40, 70))

    account = decoder.account([Answer.of(line) for line in true_lines if 40 < line.t < 76])

    assert counts(truth, account)["right"] == len(truth) == len(account.lines)
    assert plays_in(account) == [(line.t, line.dice, line.position) for line in account.lines]


def test_an_answer_changes_its_line_costs_only_the_views_near_it_and_can_be_withdrawn(monkeypatch):
    views, _ = filmed(1, until=250)
    decoder = OfflineDecoder(SETUP, views)
    before = decoder.account()
    line = before.lines[4]
    other = (6, 5) if line.dice != (6, 5) else (2, 1)
    seen, see = [], Decoder.see
    monkeypatch.setattr(Decoder, "see", lambda it, view: seen.append(view) or see(it, view))

    after = decoder.account([Answer(line.t, LineKind.PLAY, line.player, dice=other)])

    assert (after.lines[4].dice, after.lines[4].is_legal) == (other, False)
    assert [line.content for line in after.lines[5:]] == [line.content for line in before.lines[5:]]
    assert plays_in(after)[4][1] == other
    assert len(seen) < len(views) / 3
    assert plays_in(decoder.account()) == plays_in(before)


@pytest.mark.parametrize("points", [1, 2])
@pytest.mark.slow
def test_an_answer_settles_a_concession_and_the_score_after_it(points):
    script = played_match(11, replace(PLAIN, concedes=1), games=1)
    decoder = OfflineDecoder(SETUP, observed(script.moments, 11, PERFECT))
    end = decoder.account().lines[-1]
    assert end.conceded

    account = decoder.account([Answer(end.t, LineKind.END, end.player.opponent, points=points)])

    assert account.matches[0].game.score(end.player.opponent) == points
    assert account.lines[-1].sure


def test_a_double_that_did_not_happen_can_be_struck_out():
    views, _ = filmed(1, replace(PLAIN, doubles=0.3, drops=0), until=60)
    decoder = OfflineDecoder(SETUP, views)
    double = next(line for line in decoder.account().lines if line.kind is LineKind.DOUBLE)

    lines = decoder.account([replace(Answer.of(double), happened=False)]).lines

    assert not any(line.kind is LineKind.DOUBLE and abs(line.t - double.t) < 2 for line in lines)
