"""A hit typed as it is said, such as `2d6+3 sl crit left leg`."""

from attrs import frozen

from ..language.said_hits import HitPreview
from .requests import CampaignRequest
from .wire import message


@message("said_hit_request")
class SaidHit(CampaignRequest[None]):
    """Deals the hit that `line` says to `patient`, and the same to any `others`, as one step."""

    patient: str
    line: str
    others: tuple[str, ...] = ()
    at: str | None = None
    """The part of the body that is hit, unless the line names one."""
    roll: str | None = None
    """The id of the chat message that it comes from. A roll hits each patient once, unless `again`."""
    again: bool = False


@frozen
class HitPreviewed:
    preview: HitPreview


@message("preview_hit_request")
class PreviewHit(CampaignRequest[HitPreviewed]):
    """What `said_hit_request` would do. It changes nothing, and rolls no dice."""

    patient: str
    line: str
    others: tuple[str, ...] = ()
    at: str | None = None
    roll: str | None = None


@frozen
class Line:
    line: str


@message("line_for_roll_request")
class LineForRoll(CampaignRequest[Line]):
    """The line for a roll in chat: its total, and those of the game system's words that the rules know."""

    total: int
    words: tuple[str, ...] = ()
