"""Splints and the like, which ease a wound's penalty (rulebook: Treating Major wounds)."""

from collections.abc import Iterator

from attrs import evolve

from suture_engine.model.chart import Offer
from suture_engine.model.durations import MINUTE, format_duration
from suture_engine.model.events import Reason
from suture_engine.model.names import count, label
from suture_engine.rules.contract import Treatment

from .medicine import explain, medicine_check, offer
from .state import Body, Care, Context, Task, View, Work
from .work import TAKES_TIME, begin, is_stable, under_way


def _wounds_to_ease(view: View, care: Care) -> Iterator[Offer]:
    body = view.state
    for wound in body.wounds if is_stable(body) else ():
        if not wound.eased:
            text = f"Second aid, {label(wound.part)} (wound {wound.id})"
            dl = view.tables.second_aid.dl(wound.marks)
            yield offer(text, dl, care, wound.id, under_way(body, Task.SECOND_AID, wound.id))


def _ease(body: Body, chosen: Offer, care: Care, ctx: Context) -> Body:
    wound, table = body.wound(chosen.wound), ctx.tables.second_aid
    assert wound
    check = medicine_check("second aid", table.dl(wound.marks), care, ctx)
    seconds = wound.marks * table.minutes_per_mark * MINUTE
    steps = (f"{count(wound.marks, 'mark')}: DL {check.target}, and {format_duration(seconds)}.",)
    text = f"{care.healer.name} starts second aid on the {label(wound.part)} ({format_duration(seconds)})"
    reason = explain(Reason("Second aid", steps, TAKES_TIME), check, care)
    ctx.tell("second-aid", text if check.passed else f"{text}: it will not help", reason)
    return begin(body, Work(Task.SECOND_AID, care.healer.id, seconds, wound.id, gain=int(check.passed)))


def finish(body: Body, work: Work, ctx: Context) -> Body:
    wound = body.wound(work.wound)
    if not wound:
        return body
    if not work.gain:
        reason = Reason("Second aid", ("The check failed.",), "It may be tried again.")
        ctx.tell("not-eased", f"The {label(wound.part)} is no better", reason)
        return body.with_wound(evolve(wound, tried_today=True))
    steps = (f"Its penalty is {ctx.tables.second_aid.relief} less, until that part is hurt again.",)
    ctx.tell("eased", f"The wound to the {label(wound.part)} is eased", Reason("Second aid", steps))
    return body.with_wound(evolve(wound, eased=True))


def undo_on(body: Body, part: str | None, ctx: Context) -> Body:
    for wound in body.wounds:
        if wound.eased and wound.part == part:
            reason = Reason("Second aid", ("A new injury to the same part brings the full penalty back.",))
            ctx.tell("aggravated", f"The second aid on the {label(wound.part)} is undone", reason)
            body = body.with_wound(evolve(wound, eased=False, tried_today=False))
    return body


SECOND_AID = Treatment(
    _wounds_to_ease, _ease, "has no untreated wound, or is not stable: bleeds must clot and shock end first"
)
