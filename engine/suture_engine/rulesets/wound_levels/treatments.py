"""The Healing skill: stabilising a wound, helping someone to wake, and first aid."""

from collections.abc import Collection, Iterator

from suture_engine.model.chart import Attendance, Claim, Offer
from suture_engine.rules import MINUTE, Reason, because, count, evolve, sentences
from suture_engine.rules.context import Duty
from suture_engine.rules.contract import Treatment
from suture_engine.rules.nursing import nurse_of

from .health import moved_to, settle
from .rolls import Result, given_result, healing_pool, healing_test, successes_text
from .state import Aid, Body, Care, Context, View, Wound, is_unstable, wound_name
from .tables import SUCCESSES, Grade, Tables

STABILISING = "The rulebook has no procedure for stabilising. We let a Healing test or healing magic do it."
UNTRAINED = (
    "is not a trained healer. The GM makes them one by setting Healing under Stats, as healing=0 or more."
)


def is_trained(healer: View) -> bool:
    """Whether Healing was typed for them or read from their sheet, whatever its value."""
    return "healing" in healer.stat_sources


def stabilise(body: Body, wound: Wound, reason: Reason, ctx: Context, others: tuple[str, ...] = ()) -> Body:
    reason = evolve(reason, assumption=sentences(STABILISING, reason.assumption))
    ctx.tell("stabilised", f"{wound_name(wound.level, ctx.tables)} stabilised", reason, others=others)
    return body.with_wound(evolve(wound, stable=True, neglected=0))


def give_attention(body: Body, successes: int, ctx: Context) -> Body:
    if not body.faint or not body.faint.wounds or successes <= body.faint.care:
        return body
    each = ctx.tables.waking.bonus_per_success
    step = f"Medical attention: {successes_text(successes)} × {each}."
    reason = because("Regaining consciousness", step, assumption="Only the best attention counts.")
    ctx.tell("attention", f"+{successes * each} on tests to wake", reason)
    return evolve(body, faint=evolve(body.faint, care=successes))


def tend(body: Body, result: Result, healer: View, ctx: Context) -> Body:
    reason = result.explain("Regaining consciousness", by=healer)
    ctx.tell("tended", f"Tended: {successes_text(result.successes)}", reason, others=(healer.id,))
    return give_attention(body, result.successes, ctx)


def _result(body: Body, care: Care, ctx: Context, rule: str) -> Result:
    return given_result(care.options, ctx.tables, care.total) or healing_test(body, care.healer, ctx, rule)


def total_for(successes: int, tables: Tables) -> int:
    return tables.house.test_target + (successes - 1) * tables.house.margin_per_success


def _difficulty(successes: int, tables: Tables) -> str:
    return f"{successes_text(successes)} (total {total_for(successes, tables)})"


def _stabilising_offers(view: View, care: Care) -> Iterator[Offer]:
    body, tables = view.state, view.tables
    formula = healing_pool(body, care.healer, view).formula
    unstable = [wound for wound in body.wounds if is_unstable(wound, tables)]
    for wound in unstable:
        yield Offer(
            "Stabilise",
            _difficulty(tables.house.stabilise_successes, tables),
            wound.id,
            formula=formula,
            detail=wound_name(wound.level, tables),
            icon="wounded",
        )
    if body.faint and body.faint.wounds and not unstable:
        bonus = f"+{tables.waking.bonus_per_success} a success"
        yield Offer("Help to wake", bonus, formula=formula, icon="unconscious")


def _try_stabilising(body: Body, offer: Offer, care: Care, ctx: Context) -> Body:
    result, wound = _result(body, care, ctx, "Stabilising"), body.wound(offer.wound)
    if wound is None:
        ctx.verdict(result.successes > (body.faint.care if body.faint else 0))
        return tend(body, result, care.healer, ctx)
    needed = ctx.tables.house.stabilise_successes
    ctx.verdict(result.successes >= needed)
    step = f"{successes_text(result.successes)}, {needed} needed."
    reason = result.explain("Wound stabilisation", step, by=care.healer)
    if result.successes >= needed:
        body = stabilise(body, wound, reason, ctx)
    else:
        reason = evolve(reason, assumption=result.assumption or STABILISING)
        ctx.tell("not-stabilised", "Not stabilised", reason)
    return give_attention(body, result.successes, ctx)


def _first_aid_offers(view: View, care: Care) -> Iterator[Offer]:
    for wound in view.state.wounds:
        needed = view.tables.levels[wound.level].first_aid_successes
        bars = (
            (needed is None, "Only magic can mend it."),
            (wound.aided, "First aid has already lowered it once."),
            (not is_trained(care.healer), f"{care.healer.name} {UNTRAINED}"),
            (care.healer.id in wound.tried_by, f"{care.healer.name} has already tried."),
            (
                any(aid.wound == wound.id for aid in view.state.aids),
                "Someone is working on it. Let time pass.",
            ),
        )
        yield Offer(
            "First aid",
            _difficulty(needed, view.tables) if needed else "",
            wound.id,
            next((why for applies, why in bars if applies), None),
            healing_pool(view.state, care.healer, view).formula,
            detail=wound_name(wound.level, view.tables),
        )


def _start_first_aid(body: Body, offer: Offer, care: Care, ctx: Context) -> Body:
    wound = next(wound for wound in body.wounds if wound.id == offer.wound)
    result, minutes = _result(body, care, ctx, "First aid"), ctx.tables.medicine.first_aid_minutes
    needed = ctx.tables.levels[wound.level].first_aid_successes
    ctx.verdict(needed is not None and result.successes >= needed)
    text = f"First aid begun: {successes_text(result.successes)}, done in {count(minutes, 'minute')}"
    ctx.tell(
        "first-aid-begun", text, result.explain("First aid", f"Needs {offer.difficulty}.", by=care.healer)
    )
    body = body.with_wound(evolve(wound, tried_by=(*wound.tried_by, care.healer.id)))
    aid = Aid(care.healer.id, wound.id, result.successes, minutes * MINUTE)
    return give_attention(evolve(body, aids=(*body.aids, aid)), result.successes, ctx)


def finish_first_aid(body: Body, aid: Aid, ctx: Context) -> Body:
    """The wound is judged as it is now: it may have worsened while the healer worked."""
    tables, wound = ctx.tables, body.wound(aid.wound)
    body = evolve(body, aids=tuple(other for other in body.aids if other != aid))
    if wound is None:
        return body
    name, needed = wound_name(wound.level, tables), tables.levels[wound.level].first_aid_successes
    reason = because("First aid", f"{successes_text(aid.successes)}. A {name} needs {needed or 'magic'}.")
    if wound.level == Grade.LIGHT.level:
        reason = reason.plus(assumption="The rulebook gives no number for a Light wound.")
    if needed is None or aid.successes < needed:
        ctx.tell("first-aid-failed", f"First aid does not lower the {name}", reason)
    elif wound.level == 0:
        ctx.tell("first-aid", f"First aid mends a {name}", reason)
        return settle(body.without_wounds(wound.id), ctx)
    else:
        wound = evolve(moved_to(wound, wound.level - 1), aided=True)
        ctx.tell("first-aid", f"First aid lowers a {name} to {tables.levels[wound.level].name}", reason)
        body = body.with_wound(wound)
    if is_unstable(wound, tables) and aid.successes >= tables.house.stabilise_successes:
        body = stabilise(body, wound, because("Wound stabilisation", "By first aid."), ctx)
    return settle(body, ctx)


def attendance(body: Body) -> Iterator[Attendance]:
    return map(_attendance, body.aids)


def end_work(body: Body, ended: Collection[Attendance], cause: str, ctx: Context) -> Body:
    for aid in body.aids:
        if _attendance(aid) in ended and (wound := body.wound(aid.wound)):
            assumption = "Unfinished first aid does nothing, and may be tried again."
            reason = because("First aid", cause, assumption=assumption)
            ctx.tell("first-aid-abandoned", "First aid is broken off", reason)
            others = tuple(healer for healer in wound.tried_by if healer != aid.healer)
            body = body.with_wound(evolve(wound, tried_by=others))
    return evolve(body, aids=tuple(aid for aid in body.aids if _attendance(aid) not in ended))


def _attendance(aid: Aid) -> Attendance:
    return Attendance(aid.healer, "giving first aid", Claim.WORKING)


STABILIZE = Treatment(
    "stabilize",
    _stabilising_offers,
    _try_stabilising,
    "has no wound that can be stabilised",
    fields=(SUCCESSES,),
)


FIRST_AID = Treatment("first-aid", _first_aid_offers, _start_first_aid, "has no wounds", fields=(SUCCESSES,))


# What a nurse does unasked during a rest: stabilise wounds, and tend the unconscious.


def trained_nurse(view: View) -> View | None:
    """The healer for natural healing, which goes on while they work on someone else."""
    nurse = nurse_of(view, despite=Duty.BUSY)
    return nurse if nurse and is_trained(nurse) else None


def wounds_to_nurse(body: Body, view: View) -> list[Wound]:
    """The wounds that a nurse tries at once, since the rest may be over by the time of their next test."""
    if not view.rest or not view.tables.house.nurse_tries or not nurse_of(view):
        return []
    return [wound for wound in body.wounds if is_unstable(wound, view.tables) and not wound.nursed]


def nurse_wound(body: Body, wound: Wound, ctx: Context) -> Body:
    nurse, house = nurse_of(ctx), ctx.tables.house
    assert nurse
    results: list[Result] = []
    while len(results) < house.nurse_tries and all(r.successes < house.stabilise_successes for r in results):
        results.append(healing_test(body, nurse, ctx, "Stabilising"))
    assumption = f"A nurse tries up to {count(house.nurse_tries, 'time')} before a wound can worsen."
    steps = tuple(f"{nurse.name}: {result.working}" for result in results)
    reason = because("Wound stabilisation", *steps, assumption=f"{assumption} {results[-1].assumption}")
    if results[-1].successes >= house.stabilise_successes:
        body = stabilise(body, wound, reason, ctx, (nurse.id,))
        return give_attention(body, results[-1].successes, ctx)
    ctx.tell("not-stabilised", "Not stabilised", reason, others=(nurse.id,))
    return body.with_wound(evolve(wound, nursed=True))


def nurse_faint(body: Body, ctx: Context) -> Body:
    nurse = nurse_of(ctx)
    if not nurse or not body.faint or body.faint.care:
        return body
    result = healing_test(body, nurse, ctx, "Medical attention")
    return tend(body, result, nurse, ctx)
