"""What the camera has shown lately, and what the decoder makes of it."""

from companion.game.scorebook import Scorebook
from referee.match import DiceKind, GameSetup
from referee.match.seating import Seating
from referee.rules.position import Position, Side
from referee.rules.variants import BACKGAMMON
from referee.tracking.assessment import Assessment, Look
from referee.tracking.beam.board_fit import BoardFit, Charged
from referee.tracking.decoder import NARROW, Decoder
from referee.tracking.distances import set_up_distance
from referee.tracking.observation import Observation
from referee.tracking.weighing import assess_set_up

REACH_SECONDS = 0.5  # a hand that came in this lately cannot have changed the play yet
ALARM_SECONDS = 4.0  # how long a wrong board must rest before it gets a light
REST_SECONDS = 2.0  # where no press ends a turn, a legal play that rests this long is meant
_KEPT_ASSESSMENTS = 3


class BoardView:
    def __init__(self, scorebook: Scorebook) -> None:
        self._scorebook = scorebook
        game = scorebook.game
        self.seating = Seating(game.setup.light_seat) if game else Seating()
        self.camera_works = True
        self.is_stirred = True
        self.advice: tuple[str, ...] = ()
        self.misread: Charged = {}  # since "it was legal"
        self._observation: Observation | None = None  # None in motion, or with no readable board
        self._last_clear: Observation | None = None
        self.disturbed_at = 0.0  # when the last clear view ended
        self._rested_since = 0.0
        self._basis: tuple[object, ...] = ()
        self._decoder = Decoder(GameSetup(variant=BACKGAMMON), NARROW)  # it stands on the record
        self._assessed: list[Assessment] = []

    @property
    def mover(self) -> Side | None:
        """Whose numbers the points go by; None between games."""
        game = self._scorebook.live
        return game.standing.player if game else None

    def see(self, observation: Observation | None, advice: tuple[str, ...]) -> None:
        earlier, was_stirred = self.now, self.is_stirred
        self.stir()
        self._observation, self.advice, self.is_stirred = observation, advice, False
        if observation:
            self.seating = observation.evidence.seating
        now = self.now
        if was_stirred or not (earlier and now and earlier.position == now.position):
            self._rested_since = self._scorebook.now

    def stir(self) -> None:
        if now := self.clear:
            self._last_clear, self.disturbed_at = now.observation, self._scorebook.now
        self._observation, self.is_stirred = None, True

    def set_camera(self, working: bool) -> None:
        self.camera_works, self.is_stirred, self.advice = working, True, ()
        self._observation = self._last_clear = None

    @property
    def now(self) -> Assessment | None:
        """Of the view that holds now."""
        return self.assess(self._observation)

    @property
    def clear(self) -> Assessment | None:
        """The same, if it leaves no doubt."""
        now = self.now
        return now if now and now.is_clear else None

    @property
    def earlier(self) -> Assessment | None:
        """Of the latest clear view that no longer holds."""
        return self.assess(self._last_clear)

    @property
    def steady(self) -> Assessment | None:
        """Like `now`, but a hand that has only just come in is overlooked."""
        if not self.clear and self._scorebook.now - self.disturbed_at <= REACH_SECONDS:
            return self.earlier or self.now
        return self.now

    @property
    def expects_thrown_dice(self) -> bool:
        """In the present game, or else in the next."""
        game = self._scorebook.live
        return (game.setup.terms if game else self._scorebook.next_terms).dice is DiceKind.THROWN

    @property
    def rested(self) -> float:
        """Seconds for which the board has shown the same position."""
        return 0.0 if self.is_stirred else self._scorebook.now - self._rested_since

    def note_truth(self, seen: Assessment, position: Position) -> None:
        """The players say that this view was of `position`, so its misfits are the reader's."""
        self.misread = BoardFit.at_rest(seen.observation.evidence).vouched_for(position)

    def note_acceptance(self, accepted: Assessment) -> None:
        """A place that is read right again is trusted again."""
        if self.misread:
            board = BoardFit.at_rest(accepted.observation.evidence)
            self.misread = board.still_misread(accepted.position, self.misread)

    def is_current(self, assessment: Assessment) -> bool:
        return assessment.observation is self._observation

    def assess(self, observation: Observation | None) -> Assessment | None:
        if observation is None:
            return None
        self._follow_match()
        known = next((each for each in self._assessed if each.observation is observation), None)
        if known is None:
            is_live = self._scorebook.live is not None
            known = self._decoder.assess(observation) if is_live else self._as_setup(observation)
            self._assessed = [known, *self._assessed][:_KEPT_ASSESSMENTS]
        return known

    def _follow_match(self) -> None:
        """What was worked out is kept until the board is expected to show something else."""
        book = self._scorebook
        basis = (book.match, self.misread, *(() if book.live else book.next_starts))
        is_same = len(basis) == len(self._basis)
        if not (is_same and all(a is b for a, b in zip(basis, self._basis, strict=True))):
            self._basis, self._assessed = basis, []
            if book.live:
                self._decoder.go_on_from(book.match, book.now, misread=self.misread)

    def _as_setup(self, observation: Observation) -> Assessment:
        def remoteness(pair: tuple[Assessment, Position]) -> tuple[bool, bool, int]:
            found, start = pair
            return found.look is not Look.EXPECTED, *set_up_distance(start, found.position)

        book = self._scorebook
        found = (
            (assess_set_up(observation, start, variant.piles), start)
            for variant, start in zip(book.next_variants, book.next_starts, strict=True)
        )
        return min(found, key=remoteness)[0]
