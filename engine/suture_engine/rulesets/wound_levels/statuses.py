"""What anyone can see of a body."""

from suture_engine.model.chart import Status, Vitality

from .state import Affliction, Body, View, is_unstable, wound_name
from .tables import Group, Remedy


def vitality(body: Body) -> Vitality:
    if body.dead:
        return Vitality.DEAD
    return Vitality.DOWN if body.hindrance or body.dies_in is not None else Vitality.UP


def statuses(view: View) -> tuple[Status, ...]:
    body = view.state
    if body.dead:
        return (Status("dead", "Dead", "dead"),)
    worst = body.worst or 0
    candidates = (
        (body.wounds, Status("wounded", wound_name(worst, view.tables), "wounded" if worst else "bruised")),
        (any(is_unstable(wound, view.tables) for wound in body.wounds), Status("unstable", "Not stabilised")),
        (body.faint, Status("unconscious", "Unconscious", "unconscious", ended_by="wake")),
        (body.dies_in is not None, Status("dying", "Dying", "dying")),
        (body.catatonic, Status("catatonic", "Catatonic", "dazed")),
        (body.regeneration, Status("regenerating", "Regenerating")),
    )
    symptoms = {status.id: status for status in (symptom(a) for a in body.afflictions if a.showing)}
    return (*(status for applies, status in candidates if applies), *symptoms.values())


def symptom(affliction: Affliction) -> Status:
    source = affliction.source
    if source.group is Group.POISON:
        return Status("poisoned", "Poisoned", "poisoned")
    if source.group is Group.DISEASE:
        return Status("sick", "Sick", "sick")
    if source.burns:
        return Status("burning", "Burning", "burning", "douse" if Remedy.DOUSE in source.ended_by else None)
    return Status(affliction.id, source.name, "condition")
