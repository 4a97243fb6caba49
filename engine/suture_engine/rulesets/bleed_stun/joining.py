"""Adding one chart to another (rules/joining.py). Blood loss, Fatigue and first aid go with the HP."""

from collections import Counter
from operator import attrgetter

from suture_engine.rules import evolve
from suture_engine.rules.joining import Joining, added, latest

from .health import die
from .penalties import walking_speed
from .state import Body, Day, Illness, Task, View, Work

_NUMBER = attrgetter("id")


def join_charts(body: Body, joining: Joining[Body], view: View) -> Body:
    other = joining.other
    with_hp = other if joining.brings_hp else body
    # Of two after-effects of one sickness, the longer stands.
    effects = (*body.after_effects, *other.after_effects)
    longest = {each.source: each for each in sorted(effects, key=attrgetter("seconds_left"))}
    joined = evolve(
        body,
        bleeds=tuple(sorted(joining.both(body.bleeds, other.bleeds), key=_NUMBER)),
        wounds=tuple(sorted(joining.both(body.wounds, other.wounds), key=_NUMBER)),
        scars=joining.both(body.scars, other.scars),
        embedded=joining.both(body.embedded, other.embedded),
        rolled_wounds=joining.both(body.rolled_wounds, other.rolled_wounds),
        work=_work(body, joining),
        stun=added(body.stun, other.stun, view.tables.limits.most_stun),
        stun_this_turn=max(body.stun_this_turn, other.stun_this_turn),
        stun_seconds=(body if body.stun else other).stun_seconds,
        prone=body.prone or other.prone,
        downed=with_hp.downed,
        shock=with_hp.shock,
        stabilised=with_hp.stabilised,
        # A faint that came of being downed goes with the HP.
        fainted=body.fainted or (other.fainted and (joining.brings_hp or not other.downed)),
        exhausted=body.exhausted or other.exhausted,
        infected=body.infected or other.infected,
        day=with_hp.day if body.day == Day() else body.day,
        since_night=latest(body.since_night, other.since_night),
        after_effects=tuple(longest[source] for source in dict.fromkeys(each.source for each in effects)),
        counters=dict(sorted((Counter(body.counters) + Counter(other.counters)).items())),
    )
    for illness in other.illnesses:
        joined = _add_illness(joined, evolve(illness, bleed=joining.reference(illness.bleed)))
    if joining.is_dead(body):
        return die(joined)
    is_floored = joined.stun > max(body.stun, other.stun) and joined.stun >= walking_speed(joined, view)
    return evolve(joined, prone=True) if is_floored and view.can_be("prone") else joined


def _work(body: Body, joining: Joining[Body]) -> tuple[Work, ...]:
    """First aid is for missing HP, so only one lot of it can go on."""
    others = [
        evolve(work, wound=joining.reference(work.wound))
        for work in joining.other.work
        if joining.brings_hp or work.task is not Task.FIRST_AID
    ]
    is_aided = any(work.task is Task.FIRST_AID for work in others)
    return (*(work for work in body.work if not (is_aided and work.task is Task.FIRST_AID)), *others)


def _add_illness(body: Body, new: Illness) -> Body:
    """A second exposure adds nothing, so of two alike, the one that has gone further runs on."""
    twin = next((each for each in body.illnesses if each.id == new.id), None)
    if twin is None:
        taken = [each.number for each in body.illnesses]
        return body.with_illness(evolve(new, number=max(taken) + 1) if new.number in taken else new)
    worse, milder = sorted((twin, new), key=lambda each: (-each.stage, each.recoveries, each.seconds_left))
    # It opens only one bleed.
    bleed = worse.bleed if body.bleed(worse.bleed) else milder.bleed or worse.bleed
    if body.bleed(milder.bleed) and milder.bleed != bleed:
        bleeds = tuple(each for each in body.bleeds if each.id != milder.bleed)
        body = evolve(body, bleeds=bleeds, work=tuple(w for w in body.work if w.wound != milder.bleed))
    named, knocked_out = twin.named or new.named, twin.knocked_out or new.knocked_out
    kept = evolve(worse, number=twin.number, bleed=bleed, named=named, knocked_out=knocked_out)
    return body.with_illness(kept)
