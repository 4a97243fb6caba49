"""The shape of tables.toml, whose comments say what each value means. After it come the vocabulary that
follows from the tables, and the mistakes that house rules can make although every value has the right type.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from attrs import frozen

from suture_engine.model.dice import NOTHING, Formula
from suture_engine.model.vocabulary import DamageType, SheetSource, Stat, Vocabulary, flag_stat
from suture_engine.rules import Field, HostRules
from suture_engine.rules.tables import (
    ZERO,
    Aliases,
    Mistake,
    Natural,
    Percent,
    Positive,
    Sides,
    check_grounds,
    check_stats,
)

OTHER_STATUSES = ("dead", "dying", "declining", "stable", "held")

DAMAGE_LABELS = {"hp": "Hit Points", "sp": "Stun Points"}


class Icon(StrEnum):
    BRUISED = "bruised"
    WOUNDED = "wounded"
    WEAKENED = "weakened"
    EXHAUSTED = "exhausted"
    DOWNED = "downed"
    CONDITION = "condition"


@frozen
class Band:
    above_percent: Percent
    icon: Icon = Icon.CONDITION
    can_act: bool = True
    penalty: Natural | None = None
    healing: Formula = NOTHING
    aided_healing: Formula = NOTHING
    aid_window_seconds: Natural = ZERO
    medicine: Formula = NOTHING
    medicine_at_once: bool = False
    needs_bed: bool = False
    out_of_bed_loss: Formula = NOTHING
    decline: Formula = NOTHING
    decline_seconds: Natural = ZERO
    reminder: str = ""


@frozen
class CheckTable:
    die: Sides


@frozen
class RecoveryTable:
    day_seconds: Positive


@frozen
class HoldTable:
    hp: Positive
    seconds_per_margin: Positive


@frozen
class StunPointTable:
    per_hp: Positive
    recovery: Formula
    recovery_seconds: Positive


@frozen
class DamageRow:
    takes_stun_points: bool = False
    aliases: Aliases = ()


@frozen
class DefaultStats:
    body: Positive
    first_aid: Natural
    medicine: Natural


@frozen
class HouseTable:
    round_seconds: Positive
    default_hp: Positive
    helpless_penalty: Natural
    least_hold_margin: Positive
    hold_runs_out: bool
    bed_grace_seconds: Natural
    system_effects: bool
    sheet_flags: Mapping[str, tuple[str, ...]]
    default_stats: DefaultStats
    sheet_stats: Mapping[str, SheetSource | None]


@frozen
class Tables:
    bands: Mapping[str, Band]
    checks: CheckTable
    recovery: RecoveryTable
    hold: HoldTable
    stun_points: StunPointTable
    damage_types: Mapping[str, DamageRow]
    house: HouseTable


IMMUNITIES = (
    flag_stat("no-bleed", "Never declines"),
    flag_stat("no-stun", "Cannot lose Stun Points"),
)


def scores(tables: Tables) -> tuple[Stat, ...]:
    default = tables.house.default_stats
    return (
        Stat("body", "Body", default.body, least=1),
        Stat("first-aid", "First Aid", default.first_aid, least=0),
        Stat("medicine", "Medicine", default.medicine, least=0),
    )


def make_vocabulary(tables: Tables, _: HostRules) -> Vocabulary:
    return Vocabulary(
        round_seconds=tables.house.round_seconds,
        stats=(
            *scores(tables),
            *IMMUNITIES,
        ),
        sheet_stats={name: source for name, source in tables.house.sheet_stats.items() if source},
        damage_types=tuple(
            DamageType(
                name,
                DAMAGE_LABELS.get(name, name.title()),
                row.aliases,
                offered=row.takes_stun_points or name == "hp",
                takes_hp=not row.takes_stun_points,
            )
            for name, row in tables.damage_types.items()
        ),
        heal_fields=(
            Field.flag("magic", "Magical", offered=False),
            Field.flag("sp", "Restores Stun Points instead"),
        ),
        total_label=f"d{tables.checks.die}",
        nursing="A nurse tries Medicine each day, and First Aid whenever it would help.",
    )


def check_tables(tables: Tables) -> Iterator[Mistake]:
    yield from check_grounds(tables.house.sheet_flags, IMMUNITIES)
    yield from _check_bands(tables.bands)
    if tables.house.bed_grace_seconds >= tables.recovery.day_seconds:
        yield "house.bed_grace_seconds", "must be shorter than recovery.day_seconds"
    yield from check_stats(scores(tables), sheet_stats=tables.house.sheet_stats)
    if tables.stun_points.recovery == NOTHING:
        yield "stun_points.recovery", "must be more than 0, or Stun Points would never return"


def _check_bands(bands: Mapping[str, Band]) -> Iterator[Mistake]:
    if not bands:
        yield "bands", "needs at least one band"
    owners: dict[int, str] = {}
    for name, band in bands.items():
        key = f"bands.{name}"
        if name in OTHER_STATUSES:
            yield key, "is the name of another status"
        if band.above_percent >= 100:
            yield f"{key}.above_percent", "must be below 100"
        if owners.setdefault(band.above_percent, name) != name:
            yield f"{key}.above_percent", f"is the same as that of {owners[band.above_percent]}"
    if owners and min(owners):
        yield f"bands.{owners[min(owners)]}.above_percent", "must be 0, because this is the lowest band"
