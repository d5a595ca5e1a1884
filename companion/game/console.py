"""The console: turns each input into outputs to store, say and show."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.game import presses, record_only
from companion.game.actions import perform
from companion.game.advice import Guidance
from companion.game.cues import Cue
from companion.game.dice import Roll
from companion.game.inputs import (
    BOX_ACTS,
    Act,
    Action,
    Advised,
    Asked,
    Begin,
    CameraChanged,
    Finish,
    Hold,
    Input,
    Press,
    Seen,
    Stir,
    Timing,
)
from companion.game.menu_items import MenuItems
from companion.game.outputs import Done, Forget, Heard, Output, Tone, Verdict
from companion.game.parts import Parts
from companion.game.status import Light, Signals, TableState
from companion.game.thrown.questions import Question
from referee.match import Game, NotAllowed, Phase, Reason, StartingPoint, Terms
from referee.match.clock import Clock
from referee.match.events import Irregular
from referee.match.seating import Seating
from referee.rules.position import Position
from referee.tracking.assessment import Look


class Console:
    """Takes inputs in order, and answers each with what to store, say and do.

    `game` is a stored game to go on with, `earlier` the games before it in its match, and `clock`
    its clock. `terms` are the usual ones; `chosen` are those of the next game alone, and `start` is
    where it begins. `languages` are those that the menu offers. `wall_clock` times a break
    across a restart.
    """

    def __init__(
        self,
        roll: Roll,
        *,
        terms: Terms | None = None,
        game: Game | None = None,
        earlier: Sequence[Game] = (),
        chosen: Terms | None = None,
        start: StartingPoint | None = None,
        clock: Clock | None = None,
        timing: Timing | None = None,
        languages: Sequence[str] = (),
        wall_clock: Callable[[], float] = lambda: 0.0,
    ) -> None:
        self.timing = timing or Timing()
        self._languages = languages
        self._parts = parts = Parts(roll, terms or Terms(), game, earlier, wall_clock)
        self.menu = parts.menu
        self.timekeeper = parts.timekeeper
        self.timekeeper.restore(clock)
        self.breaks = parts.breaks
        self._standing_at_start = parts.book.standing
        self._time_offset: float | None = None
        if (chosen or start) and parts.book.live is None:
            parts.book.choose(chosen or terms or Terms(), start)
        if game and (parts.book.live or parts.book.series):
            self._welcome_back(game)

    def handle(self, event: Input) -> list[Output]:
        parts = self._parts
        if self._time_offset is None:
            self._time_offset = parts.book.now - event.t
        parts.book.now = max(parts.book.now, round(event.t + self._time_offset, 6))
        parts.following.keep_up(event.t)
        if self.timekeeper.count_down() and self.timing.calls_time:
            self._ask(Asked(event.t, Action(Act.OUT_OF_TIME)))
        try:
            self._take(event)
        except NotAllowed as refusal:
            parts.outbox.refuse(refusal.reason, refusal.detail)
        parts.menu.advance(parts.book.now)
        self._watch()
        self._end_turn()
        parts.opponent.step()
        parts.coach.step()
        self.breaks.step()
        has_passed = self.is_record_only and record_only.is_held_up(self.game, self.objection)
        self.timekeeper.follow(self._holds_clock, has_passed=has_passed)
        parts.following.keep_up(event.t)
        return parts.outbox.take()

    @property
    def game(self) -> Game | None:
        """The present game, or the last one."""
        return self._parts.book.game

    @property
    def given_up(self) -> list[Game]:
        """The games of this match that `Act.CHANGE_RESULT` can name, oldest first."""
        return self._parts.book.given_up

    @property
    def starting_point(self) -> StartingPoint | None:
        """Where the players have chosen to begin the next game, until it begins."""
        return self._parts.book.start

    @property
    def names(self) -> tuple[str, str]:
        """Light's and dark's names, for speech; empty where none was given."""
        return self._parts.book.names

    @property
    def next_terms(self) -> Terms:
        """The terms of the game that a press would start."""
        return self._parts.book.next_terms

    @property
    def is_record_only(self) -> bool:
        """Whether the verdicts here are for the director alone: see `record_only`."""
        return self.next_terms.record_only

    @property
    def next_start(self) -> Position:
        """What must be set up for the next game; the first choice, if the board may decide."""
        return self._parts.book.next_starts[0]

    @property
    def lights(self) -> Signals:
        standing = live.standing if (live := self._parts.book.live) else None
        has_turn = standing and not standing.paused and standing.phase is not Phase.TO_OPEN
        turn = standing.actor if standing and has_turn else None
        light = Light.OFF if self.menu.item else self._parts.status.light
        dice = (standing.dice if standing else None) or self._parts.following.dice
        return Signals(light, turn, dice, self.menu.blinks)

    @property
    def state(self) -> TableState:
        return self._parts.status.state

    @property
    def acts(self) -> frozenset[Act]:
        """The acts that the players may ask for now."""
        return self._parts.status.acts

    @property
    def objection(self) -> Verdict | None:
        """Why the last press was not accepted, for as long as that holds."""
        return self._parts.following.verdicts.verdict or self._parts.judge.objection

    @property
    def has_thrown_dice(self) -> bool:
        """Whether the camera is to read the dice, in this game or the next."""
        return self._parts.following.is_on

    @property
    def question(self) -> Question | None:
        """With thrown dice: a recent play that the players could settle."""
        return self._parts.following.questions.open

    @property
    def irregularity(self) -> Irregular | None:
        """With thrown dice: the one that has been called, for as long as it is open."""
        return self._parts.following.irregularity

    @property
    def guidance(self) -> Guidance:
        parts, game = self._parts, self._parts.book.live
        return parts.opponent.guidance if game and game.waits_for_box else parts.coach.guidance

    @property
    def board(self) -> Position | None:
        """What is on the board, while the view is clear."""
        now = self._parts.view.clear
        return now.position if now else None

    @property
    def seating(self) -> Seating:
        return self._parts.view.seating

    @property
    def is_deciding(self) -> bool:
        """Whether a press is waiting for a clear view."""
        return self._parts.wait.is_waiting

    @property
    def is_in_doubt(self) -> bool:
        """Whether a waiting press would be helped by reading further frames of a board at rest."""
        return self._parts.wait.is_in_doubt or self._parts.following.wants_another_look

    def _holds_clock(self) -> bool:
        """Whether the players are waiting for the referee, or it objects or cannot see."""
        parts = self._parts
        is_busy = self.menu.item is not None or self.is_deciding
        is_blind = parts.view.now is None and bool(parts.view.advice)
        if is_busy or is_blind or self.is_record_only:  # there, a clock that stopped would tell
            return is_busy or is_blind
        return parts.check.is_pending or self.lights.verdict in (Light.RED, Light.AMBER)

    def _welcome_back(self, game: Game) -> None:
        parts = self._parts
        parts.narrator.say(Cue.WELCOME_BACK)
        if game.is_over or any(game.setup.score):
            parts.narrator.score(game)
        if not game.is_over:
            parts.narrator.turn(game)
            parts.check.begin()

    def _take(self, event: Input) -> None:
        parts = self._parts
        match event:
            case Press():
                self._press(event)
            case Hold():
                self._hold(event)
            case Asked():
                self._ask(event)
            case Advised():
                parts.outbox.add(Heard(event))
                parts.engine.hear(event.advice)
            case Seen() if parts.following.is_on:
                parts.following.take(event)
            case Finish():
                parts.following.finish()
            case Seen():
                parts.view.see(event.observation, event.advice)
            case Stir():
                parts.view.stir()
            case CameraChanged() if event.working != parts.view.camera_works:
                self._camera_changed(event)
            case Begin():
                parts.outbox.add(Heard(event))
                parts.menu.close()
                parts.narrator.turn(parts.starter.begin(event.setup, event.standing))

    def _press(self, event: Press) -> None:
        parts, menu = self._parts, self.menu
        if parts.buttons.is_repeat(event, parts.book.live) or parts.wait.is_waiting:
            raise NotAllowed(Reason.TOO_SOON)
        if menu.item is None or event.is_remote:
            menu.close()
            parts.outbox.add(Heard(replace(event, is_remote=True)))
            presses.press(parts, event, self.timing.take_delay)
        elif not menu.listens_to(event.button):
            raise NotAllowed(Reason.NOT_NOW)
        elif action := menu.pick(parts.book.now):
            self._pick(event.t, action)

    def _pick(self, t: float, action: Action) -> None:
        # The board may have changed while the item was read out. A void double says its own cause.
        if action.act not in self.acts and action.act is not Act.DOUBLE:
            self._parts.narrator.say(Cue.REFUSED, reason=Reason.NOT_NOW)
        self._ask(Asked(t, action))

    def _ask(self, event: Asked) -> None:
        parts = self._parts
        if event.action.act not in BOX_ACTS:
            parts.outbox.add(Heard(event))
        perform(parts, event.action, event.dice, self._languages)
        parts.menu.close()
        parts.outbox.add(Done(event.action))

    def _hold(self, event: Hold) -> None:
        parts, game = self._parts, self._parts.book.live
        parts.outbox.add(Tone())
        if self.menu.item:
            self.menu.close(aloud=True)
            return
        parts.outbox.add(Heard(event))
        was_waiting = parts.wait.is_waiting
        parts.wait.cancel()
        if was_waiting and game and not game.standing.position_unknown:
            parts.judge.doubt(game)  # so that "it was legal" applies
        owner = parts.buttons.owner(event.button, game)
        source = MenuItems(parts.book.open_game, owner, self._languages, self.next_terms)
        state, acts = self.state, self.acts
        if self.is_record_only:
            state = record_only.state_for_players(state, game)
            acts -= record_only.VERDICT_ACTS
        items = source.first_level(state, acts, parts.view.camera_works)
        self.menu.open(parts.book.now, source, items, event.button)

    def _camera_changed(self, event: CameraChanged) -> None:
        parts = self._parts
        parts.outbox.add(Heard(event), Forget())
        parts.view.set_camera(event.working)
        parts.judge.withdraw_objection()
        parts.following.lose_sight()
        if event.working and parts.book.live:
            parts.check.begin()
        else:
            parts.check.end()

    def _watch(self) -> None:
        parts = self._parts
        game, now = parts.book.live, parts.view.clear
        is_waiting, is_menu_open = parts.wait.is_waiting, self.menu.item is not None
        is_starting_up = parts.book.standing is self._standing_at_start
        is_greeting = is_starting_up and (game is None or parts.view.now is None)
        if is_greeting and not (is_waiting or is_menu_open):
            parts.greeter.look(parts.book.now)
        if parts.following.is_on:
            parts.check.end()  # the decoder finds its own place
            if parts.following.awaits_a_given_start and now and now.look is Look.EXPECTED:
                parts.starter.start_if_ready(now)
            return
        if game and now and not (game.standing.paused or game.standing.position_unknown):
            if parts.check.is_pending:
                parts.check.look(game, now, may_speak=not is_waiting)
            if not (parts.check.is_pending or is_waiting or game.standing.resignation):
                parts.watcher.look(game, now, may_nudge=not is_menu_open)

    def _end_turn(self) -> None:
        parts = self._parts
        if (end := parts.wait.poll(self.timing.patience)) is None:
            return
        if (game := parts.book.live) is None:
            parts.starter.start_if_ready(end.judged)
            return
        if parts.opponent.takes_turn_end(game, end) or parts.coach.warns_of_end(game, end):
            return
        if end.judged and end.judged.look is Look.EXPECTED:
            parts.buttons.claim(end.button, game)
        parts.judge.decide(game, end)
