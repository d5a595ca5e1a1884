"""The box's Acey-Deucey against two simple programs, and its weakest level against its strongest.

python -m benchmarks.acey_deucey [--games N]
"""

import argparse
import random

from companion.analysis.opponent import NetworkOpponent
from referee.match.assistance import Level
from referee.rules.position import Side
from referee.rules.variants import ACEY_DEUCEY, AceyDeucey
from training.acey_deucey.games import Player, RandomPlayer, RuleOfThumbPlayer, play_game


def contest(variant: AceyDeucey, rival: Player, games: int) -> tuple[float, float]:
    """The share of games that full strength wins, and its net points for each game."""
    chance, points = random.Random(2), []
    players = {Side.LIGHT: NetworkOpponent(variant, Level.FULL), Side.DARK: rival}
    for _ in range(games):
        end, winner = play_game(variant, players, chance)[-1]
        points.append(variant.points(end, winner) * (1 if winner is Side.LIGHT else -1))
    return sum(won > 0 for won in points) / games, sum(points) / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    plain = AceyDeucey(bear_off_as_backgammon=True)
    rivals: list[tuple[str, AceyDeucey, Player]] = [
        ("random legal plays", ACEY_DEUCEY, RandomPlayer(ACEY_DEUCEY, random.Random(3))),
        ("rules of thumb", ACEY_DEUCEY, RuleOfThumbPlayer(ACEY_DEUCEY)),
        ("rules of thumb, bearing off as in backgammon", plain, RuleOfThumbPlayer(plain)),
        ("its own beginner level", ACEY_DEUCEY, NetworkOpponent(ACEY_DEUCEY, Level.BEGINNER)),
    ]
    for name, variant, rival in rivals:
        share, points = contest(variant, rival, games)
        print(f"against {name}: wins {share:.1%}, {points:+.1f} points a game", flush=True)


if __name__ == "__main__":
    main()
