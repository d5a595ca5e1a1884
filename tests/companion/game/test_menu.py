"""The spoken menu, and that no state is a dead end."""

import random

import pytest

from companion.game import Act, Action, Done, TableState, Tone
from referee.match import DiceKind, StartingPoint, Terms
from referee.rules.plays import legal_results
from referee.rules.position import START, Position, Side
from referee.rules.variants import ACEY_DEUCEY
from simulation.players import EMPTY, LIGHT, Players, moved

THE_BOX = ["Volume", "Language", "Switch off"]
THE_REST = ["Score", "Pair a phone", "Resign", "Pause", "Abandon the game", *THE_BOX]


@pytest.fixture
def table():
    table = Players.at(START, (3, 1))
    table.play_legally()
    return table


def test_the_menu_with_no_game():
    first = ["Match length", "Money play", "Pair a phone", "Play the box", "Coach"]
    assert Players().listen_to_menu() == [*first, "Throw your own dice", *THE_BOX]


def test_the_menu_with_the_play_unfinished_or_green(table):
    assert table.listen_to_menu() == ["Undo", *THE_REST]
    table.move("24/13")
    assert (table.light, table.listen_to_menu()) == ("green", ["Undo", *THE_REST])


def test_the_menu_when_red(table):
    table.move("13/10")
    table.press()
    assert table.listen_to_menu() == ["It was legal", "Let it stand", "Undo", *THE_REST]


def test_the_menu_during_a_long_wait_still_lets_the_play_through(table):
    table.show(moved(table.board, Side.DARK, "24/13"), hidden=range(1, 13))
    table.press()
    table.wait(3)
    table.pick("It was legal")
    assert table.game.plays == 2


def test_the_menu_when_paused(table):
    table.ask(Act.PAUSE)
    assert table.listen_to_menu()[:2] == ["Use this board", "New game"]


def test_the_menu_with_the_camera_down(table):
    table.camera(False)
    assert table.listen_to_menu() == ["Undo", "End the game", *THE_REST]


def test_a_hold_sounds_a_tone_and_changes_nothing(table):
    game = table.game
    table.hold()
    assert table.outputs(Tone)
    table.hold()
    assert (table.said, table.console.menu.item) == ("Menu closed.", None)
    table.listen_to_menu()
    assert table.game is game


def test_without_a_speaker_amber_blinks_the_number_and_has_time_to(table):
    table.console.menu.is_audible = False
    table.hold()
    seconds = {}
    while number := table.console.lights.number:
        seconds[number] = seconds.get(number, 0) + 0.1
        table.wait(0.1)
    assert list(seconds) == list(range(1, 10))
    assert all(time >= 0.5 * number + 2 for number, time in seconds.items())


def test_a_double_press_picks_once_and_does_no_more(table):
    table.pick("Pause")
    table.press(after=0.2)
    assert table.standing.paused


@pytest.mark.parametrize(
    ("items", "action"),
    [
        (("Volume", "Volume two"), Action(Act.VOLUME, number=2)),
        (("Language", "Norsk"), Action(Act.LANGUAGE, text="nb")),
        (("Pair a phone",), Action(Act.PAIR)),
        (("Switch off",), Action(Act.SWITCH_OFF)),
    ],
)
def test_what_concerns_the_box_is_passed_on(table, items, action):
    table.pick(*items)
    assert [did.action for did in table.outputs(Done)] == [action]


def meddle(table, chance):
    """One thing that players, a page, a child or a fault might do."""
    game, draw = table.game, chance.random()
    if draw < 0.2 and game and game.standing.dice:
        standing = game.standing
        results = legal_results(
            game.setup.variant, standing.position, standing.player, standing.dice
        )
        table.show(chance.choice(results))
    elif draw < 0.3:
        side = chance.choice(list(Side))
        points = [point for point in range(1, 26) if table.board.counts(side)[point]]
        if points:
            table.move(f"{chance.choice(points)}/{chance.randrange(26)}", side)
    elif draw < 0.36:
        table.show(chance.choice([START, EMPTY, table.board]), chance.choice([(), (), range(5, 9)]))
    elif draw < 0.6:
        table.press(chance.choice([0.2, 1.1, 1.1]), chance.choice([None, 0, 1]))
    elif draw < 0.65:
        table.hold()
    elif draw < 0.73:
        table.wait(chance.choice([1, 5]))
    elif draw < 0.76:
        chance.choice([table.reach, lambda: table.see(None, ("too-dark",))])()
    elif draw < 0.79:
        table.camera(chance.random() < 0.6)
    else:
        acts = sorted(table.console.acts - {Act.CORRECT} if draw < 0.98 else Act)
        dice = chance.choice([None, (1, 2), (6, 6)])
        table.ask(chance.choice(acts), number=chance.randint(1, 3), dice=dice)


def dice_come_up(table):
    """Uses only the button, and leaves the board alone unless there is no game to play on it."""

    def progress():
        return sum(
            getattr(o, "entry", None) is not None and o.entry.event.kind == "rolled"
            for o in table.all_heard
        )

    before = progress()
    for _ in range(10):
        if table.console.menu.item:
            table.hold()
        if table.console.has_thrown_dice and table.game and not table.game.is_over:
            table.pick("Abandon the game") if Act.ABANDON in table.console.acts else None
        if Act.BOX_DICE in table.console.acts:
            table.pick("Let the box roll")
        if table.game is None or table.game.is_over:
            table.show(table.console.next_start)
        table.press(after=25)
        table.press(after=25) if table.console.is_deciding else None
        if progress() > before:
            return True
        ways = {
            Act.WAS_LEGAL: "It was legal",
            Act.USE_BOARD: "Use this board",
            Act.ROLL: "Roll for me",
        }
        for act, item in ways.items():
            is_stuck = table.game and not table.game.is_over and table.call != "legal"
            if (
                is_stuck
                and act in table.console.acts
                and (act is not Act.ROLL or table.game.setup.terms.dice is DiceKind.ENTERED)
            ):
                table.pick(item)
                if table.refusal:
                    table.pick("New game")
                break
        if progress() > before:
            return True
    return False


@pytest.mark.slow
def test_from_any_state_the_button_alone_leads_back_to_play():
    ending = StartingPoint(Position.of({3: 1, 5: 1}, {2: 1, 6: 1}), LIGHT)
    visited = set()
    for seed in range(60):
        chance = random.Random(seed)
        terms = chance.choice(
            [
                Terms(),
                Terms(length=3),
                Terms(money=True),
                Terms(dice=DiceKind.ENTERED),
                Terms(variant=ACEY_DEUCEY),
            ]
        )
        rolls = [chance.choice([(1, 2), (2, 1), (6, 3), (4, 1), (5, 5)]) for _ in range(99)]
        table = Players(*rolls, terms=terms, start=ending if seed % 4 == 0 else None)
        table.show(table.console.next_start)
        for step in range(60):
            meddle(table, chance)
            if chance.random() < 0.02 and table.game:
                table = table.restarted(*rolls)
            assert table.said is not None  # every announcement can be put into words
            if step % 6 == 5 or table.console.state not in visited:
                visited.add(table.console.state)
                assert dice_come_up(table.twin()), (seed, step, table.console.state)
    assert visited == set(TableState)


def test_an_item_that_has_stopped_applying_says_so(table):
    table.move("13/10")
    table.wait(5)
    table.hold()
    table.move("10/13")
    table.press()
    assert (table.said, table.game.plays) == ("That cannot be done at this point in the game.", 1)


def test_an_item_waits_for_a_slow_voice_and_then_for_a_press(table):
    table.hold()
    table.console.menu.is_speaking = True
    table.wait(5)
    table.console.menu.is_speaking = False
    table.wait(1.4)
    assert table.console.menu.item == Action(Act.UNDO)
    table.wait(0.2)
    assert table.said == "Score."


def test_a_voice_that_never_finishes_does_not_hold_the_menu_up(table):
    table.console.menu.is_speaking = True
    assert table.listen_to_menu() == ["Undo", *THE_REST]
