"""Observations and checkpoints as JSON, rounded so that an hour of them is small."""

from functools import lru_cache
from typing import Any

import numpy as np

from calibration.profile import Profile
from companion.perception.orientation import OrientationState
from companion.perception.thrown_watcher import Checkpoint
from referee.match.seating import Seat, Seating
from referee.tracking.evidence import Costs, Evidence
from referee.tracking.observation import Observation, Occlusion, SeenCube, SeenDie
from vision.dice.examples import crop_from_text, crop_to_text

Json = dict[str, Any]
_STEPS = 10  # to a nat


@lru_cache(maxsize=4096)
def _cost(steps: int) -> float:
    return steps / _STEPS


@lru_cache(maxsize=4096)
def _costs(steps: tuple[int, ...]) -> Costs:
    """Most points look the same from view to view, and then share one tuple."""
    return tuple(map(_cost, steps))


def _steps(costs: Costs) -> list[int]:
    return [round(min(cost, 400) * _STEPS) for cost in costs]


def _piece_to_json(piece: SeenDie | SeenCube) -> Json:
    return {
        "place": [round(part, 3) for part in piece.place],
        "costs": _steps(piece.costs),
        "odds": round(piece.odds, 1),
    }


def _piece_fields(content: Json) -> Json:
    fields = {key: tuple(part) if isinstance(part, list) else part for key, part in content.items()}
    fields |= {"crop": crop_from_text(content["crop"])} if "crop" in content else {}
    return {**fields, "costs": _costs(fields["costs"])}


def observation_to_json(observation: Observation) -> Json:
    evidence = observation.evidence
    return {
        "id": observation.id,
        "t": observation.t,
        "occlusion": f"{observation.occlusion.bits:x}",
        "light": list(map(_steps, evidence.light)),
        "dark": list(map(_steps, evidence.dark)),
        "hidden": sorted(evidence.hidden),
        "seating": [evidence.seating.light, evidence.seating.homes_on_right],
        "is_blurred": evidence.is_blurred,
        "missing": _steps(evidence.missing),
        "dice": [
            _piece_to_json(die)
            | {"cocked": round(die.cocked, 1), "colour": list(map(round, die.colour))}
            | ({"crop": crop_to_text(die.crop)} if die.crop else {})
            for die in observation.dice
        ],
        "cube": observation.cube and _piece_to_json(observation.cube),
    }


def observation_from_json(content: Json) -> Observation:
    """Raises `KeyError`, `TypeError` or `ValueError` if it is none."""
    light, dark = (tuple(_costs(tuple(row)) for row in content[key]) for key in ("light", "dark"))
    seat, homes_on_right = content["seating"]
    evidence = Evidence(
        light,
        dark,
        frozenset(content["hidden"]),
        Seating(Seat(seat), homes_on_right),
        content["is_blurred"],
        tuple(map(_cost, content["missing"])),
    )
    dice = (SeenDie(**_piece_fields(die)) for die in content["dice"])
    cube = content["cube"] and SeenCube(**_piece_fields(content["cube"]))
    occlusion = Occlusion(int(content["occlusion"], 16))
    return Observation(content["id"], content["t"], evidence, (*dice,), cube, occlusion)


def checkpoint_to_json(checkpoint: Checkpoint) -> Json:
    return {
        "profile": checkpoint.profile.to_bytes().decode(),
        "orientation": checkpoint.orientation,
        "other_boards": [corners.round().tolist() for corners in checkpoint.other_boards],
    }


def checkpoint_from_json(content: Json) -> Checkpoint:
    return Checkpoint(
        Profile.from_bytes(content["profile"].encode()),
        OrientationState(*content["orientation"]),
        tuple(map(np.array, content["other_boards"])),
    )
