"""One creature, several actors.

Foundry gives a creature a new actor when it changes form, when its token is linked or unlinked, and when it
moves to another scene. The browser that sees this names the old actor as the new one's origin. The injuries
then move over, or for a copy, are copied. A creature whose later actor has gone returns to its earlier one
by itself, since nobody may have been there to see it.

HP go along where both sheets show the same, with whatever is below 0 or still in the outbox. Otherwise the
new form has HP of its own, and its sheet is taken as it stands.
"""

from attrs import evolve

from suture_engine.model.commands import Copy, Transfer
from suture_engine.model.records import Patient
from suture_engine.play.transfers import onward
from suture_engine.rules.runner import PatientReader, findings_lost

from ..history.campaign import Campaign
from ..storage.sheets import SheetSync
from .snapshots import ActorSnapshot, Origin, Succession


def origin_of(campaign: Campaign, snapshot: ActorSnapshot, stored: SheetSync | None) -> Origin | None:
    """Whose injuries the actor takes on now, if anyone's."""
    origin = snapshot.origin
    if origin is None and stored and stored.archived:
        *earlier, latest = onward(campaign.reader().records, snapshot.patient)
        there = campaign.sheets.get(latest.id)
        if earlier and there and there.archived:
            origin = Origin(latest.id, shares_hp=there.shares_hp)
    source = origin and campaign.sheets.get(origin.patient)
    if not origin or not source or origin.patient == snapshot.patient:
        return None
    moved_to = campaign.patient(origin.patient).moved_to
    # One move can be reported twice: as the new token is made, and as the old one is deleted.
    is_repeat = moved_to == snapshot.patient and origin.how is Succession.BECAME
    if is_repeat or (moved_to and source.archived):
        return None
    if stored is None or origin.how is Succession.BECAME:
        return origin
    # An actor with injuries of its own is another creature.
    is_free = not _has_own_injuries(campaign.reader(), campaign.patient(snapshot.patient))
    return origin if origin.how is Succession.LINKED and is_free else None


def _has_own_injuries(reader: PatientReader, patient: Patient) -> bool:
    """The losses that a creature left behind with its HP do not count."""
    rules = reader.rules
    if patient.moved_to and rules.hit_points:
        newcomer = rules.admit(reader.health(patient), rules.tables)
        patient = evolve(patient, state=rules.hit_points.with_losses_of(patient.state, newcomer))
    return bool(findings_lost(reader, patient))


def hand_over(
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
        combats = tuple(combat.id for combat in campaign.store.combats())
        campaign.perform(Transfer(origin.patient, snapshot.patient, combats, keeps_hp), bookkeeping=True)

    if stored and not keeps_hp:
        # It has its own HP back, so what was known of its sheet holds again.
        sheet = evolve(stored, temp_spent=creature.temp_spent)
    else:
        seen, detached = write.after if write else snapshot.write_id, source.detached or not keeps_hp
        sheet = evolve(source, shown=hp or 0, revision=snapshot.revision, writes=(seen,))
        sheet = evolve(sheet, detached=detached, shares_hp=origin.shares_hp)
    # What the old actor was owed has gone with the creature.
    return source if is_copy else evolve(source, detached=source.detached or keeps_hp), sheet
