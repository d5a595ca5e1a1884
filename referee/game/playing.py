"""How a play ends: accepted, overruled, unseen or objected to, and the dice that follow."""

from referee.game import turns
from referee.game.assessment import Assessment, Look, misreadings, ruling_on
from referee.game.history import Entry, Game, Kind, Phase, Source
from referee.game.narration import say_difference, say_turn, say_why_unclear
from referee.game.options import results_of
from referee.game.outputs import Call, Cue, Forget, Learn, Verdict
from referee.game.table import Table, Throw
from referee.match.record import Acceptance
from referee.rules.faults import judge
from referee.rules.position import Dice, Position
from referee.rules.possible import is_possible
from referee.rules.ruling import Fault

_MOST_RIVALS = 7  # each one multiplies the results that the next play is weighed against


def roll(table: Table, game: Game, throw: Throw | None) -> None:
    """Without any dice, as in a film that has none to give, the roll stays to be made."""
    if throw is None and game.standing.kept:
        throw = Throw(game.standing.kept[0], Source.AGAIN)
    if throw is None and (dice := table.roll()):
        throw = Throw(dice, Source.ROLLED)
    if throw:
        game = table.note(game, turns.rolled(game, throw.dice, throw.source))
    say_turn(table, game, Cue.ROLLED)


def accept(
    table: Table, game: Game, assessment: Assessment, throw: Throw | None, *, teaches: bool
) -> Verdict:
    """Takes the finished legal play that `assessment` found."""
    route, position, standing = assessment.route, assessment.position, game.standing
    assert route is not None
    if table.misread:
        still = misreadings(assessment.evidence, position)
        table.misread = {spot: still[spot] for spot in table.misread if spot in still}
    if route.before != standing.position:
        if route.before not in standing.rivals:
            table.say(Cue.MISREAD, player=standing.player.opponent)
            table.outputs.append(Forget())
        game = table.note(game, turns.settled(game, route.before))
    if teaches and assessment.teaches and not table.misread:
        table.outputs.append(Learn(assessment.evidence, position))
    if standing.phase is Phase.OWES_DOUBLE and position != route.before:
        table.say(Cue.DOUBLE_WAS, roll=route.dice)
    verdict = Verdict(Call.LEGAL, position, evidence=assessment.evidence)
    table.outputs.append(verdict)
    _end_play(table, game, turns.played(game, route.dice, position, Acceptance.LEGAL), throw)
    if assessment.finding.hit_beside_board and position != route.before:
        table.say(Cue.HIT_BESIDE)
    return verdict


def accept_unseen(table: Table, game: Game, throw: Throw | None) -> None:
    """The play is recorded as unchecked. If it was forced, the position is known all the same."""
    standing = game.standing
    results = {} if standing.lost else results_of(game.setup.variant, standing)
    dice, position = standing.dice, None
    if len(results) == 1:
        ((position, route),) = results.items()
        dice = route.dice
    table.say(Cue.UNCHECKED)
    table.outputs.append(Verdict(Call.UNSURE, position or standing.position))
    _end_play(table, game, turns.played(game, dice, position, Acceptance.UNCHECKED), throw)


def pick_up(table: Table, game: Game, assessment: Assessment, throw: Throw | None) -> None:
    """After unseen plays, the board at the end of this one becomes the position."""
    position = assessment.position
    if assessment.look is Look.FAR_OFF and not any(position.light[1:] + position.dark[1:]):
        accept_unseen(table, game, throw)
    elif is_possible(game.setup.variant, position):
        table.say(Cue.PICKED_UP)
        table.outputs += [Verdict(Call.UNSURE, position, evidence=assessment.evidence), Forget()]
        entry = turns.played(game, game.standing.dice, position, Acceptance.UNCHECKED)
        _end_play(table, game, entry, throw)
    else:
        accept_unseen(table, game, throw)


def overrule(table: Table, game: Game, assessment: Assessment | None, throw: Throw | None) -> None:
    """The players say that it was legal: takes the likeliest legal result, and reads it back."""
    variant, standing = game.setup.variant, game.standing
    results = results_of(variant, standing)
    fitting = [p for p in assessment.finding.likeliest if p in results] if assessment else []
    table.outputs.append(Forget())
    if assessment is None or not fitting:
        accept_unseen(table, game, throw)
        return
    position, route = fitting[0], results[fitting[0]]
    rivals = tuple(p for p in fitting[1:] if results[p] == route)[:_MOST_RIVALS]
    if route.before != standing.position:
        game = table.note(game, turns.settled(game, route.before))
    table.misread = misreadings(assessment.evidence, position)
    table.say(
        Cue.TAKEN_AS, ruling=judge(variant, route.before, standing.player, route.dice, position)
    )
    if rivals:
        table.say(Cue.NEXT_SETTLES)
    entry = turns.played(game, route.dice, position, Acceptance.OVERRULED, rivals)
    _end_play(table, game, entry, throw)


def let_stand(table: Table, game: Game, position: Position, throw: Throw | None) -> None:
    dice: Dice = game.standing.dice or ruling_on(game, position)[0].dice
    table.say(Cue.STANDS)
    table.outputs.append(Forget())
    _end_play(table, game, turns.played(game, dice, position, Acceptance.LET_STAND), throw)


def object_to(table: Table, game: Game, assessment: Assessment) -> None:
    """A press over a clear view of a play that is unfinished or illegal."""
    seen, earlier = assessment.position, table.turn.objection
    route, ruling = ruling_on(game, seen)
    is_repeat = earlier is not None and earlier.call is Call.ILLEGAL and earlier.position == seen
    if game.standing.dice is None and ruling.fault is Fault.NOT_MOVED:
        table.say(Cue.ANY_DOUBLE, player=ruling.player)
    else:
        table.say(Cue.RULING, ruling=ruling)
    if is_repeat and not ruling.is_unfinished and not game.setup.is_match:
        table.say(Cue.SUGGESTION, ruling=ruling)
    verdict = Verdict(Call.ILLEGAL, seen, ruling, evidence=assessment.evidence)
    is_news = not is_repeat and ruling.fault is not Fault.NOT_MOVED
    _object(table, game, verdict, route.dice, is_news=is_news)


def doubt(table: Table, game: Game) -> None:
    """A press that no clear view followed."""
    assessment, earlier = table.assessment, table.turn.objection
    say_why_unclear(table)
    verdict = Verdict(Call.UNSURE, game.standing.position)
    if assessment:
        doubts = assessment.finding.doubts
        verdict = Verdict(Call.UNSURE, assessment.position, None, doubts, assessment.evidence)
    is_repeat = earlier is not None and earlier.call is Call.UNSURE
    _object(table, game, verdict, game.standing.dice, is_news=not is_repeat)


def say_differs(table: Table, game: Game, assessment: Assessment) -> None:
    """The board is not as the record has it, and nobody is accused."""
    is_news, table.checking, table.differs = not table.differs, True, True
    if is_news:
        table.say(Cue.DIFFERS)
    say_difference(table, game.standing.position, assessment.position)
    if is_news:
        table.say(Cue.DIFFERS_OFFER)


def _object(table: Table, game: Game, verdict: Verdict, dice: Dice | None, is_news: bool) -> None:
    table.outputs.append(verdict)
    table.turn.objection = verdict
    if is_news:
        standing, fault = game.standing, verdict.ruling.fault if verdict.ruling else None
        entry = Entry(
            Kind.WARNED, standing, standing.player, dice, fault=fault, seen=verdict.position
        )
        table.note(game, entry)


def _end_play(table: Table, game: Game, entry: Entry, throw: Throw | None) -> None:
    setup = game.setup
    game = table.note(game, entry)
    table.checking = table.differs = False
    table.may_finish = True
    standing = game.standing
    hoped_for_more = entry.bonus or (entry.dice and setup.variant.earns_bonus(entry.dice))
    if hoped_for_more and not game.is_over and standing.player is not entry.side:
        table.say(Cue.BONUS_LOST)
    if standing.phase is Phase.OWES_DOUBLE and throw and throw.dice[0] == throw.dice[1]:
        say_turn(table, table.note(game, turns.named(game, throw.dice[0])))
    elif standing.phase is not Phase.TO_ROLL or setup.uses_cube:
        say_turn(table, game)
    elif throw or not setup.terms.own_dice:
        roll(table, game, throw)
    else:
        say_turn(table, game)
