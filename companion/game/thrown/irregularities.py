"""What the box says of each irregularity."""

from companion.game.cues import Cue, Say
from referee.match.events import Irregular
from referee.match.irregularity import Irregularity


def announcement(event: Irregular) -> Say:
    player, opponent = event.side, event.side and event.side.opponent
    return {
        Irregularity.CRAWFORD: Say(Cue.VOID_IN_CRAWFORD),
        Irregularity.DEAD_CUBE: Say(Cue.VOID_DEAD_CUBE, {"player": player}),
        Irregularity.NOT_OWNER: Say(Cue.VOID_NOT_OWNER, {"player": player, "opponent": opponent}),
        Irregularity.AFTER_ROLL: Say(Cue.VOID_AFTER_ROLL, {"player": player}),
        Irregularity.WRONG_NUMBER: Say(Cue.WRONG_NUMBER, {"cube": event.cube}),
        Irregularity.THROWN_AGAIN: Say(Cue.THROWN_AGAIN, {"player": player, "roll": event.dice}),
        Irregularity.EARLY_THROW: Say(Cue.EARLY_THROW, {"player": player, "opponent": opponent}),
        Irregularity.SET_UP_AGAIN: Say(Cue.SET_UP_AGAIN),
    }[event.what]
