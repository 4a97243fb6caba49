"""What the sheets showed at a change of form, worked out from a later snapshot.

Nobody need be watching when a creature changes form. The browser that does it leaves a `Passage` on the
actor, and a snapshot carries the latest few. Each stands for two snapshots that might have been taken: of the
old shape as it was left, and of the new one as it began. `sheets.py` takes those in first, once each.
"""

from collections.abc import Iterator

from attrs import evolve

from .snapshots import ActorSnapshot, Passage, Write


def retrace(snapshot: ActorSnapshot) -> Iterator[tuple[Passage, ActorSnapshot, ActorSnapshot | None]]:
    """Each passage, oldest first, with its two snapshots. The second is None if a later one says it all."""
    latest = evolve(snapshot, fresh=False, origin=None, trail=())
    partings = [_parting(passage, latest) for passage in snapshot.trail]
    for passage, parting, later in zip(snapshot.trail, partings, [*partings[1:], latest], strict=False):
        is_in_place = later.patient == parting.patient
        yield passage, parting, (_in_place if is_in_place else _arrival)(passage, later)


def _parting(passage: Passage, latest: ActorSnapshot) -> ActorSnapshot:
    left = evolve(latest, patient=passage.origin.patient, write=passage.write, stamp=passage.stamp)
    return evolve(left, hp=passage.hp, max_hp=passage.max_hp, temp=passage.temp, inherited=False)


def _arrival(passage: Passage, later: ActorSnapshot) -> ActorSnapshot:
    start = later
    if later.write and later.write.id != passage.after:
        start = _before_writes(passage, later, later.write)
        if passage.after:
            start = evolve(start, write=Write(passage.after, "", start.hp or 0))
    return evolve(start, origin=passage.origin)


def _in_place(passage: Passage, later: ActorSnapshot) -> ActorSnapshot | None:
    """Such a change has a tag of its own, unless Suture was stopped or a later tag has replaced it."""
    if not later.write or later.write.id == passage.after:
        start = later
    elif later.write.after == passage.after:
        return None
    else:
        start = _before_writes(passage, later, later.write)
    change = Write(passage.id, passage.after, passage.hp or 0, old_max=passage.max_hp, bookkeeping=True)
    change = evolve(change, temp=start.temp - passage.temp, new_form=not passage.origin.shares_hp)
    return evolve(start, write=change)


def _before_writes(passage: Passage, later: ActorSnapshot, write: Write) -> ActorSnapshot:
    """The new shape as it began. `write` is the latest of those that it has had since."""
    hp = write.old if write.after == passage.after else passage.new_hp
    max_hp, temp = write.old_max or later.max_hp, max(0, later.temp - write.temp)
    return evolve(later, hp=hp, max_hp=max_hp, temp=temp, write=None, inherited=False)
