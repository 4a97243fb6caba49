"""The shape of tables.toml, whose comments say what each value means. After it come the vocabulary that
follows from the tables, and the mistakes that house rules can make although every value has the right type.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum

from attrs import Factory, frozen

from suture_engine.model.chart import ICONS
from suture_engine.model.conditions import Condition
from suture_engine.model.dice import Formula
from suture_engine.model.names import quote
from suture_engine.model.vocabulary import DamageType, SheetSource, Stat, Vocabulary, flag_stat
from suture_engine.rules import DAY, LARGEST_NUMBER, Field, HostRules
from suture_engine.rules.meanings import Means, SystemRolls
from suture_engine.rules.tables import (
    ZERO,
    Mistake,
    Natural,
    Percent,
    Positive,
    Sides,
    check_grounds,
    check_names,
    check_stats,
)

DERIVED_STATUSES = ("dead", "downed", "wounded", "bleeding", "bound", "no-movement")

POOLS = ("stamina", "might", "focus", "brainstorms", "willpower", "panache")
ALWAYS, NEVER = Percent(100), Percent(0)
USUAL_DIE = Sides(10)
# Each is rolled for round by round, also in a skip of months.
MOST_DISCHARGES = 200

FLAG_STATS = (
    flag_stat("huge", "Bigger than Large"),
    flag_stat("no-wounds", "Cannot be wounded"),
    flag_stat("no-bleed", "Cannot bleed"),
    flag_stat("no-stun", "Cannot be stunned"),
    flag_stat("no-poison", "Cannot be poisoned"),
)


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
class ConditionEffect:
    """What one of the rulebook's markers is taken to do."""

    condition: Condition | None = None
    speed_percent: Percent = ALWAYS
    disadvantage: tuple[str, ...] = ()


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
    sheet_flags: Mapping[str, tuple[str, ...]]
    default_stats: Mapping[str, int]
    sheet_stats: Mapping[str, SheetSource]
    save_rolls: Mapping[str, tuple[str, ...]]
    system_rolls: SystemRolls
    fate_die_means: Means
    fate_die_number: Natural
    disadvantage_means: Means
    disadvantage_number: Natural
    system_effects: bool
    condition_effects: Mapping[str, ConditionEffect]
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
        """Points by pool, with each group replaced by its pools."""
        totals = {
            pool: sum(n for name, n in points.items() if pool in self.pools_in([name])) for pool in POOLS
        }
        return {pool: total for pool, total in totals.items() if total}


def scores(tables: Tables) -> tuple[Stat, ...]:
    def stat(id: str, label: str, least: int = -LARGEST_NUMBER) -> Stat:
        return Stat(id, label, tables.house.default_stats[id], least)

    return (
        Stat("speed", "Speed in metres", tables.house.default_stats["speed"], 0, by_name=False),
        *(stat(save.value, save.label) for save in Save),
        *(stat(pool, f"Maximum {pool.title()}", 0) for pool in POOLS),
        stat("threshold-bonus", "Wound Threshold bonus"),
        stat("wounds-per-night", "Wounds mended a night", 0),
    )


def make_vocabulary(tables: Tables, _: HostRules) -> Vocabulary:
    house = tables.house
    return Vocabulary(
        round_seconds=house.round_seconds,
        sleep_seconds=house.sleep_seconds,
        stats=(*scores(tables), *FLAG_STATS),
        sheet_stats=house.sheet_stats,
        damage_types=tuple(
            DamageType(name, name.title(), table.aliases, offered=bool(table.rows))
            for name, table in tables.damage_types.items()
        ),
        heal_fields=(Field.flag("magic", "Magical", offered=False),),
        nursing="A nurse binds every open bleed as the rest begins." if house.binding else None,
    )


def check_tables(tables: Tables) -> Iterator[Mistake]:
    yield from check_grounds(tables.house.sheet_flags, FLAG_STATS)
    yield from _check_house(tables)
    for group, pools in tables.pool_groups.items():
        yield from check_names(f"pool_groups.{group}", "pool", pools, POOLS)
        if group in POOLS or not pools:
            yield f"pool_groups.{group}", "A group needs a name of its own and at least one pool."
    for condition, icon in tables.conditions.items():
        yield from check_names(f"conditions.{condition}", "picture", [icon], ICONS)
        if condition in DERIVED_STATUSES:
            yield f"conditions.{condition}", "Suture sets this status itself. Choose another name."
    for name, table in tables.damage_types.items():
        yield from _check_faces(f"damage_types.{name}.rows", table)
        for face, row in table.rows.items():
            yield from _check_row(f"damage_types.{name}.rows.{face}", row, tables)
    for name, row in tables.variants.items():
        yield from _check_row(f"variants.{name}", row, tables)
        if row.variants:
            yield f"variants.{name}.variants", "A variant cannot have variants of its own."


def _check_house(tables: Tables) -> Iterator[Mistake]:
    if tables.house.sleep_seconds > DAY:
        yield "house.sleep_seconds", "A night's sleep must fit in a day."
    yield from check_stats(scores(tables), tables.house.default_stats, tables.house.sheet_stats)
    yield from check_names("house.cannot_act", "condition", tables.house.cannot_act, tables.conditions)
    for group, rolls in tables.house.system_rolls.items():
        yield from check_names(f"house.system_rolls.{group}", "kind of roll", rolls, tables.rolls)
    for name, effect in tables.house.condition_effects.items():
        key = f"house.condition_effects.{name}"
        yield from check_names(key, "condition", [name], tables.conditions)
        yield from check_names(f"{key}.disadvantage", "kind of roll", effect.disadvantage, tables.rolls)
    for save, rolls in tables.house.save_rolls.items():
        yield from check_names(f"house.save_rolls.{save}", "save", [save], [each.value for each in Save])
        yield from check_names(f"house.save_rolls.{save}", "kind of roll", rolls, tables.rolls)


def _check_faces(key: str, table: WoundTable) -> Iterator[Mistake]:
    faces = [str(face) for face in range(1, table.die + 1)]
    if table.rows and (missing := [face for face in faces if face not in table.rows]):
        yield key, f"A d{table.die} needs a row for every face, and row {missing[0]} is missing."
    for face in table.rows:
        if face not in faces:
            yield f"{key}.{face}", f"A d{table.die} never shows {quote(face)}. Change the row or the die."


def _check_row(key: str, row: Row, tables: Tables) -> Iterator[Mistake]:
    if not row.name.strip():
        yield f"{key}.name", "A wound needs a name."
    for field in ("lose", "lose_all", "lose_maximum"):
        yield from check_names(f"{key}.{field}", "pool", getattr(row, field), (*POOLS, *tables.pool_groups))
    for field in ("modifiers", "fate_die", "disadvantage", "cannot"):
        yield from check_names(f"{key}.{field}", "kind of roll", getattr(row, field), tables.rolls)
    yield from check_names(f"{key}.conditions", "condition", row.conditions, tables.conditions)
    for field, part in (("each_turn", row.each_turn), ("cycle", row.cycle)):
        if part:
            listed = f"{key}.{field}.conditions"
            yield from check_names(listed, "condition", part.conditions, tables.conditions)
            if not part.conditions:
                yield listed, "List at least one condition."
    if row.discharge and row.discharge.times > MOST_DISCHARGES:
        yield f"{key}.discharge.times", f"It must be at most {MOST_DISCHARGES}."
    yield from check_names(f"{key}.variants", "variant", row.variants, tables.variants)
    if row.variants and row != Row(row.name, variants=row.variants):
        yield key, "A row with variants has no effects of its own. Give them to each variant."
