"""Potions, herbs and spells."""

from attrs import evolve

from suture_engine.core.events import Reason
from suture_engine.core.ruleset import Healing

from .state import Body, Context
from .thresholds import after_gain, dying_at, stabilise


def heal(body: Body, healing: Healing, ctx: Context) -> Body:
    injury = min(healing.amount, body.injury)
    blood = min(healing.amount - injury, body.blood_loss) if "blood" in healing.options else 0
    healed = evolve(body, hp=body.hp + injury + blood, blood_loss=body.blood_loss - blood)

    steps = [
        f"{healing.amount} healing mends {injury} injury" + (f" and {blood} blood loss." if blood else ".")
    ]
    if injury + blood < healing.amount:
        blocked = "Lost blood returns only with rest, or with an effect that says it cures blood loss."
        steps.append(blocked if healed.blood_loss else "HP cannot rise above its maximum.")
    ctx.tell("healed", f"Heals {injury + blood}", Reason("Healing", tuple(steps)), hp=(body.hp, healed.hp))

    if "magic" in healing.options and healed.shock and healed.hp <= dying_at(ctx):
        steps = ["Magical healing stabilises the dying."]
        if healed.bleeding:
            steps.append("The open bleed will start the dying again.")
        healed = stabilise(healed, Reason("Dying", tuple(steps)), ctx)
    return after_gain(healed, ctx)
