"""From a hit to a wound, and what it does at once (rulebook: Wound Threshold, Types of Wounds).

The rulebook has nothing for 0 HP, so only a minion dies of it.
"""

from collections.abc import Mapping

from suture_engine.model.chart import Health
from suture_engine.rules import Reason, because, evolve, label, rolled_wounds, signed
from suture_engine.rules.contract import Blow, Healing
from suture_engine.rules.hit_points import MINION_DROPS, TYPED_ALIVE, lift_to_floor, roll_amount, take_hp
from suture_engine.rules.tables import ZERO, Natural, Word

from . import penalties, rolls, wording
from .state import ACTION_LOST, UNCONSCIOUS, Body, Context, View, Wound
from .tables import POOLS, Row


def threshold(view: View) -> int:
    return max(1, -(-view.state.max_hp // view.tables.threshold.divisor) + view.stats["threshold-bonus"])


def explain_threshold(view: View) -> str:
    """The threshold's rule. It omits the number, from which players could work out an enemy's maximum HP."""
    bonus = view.stats["threshold-bonus"]
    sum_ = f"maximum HP ÷ {view.tables.threshold.divisor}, rounded up"
    return f"The Wound Threshold is {sum_}{f', {signed(bonus)}' if bonus else ''}."


def type_matters(view: View, amount: int) -> bool:
    return amount >= threshold(view) and not view.stats["no-wounds"]


def hit(body: Body, blow: Blow, ctx: Context) -> Body:
    before = body
    if blow.amount and not blow.hp_taken:
        text = " ".join(filter(None, (f"Takes {blow.amount}", blow.damage_type)))
        steps = [explain_threshold(ctx)]
        if blow.damage_type is None and type_matters(ctx, blow.amount):
            steps.append("It reaches the threshold, but only damage with a type can wound.")
        body = lose(body, blow.amount, "hit", text, because("Damage", *steps), ctx)
    if blow.damage_type:
        body = roll_wound(body, blow.amount, blow.damage_type, ctx)
    for id, cause in rolled_wounds.triggered(ctx.tables.wound_tables, blow, before, body, ctx):
        if not body.dead:
            body = inflict(_break_sleep(body, ctx), id, None, cause, ctx)
    return body


def roll_wound(body: Body, amount: int, damage_type: str, ctx: Context) -> Body:
    """Roll a wound if damage reaches the threshold. Its HP have already been taken."""
    if body.dead or amount < threshold(ctx) or ctx.is_immune("no-wounds", "cannot be wounded"):
        return body
    table = ctx.tables.table_for(damage_type)
    reached = f"{amount} reaches the Wound Threshold."
    if not table:
        ctx.tell_gm("no-table", f"No wound: {damage_type} damage has no table", because("Wounds", reached))
        return body
    if ctx.tables.damage_types[damage_type].poison and ctx.is_immune("no-poison", "cannot be poisoned"):
        return body
    return inflict(_break_sleep(body, ctx), table, None, reached, ctx)


def _break_sleep(body: Body, view: View) -> Body:
    """A wound breaks any sleep, so a whole night has to follow it."""
    wait = max(body.seconds_until_mendable, view.tables.house.sleep_seconds)
    return evolve(body, seconds_until_mendable=wait)


def inflict(body: Body, table_id: str, roll: int | None, cause: str, ctx: Context) -> Body:
    """Give a wound from a table, and all that it does at once. No `roll` means roll it."""
    table, steps = ctx.tables.table(table_id), [cause]
    if roll is None:
        roll, step = rolled_wounds.roll_face(table_id, table.die, ctx.tables.title(table_id), ctx)
        steps.append(step)
    row, variant = rolled_wounds.row_at(table.rows, roll), None
    if row.variants:
        chosen, rolled = rolls.one_of(row.name, [ctx.tables.variants[name] for name in row.variants], ctx)
        variant = chosen.name
        row = evolve(chosen, name=row.name, description=chosen.description or row.description)
        steps += rolled
    row = ctx.tables.in_force(row)
    if row.bleed and ctx.is_immune("no-bleed", "cannot bleed"):
        row = evolve(row, bleed=ZERO)
    row = _without_immunities(row, ctx)

    losses = ctx.tables.by_pool(row.lose) | {p: ctx.stats[p] for p in ctx.tables.pools_in(row.lose_all)}
    row = evolve(row, lose_maximum=_pool_cuts(row, losses, ctx))
    discharges = row.discharge.times if row.discharge else 0
    wound = Wound(ctx.new_wound_number(), table_id, roll, row, variant, discharges_left=discharges)
    text = ". ".join((f"Wounded: {wound.name}", *wording.lasting_effects(row, ctx)))
    ctx.tell("wound", text, because("Wounds", *steps, *filter(None, [row.description])))
    body = _drain_pools(body, _knock_out(wound, ctx), losses, ctx)
    return _take_extra(_cap_hp(body, wound, ctx), wound, ctx)


def _without_immunities(row: Row, ctx: Context) -> Row:
    """Those that are rolled for each turn are checked as they come up."""

    def felt(conditions: tuple[Word, ...]) -> tuple[Word, ...]:
        return tuple(each for each in conditions if not ctx.is_immune_to(each))

    cycle = row.cycle and evolve(row.cycle, conditions=felt(row.cycle.conditions))
    return evolve(row, conditions=felt(row.conditions), cycle=cycle if cycle and cycle.conditions else None)


def _pool_cuts(row: Row, losses: Mapping[str, int], ctx: Context) -> dict[str, Natural]:
    cuts = ctx.tables.by_pool(row.lose_maximum)
    lasting = losses if ctx.tables.house.lasting_pool_losses else {}
    return {pool: Natural(cut) for pool in POOLS if (cut := cuts.get(pool, 0) + lasting.get(pool, 0))}


def _knock_out(wound: Wound, ctx: Context) -> Wound:
    if not wound.row.knockout or ctx.stats["huge"] or ctx.is_immune_to(UNCONSCIOUS):
        return wound
    struck, step = rolls.chance("knockout", wound.row.knockout, ctx)
    if not struck:
        ctx.tell("no-knockout", "Is not knocked out", because(wound.name, step))
        return wound
    assumption = "It lasts until the wound mends or the GM lifts it."
    ctx.tell("knockout", "Is knocked unconscious", because(wound.name, step, assumption=assumption))
    return evolve(wound, row=evolve(wound.row, conditions=(*wound.row.conditions, Word(UNCONSCIOUS))))


def _drain_pools(body: Body, wound: Wound, losses: Mapping[str, int], ctx: Context) -> Body:
    """Also puts the wound on the body, since its cuts to the pools' maximums count from here."""
    before, body = ctx.with_state(body), evolve(body, wounds=(*body.wounds, wound))
    lost, spent = {}, dict(body.spent)
    for pool in POOLS:
        had = penalties.pool_points(before, pool)
        left = max(0, min(had - losses.get(pool, 0), penalties.pool_maximum(ctx.with_state(body), pool)))
        if left < had:
            lost[pool.title()], spent[pool] = had - left, ctx.stats[pool] - left
    if lost:
        text = "; ".join(f"{number} {wording.listed(pools)}" for number, pools in wording.by_number(lost))
        assumption = "Points are taken once, down to 0, and mending the wound does not give them back."
        ctx.tell("pools", f"Loses {text}", because(wound.name, assumption=assumption))
    return evolve(body, spent=spent)


def _cap_hp(body: Body, wound: Wound, ctx: Context) -> Body:
    excess = body.hp - penalties.max_hp(body)
    if not wound.row.max_hp_cut or excess <= 0:
        return body
    cuts = " × ".join(f"{100 - cut}%" for cut in penalties.hp_cuts(body))
    assumption = "Cuts multiply, round down, and cap current HP."
    reason = because(wound.name, f"Maximum HP × {cuts}.", assumption=assumption)
    return lose(body, excess, "capped", "Sinks to the lower maximum", reason, ctx)


def _take_extra(body: Body, wound: Wound, ctx: Context) -> Body:
    if not wound.row.extra_loss:
        return body
    loss, working = roll_amount(wound.name, wound.row.extra_loss, ctx)
    reason = because(wound.name, f"{working}.", assumption="This loss causes no further wound.")
    return lose(body, loss, "extra-loss", f"Loses {loss} more", reason, ctx) if loss else body


def heal(body: Body, healing: Healing, ctx: Context) -> Body:
    for number in rolled_wounds.cured({wound.id: wound.row for wound in body.wounds}, healing, ctx):
        body = body.without_wound(number)
    gain = max(0, min(healing.amount, penalties.max_hp(body) - body.hp))
    if not gain:
        return body
    steps = [f"{healing.amount} healing" + (", up to the maximum." if gain < healing.amount else ".")]
    if body.wounds:
        steps.append("Restoring HP mends no wound.")
    ctx.tell("healed", f"Regains {gain}", because("Healing", *steps), hp=(body.hp, body.hp + gain))
    return evolve(body, hp=body.hp + gain)


# Losing HP, and what keeps someone from acting.


def hindrance(view: View) -> str | None:
    for condition in view.state.conditions:
        if condition in view.tables.house.cannot_act:
            return label(condition)
    return "down" if view.state.dead or view.state.hp <= 0 else None


def bar_to_acting(view: View) -> str | None:
    """Why they have no Action to spend."""
    is_lost = ACTION_LOST in view.state.conditions
    return hindrance(view) or ("without an Action this turn" if is_lost else None)


def bar_to_standing(view: View) -> str | None:
    return hindrance(view) or (None if penalties.crawl(view.state) is None else "without Movement")


def reassess(body: Body, ctx: Context) -> Body:
    body = lift_to_floor(body, ctx)
    if body.dead or body.hp > 0 or not ctx.stats["minion"]:
        return body
    ctx.tell("dead", "Drops", MINION_DROPS)
    return evolve(body, dead=True)


def lose(body: Body, loss: int, kind: str, text: str, reason: Reason, ctx: Context) -> Body:
    """Take the whole of `loss`, unless the game system's dying rules stop it at 0."""
    after = take_hp(body, loss, kind, text, reason, ctx)
    if after.hp <= 0 < body.hp and not (body.dead or ctx.stats["minion"] or ctx.host.dying):
        assumption = "0 HP is down. What follows is left to your game."
        ctx.tell("downed", "Is down", because("Hit points", "No HP are left.", assumption=assumption))
    return reassess(after, ctx)


def is_spared(body: Body, view: View) -> bool:
    """Whether periodic loss has nothing left to take."""
    return body.hp <= 0 and (view.host.dying or view.tables.house.periodic_loss_stops_at_zero)


def suffer(body: Body, loss: int, kind: str, text: str, reason: Reason, ctx: Context) -> Body:
    """Periodic loss. `text` has `{}` where the HP really lost go."""
    if not loss or is_spared(body, ctx):
        return body
    if ctx.host.dying:
        loss = min(loss, body.hp)
    elif ctx.tables.house.periodic_loss_stops_at_zero and loss >= body.hp:
        loss = body.hp
        reason = reason.plus(assumption="Periodic loss stops at 0 HP.")
    return lose(body, loss, kind, text.format(loss), reason, ctx)


def correct(body: Body, health: Health, ctx: Context) -> Body:
    raised = health.hp > max(body.hp, 0)
    if body.dead and raised:
        ctx.tell_gm("revived", "Is alive again", TYPED_ALIVE)
    body = evolve(body, hp=health.hp, max_hp=health.max_hp, dead=body.dead and not raised)
    if raised and penalties.hp_cuts(body) and body.hp > penalties.max_hp(body):
        reason = because("Correction", f"Wounds cut the maximum to {penalties.max_hp(body)}.")
        ctx.tell_gm("notice", "Has more HP than their wounds allow", reason)
    return reassess(body, ctx)
