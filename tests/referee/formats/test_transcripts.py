"""Acey-Deucey's plain text reads back as the match that was written."""

import random

import pytest

from referee import InvalidMatchFile, Side, check_match, legal_results
from referee.formats.transcript import write_transcript
from referee.match import GameSetup, Match, Phase, Standing, Terms, match_record
from referee.match import events as ev
from referee.match.seating import Seat
from referee.rules.variants import variant_named

SHORT = """European Acey-Deucey: Ann and Ann Lee
Game 1: Ann light, Ann Lee dark
  1. Ann      2-2  in/23(4)
  2. Ann      5-5  in/20(4)  (opposite double)
  3. Ann      6-5  in/19 in/20
  4. Ann Lee  4-3  in/21 in/22
     Not finished.
"""


def random_series(variant, games):
    """The players swap colours after the first game."""
    chance, match = random.Random(3), Match()
    setup = GameSetup(variant=variant, terms=Terms(names=("Ann", "Bo (2)"), length=99))
    for _ in range(games):
        match = match.apply(ev.GameBegun(0, setup, Standing(variant.start, Side.DARK)))
        while not match.game.is_over:
            now, die = match.game.standing, chance.randint(1, 6)
            if now.phase is Phase.TO_ROLL:
                event = ev.Rolled(0, now.player, (chance.randint(die, 6), die), ev.Source.ENTERED)
            elif now.phase is Phase.OWES_DOUBLE:
                event = ev.DoubleNamed(0, now.player, (die, die))
            else:
                after = chance.choice(legal_results(variant, now.position, now.player, now.dice))
                event = ev.Played(0, now.player, now.dice, after)
            match = match.apply(event)
        setup = setup.following(match.game.standing.result, Seat.FAR)
    return match_record(match.games, date="2025-03-01")


@pytest.mark.parametrize(
    "variant",
    [variant_named("european-acey-deucey"), variant_named("acey-deucey", one_point_win=True)],
    ids=lambda variant: variant.name,
)
def test_a_series_reads_back_whole(variant):
    record = random_series(variant, 2)
    text = write_transcript(record)
    report = check_match(f"Last night:\n\n{text}".replace("\n", "\r\n").encode("utf-8-sig"))
    assert (report.illegal, report.damaged, report.record.variant) == ((), (), variant)
    assert [game.entries for game in report.record.games] == [g.entries for g in record.games]
    assert (report.record.score, write_transcript(report.record)) == (record.score, text)


def test_a_wrong_play_a_missing_opposite_and_a_garbled_line_are_reported():
    assert (check_match(SHORT).plays, check_match(SHORT).damaged) == (4, ())
    (play,) = check_match(SHORT.replace("in/19", "in/18")).illegal
    assert (play.move, play.name, play.ruling.fault) == (3, "Ann", "wrong-distance")
    lines = SHORT.splitlines()
    (damage,) = check_match("\n".join(lines[:3] + lines[4:])).damaged
    assert damage.reason == "the double that was due was not played"
    assert check_match(SHORT.replace("in/21", "in/99")).damaged[0].line == 6


def test_an_unknown_house_rule_is_refused():
    with pytest.raises(InvalidMatchFile, match="house rule 'kibitzers'"):
        check_match(SHORT.replace("Game 1", "House rule: kibitzers\nGame 1"))


def test_a_series_that_began_at_a_score_keeps_it():
    report = check_match(SHORT + "Penalty points: Ann 7, Ann Lee 2")
    assert (report.record.games[0].score, report.damaged) == ((2, 7), ())
