"""Taking in snapshots of actors, and the outbox of what their sheets are owed.

The outbox is not a queue. It is the gap between what a sheet should show and what it last showed. Ann's sheet
shows 14 and she has bled to 12, so she is owed -2. If someone else's write erases ours, the gap opens again
by itself. Each of our writes stamps a revision on the actor in the same update, so no gap is closed twice.
"""

from collections.abc import Iterable, Mapping

from attrs import frozen

from suture_engine.glossary import icon_hints
from suture_engine.model.chart import Health, Impairment, Status
from suture_engine.model.commands import Admit, Copy, Hit, Identify, Leave, Return
from suture_engine.model.copying import evolve
from suture_engine.model.records import CAMPAIGN_KEY, Patient, patient_key
from suture_engine.model.vocabulary import LONGEST_TEXT
from suture_engine.play.moving import keeping_still
from suture_engine.play.transfers import onward
from suture_engine.rules.gauges import WANTS_GAUGES
from suture_engine.rules.runner import PatientReader, findings_lost

from ..history.campaign import Campaign
from ..storage.side_tables import SheetSync
from . import kits, passages, temp_hp, visibility
from .hp_sync import HpSync, as_shown, transfer
from .snapshots import ActorSnapshot, Origin, Succession
from .system_rests import rest


@frozen
class Delivery:
    """What the lease holder should bring one actor to."""

    patient: str
    delta: int
    temp_delta: int
    struck: bool
    """Whether the delta is a hit's, which a game system may want to treat as one."""
    revision: int
    impairment: Impairment
    statuses: tuple[Status, ...]
    hints: Mapping[str, str]
    """By status, what its icon means."""
    amounts: Mapping[str, int]
    """By status, how much of it they have."""
    are_amounts_public: bool
    """If not, they are for the GM, and go into no document: every browser receives those."""
    reach: int
    """Within how many metres their snapshots should say who is near; 0 for not at all."""
    after: str
    """The latest write that the delta allows for."""
    kit: kits.KitDelivery | None
    gauges: Mapping[str, int]
    """By id, for a sheet that wants them."""
    keep_still: tuple[str, ...]
    """Those whose tokens' moves matter to this patient, and should be sent as `token_moved_request`."""


def take(campaign: Campaign, snapshot: ActorSnapshot, *, in_order: bool, waived: bool = False) -> None:
    """Bring the patient into line with a snapshot, admitting them if they are new.

    Only the lease holder's snapshots come `in_order`. Anyone else's can admit, and no more.
    """
    # A turn brings a snapshot of every combatant, and nearly all are as they were on the last.
    before, old_news = _situation(campaign, snapshot, waived), campaign.sheets.old_news
    if old_news.get(snapshot.patient) == before or (not in_order and campaign.sheets.get(snapshot.patient)):
        return
    if snapshot.trail:
        _follow_trail(campaign, snapshot, in_order=in_order, waived=waived)
    _follow(campaign, snapshot, waived=waived)
    if _situation(campaign, snapshot, waived) == before and not snapshot.origin:
        old_news[snapshot.patient] = before


def archive(campaign: Campaign, patients: Iterable[str]) -> None:
    """Their actors or tokens have been deleted."""
    for patient in patients:
        sheet = campaign.sheets.get(patient)
        if sheet and not sheet.archived:
            _save(campaign, patient, evolve(sheet, archived=True))
            campaign.perform(Leave(patient), bookkeeping=True)


def deliveries(campaign: Campaign, patients: Iterable[str]) -> list[Delivery]:
    reader, found = campaign.reader(), []
    for patient_id in patients:
        sheet = campaign.sheets.get(patient_id)
        if sheet is None or sheet.archived:
            continue
        patient = reader.records.patient(patient_id)
        view, health = reader.view(patient), None if sheet.detached else reader.health(patient)
        latest = campaign.journal.latest_eventful(patient_key(patient_id))
        cause = latest.command if latest and latest.is_live else None
        gauges = reader.rules.gauges if WANTS_GAUGES in patient.sheet else ()
        statuses = tuple(status for status in reader.rules.statuses(view) if status.icon)
        amounts = reader.rules.amounts(view) if statuses else {}
        delivery = Delivery(
            patient_id,
            delta=as_shown(health.hp, sheet.shown) - sheet.shown if health else 0,
            temp_delta=sheet.temp_spent - patient.temp_spent if health else 0,
            struck=isinstance(cause, Hit) and cause.on_sheet is None,
            revision=sheet.revision + 1,
            impairment=reader.impairment(patient),
            statuses=statuses,
            hints=icon_hints(reader.rules, statuses),
            amounts={each.id: amounts[each.id] for each in statuses if amounts.get(each.id)},
            are_amounts_public=sheet.party and not sheet.hidden,
            reach=reader.rules.reach(view),
            after=sheet.writes[-1],
            kit=kits.delivery(sheet, patient),
            gauges={gauge.id: gauge.read(view) for gauge in gauges},
            keep_still=keeping_still(reader, patient),
        )
        found.append(delivery)
    return found


def _situation(campaign: Campaign, snapshot: ActorSnapshot, waived: bool) -> object:
    """All that following a snapshot depends on, unless it names an origin."""
    patient, load = snapshot.patient, campaign.store.load
    return snapshot, waived, campaign.sheets.get(patient), load(patient_key(patient)), load(CAMPAIGN_KEY)


def _follow(campaign: Campaign, snapshot: ActorSnapshot, *, waived: bool, only_hp: bool = False) -> None:
    stored = campaign.sheets.get(snapshot.patient)
    if stored and _is_misdirected(snapshot, stored):
        return
    known = _inherit(campaign, snapshot, stored) or stored or _admit(campaign, snapshot)
    patient = campaign.patient(snapshot.patient)
    temp_left, newest = temp_hp.true_temp(known, patient), campaign.journal.last_seq()
    if patient.absent:
        campaign.perform(Return(patient.id), bookkeeping=True)
    if not only_hp:
        known = kits.follow(known, snapshot, patient, is_new=known is not stored)
        _identify(campaign, snapshot, kits.facts_of(snapshot, known.kit_taken))
    if snapshot.hp is None or not campaign.rules.hit_points:
        sheet = _without_hp(campaign, known, snapshot, waived=waived)
    else:
        sync = HpSync(campaign, snapshot, snapshot.hp, waived=waived)
        sheet = sync.reattach(known) if known.detached else sync.follow(known)
    sheet = evolve(sheet, hidden=snapshot.hidden, ally=snapshot.ally, party=snapshot.party)
    sheet = evolve(sheet, temp=snapshot.temp, inherited=snapshot.inherited, archived=False)
    if (snapshot.temp or known.temp or known.temp_spent) and (stored or snapshot.origin):
        sheet = temp_hp.note_change(known, sheet, temp_left, newest)
    if sheet != stored:
        if stored:
            visibility.note_change(campaign, patient.id, stored, sheet)
        _save(campaign, patient.id, sheet)


def _is_misdirected(snapshot: ActorSnapshot, sheet: SheetSync) -> bool:
    """A card has written to an actor whose HP have gone on to a form, but which has a token in view."""
    write = snapshot.write if snapshot.fresh else None
    return bool(sheet.archived and sheet.detached and write and write.stale and write.application)


def _without_hp(campaign: Campaign, sheet: SheetSync, snapshot: ActorSnapshot, *, waived: bool) -> SheetSync:
    """Of all that a write can say, only a rest means anything to rules without HP."""
    write = snapshot.write
    if write and write.id not in sheet.writes:
        if write.rest and snapshot.fresh and not waived:
            rest(campaign, snapshot.patient, write.rest)
        sheet = evolve(sheet, writes=(write.id,))
    return evolve(sheet, detached=True)


def _inherit(campaign: Campaign, snapshot: ActorSnapshot, stored: SheetSync | None) -> SheetSync | None:
    """Where the actor carries on from another, give it that one's injuries. Returns its sheet."""
    origin = _origin_of(campaign, snapshot, stored)
    source = origin and campaign.sheets.get(origin.patient)
    if not (origin and source):
        return None
    if not stored:
        campaign.store.check_room_for_patient()
    if origin.turns_back:
        origin, source = _leave_form(campaign, origin, source, stored)
    left_behind, sheet = _hand_over(campaign, snapshot, origin, source, stored)
    if left_behind.archived and not campaign.patient(origin.patient).absent:
        campaign.perform(Leave(origin.patient), bookkeeping=True)
    if left_behind != campaign.sheets.get(origin.patient):
        _save(campaign, origin.patient, left_behind)
    return sheet


def _admit(campaign: Campaign, snapshot: ActorSnapshot) -> SheetSync:
    """If a write has just brought them to our notice, they are admitted as they were before it."""
    campaign.store.check_room_for_patient()
    write = snapshot.write
    if write and snapshot.fresh and not write.revision:
        hp, maximum, seen = write.old, write.old_max or snapshot.max_hp, write.after
    else:
        hp, maximum, seen = snapshot.hp or 0, snapshot.max_hp, snapshot.write_id
    health, name = None if snapshot.hp is None else Health(hp, max(1, maximum or hp)), _name(snapshot)
    admission = Admit(
        snapshot.patient, name, snapshot.party, health, kind=snapshot.kind, sheet=kits.facts_of(snapshot)
    )
    campaign.perform(admission, bookkeeping=True)
    return SheetSync(hp, snapshot.revision, (seen,), snapshot.hidden)


def _identify(campaign: Campaign, snapshot: ActorSnapshot, facts: Mapping[str, int]) -> None:
    patient = campaign.patient(snapshot.patient)
    near = patient.near if snapshot.near is None else snapshot.near
    seen = (_name(snapshot), snapshot.party, snapshot.kind, near, facts, snapshot.defeated)
    if seen != (patient.name, patient.party, patient.kind, patient.near, patient.sheet, patient.defeated):
        campaign.perform(Identify(patient.id, *seen), bookkeeping=True)


def _save(campaign: Campaign, patient: str, sheet: SheetSync) -> None:
    campaign.sheets.save(patient, sheet)
    campaign.changes.patients.add(patient)


def _name(snapshot: ActorSnapshot) -> str:
    return snapshot.name.strip()[:LONGEST_TEXT] or "Unnamed"


# One creature, several actors.
#
# Foundry gives a creature a new actor when it changes form, when its token is linked or unlinked, and when it
# moves to another scene. The browser that sees this names the old actor as the new one's origin. A change of
# form needs nobody to see it, since the actor keeps a trail of them. The injuries then move over, or for a
# copy, are copied. A creature whose later actor has been deleted returns to its earlier one by itself.
#
# HP go along where both sheets show the same, with whatever is below 0 or still in the outbox. Otherwise the
# new form has HP of its own, and its sheet is taken as it stands. The original's wait under its id, where an
# undo still reaches them. A token that changes form in place leaves no id behind, so it is given one
# (`SheetSync.hp_aside`), and turns back by way of that.


def _follow_trail(campaign: Campaign, snapshot: ActorSnapshot, *, in_order: bool, waived: bool) -> None:
    """Take the creature through each change of form that is news."""
    for passage, parting, arrival in passages.retrace(snapshot):
        memo, left = f"passage {passage.id}", campaign.sheets.get(parting.patient)
        if campaign.recall(memo, bool):
            continue
        if left and not in_order:
            return
        campaign.remember(memo, True)
        has_moved_on = left and left.archived and campaign.patient(parting.patient).moved_to
        # A player can write their own actor's trail, and must not come by a monster's chart with it.
        if not left or has_moved_on or (snapshot.party and not left.party):
            continue
        if parting.write and parting.write.id not in left.writes and not left.detached:
            _follow(campaign, parting, waived=waived, only_hp=True)
        if not arrival:
            continue
        if passage.origin.turns_back:
            _join_form(campaign, arrival.patient, parting.patient)
        _follow(campaign, arrival, waived=waived)
        if left.detached and (arrived := campaign.sheets.get(arrival.patient)):
            # As after a restore, only the sheet as it now stands is to be believed.
            _save(campaign, arrival.patient, evolve(arrived, detached=True))
        if arrival.origin:
            archive(campaign, [parting.patient])


def _join_form(campaign: Campaign, original: str, form: str) -> None:
    """A form that was taken with the module off began a chart of its own. A clean one must not come back."""
    reader = campaign.reader()
    stayed = reader.records.find_patient(original)
    if not stayed or stayed.moved_to or not _has_own_injuries(reader, stayed):
        return
    if not _has_own_injuries(reader, reader.records.patient(form)):
        transfer(campaign, original, form, keeps_hp=False)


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
    # One move can be reported twice: as the new token is made, and as the old one is deleted.
    is_repeat = latest.id == snapshot.patient and origin.how is Succession.BECAME
    if is_repeat or (earlier and source.archived):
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
    transfer(campaign, origin.patient, aside, keeps_hp=False)
    _save(campaign, origin.patient, form)
    return Origin(aside), evolve(form, shown=waiting.shown, detached=waiting.detached, archived=True)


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
            _admit(campaign, snapshot)
        transfer(campaign, origin.patient, snapshot.patient, keeps_hp=keeps_hp)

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
