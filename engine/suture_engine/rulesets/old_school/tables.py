"""The shape of tables.toml."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import frozen

from suture_engine.rules.tables import Natural, Percent, Positive, Sides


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
    aliases: tuple[str, ...] = ()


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
