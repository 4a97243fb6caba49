"""The content of each request that the kernel answers. `EndCombat` is sent as `end_combat_request`."""

from collections.abc import Mapping

from attrs import Factory, frozen

from suture_engine.model.commands import RestOrder
from suture_engine.model.records import Combatant, HostRules

from ..foundry_sync.snapshots import ActorSnapshot
from ..foundry_sync.worlds import World
from ..storage.entries import Preferences


@frozen(kw_only=True)
class Request:
    readings: tuple[ActorSnapshot, ...] = ()
    """The actors concerned, as they stand. They are taken in before the request itself."""
    skip: bool = False
    """For a missed event that the GM chose not to apply: sheets and trackers stand, and no rule runs."""


@frozen(kw_only=True)
class HolderRequest(Request):
    """Only the tab that holds the lease may send these."""


@frozen
class Execute(Request):
    code: str
    ask_for_rolls: bool = False


@frozen
class KernelInfo(Request):
    pass


@frozen
class Report(HolderRequest):
    gone: tuple[str, ...] = ()
    posted: Mapping[str, int] = Factory(dict)
    deleted: tuple[str, ...] = ()
    """Cards whose messages were found to be gone."""


@frozen
class Turn(HolderRequest):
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


@frozen
class EndCombat(HolderRequest):
    combat: str


@frozen
class WorldTime(HolderRequest):
    time: int
    longest_combat_step: int = 0


@frozen
class CheckWorld(Request):
    """Not sent by itself: it is part of connecting."""

    world: World
    adopt: bool


@frozen
class Serial(HolderRequest):
    world: World
    written: bool = False


@frozen
class Roster(Request):
    world: World | None = None
    """Checked again, since a tab may have stood by for hours after connecting."""


@frozen
class Outbox(HolderRequest):
    patients: tuple[str, ...]


@frozen
class Hit(Request):
    patient: str
    amount: int
    damage_type: str | None = None
    options: Mapping[str, str] = Factory(dict)
    others: tuple[str, ...] = ()


@frozen
class AmendHit(Request):
    """Replaces a past hit whole."""

    root: int
    patient: str
    amount: int
    damage_type: str | None = None
    options: Mapping[str, str] = Factory(dict)
    keep_types: bool = False
    """Its types stay as they are. Several share a new amount as they did the old."""
    instead_of: str | None = None
    """In a step that hit several: whose hit goes to `patient`."""
    everyone: bool = False
    """In a step that hit several: each keeps their hit, and all are changed alike."""


@frozen
class CompleteHit(Request):
    root: int
    damage_type: str | None
    options: Mapping[str, str] = Factory(dict)


@frozen
class Heal(Request):
    patient: str
    amount: int
    options: Mapping[str, str] = Factory(dict)


@frozen
class Treat(Request):
    patient: str
    treatment: str
    healer: str | None = None
    assistant: str | None = None
    wound: int | None = None
    total: int | None = None
    faces: tuple[int, ...] = ()
    """Dice that the healer has rolled for themselves."""
    options: Mapping[str, str] = Factory(dict)


@frozen
class Expose(Request):
    patient: str
    affliction: str
    options: Mapping[str, str] = Factory(dict)


@frozen
class Act(Request):
    patient: str
    action: str
    wound: int | None = None
    options: Mapping[str, str] = Factory(dict)


@frozen
class SetStats(Request):
    patient: str
    stats: Mapping[str, int | None]


@frozen
class SetKind(Request):
    kind: str
    name: str
    stats: Mapping[str, int | None]


@frozen
class SetHp(Request):
    patient: str
    hp: int


@frozen
class Wait(Request):
    seconds: int
    force: bool = False
    resting: tuple[RestOrder, ...] = ()
    conditions: Mapping[str, str] = Factory(dict)


@frozen
class Owed(Request):
    play: bool
    force: bool = False


@frozen
class ChooseRules(Request):
    ruleset: str


@frozen
class Configure(Request):
    host: HostRules
    preferences: Preferences


@frozen
class AnswerSave(Request):
    patient: str
    key: str
    total: int | None = None


@frozen
class PlayerChart(Request):
    patient: str
    healer: str
    owner: bool


@frozen
class Overview(Request):
    pass


@frozen
class Undo(Request):
    root: int


@frozen
class Redo(Request):
    root: int


@frozen
class Chart(Request):
    patient: str
    healer: str | None = None
    assistant: str | None = None


@frozen
class Odds(Request):
    patient: str
    healer: str | None = None
    rounds: int | None = None
    minutes: int | None = None
    hours: int | None = None
    days: int | None = None
    rest: bool = False


@frozen
class Cards(Request):
    ids: tuple[str, ...]
