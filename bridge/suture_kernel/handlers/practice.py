"""The practice table's patients and advice."""

from ..history.campaign import Campaign
from ..practice.guide import advise, follow
from ..practice.patients import add_patient, edit_patient, remove_patient
from ..protocol import practice
from ..protocol.wire import dispatch_table


def _add_patient(campaign: Campaign, request: practice.AddPatient) -> practice.Added:
    return practice.Added(add_patient(campaign, request.name, request.max_hp))


def _edit_patient(campaign: Campaign, request: practice.EditPatient) -> None:
    edit_patient(campaign, request.patient, request.name, request.hp, request.max_hp)


def _remove_patient(campaign: Campaign, request: practice.RemovePatient) -> None:
    remove_patient(campaign, request.patient)


HANDLERS = dispatch_table(
    practice.AddPatient.handled_by(_add_patient),
    practice.EditPatient.handled_by(_edit_patient),
    practice.RemovePatient.handled_by(_remove_patient),
    practice.Advise.handled_by(lambda campaign, _: practice.AdviceReply(advise(campaign))),
    practice.FollowAdvice.handled_by(lambda campaign, request: follow(campaign, request.button)),
)
