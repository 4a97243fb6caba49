"""The words and fields that follow from the tables."""

from suture_engine.core.context import Host
from suture_engine.core.vocabulary import (
    LARGEST_NUMBER,
    DamageType,
    Field,
    FieldKind,
    Stat,
    Vocabulary,
    flag_stat,
)

from .tables import MOST_DISCHARGES, POOLS, Save, Tables

# Id, label and least value.
NUMBER_STATS = (
    ("speed", "Speed in metres", 0),
    *((save.value, save.label, -LARGEST_NUMBER) for save in Save),
    *((pool, f"Maximum {pool.title()}", 0) for pool in POOLS),
    ("threshold-bonus", "Wound Threshold bonus", -LARGEST_NUMBER),
    ("wounds-per-night", "Wounds mended a night", 0),
)
FLAG_STATS = (
    flag_stat("huge", "Bigger than Large"),
    flag_stat("no-wounds", "Cannot be wounded"),
    flag_stat("no-bleed", "Cannot bleed"),
    flag_stat("no-stun", "Cannot be stunned"),
    flag_stat("no-poison", "Cannot be poisoned"),
)


def make_vocabulary(tables: Tables, _: Host) -> Vocabulary:
    house = tables.house
    numbers = (Stat(id, label, house.default_stats[id], least) for id, label, least in NUMBER_STATS)
    return Vocabulary(
        round_seconds=house.round_seconds,
        sleep_seconds=house.sleep_seconds,
        stats=(*numbers, *FLAG_STATS),
        sheet_stats=house.sheet_stats,
        damage_types=tuple(
            DamageType(name, name.title(), table.aliases, offered=bool(table.rows))
            for name, table in tables.damage_types.items()
        ),
        heal_fields=(Field("magic", "Magical", FieldKind.FLAG, offered=False),),
        action_fields=_action_fields(tables),
        nursing="A nurse binds every open bleed as the rest begins." if house.binding else None,
    )


def _action_fields(tables: Tables) -> dict[str, tuple[Field, ...]]:
    wounding = tuple(name for name, table in tables.damage_types.items() if table.rows)
    conditions = tuple(tables.conditions)
    return {
        "save": (Field("total", "Total", FieldKind.NUMBER, least=-LARGEST_NUMBER),),
        "add-wound": (
            Field("type", "Damage type", FieldKind.CHOICE, wounding, required=True),
            Field("row", "Row", FieldKind.NUMBER, least=1),
        ),
        "edit-wound": (
            Field("bleed", "Bleed", FieldKind.NUMBER),
            Field("bound", "Bound", FieldKind.CHOICE, ("yes", "no")),
            Field("discharges", "Discharges left", FieldKind.NUMBER, most=MOST_DISCHARGES),
        ),
        "add-condition": (Field("condition", "Condition", FieldKind.CHOICE, conditions, required=True),),
        "remove-condition": (Field("condition", "Condition", FieldKind.CHOICE, conditions),),
        "set-pools": tuple(Field(pool, pool.title(), FieldKind.NUMBER) for pool in POOLS),
        "revive": (Field("hp", "HP", FieldKind.NUMBER, least=1),),
    }
