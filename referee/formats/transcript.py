"""A match as plain text, for the games that a `.mat` file cannot hold."""

from collections.abc import Iterator

from referee.formats.sheet import one_line
from referee.formats.turns import Turn, closing_comments, heading_comments, turns_of
from referee.match.record import (
    Acceptance,
    Correction,
    CubeEntry,
    GameRecord,
    MatchRecord,
    Play,
    Resignation,
)
from referee.rules.faults import judge
from referee.rules.position import Dice, Position, Side
from referee.rules.steps import notation, place_name, places
from referee.rules.variants import Variant

HOUSE_RULE_WORDS = {
    "bear_off_as_backgammon": "bear off as in backgammon",
    "never_lose_bonus": "never lose the double or the extra roll",
    "enter_all_first": "all fifteen enter before any moves on",
    "one_point_win": "one point for a win",
    "no_hit_and_run": "no hit and run",
}
_REMARKS = {
    Acceptance.OVERRULED: "the players overruled the referee",
    Acceptance.LET_STAND: "let stand",
    Acceptance.UNCHECKED: "unchecked",
}


def write_transcript(record: MatchRecord) -> str:
    """One line for each turn, with each player counting points from their own side."""
    variant = record.variant
    first, second = record.name(0), record.name(1)
    lines = [f"{variant.title}: {first} and {second}"]
    lines += [f"Date: {record.date}"] * bool(record.date)
    occasion = {"Event": record.event, "Round": record.round, "Place": record.place}
    lines += [f"{label}: {one_line(text)}" for label, text in occasion.items() if text]
    lines += [f"Played to {record.length} points"] * bool(record.length)
    rules = [HOUSE_RULE_WORDS[rule] for rule, is_on in variant.house_rules.items() if is_on]
    lines += [f"House rule: {words}" for words in rules]
    if variant.has_waiting_checkers:
        lines += ["Each player moves from 24 to 1; 'in' is a checker that enters, * is a hit."]
    for number, game in enumerate(record.games, 1):
        names = {side: (first, second)[game.person(side)] for side in Side}
        lines += ["", f"Game {number}: {names[Side.LIGHT]} light, {names[Side.DARK]} dark"]
        lines += _game_lines(variant, game, names)
    won, lost = record.score
    if variant.scores_penalties:
        lines += ["", f"Penalty points: {first} {lost}, {second} {won}"]
    else:
        lines += ["", f"Score: {first} {won}, {second} {lost}"]
    return "\n".join(lines) + "\n"


def _game_lines(variant: Variant, game: GameRecord, names: dict[Side, str]) -> Iterator[str]:
    width = max(map(len, names.values()))
    if game.start != variant.start:
        yield f"     From {_position(game.start)}"
    yield from (f"     ({one_line(text)})" for text in heading_comments(game))
    number = 0
    turns = list(turns_of(variant, game))
    opposite = None  # the double that the last play brings with it
    for turn in turns:
        if isinstance(turn.entry, Correction):
            yield f"     Corrected to {_position(turn.entry.position)}"
        else:
            number += 1
            action = _action(variant, turn, opposite)
            yield f"{number:3}. {names[turn.entry.player]:<{width}}  {action}"
        if isinstance(play := turn.entry, Play):
            opposite = None if play.dice == opposite else variant.opposite_of(play.dice)
        yield from (f"     ({one_line(text)})" for text in turn.comments)
    yield from (f"     ({one_line(text)})" for text in closing_comments(game, turns))
    if game.result is None:
        yield "     Not finished."
        return
    winner, loser = names[game.result.winner], names[game.result.winner.opponent]
    points = f"{game.result.points} point{'s' * (game.result.points != 1)}"
    if variant.scores_penalties:
        yield f"     {winner} wins; {loser} is penalised {points}."
    else:
        yield f"     {winner} wins {points}."


def _action(variant: Variant, turn: Turn, opposite: Dice | None) -> str:
    entry = turn.entry
    assert not isinstance(entry, Correction)
    if isinstance(entry, CubeEntry):
        return f"{entry.action}s"
    if isinstance(entry, Resignation):
        return "resigns"
    roll = f"{max(entry.dice)}-{min(entry.dice)}"
    if not isinstance(entry, Play):
        return f"{roll}  not played"
    remarks = ["opposite double" if entry.dice == opposite else "named double"] * entry.bonus
    if entry.after is None:
        moves = "not seen"
    elif turn.before is None:
        moves = f"ends at {_position(entry.after)}"
    elif turn.steps is None:
        ruling = judge(variant, turn.before, entry.player, entry.dice, entry.after)
        moves = notation(ruling.steps) or "no move"
        remarks.append(f"illegal: {ruling.fault}")
    else:
        moves = notation(turn.steps) or "no move"
    if entry.acceptance in _REMARKS:
        remarks.append(_REMARKS[entry.acceptance])
    return f"{roll}  {moves}" + (f"  ({'; '.join(remarks)})" if remarks else "")


def _position(position: Position) -> str:
    def occupied(side: Side) -> str:
        counts = reversed(list(enumerate(places(position, side))))
        return " ".join(f"{place_name(place)}:{count}" for place, count in counts if count)

    return ", ".join(f"{side} {occupied(side)}" for side in Side)
