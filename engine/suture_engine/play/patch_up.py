"""Patching the party up: its healers do all that is urgent, and then all that helps.

Each round the jobs (`survey.py`) are shared out, a healer to one patient, and then time passes: a round, or
while everyone is at long work, until the first of them is done.

- Urgent jobs go to the most urgent patient first, and to the ablest free healer. Spare healers try next.
- Other jobs wait until nothing is urgent. Those that few can do, such as what needs the kit, go first.
- While anyone is stranded, time is spent on urgent jobs alone, so that nobody bleeds away while another is
  stitched.
- Time stops a second before a party member would die. It also stops before one would drop, unless a healer is
  at work to save them, under dying rules that are the rule set's own.

It always ends, since a healer gives a chore up after so many tries.
"""

from collections.abc import Sequence

from suture_engine.model.chart import Claim
from suture_engine.model.commands import PatchUp, Wait
from suture_engine.model.copying import evolve
from suture_engine.model.errors import Refused
from suture_engine.model.records import CLOCK_KEY
from suture_engine.rules.runner import RuleRunner
from suture_engine.time.clock import move_clock, rejoin_all, rejoin_clock
from suture_engine.time.skips import STOPPED
from suture_engine.time.turns import suspend

from . import patch_up_summary as summary
from .allowances import Allowances
from .survey import Job
from .treatments import can_try, lengthy, treat

MOST_PATIENTS = 100
MOST_PAUSES = 2000
"""How often time may pass. It bounds the wait for an offer that never opens."""


def patch_up(runner: RuleRunner, command: PatchUp) -> PatchUp:
    """Returns the command, with whether it came to anything."""
    runner.end_lapsed_work(command.patients or command.party)
    records, work = runner.records, _Work(runner, command)
    survey = work.survey
    survey.dismiss_the_well()
    if len(survey.patients) > MOST_PATIENTS and not command.urgent_only:
        raise Refused(f"{len(survey.patients)} need patching up. Name up to {MOST_PATIENTS} at a time.")
    start, first_event = records.clock().now, len(runner.events)
    supplies = summary.supplies_of(runner, survey.party)

    was_in_skip, runner.in_skip = runner.in_skip, True
    work.carry_out()
    runner.in_skip = was_in_skip

    clock = records.clock()
    if not command.for_rest_of:
        records.put(CLOCK_KEY, evolve(clock, host_advance=clock.host_advance + clock.now - start))
    if work.has_begun or not command.urgent_only:
        opening = summary.opening(clock.now - start, has_begun=work.has_begun)
        runner.events[first_event:] = [
            evolve(opening, is_detail=bool(command.for_rest_of)),
            *summary.by_patient(runner, runner.events[first_event:], work.healers),
            *summary.spent(runner, supplies),
            *summary.left_to_do(runner, survey, urgent_only=command.urgent_only),
        ]
    runner.events += summary.missed(survey)
    return evolve(command, is_skip=work.has_begun)


def patch_up_before(runner: RuleRunner, rest: Wait) -> bool:
    """Plays its `first`. Returns whether the rest may begin: not if time had to stop, unless forced."""
    if not rest.first:
        return True
    first_event = len(runner.events)
    patch_up(runner, rest.first)
    if rest.force or not any(event.kind == STOPPED for event in runner.events[first_event:]):
        return True
    runner.events.append(summary.REST_PUT_OFF)
    return False


class _Work:
    def __init__(self, runner: RuleRunner, command: PatchUp) -> None:
        self._runner, self._command = runner, command
        self.has_begun = False
        self.healers: dict[str, dict[str, None]] = {}
        """By patient, those who have treated them."""
        self._allowances = Allowances(runner, command)
        self.survey = self._allowances.survey()

    def carry_out(self) -> None:
        survey, round_seconds = self.survey, self._runner.rules.vocabulary.round_seconds
        for _ in range(MOST_PAUSES):
            jobs = survey.urgent_jobs()
            is_urgent = bool(jobs)
            if not is_urgent:
                jobs = survey.jobs_before_rest() if self._command.urgent_only else survey.other_jobs()
            if not is_urgent and (survey.is_anyone_stranded() or not (jobs or self._until_work_is_due())):
                return
            self._begin()
            has_tried = self._share_out(jobs, is_urgent=is_urgent)
            idle = None if has_tried or is_urgent else self._until_work_is_due()
            if not self._let_pass(idle or round_seconds):
                return

    def _let_pass(self, seconds: int) -> bool:
        """Returns False if time had to stop."""
        runner, survey = self._runner, self.survey
        until = runner.records.clock().now + seconds
        helped = () if runner.rules.host.dying else survey.urgent_jobs()
        may_drop = [survey.unharmed] if survey.unharmed else {job.patient for job in helped}
        with self._allowances.while_time_passes(until):
            return move_clock(runner, until, spare_party=True, may_drop=may_drop).now == until

    def _begin(self) -> None:
        if not self.has_begun:
            self.has_begun, records = True, self._runner.records
            suspend(records, records.clock().live)
            if not self._command.for_rest_of:
                rejoin_all(records)

    def _until_work_is_due(self) -> int | None:
        """Seconds until something next happens to anyone on whom work is under way."""
        runner, survey = self._runner, self.survey
        awaited = {Claim.HOLDING} if self._command.urgent_only else {Claim.HOLDING, Claim.WORKING}
        attended = (
            runner.records.patient(each) for each in survey.patients if survey.claims_on(each) & awaited
        )
        return min(filter(None, map(runner.until_due, attended)), default=None)

    def _share_out(self, jobs: Sequence[Job], *, is_urgent: bool) -> bool:
        """One round's work. Returns whether anything was tried."""
        busy: dict[str, str] = {}
        """By healer, their patient this round."""
        working = set(filter(self.survey.is_working, {job.healer for job in jobs}))

        def give(job: Job) -> None:
            is_free = job.healer not in busy and (is_urgent or job.healer not in working)
            if is_free and self._attend(job):
                busy[job.healer] = job.patient

        if is_urgent:
            # Everyone in danger gets one healer, a free one if there is any, before anyone gets two.
            for job in jobs:
                if job.patient not in busy.values():
                    give(job)
            for job in jobs:
                is_waiting = job.patient not in busy.values()
                if is_waiting and job.healer not in busy and self._call_away(job.healer):
                    give(job)
        for job in jobs:
            give(job)
        return bool(busy)

    def _call_away(self, healer: str) -> bool:
        """Breaks off their work that takes minutes. Returns whether they had any."""
        runner, record = self._runner, self._runner.records.patient(healer)
        works = lengthy(runner.work_of(record))
        runner.stop_healer(record, works, "is needed for something urgent")
        return bool(works)

    def _attend(self, first: Job) -> bool:
        """The healer tries that job if it still stands, and then once each, whatever else is urgent."""
        runner, tried = self._runner, set[object]()
        if not can_try(runner, first.command):
            return False

        def is_next(job: Job) -> bool:
            is_wanted = job.task not in tried and (job.chore.urgent or (not tried and job.task == first.task))
            return job.healer == first.healer and is_wanted and can_try(runner, job.command)

        while job := next(filter(is_next, self.survey.jobs_for(first.patient)), None):
            tried.add(job.task)
            self.survey.tries[job.healer, *job.task] += 1
            self.healers.setdefault(job.patient, {})[job.healer] = None
            rejoin_clock(runner.records, job.patient)
            moment = (
                f"{job.chore.treatment} {job.chore.wound} by {job.healer} at {runner.records.clock().now}"
            )
            treat(runner, job.command, moment)
        return bool(tried)
