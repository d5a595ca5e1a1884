"""The setup from which a transcript starts, and the error for a video that gives none."""

from dataclasses import replace

from companion.system.errors import BadInput
from companion.transcribe.answers import AnswerFile, MatchDetails
from companion.transcribe.recording import Recording
from referee.match.terms import MOST_AUTOMATIC_DOUBLES, DiceKind, GameSetup, Terms, VideoPart
from referee.rules.variants import BACKGAMMON, Variant

# The cube shows whether the players use them. What is kept has only those that they did.
_ANY_MONEY_RULES = Terms(beavers=True, raccoons=True, automatic_doubles=MOST_AUTOMATIC_DOUBLES)


def first_setup(
    recording: Recording, details: MatchDetails, kept: AnswerFile, variant: Variant | None = None
) -> GameSetup:
    """With no `variant`, the board tells. With no date in `details`, the video does."""
    setup = GameSetup(
        variant=variant or BACKGAMMON,
        terms=replace(_ANY_MONEY_RULES, variant=variant, dice=DiceKind.THROWN),
        video=tuple(VideoPart(str(part.path.resolve()), part.start) for part in recording.parts),
    )
    return kept.details(replace(details, date=details.date or recording.date)).applied_to(setup)


def nothing_found(recording: Recording, *, has_board: bool | None) -> BadInput:
    why = {
        True: "found a board in the video, but no game: nobody was seen to play a turn",
        False: "found no backgammon board in the video",
        None: "found no game in the video; without --live, bgref says whether it has a board",
    }
    return BadInput("; ".join([*recording.faults, why[has_board]]))
