"""Time outside combat. What falls due is played in order, so one long skip equals many short ones."""

import heapq
from collections.abc import Iterable

from .chart import Vitality
from .durations import DAY, format_duration
from .events import Audience, Event, Reason
from .ward import AnyContext, Theatre

LONGEST_SKIP = 100 * 365 * DAY + 25 * DAY


class Skip:
    def __init__(self, theatre: Theatre, patients: Iterable[str], start: int) -> None:
        self._theatre = theatre
        self._played_to = {patient: start for patient in patients if theatre.ledger.find_patient(patient)}
        self._ranks = {patient: rank for rank, patient in enumerate(self._played_to)}
        self._due: list[tuple[int, int, str]] = []
        for patient in self._played_to:
            self._schedule(patient)

    def play_until(self, end: int, *, spare_party: bool) -> int:
        """Returns the time reached: a second before a party member would drop or die, if they are spared."""
        while self._due and self._due[0][0] <= end:
            now = self._due[0][0]
            batch = []
            while self._due and self._due[0][0] == now:
                batch.append(heapq.heappop(self._due)[2])
            outcomes = [self._try(patient, now) for patient in batch]
            warnings = [w for outcome in outcomes if spare_party and (w := self._warn(*outcome))]
            if warnings:
                self._catch_up([*batch, *self._waiting()], now - 1)
                self._theatre.events.extend(warnings)
                return now - 1
            for context, state in outcomes:
                self._theatre.commit(context, state)
                self._played_to[context.id] = now
                self._schedule(context.id)
        self._catch_up(self._waiting(), end)
        return end

    def _waiting(self) -> list[str]:
        return [patient for _, _, patient in sorted(self._due)]

    def _schedule(self, patient: str) -> None:
        theatre = self._theatre
        seconds = theatre.rules.until_due(theatre.view(theatre.ledger.patient(patient)))
        if seconds is not None:
            heapq.heappush(self._due, (self._played_to[patient] + seconds, self._ranks[patient], patient))

    def _try(self, patient: str, until: int) -> tuple[AnyContext, object]:
        # Dice are keyed by the time, so a skip that is forced afterwards meets the same ones.
        context = self._theatre.context(patient, f"at {until}")
        seconds = until - self._played_to[patient]
        return context, self._theatre.rules.pass_time(context.state, seconds, context)

    def _catch_up(self, patients: Iterable[str], until: int) -> None:
        for patient in patients:
            if until > self._played_to[patient]:
                self._theatre.commit(*self._try(patient, until))

    def _warn(self, context: AnyContext, state: object) -> Event | None:
        vitality = self._theatre.rules.vitality
        if vitality(state) <= vitality(context.state) or not self._theatre.ledger.patient(context.id).party:
            return None
        fate = "die" if vitality(state) is Vitality.DEAD else "drop"
        steps = (
            "Time stops a second before a party member would drop or die.",
            "Treat them first, or force the time to pass.",
        )
        return Event(context.id, "skip-stopped", f"Is about to {fate}", Reason("Time", steps), Audience.GM)


def time_passed(seconds: int, asked: int) -> Event:
    text = f"{format_duration(seconds)} passed"
    if seconds < asked:
        text += f" of {format_duration(asked)}"
    return Event(
        None, "time", text, Reason("Time", ("Outside combat, rounds follow the clock.",)), Audience.GM
    )
