"""Injuries follow the creature when its id changes, and are copied when it is.

A transfer is an ordinary step in the history. It reads the old record and writes the new one, so undoing
anything earlier is played on through it. The old id keeps a record with its HP and nothing else.

Where the new form has HP of its own, each lot of HP also keeps its own account of what is missing from it:
blood that a wolf loses is not missing from the druid.

The record that was under the new id is replaced. With `joins`, its injuries are added to the creature's
(rules/joining.py). They go on from where they stood, in the creature's time.
"""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, cast

import attrs

from suture_engine.model.commands import Copy, Transfer
from suture_engine.model.records import CLOCK_KEY, Patient, combat_key, patient_key
from suture_engine.model.working_set import WorkingSet
from suture_engine.rules import evolve
from suture_engine.rules.context import AnyContext
from suture_engine.rules.joining import Joining
from suture_engine.rules.runner import RuleRunner
from suture_engine.time.clock import set_holds

from .patients import start_afresh

V = TypeVar("V")


def transfer(runner: RuleRunner, command: Transfer) -> Transfer:
    records, old, new = runner.records, command.patient, command.to
    creature, replaced = records.patient(old), records.find_patient(new)
    others = {*creature.attending, *(each.healer for each in runner.attendance(creature))} - {old}
    shared = [CLOCK_KEY, *map(combat_key, command.combats), *map(patient_key, sorted(others))]
    for key in shared:
        records.put(key, _renamed(records.get(key), old, new))

    formerly = tuple(each for each in (*creature.formerly, old) if each != new)
    moved = evolve(_renamed(creature, old, new), name=creature.name, formerly=formerly, moved_to=None)
    fights = tuple(dict.fromkeys((*(replaced.fights if replaced else ()), *creature.fights)))
    set_holds(records, moved, fights=fights, absent=False)
    rules, told = runner.rules, len(runner.events)
    apart = None if command.keeps_hp else rules.hit_points
    if apart:
        # A new form starts with nothing accounted for, and its sheet's numbers follow.
        own = replaced.state if replaced else rules.admit(runner.health(creature), rules.tables)
        health = apart.read(own)
        runner.run(new, lambda state, ctx: apart.correct(apart.with_losses_of(state, own), health, ctx))
    if command.joins and replaced and old != new:
        command = _join(runner, command, _renamed(replaced, old, new), told)

    records.put(patient_key(old), None)
    shell = evolve(creature, attending=(), open_hits=(), fatal_blows=(), formerly=(), moved_to=new)
    start_afresh(runner, shell, runner.health(creature))
    shell = records.patient(old)
    if apart:
        shell = evolve(shell, state=apart.with_losses_of(shell.state, creature.state))
    set_holds(records, shell, fights=(), absent=creature.absent)
    return command


def _join(runner: RuleRunner, command: Transfer, replaced: Patient, told: int) -> Transfer:
    """Adds the replaced record to the one that has arrived, whose own events begin at `told`."""
    join_charts, records = runner.rules.join_charts, runner.records
    if not join_charts:
        return command
    arrived, context = records.patient(command.to), runner.context(command.to)
    brings_hp = not command.keeps_hp and runner.rules.hit_points is not None

    # A first pass finds the numbers that are in use, so that they can be dealt oldest first.
    in_use: dict[int, int] = {}
    join_charts(arrived.state, Joining(replaced.state, brings_hp, lambda n: in_use.setdefault(n, n)), context)
    recorded = dict(command.renumbered) if runner.roller.number_wound else {}
    numbers = _renumber(sorted(in_use), recorded, replaced.last_wound, context)
    state = join_charts(arrived.state, Joining(replaced.state, brings_hp, numbers.__getitem__), context)
    if state != arrived.state:
        # What the HP seemed to bring about was already on the other chart.
        runner.events[told:] = [each for each in runner.events[told:] if each.patient != arrived.id]

    joined = evolve(
        arrived,
        state=state,
        open_hits=(*arrived.open_hits, *replaced.open_hits),
        attending=tuple(dict.fromkeys((*arrived.attending, *replaced.attending))),
    )
    fatal_blows = (*arrived.fatal_blows, *replaced.fatal_blows) if runner.is_dead(joined) else ()
    # Stored first, since an old bleed is no setback to work that was begun beside it.
    runner.store(evolve(joined, fatal_blows=fatal_blows))
    at_work = {work.healer for work in runner.attendance(joined)}
    for healer in filter(None, (records.find_patient(work.healer) for work in runner.attendance(replaced))):
        still = (each for each in healer.attending if each != joined.id or healer.id in at_work)
        records.put_patient(evolve(healer, attending=tuple(dict.fromkeys(still))))
    runner.commit(context, state)
    return evolve(command, renumbered=tuple(numbers.items()))


def _renumber(in_use: list[int], recorded: dict[int, int], last: int, context: AnyContext) -> dict[int, int]:
    """What each of the replaced record's numbers becomes. `last` is the highest that it has ever had.

    Dealing them in order is not enough for a replay: undoing one wound would pass its number to the next.
    """
    numbers, fresh = dict(recorded), [each for each in in_use if each not in recorded]
    clashes = any(each <= context.last_wound for each in fresh)
    taken = context.last_wound = max(context.last_wound, last, *recorded.values())
    for each in fresh:
        numbers[each] = each
        # A replay first deals the numbers that came with the creature, which were new to this id.
        while clashes and numbers[each] <= taken:
            numbers[each] = context.new_wound_number()
    return numbers


def copy(runner: RuleRunner, command: Copy) -> None:
    # Read so that undoing a change of rules has to deal with them.
    rules = runner.records.campaign().ruleset
    original = command.original
    twin = evolve(
        _renamed(original, original.id, command.patient),
        name=original.name,
        played_to=runner.records.clock().now,
        fights=(),
        absent=False,
        attending=(),
        open_hits=(),
        formerly=(),
    )
    if original.ruleset != rules:
        start_afresh(runner, evolve(twin, stats={}), None)
        return
    runner.records.put(patient_key(twin.id), twin)
    # Whoever is working on the original is not working on the copy.
    if works := runner.attendance(twin):
        context = runner.context(twin.id)
        state = runner.rules.end_work(context.state, works, "", context)
        runner.store(evolve(runner.records.patient(twin.id), state=state))


def onward(records: WorkingSet, patient: str) -> Iterator[Patient]:
    """The record under that id, and then each one that its creature moved to."""
    seen: set[str] = set()
    record = records.find_patient(patient)
    while record and record.id not in seen:
        yield record
        seen.add(record.id)
        record = records.find_patient(record.moved_to) if record.moved_to else None


def _renamed(value: V, old: str, new: str) -> V:
    """With the id replaced wherever it stands, since only a rule set knows where its state names a healer."""

    def walk(each: Any) -> Any:
        if isinstance(each, str):
            return new if each == old else each
        if isinstance(each, Mapping):
            return {walk(key): walk(item) for key, item in each.items()}
        if isinstance(each, tuple | frozenset):
            return type(each)(map(walk, each))
        if attrs.has(type(each)):
            fields = attrs.fields(type(each))
            return attrs.evolve(each, **{field.name: walk(getattr(each, field.name)) for field in fields})
        return each

    return cast(V, walk(value))
