"""Giving temporary HP back when a hit is undone.

Temporary HP live on a sheet. A patient only counts those that hits have used up (`temp_spent`), and the sheet
gets back whatever that count falls by.

Two lots do not add up: the larger stands. So what is given back to a lot that has been replaced counts only
as far as it makes that lot the larger. Ann has 10, two hits take 4 each, and she is granted 8. That is a gain
of 6. Undo one hit, and the old lot is 6, so she keeps her 8. Undo both, and it is 10, so she has 2 more.

A hit is undone in one of two ways, and `give_back` counts both against the same gain:

- It is taken out of the journal. The grant is then played again, and finds fewer spent than it first did.
- Where that cannot be done, a later correction gives back what the hit took.
"""

from suture_engine.model.commands import GrantTemp
from suture_engine.model.records import Patient, TempLot
from suture_engine.rules import evolve
from suture_engine.rules.runner import RuleRunner

REMEMBERED_LOTS = 8


def give_back(patient: Patient, amount: int, taken_at: int | None) -> Patient:
    """Return temporary HP that were taken at that journal entry. An `amount` below 0 takes them again."""
    lots = []
    for lot in patient.temp_lots:
        if taken_at is None or lot.at < taken_at:
            lots.append(lot)
        else:
            lots.append(evolve(lot, back=lot.back + amount))
            amount = max(lot.back + amount, lot.gain) - max(lot.back, lot.gain)
    return evolve(patient, temp_lots=tuple(lots), temp_spent=patient.temp_spent - amount)


def grant_temp(runner: RuleRunner, command: GrantTemp) -> None:
    patient = runner.records.patient(command.patient)
    if command.gain < 0:
        runner.store(_without_lot(patient, command.at))
        return
    lots = (*patient.temp_lots, TempLot(command.at, command.gain))[-REMEMBERED_LOTS:]
    as_granted = evolve(patient, temp_lots=lots, temp_spent=command.spent)
    runner.store(give_back(as_granted, command.spent - patient.temp_spent, command.at))


def _without_lot(patient: Patient, at: int) -> Patient:
    """What had gone to make up its gain now counts. The gain itself comes off the sheet."""
    made_up = sum(min(lot.back, lot.gain) for lot in patient.temp_lots if lot.at == at)
    lots = tuple(lot for lot in patient.temp_lots if lot.at != at)
    return evolve(patient, temp_lots=lots, temp_spent=patient.temp_spent - made_up)
