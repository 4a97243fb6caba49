"""What is remembered of a patient."""

from attrs import frozen

from suture_engine.model.conditions import Condition
from suture_engine.rules import context, contract, evolve

from .tables import MORTAL, Source, Tables


@frozen(slots=False)
class Wound:
    id: int
    level: int
    stable: bool = False
    neglected: int = 0
    """Seconds since it reached this level or was last tested for worsening."""
    aided: bool = False
    tried_by: tuple[str, ...] = ()
    dies_in: int | None = None
    """Seconds. A Mortal wound's countdown."""
    catatonic: bool = False
    healing_dice: int = 0
    """Penalty dice on stabilising and healing, left by a disease."""
    held: int = 0
    """Tests for worsening that it has passed at this level."""
    nursed: bool = False
    """Whether a nurse has tried to stabilise it since its last test."""


@frozen
class Faint:
    wounds: tuple[int, ...]
    """Those that caused it. Empty where the GM did, and then it lasts until the GM ends it."""
    due_in: int
    tests: int = 0
    care: int = 0
    """Successes of the best medical attention so far."""


@frozen
class Aid:
    """First aid that has been rolled and is under way."""

    healer: str
    wound: int
    successes: int
    due_in: int


@frozen(slots=False)
class Affliction:
    id: str
    number: int
    """Names it in commands: its wound's number, unless it began without one or another had that first."""
    source: Source
    """A copy, since the GM may take the entry out of the tables."""
    wound: int | None
    """None until it makes one, since a gap in the wounds' numbers would give it away."""
    base: int
    due_in: int
    escalation: int = 0
    tests_left: int | None = None
    helped: int = 0
    escaped: bool = False
    begun: bool = False
    showing: bool = False
    """Whether it has done anything that players can see."""

    @property
    def target(self) -> int:
        return self.base + self.escalation

    @property
    def is_seen(self) -> bool:
        """Whether players know that something is there."""
        return self.showing or not self.source.is_secret


@frozen(slots=False)
class Recovery:
    """Natural healing of the worst wound, and with it all others."""

    level: int
    days: int | None = None
    """Simple healing's time, once rolled."""
    elapsed: int = 0
    nursed: int = 0
    """The part of `elapsed` spent with a healer."""
    tests: int | None = None
    """Detailed healing's number of tests, once rolled."""
    passed: int = 0
    period: int = 0
    """Seconds since detailed healing's last test."""
    period_nursed: int = 0
    attended: bool | None = None
    """How the healer's test for this period went."""


@frozen
class Regeneration:
    every: int
    ends_in: int | None


@frozen(slots=False)
class Body:
    wounds: tuple[Wound, ...] = ()
    afflictions: tuple[Affliction, ...] = ()
    faint: Faint | None = None
    aids: tuple[Aid, ...] = ()
    recovery: Recovery | None = None
    regeneration: Regeneration | None = None
    dead: bool = False

    def wound(self, id: int | None) -> Wound | None:
        return next((wound for wound in self.wounds if wound.id == id), None)

    def with_wound(self, new: Wound) -> "Body":
        if self.wound(new.id) is None:
            return evolve(self, wounds=(*self.wounds, new))
        return evolve(self, wounds=tuple(new if wound.id == new.id else wound for wound in self.wounds))

    def without_wounds(self, *ids: int) -> "Body":
        return evolve(self, wounds=tuple(wound for wound in self.wounds if wound.id not in ids))

    def with_affliction(self, new: Affliction) -> "Body":
        return evolve(self, afflictions=tuple(new if a.number == new.number else a for a in self.afflictions))

    def without_affliction(self, old: Affliction) -> "Body":
        return evolve(self, afflictions=tuple(a for a in self.afflictions if a.number != old.number))

    @property
    def worst(self) -> int | None:
        return max((wound.level for wound in self.wounds), default=None)

    @property
    def dies_in(self) -> int | None:
        return min((wound.dies_in for wound in self.wounds if wound.dies_in is not None), default=None)

    @property
    def catatonic(self) -> bool:
        return any(wound.catatonic for wound in self.wounds)

    @property
    def healing_dice(self) -> int:
        return max((wound.healing_dice for wound in self.wounds), default=0)

    @property
    def hindrance(self) -> str | None:
        if self.dead:
            return "dead"
        return "unconscious" if self.faint else "catatonic" if self.catatonic else None

    def imposed(self, view: "View") -> tuple[Condition, ...]:
        """The conditions of the afflictions that have begun to tell, less any to which they are immune."""
        brought = (each for a in self.afflictions if a.showing for each in a.source.conditions)
        return tuple(filter(view.can_be, dict.fromkeys(brought)))

    def bar_to_acting(self, view: "View") -> str | None:
        return self.hindrance or next((each.value for each in self.imposed(view) if each.stops_acting), None)


View = context.View[Body, Tables]
Context = context.Context[Body, Tables]
Care = contract.Care[Body, Tables]


def wound_name(level: int, tables: Tables) -> str:
    return f"{tables.levels[level].name} wound"


def is_unstable(wound: Wound, tables: Tables) -> bool:
    return not wound.stable and wound.level < MORTAL and tables.levels[wound.level].worsens_hours is not None


def seconds_to_live(turns: int, tables: Tables) -> int:
    """They get every one of those turns, and die as the next one starts."""
    return (turns + 1) * tables.house.round_seconds


def turns_to_live(seconds: int, tables: Tables) -> int:
    return max(0, seconds - 1) // tables.house.round_seconds
