"""Moves the match on: rolls, the end of a play, and the answers that a press can give."""

from companion.game.cues import Cue
from companion.game.dice import DiceSources
from companion.game.narrator import Narrator
from companion.game.outputs import Outbox
from companion.game.scorebook import Scorebook
from referee.match import DiceKind, Game, NotAllowed, Phase, Reason
from referee.match import events as ev
from referee.match.refusal import require
from referee.rules.position import Dice


class Turns:
    """`given` is always the dice that came with the input, to be used if a roll follows."""

    def __init__(
        self, scorebook: Scorebook, dice: DiceSources, narrator: Narrator, outbox: Outbox
    ) -> None:
        self._book, self._dice, self._narrator, self._outbox = scorebook, dice, narrator, outbox

    def roll(self, given: Dice | None) -> None:
        """Rolls; with no dice to be had, it says whose roll it is."""
        game = self._book.match.game
        is_tie = given is not None and given[0] == given[1]
        is_idle_tie = is_tie and game.standing.phase is Phase.TO_OPEN and not game.doubles_on_a_tie
        require(not is_idle_tie, Reason.OPENING_DOUBLE)
        self.record_roll(self._dice.of(game.setup).roll(self._book.now, game, given))

    def roll_for_players(self, given: Dice | None) -> None:
        """The box rolls, whatever dice the game is played with."""
        self.record_roll(self._dice.box.roll(self._book.now, self._book.match.game, given))

    def record_roll(self, events: list[ev.Event]) -> None:
        cube = self._book.match.game.standing.cube
        game = self._book.record(*events)
        if game.standing.cube > cube:
            self._narrator.say(Cue.AUTOMATIC_DOUBLE, cube=game.standing.cube)
        if throws := [event.dice for event in events if isinstance(event, ev.OpeningThrown)]:
            self._narrator.opening(*throws[-1])
        self._narrator.turn(game, Cue.STARTS if throws else Cue.ROLLED)

    def after_play(self, given: Dice | None) -> None:
        """Says what follows the play just recorded, and rolls unless somebody may double first."""
        game = self._book.match.game
        if _lost_bonus(game):
            self._narrator.say(Cue.BONUS_LOST)
        try:
            self._go_on(game, given)
        except NotAllowed as refusal:  # the play stands, though the dice that came with it do not
            self._outbox.refuse(refusal.reason, refusal.detail)

    def name_double(self, dice: Dice) -> None:
        player = self._book.match.game.standing.player
        self._narrator.turn(self._book.record(ev.DoubleNamed(self._book.now, player, dice)))

    def take(self) -> None:
        taker = self._book.match.game.standing.actor
        game = self._book.record(ev.Took(self._book.now, taker))
        self._narrator.say(Cue.TOOK, player=taker, cube=game.standing.cube)
        self._narrator.turn(game)

    def redouble(self, event: ev.Beavered | ev.Raccooned, cue: Cue) -> None:
        game = self._book.record(event)
        self._narrator.say(cue, player=event.side, cube=game.standing.cube)
        self._narrator.turn(game)

    def play_on(self) -> None:
        actor = self._book.match.game.standing.actor
        game = self._book.record(ev.ResignationDeclined(self._book.now, actor))
        self._narrator.say(Cue.DECLINED)
        self._narrator.turn(game)

    def _go_on(self, game: Game, given: Dice | None) -> None:
        phase = game.standing.phase
        is_entered = game.setup.terms.dice is DiceKind.ENTERED
        if phase is Phase.OWES_DOUBLE and given and (is_entered or given[0] == given[1]):
            self.name_double(given)
        elif phase is Phase.TO_ROLL and not game.setup.uses_cube:
            self.roll(given)
        else:
            self._narrator.turn(game)


def _lost_bonus(game: Game) -> bool:
    before, play = game.line[-2].standing, game.line[-1].event
    if not isinstance(play, ev.Played) or game.is_over or game.standing.player is play.side:
        return False
    return before.is_bonus or (play.dice is not None and game.setup.variant.has_sequel(play.dice))
