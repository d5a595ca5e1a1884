"""What must hold after every step of a random walk, and that no state is a dead end."""

import pytest

from companion.cli.main import main
from companion.game import Act
from companion.runtime.table_start import TableStart
from companion.storage import match_record, stored_game, stored_games
from companion.storage.export import export_match
from referee import ACEY_DEUCEY, BACKGAMMON, CubeEntry, Play, Position, Side, check_match
from referee.match import DiceKind, StartingPoint, Terms
from referee.match import events as ev
from referee.rules.possible import check_possible
from simulation.players import LIGHT, Players
from simulation.sketches import SketchPerception
from simulation.walk import RandomTable

ENDING = StartingPoint(Position.of({3: 1, 5: 1}, {2: 1, 6: 1}), LIGHT)
TERMS = [
    Terms(),
    Terms(length=3),
    Terms(length=3, record_only=True),
    Terms(money=True),
    Terms(dice=DiceKind.ENTERED),
    Terms(length=5, dice=DiceKind.ENTERED),
    Terms(variant=ACEY_DEUCEY),
    Terms(variant=ACEY_DEUCEY, dice=DiceKind.ENTERED),
]
WALKS, STEPS = 21, 70


def check_score(before, after):
    """It changes only by a ruling or a result: one that comes, is taken back, or ends a series."""
    if before and after.entries[0] is not before.entries[0] and after.setup.number > 1:
        carried = before.setup.score_after(before.standing.result)
        assert after.opening_setup.score == carried or not before.is_over
    won = after.standing.result.points if after.standing.result else 0
    ruled = after.setup.ruled_score
    assert sum(map(after.score, Side)) == (sum(ruled) if ruled else sum(after.setup.score) + won)
    assert after.rulings or not ruled


def check_rolls(game):
    """Since the last correction, the box's rolls come up in the order in which it made them."""
    events = [entry.event for entry in game.entries]
    if any(isinstance(event, ev.Corrected) for event in events):
        return
    made = [
        e.dice for e in events if isinstance(e, ev.Rolled) and e.source in ("rolled", "opening")
    ]
    counting = (entry.event for entry in game.line)
    used = [e.dice for e in counting if isinstance(e, ev.Rolled) and e.source.is_electronic]
    assert used + [dice for dice in game.standing.shown_rolls if dice] == made


def check_export(path):
    record = match_record(path=path)
    if record.variant != BACKGAMMON or not record.games[0].entries:
        return

    def deeds(game, but=None):
        return [
            (game.person(e.player), sorted(e.dice) if isinstance(e, Play) else e.action)
            for e in game.entries
            if isinstance(e, CubeEntry) or (isinstance(e, Play) and e.acceptance != but)
        ]

    read = check_match(export_match(record).text).record
    assert read.score == record.score
    for written, back in zip(record.games, read.games, strict=False):
        remaining = iter(deeds(back))
        assert all(deed in remaining for deed in deeds(written, but="unchecked"))


def has_way_on(game, board):
    """After a restart, the button alone leads to a further roll."""
    table = Players((3, 1), (2, 5), game=game)
    table.show(board)
    for _ in range(12):
        if table.game.is_over:
            table.show(table.console.next_start)
        table.press(after=4)
        ways = {Act.WAS_LEGAL: "It was legal", Act.USE_BOARD: "Use this board"}
        if table.game.setup.terms.record_only:
            ways = {}  # a press is enough
        if table.game.setup.terms.dice is DiceKind.ENTERED:
            ways[Act.ROLL] = "Roll for me"
        item = next((item for act, item in ways.items() if act in table.console.acts), None)
        if item and not table.game.is_over:
            table.pick(item)
            if table.refusal:
                table.pick("New game")
        if any(
            getattr(o, "entry", None) and o.entry.event.kind == "rolled" for o in table.all_heard
        ):
            return True
    return False


def log(path):
    return [
        (stored.game.setup, [(type(e.event), e.standing) for e in stored.game.entries])
        for stored in stored_games(path)
    ]


def walk(seed, folder):
    terms = TERMS[seed % len(TERMS)]
    start = TableStart(terms, None, ENDING if seed % 4 == 0 and not terms.variant else None)
    table = RandomTable(seed, start, folder)
    for step in range(STEPS):
        before = table.console.game
        table.meddle()
        assert table.loop.faults.mishaps == 0, (seed, step)
        if (game := table.console.game) is None or game is before:
            continue
        check_possible(game.setup.variant, game.standing.position)
        check_score(before, game)
        check_rolls(game)
        assert stored_game(path=table.path).game == game, (seed, step)
        check_export(table.path)
        assert has_way_on(game, table.board), (seed, step)
    table.loop.close()
    return table


@pytest.mark.parametrize("seed", range(WALKS))
def test_a_random_walk_keeps_every_invariant_and_replays_the_same(seed, tmp_path, monkeypatch):
    table = walk(seed, tmp_path)
    monkeypatch.setenv("BGREF_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(
        "companion.replay.film_folder.open_perception", lambda profile: SketchPerception()
    )
    assert main(["replay", str(table.film), "--save"]) == 0
    assert log(None) == log(table.path)
