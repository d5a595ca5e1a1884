"""A game's values as JSON, as the database and recorded films keep them."""

from typing import Any

from referee.formats.json_values import dice_from_json, position_from_json, position_to_json
from referee.game import Entry, Kind, Opening, Phase, Setup, Source, Standing, Terms
from referee.match.record import Acceptance, Resignation, Result
from referee.match.seating import Seat
from referee.rules.position import Dice, Side
from referee.rules.ruling import Fault
from referee.rules.variants import AceyDeucey, Variant, variant_named

Json = dict[str, Any]

UNREADABLE = (ValueError, TypeError, KeyError, IndexError, AttributeError, RecursionError)
"""What the readers here raise for a value of the wrong shape."""


def setup_to_json(setup: Setup) -> Json:
    terms = setup.terms
    return {
        "variant": _variant_to_json(setup.variant),
        "number": setup.number,
        "score": setup.score,
        "first_plays": setup.first_plays,
        "light_seat": setup.light_seat,
        "is_crawford": setup.is_crawford,
        "terms": {
            "variant": terms.variant and _variant_to_json(terms.variant),
            "house_rules": _variant_to_json(terms.house_rules),
            "length": terms.length,
            "money": terms.money,
            "crawford": terms.crawford,
            "jacoby": terms.jacoby,
            "opening": terms.opening,
            "own_dice": terms.own_dice,
            "names": terms.names,
        },
    }


def setup_from_json(value: Json) -> Setup:
    terms = value["terms"]
    rules = terms["house_rules"]
    return Setup(
        variant=_variant(value["variant"]),
        number=int(value["number"]),
        score=(int(value["score"][0]), int(value["score"][1])),
        first_plays=Side(value["first_plays"]),
        light_seat=Seat(value["light_seat"]),
        is_crawford=bool(value["is_crawford"]),
        terms=Terms(
            variant=_variant(terms["variant"]) if terms["variant"] else None,
            house_rules=AceyDeucey(**_house_rules(rules)),
            length=int(terms["length"]),
            money=bool(terms["money"]),
            crawford=bool(terms["crawford"]),
            jacoby=bool(terms["jacoby"]),
            opening=Opening(terms["opening"]),
            own_dice=bool(terms["own_dice"]),
            names=(str(terms["names"][0]), str(terms["names"][1])),
        ),
    )


def standing_to_json(standing: Standing) -> Json:
    offer, result = standing.resignation, standing.result
    return _without_blanks(
        position=position_to_json(standing.position),
        player=standing.player,
        phase=standing.phase,
        dice=standing.dice,
        bonus=standing.bonus,
        cube=standing.cube,
        cube_owner=standing.cube_owner,
        resignation=offer and [offer.player, offer.level],
        paused=standing.paused,
        result=result and [result.winner, result.points],
        stopped=standing.stopped,
        kept=standing.kept,
        rivals=[position_to_json(rival) for rival in standing.rivals],
        lost=standing.lost,
    )


def standing_from_json(value: Json) -> Standing:
    offer, result, owner = value.get("resignation"), value.get("result"), value.get("cube_owner")
    return Standing(
        position=position_from_json(value["position"]),
        player=Side(value["player"]),
        phase=Phase(value["phase"]),
        dice=_dice(value.get("dice")),
        bonus=bool(value.get("bonus")),
        cube=int(value["cube"]),
        cube_owner=Side(owner) if owner else None,
        resignation=Resignation(Side(offer[0]), int(offer[1])) if offer else None,
        paused=bool(value.get("paused")),
        result=Result(Side(result[0]), int(result[1])) if result else None,
        stopped=bool(value.get("stopped")),
        kept=tuple(map(dice_from_json, value.get("kept", ()))),
        rivals=tuple(map(position_from_json, value.get("rivals", ()))),
        lost=bool(value.get("lost")),
    )


def entry_to_json(entry: Entry) -> Json:
    return _without_blanks(
        kind=entry.kind,
        side=entry.side,
        dice=entry.dice,
        source=entry.source,
        acceptance=entry.acceptance,
        bonus=entry.bonus,
        fault=entry.fault,
        seen=entry.seen and position_to_json(entry.seen),
        standing=standing_to_json(entry.standing),
    )


def entry_from_json(value: Json) -> Entry:
    return Entry(
        kind=Kind(value["kind"]),
        standing=standing_from_json(value["standing"]),
        side=Side(value["side"]) if "side" in value else None,
        dice=_dice(value.get("dice")),
        source=Source(value["source"]) if "source" in value else None,
        acceptance=Acceptance(value["acceptance"]) if "acceptance" in value else None,
        bonus=bool(value.get("bonus")),
        fault=Fault(value["fault"]) if "fault" in value else None,
        seen=position_from_json(value["seen"]) if "seen" in value else None,
    )


def _without_blanks(**values: object) -> Json:
    return {name: value for name, value in values.items() if value}


def _dice(value: object) -> Dice | None:
    return None if value is None else dice_from_json(value)


def _variant_to_json(variant: Variant) -> Json:
    if isinstance(variant, AceyDeucey):
        return _without_blanks(
            name=variant.name,
            bear_off_as_backgammon=variant.bear_off_as_backgammon,
            never_lose_bonus=variant.never_lose_bonus,
        )
    return {"name": variant.name}


def _variant(value: Json) -> Variant:
    return variant_named(value["name"], **_house_rules(value))


def _house_rules(value: Json) -> dict[str, bool]:
    return {rule: bool(value.get(rule)) for rule in ("bear_off_as_backgammon", "never_lose_bonus")}
