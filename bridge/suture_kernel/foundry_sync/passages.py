"""What the sheets showed in the past, worked out from a later snapshot.

Nobody need be watching when a creature is hit, changes form or is given another actor. The browser that does
it leaves a `Sighting` or a `Passage` on the actor, and a snapshot carries them. A sighting stands for a
snapshot that might have been taken then. A passage stands for those of a `Leg`.
`retelling.py` takes those in first, once each.
"""

from collections.abc import Iterator

from attrs import evolve, frozen

from .snapshots import ActorSnapshot, Passage, Write


@frozen
class Leg:
    """A passage, with the snapshots that it stands for."""

    passage: Passage
    parting: ActorSnapshot
    """The old actor as it was left."""
    arrival: ActorSnapshot | None
    """The next one as it began. None if a later snapshot says it all."""
    heirs_past: tuple[ActorSnapshot, ...] = ()
    """The sightings of that one from before the creature came to it."""


def sightings(snapshot: ActorSnapshot) -> list[ActorSnapshot]:
    """The actor after each of its writes that we are told of, oldest first. The last is the snapshot."""
    plain = evolve(snapshot, fresh=False, origin=None, trail=(), earlier=())
    past = (
        evolve(plain, write=each.write, hp=each.hp, max_hp=each.max_hp, temp=each.temp, inherited=False)
        for each in snapshot.earlier
    )
    return [*past, plain]


def retrace(snapshot: ActorSnapshot) -> Iterator[Leg]:
    """Oldest first."""
    partings = [_parting(passage, snapshot) for passage in snapshot.trail]
    for passage, parting, later in zip(snapshot.trail, partings, [*partings[1:], snapshot], strict=False):
        seen = sightings(later)
        first = next((each for each in seen if each.write and each.write.after == passage.after), seen[-1])
        if later.patient == parting.patient:
            yield Leg(passage, parting, _in_place(passage, first))
        else:
            count = next((n for n, each in enumerate(seen, 1) if each.write_id == passage.after), 0)
            yield Leg(passage, parting, _arrival(passage, first), tuple(seen[:count]))


def _parting(passage: Passage, latest: ActorSnapshot) -> ActorSnapshot:
    left = evolve(latest, patient=passage.origin.patient, write=passage.write, stamp=passage.stamp)
    left = evolve(left, hp=passage.hp, max_hp=passage.max_hp, temp=passage.temp, inherited=False)
    return evolve(left, earlier=passage.earlier)


def _arrival(passage: Passage, later: ActorSnapshot) -> ActorSnapshot:
    start = later
    if later.write and later.write.id != passage.after:
        start = _before_writes(passage, later, later.write)
        if passage.after:
            start = evolve(start, write=Write(passage.after, "", start.hp or 0))
    if passage.untagged and passage.new_hp is not None:
        start = evolve(start, hp=passage.new_hp)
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
    """The new shape as it began. `write` is the earliest that we know of since."""
    hp = write.old if write.after == passage.after else passage.new_hp
    max_hp, temp = write.old_max or later.max_hp, max(0, later.temp - write.temp)
    return evolve(later, hp=hp, max_hp=max_hp, temp=temp, write=None, inherited=False)
