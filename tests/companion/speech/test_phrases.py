"""The phrase files, and the sentences that are built from them."""

import ast
import random
import re
import tomllib
from itertools import cycle

import pytest

from calibration.framing import Advice
from companion.game import Cue, Say
from companion.runtime.box_actions import spoken_address
from companion.speech import Book, book, languages, word, word_ruling
from companion.system.errors import BadInput
from referee.match import Reason
from referee.rules.faults import judge
from referee.rules.plays import legal_results
from referee.rules.position import Side
from referee.rules.ruling import Fault
from referee.rules.variants import ACEY_DEUCEY, BACKGAMMON
from simulation.players import DARK, LIGHT, moved


def shape(value):
    """Its keys, lengths and placeholders, without its words or its plural forms."""
    if isinstance(value, dict) and not value.keys() <= book.PLURAL_FORMS:
        return {key: shape(inner) for key, inner in value.items()}
    return (
        len(value) if isinstance(value, list) else set(re.findall(r"{(\w*)(?::\w+)?}", str(value)))
    )


def phrase_file(language):
    return tomllib.loads((book.FOLDER / f"{language}.toml").read_text("utf-8"))


@pytest.mark.parametrize("language", [each for each in languages() if each != "en"])
def test_every_language_has_the_same_keys_and_placeholders(language):
    own, english = shape(phrase_file(language)), shape(phrase_file("en"))
    causes, english_causes = own.pop("cause"), english.pop("cause")
    own.pop("forms", None)
    assert own.pop("rolls", {}).keys() <= {f"{a}-{b}" for a in range(7) for b in range(1, a + 1)}
    assert own | {"browser-codes": 1} == english
    assert causes.keys() == english_causes.keys()
    assert all(blanks <= english_causes[key] for key, blanks in causes.items())


def test_there_is_a_phrase_for_everything_that_can_be_said():
    english = phrase_file("en")
    assert {*Cue} <= english["cue"].keys()
    assert {*Advice} == english["advice"].keys()
    assert {*Reason} <= english["reason"].keys()


def test_each_cause_is_still_worded_as_the_code_raises_it():
    packages = (book.FOLDER.parents[1] / name for name in ("referee", "calibration", "companion"))
    files = [file for package in packages for file in package.rglob("*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    texts = "\n".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))
    causes = phrase_file("en")["cause"].items()
    pieces = [(key, piece) for key, cause in causes for piece in re.split(r"{\w+}", cause)]
    assert {key for key, piece in pieces if piece not in texts} == set()


def test_a_further_language_is_one_file_and_falls_back_on_english(tmp_path, monkeypatch):
    (tmp_path / "en.toml").write_bytes((book.FOLDER / "en.toml").read_bytes())
    (tmp_path / "it.toml").write_text('[cue]\nready = "Pronto."', "utf-8-sig")
    monkeypatch.setattr(book, "FOLDER", tmp_path)
    assert word(Say(Cue.READY), "it") == "Pronto."
    assert word(Say(Cue.UNDONE), "it") == "Undone."
    assert book.load("it")["piper-voice"] == ""
    book.load.cache_clear()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[cue]\nready = "Pronto', "not TOML"),
        ('[cue]\ntook = "{giocatore}"', "cue.took has {giocatore}"),
        ('[cue]\ncube-set = "{cube:plural}"', "cue.cube-set has .* no .forms.plural"),
        ('[forms.a]\nb = "c"\n[page.game]\ntitle = "{id:a}"', "page.game.title .* no forms"),
    ],
)
def test_a_mistake_in_a_translation_is_named(tmp_path, monkeypatch, text, cause):
    book.load("en")
    (tmp_path / "it.toml").write_text(text)
    monkeypatch.setattr(book, "FOLDER", tmp_path)
    with pytest.raises(BadInput, match=f"it.toml.*{cause}"):
        Book("it")


def test_a_language_has_its_own_plural_forms(tmp_path, monkeypatch):
    (tmp_path / "en.toml").write_bytes((book.FOLDER / "en.toml").read_bytes())
    forms = 'one = "punkt", few = "punkty", many = "punktów", other = "punktu"'
    (tmp_path / "pl.toml").write_text(f"[words]\npoints = {{ {forms} }}", "utf-8")
    monkeypatch.setattr(book, "FOLDER", tmp_path)
    said = [Book("pl").counted("words.points", count) for count in (1, 3, 5, 22)]
    assert said == ["punkt", "punkty", "punktów", "punkty"]
    assert Book("pl").counted("words.minutes", 3) == "three minutes"
    book.load.cache_clear()


@pytest.mark.parametrize("language", languages())
def test_each_place_has_a_name_of_its_own_from_either_side(language):
    words = Book(language)
    assert len({words.place(LIGHT, point) for point in range(1, 26)}) == 25
    assert all(words.place(LIGHT, p) == words.place(DARK, 25 - p) for p in range(1, 25))


def test_landmarks():
    place = Book().place
    assert place(LIGHT, 6) == "the point next to the bar in Light's home board"
    assert place(LIGHT, 7) == "the point next to the bar in Light's outer board"
    assert place(LIGHT, 24) == "the point at the edge in Dark's home board"


def test_a_name_stays_text():
    assert word(Say(Cue.NUDGE, {"player": LIGHT}), names=("{0} %s", "")).startswith("{0} %s, ")


def test_any_ruling_can_be_said_without_numbers_or_gaps():
    chance, faults, in_turn = random.Random(1), set(), cycle(languages())
    for variant in (BACKGAMMON, ACEY_DEUCEY) * 3:
        position, player = variant.start, LIGHT
        while not variant.winner(position):
            dice = chance.randint(1, 6), chance.randint(1, 6)
            result = chance.choice(legal_results(variant, position, player, dice))
            board, side = chance.choice([position, result]), chance.choice([player, *Side])
            if sources := [p for p in range(26) if board.counts(side)[p]]:
                board = moved(board, side, f"{chance.choice(sources)}/{chance.randrange(26)}")
            ruling = judge(variant, position, player, dice, board)
            faults.add(ruling.fault)
            for language in "en", next(in_turn):
                text = word_ruling(ruling, language)
                text += " " + word(Say(Cue.SUGGESTION, {"ruling": ruling}), language)
                assert text[0].isupper() and re.fullmatch(r"[^{}/]*\.", text), text
                assert not re.search(r"  | \.|-\d", text), text
            position, player = result, player.opponent
    assert len(faults & {*Fault}) >= 10


def test_an_address_is_spelled_for_the_ear():
    assert spoken_address("http://box.local:8080/", Book()) == "box dot local, port 8080"
