import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import InvalidPositionId
from referee.formats.position_ids import Situation, gnubg_id, situation_from_id, xgid
from referee.rules.position import ALL_WAITING, START, Position, Side
from referee.rules.variants import BACKGAMMON
from tests.referee.formats.gnubg import needs_gnubg, run_gnubg
from tests.referee.rules.slips import random_turns

OPENING = Situation(START)
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"


def situations():
    rng = random.Random(0)
    for before, player, dice, _ in random_turns(BACKGAMMON, seed=2, games=2):
        length = rng.choice((0, 5, 25))
        is_crawford = length == 5 and rng.random() < 0.3
        cube = 1 if is_crawford else rng.choice((1, 2, 4))
        is_doubled = length != 5 and rng.random() < 0.3
        owners = [player] if is_doubled else list(Side)
        yield Situation(
            before,
            player,
            None if is_doubled else rng.choice((None, (max(dice), min(dice)))),
            cube=cube,
            cube_owner=rng.choice(owners) if cube > 1 else None,
            score=(4 if is_crawford else rng.randrange(4), rng.randrange(4)),
            length=length,
            is_crawford=is_crawford,
            jacoby=not length and rng.random() < 0.5,
            is_doubled=is_doubled,
        )


def test_the_start_position():
    assert (gnubg_id(OPENING), xgid(OPENING)) == ("4HPwATDgc/ABMA:cAkAAAAAAAAE", XGID)


def test_both_kinds_read_back_the_same():
    for situation in situations():
        assert situation_from_id(gnubg_id(situation)) == situation
        assert situation_from_id(xgid(situation)) == situation


@needs_gnubg
def test_gnubg_turns_each_xgid_into_the_same_id(tmp_path):
    # With the top player on roll gnubg would ask whether to swap the players.
    cases = [situation for situation in situations() if situation.player is Side.LIGHT]
    script = f"answer = []\nfor each in {[xgid(case) for case in cases]}:\n"
    script += "    gnubg.command('set xgid ' + each)\n"
    script += "    if ':D:' in each: gnubg.command('double')\n"  # setting an ID withdraws it
    script += "    answer.append(gnubg.gnubgid())"
    assert run_gnubg(tmp_path, script)[0] == [gnubg_id(case) for case in cases]


@needs_gnubg
def test_gnubg_sees_the_same_board_turn_cube_and_score(tmp_path):
    cases = list(situations())
    script = f"answer = []\nfor each in {[gnubg_id(case) for case in cases]}:\n"
    script += "    gnubg.command('set gnubgid ' + each)\n"
    script += "    answer.append((gnubg.board(), gnubg.cubeinfo(), gnubg.posinfo()))"
    number = {Side.DARK: 0, Side.LIGHT: 1, None: -1}
    for case, (board, cube, info) in zip(cases, run_gnubg(tmp_path, script)[0], strict=True):
        sides = (case.player.opponent, case.player)
        assert board == [list(case.position.counts(side)[1:]) for side in sides]
        assert (cube["cube"], cube["cubeowner"]) == (case.cube, number[case.cube_owner])
        assert (cube["matchto"], cube["move"]) == (case.length, number[case.player])
        assert not case.length or tuple(cube["score"]) == case.score[::-1]
        assert tuple(info["dice"]) == (case.dice or (0, 0))


@pytest.mark.parametrize(
    "text",
    [
        "4HPwATDgc/ABMA",
        " GNUBGID 4HPwATDgc/ABMA:cAkAAAAAAAAE\n",
        "Position ID: 4HPwATDgc/ABMA\n   Match ID   : cAkAAAAAAAAE",
        XGID.removeprefix("XGID="),
        f'"{XGID.replace("XGID", "xgid")}"',
        f"What would you do in {XGID}? Congratulations, by the way.",
        f"{XGID}\nX:One   O:Two\nScore is X:0 O:0. Unlimited Game\nGNUBGID 4HPwATDgc/ABMA",
        "A recommendation for (4HPwATDgc/ABMA), particularly from INTERMEDIATE players?",
        "GNU Backgammon  Position ID: 4HPwATDgc/ABMA\r\n Match ID   : cAkAAAAAAAAE\r\n +13-14-+",
        "Match ID: cAkAAAAAAAAE Position ID: 4HPwATDgc/ABMA",
        "https://example.org/board?id=4HPwATDgc%2FABMA%3AcAkAAAAAAAAE&size=2",
        XGID.replace("--", "\u2014"),
        XGID.replace("---", "\u2014").replace("--", "\u2013"),
    ],
)
def test_ids_as_people_paste_them(text):
    assert situation_from_id(text) == OPENING


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "neither"),
        ("No recommendation here", "neither"),
        ("4HPwATDgc/ABMA:cAkAAAAAAAE", "match ID is mistyped"),
        (f"{XGID} or {XGID.replace(':00:', ':52:')}", "2 different IDs"),
        ("a" * 100_001, "at most"),
        (XGID.replace(":00:", ":71:"), "neither"),
        ("//////////////", "more than 15"),
        (XGID.replace("-b----E", "-b----F"), "light has 16 checkers"),
        (XGID.replace("=-b", "=Ab"), "not the board"),
        (XGID.replace(":0:0:0:0:10", ":7:0:0:5:10"), "is over"),
        ("4HPwATDgc/ABMA:cIkfAAAAAAAE", "dice"),
    ],
)
def test_a_bad_id_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidPositionId, match=cause):
        situation_from_id(text)


def test_no_id_holds_waiting_checkers():
    with pytest.raises(InvalidPositionId, match="waiting"):
        xgid(replace(OPENING, position=ALL_WAITING))


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.sampled_from([XGID, gnubg_id(OPENING)]),
    st.integers(0, 50),
    st.text("Aap/+:-1907", max_size=3),
)
def test_a_mistyped_id_is_refused_or_means_a_position(good, at, typo):
    try:
        situation = situation_from_id(good[:at] + typo + good[at + len(typo) :])
    except InvalidPositionId:
        return
    assert situation_from_id(gnubg_id(situation)).position == situation.position


OGID_START = "11ccccchhhjjjjj:66666888dddddoo"


@pytest.mark.parametrize(
    ("text", "situation"),
    [
        (f"{OGID_START}:N0N:31:B::0:0:5:\n", Situation(START, Side.LIGHT, (3, 1), length=5)),
        (f"Look: OGID={OGID_START}:N0N.", Situation(START)),
        (
            f"{OGID_START}:N0N:65:W:R:6:2:7C:9",
            Situation(START, Side.DARK, (6, 5), score=(6, 2), length=7, is_crawford=True),
        ),
        (
            "0oq:12p:B1O::B:D:0:0:0:31".replace(":", "%3A"),
            Situation(
                Position.of({25: 1, 1: 1}, {25: 1, 2: 1, 1: 1}),
                Side.DARK,
                cube=2,
                cube_owner=Side.DARK,
                is_doubled=True,
            ),
        ),
    ],
)
def test_an_ogid_is_read(text, situation):
    assert situation_from_id(text) == situation


@pytest.mark.parametrize(
    "text", ["123:mno:N0N:31:B::0:0:5:0:3", f"{OGID_START}:N0N:71:B::0:0:5:", f"1{OGID_START}:N0N"]
)
def test_an_ogid_of_no_backgammon_position_is_refused(text):
    with pytest.raises(InvalidPositionId):
        situation_from_id(text)
