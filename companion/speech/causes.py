"""Translates error messages, which the code raises in English, through each file's `[cause]`."""

import re

from companion.speech.book import Book, load


def cause_sentence(message: str, language: str) -> str | None:
    """An error's message as a sentence in `language`; None if that has no words for it."""
    book = Book(language)
    words = message if language == "en" else _translated(message, book)
    return f"{book.capital(words[0])}{words[1:].removesuffix('.')}." if words else None


def _translated(message: str, book: Book) -> str | None:
    for key, english in load("en").items():
        if key.startswith("cause.") and (found := re.fullmatch(_pattern(english), message)):
            facts = {name: _fact(book, name, text) for name, text in found.groupdict().items()}
            return book.text(key, **facts)
    return None


def _pattern(template: str) -> str:
    return re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(template))


def _fact(book: Book, name: str, text: str) -> str:
    """A placeholder that is named after a table, such as `colour`, holds one of its keys."""
    if name == "cause":
        return _translated(text, book) or text
    return book.text(f"{name}.{text}") if f"{name}.{text}" in book else text
