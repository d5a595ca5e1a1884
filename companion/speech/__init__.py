"""Sentences for the players, from one phrase file for each language."""

from companion.game import Cue, Say
from companion.speech.announcements import announcement_words, spoken_languages
from companion.speech.book import Book, languages
from companion.speech.codes import language_code
from companion.speech.rulings import first_telling_words, ruling_words, second_telling_words
from referee.match import GameSetup
from referee.rules.position import Side
from referee.rules.ruling import Ruling

__all__ = [
    "Book",
    "first_telling",
    "language_code",
    "languages",
    "names_in",
    "second_telling",
    "spoken_languages",
    "word",
    "word_in_full",
    "word_ruling",
]

Names = tuple[str, str]


def names_in(setup: GameSetup | None) -> Names:
    """Light's and dark's; empty where none was given."""
    return (setup.name(Side.LIGHT), setup.name(Side.DARK)) if setup else ("", "")


def word_ruling(ruling: Ruling, language: str = "en", names: Names = ("", "")) -> str:
    """What is wrong, what to put back and what is left to play; or that the play is legal."""
    book = Book(language, names)
    return book.capitalised(ruling_words(book, ruling))


def first_telling(
    ruling: Ruling, language: str = "en", names: Names = ("", ""), landmarks: bool = False
) -> str:
    """What the box says first about a play; nothing if it is legal."""
    book = Book(language, names, landmarks)
    return book.capitalised(first_telling_words(book, ruling))


def second_telling(ruling: Ruling, language: str = "en", names: Names = ("", "")) -> str:
    """What it says when asked again: the next checker to put back."""
    book = Book(language, names)
    return book.capitalised(second_telling_words(book, ruling))


def word(say: Say, language: str = "en", names: Names = ("", ""), landmarks: bool = False) -> str:
    """What the box says."""
    book = Book(language, names, landmarks or say.facts.get("by_landmarks") is True)
    return book.capitalised(announcement_words(book, say))


def word_in_full(say: Say, language: str = "en", names: Names = ("", "")) -> str:
    """The same for a reader, who gets the whole explanation of a fault at once."""
    if say.cue in (Cue.RULING, Cue.PUT_BACK) and isinstance(ruling := say.facts["ruling"], Ruling):
        return word_ruling(ruling, language, names)
    return word(say, language, names)
