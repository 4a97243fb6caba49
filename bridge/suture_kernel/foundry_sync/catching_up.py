"""Playing what happened while no tab was reporting, in the order that it happened.

With no GM online, Ann is stabbed in round 2, becomes a bear in round 4, and the GM returns in round 5. Her
actor says so: each of those writes kept the ones before it, and noted its *occasion*, which is where the
trackers and the world's clock stood. So the trackers are played up to round 2, then the stab, then on to
round 4, and so on. The campaign ends as it would have with a GM there.

Turns that go forwards need no record, since the next occasion shows them. Whatever else is done to a tracker
takes a GM, whose browser leaves a *note* with an occasion of its own: a fight begun or ended, a turn taken
back, a change of who is in it. A fight that has no notes is played with the members that it has now. A mark
of defeat is noted too, in a fight or not, since it stops the clock for its bearer. With no GM at all, the
player's browser keeps it on the actor instead.

Occasions come from players' browsers, so they only move time forwards, and never past the present or the
fight's next note. Whatever has no occasion comes last, so that no wound pays for earlier rounds.
"""

import heapq
import math
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import chain
from operator import itemgetter

from attrs import evolve, field, frozen

from suture_engine.model.commands import ChangeTurn
from suture_engine.model.records import Combatant, Position
from suture_engine.model.vocabulary import whole_number

from ..history.campaign import Campaign
from ..storage.digests import ADDED
from . import admission, retelling, sheets, tracker, world_clock, worlds
from .snapshots import ActorSnapshot, Occasion, Place

LAST_NOTE = "last note"

Rank = tuple[int, int]
"""A round, and an index in the turn order, which is -1 before the round's first turn."""
Timed = tuple[tuple[float, ...], Occasion | None]
"""An occasion, behind the key that puts it in order."""


@frozen
class Tracker:
    """A combat as it stands."""

    combat: str
    round: int
    current: str | None
    order: tuple[Combatant, ...]


@frozen
class DefeatMark:
    """Foundry's defeated status has been put on an actor, or taken off."""

    patient: str
    defeated: bool


@frozen
class Note:
    """Something that was done to a tracker, other than going on to a later turn. Or else a `mark`."""

    id: str
    combat: str
    when: Occasion
    """Just before it."""
    after: Tracker | None
    """None if the combat was deleted."""
    went_back_to: int | None = None
    """Where a turn was taken back, the world's time afterwards."""
    mark: DefeatMark | None = field(default=None, metadata=ADDED)


@frozen
class Present:
    """The world as it now stands."""

    sheets: tuple[ActorSnapshot, ...]
    """Of the combatants, and of anyone else who may have a past to tell."""
    trackers: tuple[Tracker, ...]
    world_time: int
    round_seconds: int
    """How far a round moves the world's clock, besides `turn_seconds` for each of its turns."""
    turn_seconds: int = 0
    notes: tuple[Note, ...] = ()
    """All since a tab last caught up, oldest first."""


def catch_up(campaign: Campaign, present: Present, *, waived: bool) -> None:
    if not worlds.is_adrift(campaign):
        _CatchUp(campaign, present, waived=waived).play()


def pass_over(campaign: Campaign, note: str) -> None:
    """What that note and the earlier ones tell has been played."""
    campaign.remember(LAST_NOTE, note)


class _CatchUp:
    def __init__(self, campaign: Campaign, present: Present, *, waived: bool) -> None:
        self._campaign, self._present, self._waived = campaign, present, waived
        self._now = {each.combat: each for each in present.trackers}
        ids, last = [note.id for note in present.notes], campaign.recall(LAST_NOTE, str)
        self._notes_played = ids.index(last) + 1 if last in ids else 0
        self._noted = {note.combat for note in present.notes[self._notes_played :]}
        self._own_marks = {each.patient: deque(each.marks) for each in present.sheets if each.marks}

    def play(self) -> None:
        campaign, snapshots = self._campaign, self._present.sheets
        for snapshot in snapshots:
            retelling.admit_unseen(campaign, evolve(snapshot, defeated=self._is_defeated(snapshot)))
        pasts = [self._retell(each) for each in snapshots]
        pasts += [self._play_own_marks(each) for each in snapshots if each.marks]
        has_news = world_clock.is_ahead(campaign, self._present.world_time)
        has_news |= any(self._is_behind(each) for each in self._present.trackers)
        for _, occasion in heapq.merge(*pasts, self._play_notes(), key=itemgetter(0)):
            has_news = True
            self._pass_time(occasion)
        # With no news, this may be a campaign that is only now being set up.
        if has_news:
            self._pass_time(None)

    def _retell(self, snapshot: ActorSnapshot) -> Iterator[Timed]:
        is_defeated = partial(self._is_defeated, snapshot)
        return map(_in_time, retelling.retell(self._campaign, snapshot, is_defeated, waived=self._waived))

    def _is_defeated(self, snapshot: ActorSnapshot) -> bool:
        """Before the notes that are still to be played."""
        actors = {snapshot.patient, *(each.origin.patient for each in snapshot.trail)}
        marks = (note.mark for note in self._present.notes[self._notes_played :] if note.mark)
        noted = (mark.defeated for mark in marks if mark.patient in actors)
        own = (mark.defeated for mark in self._own_marks.get(snapshot.patient, ()))
        return next((not later for later in chain(noted, own)), snapshot.defeated)

    def _play_own_marks(self, snapshot: ActorSnapshot) -> Iterator[Timed]:
        marks = self._own_marks[snapshot.patient]
        while marks:
            yield _in_time(marks[0].when)
            admission.mark(self._campaign, snapshot.patient, defeated=marks.popleft().defeated)

    def _as_marked(self, member: Combatant) -> Combatant:
        """No note of the tracker goes with a player's own mark."""
        if not member.patient or member.patient not in self._own_marks:
            return member
        return evolve(member, defeated=self._campaign.patient(member.patient).defeated)

    def _play_notes(self) -> Iterator[Timed]:
        """Like `retelling.retell`, it yields just before it plays each one."""
        for note in self._present.notes[self._notes_played :]:
            # After every write that was made before it.
            yield (self._notes_played, math.inf), note.when
            self._play_note(note)
            self._notes_played += 1
            pass_over(self._campaign, note.id)

    def _play_note(self, note: Note) -> None:
        campaign, after = self._campaign, note.after
        if note.mark:
            admission.mark(campaign, note.mark.patient, defeated=note.mark.defeated)
            return
        if after is None:
            tracker.end_hosted(campaign, note.combat)
            return
        to = Position(whole_number("The round", after.round), after.current, self._members(after))
        turn = ChangeTurn(note.combat, True, to, waived=self._waived)
        went_back = note.went_back_to is not None
        moved = went_back or not self._position(note.combat).round
        tracker.follow_host(campaign, turn, -1 if went_back else 0, moved=moved, time_delta=0)
        if note.went_back_to is not None:
            world_clock.follow_host(campaign, note.went_back_to, self._longest_click(), waived=True)

    def _pass_time(self, occasion: Occasion | None) -> None:
        """Bring the trackers and the clock to that occasion, or with None, to the present."""
        campaign, time = self._campaign, self._present.world_time
        if occasion is None:
            self._noted.clear()
        places = {each.combat: each for each in (occasion.places if occasion else ())}
        hosted = [combat.id for combat in campaign.store.combats() if combat.hosted]
        for combat in dict.fromkeys((*hosted, *self._now)):
            if combat in places or (combat in self._now and not occasion):
                self._go_on(combat, places.get(combat))
            elif combat not in self._now and combat not in self._noted:
                tracker.end_hosted(campaign, combat)
        if occasion:
            next_note = self._present.notes[self._notes_played :][:1]
            time = min(occasion.world_time, next_note[0].when.world_time if next_note else time)
        if world_clock.is_ahead(campaign, time):
            world_clock.follow_host(campaign, time, self._longest_click(), waived=self._waived)

    def _go_on(self, combat: str, place: Place | None) -> None:
        """Play a fight forwards to that place, or with None, to where it is now."""
        at, now = self._position(combat), None if combat in self._noted else self._now.get(combat)
        order = _as_at(place, now.order if now else at.order)
        if not (now or at.round):
            return
        ends = [each for each in (place, now or self._next_noted(combat)) if each]
        round, index = min(_rank(order, each.round, each.current) for each in ends)
        if not round or (round, index) <= _rank(order, at.round, at.current, if_left=(at.round, -1)):
            return
        order = tuple(map(self._as_marked, _as_at(place, self._members(now)) if now else order))
        to = Position(whole_number("The round", round), order[index].id if index >= 0 else None, order)
        turn = ChangeTurn(combat, True, to, missed=True, waived=self._waived)
        seconds = (round - max(1, at.round)) * self._round_length(len(order))
        tracker.follow_host(self._campaign, turn, 0, moved=True, time_delta=seconds)

    def _next_noted(self, combat: str) -> Place | Tracker | None:
        """Where the fight stood at its next note, or after its last, where it stands now."""
        notes = (each for each in self._present.notes[self._notes_played :] if each.combat == combat)
        places = (each for note in notes for each in note.when.places if each.combat == combat)
        return next(places, self._now.get(combat))

    def _members(self, fight: Tracker) -> tuple[Combatant, ...]:
        """Its order, by the ids that they have here so far. Whoever is new is admitted as they now stand."""
        campaign, snapshots = self._campaign, {each.patient: each for each in self._present.sheets}

        def known(patient: str | None) -> str | None:
            if snapshot := snapshots.get(patient or ""):
                patient = retelling.known_as(campaign, snapshot)
                if patient and not campaign.sheets.get(patient):
                    sheets.take(campaign, snapshot, in_order=False)
            return patient if patient and campaign.sheets.get(patient) else None

        return tuple(evolve(member, patient=known(member.patient)) for member in fight.order)

    def _is_behind(self, now: Tracker) -> bool:
        at = self._position(now.combat)
        here = _rank(now.order, at.round, at.current, if_left=(at.round, -1))
        return bool(at.round) and here < _rank(now.order, now.round, now.current)

    def _position(self, combat: str) -> Position:
        found = self._campaign.find_combat(combat)
        return found.position if found else Position(0, None, ())

    def _round_length(self, turns: int) -> int:
        return self._present.round_seconds + turns * self._present.turn_seconds

    def _longest_click(self) -> int:
        return max((self._round_length(len(each.order)) for each in self._present.trackers), default=0)


def _in_time(occasion: Occasion | None) -> Timed:
    """Browsers' clocks differ, so they only settle what the game's own time leaves open."""
    if occasion is None:
        return (math.inf,), None
    places = (number for each in occasion.places for number in (each.round, each.index(each.current)))
    return (occasion.notes, occasion.world_time, *places, occasion.real_time), occasion


def _as_at(place: Place | None, order: tuple[Combatant, ...]) -> tuple[Combatant, ...]:
    return tuple(sorted(order, key=lambda member: place.index(member.id))) if place else order


def _rank(order: tuple[Combatant, ...], round: int, current: str | None, if_left: Rank | None = None) -> Rank:
    """Nobody knows where in the round the turn of someone who has left was, so it counts as the last."""
    index = Position(round, current, order).index(current)
    return (if_left or (round + 1, -1)) if index is None else (round, index)
