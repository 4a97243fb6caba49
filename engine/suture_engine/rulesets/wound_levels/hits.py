"""Taking wounds, their rise from level to level, and the survival test that each calls for."""

from collections.abc import Callable
from functools import partial

from suture_engine.rules import Reason, because, count, evolve
from suture_engine.rules.contract import Blow

from .health import die, restart_recovery, settle
from .rolls import Result, Save, given_result, successes_text, survival_test, wound_penalty
from .state import Body, Context, Faint, Wound, seconds_to_live, wound_name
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
    if before:
        text = f"{wound_name(before.level, tables)} worsens to {tables.levels[wound.level].name}"
        ctx.tell("worsened", text, reason)
    else:
        ctx.tell("wound", wound_name(wound.level, tables), reason)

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
