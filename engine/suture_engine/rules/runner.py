"""A rule set applied to the patients in a working set.

A rule knows only its patient's state. `PatientReader` makes the views that it sees, and `RuleRunner` its
context. The runner also does what follows from it for everyone else: it stores the new state, spends
supplies, runs the effects on other patients, and ends the work of a healer who can no longer act.

Work is kept in the state of the patient who is being treated. A healer's `attending` only lists where to
look, and `RuleRunner.store` keeps it up to date.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from suture_engine.model.chart import Attendance, Claim, Health, Impairment, Vitality, sections_for_gm
from suture_engine.model.copying import evolve
from suture_engine.model.dice import Roller
from suture_engine.model.events import Event, because
from suture_engine.model.kits import ENDLESS, KIT, kit_left
from suture_engine.model.records import Patient
from suture_engine.model.working_set import WorkingSet

from .context import AnyContext, AnyView, Context, Rest, StatLayers, View
from .contract import AnyRuleSet
from .speed import squares_lost

Rule = Callable[[Any, AnyContext], Any]
DEAD = Vitality.DEAD
"""Looked up once, since every run of a rule asks about it several times."""


class PatientReader:
    """Looks at patients. Changes nothing."""

    def __init__(self, rules: AnyRuleSet, records: WorkingSet) -> None:
        self.rules, self.records = rules, records

    def view(self, patient: Patient, rest: Rest | None = None) -> AnyView:
        rules, (stats, layers) = self.rules, self._stats(patient)
        return View(
            patient.id,
            patient.name,
            patient.state,
            stats,
            layers,
            patient.sheet,
            rules.tables,
            rules.host,
            rest,
            patient.near,
            self._other,
            patient.party,
            bool(patient.fights),
        )

    def health(self, patient: Patient) -> Health | None:
        return self.rules.hit_points.read(patient.state) if self.rules.hit_points else None

    def shown_health(self, patient: Patient) -> Health | None:
        """Their HP, out of a maximum less whatever the rules have cut from it."""
        health, hit_points = self.health(patient), self.rules.hit_points
        if health and hit_points and hit_points.cut_maximum:
            return Health(health.hp, hit_points.cut_maximum(patient.state))
        return health

    def is_dead(self, patient: Patient) -> bool:
        return self.rules.vitality(patient.state) is DEAD

    def in_party(self, patient: Patient) -> bool:
        return self.view(patient).in_party

    def until_due(self, patient: Patient, rest: Rest | None = None) -> int | None:
        return None if self.is_dead(patient) else self.rules.until_due(self.view(patient, rest))

    def drain(self, patient: Patient) -> str | None:
        return None if self.is_dead(patient) else self.rules.drain(self.view(patient))

    def hindrance(self, patient: Patient, view: AnyView | None = None) -> str | None:
        """What keeps them from treating anyone. `view` is theirs, if it is at hand."""
        if self.is_dead(patient):
            return "dead"
        return self.rules.hindrance(view or self.view(patient)) or self.mark(patient)

    def mark(self, patient: Patient) -> str | None:
        """A hindrance that is on their token and not of our rules, so that only a person can end it."""
        if patient.defeated:
            return "marked defeated"
        status = patient.sheet and self.rules.read_sheet(tuple(patient.sheet.items())).unable
        return f"marked {status}" if status else None

    def lapsed_healers(self, patient: Patient) -> list[Patient]:
        """Those who have been marked since they began their work on this patient."""
        if not (works := self.attendance(patient)):
            return []
        healers = filter(None, map(self.records.find_patient, {work.healer: None for work in works}))
        return [each for each in healers if self.mark(each) and self.hindrance(each) != each.overruled]

    def impairment(self, patient: Patient) -> Impairment:
        view = self.view(patient)
        own = Impairment() if self.is_dead(patient) else self.rules.impairment(view)
        lost = squares_lost(view, own.speed_percent)
        return evolve(own, squares_lost=lost) if lost else own

    def attendance(self, patient: Patient | None) -> tuple[Attendance, ...]:
        works = tuple(self.rules.attendance(patient.state)) if patient else ()
        return () if patient and works and self.is_dead(patient) else works

    def work_of(self, healer: Patient) -> Iterator[tuple[str, Attendance]]:
        """All that they have going on, each with its patient."""
        for patient in healer.attending:
            for work in self.attendance(self.records.find_patient(patient)):
                if work.healer == healer.id:
                    yield patient, work

    def sheet_stats(self, patient: Patient) -> Mapping[str, int]:
        """What they would have if nothing were set for them or their kind, where that is not the default."""
        _, layers = self._stats(evolve(patient, stats={}, kind=None))
        return {stat: value for _, layer in layers for stat, value in layer.items()}

    def kit_item(self, patient: Patient) -> int | None:
        """The uses left in the kit on their sheet, if that is what they use. Uses set by hand go first."""
        if KIT not in patient.sheet or KIT not in self.rules.vocabulary.supplies:
            return None
        kind = self.records.find_kind(patient.kind)
        return None if patient.stats.get(KIT, kind and kind.stats.get(KIT)) else kit_left(patient)

    def _stats(self, patient: Patient) -> tuple[Mapping[str, int], StatLayers]:
        """Their own outrank their kind's, those their type's, those their sheet's, and those the defaults."""
        if not (patient.sheet or patient.kind):
            own, defaults = patient.stats, self.rules.default_stats
            return ({**defaults, **own}, ((patient.name, own),)) if own else (defaults, ())
        layers: StatLayers = ()
        kinds: tuple[str | None, ...] = (patient.kind,)
        if patient.sheet:
            reading = self.rules.read_sheet(tuple(patient.sheet.items()))
            layers, kinds = ((patient.name, reading.stats), *reading.inferred), (*reading.types, patient.kind)
        for each in kinds:
            if each and (kind := self.records.find_kind(each)):
                layers += ((kind.name, kind.stats),)
        if patient.stats:
            layers += ((patient.name, patient.stats),)
        if KIT in patient.sheet and (uses := self.kit_item(patient)) is not None:
            layers += ((patient.name, {KIT: uses}),)
        stats = self.rules.default_stats
        for _, layer in layers:
            stats = {**stats, **layer}
        return stats, layers

    def _other(self, patient: str) -> AnyView | None:
        record = self.records.find_patient(patient)
        return self.view(record) if record else None


class RuleRunner(PatientReader):
    """Runs rules on patients, and gathers the events of one command."""

    def __init__(self, rules: AnyRuleSet, records: WorkingSet, roller: Roller) -> None:
        self.rules, self.records, self.roller = rules, records, roller
        self.events: list[Event] = []
        self.in_skip = False
        self.interrupt: Callable[[str, Callable[[], None]], None] = lambda patient, work: work()
        """Wraps what one patient's rule does to another. A skip uses it to bring that other up to date."""
        self.watch: Callable[[PatientReader, Patient, int, bool], None] | None = None
        """Is shown each patient whom time has been played for: as they are, when, and whether resting."""

    def run(self, patient: str, rule: Rule, moment: str = "", rest: Rest | None = None) -> None:
        context = self.context(patient, moment, rest)
        self.commit(context, rule(context.state, context))

    def context(self, patient: str, moment: str = "", rest: Rest | None = None) -> AnyContext:
        rules, record = self.rules, self.records.patient(patient)
        stats, layers = self._stats(record)
        return Context(
            record.id,
            record.name,
            record.state,
            stats,
            layers,
            record.sheet,
            rules.tables,
            rules.host,
            rest,
            record.near,
            self._other,
            record.party,
            bool(record.fights),
            self.roller,
            moment,
            record.last_wound,
            self.in_skip,
        )

    def commit(self, context: AnyContext, state: object) -> None:
        """Stores the state that a rule returned, and applies all that its context gathered."""
        record = self.records.patient(context.id)
        if state is not record.state and (cause := self.rules.setback(record.state, state)):
            lengthy = [work for work in self.rules.attendance(state) if work.claim is Claim.WORKING]
            state = self.rules.end_work(state, lengthy, cause, context)
        if state is not record.state or context.last_wound != record.last_wound:
            self.store(evolve(record, state=state, last_wound=context.last_wound))
        self.events += context.events
        for spender, stat, amount in context.spending:
            self._spend(self.records.patient(spender), stat, amount)
        for index, (other, rule) in enumerate(context.effects):
            self._affect(other, rule, f"{context.moment}, effect {index} of {context.id}")
        healer = self.records.patient(context.id)
        if healer.attending or healer.overruled:
            self._stop_if_hindered(healer, context.moment)

    def _spend(self, spender: Patient, stat: str, amount: int) -> None:
        uses = self.kit_item(spender) if stat == KIT else None
        if uses is None:
            left = max(0, self.view(spender).stats[stat] - amount)
            self.store(evolve(spender, stats={**spender.stats, stat: left}))
        elif uses < ENDLESS:
            self.store(evolve(spender, kit_spent=spender.kit_spent + min(amount, uses)))

    def end_lapsed_work(self, patients: Iterable[str]) -> None:
        """Call before time passes for them. Until then a mark ends nothing, so a slip on the HUD is free."""
        for patient in filter(None, map(self.records.find_patient, patients)):
            for healer in self.lapsed_healers(patient):
                self._stop_if_hindered(healer, "")

    def _stop_if_hindered(self, healer: Patient, moment: str) -> None:
        """The GM's overruling covers one hindrance, for as long as it lasts."""
        hindrance = self.hindrance(healer)
        if hindrance == healer.overruled:
            return
        if healer.overruled:
            self.store(evolve(healer, overruled=None))
        if hindrance:
            self.stop_healer(healer, self.work_of(healer), f"is {hindrance}", moment)

    def stop_healer(
        self, healer: Patient, works: Iterable[tuple[str, Attendance]], cause: str, moment: str = ""
    ) -> None:
        """Ends work for a cause that lies with its healer, such as "is stunned".

        The cause is told as the healer's own event, since a patient's player may not be allowed to know it.
        """
        if works := list(works):
            reason = because("Treatment", f"{healer.name} {cause}.")
            self.events.append(Event(healer.id, "stops-treating", "Stops treating", reason, is_detail=True))
            self.end_work(works, "The healer has stopped.", moment)

    def end_work(self, works: Iterable[tuple[str, Attendance]], cause: str, moment: str = "") -> None:
        """Each work comes with its patient. `cause` names nobody, since not everyone may know who it is."""
        by_patient: dict[str, list[Attendance]] = {}
        for patient, work in works:
            by_patient.setdefault(patient, []).append(work)
        for patient, ended in by_patient.items():
            self._affect(patient, partial(self._end_work, ended, cause), moment)

    def _end_work(self, works: list[Attendance], cause: str, state: object, context: AnyContext) -> object:
        return self.rules.end_work(state, works, cause, context)

    def store(self, patient: Patient) -> None:
        """Also brings `attending` up to date for each healer who has begun or ended work on them."""
        stored = self.records.find_patient(patient.id)
        self.records.put_patient(patient)
        if stored and stored.state is patient.state:
            return
        before, after = self.attendance(stored), self.attendance(patient)
        if before == after:
            return
        at_work = {work.healer for work in after}
        for healer_id in sorted(at_work.union([work.healer for work in before])):
            healer = self.records.find_patient(healer_id)
            if healer and (healer_id in at_work) != (patient.id in healer.attending):
                others = tuple(other for other in healer.attending if other != patient.id)
                attending = (*others, patient.id) if healer_id in at_work else others
                self.records.put_patient(evolve(healer, attending=attending))

    def _affect(self, patient: str, rule: Rule, moment: str) -> None:
        if self.records.find_patient(patient):
            self.interrupt(patient, lambda: self.run(patient, rule, moment))


def trial_runner(reader: PatientReader, patient: Patient, roller: Roller) -> RuleRunner:
    """For trying the rules on that version of a patient. It plays on a copy of the records."""
    records = WorkingSet(reader.records.get)
    records.put_patient(patient)
    return RuleRunner(reader.rules, records, roller)


def findings_lost(reader: PatientReader, patient: Patient) -> list[str]:
    """What is on their chart, and would not be on that of a newcomer with the same HP."""
    rules, view = reader.rules, reader.view(patient)
    newcomer = view.with_state(rules.admit(reader.health(patient), rules.tables))
    kept = {each.in_words for section in rules.chart(newcomer, False).sections for each in section.findings}
    sections = sections_for_gm(rules.chart(view, False))
    return [e.in_words for section in sections for e in section.findings if e.in_words not in kept]
