"""The decisions in a match's record, each with the position, cube and score that it was made at."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.formats.position_ids import Situation
from referee.formats.turns import turns_of
from referee.match.record import Correction, CubeAction, CubeEntry, GameRecord, MatchRecord, Play
from referee.rules.position import Side
from referee.rules.possible import is_possible
from referee.rules.variants import BACKGAMMON


@dataclass(frozen=True, slots=True)
class Decision:
    game: int  # within the match, from 1
    game_id: int | None  # in `bgref games`
    play: int  # within the game, from 1, turns with no move included; the next, for a cube action
    person: int  # who decided: an index into the record's names
    entry: Play | CubeEntry
    situation: Situation | None  # with the doubler on roll at a take or drop; None if not known
    is_legal: bool
    is_opening: bool = False  # the first play from the usual start, before which nobody may double


def decisions_of(record: MatchRecord) -> Iterator[Decision]:
    for number, game in enumerate(record.games, 1):
        yield from _game_decisions(record, game, number)


def _game_decisions(record: MatchRecord, game: GameRecord, number: int) -> Iterator[Decision]:
    light, dark = (game.score[game.person(side)] for side in (Side.LIGHT, Side.DARK))
    stakes = Situation(
        game.start,
        cube=game.cube,
        cube_owner=game.cube_owner,
        score=(light, dark),
        length=record.length,
        is_crawford=game.is_crawford,
        jacoby=record.jacoby and record.uses_cube,
        beavers=record.beavers,
    )
    plays, doubler, is_redoubled = 0, None, False
    for turn in turns_of(record.variant, game):
        entry, before = turn.entry, turn.before
        if isinstance(entry, Play):
            on_roll, dice, is_legal = entry.player, entry.dice, turn.steps is not None
            doubler, is_redoubled = None, False
        elif isinstance(entry, Correction) and entry.cube:
            stakes = replace(stakes, cube=entry.cube, cube_owner=entry.cube_owner)
            continue
        elif not isinstance(entry, CubeEntry):
            continue
        elif is_redoubled:  # the engine has no opinion on the answer to a beaver
            stakes = replace(stakes, cube=2 * stakes.cube)
            continue
        elif entry.action is CubeAction.DOUBLE:
            on_roll, dice = entry.player, None
            is_legal = not game.is_crawford and stakes.cube_owner is not on_roll.opponent
            doubler = on_roll if is_legal else None
        else:
            on_roll, dice = entry.player.opponent, None
            is_legal, doubler = doubler is on_roll, None
        situation = None
        if before and is_possible(BACKGAMMON, before) and not BACKGAMMON.winner(before):
            situation = replace(stakes, position=before, player=on_roll, dice=dice)
        person = game.person(entry.player)
        is_opening = not plays and before == record.variant.start
        yield Decision(number, game.id, plays + 1, person, entry, situation, is_legal, is_opening)
        if isinstance(entry, Play):
            plays += 1
        elif entry.action is CubeAction.TAKE:
            stakes = replace(stakes, cube=2 * stakes.cube, cube_owner=entry.player)
        elif entry.action is CubeAction.BEAVER:
            stakes = replace(stakes, cube=4 * stakes.cube, cube_owner=entry.player)
            is_redoubled = True
