"""What the buttons on a chart have in common, whatever they change."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from suture_engine.model.chart import Action, Finding
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Reason
from suture_engine.model.vocabulary import FORCE, Field

from .context import Context, S, T, View
from .contract import ActionInput

V = TypeVar("V")

GM_EDIT = Reason("GM's edit", ("The GM outranks the rules.",))
CAN_BE_FORCED = "The GM can overrule that with force."


def refuse_if(condition: object, why: str, view: View[S, T]) -> None:
    """`why` follows the patient's name."""
    if condition:
        raise Refused(f"{view.name} {why}.")


def require_able(hindrance: str | None, deed: str, order: ActionInput, view: View[S, T]) -> None:
    """For a button by which the patient does something. `deed` completes "cannot …"."""
    if hindrance and FORCE.id not in order.options:
        raise Refused(f"{view.name} is {hindrance} and cannot {deed}. {CAN_BE_FORCED}")


def chosen(things: Mapping[int, V], what: str, order: ActionInput, view: View[S, T]) -> V:
    if order.wound is None:
        raise Refused(f"Say which {what}, with wound=N.")
    refuse_if(order.wound not in things, f"has no {what} {order.wound}", view)
    return things[order.wound]


def tell_edit(
    text: str, ctx: Context[S, T], audience: Audience = Audience.GM, hp: tuple[int, int] | None = None
) -> None:
    ctx.tell("edit", text, GM_EDIT, hp=hp, audience=audience)


def yes_or_no(value: object) -> str:
    return "yes" if value else "no"


def changed_options(fields: Sequence[Field], shown: Mapping[str, str], order: ActionInput) -> dict[str, str]:
    """A form sends every field back, and those that were left alone must not round or restart a timer."""
    changes = {name: value for name, value in order.options.items() if value != shown.get(name)}
    if not changes:
        raise Refused(f"That changes nothing. Set any of: {', '.join(field.id for field in fields)}.")
    return changes


def tell_changes(fields: Sequence[Field], changes: Mapping[str, str], ctx: Context[S, T]) -> None:
    tell_edit(
        ", ".join(f"{each.label} set to {changes[each.id]}" for each in fields if each.id in changes), ctx
    )


def prone_finding(hindrance: str | None, edit: Action, detail: str = "") -> Finding:
    """With the `stand` button or, for someone who cannot, the GM's `edit` that gets them up anyway."""
    if not hindrance:
        return Finding("Prone", detail, (Action("stand", "Stand up"),))
    return Finding("Prone", f"{detail} Cannot stand while {hindrance}.".strip(), (edit,))
