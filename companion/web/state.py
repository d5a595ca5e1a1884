"""The table as JSON. Watchers get it too, so it holds nothing of the camera's picture."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import lru_cache
from itertools import product

from companion.game import Cue, TableState, Verdict
from companion.game.inputs import VOLUME_STEPS
from companion.game.thrown.irregularities import announcement
from companion.runtime.clock_text import clock_json
from companion.runtime.handle import Snapshot
from companion.speech import first_telling, names_in, word_ruling
from companion.storage.export import position_ids
from companion.system.errors import BadInput
from companion.web.choices import choices_json, win_values
from companion.web.coaching import guidance_json
from companion.web.questions import question_json
from companion.web.responses import Json
from companion.web.words import in_each_language, phrase
from referee.formats.json_values import position_to_json
from referee.match import DiceKind, Game, GameSetup, Standing, Terms
from referee.match import events as ev
from referee.rules.faults import judge
from referee.rules.position import Dice, Position, Side
from referee.rules.ruling import Ruling
from referee.rules.steps import Step, notation, pip_count
from referee.rules.variants import HOUSE_RULES, VARIANTS, Variant

FORMAT_VERSION = 1
_STARTING_FACTS = "player", "dice", "cube", "cube_owner", "score"
_SETTING_THE_BOARD = ev.Undone.kind, ev.Redone.kind, ev.Corrected.kind
_ENDINGS = ev.Dropped, ev.Resigned, ev.Conceded, ev.TimeRanOut, ev.ResultChanged, ev.Played
# The page shows these in its own way, and has its own buttons where the box says to hold.
_SHOWN_OTHERWISE = frozenset(
    (
        *(Cue.READY, Cue.SET_UP, Cue.CLEAR_BOARD, Cue.MATCH, Cue.SERIES, Cue.MONEY),
        *(Cue.VARIANT, Cue.PRESS_TO_ROLL, Cue.ENTER_ROLL, Cue.ENTER_OPENING, Cue.ROLLED),
        *(Cue.TO_PLAY, Cue.NUDGE, Cue.PUT_RIGHT, Cue.TWO_TURNS, Cue.DIFFERS, Cue.DIFFERS_OFFER),
        *(
            Cue.PAUSED,
            Cue.BREAK,
            Cue.BREAK_OVER,
            Cue.DOUBLED,
            Cue.OFFERED,
            Cue.WOULD_UNDO,
            Cue.MENU_CLOSED,
        ),
        *(Cue.STARTS, Cue.CLOCK_SET, Cue.BOX_THINKING, Cue.BOX_PLAYS, Cue.HINT, Cue.HINT_CUBE),
        *(
            Cue.NOT_SURE,
            Cue.CHANGE_RESULT,
            Cue.SAY_WHO_WON,
            Cue.REFUSED,
            Cue.CUBE_OFFERED,
            Cue.BOX_NO_MOVE,
            Cue.BOX_PASSES,
        ),
    )
)


def state_json(snapshot: Snapshot) -> Json:
    game, objection, question = snapshot.game, snapshot.objection, snapshot.question
    standing, start = game.standing if game else None, snapshot.starting_point
    position = standing.position if standing else snapshot.next_start
    state: Json = {
        "version": FORMAT_VERSION,
        "revision": snapshot.revision,
        "situation": snapshot.situation,
        "light": snapshot.lights.verdict,
        "position": position_to_json(position),
        "record_only": snapshot.next_terms.record_only,
        "break": None if snapshot.break_left is None else {"seconds_left": snapshot.break_left},
        "player": game.standing.player if game and not game.is_over else None,
        "dice": standing and standing.dice,
        "winner": standing and standing.result and standing.result.winner,
        "game": game and {"id": snapshot.game_id} | game_json(game) | choices_json(game),
        "given_up": [
            game_json(each) | {"win_values": win_values(each)} for each in snapshot.given_up
        ],
        "last_play": game and _last_play(game),
        "seen_play": _seen_play(snapshot),
        "seen": snapshot.board and position_to_json(snapshot.board),
        "clock": snapshot.clock and clock_json(snapshot.clock),
        "seating": asdict(snapshot.seating),
        "objection": _objection(objection, game.setup) if objection and game else None,
        "guidance": guidance_json(snapshot),
        "question": game and question and question_json(question, game.setup.variant),
        "irregularity": _irregularity(snapshot),
        "lying_dice": snapshot.lights.dice,
        "sentence": in_each_language(snapshot.sentence),
        "news": news_json(snapshot),
        "language": snapshot.language,
        "volume": max(round(snapshot.volume * VOLUME_STEPS / 100), 1),
        "acts": sorted(snapshot.acts),
        "is_deciding": snapshot.is_deciding,
        "is_menu_open": snapshot.menu_item is not None,
        "faults": {part: phrase(key) for part, (key, _) in snapshot.faults.items()},
        "advice": [
            phrase(f"advice.{each}") for each in (snapshot.sight.advice if snapshot.sight else ())
        ],
        "next": {
            "terms": _terms(snapshot.next_terms),
            "position": position_to_json(snapshot.next_start),
            "names": dict(zip(Side, snapshot.names, strict=True)),
            "start": start and {name: getattr(start, name) for name in _STARTING_FACTS},
            "is_given": snapshot.next_start not in [each.start for each in VARIANTS.values()],
        },
    }
    if not snapshot.next_terms.is_rated:
        state["pips"] = {side: pip_count(position, side) for side in Side}
    if snapshot.with_verdicts and state["game"]:  # these would tell how a play was judged
        state["last_play"] = None
        if state["game"]["last_entry"] not in _SETTING_THE_BOARD:
            state["game"]["last_entry"] = None
    return state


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
        "thrown_dice": setup.terms.dice is DiceKind.THROWN,
        "plays": game.plays,
        "phase": standing.phase,
        "actor": standing.actor,
        "bonus": standing.bonus,
        "cube": standing.cube,
        "cube_owner": standing.cube_owner,
        "result": standing.result and asdict(standing.result),
        "ending": _ending(game),
        "lost_on_time": game.lost_on_time,
        "is_decided": game.is_decided,
        "is_ruled": setup.ruled_score is not None,
        "position_unknown": standing.position_unknown,
        "ends_series": game.ends_series,
        "opponent": setup.terms.opponent,
        "box_side": setup.terms.opponent and setup.terms.box_plays,
        "first_plays": setup.first_plays,
        "scores_penalties": setup.variant.scores_penalties,
        "last_entry": game.entries[-1].event.kind,
        "ids": ids_json(setup, standing),
    }


def variant_json(variant: Variant) -> Json:
    """What the page needs to know of a game's rules."""
    return {
        "name": variant.name,
        "start": position_to_json(variant.start),
        "has_cube": variant.has_cube,
        "has_gammons": variant.has_gammons,
        "can_be_advised": variant.can_be_advised,
        "has_waiting_checkers": variant.has_waiting_checkers,
        "has_bonus": any(map(variant.earns_bonus, product(range(1, 7), range(1, 7)))),
        "starter_rolls_again": variant.starter_rolls_again,
        "fits_match_files": variant.fits_match_files,
        "suits_engine": variant.suits_engine,
        "house_rules": list(variant.house_rules),
    }


def _ending(game: Game) -> str | None:
    """The kind of the event that gave the game its result."""
    endings = (each.event for each in reversed(game.line) if isinstance(each.event, _ENDINGS))
    return next((event.kind for event in endings), None) if game.standing.result else None


def ids_json(setup: GameSetup, standing: Standing) -> Json | None:
    if standing.position_unknown or not setup.variant.fits_match_files:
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
        "brief": in_each_language(lambda code: first_telling(ruling, code, names_in(setup))),
        "checkers": [asdict(spot) for spot in ruling.checkers],
        "put_back": [asdict(shift) for shift in ruling.put_back],
    }


def steps_json(side: Side, steps: Iterable[Step]) -> list[Json]:
    return [{"side": side, "source": step.source, "target": step.target} for step in steps]


@lru_cache(maxsize=4)
def steps_made(
    variant: Variant, before: Position, side: Side, dice: Dice, after: Position
) -> tuple[Step, ...]:
    """A play's steps, legal or not, in the order in which players write them."""
    steps = judge(variant, before, side, dice, after).steps
    return tuple(sorted(steps, key=lambda step: -step.source))


def news_json(snapshot: Snapshot) -> dict[str, str]:
    """What the box last said, without what the page shows in its own way."""
    said = tuple(say for say in snapshot.said if say.cue not in _SHOWN_OTHERWISE)
    return in_each_language(replace(snapshot, said=said).sentence)


def _seen_play(snapshot: Snapshot) -> str | None:
    """The legal play that the board rests on."""
    game, board = snapshot.game, snapshot.board
    if not (snapshot.situation is TableState.GREEN and game and board and game.standing.dice):
        return None
    now, dice = game.standing, game.standing.dice
    return notation(steps_made(game.setup.variant, now.position, now.player, dice, board))


def _irregularity(snapshot: Snapshot) -> Json | None:
    if (event := snapshot.irregularity) is None:
        return None
    sentence = in_each_language(replace(snapshot, said=(announcement(event),)).sentence)
    return {"kind": event.what, "side": event.side, "sentence": sentence}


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
    """The terms, in the form that a start takes."""
    fields: Json = asdict(terms) | {"variant": terms.variant and terms.variant.name}
    house_rules: Json = dict.fromkeys(HOUSE_RULES, False) | fields.pop("house_rules")
    house_rules |= terms.variant.house_rules if terms.variant else {}
    dice = fields.pop("dice")
    kinds = {"own_dice": dice is DiceKind.ENTERED, "thrown_dice": dice is DiceKind.THROWN}
    return fields | house_rules | kinds
