"""Warnings about plays that were followed by sight, for as long as they hold."""

from companion.game.outputs import Call, Verdict
from referee.rules.faults import judge
from referee.rules.position import Position
from referee.rules.ruling import Ruling
from referee.tracking.beam.state import Objection
from referee.tracking.decoder import Decoder


class Verdicts:
    def __init__(self) -> None:
        self.verdict: Verdict | None = None
        self.objection: Objection | None = None
        self._mended: Position | None = None  # green, until the next throw

    @property
    def is_red(self) -> bool:
        return self.verdict is not None and self.verdict.call is Call.ILLEGAL

    @property
    def is_mended(self) -> bool:
        return self._mended is not None

    def withdraw(self) -> None:
        self.verdict = self.objection = self._mended = None

    def update(self, decoder: Decoder, observation_id: int) -> Verdict | None:
        """Answers a verdict that is new with this view."""
        best, held, was_red = decoder.best, self.objection, self.is_red
        is_following = best.lost_since is None
        if not is_following or best.turn.throws or best.shown != self._mended:
            self._mended = None
        objection = decoder.warning or (best.objection if is_following and best.turn.slip else None)
        if objection is None:
            if held and is_following and was_red and best.shown == held.seen:
                return None  # the opponent has thrown, but it can still be mended
            self.verdict = self.objection = None
            if held and is_following and was_red and not best.turn.throws:
                self._mended = best.shown
            return None
        is_sure = bool(decoder.warning) or (was_red and held and held.before == objection.before)
        if held and held.seen == objection.seen and was_red == bool(is_sure):
            return None
        self.objection = objection
        ruling = ruling_on(decoder, objection) if is_sure else None
        call = Call.ILLEGAL if is_sure else Call.UNSURE
        self.verdict = Verdict(call, objection.seen, ruling, observation_id=observation_id)
        return self.verdict


def ruling_on(decoder: Decoder, objection: Objection) -> Ruling:
    variant = decoder.variant
    return judge(variant, objection.before, objection.player, objection.dice, objection.seen)
