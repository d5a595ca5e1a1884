"""The table as JSON. Watchers get it too, so it holds nothing of the camera's picture."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import lru_cache

from companion.clock_text import clock_json
from companion.console import Verdict
from companion.errors import BadInput
from companion.export import position_ids
from companion.phrases import Book, names_in, word_ruling
from companion.table.handle import Snapshot
from companion.web.answers import Json, in_each_language
from companion.web.coaching import coach_terms_json, guidance_json
from referee.formats.json_values import position_to_json
from referee.match import DiceKind, Game, GameSetup, Standing, Terms
from referee.match.events import side_of
from referee.rules.faults import judge
from referee.rules.position import ALL_WAITING, START, Dice, Position, Side
from referee.rules.ruling import Ruling
from referee.rules.steps import Step, notation, pip_count
from referee.rules.variants import Variant

FORMAT_VERSION = 1


def state_json(snapshot: Snapshot) -> Json:
    game, objection = snapshot.game, snapshot.objection
    standing = game.standing if game else None
    position = standing.position if standing else snapshot.next_start
    return {
        "version": FORMAT_VERSION,
        "revision": snapshot.revision,
        "situation": snapshot.situation,
        "light": snapshot.lights.verdict,
        "position": position_to_json(position),
        "pips": {side: pip_count(position, side) for side in Side},
        "player": game.standing.player if game and not game.is_over else None,
        "dice": standing and standing.dice,
        "winner": standing and standing.result and standing.result.winner,
        "game": game and {"id": snapshot.game_id} | game_json(game),
        "last_play": game and _last_play(game),
        "seen": snapshot.board and position_to_json(snapshot.board),
        "clock": snapshot.clock and clock_json(snapshot.clock),
        "seating": asdict(snapshot.seating),
        "objection": _objection(objection, game.setup) if objection and game else None,
        "guidance": guidance_json(snapshot),
        "sentence": in_each_language(snapshot.sentence),
        "language": snapshot.language,
        "acts": sorted(snapshot.acts),
        "is_deciding": snapshot.is_deciding,
        "is_menu_open": snapshot.menu_item is not None,
        "faults": {part: phrase(key) for part, (key, _) in snapshot.faults.items()},
        "advice": [
            phrase(f"advice.{each}") for each in (snapshot.sight.advice if snapshot.sight else ())
        ],
        "next": {
            "terms": _terms(snapshot.next_terms) | coach_terms_json(snapshot.next_terms),
            "position": position_to_json(snapshot.next_start),
            "is_given": snapshot.next_start not in (START, ALL_WAITING),
        },
    }


def game_json(game: Game) -> Json:
    setup, standing = game.setup, game.standing
    return {
        "variant": setup.variant.name,
        "names": {side: setup.name(side) for side in Side},
        "score": {side: game.score(side) for side in Side},
        "number": setup.number,
        "length": setup.terms.length,
        "uses_cube": setup.uses_cube,
        "is_crawford": setup.is_crawford,
        "own_dice": setup.terms.dice is DiceKind.ENTERED,
        "plays": game.plays,
        "phase": standing.phase,
        "actor": standing.actor,
        "bonus": standing.bonus,
        "cube": standing.cube,
        "cube_owner": standing.cube_owner,
        "result": standing.result and asdict(standing.result),
        "lost_on_time": game.lost_on_time,
        "is_decided": game.is_decided,
        "position_unknown": standing.position_unknown,
        "would_undo": _would_undo(game),
        "last_entry": game.entries[-1].event.kind,
        "ids": ids_json(setup, standing),
    }


def ids_json(setup: GameSetup, standing: Standing) -> Json | None:
    if standing.position_unknown or not setup.variant.has_cube:
        return None
    try:
        return asdict(position_ids(setup, standing))
    except BadInput:
        return None


def ruling_json(ruling: Ruling, setup: GameSetup) -> Json:
    return {
        "fault": ruling.fault,
        "is_unfinished": ruling.is_unfinished,
        "sentence": in_each_language(lambda code: word_ruling(ruling, code, names_in(setup))),
        "checkers": [asdict(spot) for spot in ruling.checkers],
        "put_back": [asdict(shift) for shift in ruling.put_back],
    }


def steps_json(side: Side, steps: Iterable[Step]) -> list[Json]:
    return [{"side": side, "source": step.source, "target": step.target} for step in steps]


@lru_cache(maxsize=1)
def steps_made(
    variant: Variant, before: Position, side: Side, dice: Dice, after: Position
) -> tuple[Step, ...]:
    """Legal or not, in the order in which players write them."""
    steps = judge(variant, before, side, dice, after).steps
    return tuple(sorted(steps, key=lambda step: -step.source))


def phrase(key: str) -> dict[str, str]:
    return in_each_language(lambda language: Book(language).text(key))


def _would_undo(game: Game) -> Json | None:
    if game.undo_point is None:
        return None
    event = game.line[game.undo_point].event
    return {"kind": event.kind, "side": side_of(event)}


def _objection(verdict: Verdict, setup: GameSetup) -> Json:
    return {
        "call": verdict.call,
        "position": position_to_json(verdict.position),
        "doubts": [asdict(spot) for spot in verdict.doubts],
        "is_two_turns": verdict.is_two_turns,
        "ruling": verdict.ruling and ruling_json(verdict.ruling, setup),
    }


def _last_play(game: Game) -> Json | None:
    before, play = game.last_play() or (None, None)
    if not (before and play and play.dice and play.position):
        return None
    steps = steps_made(game.setup.variant, before, play.side, play.dice, game.standing.position)
    return {"side": play.side, "notation": notation(steps), "acceptance": play.acceptance}


def _terms(terms: Terms) -> Json:
    """In the form that a start takes."""
    fields: Json = asdict(terms) | {"variant": terms.variant and terms.variant.name}
    house_rules: Json = fields.pop("house_rules")
    own_dice = fields.pop("dice") is DiceKind.ENTERED
    return fields | house_rules | {"own_dice": own_dice}
