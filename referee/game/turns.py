"""The order of play: the entry that each decision makes. Callers check that it is allowed."""

from dataclasses import replace

from referee.game.history import Entry, Game, Kind, Phase, Source, Standing
from referee.match.record import Acceptance, Resignation, Result
from referee.rules.plays import is_playable_in_full
from referee.rules.position import Dice, Position, Side
from referee.rules.variants import AceyDeucey


def rolled(game: Game, dice: Dice, source: Source) -> Entry:
    standing = game.standing
    after = replace(standing, phase=Phase.TO_PLAY, dice=dice, kept=standing.kept[1:])
    return Entry(Kind.ROLLED, after, standing.player, dice, source=source)


def named(game: Game, number: int) -> Entry:
    after = replace(game.standing, phase=Phase.TO_PLAY, dice=(number, number), bonus=True)
    return Entry(Kind.NAMED, after, after.player, after.dice)


def settled(game: Game, position: Position) -> Entry:
    return Entry(Kind.SETTLED, replace(game.standing, position=position, rivals=()))


def played(
    game: Game,
    dice: Dice | None,
    position: Position | None,
    acceptance: Acceptance,
    rivals: tuple[Position, ...] = (),
) -> Entry:
    """`position` is None for a play that nobody saw, and `dice` for an unseen, unnamed double."""
    standing = game.standing
    bonus = standing.bonus or standing.phase is Phase.OWES_DOUBLE
    player, phase = _who_is_next(game, dice, bonus)
    after = replace(
        standing,
        position=position or standing.position,
        player=player,
        phase=phase,
        dice=None,
        bonus=False,
        rivals=rivals,
        lost=position is None,
    )
    after = _ended_if_won(game, after)
    return Entry(Kind.PLAYED, after, standing.player, dice, acceptance=acceptance, bonus=bonus)


def corrected(
    game: Game, position: Position, player: Side, phase: Phase, dice: Dice | None, bonus: bool
) -> Entry:
    standing = game.standing
    after = Standing(position, player, phase, dice, bonus, standing.cube, standing.cube_owner)
    if (player, dice) == (standing.player, standing.dice):
        after = replace(after, kept=standing.kept)
    return Entry(Kind.CORRECTED, _ended_if_won(game, after), player, dice)


def doubled(game: Game) -> Entry:
    return Entry(Kind.DOUBLED, replace(game.standing, phase=Phase.DOUBLED), game.standing.player)


def took(game: Game) -> Entry:
    standing, taker = game.standing, game.standing.player.opponent
    after = replace(standing, phase=Phase.TO_ROLL, cube=2 * standing.cube, cube_owner=taker)
    return Entry(Kind.TOOK, after, taker)


def dropped(game: Game) -> Entry:
    standing = game.standing
    result = Result(standing.player, standing.cube)
    return Entry(Kind.DROPPED, _ended(standing, result), standing.player.opponent)


def offered(game: Game, resignation: Resignation) -> Entry:
    return Entry(Kind.OFFERED, replace(game.standing, resignation=resignation), resignation.player)


def declined(game: Game) -> Entry:
    return Entry(Kind.DECLINED, replace(game.standing, resignation=None), game.standing.actor)


def resigned(game: Game, resignation: Resignation) -> Entry:
    variant, standing, winner = game.setup.variant, game.standing, resignation.player.opponent
    level = resignation.level if variant.has_cube else variant.points(standing.position, winner)
    result = Result(winner, _points(game, level))
    return Entry(Kind.RESIGNED, _ended(standing, result), resignation.player)


def undone(game: Game, point: int) -> Entry:
    """Rolls that were shown are kept, so an undo buys no new dice."""
    shown = [
        entry.dice
        for entry in game.line[point:]
        if entry.dice and entry.source in (Source.ROLLED, Source.AGAIN)
    ]
    kept = (*shown, *game.standing.kept)
    after = replace(game.line[point - 1].standing, paused=False, kept=kept)
    return Entry(Kind.UNDONE, after, game.line[point].side)


def paused(game: Game, is_paused: bool) -> Entry:
    kind = Kind.PAUSED if is_paused else Kind.RESUMED
    return Entry(kind, replace(game.standing, paused=is_paused))


def abandoned(game: Game) -> Entry:
    return Entry(Kind.ABANDONED, _ended(game.standing, None))


def stopped(game: Game) -> Entry:
    return Entry(Kind.STOPPED, replace(game.standing, stopped=True))


def _who_is_next(game: Game, dice: Dice | None, bonus: bool) -> tuple[Side, Phase]:
    variant, standing = game.setup.variant, game.standing
    if bonus or (dice and variant.earns_bonus(dice)):
        forgiven = isinstance(variant, AceyDeucey) and variant.never_lose_bonus
        if (
            forgiven
            or standing.lost
            or dice is None
            or is_playable_in_full(variant, standing.position, standing.player, dice)
        ):
            return standing.player, Phase.TO_ROLL if bonus else Phase.OWES_DOUBLE
    return standing.player.opponent, Phase.TO_ROLL


def _ended_if_won(game: Game, standing: Standing) -> Standing:
    variant = game.setup.variant
    if winner := variant.winner(standing.position):
        level = variant.points(standing.position, winner)
        return _ended(standing, Result(winner, _points(game, level)))
    return standing


def _ended(standing: Standing, result: Result | None) -> Standing:
    return replace(
        standing,
        phase=Phase.OVER,
        dice=None,
        bonus=False,
        resignation=None,
        paused=False,
        result=result,
        rivals=(),
    )


def _points(game: Game, level: int) -> int:
    terms, cube = game.setup.terms, game.standing.cube
    jacoby_holds = game.setup.uses_cube and terms.money and terms.jacoby and cube == 1
    return 1 if jacoby_holds else level * cube
