"""First Aid and Medicine, whether a person asks for them or a nurse gives them."""

from collections.abc import Iterator

from suture_engine.model.chart import Offer
from suture_engine.model.dice import NOTHING, Dice
from suture_engine.model.vocabulary import whole_number
from suture_engine.rules import Reason, because, evolve, format_duration, say_duration, sentences
from suture_engine.rules.contract import Treatment, by_id
from suture_engine.rules.hit_points import HOST_DYING, is_at_floor, roll_amount
from suture_engine.rules.nursing import nurse_of, open_offers
from suture_engine.rules.periods import until_next

from .bands import band_name, band_of, current_penalty, every, is_declining
from .health import gain, settle
from .state import Body, Care, Context, View

SKILLS = {"first-aid": "First Aid", "medicine": "Medicine"}
HOST_REST = "It only adds to daily healing, and the game system's own rests do the healing here."


def _first_aid_offers(view: View, care: Care) -> Iterator[Offer]:
    body, band = view.state, band_of(view.state, view)
    if is_at_floor(body, view):
        yield _offer("first-aid", "First Aid", care, HOST_DYING)
    elif body.hold is not None:
        yield _offer("first-aid", "First Aid to renew the hold", care)
    elif is_declining(body, view):
        yield _offer("first-aid", "First Aid to stabilise", care)
    elif body.is_hurt and band.aided_healing != NOTHING:
        bar = None
        if view.host.rest:
            bar = HOST_REST
        elif body.aided:
            bar = "It has already succeeded on this injury."
        elif 0 < band.aid_window_seconds < body.since_injury:
            bar = f"Too late: it must come within {say_duration(band.aid_window_seconds)} of the injury."
        yield _offer("first-aid", "First Aid to speed healing", care, bar)


def _medicine_offers(view: View, care: Care) -> Iterator[Offer]:
    body, band = view.state, band_of(view.state, view)
    if not body.is_hurt or band.medicine == NOTHING:
        return
    bar = None
    if is_at_floor(body, view):
        bar = HOST_DYING
    elif view.host.rest and not band.medicine_at_once:
        bar = HOST_REST
    elif body.day.medicine_tried:
        left = say_duration(until_next(body.day.elapsed, view.tables.recovery.day_seconds))
        bar = f"It has been tried today. The next try is in {left}."
    yield _offer("medicine", "Medicine", care, bar)


def _offer(skill: str, label: str, care: Care, bar: str | None = None) -> Offer:
    healer = care.healer
    needed = target(skill, healer)
    difficulty = f"{needed} or under" if needed >= 1 else f"no chance: {_skill_working(skill, healer)}"
    return Offer(label, difficulty, None, bar, f"1d{healer.tables.checks.die}", verb=SKILLS[skill])


def _first_aid(body: Body, _: Offer, care: Care, ctx: Context) -> Body:
    margin, reason = _check("first-aid", care, ctx)
    healer = care.healer
    if margin < 0:
        ctx.tell("treatment-failed", f"{healer.name} fails at First Aid", reason, others=(healer.id,))
        return body
    if body.hold is None and not is_declining(body, ctx):
        rate = f"{band_of(body, ctx).aided_healing} HP {every(ctx.tables.recovery.day_seconds)}"
        reason = reason.plus("It lasts until they take new damage.")
        ctx.tell("aided", f"{healer.name} speeds the healing to {rate}", reason, others=(healer.id,))
        return evolve(body, aided=True)
    if body.hp <= 0 or body.hold is not None:
        return _hold(body, margin, reason, healer, ctx)
    reason = reason.plus("They stay stable until they take new damage or sink to a worse band.")
    ctx.tell("stabilised", f"Stabilised by {healer.name}", reason, others=(healer.id,))
    return evolve(body, stabilised=True, since_decline=0)


def _hold(body: Body, margin: int, reason: Reason, healer: View, ctx: Context) -> Body:
    table, least = ctx.tables.hold, ctx.tables.house.least_hold_margin
    seconds = max(margin, least) * table.seconds_per_margin
    step = f"Held at {table.hp} HP, for {format_duration(table.seconds_per_margin)} a point of margin."
    assumptions = [f"A margin below {least} counts as {least}."] if margin < least else []
    if body.hold and body.hold > seconds:
        seconds = body.hold
        assumptions.append("Renewing a hold never shortens it.")
    held = evolve(body, hp=max(body.hp, min(table.hp, body.max_hp)), stabilised=True)
    ctx.tell(
        "held",
        f"Stabilised by {healer.name}, and held for {say_duration(seconds)}",
        reason.plus(step, assumption=sentences(*assumptions)),
        hp=(body.hp, held.hp) if held.hp != body.hp else None,
        others=(healer.id,),
    )
    held = settle(body, held, ctx)
    # For the smallest creatures, 1 HP is already a band with no decline to hold off.
    return evolve(held, hold=seconds) if held.stabilised else held


def _medicine(body: Body, _: Offer, care: Care, ctx: Context) -> Body:
    margin, reason = _check("medicine", care, ctx)
    healer, band = care.healer, band_of(body, ctx)
    body = evolve(body, day=evolve(body.day, medicine_tried=True))
    if margin < 0:
        reason = reason.plus("There is one try a day.")
        ctx.tell("treatment-failed", f"{healer.name} fails at Medicine", reason, others=(healer.id,))
        return body
    name = band_name(body, ctx)
    if band.medicine_at_once:
        ctx.tell("medicine", f"{healer.name} succeeds at Medicine", reason, others=(healer.id,))
        amount, working = roll_amount("medicine", band.medicine, ctx)
        return gain(body, amount, because(name, f"Medicine gives {working} at once."), ctx)
    reason = reason.plus(f"{name}: it is paid with the day's healing, if there is any.")
    text = f"{healer.name} adds {band.medicine} to the day's healing"
    ctx.tell("medicine", text, reason, others=(healer.id,))
    return evolve(body, day=evolve(body.day, medicine_owed=band.medicine))


def target(skill: str, healer: View) -> int:
    return healer.stats[skill] - current_penalty(healer)


def _skill_working(skill: str, healer: View) -> str:
    working = f"{SKILLS[skill]} {healer.stats[skill]}"
    if points := current_penalty(healer):
        working += f" − {points} for being {band_name(healer.state, healer).lower()}"
    return working


def _check(skill: str, care: Care, ctx: Context) -> tuple[int, Reason]:
    """Roll under a skill. The margin is below 0 for a failure."""
    healer, name, die = care.healer, SKILLS[skill], Dice(1, ctx.tables.checks.die)
    if care.total is None:
        (face,) = ctx.roll(f"{name} check", die)
    else:
        face = whole_number(f"The {die}", care.total, least=1, most=die.sides)
    needed, working = target(skill, healer), _skill_working(skill, healer)
    ctx.verdict(face <= needed)
    if needed < 1:
        verdict = ": failure, with no chance"
    else:
        working += f" = {needed}" if current_penalty(healer) else ""
        verdict = f": success by {needed - face}" if face <= needed else ": failure"
    rolled = f"{'' if care.total is None else 'Given '}{face} on {die}"
    return needed - face, because(name, f"{rolled} against {working}{verdict}.")


TREATMENTS = by_id(
    Treatment("first-aid", _first_aid_offers, _first_aid, "has nothing that First Aid would help"),
    Treatment("medicine", _medicine_offers, _medicine, "has nothing that Medicine would help"),
)


# What a nurse does unasked during a rest.


def is_visit_due(body: Body, view: View) -> bool:
    in_need = body.is_hurt and not is_at_floor(body, view)
    return in_need and not body.day.nursed and nurse_of(view) is not None


def visit(body: Body, ctx: Context) -> Body:
    """A nurse's daily visit. It comes as early as can be, because First Aid has a time limit."""
    body = evolve(body, day=evolve(body.day, nursed=True))
    return nurse_with("medicine", nurse_with("first-aid", body, ctx), ctx)


def nurse_with(skill: str, body: Body, ctx: Context) -> Body:
    """Their nurse, if they have one, tries that skill where it is offered and has a chance."""
    patient = ctx.with_state(body)
    nurse = nurse_of(patient)
    if nurse is None or target(skill, nurse) < 1:
        return body
    treatment, care = TREATMENTS[skill], Care(nurse)
    offer = next(open_offers(treatment, patient, care), None)
    return treatment.perform(body, offer, care, ctx) if offer else body
