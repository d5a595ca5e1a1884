import re
from dataclasses import asdict, fields
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from companion.settings import Settings, load_settings, read_settings
from companion.settings.schema import KINDS
from companion.speech import book
from companion.system.errors import BadInput
from hardware.wiring import Wiring

ROOT = Path(__file__).parents[3]
VERSION_1 = Path(__file__).with_name("settings-v1.toml")
TEXT = VERSION_1.read_text(encoding="utf-8")


@pytest.fixture
def load(home):
    def loaded(content):
        data = content if isinstance(content, bytes) else content.encode()
        (home / "settings.toml").write_bytes(data)
        return load_settings()

    return loaded


def test_no_file_and_an_empty_file_give_the_defaults(load):
    assert load_settings() == load("") == Settings()


def test_a_file_of_version_1_is_read():
    settings = load_settings(VERSION_1)
    assert asdict(settings.game) == asdict(Settings().game) | {
        "variant": "acey-deucey",
        "opening": "play",
        "jacoby": True,
        "bear_off_as_backgammon": True,
        "never_lose_bonus": True,
    }
    assert settings.speech.piper_models == {"en": "stemmer/bjørn.onnx"}
    assert settings.pins == Wiring(4, 6, 18, 19, 20, None, None, (26, 25, 16, 13), None, 21)
    assert (settings.camera.mains_hz, settings.page.port) == (60, 8123)


@pytest.mark.parametrize(
    "names", ['["Åse", " Bo  Li"]', "[Åse, Bo Li]", "Åse, Bo Li", "Åse og Bo Li"]
)
def test_the_terms_of_a_match_as_people_type_them(load, names):
    game = load(f"[game]\nnames={names}\nmatch=5\nown_dice=true").game
    assert (game.names, game.match, game.own_dice) == (("Åse", "Bo Li"), 5, True)


SAVED = {
    **{code: TEXT.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "capital keys": re.sub(r"^\[?\w+", lambda key: key[0].upper(), TEXT, flags=re.M),
    "hyphens": TEXT.replace("focus_cm", "focus-cm"),
    "curly quotes": re.sub(r'"(.*?)"', "\u201c\\1\u201d", TEXT),
    "hard spaces": TEXT.replace(" = ", "\u00a0=\u00a0"),
    "bare words": TEXT.replace('"acey-deucey"', "Acey Deucey # ours").replace("true", "Yes"),
    "bare address": TEXT.replace('"0.0.0.0"', "0.0.0.0"),
    "quoted numbers": TEXT.replace("= 55", '= "55"').replace("= 18", '= "GPIO18"'),
    "fenced": f"```toml\n{TEXT}```",
    "end of file mark": TEXT + "\x1a",
}


@pytest.mark.parametrize("how", SAVED)
def test_it_reads_the_same_however_it_was_saved(load, how):
    assert load(SAVED[how]) == load_settings(VERSION_1)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("[speech]\nvolme = 3", 'unknown key "volme" in [speech]; the nearest is "volume"'),
        ("[speach]\nvolume = 3", 'unknown section "speach"; the nearest is [speech]'),
        ("volume = 3", '"volume" belongs under [speech]'),
        ("[game]\nlangauge = 1", 'the nearest is "language" under [speech]'),
        ("[speech]\nvolume = 140", "volume = 140 is not between 0 and 100; the nearest is 100"),
        ("[speech]\nvolume = 0.8", "the nearest whole number is 1"),
        ("[speech]\nvolume = true", "must be a whole number"),
        ("[speech]\nvolume = nan", "must be a whole number"),
        ("[speech]\nvolume = 1\nVolume = 2", "is set twice"),
        ("[game]\nvariant = 'acy-ducy'", 'the nearest is "acey-deucey"'),
        ("[game]\nnames = ['Ann']", 'as in ["Ann", "Bo"]'),
        ("[game]\nmatch = 5\nmoney = true", "does not go with game.match = 5"),
        ("[game]\njacoby = ture", "the nearest is true"),
        ("[camera]\nmains_hz = 59", "the nearest is 60"),
        ("[camera]\nsource = 'ubs'", 'the nearest is "usb"'),
        ("[pins]\nbutton = 29", "header pin 29 is GPIO 5"),
        ("[pins]\nbutton = false", "cannot be left out"),
        ("[pins]\nred = 17", "pins.green and pins.red are both on GPIO 17"),
        ("[pins]\ndie_1 = [2, 3]", "four GPIO numbers"),
        ("[page]\nport 80", 'line 2, column 6): "port 80"'),
        ("version = 2\n[future]", "format version 2, and this bgref reads 1; update bgref"),
        ("#" * 70_000, "larger than the limit of 64 KB"),
        ("{\\rtf1\\ansi", "rich text"),
        ("a = " + "[" * 9000, "not valid TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_on_one_line_and_the_file_is_untouched(load, home, content, named):
    with pytest.raises(BadInput) as refusal:
        load(content)
    assert named in str(refusal.value)
    assert "settings.toml" in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert (home / "settings.toml").read_text() == content


def test_a_further_language_is_one_phrase_file(load, tmp_path, monkeypatch, request):
    for language in "en", "nb":
        (tmp_path / f"{language}.toml").write_bytes((book.FOLDER / f"{language}.toml").read_bytes())
    (tmp_path / "pt-br.toml").touch()
    monkeypatch.setattr(book, "FOLDER", tmp_path)
    book.languages.cache_clear()
    request.addfinalizer(book.languages.cache_clear)
    for written, language in ("pt_BR", "pt-br"), ("nb_NO", "nb"), ("no", "nb"), ("en-GB", "en"):
        assert load(f"speech.language = '{written}'").speech.language == language
    with pytest.raises(BadInput, match="not one of en, nb, pt-br"):
        load("speech.language = 'de'")


def test_the_installed_box_listens_to_the_network_and_plays_on_past_a_mistake(
    load, monkeypatch, caplog
):
    assert load("").page.host == "127.0.0.1"
    monkeypatch.setenv("BGREF_APPLIANCE", "1")
    settings = load("[speech]\nvolume = 900\nwords_per_minute = 120")
    assert (settings.speech.volume, settings.speech.words_per_minute) == (80, 120)
    assert settings.page.host == "0.0.0.0"
    assert "volume = 900" in caplog.text
    settings = load("[page]\nport 80\nenabled = false\n[game]\nnames = ['Ann'")
    assert (settings.page.enabled, settings.page.port) == (False, 8080)
    assert "port 80" in caplog.text


def test_the_installed_file_and_the_docs_show_every_setting_with_its_default(load, monkeypatch):
    monkeypatch.setenv("BGREF_APPLIANCE", "1")
    template = (ROOT / "install" / "settings.toml").read_text()
    manual = (ROOT / "docs" / "reference" / "settings.md").read_text(encoding="utf-8")
    shown = re.findall(r"^# (\w+) = (.*?) *(?:#.*)?$", template, flags=re.M)
    keys = [key.name for section in fields(Settings) for key in fields(section.default_factory)]
    assert [key for key, _ in shown] == keys == [key for part in KINDS.values() for key in part]
    assert load(re.sub(r"^# (?=\w+ = )", "", template, flags=re.M)) == Settings()
    assert read_settings()[1] == []
    for key, default in shown:
        assert f"| `{key}` | `{default}`" in manual


VALUES = st.sampled_from(
    ["1e999", "-0", "9" * 5000, "[]", "[[1]]", "{}", "{a=1}", "1979-05-27", "''", '"\\u0000"', "²"]
) | st.text(max_size=8)
KEYS = st.sampled_from([f"{section}.{key}" for section in KINDS for key in KINDS[section]])


@pytest.mark.slow
def test_no_value_ends_in_a_traceback(home):
    @hypothesis_settings(derandomize=True, max_examples=200, deadline=None, database=None)
    @given(KEYS | st.just("version"), VALUES)
    def check(key, value):
        (home / "settings.toml").write_bytes(f"{key} = {value}".encode())
        assert all(len(problem.splitlines()) == 1 for problem in read_settings()[1])

    check()
