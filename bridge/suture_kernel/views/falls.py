"""Falls: those who drop or die because the past was changed.

The GM makes an old hit larger, and Ann now drops three turns later. The card of that turn changes, but it may
be far up the log. So her fall gets a new card at the foot (`cards.py`).
"""

from collections.abc import Iterable, Sequence

from suture_engine.model.chart import Vitality
from suture_engine.model.events import Event, Reason
from suture_engine.model.records import Patient, Record, patient_key

from ..history.campaign import Campaign
from ..storage.entries import Entry
from ..storage.side_tables import Fall
from .moments import Moment, peak_of
from .steps import StepSummary, summarise_patient

FALLS_TITLE = "After the change"
KINDS = {Vitality.DOWN: "downed", Vitality.DEAD: "died"}
FALLS_REASON = Reason("Undo", ("An earlier step was changed, and all that followed was played again.",))


def fall_events(falls: Iterable[Fall]) -> list[Event]:
    return [
        Event(each.patient, KINDS[each.vitality], each.vitality.name.capitalize(), FALLS_REASON)
        for each in falls
    ]


def new_falls(campaign: Campaign) -> list[Fall]:
    """Everyone whom this request's rewrites reached, who is now worse off and not left behind."""
    falls = []
    for key, before in campaign.changes.rewritten.items():
        now = campaign.store.load(key)
        if not isinstance(now, Patient) or now.left_behind:
            continue
        if (vitality := _vitality(campaign, now)) > _vitality(campaign, before):
            falls.append(Fall(now.id, vitality))
    return falls


def shows_fall(campaign: Campaign, entry: Entry, fall: Fall) -> bool:
    """Whether the entry is the one in which they fell."""
    key = patient_key(fall.patient)
    if not entry.is_live or not isinstance(entry.before.get(key), Patient):
        return False
    return _vitality(campaign, entry.before[key]) < fall.vitality == _vitality(campaign, entry.after[key])


def fall_holds(campaign: Campaign, fall: Fall, seq: int) -> bool:
    """Whether they were still that far gone after that entry, as history now stands."""
    key = patient_key(fall.patient)
    reader = campaign.journal.next_reader(key, seq)
    return _vitality(campaign, reader.before[key] if reader else campaign.store.load(key)) >= fall.vitality


def summarise_falls(campaign: Campaign, events: Sequence[Event]) -> StepSummary:
    passages = tuple(summarise_patient(event.patient, [event], campaign.reader()) for event in events)
    peak = peak_of((), events, campaign.rules)
    moment = Moment(peak.headline, peak.look.icon, None) if peak else None
    return StepSummary(FALLS_TITLE, False, passages, saves=(), house_rules=False, moment=moment)


def _vitality(campaign: Campaign, record: Record | None) -> Vitality:
    """`UP` for the record that a creature leaves behind under an old id, which is nobody's."""
    if not isinstance(record, Patient) or record.moved_to:
        return Vitality.UP
    return campaign.codec.rulesets[record.ruleset].vitality(record.state)
