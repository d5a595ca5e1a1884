"""What each language needs beyond its phrases: cases, genders, named rolls and capitals."""

# ruff: noqa: RUF001 (Turkish has a dotless i)

import pytest

from companion.cli.main import main
from companion.game import Cue, Say
from companion.speech import Book, first_telling, language_code, languages, word
from companion.speech.book import load
from referee import BACKGAMMON, Side, judge
from referee.rules.position import START
from tests.referee.rules.boards import played


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("de", "Weiß, dreizehn nach neun sind vier. Du hast eine Drei."),
        ("el", "Άσπρα: δεκατρία στο εννιά είναι τέσσερα. Έχεις τριάρι."),
        ("es", "Blancas, trece a nueve son cuatro. Tienes un tres."),
        ("fr", "Blanc, treize vers neuf fait quatre. Tu as un trois."),
        ("tr", "Beyaz, on üçten dokuza dört eder. Zarın üç."),
    ],
)
def test_a_miscount_is_told_in_each_language(language, words):
    ruling = judge(BACKGAMMON, START, Side.LIGHT, (3, 1), played(START, "13/9 6/5"))
    assert first_telling(ruling, language) == words


@pytest.mark.parametrize(
    ("language", "dice", "words"),
    [
        ("tr", (5, 6), "şeş beş"),
        ("tr", (6, 6), "düşeş"),
        ("el", (1, 2), "ασσόδυο"),
        ("el", (6, 5), "έξι πέντε"),
        ("de", (6, 6), "Sechserpasch"),
    ],
)
def test_a_roll_goes_by_its_name_where_it_has_one(language, dice, words):
    assert Book(language).roll(dice) == words


@pytest.mark.parametrize("language", languages())
def test_no_two_rolls_sound_alike(language):
    assert len({Book(language).roll((a, b)) for a in range(1, 7) for b in range(1, 7)}) == 21


@pytest.mark.parametrize(
    ("language", "key", "count", "words"),
    [
        ("el", "points", 3, "τρεις πόντοι"),
        ("el", "minutes", 3, "τρία λεπτά"),
        ("es", "points", 21, "veintiún puntos"),
        ("es", "points", 25, "25 puntos"),
        ("fr", "minutes", 1, "une minute"),
        ("fr", "points", 0, "zéro point"),
    ],
)
def test_a_number_agrees_with_what_it_counts(language, key, count, words):
    assert Book(language).counted(f"words.{key}", count) == words


def test_a_phrase_takes_the_case_that_its_sentence_needs():
    won = Say(Cue.WON, {"player": Side.DARK, "points": 1})
    assert word(won, "de") == "Schwarz gewinnt einen Punkt."


@pytest.mark.parametrize("case", ["ablative", "dative", "locative"])
def test_every_point_has_its_turkish_cases(case):
    assert all(f"forms.{case}.{Book('tr').number(point)}" in load("tr") for point in range(1, 25))


def test_a_capital_is_the_languages_own():
    assert Book("tr").capitalised("iki bir. ışık") == "İki bir. Işık"
    assert Book("de").capitalised("ich") == "Ich"
    assert Book("el").capitalised("ένα. άσο") == "Ένα. Άσο"


@pytest.mark.parametrize("language", languages())
def test_the_first_words_on_an_irregularity_are_at_most_16(language):
    cues = [key for key in load("en") if key.startswith("cue.void-")]
    cues += ["cue.wrong-number", "cue.thrown-again", "cue.early-throw", "cue.fits-no-roll"]
    book = Book(language)
    facts = {"player": "Ann", "opponent": "Bo", "cube": "4", "roll": book.roll((2, 1))}
    assert [key for key in cues if len(book.text(key, **facts).split()) > 16] == []


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("de", ["DE", "de-AT", "de_CH.UTF-8", " German ", "deutsch"]),
        ("el", ["el-GR", "Greek", "Ελληνικά", "ΕΛΛΗΝΙΚΑ"]),
        ("es", ["es-419", "Español", "espanol"]),
        ("fr", ["fr_CA", "FRANÇAIS", "french"]),
        ("nb", ["no", "nn-NO", "Norwegian", "norsk", "Bokmål"]),
        ("tr", ["TR-tr", "Türkçe", "TURKISH", "TURKİSH"]),
    ],
)
def test_a_language_is_found_however_it_is_written(code, spellings):
    assert {language_code(written) for written in spellings} == {code}


@pytest.mark.parametrize("written", ["", "-", "it", "da-DE", "Klingon"])
def test_an_option_refuses_a_language_that_there_is_no_file_for(written, capsys):
    assert main(["judge", f"--language={written}"]) == 2
    assert "invalid choice" in capsys.readouterr().err
