"""A body as the GM reads it."""

from collections.abc import Iterator

from suture_engine.model.chart import Action, Chart, Finding, Penalty, Status, sections
from suture_engine.model.durations import DAY, format_time_left
from suture_engine.model.names import count, label, signed
from suture_engine.rules.edits import prone_finding
from suture_engine.rules.hit_points import HOST_DYING
from suture_engine.rules.nursing import healer_name, other_than_patient, work_detail

from . import illness_chart, penalties
from .ability import bar_to_moving, hindrance
from .ailments import Kind
from .state import Bleed, Body, Flow, View
from .symptoms import complex_action_dl
from .thresholds import dead_at, dying_at


def statuses(view: View) -> tuple[Status, ...]:
    body = view.state
    if body.dead:
        return (Status("dead", "Dead", "dead"),)
    showing = [illness for illness in body.illnesses if illness.symptoms]
    # Until a poison is named it looks like any other sickness.
    poisons = [illness for illness in showing if illness.named and illness.ailment.kind is Kind.POISON]
    stable = body.downed and (body.stabilised or not (body.shock or body.wounds or body.bleeding))
    candidates = (
        (body.bleeding, Status("bleeding", "Bleeding", "bleeding")),
        (body.bleeds_that_are(Flow.HELD), Status("pressure-held", "Pressure held", "bandaged")),
        (body.stun, Status("stunned", "Stunned", "stunned")),
        (body.prone, Status("prone", "Prone", "prone", ended_by="stand")),
        (body.wounds, Status("wounded", "Wounded", "wounded")),
        (body.downed, Status("downed", "Downed", "downed")),
        (body.unconscious, Status("unconscious", "Unconscious", "unconscious")),
        (body.shock, Status("dying", "Dying", "dying")),
        (stable, Status("stable", "Stable")),
        (body.exhausted, Status("exhausted", "Exhausted")),
        (body.fatigue, Status("fatigued", "Fatigued")),
        (len(showing) > len(poisons), Status("sick", "Sick", "sick")),
        (poisons, Status("poisoned", "Poisoned", "poisoned")),
        (body.after_effects, Status("weakened", "Weakened", "weakened")),
    )
    return tuple(status for applies, status in candidates if applies)


def chart(view: View, acting: bool) -> Chart:
    findings = {
        "Condition": _condition(view),
        "Bleeds": _bleeds(view),
        "Wounds": _wounds(view),
        "Treatment": () if view.state.dead else _treatment(view),
        "Disease and poison": illness_chart.findings(view),
        "Penalties": () if view.state.dead else _penalties(view, acting),
    }
    return Chart(sections(findings), _facts(view, acting), tuple(_reports(view)), tuple(_edits(view.state)))


def _reports(view: View) -> Iterator[Action]:
    body, on_foot = view.state, not bar_to_moving(view)
    if body.bleeds_that_are(Flow.HELD, Flow.CLOTTED):
        yield Action("move", "Walked a round" if on_foot else "Was moved for a round")
    if on_foot and body.bleeds_that_are(Flow.HELD, Flow.CLOTTED, Flow.STITCHED):
        yield Action("exert", "Exerted a round")
    if not (body.dead or hindrance(view)) and complex_action_dl(body) is not None:
        yield Action("complex-action", "Tries a complex action")


def _edits(body: Body) -> Iterator[Action]:
    if body.dead:
        yield Action("revive", "Overrule the death", values={"hp": str(max(1, body.hp))})
        return
    yield Action("add-bleed", "Add a bleed", values={"rate": "1"})
    yield Action("add-wound", "Add a wound", values={"marks": "1"})
    yield Action("add-scar", "Add a scar")
    yield Action("add-embedded", "Add an embedded object")
    yield Action("add-affliction", "Add a disease or poison", values={"stage": "0"})
    yield Action("add-fatigue", "Add Fatigue", values={"points": "1"})
    yield Action("edit-stun", "Set stun", values={"points": str(body.stun)})
    yield Action("edit-blood-loss", "Set blood loss", values={"points": str(body.blood_loss)})
    yield Action("add-status", "Add a status")
    yield Action("remove-status", "Remove a status")


def _condition(view: View) -> Iterator[Finding]:
    body = view.state
    if body.hp < body.max_hp:
        limits = f"Dying at {dying_at(view)} HP, dead at {dead_at(view)}."
        if view.stats["minion"]:
            limits = "A minion drops at 0 HP."
        elif view.host.dying:
            limits = HOST_DYING
        yield Finding(f"{body.injury} injury, {body.blood_loss} blood loss", limits)
    if body.dead:
        return
    if body.shock:
        table = view.tables.shock
        progress = f"{body.shock.successes} of {table.successes} successes."
        detail = progress if body.shock.diagnosed else "Not diagnosed."
        yield Finding(f"In shock: {table.loss_per_round} HP a round", detail)
    if body.stun:
        detail = f"Up to {view.tables.house.actions_per_turn} wears off as each turn ends."
        yield Finding(f"Stun {body.stun}", detail, (Action("remove-stun", "Remove"),))
    if body.prone:
        yield prone_finding(
            bar_to_moving(view), Action("remove-status", "Remove", values={"status": "prone"})
        )
    if body.exhausted:
        yield Finding("Exhausted", "Needs a night's rest.", (Action("remove-exhaustion", "Remove"),))


def _bleeds(view: View) -> Iterator[Finding]:
    for bleed in view.state.bleeds:
        values = {"rate": str(bleed.rate)} | ({} if bleed.held_by else {"state": bleed.flow.value})
        actions = (
            *([Action("release-pressure", "Let go", bleed.id)] if bleed.held_by else []),
            Action("edit-bleed", "Edit", bleed.id, values),
            Action("remove-bleed", "Remove", bleed.id),
        )
        text = f"Bleed {bleed.id}: {bleed.rate} a round ({bleed.source})"
        others = other_than_patient(bleed.held_by, view)
        yield Finding(text, _bleed_detail(bleed, view), actions, part=bleed.part, others=others)
    for item in view.state.embedded:
        text = f"Embedded {label(item.name)} (wound {item.id})"
        remove = Action("remove-embedded", "Remove", item.id)
        yield Finding(text, f"DL {item.removal_dl} to pull out.", (remove,), part=item.part)


def _bleed_detail(bleed: Bleed, view: View) -> str:
    if bleed.held_by is None:
        return f"{bleed.flow.capitalize()}."
    left = format_time_left(view.tables.bleeding.clot_seconds - bleed.seconds)
    return f"Held by {healer_name(bleed.held_by, view)}. Clots in {left}."


def _wounds(view: View) -> Iterator[Finding]:
    for wound in view.state.wounds:
        text = f"{view.tables.wounds.name(wound.marks)}, {label(wound.part)}"
        left = format_time_left(view.tables.wounds.days_per_mark * DAY - wound.seconds)
        detail = f"{count(wound.marks, 'mark')}. One heals in {left}.{' Eased by second aid.' * wound.eased}"
        edit = Action("edit-wound", "Edit", wound.id, {"at": wound.part, "marks": str(wound.marks)})
        yield Finding(text, detail, (edit, Action("remove-wound", "Remove", wound.id)), part=wound.part)
    for scar in view.state.scars:
        remove = Action("remove-scar", "Remove", scar.id)
        yield Finding(f"Scar, {label(scar.part)}", actions=(remove,), part=scar.part)


def _treatment(view: View) -> Iterator[Finding]:
    for work in view.state.work:
        detail = work_detail(work.healer, work.seconds_left, view)
        others = other_than_patient(work.healer, view)
        yield Finding(f"A healer is {work.task}", detail, (Action("interrupt", "Break off"),), others=others)
    for dressing in view.state.dressings:
        detail = f"After {view.tables.first_aid.rest_minutes} minutes of rest."
        yield Finding(f"{dressing.gain} HP to come from first aid", detail)


def _penalties(view: View, acting: bool) -> Iterator[Finding]:
    body, tables = view.state, view.tables
    actions, speed = penalties.actions(view, acting), penalties.speed(view, acting)
    turn, shown = "This turn" if acting else "Next turn", Penalty.DISPLAYED
    if actions != tables.house.actions_per_turn:
        usual = f"Usually {tables.house.actions_per_turn}."
        yield Finding(f"{turn}: {count(actions, 'action')}", usual, penalty=shown)
    if speed != view.stats["speed"]:
        yield Finding(f"{turn}: speed {speed}", f"Usually {view.stats['speed']}.", penalty=Penalty.EFFECT)
    if body.stun >= tables.house.actions_per_turn:
        yield Finding("No reactions", "Stunned for a full round: only speech is free.", penalty=shown)
    if penalty := penalties.wound_penalty(body, tables).value:
        detail = "Already counted in treatments."
        yield Finding(f"−{-penalty} to all actions", detail, penalty=Penalty.EFFECT)
    if body.downed:
        if body.can_act:
            text = f"{signed(tables.downed.edge)} Edge, and every action is a combined action"
            yield Finding(text, f"Can crawl {penalties.crawl(view, acting)} as an action.", penalty=shown)
        yield Finding("Half non-magical defense", penalty=shown)
    notes = dict.fromkeys(note for stage in body.symptoms for note in stage.notes)
    for text in (*penalties.describe_edge(penalties.sickness_edge(body)), *notes):
        yield Finding(text, penalty=shown)
    if (dl := complex_action_dl(body)) is not None:
        yield Finding(f"Complex actions need DL {dl} Discipline", penalty=shown)


def _facts(view: View, acting: bool) -> dict[str, object]:
    body, tables = view.state, view.tables
    return {
        "injury": body.injury,
        "blood_loss": body.blood_loss,
        "bleeding": body.bleeding,
        "stun": body.stun,
        "actions": penalties.actions(view, acting),
        "speed": penalties.speed(view, acting),
        "penalty": penalties.wound_penalty(body, tables).value,
        "edge": penalties.general_edge(body, tables),
        "sickness_edge": penalties.sickness_edge(body),
        "fatigue": body.fatigue,
        "counters": dict(body.counters),
        "infected": body.infected,
        "bleeds": [{"id": b.id, "rate": b.rate, "state": b.flow.value} for b in body.bleeds],
        "wounds": [
            {"id": w.id, "name": tables.wounds.name(w.marks), "level": w.marks, "part": w.part}
            for w in body.wounds
        ],
        "scars": [scar.part for scar in body.scars],
        "embedded": [{"id": item.id, "name": item.name} for item in body.embedded],
        "afflictions": [{"id": illness.id, "stage": illness.stage} for illness in body.illnesses],
        "affliction_numbers": {illness.id: illness.number for illness in body.illnesses},
    }
