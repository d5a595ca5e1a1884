"""What the players ask for, from the menu or a page. A refusal is raised before any change."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game import corrections, directing, presses
from companion.game.cues import Cue
from companion.game.inputs import BOX_ACTS, VOLUME_STEPS, Act, Action
from companion.game.opponent_menu import choose_opponent_or_coach
from companion.game.outputs import Forget
from companion.game.parts import Parts
from companion.game.starting import standing_at
from companion.game.status import EVENT_OF
from companion.game.thrown.actions import perform_for_thrown_dice
from referee.match import Game, NotAllowed, Phase, Reason, StartingPoint
from referee.match import events as ev
from referee.match.effects import check_dice
from referee.match.match import check_start
from referee.match.order import void_double, why_not
from referee.match.record import Acceptance
from referee.match.refusal import require
from referee.match.terms import LONGEST_MATCH
from referee.rules.plays import is_playable_in_full
from referee.rules.position import Dice, Side
from referee.rules.variants import BACKGAMMON, TOLD_BY_SET_UP
from referee.tracking.assessment import Look


def perform(parts: Parts, action: Action, dice: Dice | None, languages: Sequence[str]) -> None:
    """Carries out an action, or raises `NotAllowed`. `dice` are a film's, for any next roll."""
    act, game = action.act, parts.book.open_game
    if act is Act.DOUBLE and game and not game.waits_for_box:
        _check_double(game, action.side)
    if act not in parts.status.acts:
        raise NotAllowed(_why_not(parts, game, act))
    if action.dice:
        check_dice(action.dice)
    if perform_for_thrown_dice(parts, action):
        return
    if act in BOX_ACTS:
        _check_box_action(action, languages)
    elif act is Act.START:
        _start(parts, action)
    elif act in (Act.MATCH_LENGTH, Act.MONEY_PLAY, Act.SINGLE_GAMES):
        _choose_stakes(parts, action)
    elif act in (Act.OPPONENT, Act.COACH):
        choose_opponent_or_coach(parts.book, parts.narrator, action)
    elif act is Act.RULING:
        directing.rule(parts, action.ruling)
    elif game is None:
        _start_from_board(parts)
    elif not parts.coach.warns_of(act):
        _in_a_game(parts, game, action, dice)


def _why_not(parts: Parts, game: Game | None, act: Act) -> Reason:
    if game is None or act not in EVENT_OF or act in parts.opponent.withheld(game):
        return Reason.NOT_NOW
    if act is Act.UNDO and game.standing.paused:
        corrections.say_what_undo_would_do(parts, game)
    return why_not(game, EVENT_OF[act])


def _check_double(game: Game, side: Side | None) -> None:
    """Refuses a void double with its cause. By default it is that of the player on turn."""
    standing = game.standing
    if game.is_over or standing.is_interrupted or standing.phase is Phase.DOUBLED:
        return
    if reason := void_double(game, side or standing.player):
        raise NotAllowed(reason)


def _check_box_action(action: Action, languages: Sequence[str]) -> None:
    if action.act is Act.VOLUME:
        _number(action, "the volume", VOLUME_STEPS)
    elif action.act is Act.LANGUAGE:
        detail = f"the language must be one of {', '.join(languages)}"
        require(action.text in languages, Reason.BAD_VALUE, detail)


def _number(action: Action, name: str, largest: int) -> int:
    number = action.number or 0
    require(0 < number <= largest, Reason.BAD_VALUE, f"{name} must be from 1 to {largest}")
    return number


def _start(parts: Parts, action: Action) -> None:
    terms, start = action.terms or parts.book.next_terms, action.start
    if start:
        check_start(terms.variant or BACKGAMMON, standing_at(start))
        score = start.score or (0, 0)
        is_open = min(score) >= 0 and not 0 < terms.length <= max(score)
        require(is_open, Reason.BAD_VALUE, f"the match cannot go on from {score[0]}-{score[1]}")
    if action.terms or start:
        parts.book.choose(terms, start)
    if action.overrides_id:
        parts.narrator.say(Cue.ID_OVERRIDDEN)
    parts.wait.begin()


def _start_from_board(parts: Parts) -> None:
    """The board gives the position. A chosen start keeps its turn, dice, cube and score."""
    variant, position = parts.book.next_variants[0], parts.judge.possible_board(None).position
    start = replace(parts.book.start or StartingPoint(position), position=position)
    check_start(variant, standing_at(start))
    parts.outbox.add(Forget())
    parts.starter.start(variant, start)


def _choose_stakes(parts: Parts, action: Action) -> None:
    is_match = action.act is Act.MATCH_LENGTH
    length = _number(action, "the match's length", LONGEST_MATCH) if is_match else 0
    money = action.act is Act.MONEY_PLAY
    chosen = parts.book.next_terms.variant
    is_told = chosen is None or any(each.name == chosen.name for each in TOLD_BY_SET_UP)
    variant = None if is_told or money else chosen  # the board could not bring this game back
    terms = replace(parts.book.next_terms, variant=variant, length=length, money=money)
    parts.book.choose(terms)
    parts.wait.cancel()
    parts.narrator.terms(terms, parts.book.next_variants[0])
    if action.act is Act.SINGLE_GAMES:
        parts.narrator.say(Cue.SINGLE_GAMES)
    parts.narrator.ask_for_setup(parts.book.next_variants[0])


def _in_a_game(parts: Parts, game: Game, action: Action, dice: Dice | None) -> None:
    book, narrator, standing = parts.book, parts.narrator, game.standing
    t, level = book.now, 1 if action.number is None else action.number
    match action.act:
        case Act.ROLL:
            parts.turns.roll_for_players(dice)
        case Act.ENTER_DICE:
            _enter_dice(parts, game, action.dice)
        case Act.NAME_DOUBLE:
            parts.turns.name_double((number := _number(action, "the double", 6), number))
        case Act.WAS_LEGAL:
            if not parts.opponent.take_as_played(game, Acceptance.OVERRULED, dice):
                parts.judge.overrule(game, dice)
        case Act.LET_STAND:
            parts.judge.let_stand(game, dice)
        case Act.USE_BOARD:
            corrections.use_board(parts, game, parts.judge.possible_board(game).position)
        case Act.CORRECT:
            corrections.correct(parts, game, action)
        case Act.UNDO:
            corrections.undo(parts, game)
        case Act.REDO:
            corrections.redo(parts, game)
        case Act.CHANGE_RESULT:
            corrections.change_result(parts, action)
        case Act.BEAVER:
            parts.turns.redouble(ev.Beavered(t, standing.actor), Cue.BEAVERED)
        case Act.RACCOON:
            parts.turns.redouble(ev.Raccooned(t, standing.actor), Cue.RACCOONED)
        case Act.DOUBLE:
            narrator.turn(book.record(ev.Doubled(t, standing.player)))
        case Act.TAKE:
            parts.turns.take()
        case Act.DROP:
            narrator.say(Cue.DROPPED, player=standing.dropper)
            _end_game(parts, ev.Dropped(t, standing.dropper))
        case Act.RESIGN:
            box = game.setup.box_side
            require(box is None or action.side is not box, Reason.NOT_NOW)
            offer = ev.ResignationOffered(
                t, box.opponent if box else action.side or standing.player, level
            )
            narrator.turn(book.record(offer))
        case Act.ACCEPT:
            _end_game(parts, ev.Resigned(t, standing.actor.opponent))
        case Act.PLAY_ON:
            parts.turns.play_on()
        case Act.END_GAME:
            if action.side is None:
                raise NotAllowed(Reason.BAD_VALUE, "the winner's side is missing")
            _end_game(parts, ev.Conceded(t, action.side.opponent, level))
        case Act.HINT:
            parts.coach.ask_for_hint()
        case Act.OUT_OF_TIME:
            _end_game(parts, ev.TimeRanOut(t, standing.actor))
        case Act.SCORE:
            narrator.score(game)
            parts.timekeeper.tell(game)
        case Act.PAUSE:
            narrator.turn(book.record(ev.Paused(t)))
            parts.check.begin()
        case Act.BREAK:
            parts.breaks.begin(action.number)
        case Act.RESUME:
            presses.resume(parts)
        case Act.ABANDON:
            _end_game(parts, ev.Abandoned(t))
        case Act.NEW_GAME:
            _new_game(parts, game)
        case Act.STOP:
            narrator.score(book.record(ev.Stopped(t)))
            narrator.say(Cue.STOPPED)


def _end_game(parts: Parts, event: ev.Event) -> None:
    parts.narrator.result(parts.book.record(event))
    parts.check.end()


def _new_game(parts: Parts, game: Game) -> None:
    parts.book.record(ev.Abandoned(parts.book.now))
    parts.check.end()
    if (now := parts.view.now) and now.position == game.setup.variant.start:
        parts.wait.begin()
    else:
        parts.narrator.say(Cue.ABANDONED)
        parts.narrator.ask_for_setup(parts.book.next_variants[0])


def _enter_dice(parts: Parts, game: Game, dice: Dice | None) -> None:
    """Takes typed dice. During a play they end it, as a press does, and are the next roll."""
    if dice is None:
        raise NotAllowed(Reason.BAD_VALUE, "the dice are missing")
    standing, now = game.standing, parts.view.clear
    if standing.phase is not Phase.TO_OPEN:
        require(standing.known_roll in (None, dice, dice[::-1]), Reason.ROLL_KNOWN)
    if not standing.is_playing:
        parts.turns.roll(dice)
    elif standing.phase is Phase.OWES_DOUBLE and not (now and now.look is Look.EXPECTED):
        parts.turns.name_double(dice)
    else:
        require(dice[0] == dice[1] or not _earns_double(game), Reason.DOUBLE_OWED)
        parts.wait.begin(dice=dice)


def _earns_double(game: Game) -> bool:
    """Whether the dice that are up are an Acey-Deucey 1-2 that can be played in full."""
    standing, variant = game.standing, game.setup.variant
    if standing.dice is None or not variant.earns_bonus(standing.dice):
        return False
    return is_playable_in_full(variant, standing.position, standing.player, standing.dice)
