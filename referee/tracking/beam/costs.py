"""How unusual each thing at a table is, in nats. A legal play with the dice that lie there is 0.

What lasts is charged by the second, for the first second after each change (see `segments`).
"""

# Dice
THROWN_AGAIN = 3.0
SPOILT_THROW = 1.0  # thrown again after a die was cocked or left the board
THROWN_AFTER_MOVING = 9.0
THROWN_IN_THE_DARK = 1.5  # while the camera saw nothing
THROWN_OUT_OF_VIEW = 0.7  # no die has ever been seen; more would make a whole game look like none
THROWN_AT_ONCE = 3.0  # unseen, and before the last turn was even seen to be over
SECOND_ROLL = 1.5  # it is played, though the first was valid
THROWN_EARLY = 3.5  # while the mover's dice still lie there, and the play is not finished
PUSHED = 1.5
PUT_BACK = 2.5  # the same dice lie there again after they were lifted
NOTICED_LATE = 2.0  # the dice were first seen after a checker had moved
IDLE_THROW = 3.5  # while no game is being played
OPENING_DOUBLE = 2.5
BONUS_NOT_IN_FULL = 3.5

# Checkers
UNDER_WAY = 1.2  # for each second of a play that is not finished
CHECKER_UNDER_WAY = 0.3  # for each place that it has changed
BLOT_IN_THE_HAND = 3.0
UNSEEN_PLAY = 2.0  # neither its dice nor its result had a view of their own
CHANGED_MIND = 2.0
RESTED = 3.0
CHANGED_AFTER_LIFTING = 4.0
MENDED = 0.3
MENDED_AT_ONCE = 2.5
UNSEEN_MEND = 3.5  # under a hand
ILLEGAL = 5.0
FURTHER_CHECKER = 2.5  # each one beyond the first that an illegal play has wrong
ONE_UNSEEN = 1.5  # more, if a checker that the reader missed would explain it
OPPONENTS_CHECKER = 3.5
VANISHED_CHECKER = 14.0  # more than it costs to miss one for a few turns
BACKWARDS = 2.0
NOT_MOVED = 3.0
LEFT_TO_STAND = 0.3
BUTTING_IN = 4.0  # the opponent moves with no throw while the mover's dice still lie
PLAY_MISREAD = 5.0  # a play that was accepted at a press was really another legal one
MISREAD_STILL = 0.12  # the share of a misfit that is charged again while it lasts

# The cube
DOUBLE = 3.0
LATE_DOUBLE = 9.0  # more, after a valid roll that was picked up
VOID_DOUBLE = 5.0
MISTURNED = 3.0  # to the wrong number
MISTURNED_AT_A_TAKE = 5.0
TAKE = 0.5
REDOUBLE = 0.5  # more, for a beaver or a raccoon that the cube shows
UNSEEN_OFFER = 2.0
ANSWERED_IN_PLACE = 4.0  # more, if the cube still lies as if it were on offer
DROP = 1.5
DROPPED_AND_KEPT = 5.0  # more, if the cube is put on the taker's side
PLAYED_ON = 4.0  # for each second after a drop that looks like a take

# Losing and finding the game
LOST = 13.0
GIVEN_UP = 7.0  # instead of `LOST`, when one side has no hope
BLINDED = 2.0  # or when the camera saw nothing for a while
LOST_VIEW = 3.0
IDLE_VIEW = 2.2  # between games
FINAL_VIEW = 0.4  # while the board stands as the game left it
REPAIRED = 6.0  # the record had a checker in the wrong place
FOUND_AGAIN = 2.0
UNSEEN_SET_UP = 8.0
UNSEEN_IN_A_SET_UP = 0.7  # each checker
JOINED = 6.0  # the first game is under way already
BRIDGED = 4.0
BRIDGED_TURN = 0.8
SHORT_BRIDGE = 6.0  # more, for one or two turns, which need no guess
CORRECTED = 4.0  # more, if no legal turns lead there

AGAINST_AN_ANSWER = 60.0
