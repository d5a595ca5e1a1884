"""A fault in one breath: whose it is, what is wrong, and where, in the mover's point numbers."""

from companion.speech.book import Book
from referee.rules.position import BAR, OFF, Side
from referee.rules.ruling import Fault, Ruling
from referee.rules.steps import WAITING, Step

Phrase = tuple[str, dict[str, str]]  # a key, and the words that it needs


def brief_words(book: Book, ruling: Ruling) -> str:
    """`ruling` must have a fault."""
    if ruling.fault is Fault.NOT_MOVED:
        key, words = "brief.not-moved", {"roll": book.roll(ruling.dice)}
    elif ruling.is_unfinished:
        key, words = "brief.dice-unused", {"dice": book.dice(ruling.dice_left)}
    elif ruling.fault is Fault.CHECKER_COUNT:
        key, words = _miscounted_set(book, ruling)
    elif ruling.culprit is None:
        key, words = _opponent_moved(book, ruling)
    elif ruling.fault in (Fault.EARLY_BEAR_OFF, Fault.WRONG_BEAR_OFF):
        key, words = _bad_bear_off(book, ruling, ruling.culprit)
    else:
        key, words = _bad_move(book, ruling, ruling.culprit)
    player, opponent = book.name(ruling.player), book.name(ruling.player.opponent)
    if key.startswith("fault."):
        return book.text("fault.addressed", player=player, fault=book.text(key, **words))
    return book.text(key, player=player, opponent=opponent, **words)


def dice_in_hand(ruling: Ruling) -> tuple[int, ...]:
    """The dice that no good move has used, which the advice must agree with."""
    return (*ruling.recounted_dice, *ruling.dice_left)


def has_no_legal_move(ruling: Ruling) -> bool:
    return not ruling.nearest_steps


def needs_exact_number(ruling: Ruling) -> bool:
    """Whether a die was too large to bear off, in a game where none may be."""
    culprit, dice = ruling.culprit, ruling.culprit_dice
    return bool(culprit and ruling.is_bear_off_exact and sum(dice) > culprit.source)


def _bad_move(book: Book, ruling: Ruling, step: Step) -> Phrase:
    key, dice = str(ruling.fault), dice_in_hand(ruling)
    words = {"move": move_words(book, step)}
    match ruling.fault:
        case Fault.DICE_UNUSED:
            key = "both-dice"
        case Fault.LARGER_DIE:
            words["die"] = book.number(max(ruling.dice))
        case Fault.WRONG_DISTANCE | Fault.TOO_MANY_MOVES if has_no_legal_move(ruling):
            key = "no-legal-move"
        case Fault.WRONG_DISTANCE if dice:
            words |= {"pips": book.number(step.distance), "dice": book.dice(dice)}
        case Fault.WRONG_DISTANCE:
            key = "too-many-moves"
        case Fault.BLOCKED if step.target in ruling.blocked_points:
            words["point"] = book.number(step.target)
        case Fault.BLOCKED:
            key = "blocked-on-the-way" if ruling.blocked_points else "no-way"
            words["points"] = book.listed([book.number(point) for point in ruling.blocked_points])
        case Fault.HIT_AND_RUN:
            words["place"] = _place(book, ruling.hit_point or step.target)
        case Fault.HIT_NOT_BARRED:
            words["place"] = _place(book, step.target)
        case _ if step.target == WAITING:
            key = "missing-at"
            words = {
                "checkers": book.checkers(ruling.player, 1),
                "place": _place(book, step.source),
            }
        case _ if step.source == OFF:
            key, words = "back-on-board", {"place": _place(book, step.target)}
        case Fault.BAR_FIRST if ruling.straggler == WAITING:
            key = "enter-all-first"
        case Fault.BACKWARDS if step.source == WAITING:
            key = "extra-at"
            words = {"checkers": book.checkers(ruling.player, 1), "place": _place(book, BAR)}
    return f"brief.{key}", words


def _bad_bear_off(book: Book, ruling: Ruling, step: Step) -> Phrase:
    if ruling.fault is Fault.EARLY_BEAR_OFF and ruling.straggler:
        return "brief.early-bear-off", {"place": _place(book, ruling.straggler)}
    words, in_hand = {"point": book.number(step.source)}, dice_in_hand(ruling)
    if step.source >= BAR:
        return "fault.wrong-bear-off", {}
    if needs_exact_number(ruling) and len(ruling.culprit_dice) == 1:
        return "brief.exact-bear-off", words | {"die": book.dice([step.source])}
    if not in_hand:
        key = "no-legal-move" if has_no_legal_move(ruling) else "too-many-moves"
        return f"brief.{key}", {"move": move_words(book, step)}
    if sum(in_hand) < step.source:
        return "brief.short-bear-off", words | {"pips": words["point"], "dice": book.dice(in_hand)}
    if ruling.straggler and len(dice := ruling.culprit_dice) == 1 and dice[0] > step.source:
        higher = book.number(ruling.straggler)
        return "brief.higher-first", words | {"die": book.dice(dice), "higher": higher}
    return "brief.wrong-bear-off", words


def _opponent_moved(book: Book, ruling: Ruling) -> Phrase:
    opponent = ruling.player.opponent
    shift = next(shift for shift in ruling.put_back if shift.side is opponent)
    was, now = (_as_mover(ruling, opponent, place) for place in (shift.target, shift.source))
    if OFF < was < BAR and now == BAR:
        return "brief.not-hit", {"place": _place(book, was)}
    if was in (OFF, WAITING) or now in (OFF, WAITING):
        key = "extra-at" if was in (OFF, WAITING) else "missing-at"
        place = _place(book, now if key == "extra-at" else was)
        return f"brief.{key}", {"checkers": book.checkers(opponent, 1), "place": place}
    return "brief.opponent-moved", {"move": move_words(book, Step(was, now))}


def _miscounted_set(book: Book, ruling: Ruling) -> Phrase:
    spot = ruling.checkers[0]
    words = {"checkers": book.checkers(spot.side, abs(ruling.surplus) or 1)}
    kind = "extra" if ruling.surplus > 0 else "missing"
    if spot.point == OFF or (abs(ruling.surplus) > 1 and len(ruling.checkers) > 1):
        return f"fault.checkers-{kind}", words
    place = _place(book, _as_mover(ruling, spot.side, spot.point))
    return f"brief.{kind}-at", words | {"place": place}


def _as_mover(ruling: Ruling, side: Side, place: int) -> int:
    """A place in `side`'s numbers, in the mover's."""
    return BAR - place if side is not ruling.player and OFF < place < BAR else place


def _place(book: Book, place: int) -> str:
    if OFF < place < BAR:
        return book.text("brief.on-point", point=book.number(place))
    return book.text("brief.on-bar" if place == BAR else "brief.waiting")


def move_words(book: Book, step: Step) -> str:
    """Such as "thirteen to nine"."""
    by_target = {OFF: "bearing-off", BAR: "to-bar"}.get(step.target, "move")
    key = {BAR: "from-bar", WAITING: "entering"}.get(step.source, by_target)
    return book.text(
        f"brief.{key}", source=book.number(step.source), target=book.number(step.target)
    )
