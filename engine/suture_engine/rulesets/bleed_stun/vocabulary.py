"""The stats, damage types and options that follow from the tables."""

from suture_engine.core.context import Host
from suture_engine.core.vocabulary import (
    LARGEST_NUMBER,
    Affliction,
    DamageType,
    Field,
    FieldKind,
    Stat,
    Vocabulary,
    flag_stat,
)

from .ailments import title
from .state import Flow
from .tables import Tables

# Each with its label and its least value.
STATS = {
    "con": ("Constitution", 1),
    "speed": ("Speed", 0),
    "medicine": ("Medicine", -LARGEST_NUMBER),
    "discipline": ("Discipline", -LARGEST_NUMBER),
    "conditioning": ("Conditioning", -LARGEST_NUMBER),
    "poison-defense": ("Poison Defense", -LARGEST_NUMBER),
    "disease-defense": ("Disease Defense", -LARGEST_NUMBER),
    "kit": ("Kit uses", 0),
    "step": ("Damage step", 1),
}
IMMUNITIES = (
    flag_stat("no-bleed", "Cannot bleed"),
    flag_stat("no-stun", "Cannot be stunned"),
    flag_stat("no-wounds", "Cannot be wounded"),
    flag_stat("no-poison", "Immune to poison"),
    flag_stat("no-disease", "Immune to disease"),
)
STORED_STATUSES = ("prone", "unconscious", "exhausted", "infected", "dying", "dead")


def make_vocabulary(tables: Tables, _: Host) -> Vocabulary:
    default = tables.house.default_stats
    conditions = tuple(
        Field(id, condition.label, FieldKind.FLAG) for id, condition in tables.resistance.conditions.items()
    )
    return Vocabulary(
        round_seconds=tables.house.round_seconds,
        stats=(*(Stat(id, label, default[id], least) for id, (label, least) in STATS.items()), *IMMUNITIES),
        sheet_stats=tables.house.sheet_stats,
        damage_types=tuple(
            DamageType(name, name.title(), row.aliases, offered=bool(row.effects))
            for name, row in tables.damage_types.items()
        ),
        hit_fields=(
            Field("crit", "Critical", FieldKind.FLAG),
            Field("at", "Body part", FieldKind.CHOICE, tables.wounds.parts),
            Field("embedded", "Embedded object", FieldKind.CHOICE, _objects(tables)),
            Field("removal-dl", "Removal DL", FieldKind.NUMBER),
        ),
        has_assistants=True,
        heal_fields=(
            Field("magic", "Magical", FieldKind.FLAG),
            Field("blood", "Cures blood loss", FieldKind.FLAG),
        ),
        treatment_fields={"first-aid": (Field("mishap", "The typed total was a mishap", FieldKind.FLAG),)},
        action_fields=_action_fields(tables, conditions),
        afflictions=tuple(
            Affliction(id, title(id, each), each.kind.title()) for id, each in tables.afflictions.items()
        ),
        expose_fields=(Field("total", "Attack total", FieldKind.NUMBER, least=-LARGEST_NUMBER),),
        rest_fields=conditions,
        supplies=("kit",),
        nursing=(
            "A nurse tries each round to stop open bleeds and then to treat shock. They stitch, give first "
            "aid from their own kit, try second aid once a day, and help against disease and poison."
        ),
    )


def _objects(tables: Tables) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*tables.removal.dl, "object")))


def _action_fields(tables: Tables, conditions: tuple[Field, ...]) -> dict[str, tuple[Field, ...]]:
    def number(id: str, label: str, least: int = 0, *, required: bool = False) -> Field:
        return Field(id, label, FieldKind.NUMBER, required=required, least=least)

    def choice(id: str, label: str, choices: tuple[str, ...], *, required: bool = False) -> Field:
        return Field(id, label, FieldKind.CHOICE, choices, required)

    parts = tables.wounds.parts
    marks = Field("marks", "Marks", FieldKind.NUMBER, least=1, most=len(tables.wounds.names))
    rate, stage = number("rate", "HP a round", 1), number("stage", "Stage")
    points = number("points", "Points", required=True)
    status = choice("status", "Status", STORED_STATUSES, required=True)
    return {
        "add-bleed": (rate,),
        "edit-bleed": (
            rate,
            choice("state", "State", (Flow.OPEN.value, Flow.CLOTTED.value, Flow.STITCHED.value)),
        ),
        "add-wound": (choice("at", "Body part", parts, required=True), marks),
        "edit-wound": (choice("at", "Body part", parts), marks),
        "add-scar": (choice("at", "Body part", parts, required=True),),
        "add-embedded": (
            choice("embedded", "Embedded object", _objects(tables), required=True),
            number("removal-dl", "Removal DL"),
        ),
        "edit-stun": (points,),
        "edit-blood-loss": (points,),
        "edit-counter": (points,),
        "add-fatigue": (number("points", "Points", 1, required=True),),
        "add-status": (status,),
        "remove-status": (status,),
        "add-affliction": (
            choice("affliction", "Disease or poison", tuple(tables.afflictions), required=True),
            stage,
        ),
        "edit-affliction": (stage, number("recoveries", "Recoveries")),
        "set-conditions": conditions,
        "revive": (number("hp", "HP", 1),),
    }
