"""The console's parts, wired together. Each owns its state, and calls only those made before it."""

from collections.abc import Callable, Sequence

from companion.game.board_check import BoardCheck
from companion.game.board_view import BoardView
from companion.game.breaks import BreakTimer
from companion.game.buttons import Buttons
from companion.game.coach import Coach
from companion.game.dice import DiceSources, Roll
from companion.game.engine_requests import EngineRequests
from companion.game.judging import Judge
from companion.game.menu import Menu
from companion.game.narrator import Narrator
from companion.game.opponent import Opponent
from companion.game.outputs import Outbox
from companion.game.scorebook import Scorebook
from companion.game.starting import Starter
from companion.game.status import TableStatus
from companion.game.thrown.following import Following
from companion.game.thrown.status import ThrownStatus
from companion.game.timekeeping import Timekeeper
from companion.game.turn_end import PressWait
from companion.game.turns import Turns
from companion.game.watching import Greeter, Watcher
from referee.match import Game, Terms


class Parts:
    def __init__(
        self,
        roll: Roll,
        terms: Terms,
        game: Game | None,
        earlier: Sequence[Game],
        wall_clock: Callable[[], float],
    ) -> None:
        dice = DiceSources(roll)
        self.outbox = outbox = Outbox()
        self.buttons = Buttons()
        self.menu = Menu(outbox)
        self.book = book = Scorebook(outbox, terms, game, earlier)
        self.timekeeper = Timekeeper(book, outbox)
        self.breaks = BreakTimer(book, outbox, wall_clock)
        self.view = view = BoardView(book)
        self.narrator = narrator = Narrator(outbox, view)
        self.greeter = Greeter(view, narrator)
        self.check = check = BoardCheck(view, narrator)
        self.wait = PressWait(book, view, narrator)
        self.turns = turns = Turns(book, dice, narrator, outbox)
        self.starter = Starter(book, view, check, dice, turns, narrator, outbox)
        self.judge = Judge(book, view, check, turns, narrator, outbox)
        self.watcher = Watcher(book, view, check, self.judge, narrator)
        self.engine = engine = EngineRequests(outbox)
        self.opponent = Opponent(book, view, check, turns, self.judge, narrator, engine)
        self.coach = Coach(book, view, narrator, engine)
        status = TableStatus(book, view, check, self.wait, self.judge, self.opponent, self.coach)
        self.following = Following(book, view, narrator, outbox)
        self.status = ThrownStatus(status, book, view, self.following)
