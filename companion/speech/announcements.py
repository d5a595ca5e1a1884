"""The game's announcements in words."""

from companion.game import Act, Action, Cue, Difference, Say
from companion.game.advice import AdvisedPlay
from companion.speech.book import Book, load
from companion.speech.rulings import first_telling_words, play_words, second_telling_words
from referee.match import Reason
from referee.match.events import Event, side_of
from referee.rules.position import Side, Spot
from referee.rules.ruling import Ruling
from referee.rules.step_order import journeys


def announcement_words(book: Book, say: Say) -> str:
    if isinstance(difference := say.facts.get("difference"), Difference):
        return _difference(book, difference)
    words = {name: _fact(book, say.cue, name, fact) for name, fact in say.facts.items()}
    return book.text(f"cue.{say.cue}", **words)


def spoken_languages(say: Say, language: str) -> tuple[str, ...]:
    """The languages in which an announcement is spoken, by a box that is set to `language`.

    Someone who does not understand that language must still find their own: the menu says
    "language" in English too, and each language's name in that language's voice.
    """
    item = say.facts.get("item")
    if isinstance(item, Action) and item.act is Act.LANGUAGE:
        return (item.text,) if item.text else tuple(dict.fromkeys((language, "en")))
    return (language,)


def _fact(book: Book, cue: Cue, name: str, fact: object) -> str:
    match fact:
        case Side():
            return book.name(fact)
        case Spot():
            return book.point(fact.side, fact.point)
        case Ruling() if cue is Cue.RULING:
            return first_telling_words(book, fact)
        case Ruling() if cue is Cue.PUT_BACK:
            return second_telling_words(book, fact)
        case Ruling():
            return play_words(book, fact.player, fact.nearest_steps)
        case AdvisedPlay():
            steps = fact.steps if book.landmarks else journeys(fact.steps)
            return play_words(book, fact.player, steps)
        case Action():
            return _menu_item(book, fact)
        case Event():
            side = side_of(fact)
            return book.text(f"deed.{fact.kind}", player=book.name(side) if side else "")
        case Reason():
            return book.text(f"reason.{fact}")
        case tuple():
            return book.roll(fact)
        case int() if name == "time":
            minutes, seconds = divmod(fact, 60)
            counts = {"words.minutes": minutes, "words.seconds": seconds}
            return book.listed([book.counted(key, count) for key, count in counts.items() if count])
        case int() if name == "points":
            is_penalty = cue in (Cue.WON_PENALTY, Cue.SERIES)
            return book.counted("words.penalty" if is_penalty else "words.points", fact)
        case int() if name.endswith("_die"):
            return book.dice([fact])
        case int() if name == "level":
            return book.text(f"words.level-{fact}")
        case int():
            return book.number(fact)
    return book.text(f"{name}.{fact}")


def _difference(book: Book, difference: Difference) -> str:
    side, seen = difference.spot.side, difference.seen
    place = book.point(side, difference.spot.point)
    if difference.expected == 0:
        return book.text("cue.difference-extra", checkers=book.checkers(side, seen), place=place)
    return book.text(
        "cue.difference",
        checkers=book.checkers(side, difference.expected),
        place=place,
        seen=book.number(seen) if seen else book.text("words.none"),
    )


def _menu_item(book: Book, item: Action) -> str:
    if item.act in (Act.END_GAME, Act.CHANGE_RESULT) and item.side:
        return _ending(book, item, item.side)
    if item.act in (Act.OPPONENT, Act.COACH) and item.text:
        words = book.text(f"{'strength' if item.act is Act.OPPONENT else 'coaching'}.{item.text}")
        return book.text("menu.both-agree", coaching=words) if item.number else words
    if item.text is not None:
        return str(load(item.text)["language"])
    if item.number is None:
        return book.text(f"menu.{item.act}")
    if item.act is Act.NAME_DOUBLE:
        return book.faces(item.number)
    if item.act is Act.RESIGN and item.side:
        level = book.text(f"words.level-{item.number}")
        return book.text("menu.resigns", player=book.name(item.side), level=level)
    if item.act is Act.BREAK:
        return book.counted("words.minutes", item.number)
    if item.act is Act.VOLUME:
        return book.text("menu.volume-step", number=book.number(item.number))
    return book.counted("words.points", item.number)


def _ending(book: Book, item: Action, winner: Side) -> str:
    if item.number is None:
        return book.text("menu.wins", player=book.name(winner))
    if item.text == "penalty":
        return book.counted("words.penalty", item.number)
    return book.text(f"words.level-{item.number}")
