"""Reads the dice of a video's first turns again, with what its later turns taught about them."""

from collections.abc import Sequence
from dataclasses import replace

from companion.transcribe.codec import Json, checkpoint_from_json
from referee.tracking.observation import Observation, SeenDie
from vision.dice import KnownDice, Piece, Pieces


def reread(observations: Sequence[Observation], checkpoint: Json | None) -> Sequence[Observation]:
    """`checkpoint` is the last of the scan that gave these observations."""
    if not (checkpoint and any(die.crop for view in observations for die in view.dice)):
        return observations
    known = checkpoint_from_json(checkpoint).profile.dice
    return [replace(it, dice=tuple(_reread(die, known) for die in it.dice)) for it in observations]


def _reread(die: SeenDie, known: KnownDice) -> SeenDie:
    if not die.crop:
        return die
    piece = Piece(False, (0, 0), 0, die.place, True, die.odds, die.costs, die.cocked, crop=die.crop)
    return replace(die, costs=known.corrected(Pieces((piece,))).all[0].costs)
