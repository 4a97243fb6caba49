"""A connection's first message: who it is, and which campaign it wants."""

from importlib.metadata import version

from attrs import frozen

from suture_engine.model.names import quote
from suture_kernel.errors import MalformedMessage, NotAuthorised, VersionMismatch
from suture_kernel.foundry_sync.worlds import World
from suture_kernel.protocol import strict, wire


@frozen
class Connect:
    campaign: str
    token: str | None = None
    pairing_code: str | None = None
    create: bool = True
    module_version: str | None = None
    world: World | None = None
    adopt_world: bool = False


@frozen
class ListCampaigns:
    token: str


def read_greeting(message: wire.Message) -> Connect | ListCampaigns:
    msg_type = message.header.msg_type
    if msg_type == "campaigns_request":
        return strict.read(message.content, ListCampaigns, msg_type)
    if msg_type != "connect_request":
        raise NotAuthorised("The first message must be a connect_request.")
    request = strict.read(message.content, Connect, msg_type)
    if not 0 < len(request.campaign) <= wire.LONGEST_ID:
        raise MalformedMessage(f"A campaign's name must have 1 to {wire.LONGEST_ID} characters.")
    return request


def check_version(module_version: str | None) -> None:
    ours = version("suture")
    if module_version not in (None, ours):
        raise VersionMismatch(
            f"The daemon is version {ours}, and the module is {quote(str(module_version))}."
        )
