"""What a browser tells us of an actor, and what we remember of it."""

from attrs import frozen


@frozen
class Write:
    id: str
    after: str
    old: int
    revision: int = 0
    """Above 0 on Suture's own writes."""
    new: int = 0
    """Only on our own: what another client writes may still be cleaned by the game system."""
    damage: int = 0
    """The whole amount, where the author knew it and the sheet stopped at 0."""


@frozen
class Reading:
    """An actor as the browser sees it at one moment."""

    patient: str
    name: str
    party: bool
    hidden: bool
    hp: int | None
    """None for an actor with no bar, who is a patient only under rules without HP."""
    max_hp: int | None = None
    write: Write | None = None
    """The latest write by anyone."""
    stamp: Write | None = None
    """Our latest."""
    fresh: bool = False
    """Taken as `write` arrived."""
    kind: str | None = None
    near: tuple[str, ...] | None = None
    """None where the browser did not look."""


@frozen
class Sheet:
    shown: int
    revision: int
    writes: tuple[str, ...]
    hidden: bool
    archived: bool = False
    detached: bool = False
    """Whether its HP has gone unfollowed, so that ours says nothing about it."""
