"""Extreme values for every key of a rule set's tables, and a short game under each."""

import re
import signal
from collections.abc import Mapping
from contextlib import contextmanager, suppress
from itertools import count
from random import Random
from typing import get_args, get_type_hints

from suture_engine.house_rules.overlay import check_house_rules
from suture_engine.model.dice import MOST_DICE, Formula, SuppliedFaces, random_faces
from suture_engine.model.errors import SutureError
from suture_engine.rules.tables import (
    Natural,
    Percent,
    Positive,
    Sides,
    TableMistakes,
    dotted,
    is_record,
    number_range,
    starting_values,
)

# Processor time, and hundreds of times what a game needs: it tells a hang, and measures nothing.
HANG_SECONDS = 20
MOST_ROLLS = 10_000


def settings(value, shape, key, pattern=(), is_default=False):
    """Each key with its shape, and a pattern that it shares with the same key of other entries."""
    if type(None) in get_args(shape):
        shape = get_args(shape)[0]
    if is_record(value):
        defaults = starting_values(shape, None)
        for name, part in get_type_hints(shape).items():
            own = getattr(value, name)
            yield from settings(own, part, (*key, name), (*pattern, name), own == defaults[name])
    elif isinstance(value, Mapping):
        for name, own in value.items():
            yield from settings(own, get_args(shape)[1], (*key, str(name)), (*pattern, "*"))
    else:
        yield key, shape, pattern, is_default


def extremes(key, shape):
    if shape in (int, Natural, Positive, Sides, Percent):
        return list(dict.fromkeys((0, 1, -1, *number_range(shape, key), 2**63)))
    if shape is Formula:
        return ["0", "1d1-999999", "100d1000+999999"]
    return [[]] if ... in get_args(shape) else []


def trials(rules):
    """Every key that the shipped file sets, and once each, those that it leaves at their default."""
    seen = set()
    for key, shape, pattern, is_default in settings(rules.tables, type(rules.tables), (rules.id,)):
        if not is_default or pattern not in seen:
            yield from ((key, value) for value in extremes(key, shape))
        seen.add(pattern)


def short_game(rules, key, random):
    """It meets the damage type, row or affliction that the key belongs to."""
    vocabulary = rules.vocabulary

    def choose(names):
        return next((name for name in names if name in key), None) or random.choice(names)

    kind = choose([kind.id for kind in vocabulary.damage_types if kind.offered] or ["untyped"])
    crit = " crit" * any(field.id == "crit" for field in vocabulary.hit_fields)
    skills = "".join(f" {stat.id}=8" for stat in vocabulary.stats if stat.id in ("healing", "kit"))
    # Enough to hurt, and seldom enough to kill: nothing more happens to the dead.
    body, most = ("hp=30", 20) if rules.hit_points else ("survival=15", 15)
    treatments = [f"treat Ann {treatment} by=Bo" for treatment in rules.treatments]
    yield from (f"rules {rules.id}", f"add Ann {body}", f"add Bo{skills}")
    yield f"hit Ann {random.randint(11, most)} {kind}{crit}"
    if vocabulary.afflictions:
        yield f"expose Ann {choose([each.id for each in vocabulary.afflictions])}"
    yield from ("combat Ann Bo", f"hit Ann {random.randint(1, most)} {kind}", "next", "next")
    yield from (random.choice(treatments), "end", *random.sample(treatments, len(treatments)))
    yield from (f"heal Ann {random.randint(0, 4)}", "wait 1m force")
    yield f"rest 2d{' nurse=Bo' * bool(vocabulary.nursing)} force"


def loaded_dice(key, random):
    """The first roll finds the key's row, if it is in one."""
    rows, fair = [int(part) for part in key if re.fullmatch("[1-9][0-9]*", part)], random_faces(random)

    rolls = count()

    def roll(request):
        if next(rolls) > MOST_ROLLS:
            raise TimeoutError(f"the rolling never ends ({request.purpose})")
        assert request.dice.count <= 10 * MOST_DICE, f"{request.dice} were rolled at once"
        if rows and request.dice.count == 1 and rows[0] <= request.dice.sides:
            return (rows.pop(0),)
        return fair(request)

    return SuppliedFaces(roll)


@contextmanager
def watchdog():
    def bark(*_):
        raise TimeoutError("it hangs")

    previous = signal.signal(signal.SIGVTALRM, bark)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def try_out(new_table, rules, key, value, seed=0):
    """Returns whether it was played."""
    random, data = Random(f"{key} {value} {seed}"), value
    for part in reversed(key):
        data = {part: data}
    try:
        overlay = check_house_rules(data, {rules.id: rules}).overlay
    except TableMistakes as error:
        unnamed = [where for where, _ in error.mistakes if not where.startswith(f"{rules.id}.")]
        if unnamed:
            raise
        return False
    with new_table() as table:
        table.dice = loaded_dice(key, random)
        table.use_house_rules(overlay)
        for line in short_game(rules, key, random):
            with suppress(SutureError):
                table.play(line)
            if line.startswith(("end", "rest")):
                table.play("show Ann\nshow Bo")
        table.chart("ann", "bo")
    return True


def try_all(new_table, rules, values):
    """The faults, and the set of answers to whether a value was played."""
    faults, played = [], set()
    for key, value in values:
        try:
            with watchdog():
                played.add(try_out(new_table, rules, key, value))
        except Exception as error:
            faults.append(f"{dotted(key)} = {value}: {error!r}")
    return faults, played
