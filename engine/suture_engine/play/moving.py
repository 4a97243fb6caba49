"""What follows when a token is moved.

Ann has a clot, and Bo holds pressure on her other bleed. If either ends a move out of the other's reach, he
has let go. If it was she who moved, her rule set also strains her injuries. That happens once in a round,
however many steps the token takes.
"""

from suture_engine.model.chart import Attendance, Claim
from suture_engine.model.commands import Move
from suture_engine.model.copying import evolve
from suture_engine.model.records import Patient
from suture_engine.rules.runner import PatientReader, RuleRunner


def keeping_still(reader: PatientReader, patient: Patient) -> tuple[str, ...]:
    """Those whose moving could matter to this patient."""
    if not _minds(reader, patient):
        return ()
    holders = (work.healer for work in reader.attendance(patient) if work.claim is Claim.HOLDING)
    return tuple(dict.fromkeys((patient.id, *holders)))


def matters(reader: PatientReader, command: Move) -> bool:
    return _strains(reader, command) or bool(_broken_holds(reader, command))


def move(runner: RuleRunner, command: Move) -> None:
    runner.end_work(_broken_holds(runner, command), "Healer and patient have moved apart.")
    if _strains(runner, command):
        runner.store(evolve(runner.records.patient(command.patient), strained_in=command.round))
        runner.run(command.patient, runner.rules.strain)


def _minds(reader: PatientReader, patient: Patient) -> bool:
    return not reader.is_dead(patient) and reader.rules.minds_moving(reader.view(patient))


def _strains(reader: PatientReader, command: Move) -> bool:
    mover = reader.records.patient(command.patient)
    return mover.strained_in != command.round and _minds(reader, mover)


def _broken_holds(reader: PatientReader, command: Move) -> list[tuple[str, Attendance]]:
    """Each with its patient."""
    mover = reader.records.patient(command.patient)
    works = [*reader.work_of(mover), *((mover.id, work) for work in reader.attendance(mover))]
    together = {mover.id, *command.beside}
    return [
        (patient, work)
        for patient, work in works
        if work.claim is Claim.HOLDING
        and not together >= {patient, work.healer}
        and _minds(reader, reader.records.patient(patient))
    ]
