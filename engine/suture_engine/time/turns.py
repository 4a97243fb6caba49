"""A fight: who it holds, and what its turns charge. The package's opening has the theory.

Each member is charged once a round: as their turn starts, in whatever order turns are taken, or if they have
had none, as the round ends. Each round that ends adds a round to the fight's own time, and the clock is moved
on to that if it is behind, so two fights at once do not double time.

A fight is live from a turn until time is skipped. It is then suspended, and holds only the defeated. Its next
turn takes its members up again, and it goes on from the clock.
"""

from collections.abc import Iterable
from enum import StrEnum

from suture_engine.model.commands import ChangeRoster, ChangeTurn, EndCombat
from suture_engine.model.copying import evolve
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.records import CLOCK_KEY, Combat, Position, combat_key
from suture_engine.model.working_set import WorkingSet
from suture_engine.rules.runner import Rule, RuleRunner

from .clock import move_clock, pass_by, rejoin_all, set_holds

MOST_ROUNDS_AT_ONCE = 100
TOO_FAR = f"The tracker jumped more than {MOST_ROUNDS_AT_ONCE} rounds. Those in between were not charged."


class TurnPhase(StrEnum):
    START_TURN = "start"
    END_TURN = "end"
    END_ROUND = "round end"


_RULE_FOR = {
    TurnPhase.START_TURN: "start_turn",
    TurnPhase.END_TURN: "end_turn",
    TurnPhase.END_ROUND: "end_round",
}


def change_turn(runner: RuleRunner, command: ChangeTurn) -> None:
    records, to = runner.records, command.to
    combat = records.find_combat(command.combat) or Combat(command.combat, command.hosted)
    if combat.id not in records.clock().live:
        combat = evolve(combat, time=records.clock().now)
    _update_holds(records, combat, to, live=to.round > 0, is_turn=True)
    runner.events += command.notices
    records.put(combat_key(combat.id), _Move(runner, combat, command).play())


def change_roster(runner: RuleRunner, command: ChangeRoster) -> None:
    records = runner.records
    if combat := records.find_combat(command.combat):
        to = evolve(combat.position, order=command.order)
        _update_holds(records, combat, to, live=combat.id in records.clock().live)
        records.put(combat_key(combat.id), evolve(combat, position=to))


def end_combat(runner: RuleRunner, command: EndCombat) -> None:
    records = runner.records
    combat = records.combat(command.combat)
    if combat.acting:
        play_phase(runner, combat.acting, TurnPhase.END_TURN, combat.furthest_round)
    _update_holds(records, combat, Position(0, None, ()), live=False)
    records.put(combat_key(combat.id), None)
    # Reading everyone also ties the end to each one's history, which is what keeps an undo from crossing it.
    for patient in filter(None, map(records.find_patient, combat.position.patients)):
        if not (patient.fights or patient.defeated) and (drain := runner.drain(patient)):
            runner.events.append(still_in_danger(patient.id, drain))


IN_DANGER = "Still in danger: "


def still_in_danger(patient: str, drain: str) -> Event:
    reason = Reason("Time", ("It goes on outside combat, as soon as time passes.",))
    return Event(patient, "warning", IN_DANGER + drain, reason, Audience.GM)


def suspend(records: WorkingSet, fights: Iterable[str]) -> None:
    """Those fights stop being live, and let go of all but the defeated."""
    for combat in map(records.combat, fights):
        _update_holds(records, combat, combat.position, live=False)


def play_phase(runner: RuleRunner, patient: str, phase: TurnPhase, round: int) -> None:
    """Runs the rule set's rule for that phase on a combatant, unless they are dead."""
    rules, record = runner.rules, runner.records.find_patient(patient)
    rule: Rule | None = getattr(rules, _RULE_FOR[phase])
    if record is None or rule is None or runner.is_dead(record):
        return
    if record.last_rest and phase is TurnPhase.START_TURN:
        runner.store(evolve(record, last_rest=None))
    runner.run(patient, rule, f"{phase!s} of round {round}")


def may_start_turn(combat: Combat | None, command: ChangeTurn, patient: str) -> bool:
    """Whether playing that command could start this patient's turn."""
    to = command.to
    if combat is None or patient not in to.patients:
        return patient == to.patient
    rounds_ended = to.round - combat.furthest_round
    comes_up = patient == to.patient or (command.missed and patient in to.above_current)
    if patient in combat.had_turn:
        return rounds_ended > 1 or (rounds_ended == 1 and comes_up)
    return rounds_ended > 0 or comes_up


def _update_holds(
    records: WorkingSet, combat: Combat, to: Position, *, live: bool, is_turn: bool = False
) -> None:
    """Hold and let go of patients, to suit the combat's next position. Only those who change are touched."""
    clock = records.clock()
    was_live = combat.id in clock.live
    if (was_live, combat.position.order) != (live, to.order) or bool(combat.position.round) != bool(to.round):
        before, after = _held(combat.position, live=was_live), _held(to, live=live)
        changing = (each for each in before | after if (each in before) != (each in after))
        for patient in filter(None, map(records.find_patient, changing)):
            others = tuple(fight for fight in patient.fights if fight != combat.id)
            set_holds(records, patient, fights=(*others, combat.id) if patient.id in after else others)
    # A turn makes its fight the latest.
    if live != was_live or (is_turn and live and clock.live[-1] != combat.id):
        others = tuple(fight for fight in clock.live if fight != combat.id)
        records.put(CLOCK_KEY, evolve(clock, live=(*others, combat.id) if live else others))


def _held(position: Position, *, live: bool) -> dict[str, None]:
    if not position.round:
        return {}
    return dict.fromkeys(position.patients if live else position.defeated)


class _Move:
    """One move of the tracker. The combat is as it was before it."""

    def __init__(self, runner: RuleRunner, combat: Combat, command: ChangeTurn) -> None:
        self._runner, self._combat, self._command, self._to = runner, combat, command, command.to
        self._current = command.to.patient
        self._round, self._time, self._acting = combat.furthest_round, combat.time, combat.acting
        self._had_turn = dict.fromkeys(combat.had_turn)
        self._defeated = set(command.to.defeated)

    def play(self) -> Combat:
        to, missed = self._to, self._command.missed
        is_too_far = self._round and to.round - self._round > MOST_ROUNDS_AT_ONCE
        if is_too_far:
            self._runner.events.append(Event(None, "notice", TOO_FAR, Reason("Limits"), Audience.GM))
        if is_too_far or not self._round:
            # Nothing is charged for a past that was not seen.
            self._end_turn()
            self._round = to.round
            self._had_turn = dict.fromkeys(to.above_current if missed or to.round > 1 else ())
        while self._round < to.round:
            self._end_round()
        # A tracker that has gone back where we could not follow is in a round that has been charged.
        if to.round and to.round == self._round:
            for patient in (*(to.above_current if missed else ()), self._current):
                self._start_turn(patient)
        if self._acting != self._current:
            self._end_turn()
        combat, had_turn = self._combat, tuple(self._had_turn)
        return Combat(combat.id, combat.hosted, to, self._time, self._round, self._acting, had_turn)

    def _end_round(self) -> None:
        runner, patients = self._runner, self._to.patients
        for patient in patients:
            self._start_turn(patient)
        self._end_turn()
        for patient in patients if runner.rules.end_round else ():
            if self._is_charged_here(patient):
                self._play(patient, TurnPhase.END_ROUND)
        self._time += runner.rules.vocabulary.round_seconds
        if self._time > runner.records.clock().now:
            rejoin_all(runner.records)
            # Whoever has left since their turn has paid for this round already.
            for patient in self._had_turn.keys() - patients:
                pass_by(runner.records, patient, self._time)
            move_clock(runner, self._time, charges=not self._command.waived)
        self._round, self._had_turn = self._round + 1, {}

    def _start_turn(self, patient: str | None) -> None:
        if patient and patient not in self._had_turn:
            self._had_turn[patient] = None
            self._end_turn()
            if self._is_charged_here(patient):
                self._play(patient, TurnPhase.START_TURN)
                self._acting = patient

    def _end_turn(self) -> None:
        if self._acting:
            self._play(self._acting, TurnPhase.END_TURN)
            self._acting = None

    def _is_charged_here(self, patient: str) -> bool:
        record = None if patient in self._defeated else self._runner.records.find_patient(patient)
        return record is not None and record.fights[-1:] == (self._combat.id,)

    def _play(self, patient: str, phase: TurnPhase) -> None:
        if not self._command.waived:
            if phase is TurnPhase.START_TURN:
                self._runner.end_lapsed_work((patient,))
            play_phase(self._runner, patient, phase, self._round)
