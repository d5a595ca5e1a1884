"""The snapshot that players and watchers get while the referee only records."""

from dataclasses import replace

from companion.game import Guidance
from companion.game.record_only import (
    VERDICT_ACTS,
    game_for_players,
    lights_for_players,
    state_for_players,
)
from companion.runtime.handle import Snapshot


def players_view(whole: Snapshot) -> Snapshot:
    """`whole` without its verdicts, doubts and words."""
    game = game_for_players(whole.game, whole.objection)
    return replace(
        whole,
        game=game,
        situation=state_for_players(whole.situation, game),
        acts=whole.acts - VERDICT_ACTS,
        lights=lights_for_players(whole.lights, whole.next_terms),
        said=(),
        objection=None,
        judged=None,
        judged_sight=None,
        guidance=Guidance(),
        question=None,
        irregularity=None,
        with_verdicts=whole,
    )
