"""What can be wrong with edited tables although every value has the right type."""

from collections.abc import Collection, Iterable, Iterator

from attrs import asdict

from suture_engine.core.chart import ICONS
from suture_engine.core.durations import DAY
from suture_engine.core.names import normalise, quote, unknown
from suture_engine.core.tables import Mistake
from suture_engine.core.vocabulary import LARGEST_NUMBER

from .tables import MOST_DISCHARGES, POOLS, Row, Save, Tables, WoundTable
from .vocabulary import NUMBER_STATS

DERIVED_STATUSES = ("dead", "downed", "wounded", "bleeding", "bound", "no-movement")


def check_tables(tables: Tables) -> Iterator[Mistake]:
    yield from _check_house(tables)
    for group, pools in tables.pool_groups.items():
        yield from _known(f"pool_groups.{group}", "pool", pools, POOLS)
        if group in POOLS or not pools:
            yield f"pool_groups.{group}", "A group needs a name of its own and at least one pool."
    for condition, icon in tables.conditions.items():
        yield from _known(f"conditions.{condition}", "picture", [icon], ICONS)
        if condition in DERIVED_STATUSES:
            yield f"conditions.{condition}", "Suture sets this status itself. Choose another name."
    yield from _check_aliases(tables)
    for name, table in tables.damage_types.items():
        yield from _check_faces(f"damage_types.{name}.rows", table)
        for face, row in table.rows.items():
            yield from _check_row(f"damage_types.{name}.rows.{face}", row, tables)
    for name, row in tables.variants.items():
        yield from _check_row(f"variants.{name}", row, tables)
        if row.variants:
            yield f"variants.{name}.variants", "A variant cannot have variants of its own."


def _known(key: str, what: str, names: Iterable[str], known: Collection[str]) -> Iterator[Mistake]:
    return ((key, str(unknown(what, name, known))) for name in names if name not in known)


def _check_house(tables: Tables) -> Iterator[Mistake]:
    if tables.house.sleep_seconds > DAY:
        yield "house.sleep_seconds", "A night's sleep must fit in a day."
    least = {stat: least for stat, _, least in NUMBER_STATS}
    for stat, value in tables.house.default_stats.items():
        key = f"house.default_stats.{stat}"
        yield from _known(key, "stat", [stat], least)
        if stat in least and not least[stat] <= value <= LARGEST_NUMBER:
            yield key, f"It must be from {least[stat]:,} to {LARGEST_NUMBER:,}."
    for stat in tables.house.sheet_stats:
        yield from _known(f"house.sheet_stats.{stat}", "stat", [stat], least)
    for group, rolls in asdict(tables.house.system_rolls).items():
        yield from _known(f"house.system_rolls.{group}", "kind of roll", rolls, tables.rolls)
    for save, rolls in tables.house.save_rolls.items():
        yield from _known(f"house.save_rolls.{save}", "save", [save], [each.value for each in Save])
        yield from _known(f"house.save_rolls.{save}", "kind of roll", rolls, tables.rolls)


def _check_aliases(tables: Tables) -> Iterator[Mistake]:
    owners = {name: name for name in tables.damage_types}
    for name, table in tables.damage_types.items():
        key = f"damage_types.{name}.aliases"
        for alias in table.aliases:
            if alias != normalise(alias):
                yield key, f"Write {quote(alias)} as {quote(normalise(alias))}."
            elif owners.setdefault(alias, name) != name:
                yield key, f"{quote(alias)} already means {owners[alias]}. Take it out of this list."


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
        yield from _known(f"{key}.{field}", "pool", getattr(row, field), (*POOLS, *tables.pool_groups))
    for field in ("modifiers", "fate_die", "disadvantage", "cannot"):
        yield from _known(f"{key}.{field}", "kind of roll", getattr(row, field), tables.rolls)
    yield from _known(f"{key}.conditions", "condition", row.conditions, tables.conditions)
    for field, part in (("each_turn", row.each_turn), ("cycle", row.cycle)):
        if part:
            yield from _known(f"{key}.{field}.conditions", "condition", part.conditions, tables.conditions)
            if not part.conditions:
                yield f"{key}.{field}.conditions", "List at least one condition."
    if row.discharge and row.discharge.times > MOST_DISCHARGES:
        yield f"{key}.discharge.times", f"It must be at most {MOST_DISCHARGES}."
    yield from _known(f"{key}.variants", "variant", row.variants, tables.variants)
    if row.variants and row != Row(row.name, variants=row.variants):
        yield key, "A row with variants has no effects of its own. Give them to each variant."
