"""What a nurse does unasked during a rest: stabilise wounds, and tend the unconscious."""

from suture_engine.rules import because, count, evolve
from suture_engine.rules.context import Duty
from suture_engine.rules.nursing import nurse_of

from .rolls import Result, healing_test
from .state import Body, Context, View, Wound, is_unstable
from .treatments import give_attention, is_trained, stabilise, tend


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
