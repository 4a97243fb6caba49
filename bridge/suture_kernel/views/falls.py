"""Falls: those who drop or die because the past was changed.

The GM makes an old hit larger, and Ann now drops three turns later. The card of that turn changes, but it may
be far up the log. So her fall gets a new card at the foot.
"""

from collections.abc import Iterable

from suture_engine.model.chart import Vitality
from suture_engine.model.events import Event, Reason
from suture_engine.model.records import Patient, Record, patient_key

from ..history.campaign import Campaign
from ..storage.cards import Fall
from ..storage.entries import Entry
from .steps import StepSummary, summarise_patient

TITLE = "After the change"
WHY = Reason("Undo", ("An earlier step was changed, and all that followed was played again.",))


def fall_events(falls: Iterable[Fall]) -> list[Event]:
    return [Event(each.patient, "fell", each.vitality.name.capitalize(), WHY) for each in falls]


def new_falls(campaign: Campaign) -> list[Fall]:
    """Everyone whom this request's rewrites reached, and who is now worse off than before them."""
    falls = []
    for key, before in campaign.changes.rewritten.items():
        now = campaign.store.load(key)
        if isinstance(now, Patient) and (vitality := _vitality(campaign, now)) > _vitality(campaign, before):
            falls.append(Fall(now.id, vitality))
    return falls


def shows(campaign: Campaign, entry: Entry, fall: Fall) -> bool:
    """Whether the entry is the one in which they fell."""
    key = patient_key(fall.patient)
    if not entry.is_live or not isinstance(entry.before.get(key), Patient):
        return False
    return _vitality(campaign, entry.before[key]) < fall.vitality == _vitality(campaign, entry.after[key])


def holds(campaign: Campaign, fall: Fall, seq: int) -> bool:
    """Whether they were still that far gone after that entry, as history now stands."""
    key = patient_key(fall.patient)
    reader = campaign.journal.next_reader(key, seq)
    return _vitality(campaign, reader.before[key] if reader else campaign.store.load(key)) >= fall.vitality


def summarise_falls(campaign: Campaign, events: Iterable[Event]) -> StepSummary:
    passages = tuple(summarise_patient(event.patient, [event], campaign.reader()) for event in events)
    return StepSummary(TITLE, undone=False, passages=passages, saves=(), house_rules=False)


def _vitality(campaign: Campaign, record: Record | None) -> Vitality:
    """`UP` for the record that a creature leaves behind under an old id, which is nobody's."""
    if not isinstance(record, Patient) or record.moved_to:
        return Vitality.UP
    return campaign.codec.rulesets[record.ruleset].vitality(record.state)
