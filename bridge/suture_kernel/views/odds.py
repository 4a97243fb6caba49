"""Asking for odds. Only the question is put together here, with a copy of everyone who bears on it.

The answer can take seconds, so it is worked out after the transaction (`odds_answers.py`).
"""

from collections.abc import Iterator, Mapping

from suture_engine.model.commands import Treat
from suture_engine.model.errors import Refused
from suture_engine.model.names import label, normalise, pick
from suture_engine.model.records import Patient
from suture_engine.model.traits import types_in
from suture_engine.model.vocabulary import read_options, whole_number
from suture_engine.odds.question import BEST, MOST_STEPS, Enquiry, Question, Remedy, Scenario, Unit
from suture_engine.play.healers import ablest
from suture_engine.play.treatments import list_offers
from suture_engine.rules.runner import PatientReader

from ..foundry_sync.aftermath import party_of
from ..history.campaign import Campaign
from ..storage.packing import pack

HOST_DYING = (
    "The game system's own dying rules apply. Suture does not play them, so deaths at 0 HP are not counted."
)
OPEN_SAVE = "A save that a player has yet to roll counts as passed."


def read_period(given: Mapping[Unit, int | str | None]) -> tuple[Unit, int]:
    periods = [(unit, number) for unit, number in given.items() if number is not None]
    if len(periods) != 1:
        raise Refused("Say how far to look ahead, with one of rounds=N, minutes=N, hours=N or days=N.")
    ((unit, number),) = periods
    return unit, whole_number(f"The number of {unit}s", number, 1, MOST_STEPS)


def read_remedy(
    campaign: Campaign, patient: str, healer: str | None, treatments: str, options: Mapping[str, str]
) -> Remedy:
    rules, names = campaign.rules, tuple(dict.fromkeys(map(normalise, treatments.split(","))))
    if BEST in names:
        if len(names) > 1 or options:
            raise Refused(f"treat={BEST} chooses for itself, so it takes no other treatment or option.")
        return best_remedy(campaign, patient, healer)
    for name in names:
        pick("treatment", name, rules.treatments)
        read_options(rules.vocabulary.treatment_fields.get(name, ()), options)
    return Remedy(healer or patient, names, options)


def best_remedy(campaign: Campaign, patient: str, healer: str | None) -> Remedy:
    """With no `healer`, by the party's ablest. The patient, who may pass out, comes last among equals."""
    others = (each for each in party_of(campaign) if each != patient)
    ranked = [healer] if healer else ablest(campaign.reader(), patient, (*others, patient))
    return Remedy(next(iter(ranked), patient), (BEST,))


def remedies_at_hand(campaign: Campaign, patient: str, healer: str, unit: Unit) -> list[Remedy]:
    """Each treatment that the healer could try now, and that needs no choice made."""
    in_combat = unit is Unit.ROUND and campaign.in_combat(patient)
    offers = list_offers(campaign.reader(), Treat(patient, "", healer, in_combat=in_combat))
    fields = campaign.rules.vocabulary.treatment_fields
    names = dict.fromkeys(name for name, offer in offers if not offer.unavailable)
    return [Remedy(healer, (name,)) for name in names if not any(f.required for f in fields.get(name, ()))]


def enquire(
    campaign: Campaign,
    patient_id: str,
    period: tuple[Unit, int],
    remedies: list[Remedy],
    *,
    headline: int = 0,
    resting: bool = False,
) -> bytes:
    """A packed `Enquiry`, which stands in the reply until it has been answered."""
    reader, (unit, steps) = campaign.reader(), period
    patient = reader.records.patient(patient_id)
    if resting and unit is Unit.ROUND:
        raise Refused("Nobody rests in rounds of combat. Ask for minutes, hours or days.")
    reaching = map(reader.records.patient, campaign.store.reaching_patients())
    near_by = (each for each in reaching if patient.id in each.near)
    threats = [each.id for each in near_by if reader.rules.reach(reader.view(each))]
    acting = tuple(combat.acting for combat in campaign.store.combats() if combat.acting)
    began, ended = patient.last_rest or (0, 0)

    def line(remedy: Remedy | None) -> Scenario:
        cast = _cast(reader, [patient.id, *([remedy.healer] if remedy else []), *threats])
        near = dict.fromkeys(other for member in cast.values() for other in member.near if other not in cast)
        bystanders = tuple(filter(None, map(reader.records.find_patient, near)))
        everyone = (*cast.values(), *bystanders)
        kinds = dict.fromkeys(kind for each in everyone for kind in (*types_in(each.sheet), each.kind))
        question = Question(
            patient.id,
            unit,
            steps,
            tuple(cast.values()),
            remedy,
            kinds=tuple(filter(None, map(reader.records.find_kind, kinds))),
            bystanders=bystanders,
            acting=acting,
            in_combat=campaign.in_combat(patient.id),
            resting=resting,
            rested=ended - began if ended == campaign.clock.now else 0,
        )
        text = ", then ".join(map(label, remedy.treatments)).capitalize() if remedy else "Untreated"
        if remedy and remedy.is_best:
            text = f"{cast[remedy.healer].name} doing all they can"
        return Scenario(text, question)

    lines = tuple(map(line, (None, *remedies)))
    caveats = tuple(_caveats(campaign, {member.id for each in lines for member in each.question.cast}))
    return pack(Enquiry(campaign.record, patient.name, lines, headline, caveats))


def _cast(reader: PatientReader, wanted: list[str]) -> dict[str, Patient]:
    """With whoever is at work on them, since a healer who faints lets go, and whoever they are busy with."""
    cast: dict[str, Patient] = {}
    while wanted:
        member = reader.records.patient(wanted.pop(0))
        if member.id not in cast:
            cast[member.id] = member
            wanted += (*member.attending, *(work.healer for work in reader.attendance(member)))
    return cast


def _caveats(campaign: Campaign, cast: set[str]) -> Iterator[str]:
    if campaign.rules.host.dying and campaign.rules.hit_points:
        yield HOST_DYING
    if preset := campaign.rules.preset:
        yield f"{preset.label} is in force, so the numbers may not be the rulebook's."
    if campaign.has_house_rules:
        yield "House rules are in force, so the numbers may not be the rulebook's."
    if any(save.patient in cast for entry in campaign.journal.with_open_saves() for save in entry.open_saves):
        yield OPEN_SAVE
