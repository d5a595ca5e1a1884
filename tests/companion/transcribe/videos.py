"""Video files as phones make them, written from pictures."""

from fractions import Fraction
from importlib.resources import files
from pathlib import Path

import av
import numpy as np

DEMO = Path(str(files("companion.replay") / "demo_thrown" / "video.mp4"))
TICK = Fraction(1, 600)
GRADE = {"libx264": {"preset": "ultrafast"}, "libx265": {"x265-params": "log-level=none:pools=1"}}


def write_video(path, shots, *, codec="libx264", rate=10, rotation=0, transfer=None, **options):
    """`shots` are (seconds, picture). With `transfer` the pictures are taken for an HDR signal."""
    layout = {"movflags": "faststart"} if options.pop("index_first", False) else {}
    with av.open(str(path), "w", options=layout) as container:
        stream = None
        for t, picture in shots:
            if stream is None:
                stream = container.add_stream(codec, rate, GRADE[codec] | options)
                stream.height, stream.width = picture.shape[:2]
                stream.codec_context.time_base, stream.thread_count = TICK, 1
                if rotation:
                    stream.set_display_rotation(rotation)
                if transfer:
                    stream.pix_fmt, stream.codec_context.color_trc = "yuv420p10le", transfer
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), "bgr24")
            frame.pts, frame.time_base = round(t / TICK), TICK
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path
