"""What the players can ask for that concerns thrown dice."""

from dataclasses import replace

from companion.game.cues import Cue
from companion.game.inputs import Act, Action
from companion.game.parts import Parts
from referee.match import DiceKind


def perform_for_thrown_dice(parts: Parts, action: Action) -> bool:
    """False if the action means the same as with any other dice. Raises `NotAllowed`."""
    following, act = parts.following, action.act
    if act in (Act.THROWN_DICE, Act.BOX_DICE):
        _choose_dice(parts, DiceKind.THROWN if act is Act.THROWN_DICE else DiceKind.ELECTRONIC)
    elif act is Act.ANSWER:
        following.answer(action.number)
    elif act is Act.WAS_LEGAL and following.is_on:
        following.overrule()
    elif act is Act.LET_STAND and following.is_on:
        following.let_stand()
    else:
        return False
    return True


def _choose_dice(parts: Parts, dice: DiceKind) -> None:
    book = parts.book
    book.choose(replace(book.next_terms, dice=dice), book.start)
    parts.wait.cancel()
    parts.narrator.say(Cue.THROWN_DICE if dice is DiceKind.THROWN else Cue.BOX_DICE)
