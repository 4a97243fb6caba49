"""A body as the GM reads it."""

from collections.abc import Iterator

from suture_engine.core.chart import Action, Chart, Finding, Section, Status, Vitality
from suture_engine.core.durations import DAY, format_duration
from suture_engine.core.names import count

from . import recovery
from .remedies import MEASURES
from .retests import until_worsening
from .rolls import Penalty, wound_penalty
from .state import Affliction, Body, View, Wound, is_unstable, turns_to_live, wound_name
from .tables import GRADES, MORTAL, Group, Remedy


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
    symptoms = {status.id: status for status in (_symptom(a) for a in body.afflictions if a.showing)}
    return (*(status for applies, status in candidates if applies), *symptoms.values())


def _symptom(affliction: Affliction) -> Status:
    source = affliction.source
    if source.group is Group.POISON:
        return Status("poisoned", "Poisoned", "poisoned")
    if source.group is Group.DISEASE:
        return Status("sick", "Sick", "sick")
    if source.burns:
        return Status("burning", "Burning", "burning", "douse" if Remedy.DOUSE in source.ended_by else None)
    return Status(affliction.id, source.name, "condition")


def chart(view: View, _: bool) -> Chart:
    body = view.state
    sections = (
        Section("Condition", tuple(_condition(view))),
        Section("Wounds", tuple(_wound(wound, view) for wound in body.wounds)),
        Section("Continuous damage", tuple(_affliction(each, view) for each in body.afflictions)),
        Section("Healing", tuple(_healing(view))),
    )
    edits = (
        (True, Action("add-wound", "Add a wound", values={"level": "light"})),
        (not body.dead, Action("regenerate", "Regenerate", values={"every": "1"})),
        (not body.dead and not body.faint, Action("knock-out", "Knock out")),
        (not body.dead, Action("kill", "Mark as dead")),
        (body.dead, Action("revive", "Overrule the death")),
    )
    return Chart(
        tuple(section for section in sections if section.findings),
        _facts(view),
        edits=tuple(action for applies, action in edits if applies),
    )


def _capacities(view: View) -> list[int]:
    return [view.tables.levels[grade.level].capacity(view.stats["stamina"]) for grade in GRADES]


def _condition(view: View) -> Iterator[Finding]:
    body, tables = view.state, view.tables
    if body.dead:
        return
    if faint := body.faint:
        bonus = (
            faint.care * tables.waking.bonus_per_success - (faint.tests + 1) * tables.waking.penalty_per_test
        )
        detail = f"Tests to wake in {format_duration(faint.due_in)}, at {bonus:+}. Failing can kill."
        yield Finding(
            "Unconscious", detail if faint.wounds else "Until you wake them.", (Action("wake", "Wake"),)
        )
    if (penalty := wound_penalty(body.wounds, tables)) != Penalty():
        yield Finding(
            f"{penalty} on all tests", "Counted in the tests rolled here. Apply it to others yourself."
        )
    if body.wounds:
        levels = [wound.level for wound in body.wounds]
        columns = (
            f"{tables.levels[level].name} {levels.count(level)}/{room}"
            for level, room in enumerate(_capacities(view))
        )
        yield Finding(", ".join(columns), "A wound whose column is full goes to the next.")


def _wound(wound: Wound, view: View) -> Finding:
    tables, notes = view.tables, []
    values = {
        "level": GRADES[wound.level].value,
        "stable": "yes" if wound.stable else "no",
        "aided": "yes" if wound.aided else "no",
        "penalty-dice": str(wound.healing_dice),
    }
    if wound.dies_in is not None:
        values["turns"] = str(turns := turns_to_live(wound.dies_in, tables))
        notes.append(f"Dying: {count(turns, 'more turn')}.")
    elif wound.level == MORTAL:
        notes.append("Catatonic until it is cured." if wound.catatonic else "No countdown.")
    elif (due := until_worsening(wound, tables)) is not None:
        notes.append(f"Not stabilised: tested in {format_duration(max(1, due))}.")
    elif tables.levels[wound.level].worsens_hours:
        notes.append("Stabilised.")
    if wound.aided:
        notes.append("Lowered by first aid.")
    if wound.healing_dice:
        notes.append(f"{Penalty(dice=wound.healing_dice)} on stabilising and healing without magic.")
    actions = (Action("edit-wound", "Edit", wound.id, values), Action("remove-wound", "Remove", wound.id))
    detail = "" if view.state.dead else " ".join(notes)
    return Finding(f"{wound_name(wound.level, tables)} {wound.id}", detail, actions)


def _affliction(affliction: Affliction, view: View) -> Finding:
    source, number = affliction.source, affliction.number
    notes = [f"{source.defense.title()} against {affliction.target} in {format_duration(affliction.due_in)}."]
    values = {"target": str(max(0, affliction.target))}
    if affliction.tests_left is not None:
        notes.append(f"{count(affliction.tests_left, 'test')} left.")
        values["tests"] = str(affliction.tests_left)
    if affliction.helped:
        notes.append(f"+{affliction.helped * view.tables.house.bonus_per_helper_success} from helpers.")
    if not affliction.showing:
        notes.append("Players have seen no sign of it.")
    actions = (
        *(Action(id, measure.label, number) for id, measure in MEASURES.items() if measure.fits(affliction)),
        Action("edit-affliction", "Edit", number, values),
        Action("remove-affliction", "Remove", number),
    )
    where = f" (wound {affliction.wound})" if view.state.wound(affliction.wound) else ""
    return Finding(source.name + where, " ".join(filter(None, (*notes, source.note))), actions)


def _healing(view: View) -> Iterator[Finding]:
    body = view.state
    for aid in body.aids:
        healer = view.other(aid.healer)
        detail = f"By {healer.name if healer else 'a healer'}. Done in {format_duration(aid.due_in)}."
        yield Finding(
            f"First aid on wound {aid.wound}", detail, (Action("stop-first-aid", "Stop", aid.wound),)
        )
    if regeneration := body.regeneration:
        detail = f"Ends in {format_duration(regeneration.ends_in)}." if regeneration.ends_in else ""
        text = f"Regenerating: a test every {format_duration(regeneration.every)}"
        yield Finding(text, detail, (Action("stop-regenerating", "End"),))
    if not (progress := body.recovery):
        return
    dice = recovery.formula(body, progress, view)
    if recovery.is_hopeless(body, progress, view):
        yield Finding(
            "No natural healing", "They cannot pass its tests." if dice else "Only magic can mend this."
        )
    elif recovery.is_detailed(body, view):
        due = format_duration(max(1, recovery.until_test(body, progress, view)))
        needed = dice if progress.tests is None else progress.tests
        yield Finding(f"Detailed healing: {progress.passed} of {needed} tests passed", f"Next step in {due}.")
    else:
        unit = view.tables.levels[progress.level].simple_unit_days
        days = progress.days or (dice if unit == 1 else f"({dice}) × {unit}")
        done = recovery.days_credit(progress, view) // DAY
        yield Finding(
            f"Simple healing: {done} of {days} days", "Faster with a nurse. All wounds heal together."
        )


def _facts(view: View) -> dict[str, object]:
    body, tables = view.state, view.tables
    penalty = wound_penalty(body.wounds, tables)
    return {
        "wounds": [
            {
                "id": w.id,
                "name": wound_name(w.level, tables),
                "level": w.level,
                "stable": not is_unstable(w, tables),
            }
            for w in body.wounds
        ],
        "afflictions": [
            {
                "id": a.id,
                "stage": int(a.begun),
                "wound": a.wound,
                "target": a.target,
                "tests_left": a.tests_left,
            }
            for a in body.afflictions
        ],
        "penalty": -penalty.flat,
        "penalty_dice": penalty.dice,
        "capacity": _capacities(view),
        "turns_to_live": None if body.dies_in is None else turns_to_live(body.dies_in, tables),
    }
