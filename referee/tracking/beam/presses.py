"""A press of the button as evidence: the turn is over, and its roll is the one on record."""

from collections.abc import Iterable, Iterator, Sequence

from referee.match import Match, NotAllowed
from referee.match.events import Event, Played, PlaySettled, Rolled, Source
from referee.match.record import Acceptance
from referee.rules.faults import judge
from referee.rules.moves import dice_to_play
from referee.rules.plays import lifted_blots
from referee.rules.position import Dice, Position
from referee.rules.ruling import Ruling
from referee.rules.steps import pip_count
from referee.tracking.beam import costs
from referee.tracking.beam.board_fit import BoardFit
from referee.tracking.beam.plays import Plays, bonus_rolls, plays_from, results
from referee.tracking.beam.state import Hypothesis, TurnProgress
from referee.tracking.beam.throws import ROLLS
from referee.tracking.distances import distance

_PLAYS_TRIED = 12


def with_alternatives_on_record(known: Hypothesis) -> list[Hypothesis]:
    """The record, and then each other result that the last play may have had."""
    return [known, *_settled(known, known.match.game.alternatives(), 0.0)]


def if_misread(known: Hypothesis, seen: Position) -> list[Hypothesis]:
    """Other legal results of the opponent's last play, in which the opponent stands as in `seen`.

    They have the record's pip count, so moving one of the opponent's checkers never looks like one.
    """
    game, standing = known.match.game, known.standing
    other = standing.player.opponent
    if (last := game.last_play()) is None:
        return []
    before, play = last
    if play.side is not other or play.dice is None or play.acceptance is Acceptance.LET_STAND:
        return []
    fitting = (
        result
        for result in results(game.setup.variant, before, other, play.dice)
        if result.counts(other) != standing.position.counts(other)
        and lifted_blots(result, seen, standing.player) is not None
        and pip_count(result, other) == pip_count(standing.position, other)
    )
    return _settled(known, fitting, costs.PLAY_MISREAD)


def _settled(known: Hypothesis, positions: Iterable[Position], cost: float) -> list[Hypothesis]:
    if PlaySettled not in known.match.allowed():
        return []
    t = known.match.game.entries[-1].event.t
    return [known.then(PlaySettled(t, position), cost=cost) for position in positions]


def plays_of(hypothesis: Hypothesis) -> Plays:
    """With the dice that are up, or else with the double that the player is free to choose."""
    standing = hypothesis.standing
    turn = hypothesis.match.game.setup.variant, standing.position, standing.player
    return plays_from(*turn, {standing.dice: 0.0} if standing.dice else bonus_rolls(*turn))


def ended_at(hypotheses: Iterable[Hypothesis], after: Position) -> Hypothesis | None:
    """The first of them in which that play is legal, with it made."""
    for hypothesis in hypotheses:
        if rolls := plays_of(hypothesis).legal_rolls(after):
            placed = hypothesis.turn._replace(progress=TurnProgress.PLACED, placed=after)
            return hypothesis.in_turn(placed._replace(roll=rolls[0][1]))
    return None


def fitting_results(hypotheses: Iterable[Hypothesis], board: BoardFit) -> list[Position]:
    """The legal results that are worth weighing against this view."""
    found = (it for each in hypotheses for it in plays_of(each).best_fitting(board, _PLAYS_TRIED))
    return list(dict.fromkeys(found))


def legal_plays(hypotheses: Iterable[Hypothesis]) -> Iterator[tuple[Hypothesis, Dice, Position]]:
    for hypothesis in hypotheses:
        plays = plays_of(hypothesis)
        for roll in plays.likely_rolls:
            for after in results(plays.variant, plays.before, plays.player, roll):
                yield hypothesis, roll, after


def forced_play(match: Match) -> tuple[Dice, Position] | None:
    """The roll and the result of the turn on record, if it can end in only one way."""
    if match.game.standing.position_unknown:
        return None
    plays = legal_plays(with_alternatives_on_record(Hypothesis(match)))
    _, roll, after = next(plays)
    return (roll, after) if all(other == after for *_, other in plays) else None


def play_events(
    ended: Hypothesis,
    t: float,
    acceptance: Acceptance = Acceptance.LEGAL,
    alternatives: tuple[Position, ...] = (),
) -> tuple[Event, ...]:
    """What the record needs, if the turn went this way."""
    turn = ended.turn
    return (*ended.events, Played(t, turn.player, turn.roll, turn.placed, acceptance, alternatives))


def mildest_ruling(hypotheses: Sequence[Hypothesis], seen: Position) -> Ruling:
    """On a board that shows no legal result."""

    def gravity(ruling: Ruling) -> tuple[bool, int, int]:
        return not ruling.is_unfinished, distance(ruling.nearest, seen), len(ruling.dice_left)

    rulings = (
        judge(plays.variant, plays.before, plays.player, roll, seen)
        for plays in map(plays_of, (*hypotheses, *if_misread(hypotheses[0], seen)))
        for roll in plays.likely_rolls
    )
    return min(rulings, key=gravity)


def two_turns(hypotheses: Sequence[Hypothesis], seen: Position) -> Hypothesis | None:
    """A legal play and then one of the opponent's that together give `seen`, if there are any."""
    game = hypotheses[0].match.game
    t, player = game.entries[-1].event.t, game.standing.player
    opponent = player.opponent
    for hypothesis, roll, between in legal_plays(hypotheses):
        pips = pip_count(between, opponent) - pip_count(seen, opponent)
        if pips <= 0 or lifted_blots(between, seen, opponent) is None:
            continue
        for reply in sorted(ROLLS, key=lambda dice: sum(dice_to_play(dice)) != pips):
            if seen not in results(game.setup.variant, between, opponent, reply):
                continue
            try:
                return hypothesis.then(
                    Played(t, player, roll, between),
                    Rolled(t, opponent, reply, Source.INFERRED),
                    Played(t, opponent, reply, seen, Acceptance.LET_STAND),
                )
            except NotAllowed:  # such as an Acey-Deucey turn that does not pass
                continue
    return None
