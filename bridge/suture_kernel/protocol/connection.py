"""Connecting, the lease, rolls asked of a person, and the broadcasts."""

from importlib.metadata import version

from attrs import frozen

from ..foundry_sync.worlds import World
from ..views.cards import ChangedStep
from ..views.ticks import Tick
from .wire import Content, Request, message

RUNNING_VERSION = version("suture")
"""Read once, since an upgrade changes the files and not a daemon that is still running."""


@frozen
class Connected:
    campaign: str
    token: str | None = None
    """Given in return for a pairing code. Only that Origin can use it."""


@message("connect_request")
class Connect(Request[Connected]):
    """A connection's first message: who it is, and which campaign it wants."""

    campaign: str
    token: str | None = None
    pairing_code: str | None = None
    create: bool = True
    """Whether to create the campaign if it is new."""
    module_version: str | None = None
    """If given, it must be the daemon's."""
    world: World | None = None
    """If given, it must be the campaign's own."""
    adopt_world: bool = False
    """Makes `world` the campaign's own, and disconnects the other tabs."""


@frozen
class CampaignList:
    campaigns: list[str]


@message("campaigns_request")
class ListCampaigns(Request[CampaignList]):
    """A program may send this in place of `connect_request`."""

    token: str


@frozen
class LeaseReply:
    epoch: int | None
    """To be sent in each frame's `metadata`. Null if another tab holds the lease."""


@message("lease_request")
class ClaimLease(Request[LeaseReply]):
    """Claims or renews the right to write to Foundry."""

    tab: str


@message("lease_prompt")
class LeasePrompt(Content):
    """On `iopub`, to each tab that has asked for the lease: ask again."""


@message("input_request")
class RollPrompt(Content):
    """On `stdin`: a roll is wanted from the person whose request is waiting."""

    prompt: str
    count: int
    sides: int


@message("input_reply")
class RolledFaces(Content):
    """The client's answer to an `input_request`, with one number for each die."""

    faces: tuple[int, ...]


@message("notice")
class TextNotice(Content):
    """On `iopub`: something that the GM should know, such as a mistake in the house-rule file."""

    text: str


@message("changed")
class Changed(Content):
    """On `iopub`, after the reply to the request that caused it: the campaign has changed."""

    patients: list[str]
    steps: list[ChangedStep]
    """The steps that are new or have changed."""
    clock: bool
    rules: bool
    ticks: list[Tick]
    """What a new turn has done, to float over the tokens."""
