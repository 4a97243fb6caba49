"""The shape of tables.toml, and the words that follow from it."""

from collections.abc import Mapping

from attrs import frozen

from suture_engine.core.vocabulary import DamageType, Field, FieldKind, Stat, Vocabulary


@frozen
class DamageRow:
    effects: tuple[str, ...]
    aliases: tuple[str, ...] = ()


@frozen
class WoundTable:
    names: tuple[str, ...]
    scar_from_marks: int
    penalty_per_mark: int
    parts: tuple[str, ...]
    slowing_parts: tuple[str, ...]


@frozen
class DownedTable:
    consciousness_dl: int
    actions: int
    edge: int


@frozen
class ShockTable:
    loss_per_round: int
    diagnose_dl: int
    treat_dl: int
    successes: int


@frozen
class BleedingTable:
    stop_dl: int
    stop_dl_per_point: int
    clot_seconds: int


@frozen
class RemovalTable:
    damage_die: int
    shortfall_per_die: int
    extra_bleeding: int
    dl: Mapping[str, int]


@frozen
class HouseTable:
    round_seconds: int
    check_die: int
    actions_per_turn: int
    recover_at_hp: int
    assist_dl_divisor: int
    assist_bonus: int
    wounds_hinder_consciousness: bool
    default_hp: int
    other_object_dl: int
    critical_parts: tuple[str, ...]
    default_stats: Mapping[str, int]


@frozen
class Tables:
    damage_types: Mapping[str, DamageRow]
    wounds: WoundTable
    downed: DownedTable
    shock: ShockTable
    bleeding: BleedingTable
    removal: RemovalTable
    house: HouseTable


def make_vocabulary(tables: Tables) -> Vocabulary:
    default = tables.house.default_stats
    return Vocabulary(
        round_seconds=tables.house.round_seconds,
        stats=(
            Stat("con", "Constitution", default["con"], least=1),
            Stat("speed", "Speed", default["speed"], least=0),
            Stat("medicine", "Medicine", default["medicine"]),
            Stat("discipline", "Discipline", default["discipline"]),
            Stat("conditioning", "Conditioning", default["conditioning"]),
            Stat("poison-defense", "Poison Defense", default["poison-defense"]),
            Stat("disease-defense", "Disease Defense", default["disease-defense"]),
            Stat("kit", "Kit uses", default["kit"], least=0),
            Stat("step", "Damage step", default["step"], least=1),
        ),
        damage_types=tuple(
            DamageType(name, name.title(), row.aliases, offered=bool(row.effects))
            for name, row in tables.damage_types.items()
        ),
        hit_fields=(
            Field("crit", "Critical", FieldKind.FLAG),
            Field("at", "Body part", FieldKind.CHOICE, tables.wounds.parts),
            Field("embedded", "Embedded object", FieldKind.CHOICE, (*tables.removal.dl, "object")),
            Field("removal-dl", "Removal DL", FieldKind.NUMBER),
        ),
        has_assistants=True,
        heal_fields=(
            Field("magic", "Magical", FieldKind.FLAG),
            Field("blood", "Cures blood loss", FieldKind.FLAG),
        ),
    )
