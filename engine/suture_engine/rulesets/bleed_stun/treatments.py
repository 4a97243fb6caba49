"""What a healer can do (rulebook: Stop bleeding, Removing Arrows, Dying, Performing first aid, Treating
Major wounds).

Each treatment is a function that lists its offers and one that carries an offer out. Those that take minutes
have a third, `finish_…`, which time.py calls when the work is done. triage.py chooses among the same offers
for a healer who is left to it.
"""

from collections.abc import Iterator
from functools import lru_cache

from suture_engine.model.chart import Offer
from suture_engine.model.dice import MOST_DICE, Dice
from suture_engine.model.vocabulary import SheetFact
from suture_engine.rules import (
    HOUR,
    MINUTE,
    Field,
    Refused,
    because,
    capital,
    count,
    evolve,
    format_duration,
    label,
    say_duration,
)
from suture_engine.rules.checks import Check, Modifier
from suture_engine.rules.contract import Treatment, by_id
from suture_engine.rules.hit_points import is_at_floor, take_hp

from .health import after_loss, stabilise
from .penalties import lacks_combined_actions
from .state import Bleed, Body, Care, Context, Dressing, EmbeddedObject, Flow, Shock, Task, View, Work
from .tables import Tables
from .work import TAKES_TIME, begin, explain, is_stable, medicine_check, medicine_formula, under_way

MISHAP = Field.flag("mishap", "The typed total was a mishap")
UNSTABLE = "is not stable: bleeds must clot and shock end first"


def stop_dl(bleed: Bleed, view: View) -> int:
    table = view.tables.bleeding
    return table.stop_dl + table.stop_dl_per_point * bleed.rate


@lru_cache
def _where(part: str | None, *more: str) -> str:
    """An offer's detail: "Left leg, 2 a round"."""
    return capital(", ".join(filter(None, (part and label(part), *more))))


def _bleeds_to_stop(view: View, care: Care) -> Iterator[Offer]:
    if not (bleeds := view.state.bleeds_that_are(Flow.OPEN)):
        return
    stuck = {item.id: f"Pull out the {label(item.name)} first." for item in view.state.embedded}
    formula = medicine_formula(care)
    for bleed in bleeds:
        yield Offer(
            "Stop the bleeding",
            f"DL {stop_dl(bleed, view)}",
            bleed.id,
            stuck.get(bleed.id),
            formula,
            detail=_where(bleed.part, f"{bleed.rate} a round"),
            verb="Stop it",
            icon="bleeding",
        )


def _stop_bleeding(body: Body, chosen: Offer, care: Care, ctx: Context) -> Body:
    bleed, healer, table = body.bleed(chosen.wound), care.healer, ctx.tables.bleeding
    assert bleed
    check = medicine_check("stop bleeding", stop_dl(bleed, ctx), care, ctx)
    ctx.verdict(passed := check.passed)
    step = f"DL {table.stop_dl} + {table.stop_dl_per_point} × {bleed.rate} bleeding."
    reason = explain(because("Stop bleeding", step), check, care)
    if not passed:
        ctx.tell("treatment-failed", f"{healer.name} fails to stop {bleed.named(body)}", reason)
        if healer.id in bleed.tended_by:
            return body
        return body.with_bleed(evolve(bleed, tended_by=tuple(sorted((*bleed.tended_by, healer.id)))))
    text = f"{healer.name} stops {bleed.named(body)}, and must hold it for {say_duration(table.clot_seconds)}"
    ctx.tell("pressure", text, evolve(reason, assumption="Pressure stops the loss at once."))
    return stabilise_if_treated(body.with_bleed(bleed.become(Flow.HELD, healer.id)), ctx)


def _objects_to_remove(view: View, care: Care) -> Iterator[Offer]:
    for item in view.state.embedded:
        yield Offer(
            f"Pull out the {label(item.name)}",
            f"DL {item.removal_dl}",
            item.id,
            formula=medicine_formula(care),
            detail=_where(item.part),
            verb="Pull it",
            icon="wounded",
        )


def _bar_to_pulling(healer: View, _: View) -> str | None:
    bar = f"{healer.name} cannot take the combined action that it needs."
    return bar if lacks_combined_actions(healer) else None


def _remove_object(body: Body, chosen: Offer, care: Care, ctx: Context) -> Body:
    item = next(item for item in body.embedded if item.id == chosen.wound)
    body = evolve(body, embedded=tuple(other for other in body.embedded if other != item))
    check = medicine_check("remove object", item.removal_dl, care, ctx)
    ctx.verdict(check.passed)
    text = f"{care.healer.name} {'eases' if check.passed else 'tears'} the {label(item.name)} out"
    ctx.tell("removed", text, explain(because("Removing objects"), check, care))
    return body if check.passed else _tear(body, item, check, ctx)


def tearing_dice(shortfall: int, tables: Tables) -> Dice:
    # A typed total can be far short; more dice than this would kill several times over anyway.
    dice = min(1 + max(0, shortfall) // tables.removal.shortfall_per_die, MOST_DICE)
    return Dice(dice, tables.removal.damage_die)


def _tear(body: Body, item: EmbeddedObject, check: Check, ctx: Context) -> Body:
    table, dice = ctx.tables.removal, tearing_dice(-check.margin, ctx.tables)
    damage, _ = ctx.roll_total("torn flesh", dice)
    bleeds = table.extra_bleeding > 0 and not ctx.stats["no-bleed"]
    bleed = body.bleed(item.id) or Bleed(item.id, 0, label(item.name), part=item.part)
    if bleeds:
        bleed = bleed if bleed.flow is Flow.OPEN else bleed.become(Flow.OPEN)
        bleed = evolve(bleed, rate=bleed.rate + table.extra_bleeding)
        body = body.with_bleed(bleed)
    steps = (
        f"Failed by {-check.margin}: one die, and another for each full {table.shortfall_per_die}.",
        f"{damage} on {dice}." + (f" The bleeding grows by {table.extra_bleeding}." if bleeds else ""),
    )
    text = f"Takes {damage}, and is bleeding {bleed.rate} a round" if bleeds else f"Takes {damage}"
    hurt = take_hp(body, damage, "torn", text, because("Removing objects", *steps), ctx)
    if table.extra_bleeding:
        ctx.is_immune("no-bleed", "cannot bleed")
    return after_loss(hurt, body.hp, ctx)


STOP_BLEEDING = Treatment("stop-bleeding", _bleeds_to_stop, _stop_bleeding, "has no open bleed")
REMOVE_OBJECT = Treatment(
    "remove-object", _objects_to_remove, _remove_object, "has no embedded object to remove", _bar_to_pulling
)


def stabilise_if_treated(body: Body, ctx: Context) -> Body:
    needed = ctx.tables.shock.successes
    if body.shock and body.shock.successes >= needed and not body.bleeding:
        return stabilise(body, because("Dying", f"{needed} successes against shock, and no open bleed."), ctx)
    return body


def _shock_to_diagnose(view: View, care: Care) -> Iterator[Offer]:
    if view.state.shock and not view.state.shock.diagnosed:
        dl = f"DL {view.tables.shock.diagnose_dl}"
        yield Offer("Diagnose shock", dl, formula=medicine_formula(care), verb="Diagnose", icon="dying")


def _diagnose(body: Body, _: Offer, care: Care, ctx: Context) -> Body:
    assert body.shock
    check = medicine_check("diagnose shock", ctx.tables.shock.diagnose_dl, care, ctx)
    ctx.verdict(check.passed)
    reason = explain(because("Dying"), check, care)
    if check.passed:
        ctx.tell("diagnosed", f"{care.healer.name} recognises shock", reason)
    else:
        ctx.tell("treatment-failed", f"{care.healer.name} fails to recognise shock", reason)
    return evolve(body, shock=evolve(body.shock, diagnosed=check.passed))


def _shock_to_treat(view: View, care: Care) -> Iterator[Offer]:
    shock, table = view.state.shock, view.tables.shock
    if shock:
        yield Offer(
            "Treat shock",
            f"DL {table.treat_dl}",
            unavailable=_bar_to_treating(shock, view.state, care),
            formula=medicine_formula(care),
            detail=f"{shock.successes} of {table.successes} successes",
            verb="Treat it",
            icon="dying",
        )


def _bar_to_treating(shock: Shock, body: Body, care: Care) -> str | None:
    if not shock.diagnosed:
        return "Diagnose the shock first."
    if shock.tried_this_round:
        return "It has been tried once this round."
    at_work = {healer for bleed in body.bleeds for healer in (*bleed.tended_by, bleed.held_by) if healer}
    if body.bleeding and not at_work - {care.healer.id}:
        return (
            f"{care.healer.name} is alone with the bleeding. "
            "Stop it first, or have a second healer work on it meanwhile."
        )
    return None


def _treat(body: Body, _: Offer, care: Care, ctx: Context) -> Body:
    assert body.shock
    table, name = ctx.tables.shock, care.healer.name
    check = medicine_check("treat shock", table.treat_dl, care, ctx)
    ctx.verdict(check.passed)
    successes = min(body.shock.successes + check.passed, table.successes)
    steps = [f"A success spares this round's {table.loss_per_round} HP, and {table.successes} stabilise."]
    if body.bleeding:
        steps.append(f"{name} counts as a second healer: stabilising waits until the bleeding stops.")
    reason = explain(because("Dying", *steps), check, care)
    if check.passed:
        ctx.tell("shock-eased", f"{name} eases the shock ({successes} of {table.successes})", reason)
    else:
        ctx.tell("treatment-failed", f"{name} fails to ease the shock", reason)
    shock = evolve(body.shock, successes=successes, tried_this_round=True, eased_this_round=check.passed)
    return stabilise_if_treated(evolve(body, shock=shock), ctx)


DIAGNOSE_SHOCK = Treatment("diagnose-shock", _shock_to_diagnose, _diagnose, "has no undiagnosed shock")
TREAT_SHOCK = Treatment("treat-shock", _shock_to_treat, _treat, "is not in shock")


def _duration(bleed: Bleed, view: View) -> int:
    return bleed.rate * view.tables.bleeding.stitch_minutes_per_point * MINUTE


def _bleeds_to_stitch(view: View, _: Care) -> Iterator[Offer]:
    for bleed in view.state.bleeds_that_are(Flow.CLOTTED):
        detail = _where(bleed.part, f"takes {say_duration(_duration(bleed, view))}")
        bar = under_way(view.state, Task.STITCH, bleed.id)
        yield Offer("Stitch the wound", "No roll", bleed.id, bar, detail=detail, verb="Stitch it")


def _stitch(body: Body, chosen: Offer, care: Care, ctx: Context) -> Body:
    bleed = body.bleed(chosen.wound)
    assert bleed
    seconds = _duration(bleed, ctx)
    step = f"{ctx.tables.bleeding.stitch_minutes_per_point}m × {bleed.rate} bleeding, with no roll."
    text = f"{care.healer.name} starts stitching {bleed.named(body)} ({say_duration(seconds)})"
    ctx.tell("stitching", text, because("Stop bleeding", step, assumption=TAKES_TIME))
    return begin(body, Work(Task.STITCH, care.healer.id, seconds, bleed.id))


def finish_stitching(body: Body, work: Work, ctx: Context) -> Body:
    bleed = body.bleed(work.wound)
    if not bleed or bleed.flow is not Flow.CLOTTED:
        return body
    reason = because("Stop bleeding", "Until a long rest, anything beyond light walking may tear it.")
    ctx.tell("stitched", f"{capital(bleed.named(ctx.state))} is stitched", reason)
    return body.with_bleed(bleed.become(Flow.STITCHED))


STITCH = Treatment("stitch", _bleeds_to_stitch, _stitch, "has no clotted bleed to stitch")


def _ladder(tables: Tables) -> dict[int, int]:
    """HP by DL, lowest first."""
    rungs = {int(dl): hp for dl, hp in tables.first_aid.hp_by_dl.items()}
    return dict(sorted({tables.house.easy_dl: tables.first_aid.easy_hp, **rungs}.items()))


def _extent(body: Body, care: Care, tables: Tables) -> tuple[int, int]:
    """The HP to treat, and the kit uses that takes."""
    points, per_use = body.injury - body.dressed, tables.first_aid.hp_per_kit_use
    kit = care.healer.stats["kit"]
    if tables.house.partial_first_aid and kit:
        points = min(points, kit * per_use)
    return points, -(-points // per_use)


def _how_to_stock(healer: View, uses: int) -> str:
    """An adapter that reads their Medicine reads their kit too, but uses that were typed would hide it."""
    if SheetFact.MEDICINE in healer.sheet and healer.stats["kit"] in (0, healer.sheet.get("kit")):
        return "Add a healer's kit to their sheet."
    return f"The GM sets that under Stats, as kit={uses}."


def _injury_to_dress(view: View, care: Care) -> Iterator[Offer]:
    body, healer = view.state, care.healer
    points, uses = _extent(body, care, view.tables)
    if points and is_stable(body):
        bar = under_way(body, Task.FIRST_AID)
        if not bar and healer.stats["kit"] < uses:
            bar = f"It takes {count(uses, 'kit use')}, and {healer.name} has {healer.stats['kit']}. "
            bar += _how_to_stock(healer, uses)
        ladder = "/".join(map(str, _ladder(view.tables)))
        detail = f"Takes {count(uses, 'kit use')}"
        yield Offer("First aid", f"DL {ladder}", None, bar, medicine_formula(care), detail=detail)


def _dress(body: Body, _: Offer, care: Care, ctx: Context) -> Body:
    if "mishap" in care.options and care.total is None:
        raise Refused("mishap goes with a typed total. Without one, the die decides.")
    table, house, ladder = ctx.tables.first_aid, ctx.tables.house, _ladder(ctx.tables)
    points, uses = _extent(body, care, ctx.tables)
    check = medicine_check("first aid", min(ladder), care, ctx)
    mishap = "mishap" in care.options or any(face <= house.mishap_up_to for face in check.faces)
    earned = max((hp for dl, hp in ladder.items() if check.total >= dl), default=0)
    gain, seconds = 0 if mishap else min(earned, points), points * table.minutes_per_hp * MINUTE
    ctx.verdict(gain > 0)

    steps = (
        f"{points} injury takes {format_duration(seconds)} and {count(uses, 'kit use')}.",
        f"{', '.join(f'DL {dl} gives {hp}' for dl, hp in ladder.items())}, up to the HP treated.",
    )
    assumption = f"Easy is DL {house.easy_dl}, and {house.mishap_up_to} or less on the die is a mishap."
    outcome = "a mishap" if mishap else _promise(gain, seconds, ctx.tables) if gain else "it will not help"
    text = f"{care.healer.name} starts first aid ({say_duration(seconds)}): {outcome}"
    reason = because("First aid", *steps, assumption=f"{assumption} {TAKES_TIME}")
    ctx.tell("first-aid", text, explain(reason, check, care))
    ctx.spend(care.healer.id, "kit", uses)
    work = Work(Task.FIRST_AID, care.healer.id, seconds, points=points, gain=gain, mishap=mishap)
    return begin(body, evolve(work, begun_at_floor=is_at_floor(body, ctx)))


def _promise(gain: int, seconds: int, tables: Tables) -> str:
    """At a table the rest often begins at once, with the first aid still to run."""
    needed = tables.first_aid.rest_minutes * MINUTE
    rest = "a short rest" if needed <= HOUR else f"{say_duration(needed)} of rest"
    fits = tables.house.first_aid_in_rest and seconds <= needed
    return f"{gain} HP after {rest}" if fits else f"{gain} HP after that time and then {rest}"


def finish_first_aid(body: Body, work: Work, ctx: Context) -> Body:
    body = evolve(body, dressed=min(body.dressed + work.points, body.injury))
    if work.mishap:
        return _mishap(body, ctx)
    helps = work.gain and body.injury
    reason = because("First aid", "Each HP of injury is treated once.")
    ctx.tell("dressed" if helps else "dressed-in-vain", "First aid is finished", reason)
    # Of this, no more is ever counted than they have rested without a break.
    rested = (
        ctx.tables.first_aid.rest_minutes * MINUTE if ctx.rest and ctx.tables.house.first_aid_in_rest else 0
    )
    dressing = Dressing(work.gain, rested, given_at_floor=work.begun_at_floor)
    return evolve(body, dressings=(*body.dressings, dressing)) if helps else body


def _mishap(body: Body, ctx: Context) -> Body:
    damage = ctx.tables.first_aid.mishap_damage
    reason = because("First aid", f"A mishap heals nothing and does {damage} damage.")
    hurt = take_hp(body, damage, "mishap", f"Takes {damage} from botched first aid", reason, ctx)
    hurt = after_loss(hurt, body.hp, ctx)
    if hurt.dead or ctx.is_immune("no-disease", "cannot catch a disease", secret=True):
        return hurt
    marks = Modifier("marks", max((wound.marks for wound in hurt.wounds), default=0))
    check = ctx.check("infection", Dice(1, ctx.tables.house.check_die), ctx.stats["con"], (marks,))
    assumption = "The roll adds the worst wound's marks, and infects if it reaches Constitution."
    text = "The wound is infected: choose a disease on the chart" if check.passed else "Escapes infection"
    ctx.tell_secretly("infection", text, because("First aid", check, assumption=assumption))
    return evolve(hurt, infected=hurt.infected or check.passed)


FIRST_AID = Treatment(
    "first-aid", _injury_to_dress, _dress, f"has no untreated injury, or {UNSTABLE}", fields=(MISHAP,)
)


def _wounds_to_ease(view: View, care: Care) -> Iterator[Offer]:
    body = view.state
    for wound in body.wounds if body.wounds and is_stable(body) else ():
        if not wound.eased:
            yield Offer(
                "Second aid",
                f"DL {view.tables.second_aid.dl(wound.marks)}",
                wound.id,
                under_way(body, Task.SECOND_AID, wound.id),
                medicine_formula(care),
                detail=_where(wound.part, view.tables.wounds.name(wound.marks).lower()),
                verb="Ease it",
                icon="wounded",
            )


def _ease(body: Body, chosen: Offer, care: Care, ctx: Context) -> Body:
    wound, table = body.wound(chosen.wound), ctx.tables.second_aid
    assert wound
    check = medicine_check("second aid", table.dl(wound.marks), care, ctx)
    ctx.verdict(check.passed)
    seconds = wound.marks * table.minutes_per_mark * MINUTE
    step = f"{count(wound.marks, 'mark')}: DL {check.target}, and {format_duration(seconds)}."
    text = f"{care.healer.name} starts second aid on the {label(wound.part)} ({say_duration(seconds)})"
    reason = explain(because("Second aid", step, assumption=TAKES_TIME), check, care)
    ctx.tell("second-aid", text if check.passed else f"{text}: it will not help", reason)
    return begin(body, Work(Task.SECOND_AID, care.healer.id, seconds, wound.id, gain=int(check.passed)))


def finish_second_aid(body: Body, work: Work, ctx: Context) -> Body:
    wound = body.wound(work.wound)
    if not wound:
        return body
    if not work.gain:
        reason = because("Second aid", "The check failed.", assumption="It may be tried again.")
        ctx.tell("not-eased", f"The {label(wound.part)} is no better", reason)
        return body.with_wound(evolve(wound, tried_today=True))
    step = f"Its penalty is {ctx.tables.second_aid.relief} less, until that part is hurt again."
    ctx.tell("eased", f"The wound to the {label(wound.part)} is eased", because("Second aid", step))
    return body.with_wound(evolve(wound, eased=True))


SECOND_AID = Treatment("second-aid", _wounds_to_ease, _ease, f"has no untreated wound, or {UNSTABLE}")


TREATMENTS = by_id(REMOVE_OBJECT, STOP_BLEEDING, DIAGNOSE_SHOCK, TREAT_SHOCK, STITCH, FIRST_AID, SECOND_AID)
