"""Time outside combat. What falls due is played in order, so one long skip equals many short ones.

Each patient's rule set says how long it is until time next does something to them, and a heap holds those
times. A *tick* plays one patient from where they stand up to the present instant, and asks again. So a skip
costs as much as happens in it, however long it is. Three things bring a patient's tick forward:

- the skip ends;
- another patient's rule is about to affect them (`_interrupt`);
- their nurse comes free or is called away, since their time so far was spent under the care that they had.

To spare the party, each instant is played and then judged. If it dropped or killed a party member it is taken
back, and the skip stops a second earlier. Dice are keyed by the time, so going on meets the same ones.
"""

import heapq
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from random import Random

from attrs import define

from suture_engine.model.chart import Claim, Health, Vitality
from suture_engine.model.dice import Roller, random_faces
from suture_engine.model.durations import UNITS, format_duration
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.records import Patient
from suture_engine.model.working_set import WorkingSet
from suture_engine.rules.context import Duty, Rest
from suture_engine.rules.runner import RuleRunner

from .skip_limit import Trial, time_of_excess

MOST_STEPS = 250_000
FIRST_FORECAST = 1000
"""After so many ticks, and again each time that they have doubled."""
STOPPED = "skip-stopped"

Halts = Callable[[Patient], bool]
"""Given a patient as they were before an instant that changed them: whether time ends with that instant."""


@define
class _Progress:
    """Where one patient stands in a skip. It is replaced, never changed, so an instant can be taken back."""

    played_to: int
    due: int | None
    fit_since: int | None
    nurse_duty: Duty
    """What has kept their nurse from them since `played_to`."""


class Skip:
    """One stretch of time, played for some patients. `now` is how far it has got."""

    def __init__(
        self,
        runner: RuleRunner,
        patients: Iterable[str],
        start: int,
        rests: Mapping[str, Rest] | None = None,
        played_to: Callable[[str], int | None] | None = None,
    ) -> None:
        """`played_to` says where a patient stands, if not at `start`, or None if this time passes them by.

        Without it, only those listed take part. With it, so does anyone else who is hurt on the way.
        """
        self._runner, self._start, self.now = runner, start, start
        self.may_drop: Collection[str] = ()
        """Those of the party who are spared only death."""
        self._rests, self._stands_at = rests or {}, played_to
        self._progress: dict[str, _Progress] = {}
        self._progress_before: dict[str, _Progress | None] = {}
        self._ranks: dict[str, int] = {}
        self._heap: list[tuple[int, int, str]] = []
        self._end: int | None = None
        self._ticks, self._next_forecast = 0, FIRST_FORECAST
        self._nursed_by: dict[str, list[str]] = {}
        self._in_danger: dict[str, set[str]] = {}
        """Those of each nurse's patients who have an open bleed or the like."""
        for patient, rest in self._rests.items():
            if rest.nurse:
                self._nursed_by.setdefault(rest.nurse, []).append(patient)
                self._note_danger(patient)
        for patient in patients:
            self._take_in(patient, played_to(patient) if played_to else start)

    def played_to(self) -> dict[str, int]:
        return {patient: max(self.now, progress.played_to) for patient, progress in self._progress.items()}

    def fit_since(self, patient: str) -> int | None:
        """For someone resting: when they became fit, if they still are."""
        return self._progress[patient].fit_since

    def play_until(self, end: int, *, spare_party: bool, halts: Halts | None = None) -> None:
        """If the party are spared, it stops a second before one of them would drop or die."""
        runner, self._end = self._runner, end
        outer_interrupt, runner.interrupt = runner.interrupt, self._interrupt
        was_in_skip, runner.in_skip = runner.in_skip, True
        warnings: list[Event] = []
        while self._heap and self._heap[0][0] <= end and not warnings:
            if self._ticks + len(self._heap) >= self._next_forecast:
                self._look_ahead(end, spare_party)
            warnings = self._play_instant(spare_party)
            if halts and not warnings and any(map(halts, self._changed_in_instant())):
                end = self.now
        self.now = self.now - 1 if warnings else end
        for patient in list(self._progress):
            self._advance(patient)
        runner.events += warnings
        runner.interrupt, runner.in_skip = outer_interrupt, was_in_skip

    def _look_ahead(self, end: int, spare_party: bool) -> None:
        """Refuses now what would otherwise be refused only after all the ticks that are allowed."""
        runner, ticks = self._runner, self._ticks + len(self._heap)
        self._next_forecast = 2 * ticks
        if ticks * (end - self._start) <= MOST_STEPS * (self._heap[0][0] - self._start):
            return
        patients = [patient for patient, progress in self._progress.items() if progress.due is not None]
        spared = filter(runner.in_party, map(runner.records.patient, patients if spare_party else ()))
        party = [each.id for each in sorted(spared, key=lambda each: not runner.drain(each))]

        try_alone = partial(self._try_alone, end=end, spare_party=spare_party)
        excess = time_of_excess(patients, party, try_alone, range(self.now, end), MOST_STEPS - self._ticks)
        if excess is not None:
            raise _too_much(excess - self._start)

    def _try_alone(self, patient: str, most_ticks: int, end: int, spare_party: bool) -> Trial:
        """On a working set and dice of its own, so that it leaves no trace."""
        records, start = WorkingSet(self._runner.records.get), self._progress[patient].played_to
        runner = RuleRunner(self._runner.rules, records, Roller(random_faces(Random(patient))))
        rest = self._rest_at(patient, start, Duty.NONE)
        alone = Skip(runner, [patient], start, {patient: rest} if rest else {})
        times: list[int] = []
        health: list[Health | None] = []
        while alone._heap and alone._heap[0][0] <= end:
            if len(times) == most_ticks:
                return Trial(times, health, goes_on=True)
            if alone._play_instant(spare_party):
                return Trial(times, health, goes_on=False, stopped_at=alone.now)
            times.append(alone.now)
            health.append(runner.shown_health(records.patient(patient)))
        return Trial(times, health, goes_on=False)

    def _play_instant(self, spare_party: bool) -> list[Event]:
        """Plays all that falls due next. If that had to be taken back, returns the warnings that say why."""
        runner, told = self._runner, len(self._runner.events)
        runner.records.checkpoint()
        self._progress_before = {}
        self.now = self._heap[0][0]
        while self._heap and self._heap[0][0] == self.now:
            patient = heapq.heappop(self._heap)[2]
            if self._progress[patient].due == self.now:
                self._advance(patient)
        self._follow_nurses()

        changed = self._changed_in_instant() if spare_party else ()
        warnings = [warning for before in changed if (warning := self._warn(before))]
        if warnings:
            runner.records.return_to_checkpoint()
            del runner.events[told:]
            for patient, progress in self._progress_before.items():
                if progress:
                    self._progress[patient] = progress
                else:
                    del self._progress[patient]
        return warnings

    def _changed_in_instant(self) -> list[Patient]:
        """As they were before it."""
        return [each for each in self._runner.records.since_checkpoint.values() if isinstance(each, Patient)]

    def _advance(self, patient: str) -> None:
        """One tick."""
        progress, rules = self._progress[patient], self._runner.rules
        seconds = self.now - progress.played_to
        if seconds <= 0 or progress.due is None:
            return
        self._ticks += 1
        if self._ticks > MOST_STEPS:
            raise _too_much(self.now - self._start)
        self._note(patient, _Progress(self.now, progress.due, progress.fit_since, progress.nurse_duty))
        # A nurse may be about to faint or wake, and the time so far was spent under them as they were.
        nursed = self._nursed_by.get(patient, ())
        for other in nursed:
            self._advance(other)
        # A nurse who has only now been called away gave their care so far, but can start nothing.
        duty = max(progress.nurse_duty, min(self._duty(patient), Duty.BUSY))
        self._runner.run(
            patient,
            lambda state, context: rules.pass_time(state, seconds, context),
            f"at {self.now}",
            self._rest_at(patient, progress.played_to, duty),
        )
        for each in (patient, *nursed):
            self._schedule(each)

    def _interrupt(self, patient: str, work: Callable[[], None]) -> None:
        if patient not in self._progress and self._stands_at:
            self._take_in(patient, self._stands_at(patient))
        if patient in self._progress:
            self._advance(patient)
        work()
        if patient in self._progress:
            self._schedule(patient)

    def _take_in(self, patient: str, played_to: int | None) -> None:
        if played_to is not None:
            self._schedule(patient, played_to)

    def _schedule(self, patient: str, played_to: int | None = None) -> None:
        """Plans their next tick."""
        self._note_danger(patient)
        runner, duty = self._runner, self._duty(patient)
        rest = self._rest_at(patient, self.now, duty)
        record, earlier = runner.records.patient(patient), self._progress.get(patient)
        if played_to is None:
            played_to = max(self.now, self._progress[patient].played_to)
        if runner.watch:
            runner.watch(runner, record, played_to, rest is not None)
        seconds = None if played_to == self._end else runner.until_due(record, rest)
        due = None if seconds is None else played_to + seconds
        fit_since = None
        if rest and not runner.is_dead(record) and runner.rules.is_fit(runner.view(record)):
            fit_since = earlier.fit_since if earlier and earlier.fit_since is not None else self.now
        self._note(patient, _Progress(played_to, due, fit_since, duty))
        if due is not None:
            heapq.heappush(self._heap, (due, self._ranks[patient], patient))

    def _note(self, patient: str, progress: _Progress) -> None:
        self._ranks.setdefault(patient, len(self._ranks))
        self._progress_before.setdefault(patient, self._progress.get(patient))
        self._progress[patient] = progress

    def _rest_at(self, patient: str, time: int, duty: Duty) -> Rest | None:
        rest = self._rests.get(patient)
        return rest and Rest(rest.elapsed + time - self._start, rest.conditions, rest.nurse, rest.sleep, duty)

    def _follow_nurses(self) -> None:
        """Plan again for those whose nurse has just come free, or been called away."""
        for patients in self._nursed_by.values():
            for patient in patients:
                if (progress := self._progress.get(patient)) and progress.nurse_duty != self._duty(patient):
                    self._advance(patient)
                    self._schedule(patient)

    def _duty(self, patient: str) -> Duty:
        runner, rest = self._runner, self._rests.get(patient)
        if not rest or not rest.nurse:
            return Duty.NONE
        nurse = runner.records.patient(rest.nurse)
        if runner.hindrance(nurse):
            return Duty.UNABLE
        if any(other != patient and work.claim >= Claim.HOLDING for other, work in runner.work_of(nurse)):
            return Duty.BUSY
        return Duty.NEEDED if any(other != patient for other in self._in_danger[nurse.id]) else Duty.NONE

    def _note_danger(self, patient: str) -> None:
        if (rest := self._rests.get(patient)) and rest.nurse:
            in_danger = self._in_danger.setdefault(rest.nurse, set())
            in_danger.discard(patient)
            if self._runner.drain(self._runner.records.patient(patient)):
                in_danger.add(patient)

    def _warn(self, before: Patient) -> Event | None:
        runner = self._runner
        vitality = runner.rules.vitality(runner.records.patient(before.id).state)
        if vitality <= runner.rules.vitality(before.state) or not runner.in_party(before):
            return None
        if vitality is Vitality.DOWN and before.id in self.may_drop:
            return None
        fate = "die" if vitality is Vitality.DEAD else "drop"
        steps = (
            "Time stops a second before a party member would drop or die.",
            "Treat them first, or force the time to pass.",
        )
        return Event(before.id, STOPPED, f"Is about to {fate}", Reason("Time", steps), Audience.GM)


def _too_much(seconds: int) -> Refused:
    """`seconds` is about how far the skip could get. The advice leaves room for other dice."""
    safe = max(1, seconds * 4 // 5)
    unit = max(size for size in UNITS.values() if size <= safe)
    advised = int(float(f"{safe // unit:.2g}")) * unit
    return Refused(
        f"Over {MOST_STEPS:,} things would happen in that time."
        f" Let it pass in smaller parts, of up to {format_duration(advised)}."
    )
