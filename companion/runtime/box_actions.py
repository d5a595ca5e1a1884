"""The menu's items that concern the box rather than the game."""

import re
from collections.abc import Callable, Sequence

from companion.game import Act, Action
from companion.game.inputs import VOLUME_STEPS
from companion.runtime.outlets import Outlet
from companion.speech import Book


def run_box_action(
    action: Action, outlet: Outlet, open_pairing: Callable[[], Sequence[str]] | None
) -> None:
    """`open_pairing` lets a phone in and answers the page's addresses; None if there is no page."""
    book = Book(outlet.language)
    if action.act is Act.VOLUME and action.number:
        outlet.set_volume(action.number * 100 // VOLUME_STEPS)
        words = book.text("menu.volume-step", number=book.number(action.number))
    elif action.act is Act.LANGUAGE and action.text:
        outlet.set_language(action.text)
        words = Book(action.text).text("language")
    elif action.act is Act.PAIR and open_pairing:
        either = f", {book.text('words.or')} "
        address = either.join(spoken_address(each, book) for each in open_pairing())
        words = book.text("box.pair", address=address)
    elif action.act is Act.PAIR:
        words = book.text("box.no-page")
    elif action.act is Act.SWITCH_OFF:
        words = book.text("box.goodbye")
    else:
        return
    outlet.say(words, interrupt=True)


def spoken_address(address: str, book: Book) -> str:
    """Such as "raspberrypi dot local, port 8080"."""
    bare = re.sub(r"\w+://", "", address).rstrip("/")
    bare = re.sub(r"(?<=\w)\.(?=\w)", f" {book.text('words.dot')} ", bare)
    return re.sub(r":(?=\d)", f", {book.text('words.port')} ", bare)
