"""A body under these rules. Whatever one blow leaves (bleed, marks, object) shares that blow's number."""

from attrs import evolve, frozen

from suture_engine.core import context

from .tables import Tables


@frozen
class Bleed:
    id: int
    rate: int
    source: str
    held_by: str | None = None
    seconds_held: int = 0
    clotted: bool = False
    tended_by: tuple[str, ...] = ()
    """Healers who have tried to stop it."""

    @property
    def is_open(self) -> bool:
        return self.held_by is None and not self.clotted


@frozen
class Wound:
    id: int
    part: str
    marks: int


@frozen
class Scar:
    id: int
    part: str


@frozen
class EmbeddedObject:
    id: int
    name: str
    removal_dl: int


@frozen
class Shock:
    diagnosed: bool = False
    successes: int = 0
    tried_this_round: bool = False
    eased_this_round: bool = False


@frozen
class Body:
    hp: int
    max_hp: int
    blood_loss: int = 0
    """The part of the missing HP that was bled. The rest is injury."""
    stun: int = 0
    stun_this_turn: int = 0
    prone: bool = False
    unconscious: bool = False
    shock: Shock | None = None
    """Present while dying."""
    stabilised: bool = False
    exhausted: bool = False
    dead: bool = False
    bleeds: tuple[Bleed, ...] = ()
    wounds: tuple[Wound, ...] = ()
    scars: tuple[Scar, ...] = ()
    embedded: tuple[EmbeddedObject, ...] = ()
    seconds_into_round: int = 0

    @property
    def injury(self) -> int:
        return max(0, self.max_hp - self.hp - self.blood_loss)

    @property
    def open_bleeds(self) -> tuple[Bleed, ...]:
        return () if self.dead else tuple(bleed for bleed in self.bleeds if bleed.is_open)

    @property
    def held_bleeds(self) -> tuple[Bleed, ...]:
        return () if self.dead else tuple(bleed for bleed in self.bleeds if bleed.held_by)

    @property
    def bleeding(self) -> int:
        return sum(bleed.rate for bleed in self.open_bleeds)

    @property
    def can_act(self) -> bool:
        return not (self.dead or self.unconscious)

    def bleed(self, number: int | None) -> Bleed | None:
        return next((bleed for bleed in self.bleeds if bleed.id == number), None)

    def with_bleed(self, bleed: Bleed) -> "Body":
        others = (other for other in self.bleeds if other.id != bleed.id)
        return evolve(self, bleeds=tuple(sorted((*others, bleed), key=lambda each: each.id)))


View = context.View[Body, Tables]
Context = context.Context[Body, Tables]
