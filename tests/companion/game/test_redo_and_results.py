"""Redo, and changing the value of a game that was given up."""

from companion.game import Act, Amended
from referee.match import Reason, Terms, game_record, match_record
from referee.match.record import Resignation, Result
from referee.rules.position import START
from simulation.players import DARK, LIGHT, Players


def test_each_undo_can_be_redone_until_something_new_is_done():
    table = Players.at(START, (3, 1), money=True)
    table.play_legally()
    table.ask(Act.DOUBLE)
    table.ask(Act.TAKE)
    standing, record = table.standing, game_record(table.game)
    assert Act.REDO not in table.console.acts
    for act in (Act.UNDO, Act.UNDO, Act.UNDO, Act.PAUSE, Act.RESUME, Act.REDO, Act.REDO):
        table.ask(act)
    table = table.restarted()
    assert table.game.would_redo.kind == "took"
    table.ask(Act.REDO)
    assert (table.standing, game_record(table.game)) == (standing, record)
    assert Act.REDO not in table.console.acts
    table.ask(Act.UNDO)
    table.ask(Act.DROP)
    assert Act.REDO not in table.console.acts


def match_with_concessions(length, *winners):
    """Each winner is conceded a single game, and then the next game begins."""
    table = Players(terms=Terms(length=length))
    for winner in (*winners, None):
        table.show(START)
        table.press()
        if winner:
            table.ask(Act.END_GAME, side=winner)
    return table


def test_a_concession_is_changed_from_the_menu_and_the_change_can_be_undone():
    table = Players.at(START, (3, 1), length=5)
    table.ask(Act.RESIGN, side=DARK)
    table.ask(Act.ACCEPT)
    table.pick("Change the result", "Light wins", "A gammon")
    assert table.standing.result == Result(LIGHT, 2)
    assert game_record(table.game).entries[-1] == Resignation(DARK, 2)
    table.ask(Act.UNDO)
    assert table.standing.result == Result(LIGHT, 1)


def test_changing_an_earlier_concession_moves_the_score_and_the_crawford_game():
    table = match_with_concessions(4, LIGHT, DARK)
    standing = table.standing
    table.ask(Act.CHANGE_RESULT, game=1, side=LIGHT, number=3)
    assert (table.game.setup.score, table.standing) == ((3, 1), standing)
    assert [(each.games_back, len(each.entries)) for each in table.outputs(Amended)] == [
        (2, 1),
        (1, 1),
    ]
    record = match_record([*table.console.given_up, table.game])
    assert [(game.score, game.is_crawford) for game in record.games] == [
        ((0, 0), False),
        ((3, 0), True),
        ((3, 1), False),
    ]


def test_a_changed_concession_that_wins_the_match_ends_the_game_in_play():
    table = match_with_concessions(2, DARK)
    table.ask(Act.CHANGE_RESULT, side=DARK, number=2)
    assert (table.game.is_over, table.game.is_decided, table.game.score(DARK)) == (True, True, 2)
    assert "wins the match" in table.said


def test_a_change_is_refused_that_would_void_a_finished_game():
    table = match_with_concessions(3, DARK, LIGHT)
    table.ask(Act.CHANGE_RESULT, game=1, side=DARK, number=3)
    assert (table.refusal, table.noted, table.game.setup.score) == (Reason.BAD_VALUE, [], (1, 1))


def test_an_earlier_concession_is_final_once_the_match_is_won():
    table = match_with_concessions(2, DARK)
    table.ask(Act.END_GAME, side=DARK)
    assert [game.setup.number for game in table.console.given_up] == [2]
