"""Damage and healing as a game system applied them, put into the rule set's words."""

from collections.abc import Iterable
from itertools import islice

from suture_engine.core.commands import CompleteHit, Heal, Hit, Part
from suture_engine.core.errors import Refused, UnknownName
from suture_engine.core.records import patient_key
from suture_engine.core.vocabulary import LARGEST_NUMBER, Field

from ..record.campaign import Campaign
from ..record.entries import Entry, Standing
from .readings import Write
from .reports import waiting_hit

MOST_ENTRIES_SEARCHED = 50


def new_hit_id(campaign: Campaign) -> str:
    return str(campaign.journal.last_seq() + 1)


def take(campaign: Campaign, patient: str, write: Write, new: int, temp: int) -> bool:
    """Returns False where the write says no more than its numbers do, or disagrees with them.

    `temp` is how many temporary HP were really left, which its author may not have known.
    """
    lost, vocabulary = write.old - new, campaign.rules.vocabulary
    if write.undoes_damage:
        return _undo_hit(campaign, patient, -lost)
    if 0 < write.healing <= LARGEST_NUMBER and lost <= 0:
        campaign.perform(Heal(patient, write.healing, _flag(vocabulary.heal_fields, "magic")))
        return True
    if not 0 <= lost <= write.damage <= LARGEST_NUMBER or not write.damage:
        return False
    # Above 0 the sheet shows all that was lost, so the rest went somewhere else: temporary HP, or stamina.
    absorbed = write.damage - lost if new else min(max(0, -write.temp), write.damage - lost)
    from_temp = min(absorbed, max(0, -write.temp))
    overdrawn = max(0, from_temp - temp)
    hit = Hit(
        patient,
        write.damage,
        options=_flag(vocabulary.hit_fields, "crit") if write.critical else {},
        open_as=None if write.parts else new_hit_id(campaign),
        parts=_known_parts(campaign, write.parts),
        absorbed=absorbed - overdrawn,
        from_temp=from_temp - overdrawn,
        on_sheet=lost,
    )
    campaign.perform(hit)
    return True


def add_type(campaign: Campaign, patient: str, amount: int, damage_type: str, *, critical: bool) -> None:
    """For a game system that tells the type only after the damage."""
    latest = next(iter(_recent_hits(campaign, patient)), None)
    hit = latest and waiting_hit([latest], campaign.ward())
    parts = _known_parts(campaign, [Part(damage_type, amount)])
    if latest and hit and hit.open_as and hit.amount == amount and parts:
        options = _flag(campaign.rules.vocabulary.hit_fields, "crit") if critical and not hit.options else {}
        campaign.perform(CompleteHit(patient, hit.open_as, parts[0].damage_type, options), root=latest.root)


def _undo_hit(campaign: Campaign, patient: str, given_back: int) -> bool:
    for entry in _recent_hits(campaign, patient):
        if isinstance(entry.command, Hit) and entry.command.on_sheet == given_back:
            try:
                campaign.undo(entry.root)
            except Refused:
                return False
            return True
    return False


def _recent_hits(campaign: Campaign, patient: str) -> list[Entry]:
    entries = islice(campaign.journal.eventful_entries(patient_key(patient)), MOST_ENTRIES_SEARCHED)
    return [
        entry
        for entry in entries
        if isinstance(entry.command, Hit)
        and entry.command.patient == patient
        and entry.standing is Standing.LIVE
    ]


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


def _flag(fields: tuple[Field, ...], name: str) -> dict[str, str]:
    return {name: "yes"} if any(field.id == name for field in fields) else {}
