"""The stats, damage types and options that follow from the tables."""

from suture_engine.model.vocabulary import Affliction, DamageType, Vocabulary, flag_stat
from suture_engine.rules import LARGEST_NUMBER, Field, HostRules

from .tables import Tables, scores, title

IMMUNITIES = (
    flag_stat("no-bleed", "Cannot bleed"),
    flag_stat("no-stun", "Cannot be stunned"),
    flag_stat("no-wounds", "Cannot be wounded"),
    flag_stat("no-poison", "Immune to poison"),
    flag_stat("no-disease", "Immune to disease"),
)


def make_vocabulary(tables: Tables, _: HostRules) -> Vocabulary:
    return Vocabulary(
        round_seconds=tables.house.round_seconds,
        stats=(*scores(tables), *IMMUNITIES),
        sheet_stats=tables.house.sheet_stats,
        damage_types=tuple(
            DamageType(name, name.title(), row.aliases, offered=bool(row.effects))
            for name, row in tables.damage_types.items()
        ),
        hit_fields=(Field.flag("crit", "Critical"), part_field(tables), *embedded_fields(tables)),
        has_assistants=True,
        heal_fields=(Field.flag("magic", "Magical"), Field.flag("blood", "Cures blood loss")),
        afflictions=tuple(
            Affliction(id, title(id, each), each.kind.title()) for id, each in tables.afflictions.items()
        ),
        expose_fields=(Field.number("total", "Attack total", least=-LARGEST_NUMBER),),
        rest_fields=condition_fields(tables),
        supplies=("kit",),
        nursing=(
            "A nurse works on one patient at a time. They try each round to stop open bleeds and then to "
            "treat shock. Once nobody is in danger they stitch, give first aid from their own kit and try "
            "second aid once a day. They help everyone against disease and poison."
        ),
    )


def part_field(tables: Tables, *, required: bool = False) -> Field:
    return Field.choice("at", "Body part", tables.wounds.parts, required=required)


def embedded_fields(tables: Tables, *, required: bool = False) -> tuple[Field, ...]:
    objects = dict.fromkeys((*tables.removal.dl, "object"))
    embedded = Field.choice("embedded", "Embedded object", objects, required=required)
    return embedded, Field.number("removal-dl", "Removal DL")


def condition_fields(tables: Tables) -> tuple[Field, ...]:
    """The conditions that help against disease and poison, for a rest or for one roll."""
    return tuple(Field.flag(id, condition.label) for id, condition in tables.resistance.conditions.items())
