"""What the places where people type ask for, besides a plain `execute`."""

from collections.abc import Iterator, Mapping
from itertools import islice

from attrs import frozen

from suture_engine.glossary import explain, topics
from suture_engine.model.durations import parse_duration
from suture_engine.model.events import Event
from suture_engine.model.records import patient_key
from suture_engine.model.vocabulary import LONGEST_TEXT

from .handlers import Answer, handle
from .history.campaign import Campaign
from .language.interpreter import run_code
from .language.manual import look_up
from .protocol.requests import Request
from .storage.entries import EntryStatus

MOST_HP_CHANGES = 60


@frozen
class ExecuteOnScene(Request):
    code: str
    scene: Mapping[str, tuple[str, ...]]
    """The patients in front of whoever typed, each with the names that they go by there."""


@frozen
class Words(Request):
    pass


@frozen
class Explain(Request):
    topic: str


@frozen
class Help(Request):
    topic: str = ""


@frozen
class Duration(Request):
    text: str


@frozen
class HpHistory(Request):
    patient: str


@frozen
class Withdraw(Request):
    command_id: str


@handle.register
def _execute_on_scene(request: ExecuteOnScene, campaign: Campaign) -> Answer:
    scene = {campaign.patient(patient).id: names for patient, names in request.scene.items()}
    return run_code(campaign, request.code, scene)


@handle.register
def _words(_: Words, campaign: Campaign) -> Answer:
    rules, records = campaign.rules, campaign.reader().records
    return {
        "rulesets": list(campaign.codec.rulesets),
        "patients": {patient: records.patient(patient).name for patient in campaign.store.patient_ids()},
        "kinds": [kind.name for kind in campaign.store.kinds()],
        "has_hp": rules.hit_points is not None,
        "treatments": list(rules.treatments),
        "actions": list(rules.actions),
        "vocabulary": rules.vocabulary,
        "title": rules.title,
        "topics": topics(rules),
    }


@handle.register
def _explain(request: Explain, campaign: Campaign) -> Answer:
    rules = campaign.rules
    return {"explanations": explain(request.topic, rules, campaign.codec.rulesets[rules.id])}


@handle.register
def _help(request: Help, campaign: Campaign) -> Answer:
    return {"articles": look_up(request.topic[:LONGEST_TEXT], campaign)}


@handle.register
def _duration(request: Duration, campaign: Campaign) -> Answer:
    return {"seconds": parse_duration(request.text, campaign.rules.vocabulary.round_seconds)}


@handle.register
def _hp_history(request: HpHistory, campaign: Campaign) -> Answer:
    reader = campaign.reader()
    health = reader.shown_health(reader.records.patient(request.patient))
    latest = list(islice(_hp_events(campaign, request.patient), MOST_HP_CHANGES if health else 0))
    return {"changes": [{"hp": event.hp, "text": event.text} for event in reversed(latest)]}


@handle.register
def _withdraw(request: Withdraw, campaign: Campaign) -> Answer:
    """Settles a command whose reply was lost. An empty digest matches no request, so it cannot run late."""
    if answered := campaign.answers.find(request.command_id):
        return {"applied": bool(answered.digest), "applied_steps": answered.reply.get("steps", [])}
    campaign.answers.keep(request.command_id, digest=b"", reply={})
    return {"applied": False, "applied_steps": []}


def _hp_events(campaign: Campaign, patient: str) -> Iterator[Event]:
    """Newest first."""
    for entry in campaign.journal.eventful_entries(patient_key(patient)):
        for event in reversed(entry.events if entry.standing is EntryStatus.LIVE else ()):
            if event.patient == patient and event.hp and event.hp[0] != event.hp[1]:
                yield event
