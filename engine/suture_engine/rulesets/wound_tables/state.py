"""What is remembered of a creature."""

from collections.abc import Mapping

from attrs import Factory, frozen

from suture_engine.rules import context, contract, evolve

from .tables import Row, Tables

ACTION_LOST = "action-lost"
PRONE = "prone"
UNCONSCIOUS = "unconscious"


@frozen(slots=False)
class Wound:
    id: int
    damage_type: str
    """The id of its table, which may also be one of the GM's own."""
    roll: int
    row: Row
    """Its own copy, with pools by name, so that editing the tables leaves it as it was."""
    variant: str | None = None
    bound: bool = False
    staunched: bool = False
    rolled: str | None = None
    """The condition that the start of the last turn brought."""
    gripped: bool = False
    """Whether the conditions of its save cycle hold now."""
    discharges_left: int = 0
    seconds_bled: int = 0
    seconds_into_round: int = 0

    @property
    def name(self) -> str:
        return f"{self.row.name} ({self.variant})" if self.variant else self.row.name

    @property
    def mends(self) -> bool:
        """Whether sleep does it any good. Of a permanent wound, it closes only the bleed."""
        return not self.row.permanent or self.row.bleed > 0

    @property
    def bleeding(self) -> int:
        return 0 if self.bound else self.row.bleed

    @property
    def conditions(self) -> tuple[str, ...]:
        cycle = self.row.cycle.conditions if self.row.cycle and self.gripped else ()
        return (*self.row.conditions, *cycle, *filter(None, [self.rolled]))


@frozen
class LostPart:
    id: int
    name: str


@frozen(slots=False)
class Body:
    hp: int
    max_hp: int
    """The sheet's, before any wound's cut."""
    dead: bool = False
    wounds: tuple[Wound, ...] = ()
    spent: Mapping[str, int] = Factory(dict)
    """How far each pool is below its stat."""
    marks: tuple[str, ...] = ()
    """Conditions that hang on no wound, and last until they are lifted. The name is a stored one."""
    lost_parts: tuple[LostPart, ...] = ()
    mend_first: int | None = None
    seconds_until_mendable: int = 0
    """Until a whole night can have followed the latest wound."""
    since_night: int | None = None
    """Seconds since a night's sleep last counted (see rules/nights.py)."""
    seconds_unconscious: int = 0

    @property
    def open_bleeds(self) -> tuple[Wound, ...]:
        return tuple(wound for wound in self.wounds if wound.bleeding)

    @property
    def bleeding(self) -> int:
        return sum(wound.bleeding for wound in self.wounds)

    @property
    def conditions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*(c for wound in self.wounds for c in wound.conditions), *self.marks)))

    def wound(self, number: int | None) -> Wound:
        return next(wound for wound in self.wounds if wound.id == number)

    def with_wound(self, changed: Wound) -> "Body":
        return evolve(self, wounds=tuple(changed if w.id == changed.id else w for w in self.wounds))

    def without_wound(self, number: int) -> "Body":
        first = None if self.mend_first == number else self.mend_first
        return evolve(self, wounds=tuple(w for w in self.wounds if w.id != number), mend_first=first)

    def with_condition(self, condition: str) -> "Body":
        return self if condition in self.marks else evolve(self, marks=(*self.marks, condition))


View = context.View[Body, Tables]
Context = context.Context[Body, Tables]
Care = contract.Care[Body, Tables]
