"""The chance of death, period by period: exactly for as long as the budget lasts, and by sampling after that.

A `Schedule` lists the moves of each period, which call the same functions as turns, treatments and skips in
play. A *spread* gives the chance of each world, and each move shares a world's chance out among its outcomes.
"""

import heapq
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate
from math import sqrt
from random import Random

from attrs import frozen

from suture_engine.model.commands import Treat
from suture_engine.model.dice import Roller, ask_a_person
from suture_engine.model.durations import DAY, HOUR, MINUTE
from suture_engine.play.healers import next_step
from suture_engine.play.treatments import Attempt, can_try, carry_out, prepare, treat
from suture_engine.rules.context import Rest
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.runner import PatientReader, RuleRunner
from suture_engine.time.skips import Skip
from suture_engine.time.turns import TurnPhase, play_phase

from .branching import TooLarge
from .question import Question, Remedy, Unit
from .worlds import DEAD, RULE_RUN, Budget, Chance, Move, World, Worlds

SECONDS = {Unit.MINUTE: MINUTE, Unit.HOUR: HOUR, Unit.DAY: DAY}
EXACT_WORK = 20_000 * RULE_RUN
SAMPLING_WORK = 20_000 * RULE_RUN
MOST_SAMPLES = 10_000
LONGEST_FRACTION_BITS = 2048
ROUNDING_ERROR = 1e-9
Z_95 = 1.96

Spread = dict[World, Chance]
_STAY_DEAD = Move("dead", lambda runner, world: None)


class Schedule:
    """The order of play. Each period is its `moves`, and outside combat then `seconds` of time."""

    def __init__(self, question: Question, worlds: Worlds) -> None:
        self._question, self._worlds = question, worlds
        self._due: dict[tuple[World, int], int | None] = {}
        remedy = question.remedy
        self._carer = remedy.healer if remedy and remedy.is_best else None
        """Who does all that they can. In a rest they are the nurse, whose work the rules play."""
        self.was_tried = bool(self._carer and question.resting)
        """Whether the rules have allowed the remedy in some branch."""
        self.seconds = SECONDS.get(question.unit, 0)
        ending = [self._turn(each, TurnPhase.END_TURN) for each in worlds.cast if each in question.acting]
        # With no actor no timer is forgotten, since the whole first round is still to come.
        self._opening = [Move(each.name, each.play) for each in ending]
        self._moves = [self._treatment(remedy)] if remedy and not self._carer else []
        if question.unit is Unit.ROUND:
            self._moves += [Move("treat", lambda runner, _: self._do_best(runner))] if self._carer else []
            self._moves += [
                self._turn(each, TurnPhase.START_TURN, TurnPhase.END_TURN) for each in worlds.cast
            ]
            self._moves += [
                self._turn(each, TurnPhase.END_ROUND) for each in worlds.cast if worlds.rules.end_round
            ]

    def moves(self, period: int) -> list[Move]:
        return self._moves if period else [*self._opening, *self._moves]

    def wait(self, world: World, now: int, end: int) -> tuple[Move, int]:
        """The move that waits for the next thing due, and the time that it reaches. Branches merge there."""
        rested = self._question.rested + now if self._question.resting else 0
        if (world, rested) not in self._due:
            self._worlds.budget.spend(RULE_RUN // 4)
            runner = self._worlds.runner(world, Roller(ask_a_person))
            rests, cast = self._rests(rested), map(runner.records.patient, self._worlds.cast)
            times = [runner.until_due(member, rests.get(member.id)) for member in cast]
            if self._next_step(runner):
                times.append(runner.rules.vocabulary.round_seconds)
            self._due[world, rested] = min(filter(None, times), default=None)
        seconds = min(self._due[world, rested] or end - now, end - now)
        return Move((seconds, rested), partial(self._skip, seconds, rested)), now + seconds

    def _skip(self, seconds: int, rested: int, runner: RuleRunner, _: World) -> None:
        self._worlds.budget.spend(RULE_RUN)
        self._do_best(runner)
        Skip(runner, self._worlds.cast, 0, self._rests(rested)).play_until(seconds, spare_party=False)

    def _rests(self, rested: int) -> dict[str, Rest]:
        if not self._question.resting:
            return {}
        sleep = self._worlds.rules.vocabulary.sleep_seconds
        return {self._question.patient: Rest(rested, nurse=self._carer, sleep=sleep)}

    def _next_step(self, runner: RuleRunner) -> Treat | None:
        if not self._carer or self._question.resting:
            return None
        return next_step(runner, self._question.patient, self._carer, in_combat=self._in_combat)

    def _do_best(self, runner: RuleRunner) -> None:
        if step := self._next_step(runner):
            self._worlds.budget.spend(RULE_RUN)
            treat(runner, step)
            self.was_tried = True

    @property
    def _in_combat(self) -> bool:
        return self._question.in_combat and self._question.unit is Unit.ROUND

    def _turn(self, patient: str, *phases: TurnPhase) -> Move:
        def play(runner: RuleRunner, _: World) -> None:
            for phase in phases:
                play_phase(runner, patient, phase, 0)

        return Move(f"{phases} of {patient}", play, self._worlds.cast.index(patient))

    def _treatment(self, remedy: Remedy) -> Move:
        question, in_combat = self._question, self._in_combat
        commands = [
            Treat(question.patient, name, remedy.healer, in_combat=in_combat, options=remedy.options)
            for name in remedy.treatments
        ]

        @lru_cache(maxsize=1)
        def choose(world: World) -> Attempt | None:
            """Once for all the branches from that world, since no die bears on it."""
            reader = PatientReader(self._worlds.rules, self._worlds.records(world))
            for command in commands:
                if len(commands) == 1 or can_try(reader, command):
                    return prepare(reader, command)
            return None

        def play(runner: RuleRunner, world: World) -> None:
            if attempt := choose(world):
                carry_out(runner, attempt)
                self.was_tried = True

        return Move("treat", play)


@frozen
class Forecast:
    """The answer to a question."""

    dead: tuple[float, ...]
    """By the end of each period."""
    down: tuple[float, ...]
    """Down or dead, at the end of each period."""
    exact: Fraction | None
    """The last of `dead`, unless it is an estimate."""
    error: float
    """The widest 95% margin of any of `dead`."""
    assumptions: tuple[str, ...]
    was_tried: bool
    """Whether the rules allowed the remedy in any branch."""


def forecast(
    rules: AnyRuleSet, question: Question, *, exact_work: int = EXACT_WORK, sampling_work: int = SAMPLING_WORK
) -> Forecast:
    worlds = Worlds(rules, question, Budget(exact_work))
    schedule = Schedule(question, worlds)
    spread: Spread = {worlds.first: 1}
    dead: list[float] = []
    down: list[float] = []
    with suppress(TooLarge):
        for period in range(question.steps):
            worlds.horizon = (question.steps - period - 1) * rules.vocabulary.round_seconds
            spread = _spread_after(period, spread, schedule, worlds)
            dead.append(min(1.0, float(spread.get(DEAD, 0))))
            down.append(min(1.0, sum((float(spread[each]) for each in spread if worlds.is_down(each)), 0.0)))
    chance, exact, error = spread.get(DEAD, 0), None, ROUNDING_ERROR
    if len(dead) < question.steps:
        worlds.budget = Budget(sampling_work)
        samples, deaths, downs = _sample(range(len(dead), question.steps), spread, schedule, worlds)
        gone = min(1.0, float(chance))
        alive = 1 - gone
        for chances, counts in ((dead, deaths), (down, downs)):
            chances += [gone + alive * (each / samples if samples else 0.5) for each in counts]
        error += alive * max(_margin(each, samples) for each in deaths)
    elif not isinstance(chance, float):
        exact, error = Fraction(chance), 0.0
    return Forecast(tuple(dead), tuple(down), exact, error, tuple(worlds.assumptions), schedule.was_tried)


def _spread_after(period: int, spread: Spread, schedule: Schedule, worlds: Worlds) -> Spread:
    for move in schedule.moves(period):
        before, spread = spread, {}
        for world, chance in before.items():
            _share_out(chance, move, world, spread, worlds)
    start, end = period * schedule.seconds, (period + 1) * schedule.seconds
    spreads, times = {start: spread}, [start]
    while (now := heapq.heappop(times)) < end:
        for world, chance in spreads.pop(now).items():
            move, then = schedule.wait(world, now, end) if world else (_STAY_DEAD, end)
            if then not in spreads:
                heapq.heappush(times, then)
            _share_out(chance, move, world, spreads.setdefault(then, {}), worlds)
    return spreads[end]


def _share_out(chance: Chance, move: Move, world: World, into: Spread, worlds: Worlds) -> None:
    outcomes = worlds.outcomes(move, world) if world else [(DEAD, 1)]
    worlds.budget.spend(3 * len(outcomes))
    if len(outcomes) == 1 and outcomes[0][0] not in into:
        into[outcomes[0][0]] = chance
        return
    for after, share in outcomes:
        part = chance * share if len(outcomes) > 1 else chance
        if after in into:
            part += into[after]
        # A long tail goes on in floating point. The answer stays exact unless that tail can kill.
        if isinstance(part, Fraction) and part.denominator.bit_length() > LONGEST_FRACTION_BITS:
            part = float(part)
        into[after] = part


def _sample(
    periods: range, spread: Spread, schedule: Schedule, worlds: Worlds
) -> tuple[int, list[int], list[int]]:
    """Of some lives that go on from `spread`: how many, and how many were dead and down after each period."""
    generator, living = Random(0), [world for world in spread if world]
    weights = list(accumulate(float(spread[world]) for world in living))
    samples, deaths, downs = 0, [0] * len(periods), [0] * len(periods)
    with suppress(TooLarge):
        while samples < MOST_SAMPLES and weights and weights[-1]:
            (world,), life = generator.choices(living, cum_weights=weights), []
            for period in periods:
                world = world and _world_after(period, world, schedule, worlds, generator)
                life.append(world)
            samples += 1
            worlds.budget.spend(len(life) // 8)
            for index, world in enumerate(life):
                deaths[index] += not world
                downs[index] += worlds.is_down(world)
    return samples, deaths, downs


def _world_after(period: int, world: World, schedule: Schedule, worlds: Worlds, generator: Random) -> World:
    for move in schedule.moves(period):
        worlds.budget.spend(1)
        world = world and worlds.sample(move, world, generator)
    now, end = period * schedule.seconds, (period + 1) * schedule.seconds
    while world and now < end:
        worlds.budget.spend(2)
        move, now = schedule.wait(world, now, end)
        world = worlds.sample(move, world, generator)
    return world


def _margin(deaths: int, samples: int) -> float:
    """To the far end of Wilson's interval, which stays honest when no sample dies, or all do."""
    if not samples:
        return 0.5
    share, widening = deaths / samples, Z_95**2 / samples
    centre = (share + widening / 2) / (1 + widening)
    radius = sqrt(widening * share * (1 - share) + widening**2 / 4) / (1 + widening)
    return abs(centre - share) + radius
