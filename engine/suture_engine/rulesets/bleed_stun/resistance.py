"""The attack of a disease or poison on someone's Defense (rulebook: Infection, Modifiers)."""

from suture_engine.model.dice import Dice
from suture_engine.rules.checks import Check, Modifier
from suture_engine.rules.context import Duty
from suture_engine.rules.nursing import nurse_of

from .ailments import Ailment
from .state import Context, Illness, View

# With a space, which no condition in the tables can have.
RESTING, TIRED, HURT = "at rest", "when tired", "when hurt"


def circumstances(view: View) -> set[str]:
    """What bears on resistance just now."""
    body, present = view.state, set()
    if view.rest:
        present = {RESTING, *view.rest.conditions}
    if nurse_of(view, despite=Duty.BUSY):
        present.update(view.tables.house.nursing_conditions)
    if body.fatigue or body.exhausted:
        present.add(TIRED)
    if body.wounds or body.blood_loss or body.bleeding:
        present.add(HURT)
    return present


def modifiers(illness: Illness, view: View) -> list[Modifier]:
    """For a progression roll: what held for most of the interval, and what the GM has ticked for it.

    Before any of the interval has passed, what holds now. The attack on exposure meets the bare Defense.
    """
    table, house = view.tables.resistance, view.tables.house
    held = {*illness.conditions, *(illness.spent.mostly if illness.spent.total else circumstances(view))}
    found = {RESTING: Modifier("resting", table.resting)}
    for id, condition in table.conditions.items():
        found[id] = Modifier(condition.label.lower(), condition.bonus + illness.ailment.resistance.get(id, 0))
    found[TIRED] = Modifier("Fatigue or exhaustion", house.resistance_when_tired)
    found[HURT] = Modifier("wounds or blood loss", house.resistance_when_hurt)
    return [modifier for name, modifier in found.items() if name in held and modifier.value]


def defense(ailment: Ailment, changes: list[Modifier], view: View) -> int:
    return view.stats[f"{ailment.kind}-defense"] + sum(change.value for change in changes)


def attack(
    rule: str, ailment: Ailment, changes: list[Modifier], ctx: Context, total: int | None = None
) -> tuple[Check, tuple[str, ...]]:
    """The attack passes when the sickness wins. It comes with its arithmetic."""
    die, target = Dice(1, ctx.tables.resistance.attack_die), defense(ailment, changes, ctx)
    check = ctx.check(rule, die, target, (Modifier("Severity", ailment.severity),), total)
    terms = " ".join([f"{ailment.kind.title()} Defense {defense(ailment, [], ctx)}", *map(str, changes)])
    return check, (f"{terms} = {target}." if changes else f"{terms}.", f"Its attack: {check}")
