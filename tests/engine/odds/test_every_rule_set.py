"""Odds under every rule set, against two things that share none of their shortcuts."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

import pytest

from suture_engine.model.dice import Roller, RollWanted, ask_a_person
from suture_engine.model.errors import SutureError
from suture_engine.odds.branching import TooLarge
from suture_engine.odds.forecast import Schedule
from suture_engine.odds.worlds import Budget, Worlds
from suture_engine.rulesets import installed_rulesets
from tests.engine.table import Table

NEGLIGIBLE = Fraction(1, 3000)
CHANCES_TO_COMPARE = 6


def stage(rules, seed):
    """Ann, hurt at random by the rule set's own vocabulary, and the odds line to ask about her."""
    random, vocabulary = Random(seed), rules.vocabulary
    health = "hp=20" if rules.hit_points else ""
    table = Table(f"rules {rules.id}\nadd Ann {health}\nadd Bob {health}", seed=seed)
    types = [each.id for each in vocabulary.damage_types if each.offered] or [""]
    lines = [f"hit Ann {random.randint(4, 11)} {random.choice(types)}" for _ in range(random.randint(1, 3))]
    if vocabulary.afflictions:
        lines.append(f"expose Ann {random.choice(vocabulary.afflictions).id}")
    for line in lines:
        with suppress(SutureError):
            table.play(line)
    period = ("rounds=4", "days=2", "hours=2 rest")[seed % 3]
    return table, f"odds Ann {period} treat={random.choice(list(rules.treatments))} by=Bob"


def by_every_face(worlds, move, world):
    """Real dice, face by face. Returns the outcomes, and the chance of those left unplayed."""
    outcomes, unplayed, waiting, runs = Counter(), Fraction(0), [((), Fraction(1))], 0
    while waiting:
        given, chance = waiting.pop(0)
        faces = iter(given)
        roller = Roller(lambda request, faces=faces: next(faces, None) or ask_a_person(request))
        try:
            runs += 1
            outcomes[worlds.run(move, world, roller)[0]] += chance
        except RollWanted as wanted:
            dice = wanted.request.dice
            ways = dice.sides**dice.count
            if chance < NEGLIGIBLE or runs + len(waiting) + ways > 1100:
                unplayed += chance
            else:
                throws = product(range(1, dice.sides + 1), repeat=dice.count)
                waiting += [((*given, throw), chance / ways) for throw in throws]
    return outcomes, unplayed


@pytest.mark.parametrize("rules", installed_rulesets().values(), ids=lambda rules: rules.id)
def test_branching_on_outcomes_is_the_same_as_branching_on_faces(rules):
    compared = 0
    for seed in range(60):
        if compared >= CHANCES_TO_COMPARE:
            break
        table, line = stage(rules, seed)
        question = table.question(line)
        worlds = Worlds(rules, question, Budget(10**9))
        schedule, world, now, random = Schedule(question, worlds), worlds.first, 0, Random(seed)
        for index in range(6):
            moves = schedule.moves(1)
            if not world:
                break
            if schedule.seconds and index:
                move, now = schedule.wait(world, now, now + schedule.seconds)
            else:
                move = moves[index % len(moves)]
            try:
                ours = dict(worlds.outcomes(move, world))
            except TooLarge:
                # A state that keeps the whole of an exploding roll has no end of outcomes.
                break
            theirs, unplayed = by_every_face(worlds, move, world)
            assert sum(ours.values()) == 1
            for after in {*ours, *theirs}:
                assert theirs[after] <= ours.get(after, 0) <= theirs[after] + unplayed, (seed, line)
            compared += len(ours) > 1 and unplayed < Fraction(1, 20)
            world = random.choice(list(ours))
    assert compared >= CHANCES_TO_COMPARE


SCENES = {
    "bleed-stun": (
        "add Ann hp=12\nadd Bob medicine=3\nhit Ann 10 pierce embedded=arrow",
        "remove-object,stop-bleeding",
    ),
    "injury-bands": ("add Ann hp=40\nadd Bob first-aid=15\nhit Ann 37", "first-aid"),
    "old-school": ("add Ann hp=4\nadd Bob\ndice 1 1\nhit Ann 4", "stabilize"),
    "wound-levels": ("add Ann\nadd Bob\nexpose Ann raging-inferno margin=20", "stabilize"),
    "wound-tables": ("add Ann hp=24 minion\nadd Bob" + "\ndice 6\nhit Ann 8 slash" * 2, "staunch"),
}


def rounds_survived(table, treatments, rounds):
    table.play("combat Bob Ann")
    for number in range(rounds):
        for treatment in treatments.split(","):
            with suppress(SutureError):
                table.play(f"treat Ann {treatment} by=Bob")
                break
        table.play("next\nnext")
        if "dead" in table.statuses("Ann"):
            return number
    return rounds


@pytest.mark.parametrize("ruleset", SCENES)
def test_the_odds_agree_with_fights_played_at_the_table(ruleset):
    (scene, treatments), rounds, fights, deaths = SCENES[ruleset], 6, 30, Counter()
    with Table(f"rules {ruleset}", seed=0) as table:
        table.play(scene)
        table.dice.waiting.clear()
        (odds,) = table.play(f"odds Ann rounds={rounds} treat={treatments} by=Bob").results
        for _ in range(fights):
            with table.trying():
                deaths.update(range(rounds_survived(table, treatments, rounds), rounds))
    assert odds["series"][0]["dead"][-1] > 0
    for number, chance in enumerate(odds["series"][1]["dead"]):
        assert deaths[number] / fights == pytest.approx(
            chance, abs=3.5 * sqrt(chance * (1 - chance) / fights)
        )
