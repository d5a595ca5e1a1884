"""Announcements that are made in more than one place."""

from companion.console.board_view import BoardView
from companion.console.cues import Cue, Difference
from companion.console.outputs import Outbox
from referee.match import DiceKind, Game, Phase, Terms
from referee.rules.position import BAR, Position, Side, Spot
from referee.rules.variants import Variant
from referee.tracking.assessment import Look


class Narrator:
    def __init__(self, outbox: Outbox, view: BoardView) -> None:
        self.say, self._view = outbox.say, view
        self._named: tuple[Position, int] | None = None  # the last board, and differences told

    def turn(self, game: Game, cue: Cue = Cue.TO_PLAY) -> None:
        """Who is to do what."""
        standing, player = game.standing, game.standing.player
        if standing.phase is Phase.OVER:
            self.result(game)
        elif standing.paused:
            self.say(Cue.PAUSED)
        elif offer := standing.resignation:
            self.say(Cue.OFFERED, player=offer.player, opponent=standing.actor, level=offer.level)
        elif standing.phase is Phase.DOUBLED:
            self.say(Cue.DOUBLED, player=player, opponent=player.opponent, cube=2 * standing.cube)
        elif standing.phase is Phase.TO_OPEN:
            self.say(Cue.ENTER_OPENING)
        elif standing.phase is Phase.TO_ROLL:
            is_entered = game.setup.terms.dice is DiceKind.ENTERED and not standing.known_roll
            self.say(Cue.ENTER_ROLL if is_entered else Cue.PRESS_TO_ROLL, player=player)
        else:
            if standing.dice:
                self.say(cue, player=player, roll=standing.dice)
            else:
                self.say(Cue.ANY_DOUBLE, player=player)
            if self._view.tracker.has_no_move:
                self.say(Cue.NO_MOVE)

    def result(self, game: Game) -> None:
        standing = game.standing
        if (result := standing.result) is None:
            self.say(Cue.ABANDONED)
            if any(game.setup.score):
                self.score(game)
            return
        winner, points = result.winner, result.points
        if game.setup.variant.scores_penalties:
            self.say(Cue.WON_PENALTY, player=winner, opponent=winner.opponent, points=points)
        else:
            self.say(Cue.WON, player=winner, level=points // standing.cube, points=points)
        self.score(game)

    def score(self, game: Game) -> None:
        light, dark = game.score(Side.LIGHT), game.score(Side.DARK)
        if game.setup.variant.scores_penalties:
            self.pair(Cue.PENALTIES, dark, light)
        else:
            self.pair(Cue.SCORE, light, dark)
        if game.is_decided and (result := game.standing.result):
            self.say(Cue.MATCH_WON if game.setup.is_match else Cue.SERIES_WON, player=result.winner)

    def pair(self, cue: Cue, light: int, dark: int) -> None:
        self.say(cue, light=Side.LIGHT, dark=Side.DARK, light_number=light, dark_number=dark)

    def terms(self, terms: Terms, variant: Variant) -> None:
        if terms.length:
            self.say(Cue.SERIES if variant.scores_penalties else Cue.MATCH, points=terms.length)
        elif terms.money and variant.has_cube:
            self.say(Cue.MONEY)

    def ask_for_setup(self, variant: Variant) -> None:
        self.say(Cue.CLEAR_BOARD if variant.has_waiting_checkers else Cue.SET_UP)

    def difference(self, expected: Position, seen: Position) -> None:
        """One at a time: asked again about the same board, it names the next."""
        told = self._named[1] if self._named and self._named[0] == seen else 0
        if found := _differences(expected, seen):
            self.say(Cue.DIFFERENCE, difference=found[told % len(found)])
            self._named = seen, told + 1

    def why_unclear(self) -> None:
        view, now = self._view, self._view.now
        if now and now.finding.doubts:
            cue = Cue.HIDDEN if now.look is Look.HIDDEN else Cue.UNSURE
            self.say(cue, spot=now.finding.doubts[0])
        elif view.is_stirred or not view.advice:
            self.say(Cue.NO_CLEAR_VIEW)
        if view.advice and not view.is_stirred:
            self.say(Cue.ADVICE, advice=view.advice[0])


def _differences(expected: Position, seen: Position) -> list[Difference]:
    """Places that lack checkers come first, since they say where the others belong."""
    found = [
        Difference(Spot(side, point), should, does)
        for side in Side
        for point in range(BAR, 0, -1)
        if (should := expected.counts(side)[point]) != (does := seen.counts(side)[point])
    ]
    return sorted(found, key=lambda difference: difference.seen > difference.expected)
