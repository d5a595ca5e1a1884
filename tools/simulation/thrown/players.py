"""Two people play a match with their own dice and cube, and every rest of the table is noted."""

from dataclasses import replace
from itertools import count
from random import Random
from typing import Any

from referee.formats.json_values import position_to_json
from referee.match.seating import Seat, Seating
from referee.rules.plays import is_playable_in_full, legal_results, steps_of
from referee.rules.position import BAR, Dice, Position, Side
from referee.rules.steps import apply_steps
from referee.tracking.observation import Place
from simulation.thrown.moments import Cube, Die, Habits, Moment, Script
from simulation.thrown.plays import chosen_play, hopeless_side, one_checker_towards, slip

_CENTRED = Cube(64, (-1.15, 0.0))


def played_match(seed: int, habits: Habits, games: int = 99) -> Script:
    """A match to its end, or to the end of `games` games."""
    table = _Table(Random(seed), habits)
    while table.game < games and not (habits.length and max(table.score.values()) >= habits.length):
        table.play_game()
    return table.script


class _Table:
    def __init__(self, chance: Random, habits: Habits) -> None:
        self.chance, self.habits, self.variant = chance, habits, habits.variant
        self.script, self.t, self.game = Script(), 0.0, 0
        self.score = dict.fromkeys(Side, 0)
        self.position = self.variant.start
        self.dice: tuple[Die, ...] = ()
        self.cube = _CENTRED if habits.has_cube else None
        self.seating = Seating()
        self.stake = 1
        self.owner: Side | None = None
        self.had_crawford_game = False
        self._ids = count(1)

    def odds(self, odds: float) -> bool:
        return self.chance.random() < odds

    def rest(self, least: float, most: float, *, may_be_covered: bool = False) -> None:
        """Time passes, and then the table is at rest as it now stands."""
        self.t += self.chance.uniform(least, most)
        moment = Moment(round(self.t, 1), self.position, self.dice, self.cube, seating=self.seating)
        if may_be_covered and self.odds(self.habits.covers_a_part):
            first = self.chance.randint(1, 20)
            moment = replace(moment, covered=frozenset(range(first, first + 5)))
        self.script.moments.append(moment)

    def note(self, event: str, player: Side, **more: Any) -> None:
        line = {"t": round(self.t, 1), "event": event, "game": self.game, "player": player.value}
        self.script.truth.append(line | more)

    def play_game(self) -> None:
        self.game += 1
        self.stake, self.owner = 1, None
        is_crawford = not self.had_crawford_game and self.habits.length - 1 in self.score.values()
        self.had_crawford_game |= is_crawford
        self.rest(1, 3)
        player, opening = self.throw_to_open()
        while True:
            is_dead = is_crawford or 0 < self.habits.length <= self.score[player] + self.stake
            if not opening and not is_dead and self.double(player):
                winner, points = player, self.stake
                break
            goes_again = self.take_turn(player, opening)
            opening = None
            if self.variant.winner(self.position):
                winner, points = player, self.stake * self.variant.points(self.position, player)
                break
            loser = hopeless_side(self.position) if self.variant.has_gammons else None
            if loser and self.odds(self.habits.concedes):
                winner, points = loser.opponent, self.stake
                break
            player = player if goes_again else player.opponent
        self.lift_dice()
        self.note("end", winner, points=points)
        self.score[winner] += points
        self.set_up()

    def set_up(self) -> None:
        self.rest(1, 3)
        self.cube = self.cube and _CENTRED
        if self.odds(0.4) or self.variant.has_waiting_checkers:
            self.position = Position.of({}, {}, checkers=self.variant.checkers)
            self.rest(3, 6)
        while self.position != self.variant.start and not self.variant.has_waiting_checkers:
            self.position = one_checker_towards(self.position, self.variant.start)
            self.t += 0.6
            if self.odds(0.3):
                self.rest(0.3, 0.6, may_be_covered=True)
        self.position = self.variant.start
        if self.odds(self.habits.swaps_colours):
            self.seating = Seating(Seat.FAR if self.seating.light is Seat.NEAR else Seat.NEAR)
            self.score = {side: self.score[side.opponent] for side in Side}
        self.rest(1, 2)

    def landing_place(self, player: Side) -> Place:
        half = 1 if (player is Side.LIGHT) == self.odds(self.habits.keeps_to_own_half) else -1
        return half * self.chance.uniform(0.15, 0.9), self.chance.uniform(-0.4, 0.4)

    def land(self, player: Side, faces: tuple[int, ...]) -> tuple[Die, ...]:
        owner = player if self.habits.has_two_pairs else None
        x, y = self.landing_place(player)
        return tuple(
            Die(
                next(self._ids),
                face,
                (x + self.chance.uniform(-0.08, 0.08), y + 0.2 * index),
                owner,
                is_behind_a_checker=self.odds(self.habits.hides_a_die / 2),
            )
            for index, face in enumerate(faces)
        )

    def roll(self) -> Dice:
        return self.chance.randint(1, 6), self.chance.randint(1, 6)

    def lift_dice(self) -> None:
        if self.dice:
            self.dice = ()
            self.rest(0.7, 1.0)

    def throw_to_open(self) -> tuple[Side, Dice | None]:
        """Who starts, and the dice if those that lie there are to be played."""
        while True:
            light, dark = self.roll()
            for side, face in ((Side.LIGHT, light), (Side.DARK, dark)):
                self.dice += self.land(side, (face,))
                self.rest(0.8, 1.5)
            if light != dark:
                break
            self.lift_dice()
        starter = Side.LIGHT if light > dark else Side.DARK
        if self.habits.throws_again_to_open or self.variant.starter_rolls_again:
            self.lift_dice()
            dice = self.roll()
            while dice[0] == dice[1] and self.habits.length and self.variant.has_cube:
                dice = self.roll()
            self.dice = self.land(starter, dice)
            self.rest(1, 2)
            return starter, dice
        return starter, (light, dark)

    def double(self, player: Side) -> bool:
        """Perhaps doubles; true if the double is dropped."""
        length = self.habits.length
        is_dead = self.stake >= 16 or 0 < length <= self.score[player] + self.stake
        if not self.cube or self.owner is player.opponent or is_dead:
            return False
        if not self.odds(self.habits.doubles):
            return False
        self.lift_dice()
        towards_taker = -1 if player is Side.LIGHT else 1
        self.cube = Cube(2 * self.stake, (self.chance.choice((-0.5, 0.5)), 0.2 * towards_taker))
        self.rest(1.5, 3)
        self.note("double", player, cube=2 * self.stake)
        if self.odds(self.habits.drops):
            self.t += 4
            self.note("drop", player.opponent, cube=self.stake)
            self.cube = _CENTRED if self.odds(0.6) else self.cube
            return True
        self.stake, self.owner = 2 * self.stake, player.opponent
        self.cube = Cube(self.stake, (-1.15, 0.8 * towards_taker))
        self.rest(3, 6)
        self.note("take", player.opponent, cube=self.stake)
        return False

    def throw(self, player: Side) -> Dice:
        if self.odds(self.habits.throws_again):
            first, second = self.land(player, self.roll())
            self.dice = (replace(first, is_cocked=True), second)[: self.chance.randint(1, 2)]
            self.rest(1, 2)
            self.lift_dice()
        dice, old = self.roll(), self.dice
        self.dice = old + self.land(player, dice)
        self.rest(1, 2, may_be_covered=not old)
        if old:
            self.dice = self.dice[len(old) :]
            self.rest(0.7, 1.2)
        return dice

    def is_closed_out(self, player: Side) -> bool:
        home = self.position.counts(player.opponent)[1:7]
        return self.position.counts(player)[BAR] > 0 and min(home) > 1

    def take_turn(self, player: Side, dice: Dice | None) -> bool:
        """True if the same player throws again."""
        if self.is_closed_out(player) and self.odds(0.8):
            self.lift_dice()
            return False
        dice = dice or self.throw(player)
        if not self.variant.has_sequel(dice):
            self.play(player, dice)
            return False
        goes_on = self.play_part(player, dice)
        if goes_on and self.variant.earns_bonus(dice):
            dice = self.named_double(player)
            goes_on = self.play_part(player, dice)
        if goes_on and (opposite := self.variant.opposite_of(dice)):
            goes_on = self.play_part(player, opposite)
        self.lift_dice()
        return goes_on

    def play_part(self, player: Side, dice: Dice) -> bool:
        """Plays one part of an Acey-Deucey turn. True if the turn goes on."""
        before = self.position
        self.move(player, dice, chosen_play(self.chance, self.variant, before, player, dice))
        self.rest(0.8, 1.5)
        self.note_play(player, dice, "legal")
        is_in_full = is_playable_in_full(self.variant, before, player, dice)
        return is_in_full and not self.variant.winner(self.position)

    def named_double(self, player: Side) -> Dice:
        doubles = [
            (face, face)
            for face in range(1, 7)
            if is_playable_in_full(self.variant, self.position, player, (face, face))
        ]
        return self.chance.choice(doubles or [(1, 1)])

    def move(self, player: Side, dice: Dice, after: Position) -> None:
        before = self.position
        steps = steps_of(self.variant, before, player, dice, after) or ()
        self.t += 0.9 * len(steps)
        if len(steps) > 1 and self.odds(self.habits.pauses_half_way):
            self.position = apply_steps(before, player, steps[: len(steps) // 2])
            self.rest(0.5, 2, may_be_covered=True)
        self.position = after

    def play(self, player: Side, dice: Dice) -> None:
        habits, before = self.habits, self.position
        meant = chosen_play(self.chance, self.variant, before, player, dice)
        if self.odds(habits.tries_a_play):
            self.position = self.chance.choice(legal_results(self.variant, before, player, dice))
            self.rest(2, 4)
            self.position = before
            if self.odds(0.5):
                self.rest(2, 3)
        if self.odds(habits.pushes_dice):
            self.dice = tuple(
                replace(die, id=next(self._ids), place=(die.place[0], die.place[1] - 0.15))
                for die in self.dice
            )
            self.rest(1, 2)
        slipped = None
        if self.odds(habits.slips):
            slipped = slip(self.chance, self.variant, before, player, dice, meant)
        self.move(player, dice, slipped or meant)
        if not self.odds(habits.goes_straight_to_the_dice):
            self.rest(0.8, 1.5, may_be_covered=True)
        if not slipped and habits.has_two_pairs and self.odds(habits.throws_early):
            self.rest(0.5, 1)
            self.note_play(player, dice, "legal")
            return
        self.t += 0.6
        stands = slipped and self.odds(habits.lets_stand) and not _shares_a_point(slipped)
        self.note_play(
            player, dice, "illegal" if slipped else "legal", bool(slipped and not stands)
        )
        self.lift_dice()
        if slipped and not stands:
            self.position = meant
            self.rest(3, 6)
            self.note_play(player, dice, "legal")

    def note_play(self, player: Side, dice: Dice, verdict: str, is_mended: bool = False) -> None:
        position = position_to_json(self.position)
        event = "slip" if is_mended else "play"
        self.note(event, player, dice=sorted(dice)[::-1], position=position, verdict=verdict)


def _shares_a_point(position: Position) -> bool:
    return any(position.light[point] and position.dark[BAR - point] for point in range(1, BAR))
