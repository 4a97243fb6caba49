"""What a rule set provides: tables, and plain functions from a state to the next."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Generic

from attrs import frozen

from .chart import Chart, Health, Offer, Status, Vitality
from .context import Context, S, T, View
from .vocabulary import Vocabulary


@frozen
class Blow:
    amount: int
    damage_type: str | None
    options: Mapping[str, str]
    hp_taken: bool = False
    """True when the type of an earlier hit arrives: only what follows from the type is left to apply."""


@frozen
class Healing:
    amount: int
    options: Mapping[str, str]


@frozen
class Care(Generic[S, T]):
    """Who treats, and any results that were rolled at the table."""

    healer: View[S, T]
    assistant: View[S, T] | None = None
    total: int | None = None
    assistant_total: int | None = None


@frozen
class Treatment(Generic[S, T]):
    offers: Callable[[View[S, T], Care[S, T]], Iterable[Offer]]
    """Oldest wound first. Buttons and refusals both come from here, so they cannot disagree."""
    perform: Callable[[S, Offer, Care[S, T], Context[S, T]], S]
    needless: str
    """Follows the patient's name in the refusal when nothing is offered."""


@frozen
class HitPoints(Generic[S, T]):
    """Only for rule sets that count HP. Without it a sheet's bar is neither read nor written."""

    read: Callable[[S], Health]
    correct: Callable[[S, Health, Context[S, T]], S]
    type_matters: Callable[[View[S, T], int], bool]
    """Whether knowing the type of so much damage could change anything."""


@frozen(kw_only=True)
class RuleSet(Generic[S, T]):
    id: str
    title: str
    state_type: type[S]
    tables: T
    make_vocabulary: Callable[[T], Vocabulary]
    hit_points: HitPoints[S, T] | None

    admit: Callable[[Health | None, T], S]
    reassess: Callable[[S, Context[S, T]], S]
    """Bring a state in line with its stats, without rolling: on admission and after an edit."""
    hit: Callable[[S, Blow, Context[S, T]], S]
    heal: Callable[[S, Healing, Context[S, T]], S]
    treatments: Mapping[str, Treatment[S, T]]
    actions: Mapping[str, Callable[[S, int | None, Context[S, T]], S]]

    start_turn: Callable[[S, Context[S, T]], S]
    end_turn: Callable[[S, Context[S, T]], S]
    until_due: Callable[[View[S, T]], int | None]
    """Seconds, at least 1, until time next does something that matters; None if it does nothing."""
    pass_time: Callable[[S, int, Context[S, T]], S]
    """Outside combat. Never given more seconds than `until_due` allowed."""

    vitality: Callable[[S], Vitality]
    statuses: Callable[[View[S, T]], tuple[Status, ...]]
    chart: Callable[[View[S, T], bool], Chart]
    """The flag says that it is the patient's turn."""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.make_vocabulary(self.tables)


AnyRuleSet = RuleSet[Any, Any]
