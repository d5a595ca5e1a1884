"""Starts `bgref demo` on a free port of this machine, and asks its page for the table's state."""

import json
import os
import socket
import subprocess
import time
import urllib.error
import urllib.request

with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]
key = "a-key-for-this-check"
command = ["bgref", "demo", "--host", "127.0.0.1", "--port", str(port)]
request = urllib.request.Request(
    f"http://127.0.0.1:{port}/api/state", headers={"Authorization": f"Bearer {key}"}
)
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
with subprocess.Popen(command, env=os.environ | {"BGREF_KEY": key}, **quiet) as demo:
    try:
        for _ in range(300):
            try:
                assert json.load(direct.open(request, timeout=30))
                break
            except urllib.error.HTTPError:
                raise
            except OSError:
                time.sleep(0.2)
        else:
            raise SystemExit("FAILED: the demo's page does not answer")
    finally:
        demo.terminate()
