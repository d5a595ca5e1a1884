"""A press of the button: what it does at once, and the wait for a view that can be judged."""

from dataclasses import replace

from referee.game import playing, turns
from referee.game.assessment import Assessment, Look
from referee.game.history import Game, Phase
from referee.game.narration import say_score, say_turn, say_why_unclear
from referee.game.options import results_of
from referee.game.outputs import Call, Cue, Did, Learn, Verdict
from referee.game.starting import start_game, start_over
from referee.game.table import REACH_SECONDS, Pending, Table, Throw
from referee.rules.plays import is_on_the_way
from referee.rules.position import Side

LOOK_AGAIN_SECONDS = 0.6  # how long further frames may settle a doubt
LONG_WAIT_SECONDS = 2.5  # then amber, and a word
_HAND_SECONDS = 1.5  # by then the hand that made the play has left, and the view is still
_EARLY_REACH_SECONDS = 1.0


def press(table: Table, t: float, button: int | None, throw: Throw | None) -> None:
    game = table.live
    if game is None:
        if table.unclaimed:
            table.outputs += [Did(t, None), table.unclaimed]
            table.unclaimed = None
            # A board that has only been swept clear is no wish for Acey-Deucey.
            now = table.assessment
            if table.game and not (now and now.position == table.game.setup.variant.start):
                say_score(table, table.game)
                return
        table.pending = Pending(t, button)
    elif not game.standing.paused and table.owner(button) is game.standing.actor.opponent:
        table.say(Cue.NOT_YOUR_BUTTON, player=game.standing.actor)
    elif game.standing.is_playing and not (game.standing.paused or game.standing.resignation):
        table.pending = Pending(t, button, throw)
    else:
        table.outputs.append(Did(t, None))
        _press_between_plays(table, game, button, throw)


def resume(table: Table, game: Game) -> None:
    table.checking = True
    say_turn(table, table.note(game, turns.paused(game, False)))


def take(table: Table, game: Game) -> None:
    game = table.note(game, turns.took(game))
    table.say(Cue.TOOK, player=game.standing.player.opponent, cube=game.standing.cube)
    say_turn(table, game)


def play_on(table: Table, game: Game) -> None:
    table.say(Cue.DECLINED)
    say_turn(table, table.note(game, turns.declined(game)))


def _press_between_plays(table: Table, game: Game, button: int | None, throw: Throw | None) -> None:
    standing, now = game.standing, table.assessment
    if standing.paused:
        resume(table, game)
    elif standing.resignation:
        play_on(table, game)
    elif table.differs and now and now.is_clear:
        playing.say_differs(table, game, now)
    elif standing.phase is Phase.DOUBLED:
        take(table, game)
    elif game.setup.terms.own_dice and throw is None:
        say_turn(table, game)
    else:
        if game.last_play() is None and now and now.look is Look.EXPECTED and now.teaches:
            table.outputs.append(Learn(now.evidence, now.position))
        _claim(table, button, standing.player)
        playing.roll(table, game, throw)


def _claim(table: Table, button: int | None, player: Side) -> None:
    """Of two buttons, each player's is the one that was first used for their turn."""
    if button is not None and table.lights_button is None:
        table.lights_button = button if player is Side.LIGHT else 1 - button


def follow_up(table: Table, pending: Pending) -> None:
    """Answers the press if that can be done now."""
    waited, now = table.now - pending.t, table.assessment
    if now and now.look is Look.DOUBTFUL:
        if pending.doubting_since is None:
            pending.doubting_since = table.now
    else:
        pending.doubting_since = None
    doubted = 0.0 if pending.doubting_since is None else table.now - pending.doubting_since
    # With no game, a board that cannot be read will not become readable by waiting.
    is_hopeless = table.live is None and now is None and not table.view.is_stirred
    gives_up = is_hopeless or waited >= table.patience or doubted >= LOOK_AGAIN_SECONDS - 1e-6
    judged = _view_to_judge(table, pending) if table.camera_works else None
    if judged or gives_up or not table.camera_works:
        table.pending = None
        if game := table.live:
            table.outputs.append(Did(pending.t, None))
            _answer_play(table, game, pending, judged)
        else:
            _answer_setup(table, judged)
    elif waited >= LONG_WAIT_SECONDS and not pending.has_spoken:
        pending.has_spoken = True
        table.say(Cue.WAITING)


def _view_to_judge(table: Table, pending: Pending) -> Assessment | None:
    now, view = table.assessment, table.view
    earlier = table.assess(view.last_clear)
    reach = pending.t - view.disturbed_at  # how long before the press a hand came in
    if now is None or not now.is_clear:
        is_finished = earlier is not None and earlier.look in (Look.EXPECTED, Look.WRONG)
        return earlier if is_finished and reach <= REACH_SECONDS + 1e-6 else None
    if now.look is Look.EXPECTED:
        return now
    if table.now - pending.t <= _HAND_SECONDS:
        return None if now.evidence.hidden else now  # that hand may be holding the answer
    if (game := table.live) and game.standing.is_playing and not game.standing.lost:
        green = earlier if earlier and reach <= _EARLY_REACH_SECONDS else None
        return _unmixed(game, now, green, pending.throw) or now
    return now


def _unmixed(
    game: Game, now: Assessment, earlier: Assessment | None, throw: Throw | None
) -> Assessment | None:
    """The finished play, if the first clear view also shows the start of the opponent's."""
    variant, opponent = game.setup.variant, game.standing.player.opponent
    results = results_of(variant, game.standing)
    if earlier and earlier.look is Look.EXPECTED:
        rolls = [throw.dice] if throw else [(a, b) for a in range(1, 7) for b in range(1, a + 1)]
        if any(is_on_the_way(variant, earlier.position, opponent, r, now.position) for r in rolls):
            return earlier
    if throw is None:
        return None
    fitting = [
        result
        for result in results
        if result.counts(opponent.opponent) == now.position.counts(opponent.opponent)
        and not variant.winner(result)
        and is_on_the_way(variant, result, opponent, throw.dice, now.position)
    ]
    if len(fitting) != 1:
        return None
    finding = replace(now.finding, position=fitting[0])
    return Assessment(Look.EXPECTED, now.evidence, finding, results[fitting[0]], teaches=False)


def _answer_play(table: Table, game: Game, pending: Pending, judged: Assessment | None) -> None:
    if not table.camera_works or (game.standing.lost and judged is None):
        playing.accept_unseen(table, game, pending.throw)
    elif judged is None:
        playing.doubt(table, game)
    elif game.standing.lost:
        playing.pick_up(table, game, judged, pending.throw)
    elif judged.look is Look.EXPECTED:
        _claim(table, pending.button, game.standing.player)
        is_current = judged.evidence is table.view.evidence
        playing.accept(table, game, judged, pending.throw, teaches=is_current)
    elif judged.look is Look.FAR_OFF or table.checking:
        playing.say_differs(table, game, judged)
        table.outputs.append(Verdict(Call.UNSURE, judged.position, evidence=judged.evidence))
    else:
        playing.object_to(table, game, judged)


def _answer_setup(table: Table, judged: Assessment | None) -> None:
    if not table.camera_works:
        start_game(table, table.next_variants[0], table.start)
    elif judged:
        start_over(table, judged, is_current=judged.evidence is table.view.evidence)
    else:
        if table.game and table.game is table.series:
            say_score(table, table.game)
        say_why_unclear(table)
