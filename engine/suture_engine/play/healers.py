"""Choosing for the GM: who is the ablest healer for a patient, and what a healer would do next."""

from collections.abc import Iterable, Sequence

from suture_engine.model.commands import Treat
from suture_engine.model.records import Patient
from suture_engine.rules.runner import PatientReader
from suture_engine.rules.triage import Chore

from .treatments import can_try

MOST_COMPARED = 8
"""Of many who could treat someone, so many of the best nurses are looked at more closely."""


def ablest(reader: PatientReader, patient: str, candidates: Iterable[str]) -> list[str]:
    """Those who can act, the best nurse for the patient first. Among equals, the better supplied."""
    view, supplies = reader.view(reader.records.patient(patient)), reader.rules.vocabulary.supplies
    able = [
        reader.view(each) for each in map(reader.records.patient, candidates) if not reader.hindrance(each)
    ]
    skill = reader.rules.triage.skill
    able.sort(key=lambda each: (-skill(view, each, None), -sum(each.stats[stat] for stat in supplies)))
    return [each.id for each in able]


def healer_at_hand(reader: PatientReader, patient: str, candidates: Sequence[str], *, in_combat: bool) -> str:
    """Whoever is best at the next thing that the patient needs, and free to do it.

    Among equals it is the better supplied, and then the first.
    If none of them can act, it is the patient.
    """
    view, skill = reader.view(reader.records.patient(patient)), reader.rules.triage.skill

    def rank(healer: str) -> tuple[bool, float]:
        step = next_step(reader, patient, healer, in_combat=in_combat)
        return not step, -skill(
            view, reader.view(reader.records.patient(healer)), step.treatment if step else None
        )

    return min(ablest(reader, patient, candidates)[:MOST_COMPARED], key=rank, default=patient)


def chores_for(reader: PatientReader, patient: Patient, healer: Patient, *, in_combat: bool) -> list[Chore]:
    if reader.is_dead(patient):
        return []
    return list(reader.rules.triage.chores(reader.view(patient), reader.view(healer), in_combat))


def chores_in_order(reader: PatientReader, patient: str, healer: str, *, in_combat: bool) -> list[Chore]:
    """What the healer would try, first things first. With no GM to ask, they risk an urgent, barred chore."""
    records = reader.records
    chores = chores_for(reader, records.patient(patient), records.patient(healer), in_combat=in_combat)
    worth_trying = (chore for chore in chores if chore.treatment and (chore.urgent or not chore.bar))
    return sorted(worth_trying, key=lambda chore: (not chore.urgent, chore.bar is not None))


def next_step(reader: PatientReader, patient: str, healer: str, *, in_combat: bool) -> Treat | None:
    """The first of those that they can try now."""
    for chore in chores_in_order(reader, patient, healer, in_combat=in_combat):
        step = Treat(patient, chore.treatment or "", healer, wound=chore.wound, in_combat=in_combat)
        if can_try(reader, step):
            return step
    return None


def by_urgency(reader: PatientReader, patient: Patient) -> tuple[object, ...]:
    """A sort key: those getting worse, then those down, then the most hurt. The dead can wait."""
    health = reader.shown_health(patient)
    return (
        reader.is_dead(patient),
        not reader.drain(patient),
        -reader.rules.vitality(patient.state),
        reader.rules.is_fit(reader.view(patient)),
        health.hp / health.max_hp if health else 1,
        patient.name.casefold(),
    )
