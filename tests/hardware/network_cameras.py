"""Stand-ins for network cameras on this machine: MJPEG over HTTP, and H.264 over RTSP."""

import base64
import contextlib
import itertools
import socketserver
import struct
import threading
import time

import av
import cv2
import numpy as np

RATE = 25
SDP = b"v=0\r\ns=-\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:v\r\n"


class StreamServer(socketserver.ThreadingTCPServer):
    """Streams `picture` at /video. While `sending` is clear, frames pile up as on a bad link."""

    daemon_threads = True

    def __init__(self, login=None):
        super().__init__(("127.0.0.1", 0), _Camera)
        self.login, self.port = login, self.server_address[1]
        self.picture = np.zeros((48, 64, 3), np.uint8)
        self.picture[:, 32:] = 40, 120, 220
        self.is_on, self.sending = True, threading.Event()
        self.sending.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.is_on = False
        self.sending.set()
        self.shutdown()
        self.server_close()


class _Camera(socketserver.StreamRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError):
            while self.server.is_on and (request := self.rfile.readline().decode().split()):
                lines = iter(lambda: self.rfile.readline().decode().strip(), "")
                self._answer(*request, dict(line.split(": ", 1) for line in lines))

    def _answer(self, method, path, version, headers):
        def reply(status, *lines, body=b""):
            head = [f"{version} {status}", f"CSeq: {headers.get('CSeq')}", *lines]
            head += [f"Content-Length: {len(body)}"] if body else []
            self.wfile.write("\r\n".join([*head, "", ""]).encode() + body)

        login = self.server.login
        wanted = login and f"Basic {base64.b64encode(login.encode()).decode()}"
        if wanted and headers.get("Authorization") != wanted:
            reply("401 Unauthorized", 'WWW-Authenticate: Basic realm="camera"', body=b"no")
        elif path.endswith(".jpg"):
            reply("200 OK", "Content-Type: image/jpeg", body=_jpeg(self.server.picture))
        elif "/video" not in path:
            reply("200 OK", "Content-Type: text/html", body=b"<html>My camera</html>")
        elif method == "GET":
            reply("200 OK", "Content-Type: multipart/x-mixed-replace; boundary=next")
            self._send(_mjpeg)
        else:
            transport = "Transport: RTP/AVP/TCP;unicast;interleaved=0-1"
            reply("200 OK", "Session: 1", transport, body=SDP if method == "DESCRIBE" else b"")
            if method == "PLAY":
                self._send(_H264(self.server.picture).packets)

    def _send(self, encode):
        began, waiting = time.monotonic(), b""
        for number in itertools.count():
            time.sleep(max(0, began + number / RATE - time.monotonic()))
            if not self.server.is_on:
                raise ConnectionError
            waiting += encode(self.server.picture, number)
            if self.server.sending.is_set():
                self.wfile.write(waiting)
                waiting = b""


def _jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def _mjpeg(picture, number):
    picture = picture.copy()
    picture[:8, :8] = number * 8 % 256  # a sensor's noise
    jpeg = _jpeg(picture)
    return b"--next\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (
        len(jpeg),
        jpeg,
    )


class _H264:
    def __init__(self, picture):
        self._sequence = itertools.count()
        self._codec = codec = av.CodecContext.create("libx264", "w")
        codec.height, codec.width = picture.shape[:2]
        codec.pix_fmt, codec.gop_size, codec.framerate = "yuv420p", RATE, RATE
        codec.options = {"preset": "ultrafast", "tune": "zerolatency", "threads": "1"}

    def packets(self, picture, number):
        """One RTP packet for each of the frame's units."""
        frame = av.VideoFrame.from_ndarray(picture, format="bgr24")
        frame.pts = number
        units = b"".join(map(bytes, self._codec.encode(frame))).split(b"\0\0\1")[1:]
        data = b""
        for unit in units:
            kind, stamp = 96 | 128 * (unit is units[-1]), number * 90000 // RATE
            rtp = struct.pack(">BBHII", 128, kind, next(self._sequence), stamp, 1)
            rtp += unit.rstrip(b"\0")
            data += struct.pack(">cBH", b"$", 0, len(rtp)) + rtp
        return data
