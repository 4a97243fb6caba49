"""Who nurses whom: as the GM has chosen, and otherwise the ablest for each patient who needs one.

A choice is kept in the patient's record. While that nurse is away, cannot act or has their hands full, a
suggestion stands in for them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from suture_engine.model.commands import ChooseNurse
from suture_engine.model.copying import evolve
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.records import NOBODY, Patient
from suture_engine.rules.edits import GM_EDIT
from suture_engine.rules.runner import PatientReader, RuleRunner

from .healers import ablest, by_urgency
from .patch_up_summary import SUPPLIES, spent, supplies_of
from .transfers import onward

MOST_CANDIDATES = 50
"""In a large party, only so many of the ablest are suggested."""
NURSING = Reason("Nursing", ("A nurse gives treatments unasked during a rest, from their own supplies.",))


def choose_nurse(runner: RuleRunner, command: ChooseNurse) -> None:
    patient, nurse = runner.records.patient(command.patient), command.nurse
    if runner.rules.vocabulary.nursing is None:
        raise Refused(f"{runner.rules.title} has no rule for nursing.")
    runner.store(evolve(patient, nurse=nurse))
    who = runner.records.patient(nurse).name if nurse else "nobody" if nurse == NOBODY else "the ablest"
    runner.events.append(Event(patient.id, "edit", f"To be nursed by {who}", GM_EDIT, Audience.GM))


def plan_nurses(reader: PatientReader, party: Iterable[str], *, suggests: bool = True) -> dict[str, str]:
    """By patient, for those of the party who have one. Where nurses are short, the most urgent come first."""
    vocabulary = reader.rules.vocabulary
    if vocabulary.nursing is None:
        return {}
    present = (each for each in map(reader.records.patient, party) if _is_present(reader, each))
    patients = sorted(present, key=partial(by_urgency, reader))
    plan: dict[str, str] = {}
    loads: Counter[str] = Counter()

    def give_first_free(patient: str, nurses: Iterable[str]) -> None:
        most = vocabulary.patients_per_nurse
        if nurse := next((each for each in nurses if most is None or loads[each] < most), None):
            plan[patient] = nurse
            loads[nurse] += 1

    for patient in patients:
        give_first_free(patient.id, _chosen(reader, patient))
    left = (each for each in patients if suggests and each.id not in plan and each.nurse != NOBODY)
    if in_need := [each.id for each in left if not reader.rules.is_fit(reader.view(each))]:
        # Among equals, whoever is least in need themselves.
        candidates = [each.id for each in reversed(patients)]
        shortlist = ablest(reader, in_need[0], candidates)[:MOST_CANDIDATES]
        for each in in_need:
            give_first_free(each, ablest(reader, each, (other for other in shortlist if other != each)))
    return plan


def chosen_nurses(reader: PatientReader, patients: Iterable[str]) -> dict[str, str]:
    """The plan without suggestions, for a typed rest that names no nurse."""
    return plan_nurses(
        reader, (each for each in patients if reader.records.patient(each).nurse), suggests=False
    )


@contextmanager
def telling_supplies(runner: RuleRunner, nurses: Iterable[str | None]) -> Iterator[None]:
    """Tells what each of them spends meanwhile, in one sum with any patching up."""
    known = [each for each in dict.fromkeys(nurses) if each and runner.records.find_patient(each)]
    before = supplies_of(runner, known)
    yield
    if totals := list(spent(runner, before, NURSING)):
        told = {each.patient for each in totals}
        runner.events[:] = [e for e in runner.events if not (e.kind == SUPPLIES and e.patient in told)]
        runner.events += totals


def _chosen(reader: PatientReader, patient: Patient) -> list[str]:
    """The GM's choice, under the id that they have now, if they can do it."""
    latest = list(onward(reader.records, patient.nurse))[-1:] if patient.nurse else []
    return [each.id for each in latest if _is_present(reader, each) and not reader.hindrance(each)]


def _is_present(reader: PatientReader, patient: Patient) -> bool:
    return not (patient.absent or patient.defeated or reader.is_dead(patient))
