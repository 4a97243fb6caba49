"""What actions have in common: refusing, finding the wound that is meant, and telling of the GM's edits."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from suture_engine.model.chart import Button, Finding
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, because
from suture_engine.model.vocabulary import FORCE, LARGEST_NUMBER, Field, FieldValues, whole_number

from .context import AnyContext, AnyView
from .contract import ActionInput
from .hit_points import Body

V = TypeVar("V")

GM_EDIT = because("GM's edit", "The GM outranks the rules.")
REVIVE_FIELDS = (Field.number("hp", "HP", -LARGEST_NUMBER),)
CAN_BE_FORCED = "The GM can overrule that with force."


def refuse_if(condition: object, why: str, view: AnyView) -> None:
    """Refuse the command if `condition` holds. `why` follows the patient's name: "is not prone"."""
    if condition:
        raise Refused(f"{view.name} {why}.")


def refuse_if_dead(is_dead: bool, view: AnyView) -> None:
    refuse_if(is_dead, "is dead. The GM can overrule the death on their chart", view)


def require_able(hindrance: str | None, deed: str, order: ActionInput, view: AnyView) -> None:
    """Refuse a `deed` of the patient's own, such as "stand", if they cannot act. `force` overrules."""
    if hindrance and FORCE.id not in order.options:
        raise Refused(f"{view.name} is {hindrance} and cannot {deed}. {CAN_BE_FORCED}")


def chosen(things: Mapping[int, V], what: str, order: ActionInput, view: AnyView) -> V:
    """The one of `things` that `wound=N` names."""
    if order.wound is None:
        raise Refused(f"Say which {what}, with wound=N.")
    refuse_if(order.wound not in things, f"has no {what} {order.wound}. Their chart numbers each one", view)
    return things[order.wound]


def tell_edit(
    text: str, ctx: AnyContext, audience: Audience = Audience.GM, hp: tuple[int, int] | None = None
) -> None:
    ctx.tell("edit", text, GM_EDIT, hp=hp, audience=audience)


def yes_or_no(value: object) -> str:
    return "yes" if value else "no"


def changed_options(fields: Sequence[Field], shown: FieldValues, order: ActionInput) -> dict[str, str]:
    """The fields of a form that now differ from what was `shown`.

    A form sends every field back, and those that were left alone must not round or restart a timer.
    """
    changes = {name: value for name, value in order.options.items() if value != shown.get(name)}
    if not changes:
        raise Refused(f"That changes nothing. Set any of: {', '.join(field.id for field in fields)}.")
    return changes


def tell_changes(fields: Sequence[Field], changes: FieldValues, ctx: AnyContext) -> None:
    parts = (f"{each.label} set to {changes[each.id]}" for each in fields if each.id in changes)
    tell_edit(", ".join(parts), ctx)


def prone_finding(hindrance: str | None, stand: Button, edit: Button, detail: str = "") -> Finding:
    """The finding "Prone", with `stand` or, for someone who cannot, the GM's `edit` that gets them up."""
    if not hindrance:
        return Finding("Prone", detail, (stand,), icon="prone")
    return Finding("Prone", f"{detail} Cannot stand while {hindrance}.".strip(), (edit,), icon="prone")


def revived_hp(
    body: Body, order: ActionInput, most: int, view: AnyView, death: tuple[int, str] | None
) -> int:
    """The HP of someone whose death is overruled: what the GM typed, or else what they had, and at least 1.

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
