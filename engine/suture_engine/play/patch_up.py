"""Patching the party up: its healers do all that is urgent, and then all that helps.

The rule set lists the chores that each healer would do for each patient. A *job* is such a chore, with its
healer, that is not barred. Each round the jobs are shared out, a healer to one patient, and then time passes:
a round, or while everyone is at long work, until the first of them is done.

- Urgent jobs go to the most urgent patient first, and to the ablest free healer. Spare healers try next.
- Other jobs wait until nothing is urgent. Those that few can do, such as what needs the kit, go first.
- Someone in danger whom no job can help is *stranded*. Time is then spent on urgent jobs alone, so that
  nobody bleeds away while another is stitched.
- Time stops a second before a party member would die. It also stops before one would drop, unless a healer is
  at work to save them, under dying rules that are the rule set's own.

It always ends, since a healer gives a chore up after so many tries.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from suture_engine.model.chart import Claim, Vitality
from suture_engine.model.commands import PatchUp, Treat, Wait
from suture_engine.model.copying import evolve
from suture_engine.model.durations import format_duration
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.names import capital, listed
from suture_engine.model.records import CLOCK_KEY, Patient
from suture_engine.rules.runner import PatientReader, RuleRunner
from suture_engine.rules.triage import Chore
from suture_engine.time.clock import move_clock, rejoin_all, rejoin_clock
from suture_engine.time.skips import STOPPED
from suture_engine.time.turns import lapse

from .healers import ablest, by_urgency, chores_for
from .treatments import can_try, treat

MOST_TRIES = 50
"""Of one chore, by one healer."""
MOST_PAUSES = 2000
"""How often time may pass. It bounds the wait for an offer that never opens."""
CREW = 8
"""In a large party, so many of the ablest treat the others, and as many again of those with supplies."""
RULE = "Patching up"
METHOD = Reason(
    RULE,
    ("Healers work side by side, on what is urgent first.",),
    "Each round, a healer tries each thing that one patient needs.",
)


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
    """Who needs what, and who could do it. It only looks."""

    def __init__(self, reader: PatientReader, party: Iterable[str], patients: Iterable[str] = ()) -> None:
        """With no `patients`, they are the party."""
        self._reader, self.party = reader, self._present(reader, party)
        named = tuple(patients)
        self.patients = self._present(reader, named) if named else self.party
        self.tries: Counter[tuple[object, ...]] = Counter()
        self.crew = self.party if len(self.party) <= CREW else self._choose_crew()

    def jobs(self, *, urgent_only: bool = False) -> list[Job]:
        """In the order in which they are shared out."""
        patients = sorted(map(self._record, self.patients), key=lambda each: by_urgency(self._reader, each))
        jobs = [job for patient in patients for job in self.jobs_for(patient.id)]
        if (urgent := [job for job in jobs if job.chore.urgent]) or urgent_only:
            return urgent
        takers = Counter(job.task for job in jobs)
        return sorted(jobs, key=lambda job: takers[job.task])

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

    def in_need(self) -> list[str]:
        """Those for whom there is a job, or work under way that only time will finish."""
        return [each for each in self.patients if self.jobs_for(each) or self.claims_on(each)]

    def claims_on(self, patient: str) -> set[Claim]:
        return {work.claim for work in self._reader.attendance(self._record(patient))} - {Claim.TRYING}

    def stranded(self, jobs: Sequence[Job]) -> list[str]:
        helped = {job.patient for job in jobs if job.chore.urgent}
        others = (each for each in dict.fromkeys((*self.party, *self.patients)) if each not in helped)
        return [each for each in others if self._reader.drain(self._record(each)) and self._is_urgent(each)]

    def bars(self, patient: str) -> list[str]:
        """Why some chores are left, where no healer is free of the bar."""
        chores = [chore for _, chore in self._chores(patient)]
        possible = {(chore.treatment, chore.wound) for chore in chores if not chore.bar}
        left = (chore.bar for chore in chores if (chore.treatment, chore.wound) not in possible)
        return list(dict.fromkeys(filter(None, left)))

    def why_in_danger(self, patient: str) -> str:
        if not self._is_urgent(patient):
            return "No treatment helps with that."
        if patient not in self.patients:
            return "They were not among those to patch up."
        if not self._healers(patient):
            return "Nobody can act to treat them."
        return "" if self.bars(patient) else "No try has succeeded yet."

    def _is_urgent(self, patient: str) -> bool:
        record = self._record(patient)
        return any(chore.urgent for chore in chores_for(self._reader, record, record, in_combat=False))

    def _chores(self, patient: str) -> Iterator[tuple[Patient, Chore]]:
        for healer in self._healers(patient):
            for chore in chores_for(self._reader, self._record(patient), healer, in_combat=False):
                yield healer, chore

    def _healers(self, patient: str) -> list[Patient]:
        """Those who can act, or soon will."""
        reader, ids = self._reader, dict.fromkeys((*self.crew, patient))
        living = (each for each in map(self._record, ids) if not reader.is_dead(each))
        return [e for e in living if not reader.hindrance(e) or reader.rules.triage.is_dazed(reader.view(e))]

    def _choose_crew(self) -> list[str]:
        reader, supplies = self._reader, self._reader.rules.vocabulary.supplies
        ranked = ablest(reader, self.party[0], self.party)
        stats = {each: reader.view(self._record(each)).stats for each in ranked[CREW:]}
        return ranked[:CREW] + [each for each in stats if any(map(stats[each].get, supplies))][:CREW]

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


def patch_up(runner: RuleRunner, command: PatchUp) -> PatchUp:
    """Returns the command, with whether it came to anything."""
    records, survey, first = (
        runner.records,
        Survey(runner, command.party, command.patients),
        len(runner.events),
    )
    start, supplies, work = (
        records.clock().now,
        _supplies(runner, survey.party),
        _Work(runner, survey, command),
    )
    was_in_skip, runner.in_skip = runner.in_skip, True
    work.carry_out()
    runner.in_skip = was_in_skip

    clock = records.clock()
    if command.moves_host:
        records.put(CLOCK_KEY, evolve(clock, host_advance=clock.host_advance + clock.now - start))
    if work.has_begun or not command.urgent_only:
        told = runner.events[first:]
        runner.events[first:] = [
            _opening(clock.now - start, has_begun=work.has_begun),
            *_summarised(runner, told, work.healers),
            *_spent(runner, supplies),
            *_left_to_do(runner, survey, urgent_only=command.urgent_only),
        ]
    return evolve(command, is_skip=work.has_begun)


def patch_up_before(runner: RuleRunner, command: Wait) -> Wait | None:
    """Plays a skip's `first`. Returns what is then left of the skip, if anything."""
    if not command.first:
        return command
    start, told = runner.records.clock().now, len(runner.events)
    patch_up(runner, command.first)
    took = runner.records.clock().now - start
    if not command.force and any(event.kind == STOPPED for event in runner.events[told:]):
        return None
    if command.resting or not took:
        return command
    return evolve(command, seconds=command.seconds - took) if took < command.seconds else None


class _Work:
    def __init__(self, runner: RuleRunner, survey: Survey, command: PatchUp) -> None:
        self._runner, self._survey, self._command = runner, survey, command
        self.has_begun = False
        self.healers: dict[str, dict[str, None]] = {}
        """By patient, those who have treated them."""

    def carry_out(self) -> None:
        runner, survey = self._runner, self._survey
        for _ in range(MOST_PAUSES):
            jobs = survey.jobs(urgent_only=self._command.urgent_only)
            is_urgent = any(job.chore.urgent for job in jobs)
            if not is_urgent and (survey.stranded(jobs) or not (jobs or self._until_work_is_due())):
                return
            self._begin()
            has_tried = self._share_out(jobs, is_urgent=is_urgent)
            round_seconds = runner.rules.vocabulary.round_seconds
            seconds = round_seconds if has_tried or is_urgent else self._until_work_is_due() or round_seconds
            until = runner.records.clock().now + seconds
            helped = (job.patient for job in survey.jobs(urgent_only=True))
            may_drop = set() if runner.rules.host.dying else set(helped)
            if move_clock(runner, until, spare_party=True, may_drop=may_drop).now < until:
                return

    def _begin(self) -> None:
        if not self.has_begun:
            self.has_begun, records = True, self._runner.records
            lapse(records, records.clock().live)
            if self._command.moves_host:
                rejoin_all(records)

    def _until_work_is_due(self) -> int | None:
        """Seconds until something next happens to anyone on whom work is under way."""
        runner, survey = self._runner, self._survey
        awaited = {Claim.HOLDING} if self._command.urgent_only else {Claim.HOLDING, Claim.WORKING}
        attended = (
            runner.records.patient(each) for each in survey.patients if survey.claims_on(each) & awaited
        )
        return min(filter(None, map(runner.until_due, attended)), default=None)

    def _share_out(self, jobs: Sequence[Job], *, is_urgent: bool) -> bool:
        """One round's work. Returns whether anything was tried."""
        busy: dict[str, str] = {}
        """By healer, their patient this round."""

        def give(job: Job) -> None:
            if job.healer not in busy and self._attend(job):
                busy[job.healer] = job.patient

        for job in jobs if is_urgent else ():
            if job.patient not in busy.values():
                give(job)
        for job in jobs if is_urgent else ():
            if job.patient not in busy.values() and job.healer not in busy and self._call_away(job.healer):
                give(job)
        for job in jobs:
            give(job)
        return bool(busy)

    def _call_away(self, healer: str) -> bool:
        """Breaks off their work that takes minutes. Returns whether they had any."""
        runner = self._runner
        works = [
            each for each in runner.work_of(runner.records.patient(healer)) if each[1].claim is Claim.WORKING
        ]
        runner.end_work(works, "The healer is needed for something urgent.")
        return bool(works)

    def _attend(self, first: Job) -> bool:
        """The healer tries that job if it still stands, and then once each, whatever else is urgent."""
        runner, tried = self._runner, set[object]()

        def is_next(job: Job) -> bool:
            is_wanted = job.task not in tried and (job.chore.urgent or (not tried and job.task == first.task))
            return job.healer == first.healer and is_wanted and can_try(runner, job.command)

        while job := next(filter(is_next, self._survey.jobs_for(first.patient)), None):
            tried.add(job.task)
            self._survey.tries[job.healer, *job.task] += 1
            self.healers.setdefault(job.patient, {})[job.healer] = None
            rejoin_clock(runner.records, job.patient)
            moment = (
                f"{job.chore.treatment} {job.chore.wound} by {job.healer} at {runner.records.clock().now}"
            )
            treat(runner, job.command, moment)
        return bool(tried)


# What it tells: a line for each patient, with every roll kept as a detail.


def _opening(seconds: int, *, has_begun: bool) -> Event:
    if not has_begun:
        return Event(None, "time", "There is nothing that a healer can do", METHOD, Audience.GM)
    text = f"Patching up takes {format_duration(seconds)}" if seconds else "Patching up is cut short"
    return Event(None, "patch-up", text, METHOD, Audience.GM)


def _summarised(
    runner: RuleRunner, told: Sequence[Event], healers: dict[str, dict[str, None]]
) -> Iterator[Event]:
    outcomes = runner.rules.triage.outcomes
    done: dict[str, dict[str, None]] = {patient: {} for patient in healers}
    for event in told:
        if event.patient in done and (event.kind in outcomes or event.hp):
            done[event.patient][outcomes.get(event.kind, "")] = None
            yield evolve(event, is_detail=True)
        else:
            yield event
    for patient, results in done.items():
        others = tuple(each for each in healers[patient] if each != patient)
        text = capital(", ".join(filter(None, results))) or "No treatment has worked"
        names = listed([runner.records.patient(each).name for each in healers[patient]])
        yield Event(patient, "patched", f"{text} ({names})", METHOD, others=others)


def _supplies(reader: PatientReader, party: Iterable[str]) -> dict[tuple[str, str], int]:
    stats = {each: reader.view(reader.records.patient(each)).stats for each in party}
    return {(each, stat): stats[each][stat] for each in stats for stat in reader.rules.vocabulary.supplies}


def _spent(reader: PatientReader, before: dict[tuple[str, str], int]) -> Iterator[Event]:
    labels = {stat.id: stat.label for stat in reader.rules.vocabulary.stats}
    for (healer, stat), left in _supplies(reader, dict.fromkeys(each for each, _ in before)).items():
        if used := before[healer, stat] - left:
            yield Event(healer, "supplies", f"{labels[stat]}: {used} spent, {left} left", METHOD, Audience.GM)


def _left_to_do(reader: PatientReader, survey: Survey, *, urgent_only: bool) -> Iterator[Event]:
    for patient in map(reader.records.patient, dict.fromkeys((*survey.patients, *survey.party))):
        is_patient, notes = patient.id in survey.patients, list[str]()
        if drain := reader.drain(patient):
            notes += (f"Still in danger: {drain}.", survey.why_in_danger(patient.id))
        elif is_patient and reader.rules.vitality(patient.state) is Vitality.DOWN:
            notes.append("Still down.")
        if is_patient:
            notes += survey.bars(patient.id) if drain or not urgent_only else ()
            if not (drain or urgent_only) and (survey.jobs_for(patient.id) or survey.claims_on(patient.id)):
                notes.append("More can be done once nobody is in danger.")
        if text := " ".join(filter(None, notes)):
            yield Event(patient.id, "warning", text.removesuffix("."), METHOD, Audience.GM)
