"""Lets a search give a date as people write it. Stored games are searched by YYYY-MM-DD."""

import re

from babel.dates import get_month_names

from companion.speech.book import languages

_YEAR, _NUMBER, _MONTH = r"(?P<year>\d{4})", r"\d\d?", r"(?P<month>[^\W\d]{3,})\.?"
_DATES = (
    rf"{_YEAR}[-./](?P<month>{_NUMBER})(?:[-./](?P<day>{_NUMBER}))?",
    rf"(?:(?P<day>{_NUMBER})\.)?(?P<month>{_NUMBER})\.{_YEAR}",  # 3/4/2026 has two readings
    rf"{_MONTH}\s+(?P<day>{_NUMBER}),?\s+{_YEAR}",
    rf"(?:(?P<day>{_NUMBER})\.?\s+)?{_MONTH}\s+{_YEAR}",
)


def with_iso_dates(search: str) -> str:
    """The search with "9 Mar 2025", "9.3.2025" and the like written as "2025-03-09"."""
    for pattern in _DATES:
        search = re.sub(rf"\b{pattern}\b", _iso_date, search)
    return search


def _iso_date(found: re.Match[str]) -> str:
    month = found["month"].casefold()
    named = (
        number
        for language in languages()
        for number, name in get_month_names(locale=language.partition("-")[0]).items()
        if name.casefold().startswith(month)
    )
    if not (number := int(month) if month.isdecimal() else next(named, 0)):
        return found[0]
    return f"{found['year']}-{number:02}" + (f"-{int(found['day']):02}" if found["day"] else "")
