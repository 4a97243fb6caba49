"""What people do about continuous damage, as buttons on its finding."""

from collections.abc import Callable

from attrs import evolve, frozen

from suture_engine.model.errors import Refused
from suture_engine.model.names import count
from suture_engine.rules.contract import ActionInput

from .afflictions import announce, end, renew
from .state import Affliction, Body, Context
from .tables import Attack, Remedy

Deed = Callable[[Body, Affliction, ActionInput, Context], Body]


@frozen
class Measure:
    label: str
    fits: Callable[[Affliction], object]
    deed: Deed

    def __call__(self, body: Body, order: ActionInput, ctx: Context) -> Body:
        """On the affliction that `wound=` names, or else on the oldest that fits."""
        for affliction in body.afflictions:
            if self.fits(affliction) and order.wound in (None, affliction.number):
                return self.deed(body, affliction, order, ctx)
        where = "" if order.wound is None else f" numbered {order.wound}"
        raise Refused(f"{self.label}: {ctx.name} has no hazard, poison or disease{where} that this fits.")


def _ending(remedy: Remedy, label: str, why: str, assumption: str | None = None) -> Measure:
    return Measure(
        label,
        lambda affliction: remedy in affliction.source.ended_by,
        lambda body, affliction, _, ctx: end(body, affliction, why, ctx, assumption),
    )


def _escape(body: Body, affliction: Affliction, _: ActionInput, ctx: Context) -> Body:
    source = affliction.source
    if not source.escape_tests:
        return end(body, affliction, "Escaping ends it.", ctx)
    target = affliction.base if source.escape_target is None else source.escape_target
    step = f"It goes on for {count(source.escape_tests, 'more test')}, against {target}."
    announce(source, "escaped", f"Escapes {source.name}", ctx, step)
    escaped = evolve(affliction, escaped=True, base=target, escalation=0, tests_left=source.escape_tests)
    return body.with_affliction(escaped)


def _help(body: Body, affliction: Affliction, order: ActionInput, ctx: Context) -> Body:
    each = ctx.tables.house.bonus_per_helper_success
    helped = affliction.helped + int(order.options.get("successes", 1))
    announce(
        affliction.source,
        "helped",
        f"Helped: +{helped * each} on the next defense",
        ctx,
        f"Helpers' successes: {helped} × {each}.",
        assumption=f"A helper's success is worth +{each}.",
    )
    return body.with_affliction(evolve(affliction, helped=helped))


def _again(body: Body, affliction: Affliction, order: ActionInput, ctx: Context) -> Body:
    return renew(body, affliction, order.options, ctx)


MEASURES = {
    "douse": _ending(Remedy.DOUSE, "Douse", "Water puts it out."),
    "cut-free": _ending(Remedy.CUT_FREE, "Cut free", "Wounding it breaks its grip."),
    "antidote": _ending(Remedy.ANTIDOTE, "Antidote", "An antidote.", "Any poison may have an antidote."),
    "escape": Measure("Escape", lambda a: a.source.escape_tests is not None and not a.escaped, _escape),
    "help": Measure("Helped", lambda a: a.source.helpers, _help),
    "regrip": Measure("Re-grip", lambda a: a.source.attack is Attack.RESULT, _again),
    "hit-again": Measure("Hit again", lambda a: a.source.target_per_hit, _again),
    "new-dose": Measure("New dose", lambda a: a.source.ends_after_tests and a.source.is_secret, _again),
}
