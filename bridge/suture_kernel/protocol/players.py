"""What the lease holder asks on a player's behalf, besides a chart. The replies may be passed on whole."""

from attrs import frozen

from ..views.allies import Ally
from ..views.turn_notices import TurnNotice
from .requests import CampaignRequest
from .wire import message


@frozen
class AllyList:
    allies: list[Ally]
    """The worst off first."""


@message("allies_request")
class Allies(CampaignRequest[AllyList]):
    """How those patients look, in words. Anyone who is hidden, unknown or no ally is left out."""

    patients: tuple[str, ...]


@frozen
class TurnNoticeReply:
    notice: TurnNotice | None
    """None if it is not their turn, or they have lost nothing."""


@message("turn_notice_request")
class AskTurnNotice(CampaignRequest[TurnNoticeReply]):
    """What a patient has lost as their turn starts, for their own player alone."""

    patient: str
