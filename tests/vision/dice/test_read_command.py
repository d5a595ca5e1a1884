import json

import cv2
import pytest

from benchmarks.altered_photos import alterations
from companion.cli.main import main
from companion.perception.locating import locate
from tests.shared import SHARED, needs_shared
from tests.vision.dice.tables import LOOK, cube_at, die_on_a_checker, picture, placement
from vision.dice import read_pieces

CORNERS = "--corners=" + ",".join(map(str, placement().corners.ravel()))


@pytest.fixture
def photo(tmp_path):
    solids = die_on_a_checker(2), LOOK.die(5, (3, 2), 1), cube_at(4, (0, 2))
    cv2.imwrite(str(tmp_path / "a.png"), picture(*solids))
    return tmp_path / "a.png"


def test_json_has_the_dice_and_the_cube(photo, capsys):
    assert main(["read", str(photo), "--json", CORNERS]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["dice"], answer["unsure_dice"]) == ([5, 2], [1])
    assert (answer["cube"], answer["unsure_cube"]) == (4, False)


def test_words_and_the_drawing_show_them(photo, capsys):
    drawing = photo.with_name("seen.png")
    assert main(["read", str(photo), CORNERS, "--draw", str(drawing)]) == 0
    assert capsys.readouterr().out.splitlines()[-2:] == ["  dice     5, 2 (unsure)", "  cube     4"]
    x, y = map(round, read_pieces(cv2.imread(str(photo)), placement()).cube.centre)
    around = cv2.imread(str(drawing))[y - 50 : y + 50, x - 50 : x + 50]
    assert (around == (255, 0, 255)).all(-1).sum() > 200


@needs_shared
@pytest.mark.slow
def test_real_photos(capsys):
    folder = SHARED / "dice"
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    main(["read", "--json", *(str(folder / it.get("file", f"{it['id']}.jpg")) for it in labels)])
    pairs = list(zip(labels, map(json.loads, capsys.readouterr().out.splitlines()), strict=True))
    dice = [sorted(label["dice"]) == sorted(answer["dice"]) for label, answer in pairs]
    cubes = [label["cube"] == answer["cube"] for label, answer in pairs if label["cube"]]
    assert sum(dice) >= len(dice) - 1
    assert sum(cubes) >= len(cubes) - 1


@needs_shared
@pytest.mark.slow
def test_a_clasp_in_the_dark_does_not_make_the_cube_one_of_two_numeral_dice():
    photo = cv2.imread(str(SHARED / "photos" / "greyfelt-01.jpg"))
    dark = dict(alterations(photo, locate(photo, None).placement))["dark and noisy"]
    assert read_pieces(*dark).cube.face == 2
