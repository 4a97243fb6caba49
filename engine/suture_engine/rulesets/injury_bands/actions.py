"""Chart buttons that need no roll: leaving the bed, and the GM's edits."""

from suture_engine.model.vocabulary import whole_number
from suture_engine.rules import MINUTE, Field, FieldValues, HostRules, Refused, because, edits, evolve
from suture_engine.rules.contract import Action, ActionInput
from suture_engine.rules.hit_points import HOST_DYING, is_at_floor

from .bands import band_of, can_decline, needs_bed
from .health import dead_at, reassess
from .state import Body, Context, Stun, View
from .tables import Tables
from .time import is_out_of_bed

action = Action[Body, Tables].declare


def _edit_fields(_: Tables, host: HostRules) -> tuple[Field, ...]:
    return (
        Field.number("sp", "Stun Points"),
        Field.yes_or_no("stable", "Stabilised"),
        Field.number("hold", "Minutes of hold left", offered=not host.dying),
        Field.yes_or_no("first-aid", "First Aid speeds healing", offered=not host.rest),
        Field.choice("medicine", "Medicine today", ("untried", "spent", "owed")),
        Field.yes_or_no("left-bed", "Out of bed today", offered=not host.rest),
    )


@action("leave-bed", "Left the bed")
def leave_bed(body: Body, _: ActionInput, ctx: Context) -> Body:
    edits.refuse_if(not needs_bed(body, ctx), "needs no bed rest", ctx)
    ctx.tell("left-bed", "Leaves the bed", because("Bed rest", "Today no longer counts as bed rest."))
    return evolve(body, day=evolve(body.day, left_bed=True))


@action("edit", "Edit condition", _edit_fields)
def edit(body: Body, order: ActionInput, ctx: Context) -> Body:
    edits.refuse_if_dead(body.dead, ctx)
    fields = _edit_fields(ctx.tables, ctx.host)
    changes = edits.changed_options(fields, editable(ctx), order)
    beyond_sp = changes.keys() - {"sp"}
    edits.refuse_if(
        beyond_sp and not body.is_hurt, "is unhurt, so only Stun Points can be set. Hit them first", ctx
    )
    if (beyond_sp and is_at_floor(body, ctx)) or ("hold" in changes and ctx.host.dying):
        raise Refused(f"{HOST_DYING} There is no hold, and nothing but Stun Points to set at 0 HP.")
    if changes.keys() & {"stable", "hold"} and not can_decline(body, ctx):
        raise Refused(f"{ctx.name} is in a band with no decline to stop. Lower their HP first.")
    edits.tell_changes(fields, changes, ctx)
    return reassess(_edited(body, changes, ctx), ctx)


@action("revive", "Overrule the death", edits.REVIVE_FIELDS)
def revive(body: Body, order: ActionInput, ctx: Context) -> Body:
    hp = edits.revived_hp(body, order, body.max_hp, ctx, (dead_at(ctx), "Body (body)"))
    ctx.tell("revived", "Alive again", edits.GM_EDIT, hp=(body.hp, hp))
    return reassess(Body(hp, body.max_hp, stabilised=True, stun=body.stun), ctx)


def editable(view: View) -> dict[str, str]:
    body, day = view.state, view.state.day
    return {
        "sp": str(body.sp),
        "stable": edits.yes_or_no(body.stabilised),
        "hold": str(-(-(body.hold or 0) // MINUTE)),
        "first-aid": edits.yes_or_no(body.aided),
        "medicine": "owed" if day.medicine_owed else "spent" if day.medicine_tried else "untried",
        "left-bed": edits.yes_or_no(is_out_of_bed(day, view)),
    }


def _edited(body: Body, changes: FieldValues, ctx: Context) -> Body:
    if "sp" in changes:
        lost = body.max_hp - whole_number("Stun Points", changes["sp"], most=body.max_hp)
        body = evolve(body, stun=evolve(body.stun, lost=lost) if lost else Stun())
    if "stable" in changes:
        body = evolve(body, stabilised=changes["stable"] == "yes", hold=None)
    if "hold" in changes:
        seconds = int(changes["hold"]) * MINUTE
        body = evolve(body, hold=seconds or None, stabilised=body.stabilised or seconds > 0)
    if "first-aid" in changes:
        body = evolve(body, aided=changes["first-aid"] == "yes")
    if medicine := changes.get("medicine"):
        owed = band_of(body, ctx).medicine if medicine == "owed" else None
        body = evolve(body, day=evolve(body.day, medicine_tried=medicine != "untried", medicine_owed=owed))
    if "left-bed" in changes:
        body = evolve(body, day=evolve(body.day, left_bed=changes["left-bed"] == "yes", seconds_up=0))
    return body
