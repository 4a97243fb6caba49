"""From a tracker's movement to the turns that are charged.

Everyone is charged once a round, whatever the tracker does: a skipped turn still counts, and a
combatant who is re-sorted, or listed twice, is not charged again.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from attrs import evolve

from .commands import Cause, ChangeTurn, Command, EndCombat, Phase, Step, Wait
from .events import Audience, Event, Reason
from .records import Combat, Combatant, Position
from .timeline import Surroundings, defeated_in

MOST_ROUNDS_AT_ONCE = 100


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
    if combat.position.round == 0:
        return _Planner(_joined_at(evolve(combat, time=around.clock), to), to, around).plan()
    if to.round - combat.position.round > MOST_ROUNDS_AT_ONCE:
        text = (
            f"The tracker jumped more than {MOST_ROUNDS_AT_ONCE} rounds. Those in between were not charged."
        )
        notice = Event(None, "notice", text, Reason("Limits"), Audience.GM)
        return evolve(_Planner(_joined_at(combat, to), to, around).plan(), notices=(notice,))
    return _Planner(combat, to, around).plan()


def plan_end(combat: Combat, around: Surroundings) -> EndCombat:
    others = around.other_combats
    arrears = around.arrears((combat, *others), others)
    if not any(around.is_under_way(other, around.clock) for other in others):
        return EndCombat(combat.id, arrears)
    reached = around.standings([combat], around.clock) | {each: arrears[each][1] for each in arrears}
    played_to = {
        patient: max(reached.get(patient, -1), around.paid_to(patient, [combat]))
        for patient in around.running_patients()
    }
    return EndCombat(combat.id, arrears, played_to)


def with_bystanders(command: Command, patients: Sequence[str]) -> Command:
    """As it would have been planned if time had then been changing those patients too."""
    if isinstance(command, Wait) and command.cause is not Cause.HOST_REST:
        return evolve(command, patients=tuple(dict.fromkeys((*command.patients, *patients))))
    if isinstance(command, ChangeTurn) and command.clock_moved:
        (since, until), at = command.clock_moved, command.combat.position
        followed = (step.patient for step in command.steps if step.until == until)
        seen_to = {*at.patients, *command.engaged, *followed}
        steps = [
            Step(patient, Phase.FOLLOW_CLOCK, at.round, until - since, until)
            for patient in patients
            if patient not in seen_to
        ]
        return evolve(command, steps=(*command.steps, *steps))
    return command


def bystanders_steps(turn: ChangeTurn) -> dict[int, list[Step]]:
    """What its move of the clock charged to those outside the fight, by the time that each step ends."""
    found: dict[int, list[Step]] = {}
    fighting = turn.combat.position.patients
    for step in turn.steps:
        if (
            turn.clock_moved
            and step.until
            and step.until > turn.clock_moved[0]
            and step.patient not in fighting
        ):
            found.setdefault(step.until, []).append(step)
    return found


def taking_over(heir: ChangeTurn, rewound: ChangeTurn, steps: Sequence[Step]) -> ChangeTurn:
    """`heir` as the turn that moved the clock, and charged those steps."""
    assert rewound.clock_moved
    moved = (min(rewound.clock_moved, heir.clock_moved or rewound.clock_moved)[0], heir.combat.time)
    engaged = tuple(sorted({*heir.engaged, *rewound.engaged, *rewound.combat.position.patients}))
    return evolve(heir, steps=(*steps, *heir.steps), clock_moved=moved, engaged=engaged)


def _joined_at(combat: Combat, to: Position) -> Combat:
    """As if the combat stood just before `to`, for a fight whose past was not seen."""
    index = to.index(to.current) or 0
    previous = to.order[index - 1].id if index > 0 else None
    return evolve(combat, position=Position(to.round, previous, ()), furthest_round=to.round)


class _Planner:
    def __init__(self, combat: Combat, to: Position, around: Surroundings) -> None:
        self.combat, self.to, self.around = combat, to, around
        self.charged, self.played_to = dict(combat.charged), dict(combat.played_to)
        self.acting, self.time, self.round = combat.acting, combat.time, combat.furthest_round
        self.clock = around.clock
        self.engaged: set[str] = set()
        self.steps: list[Step] = []

    def plan(self) -> ChangeTurn:
        start, to = self.combat.position, self.to
        cursor, target = self._cursor(), to.index(to.current)
        target = -1 if target is None else target
        if to.order != start.order:
            self._change_roster()
            self._excuse_newcomers(to.order[: cursor + 1])
        for number in range(start.round, to.round + 1):
            if number > self.round:
                self._next_round()
            # Someone re-sorted above the cursor has missed their turn, and is charged as the round ends.
            first = min(cursor + 1, max(target, 0)) if number == start.round == to.round else 0
            for member in to.order[first : target + 1 if number == to.round else None]:
                self._start_turn(member, number)
        if target < 0 or self.acting != to.order[target].patient:
            self._end_turn()
        moved = (self.around.clock, self.clock) if self.clock > self.around.clock else None
        return ChangeTurn(self._as_it_stands(), tuple(self.steps), (), moved, tuple(sorted(self.engaged)))

    def _as_it_stands(self) -> Combat:
        id, hosted = self.combat.id, self.combat.hosted
        return Combat(id, hosted, self.to, self.time, self.round, self.acting, self.charged, self.played_to)

    @cached_property
    def _running(self) -> dict[str, None]:
        return dict.fromkeys(self.around.running_patients())

    def _cursor(self) -> int:
        """The old turn's place in the new order; if that combatant left, the nearest one before them."""
        start = self.combat.position
        if (place := self.to.index(start.current)) is not None:
            return place
        earlier = start.order[: start.index(start.current) or 0]
        places = (self.to.index(member.id) for member in reversed(earlier))
        return next((place for place in places if place is not None), -1)

    def _change_roster(self) -> None:
        around, others = self.around, self.around.other_combats
        if others:
            standing = around.standings([self.combat], self.clock)
            for leaver in sorted(standing.keys() - self.to.patients):
                self._note_played(leaver, standing[leaver])
        arrears = around.arrears((self.combat, *others), (self._as_it_stands(), *others))
        for patient, (since, until) in arrears.items():
            self._follow_clock(patient, since, until)

    def _excuse_newcomers(self, passed: Iterable[Combatant]) -> None:
        """Whoever joins above the cursor has no turn this round, so none was skipped."""
        known = set(self.combat.position.patients)
        for member in passed:
            if member.patient and member.patient not in known:
                self.charged[member.patient] = self.combat.position.round

    def _next_round(self) -> None:
        around, clock = self.around, self.clock
        combats = (self._as_it_stands(), *around.other_combats)
        standing = around.standings(combats, clock)

        def reached(patient: str) -> int:
            return max(standing[patient], around.paid_to(patient, combats)) if patient in standing else clock

        # An encounter that is taken up again goes on from the clock.
        resumes = not around.is_under_way(combats[0], clock)
        start = clock if resumes else max(self.time, around.skipped_to)
        end = start + around.round_seconds
        if resumes or around.rounds_have_an_end:
            self._end_turn()
            for patient in dict.fromkeys(each.patient for each in self.to.order if not each.defeated):
                if patient and reached(patient) < end:
                    self._follow_clock(patient, reached(patient), start)
                    if around.rounds_have_an_end:
                        self.steps.append(Step(patient, Phase.END_ROUND, self.round))

        self.time, self.round, self.clock = end, self.round + 1, max(clock, end)
        if end > clock:
            fighting, defeated = set(self.to.patients), defeated_in(around.other_combats)
            self.engaged |= (standing.keys() | defeated) - fighting
            held = around.standings(around.other_combats, end)
            for patient in self._running | dict.fromkeys(sorted(self.engaged)):
                if patient not in fighting and patient not in held and patient not in defeated:
                    self._follow_clock(patient, reached(patient), end)

    def _follow_clock(self, patient: str, since: int, until: int) -> None:
        if since < until and (since := self.around.owing_from(patient, since)) < until:
            self.steps.append(Step(patient, Phase.FOLLOW_CLOCK, self.round, until - since, until))
            self._note_played(patient, until)

    def _note_played(self, patient: str, until: int) -> None:
        """Someone on whom time had no effect has paid nothing, and a wound taken now must tick."""
        if patient in self._running:
            self.played_to[patient] = max(until, self.played_to.get(patient, until))

    def _start_turn(self, member: Combatant, number: int) -> None:
        patient = member.patient
        if patient is None or self.charged.get(patient, 0) >= number:
            return
        self._end_turn()
        paid = self.around.paid_to(patient, self.around.other_combats)
        paid = max(paid, self.played_to.get(patient, paid))
        # Round 1 takes no time on the clock, so it shares its time with whatever came before.
        if paid < self.time or (paid == self.time and number == 1):
            self.charged[patient] = number
            if not member.defeated:
                self.steps.append(Step(patient, Phase.START_TURN, number))
                self.acting = patient

    def _end_turn(self) -> None:
        if self.acting:
            self.steps.append(Step(self.acting, Phase.END_TURN, self.charged[self.acting]))
            self.acting = None
