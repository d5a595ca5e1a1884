"""Chromium as a phone, with a file for its camera. It reaches this machine as box.local."""

import contextlib
import shutil


@contextlib.contextmanager
def fake_phone(chromium, mjpeg):
    """Answers a page. Chromium plays the file's JPEGs at 30 a second, round and round."""
    options = [
        "--host-resolver-rules=MAP box.local 127.0.0.1",
        "--no-proxy-server",
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={mjpeg}",
    ]
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    with contextlib.closing(chromium.launch(executable_path=program, args=options)) as browser:
        screen = {"viewport": {"width": 390, "height": 740}, "is_mobile": True, "has_touch": True}
        yield browser.new_page(locale="en-GB", ignore_https_errors=True, **screen)
