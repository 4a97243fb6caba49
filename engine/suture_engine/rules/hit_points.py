"""What the rule sets that count HP have in common. The rest of the core does not use it."""

from typing import Any, Protocol, TypeVar, cast

from attrs import evolve

from suture_engine.model.chart import Health, Vitality
from suture_engine.model.dice import Formula
from suture_engine.model.events import Audience, Reason
from suture_engine.model.vocabulary import LARGEST_NUMBER, Field, whole_number

from .context import Context, S, T, View
from .contract import ActionInput
from .edits import refuse_if

HOST_DYING = "At 0 HP the game system's own dying rules apply."
AT_MAXIMUM = "HP cannot rise above its maximum."
MINION_DROPS = Reason("Minion", ("A minion simply drops at 0 HP.",), "The rulebook has no minions.")
TYPED_ALIVE = Reason("Correction", ("The typed HP is above the point of death.",))
REVIVE_FIELDS = (Field.number("hp", "HP", -LARGEST_NUMBER),)


class Body(Protocol):
    @property
    def hp(self) -> int: ...
    @property
    def max_hp(self) -> int: ...
    @property
    def dead(self) -> bool: ...


B = TypeVar("B", bound=Body)


def starting_hp(health: Health | None, default: int) -> tuple[int, int]:
    """HP, and the maximum."""
    return (health.hp, health.max_hp) if health else (default, default)


def health_of(body: Body) -> Health:
    return Health(body.hp, body.max_hp)


def vitality(body: Body) -> Vitality:
    return Vitality.DEAD if body.dead else Vitality.DOWN if body.hp <= 0 else Vitality.UP


def is_at_floor(body: Body, view: View[S, T]) -> bool:
    """At 0 HP under the game system's dying rules: nothing more can be lost, and they may well be dead."""
    return view.host.dying and body.hp <= 0


def bearable(loss: int, body: Body, view: View[S, T]) -> int:
    """As much of a loss as there is HP for."""
    return min(loss, max(0, body.hp)) if view.host.dying else loss


def lift_to_floor(body: B, ctx: Context[B, T]) -> B:
    """Under the game system's dying rules HP cannot stay below 0."""
    if not ctx.host.dying or body.hp >= 0:
        return body
    ctx.tell("edit", "HP stops at 0", Reason("Dying", (HOST_DYING,)), hp=(body.hp, 0), audience=Audience.GM)
    return _with_hp(body, 0)


def restore(body: B, amount: int, reason: Reason, ctx: Context[B, T]) -> B:
    gained = max(0, min(amount, body.max_hp - body.hp))
    reason = reason.plus(AT_MAXIMUM) if gained < amount else reason
    ctx.tell("healed", f"Heals {gained}", reason, hp=(body.hp, body.hp + gained))
    return _with_hp(body, body.hp + gained)


def roll_amount(rule: str, formula: Formula, ctx: Context[S, T]) -> tuple[int, str]:
    """Never less than 0. Comes with its working, such as `7 on 1d10`."""
    amount = max(0, ctx.roll_formula(rule, formula))
    return amount, f"{amount} on {formula}" if formula.count else str(amount)


def revived_hp(
    body: Body, order: ActionInput, most: int, view: View[S, T], death: tuple[int, str] | None
) -> int:
    """What the GM typed, or else what they had, and at least 1.

    `death` is the HP at which they die, and what that goes by. None where HP alone kills only a minion.
    """
    refuse_if(not body.dead, "is not dead", view)
    if "hp" not in order.options:
        return max(1, min(body.hp, body.max_hp))
    hp, least = int(order.options["hp"]), -LARGEST_NUMBER
    refuse_if(hp <= 0 and view.stats["minion"], "is marked as a minion, and would still be dead", view)
    if view.host.dying:
        least = 0
    elif death:
        line, stat = death
        refuse_if(hp <= line, f"would still be dead: by their {stat}, death comes at {line} HP", view)
        least = line + 1
    return whole_number("HP", hp, least, most)


def _with_hp(body: B, hp: int) -> B:
    return cast(B, evolve(cast(Any, body), hp=hp))
