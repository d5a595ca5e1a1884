"""Sentences for the players, from one phrase file for each language."""

from companion.phrases.announcements import announcement_words
from companion.phrases.book import Book, capitalised, languages
from companion.phrases.rulings import ruling_words
from referee.game import Say, Setup
from referee.rules.position import Side
from referee.rules.ruling import Ruling

__all__ = ["Book", "languages", "names_in", "word", "word_ruling"]

Names = tuple[str, str]


def names_in(setup: Setup | None) -> Names:
    """Light's and dark's; empty where none was given."""
    return (setup.name(Side.LIGHT), setup.name(Side.DARK)) if setup else ("", "")


def word_ruling(ruling: Ruling, language: str = "en", names: Names = ("", "")) -> str:
    """What is wrong, what to put back and what is left to play; or that the play is legal."""
    return capitalised(ruling_words(Book(language, names), ruling))


def word(say: Say, language: str = "en", names: Names = ("", "")) -> str:
    return capitalised(announcement_words(Book(language, names), say))
