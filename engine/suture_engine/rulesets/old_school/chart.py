"""A body as the GM and its player read it: statuses, findings, and the buttons on them."""

from collections.abc import Iterator

from suture_engine.model.chart import Chart, Finding, Impairment, Penalty, Status, sections
from suture_engine.model.conditions import Condition
from suture_engine.rules import label, say_duration, those_that_apply, with_icon
from suture_engine.rules.periods import until_next

from . import actions
from .health import dead_at, is_recuperating, status_of
from .state import View
from .time import conditions_of, drain
from .treatments import binding_bar

ICONS = {"bruised": "bruised", "bloodied": "wounded", "incapacitated": "downed", "dead": "dead"}


def statuses(view: View) -> tuple[Status, ...]:
    body, status = view.state, status_of(view.state, view)
    down = status == "incapacitated"
    return those_that_apply(
        (True, Status(status, status.title(), ICONS.get(status))),
        (down, with_icon("unconscious")),
        (down and body.bleeding, with_icon("dying")),
        (down and not body.bleeding, Status("stable", "Stable")),
        (body.bleeding, with_icon("bleeding", ended_by=actions.stop_bleeding.id)),
        (body.stun, Status("stunned", "Stunned", "stunned", actions.end_stun.id, _condition_of_stun(view))),
    )


def _condition_of_stun(view: View) -> Condition | None:
    return Condition.INCAPACITATED if view.tables.house.system_effects else None


def impairment(view: View) -> Impairment:
    return Impairment(speed_percent=0) if _is_helpless(view) else Impairment()


def _is_helpless(view: View) -> bool:
    return view.state.stun is not None or status_of(view.state, view) == "incapacitated"


def chart(view: View, acting: bool) -> Chart:
    body = view.state
    if body.dead:
        return Chart((), edits=(actions.revive.button(),))
    findings = {"Condition": _condition(view), "Recovery": _recovery(view)}
    return Chart(
        sections(findings),
        edits=(actions.edit.button(values=actions.editable(view)),),
        coming_rolls=("Rolls to shake off the stun",) if body.stun else (),
    )


def _condition(view: View) -> Iterator[Finding]:
    body, status = view.state, status_of(view.state, view)
    if body.is_hurt:
        detail = "" if view.host.dying else f"Dead at {dead_at(body, view)} HP."
        yield Finding(status.title(), detail, icon=ICONS.get(status, "bruised"), treated_by=("bind", "care"))
    if status == "incapacitated":
        yield Finding("Unconscious", "Until healed to 1 HP.", icon="unconscious")
    if bleeding := drain(view):
        stop = actions.stop_bleeding.button()
        yield Finding(bleeding, "Until stabilised.", (stop,), icon="bleeding", treated_by=("stabilize",))
    if body.stun:
        detail = f"CR {body.stun.cr} to recover, at each reset."
        yield Finding("Stunned", detail, (actions.end_stun.button(),), icon="stunned")
    if _is_helpless(view):
        yield Finding("Cannot move", penalty=Penalty.EFFECT)
        condition = Condition.UNCONSCIOUS if status == "incapacitated" else _condition_of_stun(view)
        yield Finding("Cannot act", penalty=Penalty.DISPLAYED, condition=condition)


def _recovery(view: View) -> Iterator[Finding]:
    body, tables, day = view.state, view.tables, view.state.day
    if body.is_hurt and not binding_bar(view):
        left = say_duration(tables.first_aid.bind_within_seconds - body.since_injury)
        yield Finding(f"Wounds can be bound for {left} more", "One try, and only out of combat.")
    if is_recuperating(body, view):
        left = say_duration(until_next(day.elapsed, tables.recuperation.day_seconds))
        conditions = conditions_of(day, view)
        so_far = f"As the day has gone so far: {label(conditions.name)}, CR {conditions.cr}."
        yield Finding(f"Recuperation Check in {left}", "None while bleeding." if body.bleeding else so_far)
    if day.care_bonus is not None:
        yield Finding(f"Care today: +{day.care_bonus}")
    if body.charge:
        patient = view.other(body.charge.patient)
        yield Finding(
            f"Caring for {patient.name if patient else 'a patient'}",
            f"Free for another patient in {say_duration(body.charge.seconds_left)}.",
            (actions.release_caregiver.button(),),
            others=(patient.id,) if patient else (),
        )


def facts(view: View, _: bool) -> dict[str, object]:
    body = view.state
    return {
        "bleeding": view.tables.bleeding.loss_per_reset if body.bleeding else 0,
        "stun": int(body.stun is not None),
        "care_bonus": body.day.care_bonus or 0,
    }
