"""Knowing a campaign's own world from a copy or an older backup of it.

The world stores a serial that changes each time a tab takes the lease. It changes in two stages, so that a
tab which dies between them leaves a world that is still known.

A world can also leave its campaign for another, and come back with the serial that it left with. It then
names that detour. What was done to its sheets meanwhile was the other campaign's doing, and is not charged.
"""

import base64
import secrets

from attrs import field, frozen

from suture_engine.model.commands import EndCombat
from suture_engine.model.vocabulary import LONGEST_TEXT

from ..errors import WorldMismatch
from ..history.campaign import Campaign
from ..storage.copies import TITLE
from ..storage.digests import ADDED
from .world_clock import forget_host


@frozen
class World:
    id: str
    serial: str
    detour: str = ""
    """An id for the last time that it came back from another campaign."""
    title: str = field(default="", metadata=ADDED)
    """As Foundry shows it. The GM screen lists the campaign by it."""


@frozen
class KnownWorld:
    id: str
    serials: tuple[str, ...]
    detour: str = ""


def check(campaign: Campaign, world: World) -> None:
    """Raises `WorldMismatch` for a copy or a backup."""
    known = campaign.recall("world", KnownWorld)
    if known is None:
        return
    if world.id != known.id:
        raise WorldMismatch(
            f"This campaign belongs to the world {known.id!r}, and this one looks like a copy."
        )
    if world.serial not in known.serials:
        raise WorldMismatch("This world is older than its campaign: a restored backup, or a copy.")
    if world.detour != known.detour:
        adopt(campaign, world)


def is_present_serial(campaign: Campaign, serial: str) -> bool:
    """Whether the world has had it since a tab last caught up with this campaign."""
    known = campaign.recall("world", KnownWorld)
    return known is not None and serial in known.serials


def seal_key(campaign: Campaign) -> str:
    """The secret by which GMs' browsers open what was sealed for this campaign while none was there."""
    return campaign.recall("seal key", str) or ""


def provide_seal_key(campaign: Campaign) -> None:
    if not seal_key(campaign):
        campaign.remember("seal key", base64.b64encode(secrets.token_bytes(32)).decode())


def take_title(campaign: Campaign, title: str) -> None:
    """An empty one leaves the last that was known."""
    title = " ".join(title.split())[:LONGEST_TEXT]
    if title and title != campaign.recall(TITLE, str):
        campaign.remember(TITLE, title)


def next_serial(campaign: Campaign, world: World, *, written: bool) -> str:
    """`written` confirms that the world now holds the serial last given out, which retires the old one."""
    check(campaign, world)
    serial = world.serial if written else secrets.token_hex(8)
    serials = (serial,) if written else (world.serial, serial)
    campaign.remember("world", KnownWorld(world.id, serials, world.detour))
    set_adrift(campaign, adrift=False)
    return serial


def adopt(campaign: Campaign, world: World) -> None:
    """Make it our world. Injuries carry on. Sheets, trackers and the clock are taken as they stand."""
    campaign.remember("world", KnownWorld(world.id, (world.serial,), world.detour))
    campaign.sheets.detach_all()
    forget_host(campaign)
    set_adrift(campaign, adrift=True)
    for combat in campaign.store.combats():
        if combat.hosted:
            campaign.perform(EndCombat(combat.id), bookkeeping=True)


def is_adrift(campaign: Campaign) -> bool:
    """Whether no tab has reported since a world was adopted.

    Until one does, nobody knows which of the trackers' turns the sheets have paid for.
    """
    return bool(campaign.recall("adrift", bool))


def set_adrift(campaign: Campaign, *, adrift: bool) -> None:
    campaign.remember("adrift", adrift or None)
