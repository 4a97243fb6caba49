"""Everything that a campaign remembers, as separately stored records."""

from collections.abc import Mapping
from typing import Any

from attrs import Factory, frozen

from .chart import Health

CAMPAIGN_KEY = "campaign"
CLOCK_KEY = "clock"
PATIENT_PREFIX = "patient:"
MOST_PATIENTS = 100_000
NOBODY = ""


def patient_key(patient: str) -> str:
    return f"{PATIENT_PREFIX}{patient}"


def kind_key(kind: str) -> str:
    return f"kind:{kind}"


def attack_key(attack: str) -> str:
    return f"attack:{attack}"


def combat_key(combat: str) -> str:
    return f"combat:{combat}"


@frozen
class OpenHit:
    """Damage that a sheet has taken and whose type nobody has given yet."""

    id: str
    amount: int


@frozen
class FatalBlow:
    """A blow, or one type's part of it, that killed before it had its effects."""

    amount: int
    damage_type: str | None
    options: Mapping[str, str]


@frozen
class TempLot:
    """A lot of temporary HP that took the place of a smaller one. See `play/temp_hp.py`."""

    at: int
    """The newest journal entry when it was granted."""
    gain: int
    """By how many it was the larger."""
    back: int = 0
    """How many have since been given back to the smaller one."""


@frozen(slots=False)
class Patient:
    """A creature whose injuries are kept. `time` explains the fields that say where they stand in time."""

    id: str
    name: str
    party: bool
    ruleset: str
    state: Any
    """Owned by the rule set."""
    stats: Mapping[str, int] = Factory(dict)
    """Only those that were set; the rest follow their kind, their sheet, and then the rule set's defaults."""
    played_to: int = 0
    """The time on the clock up to which they have been played. It means nothing while they are held."""
    due: int | None = None
    """The next time at which something happens to them, while they are free."""
    fights: tuple[str, ...] = ()
    """The fights that have them, in the order joined. The last one holds them."""
    absent: bool = False
    """Their token has been deleted."""
    defeated: bool = False
    """Their token is marked so, and not by our rules. It outlasts the fight's own flag."""
    last_wound: int = 0
    open_hits: tuple[OpenHit, ...] = ()
    fatal_blows: tuple[FatalBlow, ...] = ()
    """Kept while they are dead, to have its effects if the GM overrules that."""
    kind: str | None = None
    sheet: Mapping[str, int] = Factory(dict)
    """Read from their sheet: an adapter's facts and traits, or as `stat:ID`, an attribute of it."""
    attending: tuple[str, ...] = ()
    """The patients on whom they have work going on."""
    overruled: str | None = None
    """The hindrance in spite of which the GM let them work. Any other ends that work."""
    near: tuple[str, ...] = ()
    """Who is within the reach that their rule set asked about."""
    temp_spent: int = 0
    """All the temporary HP that hits have ever used up."""
    last_rest: tuple[int, int] | None = None
    """When their latest unbroken rest began and ended."""
    shelved_health: Health | None = None
    """The HP that they brought to a rule set without HP, kept for the next one that has them."""
    formerly: tuple[str, ...] = ()
    """The other ids that this creature has had."""
    moved_to: str | None = None
    """The id that the creature went on under, if it has left this one."""
    admitted_early: bool = False
    """An amended hit has brought them in, and their own admission is still to come."""
    temp_lots: tuple[TempLot, ...] = ()
    """The latest few, oldest first."""
    left_behind: bool = False
    """A foe from a fight that is over. See `play/aftermath.py`."""
    nurse: str | None = None
    """Whom the GM has chosen to nurse them, or `NOBODY`. None leaves it to `play/nurses.py`."""
    kit_spent: int = 0
    """All the uses that have ever been taken from the kit on their sheet. See `kits.py`."""
    strained_in: str = ""
    """The `Move.round` in which moving last put their injuries to the test."""

    @property
    def is_free(self) -> bool:
        """Whether they follow the clock."""
        return not (self.fights or self.absent or self.defeated)


@frozen
class Kind:
    """Stats that are set once for every creature of a kind."""

    id: str
    name: str
    stats: Mapping[str, int] = Factory(dict)


@frozen
class Riders:
    """What a hit brings besides its damage. See `play/riders.py`."""

    afflictions: tuple[str, ...] = ()
    lodges: str = ""
    """The object that stays in the wound, if any."""


@frozen
class Attack:
    """A weapon, spell or monster whose every hit has those riders."""

    id: str
    name: str
    riders: Riders


@frozen(slots=False)
class Combatant:
    id: str
    patient: str | None
    defeated: bool = False


@frozen(slots=False)
class Position:
    """Where a combat tracker stands. Round 0 is before the start; no `current` is before the first turn."""

    round: int
    current: str | None
    order: tuple[Combatant, ...]

    def index(self, combatant: str | None) -> int | None:
        """-1 for nobody's turn, None for someone who has left."""
        if combatant is None:
            return -1
        for index, member in enumerate(self.order):
            if member.id == combatant:
                return index
        return None

    def after_turns(self, turns: int) -> "Position":
        """So many turns on, or below 0, back. Before the first comes round 0."""
        size = len(self.order)
        turns_before = (self.round - 1) * size + (self.index(self.current) or 0) if self.round else -1
        rounds, index = divmod(turns_before + turns, size)
        return Position(rounds + 1, self.order[index].id if rounds >= 0 else None, self.order)

    @property
    def patients(self) -> list[str]:
        return list({member.patient: None for member in self.order if member.patient})

    @property
    def patient(self) -> str | None:
        """Whose turn it is."""
        for member in self.order:
            if member.id == self.current:
                return member.patient
        return None

    @property
    def above_current(self) -> list[str]:
        """The patients who come before the current combatant in the order."""
        above = self.order[: max(0, self.index(self.current) or 0)]
        return [member.patient for member in above if member.patient]

    @property
    def defeated(self) -> list[str]:
        """The patients all of whose combatants are marked defeated."""
        if not [member for member in self.order if member.defeated]:
            return []
        standing = {member.patient for member in self.order if not member.defeated}
        return [patient for patient in self.patients if patient not in standing]


@frozen(slots=False)
class Combat:
    """A fight: where its tracker stands, and what its turns have charged so far."""

    id: str
    hosted: bool
    """True where a tracker outside Suture owns the position, so that an undo cannot move it."""
    position: Position = Position(0, None, ())
    time: int = 0
    """What the clock would show if this were the only fight."""
    furthest_round: int = 0
    acting: str | None = None
    """The patient whose turn has started and not ended."""
    had_turn: tuple[str, ...] = ()
    """In the furthest round."""


@frozen
class Journey:
    """Where the party's latest travel left off."""

    ended: int
    """The time on the clock."""
    day: int = 0
    """How many seconds into a day on the road, which begins afoot and ends with the night."""
    left: int = 0
    """Seconds still to go, if it was cut short."""
    healed: bool = False
    """Whether the game system's HP for this day's night have been given."""
    conditions: Mapping[str, str] = Factory(dict)
    """Those of its nights' rests."""


@frozen(slots=False)
class Clock:
    now: int = 0
    live: tuple[str, ...] = ()
    """The fights that have had a turn since time was last skipped, the latest last."""
    ahead: tuple[str, ...] = ()
    """Those whom a rest of their own may have played beyond `now`."""
    owed: int = 0
    """Seconds by which the host's clock has jumped, and that the GM has neither played nor dropped."""
    host_advance: int = 0
    """Seconds that our own skips have added, and that the host's clock should follow."""
    journey: Journey | None = None


@frozen
class HostRules:
    """Which of the game system's own rules apply in place of the rule set's."""

    dying: bool = False
    """HP stops at 0, periodic loss with it, and what 0 HP means is not ours to say."""
    rest: bool = False
    """Days and nights neither restore nor cost HP. Everything else that they do goes on."""


AS_PRINTED = "as-printed"
"""The preset that leaves a rule set's tables as they are."""


@frozen
class CampaignRecord:
    ruleset: str
    house_rules: str = ""
    """The last good house rules from the shared file, as JSON."""
    host: HostRules = HostRules()
    preset: str = AS_PRINTED
    own_rules: str = ""
    """House rules for this campaign alone, as they were typed. They lie over all the others."""


Record = Patient | Kind | Attack | Combat | Clock | CampaignRecord
Images = Mapping[str, Record | None]
