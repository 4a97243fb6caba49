"""What the rule sets that count HP have in common: losing and regaining HP, death, and typed corrections.

Two things from outside a rule set bear on all of these. A *minion* simply dies at 0 HP. Under the game
system's own dying rules (`host.dying`) 0 is the *floor*: HP stop there, and the rule set says nothing of what
follows.
"""

from typing import Any, Protocol, TypeVar, cast

from suture_engine.model.chart import Health, Vitality
from suture_engine.model.copying import evolve
from suture_engine.model.dice import Formula
from suture_engine.model.events import Reason, because
from suture_engine.model.traits import STABLE

from .context import AnyContext, AnyView, Context, T

# Looked up once, since every run of a rule asks for the vitality several times.
_UP, _DOWN, _DEAD = Vitality
HOST_DYING = "At 0 HP the game system's own dying rules apply."
AT_MAXIMUM = "HP cannot rise above its maximum."
MINION_DROPS = because("Minion", "A minion simply drops at 0 HP.", assumption="The rulebook has no minions.")
TYPED_ALIVE = because("Correction", "The typed HP is above the point of death.")


class Body(Protocol):
    """A rule set's state, as far as this file needs to know it: a frozen attrs class with these fields."""

    @property
    def hp(self) -> int: ...
    @property
    def max_hp(self) -> int: ...
    @property
    def dead(self) -> bool: ...


B = TypeVar("B", bound=Body)


def starting_hp(health: Health | None, default: int) -> tuple[int, int]:
    """A new patient's HP and maximum: those that they came with, or else the default for both."""
    return (health.hp, health.max_hp) if health else (default, default)


def health_of(body: Body) -> Health:
    return Health(body.hp, body.max_hp)


def vitality(body: Body) -> Vitality:
    return _DEAD if body.dead else _DOWN if body.hp <= 0 else _UP


def is_at_floor(body: Body, view: AnyView) -> bool:
    """Whether they are at 0 HP under the game system's dying rules, where nothing more can be lost."""
    return view.host.dying and body.hp <= 0


def may_be_dead(body: Body, view: AnyView) -> bool:
    """A dead character's sheet often just stays at 0 HP, so nothing may raise them from there unasked."""
    return is_at_floor(body, view) and STABLE not in view.sheet


def bearable(loss: int, body: Body, view: AnyView) -> int:
    """As much of a loss as there is HP for."""
    return min(loss, max(0, body.hp)) if view.host.dying else loss


def lift_to_floor(body: B, ctx: Context[B, T]) -> B:
    """Raise HP to 0 if they are below it and the game system's dying rules apply."""
    if not ctx.host.dying or body.hp >= 0:
        return body
    ctx.tell_gm("edit", "HP stops at 0", because("Dying", HOST_DYING), hp=(body.hp, 0))
    return _with(body, hp=0)


def take_hp(body: B, loss: int, kind: str, text: str, reason: Reason, ctx: Context[B, T]) -> B:
    """Take as much of a loss as is bearable, and tell of it. What follows is the caller's to work out."""
    hp = body.hp - bearable(loss, body, ctx)
    ctx.tell(kind, text, reason, hp=(body.hp, hp))
    return _with(body, hp=hp)


def restore(body: B, amount: int, reason: Reason, ctx: Context[B, T]) -> B:
    """Heal up to the maximum, and tell of it."""
    gained = max(0, min(amount, body.max_hp - body.hp))
    reason = reason.plus(AT_MAXIMUM) if gained < amount else reason
    ctx.tell("healed", f"Heals {gained}", reason, hp=(body.hp, body.hp + gained))
    return _with(body, hp=body.hp + gained)


def point_of_death(usual: int, view: AnyView) -> int:
    """The HP at which they die: the rule set's `usual` number, or 0 for a minion."""
    return 0 if view.stats["minion"] else usual


def tell_death(rule: str, cause: str, ctx: AnyContext) -> None:
    """Tell that HP have reached the point of death. `cause` is the sentence for anyone but a minion."""
    ctx.tell("died", "Dead", MINION_DROPS if ctx.stats["minion"] else because(rule, cause))


def with_typed_hp(body: B, health: Health, dead_at: int, ctx: Context[B, T]) -> B:
    """Store typed HP. Unlike healing, a rise to above `dead_at` lifts a death: the GM outranks the rules."""
    revived = body.dead and health.hp > max(body.hp, dead_at)
    if revived:
        ctx.tell("revived", "Alive again", TYPED_ALIVE)
    return _with(body, hp=health.hp, max_hp=health.max_hp, dead=body.dead and not revived)


def roll_amount(rule: str, formula: Formula | int, ctx: AnyContext) -> tuple[int, str]:
    """A rolled gain or loss, never less than 0, and its working, such as `7 on 1d10`."""
    if isinstance(formula, int):
        return formula, str(formula)
    amount = max(0, ctx.roll_formula(rule, formula))
    return amount, f"{amount} on {formula}" if formula.count else str(amount)


def _with(body: B, **changes: object) -> B:
    return cast(B, evolve(cast(Any, body), **changes))
