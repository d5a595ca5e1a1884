"""Finds the language that someone means, by its code or its name."""

import re
import unicodedata

from babel import Locale

from companion.speech.book import languages, load


def language_code(written: str) -> str:
    """The file's code for "DE", "de_AT", "German" or "Deutsch"; `written` if there is none."""
    words = _words(written)
    for length in range(len(words), 0, -1):  # a file for the region comes first
        if found := [code for code in languages() if _words(code) == words[:length]]:
            return found[0]
    return next((code for code in languages() if words and words[0] in _names(code)), written)


def _names(code: str) -> list[str]:
    phrases = load(code)
    tags = phrases["browser-codes"]
    in_english = (Locale("en").languages.get(tag, "") for tag in tags)
    return _words(" ".join((*tags, *in_english, phrases["language"])))


def _words(text: str) -> list[str]:
    """Without letter case or accents, which Greek capitals and many keyboards leave out."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
