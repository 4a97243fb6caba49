"""A journey: each day is hours afoot, and then a night's rest with the party's nurses.

It is played as *legs*. Each is an ordinary wait or rest, on a working set of its own, so a journey comes to
just what those commands would one by one. A leg ends at dusk or dawn, or sooner:

- where a party member comes into danger. The others then patch them up, in time that counts as the day's;
- at a party member's first symptoms. The journey *pauses*, unless it is forced;
- a second before a party member would drop, like any skip. The journey stops there, unless it is forced.

The clock's `Journey` keeps the time of day and what is left of the way. So two journeys in a row are one, and
one that was cut short can go on.

Under the game system's own rest, days and nights restore no HP. Each night then gives what that rest would,
which a sheet tells us as `NIGHT_HP`. Like the system's own button, it heals as the night begins.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from suture_engine.model.chart import Health
from suture_engine.model.commands import PatchUp, RestOrder, Wait
from suture_engine.model.copying import evolve
from suture_engine.model.durations import DAY, format_duration
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Event, Reason, because
from suture_engine.model.records import CLOCK_KEY, Clock, Journey, Patient
from suture_engine.model.traits import STABLE
from suture_engine.model.vocabulary import read_options
from suture_engine.model.working_set import WorkingSet
from suture_engine.rules.context import Rest
from suture_engine.rules.runner import PatientReader, RuleRunner
from suture_engine.time.clock import note_what_is_due, reader_at_clock
from suture_engine.time.pass_time import check_length, time_passed, wait
from suture_engine.time.skips import STOPPED

from .nurses import plan_nurses
from .patch_up import patch_up
from .survey import Survey

PAUSED = "travel-paused"
NIGHT_HP = "night-hp"
MOST_LEGS = 10_000
"""Counted once for each traveller, so that a refusal comes as soon for a large party as for a small one."""
ALWAYS_ALLOWED_LEGS = 100
RULE = "Travel"
SUMMED_UP = ("time", "fit", "unfit")
"""The kinds of event that every leg would repeat."""
HOST_HEALS = because(RULE, "Each night restores as many HP as the game system's own rest does.")


def setting_out(
    clock: Clock, seconds: int | None, party: tuple[str, ...], conditions: Mapping[str, str], *, force: bool
) -> Wait:
    """With no `seconds`, a journey that was cut short goes on, in its own conditions unless given others."""
    if seconds is None:
        if not (clock.journey and clock.journey.left):
            raise Refused("No journey has been cut short. Say how long to travel for.")
        seconds, conditions = clock.journey.left, conditions or clock.journey.conditions
    return Wait(seconds, force, resting=tuple(map(RestOrder, party)), conditions=conditions, travels=True)


def travel(runner: RuleRunner, command: Wait) -> None:
    check_length(command.seconds)
    _Road(runner, command).travel()


class _Road:
    def __init__(self, runner: RuleRunner, command: Wait) -> None:
        self._runner, self._force = runner, command.force
        self._party = tuple(order.patient for order in command.resting)
        self._conditions = read_options(runner.rules.vocabulary.rest_fields, command.conditions)
        self._night = min(runner.rules.vocabulary.sleep_seconds, DAY)
        clock = runner.records.clock()
        self._start, self._end = clock.now, clock.now + command.seconds
        # After a night's length off the road, a new day begins.
        earlier = clock.journey if clock.journey and clock.now - clock.journey.ended < self._night else None
        self._day, self._is_healed = (earlier.day, earlier.healed) if earlier else (0, False)
        self._nights = 0
        self._stirring = runner.records.due_by(self._end)

    @property
    def _now(self) -> int:
        return self._runner.records.clock().now

    def travel(self) -> None:
        runner, first = self._runner, len(self._runner.events)
        if runner.watch:
            # A leg plays only those to whom something happens in it.
            reader, party = self._look()
            for each in party:
                runner.watch(reader, each, self._start, False)
        runner.end_lapsed_work(self._party)
        self._play_legs()
        told = [event for event in runner.events[first:] if event.kind not in SUMMED_UP]
        # Each night would warn again of whoever cannot rest.
        warnings = {(event.patient, event.text): event for event in told if event.kind == "warning"}
        told = [each for each in told if each.kind != "warning" or warnings[each.patient, each.text] is each]
        runner.events[first:] = [self._opening(), *told, *self._left_to_host()]
        left = max(0, self._end - self._now)
        journey = Journey(self._now, self._day, left, self._is_healed, self._conditions)
        runner.records.put(CLOCK_KEY, evolve(runner.records.clock(), journey=journey))

    def _play_legs(self) -> None:
        events = self._runner.events
        for _ in range(max(ALWAYS_ALLOWED_LEGS, MOST_LEGS // max(4, len(self._party)))):
            if self._now >= self._end:
                return
            symptoms, told = self._symptoms(), len(events)
            self._see_to_dangers()
            if self._force or not (_has_stopped(events[told:]) or self._symptoms() - symptoms):
                told = len(events)
                self._play_leg()
            if self._force:
                continue
            if _has_stopped(events[told:]):
                return
            if (new := self._symptoms() - symptoms) and self._now < self._end:
                events += map(_pause, sorted({patient for patient, _ in new}))
                return
        advised = format_duration(max(1, (self._now - self._start) * 4 // 5 // DAY) * DAY)
        raise Refused(f"Too much would happen on that journey. Make it in parts, of up to {advised}.")

    def _see_to_dangers(self) -> None:
        reader, party = self._look()
        able = {each.id for each in party if not reader.is_dead(each)}
        is_in_danger = any(reader.drain(each) and able - {each.id} for each in party)
        if is_in_danger or Survey(reader, self._party).jobs_before_rest():
            with self._apart() as leg:
                patch_up(leg, PatchUp(self._party, urgent_only=True))

    def _play_leg(self) -> None:
        left, until_dusk = self._end - self._now, DAY - self._night - self._day
        if left <= 0:
            return
        if not self._day and left >= 2 * DAY and self._is_all_quiet():
            # Nothing tells these days from plain waiting. The last is played, since it ends in a rest.
            command = Wait(left - left % DAY - DAY, self._force)
        elif until_dusk > 0:
            command = Wait(min(left, until_dusk), self._force)
        else:
            if not self._is_healed and left >= DAY - self._day:
                self._heal_as_host_would()
            nurses = plan_nurses(self._look()[0], self._party)
            orders = tuple(RestOrder(each, nurses.get(each)) for each in self._party)
            command = Wait(
                min(left, DAY - self._day), self._force, resting=orders, conditions=self._conditions
            )
        with self._apart() as leg:
            wait(leg, command, self._halts(leg))

    def _halts(self, leg: PatientReader) -> Callable[[Patient], bool]:
        party, showing = set(self._party), leg.rules.showing

        def halts(before: Patient) -> bool:
            if before.id not in party:
                return False
            now = leg.records.patient(before.id)
            has_symptoms = {*showing(now.state)} - {*showing(before.state)}
            return bool(has_symptoms) or leg.drain(now) not in (None, leg.drain(before))

        return halts

    @contextmanager
    def _apart(self) -> Iterator[RuleRunner]:
        """A runner for what would be a command of its own. Dice fall to patients in the same order."""
        outer, began = self._runner, self._now

        def due_by(time: int) -> list[str]:
            known = (each.id for each in outer.records.patients_read())
            everyone = map(outer.records.patient, dict.fromkeys((*self._party, *self._stirring, *known)))
            return [each.id for each in everyone if each.due is not None and each.due <= time]

        leg = RuleRunner(outer.rules, WorkingSet(outer.records.get, due_by), outer.roller)
        leg.watch = outer.watch
        reader_at_clock(leg.rules, leg.records)
        yield leg
        note_what_is_due(leg)
        for key, record in leg.records.after.items():
            outer.records.put(key, record)
        outer.events += leg.events
        nights, self._day = divmod(self._day + self._now - began, DAY)
        self._nights += nights
        self._is_healed &= not nights

    def _look(self) -> tuple[PatientReader, list[Patient]]:
        """The party as of now."""
        reader = reader_at_clock(self._runner.rules, WorkingSet(self._runner.records.get))
        party = map(reader.records.patient, self._party)
        return reader, [each for each in party if not (each.absent or each.defeated)]

    def _symptoms(self) -> set[tuple[str, object]]:
        showing = self._runner.rules.showing
        return {(each.id, affliction) for each in self._look()[1] for affliction in showing(each.state)}

    def _is_all_quiet(self) -> bool:
        """Whether neither a day nor a night could do anything to the party."""
        reader, party = self._look()
        nurses = plan_nurses(reader, self._party)
        rests = [(each, Rest(0, self._conditions, nurses.get(each.id), self._night)) for each in party]
        return not any(
            reader.until_due(each) or reader.until_due(each, rest) or _night_gain(reader, each)
            for each, rest in rests
        )

    def _heal_as_host_would(self) -> None:
        self._is_healed, hit_points = True, self._runner.rules.hit_points
        reader, party = self._look()
        gains = {each.id: gain for each in party if (gain := _night_gain(reader, each))}
        if not (hit_points and gains):
            return
        with self._apart() as leg:
            for patient, gain in gains.items():
                context = leg.context(patient, f"night at {self._now}")
                old = hit_points.read(context.state)
                context.tell("night", "Heals overnight", HOST_HEALS, hp=(old.hp, old.hp + gain))
                leg.commit(
                    context, hit_points.correct(context.state, Health(old.hp + gain, old.max_hp), context)
                )

    def _opening(self) -> Event:
        passed, wanted = self._now - self._start, self._end - self._start
        afoot, night = format_duration(DAY - self._night), format_duration(self._night)
        reason = because(RULE, assumption=f"Each day is {afoot} afoot, and then {night} of rest.")
        return time_passed(passed, wanted, "on the road", reason)

    def _left_to_host(self) -> Iterator[Event]:
        """What a GM might take the nights to have done, and they have not."""
        reader, party = self._look()
        if not (reader.rules.host.rest and self._nights):
            return
        reason = because(RULE, "Suture does not press the game system's own button for a rest.")
        is_unhealed = False
        for patient in (each for each in party if not reader.is_dead(each)):
            health = reader.shown_health(patient)
            if health and not _surely_lives(patient, health):
                text = "At 0 HP, so whether the nights heal them is for you to say"
                yield Event(patient.id, "warning", text, reason, Audience.GM)
            elif health and health.hp < health.max_hp and NIGHT_HP not in patient.sheet:
                is_unhealed = True
        # Where the nights have given HP, a rest on top of them would give one night too many.
        text = (
            "For HP, spells and the like, take the game system's own rest"
            if is_unhealed
            else "Spells and the like come back with their next rest in the game system"
        )
        yield Event(None, "host-rest", text, reason, Audience.GM)


def _night_gain(reader: PatientReader, patient: Patient) -> int:
    health = reader.shown_health(patient)
    if not (reader.rules.host.rest and health and _surely_lives(patient, health)) or reader.is_dead(patient):
        return 0
    return max(0, min(patient.sheet.get(NIGHT_HP, 0), health.max_hp - health.hp))


def _surely_lives(patient: Patient, health: Health) -> bool:
    """A dead character's sheet often just stays at 0 HP, and no night may raise them."""
    return health.hp > 0 or STABLE in patient.sheet


def _has_stopped(events: list[Event]) -> bool:
    return any(event.kind == STOPPED for event in events)


def _pause(patient: str) -> Event:
    """It names no cause, which may still be a secret."""
    reason = Reason(RULE, ("A journey pauses when a party member first shows symptoms.",))
    return Event(patient, PAUSED, "The journey pauses", reason, Audience.GM)
