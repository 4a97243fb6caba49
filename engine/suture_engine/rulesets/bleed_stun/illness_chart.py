"""Diseases, poisons and what they leave, as the GM and as the patient's player read them."""

from collections.abc import Iterator

from suture_engine.model.chart import Action, Finding, Penalty, Reader
from suture_engine.model.durations import format_time_left
from suture_engine.model.names import label

from .ailments import Return
from .penalties import describe_edge
from .state import Illness, View
from .symptoms import describe

RETURNS = {
    None: "Stays until the sickness is over.",
    Return.SLEEP: "Clears with a night's sleep.",
    Return.NIGHTLY: "1 comes back with each night's sleep.",
    Return.DAILY: "1 comes back each day.",
}


def findings(view: View) -> Iterator[Finding]:
    body = view.state
    if body.infected:
        remove = Action("remove-status", "Remove", values={"status": "infected"})
        actions = (Action("add-affliction", "Choose a disease"), remove)
        detail = "The players do not know. The rulebook names no disease for it."
        yield Finding("Infected wound", detail, actions, Reader.GM)
    for illness in body.illnesses:
        yield _finding(illness)
        yield from _as_felt(illness)
    for number, loss in enumerate(body.losses, start=1):
        text = f"{loss.points} {'Fatigue' if loss.is_fatigue else 'wasting'}"
        detail = "Comes back with the game system's rest." if view.host.rest else RETURNS[loss.returns]
        remove = Action("remove-loss", "Remove", number)
        if loss.source:
            yield from _twins(f"{text} from {label(loss.source)}", text, detail, remove)
        else:
            yield Finding(text, detail, (remove,))
    for number, effect in enumerate(body.after_effects, start=1):
        detail = f"{', '.join(describe_edge(effect.edge))} for {format_time_left(effect.seconds_left)} more."
        remove = Action("remove-after-effect", "Remove", number)
        yield from _twins(f"After {effect.source}", "After a sickness", detail, remove)
    for number, (name, points) in enumerate(body.counters.items(), start=1):
        edit = Action("edit-counter", "Edit", number, {"points": str(points)})
        yield Finding(f"{label(name).capitalize()} {points}", actions=(edit,), penalty=Penalty.DISPLAYED)


def _twins(named: str, unnamed: str, detail: str, action: Action) -> Iterator[Finding]:
    yield Finding(named, detail, (action,), Reader.GM)
    yield Finding(unnamed, detail, reader=Reader.PLAYER)


def _as_felt(illness: Illness) -> Iterator[Finding]:
    """Naming a sickness does not reveal its timer or its secret rolls."""
    if illness.symptoms or illness.named:
        state = illness.symptoms[-1].name if illness.symptoms else "no symptoms"
        detail = " ".join(text for stage in illness.symptoms for text in describe(stage))
        yield Finding(f"{illness.title}: {state}" if illness.named else state, detail, reader=Reader.PLAYER)


def _finding(illness: Illness) -> Finding:
    ailment, number, due = illness.ailment, illness.number, format_time_left(illness.seconds_left)
    if illness.stage:
        state = f"stage {illness.stage}, {ailment.stage(illness.stage).name}"
        state += " (in remission)" if illness.in_remission else ""
        progress = (
            f"{illness.recoveries} of {ailment.recoveries} recoveries{' in a row' * ailment.consecutive}."
        )
        details = [text for stage in illness.symptoms for text in describe(stage)]
        details += [f"Next roll in {due}.", "Only magic cures it." if ailment.needs_magic else progress]
    else:
        state, details = "incubating", [f"Shows in {due}."]
    if ailment.transmission:
        details.append(f"Caught by: {ailment.transmission}.")
    details.append("The table knows its name." if illness.named else "The table does not know its name.")
    values = {"stage": str(illness.stage), "recoveries": str(illness.recoveries)}
    actions = (
        *(() if illness.named else (Action("name-affliction", "Name it to the table", number),)),
        Action("set-conditions", "Conditions", number, dict.fromkeys(illness.conditions, "yes")),
        Action("cure-affliction", "Cure", number),
        Action("edit-affliction", "Edit", number, values),
        Action("remove-affliction", "Remove", number),
    )
    return Finding(f"{illness.title}: {state}", " ".join(details), actions, Reader.GM)
