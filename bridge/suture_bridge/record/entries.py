"""What the journal holds."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import Factory, frozen

from suture_engine.core.commands import ChangeTurn, ChooseRules, Command, SetHost, SetHouseRules, Wait
from suture_engine.core.dice import PendingSave, Roll
from suture_engine.core.events import Event
from suture_engine.core.records import Images


class Standing(StrEnum):
    LIVE = "live"
    WAIVED = "waived"
    """A turn change whose effects were undone while the tracker stayed where it was."""
    UNDONE = "undone"


@frozen
class Entry:
    """One command as it stands today. A replay rewrites its rolls, events and images."""

    seq: int
    root: int
    """Entries with the same root are one card and one undo step."""
    command: Command
    rolls: tuple[Roll, ...]
    events: tuple[Event, ...]
    before: Images
    after: Images
    standing: Standing = Standing.LIVE
    bookkeeping: bool = False
    """Mirrors something in Foundry that an undo could not take back there."""
    rewound: Mapping[int, Standing] = Factory(dict)
    """The turn changes that this one took out, and how they stood."""
    handed: tuple[str, ...] = ()
    """The patients whose players roll their own saves."""
    pending: tuple[PendingSave, ...] = ()
    last_wounds: Mapping[str, int] = Factory(dict)
    """Where each patient's wound numbers stood when this was first played. Replays number on from there."""

    @property
    def is_hosted_turn(self) -> bool:
        return isinstance(self.command, ChangeTurn) and self.command.combat.hosted

    @property
    def undoable(self) -> bool:
        if self.standing is not Standing.LIVE or self.bookkeeping:
            return False
        if isinstance(self.command, ChangeTurn) and self.is_hosted_turn:
            return len(self.events) > len(self.command.notices)
        return bool(self.events) or not isinstance(self.command, Wait)

    @property
    def obstacle(self) -> str | None:
        """Why nothing earlier, on any patient, can be undone while this stands."""
        if self.standing is not Standing.LIVE:
            return None
        if isinstance(self.command, ChooseRules | SetHouseRules | SetHost):
            return "the rules have changed"
        return "time has been skipped" if isinstance(self.command, Wait) and self.command.is_skip else None

    @property
    def patients_concerned(self) -> set[str]:
        return {event.patient for event in self.events if event.patient}


@frozen
class Undo:
    """The record of an undo, and all that a redo needs."""

    root: int
    previous: Mapping[int, Standing]
    after_seq: int
    """The newest entry at the time."""
