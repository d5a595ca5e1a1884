import pytest

from referee.formats.text import decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("above", ["", "# a long comment\n" * 20_000], ids=["short", "long"])
def test_names_are_read_in_any_encoding(encoding, above):
    text = above + '[game]\nnames = ["Ü", "Åse"]\n'
    assert decode_text(text.encode(encoding)) == text
