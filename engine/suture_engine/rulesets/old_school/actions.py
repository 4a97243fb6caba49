"""The GM's edits."""

from suture_engine.rules import Field, FieldValues, HostRules, Refused, edits, evolve
from suture_engine.rules.contract import Action, ActionInput
from suture_engine.rules.hit_points import HOST_DYING

from .health import dead_at, hindrance, reassess, start_dying, tidy
from .state import Body, Conditions, Context, Stun, View
from .tables import Tables, conditions_field
from .treatments import HOST_REST, binding_bar

DAY_FIELDS = {"care", "conditions"}

action = Action[Body, Tables].declare


def _edit_fields(tables: Tables, host: HostRules) -> tuple[Field, ...]:
    return (
        Field.yes_or_no("bleeding", "Bleeding"),
        Field.number("stun", "Stun CR (0 for none)"),
        Field.yes_or_no("bind", "Wounds can be bound"),
        Field.number("care", "Today's care bonus", offered=not host.rest),
        conditions_field("Today's conditions", tables, host),
    )


@action("edit", "Edit condition", _edit_fields)
def edit(body: Body, order: ActionInput, ctx: Context) -> Body:
    edits.refuse_if_dead(body.dead, ctx)
    fields = _edit_fields(ctx.tables, ctx.host)
    changes = edits.changed_options(fields, editable(ctx), order)
    if changes.keys() & DAY_FIELDS and ctx.host.rest:
        raise Refused(HOST_REST)
    if changes.keys() & {"bind", *DAY_FIELDS} and not body.is_hurt:
        raise Refused(f"{ctx.name} is unhurt, so only bleeding and stun can be set. Hit them first.")
    if "stun" in changes and body.is_down:
        raise Refused(f"{ctx.name} is {hindrance(ctx)}, and cannot also be stunned. Heal them first.")
    if "bleeding" in changes and body.is_down and ctx.host.dying:
        raise Refused(f"Bleeding ends at 0 HP. {HOST_DYING}")
    edits.tell_changes(fields, changes, ctx)
    return reassess(_edited(body, changes, ctx.tables), ctx)


@action("stop-bleeding", "Remove")
def stop_bleeding(body: Body, _: ActionInput, ctx: Context) -> Body:
    return _remove(body, evolve(body, bleeding=False), "bleeding", ctx)


@action("end-stun", "Remove")
def end_stun(body: Body, _: ActionInput, ctx: Context) -> Body:
    return _remove(body, evolve(body, stun=None), "stunned", ctx)


@action("release-caregiver", "Remove")
def release_caregiver(body: Body, _: ActionInput, ctx: Context) -> Body:
    return _remove(body, evolve(body, charge=None), "caring for anyone", ctx)


@action("revive", "Overrule the death", edits.REVIVE_FIELDS)
def revive(body: Body, order: ActionInput, ctx: Context) -> Body:
    hp = edits.revived_hp(body, order, body.max_hp, ctx, (dead_at(body, ctx), "maximum HP"))
    ctx.tell("revived", "Alive again", edits.GM_EDIT, hp=(body.hp, hp))
    return start_dying(Body(hp, body.max_hp), ctx)


def editable(view: View) -> dict[str, str]:
    body, worst = view.state, view.state.day.worst
    listed = worst and worst.name in view.tables.recuperation.conditions
    return {
        "bleeding": edits.yes_or_no(body.bleeding),
        "stun": str(body.stun.cr if body.stun else 0),
        "bind": edits.yes_or_no(body.is_hurt and not binding_bar(view)),
        "care": str(body.day.care_bonus or 0),
        **({"conditions": worst.name} if worst and listed else {}),
    }


def _remove(body: Body, edited: Body, what: str, ctx: Context) -> Body:
    edits.refuse_if(edited == body, f"is not {what}", ctx)
    edits.tell_edit(f"No longer {what}", ctx)
    return tidy(edited)


def _edited(body: Body, changes: FieldValues, tables: Tables) -> Body:
    if "bleeding" in changes:
        body = evolve(body, bleeding=changes["bleeding"] == "yes")
    if "stun" in changes:
        cr = int(changes["stun"])
        body = evolve(body, stun=Stun(cr) if cr else None)
    if "bind" in changes:
        body = evolve(body, bind_tried=changes["bind"] == "no", since_injury=0)
    if "care" in changes:
        body = evolve(body, day=evolve(body.day, care_bonus=int(changes["care"]) or None))
    if name := changes.get("conditions"):
        worst = Conditions(name, tables.recuperation.conditions[name])
        body = evolve(body, day=evolve(body.day, worst=worst))
    return body
