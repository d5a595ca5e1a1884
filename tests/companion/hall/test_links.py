"""The tables' links, as they are typed and saved."""

import pytest

from companion.cli.main import main
from companion.hall.links import read_links
from companion.system.errors import BadInput
from companion.web.keys import Keys

ONE, TWO = "http://192.168.1.9:8080/#watch=abc123", "https://Pi.local:8081/#key=SECRET"
NAMES = ["Bord 1", "Café"]


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "links").write_bytes(text.encode(encoding))
    return read_links([str(tmp_path / "links")])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"Bord 1 {ONE}\nCafé {TWO}", "utf-8"),
        (f"Club night\r\n\r\nTable,Link\r\nBord 1,{ONE}\r\n,\r\nCafé,{TWO}\r\n", "utf-8-sig"),
        (f'sep=;\n"Bord 1";"{ONE}";paid\n"Café";"{TWO}";\n', "cp1252"),
        (f"{ONE}\tBord 1\r\n{TWO}\tCafé\r\n", "utf-16"),
        (f"- Bord 1: <{ONE}>\n* Café = {TWO}.\n# Spare {ONE.replace('.9', '.7')}", "utf-8"),
        (f"- [Bord 1]({ONE})\n[Café]({TWO})", "utf-8"),
        (f"Tonight\n\nBord 1:\n{ONE}\n\nCafé\n\u200e{TWO}", "utf-8"),
        (f"Bord 1, {ONE.removeprefix('http://')}\nCafé, SECRET, {TWO}\nAgain {ONE}", "utf-8"),
    ],
)
def test_a_file_as_people_save_it(tmp_path, text, encoding):
    found = [
        (e.name, e.scheme, e.address, e.key, e.is_watch_only)
        for e in read(tmp_path, text, encoding)
    ]
    assert found == [
        ("Bord 1", "http", "192.168.1.9:8080", "abc123", True),
        ("Café", "https", "pi.local:8081", "SECRET", False),
    ]


def test_arguments_are_named_or_numbered_and_a_box_counts_once_with_its_stronger_key():
    watch = f"https://pi.local:8081/overlay#watch={Keys('SECRET').watcher}"
    links = read_links([ONE, f"=A1 <b>x</b>={watch}", TWO, "1 http://[::1]:80/#camera=a%20b"])
    assert [(each.name, each.key) for each in links] == [
        ("1", "abc123"),
        ("=A1 <b>x</b>", "SECRET"),
        ("1 (2)", "a b"),
    ]
    assert "SECRET" not in repr(links)


def test_no_key_becomes_part_of_a_name(tmp_path):
    watch = f"http://pi:8080/#watch={Keys('SECRET').watcher}"
    links = read(tmp_path, f"#3 {watch} (key:SECRET)\n#4; {ONE}; {ONE.replace('watch', 'key')}")
    assert [link.name for link in links] == ["#3", "#4"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{ONE}\n\nhttp://pi.local:8080/,SECRET", "line 3 is not a whole link"),
        (f"{ONE}\n192.168.1.7 SECRET", "line 2 is not a whole link"),
        (f"{ONE} http://pi/#kye=SECRET", "line 1 is not a whole link"),
        ("http://pi:99999/#key=SECRET", "a port or a key"),
        ("Table,Link\n", "holds no link"),
        ("PK\x03\x04", "save it as plain text or CSV"),
        ("a" * 200_001, "too large"),
        ("\n".join(f"http://pi:{n}/#key=SECRET" for n in range(1, 258)), "at most 256"),
    ],
    ids=range(8),
)
def test_an_error_names_the_line_and_never_the_key(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause) as error:
        read(tmp_path, text)
    assert "SECRET" not in str(error.value)


def test_a_link_in_the_wrong_place_is_not_quoted_with_its_key(capsys):
    for arguments in [ONE, "--port", "1", f"--link={TWO}"], [ONE, "--port", "1", TWO]:
        assert main(["hall", *arguments]) == 2
        assert "SECRET" not in capsys.readouterr().err
