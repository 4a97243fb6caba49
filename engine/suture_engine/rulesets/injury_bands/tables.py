"""The shape of tables.toml."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import frozen

from suture_engine.model.dice import NOTHING, Formula
from suture_engine.model.vocabulary import SheetSource
from suture_engine.rules.tables import ZERO, Natural, Percent, Positive, Sides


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
    aliases: tuple[str, ...] = ()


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
