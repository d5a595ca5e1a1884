"""Announcements that are made in more than one place."""

from companion.game.board_view import BoardView
from companion.game.cues import Cue, Difference
from companion.game.outputs import Outbox
from referee.match import DiceKind, Game, GameSetup, Match, Phase, Terms
from referee.match.assistance import Coaching
from referee.match.events import Ruled
from referee.rules.position import BAR, OFF, Position, Side, Spot
from referee.rules.steps import HOME, places
from referee.rules.variants import Variant
from referee.tracking.assessment import Look
from referee.tracking.beam.presses import forced_play

_SIDES = {"light": Side.LIGHT, "dark": Side.DARK}


class Narrator:
    def __init__(self, outbox: Outbox, view: BoardView) -> None:
        self.say, self._view = outbox.say, view
        self._named: tuple[Position, int] | None = None  # the last board, and differences told
        self._doubted: tuple[Position, Spot] | None = None  # the last board, and the place named

    def turn(self, game: Game, cue: Cue = Cue.TO_PLAY) -> None:
        """Says who is to do what."""
        standing, player = game.standing, game.standing.player
        if standing.phase is Phase.OVER:
            self.result(game)
        elif standing.paused:
            self.say(Cue.PAUSED)
        elif game.waits_for_box and (standing.resignation or standing.phase is not Phase.TO_PLAY):
            return  # the box answers for itself
        elif offer := standing.resignation:
            self.say(Cue.OFFERED, player=offer.player, opponent=standing.actor, level=offer.level)
        elif game.setup.terms.dice is DiceKind.THROWN:
            self._thrown_turn(game)
        elif standing.phase is Phase.DOUBLED:
            self.say(Cue.DOUBLED, player=player, opponent=player.opponent, cube=2 * standing.cube)
        elif standing.phase is Phase.TO_OPEN and game.setup.terms.dice is DiceKind.ENTERED:
            self.say(Cue.ENTER_OPENING)
        elif standing.phase in (Phase.TO_OPEN, Phase.TO_ROLL):
            is_entered = game.setup.terms.dice is DiceKind.ENTERED and not standing.known_roll
            self.say(Cue.ENTER_ROLL if is_entered else Cue.PRESS_TO_ROLL, player=player)
        else:
            if standing.dice:
                self.say(cue, player=player, roll=standing.dice)
            else:
                self.say(Cue.ANY_DOUBLE, player=player)
            forced = forced_play(Match((game,)))
            has_no_move = forced is not None and forced[1] == standing.position
            if _should_explain_bear_off(game, has_no_move):
                self.say(Cue.EXACT_NUMBER)
            if has_no_move and not game.waits_for_box:  # the box says so itself
                self.say(Cue.NO_MOVE)

    def _thrown_turn(self, game: Game) -> None:
        """Says who is to do what with thrown dice, where nobody presses."""
        standing, player = game.standing, game.standing.player
        if standing.phase is Phase.DOUBLED:
            self.say(Cue.CUBE_OFFERED, player=player, cube=2 * standing.cube)
        elif standing.phase is Phase.TO_OPEN:
            self.say(Cue.THROW_TO_OPEN)
        elif standing.dice:
            self.say(Cue.TO_PLAY, player=player, roll=standing.dice)
        else:
            self.say(Cue.ANY_DOUBLE if standing.is_playing else Cue.TO_THROW, player=player)

    def result(self, game: Game, latest: Game | None = None) -> None:
        """Says how `game` ended, and then the score, which is that of `latest` if it is given."""
        standing = game.standing
        if game.setup.ruled_score:
            self.score(latest or game)
            return
        if (result := standing.result) is None:
            self.say(Cue.ABANDONED)
            if any(game.setup.score):
                self.score(game)
            return
        if loser := game.lost_on_time:
            cue = Cue.OUT_OF_TIME_MATCH if game.setup.terms.length else Cue.OUT_OF_TIME
            self.say(cue, player=loser, opponent=loser.opponent)
            return
        winner, points = result.winner, result.points
        if game.setup.variant.scores_penalties:
            self.say(Cue.WON_PENALTY, player=winner, opponent=winner.opponent, points=points)
        elif (level := points // standing.cube) > 1:
            self.say(Cue.WON_GAMMON, player=winner, level=level, points=points)
        else:
            self.say(Cue.WON, player=winner, points=points)
        self.score(latest or game)

    def score(self, game: Game) -> None:
        leader = max(Side, key=game.score)
        more, fewer = game.score(leader), game.score(leader.opponent)
        if game.setup.variant.scores_penalties and more:
            light, dark = game.score(Side.DARK), game.score(Side.LIGHT)
            self.say(Cue.PENALTIES, **_SIDES, light_number=light, dark_number=dark)
            if game.is_decided:
                self.say(Cue.SERIES_WON, player=leader)
        elif more > fewer:
            cue = Cue.MATCH_WON if game.is_decided else Cue.SCORE
            self.say(cue, player=leader, more=more, fewer=fewer)
        else:
            self.say(Cue.LEVEL_SCORE if more else Cue.NO_SCORE, number=more)

    def stakes(self, game: Game, ruling: Ruled) -> None:
        """Says what a ruling has changed."""
        if ruling.length:
            self.terms(game.setup.terms, game.setup.variant)
        if ruling.changes_stakes:
            self.score(game)
        if ruling.is_crawford and not game.is_over and game.setup.terms.length > 1:
            self.say(Cue.CRAWFORD)
        if ruling.cube:
            self.say(Cue.CUBE_SET, cube=ruling.cube)

    def opening(self, light: int, dark: int) -> None:
        self.say(Cue.OPENING, **_SIDES, light_die=light, dark_die=dark)

    def terms(self, terms: Terms, variant: Variant) -> None:
        if terms.length:
            self.say(Cue.SERIES if variant.scores_penalties else Cue.MATCH, points=terms.length)
        elif terms.money and variant.has_cube:
            self.say(Cue.MONEY)

    def opponent_and_coach(self, setup: GameSetup) -> None:
        """Announces the opponent and the coach, at the start of a series."""
        if setup.box_side:
            self.say(Cue.BOX_LEVEL, colour=setup.box_side.value, strength=setup.terms.opponent)
        if setup.coaching is not Coaching.OFF:
            self.say(Cue.COACH_ON, coaching=setup.coaching)
        elif setup.terms.coaching is not Coaching.OFF and not setup.variant.can_be_advised:
            self.say(Cue.NO_ENGINE, variant=setup.variant.name)
        elif setup.terms.coaching is not Coaching.OFF:
            self.say(Cue.COACH_NOT_AGREED)

    def ask_for_setup(self, variant: Variant) -> None:
        if self._view.expects_thrown_dice and not variant.has_waiting_checkers:
            self.say(Cue.SET_UP_TO_THROW)
            return
        self.say(Cue.CLEAR_BOARD if variant.has_waiting_checkers else Cue.SET_UP)

    def difference(self, expected: Position, seen: Position) -> None:
        """Says one difference between two boards; asked again about them, it says the next.

        The second time round, and for a set-up, places go by landmarks.
        """
        told = self._named[1] if self._named and self._named[0] == seen else 0
        if found := _differences(expected, seen):
            difference, mover = found[told % len(found)], self._view.mover
            self.say(
                Cue.DIFFERENCE, difference=difference, by_landmarks=told >= len(found) or not mover
            )
            self._named = seen, told + 1

    def why_unclear(self) -> None:
        view, now = self._view, self._view.now
        if now and now.doubts:
            cue = Cue.HIDDEN if now.look is Look.HIDDEN else Cue.UNSURE
            spot, mover = now.doubts[0], view.mover
            if mover is spot.side.opponent and OFF < spot.point < BAR:
                spot = Spot(spot.side.opponent, BAR - spot.point)
            is_repeat, self._doubted = self._doubted == (now.position, spot), (now.position, spot)
            self.say(cue, spot=spot, by_landmarks=is_repeat or not mover)
        elif view.is_stirred or not view.advice:
            self.say(Cue.NO_CLEAR_VIEW)
        if view.advice and not view.is_stirred:
            self.say(Cue.ADVICE, advice=view.advice[0])


def _should_explain_bear_off(game: Game, has_no_move: bool) -> bool:
    """The exact-number rule is said until a checker is off, and whenever it costs a turn."""
    position = game.standing.position
    is_home = not any(places(position, game.standing.player)[HOME + 1 :])
    is_first = not any(position.counts(side)[OFF] for side in Side)
    return game.setup.variant.exact_bear_off and is_home and (is_first or has_no_move)


def _differences(expected: Position, seen: Position) -> list[Difference]:
    """The places that differ. Those that lack checkers come first: the others belong there."""
    found = [
        Difference(Spot(side, point), should, does)
        for side in Side
        for point in range(BAR, 0, -1)
        if (should := expected.counts(side)[point]) != (does := seen.counts(side)[point])
    ]
    return sorted(found, key=lambda difference: difference.seen > difference.expected)
