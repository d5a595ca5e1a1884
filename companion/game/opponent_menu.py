"""Choosing an opponent and a coach from the menu, between games."""

from dataclasses import replace

from companion.game.cues import Cue
from companion.game.inputs import Act, Action
from companion.game.narrator import Narrator
from companion.game.scorebook import Scorebook
from referee.match import Reason, Terms
from referee.match.assistance import Coaching, Level
from referee.match.refusal import require

_NOBODY = "off"
_BOTH_AGREE = 1  # as an action's number


def opponent_and_coach_choices(act: Act, terms: Terms) -> list[Action]:
    """The menu's choices. In a match between two people, the coach's say that both agree."""
    if act is Act.OPPONENT:
        return [Action(act, text=text) for text in (*Level, _NOBODY)]
    number = _BOTH_AGREE if terms.needs_agreement else None
    chosen = [Action(act, number=number, text=each) for each in (Coaching.HINTS, Coaching.TUTOR)]
    return [*chosen, Action(act, text=Coaching.OFF)]


def choose_opponent_or_coach(book: Scorebook, narrator: Narrator, action: Action) -> None:
    terms, text = book.next_terms, action.text
    known = [choice.text for choice in opponent_and_coach_choices(action.act, terms)]
    require(
        text in known, Reason.BAD_VALUE, f"the text must be one of {', '.join(map(str, known))}"
    )
    if text != _NOBODY and terms.variant and not terms.variant.can_be_advised:
        narrator.say(Cue.NO_ENGINE, variant=terms.variant.name)
        return
    if action.act is Act.OPPONENT:
        terms = replace(terms, opponent=None if text == _NOBODY else Level(str(text)))
    else:
        terms = replace(
            terms, coaching=Coaching(str(text)), both_agree=action.number == _BOTH_AGREE
        )
    book.choose(terms, book.start)
    narrator.say(Cue.MENU_ITEM, item=action)
    narrator.ask_for_setup(book.next_variants[0])
