"""Diseases and poisons (rulebook: Infection, Incubation, Progression, Recovery, Modifiers).

An exposure is an attack on the patient's Defense. If it hits, the illness incubates at stage 0, and then
shows at stage 1. It attacks again at each interval: a hit worsens it by a stage, and enough misses end it.

Exposure and every attack are secret. The players see only symptoms, until the GM names the cause.
"""

from collections.abc import Iterator

from suture_engine.model.conditions import Condition
from suture_engine.model.dice import Dice
from suture_engine.rules import (
    Reason,
    because,
    count,
    evolve,
    label,
    say_duration,
    those_that_apply,
)
from suture_engine.rules.checks import Check, Modifier
from suture_engine.rules.context import Duty
from suture_engine.rules.contract import Exposure
from suture_engine.rules.hit_points import bearable, is_at_floor, roll_amount, take_hp
from suture_engine.rules.nursing import nurse_of
from suture_engine.rules.periods import NEVER, TimeSpent
from suture_engine.rules.speed import loss_text, speed_text

from .health import add_loss, after_loss, is_alert, save
from .penalties import describe_edge, is_shrugged_off
from .state import AfterEffect, Bleed, Body, Context, Illness, Loss, View
from .tables import AfterStage, Ailment, Kind, Return, Stage, span, title
from .treatments import stabilise_if_treated

RULE = "Poisons and disease"

# With a space, which no condition in the tables can have.
RESTING, TIRED, HURT = "at rest", "when tired", "when hurt"


def expose(body: Body, exposure: Exposure, ctx: Context) -> Body:
    id, ailment = exposure.affliction, ctx.tables.afflictions[exposure.affliction]
    name, cannot = title(id, ailment), "be poisoned" if ailment.kind is Kind.POISON else "catch a disease"
    if ctx.is_immune(f"no-{ailment.kind}", f"cannot {cannot}", secret=True):
        return body
    if any(illness.id == id for illness in body.illnesses):
        reason = because(RULE, assumption="A second exposure adds nothing.")
        ctx.tell_secretly("exposed", f"Already has {name}", reason)
        return body
    total = int(exposure.options["total"]) if "total" in exposure.options else None
    check, reason = _attack(f"{id} exposure", ailment, [], ctx, total)
    if not check.passed:
        ctx.tell_secretly("resisted", f"Resists {name}", reason)
        return body
    illness = incubate(body, id, ctx)
    text = f"Has {name}, which shows in {say_duration(illness.seconds_left)}"
    ctx.tell_secretly("infected", text, reason)
    return body.with_illness(illness)


def incubate(body: Body, id: str, view: View) -> Illness:
    ailment = view.tables.afflictions[id]
    number = max((each.number for each in body.illnesses), default=0) + 1
    return Illness(number, id, ailment, span(ailment.onset, view.tables.house.round_seconds))


def follow_tables(body: Body, view: View) -> Body:
    """Bring illnesses in line with edited tables. One whose entry is gone runs its course as it was."""
    for illness in body.illnesses:
        ailment = view.tables.afflictions.get(illness.id, illness.ailment)
        longest = span(ailment.interval if illness.stage else ailment.onset, view.tables.house.round_seconds)
        stage, left = min(illness.stage, len(ailment.stages)), min(illness.seconds_left, longest)
        body = body.with_illness(evolve(illness, ailment=ailment, stage=stage, seconds_left=left))
    return body


def as_known(body: Body) -> Body:
    """Players see symptoms, and never when the next roll comes, even of an illness that has been named."""
    felt = (each for each in body.illnesses if each.symptoms or each.knocked_out)
    return evolve(body, illnesses=tuple(evolve(each, seconds_left=NEVER) for each in felt))


def deadlines(view: View) -> Iterator[int]:
    for effect in view.state.after_effects:
        yield effect.seconds_left
    for illness in view.state.illnesses:
        if not _is_stuck(illness, view):
            yield illness.seconds_left


def run_course(body: Body, seconds: int, ctx: Context) -> Body:
    if not (body.illnesses or body.after_effects):
        return body
    body = _wear_off(body, seconds, ctx)
    for illness in body.illnesses:
        if not _is_stuck(illness, ctx):
            # `ctx` has them as they were during these seconds, before anything that fell due at their end.
            spent = illness.spent.plus(seconds, _circumstances(ctx)) if illness.stage else illness.spent
            left = illness.seconds_left - seconds
            body = body.with_illness(evolve(illness, seconds_left=left, spent=spent))
    # A round in combat can hold more than one interval, if the GM has made one that short.
    while not body.dead and (due := next((each for each in body.illnesses if each.seconds_left <= 0), None)):
        interval = span(due.ailment.interval, ctx.tables.house.round_seconds)
        due = evolve(due, seconds_left=due.seconds_left + interval)
        body = _progress(body, due, ctx) if due.stage else _enter_stage(body, evolve(due, stage=1), ctx)
    return body


def forget(body: Body, illness: Illness, returns: Return, ctx: Context) -> Body:
    """The sickness goes, with its bleed. What it took starts to come back."""
    freed = (
        evolve(loss, returns=returns) if loss.source == illness.id and not loss.returns else loss
        for loss in body.losses
    )
    body = evolve(
        body,
        illnesses=tuple(other for other in body.illnesses if other.id != illness.id),
        bleeds=tuple(bleed for bleed in body.bleeds if bleed.id != illness.bleed),
        # Wasting with no pace of its own becomes plain injury.
        losses=tuple(loss for loss in freed if loss.is_fatigue or loss.returns is not Return.SLEEP),
    )
    return stabilise_if_treated(body, ctx)


def recover(body: Body, illness: Illness, ctx: Context, after: AfterStage | None = None) -> Body:
    """`after` replaces what usually follows it."""
    after, steps, assumption = after or illness.ailment.after, ["The sickness is over."], None
    if not illness.stage:
        ctx.tell_secretly("cured", f"Is rid of {illness.title}", because(RULE, "It never showed."))
        return forget(body, illness, after.returns, ctx)
    if body.bleed(illness.bleed):
        steps.append("Its bleeding stops.")
    if after.returns is Return.SLEEP and any(loss.source == illness.id for loss in body.losses):
        assumption = "What it took now comes back with ordinary rest."
    if edge := describe_edge(after.edge):
        effect = AfterEffect(illness.title, after.edge, span(after.lasts, ctx.tables.house.round_seconds))
        steps.append(f"{', '.join(edge)} for {say_duration(effect.seconds_left)}.")
        others = (other for other in body.after_effects if other.source != effect.source)
        body = evolve(body, after_effects=(*others, effect))
    text = f"Recovers from {illness.title if illness.named else 'the sickness'}"
    wakes = illness.knocked_out and body.with_illness(evolve(illness, knocked_out=False)).can_act
    ctx.tell("cured", f"{text}, and wakes" if wakes else text, because(RULE, *steps, assumption=assumption))
    return forget(body, illness, after.returns, ctx)


def _is_stuck(illness: Illness, view: View) -> bool:
    """Whether no roll could change anything. Its next interval then waits for the Defense to change."""
    ailment, die = illness.ailment, view.tables.resistance.attack_die
    if not illness.stage or illness.in_remission or illness.conditions or illness.spent.total:
        return False
    for stage in filter(ailment.repeats, illness.symptoms):
        toll = stage.counters or (stage.costs_hp and not is_at_floor(view.state, view))
        if toll or (stage.stay_awake_dl is not None and is_alert(view.state, view)):
            return False
    needed = _defense(ailment, _resistance_modifiers(illness, view), view) - ailment.severity
    at_worst = illness.stage == len(ailment.stages)
    if ailment.needs_magic and not ailment.remits:
        return at_worst or needed > die
    streak = ailment.consecutive and illness.recoveries
    return needed <= 1 and at_worst and not streak


def _progress(body: Body, illness: Illness, ctx: Context) -> Body:
    ailment, changes = illness.ailment, _resistance_modifiers(illness, ctx.with_state(body))
    check, reason = _attack(f"{illness.id} progression", ailment, changes, ctx)
    if changes or illness.spent.seconds:
        reason = reason.plus(assumption="A modifier counts if it held for most of the interval.")
    if any(change.value < 0 for change in changes):
        reason = reason.plus(assumption="The rulebook gives no size for a penalty to resistance.")
    before, last = illness, len(ailment.stages)
    remits = ailment.remits and not check.passed
    illness = evolve(illness, conditions=(), spent=TimeSpent(), in_remission=remits)
    if check.passed:
        recoveries = 0 if ailment.consecutive else illness.recoveries
        illness = evolve(illness, stage=min(illness.stage + 1, last), recoveries=recoveries)
        outcome = f"worsens to stage {illness.stage}" if before.stage < last else "keeps its hold"
    elif ailment.needs_magic:
        outcome = "is no worse"
    else:
        illness = evolve(illness, recoveries=illness.recoveries + 1)
        outcome = f"is resisted ({illness.recoveries} of {ailment.recoveries})"
    ctx.tell_secretly("progression", f"{illness.title} {outcome}", reason)

    if not check.passed and not ailment.needs_magic and illness.recoveries >= ailment.recoveries:
        return recover(body, illness, ctx)
    if illness.stage > before.stage:
        return _enter_stage(body, illness, ctx)
    if illness.in_remission != before.in_remission:
        text = "The symptoms fade" if illness.in_remission else "The symptoms return"
        ctx.tell("remission", text, because(RULE, "Symptoms count only while they show."))
    return _take_toll(body.with_illness(illness), illness, ctx)


def _wear_off(body: Body, seconds: int, ctx: Context) -> Body:
    if not body.after_effects:
        return body
    lasting = []
    for effect in body.after_effects:
        if effect.seconds_left > seconds:
            lasting.append(evolve(effect, seconds_left=effect.seconds_left - seconds))
        else:
            reason = because(RULE, f"No more {', '.join(describe_edge(effect.edge))}.")
            ctx.tell("after-effect-ends", "The after-effects wear off", reason)
    return evolve(body, after_effects=tuple(lasting))


def describe(stage: Stage, view: View) -> list[str]:
    """What holds for as long as the stage does."""
    dl = stage.complex_action_dl
    is_capped = stage.most_speed is not None and not is_shrugged_off(stage, view)
    effects = those_that_apply(
        (stage.healing_reduction, f"Healing restores {stage.healing_reduction} less"),
        (stage.halves_magic, "Magical healing is halved"),
        (stage.keeps_fatigue, "Rest clears no Fatigue"),
        (stage.speed_loss, f"Speed −{loss_text(view, stage.speed_loss)}"),
        (stage.slowed_by_fatigue, "Speed falls by the Fatigue held"),
        (stage.halves_speed, "Half speed"),
        (is_capped, f"Speed {speed_text(view, stage.most_speed or 0)} at most"),
        (stage.most_actions is not None, f"{count(stage.most_actions or 0, 'action')} a turn at most"),
        (dl is not None, f"Complex actions need DL {dl} Discipline"),
    )
    conditions = (each.title() for each in stage.conditions if view.can_be(each))
    return [f"{text}." for text in (*conditions, *describe_edge(stage.edge), *stage.notes, *effects)]


def _enter_stage(body: Body, illness: Illness, ctx: Context) -> Body:
    """Tell of the stage that `illness` has just reached, and take its toll."""
    stage = illness.ailment.stage(illness.stage)
    text = f"{illness.title if illness.named else 'Sickens'}: {stage.name}"
    steps = describe(stage, ctx) or ["The symptoms have changed."]
    ctx.tell("symptoms", text, because(RULE, *steps))
    ctx.tell_immunities(dict.fromkeys((*stage.conditions, *[Condition.PARALYSED] * stage.paralyses)))
    if stage.bleeding and illness.bleed is None and not ctx.is_immune("no-bleed", "cannot bleed"):
        bleed = Bleed(ctx.new_wound_number(), stage.bleeding, stage.name.lower())
        reason = because(RULE, f"{stage.name} opens a bleed.", assumption="It can be stopped like any other.")
        ctx.tell("bleed", f"Bleeding {bleed.rate} a round", reason)
        body, illness = body.with_bleed(bleed), evolve(illness, bleed=bleed.id)
    return _take_toll(body.with_illness(illness), illness, ctx, entered=stage)


def _take_toll(body: Body, illness: Illness, ctx: Context, entered: Stage | None = None) -> Body:
    stages = [stage for stage in illness.symptoms if stage is entered or illness.ailment.repeats(stage)]
    hp_before = body.hp
    for stage in stages:
        body = _tally(_take_hp(body, stage, illness, ctx), stage, ctx)
    body = after_loss(body, hp_before, ctx)
    for stage in stages:
        if stage.stay_awake_dl is not None and is_alert(body, ctx):
            check = save("stay awake", "conditioning", stage.stay_awake_dl, body, ctx)
            reason = because(RULE, f"{stage.name} calls for a Conditioning check.", check)
            if check.passed:
                ctx.tell("stayed-conscious", "Stays conscious", reason)
            else:
                reason = reason.plus(assumption="They wake when the sickness is over.")
                ctx.tell("unconscious", "Falls unconscious", reason)
                body = body.with_illness(evolve(illness, knocked_out=True))
    return body


def complex_action_dl(body: Body) -> int | None:
    return max((dl for stage in body.symptoms if (dl := stage.complex_action_dl) is not None), default=None)


def _take_hp(body: Body, stage: Stage, illness: Illness, ctx: Context) -> Body:
    if is_at_floor(body, ctx):
        return body
    damage, working = roll_amount(f"{illness.id} damage", stage.damage, ctx)
    if damage := bearable(damage, body, ctx):
        reason = because(RULE, f"{stage.name} does {working} damage.")
        body = take_hp(body, damage, "sickness-loss", f"Loses {damage} to sickness", reason, ctx)
    for what, amount, toll in (
        ("fatigue", stage.fatigue, Loss(0, True, Return.SLEEP)),
        ("lasting fatigue", stage.lasting_fatigue, Loss(0, True, None, illness.id)),
        ("wasting", stage.wasting, Loss(0, False, None, illness.id)),
    ):
        points, working = roll_amount(f"{illness.id} {what}", amount, ctx)
        loss = evolve(toll, points=bearable(points, body, ctx))
        if not loss.points:
            continue
        lasts = "until a night's sleep" if loss.returns else "and nothing mends it while the sickness lasts"
        reason = because(RULE, f"{stage.name} takes {working} HP, {lasts}.")
        hp = (body.hp, body.hp - loss.points)
        if loss.is_fatigue:
            reason = reason.plus(assumption="Fatigue counts as lost HP.")
            ctx.tell("fatigue", f"Gains {loss.points} Fatigue", reason, hp=hp)
        else:
            ctx.tell("sickness-loss", f"Loses {loss.points} to sickness", reason, hp=hp)
        body = add_loss(body, loss)
    return body


def _tally(body: Body, stage: Stage, ctx: Context) -> Body:
    gains = {name: points for name, points in stage.counters.items() if points}
    if not gains:
        return body
    text = " and ".join(f"{points} {label(name)}" for name, points in gains.items())
    ctx.tell("counter", f"Gains {text}", because(RULE, "Only counted here: the GM applies its effects."))
    totals = {name: body.counters.get(name, 0) + points for name, points in gains.items()}
    return evolve(body, counters=dict(sorted({**body.counters, **totals}.items())))


def _circumstances(view: View) -> set[str]:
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


def _resistance_modifiers(illness: Illness, view: View) -> list[Modifier]:
    """A progression roll's modifiers: what held for most of the interval, and what the GM has ticked.

    Before any of the interval has passed, what holds now. The attack on exposure meets the bare Defense.
    """
    table, house = view.tables.resistance, view.tables.house
    held = {*illness.conditions, *(illness.spent.mostly if illness.spent.total else _circumstances(view))}
    found = {RESTING: Modifier("resting", table.resting)}
    for id, condition in table.conditions.items():
        found[id] = Modifier(condition.label.lower(), condition.bonus + illness.ailment.resistance.get(id, 0))
    found[TIRED] = Modifier("Fatigue or exhaustion", house.resistance_when_tired)
    found[HURT] = Modifier("wounds or blood loss", house.resistance_when_hurt)
    return [modifier for name, modifier in found.items() if name in held and modifier.value]


def _defense(ailment: Ailment, changes: list[Modifier], view: View) -> int:
    return view.stats[f"{ailment.kind}-defense"] + sum(change.value for change in changes)


def _attack(
    rule: str, ailment: Ailment, changes: list[Modifier], ctx: Context, total: int | None = None
) -> tuple[Check, Reason]:
    """Roll a sickness's attack, which passes when the sickness wins. It comes with its arithmetic."""
    die, target = Dice(1, ctx.tables.resistance.attack_die), _defense(ailment, changes, ctx)
    check = ctx.check(rule, die, target, (Modifier("Severity", ailment.severity),), total)
    terms = " ".join([f"{ailment.kind.title()} Defense {_defense(ailment, [], ctx)}", *map(str, changes)])
    return check, because(RULE, f"{terms} = {target}." if changes else f"{terms}.", f"Its attack: {check}")
