"""Conditions that come and go with turns: coins, chances and save cycles."""

from suture_engine.rules import because, evolve, label

from . import rolls, wording
from .health import bar_to_standing
from .rolls import saving_throw
from .state import PRONE, UNCONSCIOUS, Body, Context, View, Wound
from .tables import Lasts

ASSUMED_DURATIONS = {
    Lasts.NEXT_ROLL: "It lasts until the next roll.",
    Lasts.UNTIL_LIFTED: "It lasts until it is lifted.",
}


def roll_for_turn(body: Body, wound: Wound, ctx: Context) -> Body:
    rule = wound.row.each_turn
    if not rule:
        return body
    struck, step = rolls.chance(wound.name, rule.percent, ctx)
    steps = () if rule.percent == 100 else (step,)
    cleared = body.with_wound(evolve(wound, rolled=None))
    if struck:
        condition, rolled = rolls.one_of(f"{wound.name} condition", rule.conditions, ctx)
        if ctx.is_immune_to(condition):
            return cleared
        reason = because(wound.name, *steps, *rolled, assumption=ASSUMED_DURATIONS.get(rule.lasts))
        ctx.tell("condition", wording.conditions([condition]), reason)
        if rule.lasts is Lasts.UNTIL_LIFTED:
            return cleared.with_condition(condition)
        return body.with_wound(evolve(wound, rolled=condition))
    if wound.rolled and wound.rolled not in cleared.conditions:
        ctx.tell("condition-ends", f"No longer {label(wound.rolled)}", because(wound.name, *steps))
    return cleared


def is_about_to_stand(body: Body, view: View) -> bool:
    wants_to = PRONE in body.marks and view.tables.house.prone_stand_by_themselves
    return wants_to and not bar_to_standing(view.with_state(body))


def stand_if_able(body: Body, ctx: Context) -> Body:
    if not is_about_to_stand(body, ctx):
        return body
    reason = because("Prone", assumption="Outside combat, whoever is able to stand gets up.")
    ctx.tell("stood", "Stands up", reason)
    return evolve(body, marks=tuple(each for each in body.marks if each != PRONE))


def _wears_off(wound: Wound) -> bool:
    return bool(wound.rolled and wound.row.each_turn and wound.row.each_turn.lasts is Lasts.TURN)


def awaits_end_of_turn(wound: Wound) -> bool:
    return _wears_off(wound) or bool(wound.row.cycle and not wound.gripped)


def end_turn(wound: Wound, ctx: Context, assumption: str | None = None) -> Wound:
    if _wears_off(wound):
        wound = evolve(wound, rolled=None)
    if (cycle := wound.row.cycle) and not wound.gripped:
        step = f"It sets in as each turn ends. A DC {cycle.dc} {cycle.save.label} lifts it for a turn."
        reason = because(wound.name, step, assumption=assumption)
        ctx.tell("cycle", wording.conditions(cycle.conditions), reason)
        wound = evolve(wound, gripped=True)
    return wound


def save(body: Body, wound: Wound, ctx: Context, total: int | None = None) -> Body:
    cycle = wound.row.cycle
    if not cycle or not wound.gripped:
        return body
    check, reason = saving_throw(body, wound, cycle, total, ctx)
    if not check.passed:
        ctx.tell("save-failed", f"Fails the save against {wound.name}", reason)
        return body
    ctx.tell("saved", f"Shakes off {wound.name} for a turn", reason)
    return note_waking(body.with_wound(evolve(wound, gripped=False, seconds_into_round=0)))


def note_waking(body: Body) -> Body:
    return body if UNCONSCIOUS in body.conditions else evolve(body, seconds_unconscious=0)
