"""What can be wrong with edited tables although every value has the right type."""

from collections.abc import Iterator

from attrs import asdict

from suture_engine.model.chart import ICONS
from suture_engine.model.durations import DAY
from suture_engine.model.names import quote
from suture_engine.rules.table_checks import stat_mistakes, unknown_names
from suture_engine.rules.tables import Mistake

from .tables import MOST_DISCHARGES, POOLS, Row, Save, Tables, WoundTable
from .vocabulary import scores

DERIVED_STATUSES = ("dead", "downed", "wounded", "bleeding", "bound", "no-movement")


def check_tables(tables: Tables) -> Iterator[Mistake]:
    yield from _check_house(tables)
    for group, pools in tables.pool_groups.items():
        yield from unknown_names(f"pool_groups.{group}", "pool", pools, POOLS)
        if group in POOLS or not pools:
            yield f"pool_groups.{group}", "A group needs a name of its own and at least one pool."
    for condition, icon in tables.conditions.items():
        yield from unknown_names(f"conditions.{condition}", "picture", [icon], ICONS)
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
    yield from stat_mistakes(scores(tables), tables.house.default_stats, tables.house.sheet_stats)
    yield from unknown_names("house.cannot_act", "condition", tables.house.cannot_act, tables.conditions)
    for group, rolls in asdict(tables.house.system_rolls).items():
        yield from unknown_names(f"house.system_rolls.{group}", "kind of roll", rolls, tables.rolls)
    for save, rolls in tables.house.save_rolls.items():
        yield from unknown_names(f"house.save_rolls.{save}", "save", [save], [each.value for each in Save])
        yield from unknown_names(f"house.save_rolls.{save}", "kind of roll", rolls, tables.rolls)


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
        yield from unknown_names(f"{key}.{field}", "pool", getattr(row, field), (*POOLS, *tables.pool_groups))
    for field in ("modifiers", "fate_die", "disadvantage", "cannot"):
        yield from unknown_names(f"{key}.{field}", "kind of roll", getattr(row, field), tables.rolls)
    yield from unknown_names(f"{key}.conditions", "condition", row.conditions, tables.conditions)
    for field, part in (("each_turn", row.each_turn), ("cycle", row.cycle)):
        if part:
            yield from unknown_names(
                f"{key}.{field}.conditions", "condition", part.conditions, tables.conditions
            )
            if not part.conditions:
                yield f"{key}.{field}.conditions", "List at least one condition."
    if row.discharge and row.discharge.times > MOST_DISCHARGES:
        yield f"{key}.discharge.times", f"It must be at most {MOST_DISCHARGES}."
    yield from unknown_names(f"{key}.variants", "variant", row.variants, tables.variants)
    if row.variants and row != Row(row.name, variants=row.variants):
        yield key, "A row with variants has no effects of its own. Give them to each variant."
