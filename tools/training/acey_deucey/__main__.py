"""Fits the Acey-Deucey network to its own games, by temporal differences.

python -m training.acey_deucey [--rounds N] [-o FILE]
"""

import argparse
import random
from collections import deque
from pathlib import Path

import numpy as np

from companion.analysis.opponent.network import WEIGHTS, Floats, Network, features, outcome
from companion.analysis.opponent.network_player import NetworkOpponent
from referee.match.assistance import Level
from referee.rules.position import Position, Side
from referee.rules.variants import ACEY_DEUCEY, AceyDeucey
from training.acey_deucey.games import Player, RuleOfThumbPlayer, play_game

_HIDDEN = 24
_GAMES_A_ROUND = 50
_KEPT_GAMES = 1200
_FITS_A_ROUND = 3  # the targets are worked out afresh for each
_STEPS, _BATCH = 150, 256
_LAMBDA = 0.6
_WEIGHT_DECAY = 0.02


class Lesson:
    """One game: each position as the side that waits sees it, and how the game ended."""

    def __init__(self, variant: AceyDeucey, line: list[tuple[Position, Side]]) -> None:
        *rolls, (end, winner) = line
        self.inputs = np.concatenate([features(variant, [p], side.opponent) for p, side in rolls])
        self._signs = np.array([-1.0 if side is winner else 1.0 for _, side in rolls])
        self._outcome = outcome(end, winner)

    def targets(self, network: Network) -> Floats:
        for_winner = (network.activations(self.inputs)[1] * self._signs).tolist()
        returns = [self._outcome]
        for following in reversed(for_winner[1:]):
            returns.append(_LAMBDA * returns[-1] + (1 - _LAMBDA) * following)
        targets: Floats = (np.array(returns[::-1]) * self._signs).astype(np.float32)
        return targets


class Fitter:
    """Adam, with weight decay, on the squared error."""

    def __init__(self, inputs: int, chance: np.random.Generator) -> None:
        shapes = ((inputs, _HIDDEN), (_HIDDEN,), (inputs,))
        self._weights = [chance.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
        self._means = [np.zeros_like(each) for each in self._weights]
        self._squares = [np.full_like(each, 1e-4) for each in self._weights]
        self._chance = chance
        self.network = Network(*self._weights)

    def fit(self, inputs: Floats, targets: Floats, rate: float) -> None:
        for rows in self._chance.integers(len(inputs), size=(_STEPS, _BATCH)):
            hidden, values = self.network.activations(batch := inputs[rows])
            error = (values - targets[rows]) * (1 - values**2) / _BATCH
            at_hidden = np.outer(error, self.network.output) * (1 - hidden**2)
            slopes = (batch.T @ at_hidden, error @ hidden, error @ batch)
            for weight, mean, square, slope in zip(
                self._weights, self._means, self._squares, slopes, strict=True
            ):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                weight -= rate * (mean / (np.sqrt(square) + 1e-8) + _WEIGHT_DECAY * weight)


def train(rounds: int) -> Network:
    chance, lessons = random.Random(1), deque[Lesson](maxlen=_KEPT_GAMES)
    inputs = features(ACEY_DEUCEY, [ACEY_DEUCEY.start], Side.LIGHT).shape[1]
    fitter = Fitter(inputs, np.random.default_rng(1))
    for number in range(rounds):
        for game in range(_GAMES_A_ROUND):
            variant = AceyDeucey(
                bear_off_as_backgammon=game % 3 == 0, enter_all_first=game % 7 == 0
            )
            learner = NetworkOpponent(variant, Level.FULL, network=fitter.network)
            teacher = RuleOfThumbPlayer(variant)
            # The rules of thumb start it off, and now and then show it another style.
            players: dict[Side, Player] = {
                Side.LIGHT: learner if number else teacher,
                Side.DARK: learner if number and game % 10 else teacher,
            }
            lessons.append(Lesson(variant, play_game(variant, players, chance)))
        seen = np.concatenate([lesson.inputs for lesson in lessons])
        for _ in range(_FITS_A_ROUND if number else 4 * _FITS_A_ROUND):
            targets = np.concatenate([lesson.targets(fitter.network) for lesson in lessons])
            fitter.fit(seen, targets, rate=0.002 * (1.02 - number / rounds))
        print(f"round {number + 1} of {rounds}: {len(seen)} positions", flush=True)
    return fitter.network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40, help=f"of {_GAMES_A_ROUND} games")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS, metavar="FILE")
    args = parser.parse_args()
    network = train(args.rounds)
    np.savez(args.output, hidden=network.hidden, output=network.output, direct=network.direct)


if __name__ == "__main__":
    main()
