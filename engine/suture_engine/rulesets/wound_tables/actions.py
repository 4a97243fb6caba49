"""Chart buttons: what Foundry does not report, rolls made on request, and the GM's edits."""

from collections.abc import Callable, Collection
from functools import partial

from suture_engine.model.vocabulary import FORCE, whole_number
from suture_engine.rules import LARGEST_NUMBER, Field, HostRules, Refused, because, evolve, label
from suture_engine.rules.contract import Action, ActionInput
from suture_engine.rules.edits import (
    GM_EDIT,
    REVIVE_FIELDS,
    refuse_if,
    refuse_if_dead,
    require_able,
    revived_hp,
    tell_edit,
)
from suture_engine.rules.tables import Natural

from . import conditions, penalties, treatments, wording
from .health import bar_to_acting, bar_to_standing, inflict
from .state import PRONE, UNCONSCIOUS, Body, Context, Wound
from .tables import MOST_DISCHARGES, POOLS, Tables

WOUND_FIELDS = (
    Field.number("bleed", "Bleed"),
    Field.yes_or_no("bound", "Bound"),
    Field.number("discharges", "Discharges left", most=MOST_DISCHARGES),
)

action = Action[Body, Tables].declare


def _row_fields(tables: Tables, _: HostRules) -> tuple[Field, ...]:
    wounding = (*(name for name, table in tables.damage_types.items() if table.rows), *tables.wound_tables)
    return Field.choice("type", "Damage type", wounding, required=True), Field.number("row", "Row", least=1)


def _condition_fields(tables: Tables, _: HostRules, *, required: bool = False) -> list[Field]:
    return [Field.choice("condition", "Condition", tables.conditions, required=required)]


@action("action", "Took an Action", [FORCE])
def take_action(body: Body, order: ActionInput, ctx: Context) -> Body:
    refuse_if_dead(body.dead, ctx)
    require_able(bar_to_acting(ctx), "take an Action", order, ctx)
    return treatments.take_action(body, ctx)


@action("save", "Save", [Field.number("total", "Total", least=-LARGEST_NUMBER)])
def save(body: Body, order: ActionInput, ctx: Context) -> Body:
    refuse_if_dead(body.dead, ctx)
    wound = _find(order, ctx, " to save against", lambda wound: wound.gripped)
    total = order.options.get("total")
    return conditions.save(body, wound, ctx, None if total is None else int(total))


@action("roll-condition", "Roll")
def roll_condition(body: Body, order: ActionInput, ctx: Context) -> Body:
    refuse_if_dead(body.dead, ctx)
    wound = _find(order, ctx, " that rolls each turn", lambda wound: wound.row.each_turn)
    return conditions.roll_for_turn(body, wound, ctx)


@action("stand", "Stand up", [FORCE])
def stand(body: Body, order: ActionInput, ctx: Context) -> Body:
    refuse_if_dead(body.dead, ctx)
    body = _lift(body, [PRONE], ctx)
    require_able(bar_to_standing(ctx), "stand", order, ctx)
    ctx.tell("stood", "Stands up", because("Prone", assumption="It lasts until the creature stands."))
    return body


@action("add-wound", "Add a wound", _row_fields)
def add_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    refuse_if_dead(body.dead, ctx)
    damage_type, row = order.options["type"], order.options.get("row")
    roll = whole_number("Row", row, 1, ctx.tables.table(damage_type).die) if row else None
    return inflict(body, damage_type, roll, "Added by the GM.", ctx)


@action("kill", "Declare dead")
def kill(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if_dead(body.dead, ctx)
    return _edited(evolve(body, dead=True), "Declared dead", ctx)


@action("wake", "Wake")
def wake(body: Body, _: ActionInput, ctx: Context) -> Body:
    return _edited(_lift(body, [UNCONSCIOUS], ctx), "Woken", ctx)


@action("mend-first", "Mend first")
def mend_first(body: Body, order: ActionInput, ctx: Context) -> Body:
    wound = _find(order, ctx)
    if not wound.mends:
        raise Refused(f"{wound.name} is permanent, so sleep does not mend it. Remove it instead.")
    return _edited(evolve(body, mend_first=wound.id), f"{wound.name} will mend first", ctx)


@action("edit-wound", "Edit", WOUND_FIELDS)
def edit_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    wound, given = _find(order, ctx), order.options
    if not given:
        raise Refused("Say what to change: bleed=N, bound=yes, bound=no or discharges=N.")
    discharges = int(given.get("discharges", wound.discharges_left))
    if discharges and not wound.row.discharge:
        raise Refused(f"{wound.name} does not discharge.")
    row = evolve(wound.row, bleed=Natural(int(given.get("bleed", wound.row.bleed))))
    bound = given["bound"] == "yes" if "bound" in given else wound.bound
    wound = evolve(wound, row=row, bound=bound and row.bleed > 0, discharges_left=discharges)
    return _edited(body.with_wound(wound), f"{wound.name} edited", ctx)


@action("remove-wound", "Remove")
def remove_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    if order.wound is None and len(body.wounds) > 1:
        raise Refused("Say which wound, with wound=N.")
    wound = _find(order, ctx)
    return _edited(body.without_wound(wound.id), f"{wound.name} removed", ctx)


@action("remove-lost-part", "Restore")
def remove_lost_part(body: Body, order: ActionInput, ctx: Context) -> Body:
    part = next((part for part in body.lost_parts if order.wound in (None, part.id)), None)
    if part is None:
        raise Refused(f"{ctx.name} has no such lost part.")
    kept = tuple(other for other in body.lost_parts if other != part)
    return _edited(evolve(body, lost_parts=kept), f"The {part.name} is restored", ctx)


@action("add-condition", "Add a condition", partial(_condition_fields, required=True))
def add_condition(body: Body, order: ActionInput, ctx: Context) -> Body:
    condition = order.options["condition"]
    return _edited(body.with_condition(condition), f"{wording.conditions([condition])} added", ctx)


@action("remove-condition", "Lift", _condition_fields)
def remove_condition(body: Body, order: ActionInput, ctx: Context) -> Body:
    """Lift the condition that is named, or else all of them."""
    lifted = [order.options["condition"]] if order.options else body.conditions
    refuse_if(not lifted, "has no conditions", ctx)
    return _edited(_lift(body, lifted, ctx), f"{wording.conditions(lifted)} lifted", ctx)


@action("set-pools", "Edit", [Field.number(pool, pool.title()) for pool in POOLS])
def set_pools(body: Body, order: ActionInput, ctx: Context) -> Body:
    if not order.options:
        raise Refused("Say which pool to set, like stamina=3.")
    spent = dict(body.spent)
    for pool, points in order.options.items():
        most = penalties.pool_maximum(ctx, pool)
        spent[pool] = ctx.stats[pool] - whole_number(pool.title(), points, 0, most)
    text = ", ".join(f"{pool.title()} set to {points}" for pool, points in order.options.items())
    return _edited(evolve(body, spent={pool: n for pool, n in spent.items() if n}), text, ctx)


@action("revive", "Overrule the death", REVIVE_FIELDS)
def revive(body: Body, order: ActionInput, ctx: Context) -> Body:
    hp = revived_hp(body, order, penalties.max_hp(body), ctx, None)
    ctx.tell_gm("revived", "Is alive again", GM_EDIT, hp=(body.hp, hp))
    return evolve(body, dead=False, hp=hp)


def _find(
    order: ActionInput, ctx: Context, what: str = "", fits: Callable[[Wound], object] = lambda _: True
) -> Wound:
    """The wound that `wound=N` names, or else the oldest that fits."""
    for wound in ctx.state.wounds:
        if order.wound in (None, wound.id) and fits(wound):
            return wound
    raise Refused(f"{ctx.name} has no wound{'' if order.wound is None else f' {order.wound}'}{what}.")


def _lift(body: Body, lifted: Collection[str], ctx: Context) -> Body:
    """Take conditions away from every source. What a wound brings each turn comes back."""
    for condition in lifted:
        refuse_if(condition not in body.conditions, f"is not {label(condition)}", ctx)
    for wound in body.wounds:
        cycle = wound.row.cycle.conditions if wound.row.cycle else ()
        row = evolve(wound.row, conditions=tuple(c for c in wound.row.conditions if c not in lifted))
        rolled = None if wound.rolled in lifted else wound.rolled
        gripped = wound.gripped and set(cycle).isdisjoint(lifted)
        body = body.with_wound(evolve(wound, row=row, rolled=rolled, gripped=gripped))
    return evolve(body, marks=tuple(each for each in body.marks if each not in lifted))


def _edited(body: Body, text: str, ctx: Context) -> Body:
    tell_edit(text, ctx)
    return conditions.note_waking(body)
