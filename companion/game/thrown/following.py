"""Follows the match by sight: stores what the decoder finds, and says faults and results."""

from dataclasses import replace

from companion.game.board_view import BoardView
from companion.game.cues import Cue
from companion.game.inputs import Seen
from companion.game.narrator import Narrator
from companion.game.outputs import Call, Forget, Learn, LearnRoll, Outbox, Settled
from companion.game.scorebook import Scorebook
from companion.game.thrown.break_check import BreakCheck
from companion.game.thrown.irregularities import announcement
from companion.game.thrown.questions import Questions
from companion.game.thrown.record_sync import RecordSync
from companion.game.thrown.verdicts import Verdicts
from referee.match import Game, GameSetup, NotAllowed, Reason
from referee.match import events as ev
from referee.match.irregularity import Irregularity
from referee.match.record import Acceptance
from referee.match.refusal import require
from referee.match.seating import Seat
from referee.rules.faults import judge
from referee.rules.position import Dice, Position
from referee.rules.possible import is_possible
from referee.rules.variants import BACKGAMMON, Variant
from referee.tracking.beam.state import Objection
from referee.tracking.decoder import LIVE, Decoder
from referee.tracking.observation import Observation

_LOOKS_AGAIN = (0.3, 1.3)  # seconds between two looks in doubt, and for how long
_LOST_FOR_LONG = 4.0  # seconds


class Following:
    """Follows by sight while the game, or the next one, has thrown dice."""

    def __init__(
        self, scorebook: Scorebook, view: BoardView, narrator: Narrator, outbox: Outbox
    ) -> None:
        self._book, self._view, self._narrator, self._outbox = scorebook, view, narrator, outbox
        self._decoder = Decoder(GameSetup(variant=BACKGAMMON), LIVE)
        self._sync = RecordSync(scorebook)
        self.questions, self.verdicts = Questions(), Verdicts()
        self.after_a_break = BreakCheck(narrator)
        self._basis: tuple[object, ...] = ()  # how the record stood when this last wrote to it
        self._stored_game: int | None = None  # the decoder's number for the game on record
        self._before_fault = 0  # how many of the written events came before the faulty turn
        self._observation: Observation | None = None
        self._doubted_at = 0.0

    @property
    def is_on(self) -> bool:
        return self._view.expects_thrown_dice

    @property
    def is_lost(self) -> bool:
        """Whether the board has for a while shown something other than the game."""
        since = self._decoder.best.lost_since
        return bool(self._book.live) and since is not None and self._now - since > _LOST_FOR_LONG

    @property
    def irregularity(self) -> ev.Irregular | None:
        """The one that has been called, until it is put right or the players go on."""
        game = self._book.open_game
        if not (self.is_on and game):
            return None
        if game.is_unsettled:
            return ev.Irregular(game.entries[-1].event.t, Irregularity.SET_UP_AGAIN)
        return None if game.is_over else self._decoder.open_irregularity

    @property
    def is_blind(self) -> bool:
        return self._observation is None or not self._view.camera_works

    @property
    def dice(self) -> Dice | None:
        """Those that lie on the board, also before it is known whose they are."""
        return self._decoder.lying_roll if self.is_on else None

    @property
    def awaits_a_given_start(self) -> bool:
        """Whether the next game begins from a position, or with a player, that was named."""
        start = self._book.start
        is_given = start and (start.player or start.position != self._book.next_variants[0].start)
        return bool(is_given) and self._book.live is None

    @property
    def wants_another_look(self) -> bool:
        verdict, seen, (soonest, longest) = self.verdicts.verdict, self._observation, _LOOKS_AGAIN
        if not (verdict and seen and verdict.call is Call.UNSURE):
            return False
        return self._now - seen.t >= soonest and self._now - self._doubted_at < longest

    def keep_up(self, t: float) -> None:
        """Call it before and after each input: others may have changed the record."""
        self._sync.offset = self._book.now - t
        if self._basis != self._present_basis():
            self._go_on_from_the_record()
        self.after_a_break.keep_up(self._book.live if self.is_on else None, self._observation)

    def take(self, seen: Seen) -> None:
        observation = seen.observation
        self._view.see(observation, seen.advice)
        if observation:
            self._follow(observation)
        else:
            self.lose_sight()

    def _follow(self, observation: Observation, *, is_pressed: bool = False) -> None:
        game, decoder, self._observation = self._book.live, self._decoder, observation
        if (game and game.standing.is_interrupted) or self.awaits_a_given_start:
            return
        if game is None and self._book.next_terms.box_opens:
            return  # a press starts that game
        if game and self.after_a_break.holds_up(game, observation):
            return
        self._outbox.add(*map(Settled, self.questions.see(decoder, observation, is_pressed)))
        verdict = self.verdicts.update(decoder, observation.id)
        if verdict and verdict.call is Call.UNSURE:
            self._doubted_at = observation.t
        self._outbox.add(*filter(None, [verdict]))
        self._write()
        if decoder.irregularity:
            self._call(decoder.irregularity)
        if lesson := decoder.lesson:
            self._outbox.add(Learn(*lesson))
        self._outbox.add(*map(LearnRoll, decoder.settled_rolls))

    def lose_sight(self) -> None:
        self._observation = None
        self._decoder.lose_sight(self._now)

    def press(self, game: Game) -> None:
        """Ends the turn, or says what the referee thinks."""
        told = self.verdicts.verdict
        if self._observation and self._view.camera_works:
            self._follow(self._observation, is_pressed=not told)
        verdict, game = self.verdicts.verdict, self._book.match.game
        if self.after_a_break.differs:
            self.after_a_break.name_a_difference(game)
        elif verdict and verdict.ruling and verdict is told:
            self._say_the_fault()
        elif self.irregularity and not verdict:
            self._outbox.add(announcement(self.irregularity))
        elif (verdict and not verdict.ruling) or self.questions.open:
            self._narrator.say(Cue.NOT_SURE)
        elif not game.is_over and self._decoder.best.lost_since is not None:
            self._narrator.say(Cue.DIFFERS)
            if seen := self._view.clear:
                self._narrator.difference(game.standing.position, seen.position)
        elif self.is_blind:
            self._narrator.why_unclear()
        elif not (verdict or game.is_over):
            self._narrator.turn(game)

    def answer(self, number: int | None) -> None:
        """With one of the open question's choices, counted from 1."""
        choices = self.questions.open.choices if self.questions.open else ()
        if number is None or not 0 < number <= len(choices):
            raise NotAllowed(Reason.BAD_VALUE, f"the answer must be from 1 to {len(choices)}")
        self._decoder = self.questions.answer(self._decoder, choices[number - 1])
        self._write()

    def overrule(self) -> None:
        """The players say it was legal, so the dice or the board were misread."""
        objection, decoder = self._objection(), self._decoder
        dice, position = decoder.likeliest_legal(objection)
        ruling = judge(decoder.variant, objection.before, objection.player, dice, position)
        self._end_faulty_turn(objection, dice, position, Acceptance.OVERRULED)
        self._narrator.say(Cue.TAKEN_AS, ruling=ruling)

    def let_stand(self) -> None:
        objection = self._objection()
        if not is_possible(self._decoder.variant, objection.seen):
            raise NotAllowed(Reason.IMPOSSIBLE)
        self._end_faulty_turn(objection, objection.dice, objection.seen, Acceptance.LET_STAND)
        self._narrator.say(Cue.STANDS)

    def finish(self) -> None:
        """There will be no more views."""
        self._outbox.add(*map(Settled, self._decoder.finish()))
        self._write()

    @property
    def _now(self) -> float:
        """On the camera's clock."""
        return self._book.now - self._sync.offset

    def _present_basis(self) -> tuple[object, ...]:
        book, game = self._book, self._book.game
        return book.standing, game and (game.setup, game.rulings), book.next_terms, book.start

    def _go_on_from_the_record(self, *, is_misread: bool = False) -> None:
        book, decoder = self._book, self._decoder
        self._basis, self._stored_game = self._present_basis(), None
        self.questions.forget()
        self.verdicts.withdraw()
        if book.live and self.is_on:
            match, roll = self._sync.start()
            dice = roll.dice if roll else None
            misread = decoder.misfits_of(match.game.standing.position) if is_misread else None
            decoder.go_on_from(match, self._now, dice, misread)
            self._stored_game = decoder.best.game_number
        elif self.is_on:
            decoder.begin_with(
                self._next_setup(book.next_variants[0], self._view.seating.light), self._now
            )

    def _next_setup(self, variant: Variant, light_seat: Seat) -> GameSetup:
        return self._book.next_setup(variant, self._book.start_of(variant), light_seat)

    def _objection(self) -> Objection:
        if self.verdicts.objection is None:
            raise NotAllowed(Reason.NOT_NOW)
        return self.verdicts.objection

    def _end_faulty_turn(
        self, objection: Objection, dice: Dice, position: Position, acceptance: Acceptance
    ) -> None:
        played = ev.Played(self._now, objection.player, dice, position, acceptance)
        is_seen = objection.is_roll_read and dice == objection.dice
        roll = _rolled(objection, dice, is_seen) if objection.needs_a_roll else []
        self._sync.show([*self._sync.written[: self._before_fault], *roll, played])
        self._outbox.add(Forget())
        self._go_on_from_the_record(is_misread=True)
        if self._book.match.game.is_over:
            self._narrator.result(self._book.match.game)

    def _write(self) -> None:
        """Brings the record up to the best hypothesis, game by game."""
        try:
            for number, game in self._decoder.games_from(self._stored_game):
                if not (self._is_stored(number, game) or self._begin(number, game)):
                    break
                self._write_game(game, is_latest=number == self._decoder.best.game_number)
            self._basis = self._present_basis()
        except NotAllowed:
            self._go_on_from_the_record()

    def _is_stored(self, number: int, game: Game) -> bool:
        stored = self._book.game
        is_same = stored and stored.entries[0].standing == game.entries[0].standing
        return number == self._stored_game and bool(is_same)

    def _begin(self, number: int, game: Game) -> bool:
        """Until its dice are thrown the players may still choose terms, or change a concession."""
        book, first, best = self._book, game.entries[0].standing, self._decoder.best
        has_thrown = best.lost_since is None and best.turn.throws and game.is_at_opening
        if game.setup.variant.has_waiting_checkers and not game.setup.terms.variant:
            has_thrown = False  # the dice may just have been put down on the empty board
        was_conceded = book.game and book.game.was_given_up
        if not (game.plays or best.objection or (has_thrown and not was_conceded)):
            return False
        if book.live:
            require(not book.live.plays, Reason.NOT_NOW)
            book.record(ev.Abandoned(book.now))
        setup = self._next_setup(game.setup.variant, game.setup.light_seat)
        book.begin(setup, first)
        self._sync.start()
        self._stored_game = number
        if setup.is_crawford and setup.terms.length > 1:
            self._narrator.say(Cue.CRAWFORD)
        return True

    def _write_game(self, game: Game, *, is_latest: bool) -> None:
        decoder, was_over = self._decoder, self._book.match.game.is_over
        wanted = self._sync.news_in(game)
        objection = decoder.warning or decoder.best.objection
        if is_latest and objection and objection is self.verdicts.objection:
            self._before_fault = len(wanted) if decoder.best.turn.slip else _last_turn(wanted)
            if decoder.warning:
                self._warn(objection, wanted[: self._before_fault])
        if is_latest and (roll := decoder.roll_in_play):
            wanted.append(roll)
        added = self._sync.show(wanted)
        stored = self._book.match.game
        if stored.is_over and (added or not was_over):
            self._say_the_end(stored)

    def _say_the_end(self, game: Game) -> None:
        if game.is_unsettled:
            self._call(ev.Irregular(self._now, Irregularity.SET_UP_AGAIN))
            self._narrator.say(Cue.SAY_WHO_WON)
            return
        self._narrator.result(game)
        if game.was_given_up:
            self._narrator.say(Cue.CHANGE_RESULT)

    def _call(self, irregularity: ev.Irregular) -> None:
        if self._book.live or irregularity.what is Irregularity.SET_UP_AGAIN:
            self._book.record(replace(irregularity, t=self._book.now))
        self._outbox.add(announcement(irregularity))

    def _warn(self, objection: Objection, before: list[ev.Event]) -> None:
        ruling = self.verdicts.verdict.ruling if self.verdicts.verdict else None
        roll = _rolled(objection, objection.dice, objection.is_roll_read)
        self._sync.show([*before, *(roll if objection.needs_a_roll else [])])
        fault = ruling.fault if ruling else None
        side, dice = objection.player, objection.dice
        self._book.record(ev.Warned(self._book.now, side, dice, objection.seen, fault))
        self._say_the_fault()

    def _say_the_fault(self) -> None:
        objection, verdict = self._objection(), self.verdicts.verdict
        if objection.is_roll_read and verdict:
            self._narrator.say(Cue.RULING, ruling=verdict.ruling)
        else:
            self._narrator.say(Cue.FITS_NO_ROLL, player=objection.player)


def _rolled(objection: Objection, dice: Dice, is_seen: bool) -> list[ev.Event]:
    source = ev.Source.SEEN if is_seen else ev.Source.INFERRED
    return [ev.Rolled(objection.t, objection.player, dice, source)]


def _last_turn(events: list[ev.Event]) -> int:
    """Where the last play that was left to stand begins, with its roll."""
    stood = (
        index
        for index, event in enumerate(events)
        if isinstance(event, ev.Played) and event.acceptance is Acceptance.LET_STAND
    )
    index = max(stood, default=len(events))
    return index - (index > 0 and isinstance(events[index - 1], ev.Rolled))
