import json
import resource
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

from companion.cli.main import main
from tests.companion.perception.boards import BOTTOM, CORNERS, START_JPG, TOP, start_picture
from vision.board.geometry import homography, project

GIVEN = "--corners=" + ",".join(map(str, CORNERS.ravel()))


@pytest.fixture
def read(capsys):
    def run(*arguments):
        status = main(["read", "--json", *map(str, arguments)])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def assert_start_position(answer, corners=CORNERS, within=10):
    first = np.array(answer["corners"][0])
    turned = np.linalg.norm(first - corners[2]) < np.linalg.norm(first - corners[0])
    assert (answer["top"] + answer["bottom"])[:: -1 if turned else 1] == TOP + BOTTOM
    assert answer["bar"] == [0, 0]
    assert np.roll(answer["corners"], 2 * turned, 0) == pytest.approx(corners, abs=within)


def saved(tmp_path, picture, name="photo.png"):
    cv2.imwrite(str(tmp_path / name), picture)
    return tmp_path / name


@pytest.mark.parametrize("corners", [(), (GIVEN,)])
def test_reads_the_start_position(read, corners):
    status, (answer,), _ = read(START_JPG, *corners)
    assert status == 0
    assert_start_position(answer)
    assert answer["unsure"] == []


@pytest.mark.parametrize(
    ("degrees", "tilt", "size"),
    [(90, 0, 1), (137, 20, 1), (200, 45, 1), (310, 30, 0.6), (15, 0, 0.55)],
)
def test_finds_the_board_turned_tilted_and_small(read, tmp_path, degrees, tilt, size):
    turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]
    flat = (CORNERS - CORNERS.mean(0)) @ turn.T
    depth = 1 - flat[:, 1:] * np.sin(np.radians(tilt)) / 1100
    corners = flat * (1, np.cos(np.radians(tilt))) / depth * size + (750, 600)
    motion = homography(CORNERS, corners)
    photo = cv2.warpPerspective(start_picture(), motion, (1600, 1200), borderValue=(90, 110, 130))
    _, (answer,), _ = read(saved(tmp_path, photo))
    assert_start_position(answer, project(motion, CORNERS), within=14)


@pytest.mark.slow
def test_reads_a_48_megapixel_photo_the_way_its_exif_turns_it(read, tmp_path):
    large = cv2.resize(start_picture()[:, 160:1120], (8000, 6000))
    exif = Image.Exif()
    exif[0x0112] = 6
    stored = cv2.cvtColor(cv2.rotate(large, cv2.ROTATE_90_COUNTERCLOCKWISE), cv2.COLOR_BGR2RGB)
    Image.fromarray(stored).save(tmp_path / "phone.JPG", "JPEG", exif=exif)
    _, (answer,), _ = read(tmp_path / "phone.JPG")
    assert_start_position(answer, (CORNERS - (160, 0)) * 6000 / 720, within=80)


@pytest.mark.parametrize(
    "recode",
    [
        lambda picture: cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA),
        lambda picture: picture.astype(np.uint16) * 257,
        lambda picture: cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY),
        lambda picture: cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.uint16) * 257,
    ],
    ids=["alpha", "16 bits", "grey", "16 bits of grey"],
)
def test_reads_every_kind_of_png(read, tmp_path, recode):
    _, (answer,), _ = read(saved(tmp_path, recode(start_picture())))
    assert_start_position(answer)


@pytest.mark.parametrize("kind", ["HEIF", "AVIF"])
def test_reads_a_phones_photo_the_way_it_was_held(read, tmp_path, kind):
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[0x0112] = 6
    stored = cv2.rotate(start_picture()[:, 200:1000], cv2.ROTATE_90_COUNTERCLOCKWISE)
    quick = {"HEIF": {"enc_params": {"preset": "ultrafast"}}, "AVIF": {"speed": 10}}[kind]
    photo = tmp_path / "IMG_0001.HEIC"
    Image.fromarray(stored[..., ::-1]).save(photo, kind, exif=exif.tobytes(), **quick)
    _, (answer,), _ = read(photo)
    assert_start_position(answer, CORNERS - (200, 0))

    photo.write_bytes(photo.read_bytes()[:5000])
    status, _, error = read(photo)
    assert (status, len(error.splitlines())) == (2, 1)
    assert "cut short" in error


def png(picture):
    return cv2.imencode(".png", picture)[1].tobytes()


def huge_png():
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = struct.pack(">IIBBBBB", 30_000, 30_000, 1, 0, 0, 0, 0)
    pixels = zlib.compress(bytes(3751 * 30_000), 1)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


def chessboard():
    squares = (np.indices((8, 8)).sum(0) % 2 * 190 + 40).astype(np.uint8)
    return png(np.pad(squares.repeat(80, 0).repeat(80, 1), 60, constant_values=120))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bytes, "is empty"),
        (lambda: START_JPG.read_bytes()[:60_000], "cut short"),
        (lambda: png(start_picture())[:200_000], "cut short"),
        (lambda: b"a shopping list", "is not a picture"),
        (lambda: png(np.zeros((720, 1280, 3), np.uint8)), "too dark"),
        (chessboard, "no backgammon board"),
        (lambda: png(np.zeros((2, 2, 3), np.uint8)), "too small"),
        (huge_png, "limit is 110 megapixels"),
    ],
)
def test_a_bad_picture_gets_one_line_within_2_gb(tmp_path, content, cause):
    (tmp_path / "photo.jpg").write_bytes(content())
    done = subprocess.run(
        [sys.executable, "-m", "companion", "read", tmp_path / "photo.jpg"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)),
    )
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        ("1,2,3", "eight numbers"),
        ("a,b,c,d,e,f,g,h", "eight numbers"),
        ("nan,77,929,104,921,643,278,624", "outside"),
        ("311,77,9290,104,921,643,278,624", "outside"),
        ("311,77,921,643,929,104,278,624", "clockwise"),
        ("0,0,0,0,0,0,0,0", "clockwise"),
        ("10,10,20,10,20,20,10,20", "too little"),
        ("1080,100,1270,100,1270,400,1080,400", "no backgammon board"),
    ],
)
def test_bad_corners_are_named(read, corners, cause):
    status, _, error = read(START_JPG, f"--corners={corners}")
    assert status == 2
    assert cause in error
    assert len(error.splitlines()) == 1


def test_one_bad_image_does_not_stop_the_rest(read, tmp_path):
    status, (missing, answer), _ = read(tmp_path / "gone.jpg", START_JPG)
    assert status == 2
    assert "No such file" in missing["error"]
    assert_start_position(answer)


def test_draws_on_a_copy_and_answers_in_words(tmp_path, capsys):
    assert main(["read", str(START_JPG), "--draw", str(tmp_path / "seen.png")]) == 0
    assert "5L . . . 3D . | 5D . . . . 2L" in " ".join(capsys.readouterr().out.split())
    changed = (cv2.imread(str(tmp_path / "seen.png")) != start_picture()).any(2)
    assert changed[100:600, 320:900].mean() > 0.01
    assert not changed[:, 1100:].any()


def test_output_that_cannot_be_written_is_named():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "companion", "read", START_JPG]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "bgref: output: No space left on device\n")
