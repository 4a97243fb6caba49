"""The shape of tables.toml, whose comments say what each field means."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from attrs import Factory, frozen

from suture_engine.model.dice import Formula
from suture_engine.model.vocabulary import SheetSource
from suture_engine.rules.tables import ZERO, Natural, Percent, Positive, Sides

POOLS = ("stamina", "might", "focus", "brainstorms", "willpower", "panache")
ALWAYS, NEVER = Percent(100), Percent(0)
USUAL_DIE = Sides(10)
# Each is rolled for round by round, also in a skip of months.
MOST_DISCHARGES = 200


class Save(StrEnum):
    CON = "con-save"
    WIS = "wis-save"

    @property
    def label(self) -> str:
        return f"{self.name} save"


class Lasts(StrEnum):
    NEXT_ROLL = "next-roll"
    TURN = "turn"
    UNTIL_LIFTED = "until-lifted"


class Part(StrEnum):
    HEAD = "head"
    TORSO = "torso"


@frozen
class EachTurn:
    conditions: tuple[str, ...]
    percent: Percent = ALWAYS
    lasts: Lasts = Lasts.NEXT_ROLL


@frozen
class Cycle:
    conditions: tuple[str, ...]
    dc: int
    save: Save = Save.CON


@frozen
class Discharge:
    percent: Percent
    damage: Formula
    metres: Natural
    times: Positive


@frozen
class Row:
    name: str
    part: Part | None = None
    lose: Mapping[str, Natural] = Factory(dict)
    lose_all: tuple[str, ...] = ()
    lose_maximum: Mapping[str, Natural] = Factory(dict)
    modifiers: Mapping[str, int] = Factory(dict)
    fate_die: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()
    cannot: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    speed_loss: Natural = ZERO
    crawl: Natural | None = None
    bleed: Natural = ZERO
    staunchable: bool = True
    extra_loss: Formula | None = None
    action_loss: Formula | None = None
    max_hp_cut: Percent = NEVER
    knockout: Percent = NEVER
    each_turn: EachTurn | None = None
    cycle: Cycle | None = None
    discharge: Discharge | None = None
    lost_part: str | None = None
    variants: tuple[str, ...] = ()


@frozen
class WoundTable:
    die: Sides = USUAL_DIE
    rows: Mapping[str, Row] = Factory(dict)
    aliases: tuple[str, ...] = ()
    poison: bool = False


@frozen
class ThresholdTable:
    divisor: Positive


@frozen
class BleedingTable:
    seconds_outside_combat: Positive


@frozen
class SystemRolls:
    attacks: tuple[str, ...]
    checks: tuple[str, ...]
    saves: tuple[str, ...]

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.attacks, *self.checks, *self.saves)))


@frozen
class HouseTable:
    round_seconds: Positive
    default_hp: Positive
    periodic_loss_stops_at_zero: bool
    binding: bool
    others_can_staunch: bool
    lasting_pool_losses: bool
    sleep_seconds: Positive
    hours_between_recoveries: Natural
    unconsciousness_is_sleep: bool
    prone_stand_by_themselves: bool
    cannot_act: tuple[str, ...]
    save_die: Sides
    fate_die_subtracts: bool
    default_stats: Mapping[str, int]
    sheet_stats: Mapping[str, SheetSource]
    save_rolls: Mapping[str, tuple[str, ...]]
    system_rolls: SystemRolls
    fate_die: Formula | None = None


@frozen
class Tables:
    threshold: ThresholdTable
    bleeding: BleedingTable
    house: HouseTable
    pool_groups: Mapping[str, tuple[str, ...]]
    rolls: Mapping[str, str]
    conditions: Mapping[str, str]
    damage_types: Mapping[str, WoundTable]
    variants: Mapping[str, Row]

    def pools_in(self, names: Iterable[str]) -> list[str]:
        return [pool for name in names for pool in self.pool_groups.get(name, (name,))]

    def by_pool(self, points: Mapping[str, int]) -> dict[str, int]:
        """With each group replaced by its pools."""
        totals = {
            pool: sum(n for name, n in points.items() if pool in self.pools_in([name])) for pool in POOLS
        }
        return {pool: total for pool, total in totals.items() if total}
