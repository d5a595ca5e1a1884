"""Passes one picture through each installed codec. Their wheels differ between machines."""

import tempfile
from pathlib import Path

import cv2
import numpy as np
import pillow_heif

from companion.perception.pictures import load_picture
from hardware.cameras.film import Film, FilmWriter
from hardware.cameras.frames import Shot
from hardware.cameras.mjpeg import MjpegDecoder


def main() -> None:
    picture = np.full((96, 128, 3), (40, 120, 200), np.uint8)
    jpeg = cv2.imencode(".jpg", picture)[1].tobytes()
    with tempfile.TemporaryDirectory() as scratch:
        video, photo = Path(scratch, "video.mp4"), Path(scratch, "photo.heic")
        writer = FilmWriter(video)
        writer.write(Shot(0, picture))
        writer.close()
        pillow_heif.from_bytes("BGR", (128, 96), picture.tobytes()).save(photo)
        shot = Film(video).read()
        copies = {
            "webcam": MjpegDecoder().decode(jpeg),
            "recording": shot.frame if shot else None,
            "HEIC": load_picture(photo),
        }
    wrong = [name for name, c in copies.items() if c is None or cv2.absdiff(c, picture).max() > 8]
    print(f"wrong: {', '.join(wrong)}" if wrong else "all alike")


if __name__ == "__main__":
    main()
