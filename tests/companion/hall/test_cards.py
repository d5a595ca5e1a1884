"""Which tables come first."""

from companion.hall.cards import card_json
from companion.hall.connection import Trouble
from companion.hall.table_state import TableState
from companion.runtime.handle import Snapshot
from companion.web.responses import encoded
from companion.web.state import state_json
from referee.match import GameSetup, Match, Standing, Terms
from referee.match.events import GameBegun
from referee.rules.position import START, Side
from referee.rules.variants import BACKGAMMON

SETUP = GameSetup(variant=BACKGAMMON, terms=Terms(length=5))
GAME = Match().apply(GameBegun(0, SETUP, Standing(START, Side.LIGHT))).game
SAID = {"sentence": {"en": "Too far."}}
RED = {"light": "red", "situation": "red", "objection": {"ruling": SAID}}
LOW = {"clock": {"reserves": {"light": 300, "dark": 30}, "running": "dark"}}


def state(game=None, **fields):
    usual = state_json(Snapshot(game=GAME)) | {"situation": "unfinished"}
    return TableState.model_validate_json(
        encoded(usual | fields | {"game": usual["game"] | (game or {})})
    )


def test_the_order_of_need():
    over = {"is_decided": True, "ends_series": True}
    cards = [
        card_json(state(irregularity=SAID), None),
        card_json(state(**RED), None),
        card_json(state(), Trouble.OFFLINE),
        card_json(state(faults={"camera": SAID["sentence"]}), None),
        card_json(state(**{"break": {"seconds_left": -4}}), None),
        card_json(state(over | {"lost_on_time": "dark"}), None),
        card_json(state(situation="amber"), None),
        card_json(state(record_only=True, warnings=[SAID]), None),
        card_json(state(**LOW), None),
        card_json(state(faults={"pins": SAID["sentence"]}), None),
        card_json(state(over), None),
        card_json(state(situation="no-game"), None),
        card_json(state(over), Trouble.OFFLINE),
    ]
    assert [card["status"] for card in cards] == [
        *("irregularity", "illegal", "offline", "fault", "break-over", "out-of-time", "unsure"),
        *("warned", "low-clock", "playing", "finished", "idle", "switched-off"),
    ]
    assert [card["rank"] for card in cards] == sorted({card["rank"] for card in cards})
    assert [card["level"] for card in cards] == ["urgent"] * 5 + ["notable"] * 4 + [None] * 4
