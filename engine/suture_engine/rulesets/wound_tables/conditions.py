"""Conditions that come and go with turns: coins, chances and save cycles."""

from attrs import evolve

from suture_engine.core.checks import Check, Modifier
from suture_engine.core.dice import Dice
from suture_engine.core.events import Reason
from suture_engine.core.names import label

from . import chances, penalties, wording
from .state import UNCONSCIOUS, Body, Context, Wound
from .tables import Cycle, Lasts


def roll_for_turn(body: Body, wound: Wound, ctx: Context) -> Body:
    rule = wound.row.each_turn
    if not rule:
        return body
    struck, step = chances.chance(wound.name, rule.percent, ctx)
    steps = () if rule.percent == 100 else (step,)
    cleared = body.with_wound(evolve(wound, rolled=None))
    if struck:
        condition, rolled = chances.one_of(f"{wound.name} condition", rule.conditions, ctx)
        if condition == "stunned" and ctx.is_immune("no-stun", "cannot be stunned"):
            return cleared
        assumption = "It lasts until the next roll." if rule.lasts is Lasts.NEXT_ROLL else None
        ctx.tell("condition", wording.conditions([condition]), Reason(wound.name, steps + rolled, assumption))
        if rule.lasts is Lasts.UNTIL_LIFTED:
            return cleared.with_mark(condition)
        return body.with_wound(evolve(wound, rolled=condition))
    if wound.rolled and wound.rolled not in cleared.conditions:
        ctx.tell("condition-ends", f"No longer {label(wound.rolled)}", Reason(wound.name, steps))
    return cleared


def _lapses(wound: Wound) -> bool:
    return bool(wound.rolled and wound.row.each_turn and wound.row.each_turn.lasts is Lasts.TURN)


def awaits_end_of_turn(wound: Wound) -> bool:
    return _lapses(wound) or bool(wound.row.cycle and not wound.gripped)


def end_turn(wound: Wound, ctx: Context, assumption: str | None = None) -> Wound:
    if _lapses(wound):
        wound = evolve(wound, rolled=None)
    if (cycle := wound.row.cycle) and not wound.gripped:
        step = f"It sets in as each turn ends. A DC {cycle.dc} {cycle.save.label} lifts it for a turn."
        ctx.tell("cycle", wording.conditions(cycle.conditions), Reason(wound.name, (step,), assumption))
        wound = evolve(wound, gripped=True)
    return wound


def save(body: Body, wound: Wound, ctx: Context, total: int | None = None) -> Body:
    cycle = wound.row.cycle
    if not cycle or not wound.gripped:
        return body
    check, reason = _saving_throw(body, wound, cycle, total, ctx)
    if not check.passed:
        ctx.tell("save-failed", f"Fails the save against {wound.name}", reason)
        return body
    ctx.tell("saved", f"Shakes off {wound.name} for a turn", reason)
    return note_waking(body.with_wound(evolve(wound, gripped=False, seconds_into_round=0)))


def note_waking(body: Body) -> Body:
    return body if UNCONSCIOUS in body.conditions else evolve(body, seconds_unconscious=0)


def _saving_throw(
    body: Body, wound: Wound, cycle: Cycle, total: int | None, ctx: Context
) -> tuple[Check, Reason]:
    house, held, rule = ctx.tables.house, penalties.on_rolls(body), f"save against {wound.name}"
    die, kinds = Dice(1, house.save_die), set(house.save_rolls.get(cycle.save, ()))
    if total is not None:
        given = ctx.check(rule, die, cycle.dc, (), total)
        return given, Reason(wound.name, (str(given),))

    steps, assumptions = [], []
    faces = ctx.roll(rule, Dice(2 if kinds & set(held.disadvantage) else 1, die.sides))
    if len(faces) > 1:
        steps.append(f"Disadvantage: {faces[0]} and {faces[1]}.")
        assumptions.append("Disadvantage is the worse of two dice.")
    modifiers = [
        Modifier(cycle.save.label, ctx.stats[cycle.save]),
        Modifier("wounds", sum(held.modifiers.get(kind, 0) for kind in kinds)),
    ]
    if kinds & set(held.fate_die):
        if house.fate_die:
            fate = ctx.roll_formula("Fate Die", house.fate_die)
            modifiers.append(Modifier("Fate Die", -fate if house.fate_die_subtracts else fate))
            assumptions.append(f"A Fate Die is {house.fate_die}.")
        else:
            steps.append("A Fate Die applies, and is not in this total.")
    face = min(faces)
    check = Check(die, (face,), tuple(modifiers), face + sum(m.value for m in modifiers), cycle.dc)
    return check, Reason(wound.name, (*steps, str(check)), " ".join(assumptions) or None)
