"""A body as the GM reads it."""

from collections.abc import Iterator

from suture_engine.core.chart import Action, Chart, Finding, Section, Status
from suture_engine.core.durations import format_duration
from suture_engine.core.names import count, label

from . import penalties
from .state import Bleed, View
from .thresholds import dead_at, dying_at

DISPLAYED_ONLY = "Only shown here: apply it yourself."


def statuses(view: View) -> tuple[Status, ...]:
    body = view.state
    if body.dead:
        return (Status("dead", "Dead", "dead"),)
    downed = penalties.is_downed(body, view.tables)
    stable = downed and (body.stabilised or not (body.shock or body.wounds or body.bleeding))
    candidates = (
        (body.bleeding, Status("bleeding", "Bleeding", "bleeding")),
        (body.held_bleeds, Status("pressure-held", "Pressure held", "bandaged")),
        (body.stun, Status("stunned", "Stunned", "stunned")),
        (body.prone, Status("prone", "Prone", "prone", ended_by="stand")),
        (body.wounds, Status("wounded", "Wounded", "wounded")),
        (downed, Status("downed", "Downed", "downed")),
        (body.unconscious, Status("unconscious", "Unconscious", "unconscious")),
        (body.shock, Status("dying", "Dying", "dying")),
        (stable, Status("stable", "Stable")),
        (body.exhausted, Status("exhausted", "Exhausted")),
    )
    return tuple(status for applies, status in candidates if applies)


def chart(view: View, acting: bool) -> Chart:
    sections = (
        Section("Condition", tuple(_condition(view))),
        Section("Bleeds", tuple(_bleeds(view))),
        Section("Wounds", tuple(_wounds(view))),
        Section("Penalties", () if view.state.dead else tuple(_penalties(view, acting))),
    )
    return Chart(tuple(section for section in sections if section.findings), _facts(view, acting))


def _condition(view: View) -> Iterator[Finding]:
    body = view.state
    if body.hp < body.max_hp:
        limits = f"Dying at {dying_at(view)} HP, dead at {dead_at(view)}."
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
        yield Finding("Prone", actions=(Action("stand", "Stand up"),))
    if body.exhausted:
        yield Finding("Exhausted", "Needs a night's rest.", (Action("remove-exhaustion", "Remove"),))


def _bleeds(view: View) -> Iterator[Finding]:
    for bleed in view.state.bleeds:
        actions = [Action("remove-bleed", "Remove", bleed.id)]
        if bleed in view.state.held_bleeds:
            actions.insert(0, Action("release-pressure", "Let go", bleed.id))
        text = f"Bleed {bleed.id}: {bleed.rate} a round ({bleed.source})"
        yield Finding(text, _bleed_detail(bleed, view), tuple(actions))
    for item in view.state.embedded:
        text = f"Embedded {label(item.name)} (wound {item.id})"
        yield Finding(
            text, f"DL {item.removal_dl} to pull out.", (Action("remove-embedded", "Remove", item.id),)
        )


def _bleed_detail(bleed: Bleed, view: View) -> str:
    if bleed.held_by is None:
        return "Clotted." if bleed.clotted else "Open."
    healer = view.other(bleed.held_by)
    left = format_duration(view.tables.bleeding.clot_seconds - bleed.seconds_held)
    return f"Held by {healer.name if healer else 'a healer'}. Clots in {left}."


def _wounds(view: View) -> Iterator[Finding]:
    for wound in view.state.wounds:
        text = f"{view.tables.wounds.names[wound.marks - 1]}, {label(wound.part)}"
        yield Finding(text, f"{count(wound.marks, 'mark')}.", (Action("remove-wound", "Remove", wound.id),))
    for scar in view.state.scars:
        yield Finding(f"Scar, {label(scar.part)}", actions=(Action("remove-scar", "Remove", scar.id),))


def _penalties(view: View, acting: bool) -> Iterator[Finding]:
    body, tables = view.state, view.tables
    actions, speed = penalties.actions(view, acting), penalties.speed(view, acting)
    if (actions, speed) != (tables.house.actions_per_turn, view.stats["speed"]):
        usual = f"Usually {count(tables.house.actions_per_turn, 'action')}, speed {view.stats['speed']}."
        yield Finding(
            f"{'This' if acting else 'Next'} turn: {count(actions, 'action')}, speed {speed}", usual
        )
    if body.stun >= tables.house.actions_per_turn:
        yield Finding("No reactions", "Stunned for a full round: only speech is free.")
    if penalty := penalties.wound_penalty(body, tables).value:
        yield Finding(f"−{-penalty} to all actions", "Counted in Medicine checks; apply it to other rolls.")
    if penalties.is_downed(body, tables):
        if body.can_act:
            text = f"−{-tables.downed.edge} Edge, and every action is a combined action"
            yield Finding(text, f"Can crawl {penalties.crawl(view, acting)} as an action. {DISPLAYED_ONLY}")
        yield Finding("Half non-magical defense", DISPLAYED_ONLY)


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
        "edge": tables.downed.edge if penalties.is_downed(body, tables) else 0,
        "bleeds": [{"id": b.id, "rate": b.rate, "state": _bleed_state(b)} for b in body.bleeds],
        "wounds": [
            {"id": w.id, "name": tables.wounds.names[w.marks - 1], "level": w.marks, "part": w.part}
            for w in body.wounds
        ],
        "scars": [scar.part for scar in body.scars],
        "embedded": [{"id": item.id, "name": item.name} for item in body.embedded],
        "afflictions": [],
    }


def _bleed_state(bleed: Bleed) -> str:
    return "clotted" if bleed.clotted else "held" if bleed.held_by else "open"
