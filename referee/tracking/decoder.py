"""The decoder: follows a match from observations, and from any rolls and presses that there are."""

from dataclasses import replace
from math import inf

from referee.match import DiceKind, Game, GameSetup, Match, Phase
from referee.match.events import Event, Irregular, Rolled, Source
from referee.rules.position import Dice, Position, Side
from referee.rules.variants import Variant
from referee.tracking.assessment import Assessment
from referee.tracking.beam import costs, recovery
from referee.tracking.beam.answers import agreeing, deadline
from referee.tracking.beam.board_fit import BoardFit, Charged
from referee.tracking.beam.cube import CubeSighting
from referee.tracking.beam.endings import ended_legally
from referee.tracking.beam.plays import results
from referee.tracking.beam.presses import with_alternatives_on_record
from referee.tracking.beam.pruning import merged, settle, with_doubts_from
from referee.tracking.beam.record import fresh_turn, leeway
from referee.tracking.beam.slots import code_of
from referee.tracking.beam.state import Hypothesis, Objection, TurnProgress
from referee.tracking.beam.step import explained
from referee.tracking.beam.throws import ROLLS, ThrowingHabits, Throws
from referee.tracking.beam.view_context import Breadth, ViewContext
from referee.tracking.beam.which_game import possible_games, usual_game
from referee.tracking.dice_tracks import DiceTracks
from referee.tracking.irregularities import VOID_DOUBLES, IrregularityPolicy
from referee.tracking.lines import Answer, Line, LineKind
from referee.tracking.observation import Observation, SettledRoll
from referee.tracking.policy import (
    TOO_LATE,
    WarningPolicy,
    lesson_in,
    past_its_objection,
    roll_lesson_in,
)
from referee.tracking.segments import Segments, has_skipped
from referee.tracking.weighing import assess_turn

NARROW = Breadth(hypotheses=4, beam=7.0, plays=3, open_lines=2, bridges=1)
LIVE = Breadth(hypotheses=10, beam=12.0, plays=4, open_lines=3, bridges=3)
WIDE = Breadth(hypotheses=16, beam=13.0, plays=6, open_lines=12, bridges=5)

_MISREAD_DIE = 15.0  # the most that it counts, when the players say so
_BEFORE_A_ROLL = (Phase.TO_OPEN, Phase.TO_ROLL)
_MOSTLY_HIDDEN = 20  # places
_BEING_CLEARED = 10  # differences from the last position


class Decoder:
    """A beam of hypotheses. It holds only immutable values, so `copy.copy` makes a checkpoint."""

    def __init__(self, setup: GameSetup, breadth: Breadth, start: Position | None = None) -> None:
        """`setup` is that of the first game to be seen, and `start` where it was, if known."""
        self.breadth, self._start = breadth, start
        self.answers: list[Answer] = []
        """In the order of their times."""
        self.hypotheses = [Hypothesis(Match())]
        self.warning: Objection | None = None
        """The illegal play that this view made sure of. Each turn gets at most one."""
        self.irregularity: Irregular | None = None
        """The irregularity that this view made sure of."""
        self.lesson: tuple[int, Position] | None = None
        """The id of this view and what it showed, if that is sure enough to learn from."""
        self.settled_rolls: tuple[SettledRoll, ...] = ()
        """Those of the lines that this view settled, where they are sure enough to learn from."""
        self.settled_events: tuple[Event, ...] = ()
        """The match events behind the lines that were answered last."""
        self._context: ViewContext | None = None
        self._latest: Observation | None = None
        self._throws, self._habits = Throws(), ThrowingHabits()
        self._blind_since: float | None = None
        self._tracks, self._sighting, self._segments = DiceTracks(), CubeSighting(), Segments()
        self._policy, self._irregularities = WarningPolicy(), IrregularityPolicy()
        self._confirmed: Position | None = None
        self.begin_with(setup, 0.0)

    @property
    def best(self) -> Hypothesis:
        return self.hypotheses[0]

    @property
    def variant(self) -> Variant:
        """That of the best hypothesis's game, which its set-up may have told."""
        return usual_game(self.best, self.setup)

    @property
    def context(self) -> ViewContext | None:
        """The last view in which the board could be seen."""
        return self._context

    @property
    def open_lines(self) -> list[Line]:
        """Those of the best hypothesis that are not settled, with the doubts that others raise."""
        best, *others = self.hypotheses
        for other in others:
            best = with_doubts_from(best, other) if other.lost_since is None else best
        return [noted.line for noted in best.noted]

    @property
    def open_irregularity(self) -> Irregular | None:
        """The last one, until it is put right or the players go on."""
        return self._irregularities.open

    @property
    def lying_roll(self) -> Dice | None:
        """What the dice on the board show, if that can be read."""
        throw = self._throws.latest
        return throw.roll if throw and throw.lifted_at is None else None

    @property
    def roll_in_play(self) -> Rolled | None:
        """The roll of the turn that is under way, once it is known, unless the match has it."""
        best, context = self.best, self._context
        if best.is_idle or context is None or best.standing.phase not in _BEFORE_A_ROLL:
            return None
        turn, throw, objection = best.turn, context.throw_of(best), best.objection
        if turn.slip and objection:
            source = Source.SEEN if objection.is_roll_read else Source.INFERRED
            return Rolled(objection.t, turn.player, objection.dice, source)
        is_unmoved, stands = turn.progress is TurnProgress.UNMOVED, context.standing_roll(best)
        if is_unmoved and not stands and (turn.is_overdue or best.standing.phase is Phase.TO_OPEN):
            return None
        roll = turn.roll or stands or (throw and throw.roll)
        return (
            Rolled(throw.t if throw else context.t, turn.player, roll, Source.SEEN)
            if roll
            else None
        )

    def games_from(self, number: int | None) -> list[tuple[int, Game]]:
        """The best hypothesis's games with their numbers, from this one on; for None, the last."""
        best = self.best
        games = [game for match in (*best.earlier[-1:], best.match) for game in match.games[-2:]]
        numbered = enumerate(games, best.game_number - len(games) + 1)
        return [(n, game) for n, game in numbered if n >= (number or best.game_number)]

    def likeliest_legal(self, objection: Objection) -> tuple[Dice, Position]:
        """The roll and result that fit best, if the play was legal after all."""
        assert self._context
        board, variant, before = self._context.board, self.variant, objection.before
        throw = self._context.throw_of(self.best) if self.best.turn.slip else None
        rolls = throw.rolls if throw else {objection.dice: 0.0}
        choices = (
            (min(rolls.get(roll, inf), _MISREAD_DIE) + board.misfit(after), roll, after)
            for roll in (ROLLS if objection.needs_a_roll else (objection.dice,))
            for after in results(variant, before, objection.player, roll)
        )
        return min(choices, key=lambda choice: choice[0])[1:]

    def misfits_of(self, position: Position) -> Charged:
        """Where the last view differs from it."""
        return self._context.board.charge(position, {})[1] if self._context else {}

    def go_on_from(
        self, match: Match, t: float, roll: Dice | None = None, misread: Charged | None = None
    ) -> None:
        """The game in `match` is as the players say, though the board may not show it yet.

        `roll` was seen, and may yet be thrown again. `misread` is what the reader gets wrong.
        """
        self.setup = match.game.setup
        known = Hypothesis(match, game_number=max(self.best.game_number, 1))
        # Nor need the cube have been moved yet.
        known = replace(known, charged=misread or {}, cube_charged=costs.LOST)
        turn = fresh_turn(known, t)._replace(follows_a_guess=not match.game.is_at_opening)
        turn, latest = turn._replace(roll=turn.roll or roll), self._throws.latest
        if turn.roll and latest and latest.lifted_at is None:
            turn = turn._replace(throws=(latest.id,))
        sides = Side if known.standing.phase is Phase.TO_OPEN else (turn.player,)
        following = [
            each.in_turn(turn._replace(player=side))
            for each in with_alternatives_on_record(known)
            for side in sides
        ]
        self.hypotheses = [*following, replace(following[0], lost_since=t, cost=costs.BLINDED)]
        self.warning, self._policy = None, WarningPolicy()
        self.irregularity, self._irregularities = None, IrregularityPolicy()
        self._segments = self._segments.broken()

    def begin_with(self, setup: GameSetup, t: float) -> None:
        """No game is under way, and the next one has this setup."""
        self.setup = replace(setup, terms=replace(setup.terms, dice=DiceKind.THROWN))
        number = self.best.game_number
        self.hypotheses = [Hypothesis(Match(), lost_since=t, game_number=number)]
        self._irregularities = IrregularityPolicy()
        self._segments = self._segments.broken()

    def lose_sight(self, t: float) -> None:
        """Anything may happen before the next view."""
        self._blind_since = t if self._blind_since is None else self._blind_since

    def assess(self, observation: Observation) -> Assessment:
        """What a press on this view would mean, where the record has the roll. Nothing changes."""
        return assess_turn([h for h in self.hypotheses if h.lost_since is None], observation)

    def see(self, observation: Observation, *, is_pressed: bool = False) -> list[Line]:
        """The lines that this view settles. With `is_pressed`, the player says the turn is over."""
        self.warning, self.lesson, self.settled_events, self.settled_rolls = None, None, (), ()
        self.irregularity = None
        if len(observation.evidence.hidden) >= _MOSTLY_HIDDEN:
            self.lose_sight(observation.t)
            return []
        if self._latest and has_skipped(self._latest, observation):
            self.lose_sight(self._latest.t)
        self._latest, self._tracks = observation, self._tracks.after(observation)
        self._sighting = self._sighting.after(observation, self._is_denied(observation.t))
        self._segments = self._segments.after(
            observation,
            self._tracks.lying,
            self._sighting.cube,
            is_forced=is_pressed or self._blind_since is not None,
            is_urgent=self._has_just_been_lifted(observation.t),
        )
        if not self._segments.is_new and self._context:
            self._decide(self._context, observation.t)
            return []
        last = self._context
        self._context = context = self._context_of(observation, is_pressed)
        self._blind_since = None
        self._follow_answers(context, last.t if last else -inf, context.t)
        self.hypotheses = explained(self.hypotheses, context)
        self._decide(context, context.t)
        if position := lesson_in(self.hypotheses, context):
            self.lesson, self._confirmed = (observation.id, position), position
        return self._settle(self.breadth.open_lines)

    def _context_of(self, observation: Observation, is_pressed: bool) -> ViewContext:
        since, last, t = self._blind_since, self._context, observation.t
        if last and last.observation.evidence.seating != observation.evidence.seating:
            self._habits = replace(self._habits, recent=())
        gap = last.last_gap if last else (-inf, -inf)
        self._throws = self._throws.after(self._tracks.lying, t, since)
        is_in_play = not self.best.is_idle and self.best.standing.phase is not Phase.TO_OPEN
        games = (self.variant,) if is_in_play else possible_games(self.best, self.setup)
        evidence = observation.evidence.with_piles({p for game in games for p in game.piles})
        return ViewContext(
            observation,
            BoardFit(evidence, self._confirmed, self._segments.span),
            self._throws,
            self._habits,
            self.setup,
            self.breadth,
            since,
            gap if since is None else (since, t),
            last.t if last and last.is_open else last.lately if last else -inf,
            self._segments.is_open,
            is_pressed,
            [answer for answer in self.answers if abs(answer.t - t) < 600],
            self._sighting,
            bool(last and last.cube_sighting.since != self._sighting.since),
            self._start,
        )

    def _has_just_been_lifted(self, t: float) -> bool:
        lifted = (throw.lifted_at for throw in list(self._throws.by_id.values())[-2:])
        return any(at is not None and t - at < TOO_LATE for at in lifted)

    def _is_denied(self, t: float) -> bool:
        """Whether a person has said that the double which was seen now did not happen."""
        denied = (a for a in self.answers if a.kind is LineKind.DOUBLE and not a.happened)
        return any(abs(t - answer.t) <= leeway(answer.kind) for answer in denied)

    def _decide(self, context: ViewContext, t: float) -> None:
        self._policy, self.warning = self._policy.after(self.hypotheses, context, t)
        self.hypotheses = [past_its_objection(h, context, t) for h in self.hypotheses]
        self._irregularities, found = self._irregularities.after(self.hypotheses, context, t)
        self.irregularity = found
        if found and found.what in VOID_DOUBLES:
            self._sighting = self._sighting._replace(is_void=True)
            self._context = replace(context, cube_sighting=self._sighting)

    def finish(self) -> list[Line]:
        """The remaining lines, now that there is nothing more to see."""
        self.warning = self.irregularity = None
        if context := self._context:
            self._follow_answers(context, context.t, inf)
            best, *others = merged(self._closed(h, context) for h in self.hypotheses)
            for other in others:
                best = with_doubts_from(best, other)
            self.hypotheses = [best]
        return self._settle(0)

    def _follow_answers(self, context: ViewContext, since: float, until: float) -> None:
        for answer in self.answers:
            if answer.happened and since <= deadline(answer) < until:
                self.hypotheses = merged(agreeing(h, context, answer) for h in self.hypotheses)

    def _closed(self, hypothesis: Hypothesis, context: ViewContext) -> Hypothesis:
        if hypothesis.is_idle:
            return hypothesis
        differences = context.board.differences(code_of(hypothesis.shown))
        if hypothesis.lost_since is not None and differences >= _BEING_CLEARED:
            return recovery.given_up(hypothesis, context)
        played = hypothesis.turn.placed and ended_legally(hypothesis, context, hypothesis.total + 1)
        is_behind = hypothesis.turn.throws and context.are_dice_lifted(hypothesis)
        return played or hypothesis.plus(costs.ILLEGAL if is_behind else 0.0)

    def _settle(self, open_lines: int) -> list[Line]:
        settled, self.hypotheses = settle(self.hypotheses, open_lines)
        self.settled_events = tuple(event for noted in settled for event in noted.events)
        lessons = (roll_lesson_in(noted, self.best, self._sighting) for noted in settled)
        self.settled_rolls = tuple(filter(None, lessons))
        for line, throw, _ in settled:
            if line.kind is LineKind.PLAY and line.dice and not line.unseen:
                self._habits = self._habits.with_turn(line.player, throw, line.t - line.began)
        return [noted.line for noted in settled]
