"""The chart's buttons: what happens in play and Foundry does not report, and then the GM's edits.

Edits roll nothing and pass over immunities. `wound=N` is the number that the chart shows.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any, TypeVar

from suture_engine.model.vocabulary import FORCE, whole_number
from suture_engine.rules import Audience, Field, HostRules, Refused, because, count, evolve, label
from suture_engine.rules.contract import Action, ActionInput
from suture_engine.rules.edits import (
    REVIVE_FIELDS,
    chosen,
    refuse_if,
    refuse_if_dead,
    require_able,
    revived_hp,
    tell_edit,
)
from suture_engine.rules.hit_points import bearable
from suture_engine.rules.periods import TimeSpent

from .health import add_loss, dead_at, die, dying_at, reassess, reconcile, save
from .hits import embed
from .illness import RULE, complex_action_dl, forget, incubate, recover
from .own_wounds import inflict
from .penalties import bar_to_moving, hindrance, wound_penalty
from .state import Bleed, Body, Context, Flow, Illness, Loss, Scar, Wound
from .strain import FRAIL, strain
from .tables import Return, Tables, condition_fields, embedded_fields, part_field, span
from .treatments import stabilise_if_treated
from .work import break_off, reopen

# Each status that the GM can simply set, with the field of `Body` that holds it.
FLAGS = {"prone": "prone", "unconscious": "fainted", "exhausted": "exhausted", "infected": "infected"}

RATE, STAGE = Field.number("rate", "HP a round", 1), Field.number("stage", "Stage")
FLOW = Field.choice("state", "State", (Flow.OPEN.value, Flow.CLOTTED.value, Flow.STITCHED.value))
POINTS = Field.number("points", "Points", required=True)
STATUS = Field.choice("status", "Status", (*FLAGS, "dying", "dead"), required=True)

V = TypeVar("V")

action = Action[Body, Tables].declare


def _remover(id: str, field: str, what: str) -> Action[Body, Tables]:
    """The action that takes one numbered thing out of a field of `Body`."""

    @action(id, "Remove")
    def remove(body: Body, order: ActionInput, ctx: Context) -> Body:
        things = getattr(body, field)
        gone = chosen({thing.id: thing for thing in things}, what, order, ctx)
        left: dict[str, Any] = {field: tuple(thing for thing in things if thing != gone)}
        return _edited(evolve(body, **left), f"{what.capitalize()} {gone.id} removed", ctx)

    return remove


def _wound_fields(tables: Tables, _: HostRules, *, required: bool = False) -> tuple[Field, ...]:
    return part_field(tables, required=required), Field.number("marks", "Marks", 1, len(tables.wounds.names))


def _affliction_fields(tables: Tables, _: HostRules) -> tuple[Field, ...]:
    return Field.choice("affliction", "Disease or poison", tables.afflictions, required=True), STAGE


@action("stand", "Stand up", [FORCE])
def stand(body: Body, order: ActionInput, ctx: Context) -> Body:
    refuse_if_dead(body.dead, ctx)
    refuse_if(not body.prone, "is not prone", ctx)
    require_able(bar_to_moving(ctx), "stand", order, ctx)
    ctx.tell("stood", "Stands up", because("Stun", "Prone lasts until the character stands."))
    return evolve(body, prone=False)


@action("release-pressure", "Let go")
def release_pressure(body: Body, order: ActionInput, ctx: Context) -> Body:
    for bleed in body.bleeds_that_are(Flow.HELD):
        if order.wound in (None, bleed.id):
            return reopen(body, bleed, "The healer let go.", ctx)
    which = "a bleed" if order.wound is None else f"bleed {order.wound}"
    raise Refused(f"Nobody is holding {which} on {ctx.name}.")


@action("move", "Walked a round")
def move(body: Body, _: ActionInput, ctx: Context) -> Body:
    """A round of light walking or of being carried, which stitches bear and a clot may not."""
    refuse_if_dead(body.dead, ctx)
    return strain(_restless(body, ctx), FRAIL, ctx)


@action("exert", "Exerted a round", [FORCE])
def exert(body: Body, order: ActionInput, ctx: Context) -> Body:
    """A round of anything more than light walking."""
    refuse_if_dead(body.dead, ctx)
    require_able(bar_to_moving(ctx), "exert themselves", order, ctx)
    return strain(_restless(body, ctx), (*FRAIL, Flow.STITCHED), ctx)


@action("interrupt", "Break off")
def interrupt(body: Body, _: ActionInput, ctx: Context) -> Body:
    if not body.work:
        raise Refused(f"Nobody is treating {ctx.name}.")
    return break_off(body, body.work, "The healer broke off.", ctx)


@action("complex-action", "Tries a complex action", [FORCE])
def complex_action(body: Body, order: ActionInput, ctx: Context) -> Body:
    dl = complex_action_dl(body)
    if dl is None or body.dead:
        raise Refused(f"{ctx.name} has no check to make for a complex action.")
    require_able(hindrance(ctx), "try a complex action", order, ctx)
    wounds = wound_penalty(body, ctx.tables)
    check = save("manage a complex action", "discipline", dl, body, ctx, wounds, is_action=True)
    text = "Manages a complex action" if check.passed else "Cannot manage a complex action"
    ctx.tell("complex-action", text, because(RULE, check))
    return body


@action("add-bleed", "Add a bleed", lambda tables, _: [RATE, part_field(tables)])
def add_bleed(body: Body, order: ActionInput, ctx: Context) -> Body:
    rate, part = int(order.options.get("rate", 1)), order.options.get("at")
    bleed = Bleed(ctx.new_wound_number(), rate, "GM's ruling", part=part)
    return _edited(body.with_bleed(bleed), f"Bleed {bleed.id} added: {bleed.rate} a round", ctx)


@action("edit-bleed", "Edit", [RATE, FLOW])
def edit_bleed(body: Body, order: ActionInput, ctx: Context) -> Body:
    bleed = chosen({bleed.id: bleed for bleed in body.bleeds}, "bleed", order, ctx)
    bleed = evolve(bleed, rate=int(order.options.get("rate", bleed.rate)))
    if (flow := Flow(order.options.get("state", bleed.flow))) is not bleed.flow:
        bleed = bleed.become(flow)
    return _edited(body.with_bleed(bleed), f"Bleed {bleed.id} set to {bleed.rate} a round, {flow}", ctx)


remove_bleed = _remover("remove-bleed", "bleeds", "bleed")


@action("add-wound", "Add a wound", partial(_wound_fields, required=True))
def add_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    return _set_wound(body, Wound(ctx.new_wound_number(), order.options["at"], 1), order, ctx)


@action("edit-wound", "Edit", _wound_fields)
def edit_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    return _set_wound(body, chosen({each.id: each for each in body.wounds}, "wound", order, ctx), order, ctx)


remove_wound = _remover("remove-wound", "wounds", "wound")


@action("add-scar", "Add a scar", lambda tables, _: [part_field(tables, required=True)])
def add_scar(body: Body, order: ActionInput, ctx: Context) -> Body:
    scar = Scar(ctx.new_wound_number(), order.options["at"])
    return _edited(evolve(body, scars=(*body.scars, scar)), f"Scar added, {label(scar.part)}", ctx)


remove_scar = _remover("remove-scar", "scars", "scar")


def _table_fields(tables: Tables, _: HostRules) -> tuple[Field, ...]:
    return Field.choice("table", "Table", tables.wound_tables, required=True), Field.number("row", "Row", 1)


@action("roll-wound", "Roll on a wound table", _table_fields)
def roll_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    """The one edit that rolls, unless it is given the row."""
    refuse_if_dead(body.dead, ctx)
    id, row = order.options["table"], order.options.get("row")
    roll = whole_number("Row", row, 1, ctx.tables.wound_tables[id].die) if row else None
    return inflict(body, id, roll, "Added by the GM.", ctx)


remove_rolled_wound = _remover("remove-rolled-wound", "rolled_wounds", "rolled wound")


def _object_fields(tables: Tables, _: HostRules) -> tuple[Field, ...]:
    return *embedded_fields(tables, required=True), part_field(tables)


@action("add-embedded", "Add an embedded object", _object_fields)
def add_embedded(body: Body, order: ActionInput, ctx: Context) -> Body:
    """Embed an object. With a bleed's number it sits in that bleed, in place of any object that was there."""
    if order.wound is None:
        return embed(body, ctx.new_wound_number(), order.options.get("at"), order.options, ctx)
    bleed = chosen({bleed.id: bleed for bleed in body.bleeds}, "bleed", order, ctx)
    others = tuple(item for item in body.embedded if item.id != bleed.id)
    return embed(evolve(body, embedded=others), bleed.id, bleed.part, order.options, ctx)


remove_embedded = _remover("remove-embedded", "embedded", "embedded object")


@action("edit-stun", "Set stun", [POINTS])
def edit_stun(body: Body, order: ActionInput, ctx: Context) -> Body:
    stun = int(order.options["points"])
    body = evolve(body, stun=stun, stun_this_turn=min(stun, body.stun_this_turn), stun_seconds=0)
    return _edited(body, f"Stun set to {stun}", ctx)


@action("remove-stun", "Remove")
def remove_stun(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if(not body.stun, "has no stun", ctx)
    return _edited(evolve(body, stun=0, stun_this_turn=0, stun_seconds=0), "Stun removed", ctx)


@action("edit-blood-loss", "Set blood loss", [POINTS])
def edit_blood_loss(body: Body, order: ActionInput, ctx: Context) -> Body:
    """Moves missing HP between injury and blood loss."""
    points, most = int(order.options["points"]), body.injury + body.blood_loss
    refuse_if(points > most, f"has only {most} HP of injury and blood loss. Lower the HP first", ctx)
    return _edited(evolve(body, blood_loss=points), f"Blood loss set to {points}", ctx)


@action("add-status", "Add a status", [STATUS])
def add_status(body: Body, order: ActionInput, ctx: Context) -> Body:
    status = order.options["status"]
    refuse_if(_has(body, status), f"is already {status}", ctx)
    if status == "dying" and ctx.host.dying:
        raise Refused("The game system's own dying rules apply. Mark it on the sheet.")
    if status == "dying" and (body.dead or body.hp > dying_at(ctx)):
        raise Refused(f"Only the living at {dying_at(ctx)} HP or less can be dying. Set the HP instead.")
    if status in FLAGS:
        body = _flagged(body, status, True)
    else:
        body = die(body) if status == "dead" else evolve(body, stabilised=False)
    return _edited(body, f"Marked {status}", ctx, _audience(status))


@action("remove-status", "Remove a status", [STATUS])
def remove_status(body: Body, order: ActionInput, ctx: Context) -> Body:
    return _lift(body, order.options["status"], ctx)


@action("remove-exhaustion", "Remove")
def remove_exhaustion(body: Body, _: ActionInput, ctx: Context) -> Body:
    return _lift(body, "exhausted", ctx)


@action("revive", "Overrule the death", REVIVE_FIELDS)
def revive(body: Body, order: ActionInput, ctx: Context) -> Body:
    hp = revived_hp(body, order, body.max_hp, ctx, (dead_at(ctx), "Constitution (con)"))
    return _edited(evolve(body, dead=False, hp=hp), "Alive again", ctx, Audience.TABLE)


@action("add-affliction", "Add a disease or poison", _affliction_fields)
def add_affliction(body: Body, order: ActionInput, ctx: Context) -> Body:
    """Give an affliction with no attack roll. It also answers an infected wound."""
    illness = incubate(body, order.options["affliction"], ctx)
    refuse_if(any(other.id == illness.id for other in body.illnesses), f"already has {illness.title}", ctx)
    return _set_course(evolve(body, infected=False), illness, order, ctx)


@action("edit-affliction", "Edit", [STAGE, Field.number("recoveries", "Recoveries")])
def edit_affliction(body: Body, order: ActionInput, ctx: Context) -> Body:
    return _set_course(body, _illness(body, order, ctx), order, ctx)


@action("name-affliction", "Name it to the table")
def name_affliction(body: Body, order: ActionInput, ctx: Context) -> Body:
    illness = _illness(body, order, ctx)
    if illness.named:
        raise Refused(f"The table already knows of {illness.title}.")
    ctx.tell("named", f"Has {illness.title}", because(RULE, "The GM has named it."))
    return body.with_illness(evolve(illness, named=True))


@action("cure-affliction", "Cure")
def cure_affliction(body: Body, order: ActionInput, ctx: Context) -> Body:
    """A spell or antidote that ends it. The recovery stage still follows."""
    return recover(body, _illness(body, order, ctx), ctx)


@action("remove-affliction", "Remove")
def remove_affliction(body: Body, order: ActionInput, ctx: Context) -> Body:
    illness = _illness(body, order, ctx)
    return _edited(forget(body, illness, Return.SLEEP, ctx), f"{illness.title} removed", ctx, Audience.SECRET)


@action("set-conditions", "Conditions", lambda tables, _: condition_fields(tables))
def set_conditions(body: Body, order: ActionInput, ctx: Context) -> Body:
    illness = evolve(_illness(body, order, ctx), conditions=tuple(sorted(order.options)))
    text = f"For the next roll of {illness.title}: {', '.join(map(label, illness.conditions)) or 'nothing'}"
    return _edited(body.with_illness(illness), text, ctx, Audience.SECRET)


@action("add-fatigue", "Add Fatigue", [Field.number("points", "Points", 1, required=True)])
def add_fatigue(body: Body, order: ActionInput, ctx: Context) -> Body:
    points = bearable(int(order.options["points"]), body, ctx)
    if not points:
        raise Refused(f"Fatigue is lost HP, and {ctx.name} has none left. Heal them first.")
    body = evolve(add_loss(body, Loss(points, True, Return.SLEEP)), stabilised=False)
    return _edited(body, f"{points} Fatigue added", ctx)


@action("remove-loss", "Remove")
def remove_loss(body: Body, order: ActionInput, ctx: Context) -> Body:
    """Remove some Fatigue or wasting, and give its HP back."""
    index, loss = _listed(enumerate(body.losses), "Fatigue or wasting", order, ctx)
    body = evolve(body, hp=body.hp + loss.points, losses=body.losses[:index] + body.losses[index + 1 :])
    return _edited(body, f"{loss.points} {'Fatigue' if loss.is_fatigue else 'wasting'} removed", ctx)


@action("remove-after-effect", "Remove")
def remove_after_effect(body: Body, order: ActionInput, ctx: Context) -> Body:
    effect = _listed(body.after_effects, "after-effect", order, ctx)
    others = tuple(other for other in body.after_effects if other != effect)
    return _edited(evolve(body, after_effects=others), "After-effect removed", ctx)


@action("edit-counter", "Edit", [POINTS])
def edit_counter(body: Body, order: ActionInput, ctx: Context) -> Body:
    name, points = _listed(body.counters, "counter", order, ctx), int(order.options["points"])
    counters = {key: value for key, value in {**body.counters, name: points}.items() if value}
    return _edited(evolve(body, counters=counters), f"{label(name).capitalize()} set to {points}", ctx)


def _restless(body: Body, ctx: Context) -> Body:
    return break_off(body, body.work, "The patient has to keep still.", ctx)


def _edited(body: Body, text: str, ctx: Context, audience: Audience = Audience.GM) -> Body:
    """Tell of an edit, and draw what follows from it."""
    hp = (ctx.state.hp, body.hp) if body.hp != ctx.state.hp else None
    tell_edit(text, ctx, audience, hp)
    return reassess(stabilise_if_treated(reconcile(body), ctx), ctx)


def _set_wound(body: Body, wound: Wound, order: ActionInput, ctx: Context) -> Body:
    part, marks = order.options.get("at", wound.part), int(order.options.get("marks", wound.marks))
    text = f"Wound {wound.id} set to {count(marks, 'mark')}, {label(part)}"
    return _edited(body.with_wound(evolve(wound, part=part, marks=marks)), text, ctx)


def _lift(body: Body, status: str, ctx: Context) -> Body:
    refuse_if(not _has(body, status), f"is not {status}", ctx)
    if status == "dead":
        return revive(body, ActionInput(None, {}), ctx)
    body = _flagged(body, status, False) if status in FLAGS else evolve(body, shock=None, stabilised=True)
    if status == "unconscious":
        body = evolve(body, illnesses=tuple(evolve(each, knocked_out=False) for each in body.illnesses))
    return _edited(body, f"No longer {status}", ctx, _audience(status))


def _has(body: Body, status: str) -> bool:
    return bool(body.shock if status == "dying" else getattr(body, status))


def _flagged(body: Body, status: str, value: bool) -> Body:
    change: dict[str, Any] = {FLAGS[status]: value}
    return evolve(body, **change)


def _audience(status: str) -> Audience:
    return Audience.SECRET if status == "infected" else Audience.GM


def _set_course(body: Body, illness: Illness, order: ActionInput, ctx: Context) -> Body:
    """Set an illness's stage and recoveries. A stage set by hand takes no toll until the next roll."""
    ailment, stage = illness.ailment, int(order.options.get("stage", illness.stage))
    recoveries = int(order.options.get("recoveries", illness.recoveries))
    if stage > len(ailment.stages):
        raise Refused(f"{illness.title} has only {count(len(ailment.stages), 'stage')}.")
    if recoveries > illness.recoveries and recoveries >= ailment.recoveries:
        raise Refused(f"{ailment.recoveries} recoveries end {illness.title}. Cure it instead.")
    if stage != illness.stage:
        wait = span(ailment.interval if stage else ailment.onset, ctx.tables.house.round_seconds)
        illness = evolve(
            illness, stage=stage, seconds_left=wait, spent=TimeSpent(), in_remission=False, knocked_out=False
        )
    body = body.with_illness(evolve(illness, recoveries=recoveries))
    return _edited(body, f"{illness.title} set to stage {stage}", ctx, Audience.SECRET)


def _illness(body: Body, order: ActionInput, ctx: Context) -> Illness:
    return _pick({illness.number: illness for illness in body.illnesses}, "affliction", order, ctx)


def _listed(things: Iterable[V], what: str, order: ActionInput, ctx: Context) -> V:
    return _pick(dict(enumerate(things, start=1)), what, order, ctx)


def _pick(things: dict[int, V], what: str, order: ActionInput, ctx: Context) -> V:
    """The one that `wound=N` names, or the only one."""
    refuse_if(not things, f"has no {what}", ctx)
    if order.wound is None and len(things) == 1:
        return next(iter(things.values()))
    return chosen(things, what, order, ctx)
