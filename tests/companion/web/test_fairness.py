"""The dice statistics: they notice loaded dice, and seldom suspect fair ones."""

import random
from collections import Counter

import pytest

from companion.web.fairness import chance_of, fairness_of

MIXED = [(2, 1), (4, 3), (6, 5)]
DOUBLES = [(face, face) for face in range(1, 7)]
EVERY_MIXED = [(high, low) for high in range(1, 7) for low in range(1, high)]


def test_the_chance_is_how_often_fair_dice_are_that_uneven():
    def unevenness(faces):
        return sum((count - 20) ** 2 for count in faces)

    chance = random.Random(1)
    samples = (chance.choices(range(6), k=120) for _ in range(4000))
    fair = [unevenness(map(sample.count, range(6))) for sample in samples]
    for faces in (20,) * 6, (25, 15, 24, 16, 22, 18), (31, 12, 20, 15, 24, 18):
        share = sum(each >= unevenness(faces) for each in fair) / len(fair)
        assert chance_of(faces) == pytest.approx(share, abs=0.025)


@pytest.mark.parametrize(
    ("rolls", "pattern"),
    [
        ((DOUBLES * 8)[:45], "many-doubles"),
        (DOUBLES + DOUBLES[:2], "many-doubles"),
        (EVERY_MIXED * 4, "few-doubles"),
        (MIXED * 20 + DOUBLES * 2, "same-roll"),
        ([(6, low) for low in range(1, 7)] * 6, "faces"),
    ],
)
def test_each_kind_of_loaded_dice_is_noticed(rolls, pattern):
    fairness = fairness_of(Counter(rolls))
    assert fairness.oddest == pattern and fairness.chance < 0.001


def test_fair_dice_are_called_unusual_at_most_about_one_time_in_twenty():
    chance = random.Random(2)

    def throw():
        return tuple(sorted((chance.randint(1, 6), chance.randint(1, 6)), reverse=True))

    found = [fairness_of(Counter(throw() for _ in range(60))).chance for _ in range(600)]
    assert 0.005 < sum(each < 0.05 for each in found) / len(found) < 0.06
    assert fairness_of(Counter([(6, 6), (3, 1)])).chance is None


def test_rolls_are_kept_apart_by_source_and_a_mistyped_one_does_not_count(new_table):
    table = new_table
    table.act("start", terms={"own_dice": True, "names": ["Ann", "Bo"]})
    table.act("enter-dice", dice=[6, 6])
    table.act("undo")
    table.act("enter-dice", dice=[3, 1])
    table.play()
    table.act("roll")
    players = table.http.get("/api/dice").json()["players"]
    assert [(p["name"], p["source"], p["rolls"], p["doubles"]) for p in players] == [
        ("Bo", "rolled", 1, 0),
        ("Ann", "entered", 1, 0),
    ]
