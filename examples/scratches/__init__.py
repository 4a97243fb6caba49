"""Scratches, an example to learn from: a big hit opens a bleed, and a bandage stops it.

docs/writing-a-rule-set.md explains each part. To play it, copy this folder into suture_engine/rulesets/.
"""

from collections.abc import Iterator

from attrs import evolve, frozen

from suture_engine.model.chart import DEAD, Chart, Finding, Health, Offer, Status, sections
from suture_engine.model.dice import Dice
from suture_engine.model.vocabulary import Stat, Vocabulary
from suture_engine.rules import because, context, contract, edits, periods, those_that_apply
from suture_engine.rules import hit_points as hp
from suture_engine.rules.checks import Modifier
from suture_engine.rules.tables import Positive, load_tables
from suture_engine.rules.triage import Chore, Triage


@frozen
class House:
    round_seconds: Positive
    default_hp: Positive


@frozen
class Tables:
    bleeds_from_damage: Positive
    loss_per_round: Positive
    bandage_dl: int
    dead_below_zero: Positive
    house: House


@frozen
class Body:
    hp: int
    max_hp: int
    dead: bool = False
    bleeding: bool = False
    since_loss: int = 0
    """Seconds since the bleed opened, or last cost HP."""


View = context.View[Body, Tables]
Context = context.Context[Body, Tables]
Care = contract.Care[Body, Tables]


def dead_at(view: View) -> int:
    return hp.point_of_death(-view.tables.dead_below_zero, view)


def settle(body: Body, ctx: Context) -> Body:
    """What follows from any change of HP, stats or tables."""
    body = hp.lift_to_floor(body, ctx)
    if body.dead or body.hp > dead_at(ctx):
        return body
    hp.tell_death("Death", f"HP has reached {dead_at(ctx)}.", ctx)
    return Body(body.hp, body.max_hp, dead=True)


def correct(body: Body, typed: Health, ctx: Context) -> Body:
    return settle(hp.with_typed_hp(body, typed, dead_at(ctx), ctx), ctx)


def hit(body: Body, blow: contract.Blow, ctx: Context) -> Body:
    if blow.hp_taken:
        return body
    body = settle(hp.take_hp(body, blow.amount, "hit", f"Takes {blow.amount}", because("Damage"), ctx), ctx)
    least = ctx.tables.bleeds_from_damage
    if body.dead or body.bleeding or blow.amount + blow.absorbed < least:
        return body
    ctx.tell("bleed", "Starts to bleed", because("Bleeding", f"A hit of {least} or more opens a bleed."))
    return evolve(body, bleeding=True, since_loss=0)


def drain(view: View) -> str | None:
    losing = view.state.bleeding and not hp.is_at_floor(view.state, view)
    return f"Bleeding {view.tables.loss_per_round} a round" if losing else None


def until_due(view: View) -> int | None:
    return periods.until_next(view.state.since_loss, view.tables.house.round_seconds) if drain(view) else None


def pass_time(body: Body, seconds: int, ctx: Context) -> Body:
    if not drain(ctx.with_state(body)):
        return body
    rounds, since_loss = periods.advance(body.since_loss, ctx.tables.house.round_seconds, seconds)
    if rounds:
        loss = hp.bearable(ctx.tables.loss_per_round, body, ctx)
        body = hp.take_hp(body, loss, "bled", f"Bleeds {loss}", because("Bleeding"), ctx)
    return settle(evolve(body, since_loss=since_loss), ctx)


def bandage_offers(view: View, care: Care) -> Iterator[Offer]:
    if view.state.bleeding:
        bonus = care.healer.stats["medicine"]
        yield Offer("Bandage", f"DL {view.tables.bandage_dl}", formula=f"1d20{bonus:+}")


def bandage(body: Body, _: Offer, care: Care, ctx: Context) -> Body:
    skill = Modifier("Medicine", care.healer.stats["medicine"])
    check = ctx.check("bandage", Dice(1, 20), ctx.tables.bandage_dl, [skill], care.total)
    ctx.verdict(check.passed)
    text = f"{care.healer.name} {'stops' if check.passed else 'fails to stop'} the bleeding"
    ctx.tell("bandaged" if check.passed else "treatment-failed", text, because("Bandaging", check))
    return evolve(body, bleeding=not check.passed)


def chores(patient: View, healer: View, in_combat: bool) -> Iterator[Chore]:
    if patient.state.bleeding:
        yield Chore("bandage", urgent=True)


TRIAGE = Triage[Body, Tables](
    chores,
    skill=lambda patient, healer, treatment: healer.stats["medicine"],
    outcomes={"bandaged": "bleeding stopped", "treatment-failed": ""},
)


@contract.Action[Body, Tables].declare("revive", "Overrule the death", edits.REVIVE_FIELDS)
def revive(body: Body, order: contract.ActionInput, ctx: Context) -> Body:
    revived = edits.revived_hp(body, order, body.max_hp, ctx, (dead_at(ctx), "rule set"))
    ctx.tell("revived", "Alive again", edits.GM_EDIT, hp=(body.hp, revived))
    return Body(revived, body.max_hp)


def statuses(view: View) -> tuple[Status, ...]:
    bleeding = Status("bleeding", "Bleeding", "bleeding")
    return those_that_apply((view.state.dead, DEAD), (view.state.bleeding, bleeding))


def chart(view: View, _: bool) -> Chart:
    danger = drain(view)
    bleeds = [Finding(danger, icon="bleeding", treated_by=("bandage",))] if danger else []
    findings = sections({"Condition": bleeds})
    return Chart(findings, edits=(revive.button(),) if view.state.dead else ())


RULES = contract.RuleSet[Body, Tables](
    title="Scratches",
    summary="A big hit opens a bleed, and a bandage stops it.",
    state_type=Body,
    tables=load_tables(__name__, Tables),
    make_vocabulary=lambda tables, host: Vocabulary(
        round_seconds=tables.house.round_seconds, stats=(Stat("medicine", "Medicine", default=0),)
    ),
    hit_points=contract.HitPoints(correct),
    reassess=settle,
    hit=hit,
    heal=lambda body, healing, ctx: hp.restore(body, healing.amount, because("Healing"), ctx),
    treatments=contract.by_id(contract.Treatment("bandage", bandage_offers, bandage, "is not bleeding")),
    triage=TRIAGE,
    actions=contract.by_id(revive),
    until_due=until_due,
    pass_time=pass_time,
    drain=drain,
    hindrance=lambda view: "down" if view.state.hp <= 0 else None,
    statuses=statuses,
    chart=chart,
    as_known=lambda body: body,
)
