"""What a rule set provides: tables, and plain functions from a state to the next.

The core sees to the dead: it offers them no treatment, healing or exposure, and gives them no turn or time.
Only hits, corrections and actions reach a rule set for someone dead.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, Generic

from attrs import Factory, evolve, frozen

from suture_engine.model.chart import Attendance, Chart, Health, Impairment, Offer, Status, Vitality
from suture_engine.model.records import HostRules
from suture_engine.model.vocabulary import CORE_STATS, Vocabulary

from .context import Context, S, T, View
from .tables import Mistake


@frozen
class Blow:
    amount: int
    damage_type: str | None
    options: Mapping[str, str] = Factory(dict)
    hp_taken: bool = False
    """True when the type of an earlier hit arrives: only what follows from the type is left to apply."""
    absorbed: int = 0
    """What temporary HP took of the same blow, beyond `amount`."""


@frozen
class Healing:
    amount: int
    options: Mapping[str, str]


@frozen
class Exposure:
    affliction: str
    options: Mapping[str, str]


@frozen
class ActionInput:
    """An action's particulars."""

    wound: int | None
    options: Mapping[str, str]


@frozen(slots=False)
class Care(Generic[S, T]):
    """Who treats, and any results that were rolled at the table."""

    healer: View[S, T]
    assistant: View[S, T] | None = None
    total: int | None = None
    assistant_total: int | None = None
    options: Mapping[str, str] = Factory(dict)
    """Empty while offers are only being listed."""
    in_combat: bool = False
    """Whether the patient is in a combat that has started and not ended."""


@frozen
class Treatment(Generic[S, T]):
    offers: Callable[[View[S, T], Care[S, T]], Iterable[Offer]]
    """Oldest wound first. Buttons and refusals both come from here, so they cannot disagree."""
    perform: Callable[[S, Offer, Care[S, T], Context[S, T]], S]
    needless: str
    """Follows the patient's name in the refusal when nothing is offered."""
    bar: Callable[[View[S, T], View[S, T]], str | None] = lambda healer, patient: None
    """Why a healer who can otherwise act is barred from this, in a sentence. The GM may overrule it."""
    needs_no_healer: bool = False
    """If so, a patient who is named as their own healer gets it from elsewhere, and need not be able."""


@frozen
class HitPoints(Generic[S, T]):
    """Only for rule sets that count HP. Without it a sheet's bar is neither read nor written.

    A sheet's own drop arrives as a hit with no type, which must take exactly its amount, even from the dead.
    """

    read: Callable[[S], Health]
    """With the sheet's maximum, whatever the rules have cut from it."""
    correct: Callable[[S, Health, Context[S, T]], S]
    """Must store both numbers as they are. Raising HP above the point of death lifts a death."""
    type_matters: Callable[[View[S, T], int], bool] = lambda view, amount: False
    """Whether knowing the type of so much damage could change anything."""
    effective_parts: Callable[[Mapping[str, int], int, T], Mapping[str, int]] = lambda parts, whole, _: parts
    """From a blow's damage by type, largest first, and its whole: the amounts and types that have effects."""
    lose: Callable[[S, Health, Context[S, T]], S] | None = None
    """In place of `correct` for a loss that is no hit, where it does more than a typed number would."""
    cut_maximum: Callable[[S], int] | None = None
    """The maximum to show, where the rules can cut it."""
    with_losses_of: Callable[[S, S], S] = lambda state, other: state
    """The first state with the second's account of why HP are missing, which stays with those HP."""


@frozen(kw_only=True)
class RuleSet(Generic[S, T]):
    id: str
    title: str
    summary: str
    """One line, for a GM who is choosing."""
    state_type: type[S]
    tables: T
    check_tables: Callable[[T], Iterable[Mistake]] = lambda tables: ()
    """Mistakes that no single value shows, such as a name that refers to nothing."""
    make_vocabulary: Callable[[T, HostRules], Vocabulary]
    hit_points: HitPoints[S, T] | None
    host: HostRules = HostRules()
    """Set by the campaign."""

    admit: Callable[[Health | None, T], S]
    reassess: Callable[[S, Context[S, T]], S]
    """Bring a state in line with its stats and tables, without rolling: on admission and after an edit."""
    hit: Callable[[S, Blow, Context[S, T]], S]
    heal: Callable[[S, Healing, Context[S, T]], S]
    expose: Callable[[S, Exposure, Context[S, T]], S] | None = None
    treatments: Mapping[str, Treatment[S, T]]
    actions: Mapping[str, Callable[[S, ActionInput, Context[S, T]], S]]

    start_turn: Callable[[S, Context[S, T]], S]
    """Also moves every timer on by one round."""
    end_turn: Callable[[S, Context[S, T]], S] = lambda state, context: state
    end_round: Callable[[S, Context[S, T]], S] | None = None
    until_due: Callable[[View[S, T]], int | None]
    """Seconds, at least 1, until time next does something that matters; None if it changes nothing."""
    until_hp_change: Callable[[View[S, T]], int | None] = lambda view: None
    """Where `until_due` takes several changes of HP as one step: seconds to the first, drains aside."""
    pass_time: Callable[[S, int, Context[S, T]], S]
    """Outside combat. Never given more seconds than `until_due` allowed, and rolls only when given all."""

    vitality: Callable[[S], Vitality]
    drain: Callable[[View[S, T]], str | None]
    """An open bleed or the like, which makes time dangerous, in a few words: "Bleeding 2 a round"."""
    is_fit: Callable[[View[S, T]], bool]
    """Whether rest has nothing left to mend."""
    hindrance: Callable[[View[S, T]], str | None]
    """Why they cannot act, such as "unconscious". They then treat, assist and nurse nobody."""
    attendance: Callable[[S], Iterable[Attendance]] = lambda state: ()
    end_work: Callable[[S, Collection[Attendance], str, Context[S, T]], S] = lambda state, *_: state
    """Ends those of the patient's `attendance`, for the cause in that sentence."""
    setback: Callable[[S, S], str | None] = lambda before, after: None
    """What in a change of state breaks off work that takes minutes, in a sentence. A hit always does."""
    reach: Callable[[View[S, T]], int] = lambda view: 0
    """Within how many metres the rules need to know who is `near`."""
    impairment: Callable[[View[S, T]], Impairment] = lambda view: Impairment()
    statuses: Callable[[View[S, T]], tuple[Status, ...]]
    chart: Callable[[View[S, T], bool], Chart]
    """The flag says that it is the patient's turn."""

    @property
    def package(self) -> str:
        """Where its tables.toml and glossary.toml are."""
        return type(self.tables).__module__.rpartition(".")[0]

    @cached_property
    def default_stats(self) -> dict[str, int]:
        return {stat.id: stat.default for stat in self.vocabulary.stats}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        own = self.make_vocabulary(self.tables, self.host)
        return evolve(own, stats=(*own.stats, *CORE_STATS))


AnyRuleSet = RuleSet[Any, Any]
