"""Diseases, poisons and what they leave, as the GM reads them."""

from collections.abc import Iterator

from suture_engine.core.chart import Action, Finding
from suture_engine.core.durations import format_duration
from suture_engine.core.names import label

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
        yield Finding(
            "Infected wound", "The players do not know. The rulebook names no disease for it.", actions
        )
    for illness in body.illnesses:
        yield _finding(illness)
    for number, loss in enumerate(body.losses, start=1):
        text = f"{loss.points} {'Fatigue' if loss.is_fatigue else 'wasting'}"
        text += f" from {label(loss.source)}" if loss.source else ""
        yield Finding(text, RETURNS[loss.returns], (Action("remove-loss", "Remove", number),))
    for number, effect in enumerate(body.after_effects, start=1):
        detail = f"{', '.join(describe_edge(effect.edge))} for {format_duration(effect.seconds_left)} more."
        yield Finding(f"After {effect.source}", detail, (Action("remove-after-effect", "Remove", number),))
    for number, (name, points) in enumerate(body.counters.items(), start=1):
        edit = Action("edit-counter", "Edit", number, {"points": str(points)})
        yield Finding(
            f"{label(name).capitalize()} {points}", "Only counted here: apply it yourself.", (edit,)
        )


def _finding(illness: Illness) -> Finding:
    ailment, number, due = illness.ailment, illness.number, format_duration(illness.seconds_left)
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
    return Finding(f"{illness.title}: {state}", " ".join(details), actions)
