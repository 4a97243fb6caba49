"""Reading the journal, and who is in it."""

from attrs import frozen

from suture_engine.model.vocabulary import whole_number

from .gm_actions.change_rules import losses
from .handlers import Answer, handle
from .history.campaign import Campaign
from .protocol.requests import Request
from .views.steps import gm_step_view

MOST_STEPS = 200


@frozen
class Journal(Request):
    before: int | None = None
    """The root of the oldest step already read."""
    steps: int = 30


@frozen
class Patients(Request):
    pass


@frozen
class Losses(Request):
    """What a change of rule set would take off the charts. It reads every patient."""


@handle.register
def _losses(_: Losses, campaign: Campaign) -> Answer:
    return {"losses": losses(campaign)}


@handle.register
def _journal(request: Journal, campaign: Campaign) -> Answer:
    most = whole_number("steps", request.steps, least=1, most=MOST_STEPS)
    roots = campaign.journal.eventful_roots(request.before, most + 1)
    return {
        "reports": [gm_step_view(campaign, root) for root in roots[:most]],
        "more": len(roots) > most,
        "vocabulary": campaign.rules.vocabulary,
    }


@handle.register
def _patients(_: Patients, campaign: Campaign) -> Answer:
    reader, kinds = campaign.reader(), {kind.id: kind.name for kind in campaign.store.kinds()}
    own = next((combat.position for combat in campaign.store.combats() if not combat.hosted), None)
    return {
        "patients": [
            {
                "patient": patient.id,
                "name": patient.name,
                "kind_name": kinds.get(patient.kind or "", patient.name),
                "health": reader.shown_health(patient),
                "statuses": reader.rules.statuses(reader.view(patient)),
            }
            for patient in map(reader.records.patient, campaign.store.patient_ids())
        ],
        "combat": own and {"round": own.round, "current": own.current},
        "has_hp": campaign.rules.hit_points is not None,
    }
