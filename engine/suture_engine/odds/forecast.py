"""The chance of death, step by step: exactly for as long as the budget lasts, and by sampling after that."""

import heapq
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import sqrt
from random import Random

from attrs import frozen

from suture_engine.rules.contract import AnyRuleSet

from .budget import RULE_RUN, Budget, TooLarge
from .course import Course
from .question import Question
from .worlds import DEAD, Chance, Move, World, Worlds

EXACT_WORK = 20_000 * RULE_RUN
SAMPLING_WORK = 20_000 * RULE_RUN
MOST_SAMPLES = 10_000
LONGEST_FRACTION_BITS = 2048
ROUNDING_ERROR = 1e-9
Z_95 = 1.96

Spread = dict[World, Chance]
_STAY_DEAD = Move("dead", lambda runner: None)


@frozen
class Forecast:
    dead: tuple[float, ...]
    """By the end of each step."""
    down: tuple[float, ...]
    """Down or dead, at the end of each step."""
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
    course = Course(question, worlds)
    spread: Spread = {worlds.first: 1}
    dead: list[float] = []
    down: list[float] = []
    with suppress(TooLarge):
        for step in range(question.steps):
            spread = _spread_after(step, spread, course, worlds)
            dead.append(min(1.0, float(spread.get(DEAD, 0))))
            down.append(min(1.0, sum((float(spread[each]) for each in spread if worlds.is_down(each)), 0.0)))
    chance, exact, error = spread.get(DEAD, 0), None, ROUNDING_ERROR
    if len(dead) < question.steps:
        worlds.budget = Budget(sampling_work)
        samples, deaths, downs = _sample(range(len(dead), question.steps), spread, course, worlds)
        gone = min(1.0, float(chance))
        alive = 1 - gone
        dead += [gone + alive * (each / samples if samples else 0.5) for each in deaths]
        down += [gone + alive * (each / samples if samples else 0.5) for each in downs]
        error += alive * max(_margin(each, samples) for each in deaths)
    elif not isinstance(chance, float):
        exact, error = Fraction(chance), 0.0
    return Forecast(tuple(dead), tuple(down), exact, error, tuple(worlds.assumptions), course.was_tried)


def _spread_after(step: int, spread: Spread, course: Course, worlds: Worlds) -> Spread:
    for move in course.moves(step):
        before, spread = spread, {}
        for world, chance in before.items():
            _share_out(chance, move, world, spread, worlds)
    start, end = step * course.seconds, (step + 1) * course.seconds
    spreads, times = {start: spread}, [start]
    while (now := heapq.heappop(times)) < end:
        for world, chance in spreads.pop(now).items():
            move, then = course.wait(world, now, end) if world else (_STAY_DEAD, end)
            if then not in spreads:
                heapq.heappush(times, then)
            _share_out(chance, move, world, spreads.setdefault(then, {}), worlds)
    return spreads[end]


def _share_out(chance: Chance, move: Move, world: World, into: Spread, worlds: Worlds) -> None:
    outcomes = worlds.outcomes(move, world) if world else [(DEAD, 1)]
    worlds.budget.spend(3 * len(outcomes))
    for after, share in outcomes:
        part = chance * share if len(outcomes) > 1 else chance
        if after in into:
            part += into[after]
        # A long tail goes on in floating point. The answer stays exact unless that tail can kill.
        if isinstance(part, Fraction) and part.denominator.bit_length() > LONGEST_FRACTION_BITS:
            part = float(part)
        into[after] = part


def _sample(steps: range, spread: Spread, course: Course, worlds: Worlds) -> tuple[int, list[int], list[int]]:
    """Of some lives that go on from `spread`: how many, and how many were dead and down after each step."""
    generator, living = Random(0), [world for world in spread if world]
    weights = list(accumulate(float(spread[world]) for world in living))
    samples, deaths, downs = 0, [0] * len(steps), [0] * len(steps)
    with suppress(TooLarge):
        while samples < MOST_SAMPLES and weights and weights[-1]:
            (world,), life = generator.choices(living, cum_weights=weights), []
            for step in steps:
                world = world and _world_after(step, world, course, worlds, generator)
                life.append(world)
            samples += 1
            worlds.budget.spend(len(life) // 8)
            for index, world in enumerate(life):
                deaths[index] += not world
                downs[index] += worlds.is_down(world)
    return samples, deaths, downs


def _world_after(step: int, world: World, course: Course, worlds: Worlds, generator: Random) -> World:
    for move in course.moves(step):
        worlds.budget.spend(1)
        world = world and worlds.sample(move, world, generator)
    now, end = step * course.seconds, (step + 1) * course.seconds
    while world and now < end:
        worlds.budget.spend(2)
        move, now = course.wait(world, now, end)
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
