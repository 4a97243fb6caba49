"""The words and fields that follow from the tables."""

from suture_engine.model.vocabulary import DamageType, Field, Vocabulary, flag_stat
from suture_engine.rules import HostRules

from .tables import Tables, scores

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
        nursing="A nurse binds every open bleed as the rest begins." if house.binding else None,
    )
