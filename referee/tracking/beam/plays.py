"""Which rolls explain a position, and which positions are worth trying for a view."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from math import inf

from referee.rules.moves import Mover, dice_to_play
from referee.rules.plays import is_on_the_way, is_playable_in_full, legal_results
from referee.rules.position import BAR, OFF, Dice, Position, Side
from referee.rules.steps import HOME, pip_count, places
from referee.rules.variants import Variant
from referee.tracking.beam import costs
from referee.tracking.beam.board_fit import BoardFit
from referee.tracking.beam.slots import PLACES, astray_by, code_of
from referee.tracking.beam.throws import RollCosts

Ranked = tuple[tuple[float, Dice], ...]
"""Rolls with their costs, cheapest first."""

_OUT_OF_THE_QUESTION = 16.0  # a roll that costs more is never tried
_LIKELY = 6.5
_FEW_ROLLS = 6
_TRIED_EXACTLY = 30
_FAR_BEHIND = 25.0  # the next player may have hit a checker that was played
_MOST_ASTRAY = 12  # differences from the nearest legal result, in what can still be a play
_ON_THE_BOARD = ~(0xFF << 8 * OFF | 0xFF << 8 * (PLACES + OFF))  # the bits of a code
_FAINT = 2.0
_WORTH_A_LOOK = 2.5  # a misfit
_NEARLY_HOME = 0.3  # of a side's checkers, outside


@lru_cache(maxsize=96)
def results(variant: Variant, before: Position, player: Side, roll: Dice) -> Mapping[Position, int]:
    """The legal results, each with its code."""
    return {result: code_of(result) for result in legal_results(variant, before, player, roll)}


def bonus_rolls(variant: Variant, before: Position, player: Side) -> RollCosts:
    """The doubles that a player may have chosen after 1-2 in Acey-Deucey."""
    doubles = [(face, face) for face in range(1, 7)]
    playable = [roll for roll in doubles if before not in results(variant, before, player, roll)]
    in_full = {roll for roll in playable if is_playable_in_full(variant, before, player, roll)}
    return {
        roll: 0.0 if roll in in_full or not in_full else costs.BONUS_NOT_IN_FULL
        for roll in playable or doubles[:1]
    }


def steps_back(before: Position, after: Position, side: Side) -> int:
    """The fewest checkers of `side` that must have gone backwards, as a hit sends them."""
    gains = (new - old for old, new in zip(places(before, side), places(after, side), strict=True))
    return -min(accumulate(gains))


def vanished(before: Position, after: Position, side: Side) -> int:
    """The checkers that left the board with no sign of a bear-off, or came back to it."""
    gone = after.counts(side)[OFF] - before.counts(side)[OFF]
    outside = places(after, side)[HOME + 1 :]
    # One checker far back is easily overlooked, but not several.
    is_bearing_off = (
        sum(outside) <= _NEARLY_HOME * before.checkers(side) and sum(outside[HOME:]) < 2
    )
    return 0 if gone > 0 and is_bearing_off else abs(gone)


def _lacks_one(code: int, legal: int) -> bool:
    """Whether a position is a legal one but for a checker that is not on the board."""
    difference = (code ^ legal) & _ON_THE_BOARD
    return difference.bit_count() == 1 and bool(difference & legal)


class Plays:
    """One player's turn from one position, with what is known of the roll."""

    def __init__(self, variant: Variant, before: Position, player: Side, rolls: Ranked) -> None:
        self.variant, self.before, self.player = variant, before, player
        self._rolls = rolls
        self._likely = tuple((cost, roll) for cost, roll in rolls if cost < rolls[0][0] + _LIKELY)
        self._listed: dict[Ranked, list[tuple[int, float, Position]]] = {}
        self._legal: dict[Position, Ranked] = {}
        self._illegal: dict[Position, Ranked] = {}

    @property
    def is_read(self) -> bool:
        """Whether the dice alone say which roll it was."""
        return len(self._rolls) < 2 or self._rolls[1][0] - self._rolls[0][0] > 1

    @property
    def likeliest_roll(self) -> Dice:
        return self._rolls[0][1]

    @property
    def likely_rolls(self) -> list[Dice]:
        return [roll for _, roll in self._likely[:_FEW_ROLLS]]

    def legal_rolls(self, after: Position) -> Ranked:
        """The rolls with which `after` is legal. Those far behind the best are left out."""
        if after not in self._legal:
            pips = pip_count(self.before, self.player) - pip_count(after, self.player)
            found: list[tuple[float, Dice]] = []
            for cost, roll in self._rolls:
                if found and cost > found[0][0] + _LIKELY:
                    break
                if self._could_end_at(after, pips, roll) and after in self._results(roll):
                    found.append((cost, roll))
            self._legal[after] = tuple(found)
        return self._legal[after]

    def illegal_rolls(self, after: Position) -> Ranked:
        """Likely rolls with which it is not; `costs.ILLEGAL` comes on top."""
        if after not in self._illegal:
            code, oddness, found = code_of(after), self._oddness(after), []
            pips = pip_count(self.before, self.player) - pip_count(after, self.player)
            for cost, roll in self._about(pips):
                legal = self._results(roll).values()
                if astray := min(astray_by(code, other) for other in legal):
                    further = costs.FURTHER_CHECKER * max(astray / 2 - 1, 0)
                    further += costs.ONE_UNSEEN * any(_lacks_one(code, it) for it in legal)
                    further += costs.VANISHED_CHECKER * self.vanished_with(roll, after)
                    found.append((cost + oddness + further, roll))
            self._illegal[after] = tuple(sorted(found))
        return self._illegal[after]

    def vanished_with(self, roll: Dice, after: Position) -> int:
        """The checkers that are gone or have come back, other than by a bear-off with this roll."""
        before, player = self.before, self.player
        pips = pip_count(before, player) - pip_count(after, player)
        gone = after.counts(player)[OFF] - before.counts(player)[OFF]
        is_from_outside = gone > 0 and pips > sum(dice_to_play(roll)) + HOME
        own = vanished(before, after, player) or int(is_from_outside)
        return own + vanished(before, after, player.opponent)

    def cost(self, after: Position, slip: float = costs.ILLEGAL) -> float:
        """Of the best roll for `after`, where an illegal play costs `slip`."""
        rolls = self.legal_rolls(after)
        legal = rolls[0][0] if rolls else inf
        if legal <= slip:
            return legal
        rolls = self.illegal_rolls(after)
        return min(legal, rolls[0][0] + slip) if rolls else legal

    def is_on_the_way(self, position: Position) -> bool:
        """Whether a legal play of a likely roll passes through `position`, or ends there."""
        turn = self.variant, self.before, self.player
        return any(is_on_the_way(*turn, roll, position) for roll in self.likely_rolls)

    def best_fitting(self, board: BoardFit, most: int) -> list[Position]:
        """The legal results that fit a view best, in order."""
        choices = self._choices(board.pips_played(self.before, self.player))
        near = [entry for entry in choices if board.differences(entry[0]) <= _MOST_ASTRAY]
        if len(near) > _TRIED_EXACTLY:
            near.sort(key=lambda entry: 4 * board.differences(entry[0]) + entry[1])
        near = near[:_TRIED_EXACTLY] or [
            min(choices, key=lambda entry: board.differences(entry[0]))
        ]
        fits = sorted((board.misfit(p) + cost, n) for n, (_, cost, p) in enumerate(near))
        return [near[n][2] for fit, n in fits[:most] if fit < fits[0][0] + _FAR_BEHIND]

    def candidates(self, board: BoardFit, misread: frozenset[int], most: int) -> list[Position]:
        """The legal results that fit best, and what the view shows if that is something else."""
        found = self.best_fitting(board, most)
        best = found[0]
        if board.misfit(best) < _WORTH_A_LOOK or board.differences(code_of(best)) > _MOST_ASTRAY:
            return found
        first = 0 if self.player is Side.DARK else PLACES
        opponents = frozenset(range(first, first + PLACES))
        has_opponent_moved = any(m.slot in opponents for m in board.misfits(best))
        was = self.before.light + self.before.dark
        faint = (m for m in board.misfits(best) if m.cost < _FAINT and m.expected == was[m.slot])
        misread |= {misfit.slot for misfit in faint}
        for ignored in (misread, misread | opponents)[: 1 + has_opponent_moved]:
            if (seen := board.as_read(best, self.before, self.player, ignored)) not in found:
                found.append(seen)
        return found

    def _results(self, roll: Dice) -> Mapping[Position, int]:
        return results(self.variant, self.before, self.player, roll)

    def _choices(self, pips: int | None) -> list[tuple[int, float, Position]]:
        """Each result of a likely roll once: its code, the cost of its best roll, and itself."""
        rolls = self._about(pips)
        if rolls not in self._listed:
            choices = {
                code: (code, cost, result)
                for cost, roll in reversed(rolls)
                for result, code in self._results(roll).items()
            }
            self._listed[rolls] = list(choices.values())
        return self._listed[rolls]

    def _about(self, pips: int | None) -> Ranked:
        """The likely rolls. Listing the plays of many is slow, so then only those of this size."""
        if pips is None or len(self._likely) <= _FEW_ROLLS:
            return self._likely
        by_size = sorted(self._likely, key=lambda r: abs(sum(dice_to_play(r[1])) - pips) + r[0])
        return tuple(sorted(by_size[:_FEW_ROLLS]))

    def _could_end_at(self, after: Position, pips: int, roll: Dice) -> bool:
        """A play falls short of its roll only by bearing off, or for want of a move."""
        total = sum(dice_to_play(roll))
        if not 0 <= pips < total:
            return pips == total
        if after.counts(self.player)[OFF] > self.before.counts(self.player)[OFF]:
            return True
        if pips not in (0, *roll) and (roll[0] != roll[1] or (total - pips) % roll[0]):
            return False
        mover = Mover(self.variant, after, self.player, roll)
        return not all(mover.successors(mover.start, die) for die in roll)

    def _oddness(self, after: Position) -> float:
        """What people seldom do, even when they play wrongly."""
        before, player = self.before, self.player
        if after == before:
            return costs.NOT_MOVED
        was, now = before.counts(player.opponent), after.counts(player.opponent)
        touched = sum(max(now[place] - was[place], 0) for place in range(BAR))
        backwards = steps_back(before, after, player)
        return costs.OPPONENTS_CHECKER * touched + costs.BACKWARDS * backwards


def plays_from(variant: Variant, before: Position, player: Side, rolls: RollCosts) -> Plays:
    ranked = sorted((round(cost, 1), roll) for roll, cost in rolls.items())
    return _plays(variant, before, player, tuple(r for r in ranked if r[0] < _OUT_OF_THE_QUESTION))


_plays = lru_cache(maxsize=32)(Plays)
