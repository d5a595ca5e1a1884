"""The dice and the cube of one photo as JSON, in words, and drawn on the photo."""

from typing import Any

import cv2

from companion.perception.contract import Frame
from vision.dice import Piece, Pieces

_SURE, _UNSURE = (255, 0, 255), (0, 190, 255)


def _highest_first(pieces: Pieces) -> list[Piece]:
    return sorted(pieces.dice, key=lambda die: -(die.face or 0))


def dice_answer(pieces: Pieces) -> dict[str, Any]:
    dice, cube = _highest_first(pieces), pieces.cube
    return {
        "dice": [die.face for die in dice],
        "cube": cube.face if cube else None,
        "unsure_dice": [index for index, die in enumerate(dice) if not die.is_sure],
        "unsure_cube": bool(cube and cube.face and not cube.is_sure),
    }


def dice_in_words(answer: dict[str, Any]) -> str:
    """Two lines for what `dice_answer` gave."""

    def number(face: int, unsure: bool) -> str:
        return f"{face} (unsure)" if unsure else str(face)

    dice = [number(face, at in answer["unsure_dice"]) for at, face in enumerate(answer["dice"])]
    cube = number(answer["cube"], answer["unsure_cube"]) if answer["cube"] else "no number in view"
    return f"  dice     {', '.join(dice) or 'none on the playing area'}\n  cube     {cube}"


def draw_dice(drawn: Frame, pieces: Pieces) -> Frame:
    """Draws a square around each die and the cube, with its number, and returns `drawn`."""
    for piece in (*pieces.dice, *filter(None, [pieces.cube])):
        (x, y), reach = piece.centre, 0.85 * piece.size
        left, top, right, bottom = map(round, (x - reach, y - reach, x + reach, y + reach))
        colour, line = _SURE if piece.is_sure else _UNSURE, max(round(piece.size / 14), 1)
        cv2.rectangle(drawn, (left, top), (right, bottom), colour, line)
        label = f"{piece.face or ''}{'' if piece.is_sure else '?'}"
        corner, font, scale = (left, top - 2 * line), cv2.FONT_HERSHEY_SIMPLEX, piece.size / 30
        for ink, width in (((0, 0, 0), 3 * line), (colour, line)):
            cv2.putText(drawn, label, corner, font, scale, ink, width, cv2.LINE_AA)
    return drawn
