"""The opponent and the coach, in the table's state."""

from companion.runtime.handle import Snapshot
from companion.web.responses import Json
from referee.match.assistance import Coaching
from referee.rules.steps import notation


def guidance_json(snapshot: Snapshot) -> Json | None:
    """The box's play or a hint; None unless a game with the box or the coach is under way."""
    game, guidance = snapshot.game, snapshot.guidance
    if game is None or game.is_over:
        return None
    if game.setup.box_side is None and game.setup.coaching is Coaching.OFF:
        return None
    steps, side = guidance.play.steps if guidance.play else (), game.standing.player
    return {
        "box_side": game.setup.box_side,
        "level": game.setup.terms.opponent,
        "coaching": game.setup.coaching,
        "is_box_turn": game.waits_for_box,
        "is_thinking": guidance.is_thinking,
        "has_warned": guidance.has_warned,
        "has_no_move": guidance.play is not None and not steps,
        "cube": guidance.cube or None,
        "steps": notation(steps) or None,
        "moves": [{"side": side, "source": step.source, "target": step.target} for step in steps],
    }
