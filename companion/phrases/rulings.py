"""A ruling in words: what is wrong, what to put back, and what is then left to play."""

from collections import Counter
from collections.abc import Sequence

from companion.phrases.book import Book
from referee.rules.position import BAR, OFF, Side
from referee.rules.ruling import Fault, Ruling, Shift
from referee.rules.steps import WAITING, Step

_MOST_SHIFTS = 2  # nobody remembers more from one hearing


def ruling_words(book: Book, ruling: Ruling) -> str:
    sentences = [_what_is_wrong(book, ruling)]
    shifts = [shift for shift in ruling.put_back if {shift.source, shift.target} - {OFF, WAITING}]
    sentences += dict.fromkeys(_shift(book, shift) for shift in shifts[:_MOST_SHIFTS])
    if len(shifts) > len(sentences) - 1:
        sentences.append(book.text("fault.and-the-rest"))
    if shifts and ruling.dice_left:
        sentences.append(book.text("fault.then-play", dice=book.dice(ruling.dice_left)))
    return " ".join(sentences)


def play_words(book: Book, player: Side, steps: Sequence[Step]) -> str:
    hits = {(step.source, step.target) for step in steps if step.hit}
    parts = []
    for (source, target), times in Counter((step.source, step.target) for step in steps).items():
        pips, place = Step(source, target).distance, book.place(player, source)
        if source >= BAR:
            words = book.text("step.enter", die=book.dice([pips]))
        elif target == OFF:
            words = book.text("step.off", source=place)
        else:
            words = book.text("step.move", pips=book.number(pips), source=place)
        if (source, target) in hits:
            words = book.text("step.hit", step=words)
        parts.append(book.counted("step.times", times, step=words))
    return book.listed(parts, "; ") or book.text("step.nothing")


def _what_is_wrong(book: Book, ruling: Ruling) -> str:
    player, culprit = book.name(ruling.player), ruling.culprit
    match ruling.fault:
        case None:
            return book.text("fault.legal")
        case Fault.NOT_MOVED:
            return book.text("fault.not-moved", player=player, roll=book.roll(ruling.dice))
        case Fault.DICE_UNUSED if ruling.is_unfinished:
            return book.text("fault.dice-unused", player=player, dice=book.dice(ruling.dice_left))
        case Fault.DICE_UNUSED:
            return book.text("fault.both-dice")
        case Fault.WRONG_DISTANCE if culprit:
            dice = book.dice(ruling.culprit_dice or ruling.dice)
            return book.text("fault.wrong-distance", pips=book.number(culprit.distance), dice=dice)
        case Fault.WRONG_DISTANCE:
            return book.text("fault.too-many-moves")
        case Fault.BLOCKED if culprit and culprit.target not in ruling.blocked_points:
            return book.text("fault.blocked-on-the-way")
        case Fault.OPPONENT_MOVED:
            return book.text("fault.opponent-moved", opponent=book.name(ruling.player.opponent))
        case Fault.CHECKER_COUNT:
            side = ruling.checkers[0].side if ruling.checkers else ruling.player
            key = "fault.checkers-extra" if ruling.surplus > 0 else "fault.checkers-missing"
            return book.text(key, checkers=book.checkers(side, abs(ruling.surplus) or 1))
    return book.text(f"fault.{ruling.fault}")


def _shift(book: Book, shift: Shift) -> str:
    if shift.source in (OFF, WAITING):
        key = "bring-back"
    elif shift.target in (OFF, WAITING):
        key = "take-off"
    else:
        key = "to-bar" if shift.target == BAR else "move-back"
    return book.text(
        f"fault.{key}",
        checker=book.text(f"words.the-{shift.side}-checker"),
        source=book.place(shift.side, shift.source),
        target=book.place(shift.side, shift.target),
    )
