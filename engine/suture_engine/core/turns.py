"""From a tracker's movement to the turns that are charged.

Everyone is charged once a round, whatever the tracker does: a skipped turn still counts, and a
combatant who is re-sorted, or listed twice, is not charged again.
"""

from collections.abc import Callable, Iterable, Sequence

from attrs import evolve, frozen

from .commands import ChangeTurn, Phase, Step
from .events import Audience, Event, Reason
from .records import Combat, Combatant, Position

MOST_ROUNDS_AT_ONCE = 100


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


def is_later(position: Position, than: Position) -> bool:
    """Judged by `than`'s order. A combatant who has since left counts as later."""
    if position.round != than.round:
        return position.round > than.round
    index, other = than.index(position.current), than.index(than.current)
    return index is None or (other is not None and index > other)


def is_rewind(position: Position, to: Position, direction: int) -> bool:
    """`direction` is the tracker's own word, 1 or -1, or 0 where it gave none."""
    if position.round != to.round:
        return to.round < position.round
    if direction:
        return direction < 0
    return to.index(position.current) is not None and is_later(position, to)


def plan_turn(combat: Combat, to: Position, around: Surroundings) -> ChangeTurn:
    """Move a combat to `to`, charging what lies on the way and has not been charged."""
    if to.round - combat.position.round > MOST_ROUNDS_AT_ONCE and combat.position.round:
        text = (
            f"The tracker jumped more than {MOST_ROUNDS_AT_ONCE} rounds. Those in between were not charged."
        )
        notice = Event(None, "notice", text, Reason("Limits"), Audience.GM)
        return evolve(_Planner(_joined_at(combat, to), to, around).plan(), notices=(notice,))
    if combat.position.round == 0:
        combat = _joined_at(combat, to)
    return _Planner(combat, to, around).plan()


def _joined_at(combat: Combat, to: Position) -> Combat:
    """As if the combat stood just before `to`, for a fight whose past was not seen."""
    index = to.index(to.current) or 0
    previous = to.order[index - 1].id if index > 0 else None
    return evolve(combat, position=Position(to.round, previous, ()), furthest_round=to.round)


class _Planner:
    def __init__(self, combat: Combat, to: Position, around: Surroundings) -> None:
        self.combat, self.to, self.around = combat, to, around
        self.charged = dict(combat.charged)
        self.acting = combat.acting
        self.time = combat.time
        self.steps: list[Step] = []

    def plan(self) -> ChangeTurn:
        start, to = self.combat.position, self.to
        cursor, target = self._cursor(), to.index(to.current)
        target = -1 if target is None else target
        self._excuse_newcomers(to.order[: cursor + 1])
        for number in range(start.round, to.round + 1):
            if number > self.combat.furthest_round:
                self._end_round(number - 1)
                self._move_clock(number)
            # Someone re-sorted above the cursor has missed their turn, and is charged as the round ends.
            first = min(cursor + 1, max(target, 0)) if number == start.round == to.round else 0
            for member in to.order[first : target + 1 if number == to.round else None]:
                self._start_turn(member, number)
        if target < 0 or self.acting != to.order[target].patient:
            self._end_turn()
        combat = evolve(
            self.combat,
            position=to,
            time=self.time,
            furthest_round=max(to.round, self.combat.furthest_round),
            acting=self.acting,
            charged=self.charged,
        )
        return ChangeTurn(combat, tuple(self.steps))

    def _cursor(self) -> int:
        """The old turn's place in the new order; if that combatant left, the nearest one before them."""
        start = self.combat.position
        earlier = [member.id for member in start.order[: start.index(start.current) or 0]]
        places = (self.to.index(combatant) for combatant in (start.current, *reversed(earlier)))
        return next((place for place in places if place is not None), -1)

    def _excuse_newcomers(self, passed: Iterable[Combatant]) -> None:
        """Whoever joins above the cursor has no turn this round, so none was skipped."""
        known = set(self.combat.position.patients)
        for member in passed:
            if member.patient and member.patient not in known:
                self.charged[member.patient] = self.combat.position.round

    def _end_round(self, number: int) -> None:
        if self.around.rounds_have_an_end:
            self._end_turn()
            fighting = (member.patient for member in self.to.order if not member.defeated)
            self.steps += [
                Step(patient, Phase.END_ROUND, number) for patient in dict.fromkeys(fighting) if patient
            ]

    def _move_clock(self, number: int) -> None:
        around = self.around
        clock = max(around.clock, self.time)
        self.time = max(self.time, around.skipped_to) + around.round_seconds
        if self.time <= clock:
            return
        fighting = {p for other in around.other_combats for p in other.position.patients}
        fighting.update(self.to.patients)
        for patient in around.running_patients():
            if patient not in fighting:
                self.steps.append(Step(patient, Phase.FOLLOW_CLOCK, number, self.time - clock))
                self.charged[patient] = number

    def _start_turn(self, member: Combatant, number: int) -> None:
        patient = member.patient
        if patient is None or self.charged.get(patient, 0) >= number:
            return
        self._end_turn()
        self.charged[patient] = number
        if not member.defeated and not self._charged_elsewhere(patient, number):
            self.steps.append(Step(patient, Phase.START_TURN, number))
            self.acting = patient

    def _end_turn(self) -> None:
        if self.acting:
            self.steps.append(Step(self.acting, Phase.END_TURN, self.charged[self.acting]))
            self.acting = None

    def _charged_elsewhere(self, patient: str, number: int) -> bool:
        # Round 1 is exempt: it shares its time with the last round of an encounter that was abandoned.
        return number > 1 and any(
            other.time == self.time and other.charged.get(patient) == other.position.round
            for other in self.around.other_combats
        )
