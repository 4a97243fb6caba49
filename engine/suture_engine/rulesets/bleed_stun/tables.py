"""The shape of tables.toml."""

from collections.abc import Mapping

from attrs import frozen

from suture_engine.model.vocabulary import SheetSource
from suture_engine.rules.tables import Natural, Positive, Sides

from .ailments import Ailment


@frozen
class DamageRow:
    effects: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


@frozen
class WoundTable:
    names: tuple[str, ...]
    scar_from_marks: Positive
    penalty_per_mark: Natural
    days_per_mark: Positive
    parts: tuple[str, ...]
    slowing_parts: tuple[str, ...]

    def name(self, marks: int) -> str:
        return self.names[min(marks, len(self.names)) - 1]


@frozen
class DownedTable:
    consciousness_dl: int
    actions: Natural
    edge: int


@frozen
class ShockTable:
    loss_per_round: Natural
    diagnose_dl: int
    treat_dl: int
    successes: Positive


@frozen
class BleedingTable:
    stop_dl: int
    stop_dl_per_point: Natural
    clot_seconds: Positive
    stitch_minutes_per_point: Positive
    torn_rate: Positive


@frozen
class RemovalTable:
    damage_die: Sides
    shortfall_per_die: Positive
    extra_bleeding: Natural
    dl: Mapping[str, int]


@frozen
class NaturalHealingTable:
    with_sleep: Natural
    without_sleep: Natural


@frozen
class FirstAidTable:
    minutes_per_hp: Positive
    hp_per_kit_use: Positive
    rest_minutes: Positive
    easy_hp: Natural
    mishap_damage: Natural
    hp_by_dl: Mapping[str, Natural]


@frozen
class SecondAidTable:
    minutes_per_mark: Positive
    relief: Positive
    dl_by_marks: Mapping[str, int]

    def dl(self, marks: int) -> int:
        """An old wound may have more marks than the table now has rows."""
        return self.dl_by_marks.get(str(marks), max(self.dl_by_marks.values()))


@frozen
class Condition:
    label: str
    bonus: int = 0


@frozen
class ResistanceTable:
    attack_die: Sides
    resting: int
    conditions: Mapping[str, Condition]


@frozen
class HouseTable:
    round_seconds: Positive
    check_die: Sides
    actions_per_turn: Positive
    recover_at_hp: Positive
    assist_dl_divisor: Positive
    assist_bonus: Natural
    wounds_hinder_consciousness: bool
    default_hp: Positive
    other_object_dl: int
    easy_dl: int
    mishap_up_to: Natural
    partial_first_aid: bool
    clots_reopen_in_full: bool
    hours_between_nights: Natural
    rest_heals_blood_first: bool
    sickness_hinders_natural_healing: bool
    resistance_when_tired: int
    resistance_when_hurt: int
    nursing_conditions: tuple[str, ...]
    critical_parts: tuple[str, ...]
    default_stats: Mapping[str, int]
    sheet_stats: Mapping[str, SheetSource]


@frozen
class Tables:
    damage_types: Mapping[str, DamageRow]
    wounds: WoundTable
    downed: DownedTable
    shock: ShockTable
    bleeding: BleedingTable
    removal: RemovalTable
    natural_healing: NaturalHealingTable
    first_aid: FirstAidTable
    second_aid: SecondAidTable
    resistance: ResistanceTable
    house: HouseTable
    afflictions: Mapping[str, Ailment]
