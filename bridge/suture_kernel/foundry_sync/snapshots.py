"""What a browser says of an actor. `hp_sync.py` explains what is made of it."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import Factory, field, frozen

from suture_engine.model.commands import Part

from ..storage.digests import ADDED


@frozen
class Place:
    """Where a combat's tracker stood."""

    combat: str
    round: int
    current: str | None
    order: tuple[str, ...] = ()
    """The combatants' ids. Players can change it, by rolling initiative."""

    def index(self, combatant: str | None) -> int:
        """Whoever was not in the fight comes last."""
        return self.order.index(combatant) if combatant in self.order else len(self.order)


@frozen
class Occasion:
    """When something happened that no tab was there to report. See `catching_up.py`."""

    world_time: int
    places: tuple[Place, ...]
    """Of every combat that had begun."""
    real_time: int
    """Milliseconds, by the clock of the browser that did it."""
    notes: int = 0
    """How many notes of trackers had been made."""
    serial: str = ""
    """The world's, which changes once a tab has caught up."""


@frozen(slots=False)
class Write:
    """The tag that the module puts on each write to an actor's HP, in the same update."""

    id: str
    after: str
    """The id of the write that its author last saw."""
    old: int
    """The HP that its author started from."""
    revision: int = 0
    """Above 0 on Suture's own writes."""
    new: int = 0
    """The HP written. Only on our own, since the game system may still alter what anyone else writes."""
    temp: int = 0
    """What it added to temporary HP, or below 0, took from them."""
    keeps_hp: bool = False
    """Foundry leaves an unchanged value out of a write, so this one erases nothing that it collides with."""
    old_max: int | None = None
    """The maximum that its author saw."""
    inherited_hp: int | None = field(default=None, metadata=ADDED)
    """For an unlinked token, what its base actor had when the token's own HP were first written."""
    when: Occasion | None = field(default=None, metadata=ADDED)
    foretold: bool = field(default=False, metadata=ADDED)
    """It is our own, and was made from a forecast."""

    # What the author knew, and the numbers alone do not show.
    damage: int = 0
    """The whole amount, with what temporary HP absorbed and what went past 0."""
    parts: tuple[Part, ...] = ()
    critical: bool = False
    periodic: bool = False
    """The damage is no blow, but something like the game system's own poison or bleeding."""
    sources: tuple[str, ...] = field(default=(), metadata=ADDED)
    """The UUIDs of what dealt the damage, as far as they are known: ammunition, weapon or spell, attacker."""
    source_names: tuple[str, ...] = field(default=(), metadata=ADDED)
    """What those are called. The lease holder adds them, and no tag holds them."""
    missile: str = field(default="", metadata=ADDED)
    """`arrow` or `bolt`, if that is what struck."""
    healing: int = 0
    cures: tuple[str, ...] = field(default=(), metadata=ADDED)
    """`poison` and `disease`, as far as the healing also ends them."""
    grants: int = field(default=0, metadata=ADDED)
    """The lot of temporary HP that comes with it, whether or not they already had more."""
    temp_only: bool = field(default=False, metadata=ADDED)
    """Its application is neither damage nor healing, and does no more than it `grants`."""
    application: str = ""
    """The id that this damage or healing has on the game system's card, whose buttons can name it again."""
    undoes_damage: bool = False
    """It takes back that application, whether of damage or of healing."""
    stale: bool = False
    """Its HP were worked out earlier, so how far the sheet moves says nothing."""
    bookkeeping: bool = False
    """Its HP belong to a change of form, or to a change of maximum that is written apart from them."""
    new_form: bool = field(default=False, metadata=ADDED)
    """It makes this same actor a form with HP of its own. The HP that it had wait until it turns back."""
    rest: int = 0
    """Seconds of a rest that the game system has just given them."""

    @property
    def is_blow(self) -> bool:
        """Damage that is dealt with this write, as against a card's Undo or Apply."""
        return self.damage > 0 and not (self.stale or self.undoes_damage)


@frozen
class Sighting:
    """A write that a later one has replaced, and the sheet as that one's author found it."""

    write: Write
    hp: int
    max_hp: int | None = None
    temp: int = 0


@frozen
class OwnMark:
    """A player has put Foundry's defeated status on, or taken it off, with no GM online to note that."""

    when: Occasion
    defeated: bool


class Succession(StrEnum):
    COPIED = "copied"
    BECAME = "became"
    LINKED = "linked"
    """Its token now stands for another actor, who may be another creature."""


@frozen
class Origin:
    """The actor that this one was made from, or has taken over from."""

    patient: str
    how: Succession = Succession.BECAME
    shares_hp: bool = False
    """True where the game system hands HP on from one form to the other."""
    own_temp: bool = field(default=False, metadata=ADDED)
    """The form's temporary HP end with it."""
    turns_back: bool = field(default=False, metadata=ADDED)
    """That one was a form, and this is the creature's own shape again."""


@frozen
class Passage:
    """A change of form or of actor, as the browser that made it noted it. See `passages.py`."""

    id: str
    """For one that is only inferred, the new actor's UUID. It comes too late once that is a patient."""
    origin: Origin
    """The actor that was left or copied, or that changed in place."""
    hp: int | None
    """This and the next five are that actor's, just before."""
    max_hp: int | None = None
    temp: int = 0
    write: Write | None = None
    stamp: Write | None = None
    earlier: tuple[Sighting, ...] = ()
    after: str = ""
    """The id of the latest write that the next actor had had by then."""
    new_hp: int | None = None
    """What that one was to show, once the change was complete."""
    when: Occasion | None = None
    untagged: bool = False
    """Suture was not running, so the writes that followed may bear no tag."""
    deleted: Occasion | None = field(default=None, metadata=ADDED)
    """For a copy that was pasted after its original had been deleted."""


@frozen
class KitSnapshot:
    """All the healer's kits on a sheet. See `kits.py`."""

    uses: int | None
    """None if one of them never runs out."""
    revision: int = 0
    taken: int = 0
    """This and `revision` are from the stamp of our latest write."""


@frozen(slots=False)
class ActorSnapshot:
    """An actor as the browser sees it at one moment."""

    patient: str
    name: str
    party: bool
    hidden: bool
    hp: int | None
    """None for an actor with no bar, who is a patient only under rules without HP."""
    max_hp: int | None = None
    write: Write | None = None
    """The latest write by anyone."""
    stamp: Write | None = None
    """Suture's own latest write."""
    fresh: bool = False
    """The snapshot was taken as `write` arrived, so nothing else lies between the two."""
    kind: str | None = None
    near: tuple[str, ...] | None = None
    """Who is within the reach that the rules asked about. None where the browser did not look."""
    temp: int = 0
    ally: bool = False
    """Friendly, and known to the players by name."""
    sheet: Mapping[str, int] = Factory(dict)
    """Stats and traits that were read from it."""
    origin: Origin | None = None
    """Whom it carries on from. Only in the snapshot that was taken as it took over."""
    defeated: bool = False
    """It has Foundry's defeated status, and not from us."""
    inherited: bool = False
    """An unlinked token that has no HP of its own yet, and shows its base actor's."""
    kit: KitSnapshot | None = field(default=None, metadata=ADDED)
    trail: tuple[Passage, ...] = field(default=(), metadata=ADDED)
    """The latest passages that have led to it, oldest first. Left out once the daemon has had them."""
    earlier: tuple[Sighting, ...] = field(default=(), metadata=ADDED)
    """What came before `write` while no tab was reporting, oldest first. Only in a `catch_up_request`."""
    marks: tuple[OwnMark, ...] = field(default=(), metadata=ADDED)
    """Oldest first. Also only there."""

    @property
    def revision(self) -> int:
        return self.stamp.revision if self.stamp else 0

    @property
    def write_id(self) -> str:
        return self.write.id if self.write else ""
