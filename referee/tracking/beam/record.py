"""Adds a play, a cube action or a result to a hypothesis: its match events, and its line."""

from dataclasses import replace

from referee.match import Phase
from referee.match import events as ev
from referee.match.record import Acceptance
from referee.rules.faults import judge
from referee.rules.position import Position, Side
from referee.tracking.beam import costs
from referee.tracking.beam.concessions import is_hopeless, likely_outcomes
from referee.tracking.beam.cube import due_face
from referee.tracking.beam.plays import results
from referee.tracking.beam.state import Hypothesis, Noted, OpenTurn
from referee.tracking.beam.throws import Throw
from referee.tracking.beam.view_context import ViewContext, larger_first
from referee.tracking.lines import SURE_LEAD, Answer, Line, LineKind

GUESS = SURE_LEAD / 3
"""The lead of a line that no rival was weighed against, and that a person should check."""

_MISREAD = 3.0
_SAME_LINE = {LineKind.END: 60.0, None: 2.5}  # seconds between a line and an answer about it
_MOST_ALTERNATIVES = 5
_ANOTHER_CUBE = 7.0  # a misfit: both its place and its number differ from the record's
_CUBE_EVENTS = {
    LineKind.DOUBLE: ev.Doubled,
    LineKind.TAKE: ev.Took,
    LineKind.DROP: ev.Dropped,
    LineKind.BEAVER: ev.Beavered,
    LineKind.RACCOON: ev.Raccooned,
}


def leeway(kind: LineKind) -> float:
    return _SAME_LINE.get(kind, _SAME_LINE[None])


def line_for(hypothesis: Hypothesis, t: float, kind: LineKind, player: Side) -> Line:
    began = hypothesis.turn.began
    return Line(max(t, began), kind, hypothesis.game_number, player, began)


def play_line(hypothesis: Hypothesis, t: float, after: Position) -> Line:
    line = line_for(hypothesis, t, LineKind.PLAY, hypothesis.turn.player)
    return replace(line, before=hypothesis.standing.position, position=after)


def with_alternatives(line: Line, others: list[Line]) -> Line:
    """The `lead` of each of `others` is what it trails by."""
    ranked = sorted((*line.alternatives, *others), key=lambda other: other.lead)
    distinct = {other.content: other for other in reversed(ranked)}
    kept = sorted(distinct.values(), key=lambda other: other.lead)[:_MOST_ALTERNATIVES]
    lead = min([line.lead, *(other.lead for other in kept)])
    return replace(line, lead=lead, alternatives=tuple(kept))


def record_play(
    hypothesis: Hypothesis, context: ViewContext, line: Line, throw: Throw | None = None
) -> Hypothesis:
    """Also judges the play. The next turn begins, or the game ends."""
    standing, variant = hypothesis.standing, hypothesis.match.game.setup.variant
    if (answer := _answer_about(hypothesis, context, line)) and answer.happened:
        dice = larger_first(answer.dice) if answer.dice else line.dice
        line = replace(line, dice=dice, position=answer.position or line.position)
    before, after, dice, player = standing.position, line.position, line.dice, line.player
    assert after is not None
    events: list[ev.Event] = []
    if dice and standing.phase is not Phase.OWES_DOUBLE and not standing.dice:
        source = ev.Source.INFERRED if line.inferred else ev.Source.SEEN
        thrown_at = max(throw.t, line.began) if throw else line.t
        events.append(ev.Rolled(thrown_at, player, dice, source))
    acceptance = Acceptance.LEGAL
    if dice and after not in results(variant, before, player, dice):
        acceptance = Acceptance.UNCHECKED if line.unseen else Acceptance.LET_STAND
    if acceptance is Acceptance.LET_STAND and dice:
        line = replace(
            line, is_legal=False, fault=judge(variant, before, player, dice, after).fault
        )
    events.append(ev.Played(line.t, player, dice, after, acceptance))
    return _next_turn(_note(hypothesis.then(*events), context, line, throw), context, line.t)


def record_cube(
    hypothesis: Hypothesis,
    context: ViewContext,
    kind: LineKind,
    t: float,
    lead: float | None = None,
) -> Hypothesis:
    standing = hypothesis.standing
    line = line_for(
        hypothesis, t, kind, standing.dropper if kind is LineKind.DROP else standing.actor
    )
    after = hypothesis.then(_CUBE_EVENTS[kind](line.t, line.player))
    result = after.standing.result
    line = replace(line, cube=result.points if result else due_face(after.standing))
    after = _note(after, context, line if lead is None else replace(line, lead=lead))
    return _next_turn(replace(after, cube_charged=0.0), context, line.t)


def record_concession(
    hypothesis: Hypothesis, context: ViewContext, t: float, *, is_seen: bool = True
) -> Hypothesis:
    standing, variant = hypothesis.standing, hypothesis.match.game.setup.variant
    if standing.phase is Phase.DOUBLED or (standing.redoubler and not hypothesis.turn.throws):
        return record_cube(hypothesis, context, LineKind.DROP, t, None if is_seen else GUESS)
    lines: list[tuple[Line, Hypothesis]] = []
    for outcome in likely_outcomes(variant, standing.position, standing.player)[:4]:
        over = hypothesis.then(ev.Conceded(t, outcome.winner.opponent, outcome.level))
        lines.append((replace(_end_line(over, t), conceded=True, lead=outcome.cost), over))
    line, over = lines[0]
    answer = _answer_about(hypothesis, context, line)
    if answer and answer.happened:
        level = max((answer.points or line.points or 1) // standing.cube, 1)
        level = min(level, variant.points(variant.start, answer.player))
        over = hypothesis.then(ev.Conceded(t, answer.player.opponent, level))
    line = replace(_end_line(over, t), conceded=True)
    others = [other for other, _ in lines if other.content != line.content]
    # Nobody gives up a game that is still open, unless to a double that the camera missed.
    setup, is_open = (
        hypothesis.match.game.setup,
        not is_hopeless(standing.position, standing.player),
    )
    may_be_a_drop = is_open and setup.uses_cube and standing.cube_owner is not line.player.opponent
    is_unsettled = is_open and is_seen and setup.is_match and not (answer and answer.happened)
    if is_unsettled:  # the line is the likeliest answer, but no point is awarded for it
        over = hypothesis.then(ev.Abandoned(t, is_unsettled=True))
    is_plain = is_seen and not (may_be_a_drop or is_unsettled)
    line = with_alternatives(line if is_plain else replace(line, lead=GUESS), others)
    return replace(_note(over, context, line), lost_since=t, outlook=0.0, objection=None)


def fresh_turn(hypothesis: Hypothesis, t: float) -> OpenTurn:
    standing = hypothesis.standing
    plain = (old for old in hypothesis.charged.values() if old.cost > _MISREAD)
    misread = frozenset(old.slot for old in plain if not old.is_beside_the_board)
    return OpenTurn(standing.player, t, roll=standing.dice, misread=misread)


def _next_turn(hypothesis: Hypothesis, context: ViewContext, t: float) -> Hypothesis:
    if hypothesis.is_idle:
        over = _note(hypothesis, context, _end_line(hypothesis, t))
        return replace(over, lost_since=t, outlook=0.0, turn=OpenTurn(hypothesis.turn.player, t))
    last = hypothesis.noted[-1].line
    turn = fresh_turn(hypothesis, t)._replace(follows_a_guess=not (last.sure or last.is_legal))
    if hypothesis.standing.is_bonus:
        turn = turn._replace(throws=hypothesis.turn.throws)  # lifting them ends the double
    elif (early := hypothesis.turn.early_throw) and turn.player is not hypothesis.turn.player:
        turn = turn._replace(throws=(early,))
    return replace(hypothesis, turn=turn, outlook=0.0)


def _end_line(over: Hypothesis, t: float) -> Line:
    result = over.standing.result
    assert result is not None
    line = replace(line_for(over, t, LineKind.END, result.winner), points=result.points)
    # The players may be counting by a cube that the record does not have.
    is_disputed = over.misturned or _ANOTHER_CUBE < over.cube_charged < costs.LOST
    return replace(line, lead=GUESS) if is_disputed else line


def _answer_about(hypothesis: Hypothesis, context: ViewContext, line: Line) -> Answer | None:
    for answer in context.answers:
        is_about_it = answer.kind is line.kind and abs(answer.t - line.t) <= leeway(line.kind)
        is_open = not answer.happened or answer.t > hypothesis.answered
        if is_about_it and is_open and (answer.player is line.player or line.kind is LineKind.END):
            return answer
    return None


def _note(
    hypothesis: Hypothesis, context: ViewContext, line: Line, throw: Throw | None = None
) -> Hypothesis:
    answer = _answer_about(hypothesis, context, line)
    if answer and not answer.happened:
        hypothesis = hypothesis.plus(costs.AGAINST_AN_ANSWER)
    elif answer:
        is_followed = answer.player is line.player and answer.points in (None, line.points)
        line = replace(line, answered=is_followed)
        hypothesis = replace(hypothesis, answered=max(answer.t, hypothesis.answered))
    noted = Noted(line, throw, hypothesis.events)
    return replace(hypothesis, noted=(*hypothesis.noted, noted), events=())
