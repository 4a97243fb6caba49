"""The words and fields that follow from the tables."""

from suture_engine.model.records import HostRules
from suture_engine.model.vocabulary import (
    FORCE,
    LARGEST_NUMBER,
    DamageType,
    Field,
    Vocabulary,
    flag_stat,
)
from suture_engine.rules.hit_points import REVIVE_FIELDS

from .tables import MOST_DISCHARGES, POOLS, Tables, scores

FLAG_STATS = (
    flag_stat("huge", "Bigger than Large"),
    flag_stat("no-wounds", "Cannot be wounded"),
    flag_stat("no-bleed", "Cannot bleed"),
    flag_stat("no-stun", "Cannot be stunned"),
    flag_stat("no-poison", "Cannot be poisoned"),
)


def make_vocabulary(tables: Tables, _: HostRules) -> Vocabulary:
    house = tables.house
    return Vocabulary(
        round_seconds=house.round_seconds,
        sleep_seconds=house.sleep_seconds,
        stats=(*scores(tables), *FLAG_STATS),
        sheet_stats=house.sheet_stats,
        damage_types=tuple(
            DamageType(name, name.title(), table.aliases, offered=bool(table.rows))
            for name, table in tables.damage_types.items()
        ),
        heal_fields=(Field.flag("magic", "Magical", offered=False),),
        action_fields=_action_fields(tables),
        nursing="A nurse binds every open bleed as the rest begins." if house.binding else None,
    )


def _action_fields(tables: Tables) -> dict[str, tuple[Field, ...]]:
    wounding = tuple(name for name, table in tables.damage_types.items() if table.rows)
    conditions = tuple(tables.conditions)
    return {
        "action": (FORCE,),
        "stand": (FORCE,),
        "save": (Field.number("total", "Total", least=-LARGEST_NUMBER),),
        "add-wound": (
            Field.choice("type", "Damage type", wounding, required=True),
            Field.number("row", "Row", least=1),
        ),
        "edit-wound": (
            Field.number("bleed", "Bleed"),
            Field.yes_or_no("bound", "Bound"),
            Field.number("discharges", "Discharges left", most=MOST_DISCHARGES),
        ),
        "add-condition": (Field.choice("condition", "Condition", conditions, required=True),),
        "remove-condition": (Field.choice("condition", "Condition", conditions),),
        "set-pools": tuple(Field.number(pool, pool.title()) for pool in POOLS),
        "revive": REVIVE_FIELDS,
    }
