"""Everything that can be done to a campaign.

A command holds all that it needs besides the records it reads, so that it can be played again.
"""

from collections.abc import Mapping
from enum import StrEnum

from attrs import Factory, frozen

from .chart import Health
from .dice import Roll
from .events import Event
from .records import AS_PRINTED, Combatant, HostRules, Patient, Position, Riders
from .vocabulary import FieldValues


@frozen
class ChooseRules:
    """Everyone starts afresh under the new rule set, with only their HP. A new preset alone costs nothing."""

    ruleset: str
    patients: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    losses: tuple[str, ...] = ()
    """What that costs, for the GM to read."""
    on_sheets: tuple[str, ...] = ()
    """Patients whose HP a sheet keeps. It moves on under rules without HP, so a copy would go stale."""
    preset: str = AS_PRINTED


@frozen
class SetHouseRules:
    house_rules: str
    patients: tuple[str, ...] = ()


@frozen
class SetOwnRules:
    own_rules: str
    patients: tuple[str, ...] = ()


@frozen
class SetHost:
    host: HostRules
    patients: tuple[str, ...] = ()


@frozen
class Admit:
    patient: str
    name: str
    party: bool = True
    health: Health | None = None
    stats: Mapping[str, int | None] = Factory(dict)
    kind: str | None = None
    sheet: Mapping[str, int] = Factory(dict)


@frozen
class Rename:
    patient: str
    name: str


@frozen
class Remove:
    """Their record is deleted. They must be in no combat."""

    patient: str


@frozen
class Identify:
    patient: str
    name: str
    party: bool
    kind: str | None
    near: tuple[str, ...]
    sheet: Mapping[str, int] = Factory(dict)
    defeated: bool = False


@frozen
class SetStats:
    patient: str
    stats: Mapping[str, int | None]


@frozen
class SetKind:
    kind: str
    name: str
    stats: Mapping[str, int | None]
    members: tuple[str, ...] = ()


@frozen
class SetAttack:
    """With no riders, the attack is forgotten."""

    attack: str
    name: str
    riders: Riders


@frozen
class Correct:
    """Numbers that a person typed. They stand as they are."""

    patient: str
    hp: int | None = None
    max_hp: int | None = None
    notice: str = ""
    """Something that the GM must be told of how it came about."""
    temp_back: int = 0
    """Temporary HP that it gives back, or below 0, takes."""
    temp_of: int | None = None
    """The journal entry of the hit whose temporary HP those are. With None, they count from now."""
    healed: int | None = None
    """Where a game system's rest has set `hp`: what that can heal. This is played in its place, up to the
    maximum, so undoing an earlier hit still gives that hit's HP back."""


@frozen
class Adjust:
    """HP that a sheet moved for a reason of its own, such as a new maximum or a new form.

    It is a difference, so undoing an earlier hit still gives that hit's HP back.
    """

    patient: str
    by: int
    max_hp: int
    ceiling: int
    """The most HP that it may leave."""
    why: str


@frozen
class GrantTemp:
    """A larger lot of temporary HP has taken the place of what was left.

    It does nothing at first. Once an earlier hit is undone, it keeps the two lots from adding up.
    """

    patient: str
    gain: int
    """By how many it was larger. Below 0, the lot that was granted `at` that entry is taken away again."""
    spent: int
    """Their `temp_spent` at the time."""
    at: int = 0
    """The newest journal entry when the lot was granted."""


@frozen
class Transfer:
    """A creature has another id from now on."""

    patient: str
    to: str
    combats: tuple[str, ...] = ()
    keeps_hp: bool = True
    """False where it goes back to a form that has HP of its own."""
    joins: bool = False
    """Whether injuries that are already under the new id are added to its own, where the rule set can."""
    renumbered: tuple[tuple[int, int], ...] = ()
    """Filled in as it is played: each of their numbers, and what it became. A replay keeps to these."""


@frozen
class Copy:
    """A new creature with the injuries that another had. Nothing later done to one reaches the other."""

    patient: str
    original: Patient


@frozen
class Part:
    damage_type: str
    amount: int


@frozen
class RolledDamage:
    """How a hit's amount came about, where Suture rolled it."""

    formula: str
    dice: tuple[Roll, ...]
    total: int


@frozen
class Hit:
    patient: str
    amount: int
    damage_type: str | None = None
    options: FieldValues = Factory(dict)
    open_as: str | None = None
    """Set where the type may still come: the id by which `CompleteHit` finds this hit."""
    parts: tuple[Part, ...] = ()
    """In place of `damage_type`, for a hit of several."""
    absorbed: int = 0
    """How much of the amount costs no HP. Effects still follow from the whole."""
    from_temp: int = 0
    """How much of that was temporary HP, which an undo gives back."""
    on_sheet: int | None = None
    """How far a sheet dropped, where the hit came from one."""
    periodic: bool = False
    """The game system's own ongoing damage. Like ours it costs HP, and causes no wound, stun or bleed."""
    admission: Admit | None = None
    """For a hit that was moved to someone who only became a patient later."""
    changed: bool = False
    """The GM has amended it, and not merely given it its type."""
    riders: Riders | None = None
    rolled: RolledDamage | None = None


@frozen
class Revision:
    entry: int
    """Where the hit stands in the history."""
    was: Hit
    now: Hit


@frozen
class AmendHit:
    """The GM has changed a step's hits. This only says so: whoever keeps the history plays them again."""

    revisions: tuple[Revision, ...]


@frozen
class CompleteHit:
    """A late type whose effects start from now, since its hit can no longer be amended."""

    patient: str
    hit: str
    damage_type: str | None
    options: FieldValues = Factory(dict)
    obstacle: str = ""


@frozen
class Heal:
    patient: str
    amount: int
    options: FieldValues = Factory(dict)


@frozen(slots=False)
class Treat:
    patient: str
    treatment: str
    healer: str | None = None
    assistant: str | None = None
    wound: int | None = None
    total: int | None = None
    assistant_total: int | None = None
    in_combat: bool = False
    options: FieldValues = Factory(dict)
    """The treatment's own, and `force`, by which the GM overrules a healer who cannot act or is busy."""


@frozen
class Leave:
    """Their token is gone, so all work by them or on them ends. None of it resumes if they come back."""

    patient: str


@frozen
class Return:
    """Their token is back. The time in between has passed them by."""

    patient: str


@frozen
class Expose:
    patient: str
    affliction: str
    options: FieldValues = Factory(dict)


@frozen
class Act:
    patient: str
    action: str
    wound: int | None = None
    options: FieldValues = Factory(dict)


@frozen
class Move:
    """Their token has been moved. See `play/moving.py`."""

    patient: str
    round: str
    """Names the round in which it happened, of a fight or of the clock."""
    beside: tuple[str, ...] = ()
    """Who is within arm's reach of where it ended."""


@frozen
class ChangeTurn:
    combat: str
    hosted: bool
    to: Position
    missed: bool = False
    """Turns went by unseen, so everyone above the current combatant has had theirs."""
    waived: bool = False
    """The turns pass, and nobody is charged for them."""
    notices: tuple[Event, ...] = ()


@frozen
class ChangeRoster:
    """Someone has joined or left, been re-sorted, or been marked defeated. The turn stays where it is."""

    combat: str
    order: tuple[Combatant, ...]


@frozen
class EndCombat:
    combat: str
    foes: tuple[str, ...] = ()
    """Those who are left behind. See `play/aftermath.py`."""
    notices: tuple[Event, ...] = ()
    """Who in the party needs care."""


@frozen
class PatchUp:
    party: tuple[str, ...]
    """The healers."""
    patients: tuple[str, ...] = ()
    """With none, the party."""
    urgent_only: bool = False
    for_rest_of: str | None = None
    """Whose rest by the game system's own button it precedes. See `play/allowances.py`."""
    is_skip: bool = True
    """False once it has been played and found nothing to do, so that an undo may cross it."""


@frozen
class RestOrder:
    patient: str
    nurse: str | None = None


@frozen
class ChooseNurse:
    """The GM says who nurses a patient from now on. `nurse` is as in the patient's record."""

    patient: str
    nurse: str | None


class Cause(StrEnum):
    GM = "gm"
    """The host's clock has to follow."""
    HOST_CLOCK = "host"
    DEBT = "owed"


@frozen
class Wait:
    seconds: int
    force: bool = False
    cause: Cause = Cause.GM
    resting: tuple[RestOrder, ...] = ()
    conditions: FieldValues = Factory(dict)
    is_skip: bool = True
    """False for a host's clock ticking along, which an undo may cross like a turn."""
    first: PatchUp | None = None
    """Played before it. Its time comes on top of `seconds`."""
    travels: bool = False
    """If so, those `resting` are on a journey, and rest only at night. See `play/travel.py`."""


@frozen
class RestAlone:
    """One patient's time, for a rest that a game system gave them. It puts them ahead of the clock."""

    patient: str
    seconds: int
    resting: bool = True
    """False for the time before it."""
    goes_on: bool = False
    """Whether it starts where their last such time ended, and not at the clock."""
    nurse: str | None = None


@frozen
class Owe:
    """Add to the time owed, or with a negative number, drop some."""

    seconds: int
    why: str = ""


Command = (
    ChooseRules
    | SetHouseRules
    | SetOwnRules
    | SetHost
    | Admit
    | Rename
    | Remove
    | Identify
    | SetStats
    | SetKind
    | SetAttack
    | Correct
    | GrantTemp
    | Adjust
    | Transfer
    | Copy
    | Hit
    | AmendHit
    | CompleteHit
    | Heal
    | Treat
    | Leave
    | Return
    | Expose
    | Act
    | Move
    | ChangeTurn
    | ChangeRoster
    | EndCombat
    | PatchUp
    | ChooseNurse
    | Wait
    | RestAlone
    | Owe
)
