"""A body as the GM and its player read it: statuses, findings, and the buttons on them."""

from collections.abc import Iterable, Iterator

from suture_engine.model.chart import (
    DEAD,
    Button,
    Chart,
    Finding,
    Penalty,
    Status,
    Track,
    as_limits,
    sections,
)
from suture_engine.rules import count, evolve, those_that_apply, with_icon
from suture_engine.rules.edits import prone_finding, yes_or_no
from suture_engine.rules.meanings import NO_SHIFT, Shift, counts_as, penalty_of
from suture_engine.rules.speed import metres_text, speed_text

from . import actions, discharge, penalties, wording
from .health import bar_to_acting, bar_to_standing, explain_threshold, threshold
from .state import PRONE, UNCONSCIOUS, View, Wound
from .tables import POOLS
from .time import mending_order
from .treatments import pays_for_actions

ENDED_BY = {PRONE: actions.stand.id, UNCONSCIOUS: actions.wake.id}


def statuses(view: View) -> tuple[Status, ...]:
    body = view.state
    if body.dead:
        return (DEAD,)
    derived = those_that_apply(
        (body.hp <= 0 and not view.host.dying, Status("downed", "Down", "downed")),
        (body.wounds, with_icon("wounded")),
        (body.bleeding, with_icon("bleeding")),
        (any(wound.bound for wound in body.wounds), Status("bound", "Bound", "bandaged")),
        (penalties.crawl(body) is not None, Status("no-movement", "No Movement", "slowed")),
    )
    return (*derived, *(_status(id, view) for id in body.conditions))


def _status(id: str, view: View) -> Status:
    effect, icon = penalties.effect_of(id, view.tables.house), view.tables.conditions.get(id, "condition")
    return Status(id, wording.conditions([id]), icon, ENDED_BY.get(id), effect.condition if effect else None)


def chart(view: View, acting: bool) -> Chart:
    body = view.state
    findings = {
        "Wounds": _wounds(view),
        "Conditions": () if body.dead else _conditions(view),
        "Penalties": () if body.dead else as_limits(_penalties(view)),
        "Pools": (_pools(view),),
    }
    alive = actions.add_wound.button(), actions.add_condition.button(), actions.kill.button()
    return Chart(
        sections(findings),
        reports=(actions.take_action.button(),) if pays_for_actions(body) and not bar_to_acting(view) else (),
        edits=(actions.revive.button(),) if body.dead else alive,
        coming_rolls=() if body.dead else tuple(dict.fromkeys(_coming_rolls(view, acting))),
    )


def _coming_rolls(view: View, acting: bool) -> Iterator[str]:
    for wound in view.state.wounds:
        rule = wound.row.each_turn
        if rule and (rule.percent < 100 or len(rule.conditions) > 1):
            chance = "Is" if rule.percent == 100 else "May be"
            yield f"{chance} {wording.conditions(rule.conditions, 'or').lower()}"
        # A cycle takes hold as a turn ends.
        if wound.row.cycle and (wound.gripped or acting):
            yield f"Saves against {wound.name}"
        if discharge.is_live(wound):
            yield "May discharge"


def _wounds(view: View) -> Iterator[Finding]:
    body = view.state
    yield Finding(f"Wound Threshold {threshold(view)}", explain_threshold(view))
    for wound in sorted(body.wounds, key=lambda wound: not wound.bleeding):
        next_to_mend = wound in mending_order(body)[:1]
        notes = those_that_apply(
            (wound.bound, "Bound: it loses nothing"),
            (wound.staunched and wound.bleeding, "Its next loss is staunched"),
            (wound.row.discharge, f"{count(wound.discharges_left, 'discharge')} left"),
            (next_to_mend, "Next to mend"),
        )
        rolled = f"Rolled on {view.tables.title(wound.damage_type)}: {wound.roll}"
        parts = (*wording.lasting_effects(wound.row, view), *notes, rolled)
        yield Finding(
            wound.name,
            " ".join((wound.row.description, *(f"{part}." for part in parts))).strip(),
            tuple(_wound_buttons(wound, view, next_to_mend)),
            part=wound.row.part,
            icon="bleeding" if wound.bleeding else "bandaged" if wound.bound else "wounded",
            wound=wound.id,
            treated_by=("staunch", "bind"),
        )
    for part in body.lost_parts:
        restore = actions.remove_lost_part.button(part.id)
        yield Finding(
            f"Lost {part.name}", "Gone for good, unless it was recovered.", (restore,), wound=part.id
        )


def _wound_buttons(wound: Wound, view: View, next_to_mend: bool) -> Iterator[Button]:
    if not view.state.dead:
        if wound.gripped:
            yield actions.save.button(wound.id)
        if wound.row.each_turn:
            yield actions.roll_condition.button(wound.id)
        if wound.mends and not next_to_mend:
            yield actions.mend_first.button(wound.id)
    values = {"bleed": wound.row.bleed, "bound": yes_or_no(wound.bound), "discharges": wound.discharges_left}
    yield actions.edit_wound.button(wound.id, values)
    yield actions.remove_wound.button(wound.id)


def _conditions(view: View) -> Iterator[Finding]:
    for condition in view.state.conditions:
        sources = [wound.name for wound in view.state.wounds if condition in wound.conditions]
        detail = f"From {wording.listed(sources)}." if sources else ""
        if condition in view.tables.conditions:
            lift = actions.remove_condition.button(values={"condition": condition})
        else:
            # The house rules that named it are gone, so it is no longer a choice.
            lift = actions.remove_condition.button(label="Lift all")
        if condition == PRONE:
            yield prone_finding(bar_to_standing(view), actions.stand.button(), lift, detail)
        else:
            icon = view.tables.conditions.get(condition, "condition")
            finding = Finding(wording.conditions([condition]), detail, (lift,), icon=icon)
            yield _with_effect(finding, condition, view)


def _with_effect(finding: Finding, condition: str, view: View) -> Finding:
    effect = penalties.effect_of(condition, view.tables.house)
    if effect is None:
        return evolve(finding, penalty=Penalty.DISPLAYED)
    if effect.disadvantage or effect.speed_percent < 100:
        return evolve(finding, detail=f"{finding.detail} Counted under Penalties.".strip())
    return finding if condition in ENDED_BY else evolve(finding, condition=effect.condition)


def _penalties(view: View) -> Iterator[Finding]:
    body = view.state
    if penalties.hp_cuts(body):
        detail = f"The sheet still says {body.max_hp}. Healing through Suture stops at the lower number."
        yield Finding(f"Maximum HP {penalties.max_hp(body)}", detail)
    crawl, speed, usual = penalties.crawl(body), penalties.speed(view), view.stats["speed"]
    if crawl is not None:
        yield Finding("No Movement", penalty=Penalty.EFFECT)
        yield Finding(f"An Action crawls {metres_text(view, crawl)}")
    elif speed != usual:
        detail = f"Usually {speed_text(view, usual)}."
        yield Finding(f"Speed {speed_text(view, speed, wording.METRES)}", detail, penalty=Penalty.EFFECT)
    yield from _on_rolls(view)


def _on_rolls(view: View) -> Iterator[Finding]:
    """What reaches the sheet comes first, apart from what is only shown."""
    house = view.tables.house
    held, none = penalties.on_rolls(view.state, house), penalties.Penalties({}, (), (), ())
    fate, worse = penalties.fate_die_shift(house), penalties.disadvantage_shift(house)

    def findings(share: penalties.Penalties, meaning: Shift, penalty: Penalty) -> Iterator[Finding]:
        detail = counts_as(meaning)
        return (Finding(text, detail, penalty=penalty) for text in wording.on_rolls(share, view.tables))

    def having(penalty: Penalty, kinds: Iterable[str], shift: Shift) -> tuple[str, ...]:
        return tuple(kind for kind in kinds if penalty_of(shift, kind, house.system_rolls) is penalty)

    for penalty in (Penalty.EFFECT, Penalty.DISPLAYED):
        modifiers = {
            kind: value
            for kind, value in held.modifiers.items()
            if having(penalty, [kind], penalties.modifier_shift(kind, value, house))
        }
        yield from findings(evolve(none, modifiers=modifiers), NO_SHIFT, penalty)
        yield from findings(evolve(none, fate_die=having(penalty, held.fate_die, fate)), fate, penalty)
        share = evolve(none, disadvantage=having(penalty, held.disadvantage, worse))
        yield from findings(share, Shift(worse.bonus), penalty)
    yield from findings(evolve(none, cannot=held.cannot), NO_SHIFT, Penalty.DISPLAYED)


def _pools(view: View) -> Finding:
    points = {pool: penalties.pool_points(view, pool) for pool in POOLS}
    most = {pool: penalties.pool_maximum(view, pool) for pool in POOLS}
    buttons = [actions.set_pools.button(values=points)]
    if points != most:
        buttons.append(actions.set_pools.button(values=most, label="Refill"))
    tracks = tuple(Track(pool.title(), points[pool], most[pool]) for pool in POOLS)
    detail = "Wounds take points. Suture does not track spending or regaining them."
    return Finding("Pools", detail, tuple(buttons), tracks=tracks)


def facts(view: View, _: bool) -> dict[str, object]:
    body, held = view.state, penalties.on_rolls(view.state, view.tables.house)
    return {
        "max_hp": penalties.max_hp(body),
        "threshold": threshold(view),
        "bleeding": body.bleeding,
        "speed": penalties.speed(view),
        "crawl": penalties.crawl(body),
        **{pool: penalties.pool_points(view, pool) for pool in POOLS},
        "max_pools": {pool: penalties.pool_maximum(view, pool) for pool in POOLS},
        "wounds": [_wound_facts(wound) for wound in body.wounds],
        "modifiers": [{"rolls": kind, "value": value} for kind, value in held.modifiers.items()],
        "fate_die": list(held.fate_die),
        "disadvantage": list(held.disadvantage),
        "cannot": list(held.cannot),
        "lost_parts": [{"id": part.id, "name": part.name} for part in body.lost_parts],
        "afflictions": [],
    }


def _wound_facts(wound: Wound) -> dict[str, object]:
    facts = {"id": wound.id, "name": wound.row.name, "level": wound.roll, "type": wound.damage_type}
    if wound.row.permanent:
        facts["permanent"] = True
    if wound.variant:
        facts["variant"] = wound.variant
    if wound.row.bleed:
        facts["bleed"] = "bound" if wound.bound else "staunched" if wound.staunched else "open"
    if wound.row.discharge:
        facts["discharges_left"] = wound.discharges_left
    return facts
