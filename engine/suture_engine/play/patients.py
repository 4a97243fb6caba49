"""Who is in the campaign, under which rules, and the numbers that the GM sets for them."""

from collections.abc import Iterable, Mapping
from typing import Any

from suture_engine.model.chart import Health
from suture_engine.model.commands import (
    Adjust,
    Admit,
    ChooseRules,
    Correct,
    Identify,
    Leave,
    Remove,
    Rename,
    SetKind,
    SetStats,
)
from suture_engine.model.events import Event
from suture_engine.model.records import CAMPAIGN_KEY, CampaignRecord, Kind, Patient, kind_key, patient_key
from suture_engine.model.traits import TYPE
from suture_engine.model.vocabulary import CORE_STATS, LONGEST_TEXT, PINNED, Vocabulary
from suture_engine.rules import Audience, Refused, because, evolve
from suture_engine.rules.contract import AnyRuleSet, HitPoints
from suture_engine.rules.edits import GM_EDIT
from suture_engine.rules.runner import RuleRunner
from suture_engine.time.clock import set_holds

from .temp_hp import give_back
from .treatments import leave


def admit(runner: RuleRunner, command: Admit) -> None:
    # Read so that undoing a change of rules admits them again, under the old ones.
    runner.records.campaign()
    if existing := runner.records.find_patient(command.patient):
        if not existing.admitted_early:
            raise Refused(f"There is already a patient called {existing.name}.")
        runner.store(evolve(existing, admitted_early=False))
        return
    check_name(command.name)
    if "\0" in command.patient:
        # SQLite's text functions stop there, so the patient could never be listed.
        raise Refused("A patient's name or id cannot hold a null character.")
    stats = _changed({}, runner.rules.vocabulary.read_stats(command.stats))
    patient = Patient(
        command.patient, command.name, command.party, "", None, stats, kind=command.kind, sheet=command.sheet
    )
    start_afresh(runner, evolve(patient, played_to=runner.records.clock().now), command.health)


def admit_early(runner: RuleRunner, command: Admit) -> None:
    """For a past hit that has been moved to someone who was only admitted after it."""
    if not runner.records.find_patient(command.patient):
        admit(runner, command)
        runner.store(evolve(runner.records.patient(command.patient), admitted_early=True))


def rename(runner: RuleRunner, command: Rename) -> None:
    check_name(command.name)
    patient = runner.records.patient(command.patient)
    runner.store(evolve(patient, name=command.name))
    runner.events.append(Event(patient.id, "edit", f"Was called {patient.name}", GM_EDIT, Audience.GM))


def remove(runner: RuleRunner, command: Remove) -> None:
    patient = runner.records.patient(command.patient)
    leave(runner, Leave(patient.id))
    runner.records.put(patient_key(patient.id), None)
    runner.events.append(Event(None, "edit", f"{patient.name} is removed", GM_EDIT, Audience.GM))


def identify(runner: RuleRunner, command: Identify) -> None:
    patient = runner.records.patient(command.patient)
    named = evolve(patient, name=command.name, party=command.party, kind=command.kind)
    runner.store(evolve(named, near=command.near, sheet=command.sheet))
    set_holds(runner.records, runner.records.patient(patient.id), defeated=command.defeated)


def choose_rules(runner: RuleRunner, command: ChooseRules, old_rules: AnyRuleSet) -> None:
    """Starts everyone afresh under the new rule set, which `runner` has.

    They keep what means the same under all rules: HP, and the core's stats, such as `minion`.
    """
    records = runner.records
    records.put(CAMPAIGN_KEY, evolve(records.campaign(), ruleset=command.ruleset, preset=command.preset))
    for kind in filter(None, map(records.find_kind, command.kinds)):
        records.put(kind_key(kind.id), evolve(kind, stats=_core_stats(kind.stats)))
    on_sheets = set(command.on_sheets)
    for old in map(records.patient, command.patients):
        health = old_rules.hit_points.read(old.state) if old_rules.hit_points else old.shelved_health
        records.put(patient_key(old.id), None)
        fresh = Patient(
            old.id,
            old.name,
            old.party,
            "",
            None,
            _core_stats(old.stats),
            played_to=old.played_to,
            fights=old.fights,
            absent=old.absent,
            defeated=old.defeated,
            kind=old.kind,
            sheet=old.sheet,
            kit_spent=old.kit_spent,
            temp_spent=old.temp_spent,
            temp_lots=old.temp_lots,
            shelved_health=None if runner.rules.hit_points or old.id in on_sheets else health,
        )
        start_afresh(runner, fresh, health)
    step = "Everyone keeps their HP. Injuries and stats start afresh. Undo brings them back."
    for text in (f"The rules are now {runner.rules.title}", *command.losses):
        runner.events.append(Event(None, "rules", text, because("Rules", step), Audience.GM))


def amend_rules(runner: RuleRunner, amended: CampaignRecord, patients: Iterable[str]) -> None:
    """Stores a change of house rules or of the host's, and reassesses everyone under it."""
    runner.records.put(CAMPAIGN_KEY, amended)
    for patient in patients:
        runner.run(patient, runner.rules.reassess)


def change_preset(runner: RuleRunner, amended: CampaignRecord, patients: tuple[str, ...]) -> None:
    """With no patients yet it is part of setting up, and no news."""
    if patients:
        text = f"The rules are now {runner.rules.title}{'' if runner.rules.preset else ', as printed'}"
        reason = because("Rules", "Everyone keeps their injuries and stats.")
        runner.events.append(Event(None, "rules", text, reason, Audience.GM))
    amend_rules(runner, amended, patients)


def set_stats(runner: RuleRunner, command: SetStats) -> None:
    patient, vocabulary = runner.records.patient(command.patient), runner.rules.vocabulary
    stats = vocabulary.read_stats(command.stats)
    runner.store(evolve(patient, stats=_changed(patient.stats, stats)))
    runner.events.append(Event(patient.id, "edit", _describe(stats, vocabulary), GM_EDIT, Audience.GM))
    runner.run(patient.id, runner.rules.reassess)


def set_kind(runner: RuleRunner, command: SetKind) -> None:
    vocabulary = runner.rules.vocabulary
    stats = vocabulary.read_stats(command.stats)
    if command.kind.startswith(TYPE) and stats.get(PINNED.id):
        raise Refused("A whole creature type cannot be in the party. Set it for an actor.")
    old = runner.records.find_kind(command.kind)
    kind = Kind(command.kind, command.name, _changed(old.stats if old else {}, stats))
    runner.records.put(kind_key(kind.id), kind)
    text = f"For every {kind.name}: {_describe(stats, vocabulary)}"
    if not command.members:
        # So that it is in the journal, and open windows hear of it.
        runner.events.append(Event(None, "edit", text, GM_EDIT, Audience.GM))
    for member in command.members:
        runner.events.append(Event(member, "edit", text, GM_EDIT, Audience.GM))
        runner.run(member, runner.rules.reassess)


def correct(runner: RuleRunner, command: Correct) -> None:
    """Sets HP to what a person typed, or heals as a game system's rest did."""
    hit_points, context = hit_points_of(runner.rules), runner.context(command.patient)
    old = hit_points.read(context.state)
    new = Health(old.hp if command.hp is None else command.hp, command.max_hp or old.max_hp)
    reason = because("Correction", "A typed value stands as it was typed.")
    if command.healed is not None:
        most = (runner.shown_health(runner.records.patient(command.patient)) or old).max_hp
        new = evolve(new, hp=min(old.hp + command.healed, max(old.hp, most)))
        reason = because("Rest", "The game system's rest has healed them.")
    if new.max_hp != old.max_hp:
        context.tell_gm("edit", f"Maximum HP set to {new.max_hp}", reason)
    if command.hp is not None:
        context.tell_gm("edit", "HP corrected", reason, hp=(old.hp, new.hp))
    if command.notice:
        context.tell_gm("blocked", command.notice, reason)
    runner.commit(context, hit_points.correct(context.state, new, context))
    if command.temp_back:
        patient = runner.records.patient(command.patient)
        runner.store(give_back(patient, command.temp_back, command.temp_of))
    if new.hp > old.hp:
        # The GM has put the number right, so a hit that is still without a type was a slip.
        runner.store(evolve(runner.records.patient(command.patient), open_hits=()))


def adjust(runner: RuleRunner, command: Adjust) -> None:
    """Moves HP as a sheet has, for a reason of its own such as a new maximum."""
    hit_points, context = hit_points_of(runner.rules), runner.context(command.patient)
    old = hit_points.read(context.state)
    new = Health(min(old.hp + command.by, command.ceiling), command.max_hp)
    reason = because("Sheet", command.why)
    if new.max_hp != old.max_hp:
        context.tell_gm("edit", f"Maximum HP set to {new.max_hp}", reason)
    if new.hp != old.hp:
        context.tell_gm("edit", "HP follow the sheet", reason, hp=(old.hp, new.hp))
    runner.commit(context, hit_points.correct(context.state, new, context))


def hit_points_of(rules: AnyRuleSet) -> HitPoints[Any, Any]:
    if not rules.hit_points:
        raise Refused(f"{rules.title} has no HP.")
    return rules.hit_points


def check_name(name: str) -> None:
    if not 0 < len(name.strip()) <= LONGEST_TEXT:
        raise Refused(f"A name must have 1 to {LONGEST_TEXT} characters.")


def start_afresh(runner: RuleRunner, patient: Patient, health: Health | None) -> None:
    """Stores the patient with a new state that has no injuries, and only that HP."""
    rules = runner.rules
    state = rules.admit(health if rules.hit_points else None, rules.tables)
    runner.store(evolve(patient, ruleset=rules.id, state=state))
    context = runner.context(patient.id)
    state = rules.reassess(state, context)
    # How someone arrives is not something that happened at the table.
    context.events.clear()
    runner.commit(context, state)


def _changed(stats: Mapping[str, int], changes: Mapping[str, int | None]) -> dict[str, int]:
    return {name: value for name, value in {**stats, **changes}.items() if value is not None}


def _core_stats(stats: Mapping[str, int]) -> dict[str, int]:
    return {stat.id: stats[stat.id] for stat in CORE_STATS if stat.id in stats}


def _describe(changes: Mapping[str, int | None], vocabulary: Vocabulary) -> str:
    parts = []
    for stat in vocabulary.stats:
        if stat.id in changes:
            value = changes[stat.id]
            shown = "its default" if value is None else ("no", "yes")[value] if stat.is_flag else value
            parts.append(f"{stat.label} set to {shown}")
    return ", ".join(parts)
