"""What a potion or spell does. As printed it mends injury alone, and the `magic` table lets it do more."""

from suture_engine.rules import because, capital, evolve
from suture_engine.rules.contract import Healing
from suture_engine.rules.hit_points import AT_MAXIMUM
from suture_engine.rules.rolled_wounds import names_a_remedy

from . import own_wounds
from .health import after_gain, dying_at, hindered, mend, stabilise
from .illness import recover
from .state import Body, Context, Task
from .tables import OWN_RULE, AfterStage, Kind, title

CURES = because(OWN_RULE, "A restoring spell or an antidote cures, and leaves no after-effects.")


def heal(body: Body, healing: Healing, ctx: Context) -> Body:
    # The cure comes first, since a sickness may hinder the rest.
    cured = [kind for kind in Kind if f"cures-{kind}" in healing.options]
    sick = body
    for kind in cured:
        body = _cure(body, kind, ctx)
    if cured and body is sick:
        # As secret as the cure of one that never showed, so that players cannot tell the two apart.
        ctx.tell_secretly("no-effect", f"Has no {' or '.join(cured)} to cure", CURES)
    body = own_wounds.cure(body, healing, ctx)
    return body if (cured or names_a_remedy(healing)) and not healing.amount else _restore(body, healing, ctx)


def _cure(body: Body, kind: Kind, ctx: Context) -> Body:
    """Unlike a recovery, it leaves nothing behind: some after-effects are worse than a first stage."""
    illnesses = [each for each in body.illnesses if each.ailment.kind is kind]
    titles = {title(id, each) for id, each in ctx.tables.afflictions.items() if each.kind is kind}
    lingering = [each for each in body.after_effects if each.source in titles]
    if lingering:
        ctx.tell("after-effect-ends", "The after-effects end", CURES)
        body = evolve(body, after_effects=tuple(each for each in body.after_effects if each not in lingering))
    for illness in illnesses:
        # What it took becomes plain injury, which healing reaches.
        body = evolve(body, losses=tuple(loss for loss in body.losses if loss.source != illness.id))
        body = recover(body, illness, ctx, after=AfterStage())
    return body


def _close_bleeds(body: Body, ctx: Context) -> Body:
    for bleed in body.bleeds:
        ctx.tell(
            "closed",
            f"{capital(bleed.named(ctx.state))} closes",
            because(OWN_RULE, "Healing magic closes every bleed."),
        )
    return evolve(body, bleeds=(), work=tuple(work for work in body.work if work.task is not Task.STITCH))


def _restore(body: Body, healing: Healing, ctx: Context) -> Body:
    magic, table = "magic" in healing.options, ctx.tables.magic
    amount, steps = hindered(healing.amount, body, magic=magic)
    cures_blood_loss = "blood" in healing.options or (magic and table.restores_blood)
    injury = min(amount, body.injury)
    blood = min(amount - injury, body.blood_loss) if cures_blood_loss else 0
    healed = mend(body, injury, blood)

    steps.append(f"{amount} healing mends {injury} injury" + (f" and {blood} blood loss." if blood else "."))
    if blood and "blood" not in healing.options:
        steps.append(f"{OWN_RULE}: healing magic restores lost blood.")
    if injury + blood < amount:
        if healed.blood_loss and table.restores_blood:
            steps.append("Lost blood returns only with rest or with magic.")
        elif healed.blood_loss:
            steps.append(
                "Lost blood returns only with rest, or with an effect that says it cures blood loss."
            )
        if healed.losses:
            steps.append("Healing does not reach Fatigue, nor what a sickness has wasted.")
        if healed.hp >= healed.max_hp:
            steps.append(AT_MAXIMUM)
    ctx.tell("healed", f"Heals {injury + blood}", because("Healing", *steps), hp=(body.hp, healed.hp))

    if magic and healing.amount and table.closes_bleeds:
        healed = _close_bleeds(healed, ctx)
    if magic and healed.shock and healed.hp <= dying_at(ctx):
        if healed.bleeding:
            reason = because("Dying", "Nobody can be stabilised while they bleed, even by magic.")
            ctx.tell("not-stabilised", "Still dying: the bleeding must be stopped", reason)
        else:
            healed = stabilise(healed, because("Dying", "Magical healing stabilises the dying."), ctx)
    return after_gain(healed, ctx)
