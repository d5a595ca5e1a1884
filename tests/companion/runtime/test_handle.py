"""What a page can see and do."""

from concurrent.futures import ThreadPoolExecutor

from companion.game import Act, Action
from companion.runtime.handle import MOST_WAITING, TableHandle
from referee.match import Terms
from referee.rules.position import START
from simulation.players import DARK, LIGHT, moved
from simulation.sketches import SketchPerception, sketch
from simulation.watched import Watched

ROLLS = ((5, 3), (3, 1), (6, 2))


def test_a_snapshot_shows_a_fault_with_its_picture_in_any_language():
    with Watched(*ROLLS) as rig:
        rig.begin()
        earlier, wrong = rig.snapshot, moved(START, LIGHT, "13/9 6/5")
        rig.show(wrong)
        rig.press()
        rig.feed(sketch(None))
        now = rig.table.handle.wait(earlier.number, 0)
    assert (now.lights.verdict, now.objection.ruling.fault) == ("red", "wrong-distance")
    assert (now.judged[1:] == sketch(wrong)[1:]).all()
    assert now.sentence("nb").startswith("Lys, tretten til ni er fire")
    assert (now.game_id, now.is_stirred, Act.LET_STAND in now.acts) == (1, True, True)
    assert (earlier.objection, earlier.board) == (None, START)


def test_presses_at_once_roll_once():
    with Watched(*ROLLS) as rig, ThreadPoolExecutor(8) as phones:
        rig.begin()
        rig.show(moved(START, LIGHT, "8/5 6/5"))
        handle = rig.table.handle
        revisions = [handle.snapshot.revision, None] * 4
        answers = list(phones.map(lambda r: handle.submit(None, r).result(15), revisions))
        rig.press()
        assert sum(answer.accepted for answer in answers) == 1
        assert (rig.turn, rig.snapshot.game.plays) == ((DARK, (6, 2)), 1)


def test_an_action_that_is_stale_or_does_not_apply_is_refused_with_the_reason():
    with Watched(*ROLLS) as rig:
        rig.begin()
        handle, revision = rig.table.handle, rig.snapshot.revision
        rig.show(moved(START, LIGHT, "8/5 6/5"))
        assert handle.submit(Action(Act.DOUBLE), revision).result(15).reason == "no-cube"
        rig.press()
        assert handle.submit(Action(Act.UNDO), revision).result(15).reason == "stale"
        assert handle.submit(Action(Act.UNDO), rig.snapshot.revision).result(15).accepted
        assert rig.turn == (LIGHT, (3, 1))
    assert handle.submit(None).result(0).reason == "busy"
    assert handle.wait(handle.snapshot.number) is handle.snapshot


def test_a_page_starts_a_match_with_names():
    with Watched((2, 4)) as rig:
        rig.show(START)
        rig.ask(Act.START, terms=Terms(length=3, names=("Ada", "Bo")))
    assert (
        rig.spoken[-1]
        == "A match to three points. Ada throws a two, Bo a four. Bo starts with four two."
    )


def test_corners_reach_the_eyes():
    perception, corners = SketchPerception(), ((0, 0), (9, 0), (9, 9), (0, 9))
    with Watched(perception=perception) as rig:
        refused = rig.table.handle.use_corners(((0, 0),) * 4).result(15)
        assert rig.table.handle.use_corners(corners).result(15).accepted
    assert (refused.detail, perception.corners) == ("two corners are the same", corners)


def test_a_change_to_the_corners_is_said():
    perception = SketchPerception()
    with Watched(perception=perception) as rig:
        for corners in (((0, 0), (9, 0), (9, 9), (0, 9)), None):
            assert rig.table.handle.use_corners(corners).result(15).accepted
    assert perception.corners is None
    assert rig.spoken[-2:] == ["I will use those corners.", "I will find the corners myself."]


def test_a_flood_of_requests_is_refused_before_it_reaches_the_loop():
    posted = []
    handle = TableHandle(posted.append)
    answers = [handle.submit(None) for _ in range(MOST_WAITING + 1)]
    assert (len(posted), answers[-1].result(0).reason) == (MOST_WAITING, "busy")
    answers[0].cancel()
    handle.close()
    assert answers[1].result(0).reason == "busy"
