"""Players at a table whose questions to the engine are answered when the test says so."""

from companion.analysis.opponent.answers import engine_answer, needs_engine, own_answer
from companion.game import Advised, Consult
from referee.match import Terms
from referee.rules.position import START
from simulation.players import Players


class AdvisedPlayers(Players):
    engine = None

    @classmethod
    def seated(cls, engine, position, roll, *rolls, **terms):
        players = cls.at(position, None, *rolls, **terms)
        players.engine = engine
        if roll:
            players.press(dice=roll)
        return players

    @classmethod
    def starting(cls, engine, *rolls, **terms):
        players = cls(*rolls, terms=Terms(**terms))
        players.engine = engine
        players.show(START)
        return players

    @property
    def questions(self):
        return [output.question for output in self.all_heard if isinstance(output, Consult)]

    def think(self):
        """Answers the last question, and each that follows from it."""
        self.heard, answered = [], len(self.questions) - 1
        while answered < len(self.questions):
            answered, question = len(self.questions), self.questions[-1]
            is_own = not needs_engine(question)
            advice = own_answer(question) if is_own else engine_answer(question, self.engine)
            self.send(Advised(self.t, advice))
