"""A body as the GM and its player read it: statuses, findings, and the buttons on them."""

from collections.abc import Iterator

from suture_engine.model.chart import DEAD, Chart, Finding, Reader, Status, Track, sections, with_conditions
from suture_engine.model.chart import Penalty as Reach
from suture_engine.model.conditions import Condition
from suture_engine.rules import DAY, count, say_duration, those_that_apply, with_icon
from suture_engine.rules.edits import yes_or_no
from suture_engine.rules.meanings import counts_as
from suture_engine.rules.nursing import other_than_patient, work_detail

from . import actions, recovery
from .afflictions import is_idle, symptom
from .rolls import Penalty, dice_shift, wound_penalty
from .state import Affliction, View, Wound, is_unstable, turns_to_live, wound_name
from .tables import GRADES, MORTAL
from .time import until_worsening


def statuses(view: View) -> tuple[Status, ...]:
    body = view.state
    if body.dead:
        return (DEAD,)
    worst = body.worst or 0
    helpless = Condition.INCAPACITATED if view.tables.house.system_effects else None
    own = those_that_apply(
        (body.wounds, Status("wounded", wound_name(worst, view.tables), "wounded" if worst else "bruised")),
        (any(is_unstable(wound, view.tables) for wound in body.wounds), Status("unstable", "Not stabilised")),
        (body.faint, with_icon("unconscious", ended_by=actions.wake.id)),
        (body.dies_in is not None, with_icon("dying")),
        (body.catatonic, Status("catatonic", "Catatonic", "dazed", condition=helpless)),
        (body.regeneration, Status("regenerating", "Regenerating")),
    )
    symptoms = {status.id: status for status in (symptom(a) for a in body.afflictions if a.showing)}
    return with_conditions((*own, *symptoms.values()), body.imposed(view))


def chart(view: View, _: bool) -> Chart:
    body = view.state
    findings = {
        "Condition": _condition(view),
        "Wounds": (_wound(wound, view) for wound in sorted(body.wounds, key=lambda wound: -wound.level)),
        "Continuous damage": _afflictions(view),
        "Healing": _healing(view),
    }
    edits = those_that_apply(
        (True, actions.add_wound.button(values={"level": "light"})),
        (not body.dead, actions.regenerate.button(values={"every": 1})),
        (not body.dead and not body.faint, actions.knock_out.button()),
        (not body.dead, actions.kill.button()),
        (body.dead, actions.revive.button()),
    )
    if body.dead:
        return Chart(sections(findings), edits=edits)
    return Chart(sections(findings), edits=edits, tracks=_tracks(view), coming_rolls=_coming_rolls(view))


def _tracks(view: View) -> tuple[Track, ...]:
    levels = [wound.level for wound in view.state.wounds]
    rooms = enumerate(_capacities(view))
    return tuple(Track(view.tables.levels[level].name, levels.count(level), room) for level, room in rooms)


def _coming_rolls(view: View) -> tuple[str, ...]:
    body, tables = view.state, view.tables
    timers = [(body.faint.due_in if body.faint and body.faint.wounds else None, "Tests to wake")]
    for each in body.afflictions:
        if not (each.source.is_secret or is_idle(body, each)):
            timers.append((each.due_in, f"Tests against {each.source.name}"))
    for wound in body.wounds:
        timers.append((until_worsening(wound, tables), f"{wound_name(wound.level, tables)} may worsen"))
    return tuple(
        {text: None for due, text in timers if due is not None and due <= tables.house.round_seconds}
    )


def _capacities(view: View) -> list[int]:
    return [view.tables.levels[grade.level].capacity(view.stats["stamina"]) for grade in GRADES]


def _condition(view: View) -> Iterator[Finding]:
    body, tables = view.state, view.tables
    if body.dead:
        return
    if faint := body.faint:
        waking, wake = tables.waking, actions.wake.button()
        bonus = faint.care * waking.bonus_per_success - (faint.tests + 1) * waking.penalty_per_test
        detail = f"Tests to wake in {say_duration(faint.due_in)}, at {bonus:+}. Failing can kill."
        detail = detail if faint.wounds else "Until the GM wakes them."
        yield Finding("Unconscious", detail, (wake,), icon="unconscious", treated_by=("stabilize",))
    yield from (Finding(each.title(), penalty=Reach.DISPLAYED, condition=each) for each in body.imposed(view))
    penalty, counted = wound_penalty(body.wounds, tables), "Counted in Suture's own tests."
    if penalty.flat:
        yield Finding(f"{Penalty(flat=penalty.flat)} on all tests", counted, penalty=Reach.EFFECT)
    if penalty.dice:
        shift = dice_shift(penalty.dice, tables)
        detail = f"{counts_as(shift)} {counted}".strip()
        reach = Reach.EFFECT if any(shift) else Reach.DISPLAYED
        yield Finding(f"{Penalty(dice=penalty.dice)} on all tests", detail, penalty=reach)


def _wound(wound: Wound, view: View) -> Finding:
    tables, notes = view.tables, []
    values = {
        "level": GRADES[wound.level].value,
        "stable": yes_or_no(wound.stable),
        "aided": yes_or_no(wound.aided),
        "penalty-dice": wound.healing_dice,
    }
    if wound.dies_in is not None:
        turns = turns_to_live(wound.dies_in, tables)
        values["turns"] = turns
        notes.append(f"Dying: {count(turns, 'more turn')}.")
    elif wound.level == MORTAL:
        notes.append("Catatonic until it is cured." if wound.catatonic else "No countdown.")
    elif (due := until_worsening(wound, tables)) is not None:
        notes.append(f"Not stabilised: tested in {say_duration(due)}.")
        if needed := tables.house.settles_after_tests:
            left = count(max(1, needed - wound.held), "more pass", "more passes")
            notes.append(f"We assume that it settles by itself after {left}.")
    elif tables.levels[wound.level].worsens_hours:
        notes.append("Stabilised.")
    if wound.aided:
        notes.append("Lowered by first aid.")
    if wound.healing_dice:
        notes.append(f"{Penalty(dice=wound.healing_dice)} on stabilising and healing without magic.")
    buttons = (actions.edit_wound.button(wound.id, values), actions.remove_wound.button(wound.id))
    detail = "" if view.state.dead else " ".join(notes)
    return Finding(
        wound_name(wound.level, tables),
        detail,
        buttons,
        icon="dying" if wound.level == MORTAL else "wounded" if wound.level else "bruised",
        wound=wound.id,
        treated_by=("stabilize", "first-aid", "spell"),
    )


def _afflictions(view: View) -> Iterator[Finding]:
    afflictions = view.state.afflictions
    yield from (_for_gm(each, view) for each in afflictions)
    # Two poisons that look alike read as one.
    seen = (_as_seen(each, view) for each in afflictions if each.is_seen)
    yield from dict.fromkeys(seen)


def _as_seen(affliction: Affliction, view: View) -> Finding:
    source, sign = affliction.source, symptom(affliction)
    if source.is_secret:
        return Finding(sign.label, source.symptoms, reader=Reader.PLAYER, icon=sign.icon)
    return Finding(source.name, " ".join(_course(affliction, view)), reader=Reader.PLAYER, icon=sign.icon)


def _course(affliction: Affliction, view: View) -> list[str]:
    source, due = affliction.source, say_duration(affliction.due_in)
    notes = [f"{source.defense.title()} against {affliction.target} in {due}."]
    if affliction.tests_left is not None:
        notes.append(f"{count(affliction.tests_left, 'test')} left.")
    if affliction.helped:
        notes.append(f"+{affliction.helped * view.tables.house.bonus_per_helper_success} from helpers.")
    return [*notes, source.symptoms] if source.symptoms else notes


def _for_gm(affliction: Affliction, view: View) -> Finding:
    source, number, notes = affliction.source, affliction.number, _course(affliction, view)
    values = {"target": max(0, affliction.target)}
    if affliction.tests_left is not None:
        values["tests"] = affliction.tests_left
    if source.delivery:
        notes.append(f"Delivery: {source.delivery}.")
    if not affliction.is_seen:
        notes.append("Players have seen no sign of it.")
    buttons = (
        *(measure.button(number) for measure in actions.MEASURES if measure.fits(affliction)),
        actions.edit_affliction.button(number, values),
        actions.remove_affliction.button(number),
    )
    where = f" (wound {affliction.wound})" if view.state.wound(affliction.wound) else ""
    return Finding(
        source.name + where,
        " ".join(filter(None, (*notes, source.note))),
        buttons,
        Reader.GM,
        icon=symptom(affliction).icon,
    )


def _healing(view: View) -> Iterator[Finding]:
    body = view.state
    for aid in body.aids:
        detail, others = work_detail(aid.healer, aid.due_in, view), other_than_patient(aid.healer, view)
        stop = actions.stop_first_aid.button(aid.wound)
        yield Finding(f"First aid on wound {aid.wound}", detail, (stop,), others=others, icon="bandaged")
    if regeneration := body.regeneration:
        detail = f"Ends in {say_duration(regeneration.ends_in)}." if regeneration.ends_in else ""
        text = f"Regenerating: a test every {say_duration(regeneration.every)}"
        yield Finding(text, detail, (actions.stop_regenerating.button(),), icon="bandaged")
    progress = body.recovery
    if not progress:
        return
    dice = recovery.formula(body, progress, view)
    if recovery.is_hopeless(body, progress, view):
        why = "They cannot pass its tests." if dice else "Only magic can mend this."
        yield Finding("No natural healing", why)
    elif recovery.is_detailed(body, view):
        due = say_duration(recovery.until_test(body, progress, view))
        if progress.tests is None:
            yield Finding(f"Detailed healing: {dice} tests to pass", f"Next step in {due}.")
        else:
            passed = Track("Tests passed", progress.passed, progress.tests)
            yield Finding("Detailed healing", f"Next step in {due}.", tracks=(passed,))
    else:
        unit = view.tables.levels[progress.level].simple_unit_days
        days = progress.days or (dice if unit == 1 else f"({dice}) × {unit}")
        done = recovery.days_credit(progress, view) // DAY
        detail = "Faster with a trained nurse. All wounds heal together."
        yield Finding(f"Simple healing: {done} of {days} days", detail)


def facts(view: View, _: bool) -> dict[str, object]:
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
                "number": a.number,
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
