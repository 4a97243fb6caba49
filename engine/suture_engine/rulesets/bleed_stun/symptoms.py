"""What a stage of sickness does, told so that the table learns the symptoms and not the cause."""

from attrs import evolve

from suture_engine.model.errors import Refused
from suture_engine.model.events import Reason
from suture_engine.model.names import count, label
from suture_engine.rules.contract import ActionInput
from suture_engine.rules.edits import require_able
from suture_engine.rules.hit_points import bearable

from .ability import hindrance
from .ailments import Return, Stage
from .health import add_loss
from .penalties import describe_edge, wound_penalty
from .state import Bleed, Body, Context, Illness, Loss
from .thresholds import after_loss, is_alert, save

RULE = "Poisons and disease"


def describe(stage: Stage) -> list[str]:
    """What holds for as long as the stage does."""
    effects = (
        (stage.healing_reduction, f"Healing restores {stage.healing_reduction} less"),
        (stage.halves_magic, "Magical healing is halved"),
        (stage.keeps_fatigue, "Rest clears no Fatigue"),
        (stage.speed_loss, f"Speed −{stage.speed_loss}"),
        (stage.slowed_by_fatigue, "Speed falls by the Fatigue held"),
        (stage.halves_speed, "Half speed"),
        (stage.most_speed is not None, f"Speed {stage.most_speed} at most"),
        (stage.most_actions is not None, f"{count(stage.most_actions or 0, 'action')} a turn at most"),
        (
            stage.complex_action_dl is not None,
            f"Complex actions need DL {stage.complex_action_dl} Discipline",
        ),
    )
    texts = (*describe_edge(stage.edge), *stage.notes, *(text for applies, text in effects if applies))
    return [f"{text}." for text in texts]


def enter_stage(body: Body, illness: Illness, ctx: Context) -> Body:
    """`illness` already has its new stage."""
    stage = illness.ailment.stage(illness.stage)
    text = f"{illness.title if illness.named else 'Sickens'}: {stage.name}"
    steps = tuple(describe(stage)) or ("The symptoms have changed.",)
    ctx.tell("symptoms", text, Reason(RULE, steps))
    if stage.bleeding and illness.bleed is None and not ctx.is_immune("no-bleed", "cannot bleed"):
        bleed = Bleed(ctx.new_wound_number(), stage.bleeding, stage.name.lower())
        reason = Reason(RULE, (f"{stage.name} opens a bleed.",), "It can be stopped like any other.")
        ctx.tell("bleed", f"Bleeding {bleed.rate} a round", reason)
        body, illness = body.with_bleed(bleed), evolve(illness, bleed=bleed.id)
    return take_toll(body.with_illness(illness), illness, ctx, entered=stage)


def take_toll(body: Body, illness: Illness, ctx: Context, entered: Stage | None = None) -> Body:
    stages = [stage for stage in illness.symptoms if stage is entered or illness.ailment.repeats(stage)]
    hp_before = body.hp
    for stage in stages:
        body = _tally(_take_hp(body, stage, illness, ctx), stage, ctx)
    body = after_loss(body, hp_before, ctx)
    for stage in stages:
        if stage.stay_awake_dl is not None and is_alert(body, ctx):
            check = save("stay awake", "conditioning", stage.stay_awake_dl, ctx)
            steps = (f"{stage.name} calls for a Conditioning check.", str(check))
            if check.passed:
                ctx.tell("stayed-conscious", "Stays conscious", Reason(RULE, steps))
            else:
                reason = Reason(RULE, steps, "They wake when the sickness is over.")
                ctx.tell("unconscious", "Falls unconscious", reason)
                body = body.with_illness(evolve(illness, knocked_out=True))
    return body


def complex_action_dl(body: Body) -> int | None:
    return max((dl for stage in body.symptoms if (dl := stage.complex_action_dl) is not None), default=None)


def complex_action(body: Body, order: ActionInput, ctx: Context) -> Body:
    dl = complex_action_dl(body)
    if dl is None or body.dead:
        raise Refused(f"{ctx.name} has no check to make for a complex action.")
    require_able(hindrance(ctx), "try a complex action", order, ctx)
    check = save("manage a complex action", "discipline", dl, ctx, wound_penalty(body, ctx.tables))
    text = "Manages a complex action" if check.passed else "Cannot manage a complex action"
    ctx.tell("complex-action", text, Reason(RULE, (str(check),)))
    return body


def _take_hp(body: Body, stage: Stage, illness: Illness, ctx: Context) -> Body:
    if damage := bearable(stage.damage, body, ctx):
        hp, reason = body.hp - damage, Reason(RULE, (f"{stage.name} does {stage.damage} damage.",))
        ctx.tell("sickness-loss", f"Loses {damage} to sickness", reason, hp=(body.hp, hp))
        body = evolve(body, hp=hp)
    for toll in (
        Loss(stage.fatigue, True, Return.SLEEP),
        Loss(stage.lasting_fatigue, True, None, illness.id),
        Loss(stage.wasting, False, None, illness.id),
    ):
        loss = evolve(toll, points=bearable(toll.points, body, ctx))
        if loss.points:
            lasts = (
                "until a night's sleep" if loss.returns else "and nothing mends it while the sickness lasts"
            )
            steps = (f"{stage.name} takes {toll.points} HP, {lasts}.",)
            hp_change = (body.hp, body.hp - loss.points)
            if loss.is_fatigue:
                reason = Reason(RULE, steps, "Fatigue counts as lost HP.")
                ctx.tell("fatigue", f"Gains {loss.points} Fatigue", reason, hp=hp_change)
            else:
                ctx.tell(
                    "sickness-loss", f"Loses {loss.points} to sickness", Reason(RULE, steps), hp=hp_change
                )
            body = add_loss(body, loss)
    return body


def _tally(body: Body, stage: Stage, ctx: Context) -> Body:
    gains = {name: points for name, points in stage.counters.items() if points}
    if not gains:
        return body
    text = " and ".join(f"{points} {label(name)}" for name, points in gains.items())
    ctx.tell("counter", f"Gains {text}", Reason(RULE, ("Only counted here: the GM applies its effects.",)))
    totals = {name: body.counters.get(name, 0) + points for name, points in gains.items()}
    return evolve(body, counters=dict(sorted({**body.counters, **totals}.items())))
