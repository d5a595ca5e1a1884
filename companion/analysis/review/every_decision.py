"""Each play and cube decision of a review as JSON, with its alternatives and its XGID."""

from dataclasses import asdict, replace

from companion.analysis.engine import RankedPlay, grade_of
from companion.analysis.review.analysis import RatedCube, RatedPlay, Review
from companion.analysis.review.decisions import Decision
from companion.analysis.review.report import Json, steps_to
from referee.errors import InvalidPositionId
from referee.formats.json_values import position_to_json
from referee.formats.position_ids import Situation, xgid
from referee.match.record import Play
from referee.rules.steps import notation


def every_decision(review: Review) -> list[Json]:
    """In the order of play. A roll without a double is listed if doubling was close, or right."""
    listed = [_place(each, each.situation) | _unrated(each) for each in review.unrated]
    for rated in review.rated:
        graded = {"loss": round(rated.loss, 3), "grade": grade_of(rated.loss)}
        if isinstance(rated, RatedPlay):
            listed.append(_place(rated.decision, rated.situation) | graded | _play(rated))
        elif rated.counts or graded["grade"]:
            situation = replace(rated.situation, is_doubled=rated.is_answer)
            listed.append(_place(rated.decision, situation) | graded | _cube(rated))
    return sorted(listed, key=lambda each: (each["game"], each["play"], each["action"] == "play"))


def _place(decision: Decision, situation: Situation | None) -> Json:
    return {
        "game": decision.game,
        "play": decision.play,
        "person": decision.person,
        "player": decision.entry.player.value,
        "before": situation and position_to_json(situation.position),
        "cube": situation and situation.cube,
        "cube_owner": situation and situation.cube_owner,
        "xgid": situation and _xgid(situation),
    }


def _xgid(situation: Situation) -> str | None:
    try:
        return xgid(situation)
    except InvalidPositionId:
        return None


def _unrated(decision: Decision) -> Json:
    entry = decision.entry
    if isinstance(entry, Play):
        return {"action": "play", "dice": entry.dice, "options": None}
    return {"action": entry.action, "options": None}


def _play(rated: RatedPlay) -> Json:
    situation, turn = rated.situation, rated.turn

    def option(play: RankedPlay) -> Json:
        return {
            "steps": notation(steps_to(situation, play)),
            "equity": round(play.equity, 3),
            "loss": round(max(turn.plays[0].equity - play.equity, 0.0), 3),
            "win": round(play.chances.win, 3),
            "plies": play.plies,
            "is_chosen": play is turn.made,
        }

    steps = steps_to(situation, turn.made) if turn.made else ()
    return {
        "action": "play",
        "dice": situation.dice,
        "moves": [(step.source, step.target) for step in steps],
        "options": [option(play) for play in turn.plays],
    }


def _cube(rated: RatedCube) -> Json:
    cube, equities = rated.equities, rated.options
    chances = cube.chances.for_opponent() if rated.is_answer else cube.chances
    entry = rated.decision.entry
    return {
        "action": "no-double" if isinstance(entry, Play) else entry.action,
        "right": rated.right,
        "chances": {name: round(chance, 3) for name, chance in asdict(chances).items()},
        "options": [{"action": name, "equity": round(each, 3)} for name, each in equities.items()],
    }
