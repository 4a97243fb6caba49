"""Taking wounds, their rise from level to level, and the survival test that each calls for.

Every change to a wound ends in `settle`, which sees to a faint, an affliction and natural healing.
"""

from collections.abc import Callable
from functools import partial

from suture_engine.model.chart import Vitality
from suture_engine.rules import DAY, Reason, because, count, evolve
from suture_engine.rules.contract import Blow

from .rolls import Result, Save, given_result, successes_text, survival_test, wound_penalty
from .state import Body, Context, Faint, Recovery, Wound, seconds_to_live, wound_name
from .tables import MORTAL, Tables

Fate = Callable[[Body, Wound, Context], Body]
"""What follows once a wound has found its level."""


def hit(body: Body, blow: Blow, ctx: Context) -> Body:
    given = given_result(blow.options, ctx.tables)
    if body.dead:
        ctx.tell_gm("no-effect", "Is already dead", because("Death"))
        return body
    if ctx.is_immune("no-wounds", "cannot be wounded"):
        return body
    toughness = ctx.stats["toughness"]
    excess = blow.amount - toughness
    level = min(MORTAL, max(0, excess))
    step = f"Damage {blow.amount} − Toughness {toughness} = {excess}: {ctx.tables.levels[level].name}."
    wound = Wound(ctx.new_wound_number(), level)
    return inflict(body, wound, because("Taking damage", step), ctx, partial(survive, given=given))


def inflict(body: Body, wound: Wound, reason: Reason, ctx: Context, fate: Fate) -> Body:
    """Add a new wound, or an old one at a higher level. One whose column is full goes to the next."""
    tables, before = ctx.tables, body.wound(wound.id)
    taken = [other.level for other in body.wounds if other.id != wound.id]
    level, stamina = wound.level, ctx.stats["stamina"]
    while level <= MORTAL:
        room = tables.levels[level].capacity(stamina)
        if taken.count(level) < room:
            break
        reason = reason.plus(f"Stamina {stamina} allows {count(room, wound_name(level, tables))}: no room.")
        level += 1
    wound = evolve(wound, level=min(level, MORTAL), stable=False, neglected=0, held=0, nursed=False)
    is_slight = tables.levels[wound.level].alive_margin is None
    if before:
        text = f"{wound_name(before.level, tables)} worsens to {tables.levels[wound.level].name}"
        ctx.tell("worsened", text, reason, routine=is_slight)
    else:
        ctx.tell("wound", wound_name(wound.level, tables), reason, routine=is_slight)

    body = restart_recovery(body, wound.level, ctx).with_wound(wound)
    if level > MORTAL:
        return die(body, because("Mortal wounds", "One more than they can take kills at once."), ctx)
    if ctx.stats["minion"] and tables.levels[level].alive_margin is not None:
        step = "A minion drops at the first wound that would need a survival test."
        return die(body, because("Minion", step, assumption="The rulebook has no minions."), ctx)
    return settle(fate(body, wound, ctx), ctx)


def survive(body: Body, wound: Wound, ctx: Context, given: Result | None = None) -> Body:
    """The usual `Fate`: a survival test, unless a person has `given` its result."""
    tables, mortal = ctx.tables, wound.level == MORTAL
    row = tables.levels[wound.level]
    if row.alive_margin is None:
        return body
    counted = [other for other in body.wounds if mortal or other.id != wound.id]
    save = _survival_save(row.alive_margin, row.awake_margin, body, tables)
    result = given or survival_test(ctx, "Survival test", save, wound_penalty(counted, tables))
    needs = f"A {wound_name(wound.level, tables)} needs a margin of {row.alive_margin} to live"
    needs += "." if row.awake_margin is None else f" and {row.awake_margin} to stay conscious."
    assumed = f"Those successes stand for a margin of {result.margin}." if result.margin_assumed else None
    reason = because("Survival test", result.working, needs, assumption=assumed or result.assumption)
    if result.margin < row.alive_margin:
        return die(body, reason, ctx)

    if row.awake_margin is not None and result.margin < row.awake_margin and not body.faint:
        ctx.tell("unconscious", "Falls unconscious", reason)
        body = evolve(body, faint=Faint((wound.id,), tables.waking.seconds))
    else:
        ctx.tell("survived", "Survives" if body.hindrance else "Stays conscious", reason)
        if body.faint and body.faint.wounds and result.margin < (row.awake_margin or 0):
            body = evolve(body, faint=evolve(body.faint, wounds=(*body.faint.wounds, wound.id)))
    if mortal:
        step = f"A turn of life for each success: {successes_text(result.successes)}."
        assumption = result.assumption or "Death comes as the turn after the last one starts."
        text = f"Dying: {count(result.successes, 'turn')} to live"
        if not result.awaited:
            ctx.tell("dying", text, because("Mortal wounds", step, assumption=assumption))
        body = body.with_wound(evolve(wound, dies_in=seconds_to_live(result.successes, tables)))
    return body


def _survival_save(alive_margin: int, awake_margin: int | None, body: Body, tables: Tables) -> Save:
    target = tables.house.test_target
    awake = "" if awake_margin is None or body.faint else f", {target + awake_margin} to stay conscious"
    return Save("survive", f"{target + alive_margin} to live{awake}", max(0, alive_margin, awake_margin or 0))


# Death, and what must follow when a wound changes.


def vitality(body: Body) -> Vitality:
    if body.dead:
        return Vitality.DEAD
    return Vitality.DOWN if body.hindrance or body.dies_in is not None else Vitality.UP


def die(body: Body, reason: Reason, ctx: Context) -> Body:
    ctx.tell("dead", "Dies", reason)
    return corpse(body)


def corpse(body: Body) -> Body:
    return Body(tuple(evolve(wound, dies_in=None) for wound in body.wounds), dead=True)


def moved_to(wound: Wound, level: int) -> Wound:
    """A wound whose level is set rather than suffered. Only a Mortal wound has a countdown or catatonia."""
    if level == wound.level:
        return wound
    return evolve(wound, level=level, neglected=0, held=0, nursed=False, dies_in=None, catatonic=False)


def fainting_wound(body: Body, tables: Tables) -> Wound | None:
    """The worst of those that knocked them out, if any is still bad enough to."""
    causes = filter(None, map(body.wound, body.faint.wounds if body.faint else ()))
    grave = (wound for wound in causes if tables.levels[wound.level].alive_margin is not None)
    return max(grave, key=lambda wound: wound.level, default=None)


def restart_recovery(body: Body, new_level: int, ctx: Context) -> Body:
    """Natural healing starts over if a wound of this level is at least as bad as their worst."""
    recovery = body.recovery
    if recovery is None or new_level < recovery.level:
        return body
    _tell_restart(recovery, ctx)
    return evolve(body, recovery=None)


def settle(body: Body, ctx: Context) -> Body:
    """Bring in line whatever hangs on a wound that has changed or gone."""
    if body.dead:
        return body
    if body.faint and body.faint.wounds and not fainting_wound(body, ctx.tables):
        assumption = "Someone wakes once the wound that knocked them out needs no survival test."
        reason = because("Regaining consciousness", "The wound has mended.", assumption=assumption)
        ctx.tell("woke", "Wakes", reason)
        body = evolve(body, faint=None)
    for affliction in body.afflictions:
        if affliction.source.delivered_by and not body.wound(affliction.wound):
            reason = because(affliction.source.name, assumption="It ends with the wound that delivered it.")
            ctx.tell_secretly("affliction-ended", f"{affliction.source.name} ends", reason)
            body = body.without_affliction(affliction)
    worst, recovery = body.worst, body.recovery
    if worst is None:
        recovery = None
    elif recovery is None or recovery.level != worst:
        if recovery:
            _tell_restart(recovery, ctx)
        recovery = Recovery(worst)
    return evolve(body, recovery=recovery, aids=tuple(aid for aid in body.aids if body.wound(aid.wound)))


def _tell_restart(recovery: Recovery, ctx: Context) -> None:
    if recovery.passed or max(recovery.elapsed, recovery.period) >= DAY:
        assumption = "Healing starts over when the worst level changes, or a new wound is as bad."
        reason = because("Natural healing", "It goes by the worst wound.", assumption=assumption)
        ctx.tell_gm("recovery-restarted", "Natural healing starts over", reason)
