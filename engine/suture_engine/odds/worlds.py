"""What one move of the rules can make of the cast, worked out once and remembered.

Equal records get one number, so a world is a short tuple of numbers and branches that end alike merge. A move
that looked at only one member of the cast, as most turns do, is remembered for that member's record in any
company.

Branches also differ in timers that will not run out before the question ends. The rule set's `forget_timers`
zeroes those after each turn, so that the branches merge, and a round meets worlds that are already known.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from copy import deepcopy
from fractions import Fraction
from random import Random

from attrs import define, frozen

from suture_engine.model.chart import Vitality
from suture_engine.model.copying import as_key, evolve
from suture_engine.model.dice import Roller, random_faces
from suture_engine.model.errors import Refused
from suture_engine.model.records import Patient, Record, kind_key, patient_key
from suture_engine.model.working_set import WorkingSet
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.runner import RuleRunner

from .branching import BranchingRoller, TooLarge
from .question import Question

RULE_RUN = 100
"""What running one rule costs, where following one known outcome costs 1."""


@define
class Budget:
    """A limit on work. It is counted and never timed, so that a question has one answer on every computer."""

    left: int

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooLarge


Chance = Fraction | int | float
World = tuple[int, ...]
"""The number of each cast member's record, the patient's first."""
Outcomes = list[tuple[World, Chance]]
DEAD: World = ()
"""Every world in which the patient has died."""

VISITS_BEFORE_BRANCHING = 8
MOST_BRANCHES_WHILE_SAMPLING = 64


@frozen
class Move:
    """One thing that the game does to a world."""

    name: Hashable
    """Moves of one name do the same to the same world."""
    play: Callable[[RuleRunner, World], object]
    actor: int | None = None
    """Whose turn in a round it is: the only place in the cast that it is likely to look at."""


class Worlds:
    """The worlds met so far while answering one question, and where each move leads from them."""

    def __init__(self, rules: AnyRuleSet, question: Question, budget: Budget) -> None:
        self.rules, self.budget = rules, budget
        self.horizon = 2**62
        """The most seconds left after a turn in this round. It only falls, so remembered outcomes hold."""
        self.assumptions: dict[str, None] = {}
        cast = sorted(question.cast, key=lambda member: member.id != question.patient)
        self.cast = [member.id for member in cast]
        self._places = {patient_key(member): place for place, member in enumerate(self.cast)}
        self._scenery: dict[str, Record] = {kind_key(kind.id): kind for kind in question.kinds}
        self._scenery |= {patient_key(each.id): each for each in question.bystanders}
        self._records: list[Patient] = []
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[tuple[Hashable, World], Outcomes] = {}
        self._known_alone: dict[tuple[Hashable, int], Outcomes] = {}
        self._visits: Counter[tuple[Hashable, World]] = Counter()
        is_dead = rules.vitality(cast[0].state) is Vitality.DEAD
        self.first = DEAD if is_dead else tuple(self._number(member, None) for member in cast)

    def is_down(self, world: World) -> bool:
        return not world or self.rules.vitality(self._records[world[0]].state) > Vitality.UP

    def records(self, world: World) -> WorkingSet:
        def load(key: str) -> Record | None:
            place = self._places.get(key)
            return self._scenery.get(key) if place is None else self._records[world[place]]

        return WorkingSet(load)

    def runner(self, world: World, roller: Roller) -> RuleRunner:
        return RuleRunner(self.rules, self.records(world), roller)

    def outcomes(self, move: Move, world: World) -> Outcomes:
        return self._recall(move, world) or self._branch(move, world, None)

    def sample(self, move: Move, world: World, generator: Random) -> World:
        """Branching pays only where samples come often. Elsewhere the dice are simply rolled."""
        outcomes = self._recall(move, world)
        if outcomes is None:
            self._visits[move.name, world] += 1
            if self._visits[move.name, world] == VISITS_BEFORE_BRANCHING:
                try:
                    outcomes = self._branch(move, world, MOST_BRANCHES_WHILE_SAMPLING)
                except TooLarge:
                    self.budget.spend(0)
        if outcomes is None:
            roller = Roller(random_faces(generator))
            after, looked_at = self.run(move, world, roller)
            if not roller.rolls:
                self._remember(move, world, [(after, 1)], looked_at)
            return after
        if len(outcomes) == 1:
            return outcomes[0][0]
        return generator.choices(outcomes, [float(chance) for _, chance in outcomes])[0][0]

    def _recall(self, move: Move, world: World) -> Outcomes | None:
        known, place = self._known.get((move.name, world)), move.actor
        if known or place is None:
            return known
        if alone := self._known_alone.get((move.name, world[place])):
            before, behind = world[:place], world[place + 1 :]
            known = [(after and (*before, after[place], *behind), chance) for after, chance in alone]
            self._known[move.name, world] = known
        return known

    def _remember(self, move: Move, world: World, outcomes: Outcomes, looked_at: set[int]) -> None:
        self._known[move.name, world] = outcomes
        if move.actor is not None and looked_at == {move.actor}:
            self._known_alone[move.name, world[move.actor]] = outcomes

    def _branch(self, move: Move, world: World, most: int | None) -> Outcomes:
        roller, runs = BranchingRoller(), 0
        chances: dict[World, Chance] = {}
        looked_at: set[int] = set()
        while not runs or roller.next_branch():
            if runs == most:
                raise TooLarge
            after, places = self.run(move, world, roller)
            chances[after] = chances[after] + roller.chance() if after in chances else roller.chance()
            looked_at |= places
            runs += 1
        outcomes: Outcomes = list(chances.items()) if len(chances) > 1 else [(after, 1)]
        self._remember(move, world, outcomes, looked_at)
        return outcomes

    def run(self, move: Move, world: World, roller: Roller) -> tuple[World, set[int]]:
        """Returns the world after, and the places in the cast that were looked at."""
        self.budget.spend(RULE_RUN)
        runner = self.runner(world, roller)
        try:
            move.play(runner, world)
        except Refused:
            # As in play, what is refused changes nothing.
            return world, set(self._places.values())
        for event in runner.events:
            if event.reason.assumption:
                self.assumptions[event.reason.assumption] = None
        after, looked_at = list(world), {}
        for key, record in runner.records.after.items():
            if key in self._places and isinstance(record, Patient):
                looked_at[self._places[key]] = record
        if 0 in looked_at and runner.is_dead(looked_at[0]):
            return DEAD, set(looked_at)
        for place, record in looked_at.items():
            if record is not self._records[world[place]]:
                if place == move.actor:
                    state = self.rules.forget_timers(record.state, self.horizon, self.rules.tables)
                    record = evolve(record, state=state)
                after[place] = self._number(record, roller)
        return tuple(after), set(looked_at)

    def _number(self, record: Patient, roller: Roller | None) -> int:
        """Hashing reveals any roll that the record still depends on. A deep copy then makes that an `int`."""
        number = self._numbers.setdefault(as_key(record), len(self._records))
        if number == len(self._records):
            has_unknown = isinstance(roller, BranchingRoller) and roller.may_be_stored()
            self._records.append(deepcopy(record) if has_unknown else record)
        return number
