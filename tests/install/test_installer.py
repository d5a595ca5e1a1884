"""The installer under a scratch root, with stand-ins for apt-get, systemctl and Python."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hardware.helpers import stand_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

ROOT = Path(__file__).parents[2]
LOGGED = '#!/bin/sh\necho "$(basename "$0") $*" >> "$CALLS"\n'
PYTHON = r"""
case "$0 $*" in
$FAILING) echo "ValueError: numpy.dtype size changed" >&2; exit 1 ;;
*"-m venv"*)
    mkdir -p "$4/bin" && cp "$0" "$4/bin/python"
    printf '#!/bin/sh\necho "$BGREF_HOME" "$@"\n' > "$4/bin/bgref" && chmod +x "$4/bin/bgref" ;;
*"import numpy"*) echo 1.24.2 ;;
esac
"""


class Pi:
    def __init__(self, folder, monkeypatch):
        self.root, self.log = folder / "root", folder / "calls"
        self.home = self.root / "var/lib/bgref"
        self.unit = self.root / "etc/systemd/system/bgref.service"
        (self.root / "etc").mkdir(parents=True)
        (self.root / "etc/os-release").write_text("VERSION_CODENAME=bookworm\n")
        self.log.touch()
        programs = dict.fromkeys(("apt-get", "systemctl", "chown", "sync"), LOGGED) | {
            "python3": LOGGED + PYTHON,
            "dpkg": '#!/bin/sh\necho "${ARCHITECTURE:-arm64}"',
            "getent": '#!/bin/sh\n[ "$2" != render ]',
            "id": '#!/bin/sh\ncase "${2:-}" in pi | "") echo "${AS_ID:-1000}" ;; *) exit 1 ;; esac',
            "runuser": '#!/bin/sh\necho "as $2"; shift 3; exec "$@"',
        }
        for name, script in programs.items():
            stand_in(folder / "bin", name, script, monkeypatch)
        monkeypatch.delenv("BGREF_HOME")
        self.env = {"CALLS": str(self.log), "SUDO_USER": "pi", "BGREF_PYTHON": "python3"}

    def run(self, *command, **env):
        env = os.environ | self.env | env
        return subprocess.run(command, env=env, capture_output=True, text=True, check=False)

    def install(self, *options, **env):
        return self.run("sh", ROOT / "install/install.sh", "--root", self.root, *options, **env)

    def files(self):
        return {str(path.relative_to(self.root)) for path in self.root.rglob("*") if path.is_file()}


@pytest.fixture
def pi(tmp_path, monkeypatch):
    return Pi(tmp_path, monkeypatch)


@pytest.mark.parametrize("release", ["bookworm", "trixie"])
def test_it_keeps_apts_numpy_tests_the_import_and_starts_the_service(pi, release):
    (pi.root / "etc/os-release").write_text(f"VERSION_CODENAME={release}\n")
    assert pi.install().returncode == 0
    calls = pi.log.read_text()
    steps = "python3-picamera2", "--system-site-packages", "numpy==1.24.2", "import picamera2"
    places = [calls.index(step) for step in (*steps, "enable bgref", "restart bgref")]
    assert places == sorted(places)
    unit = pi.unit.read_text().splitlines()
    wanted = "User=pi", "SupplementaryGroups=video gpio audio", f"WorkingDirectory={pi.home}"
    assert {*wanted, "Type=notify", "WatchdogSec=30", "Restart=always"} <= set(unit)
    assert 'user === "pi"' in (pi.root / "etc/polkit-1/rules.d/50-bgref.rules").read_text()


def test_it_brings_gnu_backgammon_and_with_one_option_the_clearer_voice(pi):
    assert f"{pi.home} voice" not in pi.install().stdout
    assert "gnubg" in pi.log.read_text().split()
    assert f"{pi.home} voice" in pi.install("--piper").stdout
    assert "piper-tts" in pi.log.read_text()


def test_a_shell_sees_the_services_home_and_never_as_root(pi):
    pi.install()
    command = pi.root / "usr/local/bin/bgref"
    assert pi.run(command, "games").stdout == f"{pi.home} games\n"
    assert pi.run(command, "games", AS_ID="0").stdout == f"as pi\n{pi.home} games\n"


def test_root_keeps_its_rights_for_a_backup_and_restores_with_the_service_stopped(pi):
    pi.install()
    command = pi.root / "usr/local/bin/bgref"
    pi.log.write_text("")
    assert pi.run(command, "backup", "b.zip", AS_ID="0").stdout == f"{pi.home} backup b.zip\n"
    assert pi.log.read_text() == ""
    assert pi.run(command, "restore", "b.zip", AS_ID="0").stdout == f"{pi.home} restore b.zip\n"
    assert pi.log.read_text().split("\n")[1:3] == [
        "systemctl stop bgref.service",
        "systemctl start bgref.service",
    ]


def test_installing_twice_and_undoing_it_keep_the_games_and_the_settings(pi):
    pi.install()
    for name in "games.db", "settings.toml":
        (pi.home / name).write_text("mine")
    count, unit = len(pi.files()), pi.unit.read_text()
    assert pi.install(SUDO_USER="another").returncode == 0
    assert (len(pi.files()), pi.unit.read_text()) == (count, unit)
    for _ in range(2):
        assert pi.install("--uninstall").returncode == 0
    assert pi.files() == {"etc/os-release", "var/lib/bgref/games.db", "var/lib/bgref/settings.toml"}
    assert (pi.home / "settings.toml").read_text() == "mine"
    assert "disable --now bgref" in pi.log.read_text()


@pytest.mark.parametrize("step", ["*pip install*", "*import cv2*", "*/opt/*import picamera2"])
def test_an_update_that_fails_shows_why_and_leaves_the_working_version(pi, step):
    pi.install()
    before = pi.files()
    done = pi.install(FAILING=step)
    assert done.returncode == 1
    assert "numpy.dtype size changed" in done.stderr
    assert pi.files() == before
    assert pi.run(pi.root / "usr/local/bin/bgref").returncode == 0


def test_a_picamera2_that_the_system_broke_is_a_warning(pi):
    done = pi.install(FAILING="*import picamera2")
    assert done.returncode == 0
    assert "only a USB webcam" in done.stderr


@pytest.mark.parametrize(
    ("options", "env", "named"),
    [
        ((), {"ARCHITECTURE": "armhf"}, "64-bit"),
        ((), {"SUDO_USER": ""}, "--user NAME"),
        (("--user", "ghost"), {}, "no user 'ghost'"),
        (("--user", "a|b"), {}, "not a plain user name"),
        (("--force",), {}, "unknown option"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(pi, options, env, named):
    done = pi.install(*options, **env)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert named in done.stderr
    assert (pi.files(), pi.log.read_text()) == ({"etc/os-release"}, "")


def test_an_older_release_is_refused(pi):
    (pi.root / "etc/os-release").write_text("VERSION_CODENAME=bullseye\n")
    assert "this is 'bullseye'" in pi.install().stderr


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd-analyze is absent")
def test_systemd_accepts_the_unit(pi):
    pi.install()
    done = pi.run("systemd-analyze", "verify", pi.unit)
    assert done.returncode == 0
    assert "bgref" not in done.stdout + done.stderr


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="shellcheck is absent")
def test_shellcheck_has_no_complaint():
    assert subprocess.run(["shellcheck", *ROOT.glob("install/*.sh")], check=False).returncode == 0


def test_the_wiring_picture_is_current():
    drawn = runpy.run_path(str(ROOT / "docs/draw_wiring.py"))["draw"]()
    stored = (ROOT / "docs/wiring.svg").read_text(encoding="utf-8")
    assert drawn == stored, "run: python docs/draw_wiring.py"
