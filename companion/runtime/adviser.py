"""Works out the console's questions on a thread of its own, so that the loop never waits."""

import queue
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from companion.analysis.engine import Engine, EngineError, EngineTrouble
from companion.analysis.opponent.answers import engine_answer, needs_engine, own_answer
from companion.game.advice import EngineAdvice, EngineQuestion
from companion.runtime.faults import described

PATIENCE_SECONDS = 20.0
_REST_SECONDS = 120.0  # after an answer that did not come in time, before the engine is tried again
_CLOSING_SECONDS = 2.0


class Adviser:
    """`deliver` gets each answer, on the adviser's thread. Nothing starts before a question."""

    def __init__(self, deliver: Callable[[EngineAdvice], None]) -> None:
        self.engine = Engine(timeout=PATIENCE_SECONDS)
        self._deliver = deliver
        self._questions: queue.SimpleQueue[EngineQuestion | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._failure: EngineError | None = None  # until the engine answers again
        self._rests_until = 0.0

    def ask(self, question: EngineQuestion) -> None:
        """It takes the place of any question that has not been begun."""
        self._questions.put(question)
        if self._thread is None:
            self._thread = threading.Thread(target=self._run, name="adviser", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._questions.put(None)
        self.engine.close()
        if self._thread:
            self._thread.join(_CLOSING_SECONDS)

    def _run(self) -> None:
        with self.engine:
            while question := self._questions.get():
                if self._questions.empty():
                    self._deliver(self._answer(question))

    def _answer(self, question: EngineQuestion) -> EngineAdvice:
        if not needs_engine(question):
            return own_answer(question)
        advice = self._engine_answer(question) if time.monotonic() >= self._rests_until else None
        # The box's own judgement is good enough to play on with, but not to coach with.
        advice = advice or (own_answer(question) if question.level else EngineAdvice(question))
        if failure := self._failure:
            return replace(advice, trouble=failure.trouble, detail=str(failure))
        return advice

    def _engine_answer(self, question: EngineQuestion) -> EngineAdvice | None:
        try:
            advice = engine_answer(question, self.engine)
        except EngineError as error:
            self._failure = error
            if error.trouble is EngineTrouble.SLOW:
                self._rests_until = time.monotonic() + _REST_SECONDS
        except Exception as error:  # an answer must come, or the game would wait for ever
            self._failure = EngineError(EngineTrouble.DIED, described(error))
        else:
            if self.engine.pid:  # a forced play is answered without it
                self._failure = None
            return advice
        return None
