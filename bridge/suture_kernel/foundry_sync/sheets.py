"""Taking in snapshots of actors, and the outbox of what their sheets are owed.

The outbox is not a queue. It is the gap between what a sheet should show and what it last showed. Ann's sheet
shows 14 and she has bled to 12, so she is owed -2. If someone else's write erases ours, the gap opens again
by itself. Each of our writes stamps a revision on the actor in the same update, so no gap is closed twice.
"""

from collections.abc import Iterable, Mapping

from attrs import frozen

from suture_engine.glossary import icon_hints
from suture_engine.model.chart import Impairment, Status
from suture_engine.model.commands import Hit
from suture_engine.model.records import CAMPAIGN_KEY, patient_key
from suture_engine.play.moving import keeping_still
from suture_engine.rules.gauges import WANTS_GAUGES

from ..history.campaign import Campaign
from . import kits
from .blows import blow_behind
from .following import follow
from .hp_sync import as_shown
from .retelling import follow_trail, known_as
from .snapshots import ActorSnapshot
from .succession import only_waits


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


def take(
    campaign: Campaign, snapshot: ActorSnapshot, *, in_order: bool, waived: bool = False, is_used: bool = True
) -> None:
    """Bring the patient into line with a snapshot, admitting them if they are new.

    Only the lease holder's snapshots come `in_order`. Anyone else's can admit, and no more. One that
    `is_used` comes with a request that may act on it, and so brings even a waiting original into play.
    """
    # A turn brings a snapshot of every combatant, and nearly all are as they were on the last.
    before, old_news = _situation(campaign, snapshot, waived), campaign.sheets.old_news
    if old_news.get(snapshot.patient) == before or (not in_order and campaign.sheets.get(snapshot.patient)):
        return
    if snapshot.trail and (in_order or known_as(campaign, snapshot) == snapshot.patient):
        for _ in follow_trail(campaign, snapshot, lambda: snapshot.defeated, waived=waived):
            pass
    if not is_used and only_waits(campaign, snapshot):
        return
    follow(campaign, snapshot, waived=waived)
    if _situation(campaign, snapshot, waived) == before and not snapshot.origin:
        old_news[snapshot.patient] = before


def deliveries(campaign: Campaign, patients: Iterable[str]) -> list[Delivery]:
    reader, journal, found = campaign.reader(), campaign.journal, []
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
            blow=blow_behind(journal, patient_id, sheet.shown, hp),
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
