import json
import subprocess
import sys

import pytest

from referee.formats.json_values import position_to_json
from referee.rules.position import START
from tests.referee.rules.boards import board, played

BGREF = [sys.executable, "-m", "companion"]
ASK = {
    "variant": "backgammon",
    "before": position_to_json(START),
    "player": "light",
    "dice": [3, 1],
}
SLIP = ASK | {"after": position_to_json(played(START, "13/9 6/5"))}


def judge(data):
    done = subprocess.run([*BGREF, "judge"], input=data, capture_output=True, check=False)
    return done, [json.loads(line) for line in done.stdout.splitlines()]


def test_results_and_verdicts():
    acey = ASK | {"variant": "acey-deucey", "before": position_to_json(board({2: 1}))}
    acey["dice"] = [6, 5]
    questions = [
        ASK,
        ASK | {"after": position_to_json(played(START, "8/5 6/5"))},
        SLIP,
        acey,
        acey | {"bear_off_as_backgammon": True},
    ]
    done, (listed, legal, illegal, exact, house) = judge(
        "\n".join(map(json.dumps, questions)).encode()
    )
    assert done.returncode == 0
    assert len(listed["results"]) == 16
    assert (legal["verdict"], legal["fault"]) == ("legal", None)
    assert (illegal["verdict"], illegal["fault"]) == ("illegal", "wrong-distance")
    assert "four" in illegal["message"]
    assert illegal["put_back"] == [{"side": "light", "from": "9", "to": "13"}]
    assert exact["results"] == [acey["before"]]
    assert house["results"] == [position_to_json(board({}))]


def test_a_bad_line_gets_an_error_and_the_rest_still_run():
    bad = {
        "not JSON": "{",
        "too deep": "[" * 50_000,
        "at most": " " * 70_000 + "1",
        "must be a JSON object": "[]",
        '"before" is missing': '{"variant": "backgammon"}',
        "plakoto": json.dumps(ASK | {"variant": "plakoto"}),
        "player": json.dumps(ASK | {"player": ["red"]}),
        "from 1 to 6": json.dumps(ASK | {"dice": [7, 1]}),
        '"before": light has 16': json.dumps(ASK | {"before": position_to_json(board({6: 16}))}),
        '"after": a position': json.dumps(ASK | {"after": None}),
    }
    done, answers = judge("\n".join([*bad.values(), json.dumps(SLIP)]).encode())
    for cause, answer in zip(bad, answers[:-1], strict=True):
        assert cause in answer["error"]
    assert answers[-1]["fault"] == "wrong-distance"
    assert done.returncode == 2
    assert done.stderr.startswith(b"bgref: line 1: not JSON")
    assert done.stderr.count(b"\n") == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_input_as_windows_saves_it(encoding):
    done, answers = judge(f"\r\n{json.dumps(SLIP)}\r\n\r\n".encode(encoding))
    assert (done.returncode, [answer["fault"] for answer in answers]) == (0, ["wrong-distance"])


def test_each_answer_comes_before_the_next_question():
    pipe = subprocess.PIPE
    with subprocess.Popen([*BGREF, "judge"], stdin=pipe, stdout=pipe, text=True) as process:
        print(json.dumps(SLIP), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["verdict"] == "illegal"
