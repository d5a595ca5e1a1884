import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from subprocess import DEVNULL

import pytest

from hardware import speaker, voices
from hardware.events import Spoken
from hardware.host.posix import MacOS
from hardware.speaker import Speaker
from hardware.voices import Sound, SystemVoice
from tests.hardware.helpers import eventually, stand_in

AS_WINDOWS = [sys.executable, str(Path(__file__).with_name("as_windows.py"))]
MATCH = " 1 point match\n\n Game 1\n Åse : 0      Łukasz : 0\n  1) 31: 8/5 6/5     42: 8/4 6/4\n"
SAY = """#!/bin/sh
here=$(dirname "$0")
echo "$@" > "$here/arguments"
cat > "$here/text"
while [ "$1" != -o ]; do shift; done
cp "$here/voice.wav" "$2"
"""


@pytest.fixture
def windows(tmp_path):
    """Options for a process whose output is in Windows' usual code page."""
    project = str(Path(__file__).parents[2])
    changes = {"BGREF_HOME": "home", "PYTHONIOENCODING": "cp1252", "PYTHONPATH": project}
    return {"cwd": tmp_path, "env": os.environ | changes, "encoding": "utf-8"}


@pytest.mark.slow
def test_the_main_commands_need_nothing_of_posix(windows, tmp_path):
    (tmp_path / "[club] 1.mat").write_text(MATCH, encoding="utf-8")
    commands = ["demo --fast", "import [club]*.mat", "backup b.zip", "restore b.zip", "export"]
    done = subprocess.run([*AS_WINDOWS, *commands], capture_output=True, timeout=120, **windows)
    assert done.returncode == 0, done.stderr
    assert "[RED]" in done.stdout
    assert "Łukasz : 0" in done.stdout


@pytest.mark.slow
def test_play_needs_nothing_of_posix_and_ctrl_c_ends_it_in_good_order(windows, tmp_path):
    command, log = [*AS_WINDOWS, "play --camera /no/webcam --port 0"], tmp_path / "log"
    # A background job inherits an ignored Ctrl-C.
    windows = windows | {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with (
        log.open("w") as file,
        subprocess.Popen(command, stdin=DEVNULL, stdout=file, stderr=file, **windows) as play,
    ):
        try:
            eventually(lambda: b"has not been allowed" in log.read_bytes())
            play.send_signal(signal.SIGINT)
            assert play.wait(30) == 0
        finally:
            play.kill()


def test_a_mac_speaks_with_its_own_voice(posted, tmp_path, monkeypatch):
    mac = stand_in(tmp_path / "mac", "say", SAY, monkeypatch)
    stand_in(mac, "afplay", f'#!/bin/sh\ncp "$1" {mac}/played.wav', monkeypatch)
    (mac / "voice.wav").write_bytes(Sound.tone(440, 0.5).to_wav())
    for module in speaker, voices:
        monkeypatch.setattr(module, "host", MacOS())
    with closing(Speaker(SystemVoice(), posted, language="nb")) as mouth:
        assert posted.expect(Spoken, ticket=mouth.say("-v [[Mørk]]")).heard
    assert (mac / "text").read_text(encoding="utf-8") == "-v Mørk\n"
    assert (mac / "arguments").read_text().startswith("-v Nora -r 150 ")
    assert Sound.from_wav((mac / "played.wav").read_bytes()).seconds == 0.5
