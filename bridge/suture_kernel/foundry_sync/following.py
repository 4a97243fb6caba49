"""Bringing a patient into line with one snapshot: who they are, their kit, their HP and who can see them."""

from suture_engine.model.commands import Return
from suture_engine.model.copying import evolve

from ..history.campaign import Campaign
from ..storage.side_tables import SheetSync
from . import kits, temp_hp, visibility
from .admission import admit, identify
from .hp_sync import HpSync
from .snapshots import ActorSnapshot, Write
from .succession import inherit, is_left_behind
from .system_rests import rest
from .worlds import is_adrift


def follow(campaign: Campaign, snapshot: ActorSnapshot, *, waived: bool, only_hp: bool = False) -> None:
    stored = campaign.sheets.get(snapshot.patient)
    if stored and _is_misdirected(snapshot, stored):
        return
    known = inherit(campaign, snapshot, stored) or stored or admit(campaign, snapshot)
    patient = campaign.patient(snapshot.patient)
    temp_left, newest = temp_hp.true_temp(known, patient), campaign.journal.last_seq()
    if patient.absent:
        campaign.perform(Return(patient.id), bookkeeping=True)
    if not only_hp:
        known = kits.follow(known, snapshot, patient, is_new=known is not stored)
        identify(campaign, snapshot, kits.facts_of(snapshot, known.kit_taken))
    if snapshot.hp is None or not campaign.rules.hit_points:
        sheet = _without_hp(campaign, known, snapshot, waived=waived)
    else:
        sheet = _with_hp(campaign, known, snapshot, snapshot.hp, waived=waived)
    sheet = evolve(sheet, hidden=snapshot.hidden, ally=snapshot.ally, party=snapshot.party)
    sheet = evolve(sheet, temp=snapshot.temp, inherited=snapshot.inherited, archived=False)
    if (snapshot.temp or known.temp or known.temp_spent) and (stored or snapshot.origin):
        sheet = temp_hp.note_change(known, sheet, temp_left, newest)
    if sheet != stored:
        if stored:
            visibility.note_change(campaign, patient.id, stored, sheet)
        campaign.save_sheet(patient.id, sheet)


def _is_misdirected(snapshot: ActorSnapshot, sheet: SheetSync) -> bool:
    """A card has written to an actor whose HP have gone on to a form, but which has a token in view."""
    write = snapshot.write if snapshot.fresh else None
    return bool(sheet.archived and sheet.detached and write and write.stale and write.application)


def _with_hp(
    campaign: Campaign, sheet: SheetSync, snapshot: ActorSnapshot, hp: int, *, waived: bool
) -> SheetSync:
    sync = HpSync(campaign, snapshot, hp, waived=waived)
    if not sheet.detached:
        return sync.follow(sheet)
    write = snapshot.write if snapshot.fresh or (snapshot.write and snapshot.write.when) else None
    if not (write and write.is_blow and write.id not in sheet.writes and is_left_behind(campaign, snapshot)):
        return sync.reattach(sheet)
    # Its HP have gone on with its creature, but this blow has landed since.
    before = evolve(snapshot, write=Write(write.after, "", write.old))
    return sync.follow(HpSync(campaign, before, write.old, waived=waived).reattach(sheet))


def _without_hp(campaign: Campaign, sheet: SheetSync, snapshot: ActorSnapshot, *, waived: bool) -> SheetSync:
    """Of all that a write can say, only a rest means anything to rules without HP."""
    write = snapshot.write
    if write and write.id not in sheet.writes:
        is_news = snapshot.fresh or (write.when and not is_adrift(campaign))
        if write.rest and is_news and not waived:
            rest(campaign, snapshot.patient, write.rest)
        sheet = evolve(sheet, writes=(write.id,))
    return evolve(sheet, detached=True)
