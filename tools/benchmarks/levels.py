"""Each level's error rate and time to answer, over money games with the cube.

python -m benchmarks.levels [--games N] [--rate-one-in N]

Each level plays its games against a neighbouring level, and every play goes through the referee.
A random sample of the turns is then rated as `bgref review` rates them.
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from companion.analysis.engine import Engine
from companion.analysis.opponent import BackgammonOpponent
from companion.analysis.review.analysis import rate_decision
from companion.analysis.review.decisions import decisions_of
from referee.formats.position_ids import Situation
from referee.match.assistance import Level
from referee.match.record import CubeAction, CubeEntry, Entry, GameRecord, MatchRecord, Play
from referee.rules.faults import judge
from referee.rules.position import START, Side
from referee.rules.variants import BACKGAMMON

LIMIT_SECONDS = 0.5


@dataclass
class Tally:
    games: int = 0
    won: int = 0
    plays: int = 0
    illegal: int = 0
    seconds: list[float] = field(default_factory=list)
    cpu_seconds: list[float] = field(default_factory=list)  # which other programs do not lengthen
    losses: list[float] = field(default_factory=list)  # of the rated decisions that count

    @property
    def pr(self) -> float:
        return 500 * statistics.fmean(self.losses)

    def line(self) -> str:
        error = 500 * statistics.stdev(self.losses) / len(self.losses) ** 0.5
        wall, cpu = (
            f"median {statistics.median(times):.3f} s, worst {max(times):.3f} s"
            for times in (self.seconds, self.cpu_seconds)
        )
        return (
            f"{self.games} games, {self.won} won, {self.plays} plays, {self.illegal} illegal; "
            f"PR {self.pr:.1f} +- {error:.1f} over {len(self.losses)} decisions; "
            f"answers: {wall}; in CPU time: {cpu}"
        )

    @contextmanager
    def timing(self, engine: Engine) -> Iterator[None]:
        began, cpu_began = time.perf_counter(), cpu_time(engine)
        yield
        self.seconds.append(time.perf_counter() - began)
        self.cpu_seconds.append(cpu_time(engine) - cpu_began)


def cpu_time(engine: Engine) -> float:
    threads = Path(f"/proc/{engine.pid}/task").glob("*/schedstat")
    return time.process_time() + sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def play_game(
    engine: Engine,
    players: dict[Side, BackgammonOpponent],
    tallies: dict[Side, Tally],
    chance: random.Random,
) -> tuple[GameRecord, Side]:
    """The record and the winner."""
    situation = Situation(START, chance.choice(list(Side)))
    entries: list[Entry] = []
    while not (winner := BACKGAMMON.winner(situation.position)):
        side, tally = situation.player, tallies[situation.player]
        first, second = chance.sample(range(1, 7), 2)
        if entries:
            with tally.timing(engine):
                wish = players[side].before_roll(situation)
            if wish.resigns and players[side.opponent].accepts(
                situation, side.opponent, wish.resigns
            ):
                return GameRecord(START, tuple(entries)), side.opponent
            if wish.doubles:
                entries.append(CubeEntry(side, CubeAction.DOUBLE))
                if not players[side.opponent].takes(situation):
                    entries.append(CubeEntry(side.opponent, CubeAction.DROP))
                    return GameRecord(START, tuple(entries)), side
                entries.append(CubeEntry(side.opponent, CubeAction.TAKE))
                situation = replace(situation, cube=2 * situation.cube, cube_owner=side.opponent)
            second = chance.randint(1, 6)
        dice = (first, second)
        with tally.timing(engine):
            after = players[side].play(replace(situation, dice=dice))
        tally.plays += 1
        tally.illegal += not judge(BACKGAMMON, situation.position, side, dice, after).is_legal
        entries.append(Play(side, dice, after))
        situation = replace(situation, position=after, player=side.opponent)
    return GameRecord(START, tuple(entries)), winner


def measure(games: int, rate_one_in: int) -> dict[Level, Tally]:
    tallies, chance = {level: Tally() for level in Level}, random.Random(1)
    levels = list(Level)
    # In a ring, each level meets two others for half of its games each.
    pairs = list(pairwise([*levels, levels[0]]))
    with Engine(niceness=0) as engine:
        engine.cube(Situation(START), plies=0)  # its start is not an answer's time
        for number in range(-(-games // 2)):
            for pair in pairs:
                level_of = dict(zip(Side, pair, strict=True))
                players = {
                    side: BackgammonOpponent(engine, level, uses_cube=True, seed=number)
                    for side, level in level_of.items()
                }
                sides = {side: tallies[level] for side, level in level_of.items()}
                game, winner = play_game(engine, players, sides, chance)
                for side, tally in sides.items():
                    tally.games, tally.won = tally.games + 1, tally.won + (side is winner)
                for decision in decisions_of(MatchRecord((game,))):
                    if chance.randrange(rate_one_in) == 0:
                        rated = rate_decision(decision, engine, uses_cube=True)
                        sides[decision.entry.player].losses += [r.loss for r in rated if r.counts]
    return tallies


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each level")
    parser.add_argument("--rate-one-in", type=int, default=15, metavar="N")
    args = parser.parse_args()
    tallies = measure(args.games, args.rate_one_in)
    for level, tally in tallies.items():
        print(f"{level:<12} {tally.line()}")
    in_order = all(weaker.pr > stronger.pr for weaker, stronger in pairwise(tallies.values()))
    is_legal = not any(tally.illegal for tally in tallies.values())
    is_quick = all(max(tally.seconds) <= LIMIT_SECONDS for tally in tallies.values())
    print(f"in order: {in_order}; all legal: {is_legal}; within {LIMIT_SECONDS} s: {is_quick}")
    return 0 if in_order and is_legal and is_quick else 1


if __name__ == "__main__":
    raise SystemExit(main())
