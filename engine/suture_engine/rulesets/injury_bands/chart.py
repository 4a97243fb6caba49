"""A body as the GM reads it."""

from collections.abc import Iterator

from suture_engine.core.chart import Action, Chart, Finding, Section, Status
from suture_engine.core.durations import format_duration
from suture_engine.core.periods import until_next

from . import bands
from .actions import editable
from .state import View
from .tables import NOTHING
from .thresholds import dead_at


def statuses(view: View) -> tuple[Status, ...]:
    body, tables = view.state, view.tables
    if body.dead:
        return (Status("dead", "Dead", "dead"),)
    band, declining = bands.band_of(body, tables), bands.is_declining(body, view)
    candidates = (
        (body.is_hurt, Status(bands.band_id(body, tables), bands.band_name(body, tables), band.icon.value)),
        (declining and band.can_act, Status("declining", "Losing HP", "bleeding")),
        (declining and not band.can_act, Status("dying", "Dying", "dying")),
        (body.stabilised, Status("stable", "Stable", "bandaged")),
        (body.hold, Status("held", "Held")),
    )
    return tuple(status for applies, status in candidates if applies)


def drain(view: View) -> str | None:
    body = view.state
    if bands.is_declining(body, view):
        return f"Losing {bands.decline_rate(body, view.tables)}"
    if body.hold and view.tables.house.hold_runs_out:
        return f"Held for only {format_duration(body.hold)} more"
    return None


def chart(view: View, acting: bool) -> Chart:
    body, tables = view.state, view.tables
    facts = {
        "penalty": 0 if body.dead else -bands.penalty(body, tables),
        "sp": body.sp,
        "max_sp": body.max_hp,
        "hold_seconds": body.hold or 0,
    }
    if body.dead:
        return Chart((), facts, edits=(Action("revive", "Overrule the death"),))
    sections = (
        Section("Condition", tuple(_condition(view)) if body.is_hurt else ()),
        Section("Healing", tuple(_healing(view)) if body.is_hurt else ()),
        Section("Stun Points", tuple(_stun_points(view))),
    )
    in_bed = body.is_hurt and bands.band_of(body, tables).needs_bed and not body.day.left_bed
    return Chart(
        tuple(section for section in sections if section.findings),
        facts,
        reports=(Action("leave-bed", "Left the bed"),) if in_bed else (),
        edits=(Action("edit", "Edit condition", values=editable(view)),),
    )


def _condition(view: View) -> Iterator[Finding]:
    body, tables = view.state, view.tables
    band = bands.band_of(body, tables)
    yield Finding(bands.band_name(body, tables), f"{band.reminder} Dead at {dead_at(view)} HP.".strip())
    points = bands.penalty(body, tables)
    if not band.can_act:
        ours = " The number is our assumption." if band.penalty is None else ""
        yield Finding("Cannot act", f"−{points}% on forced rolls. Only shown here: apply it yourself.{ours}")
    elif points:
        detail = "Counted in First Aid and Medicine checks; apply it to other rolls yourself."
        yield Finding(f"−{points}% on all rolls", detail)
    if bands.is_declining(body, view):
        left = format_duration(until_next(body.since_decline, bands.decline_period(body, tables)))
        yield Finding(f"Losing {bands.decline_rate(body, tables)}", f"Next in {left}. First Aid stops it.")
    elif body.hold:
        detail = "Any healing makes it last." if tables.house.hold_runs_out else ""
        yield Finding(f"Held for {format_duration(body.hold)} more", detail)
    elif body.stabilised:
        yield Finding("Stable", "Until they take new damage or sink to a worse band.")


def _healing(view: View) -> Iterator[Finding]:
    body, tables = view.state, view.tables
    band, day = bands.band_of(body, tables), tables.recovery.day_seconds
    ends = f"Their day ends in {format_duration(until_next(body.day.elapsed, day))}."
    if bands.is_declining(body, view):
        yield Finding("No healing until stabilised", ends)
    else:
        rate = f"{bands.daily_healing(body, tables)} HP {bands.every(day)}"
        yield Finding(rate + (" of bed rest" if band.needs_bed else ""), ends)
    if band.needs_bed and body.day.left_bed:
        loss = "" if band.out_of_bed_loss == NOTHING else f", and loses {band.out_of_bed_loss} HP"
        yield Finding("Out of bed today", f"Heals nothing as the day ends{loss}.")
    if body.day.medicine_owed:
        yield Finding(f"Medicine adds {body.day.medicine_owed} today")
    elif body.day.medicine_tried:
        yield Finding("Medicine has been tried today")


def _stun_points(view: View) -> Iterator[Finding]:
    body, table = view.state, view.tables.stun_points
    if body.stun.lost:
        detail = (
            f"Regains {table.recovery} {bands.every(table.recovery_seconds)} of rest. "
            f"Losing {max(1, table.per_hp - body.stun.carried)} more costs 1 HP."
        )
        yield Finding(f"{body.sp} of {body.max_hp} SP", detail)
