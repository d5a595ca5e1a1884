"""`bgref read`: reads the checkers, dice and cube in photos, with no calibration and no game."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.perception.contract import Corners
from companion.perception.dice_report import dice_answer, dice_in_words, draw_dice
from companion.perception.drawing import draw_reading
from companion.perception.locating import add_corners_option, locate, parse_corners
from companion.perception.pictures import load_picture
from companion.system.errors import BadInput
from vision.checkers.doubts import unsure_places
from vision.checkers.photo import read_photo
from vision.checkers.places import BAR, COLUMNS
from vision.checkers.reading import Reading
from vision.dice import read_pieces, with_checkers_under


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("images", nargs="+", type=Path, metavar="IMAGE")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")
    add_corners_option(parser)
    parser.add_argument(
        "--draw", type=Path, metavar="FILE", help="save the photo with what was seen drawn on it"
    )


def _answer(reading: Reading) -> dict[str, Any]:
    counts = reading.counts
    points = reading.signed_counts.tolist()
    return {
        "corners": reading.view.placement.corners.round(1).tolist(),
        "top": points[:COLUMNS],
        "bottom": points[COLUMNS:BAR],
        "bar": counts[BAR].tolist(),
        "mixed": np.flatnonzero(counts[:BAR].min(1)).tolist(),
        "unsure": unsure_places(reading),
    }


def _place_name(place: int) -> str:
    row, column = divmod(place, COLUMNS)
    return "the bar" if place == BAR else f"{('top', 'bottom')[row]} {column + 1}"


def _in_words(image: Path, answer: dict[str, Any]) -> str:
    def row(counts: list[int]) -> str:
        cells = [f"{abs(n)}{'L' if n > 0 else 'D'}" if n else "." for n in counts]
        return " ".join(f"{cell:>3}" for cell in (*cells[:6], "|", *cells[6:]))

    light, dark = answer["bar"]
    unsure = ", ".join(map(_place_name, answer["unsure"]))
    return (
        f"{image} (L light, D dark)\n  top    {row(answer['top'])}\n"
        f"  bottom {row(answer['bottom'])}\n  bar      {light} light, {dark} dark"
        + (f"\n  unsure   {unsure} (counted from the left)" if unsure else "")
        + f"\n{dice_in_words(answer)}"
    )


def _read(image: Path, corners: Corners | None, drawing: Path | None) -> dict[str, Any]:
    frame = load_picture(image)
    try:
        reading = read_photo(frame, locate(frame, corners))
    except BadInput as error:
        raise BadInput(f"{image}: {error}") from error
    pieces = with_checkers_under(read_pieces(frame, reading.view.placement), reading.view)
    if drawing:
        drawn = draw_dice(draw_reading(frame, reading), pieces)
        try:
            drawing.write_bytes(cv2.imencode(drawing.suffix, drawn)[1].tobytes())
        except OSError as error:
            raise BadInput(f"cannot write {drawing}: {error.strerror}") from error
    return _answer(reading) | dice_answer(pieces)


def run(args: argparse.Namespace) -> int:
    corners = None if args.corners is None else parse_corners(args.corners)
    if args.draw and len(args.images) > 1:
        raise BadInput("--draw takes one image at a time")
    if args.draw and args.draw.suffix.lower() not in (".jpg", ".jpeg", ".png"):
        raise BadInput(f"--draw writes .jpg or .png, not {args.draw.name}")
    if args.draw and args.draw.resolve() == args.images[0].resolve():
        raise BadInput("--draw would overwrite the photo itself")
    status = 0
    for image in args.images:
        try:
            answer = _read(image, corners, args.draw)
        except BadInput as error:
            print(f"bgref: {error}", file=sys.stderr)
            if args.json:
                print(json.dumps({"error": str(error)}), flush=True)
            status = 2
        else:
            print(json.dumps(answer) if args.json else _in_words(image, answer), flush=True)
    return status
