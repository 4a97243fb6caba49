"""A body as the GM and its player read it: statuses, findings, and the buttons on them."""

from collections.abc import Iterator
from functools import cache

from suture_engine.model.chart import (
    DEAD,
    Button,
    Chart,
    Finding,
    Penalty,
    Reader,
    Shortfall,
    Status,
    Track,
    as_limits,
    sections,
    with_conditions,
)
from suture_engine.model.conditions import Condition
from suture_engine.rules import (
    DAY,
    capital,
    count,
    evolve,
    label,
    say_duration,
    signed,
    those_that_apply,
    with_icon,
)
from suture_engine.rules.edits import prone_finding
from suture_engine.rules.hit_points import HOST_DYING
from suture_engine.rules.meanings import counts_as, penalty_of
from suture_engine.rules.nursing import healer_name, other_than_patient, work_detail
from suture_engine.rules.speed import speed_text

from . import actions, own_wounds, penalties
from .health import dead_at, dying_at
from .illness import complex_action_dl, describe
from .penalties import bar_to_moving, describe_edge, hindrance
from .state import Bleed, Flow, Illness, View
from .tables import Kind, Return
from .treatments import (
    DIAGNOSE_SHOCK,
    FIRST_AID,
    REMOVE_OBJECT,
    SECOND_AID,
    STITCH,
    STOP_BLEEDING,
    TREAT_SHOCK,
)

RETURNS = {
    None: "Stays until the sickness is over.",
    Return.SLEEP: "Clears with a night's sleep.",
    Return.NIGHTLY: "1 comes back with each night's sleep.",
    Return.DAILY: "1 comes back each day.",
}

# Each is made once, since a list of patients asks for the statuses of every one.
_status = cache(Status)


def statuses(view: View) -> tuple[Status, ...]:
    body = view.state
    if body.dead:
        return (DEAD,)
    showing = [illness for illness in body.illnesses if illness.symptoms]
    # Until a poison is named it looks like any other sickness.
    poisons = [illness for illness in showing if illness.named and illness.ailment.kind is Kind.POISON]
    stable = body.downed and (body.stabilised or not (body.shock or body.wounds or body.bleeding))
    found = those_that_apply(
        (body.bleeding, with_icon("bleeding")),
        (body.bleeds_that_are(Flow.HELD), _status("pressure-held", "Pressure held", "bandaged")),
        (body.stun, with_icon("stunned")),
        (body.prone, with_icon("prone", ended_by=actions.stand.id)),
        (body.wounds or body.rolled_wounds, with_icon("wounded")),
        (body.downed, with_icon("downed")),
        (body.unconscious, with_icon("unconscious")),
        (body.shock, with_icon("dying")),
        (stable, _status("stable", "Stable")),
        (body.exhausted, _status("exhausted", "Exhausted")),
        (body.fatigue, _status("fatigued", "Fatigued")),
        (len(showing) > len(poisons), with_icon("sick")),
        (poisons, with_icon("poisoned")),
        (body.after_effects, with_icon("weakened")),
    )
    found = _with_lost_actions(found, view)
    return with_conditions(found, imposed) if (imposed := body.imposed(view)) else found


def _with_lost_actions(found: tuple[Status, ...], view: View) -> tuple[Status, ...]:
    """The icon of stun stands for the actions that are lost. Without stun they have one of their own."""
    acting = view.state.stun_this_turn > 0
    condition = penalties.action_condition(view, acting)
    if not condition or condition is Condition.UNCONSCIOUS or condition in view.state.imposed(view):
        return found
    by_stun = view.state.stun and condition is not Condition.PARALYSED
    bearer = with_icon("stunned") if by_stun else Status(condition.value, condition.title(), condition.icon)
    lost = view.tables.house.actions_per_turn - penalties.actions(view, acting)
    status = evolve(bearer, condition=condition, value=lost if condition is Condition.SLOWED else 1)
    return tuple({**{each.id: each for each in found}, status.id: status}.values())


def chart(view: View, acting: bool) -> Chart:
    findings = {
        "Shock": _shock(view),
        "Bleeds": _bleeds(view),
        "Wounds": _wounds(view),
        "Condition": _condition(view),
        "Treatment": () if view.state.dead else _treatment(view),
        "Disease and poison": _illnesses(view),
        "Penalties": () if view.state.dead else as_limits(_penalties(view, acting)),
    }
    return Chart(
        sections(findings),
        tuple(_reports(view)),
        tuple(_edits(view)),
        shortfalls=_shortfalls(view),
        parts=tuple(view.tables.wounds.parts),
    )


def _shortfalls(view: View) -> tuple[Shortfall, ...]:
    body = view.state
    wasting = sum(loss.points for loss in body.losses) - body.fatigue
    kinds = (
        Shortfall("Fatigue", body.fatigue, "exhausted"),
        Shortfall("Wasting", wasting, "sick"),
        Shortfall("Blood loss", body.blood_loss),
    )
    return tuple(each for each in kinds if each.points)


def _reports(view: View) -> Iterator[Button]:
    body, on_foot = view.state, not bar_to_moving(view)
    if body.bleeds_that_are(Flow.HELD, Flow.CLOTTED):
        yield actions.move.button(label="Walked a round" if on_foot else "Was moved for a round")
    if on_foot and body.bleeds_that_are(Flow.HELD, Flow.CLOTTED, Flow.STITCHED):
        yield actions.exert.button()
    if not (body.dead or hindrance(view)) and complex_action_dl(body) is not None:
        yield actions.complex_action.button()


def _edits(view: View) -> Iterator[Button]:
    body = view.state
    if body.dead:
        yield actions.revive.button(values={"hp": max(1, body.hp)})
        return
    yield actions.add_bleed.button(values={"rate": 1})
    yield actions.add_wound.button(values={"marks": 1})
    if view.tables.wound_tables:
        yield actions.roll_wound.button()
    yield actions.add_scar.button()
    yield actions.add_embedded.button()
    yield actions.add_affliction.button(values={"stage": 0})
    yield actions.add_fatigue.button(values={"points": 1})
    yield actions.edit_stun.button(values={"points": body.stun})
    yield actions.edit_blood_loss.button(values={"points": body.blood_loss})
    yield actions.add_status.button()
    yield actions.remove_status.button()


def _shock(view: View) -> Iterator[Finding]:
    shock, table = view.state.shock, view.tables.shock
    if shock:
        yield Finding(
            f"In shock: {table.loss_per_round} HP a round",
            "" if shock.diagnosed else "Not diagnosed.",
            icon="dying",
            treated_by=(DIAGNOSE_SHOCK.id, TREAT_SHOCK.id),
            tracks=(Track("Successes", shock.successes, table.successes),),
        )


def _condition(view: View) -> Iterator[Finding]:
    body = view.state
    if body.stun:
        detail = f"Up to {view.tables.house.actions_per_turn} wears off as each turn ends."
        yield Finding(f"Stun {body.stun}", detail, (actions.remove_stun.button(),), icon="stunned")
    if body.prone and not body.dead:
        remove = actions.remove_status.button(values={"status": "prone"}, label="Remove")
        yield prone_finding(bar_to_moving(view), actions.stand.button(), remove)
    if body.exhausted and not body.dead:
        remove = actions.remove_exhaustion.button()
        yield Finding("Exhausted", "Needs a night's rest.", (remove,), icon="exhausted")
    if body.hp < body.max_hp:
        limits = f"Dying at {dying_at(view)} HP, dead at {dead_at(view)}."
        if view.stats["minion"]:
            limits = "A minion drops at 0 HP."
        elif view.host.dying:
            limits = HOST_DYING
        text = f"{body.injury} injury, {body.blood_loss} blood loss"
        yield Finding(text, limits, icon="bruised", treated_by=(FIRST_AID.id,))


def _bleeds(view: View) -> Iterator[Finding]:
    """What is lodged comes first, as it has to be treated first."""
    for item in view.state.embedded:
        where = f"in the {label(item.part)}" if item.part else "in a wound"
        yield Finding(
            f"{capital(label(item.name))} {where}",
            f"DL {item.removal_dl} to pull out.",
            (actions.remove_embedded.button(item.id),),
            part=item.part,
            icon="wounded",
            wound=item.id,
            treated_by=(REMOVE_OBJECT.id,),
        )
    for bleed in sorted(view.state.bleeds, key=lambda bleed: bleed.flow is not Flow.OPEN):
        values = {"rate": bleed.rate} | ({} if bleed.held_by else {"state": bleed.flow})
        buttons = (
            *([actions.release_pressure.button(bleed.id)] if bleed.held_by else []),
            actions.edit_bleed.button(bleed.id, values),
            actions.remove_bleed.button(bleed.id),
        )
        yield Finding(
            _bleed_text(bleed),
            _bleed_detail(bleed, view),
            buttons,
            part=bleed.part,
            others=other_than_patient(bleed.held_by, view),
            icon="bleeding" if bleed.flow is Flow.OPEN else "bandaged",
            wound=bleed.id,
            treated_by=(STOP_BLEEDING.id, STITCH.id),
        )


def _bleed_text(bleed: Bleed) -> str:
    if bleed.flow is Flow.OPEN:
        return f"Bleeding {bleed.rate} a round" + (f" from the {label(bleed.part)}" if bleed.part else "")
    return f"{bleed.flow.capitalize()} bleed" + (f", {label(bleed.part)}" if bleed.part else "")


def _bleed_detail(bleed: Bleed, view: View) -> str:
    most, cause = view.tables.limits.most_bleeding_rounds, bleed.source
    if bleed.part:
        cause = cause.removesuffix(label(bleed.part)).removesuffix(", ")
    if bleed.flow is Flow.OPEN:
        notes = [f"Cause: {cause}."] if cause else []
        if most:
            notes.append(f"Closes by itself in {count(max(1, most - bleed.rounds), 'round')}.")
        return " ".join(notes)
    if_reopened = f"{bleed.rate} a round if it opens again."
    if bleed.held_by is None:
        return if_reopened
    left = say_duration(view.tables.bleeding.clot_seconds - bleed.seconds)
    return f"Held by {healer_name(bleed.held_by, view)}. Clots in {left}. {if_reopened}"


def _wounds(view: View) -> Iterator[Finding]:
    table = view.tables.wounds
    for wound in view.state.wounds:
        left = say_duration(wound.marks * table.days_per_mark * DAY - wound.seconds)
        first = say_duration(table.days_per_mark * DAY - wound.seconds)
        heals = f"Heals in {left}, one mark in {first}." if wound.marks > 1 else f"Heals in {left}."
        edit = actions.edit_wound.button(wound.id, {"at": wound.part, "marks": wound.marks})
        yield Finding(
            f"{table.name(wound.marks)}, {label(wound.part)}",
            f"{heals}{' Eased by second aid.' * wound.eased}",
            (edit, actions.remove_wound.button(wound.id)),
            part=wound.part,
            icon="wounded",
            wound=wound.id,
            treated_by=(SECOND_AID.id,),
            tracks=(Track("Marks", wound.marks, max(wound.marks, len(table.names))),),
        )
    for rolled in view.state.rolled_wounds:
        notes = [f"{each}." for each in own_wounds.effects(rolled.row, view)]
        if rolled.seconds_left is not None:
            notes.append(f"Heals in {say_duration(rolled.seconds_left)}.")
        detail = " ".join(
            (rolled.row.description, *notes, f"Rolled on {rolled.table}: {rolled.roll}.")
        ).strip()
        remove = actions.remove_rolled_wound.button(rolled.id)
        yield Finding(rolled.row.name, detail, (remove,), icon="wounded", wound=rolled.id)
    for scar in view.state.scars:
        remove = actions.remove_scar.button(scar.id)
        yield Finding(f"Scar, {label(scar.part)}", actions=(remove,), part=scar.part, wound=scar.id)


def _treatment(view: View) -> Iterator[Finding]:
    for work in view.state.work:
        detail = work_detail(work.healer, work.seconds_left, view)
        others = other_than_patient(work.healer, view)
        yield Finding(
            f"A healer is {work.task}", detail, (actions.interrupt.button(),), others=others, icon="bandaged"
        )
    for dressing in view.state.dressings:
        detail = f"After {view.tables.first_aid.rest_minutes} minutes of rest."
        yield Finding(f"{dressing.gain} HP to come from first aid", detail, icon="bandaged")


def _penalties(view: View, acting: bool) -> Iterator[Finding]:
    body, tables = view.state, view.tables
    left, speed = penalties.actions(view, acting), penalties.speed(view, acting)
    turn, shown = " this turn" if acting else "", Penalty.DISPLAYED
    condition = penalties.action_condition(view, acting)
    if left != tables.house.actions_per_turn:
        text = f"{capital(penalties.actions_text(view, left))}{turn}"
        yield Finding(text, penalty=shown, condition=condition)
    elif condition is Condition.PARALYSED:
        yield Finding("Paralysed", condition=condition)
    if any(penalties.is_shrugged_off(stage, view) for stage in body.symptoms):
        yield Finding("Not paralysed", "Their sheet says that they are immune.")
    if speed != view.stats["speed"]:
        usual = f"Usually {speed_text(view, view.stats['speed'])}."
        yield Finding(f"Speed {speed_text(view, speed)}{turn}", usual, penalty=Penalty.EFFECT)
    if body.stun >= tables.house.actions_per_turn:
        detail = "Stunned for a full round: only speech is free."
        yield Finding("No reactions", detail, penalty=shown, condition=None if left else condition)
    if penalty := penalties.wound_penalty(body, tables).value:
        detail = "Already counted in treatments."
        yield Finding(f"−{-penalty} to all actions", detail, penalty=Penalty.EFFECT)
    if body.downed:
        if body.can_act:
            text = f"{signed(tables.downed.edge)} Edge, and every action is a combined action"
            crawl = f"Can crawl {speed_text(view, penalties.crawl(view, acting))} as an action."
            yield _edge(text, penalties.ALL_ACTIONS, tables.downed.edge, view, crawl)
        yield Finding("Half non-magical defense", penalty=shown)
    yield from (Finding(each.title(), penalty=shown, condition=each) for each in body.imposed(view))
    sickness = penalties.sickness_edge(body)
    for text, (rolls, edge) in zip(describe_edge(sickness), sickness.items(), strict=True):
        yield _edge(text, rolls, edge, view)
    yield from map(Finding, dict.fromkeys(note for stage in body.symptoms for note in stage.notes))
    if (dl := complex_action_dl(body)) is not None:
        yield Finding(f"Complex actions need DL {dl} Discipline", "Rolled when they try one.")


def _edge(text: str, rolls: str, edge: int, view: View, detail: str = "") -> Finding:
    shift = penalties.edge_shift(edge, view.tables)
    penalty = penalty_of(shift, rolls, view.tables.house.system_rolls)
    return Finding(text, f"{counts_as(shift)} {detail}".strip(), penalty=penalty)


def facts(view: View, acting: bool) -> dict[str, object]:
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
        "rolled_wounds": [
            {"id": w.id, "name": w.row.name, "level": w.roll, "permanent": w.row.permanent}
            for w in body.rolled_wounds
        ],
        "scars": [scar.part for scar in body.scars],
        "embedded": [{"id": item.id, "name": item.name} for item in body.embedded],
        "afflictions": [{"id": illness.id, "stage": illness.stage} for illness in body.illnesses],
        "affliction_numbers": {illness.id: illness.number for illness in body.illnesses},
    }


def _illnesses(view: View) -> Iterator[Finding]:
    body = view.state
    if body.infected:
        remove = actions.remove_status.button(values={"status": "infected"}, label="Remove")
        buttons = (actions.add_affliction.button(label="Choose a disease"), remove)
        detail = "The players do not know. The rulebook names no disease for it."
        yield Finding("Infected wound", detail, buttons, Reader.GM, icon="sick")
    for illness in body.illnesses:
        yield _illness_for_gm(illness, view)
        yield from _as_felt(illness, view)
    for number, loss in enumerate(body.losses, start=1):
        text = f"{loss.points} {'Fatigue' if loss.is_fatigue else 'wasting'}"
        detail = "Comes back with the game system's rest." if view.host.rest else RETURNS[loss.returns]
        remove = actions.remove_loss.button(number)
        if loss.source:
            yield from _twins(f"{text} from {label(loss.source)}", text, detail, remove)
        else:
            yield Finding(text, detail, (remove,), icon="weakened")
    for number, effect in enumerate(body.after_effects, start=1):
        detail = f"{', '.join(describe_edge(effect.edge))} for {say_duration(effect.seconds_left)} more."
        remove = actions.remove_after_effect.button(number)
        yield from _twins(f"After {effect.source}", "After a sickness", detail, remove)
    for number, (name, points) in enumerate(body.counters.items(), start=1):
        edit = actions.edit_counter.button(number, {"points": points})
        yield Finding(f"{label(name).capitalize()} {points}", actions=(edit,))


def _twins(named: str, unnamed: str, detail: str, action: Button) -> Iterator[Finding]:
    yield Finding(named, detail, (action,), Reader.GM, icon="weakened")
    yield Finding(unnamed, detail, reader=Reader.PLAYER, icon="weakened")


def _as_felt(illness: Illness, view: View) -> Iterator[Finding]:
    """An illness as its player reads it. Naming it does not reveal its timer or its secret rolls."""
    if illness.symptoms or illness.named:
        state = illness.symptoms[-1].name if illness.symptoms else "no symptoms"
        detail = " ".join(text for stage in illness.symptoms for text in describe(stage, view))
        text, icon = (f"{illness.title}: {state}", _icon_of(illness)) if illness.named else (state, "sick")
        yield Finding(text, detail, reader=Reader.PLAYER, icon=icon)


def _icon_of(illness: Illness) -> str:
    return "poisoned" if illness.ailment.kind is Kind.POISON else "sick"


def _illness_for_gm(illness: Illness, view: View) -> Finding:
    ailment, number, due = illness.ailment, illness.number, say_duration(illness.seconds_left)
    tracks: tuple[Track, ...] = ()
    if illness.stage:
        state = f"stage {illness.stage}, {ailment.stage(illness.stage).name}"
        state += " (in remission)" if illness.in_remission else ""
        details = [text for stage in illness.symptoms for text in describe(stage, view)]
        details.append(f"Next roll in {due}.")
        if ailment.needs_magic:
            details.append("Only magic cures it.")
        else:
            tracks = (
                Track(
                    f"Recoveries{' in a row' * ailment.consecutive}", illness.recoveries, ailment.recoveries
                ),
            )
    else:
        state, details = "incubating", [f"Shows in {due}."]
    if ailment.transmission:
        details.append(f"Caught by: {ailment.transmission}.")
    details.append("The table knows its name." if illness.named else "The table does not know its name.")
    values = {"stage": illness.stage, "recoveries": illness.recoveries}
    buttons = (
        *(() if illness.named else (actions.name_affliction.button(number),)),
        actions.set_conditions.button(number, dict.fromkeys(illness.conditions, "yes")),
        actions.cure_affliction.button(number),
        actions.edit_affliction.button(number, values),
        actions.remove_affliction.button(number),
    )
    return Finding(
        f"{illness.title}: {state}",
        " ".join(details),
        buttons,
        Reader.GM,
        icon=_icon_of(illness),
        tracks=tracks,
    )
