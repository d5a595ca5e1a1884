"""The public photos and films, so that the reader cannot get worse unnoticed."""

import os
import shlex
import subprocess
import sys

import pytest

from tests.shared import SHARED, needs_shared

pytestmark = needs_shared


def score(script, *arguments):
    done = subprocess.run(
        [sys.executable, SHARED / "score" / script, *arguments],
        capture_output=True,
        text=True,
        env=os.environ | {"BGREF": shlex.join([sys.executable, "-m", "companion"])},
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_photos_with_no_help():
    score("photos", "--points", "99", "--boards", "85")


@pytest.mark.parametrize("film", ["real", "03", "07", "09"])
@pytest.mark.slow
def test_films_have_no_mistake(film):
    score("films", "--mistakes", "0", "--unsure", "2", SHARED / "films" / f"film-{film}")
