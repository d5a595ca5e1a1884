"""A ruling in words: what is wrong, what to put back, and what is then left to play."""

from collections import Counter
from collections.abc import Sequence

from companion.speech.book import Book
from companion.speech.brief import (
    brief_words,
    dice_in_hand,
    has_no_legal_move,
    move_words,
    needs_exact_number,
)
from referee.rules.position import BAR, OFF, Side
from referee.rules.ruling import Fault, Ruling, Shift
from referee.rules.steps import WAITING, Step


def ruling_words(book: Book, ruling: Ruling) -> str:
    """The full explanation, to be read."""
    if ruling.is_legal:
        return book.text("fault.legal")
    shifts = Counter(_visible_shifts(ruling))
    sentences = [_without_numbers(book, ruling) if shifts else brief_words(book, ruling)]
    sentences += (_shift(book, ruling, shift, count) for shift, count in shifts.items())
    if shifts and ruling.dice_left:
        sentences.append(book.text("fault.then-play", dice=book.dice(ruling.dice_left)))
    return " ".join(sentences)


def first_telling_words(book: Book, ruling: Ruling) -> str:
    """What is said first: nothing for a legal play, and otherwise the fault in one breath."""
    if ruling.is_legal:
        return ""
    if not (book.landmarks and (shifts := _visible_shifts(ruling))):
        return brief_words(book, ruling)
    fault = _without_numbers(book, ruling)
    opening = book.text("fault.addressed", player=book.name(ruling.player), fault=fault)
    return f"{opening} {_shift(book, ruling, shifts[0])}"


def second_telling_words(book: Book, ruling: Ruling) -> str:
    """The next checker to put back, by landmarks."""
    if not (shifts := _visible_shifts(ruling)):
        return first_telling_words(book, ruling)
    sentences = [_shift(book, ruling, shifts[0])]
    if len(shifts) > 1:
        sentences.append(book.text("fault.then-press"))
    elif ruling.dice_left:
        sentences.append(book.text("fault.then-play", dice=book.dice(ruling.dice_left)))
    return " ".join(sentences)


def play_words(book: Book, player: Side, steps: Sequence[Step]) -> str:
    hits = {(step.source, step.target) for step in steps if step.hit}
    parts = []
    for (source, target), times in Counter((step.source, step.target) for step in steps).items():
        pips, place = Step(source, target).distance, book.place(player, source)
        if not book.landmarks:
            words = move_words(book, Step(source, target))
        elif source >= BAR:
            words = book.text("step.enter", die=book.dice([pips]))
        elif target == OFF:
            words = book.text("step.off", source=place)
        else:
            words = book.text("step.move", pips=book.number(pips), source=place)
        if (source, target) in hits:
            words = book.text("step.hit", step=words)
        parts.append(book.counted("step.times", times, step=words))
    return book.listed(parts, "; " if book.landmarks else ", ") or book.text("step.nothing")


def _visible_shifts(ruling: Ruling) -> list[Shift]:
    """Those that touch the board. Waiting and borne-off checkers look alike beside it."""
    return [shift for shift in ruling.put_back if {shift.source, shift.target} - {OFF, WAITING}]


def _without_numbers(book: Book, ruling: Ruling) -> str:
    culprit, dice = ruling.culprit, dice_in_hand(ruling)
    key = str(ruling.fault)
    match ruling.fault:
        case Fault.DICE_UNUSED:
            key = "both-dice"
        case Fault.WRONG_DISTANCE | Fault.TOO_MANY_MOVES if has_no_legal_move(ruling):
            key = "no-legal-move"
        case Fault.WRONG_DISTANCE if culprit and dice:
            pips = book.number(culprit.distance)
            return book.text("fault.wrong-distance", pips=pips, dice=book.dice(dice))
        case Fault.WRONG_DISTANCE:
            key = "too-many-moves"
        case Fault.BLOCKED if culprit and culprit.target not in ruling.blocked_points:
            key = "blocked-on-the-way"
        case Fault.BAR_FIRST if ruling.straggler == WAITING:
            key = "enter-all-first"
        case Fault.WRONG_BEAR_OFF if needs_exact_number(ruling):
            key = "exact-bear-off"
        case Fault.CHECKER_COUNT:
            side = ruling.checkers[0].side if ruling.checkers else ruling.player
            key = "fault.checkers-extra" if ruling.surplus > 0 else "fault.checkers-missing"
            return book.text(key, checkers=book.checkers(side, abs(ruling.surplus) or 1))
    return book.text(f"fault.{key}", opponent=book.name(ruling.player.opponent))


def _shift(book: Book, ruling: Ruling, shift: Shift, count: int = 1) -> str:
    is_hit = shift.target == BAR and shift.side is not ruling.player
    if shift.source in (OFF, WAITING):
        key = "bring-to-bar" if is_hit else "bring-back"
    elif shift.target in (OFF, WAITING):
        key = "take-off" if shift.target == OFF else "wait-again"
    else:
        key = "move-to" if is_hit or ruling.recounted_dice else "move-back"
    return book.text(
        f"fault.{key}",
        checker=book.counted(f"words.the-{shift.side}-checker", count),
        source=book.place(shift.side, shift.source),
        target=book.place(shift.side, shift.target),
    )
