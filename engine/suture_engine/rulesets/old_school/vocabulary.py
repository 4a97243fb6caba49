"""The stats, damage types and fields that this rule set understands."""

from suture_engine.model.names import normalise
from suture_engine.model.vocabulary import DamageType, Field, Vocabulary, flag_stat
from suture_engine.rules import HostRules

from .tables import Tables, scores


def make_vocabulary(tables: Tables, host: HostRules) -> Vocabulary:
    care = "" if host.rest else ", and gives care before each Recuperation Check"
    return Vocabulary(
        round_seconds=tables.house.round_seconds,
        stats=(
            *scores(tables),
            flag_stat("no-bleed", "Cannot bleed"),
            flag_stat("no-stun", "Cannot be stunned"),
        ),
        damage_types=tuple(
            DamageType(name, name.title(), tuple(map(normalise, row.aliases)), offered=False)
            for name, row in tables.damage_types.items()
        ),
        heal_fields=(Field.flag("magic", "Magical"),),
        rest_fields=(conditions_field("Conditions", tables, host),),
        nursing=f"A nurse tries to stop any bleeding{care}.",
        patients_per_nurse=1,
    )


def conditions_field(label: str, tables: Tables, host: HostRules) -> Field:
    """Conditions only set the CR of a Recuperation Check."""
    return Field.choice("conditions", label, tables.recuperation.conditions, offered=not host.rest)
