"""What a press of the button means in each state of the game."""

from companion.game.cues import Cue
from companion.game.inputs import Press
from companion.game.outputs import Learn
from companion.game.parts import Parts
from referee.match import Game, Phase
from referee.match.events import Resumed
from referee.tracking.assessment import Look


def press(parts: Parts, pressed: Press, take_delay: float) -> None:
    """Acts on a press. Raises `NotAllowed` if the dice that came with it cannot be used."""
    if (game := parts.book.live) is None:
        _between_games(parts, pressed)
        return
    standing, now = game.standing, parts.view.clear
    is_opening = standing.phase is Phase.TO_OPEN
    if standing.paused:
        resume(parts)
    elif parts.opponent.takes_press(game) or parts.coach.warns_of_press(game):
        return
    elif parts.following.is_on and parts.view.camera_works and not standing.resignation:
        parts.following.press(game)
    elif parts.buttons.owner(pressed.button, game) is standing.actor.opponent and not is_opening:
        parts.narrator.say(Cue.NOT_YOUR_BUTTON, player=standing.actor)
    elif standing.resignation:
        parts.turns.play_on()
    elif standing.is_playing:
        parts.wait.begin(pressed.button, pressed.dice)
    elif parts.check.differs and now and not game.setup.terms.record_only:
        parts.check.name_difference(game, now)
    elif standing.phase is not Phase.DOUBLED:
        _roll(parts, game, pressed)
    elif parts.book.now - game.line[-1].event.t >= take_delay - 1e-6:
        parts.turns.take()
    else:
        parts.narrator.turn(game)


def resume(parts: Parts) -> None:
    game = parts.book.record(Resumed(parts.book.now))
    if game.is_over:
        parts.narrator.score(game)
    else:
        parts.narrator.turn(game)
        parts.check.begin()


def _between_games(parts: Parts, pressed: Press) -> None:
    game, now = parts.book.open_game, parts.view.now
    if game and (verdict := parts.watcher.claim_verdict()):
        parts.outbox.add(verdict)
        # A board that has only been swept clear is no wish for Acey-Deucey.
        if not (now and now.position == game.setup.variant.start):
            parts.narrator.score(game)
            return
    parts.wait.begin(pressed.button)


def _roll(parts: Parts, game: Game, pressed: Press) -> None:
    now = parts.view.now
    parts.turns.roll(pressed.dice)
    if game.standing.phase is Phase.TO_ROLL and parts.book.standing is not game.standing:
        parts.buttons.claim(pressed.button, game)
        if game.last_play() is None and now and now.look is Look.EXPECTED and now.is_plain:
            parts.outbox.add(Learn(now.observation.id, now.position))
