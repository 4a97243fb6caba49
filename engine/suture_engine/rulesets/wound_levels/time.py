"""Time. A turn is one round of it, so combat and the clock run the same rules.

Everything that waits has a countdown in the state. `pass_time` moves them all on to the nearest, resolves
what has reached 0, and repeats. Among those are the later survival tests: to wake, and to keep a neglected
wound from worsening.
"""

from collections.abc import Iterator

from suture_engine.rules import DAY, HOUR, because, count, evolve
from suture_engine.rules.checks import Modifier

from . import recovery
from .afflictions import defend, is_idle, symptom
from .health import die, fainting_wound, inflict, survive
from .rolls import Save, survival_test, wound_penalty
from .state import Body, Context, View, Wound, is_unstable, turns_to_live, wound_name
from .tables import MORTAL, Tables
from .treatments import finish_first_aid, nurse_faint, nurse_wound, wounds_to_nurse


def start_turn(body: Body, ctx: Context) -> Body:
    was_dying = body.dies_in is not None
    body = pass_time(body, ctx.tables.house.round_seconds, ctx)
    if was_dying and body.dies_in is not None:
        left = turns_to_live(body.dies_in, ctx.tables)
        text = f"Dying: {count(left, 'turn')} after this one" if left else "Dying: this is their last turn"
        ctx.tell("dying", text, because("Mortal wounds", "Only magic can save them."), routine=True)
    return body


def until_due(view: View) -> int | None:
    return _until_due(view.state, view)


def pass_time(body: Body, seconds: int, ctx: Context) -> Body:
    while seconds and not body.dead and (due := _until_due(body, ctx)):
        tick = min(seconds, due)
        body, seconds = _resolve(_advance(body, tick, ctx), ctx), seconds - tick
    return body


def drain(view: View) -> str | None:
    body, tables = view.state, view.tables
    seen = (each for each in body.afflictions if each.is_seen and not is_idle(body, each))
    dangers = [symptom(each).label if each.source.is_secret else each.source.name for each in seen]
    if body.faint and body.faint.wounds:
        dangers.insert(0, "Unconscious, and may die")
    if body.dies_in is not None:
        dangers.insert(0, "Dying")
    for wound in body.wounds:
        if is_unstable(wound, tables) and (tables.levels[wound.level].worsens_hours or 0) * HOUR < DAY:
            dangers.append(f"{wound_name(wound.level, tables)} not stabilised")
    return "; ".join(dict.fromkeys(dangers)) or None


def _timers(body: Body, view: View) -> Iterator[int | None]:
    yield body.dies_in
    yield 1 if wounds_to_nurse(body, view) else None
    yield from (aid.due_in for aid in body.aids)
    yield from (affliction.due_in for affliction in body.afflictions if not is_idle(body, affliction))
    yield body.faint.due_in if body.faint and body.faint.wounds else None
    yield from (until_worsening(wound, view.tables) for wound in body.wounds)
    yield recovery.until_due(body, view)
    yield body.regeneration.ends_in if body.regeneration else None


def _until_due(body: Body, view: View) -> int | None:
    return min((max(1, timer) for timer in _timers(body, view) if timer is not None), default=None)


def _advance(body: Body, seconds: int, view: View) -> Body:
    def aged(wound: Wound) -> Wound:
        neglected = wound.neglected + (seconds if is_unstable(wound, view.tables) else 0)
        dies_in = None if wound.dies_in is None else wound.dies_in - seconds
        return evolve(wound, neglected=neglected, dies_in=dies_in)

    faint, regeneration = body.faint, body.regeneration
    if faint and faint.wounds:
        faint = evolve(faint, due_in=faint.due_in - seconds)
    if regeneration and regeneration.ends_in is not None:
        regeneration = evolve(regeneration, ends_in=regeneration.ends_in - seconds)
    return evolve(
        recovery.advance(body, seconds, view),
        wounds=tuple(map(aged, body.wounds)),
        aids=tuple(evolve(aid, due_in=aid.due_in - seconds) for aid in body.aids),
        afflictions=tuple(
            a if is_idle(body, a) else evolve(a, due_in=a.due_in - seconds) for a in body.afflictions
        ),
        faint=faint,
        regeneration=regeneration,
    )


def _resolve(body: Body, ctx: Context) -> Body:
    """Do whatever has fallen due. Death clears every timer, so nothing runs after it."""
    if body.dies_in is not None and body.dies_in <= 0:
        return die(body, because("Mortal wounds", "Their turns have run out."), ctx)
    while aid := next((each for each in body.aids if each.due_in <= 0), None):
        body = finish_first_aid(body, aid, ctx)
    for wound in wounds_to_nurse(body, ctx):
        body = nurse_wound(body, wound, ctx)
    while affliction := next((each for each in body.afflictions if each.due_in <= 0), None):
        body = defend(body, affliction, ctx)
    if body.faint and body.faint.wounds and body.faint.due_in <= 0:
        body = _try_to_wake(body, ctx)
    for wound in body.wounds:
        due = until_worsening(wound, ctx.tables)
        if due is not None and due <= 0 and not body.dead:
            body = _risk_worsening(body, wound, ctx)
    body = recovery.resolve(body, ctx)
    if body.regeneration and body.regeneration.ends_in is not None and body.regeneration.ends_in <= 0:
        ctx.tell("regeneration-ended", "Stops regenerating", because("Regeneration", "Its time is up."))
        body = evolve(body, regeneration=None)
    return body


def _try_to_wake(body: Body, ctx: Context) -> Body:
    body, tables = nurse_faint(body, ctx), ctx.tables
    faint, wound = body.faint, fainting_wound(body, tables)
    if not faint or not wound:
        return body
    least, target = tables.levels[wound.level].alive_margin or 0, tables.house.test_target
    result = survival_test(
        ctx,
        "Waking",
        Save("wake", f"{target} to wake, below {target + min(0, least)} kills"),
        wound_penalty(body.wounds, tables),
        Modifier("time unconscious", -(faint.tests + 1) * tables.waking.penalty_per_test),
        Modifier("medical attention", faint.care * tables.waking.bonus_per_success),
    )
    rule = f"A pass wakes. With a {wound_name(wound.level, tables)}, a margin below {least} kills."
    reason = result.explain("Regaining consciousness", rule)
    if result.passed:
        ctx.tell("woke", "Wakes", reason)
        return evolve(body, faint=None)
    if result.margin < least:
        return die(body, reason, ctx)
    ctx.tell("still-unconscious", "Stays unconscious", reason)
    return evolve(body, faint=evolve(faint, tests=faint.tests + 1, due_in=tables.waking.seconds))


def until_worsening(wound: Wound, tables: Tables) -> int | None:
    hours = tables.levels[wound.level].worsens_hours
    return hours * HOUR - wound.neglected if hours and is_unstable(wound, tables) else None


def _risk_worsening(body: Body, wound: Wound, ctx: Context) -> Body:
    penalty = wound_penalty(body.wounds, ctx.tables).plus_dice(body.healing_dice)
    result = survival_test(ctx, "Worsening", Save("keep a wound from worsening"), penalty)
    reason = result.explain("Wound stabilisation", "A wound that is not stabilised worsens on a failure.")
    if result.passed:
        ctx.tell("held", f"{wound_name(wound.level, ctx.tables)} gets no worse", reason)
        return _hold(body, evolve(wound, neglected=0, held=wound.held + 1, nursed=False), ctx)
    return inflict(body, evolve(wound, level=wound.level + 1), reason, ctx, _after_neglect)


def _hold(body: Body, wound: Wound, ctx: Context) -> Body:
    needed = ctx.tables.house.settles_after_tests
    if needed is None or wound.held < needed:
        return body.with_wound(wound)
    assumption = f"A wound stabilises by itself after {count(needed, 'passed test')}."
    text = f"{wound_name(wound.level, ctx.tables)} settles by itself"
    ctx.tell("stabilised", text, because("Wound stabilisation", assumption=assumption))
    return body.with_wound(evolve(wound, stable=True))


def _after_neglect(body: Body, wound: Wound, ctx: Context) -> Body:
    """They have just failed a survival test, so only a Mortal wound asks for another."""
    return survive(body, wound, ctx) if wound.level == MORTAL else body
