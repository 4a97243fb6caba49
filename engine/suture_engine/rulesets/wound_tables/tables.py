"""The shape of tables.toml, whose comments say what each value means. After it come the vocabulary that
follows from the tables, and the mistakes that house rules can make although every value has the right type.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum

from attrs import Factory, frozen

from suture_engine.model.chart import ICONS
from suture_engine.model.conditions import Condition
from suture_engine.model.dice import Formula
from suture_engine.model.spans import Span
from suture_engine.model.vocabulary import DamageType, SheetSource, Stat, Vocabulary, flag_stat
from suture_engine.rules import DAY, LARGEST_NUMBER, Field, HostRules, evolve, label
from suture_engine.rules.meanings import Means, SystemRolls
from suture_engine.rules.rolled_wounds import (
    MAGIC,
    OwnTable,
    Trigger,
    WoundRow,
    check_row,
    check_rows,
    remedy_fields,
)
from suture_engine.rules.tables import (
    ZERO,
    Aliases,
    Mistake,
    Natural,
    Percent,
    Positive,
    Sides,
    Word,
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
    conditions: tuple[Word, ...]
    percent: Percent = ALWAYS
    lasts: Lasts = Lasts.NEXT_ROLL


@frozen
class Cycle:
    conditions: tuple[Word, ...]
    dc: int
    save: Save = Save.CON


@frozen
class Discharge:
    percent: Percent
    damage: Formula
    metres: Natural
    times: Positive


@frozen
class Row(WoundRow):
    part: Part | None = None
    lose: Mapping[str, Natural] = Factory(dict)
    lose_all: tuple[Word, ...] = ()
    lose_maximum: Mapping[str, Natural] = Factory(dict)
    modifiers: Mapping[str, int] = Factory(dict)
    fate_die: tuple[Word, ...] = ()
    disadvantage: tuple[Word, ...] = ()
    cannot: tuple[Word, ...] = ()
    conditions: tuple[Word, ...] = ()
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
    variants: tuple[Word, ...] = ()


@frozen
class WoundTable:
    die: Sides = USUAL_DIE
    rows: Mapping[Span, Row] = Factory(dict)
    aliases: Aliases = ()
    poison: bool = False


@frozen(kw_only=True)
class OwnWoundTable(OwnTable):
    rows: Mapping[Span, Row]
    in_place_of: tuple[Word, ...] = ()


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
    permanent_lost_parts: bool
    lost_parts_cured_by: tuple[Word, ...]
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
    wound_tables: Mapping[str, OwnWoundTable]

    def table_for(self, damage_type: str) -> str | None:
        """The id of the table on which that type wounds, if any."""
        own = (id for id, table in self.wound_tables.items() if damage_type in table.in_place_of)
        has_rows = damage_type in self.damage_types and self.damage_types[damage_type].rows
        return next(own, damage_type if has_rows else None)

    def table(self, id: str) -> WoundTable | OwnWoundTable:
        return self.wound_tables.get(id) or self.damage_types[id]

    def title(self, id: str) -> str:
        """Also of a table that is gone."""
        return self.wound_tables[id].title(id) if id in self.wound_tables else label(id).title()

    def in_force(self, row: Row) -> Row:
        """The row, with what the house makes of a lost part."""
        if not (row.lost_part and self.house.permanent_lost_parts):
            return row
        return evolve(row, permanent=True, cured_by=row.cured_by or self.house.lost_parts_cured_by)

    def every_row(self) -> Iterator[Row]:
        for id in (*self.damage_types, *self.wound_tables):
            yield from map(self.in_force, self.table(id).rows.values())
        yield from map(self.in_force, self.variants.values())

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
    house, rows = tables.house, list(tables.every_row())
    has_criticals = any(Trigger.CRITICAL in table.on for table in tables.wound_tables.values())
    magic = Field.flag("magic", "Magical", offered=any(MAGIC in row.cured_by for row in rows))
    return Vocabulary(
        round_seconds=house.round_seconds,
        sleep_seconds=house.sleep_seconds,
        stats=(*scores(tables), *FLAG_STATS),
        sheet_stats=house.sheet_stats,
        damage_types=tuple(
            DamageType(name, name.title(), table.aliases, offered=bool(tables.table_for(name)))
            for name, table in tables.damage_types.items()
        ),
        hit_fields=(Field.flag("crit", "Critical"),) if has_criticals else (),
        heal_fields=(magic, *remedy_fields(rows)),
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
        if table.rows:
            yield from _check_table(f"damage_types.{name}.rows", table, tables)
    for name, own in tables.wound_tables.items():
        yield from _check_own_table(name, own, tables)
    for name, row in tables.variants.items():
        yield from check_row(f"variants.{name}", row)
        yield from _check_effects(f"variants.{name}", row, tables)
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


def _check_own_table(name: str, table: OwnWoundTable, tables: Tables) -> Iterator[Mistake]:
    key = f"wound_tables.{name}"
    yield from _check_table(f"{key}.rows", table, tables)
    yield from check_names(f"{key}.in_place_of", "damage type", table.in_place_of, tables.damage_types)
    if name in tables.damage_types:
        yield key, "A damage type has this name. Choose another."
    for damage_type in table.in_place_of:
        if (first := tables.table_for(damage_type)) != name:
            yield f"{key}.in_place_of", f"The table {first} already takes the place of {damage_type}."


def _check_table(key: str, table: WoundTable | OwnWoundTable, tables: Tables) -> Iterator[Mistake]:
    yield from check_rows(key, table.die, table.rows)
    for span, row in table.rows.items():
        yield from _check_effects(f"{key}.{span}", row, tables)


def _check_effects(key: str, row: Row, tables: Tables) -> Iterator[Mistake]:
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
    if row.variants and row != Row(row.name, variants=row.variants, description=row.description):
        yield key, "A row with variants has no effects of its own. Give them to each variant."
