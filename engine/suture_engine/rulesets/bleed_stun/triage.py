"""What a healer does when left to choose, as a nurse in a rest or when the party is patched up.

Both pick from the same offers, in the same order: each open bleed and what is lodged in it, then shock, and
once nothing is draining, stitches, first aid and second aid. A nurse acts from within `pass_time`. Otherwise
the core asks for the `Chore`s, and shares them out among several healers.
"""

from collections.abc import Iterator

from suture_engine.model.chart import Offer
from suture_engine.rules import evolve, label
from suture_engine.rules.context import Duty
from suture_engine.rules.contract import Care as PlainCare  # Calling the typed alias is slow.
from suture_engine.rules.contract import Treatment
from suture_engine.rules.hit_points import is_at_floor, may_be_dead
from suture_engine.rules.nursing import nurse_of, open_offers
from suture_engine.rules.triage import Chore, Triage

from .health import dead_at, dying_at, is_draining
from .penalties import hindrance
from .state import Bleed, Body, Care, Context, EmbeddedObject, Flow, View
from .tables import Tables
from .treatments import (
    DIAGNOSE_SHOCK,
    FIRST_AID,
    REMOVE_OBJECT,
    SECOND_AID,
    STITCH,
    STOP_BLEEDING,
    TREAT_SHOCK,
    stop_dl,
    tearing_dice,
)
from .work import best_total, worst_total

Try = tuple[Treatment[Body, Tables], Offer, Care]


def _possible(treatment: Treatment[Body, Tables], view: View, care: Care) -> Iterator[Try]:
    return ((treatment, offer, care) for offer in open_offers(treatment, view, care))


def _for_bleed(bleed: Bleed, view: View, care: Care) -> Iterator[Try]:
    for treatment in (REMOVE_OBJECT, STOP_BLEEDING):
        yield from (each for each in _possible(treatment, view, care) if each[1].wound == bleed.id)


def _aftercare(view: View, care: Care) -> Iterator[Try]:
    body = view.state
    # Dressing each point as a sickness takes it would empty the kit.
    failing = any(stage.damage for stage in body.symptoms)
    tried = {wound.id for wound in body.wounds if wound.tried_today}
    for treatment in (STITCH, SECOND_AID) if failing else (STITCH, FIRST_AID, SECOND_AID):
        for each in _possible(treatment, view, care):
            if not (treatment is SECOND_AID and each[1].wound in tried):
                yield each


# Chores, for the core.


def _chores(view: View, healer: View, _: bool) -> Iterator[Chore]:
    body, care, best = view.state, PlainCare(healer), best_total(healer)
    lodged = {item.id: item for item in body.embedded}
    # The game system's dying starts at 0 HP, and no healer of ours can help with it.
    fatal = 0 if view.host.dying else dead_at(view)
    for bleed in sorted(body.bleeds_that_are(Flow.OPEN), key=lambda bleed: -bleed.rate):
        item, dl = lodged.pop(bleed.id, None), stop_dl(bleed, view)
        bar = f"Nobody can reach DL {dl} to stop {bleed.named(view.state)}." if dl > best else None
        risk = _risk(item, fatal, view, healer) if item and not bar else None
        for treatment, _offer, _care in _for_bleed(bleed, view, care):
            yield Chore(treatment.id, bleed.id, urgent=True, bar=bar or risk, is_risk=bool(risk))
    if body.shock:
        table, known = view.tables.shock, body.shock.diagnosed
        treatment, dl = (TREAT_SHOCK, table.treat_dl) if known else (DIAGNOSE_SHOCK, table.diagnose_dl)
        # A lone healer must stop the bleeding first.
        if not body.bleeding or (
            body.shock.successes < table.successes and any(_possible(treatment, view, care))
        ):
            hardest = max(dl, table.treat_dl)
            bar = f"Nobody can reach DL {hardest} to treat the shock." if hardest > best else None
            yield Chore(treatment.id, urgent=True, bar=bar)
    if body.bleeding or body.shock:
        return
    pulls = [
        Chore(REMOVE_OBJECT.id, item.id, bar=_risk(item, 0, view, healer), ablest_only=True, before_rest=True)
        for item in lodged.values()
        if item.removal_dl <= best and not REMOVE_OBJECT.bar(healer, view)
    ]
    yield from pulls
    # Pulling may tear the wound, and that would break off any other work.
    if all(pull.bar for pull in pulls):
        for treatment, offer, _care in _aftercare(view, care):
            if _is_worthwhile(treatment, offer, view, best):
                bar = _bar_to_first_aid(view) if treatment is FIRST_AID else None
                yield Chore(treatment.id, offer.wound, bar=bar, ablest_only=treatment is SECOND_AID)


def _risk(item: EmbeddedObject, line: int, view: View, healer: View) -> str | None:
    """A bar, if the worst that this healer can roll would tear the patient down to `line` HP."""
    shortfall = item.removal_dl - worst_total(healer)
    dice = tearing_dice(shortfall, view.tables)
    if shortfall <= 0 or view.state.hp - dice.count * dice.sides > line:
        return None
    fate = "kill" if line == dead_at(view) else "drop" if view.state.hp > 0 else "further harm"
    name = label(item.name)
    return (
        f"Pulling out the {name} could {fate} them. Heal them first, or press Pull out the {name} to risk it."
    )


def _bar_to_first_aid(view: View) -> str | None:
    body = view.state
    if is_at_floor(body, view):
        return "At 0 HP, so first aid is left to you."
    line = 0 if view.host.dying else max(dying_at(view), dead_at(view))
    if body.hp - view.tables.first_aid.mishap_damage > line:
        return None
    fate = "drop" if body.hp > 0 else "further harm"
    return f"Botched first aid could {fate} them. Heal them first, or press First aid to risk it."


def _is_worthwhile(treatment: Treatment[Body, Tables], offer: Offer, view: View, best: int) -> bool:
    body, tables = view.state, view.tables
    if treatment is FIRST_AID:
        return tables.house.easy_dl <= best
    wound = body.wound(offer.wound) if treatment is SECOND_AID else None
    return wound is None or tables.second_aid.dl(wound.marks) <= best


TRIAGE = Triage[Body, Tables](
    _chores,
    skill=lambda patient, healer, treatment: best_total(healer),
    is_dazed=lambda view: hindrance(view) == "stunned",
    outcomes={
        "removed": "object pulled out",
        "pressure": "bleeding stopped",
        "stabilised": "out of shock",
        "stitched": "stitched",
        "dressed": "first aid given, to heal at the next rest",
        "dressed-in-vain": "first aid did not help",
        "eased": "wound eased",
        **dict.fromkeys(("treatment-failed", "clotted", "diagnosed", "shock-eased", "stitching"), ""),
        **dict.fromkeys(("first-aid", "second-aid", "not-eased", "stun-wears-off", "stood"), ""),
        "stayed-conscious": "",
    },
)


# The care that a nurse gives unasked during a rest: emergencies each round, and the rest in turn.


def _nurse(view: View, despite: Duty = Duty.NEEDED) -> View | None:
    """Their nurse, unless that is the patient, who has passed out since this stretch of time began."""
    nurse = nurse_of(view, despite)
    return None if nurse is view and hindrance(view) else nurse


def nursing_deadlines(view: View) -> Iterator[int]:
    if not _nurse(view):
        return
    if any(_emergencies(view)) or any(_routine(view)):
        yield 1
    for bleed in view.state.bleeds_that_are(Flow.OPEN):
        if bleed.nursed_this_round:
            yield view.tables.house.round_seconds - bleed.seconds


def rescue(body: Body, ctx: Context) -> Body:
    """Treat emergencies. This comes before the second that is set aside for it, and so before its loss."""
    while attempt := next(_emergencies(ctx.with_state(body)), None):
        treatment, offer, _ = attempt
        body = _perform(body, attempt, ctx)
        bleed = body.bleed(offer.wound)
        if treatment is STOP_BLEEDING and bleed and bleed.flow is Flow.OPEN:
            body = body.with_bleed(evolve(bleed, nursed_this_round=True))
        elif treatment is DIAGNOSE_SHOCK and body.shock and not body.shock.diagnosed:
            body = evolve(body, shock=evolve(body.shock, missed_this_round=True))
    return body


def nurse(body: Body, ctx: Context) -> Body:
    attempt = next(_routine(ctx.with_state(body)), None)
    return _perform(body, attempt, ctx) if attempt else body


def _perform(body: Body, attempt: Try, ctx: Context) -> Body:
    treatment, offer, care = attempt
    ctx.attendants = (care.healer.id,)
    body = treatment.perform(body, offer, care, ctx)
    ctx.attendants = ()
    return body


def _emergencies(view: View) -> Iterator[Try]:
    body, healer, table = view.state, _nurse(view), view.tables.shock
    if not healer or body.dead or any(work.healer == healer.id for work in body.work):
        return
    care = PlainCare(healer)

    def is_worth_trying(dl: int) -> bool:
        # With no HP being lost, nothing would ever end a run of hopeless tries.
        return is_draining(view) or dl <= best_total(healer)

    for bleed in body.bleeds_that_are(Flow.OPEN):
        if not bleed.nursed_this_round and is_worth_trying(stop_dl(bleed, view)):
            yield from _for_bleed(bleed, view, care)
    # A lone healer must stop the bleeding first.
    if body.shock and not body.shock.missed_this_round and not body.bleeding:
        for treatment, dl in ((DIAGNOSE_SHOCK, table.diagnose_dl), (TREAT_SHOCK, table.treat_dl)):
            if is_worth_trying(dl):
                yield from _possible(treatment, view, care)


def _routine(view: View) -> Iterator[Try]:
    body, healer = view.state, _nurse(view, despite=Duty.NONE)
    if healer and not (body.work or body.dead or is_draining(view)):
        tries = _aftercare(view, PlainCare(healer))
        yield from (each for each in tries if not (each[0] is FIRST_AID and may_be_dead(body, view)))
