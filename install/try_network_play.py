"""Runs `bgref play` on a network camera that shows a picture: `try_network_play.py PICTURE`.

It waits until the page says that the board is seen, presses the space bar, and tries the lock.
"""

import contextlib
import json
import os
import runpy
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import cv2

KEY = "a-key-for-this-check"
BGREF = [sys.executable, "-m", "companion"]
cameras = runpy.run_path(str(Path(__file__).parents[1] / "tests/hardware/network_cameras.py"))
with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]


def wait_for(key: str) -> None:
    request = urllib.request.Request(f"http://127.0.0.1:{port}/api/state")
    request.add_header("Authorization", f"Bearer {KEY}")
    direct, state = urllib.request.build_opener(urllib.request.ProxyHandler({})), {}
    for _ in range(600):
        with contextlib.suppress(OSError):
            state = json.load(direct.open(request, timeout=30))
        if state.get(key):
            return
        time.sleep(1)
    raise SystemExit(f"FAILED: the state has no {key}: {state}")


with cameras["StreamServer"]("admin:secret") as camera:
    camera.picture = cv2.imread(sys.argv[1])
    address = f"http://admin:secret@127.0.0.1:{camera.port}/video"
    command = [*BGREF, "play", "--camera", address, "--port", str(port)]
    with subprocess.Popen(
        command, env=os.environ | {"BGREF_KEY": KEY}, stdin=subprocess.PIPE, bufsize=0
    ) as play:
        try:
            assert play.stdin
            wait_for("seen")
            play.stdin.write(b" ")  # for who starts
            wait_for("game")
            time.sleep(2)  # a quicker press would be taken for a bounce
            play.stdin.write(b" ")
            wait_for("dice")
            second = subprocess.run([*BGREF, "play", "--camera", address], capture_output=True)
            assert b"another bgref" in second.stderr, second
        finally:
            play.terminate()
print("all worked")
