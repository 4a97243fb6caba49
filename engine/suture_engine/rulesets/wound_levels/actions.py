"""The chart's buttons: what people do about continuous damage, and then the GM's edits.

Edits roll nothing and ignore capacity.
"""

from collections.abc import Callable

from attrs import frozen

from suture_engine.rules import Audience, Field, FieldValues, Refused, because, count, evolve
from suture_engine.rules.contract import Action, ActionInput
from suture_engine.rules.edits import GM_EDIT, chosen, refuse_if, refuse_if_dead, tell_edit

from .afflictions import announce, end, renew
from .health import die, moved_to, restart_recovery, settle
from .state import Affliction, Body, Context, Faint, Regeneration, Wound, seconds_to_live, wound_name
from .tables import GRADES, MORTAL, Attack, Grade, Remedy, Tables

WOUND_FIELDS = (
    Field.choice("level", "Level", (grade.value for grade in GRADES)),
    Field.yes_or_no("stable", "Stabilised"),
    Field.yes_or_no("aided", "Lowered by first aid"),
    Field.number("turns", "Turns to live, if Mortal"),
    Field.number("penalty-dice", "Penalty dice on healing"),
)
PACE_FIELDS = Field.number("every", "Turns between tests", 1), Field.number("turns", "Turns it lasts", 1)
COURSE_FIELDS = Field.number("target", "Next target"), Field.number("tests", "Tests left", 1)

Deed = Callable[[Body, Affliction, ActionInput, Context], Body]
Fits = Callable[[Affliction], object]

action = Action[Body, Tables].declare


@frozen
class Measure(Action[Body, Tables]):
    """An action on one affliction: the one that `wound=` names, or else the oldest that it `fits`."""

    fits: Fits = lambda affliction: True


def _measure(id: str, label: str, fits: Fits, deed: Deed, *fields: Field) -> Measure:
    def perform(body: Body, order: ActionInput, ctx: Context) -> Body:
        for affliction in body.afflictions:
            if fits(affliction) and order.wound in (None, affliction.number):
                return deed(body, affliction, order, ctx)
        where = "" if order.wound is None else f" numbered {order.wound}"
        raise Refused(f"{label}: {ctx.name} has no hazard, poison or disease{where} that this fits.")

    return Measure(id, label, perform, fields, fits)


def _ending(remedy: Remedy, label: str, why: str, assumption: str | None = None) -> Measure:
    def deed(body: Body, affliction: Affliction, _: ActionInput, ctx: Context) -> Body:
        return end(body, affliction, why, ctx, assumption)

    return _measure(remedy.value, label, lambda affliction: remedy in affliction.source.ended_by, deed)


def _escape(body: Body, affliction: Affliction, _: ActionInput, ctx: Context) -> Body:
    source = affliction.source
    if not source.escape_tests:
        return end(body, affliction, "Escaping ends it.", ctx)
    target = affliction.base if source.escape_target is None else source.escape_target
    step = f"It goes on for {count(source.escape_tests, 'more test')}, against {target}."
    announce(source, "escaped", f"Escapes {source.name}", ctx, step)
    escaped = evolve(affliction, escaped=True, base=target, escalation=0, tests_left=source.escape_tests)
    return body.with_affliction(escaped)


def _help(body: Body, affliction: Affliction, order: ActionInput, ctx: Context) -> Body:
    each = ctx.tables.house.bonus_per_helper_success
    helped = affliction.helped + int(order.options.get("successes", 1))
    text, step = f"Helped: +{helped * each} on the next defense", f"Helpers' successes: {helped} × {each}."
    announce(affliction.source, "helped", text, ctx, step, assumption=f"A helper's success is worth +{each}.")
    return body.with_affliction(evolve(affliction, helped=helped))


def _again(body: Body, affliction: Affliction, order: ActionInput, ctx: Context) -> Body:
    return renew(body, affliction, order.options, ctx)


HELP = Field.number("successes", "Helper's successes", 1)
ATTACK = Field.number("attack", "New attack result", required=True)

# In the order of their buttons.
MEASURES = (
    _ending(Remedy.DOUSE, "Douse", "Water puts it out."),
    _ending(Remedy.CUT_FREE, "Cut free", "Wounding it breaks its grip."),
    _ending(Remedy.ANTIDOTE, "Antidote", "An antidote.", "Any poison may have an antidote."),
    _measure("escape", "Escape", lambda a: a.source.escape_tests is not None and not a.escaped, _escape),
    _measure("help", "Helped", lambda a: a.source.helpers, _help, HELP),
    _measure("regrip", "Re-grip", lambda a: a.source.attack is Attack.RESULT, _again, ATTACK),
    _measure("hit-again", "Hit again", lambda a: a.source.target_per_hit, _again),
    _measure("new-dose", "New dose", lambda a: a.source.ends_after_tests and a.source.is_secret, _again),
)


@action("regenerate", "Regenerate", PACE_FIELDS)
def regenerate(body: Body, order: ActionInput, ctx: Context) -> Body:
    refuse_if_dead(body.dead, ctx)
    round_seconds, every = ctx.tables.house.round_seconds, int(order.options.get("every", 1))
    ends_in = int(order.options["turns"]) * round_seconds if "turns" in order.options else None
    step = f"Detailed healing, with a survival test every {count(every, 'turn')}."
    reason = because("Regeneration", step, assumption="The GM sets the pace and duration.")
    ctx.tell("regenerating", "Regenerates", reason)
    recovery = body.recovery and evolve(body.recovery, period=0, period_nursed=0)
    return evolve(body, regeneration=Regeneration(every * round_seconds, ends_in), recovery=recovery)


@action("stop-regenerating", "End")
def stop_regenerating(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if(not body.regeneration, "is not regenerating", ctx)
    return _edited(evolve(body, regeneration=None), "Regeneration ended", ctx)


@action("stop-first-aid", "Stop")
def stop_first_aid(body: Body, order: ActionInput, ctx: Context) -> Body:
    kept = tuple(aid for aid in body.aids if order.wound not in (None, aid.wound))
    refuse_if(kept == body.aids, "is getting no such first aid", ctx)
    return _edited(evolve(body, aids=kept), "First aid stopped", ctx)


@action("add-wound", "Add a wound", WOUND_FIELDS)
def add_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    wound = _filled_in(Wound(ctx.new_wound_number(), 0), order.options, ctx)
    body = restart_recovery(body, wound.level, ctx).with_wound(wound)
    return _edited(body, f"{wound_name(wound.level, ctx.tables)} {wound.id} added", ctx)


@action("edit-wound", "Edit", WOUND_FIELDS)
def edit_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    wound = _filled_in(_named_wound(body, order, ctx), order.options, ctx)
    return _edited(body.with_wound(wound), f"{wound_name(wound.level, ctx.tables)} {wound.id} edited", ctx)


@action("remove-wound", "Remove")
def remove_wound(body: Body, order: ActionInput, ctx: Context) -> Body:
    wound = _named_wound(body, order, ctx)
    return _edited(body.without_wounds(wound.id), f"Wound {wound.id} removed", ctx)


def _edit_affliction(body: Body, affliction: Affliction, order: ActionInput, ctx: Context) -> Body:
    if "target" in order.options:
        affliction = evolve(affliction, base=int(order.options["target"]) - affliction.escalation)
    if "tests" in order.options:
        affliction = evolve(affliction, tests_left=int(order.options["tests"]))
    return _edited(body.with_affliction(affliction), f"{affliction.source.name} edited", ctx, Audience.SECRET)


def _remove_affliction(body: Body, affliction: Affliction, _: ActionInput, ctx: Context) -> Body:
    text = f"{affliction.source.name} removed"
    return _edited(body.without_affliction(affliction), text, ctx, Audience.SECRET)


edit_affliction = _measure("edit-affliction", "Edit", lambda _: True, _edit_affliction, *COURSE_FIELDS)
remove_affliction = _measure("remove-affliction", "Remove", lambda _: True, _remove_affliction)


@action("knock-out", "Knock out")
def knock_out(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if(body.dead or body.faint, f"is already {body.hindrance}", ctx)
    return _edited(evolve(body, faint=Faint((), 0)), "Unconscious until you wake them", ctx)


@action("wake", "Wake")
def wake(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if(not body.faint, "is not unconscious", ctx)
    return _edited(evolve(body, faint=None), "Woken", ctx)


@action("kill", "Mark as dead")
def kill(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if(body.dead, "is already dead", ctx)
    return die(body, GM_EDIT, ctx)


@action("revive", "Overrule the death")
def revive(body: Body, _: ActionInput, ctx: Context) -> Body:
    refuse_if(not body.dead, "is not dead", ctx)
    wounds = (evolve(moved_to(wound, min(wound.level, MORTAL - 1)), stable=True) for wound in body.wounds)
    step = "They are awake, every wound is stabilised, and a Mortal wound has become Critical."
    ctx.tell("revived", "Lives after all", GM_EDIT.plus(step))
    return settle(Body(tuple(wounds)), ctx)


def _filled_in(wound: Wound, options: FieldValues, ctx: Context) -> Wound:
    if "level" in options:
        wound = moved_to(wound, Grade(options["level"]).level)
    if "stable" in options:
        wound = evolve(wound, stable=options["stable"] == "yes")
    if "aided" in options:
        wound = evolve(wound, aided=options["aided"] == "yes")
    if "penalty-dice" in options:
        wound = evolve(wound, healing_dice=int(options["penalty-dice"]))
    if "turns" in options and wound.level == MORTAL and not ctx.state.dead:
        wound = evolve(wound, dies_in=seconds_to_live(int(options["turns"]), ctx.tables), catatonic=False)
    return wound


def _named_wound(body: Body, order: ActionInput, ctx: Context) -> Wound:
    return chosen({wound.id: wound for wound in body.wounds}, "wound", order, ctx)


def _edited(body: Body, text: str, ctx: Context, audience: Audience = Audience.GM) -> Body:
    tell_edit(text, ctx, audience)
    return settle(body, ctx)
