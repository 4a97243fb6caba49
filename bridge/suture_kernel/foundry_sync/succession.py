"""One creature, several actors.

Foundry gives a creature a new actor when it changes form, when its token is linked or unlinked, and when it
moves to another scene. The browser that sees this names the old actor as the new one's origin. Where nobody
saw it, and for every change of form, the actor keeps a trail (`retelling.py`). The injuries then move over,
or for a copy, are copied. A creature whose later actor has been deleted returns to its earlier one by itself.

HP go along where both sheets show the same, with whatever is below 0 or still in the outbox. Otherwise the
new form has HP of its own, and its sheet is taken as it stands. The original's wait under its id, where an
undo still reaches them. A token that changes form in place leaves no id behind, so it is given one
(`SheetSync.hp_aside`), and turns back by way of that.

An original that is wounded while it waits has a chart of its own. Turning back adds the two together.
"""

from suture_engine.model.commands import Copy, Correct, Leave
from suture_engine.model.copying import evolve
from suture_engine.model.records import Patient
from suture_engine.play.transfers import onward
from suture_engine.rules.runner import PatientReader, findings_lost

from ..history.campaign import Campaign
from ..storage.side_tables import SheetSync
from . import temp_hp
from .admission import admit
from .hp_sync import transfer
from .snapshots import ActorSnapshot, Origin, Succession

REPLACED = "Their two shapes had a chart each, and this one is kept. The other had: {}. Add what should stay"


def inherit(campaign: Campaign, snapshot: ActorSnapshot, stored: SheetSync | None) -> SheetSync | None:
    """Where the actor carries on from another, give it that one's injuries. Returns its sheet."""
    origin = _origin_of(campaign, snapshot, stored)
    source = origin and campaign.sheets.get(origin.patient)
    if not (origin and source):
        return None
    if not stored:
        campaign.store.check_room_for_patient()
    if origin.turns_back:
        if stored and not campaign.rules.join_charts:
            _choose_chart(campaign, snapshot.patient, origin.patient)
        origin, source = _leave_form(campaign, origin, source, stored)
    left_behind, sheet = _hand_over(campaign, snapshot, origin, source, stored)
    if left_behind.archived and not campaign.patient(origin.patient).absent:
        campaign.perform(Leave(origin.patient), bookkeeping=True)
    if left_behind != campaign.sheets.get(origin.patient):
        campaign.save_sheet(origin.patient, left_behind)
    return sheet


def takes_over(campaign: Campaign, snapshot: ActorSnapshot) -> bool:
    """Whether `inherit` has anything to do."""
    return _origin_of(campaign, snapshot, campaign.sheets.get(snapshot.patient)) is not None


def is_left_behind(campaign: Campaign, snapshot: ActorSnapshot) -> bool:
    """Whether the creature that this actor was has gone on to another."""
    return campaign.patient(snapshot.patient).moved_to is not None


def only_waits(campaign: Campaign, snapshot: ActorSnapshot) -> bool:
    """Whether it is out of play while its creature is another actor, and its HP are as they were left."""
    sheet = campaign.sheets.get(snapshot.patient)
    if not (sheet and sheet.archived and is_left_behind(campaign, snapshot)):
        return False
    is_untouched = snapshot.write_id in sheet.writes and snapshot.hp in (None, sheet.shown)
    return is_untouched and not takes_over(campaign, snapshot)


def _choose_chart(campaign: Campaign, heir: str, left: str) -> None:
    """For a rule set that cannot add two charts. A clean one gives way, and otherwise the GM is told."""
    reader = campaign.reader()
    stayed = reader.records.patient(heir)
    if not (injuries := _own_injuries(reader, stayed)):
        return
    if stayed.moved_to or _own_injuries(reader, reader.records.patient(left)):
        campaign.perform(Correct(left, notice=REPLACED.format("; ".join(injuries))), bookkeeping=True)
    else:
        transfer(campaign, heir, left, keeps_hp=False)


def _origin_of(campaign: Campaign, snapshot: ActorSnapshot, stored: SheetSync | None) -> Origin | None:
    """Whose injuries the actor takes on now, if anyone's."""
    origin = snapshot.origin
    if origin is None and stored and stored.archived:
        *earlier, latest = onward(campaign.reader().records, snapshot.patient)
        there = campaign.sheets.get(latest.id)
        if earlier and there and there.archived:
            origin = Origin(latest.id, shares_hp=there.shares_hp, own_temp=there.own_temp, turns_back=True)
    source = origin and campaign.sheets.get(origin.patient)
    if not origin or not source or origin.patient == snapshot.patient:
        return None
    *earlier, latest = onward(campaign.reader().records, origin.patient)
    # One move can be reported twice: as the new token is made, as the old one is deleted, and by its trail.
    if latest.id == snapshot.patient or (earlier and source.archived):
        return None
    if stored is None or origin.how is Succession.BECAME:
        return origin
    # An actor with injuries of its own is another creature.
    is_free = not _own_injuries(campaign.reader(), campaign.patient(snapshot.patient))
    return origin if origin.how is Succession.LINKED and is_free else None


def _own_injuries(reader: PatientReader, patient: Patient) -> list[str]:
    """The losses that a creature left behind with its HP do not count."""
    rules = reader.rules
    if patient.moved_to and rules.hit_points:
        newcomer = rules.admit(reader.health(patient), rules.tables)
        patient = evolve(patient, state=rules.hit_points.with_losses_of(patient.state, newcomer))
    return findings_lost(reader, patient)


def _leave_form(
    campaign: Campaign, origin: Origin, form: SheetSync, stored: SheetSync | None
) -> tuple[Origin, SheetSync]:
    """End what was the form's alone. Returns where the creature is then, and its sheet there."""
    aside = form.hp_aside
    waiting = campaign.sheets.get(aside) if aside else None
    if origin.own_temp:
        form = temp_hp.end_with_form(campaign, origin.patient, form, waiting or stored)
    form = evolve(form, hp_aside="")
    if origin.shares_hp or not waiting:
        return origin, form
    transfer(campaign, origin.patient, aside, keeps_hp=False, joins=True)
    campaign.save_sheet(origin.patient, form)
    waiting = evolve(form, shown=waiting.shown, detached=waiting.detached, archived=True)
    return Origin(aside, turns_back=True), waiting


def _hand_over(
    campaign: Campaign, snapshot: ActorSnapshot, origin: Origin, source: SheetSync, stored: SheetSync | None
) -> tuple[SheetSync, SheetSync]:
    """Returns the sheets of the old actor and of the new one."""
    creature = campaign.patient(origin.patient)
    health = campaign.reader().health(creature)
    write = snapshot.write if snapshot.fresh and snapshot.write and not snapshot.write.revision else None
    hp = write.old if write else snapshot.hp
    same_hp = health is not None and (hp, snapshot.max_hp or health.max_hp) == (source.shown, health.max_hp)
    keeps_hp, is_copy = same_hp or origin.shares_hp, origin.how is Succession.COPIED
    if is_copy:
        campaign.perform(Copy(snapshot.patient, creature), bookkeeping=True)
    else:
        if health and not (keeps_hp or stored):
            # So its HP owe nothing to the creature's past.
            admit(campaign, snapshot)
        joins = bool(stored and origin.turns_back)
        transfer(campaign, origin.patient, snapshot.patient, keeps_hp=keeps_hp, joins=joins)

    if stored and not keeps_hp:
        # It has its own HP back, so what was known of its sheet holds again.
        sheet = evolve(stored, temp_spent=creature.temp_spent)
    else:
        seen, detached = write.after if write else snapshot.write_id, source.detached or not keeps_hp
        sheet = evolve(source, shown=hp or 0, revision=snapshot.revision, writes=(seen,))
        sheet = evolve(sheet, detached=detached, shares_hp=origin.shares_hp, own_temp=origin.own_temp)
        sheet = evolve(sheet, hp_aside="" if is_copy else source.hp_aside)
    # What the old actor was owed has gone with the creature.
    return source if is_copy else evolve(source, detached=source.detached or keeps_hp), sheet
