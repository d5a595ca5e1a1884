"""`bgref games`: lists the stored games."""

import argparse
import json
import sys

from companion.cli.output import show
from companion.speech import Book, names_in
from companion.storage import StoredGame, stored_games
from referee.formats.json_values import position_to_json
from referee.match import Game
from referee.match.events import Warned
from referee.rules.position import Side


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="write one JSON line for each game")
    parser.add_argument(
        "--search", default="", metavar="WORDS", help="only those with this name, event or date"
    )
    parser.add_argument(
        "--by-date", action="store_true", help="the latest played first, instead of by id"
    )
    parser.add_argument("--deleted", action="store_true", help="the deleted games instead")
    parser.epilog = (
        "Turns include those with no move, which 'bgref check' leaves out of its plays. "
        "Warnings were given at the table, and illegal plays are those that stood."
    )


def run(args: argparse.Namespace) -> int:
    count = 0
    found = stored_games(
        search=args.search, by_date=args.by_date, deleted=args.deleted, on_damage=_warn
    )
    for count, stored in enumerate(found, 1):
        if args.json:
            print(json.dumps(_as_json(stored)))
            continue
        if count == 1:
            show(_row("id", "began", "game", "turns", "warnings", "illegal", "state"))
        game = stored.game
        began = stored.began[:16].replace("T", " ")
        counts = game.plays, _warnings(game), game.illegal_plays
        state = _state(game) + " (something is lost)" * stored.has_gaps
        show(_row(stored.id, began, _kind(game), *counts, state))
    if not count and not args.json:
        show("No such game is stored." if args.search or args.deleted else "No game is stored yet.")
    return 0


def _warn(game_id: int) -> None:
    print(f"bgref: game {game_id} is damaged; run bgref repair", file=sys.stderr)


def _as_json(stored: StoredGame) -> dict[str, object]:
    game, standing = stored.game, stored.game.standing
    return {
        "id": stored.id,
        "variant": game.setup.variant.name,
        "plays": game.plays,
        "position": position_to_json(standing.position),
        "player": None if game.is_over else standing.player,
        "dice": standing.dice,
        "winner": standing.result and standing.result.winner,
        "points": standing.result and standing.result.points,
        "over": game.is_over,
        "began": stored.began or None,
        "series": stored.series,
        "match": game.setup.terms.length,
        "names": {side: game.setup.name(side) or None for side in Side},
        "score": {side: game.score(side) for side in Side},
        "cube": standing.cube,
        "warnings": _warnings(game),
        "illegal": game.illegal_plays,
        "event": game.setup.occasion.event or None,
        "damaged": stored.is_damaged,
        "has_gaps": stored.has_gaps,
    }


def _row(*cells: object) -> str:
    return "{:>4}  {:16}  {:20}  {:>5}  {:>8}  {:>7}  {}".format(*cells)


def _warnings(game: Game) -> int:
    return sum(isinstance(entry.event, Warned) for entry in game.entries)


def _kind(game: Game) -> str:
    setup = game.setup
    if setup.is_match:
        return f"match to {setup.terms.length}, game {setup.number}"
    return f"money game {setup.number}" if setup.uses_cube else setup.variant.name


def _state(game: Game) -> str:
    standing, book = game.standing, Book("en", names_in(game.setup))
    score = ", ".join(f"{book.name(side)} {game.score(side)}" for side in Side)
    if game.setup.ruled_score:
        return f"settled by a ruling ({score})"
    if result := standing.result:
        if game.setup.variant.scores_penalties:
            owed = ", ".join(f"{book.name(side)} {game.score(side.opponent)}" for side in Side)
            return f"{book.name(result.winner)} won (penalty points: {owed})"
        points = book.counted("words.points", result.points)
        return f"{book.name(result.winner)} won {points} ({score})"
    if game.is_over:
        return "abandoned"
    task = "play {}-{}".format(*standing.dice) if standing.dice else "go on"
    return f"{book.name(standing.actor)} to {task}{' (paused)' * standing.paused}"
