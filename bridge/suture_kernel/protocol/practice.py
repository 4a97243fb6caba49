"""What the practice table asks of its campaign."""

from attrs import frozen

from ..practice.guide import Advice
from .requests import CampaignRequest
from .wire import message


@frozen
class Added:
    patient: str


@message("add_patient_request")
class AddPatient(CampaignRequest[Added]):
    """Adds someone to the party who has no sheet."""

    name: str
    max_hp: int | None = None


@message("edit_patient_request")
class EditPatient(CampaignRequest[None]):
    """Changes the name and HP of someone who has no sheet, as one step."""

    patient: str
    name: str
    hp: int | None = None
    max_hp: int | None = None


@message("remove_patient_request")
class RemovePatient(CampaignRequest[None]):
    """Removes someone who has no sheet. Undo brings them back as they were."""

    patient: str


@frozen
class AdviceReply:
    advice: Advice


@message("advice_request")
class Advise(CampaignRequest[AdviceReply]):
    """What to try next."""


@message("follow_advice_request")
class FollowAdvice(CampaignRequest[None]):
    """Does what is advised, unless the advice no longer has that `button`."""

    button: str
