"""Every Python name that the docs of 81b4a68 show. `python-v2.md` is that release's page."""

import doctest
import inspect
import re
from pathlib import Path

import referee
import vision.dice

PAGE = Path(__file__).parent / "python-v2.md"


def test_the_released_examples_run():
    outcome = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 10) == (0, True)


def test_each_name_in_the_released_text_exists():
    prose = re.sub("```.*?```", "", PAGE.read_text("utf-8"), flags=re.S)
    names = set(re.findall(r"`(?:Position\.)?([A-Za-z_]+)[`(]", prose))
    owners = [
        referee,
        referee.Position,
        referee.Situation,
        referee.MatchReport,
        referee.MatchRecord,
    ]
    known = {name for owner in (*owners, referee.Variant) for name in dir(owner)}
    assert len(names) > 45
    assert names - known == {"referee", "before", "now", "ValueError"}  # none of them is ours


def test_the_released_keywords_are_still_taken():
    rules = ("bear_off_as_backgammon", "never_lose_bonus", "enter_all_first", "one_point_win")
    variant = referee.AceyDeucey(**dict.fromkeys(rules, True))
    turn = {
        "variant": variant,
        "before": variant.start,
        "player": referee.Side.DARK,
        "dice": (3, 1),
    }
    after = referee.legal_results(**turn)[0]
    assert referee.judge(**turn, after=after).is_legal
    assert referee.is_on_the_way(**turn, now=after)
    assert len(referee.steps_of(**turn, after=after)) == 2


def test_the_released_dice_example_still_fits():
    reader = vision.dice.DiceReader()
    inspect.signature(reader.read).bind("frame", "placement")
    inspect.signature(reader.reread).bind("next_frame", "placement", "pieces")
    inspect.signature(vision.dice.pooled).bind(["pieces", "again"])
    assert "dice" in dir(vision.dice.Pieces) or "dice" in vision.dice.Pieces.__annotations__
    shown = {*dir(vision.dice.Piece), *vision.dice.Piece.__annotations__}
    assert {"face", "is_sure", "place", "costs"} <= shown
