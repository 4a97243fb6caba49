"""Those who drop or die because the past was changed. The step in which they fell may be far up the log."""

from collections.abc import Iterable

from suture_engine.model.chart import Vitality
from suture_engine.model.events import Event, Reason
from suture_engine.model.records import Patient, Record, patient_key

from ..history.campaign import Campaign
from ..storage.cards import Fall
from ..storage.entries import Entry
from .steps import PatientSummary, StepSummary, SummaryLine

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
    key = patient_key(fall.patient)
    if not entry.is_live or not isinstance(entry.before.get(key), Patient):
        return False
    return _vitality(campaign, entry.before[key]) < fall.vitality == _vitality(campaign, entry.after[key])


def holds(campaign: Campaign, fall: Fall, seq: int) -> bool:
    """Whether they were still that far gone after that entry, as history now stands."""
    key = patient_key(fall.patient)
    reader = campaign.journal.next_reader(key, seq)
    return _vitality(campaign, reader.before[key] if reader else campaign.store.load(key)) >= fall.vitality


def tell_falls(campaign: Campaign, events: Iterable[Event]) -> StepSummary:
    passages = []
    for event in events:
        record = campaign.store.load(patient_key(event.patient or ""))
        name = record.name if isinstance(record, Patient) else event.patient or ""
        line = SummaryLine(event.kind, event.text, event.reason)
        passages.append(PatientSummary(event.patient, name, None, f"{event.text}.", (line,)))
    return StepSummary(TITLE, undone=False, passages=tuple(passages), saves=(), house_rules=False)


def _vitality(campaign: Campaign, record: Record | None) -> Vitality:
    """What a creature leaves behind under an old id is nobody."""
    if not isinstance(record, Patient) or record.moved_to:
        return Vitality.UP
    return campaign.codec.rulesets[record.ruleset].vitality(record.state)
