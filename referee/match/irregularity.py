"""What can go wrong at a table, other than an illegal play."""

from enum import StrEnum


class Irregularity(StrEnum):
    # A double that is void.
    CRAWFORD = "crawford"
    DEAD_CUBE = "dead-cube"
    NOT_OWNER = "not-owner"
    AFTER_ROLL = "after-roll"

    WRONG_NUMBER = "wrong-number"  # on the cube
    THROWN_AGAIN = "thrown-again"  # after a valid roll
    EARLY_THROW = "early-throw"  # before the opponent had finished
    SET_UP_AGAIN = "set-up-again"  # while either side could win


REMARKS = {
    Irregularity.CRAWFORD: "A double in the Crawford game was void",
    Irregularity.DEAD_CUBE: "A double with a dead cube was void",
    Irregularity.NOT_OWNER: "A double was void: {name} was on roll, and did not own the cube",
    Irregularity.AFTER_ROLL: "A double after the roll by {name} was void",
    Irregularity.WRONG_NUMBER: "The cube was turned to the wrong number, and counts as {cube}",
    Irregularity.THROWN_AGAIN: "{name} threw again after a valid {dice}",
    Irregularity.EARLY_THROW: "{name} threw before the opponent had finished",
    Irregularity.SET_UP_AGAIN: "The board was set up again while the game was open",
}
"""For the record, which is in English."""
