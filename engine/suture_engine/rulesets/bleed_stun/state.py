"""A body under these rules. Whatever one blow leaves (bleed, marks, object) shares that blow's number."""

from collections.abc import Mapping
from enum import StrEnum
from operator import attrgetter

from attrs import Factory, frozen

from suture_engine.model.conditions import Condition
from suture_engine.rules import context, contract, evolve, label
from suture_engine.rules.periods import TimeSpent

from .tables import Ailment, Return, Row, Stage, Tables, title

_NUMBER = attrgetter("id")


class Flow(StrEnum):
    OPEN = "open"
    HELD = "held"
    CLOTTED = "clotted"
    STITCHED = "stitched"


@frozen(slots=False)
class Bleed:
    id: int
    rate: int
    source: str
    flow: Flow = Flow.OPEN
    seconds: int = 0
    """Seconds: while open, since its last tick. While held, since the pressure began."""
    held_by: str | None = None
    tended_by: tuple[str, ...] = ()
    """Healers who have tried to stop it, and are still at hand."""
    nursed_this_round: bool = False
    part: str | None = None
    rounds: int = 0
    """How many it has bled for since it last opened. Counted only where the tables limit them."""

    def become(self, flow: Flow, held_by: str | None = None) -> "Bleed":
        return Bleed(self.id, self.rate, self.source, flow, held_by=held_by, part=self.part)

    def named(self, body: "Body") -> str:
        """Such as "the bleed in the left leg". It goes by its number only where another could be meant."""
        twins = [each for each in body.bleeds if each.id != self.id and self.part in (None, each.part)]
        which = f"bleed {self.id}" if twins else "the bleed"
        return f"{which} in the {label(self.part)}" if self.part else which


@frozen(slots=False)
class Wound:
    id: int
    part: str
    marks: int
    seconds: int = 0
    """Spent on healing the next mark."""
    eased: bool = False
    tried_today: bool = False
    """Second aid has failed, and a nurse leaves it until morning."""


@frozen(slots=False)
class RolledWound:
    """From one of the GM's own tables."""

    id: int
    table: str
    """Its title."""
    roll: int
    row: Row
    seconds_left: int | None
    """None if it is permanent."""


@frozen
class Scar:
    id: int
    part: str


@frozen
class EmbeddedObject:
    id: int
    name: str
    removal_dl: int
    part: str | None = None


@frozen(slots=False)
class Shock:
    diagnosed: bool = False
    successes: int = 0
    tried_this_round: bool = False
    eased_this_round: bool = False
    missed_this_round: bool = False
    """A nurse has failed to recognise it, and looks again next round."""
    seconds: int = 0


class Task(StrEnum):
    STITCH = "stitching"
    FIRST_AID = "giving first aid"
    SECOND_AID = "giving second aid"


@frozen(slots=False)
class Work:
    """A treatment that has been rolled, and takes effect when its time is up."""

    task: Task
    healer: str
    seconds_left: int
    wound: int | None = None
    points: int = 0
    """The injury that first aid covers."""
    gain: int = 0
    """HP from first aid; for second aid, 1 if it succeeds."""
    mishap: bool = False
    begun_at_floor: bool = False
    """For first aid: whether they were at 0 HP when it began."""


@frozen(slots=False)
class Dressing:
    """HP from first aid, which arrive after a short rest."""

    gain: int
    seconds_rested: int = 0
    given_at_floor: bool = False
    """Whoever gave it at 0 HP took them to be alive. Any other waits while they may be dead."""


@frozen(slots=False)
class Day:
    """24 hours, which heal a little if no night's sleep ends in them. They start with the first HP lost."""

    seconds: int = 0
    slept: bool = False
    follows_sleepless: bool = False


@frozen(slots=False)
class Loss:
    """Missing HP that healing does not reach: Fatigue, or wasting from a disease."""

    points: int
    is_fatigue: bool
    returns: Return | None
    """None while its source is still at work."""
    source: str = ""
    seconds: int = 0


@frozen(slots=False)
class Illness:
    number: int
    """What `wound=N` names it by. Counted apart from wounds, where a gap would give an incubation away."""
    id: str
    ailment: Ailment
    """A copy, since the GM may take the entry out of the rules."""
    seconds_left: int
    stage: int = 0
    recoveries: int = 0
    in_remission: bool = False
    named: bool = False
    knocked_out: bool = False
    bleed: int | None = None
    conditions: tuple[str, ...] = ()
    """Those that the GM has ticked for the next roll only."""
    spent: TimeSpent = Factory(TimeSpent)
    """Since the last roll, by what bears on resistance."""

    @property
    def title(self) -> str:
        return title(self.id, self.ailment)

    @property
    def symptoms(self) -> tuple[Stage, ...]:
        if not self.stage or self.in_remission:
            return ()
        first = 1 if self.ailment.stacks else self.stage
        return tuple(self.ailment.stage(number) for number in range(first, self.stage + 1))


@frozen(slots=False)
class AfterEffect:
    source: str
    edge: Mapping[str, int]
    seconds_left: int


@frozen(slots=False)
class Body:
    hp: int
    max_hp: int
    blood_loss: int = 0
    losses: tuple[Loss, ...] = ()
    dressed: int = 0
    """The part of the injury that has had its first aid."""
    stun: int = 0
    stun_this_turn: int = 0
    stun_seconds: int = 0
    prone: bool = False
    downed: bool = False
    fainted: bool = False
    shock: Shock | None = None
    """Present while dying."""
    stabilised: bool = False
    exhausted: bool = False
    infected: bool = False
    dead: bool = False
    bleeds: tuple[Bleed, ...] = ()
    wounds: tuple[Wound, ...] = ()
    scars: tuple[Scar, ...] = ()
    embedded: tuple[EmbeddedObject, ...] = ()
    work: tuple[Work, ...] = ()
    dressings: tuple[Dressing, ...] = ()
    day: Day = Day()
    since_night: int | None = None
    """Seconds since a night's sleep last counted (see rules/nights.py)."""
    illnesses: tuple[Illness, ...] = ()
    after_effects: tuple[AfterEffect, ...] = ()
    counters: Mapping[str, int] = Factory(dict)
    rolled_wounds: tuple[RolledWound, ...] = ()

    @property
    def injury(self) -> int:
        """The missing HP that nothing else accounts for."""
        other = sum(loss.points for loss in self.losses) if self.losses else 0
        return max(0, self.max_hp - self.hp - self.blood_loss - other)

    @property
    def fatigue(self) -> int:
        return sum(loss.points for loss in self.losses if loss.is_fatigue) if self.losses else 0

    @property
    def bleeding(self) -> int:
        if self.dead or not self.bleeds:
            return 0
        return sum([bleed.rate for bleed in self.bleeds if bleed.flow is Flow.OPEN])

    @property
    def symptoms(self) -> tuple[Stage, ...]:
        return tuple(stage for each in self.illnesses for stage in each.symptoms) if self.illnesses else ()

    @property
    def wound_count(self) -> int:
        """Those from criticals, and those from the GM's own tables."""
        return len(self.wounds) + len(self.rolled_wounds)

    def imposed(self, view: "View") -> tuple[Condition, ...]:
        """The conditions that sickness and rolled wounds bring, but for those to which they are immune."""
        if not (self.illnesses or self.rolled_wounds):
            return ()
        sources: tuple[Stage | Row, ...] = (*self.symptoms, *(wound.row for wound in self.rolled_wounds))
        return tuple(
            dict.fromkeys(each for source in sources for each in source.conditions if view.can_be(each))
        )

    @property
    def unconscious(self) -> bool:
        return self.fainted or (bool(self.illnesses) and any(each.knocked_out for each in self.illnesses))

    @property
    def can_act(self) -> bool:
        return not (self.dead or self.unconscious)

    def bleeds_that_are(self, *flows: Flow) -> tuple[Bleed, ...]:
        if self.dead or not self.bleeds:
            return ()
        return tuple([bleed for bleed in self.bleeds if bleed.flow in flows])

    def bleed(self, number: int | None) -> Bleed | None:
        for bleed in self.bleeds:
            if bleed.id == number:
                return bleed
        return None

    def wound(self, number: int | None) -> Wound | None:
        return next((wound for wound in self.wounds if wound.id == number), None)

    def with_bleed(self, bleed: Bleed) -> "Body":
        others = [other for other in self.bleeds if other.id != bleed.id]
        return evolve(self, bleeds=tuple(sorted((*others, bleed), key=_NUMBER)))

    def with_wound(self, wound: Wound) -> "Body":
        others = (other for other in self.wounds if other.id != wound.id)
        return evolve(self, wounds=tuple(sorted((*others, wound), key=lambda each: each.id)))

    def with_illness(self, illness: Illness) -> "Body":
        others = (other for other in self.illnesses if other.id != illness.id)
        return evolve(self, illnesses=tuple(sorted((*others, illness), key=lambda each: each.number)))


View = context.View[Body, Tables]
Context = context.Context[Body, Tables]
Care = contract.Care[Body, Tables]
