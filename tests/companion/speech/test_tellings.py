"""What is said about a fault: first in one breath, then one checker at a time."""

import random
import re

import pytest

from benchmarks.brevity import illegal_rulings, word_counts
from companion.speech import Book, first_telling, languages, second_telling, word_ruling
from referee import ACEY_DEUCEY, BACKGAMMON, AceyDeucey, Fault, Position, Shift, Side, judge
from referee.rules.position import ALL_WAITING, START
from tests.referee.rules.boards import board, played, put_right
from tests.referee.rules.slips import random_turns
from tests.shared import SHARED, needs_shared

LIGHT, DARK = Side


def ruling(before, dice, moves, variant=BACKGAMMON):
    return judge(variant, before, LIGHT, dice, played(before, moves))


@pytest.mark.parametrize(
    ("before", "dice", "moves", "words"),
    [
        (START, (3, 1), "", "nothing has moved. You have three one."),
        (START, (4, 4), "13/9", "you still have three fours."),
        (START, (3, 1), "13/9 6/5", "thirteen to nine is four. You have a three."),
        (START, (6, 6), "24/13", "twenty-four to thirteen is eleven. You have double sixes."),
        (START, (2, 2), "13/11 13/11 13/11 13/11 13/11", "thirteen to eleven is a move too many."),
        (START, (3, 1), "13/16 6/5", "thirteen to sixteen is backwards."),
        (START, (5, 2), "24/19 13/11", "your nineteen point is blocked."),
        (START, (5, 5), "24/14 13/8 13/8", "twenty-four to fourteen is blocked on nineteen."),
        (board({25: 1, 8: 2}), (3, 1), "8/5", "enter from the bar first. Take back eight to five."),
        (
            board({25: 1}, {19: 2, 20: 2}),
            (6, 5),
            "bar/21",
            "take back bar to twenty-one. You have no legal move.",
        ),
        (
            board({13: 1}, {2: 2}),
            (6, 5),
            "13/8",
            "thirteen to eight is the smaller die. You must play the six.",
        ),
        (board({9: 1, 5: 2}), (5, 1), "5/off", "you cannot bear off with a checker on nine."),
        (
            board({6: 2, 2: 2}),
            (5, 1),
            "2/off 6/5",
            "a five cannot bear off from two while six is occupied.",
        ),
    ],
)
def test_the_first_telling(before, dice, moves, words):
    assert first_telling(ruling(before, dice, moves)) == f"Light, {words}"


def test_the_opponents_checkers_go_by_the_movers_numbers():
    moved = judge(BACKGAMMON, START, LIGHT, (3, 1), played(START, "8/5", DARK))
    assert first_telling(moved) == "Light, Dark's checker has moved: seventeen to twenty."
    before = board({8: 1, 6: 1}, {5: 1, 24: 2})
    left = judge(BACKGAMMON, before, LIGHT, (3, 1), board({5: 2}, {5: 1, 24: 2}))
    assert first_telling(left) == "Light, the checker you hit on five goes on the bar."


def test_acey_deucey_explains_entering_and_the_exact_number():
    entered = ruling(ALL_WAITING, (4, 2), "in/20 in/23", ACEY_DEUCEY)
    assert first_telling(entered) == "Light, entering on twenty is five. You have a four."
    assert "back with those waiting to enter" in second_telling(entered)
    assert first_telling(ruling(board({2: 2}), (3, 1), "2/off 2/1", ACEY_DEUCEY)) == (
        "Light, only the exact number bears off. Your two point needs a two."
    )


def test_the_second_telling_takes_one_checker_at_a_time_and_the_message_names_them_all():
    found = ruling(START, (6, 5), "13/9 24/21")
    one, other = (second_telling(found), second_telling(ruling(START, (6, 5), "13/9")))
    assert one.count("Move") == 1
    assert one.endswith("Then press for the next.")
    assert other.endswith("Then play a six and a five.")
    assert word_ruling(found).count("Move") == 2


def test_landmarks_can_come_first_in_norwegian_with_names():
    found = ruling(START, (3, 1), "6/2 6/5")
    assert first_telling(found, "nb", ("Åse", "")) == "Åse, seks til to er fire. Du har en treer."
    assert first_telling(found, "nb", ("Åse", ""), landmarks=True) == (
        "Åse: Det var fire, og du har en treer. Flytt den lyse brikken på andre tunge fra kanten "
        "i hjemmefeltet til Åse tilbake til tungen nærmest baren i hjemmefeltet til Åse."
    )


def test_any_board_gets_whole_sentences_and_a_first_telling_of_at_most_16_words():
    rng, faults = random.Random(1), set()
    for variant in (BACKGAMMON, ACEY_DEUCEY, AceyDeucey(enter_all_first=True)):
        for before, player, dice, result in random_turns(variant, seed=3, games=2):
            after = rng.choice([before, result])
            for _ in range(rng.randint(0, 2)):
                side = rng.choice([player, *Side])
                counts = (*after.counts(side), after.waiting_of(side))
                source = rng.choice([place for place, count in enumerate(counts) if count > 0])
                after = put_right(after, [Shift(side, source, rng.randrange(27))])
            if rng.random() < 0.05:
                after = Position((*after.light[:6], 9, *after.light[7:]), after.dark, after.waiting)
            found = judge(variant, before, player, dice, after)
            faults.add(found.fault)
            for language in languages() if found.fault else ():
                first = first_telling(found, language)
                assert len(first.split()) <= 16, first
                others = (word_ruling(found, language), second_telling(found, language))
                for text in (first, first_telling(found, language, landmarks=True), *others):
                    assert text[0].isupper() and re.fullmatch(r"[^{}/]*\.", text), text
                    assert not re.search(rf"(?i)  | \.|\d|{Book(language).number(0)}", text), text
    assert len(faults & {*Fault}) >= 10


@needs_shared
def test_the_public_faults_are_told_briefly():
    rulings = list(illegal_rulings(SHARED))
    assert len(rulings) > 70
    for language in languages():
        counts = sorted(word_counts(rulings, language))
        assert counts[-1] <= 16, language
        assert counts[len(counts) // 2] <= 12, language
