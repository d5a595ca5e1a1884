"""Simulated matches whose dice are crops of real ones, through the decoder.

Nobody gives the faces here. The decoder's settled rolls teach, and the play is evidence too.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from math import dist
from random import Random

import cv2

from benchmarks.known_dice import TURNS_LEARNT, Throw, matches
from benchmarks.real_dice import add_dice_options, chosen_dice, read_tile
from benchmarks.thrown import FIRST_SEED, summary
from referee import BACKGAMMON
from referee.match import GameSetup, Terms
from referee.tracking.decoder import LIVE, Decoder
from referee.tracking.observation import Observation, SettledRoll
from simulation.thrown.camera import PERFECT, Camera
from simulation.thrown.moments import Die, Habits, Moment
from simulation.thrown.players import played_match
from simulation.thrown.scoring import Json, first_turns, score
from vision.dice import KnownDice, Piece, Pieces

_HABITS = Habits(hides_a_die=0)
_TURNS = 60


def _by_face(throws: list[Throw]) -> dict[int, Iterator[Piece]]:
    dice = [pair for pieces, roll in throws for pair in zip(pieces.all, roll, strict=True)]
    return {face: cycle([die for die, it in dice if it == face]) for _, face in dice}


class _Table:
    """Gives each simulated die the reading of a crop. Only the early ones are learnt from."""

    def __init__(self, throws: list[Throw], known: KnownDice | None, learns_until: float) -> None:
        self._early, self._late = _by_face(throws[:TURNS_LEARNT]), _by_face(throws[TURNS_LEARNT:])
        self._known, self._learns_until = known, learns_until
        self._camera = Camera(Random(0), PERFECT)
        self._pieces: dict[int, Piece] = {}
        self._teaching: dict[tuple[float, float], Piece] = {}  # by place

    def _costs(self, die: Die, t: float) -> tuple[float, ...]:
        is_early = t <= self._learns_until
        if die.id not in self._pieces:
            self._pieces[die.id] = next((self._early if is_early else self._late)[die.face])
        piece = self._pieces[die.id]
        if is_early:
            self._teaching[die.place] = piece
        return (self._known.corrected(Pieces((piece,))).all[0] if self._known else piece).costs

    def observe(self, number: int, moment: Moment) -> Observation:
        view = self._camera.observe(number, moment)
        dice = (
            seen if die.is_cocked else replace(seen, costs=self._costs(die, moment.t))
            for die, seen in zip(moment.dice, view.dice, strict=True)
        )
        return replace(view, dice=tuple(dice))

    def learn(self, roll: SettledRoll) -> None:
        dice = (
            piece
            for place, piece in self._teaching.items()
            if any(dist(place, it) < 1e-6 for it in roll.places)
        )
        if self._known:
            self._known.learn_roll(Pieces(tuple(dice)), roll.dice)


def follow(throws: list[Throw], seed: int, known: KnownDice | None) -> Counter[str]:
    """The score of the turns after those that are learnt from."""
    script = first_turns(played_match(seed, _HABITS, games=2), _TURNS)
    start = [line["t"] for line in script.truth if line["event"] == "play"][TURNS_LEARNT - 1]
    table, lines = _Table(throws, known, start), list[Json]()
    decoder = Decoder(GameSetup(variant=BACKGAMMON, terms=Terms(length=_HABITS.length)), LIVE)
    for number, moment in enumerate(script.moments):
        lines += (line.as_json() for line in decoder.see(table.observe(number, moment)))
        if decoder.warning:
            lines.append(
                {"t": moment.t, "event": "warning", "player": decoder.warning.player.value}
            )
        for roll in decoder.settled_rolls:
            table.learn(roll)
    lines += (line.as_json() for line in decoder.finish())
    early = [line for line in script.truth if line["t"] <= start]
    # The lines' times differ a little from the true ones, so the early ones are paired off first.
    whole = score(script.truth, lines, live=True).counts
    return whole - score(early, [it for it in lines if it["t"] <= start + 2], live=True).counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_dice_options(parser)
    parser.add_argument("--matches", type=int, default=2, help="with each make of dice")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    dice, network = chosen_dice(args)
    read = [read_tile(die, network, is_level=True) for die in dice]
    before, after = Counter[str](), Counter[str]()
    played = matches(read, [die.face for die in dice], args.matches)
    for seed, throws in enumerate(played, FIRST_SEED):
        if len(_by_face(throws[:TURNS_LEARNT])) == len(_by_face(throws[TURNS_LEARNT:])) == 6:
            before += follow(throws, seed, None)
            after += follow(throws, seed, KnownDice(network))
    print(f"without learning: {summary(before)}\nwith learning: {summary(after)}")


if __name__ == "__main__":
    main()
