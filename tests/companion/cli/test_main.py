import re
import tomllib
from pathlib import Path

import pytest

from companion.cli.main import COMMANDS, main

ROOT = Path(__file__).parents[3]


def test_the_reference_has_every_command():
    reference = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    assert set(re.findall(r"^\| `bgref (\w+)", reference, flags=re.M)) == set(COMMANDS)


def test_the_version_is_that_of_the_latest_upgrade_steps(capsys):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"{version}\n"
    assert re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), flags=re.M)[0] == version
