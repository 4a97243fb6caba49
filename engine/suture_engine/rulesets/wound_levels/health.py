"""Death, and what must follow when a wound changes: a faint, an affliction and natural healing."""

from suture_engine.model.chart import Vitality
from suture_engine.rules import DAY, Reason, because, evolve

from .state import Body, Context, Recovery, Wound
from .tables import Tables


def vitality(body: Body) -> Vitality:
    if body.dead:
        return Vitality.DEAD
    return Vitality.DOWN if body.hindrance or body.dies_in is not None else Vitality.UP


def die(body: Body, reason: Reason, ctx: Context) -> Body:
    ctx.tell("dead", "Dies", reason)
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
