"""Answers the table's questions: the box's own decisions, and the coach's advice."""

from dataclasses import replace

from companion.analysis.engine import CubeEquities, Engine, Grade, RankedPlay, grade_of
from companion.analysis.opponent.backgammon import BackgammonOpponent
from companion.analysis.opponent.network_player import NetworkOpponent
from companion.game.advice import Choice, EngineAdvice, EngineQuestion
from referee.match import Phase
from referee.match.assistance import Level
from referee.rules.position import OFF

_AT_FULL_DEPTH = 3
_DOUBT_OF_A_GLANCE = 0.04  # the tutor allows this much for a play that it did not look into


def needs_engine(question: EngineQuestion) -> bool:
    return question.variant.suits_engine


def engine_answer(question: EngineQuestion, engine: Engine) -> EngineAdvice:
    """Blocks, and may raise `EngineError`."""
    if question.level is None:
        return _coach(question, engine)
    situation, advice = question.situation, EngineAdvice(question)
    box = BackgammonOpponent(
        engine,
        question.level,
        uses_cube=question.uses_cube,
        variant=question.variant,
        seed=question.seed,
    )
    if question.offered:
        accepts = box.accepts(situation, question.side, question.offered)
        return replace(advice, choice=Choice.ACCEPT if accepts else Choice.PLAY_ON)
    if question.phase is Phase.DOUBLED:
        return replace(advice, choice=Choice.TAKE if box.takes(situation) else Choice.DROP)
    if question.phase is Phase.TO_ROLL:
        wish = box.before_roll(situation)
        choice = Choice.DOUBLE if wish.doubles else Choice.ROLL
        return replace(advice, choice=choice, resigns=wish.resigns)
    # Without the cube the dice come up at once, so this is its only moment to resign.
    resigns = 0 if question.uses_cube else box.before_roll(replace(situation, dice=None)).resigns
    return replace(advice, play=box.play(situation), dice=situation.dice, resigns=resigns)


def own_answer(question: EngineQuestion) -> EngineAdvice:
    """By the box's small network: for Acey-Deucey, and for backgammon with no engine."""
    position, side, advice = question.situation.position, question.side, EngineAdvice(question)
    box = NetworkOpponent(question.variant, question.level or Level.FULL, seed=question.seed)
    if question.offered:
        # An Acey-Deucey resignation costs a point for each checker left; playing on gains no more.
        is_enough = question.offered > 1 or position.counts(side.opponent)[OFF] > 0
        accepts = is_enough or not needs_engine(question)
        return replace(advice, choice=Choice.ACCEPT if accepts else Choice.PLAY_ON)
    if question.phase is Phase.DOUBLED:
        return replace(advice, choice=Choice.TAKE if box.takes(position, side) else Choice.DROP)
    if question.phase is Phase.TO_ROLL:
        return replace(advice, choice=Choice.ROLL)
    dice = question.situation.dice or box.name_double(position, side)
    bonus = question.bonus or question.phase is Phase.OWES_DOUBLE
    return replace(advice, play=box.play(position, side, dice, bonus=bonus), dice=dice)


def _coach(question: EngineQuestion, engine: Engine) -> EngineAdvice:
    situation = question.situation
    if situation.dice is None:
        return _cube_advice(question, engine.cube(situation))
    plays = engine.plays(
        situation, uses_cube=question.uses_cube, at_least=_AT_FULL_DEPTH, variant=question.variant
    )
    sound = tuple(play.after for play in plays if not _is_blunder(play, plays[0]))
    return EngineAdvice(
        question,
        play=plays[0].after if plays else situation.position,
        dice=situation.dice,
        sound_plays=sound if len(sound) < len(plays) else (),
    )


def _is_blunder(play: RankedPlay, best: RankedPlay) -> bool:
    doubt = _DOUBT_OF_A_GLANCE if play.plies < best.plies else 0.0
    return grade_of(best.equity - play.equity - doubt) is Grade.BLUNDER


def _cube_advice(question: EngineQuestion, cube: CubeEquities) -> EngineAdvice:
    if question.phase is Phase.DOUBLED:
        right = (Choice.TAKE if cube.is_take else Choice.DROP).value
        losses = {Choice.TAKE: cube.take - cube.doubled, Choice.DROP: cube.drop - cube.doubled}
    else:
        right = cube.advice.value
        losses = {Choice.ROLL: cube.best - cube.no_double, Choice.DOUBLE: cube.best - cube.doubled}
    blunders = (choice for choice, loss in losses.items() if grade_of(loss) is Grade.BLUNDER)
    return EngineAdvice(question, cube=right, blunder=next(blunders, None))
