"""Playing what happened while no tab was reporting, in the order that it happened.

With no GM online, Ann is stabbed in round 2, becomes a bear in round 4, and the GM returns in round 5. Her
actor says so: each of those writes kept the ones before it, and noted its *occasion*, which is where the
trackers and the world's clock stood. So the trackers are played up to round 2, then the stab, then on to
round 4, and so on. The campaign ends as it would have with a GM there.

Occasions come from players' browsers, so they only ever move time forwards, and never past the present.
Whatever has no occasion comes last, so that no wound pays for earlier rounds.
"""

import heapq
import math
from collections.abc import Sequence

from attrs import evolve, frozen

from suture_engine.model.commands import ChangeTurn
from suture_engine.model.records import Combatant, Position
from suture_engine.model.vocabulary import whole_number

from ..history.campaign import Campaign
from . import sheets, tracker, world_clock, worlds
from .snapshots import ActorSnapshot, Occasion

Rank = tuple[int, int]
"""A round, and an index in the turn order, which is -1 before the round's first turn."""


@frozen
class Tracker:
    """A combat as it now stands."""

    combat: str
    round: int
    current: str | None
    order: tuple[Combatant, ...]
    round_seconds: int
    """How far one of its rounds moves the world's clock."""


@frozen
class Present:
    """The world as it now stands."""

    sheets: tuple[ActorSnapshot, ...]
    """Of the combatants, and of anyone else who may have a past to tell."""
    trackers: tuple[Tracker, ...]
    world_time: int


def catch_up(campaign: Campaign, present: Present, *, waived: bool) -> None:
    """Does nothing unless a sheet has news. Turns and time alone need no more than their own requests."""
    if worlds.is_adrift(campaign):
        return
    pasts = [sheets.retell(campaign, each, waived=waived) for each in present.sheets]
    has_news = False
    for occasion in heapq.merge(*pasts, key=lambda each: _in_time(each, present)):
        if not has_news:
            _make_ready(campaign, present)
        has_news = True
        _pass_time(campaign, present, occasion, waived=waived)
    if has_news:
        _pass_time(campaign, present, None, waived=waived)


def _make_ready(campaign: Campaign, present: Present) -> None:
    """End the fights that have gone, and admit whoever has joined the others."""
    running = {each.combat for each in present.trackers}
    for combat in campaign.store.combats():
        if combat.hosted and combat.id not in running:
            tracker.end_hosted(campaign, combat.id)
    fighting = {member.patient for each in present.trackers for member in each.order}
    for snapshot in present.sheets:
        if snapshot.patient in fighting and not campaign.sheets.get(sheets.known_as(campaign, snapshot)):
            sheets.take(campaign, snapshot, in_order=False)


def _pass_time(campaign: Campaign, present: Present, occasion: Occasion | None, *, waived: bool) -> None:
    """Bring the trackers and the clock to that occasion, or with None, to the present."""
    for each in present.trackers:
        _move(campaign, each, _rank_at(occasion, each), present.sheets, waived=waived)
    time = min(occasion.world_time, present.world_time) if occasion else present.world_time
    if world_clock.is_ahead(campaign, time):
        longest_click = max((each.round_seconds for each in present.trackers), default=0)
        world_clock.follow_host(campaign, time, longest_click, waived=waived)


def _move(
    campaign: Campaign, now: Tracker, to: Rank, snapshots: Sequence[ActorSnapshot], *, waived: bool
) -> None:
    combat, (round, index) = campaign.find_combat(now.combat), to
    at = combat.position if combat else Position(0, None, ())
    if not round or to <= (_rank(now, at.round, at.current) or (at.round, -1)):
        return
    ids = {each.patient: sheets.known_as(campaign, each) for each in snapshots}
    order = tuple(evolve(member, patient=ids.get(member.patient or "")) for member in now.order)
    place = Position(whole_number("The round", round), order[index].id if index >= 0 else None, order)
    turn = ChangeTurn(now.combat, True, place, missed=True, waived=waived)
    seconds = (round - max(1, at.round)) * now.round_seconds
    tracker.follow_host(campaign, turn, 0, moved=True, time_delta=seconds)


def _in_time(occasion: Occasion | None, present: Present) -> tuple[float, list[Rank], int]:
    """Browsers' clocks differ, so they only settle what the game's own time leaves open."""
    if occasion is None:
        return math.inf, [], 0
    return occasion.world_time, [_rank_at(occasion, each) for each in present.trackers], occasion.real_time


def _rank_at(occasion: Occasion | None, now: Tracker) -> Rank:
    latest = _rank(now, now.round, now.current) or (now.round, -1)
    if occasion is None:
        return latest
    place = next((each for each in occasion.places if each.combat == now.combat), None)
    if place is None:
        return 0, -1
    # Nobody knows where in the round the turn of someone who has left was, so it counts as the last.
    return min(latest, _rank(now, place.round, place.current) or (place.round + 1, -1))


def _rank(now: Tracker, round: int, current: str | None) -> Rank | None:
    """None for the turn of someone who has left."""
    index = Position(round, current, now.order).index(current)
    return None if index is None else (round, index)
