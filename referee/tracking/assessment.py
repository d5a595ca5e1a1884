"""What a press of the button would mean, with the board as one observation shows it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Self

from referee.rules.plays import is_on_the_way
from referee.rules.position import Dice, Position, Spot
from referee.rules.ruling import Ruling
from referee.tracking.beam.presses import ended_at, legal_plays, mildest_ruling
from referee.tracking.beam.state import Hypothesis
from referee.tracking.beam.throws import ROLLS
from referee.tracking.observation import Observation


class Look(Enum):
    HIDDEN = auto()  # something covers a place that matters, or the focus is lost
    DOUBTFUL = auto()  # neither an expected position nor another explanation wins
    EXPECTED = auto()  # a finished legal play or, when no dice are up, the recorded position
    UNDER_WAY = auto()  # a part of a legal play, or none of it
    TWO_TURNS = auto()  # a legal play, and one of the opponent's after it
    WRONG = auto()
    FAR_OFF = auto()  # no play explains it: the board was swept, or set up anew


@dataclass(frozen=True)
class Assessment:
    look: Look
    observation: Observation
    position: Position  # the likeliest explanation, expected or not
    likeliest: tuple[Position, ...] = ()  # the expected positions that fit about best, best first
    doubts: tuple[Spot, ...] = ()  # unless clear: the places on which the answer hangs, worst first
    hit_beside_board: bool = False  # a hit checker was counted as on the bar without being seen
    is_plain: bool = False  # the picture shows just this position, so the reader may learn from it
    hypotheses: tuple[Hypothesis, ...] = ()  # how the match may have stood, where dice are up
    ended: Hypothesis | None = None  # with the legal play made, or for `TWO_TURNS` with both

    @property
    def is_clear(self) -> bool:
        return self.look not in (Look.HIDDEN, Look.DOUBTFUL)

    @property
    def is_partly_hidden(self) -> bool:
        evidence = self.observation.evidence
        return bool(evidence.hidden) or evidence.is_blurred

    @property
    def mends_misread(self) -> bool:
        """Whether the play is legal only if the one before it, accepted as sure, was misread."""
        return self.ended is not None and self.ended.cost > 0

    @cached_property
    def ruling(self) -> Ruling:
        """On a play that is not legal, or not finished."""
        return mildest_ruling(self.hypotheses, self.position)

    def as_legal(self) -> tuple[Hypothesis, tuple[Position, ...]] | None:
        """With the legal play made that fits best, and other results of that roll that fit too."""
        endings = [it for after in self.likeliest if (it := ended_at(self.hypotheses, after))]
        if not endings:
            return None
        best, *others = endings
        alike = (it for it in others if it.match is best.match and it.turn.roll == best.turn.roll)
        return best, tuple(it.shown for it in alike)

    def without_reply(self, earlier: Self | None, reply: Dice | None) -> Self | None:
        """The finished play, if this view also shows the start of the opponent's."""
        if not self.hypotheses:
            return None
        game, seen = self.hypotheses[0].match.game, self.position
        variant, player = game.setup.variant, game.standing.player

        def leads_on(position: Position, dice: Dice) -> bool:
            return is_on_the_way(variant, position, player.opponent, dice, seen)

        was_finished = earlier and earlier.look is Look.EXPECTED
        rolls = [reply] if reply else ROLLS
        if earlier and was_finished and any(leads_on(earlier.position, dice) for dice in rolls):
            return earlier
        fitting = {
            after
            for *_, after in legal_plays(self.hypotheses)
            if reply
            and after.counts(player) == seen.counts(player)
            and not variant.winner(after)
            and leads_on(after, reply)
        }
        if len(fitting) != 1:
            return None
        after = fitting.pop()
        ended = ended_at(self.hypotheses, after)
        return replace(self, look=Look.EXPECTED, position=after, is_plain=False, ended=ended)
