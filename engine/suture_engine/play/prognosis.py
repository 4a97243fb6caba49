"""What becomes of a patient whom nobody treats: what their next turn brings, and when they fall.

Nothing here knows a rule. The real rules are played on a copy of the records, so what the chart foretells
is what a turn does, under any rule set and any house rules. If that rolls dice, it is played twice, with
every die at its lowest and at its highest, and only what happens both times is called certain.

A player's prognosis is played on `RuleSet.as_known`, the state without its secrets. It is thus the same
whether or not there is a secret to hide.
"""

from collections.abc import Iterator

from attrs import frozen

from suture_engine.model.chart import Vitality
from suture_engine.model.copying import evolve
from suture_engine.model.dice import Roller, RollRequest, Tally
from suture_engine.model.durations import DAY, say_duration
from suture_engine.model.events import Audience, Event
from suture_engine.model.names import count
from suture_engine.model.records import Patient
from suture_engine.rules.runner import PatientReader, trial_runner
from suture_engine.time.turns import TurnPhase, play_phase

MOST_STEPS = 100
"""How many rounds, or stretches of time, are played in search of a fall."""
FURTHEST = 30 * DAY
MOST_ROUNDS_SAID = 20
"""A fall that is further off is told in minutes or hours."""
MOST_EXTREME_ROLLS = 2000
EXPLOSIONS = 100
"""A die that rolls again on its highest face has no highest result. So many rolls stand in for one."""


@frozen
class Prognosis:
    """One round of combat from now, and the fall that lies ahead."""

    loss: int = 0
    """The HP that the round takes however the dice fall."""
    may_lose_more: bool = False
    brings: tuple[str, ...] = ()
    """What is sure to happen in it, such as "Bleeds 2", and last, any loss that the dice decide."""
    warning: str | None = None
    """Such as "Down in 4 rounds unless treated"."""
    seconds_left: int | None = None
    """Until the fall of which it warns."""


@frozen
class ComingFall:
    """The next change for the worse in their vitality."""

    to: Vitality
    seconds: int
    is_sure: bool = True
    """False if the dice decide whether it comes, or when. `seconds` is then the sooner of the two tried."""


def prognosis_of(reader: PatientReader, patient: Patient, *, for_player: bool = False) -> Prognosis:
    if for_player:
        if reader.rules.as_known is None:
            return Prognosis()
        # Whoever is near may be hidden.
        patient = evolve(patient, state=reader.rules.as_known(patient.state), near=())
    if not _is_charged(reader, patient):
        return Prognosis()
    low = _Trial(reader, patient, high=False)
    rounds = [low.play_round()]
    if low.has_rolled:
        rounds.append(_Trial(reader, patient, high=True).play_round())
    losses = [loss for loss, _ in rounds]
    told = [[event.text for event in events if _is_plain(event) or not for_player] for _, events in rounds]
    loss, fall = max(0, min(losses)), fall_of(reader, patient)
    brings = [text for text in told[0] if text in told[-1]]
    if may_lose_more := max(losses) > loss:
        brings.append(f"Loses {loss} HP or more in all" if loss else "May lose HP")
    warning = f"{say_fall(fall, reader, patient)} unless treated" if fall else None
    return Prognosis(loss, may_lose_more, tuple(brings), warning, fall.seconds if fall else None)


def _is_plain(event: Event) -> bool:
    """For the table, and naming nobody else, who might be hidden."""
    return event.audience is Audience.TABLE and not event.others


def fall_of(reader: PatientReader, patient: Patient) -> ComingFall | None:
    """None if nothing drains them, or if it ends first or takes too long to tell."""
    if not (_is_charged(reader, patient) and reader.drain(patient)):
        return None
    low = _Trial(reader, patient, high=False)
    falls = {low.play_to_fall()}
    if low.has_rolled:
        falls.add(_Trial(reader, patient, high=True).play_to_fall())
    soonest = min(filter(None, falls), key=lambda fall: (fall.seconds, -fall.to), default=None)
    return soonest and evolve(soonest, is_sure=len(falls) == 1)


def say_fall(fall: ComingFall, reader: PatientReader, patient: Patient) -> str:
    """Such as "Down in 4 rounds", or outside combat, "May be dead in 2 hours"."""
    fate, rounds = fall.to.name.lower(), -(-fall.seconds // reader.rules.vocabulary.round_seconds)
    if not patient.fights or rounds > MOST_ROUNDS_SAID:
        when = f"in {say_duration(fall.seconds)}"
    else:
        when = f"in {count(rounds, 'round')}" if rounds > 1 else "within a round"
    return f"{fate.capitalize()} {when}" if fall.is_sure else f"May be {fate} {when}"


def _is_charged(reader: PatientReader, patient: Patient) -> bool:
    """Whether turns and time do anything to them."""
    if reader.is_dead(patient) or patient.defeated or patient.absent:
        return False
    return not patient.fights or patient.id not in reader.records.combat(patient.fights[-1]).position.defeated


class _ExtremeDice(Roller):
    def __init__(self, *, high: bool) -> None:
        super().__init__(self._faces)
        self._high, self.count = high, 0

    def stand_in(self, tally: Tally) -> int:
        rolls = EXPLOSIONS if tally.explodes and self._high else 1
        return rolls * tally.kept * self._face(tally.dice.sides)

    def _faces(self, request: RollRequest) -> tuple[int, ...]:
        return (self._face(request.dice.sides),) * request.dice.count

    def _face(self, sides: int) -> int:
        self.count += 1
        # A rule that rolls until it gets some other face has to end too.
        if self.count > MOST_EXTREME_ROLLS:
            return 1 + self.count % sides
        return sides if self._high else 1


class _Trial:
    """The patient's future under one kind of dice."""

    def __init__(self, reader: PatientReader, patient: Patient, *, high: bool) -> None:
        self._dice, self._id = _ExtremeDice(high=high), patient.id
        self._runner = trial_runner(reader, patient, self._dice)
        self._phases = tuple(_phases_from_now(reader, patient))
        self._steps = 0

    @property
    def has_rolled(self) -> bool:
        return self._dice.count > 0

    def play_round(self) -> tuple[int, list[Event]]:
        """The HP lost, and the news. What the end of a turn tells is only that something has worn off."""
        runner, before, news = self._runner, self._hp(), []
        self._steps += 1
        for phase in self._phases:
            runner.events = []
            play_phase(runner, self._id, phase, self._steps)
            if phase is not TurnPhase.END_TURN:
                news += runner.events
        reminders = runner.rules.reminders
        own = [e for e in news if e.patient == self._id and not e.is_detail and e.kind not in reminders]
        return before - self._hp(), own

    def play_to_fall(self) -> ComingFall | None:
        """A fight is played by the round while rounds take HP. Anything slower goes as outside combat."""
        runner, rules = self._runner, self._runner.rules
        start, seconds = rules.vitality(self._patient().state), 0
        # One round may be spared, as by staunching.
        quiet_rounds = 0 if self._patient().fights else 2
        while self._steps < MOST_STEPS and runner.drain(self._patient()):
            if quiet_rounds < 2:
                quiet_rounds = 0 if self.play_round()[0] else quiet_rounds + 1
                seconds += rules.vocabulary.round_seconds
            elif (due := runner.until_due(self._patient())) and seconds + due <= FURTHEST:
                self._pass(due)
                seconds += due
            else:
                break
            if (now := rules.vitality(self._patient().state)) > start:
                return ComingFall(now, seconds)
        return None

    def _pass(self, seconds: int) -> None:
        self._steps += 1
        pass_time = self._runner.rules.pass_time
        self._runner.run(self._id, lambda state, ctx: pass_time(state, seconds, ctx), str(self._steps))

    def _patient(self) -> Patient:
        return self._runner.records.patient(self._id)

    def _hp(self) -> int:
        health = self._runner.health(self._patient())
        return health.hp if health else 0


def _phases_from_now(reader: PatientReader, patient: Patient) -> Iterator[TurnPhase]:
    """Each once, beginning with the one that comes next."""
    combat = reader.records.combat(patient.fights[-1]) if patient.fights else None
    if combat and combat.acting == patient.id:
        yield from (TurnPhase.END_TURN, TurnPhase.END_ROUND, TurnPhase.START_TURN)
    elif combat and patient.id in combat.had_turn:
        yield from (TurnPhase.END_ROUND, TurnPhase.START_TURN, TurnPhase.END_TURN)
    else:
        yield from (TurnPhase.START_TURN, TurnPhase.END_TURN, TurnPhase.END_ROUND)
