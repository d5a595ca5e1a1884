"""What a person says about a recording: the match's details, and the options for a line."""

from dataclasses import replace

from companion.transcribe.answers import AnswerFile, MatchDetails, answer_from_json
from companion.transcribe.options import options_json
from referee.formats.json_values import position_to_json
from referee.match import GameSetup
from referee.rules.position import ALL_WAITING
from referee.rules.variants import ACEY_DEUCEY
from referee.tracking.lines import Line, LineKind
from simulation.players import LIGHT, moved

ENTERED = moved(ALL_WAITING, LIGHT, "in/20 in/22")


def test_details_from_the_page_hold_until_an_option_says_something_new(tmp_path):
    options, chosen = MatchDetails(length=5), MatchDetails(("Åse", "Bo"), 7, (1, 2))
    kept = AnswerFile(tmp_path)
    assert kept.details(options) == options
    kept.save((), chosen)
    kept.save(())
    for again in options, MatchDetails():
        assert AnswerFile(tmp_path).details(again) == chosen
    assert AnswerFile(tmp_path).details(MatchDetails(length=9)) == replace(chosen, length=9)


def test_an_answer_may_have_waiting_checkers():
    answer = {"t": 1, "kind": "play", "player": "light", "position": position_to_json(ENTERED)}
    assert answer_from_json(answer).position == ENTERED


def test_options_are_distinct_and_judged_by_the_games_own_rules():
    first = Line(4.0, LineKind.PLAY, 1, LIGHT, 0.0, (5, 3), ALL_WAITING, ENTERED)
    others = replace(first, dice=(3, 5)), replace(first, dice=(6, 3)), replace(first, t=4.2)
    options = options_json(
        replace(first, alternatives=others), [first], GameSetup(variant=ACEY_DEUCEY)
    )
    assert [(each["dice"], each["is_legal"]) for each in options] == [
        ([5, 3], True),
        ([6, 3], False),
    ]
