"""Keeps the best hypotheses. One that is given up leaves its doubts on the lines of its rival."""

from collections.abc import Iterable
from dataclasses import replace

from referee.tracking.beam.record import with_alternatives
from referee.tracking.beam.state import Hypothesis, Noted
from referee.tracking.beam.view_context import Breadth
from referee.tracking.lines import Line, LineKind

_WORTH_NOTING = 7.0  # nats behind
_SAME_TURN = 12.0  # seconds
_KEPT_OF_EACH_KIND = 2


def merged(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    """Best first, and only the best of those that expect the same from now on."""
    best: dict[tuple[object, ...], Hypothesis] = {}
    for hypothesis in sorted(hypotheses, key=lambda hypothesis: hypothesis.total):
        key = hypothesis.key
        best[key] = with_doubts_from(rival, hypothesis) if (rival := best.get(key)) else hypothesis
    return list(best.values())


def pruned(hypotheses: Iterable[Hypothesis], breadth: Breadth) -> list[Hypothesis]:
    """Best first. However badly they do, some that follow a game stay, and some that do not."""
    best, *others = merged(hypotheses)
    kept: list[Hypothesis] = []
    kinds = [best.lost_since is None]
    for other in others:
        kind = other.lost_since is None
        if other.is_idle and other.game_number < best.game_number and _has_played(best, other):
            continue
        is_close = other.total < best.total + breadth.beam and len(kept) < breadth.hypotheses
        is_rare = kinds.count(kind) < _KEPT_OF_EACH_KIND
        if is_rare or (is_close and (kind or kinds.count(kind) < 2 * _KEPT_OF_EACH_KIND)):
            kept.append(other)
            kinds.append(kind)
        elif kind:
            best = with_doubts_from(best, other)
    return [best, *kept]


def _has_played(best: Hypothesis, idle: Hypothesis) -> bool:
    """Whether a game has begun beyond doubt, so that it can never be taken for no game."""
    has_plays = bool(best.match.games and best.match.game.plays)
    return has_plays and idle.total > best.total + _WORTH_NOTING


def with_doubts_from(winner: Hypothesis, loser: Hypothesis) -> Hypothesis:
    """`winner`, less sure of each line that `loser` tells otherwise."""
    behind = loser.total - winner.total
    if behind >= _WORTH_NOTING or winner.noted is loser.noted or not winner.noted:
        return winner
    theirs = [noted.line for noted in loser.noted]
    noted = []
    for own in winner.noted:
        is_only_late = not theirs and own.line.position == loser.turn.placed is not None
        line = own.line if is_only_late else _weighed(own.line, theirs, behind)
        noted.append(own if line is own.line else own._replace(line=line))
    for extra in (line for line in theirs if line.dice or line.kind is not LineKind.PLAY):
        if extra.t < noted[-1].line.t:
            index = min(range(len(noted)), key=lambda n: abs(noted[n].line.t - extra.t))
            line = noted[index].line
            noted[index] = noted[index]._replace(line=replace(line, lead=min(line.lead, behind)))
    return replace(winner, noted=tuple(noted))


def settle(hypotheses: list[Hypothesis], open_lines: int) -> tuple[list[Noted], list[Hypothesis]]:
    """Takes off the lines that all agree on, and the oldest of more than `open_lines`."""
    settled = []
    while hypotheses[0].noted:
        best, content = hypotheses[0], hypotheses[0].noted[0].line.content
        agreeing = [h for h in hypotheses if h.noted and h.noted[0].line.content == content]
        is_disputed = len(agreeing) < len(hypotheses) or best.differs_from_the_board
        if is_disputed and len(best.noted) <= open_lines:
            break
        first = replace(best, noted=best.noted[:1])
        for other in hypotheses[1:]:
            if other.noted and other.noted[0].line.content == content:
                first = with_doubts_from(first, replace(other, noted=other.noted[:1]))
            else:
                best = with_doubts_from(best, other)
        line = best.noted[0].line
        line = with_alternatives(line, list(first.noted[0].line.alternatives))
        lead = min(line.lead, first.noted[0].line.lead)
        settled.append(best.noted[0]._replace(line=replace(line, lead=lead)))
        hypotheses = [replace(h, noted=h.noted[1:]) for h in (best, *agreeing[1:])]
    return settled, hypotheses


def _weighed(line: Line, theirs: list[Line], behind: float) -> Line:
    """Takes the counterpart of `line` out of `theirs`."""
    alike = [other for other in theirs if (other.kind, other.game) == (line.kind, line.game)]
    if twin := next((other for other in alike if other.content == line.content), None):
        theirs.remove(twin)
        if twin is line or behind + twin.lead >= min(line.lead, _WORTH_NOTING):
            return line
        rivals = [replace(other, lead=behind + other.lead) for other in twin.alternatives]
        return with_alternatives(replace(line, lead=behind + twin.lead), rivals)
    if line.kind is LineKind.PLAY and line.dice is None:
        return line
    alike = [other for other in alike if other.player is line.player or line.points]
    rival = min(alike, key=lambda other: abs(other.t - line.t), default=None)
    if rival is None or abs(rival.t - line.t) > _SAME_TURN:
        return replace(line, lead=behind) if behind < line.lead else line
    theirs.remove(rival)
    return with_alternatives(line, [replace(rival, lead=behind, alternatives=())])
