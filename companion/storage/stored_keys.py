"""The keys under which each dataclass is stored, in the database and in recordings.

They are the format, so a key here never changes or goes. A new field needs a default, and its key
is added here. A field that is renamed keeps its key with `field(metadata={"alias": "old_key"})`.
"""

import dataclasses
from functools import cache
from typing import Any

STORED_KEYS = {
    "GameSetup": """variant terms number score first_plays light_seat is_crawford video occasion
        ruled_score crawford_follows""",
    "Terms": """variant house_rules length money crawford jacoby cubeless beavers raccoons
        automatic_doubles opening dice names opponent box_plays coaching both_agree clock
        clock_delay clock_reserve practice record_only dice_on_checkers""",
    "Occasion": "date event round place tags",
    "VideoPart": "path start",
    "Standing": """position player phase dice bonus cube cube_owner resignation paused result
        stopped shown_rolls position_unknown redoubler is_opposite""",
    "Resignation": "player level",
    "Result": "winner points",
    "Clock": "reserves delay",
    # Events. Each is also stored with its `kind`.
    "OpeningThrown": "t dice source",
    "Rolled": "t side dice source",
    "DoubleNamed": "t side dice",
    "Played": "t side dice position acceptance alternatives",
    "PlaySettled": "t position",
    "Warned": "t side dice seen fault",
    "Irregular": "t what side dice cube",
    "Abandoned": "t is_unsettled",
    "Helped": "t side is_warning",
    "Corrected": "t side phase position dice bonus",
    "Rescored": "t score is_crawford",
    "Ruled": """t reason score length cube cube_owner is_crawford crawford_follows reserves
        added_seconds""",
    "BreakBegun": "t seconds began",
    "Noted": "t text is_heading",
    "Undone": "t kept side",
    **dict.fromkeys(("ResignationOffered", "Conceded", "ResultChanged"), "t side level"),
    **dict.fromkeys(("Doubled", "Took", "Dropped", "Beavered", "Raccooned"), "t side"),
    **dict.fromkeys(("ResignationDeclined", "Resigned", "TimeRanOut"), "t side"),
    **dict.fromkeys(("Redone", "Paused", "Resumed", "Stopped"), "t"),
    # Only in recordings.
    "TableStart": "terms chosen start game earlier",
    "StartingPoint": "position player dice cube cube_owner score is_crawford is_doubled",
    "Action": "act side number dice position bonus terms start text overrides_id game ruling",
    "RulingRequest": "reason score length cube owner centres_cube reserves crawford",
    "EngineAdvice": "question choice resigns play dice cube blunder sound_plays trouble detail",
    "EngineQuestion": "variant situation phase side uses_cube bonus offered level seed",
    "Situation": """position player dice cube cube_owner score length is_crawford jacoby is_doubled
        beavers""",
}


@cache
def fields_by_key(kind: Any) -> dict[str, "dataclasses.Field[Any]"]:
    """A dataclass's fields. Raises `RuntimeError` if a stored key no longer has one."""
    fields = {field.metadata.get("alias", field.name): field for field in dataclasses.fields(kind)}
    if lost := set(STORED_KEYS.get(kind.__name__, "").split()) - fields.keys():
        raise RuntimeError(f"{kind.__name__} has no field for {sorted(lost)}: see {__name__}")
    return fields
