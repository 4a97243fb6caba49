"""The contract between the core and a rule set. docs/writing-a-rule-set.md walks through an example.

A rule set is a folder whose `__init__.py` exports `RULES`, a `RuleSet`. It has three parts:

- A *state* (`S`), the frozen record of one patient. The core stores it and never looks inside.
- *Tables* (`T`), every number, read from its `tables.toml`. A GM's house rules may replace any of them.
- Plain functions. A *rule* takes a state and a `Context`, through which it rolls dice and tells events, and
  returns the next state. A *question* takes a `View` and changes nothing.

A rule may be run again with the same dice, for undo and for odds, so it must depend on its arguments alone.
To refuse a command it raises `Refused`, and nothing changes.

The core sees to the dead: it offers them no treatment, healing or exposure, and gives them no turn or time.
Only hits, corrections and actions reach a rule set for someone dead.
"""

import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from types import ModuleType
from typing import Any, Generic, TypeVar

from attrs import Factory, evolve, field, frozen

from suture_engine.model.chart import Attendance, Button, Chart, Health, Impairment, Offer, Status, Vitality
from suture_engine.model.looks import COMMON_LOOKS, Look
from suture_engine.model.names import normalise
from suture_engine.model.records import HostRules
from suture_engine.model.traits import OBJECT, Grounds, SheetReading, infer, types_in, unable_in
from suture_engine.model.vocabulary import CORE_STATS, NOT_A_CREATURE, Field, FieldValues, Vocabulary

from . import hit_points as hp
from .context import Context, S, T, View
from .gauges import Gauge
from .joining import Joining
from .tables import Mistake
from .triage import Triage


@frozen
class Blow:
    """What `hit` is given. `options` are the values of the vocabulary's `hit_fields`."""

    amount: int
    damage_type: str | None
    options: FieldValues = Factory(dict)
    hp_taken: bool = False
    """True when the type of an earlier hit arrives: only what follows from the type is left to apply."""
    absorbed: int = 0
    """What temporary HP took of the same blow, beyond `amount`."""


@frozen
class Healing:
    """What `heal` is given. `options` are the values of the vocabulary's `heal_fields`."""

    amount: int
    options: FieldValues


@frozen
class Exposure:
    """What `expose` is given: the id of one of the vocabulary's `afflictions`, and its `expose_fields`."""

    affliction: str
    options: FieldValues


@frozen
class ActionInput:
    """What an action is given: the number of the finding that it is for, if any, and its fields' values."""

    wound: int | None
    options: FieldValues


Perform = Callable[[S, ActionInput, Context[S, T]], S]
Fields = Sequence[Field] | Callable[[T, HostRules], Sequence[Field]]
"""A list of fields or, where they depend on the tables or the host, a function that makes it."""


@frozen
class Action(Generic[S, T]):
    """Something done to a patient with no healer: a button on the chart, and `do NAME ID` as a command."""

    id: str
    label: str
    perform: Perform[S, T]
    fields: Fields[T] = ()

    @classmethod
    def declare(
        cls, id: str, label: str, fields: Fields[T] = ()
    ) -> "Callable[[Perform[S, T]], Action[S, T]]":
        """A decorator that makes an action of the function that performs it."""
        return lambda perform: cls(id, label, perform, fields)

    def __call__(self, state: S, order: ActionInput, ctx: Context[S, T]) -> S:
        return self.perform(state, order, ctx)

    def button(self, wound: int | None = None, values: Mapping[str, object] = {}, label: str = "") -> Button:
        """For the chart. `values` fill in its fields, and a `label` replaces the action's own."""
        return Button(self.id, label or self.label, wound, {name: str(values[name]) for name in values})

    def fields_under(self, tables: T, host: HostRules) -> tuple[Field, ...]:
        return tuple(self.fields(tables, host) if callable(self.fields) else self.fields)


@frozen(slots=False)
class Care(Generic[S, T]):
    """What a treatment is given: who treats, and any results that people rolled with their own dice."""

    healer: View[S, T]
    assistant: View[S, T] | None = None
    total: int | None = None
    assistant_total: int | None = None
    options: FieldValues = Factory(dict)
    """The values of the treatment's fields. Empty while offers are only being listed."""
    in_combat: bool = False
    """Whether the patient is in a combat that has started and not ended."""


@frozen
class Treatment(Generic[S, T]):
    """Something that a healer does for a patient: a button on the token, and `treat NAME ID`."""

    id: str
    offers: Callable[[View[S, T], Care[S, T]], Iterable[Offer]]
    """The ways to give it now, oldest wound first. Buttons and refusals both come from here."""
    perform: Callable[[S, Offer, Care[S, T], Context[S, T]], S]
    """Carries out one of those offers."""
    needless: str
    """The refusal when nothing is offered, after the patient's name: "has no open bleed"."""
    bar: Callable[[View[S, T], View[S, T]], str | None] = lambda healer, patient: None
    """Why a healer who can otherwise act is barred from this, in a sentence. The GM may overrule it."""
    needs_no_healer: bool = False
    """If so, a patient who is named as their own healer gets it from elsewhere, and need not be able."""
    fields: tuple[Field, ...] = ()


Declared = TypeVar("Declared", Action[Any, Any], Treatment[Any, Any])


def by_id(*declared: Declared) -> dict[str, Declared]:
    """For a rule set's `treatments` or `actions`."""
    return {each.id: each for each in declared}


def actions_in(module: ModuleType) -> dict[str, Action[Any, Any]]:
    """Every action that a module declares, by id, in the order written."""
    return by_id(*(each for each in vars(module).values() if isinstance(each, Action)))


@frozen
class HitPoints(Generic[S, T]):
    """How a rule set's HP meet a sheet's. Without it a sheet's bar is neither read nor written.

    A sheet's own drop arrives as a hit with no type, which must take exactly its amount, even from the dead.
    """

    correct: Callable[[S, Health, Context[S, T]], S]
    """Stores typed numbers as they are. Raising HP above the point of death lifts a death."""
    read: Callable[[Any], Health] = hp.health_of
    """A state's HP, with the sheet's maximum, whatever the rules have cut from it."""
    type_matters: Callable[[View[S, T], int], bool] = lambda view, amount: True
    """Whether the type of so much damage could change anything. If so, the GM is asked which it was."""
    effective_parts: Callable[[Mapping[str, int], int, T], Mapping[str, int]] = lambda parts, whole, _: parts
    """From a blow's damage by type, largest first, and its whole: the amounts and types that have effects."""
    lose: Callable[[S, Health, Context[S, T]], S] | None = None
    """Takes a loss that is no hit, where that does more than `correct` would."""
    cut_maximum: Callable[[S], int] | None = None
    """The maximum to show, where the rules can cut it."""
    with_losses_of: Callable[[S, S], S] = lambda state, other: state
    """The first state with the second's account of why HP are missing, for a change of form."""


@frozen
class Preset:
    """House rules that ship with a rule set. Their values are in its folder, in presets/ID.toml."""

    id: str
    title: str
    summary: str
    """One line, for a GM who is choosing."""
    default_in: tuple[str, ...] = ()
    """Foundry's ids of the game systems in which a new campaign starts on it."""

    @property
    def label(self) -> str:
        return f"{self.title} (Suture's own preset)"


@frozen
class Preview(Generic[S, T]):
    """How set-up compares the presets: it deals each of `blows` to an unhurt copy of each party member."""

    blows: Mapping[str, Blow]
    """By what the GM reads, such as "A fireball"."""
    outcome: Callable[[View[S, T]], str]
    """What a blow has done to someone besides taking HP, in a few words. Empty for nothing."""


def _with_common_looks(own: Mapping[str, Look]) -> Mapping[str, Look]:
    return {**COMMON_LOOKS, **own}


@frozen
class Example(Generic[S, T]):
    """How the practice table shows the rules: it deals a blow to a patient, and a healer sees to them."""

    blow: Callable[[View[S, T]], Blow] = lambda view: Blow(5, None)
    """For someone unhurt. It should call for treatment, and seldom kill."""
    healer: Mapping[str, int] = Factory(dict)
    """The stats of a capable healer, with any supplies."""
    patient: Mapping[str, int] = Factory(dict)


@frozen(kw_only=True)
class RuleSet(Generic[S, T]):
    """A whole set of injury rules. Whatever has a default may be left out.

    The defaults suit a state with `hp`, `max_hp` and `dead`, and tables with `house.default_hp` and
    `house.round_seconds`. A rule set with no HP gives its own `admit` and `vitality`.
    """

    # What it is.
    title: str
    summary: str
    """One line, for a GM who is choosing."""
    state_type: type[S]
    tables: T
    id: str = field()
    """What `rules ID` takes, and campaigns store. Left out, it is its folder's name, with hyphens."""
    check_tables: Callable[[T], Iterable[Mistake]] = lambda tables: ()
    """Finds the mistakes in house rules that no single value shows, such as a name that refers to nothing."""
    make_vocabulary: Callable[[T, HostRules], Vocabulary]
    grounds: Callable[[T], Grounds] = lambda tables: {}
    """For each flag, the traits on a sheet that set it. See `model/traits.py`."""
    hit_points: HitPoints[S, T] | None
    host: HostRules = HostRules()
    """Which of the game system's own rules apply. The campaign sets it."""
    suits: tuple[str, ...] = ()
    """Foundry's ids of the game systems for which set-up recommends it."""
    presets: tuple[Preset, ...] = ()
    preview: Preview[S, T] | None = None
    example: Example[S, T] = Factory(Example)
    preset: Preset | None = None
    """The one that has been laid over its tables. The campaign sets it."""

    # Commands.
    admit: Callable[[Health | None, T], S] = field()
    """A new patient's state, from the HP that they come with, if any."""
    reassess: Callable[[S, Context[S, T]], S] = lambda state, context: state
    """Brings a state in line with its stats and tables, without rolling: on admission and after an edit."""
    hit: Callable[[S, Blow, Context[S, T]], S]
    heal: Callable[[S, Healing, Context[S, T]], S]
    expose: Callable[[S, Exposure, Context[S, T]], S] | None = None
    treatments: Mapping[str, Treatment[S, T]] = Factory(dict)
    triage: Triage[S, T] = Factory(Triage)
    """Which treatments a healer gives when left to choose. Without it, patching up does nothing."""
    actions: Mapping[str, Action[S, T]] = Factory(dict)
    join_charts: Callable[[S, Joining[S], View[S, T]], S] | None = None
    """Adds another chart's injuries to a state, and leaves its HP alone. Without it, the other is lost."""

    # Time. Outside combat the core asks `until_due`, passes at most that much, and asks again.
    until_due: Callable[[View[S, T]], int | None] = lambda view: None
    """Seconds, at least 1, until time next does something that matters; None if it changes nothing."""
    pass_time: Callable[[S, int, Context[S, T]], S] = lambda state, seconds, context: state
    """Given all the seconds that `until_due` named, it does what is due. Otherwise it only moves timers."""
    until_hp_change: Callable[[View[S, T]], int | None] = lambda view: None
    """Where `until_due` takes several changes of HP as one: seconds to the first, drains aside."""
    start_turn: Callable[[S, Context[S, T]], S] = field()
    """Plays the patient's share of a combat round, timers included. By default a round of `pass_time`."""
    end_turn: Callable[[S, Context[S, T]], S] = lambda state, context: state
    end_round: Callable[[S, Context[S, T]], S] | None = None
    forget_timers: Callable[[S, int, T], S] = lambda state, *_: state
    """Zeroes timers that cannot matter within so many seconds. The odds then have fewer states to follow."""

    # Questions.
    vitality: Callable[[Any], Vitality] = hp.vitality
    """Whether a state is up, down or dead."""
    drain: Callable[[View[S, T]], str | None] = lambda view: None
    """An open bleed or the like, which makes time dangerous, in a few words: "Bleeding 2 a round"."""
    is_fit: Callable[[View[S, T]], bool] = lambda view: True
    """Whether rest has nothing left to mend."""
    showing: Callable[[S], Iterable[str]] = lambda state: ()
    """The ids of their afflictions that have shown symptoms. A journey pauses at each new one."""
    hindrance: Callable[[View[S, T]], str | None] = lambda view: None
    """Why they cannot act, such as "unconscious". They then treat, assist and nurse nobody."""
    reach: Callable[[View[S, T]], int] = lambda view: 0
    """Within how many metres the rules need to know who is `near`."""

    # A healer's work that goes on after the treatment's roll.
    attendance: Callable[[S], Iterable[Attendance]] = lambda state: ()
    """Who is at work on the patient."""
    end_work: Callable[[S, Collection[Attendance], str, Context[S, T]], S] = lambda state, *_: state
    """Ends those of the patient's `attendance`, for the cause in that sentence."""
    setback: Callable[[S, S], str | None] = lambda before, after: None
    """What in a change of state breaks off work that takes minutes, in a sentence. A hit always does."""

    # A token that is moved.
    minds_moving: Callable[[View[S, T]], bool] = lambda view: False
    """Whether they, and any healer who is `HOLDING` on to them, have a reason to keep still."""
    strain: Callable[[S, Context[S, T]], S] = lambda state, context: state
    """What a round of moving does to someone who minds it. Only what it tells the table gets a card."""

    # What people see. A `bool` says that it is the patient's turn.
    statuses: Callable[[View[S, T]], tuple[Status, ...]]
    amounts: Callable[[View[S, T]], Mapping[str, int]] = lambda view: {}
    """The number on a status's icon, by its id: `{"bleeding": 2}`. 0 shows none."""
    chart: Callable[[View[S, T], bool], Chart]
    facts: Callable[[View[S, T], bool], Mapping[str, object]] = lambda view, acting: {}
    """The chart as plain values, for `show` and the library."""
    impairment: Callable[[View[S, T]], Impairment] = lambda view: Impairment()
    """The penalties that a game system can apply by itself."""
    looks: Mapping[str, Look] = field(factory=dict, converter=_with_common_looks)
    """By an event's kind, its icon in chat and whether it is a big moment. These add to the common ones."""
    gauges: tuple[Gauge[S, T], ...] = ()
    """Numbers that can be written to the sheets of other game systems."""
    as_known: Callable[[S], S] | None = None
    """A state in which nothing that its player does not know of will happen. Their prognosis, and their
    timeline of a rest, come from it. Left out, they get neither, so that no secret is given away."""
    reminders: Collection[str] = ()
    """The kinds of event in a turn that only repeat a finding. A prognosis leaves them out."""

    @id.default
    def _folder_name(self) -> str:
        return normalise(self.package.rpartition(".")[2])

    @admit.default
    def _admit_with_hp(self) -> Callable[[Health | None, Any], S]:
        make: Callable[..., S] = self.state_type
        return lambda health, tables: make(*hp.starting_hp(health, tables.house.default_hp))

    @start_turn.default
    def _pass_a_round(self) -> Callable[[S, Context[S, Any]], S]:
        def start_turn(state: S, ctx: Context[S, Any]) -> S:
            left = ctx.tables.house.round_seconds
            while left and self.vitality(state) is not Vitality.DEAD:
                due = self.until_due(ctx.with_state(state))
                if not due:
                    break
                state = self.pass_time(state, min(left, due), ctx)
                left -= min(left, due)
            return state

        return start_turn

    @property
    def package(self) -> str:
        """Where its tables.toml and glossary.toml are."""
        return sys.modules[type(self.tables).__module__].__package__ or ""

    @cached_property
    def read_sheet(self) -> Callable[[tuple[tuple[str, int], ...]], SheetReading]:
        """Remembered, since every look at a patient with a sheet needs it."""
        grounds = {NOT_A_CREATURE.id: (OBJECT,), **self.grounds(self.tables)}

        @lru_cache(maxsize=1024)
        def read(entries: tuple[tuple[str, int], ...]) -> SheetReading:
            sheet = dict(entries)
            inferred = tuple((why, {flag: 1}) for flag, why in infer(grounds, sheet).items())
            return SheetReading(
                self.vocabulary.read_sheet(entries), inferred, types_in(sheet), unable_in(sheet)
            )

        return read

    @cached_property
    def default_stats(self) -> dict[str, int]:
        return {stat.id: stat.default for stat in self.vocabulary.stats}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Its own words, with the core's stats and the fields of its treatments and actions."""
        own = self.make_vocabulary(self.tables, self.host)
        return evolve(
            own,
            stats=(*own.stats, *CORE_STATS),
            treatment_fields={id: each.fields for id, each in self.treatments.items() if each.fields},
            action_fields={
                id: each.fields_under(self.tables, self.host)
                for id, each in self.actions.items()
                if each.fields
            },
        )


AnyRuleSet = RuleSet[Any, Any]
