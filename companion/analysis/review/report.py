"""A review as JSON, for `--json`, the page and the stored copy."""

from dataclasses import asdict
from typing import Any

from companion.analysis.engine import RankedPlay, grade_of
from companion.analysis.review.analysis import Rated, RatedCube, RatedPlay, Review
from referee.formats.json_values import position_to_json
from referee.formats.position_ids import Situation, xgid
from referee.match.record import CubeAction, Play
from referee.rules.step_order import written_steps
from referee.rules.steps import Step, notation
from referee.rules.variants import BACKGAMMON

Json = dict[str, Any]

_CHOICES = 4  # in the quiz
_LARGEST_IN_AN_ID = 1 << 14


def review_to_json(review: Review) -> Json:
    plays = [each for each in review.mistakes if isinstance(each, RatedPlay)]
    cubes = [each for each in review.mistakes if isinstance(each, RatedCube)]
    unrated_plays = sum(isinstance(each.entry, Play) for each in review.unrated)
    return {
        "engine": review.engine,
        "plies": review.plies,
        "length": review.record.length,
        "uses_cube": review.record.uses_cube,
        "players": [asdict(review.player(person)) for person in range(2)],
        "worst": [_play_mistake(review, play) for play in plays],
        "cube_mistakes": [_cube_mistake(review, cube) for cube in cubes],
        "rated_plays": sum(isinstance(each, RatedPlay) for each in review.rated),
        "unrated": {"plays": unrated_plays, "cube_actions": len(review.unrated) - unrated_plays},
    }


def timeline_to_json(review: Review) -> list[Json]:
    """Each play and cube action, with the first player's chances after it."""
    return [moment for rated in review.rated if (moment := _moment(review, rated))]


def steps_to(situation: Situation, play: RankedPlay) -> tuple[Step, ...]:
    assert situation.dice
    turn = (situation.position, situation.player, situation.dice)
    return written_steps(BACKGAMMON, *turn, play.after)


def _where(review: Review, rated: Rated) -> Json:
    decision, situation = rated.decision, rated.situation
    return {
        "game": decision.game,
        "game_id": decision.game_id,
        "play": decision.play,
        "name": review.record.name(decision.person),
        "person": decision.person,
        "player": decision.entry.player.value,
        "loss": round(rated.loss, 3),
        "grade": grade_of(rated.loss),
        "before": position_to_json(situation.position),
        "cube": situation.cube,
        "cube_owner": situation.cube_owner,
    }


def _stakes(situation: Situation) -> Json:
    fits = max(situation.cube, *situation.score) <= _LARGEST_IN_AN_ID
    is_open = not situation.length or max(situation.score) < situation.length
    return {
        "score": list(situation.score),
        "length": situation.length,
        "is_crawford": situation.is_crawford,
        "xgid": xgid(situation) if fits and is_open else None,
    }


def _moves(situation: Situation, play: RankedPlay) -> list[Json]:
    return [
        {"side": situation.player.value, "source": step.source, "target": step.target}
        for step in steps_to(situation, play)
    ]


def _play_mistake(review: Review, rated: RatedPlay) -> Json:
    situation, turn = rated.situation, rated.turn
    assert turn.made and situation.dice
    content = _where(review, rated) | _stakes(situation) | {"dice": list(situation.dice)}
    for name, play in (("played", turn.made), ("better", turn.plays[0])):
        content[name] = position_to_json(play.after)
        content[f"{name}_steps"] = notation(steps_to(situation, play))
        content[f"{name}_moves"] = _moves(situation, play)
    others = [play for play in turn.plays if play is not turn.made]
    content["choices"] = [
        {
            "steps": notation(steps_to(situation, play)),
            "moves": _moves(situation, play),
            "loss": round(max(turn.plays[0].equity - play.equity, 0.0), 3),
        }
        for play in (*others[: _CHOICES - 1], turn.made)
    ]
    return content


def _cube_mistake(review: Review, rated: RatedCube) -> Json:
    cube = rated.equities
    chances = cube.chances.for_opponent() if rated.is_answer else cube.chances
    return (_where(review, rated) | _stakes(rated.situation)) | {
        "kind": rated.kind,
        "right": rated.right,
        "chances": {name: round(chance, 4) for name, chance in asdict(chances).items()},
        "equities": {action: round(equity, 3) for action, equity in rated.options.items()},
    }


def _moment(review: Review, rated: Rated) -> Json | None:
    """None for a turn with no move, and for a roll that rightly came without a double."""
    situation = rated.situation
    if isinstance(rated, RatedPlay):
        if (made := rated.turn.made) is None:
            return None
        win, equity, stakes = made.chances.win, made.equity, rated.turn.match_chances
        steps, moves = notation(steps_to(situation, made)), _moves(situation, made)
        details = {"action": "play", "dice": situation.dice, "steps": steps, "moves": moves}
    else:
        if rated.action is None and not grade_of(rated.loss):
            return None
        cube = rated.equities
        win = 1.0 if rated.action is CubeAction.DROP else cube.chances.win
        equity, stakes = rated.equity, cube.match_chances
        details = {"action": rated.action or "no-double"}
    chance = stakes[0] + (equity + 1) / 2 * (stakes[1] - stakes[0]) if stakes else win
    if review.record.games[rated.decision.game - 1].person(situation.player) == 1:
        chance = 1 - chance
    return _where(review, rated) | details | {"chance": round(min(max(chance, 0.0), 1.0), 4)}
