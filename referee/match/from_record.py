"""A match file's record as games of events: the inverse of `game_record`.

A file may break the order of play, or state points that its cube does not explain. The games then
hold a correction, or end with the stated result, so that they say what the file says.
"""

from dataclasses import replace

from referee.match import events as ev
from referee.match import record
from referee.match.effects import standing_after
from referee.match.game import Entry, Game
from referee.match.record import Acceptance, CubeAction, GameRecord, MatchRecord
from referee.match.standing import Phase, Standing
from referee.match.terms import LONGEST_NAME, DiceKind, GameSetup, Opening, Terms
from referee.rules.plays import legal_results
from referee.rules.position import Side
from referee.rules.possible import is_possible

_ANSWERS = {CubeAction.TAKE: ev.Took, CubeAction.DROP: ev.Dropped}


def games_from_record(match: MatchRecord) -> list[Game]:
    """Each of them is over. Raises `ValueError` if no terms can hold the match."""
    first, second = (match.name(person)[:LONGEST_NAME].strip() for person in range(2))
    terms = Terms(
        variant=match.variant,
        length=match.length,
        money=match.uses_cube and not match.length,
        crawford=match.crawford,
        jacoby=match.jacoby,
        opening=Opening.REROLL,  # so that a game may open with a double
        dice=DiceKind.ENTERED,
        names=(first, second),
    )
    games = []
    for number, game in enumerate(match.games, 1):
        setup = GameSetup(
            variant=match.variant,
            terms=terms,
            number=number,
            score=game.score,
            first_plays=game.first_plays,
            is_crawford=game.is_crawford,
        )
        games.append(_game(setup, game))
    return games


def _game(setup: GameSetup, written: GameRecord) -> Game:
    entries = written.entries
    starter = _next_player(entries) or Side.LIGHT
    start = Standing(written.start, starter, cube=written.cube, cube_owner=written.cube_owner)
    game = Game.of(setup, [Entry(ev.GameBegun(0.0, setup, start), start)])
    for index, entry in enumerate(entries):
        if isinstance(entry, record.Correction):
            player = _next_player(entries[index:]) or game.standing.player
            game = _add(game, ev.Corrected(0.0, player, Phase.TO_ROLL, entry.position))
        elif not game.is_over:
            game = _with_entry(game, entry)
    result = written.result
    if not game.is_over:
        game = _add(game, ev.Conceded(0.0, result.winner.opponent) if result else ev.Abandoned(0.0))
    last = game.entries[-1]
    stated = Entry(last.event, replace(last.standing, result=result))
    return Game.of(setup, [*game.entries[:-1], stated])


def _next_player(entries: tuple[record.Entry, ...]) -> Side | None:
    turns = (e for e in entries if not isinstance(e, record.Correction | record.Resignation))
    return next((entry.player for entry in turns), None)


def _with_entry(game: Game, entry: record.Entry) -> Game:
    match entry:
        case record.Resignation():
            return _add(game, ev.Conceded(0.0, entry.player, entry.level))
        case record.CubeEntry(action=CubeAction.DOUBLE):
            return _add(_on_roll(game, entry.player), ev.Doubled(0.0, entry.player))
        case record.CubeEntry() if game.standing.phase is Phase.DOUBLED:
            return _add(game, _ANSWERS[entry.action](0.0, game.standing.actor))
        case record.Play() | record.UnplayedRoll():
            roll = ev.Rolled(0.0, entry.player, entry.dice, ev.Source.ENTERED)
            game = _add(_on_roll(game, entry.player), roll)
            return _add(game, _played(game, entry)) if isinstance(entry, record.Play) else game
    return game


def _played(game: Game, play: record.Play) -> ev.Played:
    variant, standing, after = game.setup.variant, game.standing, play.after
    if after is None or not is_possible(variant, after):
        return ev.Played(0.0, play.player, play.dice, None, Acceptance.UNCHECKED)
    is_legal = after in legal_results(variant, standing.position, play.player, play.dice)
    is_doubtful = play.acceptance is Acceptance.LEGAL and not is_legal
    acceptance = Acceptance.UNCHECKED if is_doubtful else play.acceptance
    return ev.Played(0.0, play.player, play.dice, after, acceptance)


def _on_roll(game: Game, player: Side) -> Game:
    if (game.standing.player, game.standing.phase) == (player, Phase.TO_ROLL):
        return game
    return _add(game, ev.Corrected(0.0, player, Phase.TO_ROLL))


def _add(game: Game, event: ev.Event) -> Game:
    return game.with_entry(Entry(event, standing_after(game, event)))
