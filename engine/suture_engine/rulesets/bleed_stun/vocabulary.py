"""The stats, damage types and options that follow from the tables."""

from suture_engine.model.records import HostRules
from suture_engine.model.vocabulary import (
    FORCE,
    LARGEST_NUMBER,
    Affliction,
    DamageType,
    Field,
    Vocabulary,
    flag_stat,
)
from suture_engine.rules.hit_points import REVIVE_FIELDS

from .state import Flow
from .tables import Tables, scores, title

IMMUNITIES = (
    flag_stat("no-bleed", "Cannot bleed"),
    flag_stat("no-stun", "Cannot be stunned"),
    flag_stat("no-wounds", "Cannot be wounded"),
    flag_stat("no-poison", "Immune to poison"),
    flag_stat("no-disease", "Immune to disease"),
)
STORED_STATUSES = ("prone", "unconscious", "exhausted", "infected", "dying", "dead")


def make_vocabulary(tables: Tables, _: HostRules) -> Vocabulary:
    conditions = tuple(
        Field.flag(id, condition.label) for id, condition in tables.resistance.conditions.items()
    )
    return Vocabulary(
        round_seconds=tables.house.round_seconds,
        stats=(*scores(tables), *IMMUNITIES),
        sheet_stats=tables.house.sheet_stats,
        damage_types=tuple(
            DamageType(name, name.title(), row.aliases, offered=bool(row.effects))
            for name, row in tables.damage_types.items()
        ),
        hit_fields=(
            Field.flag("crit", "Critical"),
            Field.choice("at", "Body part", tables.wounds.parts),
            Field.choice("embedded", "Embedded object", _objects(tables)),
            Field.number("removal-dl", "Removal DL"),
        ),
        has_assistants=True,
        heal_fields=(
            Field.flag("magic", "Magical"),
            Field.flag("blood", "Cures blood loss"),
        ),
        treatment_fields={"first-aid": (Field.flag("mishap", "The typed total was a mishap"),)},
        action_fields=_action_fields(tables, conditions),
        afflictions=tuple(
            Affliction(id, title(id, each), each.kind.title()) for id, each in tables.afflictions.items()
        ),
        expose_fields=(Field.number("total", "Attack total", least=-LARGEST_NUMBER),),
        rest_fields=conditions,
        supplies=("kit",),
        nursing=(
            "A nurse works on one patient at a time. They try each round to stop open bleeds and then to "
            "treat shock. Once nobody is in danger they stitch, give first aid from their own kit and try "
            "second aid once a day. They help everyone against disease and poison."
        ),
    )


def _objects(tables: Tables) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*tables.removal.dl, "object")))


def _action_fields(tables: Tables, conditions: tuple[Field, ...]) -> dict[str, tuple[Field, ...]]:
    parts = tables.wounds.parts
    marks = Field.number("marks", "Marks", least=1, most=len(tables.wounds.names))
    rate, stage = Field.number("rate", "HP a round", 1), Field.number("stage", "Stage")
    points = Field.number("points", "Points", required=True)
    status = Field.choice("status", "Status", STORED_STATUSES, required=True)
    return {
        **dict.fromkeys(("stand", "exert", "complex-action"), (FORCE,)),
        "add-bleed": (rate,),
        "edit-bleed": (
            rate,
            Field.choice("state", "State", (Flow.OPEN.value, Flow.CLOTTED.value, Flow.STITCHED.value)),
        ),
        "add-wound": (Field.choice("at", "Body part", parts, required=True), marks),
        "edit-wound": (Field.choice("at", "Body part", parts), marks),
        "add-scar": (Field.choice("at", "Body part", parts, required=True),),
        "add-embedded": (
            Field.choice("embedded", "Embedded object", _objects(tables), required=True),
            Field.number("removal-dl", "Removal DL"),
        ),
        "edit-stun": (points,),
        "edit-blood-loss": (points,),
        "edit-counter": (points,),
        "add-fatigue": (Field.number("points", "Points", 1, required=True),),
        "add-status": (status,),
        "remove-status": (status,),
        "add-affliction": (
            Field.choice("affliction", "Disease or poison", tables.afflictions, required=True),
            stage,
        ),
        "edit-affliction": (stage, Field.number("recoveries", "Recoveries")),
        "set-conditions": conditions,
        "revive": REVIVE_FIELDS,
    }
