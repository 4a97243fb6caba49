"""Taking in snapshots of actors, and the outbox of what their sheets are owed.

The outbox is not a queue. It is the gap between what a sheet should show and what it last showed. Ann's sheet
shows 14 and she has bled to 12, so she is owed -2. If someone else's write erases ours, the gap opens again
by itself. Each of our writes stamps a revision on the actor in the same update, so no gap is closed twice.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, takewhile

from attrs import frozen

from suture_engine.glossary import icon_hints
from suture_engine.model.chart import Impairment, Status
from suture_engine.model.commands import ChangeTurn, Hit, Leave, Return
from suture_engine.model.copying import evolve
from suture_engine.model.records import CAMPAIGN_KEY, Combat, combat_key, patient_key
from suture_engine.play.moving import keeping_still
from suture_engine.rules.gauges import WANTS_GAUGES

from ..history.campaign import Campaign
from ..storage.side_tables import SheetSync
from . import kits, passages, temp_hp, visibility
from .admission import admit, identify
from .hp_sync import HpSync, as_shown
from .snapshots import ActorSnapshot, Occasion, Passage
from .succession import inherit, join_form
from .system_rests import rest
from .worlds import is_adrift, is_present_serial


@frozen
class Delivery:
    """What the lease holder should bring one actor to."""

    patient: str
    delta: int
    temp_delta: int
    struck: bool
    """Whether the delta is a hit's, which a game system may want to treat as one."""
    blow: int
    """The entry of a hit from their sheet: the last, if the delta raises them from 0, or the one that it
    fells them with again. Otherwise 0."""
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
    if snapshot.trail and (in_order or known_as(campaign, snapshot) == snapshot.patient):
        for _ in _follow_trail(campaign, snapshot, waived=waived):
            pass
    _follow(campaign, snapshot, waived=waived)
    if _situation(campaign, snapshot, waived) == before and not snapshot.origin:
        old_news[snapshot.patient] = before


def archive(campaign: Campaign, patients: Iterable[str]) -> None:
    """Their actors or tokens have been deleted."""
    for patient in patients:
        sheet = campaign.sheets.get(patient)
        if sheet and not sheet.archived:
            campaign.save_sheet(patient, evolve(sheet, archived=True))
            campaign.perform(Leave(patient), bookkeeping=True)


def deliveries(campaign: Campaign, patients: Iterable[str]) -> list[Delivery]:
    reader, journal, found = campaign.reader(), campaign.journal, []

    def blow(patient: str, *, falls: bool) -> int:
        """A fall is a hit's if it comes in that hit, or in a turn that had been played before the hit."""
        rewound: list[int] | None = None
        # Nobody takes back a blow from further back, and a hero's history is long.
        for entry in islice(journal.eventful_entries(patient_key(patient)), 100):
            command = entry.command
            if falls and not entry.is_live:
                continue
            if isinstance(command, Hit) and command.patient == patient and command.on_sheet:
                return entry.seq if rewound is None or min(rewound) < entry.seq else 0
            spans = (event.hp for event in entry.events if event.hp and event.patient == patient)
            if not falls or rewound or not any(old > 0 >= new for old, new in spans):
                continue
            combat = entry.before.get(combat_key(command.combat)) if isinstance(command, ChangeTurn) else None
            if not isinstance(combat, Combat):
                return 0
            at = combat.position
            rewound = [
                turn.seq
                for turn in journal.undone_turns(combat.id, at.round)
                if isinstance(was := turn.command, ChangeTurn)
                and (was.to.round > at.round or (at.index(was.to.current) or 0) > (at.index(at.current) or 0))
            ]
            if not rewound:
                return 0
        return 0

    for patient_id in patients:
        sheet = campaign.sheets.get(patient_id)
        if sheet is None or sheet.archived:
            continue
        patient = reader.records.patient(patient_id)
        view, health = reader.view(patient), None if sheet.detached else reader.health(patient)
        latest = journal.latest_eventful(patient_key(patient_id))
        cause = latest.command if latest and latest.is_live else None
        gauges = reader.rules.gauges if WANTS_GAUGES in patient.sheet else ()
        statuses = tuple(status for status in reader.rules.statuses(view) if status.icon)
        amounts = reader.rules.amounts(view) if statuses else {}
        hp = as_shown(health.hp, sheet.shown) if health else sheet.shown
        delivery = Delivery(
            patient_id,
            delta=hp - sheet.shown,
            temp_delta=sheet.temp_spent - patient.temp_spent if health else 0,
            struck=isinstance(cause, Hit) and cause.on_sheet is None,
            blow=blow(patient_id, falls=hp <= 0) if (hp > 0) != (sheet.shown > 0) else 0,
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
        sync = HpSync(campaign, snapshot, snapshot.hp, waived=waived)
        sheet = sync.reattach(known) if known.detached else sync.follow(known)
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


def _without_hp(campaign: Campaign, sheet: SheetSync, snapshot: ActorSnapshot, *, waived: bool) -> SheetSync:
    """Of all that a write can say, only a rest means anything to rules without HP."""
    write = snapshot.write
    if write and write.id not in sheet.writes:
        is_news = snapshot.fresh or (write.when and not is_adrift(campaign))
        if write.rest and is_news and not waived:
            rest(campaign, snapshot.patient, write.rest)
        sheet = evolve(sheet, writes=(write.id,))
    return evolve(sheet, detached=True)


# What a snapshot tells of the past.
#
# The generators here yield the occasion of the next piece of news, or None if it has none, and take that in
# once they are resumed. So `catching_up.py` can first play the turns that led up to it.


def retell(campaign: Campaign, snapshot: ActorSnapshot, *, waived: bool) -> Iterator[Occasion | None]:
    """Every change of form and every write that is news."""
    yield from _follow_trail(campaign, snapshot, waived=waived)
    yield from _follow_writes(campaign, snapshot, waived=waived)


def admit_unseen(campaign: Campaign, snapshot: ActorSnapshot) -> None:
    """Someone who has joined the party since a tab last caught up is admitted as they were before any hit."""
    if not snapshot.party or campaign.sheets.get(known_as(campaign, snapshot)):
        return
    for seen in passages.sightings(snapshot):
        if (write := seen.write) and write.when and is_present_serial(campaign, write.when.serial):
            sheet = admit(campaign, evolve(seen, fresh=True))
            campaign.save_sheet(seen.patient, evolve(sheet, party=True, temp=max(0, seen.temp - write.temp)))
            return


def known_as(campaign: Campaign, snapshot: ActorSnapshot) -> str:
    """The id that the creature has here, which is an earlier actor's until its trail has been followed."""
    news = (each for each in snapshot.trail if _sheet_left(campaign, snapshot, each))
    return next((each.origin.patient for each in news), snapshot.patient)


def _follow_writes(campaign: Campaign, snapshot: ActorSnapshot, *, waived: bool) -> Iterator[Occasion | None]:
    sheet = campaign.sheets.get(snapshot.patient)
    if not sheet or (sheet.detached and campaign.rules.hit_points) or snapshot.revision < sheet.revision:
        # It is to be taken as it stands.
        return
    known = sheet.writes
    news = takewhile(lambda each: each.write_id not in known, reversed(passages.sightings(snapshot)))
    for seen in reversed(list(news)):
        if seen.write:
            yield seen.write.when
            _follow(campaign, seen, waived=waived, only_hp=True)


def _follow_trail(campaign: Campaign, snapshot: ActorSnapshot, *, waived: bool) -> Iterator[Occasion | None]:
    for passage, parting, arrival in passages.retrace(snapshot):
        left = _sheet_left(campaign, snapshot, passage)
        if left:
            yield from _follow_writes(campaign, parting, waived=waived)
            yield passage.when
        if not campaign.recall(_memo(passage), bool):
            campaign.remember(_memo(passage), True)
        if not (left and arrival):
            continue
        join_form(campaign, arrival.patient, parting.patient)
        _follow(campaign, arrival, waived=waived)
        if left.detached and (arrived := campaign.sheets.get(arrival.patient)):
            # As after a restore, only the sheet as it now stands is to be believed.
            campaign.save_sheet(arrival.patient, evolve(arrived, detached=True))
        if arrival.origin:
            archive(campaign, [parting.patient])


def _sheet_left(campaign: Campaign, snapshot: ActorSnapshot, passage: Passage) -> SheetSync | None:
    """That of the actor which the passage leads from, if it is still to be followed."""
    left = campaign.sheets.get(passage.origin.patient)
    if not left or campaign.recall(_memo(passage), bool) or campaign.sheets.get(passage.id):
        return None
    has_moved_on = left.archived and campaign.patient(passage.origin.patient).moved_to
    # A player can write their own actor's trail, and must not come by a monster's chart with it.
    return None if has_moved_on or (snapshot.party and not left.party) else left


def _memo(passage: Passage) -> str:
    return f"passage {passage.id}"
