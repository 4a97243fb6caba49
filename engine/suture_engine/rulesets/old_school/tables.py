"""The shape of tables.toml, whose comments say what each value means. After it come the vocabulary that
follows from the tables, and the mistakes that house rules can make although every value has the right type.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from attrs import asdict, frozen

from suture_engine.model.dice import MOST_DICE, MOST_SIDES
from suture_engine.model.vocabulary import DamageType, Stat, Vocabulary, flag_stat
from suture_engine.rules import Field, HostRules
from suture_engine.rules.tables import (
    Aliases,
    Mistake,
    Natural,
    Percent,
    Positive,
    Sides,
    check_grounds,
    check_names,
    check_stats,
)


class Hardiness(StrEnum):
    BRAWN = "brawn"
    NERVE = "nerve"
    HIGHER = "higher"


@frozen
class CheckTable:
    dice: Positive
    rank: Positive
    untrained_penalty: Natural


@frozen
class ThresholdTable:
    bloodied_below_percent: Percent
    stun_above_percent: Percent
    dead_at_minus_percent: Natural


@frozen
class BleedingTable:
    loss_per_reset: Positive


@frozen
class FirstAidTable:
    self_aid_ranks: Natural
    bind_within_seconds: Natural


@frozen
class StatusRow:
    stabilize_cr: Natural
    bind_cr: Natural
    bind_hp: Natural
    care_cr: Natural


@frozen
class StatusTable:
    bruised: StatusRow
    bloodied: StatusRow
    incapacitated: StatusRow


@frozen
class RecuperationTable:
    day_seconds: Positive
    hp_per_rank: Positive
    care_bonus_per_rank: Natural
    conditions: Mapping[str, Natural]


@frozen
class DamageRow:
    aliases: Aliases = ()


@frozen
class DefaultStats:
    brawn: Sides
    nerve: Sides
    savvy: Sides
    healing: Natural


@frozen
class HouseTable:
    round_seconds: Positive
    default_hp: Positive
    hardiness: Hardiness
    plain_rest: str
    not_resting: str
    bed_grace_seconds: Natural
    healthy_stabilize_cr: Natural
    longest_stun_resets: Positive
    system_effects: bool
    sheet_flags: Mapping[str, tuple[str, ...]]
    default_stats: DefaultStats


@frozen
class Tables:
    checks: CheckTable
    thresholds: ThresholdTable
    bleeding: BleedingTable
    first_aid: FirstAidTable
    statuses: StatusTable
    recuperation: RecuperationTable
    damage_types: Mapping[str, DamageRow]
    house: HouseTable


IMMUNITIES = (
    flag_stat("no-bleed", "Cannot bleed"),
    flag_stat("no-stun", "Cannot be stunned"),
)


def scores(tables: Tables) -> tuple[Stat, ...]:
    """Each is the size of a die. Healing alone may be 0, for someone untrained."""
    dice = asdict(tables.house.default_stats).items()
    return tuple(Stat(id, id.title(), sides, 0 if id == "healing" else 1, MOST_SIDES) for id, sides in dice)


def make_vocabulary(tables: Tables, host: HostRules) -> Vocabulary:
    care = "" if host.rest else ", and gives care before each Recuperation Check"
    return Vocabulary(
        round_seconds=tables.house.round_seconds,
        stats=(
            *scores(tables),
            *IMMUNITIES,
        ),
        damage_types=tuple(
            DamageType(name, name.title(), row.aliases, offered=False)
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


def check_tables(tables: Tables) -> Iterator[Mistake]:
    yield from check_grounds(tables.house.sheet_flags, IMMUNITIES)
    house, conditions = tables.house, tables.recuperation.conditions
    if tables.checks.dice > MOST_DICE:
        yield "checks.dice", f"must be at most {MOST_DICE}"
    yield from check_names("house.plain_rest", "conditions", [house.plain_rest], conditions)
    yield from check_names("house.not_resting", "conditions", [house.not_resting], conditions)
    yield from check_stats(scores(tables))
