"""HP: why they are missing, and what follows when they move (rulebook: Downed and dying, Death).

Missing HP are blood loss, `losses` (Fatigue and wasting), or else injury. Each kind heals in its own way, and
`reconcile` keeps their sum equal to what is missing.

A character is downed at 0 HP, dying (in shock) at minus half Constitution, and dead at minus Constitution.
Whatever moves HP ends with `after_loss` or `after_gain`, which may roll and tell of those lines. After an
edit, `reassess` does the same without a roll.
"""

from suture_engine.model.chart import Health
from suture_engine.model.dice import Dice
from suture_engine.rules import Reason, because, evolve
from suture_engine.rules.checks import Check, Modifier, die_notation
from suture_engine.rules.hit_points import is_at_floor, point_of_death, tell_death, with_typed_hp

from .penalties import SAVES, SKILL_CHECK, shift_on, with_edge, wound_penalty
from .state import Body, Context, Day, Flow, Loss, Shock, View
from .tables import Return


def reconcile(body: Body) -> Body:
    """Trim the kinds of missing HP to the total. Injury gives way first, then blood loss, then the rest."""
    missing = max(0, body.max_hp - body.hp)
    if missing > body.blood_loss + body.dressed and not body.losses:
        return body
    losses = []
    for loss in body.losses:
        if points := min(loss.points, missing):
            losses.append(evolve(loss, points=points))
            missing -= points
    blood_loss = min(body.blood_loss, missing)
    injury = missing - blood_loss
    dressed, dressings = min(body.dressed, injury), body.dressings if injury else ()
    day = body.day if is_day_running(body) else Day()
    before = (body.losses, body.blood_loss, body.dressed, body.dressings, body.day)
    if (tuple(losses), blood_loss, dressed, dressings, day) == before:
        return body
    return evolve(
        body, losses=tuple(losses), blood_loss=blood_loss, dressed=dressed, dressings=dressings, day=day
    )


def with_losses_of(body: Body, other: Body) -> Body:
    """`body` with `other`'s account of why HP are missing, for a change to a form with its own HP or back."""
    sick_with = {illness.id for illness in (*body.illnesses, *other.illnesses)}
    losses = []
    for loss in other.losses:
        if loss.returns or loss.source in sick_with:
            losses.append(loss)
        elif loss.is_fatigue:
            # The sickness ended in another form. Its Fatigue can be slept off, and its wasting is injury.
            losses.append(evolve(loss, returns=Return.SLEEP))
    return evolve(
        body,
        blood_loss=other.blood_loss,
        losses=tuple(losses),
        dressed=other.dressed,
        dressings=other.dressings,
    )


def is_day_running(body: Body) -> bool:
    return body.hp < body.max_hp or body.bleeding > 0 or body.day.slept


def mend(body: Body, injury: int, blood: int = 0) -> Body:
    """Heal some injury and blood loss. Dressed injury is the older, and heals first."""
    hp, dressed = body.hp + injury + blood, max(0, body.dressed - injury)
    return reconcile(evolve(body, hp=hp, blood_loss=body.blood_loss - blood, dressed=dressed))


def add_loss(body: Body, loss: Loss) -> Body:
    """Takes the HP, and joins the points to others of the same sort."""
    sort = evolve(loss, points=0)
    alike = [each for each in body.losses if evolve(each, points=0) == sort]
    joined = evolve(loss, points=loss.points + sum(each.points for each in alike))
    others = (each for each in body.losses if each not in alike)
    return reconcile(evolve(body, hp=body.hp - loss.points, losses=(*others, joined)))


def hindered(amount: int, body: Body, *, magic: bool = False) -> tuple[int, list[str]]:
    """What sickness leaves of some healing, and the arithmetic."""
    steps = []
    if reduction := sum(stage.healing_reduction for stage in body.symptoms):
        steps.append(f"Sickness takes {reduction} off {amount} healing.")
        amount = max(0, amount - reduction)
    if magic and any(stage.halves_magic for stage in body.symptoms):
        steps.append(f"Sickness halves {amount} magical healing, rounding down.")
        amount //= 2
    return amount, steps


def dying_at(view: View) -> int:
    """The HP at which shock begins. Half Constitution is not rounded: 11 gives -6."""
    return -view.stats["con"] // 2


def dead_at(view: View) -> int:
    return point_of_death(-view.stats["con"], view)


def is_alert(body: Body, view: View) -> bool:
    return body.can_act and not is_at_floor(body, view)


def after_loss(body: Body, hp_before: int, ctx: Context) -> Body:
    if body.dead or body.hp >= hp_before:
        return body
    if ctx.host.dying:
        return _sink(body, ctx)
    if body.stabilised:
        body = evolve(body, stabilised=False)
    if not body.downed and dead_at(ctx) < body.hp <= 0:
        ctx.tell("downed", "Downed", because("Downed", "At 0 HP or less a character cannot stand."))
    was_dying = body.shock is not None
    body = _sink(body, ctx)
    if body.can_act and (hp_before > 0 >= body.hp or (body.shock and not was_dying)):
        body = _check_consciousness(body, ctx)
    return body


def after_gain(body: Body, ctx: Context) -> Body:
    if body.hp > dying_at(ctx):
        if body.shock:
            assumption = "Dying ends once HP is above its threshold, with or without magic."
            reason = because("Dying", "HP is back above minus half Constitution.", assumption=assumption)
            ctx.tell("stabilised", "No longer dying, but exhausted", reason)
        body = evolve(body, shock=None, stabilised=False, exhausted=body.exhausted or body.shock is not None)
    recover_at = ctx.tables.house.recover_at_hp
    if body.downed and body.hp >= min(recover_at, body.max_hp):
        risen = evolve(body, downed=False, fainted=False)
        text = "Wakes, and is no longer downed" if body.unconscious and risen.can_act else "No longer downed"
        assumption = f"A character wakes and can stand again at {recover_at} HP."
        ctx.tell("recovered", text, because("Downed", assumption=assumption))
        return risen
    return body


def stabilise(body: Body, reason: Reason, ctx: Context) -> Body:
    ctx.tell("stabilised", "Stabilised, but exhausted", reason)
    return evolve(body, shock=None, stabilised=True, exhausted=True)


def die(body: Body) -> Body:
    """Die. Healers let go, so that none is found still at work if the death is overruled."""
    bleeds = tuple(bleed.become(Flow.OPEN) if bleed.held_by else bleed for bleed in body.bleeds)
    return evolve(body, dead=True, shock=None, bleeds=bleeds, work=(), stun=0, stun_seconds=0)


def reassess(body: Body, ctx: Context) -> Body:
    if ctx.host.dying:
        body = _leave_dying_to_host(body, ctx)
    return body if body.dead else _sink(after_gain(body, ctx), ctx)


def lose(body: Body, health: Health, ctx: Context) -> Body:
    return after_loss(evolve(body, hp=health.hp), body.hp, ctx)


def correct(body: Body, health: Health, ctx: Context) -> Body:
    # Reconciled before any death is lifted, so that a day of healing from before it does not run on.
    reconciled = reconcile(evolve(body, hp=health.hp, max_hp=health.max_hp))
    typed = with_typed_hp(body, health, dead_at(ctx), ctx)
    return reassess(evolve(reconciled, dead=typed.dead), ctx)


def save(
    rule: str, stat: str, dl: int, body: Body, ctx: Context, *extra: Modifier, is_action: bool = False
) -> Check:
    """The patient's own open roll, which their player may make. Its result must be told next."""
    shift = shift_on(SKILL_CHECK if is_action else SAVES[stat], body, ctx.tables)
    die = ctx.tables.house.check_die
    modifiers = with_edge(shift, Modifier(stat.title(), ctx.stats[stat]), *extra)
    formula = die_notation(die, sum(modifier.value for modifier in modifiers), shift.advantage)
    total = ctx.hand_over(rule, f"DL {dl}", formula, passing=dl)
    return ctx.check(rule, Dice(1, die), dl, modifiers, total, shift.advantage)


def _leave_dying_to_host(body: Body, ctx: Context) -> Body:
    """End being downed or dying. A death stands, and so does a faint that the GM gave to someone still up."""
    fainted = body.fainted and not body.downed
    left = evolve(body, hp=max(0, body.hp), downed=False, fainted=fainted, shock=None, stabilised=False)
    if left == body:
        return body
    reason = because("Game system", "Its own dying rules apply, and HP stops at 0.")
    hp = (body.hp, left.hp) if left.hp != body.hp else None
    ctx.tell_gm("host-dying", "Dying is left to the game system", reason, hp=hp)
    return reconcile(left)


def _sink(body: Body, ctx: Context) -> Body:
    downed = not ctx.host.dying and (body.downed or body.hp <= 0)
    if downed != body.downed:
        body = evolve(body, downed=downed)
    if body.hp <= dead_at(ctx):
        tell_death("Death", "HP has reached minus Constitution.", ctx)
        return die(body)
    if body.hp <= dying_at(ctx) and not (body.shock or body.stabilised):
        cost = f"Shock costs {ctx.tables.shock.loss_per_round} HP a round until it is treated."
        ctx.tell("dying", "Dying", because("Dying", "HP has reached minus half Constitution.", cost))
        return evolve(body, shock=Shock())
    return body


def _check_consciousness(body: Body, ctx: Context) -> Body:
    tables = ctx.tables
    dl = tables.downed.consciousness_dl - body.hp
    extra = [wound_penalty(body, tables)] if tables.house.wounds_hinder_consciousness else []
    check = save("stay conscious", "discipline", dl, body, ctx, *extra)
    assumption = None
    if body.wounds and not extra:
        assumption = "Staying conscious is not an action, so wounds do not hinder it."
    reason = because("Consciousness", f"A Discipline check at DL {dl}.", check, assumption=assumption)
    if check.passed:
        ctx.tell("stayed-conscious", "Stays conscious", reason)
        return body
    ctx.tell("unconscious", "Falls unconscious", reason)
    return evolve(body, fainted=True)


def is_draining(view: View) -> bool:
    body = view.state
    losing = body.bleeding or (body.shock and view.tables.shock.loss_per_round)
    return bool(losing) and not is_at_floor(body, view)
