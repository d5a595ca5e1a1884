"""The page's share of the language files."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from companion.speech.book import Book, languages, load
from companion.speech.causes import cause_sentence
from companion.speech.codes import language_code

_LONGEST_WISH = 200  # characters; a browser names a few languages


async def words_route(request: Request) -> Response:
    """The page's words, in the first language of `?wanted=nb-NO,en` that there is a file for."""
    tags = request.query_params.get("wanted", "")[:_LONGEST_WISH].split(",")
    language = next((code for code in map(language_code, tags) if code in languages()), "en")
    words = {
        key.removeprefix("page."): phrase
        for key, phrase in load(language).items()
        if key.startswith(("page.", "variant."))
    }
    unchecked = [code for code in languages() if load(code).get("unchecked")]
    return JSONResponse(
        {
            "language": language,
            "languages": phrase("language"),
            "unchecked": unchecked,
            "words": words,
        }
    )


def in_each_language(words: Callable[[str], str]) -> dict[str, str]:
    """Each phone has its own language, and all of them get the same bytes."""
    return {language: words(language) for language in languages()}


def phrase(key: str) -> dict[str, str]:
    return in_each_language(lambda language: Book(language).text(key))


def cause_phrase(message: str, usual: str) -> dict[str, str]:
    """An error's message in each language, or the phrase `usual` in one that lacks it."""
    return in_each_language(lambda code: cause_sentence(message, code) or Book(code).text(usual))
