"""From a board that is set up to a game that has begun."""

from companion.game.board_check import BoardCheck
from companion.game.board_view import BoardView
from companion.game.cues import Cue
from companion.game.dice import DiceSources, players_open
from companion.game.narrator import Narrator
from companion.game.outputs import Forget, Learn, Outbox
from companion.game.scorebook import Scorebook
from companion.game.turns import Turns
from referee.match import Game, GameSetup, Phase, Standing, StartingPoint
from referee.rules.position import ALL_WAITING, Position, Side
from referee.rules.variants import BACKGAMMON, Variant
from referee.tracking.assessment import Assessment, Look
from referee.tracking.distances import set_up_distance


class Starter:
    def __init__(
        self,
        scorebook: Scorebook,
        view: BoardView,
        check: BoardCheck,
        dice: DiceSources,
        turns: Turns,
        narrator: Narrator,
        outbox: Outbox,
    ) -> None:
        self._book, self._view, self._check, self._dice = scorebook, view, check, dice
        self._turns, self._narrator, self._outbox = turns, narrator, outbox

    def start_if_ready(self, judged: Assessment | None) -> None:
        """Starts the game that the board is set up for, or says what is missing."""
        book = self._book
        if not self._view.camera_works:
            self.start(book.next_variants[0], book.start)
        elif judged is None:
            if book.series:
                self._narrator.score(book.series)
            self._narrator.why_unclear()
        elif judged.look is Look.EXPECTED:
            if self._view.is_current(judged):
                self._outbox.add(Learn(judged.observation.id, judged.position))
            variant = self._nearest_start(judged.position)[0]
            self.start(variant, book.start_of(variant))
        else:
            self._say_what_is_missing(judged)

    def start(self, variant: Variant, start: StartingPoint | None) -> None:
        book, say = self._book, self._narrator.say
        if book.next_terms.opponent and not variant.can_be_advised:
            say(Cue.NO_ENGINE, variant=variant.name)
            return
        start, earlier = start or StartingPoint(variant.start), book.game
        setup = book.next_setup(variant, start, self._view.seating.light)
        opening = [] if start.player else self._dice.of(setup).opening(book.now, setup)
        if not (start.player or opening or players_open(setup)):
            return  # a film that has no dice to give
        game = self.begin(setup, standing_at(start))
        if variant != BACKGAMMON:  # the usual game goes without saying
            say(Cue.VARIANT, variant=variant.name)
        if setup.number == 1:
            if earlier and not earlier.ends_series and any(map(earlier.score, Side)):
                say(Cue.NEW_SCORE)
            self._narrator.terms(setup.terms, variant)
            self._narrator.opponent_and_coach(setup)
        elif earlier and earlier.setup.first_plays is not setup.first_plays:
            say(Cue.SWAPPED)
        if any(setup.score):
            self._narrator.score(game)
        if setup.is_crawford and setup.terms.length > 1:
            say(Cue.CRAWFORD)
        if opening:
            self._turns.record_roll(opening)
        else:
            self._narrator.turn(game)

    def begin(self, setup: GameSetup, standing: Standing) -> Game:
        game = self._book.begin(setup, standing)
        self._check.end()
        if self._view.misread:
            self._view.misread = {}
            self._outbox.add(Forget())
        return game

    def _nearest_start(self, seen: Position) -> tuple[Variant, Position]:
        pairs = zip(self._book.next_variants, self._book.next_starts, strict=True)
        return min(pairs, key=lambda pair: set_up_distance(pair[1], seen))

    def _say_what_is_missing(self, judged: Assessment) -> None:
        book, narrator = self._book, self._narrator
        variant, start = self._nearest_start(judged.position)
        is_near = judged.look is Look.WRONG and not set_up_distance(start, judged.position)[0]
        is_nearly_right = start != ALL_WAITING and (is_near or bool(book.start))
        if game := book.open_game:
            narrator.score(game)
        if is_nearly_right:
            narrator.say(Cue.SETUP_WRONG)
            narrator.difference(start, judged.position)
        elif game is None or game.is_mid_match:
            narrator.ask_for_setup(book.next_variants[0] if game is None else variant)


def standing_at(start: StartingPoint) -> Standing:
    phase, dice = Phase.TO_ROLL, None
    if start.player is None:
        phase = Phase.TO_OPEN
    elif start.is_doubled:
        phase = Phase.DOUBLED
    elif start.dice:
        phase, dice = Phase.TO_PLAY, start.dice
    player = start.player or Side.LIGHT
    return Standing(start.position, player, phase, dice, False, start.cube, start.cube_owner)
