"""Asks the engine, and holds its answer until it is used. The console never waits for it."""

from companion.game.advice import AdvisedPlay, EngineAdvice, EngineQuestion
from companion.game.outputs import Consult, Outbox
from referee.rules.step_order import written_steps


class EngineRequests:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._asked: EngineQuestion | None = None
        self._advice: EngineAdvice | None = None

    def hear(self, advice: EngineAdvice) -> None:
        self._advice = advice
        if advice.question == self._asked:
            self._asked = None

    def answer(self, question: EngineQuestion, *, may_ask: bool = True) -> EngineAdvice | None:
        """The engine's answer, if it has just come. Otherwise the engine is asked, once."""
        advice, self._advice = self._advice, None
        if advice and advice.question == question:
            return advice
        if may_ask and question != self._asked:
            self._asked = question
            self._outbox.add(Consult(question))
        return None


def advised_play(advice: EngineAdvice) -> AdvisedPlay | None:
    question, situation = advice.question, advice.question.situation
    if advice.play is None or advice.dice is None:
        return None
    turn = (situation.position, situation.player, advice.dice)
    return AdvisedPlay(situation.player, written_steps(question.variant, *turn, advice.play))
