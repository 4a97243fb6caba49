"""Damage and healing that came from a sheet, put into the rule set's words."""

from collections.abc import Iterable

from attrs import evolve

from suture_engine.model.commands import ChangeTurn, EndCombat, Heal, Hit, Part, PatchUp, Wait
from suture_engine.model.errors import UnknownName
from suture_engine.model.records import patient_key
from suture_engine.model.vocabulary import LARGEST_NUMBER, Field

from ..history.campaign import Campaign
from ..storage.entries import Entry
from .attacks import id_by_name, riders_of
from .snapshots import Write


def heal(campaign: Campaign, patient: str, write: Write) -> Entry:
    options = _flag(campaign.rules.vocabulary.heal_fields, "magic")
    return campaign.perform(Heal(patient, write.healing, options | _curing(campaign, write.cures)))


def cure(campaign: Campaign, patients: Iterable[str], cures: Iterable[str]) -> None:
    """A restoring spell or an antidote, as one step. Under rules that give it no meaning, it makes none."""
    options, root = _curing(campaign, cures), None
    for patient in map(campaign.patient, dict.fromkeys(patients)):
        if options and not campaign.reader().is_dead(patient):
            root = campaign.perform(Heal(patient.id, 0, options), root=root).root


def hit(campaign: Campaign, patient: str, write: Write, lost: int, absorbed: int, from_temp: int) -> Entry:
    """`lost` is how far the sheet dropped. `Hit` explains the others."""
    fields = campaign.rules.vocabulary.hit_fields
    is_known_missile = any(each.id == "missile" and write.missile in each.choices for each in fields)
    options = {"missile": write.missile} if is_known_missile else {}
    command = Hit(
        patient,
        write.damage,
        options=options | (_flag(fields, "crit") if write.critical else {}),
        open_as=None if write.parts or write.periodic else _new_hit_id(campaign),
        parts=_known_parts(campaign, write.parts),
        absorbed=absorbed,
        from_temp=from_temp,
        on_sheet=lost,
        periodic=write.periodic,
        riders=riders_of(campaign, (*write.sources, *map(id_by_name, write.source_names))),
    )
    return campaign.perform(command)


def typed_hit(campaign: Campaign, patient: str, amount: int, *, lost: int) -> Entry:
    return campaign.perform(Hit(patient, amount, open_as=_new_hit_id(campaign), on_sheet=lost))


def mend_slip(campaign: Campaign, patient: str, rise: int, *, on_sheet: int) -> bool:
    """HP typed up straight after they were typed down make that hit smaller. Returns whether they did."""
    slip = _just_typed(campaign, patient)
    if slip is None:
        return False
    typed = slip.command
    assert isinstance(typed, Hit)
    taken = sum(event.hp[0] - event.hp[1] for event in slip.events if event.hp and event.patient == patient)
    if rise > taken:
        return False
    if rise == taken and not typed.absorbed:
        campaign.undo(slip.root)
    else:
        amount, lost = typed.absorbed + taken - rise, max(0, (typed.on_sheet or 0) - on_sheet)
        campaign.amend(evolve(slip, command=evolve(typed, amount=amount, on_sheet=lost)))
    return True


def _just_typed(campaign: Campaign, patient: str) -> Entry | None:
    """Their latest step, if it is a bare drop of the sheet's HP and no turn or time has passed since."""
    journal = campaign.journal
    latest = journal.latest_eventful(patient_key(patient))
    if latest is None or not latest.is_live or latest.amendments:
        return None
    hit = latest.command
    is_bare = isinstance(hit, Hit) and hit.patient == patient and hit.open_as and not hit.options
    is_latest = journal.latest_seq(ChangeTurn, EndCombat, Wait, PatchUp) < latest.seq
    is_alone = len(journal.step(latest.root)) == 1 and not any(journal.obstacles_after(latest.seq))
    return latest if is_bare and is_latest and is_alone else None


def _new_hit_id(campaign: Campaign) -> str:
    return str(campaign.journal.last_seq() + 1)


def _known_parts(campaign: Campaign, parts: Iterable[Part]) -> tuple[Part, ...]:
    """Types that the rule set takes for one are added up, and those that it does not know do nothing."""
    vocabulary, amounts = campaign.rules.vocabulary, dict[str, int]()
    # The sheet has lost HP, whatever a type of that name would take under these rules.
    of_hp = {each.id for each in vocabulary.damage_types if each.takes_hp}
    for part in parts:
        try:
            known = vocabulary.read_damage_type(part.damage_type)
        except UnknownName:
            continue
        if known and known in of_hp and part.amount > 0:
            amounts[known] = min(amounts.get(known, 0) + part.amount, LARGEST_NUMBER)
    return tuple(Part(*each) for each in amounts.items())


def _curing(campaign: Campaign, cures: Iterable[str]) -> dict[str, str]:
    wanted = {option for each in cures for option in (f"cures-{each}", f"by-{each}")}
    return {field.id: "yes" for field in campaign.rules.vocabulary.heal_fields if field.id in wanted}


def _flag(fields: tuple[Field, ...], name: str) -> dict[str, str]:
    return {name: "yes"} if any(field.id == name for field in fields) else {}
