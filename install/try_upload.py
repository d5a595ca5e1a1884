"""Sends a video to `bgref transcribe --page`, as its page would: `try_upload.py VIDEO`.

The match must be stored, and the copy of the video removed.
"""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from typing import Any

KEY = "a-key-for-this-check"
with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]


def ask(route: str, body: bytes | None = None) -> Any:
    headers = {"Authorization": f"Bearer {KEY}"}
    request = urllib.request.Request(f"http://127.0.0.1:{port}/api/{route}", body, headers)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return json.load(direct.open(request, timeout=300))


def wait_for(stage: str) -> None:
    status: dict[str, Any] = {}
    for _ in range(600):
        with contextlib.suppress(OSError):
            status = ask("upload")
        if status.get("stage") == stage:
            return
        if status.get("stage") == "failed":
            break
        time.sleep(1)
    raise SystemExit(f"FAILED: the upload never came to {stage}: {status}")


video = Path(sys.argv[1]).read_bytes()
command = [sys.executable, "-m", "companion", "transcribe", "--page", "--port", str(port)]
with subprocess.Popen(command, env=os.environ | {"BGREF_KEY": KEY}) as page:
    try:
        wait_for("none")
        part = {"name": "con.Åse: 1?.mp4", "size": len(video), "mark": "1"}
        upload = ask("upload", json.dumps({"parts": [part]}).encode())["id"]
        for offset in range(0, len(video), 2**20):
            ask(f"upload/piece?id={upload}&part=0&offset={offset}", video[offset : offset + 2**20])
        wait_for("checking")
        assert ask("transcript/finish", b"{}")["games"]
        assert not any(Path(os.environ["BGREF_HOME"], "uploads").iterdir())
    finally:
        page.terminate()
print("all worked")
