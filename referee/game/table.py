"""Everything that a referee keeps in mind. Only `game` outlives a restart."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from referee.game.assessment import Assessment, Look, allowing_for, assess, compare
from referee.game.history import Entry, Game, Kind, Source
from referee.game.inputs import Action
from referee.game.options import displaced
from referee.game.outputs import Cue, Noted, Output, Say, Verdict
from referee.game.terms import StartingPoint, Terms
from referee.match.seating import Seating
from referee.rules.position import Dice, Side, Spot
from referee.rules.variants import BACKGAMMON, Variant
from referee.tracking.evidence import Evidence

REACH_SECONDS = 0.5  # a hand that came in this lately cannot have changed the play yet
ALARM_SECONDS = 4.0  # how long a wrong board must rest before it gets a light


@dataclass(slots=True)
class View:
    """What the camera has shown lately."""

    evidence: Evidence | None = None  # None while something moves, or no board can be read
    advice: tuple[str, ...] = ()
    is_stirred: bool = True
    since: float = 0.0  # when it came to rest
    seating: Seating = field(default_factory=Seating)
    last_clear: Evidence | None = None  # the latest clear view that no longer holds
    disturbed_at: float = 0.0  # when that one ended


@dataclass(frozen=True, slots=True)
class Throw:
    """Dice that came with an input, to be used instead of a roll."""

    dice: Dice
    source: Source


@dataclass(slots=True)
class Pending:
    """A press that waits for a clear view."""

    t: float
    button: int | None = None
    throw: Throw | None = None
    doubting_since: float | None = None
    has_spoken: bool = False


@dataclass(slots=True)
class Menu:
    items: tuple[Action, ...]
    since: float
    button: int | None
    index: int = 0
    spoken: float = 0.0  # when the voice was last still busy with an item


@dataclass(slots=True)
class Turn:
    """What has been said about the present turn. Any change in the game wipes it."""

    since: float = 0.0
    objection: Verdict | None = None  # the last press was not accepted
    has_nudged: bool = False
    saw_finish: Assessment | None = None  # the last checker was seen to be off


@dataclass(slots=True)
class Table:
    roll: Callable[[], Dice | None]
    usual_terms: Terms
    patience: float
    languages: tuple[str, ...]
    game: Game | None = None
    terms: Terms | None = None  # chosen for a series that has not begun
    start: StartingPoint | None = None  # and where its first game begins
    now: float = 0.0
    audible: bool = True
    is_speaking: bool = False
    camera_works: bool = True
    view: View = field(default_factory=View)
    turn: Turn = field(default_factory=Turn)
    pending: Pending | None = None
    menu: Menu | None = None
    last_press: tuple[float, int | None] | None = None
    lights_button: int | None = None  # which of two buttons light has been using
    checking: bool = False  # the board has yet to be found as the record has it
    differs: bool = False
    differences_named: int = 0
    misread: dict[Spot, int] = field(default_factory=dict)  # since "it was legal"
    may_finish: bool = True  # False while the board still shows an ending that was undone
    unclaimed: Verdict | None = None  # on a last play, for the press that follows it
    is_starting_up: bool = True  # nothing has happened in a game since switching on
    advised: tuple[str, float] | None = None
    outputs: list[Output] = field(default_factory=list)
    _assessed: list[Assessment] = field(default_factory=list)

    @property
    def live(self) -> Game | None:
        """The game, unless it is over."""
        return None if self.game is None or self.game.is_over else self.game

    @property
    def series(self) -> Game | None:
        """The last game of the series that the next game will carry on."""
        game = self.game
        ended = game is None or game.standing.stopped or game.is_decided or self.terms is not None
        return None if ended else game

    @property
    def next_terms(self) -> Terms:
        if self.terms is None and self.game and not self.game.standing.stopped:
            return self.game.setup.terms
        return self.terms or self.usual_terms

    @property
    def next_variants(self) -> tuple[Variant, ...]:
        """The games that a press may start."""
        terms = self.next_terms
        if terms.variant:
            return (terms.variant,)
        if terms.length or terms.money or self.start:
            return (self.series.setup.variant if self.series else BACKGAMMON,)
        return BACKGAMMON, terms.house_rules

    @property
    def assessment(self) -> Assessment | None:
        """Of the view that holds now."""
        return self.assess(self.view.evidence)

    @property
    def steady_assessment(self) -> Assessment | None:
        """The same, but a hand that has only just come in is overlooked."""
        now = self.assessment
        if not (now and now.is_clear) and self.now - self.view.disturbed_at <= REACH_SECONDS:
            return self.assess(self.view.last_clear) or now
        return now

    @property
    def rested(self) -> float:
        return 0.0 if self.view.is_stirred else self.now - self.view.since

    def assess(self, evidence: Evidence | None) -> Assessment | None:
        if evidence is None:
            return None
        for known in self._assessed:
            if known.evidence is evidence:
                return known
        self._assessed = [self._assess(evidence), *self._assessed[:2]]
        return self._assessed[0]

    def reconsider(self) -> None:
        """What is expected of the board has changed."""
        self._assessed = []

    def say(self, cue: Cue, **facts: object) -> None:
        self.outputs.append(Say(cue, facts))

    def note(self, game: Game, entry: Entry) -> Game:
        self.game, self.is_starting_up = game.with_entry(entry), False
        self.outputs.append(Noted(game.setup, entry))
        if entry.kind is not Kind.WARNED:
            self.turn, self.pending, self.unclaimed = Turn(self.now), None, None
            self.reconsider()
        return self.game

    def owner(self, button: int | None) -> Side | None:
        if button is None or self.lights_button is None:
            return None
        return Side.LIGHT if button == self.lights_button else Side.DARK

    def _assess(self, evidence: Evidence) -> Assessment:
        if (game := self.live) is None:
            return self._assess_setup(evidence)
        plain = assess(game, evidence)
        if not self.misread or plain.look is Look.EXPECTED:
            return plain
        allowed = assess(game, allowing_for(evidence, self.misread.items()))
        if plain.look is Look.ON_THE_WAY and allowed.look is not Look.EXPECTED:
            return plain
        return replace(allowed, evidence=evidence, teaches=False)

    def _assess_setup(self, evidence: Evidence) -> Assessment:
        starts = [self.start.position] if self.start else [v.start for v in self.next_variants]

        def remoteness(pair: tuple[Assessment, int]) -> tuple[bool, int]:
            found, index = pair
            distance = sum(displaced(starts[index], found.position, side) for side in Side)
            return found.look is not Look.EXPECTED, distance

        found = ((compare(evidence, (start,)), index) for index, start in enumerate(starts))
        return min(found, key=remoteness)[0]
