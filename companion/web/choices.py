"""What the players' choices would lead to, so that the page can say so before they choose."""

from companion.speech import Book, names_in
from companion.web.responses import Json
from companion.web.words import in_each_language
from referee.match import Entry, Game, Phase
from referee.match import events as ev
from referee.match.effects import standing_after
from referee.rules.position import Side


def choices_json(game: Game) -> Json:
    point = game.undo_point
    always: Json = {
        "would_undo": None if point is None else _deed(game, game.line[point].event),
        "would_redo": game.would_redo and game.would_redo.kind,
        "win_values": win_values(game),
    }
    if game.is_over:
        return always
    offer = game.standing.resignation
    levels = game.setup.variant.resignation_levels
    return always | {
        "doubles_on_a_tie": game.doubles_on_a_tie,
        "next_roller": _next_roller(game),
        "resignation": offer and {"side": offer.player, "level": offer.level},
        "resignation_costs": {
            side: [_resignation_cost(game, side, level) for level in levels] for side in Side
        },
    }


def win_values(game: Game) -> list[int]:
    """What a win of each level is worth, as the game stands or stood at its end."""
    wins = (ev.Conceded(0, Side.DARK, level) for level in game.setup.variant.game_values)
    return [_points_after(game, win) for win in wins]


def _deed(game: Game, event: ev.Event) -> Json:
    side = ev.side_of(event)

    def deed(language: str) -> str:
        book = Book(language, names_in(game.setup))
        return book.text(f"deed.{event.kind}", player=book.name(side) if side else "")

    return {"kind": event.kind, "side": side, "words": in_each_language(deed)}


def _next_roller(game: Game) -> Side | None:
    """Who rolls next; None if a throw for who starts, or a named double, comes first."""
    standing = game.standing
    if standing.is_playing:
        standing = standing_after(game, ev.Played(0, standing.actor, standing.dice, None))
    return standing.player if standing.phase is Phase.TO_ROLL else None


def _resignation_cost(game: Game, side: Side, level: int) -> int:
    offer = ev.ResignationOffered(0, side, level)
    offered = game.with_entry(Entry(offer, standing_after(game, offer)))
    return _points_after(offered, ev.Resigned(0, side))


def _points_after(game: Game, event: ev.Event) -> int:
    result = standing_after(game, event).result
    return result.points if result else 0
