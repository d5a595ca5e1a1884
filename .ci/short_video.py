"""Copies a video's first seconds: `python short_video.py SOURCE TARGET`."""

import sys
from pathlib import Path

from hardware.cameras.film import Film, FilmWriter

SECONDS = 14

film, writer = Film(Path(sys.argv[1])), FilmWriter(Path(sys.argv[2]))
while (shot := film.read()) and shot.t < SECONDS:
    writer.write(shot, wait=True)
writer.close()
