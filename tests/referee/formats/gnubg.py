"""The real GNU Backgammon, as the judge of what is written for it."""

import json
import os
import re
import shutil
import subprocess

import pytest

from referee.match.record import Play, UnplayedRoll

GNUBG = shutil.which("gnubg", path=os.pathsep.join((os.environ["PATH"], "/usr/games")))
needs_gnubg = pytest.mark.skipif(GNUBG is None, reason="gnubg is not installed")

# All that it says after a good import: it confirms a set position, and draws the board.
_ORDINARY = re.compile(
    r"$|The score |The cube has been |.* now owns the cube|The cube is disabled during the Crawford"
    r"|Will (not )?use the Jacoby|.[|+]|.*(Position|Match) ID|.* wins a .* and \d+ point"
)


def run_gnubg(folder, script):
    """Runs Python in gnubg. Gives the script's `answer`, and the lines that gnubg printed."""
    (folder / "script.py").write_text(
        "import gnubg, json\n"
        "gnubg.command('set confirm new off')\n"
        "gnubg.command('set player 0 human')\n"
        "gnubg.command('set display off')\n"
        f"{script}\n"
        "with open('answer.json', 'w') as file: json.dump(answer, file)\n"
    )
    done = subprocess.run(
        [GNUBG, "-t", "-q", "-r", "-s", folder, "-p", "script.py"],
        cwd=folder,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    said = done.stdout.partition("for computer moves.")[2] + done.stderr
    return json.loads((folder / "answer.json").read_text()), said.splitlines()


def imported(folder, texts):
    """Each `.mat` or SGF text as gnubg holds it, with its final board; fails on any complaint."""
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")
    command = "load match" if texts[0].startswith("(") else "import mat"
    matches, said = run_gnubg(
        folder,
        "answer = []\n"
        f"for number in range({len(texts)}):\n"
        f"    gnubg.command(f'{command} {{number}}.txt')\n"
        "    gnubg.command('show score')\n"
        "    answer.append(gnubg.match(boards=0) | {'board': gnubg.board()})",
    )
    complaints = [line for line in said if not _ORDINARY.match(line)]
    assert not complaints, complaints[:5]
    scores = re.findall(
        r"The score .*? is: .*? (\d+), .*? (\d+) \((?:money|match)", "\n".join(said)
    )
    return [match | {"score": [*map(int, s)]} for match, s in zip(matches, scores, strict=True)]


def assert_same_match(match, record):
    """The same rolls and cube actions by the same people, and the same scores."""
    for theirs, game in zip(match["games"], record.games, strict=True):
        rolls = [(a["player"], sorted(a["dice"])) for a in theirs["game"] if "dice" in a]
        assert rolls == [
            ("XO"[game.person(entry.player)], sorted(entry.dice))
            for entry in game.entries
            if isinstance(entry, Play | UnplayedRoll)
        ]
        cube = [a["action"] for a in theirs["game"] if a["action"] in ("double", "take", "drop")]
        ours = " ".join(getattr(entry, "action", "-") for entry in game.entries) + " -"
        ours = re.sub("(beaver|raccoon) -", "double take", ours)  # gnubg has them as doubles
        assert cube == re.sub("beaver|raccoon", "double", ours).replace("-", "").split()
        info = theirs["info"]
        assert (info["score-X"], info["score-O"]) == game.score
        if game.result:
            winner = "XO"[game.person(game.result.winner)]
            assert (info["winner"], info["points-won"]) == (winner, game.result.points)
        else:
            assert info["winner"] is None
