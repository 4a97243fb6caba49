"""A rule set applied to the patients in a ledger."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from .context import Context, View
from .dice import Roller
from .events import Event
from .ledger import Ledger
from .records import Patient, patient_key
from .ruleset import AnyRuleSet

AnyView = View[Any, Any]
AnyContext = Context[Any, Any]


class Ward:
    """Looks at patients. Changes nothing."""

    def __init__(self, rules: AnyRuleSet, ledger: Ledger) -> None:
        self.rules = rules
        self.ledger = ledger

    def view(self, patient: Patient) -> AnyView:
        return View(**self._seen(patient))

    def _seen(self, patient: Patient) -> dict[str, Any]:
        defaults = {stat.id: stat.default for stat in self.rules.vocabulary.stats}
        return {
            "id": patient.id,
            "name": patient.name,
            "state": patient.state,
            "stats": {**defaults, **patient.stats},
            "tables": self.rules.tables,
            "other": self._other,
        }

    def _other(self, patient: str) -> AnyView | None:
        record = self.ledger.find_patient(patient)
        return self.view(record) if record else None


class Theatre(Ward):
    """Runs rules on patients, and gathers the events of one command."""

    def __init__(self, rules: AnyRuleSet, ledger: Ledger, roller: Roller) -> None:
        super().__init__(rules, ledger)
        self.roller = roller
        self.events: list[Event] = []

    def run(self, patient: str, rule: Callable[[Any, AnyContext], Any], moment: str = "") -> None:
        context = self.context(patient, moment)
        self.commit(context, rule(context.state, context))

    def context(self, patient: str, moment: str = "") -> AnyContext:
        record = self.ledger.patient(patient)
        return Context(**self._seen(record), roller=self.roller, moment=moment, last_wound=record.last_wound)

    def commit(self, context: AnyContext, state: object) -> None:
        self.store(evolve(self.ledger.patient(context.id), state=state, last_wound=context.last_wound))
        self.events.extend(context.events)

    def store(self, patient: Patient) -> None:
        running = self.rules.until_due(self.view(patient)) is not None
        self.ledger.put(patient_key(patient.id), evolve(patient, running=running))
