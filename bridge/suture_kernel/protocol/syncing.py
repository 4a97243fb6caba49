"""What the module tells a campaign of Foundry, and how it asks what to write there."""

from collections.abc import Mapping

from attrs import Factory, field, frozen

from suture_engine.model.records import Combatant, HostRules
from suture_engine.model.vocabulary import Stat

from ..foundry_sync.catching_up import Present
from ..foundry_sync.worlds import World
from ..storage.digests import ADDED
from ..storage.entries import Preferences
from .requests import CampaignRequest, HolderRequest, OutboxReply
from .wire import message


@message("report_request")
class Report(HolderRequest[None]):
    """Tells of changes to actors, which are in `readings`, and of what became of cards."""

    gone: tuple[str, ...] = ()
    """Patients whose actors have been deleted."""
    posted: Mapping[str, int] = Factory(dict)
    """Cards that are now in the chat, each with the version that was posted."""
    deleted: tuple[str, ...] = ()
    """Cards whose messages were found to be gone."""
    note: str = field(default="", metadata=ADDED)
    """The latest note of a tracker. This tab has reported what it tells, so `catch_up` passes over it."""


@message("turn_request")
class Turn(HolderRequest[None]):
    """A combat's tracker has changed."""

    combat: str
    round: int
    current: str | None
    order: tuple[Combatant, ...]
    direction: int = 0
    moved: bool = True
    """False where only the roster has changed."""
    missed: bool = False
    """Turns went by that nobody reported."""
    time_delta: int = 0
    """How far the same click moved the world's clock."""
    world_time: int | None = field(default=None, metadata=ADDED)
    """In place of `time_delta`, where no `world_time_request` has told of that move: the time after it."""


@message("catch_up_request")
class CatchUp(HolderRequest[None]):
    """Plays what the actors say has happened to them unreported, with the turns and time between."""

    present: Present


@message("token_moved_request")
class TokenMoved(HolderRequest[None]):
    """Someone whom a delivery named in `keep_still` has moved a square or more."""

    patient: str
    beside: tuple[str, ...] = ()
    """The patients whose tokens touch theirs, where it stopped."""


@message("end_combat_request")
class EndCombat(HolderRequest[None]):
    """A combat's tracker has been deleted."""

    combat: str


@message("world_time_request")
class WorldTime(HolderRequest[None]):
    """The world's clock has moved to `time`."""

    time: int
    longest_combat_step: int = 0
    """The most that one click in a running combat can move it."""
    ours: int = field(default=0, metadata=ADDED)
    """How many seconds of the move were made for the outbox."""


@message("check_world_request")
class CheckWorld(CampaignRequest[None]):
    """Part of connecting, and never sent by itself."""

    world: World
    adopt: bool


@frozen
class NextSerial:
    serial: str


@message("serial_request")
class Serial(HolderRequest[NextSerial]):
    """Asks for the world's next serial, or with `written`, confirms that the world now holds it."""

    world: World
    written: bool = False


@frozen
class CombatTurn:
    round: int
    current: str | None


@frozen
class RosterReply:
    patients: list[str]
    revisions: dict[str, int]
    """By patient, the stamp that its actor must at least have."""
    writes: dict[str, str]
    """By patient, the id of the last write that the campaign knows of."""
    combats: dict[str, CombatTurn]
    has_hp: bool
    adrift: bool
    """True until a tab has reported the trackers, after a restore or a change of world."""
    stats: list[Stat]
    """Those that may be matched to a sheet's attributes by name."""
    gauges: list[str]
    seal_key: str
    """It opens the causes of hits that were sealed while no tab was reporting. For GMs alone."""


@message("roster_request")
class Roster(CampaignRequest[RosterReply]):
    """What the campaign knows of Foundry, for a tab to compare with what it finds there."""

    world: World | None = None
    """Checked again, since a tab may have stood by for hours after connecting."""


@message("outbox_request")
class Outbox(HolderRequest[OutboxReply]):
    """What is waiting to be written to these patients' actors, to the chat and to the world's clock."""

    patients: tuple[str, ...]


@message("configure_request")
class Configure(CampaignRequest[None]):
    """Passes on the module's settings."""

    host: HostRules
    preferences: Preferences
    system: str = field(default="", metadata=ADDED)
    """Foundry's id of the game system. A campaign with no history starts on the preset for it."""
