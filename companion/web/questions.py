"""What the page shows of a match that is followed by sight, beside the usual state."""

from companion.game.thrown.questions import Question
from companion.web.responses import Json
from referee.formats.json_values import position_to_json
from referee.rules.faults import judge
from referee.rules.steps import notation
from referee.rules.variants import Variant
from referee.tracking.lines import Line


def question_json(question: Question, variant: Variant) -> Json:
    choices = [_choice(line, variant) for line in question.choices]
    return {"side": question.choices[0].player, "choices": choices}


def _choice(line: Line, variant: Variant) -> Json:
    steps = ""
    if line.before and line.dice and line.position:
        steps = notation(judge(variant, line.before, line.player, line.dice, line.position).steps)
    return {
        "dice": line.dice,
        "notation": steps,
        "position": line.position and position_to_json(line.position),
        "is_legal": line.is_legal,
    }
