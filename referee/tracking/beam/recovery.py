"""When the board shows no game, or not the one on record: the ways back to following it."""

from collections.abc import Iterator
from dataclasses import replace

from referee.match import GameSetup, Match, Phase, Standing
from referee.match import events as ev
from referee.rules.position import Position, Side
from referee.rules.possible import is_possible
from referee.rules.steps import pip_count
from referee.rules.variants import Variant
from referee.tracking.beam import costs
from referee.tracking.beam.concessions import is_hopeless
from referee.tracking.beam.cube import cube_as_seen, is_with
from referee.tracking.beam.endings import ended_legally
from referee.tracking.beam.plays import steps_back, vanished
from referee.tracking.beam.position_from_view import position_in, positions_in
from referee.tracking.beam.record import GUESS, record_concession
from referee.tracking.beam.slots import code_of
from referee.tracking.beam.state import Hypothesis, Noted, OpenTurn, TurnProgress
from referee.tracking.beam.unseen_turns import across, with_lying_dice, with_unknown_turns
from referee.tracking.beam.view_context import ViewContext
from referee.tracking.beam.which_game import game_set_up, usual_game
from referee.tracking.lines import Line, LineKind

_AS_IT_ENDED = 5.0  # a misfit
_ONE_PLAY = 4  # differences
_TWO_PLAYS = 14
_STRAGGLERS = 2  # checkers on a board that has been cleared
_MOST_HITS = 4
_EARLY_GAME = 110  # pips played by both, or a third of them all in a short game
_WORST_READING = 16.0
_TIME_FOR_A_SET_UP = 20.0  # seconds
_TIME_FOR_A_TURN = 6.0


def losing_track(hypothesis: Hypothesis, context: ViewContext) -> Hypothesis:
    if context.blind_since is not None:
        brevity = max(1 - context.seconds_blind / _TIME_FOR_A_TURN, 0)
        cost = costs.BLINDED + brevity * (costs.LOST / 2)
        return replace(hypothesis, lost_since=context.blind_since, cost=hypothesis.cost + cost)
    cost = costs.GIVEN_UP if is_hopeless(hypothesis.shown, hypothesis.turn.player) else costs.LOST
    return replace(hypothesis, lost_since=context.t, cost=hypothesis.cost + cost)


def after_a_gap(hypothesis: Hypothesis, context: ViewContext) -> Hypothesis:
    """A board that has changed during a long gap has seldom seen just a turn or two."""
    if hypothesis.lost_since is not None or context.blind_since is None:
        return hypothesis
    turns = context.seconds_blind / context.habits.seconds_a_turn
    has_changed = context.board.differences(code_of(hypothesis.shown)) > _ONE_PLAY
    return hypothesis.plus(min(max(turns - 1.5, 0) * 4, costs.LOST) * has_changed)


def still_lost(hypothesis: Hypothesis, context: ViewContext) -> Hypothesis:
    cost = costs.IDLE_VIEW if hypothesis.is_idle else costs.LOST_VIEW
    is_over = bool(hypothesis.match.games) and hypothesis.is_idle
    is_as_it_ended = is_over and context.board.misfit(hypothesis.standing.position) < _AS_IT_ENDED
    plays_on = is_over and _plays_on(hypothesis, context, is_as_it_ended)
    if is_as_it_ended or plays_on:
        cost = costs.PLAYED_ON if plays_on else costs.FINAL_VIEW
    cost *= context.board.span * (1 if context.is_open else 0.5)
    cost += costs.DROPPED_AND_KEPT * (plays_on and context.is_cube_touched)
    cost += costs.IDLE_THROW * hypothesis.owes_throw
    return replace(hypothesis, cost=hypothesis.cost + cost, owes_throw=False)


def _plays_on(over: Hypothesis, context: ViewContext, is_as_it_ended: bool) -> bool:
    """Whether the game ended with a drop, and the cube or the dice say that it was a take."""
    last = over.match.game.line[-1].event
    if not isinstance(last, ev.Dropped):
        return False
    throw, is_kept = context.throws.latest, is_with(context.cube, last.side)
    if is_as_it_ended:
        return is_kept or context.just_thrown is not None
    return is_kept and throw is not None and throw.t > last.t


def repaired(hypothesis: Hypothesis, context: ViewContext) -> Iterator[Hypothesis]:
    """A board that has differed for a whole turn may be right, and the record wrong."""
    turn, standing, board = hypothesis.turn, hypothesis.standing, context.board
    is_between_turns = standing.phase is Phase.TO_ROLL and turn.progress is TurnProgress.UNMOVED
    if not (is_between_turns and context.is_open and hypothesis.differs_from_the_board):
        return
    seen = board.as_read(standing.position, standing.position, turn.player)
    changed = {misfit.slot for misfit in board.misfits(standing.position) if misfit.cost > 5}
    variant = hypothesis.match.game.setup.variant
    is_possible_now = is_possible(variant, seen) and seen != standing.position
    if not (is_possible_now and changed <= turn.misread) or variant.winner(seen):
        return
    if any(vanished(standing.position, seen, side) > 0 for side in Side):
        return
    doubted = tuple(
        noted._replace(line=replace(noted.line, lead=min(noted.line.lead, GUESS)))
        for noted in hypothesis.noted
    )
    after = hypothesis.then(ev.Corrected(context.t, turn.player, Phase.TO_ROLL, seen))
    turn = turn._replace(misread=frozenset(), follows_a_guess=True)
    yield replace(after, noted=doubted, charged={}).in_turn(turn, costs.REPAIRED)


def is_cleared(context: ViewContext) -> bool:
    return context.is_open and context.board.checkers <= _STRAGGLERS


def given_up(hypothesis: Hypothesis, context: ViewContext) -> Hypothesis:
    """With its game over. One in which nobody has played yet was no game."""
    t = context.t if hypothesis.lost_since is None else hypothesis.lost_since
    if not hypothesis.is_idle and hypothesis.turn.placed and hypothesis.turn.throws:
        hypothesis = ended_legally(hypothesis, context, hypothesis.cost + 3) or hypothesis
    if hypothesis.is_idle:
        return hypothesis
    if not hypothesis.match.game.plays and hypothesis.standing.phase is not Phase.DOUBLED:
        match, number = Match(hypothesis.match.games[:-1]), hypothesis.game_number - 1
        return replace(hypothesis, match=match, game_number=number, outlook=0.0, lost_since=t)
    start, end = context.last_gap
    if end < t or end - start < _TIME_FOR_A_TURN:
        return record_concession(hypothesis, context, t)
    return record_concession(
        with_unknown_turns(hypothesis, context, end), context, end, is_seen=False
    )


def new_games(hypothesis: Hypothesis, context: ViewContext, variant: Variant) -> list[Hypothesis]:
    """From the start position, once for each side that may begin."""
    idle, start = given_up(hypothesis, context), variant.start
    begun = _begun(idle, context, variant, Standing(start, Side.LIGHT, Phase.TO_OPEN))
    # Checkers that are missing from a set-up lie on others, or match their point.
    piled = context.board.piled(start)
    unseen = -sum(misfit.surplus for misfit in piled.values())
    begun = replace(begun, charged=piled, cost=begun.cost + costs.UNSEEN_IN_A_SET_UP * unseen)
    turn = begun.turn._replace(misread=frozenset(piled))
    return [begun.in_turn(turn._replace(player=side)) for side in Side]


def ways_back(hypothesis: Hypothesis, context: ViewContext, bound: float) -> Iterator[Hypothesis]:
    """Those that may cost less than `bound`. None has explained this view yet."""
    board, variant = context.board, usual_game(hypothesis, context.first_setup)
    if not hypothesis.is_idle and hypothesis.lost_since != context.t:
        yield replace(hypothesis, lost_since=None, cost=hypothesis.cost + costs.FOUND_AGAIN)
    if hypothesis.total > bound:
        return
    if set_up := game_set_up(hypothesis, context):
        yield from new_games(hypothesis, context, set_up)
        return
    if hypothesis.total + costs.BRIDGED > bound:
        return
    is_first = not hypothesis.match.games
    is_near = board.differences(code_of(variant.start)) <= _TWO_PLAYS
    if hypothesis.is_idle and is_near and not is_first:
        yield from new_games(hypothesis.plus(costs.UNSEEN_SET_UP), context, variant)
    if (context.is_open or len(board.evidence.hidden) < 3) and (
        is_first or _may_be_between_turns(context)
    ):
        yield from _to_the_board_as_read(hypothesis, context)


def _may_be_between_turns(context: ViewContext) -> bool:
    """Checkers are also moved to clear the board, so it takes dice to show that a game goes on."""
    if context.throws.latest is None or context.blind_since is not None:
        return True
    return bool(context.just_thrown or context.just_lifted)


def _to_the_board_as_read(hypothesis: Hypothesis, context: ViewContext) -> Iterator[Hypothesis]:
    variant, board = usual_game(hypothesis, context.first_setup), context.board
    near = variant.start if hypothesis.is_idle else hypothesis.standing.position
    seen = position_in(board.evidence, near)
    if not hypothesis.match.games:
        guesses = positions_in(board.evidence, near)
        seen = context.known_start if context.known_start in guesses else guesses[0]
    if board.misfit(seen) > _WORST_READING:  # as when checkers that were off are back
        seen = position_in(board.evidence, variant.start)
    if not is_possible(variant, seen) or variant.winner(seen) or seen == near:
        return
    if board.misfit(seen) > _WORST_READING:
        return
    has_dice = context.throws.latest is not None
    if not hypothesis.is_idle:
        is_later = _hits_between(near, seen) <= _MOST_HITS
        is_long = context.t - (hypothesis.lost_since or 0) > _TIME_FOR_A_SET_UP
        if is_later or (has_dice and not (is_long and _is_early(variant, seen))):
            yield from across(hypothesis, context, seen)
            return
        if not is_long:
            return
        hypothesis = given_up(hypothesis, context).plus(costs.UNSEEN_SET_UP)
    if hypothesis.match.games and _is_early(variant, seen):
        if has_dice:
            opening = new_games(hypothesis.plus(costs.UNSEEN_SET_UP), context, variant)[0]
            began = max(hypothesis.lost_since or 0, context.blind_since or 0)
            yield from across(opening.in_turn(opening.turn._replace(began=began)), context, seen)
    elif has_dice or not hypothesis.match.games:
        yield from _joined(hypothesis, context, variant, seen)


def _hits_between(before: Position, after: Position) -> int:
    return sum(steps_back(before, after, side) for side in Side)


def _is_early(variant: Variant, seen: Position) -> bool:
    at_first, now = (sum(pip_count(each, side) for side in Side) for each in (variant.start, seen))
    return at_first - now < min(_EARLY_GAME, at_first / 3)


def _joined(
    hypothesis: Hypothesis, context: ViewContext, variant: Variant, seen: Position
) -> Iterator[Hypothesis]:
    """A game whose beginning was not filmed."""
    cost = costs.JOINED + (2 * costs.UNSEEN_SET_UP if hypothesis.match.games else 0)
    setup, latest = _next_setup(hypothesis, context, variant), context.throws.latest
    has_cube = setup.uses_cube and not setup.is_crawford
    cube, owner = cube_as_seen(context.cube if has_cube else None)
    for side in Side:
        begun = _begun(
            hypothesis, context, variant, Standing(seen, side, cube=cube, cube_owner=owner)
        )
        begun = begun.in_turn(begun.turn._replace(follows_a_guess=True), cost)
        if not context.just_lifted:
            yield with_lying_dice(begun, context)
        if latest and (latest.lifted_at is None or context.just_lifted):
            # These dice have been played, from a position that was not filmed.
            line = Line(context.t, LineKind.PLAY, begun.game_number, side.opponent, latest.t)
            line = replace(line, dice=latest.roll, before=seen, position=seen, unseen=True)
            noted = (*begun.noted, Noted(replace(line, lead=GUESS)))
            yield replace(begun, noted=noted, owes_throw=False).plus(costs.SPOILT_THROW)


def _next_setup(hypothesis: Hypothesis, context: ViewContext, variant: Variant) -> GameSetup:
    seat, first = context.observation.evidence.seating.light, context.first_setup
    if (
        not hypothesis.match.games
        and not hypothesis.earlier
        and (first.number == 1 or variant == first.variant)
    ):
        is_swap = first.number > 1 and seat is not first.light_seat
        first_plays = first.first_plays.opponent if is_swap else first.first_plays
        return replace(first, variant=variant, light_seat=seat, first_plays=first_plays)
    if not hypothesis.match.games or not hypothesis.match.game.leads_on_to(variant):
        return GameSetup(variant=variant, terms=first.terms, light_seat=seat)
    game = hypothesis.match.game
    return game.setup.following(game.standing.result, seat)


def _begun(
    idle: Hypothesis, context: ViewContext, variant: Variant, standing: Standing
) -> Hypothesis:
    setup = _next_setup(idle, context, variant)
    if idle.match.games and not idle.match.game.leads_on_to(variant):
        idle = replace(idle, match=Match(), earlier=(*idle.earlier, idle.match))
    return replace(
        idle.then(ev.GameBegun(context.t, setup, standing)),
        turn=OpenTurn(standing.player, context.t),
        game_number=idle.game_number + 1,
        lost_since=None,
        objection=None,
        charged={},
        misturned=None,
        outlook=0.0,
    )
