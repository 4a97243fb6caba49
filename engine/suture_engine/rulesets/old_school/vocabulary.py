"""The stats, damage types and fields that this rule set understands."""

from suture_engine.core.dice import MOST_SIDES
from suture_engine.core.names import normalise
from suture_engine.core.vocabulary import DamageType, Field, FieldKind, Stat, Vocabulary, flag_stat

from .actions import action_fields
from .tables import Tables


def make_vocabulary(tables: Tables) -> Vocabulary:
    default = tables.house.default_stats
    return Vocabulary(
        round_seconds=tables.house.round_seconds,
        stats=(
            Stat("brawn", "Brawn", default.brawn, least=1, most=MOST_SIDES),
            Stat("nerve", "Nerve", default.nerve, least=1, most=MOST_SIDES),
            Stat("savvy", "Savvy", default.savvy, least=1, most=MOST_SIDES),
            Stat("healing", "Healing", default.healing, least=0, most=MOST_SIDES),
            flag_stat("no-bleed", "Cannot bleed"),
            flag_stat("no-stun", "Cannot be stunned"),
        ),
        damage_types=tuple(
            DamageType(name, name.title(), tuple(map(normalise, row.aliases)), offered=False)
            for name, row in tables.damage_types.items()
        ),
        heal_fields=(Field("magic", "Magical", FieldKind.FLAG),),
        action_fields=action_fields(tables),
        rest_fields=(
            Field("conditions", "Conditions", FieldKind.CHOICE, tuple(tables.recuperation.conditions)),
        ),
        nursing="A nurse stops any bleeding, and gives care before each Recuperation Check.",
        patients_per_nurse=1,
    )
