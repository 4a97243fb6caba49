"""Looking the party over: who needs what, and who could do it.

The rule set lists the chores that each healer would do for each patient. A *job* is such a chore, with its
healer, that is not barred. Someone in danger whom no job can help is *stranded*.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from attrs import frozen

from suture_engine.model.chart import Claim
from suture_engine.model.commands import Treat
from suture_engine.model.copying import evolve
from suture_engine.model.records import Patient
from suture_engine.rules.runner import PatientReader
from suture_engine.rules.triage import Chore

from .healers import ablest, by_urgency, chores_for

MOST_TRIES = 50
"""Of one chore, by one healer."""
CREW = 8
"""In a large party, so many of the ablest treat the others, and as many again of those with supplies."""
MOST_AT_ONCE = 2 * CREW
"""How many patients are in line at one time for work that can wait."""


@frozen
class Job:
    patient: str
    healer: str
    chore: Chore
    skill: float

    @property
    def task(self) -> tuple[str, str | None, int | None]:
        """What is to be done, by whomever."""
        return self.patient, self.chore.treatment, self.chore.wound

    @property
    def command(self) -> Treat:
        return Treat(self.patient, self.chore.treatment or "", self.healer, wound=self.chore.wound)


class Survey:
    """It changes no patient, and answers for them as they are at each moment."""

    def __init__(
        self,
        reader: PatientReader,
        party: Iterable[str],
        patients: Iterable[str] = (),
        *,
        is_alone: bool = False,
        unharmed: str | None = None,
    ) -> None:
        """With no `patients`, they are the party. `is_alone` if time will cost nobody but them anything."""
        self._reader, self.party = reader, self._present(reader, party)
        named = tuple(patients)
        self.patients = self._present(reader, named) if named else self.party
        self.exposed = self.patients if is_alone else list(dict.fromkeys((*self.patients, *self.party)))
        """Those whom the time of patching up could harm."""
        self.unharmed = unharmed
        """A patient whom a loss of HP cannot harm, so that no risk to them is a bar."""
        self.tries: Counter[tuple[object, ...]] = Counter()
        """By healer and task. Whoever does the jobs counts them here."""
        self._had_no_job: set[str] = set()
        """These are looked at last, so that in a large party they are seldom looked at again."""
        self.crew = self.party if len(self.party) <= CREW else self._choose_crew()

    def urgent_jobs(self) -> list[Job]:
        """In the order in which they are shared out."""
        failing = {*self.in_danger(), *filter(self.has_urgent_chore, self.patients)}
        return [
            job
            for each in self._by_urgency(each for each in self.patients if each in failing)
            for job in self.jobs_for(each)
            if job.chore.urgent
        ]

    def other_jobs(self) -> list[Job]:
        """For when nothing is urgent. Those that few can do come first."""
        found: dict[str, list[Job]] = {}
        for patient in sorted(self._by_urgency(self.patients), key=self._had_no_job.__contains__):
            if len(found) == MOST_AT_ONCE:
                break
            if jobs := self.jobs_for(patient):
                found[patient] = jobs
                self._had_no_job.discard(patient)
            else:
                self._had_no_job.add(patient)
        jobs = [job for patient in self._by_urgency(found) for job in found[patient]]
        takers = Counter(job.task for job in jobs)
        return sorted(jobs, key=lambda job: takers[job.task])

    def jobs_before_rest(self) -> list[Job]:
        """For when nothing is urgent, and the other jobs are to be left to the nurses."""
        waiting = (e for e in self.patients if any(chore.before_rest for chore in self._own_chores(e)))
        return [job for each in waiting for job in self.jobs_for(each) if job.chore.before_rest]

    def jobs_for(self, patient: str) -> list[Job]:
        """The ablest healer's first."""
        reader, view = self._reader, self._reader.view(self._record(patient))
        jobs = [
            Job(
                patient,
                healer.id,
                chore,
                reader.rules.triage.skill(view, reader.view(healer), chore.treatment),
            )
            for healer, chore in self._chores(patient)
            if not chore.bar and self.tries[healer.id, patient, chore.treatment, chore.wound] < MOST_TRIES
        ]
        jobs.sort(key=lambda job: -job.skill)
        best = {job.task: job.skill for job in reversed(jobs)}
        return [job for job in jobs if not job.chore.ablest_only or job.skill == best[job.task]]

    def dismiss_the_well(self) -> None:
        """In a large party, those who need nothing now are no longer patients."""
        if len(self.patients) > MOST_AT_ONCE:
            failing = set(self.in_danger())
            self.patients = [
                e for e in self.patients if e in failing or self.claims_on(e) or any(self._chores(e))
            ]

    def in_danger(self) -> list[str]:
        return [each for each in self.patients if self._reader.drain(self._record(each))]

    def is_in_need(self, patient: str) -> bool:
        """Whether there is a job for them, or work under way that only time will finish."""
        return bool(self.claims_on(patient) or self.jobs_for(patient))

    def has_work(self) -> bool:
        """Whether patching up would begin."""
        if any(job.chore.urgent for each in self.in_danger() for job in self.jobs_for(each)):
            return True
        return not self.is_anyone_stranded() and any(map(self.is_in_need, self.patients))

    def claims_on(self, patient: str) -> set[Claim]:
        return {work.claim for work in self._reader.attendance(self._record(patient))} - {Claim.TRYING}

    def is_working(self, healer: str) -> bool:
        """At something that takes minutes."""
        return any(work.claim is Claim.WORKING for _, work in self._reader.work_of(self._record(healer)))

    def is_anyone_stranded(self) -> bool:
        """For when there is no urgent job."""
        return any(self._reader.drain(self._record(e)) and self.has_urgent_chore(e) for e in self.exposed)

    def bars(self, patient: str) -> list[str]:
        """Why some chores are left, where no healer is free of the bar."""
        chores = [chore for _, chore in self._chores(patient)]
        possible = {(chore.treatment, chore.wound) for chore in chores if not chore.bar}
        left = (chore.bar for chore in chores if (chore.treatment, chore.wound) not in possible)
        return list(dict.fromkeys(filter(None, left)))

    def missed_healers(self) -> Iterator[tuple[str, str]]:
        """Those whom only a mark keeps from helping someone whom nobody else can, each with that mark."""
        reader = self._reader
        for healer in map(self._record, self.party[:MOST_AT_ONCE]):
            if (mark := reader.mark(healer)) and mark == reader.hindrance(healer):
                theirs = (
                    each
                    for each in self.patients
                    for chore in chores_for(reader, self._record(each), healer, in_combat=False)
                    if not chore.bar
                )
                if not all(map(self.jobs_for, theirs)):
                    yield healer.id, mark

    def why_in_danger(self, patient: str) -> str:
        if not self.has_urgent_chore(patient):
            return "No treatment helps with that. Open their chart to see what does."
        if patient not in self.patients:
            return "They were not among those to patch up."
        if not self._healers(patient):
            return "Nobody can act to treat them."
        return "" if self.bars(patient) else "No try has succeeded yet."

    def has_urgent_chore(self, patient: str) -> bool:
        """Whether or not anyone could do it."""
        return any(chore.urgent for chore in self._own_chores(patient))

    def _own_chores(self, patient: str) -> Iterable[Chore]:
        record = self._record(patient)
        return chores_for(self._reader, record, record, in_combat=False)

    def _chores(self, patient: str) -> Iterator[tuple[Patient, Chore]]:
        for healer in self._healers(patient):
            for chore in chores_for(self._reader, self._record(patient), healer, in_combat=False):
                yield healer, evolve(chore, bar=None) if chore.is_risk and patient == self.unharmed else chore

    def _healers(self, patient: str) -> list[Patient]:
        """Those who can act, or soon will."""
        reader, ids = self._reader, dict.fromkeys((*self.crew, patient))
        living = (each for each in map(self._record, ids) if not (reader.is_dead(each) or reader.mark(each)))
        return [e for e in living if not reader.hindrance(e) or reader.rules.triage.is_dazed(reader.view(e))]

    def _choose_crew(self) -> list[str]:
        reader, supplies = self._reader, self._reader.rules.vocabulary.supplies
        ranked = ablest(reader, self.party[0], self.party)
        stats = {each: reader.view(self._record(each)).stats for each in ranked[CREW:]}
        return ranked[:CREW] + [each for each in stats if any(map(stats[each].get, supplies))][:CREW]

    def _by_urgency(self, patients: Iterable[str]) -> list[str]:
        return sorted(patients, key=lambda each: by_urgency(self._reader, self._record(each)))

    def _record(self, patient: str) -> Patient:
        return self._reader.records.patient(patient)

    @staticmethod
    def _present(reader: PatientReader, patients: Iterable[str]) -> list[str]:
        """Without the defeated, whom time leaves alone, so that no work on them would ever end."""
        records = reader.records
        fights = filter(None, map(records.find_combat, records.clock().live))
        standing = {
            each for fight in fights for each in {*fight.position.patients} - {*fight.position.defeated}
        }
        found = filter(None, map(records.find_patient, dict.fromkeys(patients)))
        return [each.id for each in found if each.is_free or (each.id in standing and not each.defeated)]
