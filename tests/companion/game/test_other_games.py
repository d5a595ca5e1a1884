"""The other games with the button: told by the set-up, played to the end, stored and exported."""

import contextlib
import random

import pytest

from companion.cli.main import main
from companion.game import Act, Cue
from companion.game.given_start import start_at_score
from companion.runtime.film_events import EventParser
from companion.storage import Store
from referee import check_match, legal_results
from referee.match import Phase, Terms
from referee.match.assistance import Coaching, Level
from referee.rules.position import ALL_WAITING, START, Position
from referee.rules.variants import TOLD_BY_SET_UP, VARIANTS, variant_named
from referee.tracking.evidence import Evidence
from simulation.players import DARK, LIGHT, Players
from tests.referee.formats.gnubg import assert_same_match, imported, needs_gnubg
from tests.referee.rules import plain_rules
from tests.referee.rules.boards import board

EUROPEAN, HYPERGAMMON = VARIANTS["european-acey-deucey"], VARIANTS["hypergammon"]
LONGGAMMON, PORTES = VARIANTS["longgammon"], VARIANTS["portes"]
STRICT_TAVLA = variant_named("tavla", no_hit_and_run=True)


def pressed_over(position, **terms):
    table = Players((3, 1), (4, 2), terms=Terms(**terms))
    table.show(position)
    table.press()
    return table


@pytest.mark.parametrize("variant", TOLD_BY_SET_UP, ids=lambda variant: variant.name)
def test_the_set_up_tells_the_game(variant):
    assert pressed_over(variant.start).game.setup.variant == variant


@pytest.mark.parametrize("variant", [STRICT_TAVLA, PORTES, EUROPEAN], ids=str)
def test_a_chosen_game_holds_where_the_set_up_cannot_tell(variant):
    assert pressed_over(variant.start, variant=variant).game.setup.variant == variant
    assert pressed_over(HYPERGAMMON.start, variant=variant).game is None


def test_the_first_set_up_of_a_match_holds_for_the_whole_match():
    table = pressed_over(HYPERGAMMON.start, length=3)
    table.ask(Act.END_GAME, side=DARK)
    table.show(START)
    table.press()
    assert table.game.is_over
    table.show(HYPERGAMMON.start)
    table.press()
    assert (table.game.setup.variant, table.game.setup.number) == (HYPERGAMMON, 2)


def test_a_match_length_from_the_menu_keeps_tavla_and_the_starter_rolls_again():
    table = Players((3, 1), (4, 4), terms=Terms(variant=STRICT_TAVLA))
    table.ask(Act.MATCH_LENGTH, number=5)
    table.show(START)
    table.press()
    table.press()
    setup = table.game.setup
    assert (setup.variant, setup.is_match, setup.uses_cube) == (STRICT_TAVLA, True, False)
    assert table.turn == (LIGHT, (4, 4))


def test_the_last_checkers_of_a_game_are_no_wrong_hypergammon_set_up():
    table = pressed_over(Position.of({}, {2: 2, 1: 1}))
    assert (table.game, Cue.SETUP_WRONG in table.cues) == (None, False)
    table = pressed_over(Position.of({24: 1, 23: 1, 21: 1}, {24: 1, 23: 1, 22: 1}))
    assert (table.game, Cue.SETUP_WRONG in table.cues) == (None, True)


def test_a_pile_of_fifteen_shows_only_its_top_layer():
    def from_above(position):
        light, dark = (
            {point: min(count, 5) for point, count in enumerate(counts)}
            for counts in (position.light, position.dark)
        )
        table.reach()
        table.see(Evidence.exactly(Position.of(light, dark)))

    table = Players((3, 1), (4, 2))
    from_above(LONGGAMMON.start)
    table.press()
    table.press()
    assert (table.game.setup.variant, table.turn) == (LONGGAMMON, (LIGHT, (4, 2)))
    for light, call in ({24: 13, 20: 1, 21: 1}, "illegal"), ({24: 13, 20: 1, 22: 1}, "legal"):
        from_above(Position.of(light, {24: 15}))
        table.press()
        assert table.call == call
    assert table.standing.position.light[24] == 13


def test_a_spare_hypergammon_checker_on_the_board_is_one_too_many():
    table = Players.at(HYPERGAMMON.start, (6, 5), variant=HYPERGAMMON)
    table.show(Position.of({23: 1, 22: 1, 13: 1, 6: 1}, {24: 1, 23: 1, 22: 1}))
    table.press()
    assert table.call == "illegal"
    assert "too many" in table.said


def test_hypergammon_that_is_set_up_anew_accuses_nobody():
    table = Players.at(board({9: 2, 8: 1}, {15: 3}).with_checkers(3), (6, 5), variant=HYPERGAMMON)
    table.show(HYPERGAMMON.start)
    table.press()
    assert table.call == "unsure"


def test_the_box_says_that_it_cannot_play_or_coach_hypergammon():
    refusal = "No engine knows Hypergammon, so I can neither play it nor coach."
    table = pressed_over(HYPERGAMMON.start, opponent=Level.FULL)
    assert (table.game, table.said) == (None, refusal)
    table = pressed_over(HYPERGAMMON.start, coaching=Coaching.HINTS)
    assert (table.game.setup.coaching, refusal in table.said) == (Coaching.OFF, True)
    with pytest.raises(ValueError, match="no engine knows hypergammon"):
        Terms(variant=HYPERGAMMON, opponent=Level.FULL)


def test_european_turns_follow_the_plain_rules():
    chance, turns = random.Random(5), 0
    rolls = [chance.choice([(2, 1), (chance.randint(1, 6),) * 2, (6, 4)]) for _ in range(200)]
    table = Players.at(ALL_WAITING, (3, 3), *rolls, variant=EUROPEAN)
    while not table.game.is_over:
        (player, roll), named = table.turn, chance.randint(1, 6)
        parts, rolls_again = plain_rules.european_parts(roll, named)
        for dice in parts:
            if table.standing.phase is Phase.OWES_DOUBLE:
                table.ask(Act.NAME_DOUBLE, number=named)
            assert table.turn == (player, dice)
            before, plays = table.standing.position, table.game.plays
            sides = (plain_rules.checkers_of(before, side) for side in (player, player.opponent))
            is_in_full = plain_rules.plays(*sides, dice, exact=True)[1]
            table.show(chance.choice(legal_results(EUROPEAN, before, player, dice)))
            table.press()
            assert table.game.plays == plays + 1
            if table.game.is_over or not is_in_full:
                rolls_again = False
                break
        turns += 1
        assert table.game.is_over or (table.standing.player is player) == rolls_again
        assert not table.standing.is_bonus
    assert turns > 15


def test_the_opposite_double_outlasts_a_correction_a_restart_and_the_export(home, capsys):
    table = Players.at(ALL_WAITING, (2, 2), (6, 4), variant=EUROPEAN)
    table.play_legally()
    assert "double fives" in table.said
    table.ask(Act.CORRECT, position=table.standing.position)
    with contextlib.closing(Store()) as store:
        store.save(table.game.entries)
    with contextlib.closing(Store()) as store:
        table = Players((6, 4), game=store.resume())
        stored = len(table.game.entries)
        table.play_legally()
        store.save(table.game.entries[stored:])
    assert table.turn == (LIGHT, (6, 4))
    assert main(["export"]) == 0
    assert "5-5" in next(
        line for line in capsys.readouterr().out.splitlines() if "opposite" in line
    )


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BGREF_HOME", str(tmp_path / "home"))


@needs_gnubg
@pytest.mark.parametrize("suffix", ["mat", "sgf"])
@pytest.mark.parametrize(("variant", "points"), [(HYPERGAMMON, 3), (STRICT_TAVLA, 2)], ids=str)
def test_a_backgammon_is_stored_exported_and_read_back(home, tmp_path, variant, points, suffix):
    start = Position.of({2: 2}, {24: 1, 10: variant.checkers - 1}, checkers=variant.checkers)
    table = Players.at(start, (6, 5), variant=variant, length=5)
    table.play_legally()
    assert table.standing.result.points == points
    with contextlib.closing(Store()) as store:
        store.save(table.game.entries)
    path = tmp_path / f"a.{suffix}"
    assert main(["export", "-o", str(path)]) == 0
    report = check_match(text := path.read_text("utf-8"))
    (game,) = report.record.games
    assert (report.record.variant, report.damaged, report.illegal) == (variant, (), ())
    assert (game.start, game.result) == (start, table.standing.result)
    if suffix == "mat":  # it grumbles at any SGF game that begins from a set position
        assert_same_match(imported(tmp_path, [text])[0], report.record)


def test_a_films_start_takes_a_house_rule():
    line = '{"t": 0, "event": "start", "variant": "tavla", "first": "dark", "no_hit_and_run": true}'
    event, _ = EventParser().parse(line, 0, "line 1")
    assert event.input.setup.variant == STRICT_TAVLA


def test_a_match_that_begins_at_a_score_leaves_the_game_to_the_set_up():
    terms, start = start_at_score(None, Terms(length=5), (2, 1), is_crawford=False)
    table = Players((3, 1), terms=terms, start=start)
    table.show(HYPERGAMMON.start)
    table.press()
    assert (table.game.setup.variant, table.game.setup.score) == (HYPERGAMMON, (2, 1))
