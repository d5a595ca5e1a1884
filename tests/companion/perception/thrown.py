"""Perception with thrown dice, as tests use it."""

from companion.perception.perception import Perception


def watching_dice(profile=None):
    perception = Perception(profile)
    perception.watch_dice(True)
    return perception


def sights(perception, shots):
    """`shots` are (seconds, frame)."""
    return [sight for t, frame in shots if (sight := perception.watch(frame, t))]
