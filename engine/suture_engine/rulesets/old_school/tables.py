"""The shape of tables.toml, whose comments say what each value means, and the mistakes that house rules
can make in it although every value has the right type.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from attrs import asdict, frozen

from suture_engine.model.dice import MOST_DICE, MOST_SIDES
from suture_engine.model.vocabulary import Stat
from suture_engine.rules.tables import (
    Mistake,
    Natural,
    Percent,
    Positive,
    Sides,
    stat_mistakes,
    unknown_names,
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


def scores(tables: Tables) -> tuple[Stat, ...]:
    """Each is the size of a die. Healing alone may be 0, for someone untrained."""
    dice = asdict(tables.house.default_stats).items()
    return tuple(Stat(id, id.title(), sides, 0 if id == "healing" else 1, MOST_SIDES) for id, sides in dice)


def check_tables(tables: Tables) -> Iterator[Mistake]:
    house, conditions = tables.house, tables.recuperation.conditions
    if tables.checks.dice > MOST_DICE:
        yield "checks.dice", f"must be at most {MOST_DICE}"
    yield from unknown_names("house.plain_rest", "conditions", [house.plain_rest], conditions)
    yield from unknown_names("house.not_resting", "conditions", [house.not_resting], conditions)
    yield from stat_mistakes(scores(tables))
