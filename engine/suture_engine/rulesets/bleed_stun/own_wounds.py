"""Wounds from the GM's own tables (rules/rolled_wounds.py). The rulebook has none."""

from collections.abc import Iterator

from suture_engine.rules import DAY, because, count, evolve, rolled_wounds
from suture_engine.rules.contract import Blow, Healing
from suture_engine.rules.speed import loss_text

from .penalties import describe_edge
from .state import Body, Context, RolledWound, View
from .tables import Row

RULE = "House rule"


def roll_for_blow(before: Body, body: Body, blow: Blow, ctx: Context) -> Body:
    for id, cause in rolled_wounds.triggered(ctx.tables.wound_tables, blow, before, body, ctx):
        body = inflict(body, id, None, cause, ctx)
    return body


def inflict(body: Body, id: str, roll: int | None, cause: str, ctx: Context) -> Body:
    """No `roll` means roll it."""
    table, steps = ctx.tables.wound_tables[id], [cause]
    if roll is None:
        roll, step = rolled_wounds.roll_face(f"{id} table", table.die, table.title(id), ctx)
        steps.append(step)
    row = rolled_wounds.row_at(table.rows, roll)
    lasts = None if row.permanent else row.days * DAY
    wound = RolledWound(ctx.new_wound_number(), table.title(id), roll, row, lasts)
    text = ". ".join((f"Wounded: {row.name}", *effects(row, ctx)))
    ctx.tell("wound", text, because(RULE, *steps, *filter(None, [row.description])))
    ctx.tell_immunities(row.conditions)
    return evolve(body, rolled_wounds=(*body.rolled_wounds, wound))


def effects(row: Row, view: View) -> Iterator[str]:
    yield from (each.title() for each in row.conditions if view.can_be(each))
    yield from describe_edge(row.edge)
    if row.speed_loss:
        yield f"Speed −{loss_text(view, row.speed_loss)}"
    yield from rolled_wounds.what_ends(row)


def cure(body: Body, healing: Healing, ctx: Context) -> Body:
    gone = rolled_wounds.cured({wound.id: wound.row for wound in body.rolled_wounds}, healing, ctx)
    return evolve(body, rolled_wounds=tuple(each for each in body.rolled_wounds if each.id not in gone))


def deadlines(body: Body) -> list[int]:
    return [wound.seconds_left for wound in body.rolled_wounds if wound.seconds_left is not None]


def heal_with_time(body: Body, seconds: int, ctx: Context) -> Body:
    if not body.rolled_wounds:
        return body
    kept = []
    for wound in body.rolled_wounds:
        if wound.seconds_left is None:
            kept.append(wound)
        elif wound.seconds_left > seconds:
            kept.append(evolve(wound, seconds_left=wound.seconds_left - seconds))
        else:
            reason = because(RULE, f"It lasts {count(wound.row.days, 'day')}.")
            ctx.tell("mended", f"Recovers from {wound.row.name}", reason)
    return evolve(body, rolled_wounds=tuple(kept))
