"""Allowances for patching someone up before a rest by the game system's own button.

Those rests arrive one character at a time, though they are all the same night. Ann's arrives, and she is
patched up. Bob is bleeding too, and his is still to come:

- Ann's care takes no time from Bob. His own will cost him what it takes, after his rest has healed him.
- Nor does it take any from a foe or a bystander. It is part of the night, and moves no clock in Foundry.
- If the rest has brought Ann to full HP, she stays there. Where 0 HP then harms nobody, as under the game
  system's dying rules, a healer takes any risk with her HP.

Before anything else there are no allowances.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from suture_engine.model.chart import Health
from suture_engine.model.commands import Adjust, PatchUp
from suture_engine.model.vocabulary import LARGEST_NUMBER
from suture_engine.rules.runner import RuleRunner
from suture_engine.time.clock import pass_by, reached_by_clock, rejoin_clock

from .patients import adjust
from .survey import Survey

RESTORED = "The rest gives back what is lost while they are patched up."


class Allowances:
    def __init__(self, runner: RuleRunner, command: PatchUp) -> None:
        self._runner, self._command, self._resting = runner, command, command.for_rest_of
        others = (each for each in command.party if self._resting and each not in command.patients)
        self._waiting = [e for e in filter(None, map(runner.records.find_patient, others)) if runner.drain(e)]
        self._full_health = self._health_if_restored()

    def survey(self) -> Survey:
        runner, command = self._runner, self._command
        # No time passes for those who wait, so their hindrance would never wear off.
        unable = {each.id for each in self._waiting if runner.hindrance(each)}
        return Survey(
            runner,
            (each for each in command.party if each not in unable),
            command.patients,
            is_alone=bool(self._resting),
            unharmed=self._resting if self._full_health and runner.rules.host.dying else None,
        )

    @contextmanager
    def while_time_passes(self, until: int) -> Iterator[None]:
        records = self._runner.records
        spared = (*(each.id for each in self._waiting), *self._outsiders(until))
        for patient in spared:
            pass_by(records, patient, until)
        self._refill()
        yield
        self._refill()
        for patient in spared:
            rejoin_clock(records, patient)

    def _outsiders(self, until: int) -> list[str]:
        """Those who have no part in the care, and whom the clock would play."""
        if not self._resting:
            return []
        records, inside = self._runner.records, {*self._command.party, *self._command.patients}
        return [each for each in reached_by_clock(records, until) if each not in inside]

    def _health_if_restored(self) -> Health | None:
        runner = self._runner
        if not (self._resting and runner.rules.host.rest):
            return None
        patient = runner.records.patient(self._resting)
        shown = runner.shown_health(patient)
        return runner.health(patient) if shown and shown.hp >= shown.max_hp else None

    def _refill(self) -> None:
        runner, patient, full = self._runner, self._resting, self._full_health
        if patient and full and not runner.is_dead(runner.records.patient(patient)):
            adjust(runner, Adjust(patient, LARGEST_NUMBER, full.max_hp, full.hp, RESTORED))
