"""Two careless players: what they roll, what they play, and how they slip."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee import BAR, Position, Side, Variant, legal_results
from referee.rules.plays import is_playable_in_full
from referee.rules.position import Dice
from referee.rules.steps import places, position_from
from training.pictures.chance import Chance

_SLIPS_IN_A_TURN = 1 / 6  # each is followed by its correction, so one play in seven is illegal


@dataclass(frozen=True)
class Play:
    before: Position
    player: Side
    dice: Dice
    after: Position
    slip: str | None  # None for a legal play
    bonus: bool = False  # the dice are Acey-Deucey's named double


def _taste(chance: Chance, position: Position, player: Side) -> float:
    """Blots are avoided, as real players avoid them, so that points fill up and games end."""
    own = position.counts(player)
    return -own[1:BAR].count(1) + 2 * own[0] - 0.15 * max(own[1:]) + chance.spread(0.8)


def _moved(position: Position, side: Side, start: int, end: int) -> Position:
    own = list(places(position, side))
    own[start] -= 1
    own[end] += 1
    return position_from(side, tuple(own), places(position, side.opponent))


def _slip(chance: Chance, variant: Variant, play: Play) -> tuple[str, Position] | None:
    before, player, after = play.before, play.player, play.after
    kind = chance.pick(
        {
            "one pip": 62,
            "die unplayed": 12,
            "extra move": 10,
            "backwards": 5,
            "opponent moved": 5,
            "hit left": 6,
        }
    )
    side = player.opponent if kind in ("opponent moved", "hit left") else player
    now, was, other = after.counts(side), before.counts(side), after.counts(side.opponent)
    landed = [point for point in range(1, BAR) if now[point] > was[point]]
    if kind == "hit left":
        hit = [point for point in range(1, BAR) if now[point] < was[point]]
        return (kind, _moved(after, side, BAR, hit[0])) if hit else None
    starts = (
        [p for p in range(1, BAR) if now[p]] if kind in ("extra move", "opponent moved") else landed
    )
    if not starts:
        return None
    start, die = starts[chance.whole(0, len(starts) - 1)], play.dice[chance.whole(0, 1)]
    end = start + {"one pip": chance.sign(), "die unplayed": die, "backwards": 2 * die}.get(
        kind, -die
    )
    if not 0 < end < BAR or (other[BAR - end] and chance.odds(0.85)):
        return None
    slipped = _moved(after, side, start, end)
    return None if slipped in legal_results(variant, before, player, play.dice) else (kind, slipped)


def game(chance: Chance, variant: Variant) -> Iterator[Play]:
    position, player = variant.start, Side.LIGHT if chance.odds(0.5) else Side.DARK
    owes_a_slip = bonus = False
    while not variant.winner(position):
        first = chance.whole(1, 6)
        dice = (first, first if bonus else chance.whole(1, 6))
        results = legal_results(variant, position, player, dice)
        after = max(results, key=lambda result: _taste(chance, result, player))
        play = Play(position, player, dice, after, None, bonus)
        owes_a_slip |= chance.odds(_SLIPS_IN_A_TURN * 1.1)
        tries = (_slip(chance, variant, play) for _ in range(8 * owes_a_slip))
        if slip := next(filter(None, tries), None):
            owes_a_slip = False
            yield replace(play, after=slip[1], slip=slip[0])
        yield play
        keeps_turn = bonus or variant.earns_bonus(dice)
        keeps_turn &= is_playable_in_full(variant, position, player, dice)
        position, player = after, player if keeps_turn else player.opponent
        bonus = keeps_turn and not bonus
