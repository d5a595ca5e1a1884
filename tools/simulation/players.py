"""Two players at a table, who move checkers in front of a perfect camera."""

import copy
from dataclasses import replace

from companion.game import (
    Action,
    Asked,
    Begin,
    CameraChanged,
    Console,
    Hold,
    Press,
    Recorded,
    Refused,
    Say,
    Seen,
    Stir,
    Tick,
    Verdict,
)
from companion.speech import word
from referee.match import GameSetup, Standing, Terms
from referee.match.seating import Seat, Seating
from referee.rules.plays import legal_results
from referee.rules.position import BAR, OFF, START, Position, Side
from referee.rules.steps import WAITING, Step, apply_steps
from referee.rules.variants import BACKGAMMON
from referee.tracking.evidence import Evidence
from referee.tracking.observation import Observation

LIGHT, DARK = Side.LIGHT, Side.DARK
PLACES = {"bar": BAR, "off": OFF, "in": WAITING}
EMPTY = Position.of({}, {})


def moved(position, side, play):
    """`play` is such as "8/5 bar/22", legal or not."""
    ways = (step.split("/") for step in play.split())
    return apply_steps(
        position, side, [Step(*(PLACES[p] if p in PLACES else int(p) for p in way)) for way in ways]
    )


def torn_between(first, second):
    """Evidence that fits two positions equally well."""
    one, other = Evidence.exactly(first), Evidence.exactly(second)

    def either(side):
        pairs = zip(one.costs(side), other.costs(side), strict=True)
        return tuple(tuple(map(min, a, b)) for a, b in pairs)

    return Evidence(either(LIGHT), either(DARK))


class Players:
    """`rolls` come up in turn, and then 6-5 for ever. `heard` is what the last deed led to."""

    def __init__(self, *rolls, **options):
        self.rolls = rolls
        self.rolls_made = 0
        self.console = Console(self._roll, languages=("en", "nb"), **options)
        self.t = 0.0
        self.views = 0
        self.board = START
        self.light_seat = Seat.NEAR
        self.heard = []
        self.all_heard = []

    @classmethod
    def at(cls, position, roll, *rolls, player=LIGHT, variant=BACKGAMMON, score=(0, 0), **terms):
        """A game under way, with `roll` up unless it is None."""
        players = cls(*rolls)
        setup = GameSetup(variant=variant, terms=Terms(**terms), score=score)
        players.send(Begin(0, setup, Standing(position, player)))
        players.show(position)
        if roll:
            players.press(dice=roll)
        return players

    def _roll(self):
        self.rolls_made += 1
        return self.rolls[self.rolls_made - 1] if self.rolls_made <= len(self.rolls) else (6, 5)

    def send(self, event):
        outputs = self.console.handle(event)
        self.heard += outputs
        self.all_heard += outputs

    def wait(self, seconds):
        self.heard = []
        for _ in range(round(seconds * 10)):
            self.t = round(self.t + 0.1, 3)
            self.send(Tick(self.t))

    def reach(self, seconds=1.0):
        """A hand comes in, and stays for so long."""
        self.send(Stir(self.t))
        self.wait(seconds)

    def see(self, evidence, advice=()):
        self.heard = []
        self.views += 1
        seated = evidence and replace(evidence, seating=Seating(self.light_seat))
        self.send(Seen(self.t, seated and Observation(self.views, self.t, seated), advice))

    def rest_on(self, position, hidden=()):
        self.board = position
        self.see(Evidence.exactly(position, hidden))

    def show(self, position, hidden=()):
        self.reach()
        self.rest_on(position, hidden)

    def move(self, play, side=None):
        self.show(moved(self.board, side or self.standing.player, play))

    def play_legally(self):
        standing = self.standing
        dice = standing.dice or (3, 3)
        self.show(
            legal_results(self.game.setup.variant, standing.position, standing.player, dice)[0]
        )
        self.press()

    def press(self, after=1.1, button=None, dice=None):
        self.t = round(self.t + after, 3)
        self.heard = []
        self.send(Press(self.t, button, dice))

    def hold(self, button=None):
        self.t += 1.1
        self.heard = []
        self.send(Hold(self.t, button))

    def ask(self, act, **fields):
        self.heard = []
        self.send(Asked(self.t, Action(act, **fields)))

    def camera(self, working):
        self.heard = []
        self.send(CameraChanged(self.t, working))

    def listen_to_menu(self, button=None):
        """Every item, as it is spoken, until the menu closes by itself."""
        self.hold(button)
        spoken = [self.said]
        while self.console.menu.item:
            self.wait(0.5)
            spoken.append(self.said)
        return [words.rstrip(".") for words in spoken if words][:-1]

    def pick(self, *items, button=None):
        """Holds the button, and presses after each of these has been spoken."""
        self.hold(button)
        for item in items:
            while self.said != f"{item}.":
                assert self.console.menu.item, f"{item} is not on the menu"
                self.wait(0.5)
            self.press(button=button)

    def restarted(self, *rolls):
        players = Players(*rolls, game=self.game)
        players.board = self.board
        players.wait(0.1)
        return players

    def twin(self):
        """A copy that can go its own way. The game never changes, so it is shared."""
        shared = {id(each): each for each in (self.game, self.game and self.standing)}
        shared |= {id(self.game and self.game.setup): self.game and self.game.setup}
        shared |= {id(self.all_heard): [], id(self.heard): []}
        return copy.deepcopy(self, shared)

    def outputs(self, kind):
        return [output for output in self.heard if isinstance(output, kind)]

    def events(self, kind):
        return [entry.event for entry in self.game.entries if entry.event.kind == kind]

    @property
    def said(self):
        return " ".join(word(say, "en", self.console.names) for say in self.outputs(Say))

    @property
    def cues(self):
        return [say.cue for say in self.outputs(Say)]

    @property
    def call(self):
        return next((verdict.call for verdict in self.outputs(Verdict)), None)

    @property
    def refusal(self):
        return next((refused.reason for refused in self.outputs(Refused)), None)

    @property
    def noted(self):
        return [note.entry.event.kind for note in self.outputs(Recorded)]

    @property
    def game(self):
        return self.console.game

    @property
    def standing(self):
        return self.game.standing

    @property
    def light(self):
        return self.console.lights.verdict

    @property
    def turn(self):
        return self.standing.player, self.standing.dice
