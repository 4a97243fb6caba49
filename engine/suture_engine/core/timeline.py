"""How far each patient has been played, while several combats stand at different times.

The clock is the furthest of them. A combatant stands at their own combat's time, and everyone else at the
clock. Whoever comes to stand later is caught up, and whoever comes to stand earlier does not pay again.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from attrs import Factory, frozen

from .records import Combat

MOST_ROUNDS_BEHIND = 3
"""A GM may play two fights by turns. One that falls further behind the clock has been abandoned."""


@frozen
class Surroundings:
    """What a combat needs to know of the campaign around it."""

    clock: int
    skipped_to: int
    round_seconds: int
    other_combats: Sequence[Combat]
    running_patients: Callable[[], Iterable[str]]
    rounds_have_an_end: bool = False
    """Whether the rule set does anything as a round ends."""
    played_to: Mapping[str, int] = Factory(dict)
    """The campaign's record of that name."""
    hurt_at: Callable[[str], int] = lambda patient: 0
    """What the clock showed when a patient was last hurt."""

    def is_under_way(self, combat: Combat, clock: int) -> bool:
        return combat.position.round > 0 and clock - combat.time <= MOST_ROUNDS_BEHIND * self.round_seconds

    def standings(self, combats: Iterable[Combat], clock: int) -> dict[str, int]:
        """The time at which each combatant stands. Those of an abandoned encounter are left out."""
        return {
            patient: max(combat.time, self.skipped_to)
            for combat in sorted(combats, key=lambda combat: combat.time)
            if self.is_under_way(combat, clock)
            for patient in combat.position.patients
        }

    def paid_to(self, patient: str, combats: Iterable[Combat]) -> int:
        """The time of the latest round that they were charged, by a turn or by the clock. -1 if none."""
        latest = self.played_to.get(patient, -1)
        for combat in combats:
            latest = max(latest, combat.played_to.get(patient, -1))
            if number := combat.charged.get(patient):
                latest = max(latest, self.time_of(combat, number))
        return latest

    def time_of(self, combat: Combat, number: int) -> int:
        return combat.time - (combat.furthest_round - number) * self.round_seconds

    def owing_from(self, patient: str, since: int) -> int:
        """Catching up plays them as they are now, so it cannot start before they were last hurt."""
        return max(since, self.hurt_at(patient)) if since < self.clock else since

    def arrears(self, before: Sequence[Combat], after: Sequence[Combat]) -> dict[str, tuple[int, int]]:
        """From when and until when to catch up each combatant, once only the combats `after` hold anyone."""
        standing, defeated = self.standings(after, self.clock), defeated_in(before)
        spans = {
            patient: (
                self.owing_from(patient, max(since, self.paid_to(patient, before))),
                standing.get(patient, self.clock),
            )
            for patient, since in self.standings(before, self.clock).items()
            if patient not in defeated
        }
        return {patient: (since, until) for patient, (since, until) in spans.items() if since < until}


def defeated_in(combats: Iterable[Combat]) -> set[str]:
    return {
        each.patient for combat in combats for each in combat.position.order if each.patient and each.defeated
    }
