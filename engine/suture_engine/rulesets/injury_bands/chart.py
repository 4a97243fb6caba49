"""A body as the GM and its player read it: statuses, findings, and the buttons on them."""

from collections.abc import Iterator

from suture_engine.model.chart import DEAD, Chart, Finding, Penalty, Status, sections
from suture_engine.model.conditions import Condition
from suture_engine.model.dice import NOTHING
from suture_engine.rules import say_duration, those_that_apply, with_icon
from suture_engine.rules.hit_points import HOST_DYING, is_at_floor
from suture_engine.rules.periods import until_next

from . import actions, bands
from .health import dead_at
from .state import View
from .time import is_out_of_bed


def statuses(view: View) -> tuple[Status, ...]:
    body = view.state
    if body.dead:
        return (DEAD,)
    if is_at_floor(body, view):
        return ()
    band, declining = bands.band_of(body, view), bands.is_declining(body, view)
    dying = declining and not band.can_act
    name, helpless = bands.band_name(body, view), None if band.can_act else _condition_of_helpless(view)
    return those_that_apply(
        (body.is_hurt, Status(bands.band_id(body, view), name, band.icon.value, condition=helpless)),
        (declining and not dying, Status("declining", "Losing HP", "bleeding")),
        (dying, with_icon("dying")),
        (body.stabilised, Status("stable", "Stable", "bandaged")),
        (body.hold, Status("held", "Held")),
    )


def _condition_of_helpless(view: View) -> Condition | None:
    return Condition.INCAPACITATED if view.tables.house.system_effects else None


def chart(view: View, acting: bool) -> Chart:
    body = view.state
    if body.dead:
        return Chart((), edits=(actions.revive.button(),))
    findings = {
        "Condition": _condition(view) if body.is_hurt else (),
        "Healing": _healing(view) if body.is_hurt else (),
        "Stun Points": _stun_points(view),
    }
    in_bed = bands.needs_bed(body, view) and not is_out_of_bed(body.day, view)
    reports = (actions.leave_bed.button(),) if in_bed else ()
    return Chart(sections(findings), reports, (actions.edit.button(values=actions.editable(view)),))


def _condition(view: View) -> Iterator[Finding]:
    body, runs_out = view.state, view.tables.house.hold_runs_out
    if is_at_floor(body, view):
        yield Finding("Down", f"{HOST_DYING} No band applies until they have HP again.", icon="downed")
        return
    death = "" if view.host.dying else f"Dead at {dead_at(view)} HP."
    band, declining = bands.band_of(body, view), bands.is_declining(body, view)
    aid = ("first-aid",)
    yield Finding(
        bands.band_name(body, view),
        f"{band.reminder} {death}".strip(),
        icon=band.icon.value,
        treated_by=("medicine",) if declining or body.hold else (*aid, "medicine"),
    )
    yield from _penalties(view)
    if declining:
        left = say_duration(until_next(body.since_decline, bands.decline_period(body, view)))
        yield Finding(
            f"Losing {bands.decline_rate(body, view)}",
            f"Next in {left}. First Aid stops it.",
            icon="bleeding",
            treated_by=aid,
        )
    elif body.hold:
        then = "We assume that the decline then starts again, unless they have healed."
        yield Finding(
            f"Held for {say_duration(body.hold)} more",
            then if runs_out else "",
            icon="bandaged",
            treated_by=aid,
        )
    elif body.stabilised:
        yield Finding("Stable", "Until they take new damage or sink to a worse band.", icon="bandaged")


def _penalties(view: View) -> Iterator[Finding]:
    band, points = bands.band_of(view.state, view), bands.current_penalty(view)
    if band.can_act:
        rolls, detail = "all", "Counted in First Aid and Medicine checks."
    else:
        rolls, detail = "forced", "The number is our assumption." if band.penalty is None else ""
        yield Finding("Cannot act", penalty=Penalty.DISPLAYED, condition=_condition_of_helpless(view))
    if on_d20 := -bands.impairment(view).checks:
        detail = f"On a d20 that is −{on_d20}. {detail}".strip()
    if points:
        penalty = Penalty.EFFECT if on_d20 else Penalty.DISPLAYED
        yield Finding(f"−{points}% on {rolls} rolls", detail, penalty=penalty)


def _healing(view: View) -> Iterator[Finding]:
    if is_at_floor(view.state, view):
        return
    day = view.state.day
    if not view.host.rest:
        yield from _daily_healing(view)
    if day.medicine_owed and not view.host.rest:
        yield Finding(f"Medicine adds {day.medicine_owed} today")
    elif day.medicine_tried:
        yield Finding("Medicine has been tried today")


def _daily_healing(view: View) -> Iterator[Finding]:
    body = view.state
    band, day = bands.band_of(body, view), view.tables.recovery.day_seconds
    ends = f"Their day ends in {say_duration(until_next(body.day.elapsed, day))}."
    if bands.is_declining(body, view):
        yield Finding("No healing until stabilised", ends)
    else:
        rate = f"{bands.daily_healing(body, view)} HP {bands.every(day)}"
        yield Finding(rate + (" of bed rest" if band.needs_bed else ""), ends)
    if band.needs_bed and is_out_of_bed(body.day, view):
        loss = "" if band.out_of_bed_loss == NOTHING else f", and loses {band.out_of_bed_loss} HP"
        yield Finding("Out of bed today", f"Heals nothing as the day ends{loss}.")
    elif band.needs_bed and body.day.seconds_up:
        detail = "The day counts as bed rest unless most of it is spent out of bed."
        yield Finding(f"Out of bed for {say_duration(body.day.seconds_up)} today", detail)


def _stun_points(view: View) -> Iterator[Finding]:
    body, table = view.state, view.tables.stun_points
    if body.stun.lost:
        detail = (
            f"Regains {table.recovery} {bands.every(table.recovery_seconds)} of rest. "
            f"Losing {max(1, table.per_hp - body.stun.carried)} more costs 1 HP."
        )
        yield Finding(f"{body.sp} of {body.max_hp} SP", detail, icon="stunned")


def facts(view: View, _: bool) -> dict[str, object]:
    body = view.state
    return {
        "penalty": -bands.current_penalty(view),
        "sp": body.sp,
        "max_sp": body.max_hp,
        "hold_seconds": body.hold or 0,
    }
