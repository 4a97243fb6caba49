"""What the journal holds.

An entry is one command, as it was last played. A *step* is the entries that share a root: what one Undo takes
back, and what one card shows. A fireball on three goblins is three entries and one step.

An entry is never deleted. An undo changes its status, and later entries are played again
(`history/replay.py`).
"""

from collections.abc import Mapping
from enum import StrEnum

from attrs import Factory, frozen

from suture_engine.model import commands
from suture_engine.model.commands import ChangeTurn, Command, Wait
from suture_engine.model.copying import evolve
from suture_engine.model.dice import PendingSave, Roll
from suture_engine.model.events import Event
from suture_engine.model.records import CLOCK_KEY, Clock, Images

SIGHTS_UNKNOWN_UNTIL = "sights unknown until"
"""A memo: the newest entry made under format 1, which did not keep who was hidden when."""


class EntryStatus(StrEnum):
    """An entry is *in force* unless it is undone. It is stored under the name `standing`."""

    LIVE = "live"
    WAIVED = "waived"
    """A turn change whose effects were undone while the tracker stayed where it was."""
    UNDONE = "undone"


Statuses = Mapping[int, EntryStatus]
"""By the entries' `seq`."""


def obstacle_in(command: Command) -> str | None:
    """If no undo may reach back across the command, why not."""
    # House rules that leave this campaign's rule set alone list no patients.
    amending = commands.SetHouseRules | commands.SetOwnRules | commands.SetHost
    amends_rules = isinstance(command, amending) and command.patients
    if isinstance(command, commands.ChooseRules) or amends_rules:
        return "the rules have changed"
    if isinstance(command, commands.RestAlone):
        # Its time may not have been played, but what it did to the sheet stands.
        return "someone has rested"
    return (
        "time has been skipped" if isinstance(command, Wait | commands.PatchUp) and command.is_skip else None
    )


@frozen(slots=False)
class Entry:
    """One command as it stands today. A replay rewrites its rolls, events and images."""

    seq: int
    """Its place in the journal, from 1."""
    root: int
    """The `seq` of its step's first entry."""
    command: Command
    rolls: tuple[Roll, ...]
    events: tuple[Event, ...]
    before: Images
    """Every record that it read or wrote."""
    after: Images
    standing: EntryStatus = EntryStatus.LIVE
    bookkeeping: bool = False
    """It mirrors something in Foundry that an undo could not take back there, so it cannot be undone."""
    rewound: Statuses = Factory(dict)
    """The turn changes that this one took out, and how they stood."""
    handed: tuple[str, ...] = ()
    """The patients whose players roll their own saves."""
    pending: tuple[PendingSave, ...] = ()
    """The saves that those players have yet to roll."""
    ticket: str = ""
    """Keeps its saves apart from the same ones in another entry. Random, since players see it."""
    house_rules: bool = False
    """Whether it was played under house rules of the GM's."""
    last_wounds: Mapping[str, int] = Factory(dict)
    """Where each patient's wound numbers stood when this was first played. Replays number on from there."""
    inherited: bool = False
    """An earlier Suture played it, so playing it again may not give what was recorded."""
    amendments: tuple[int, ...] = ()
    """The entries that have changed this hit, oldest first, whether or not they stand."""
    wound_numbers: Mapping[str, tuple[int, ...]] = Factory(dict)
    """By patient, every number that it has ever given a wound. Filled in by its first replay."""
    first_played: int = 0
    """Where it has been performed again at the end of the journal, the entry that it first was."""
    preset: str = ""
    """The title of the preset under which it was played. Empty for the rules as printed."""

    @property
    def is_live(self) -> bool:
        return self.standing is EntryStatus.LIVE

    @property
    def done_at(self) -> int:
        """Its place in the order in which people did things."""
        return self.first_played or self.seq

    @property
    def has_lapsed(self) -> bool:
        """It stands, but the rules refused it when it was last replayed."""
        return self.is_live and bool(self.events) and self.events[0].kind == "lapsed"

    @property
    def is_calendar_tick(self) -> bool:
        """A running calendar has moved the clock on a little."""
        return isinstance(self.command, Wait) and not self.command.is_skip

    @property
    def is_hosted_turn(self) -> bool:
        return isinstance(self.command, ChangeTurn) and self.command.hosted

    @property
    def written(self) -> Images:
        before = self.before
        return {key: new for key, new in self.after.items() if new is not before[key] and new != before[key]}

    @property
    def clock_reached(self) -> int | None:
        """The time to which it moved the clock on, if it did."""
        before, after = self.before.get(CLOCK_KEY), self.after.get(CLOCK_KEY)
        if isinstance(before, Clock) and isinstance(after, Clock) and after.now > before.now:
            return after.now
        return None

    @property
    def undoable(self) -> bool:
        if not self.is_live or self.bookkeeping:
            return False
        if isinstance(self.command, ChangeTurn) and self.is_hosted_turn:
            return len(self.events) > len(self.command.notices)
        return bool(self.events) or not isinstance(self.command, Wait)

    @property
    def obstacle(self) -> str | None:
        """Why nothing earlier, on any patient, can be undone while this stands."""
        return obstacle_in(self.command) if self.is_live else None

    @property
    def open_saves(self) -> tuple[PendingSave, ...]:
        saves = self.pending if self.is_live else ()
        return tuple(evolve(save, key=self.ticket + save.key) for save in saves)

    @property
    def patients_concerned(self) -> set[str]:
        """A course only looks on, and is told even of someone to whom nothing happened."""
        return {event.patient for event in self.events if event.patient and not event.course}


@frozen
class Undo:
    """The record of an undo, and all that a redo needs."""

    root: int
    previous: Statuses
    """The status that each entry had before."""
    after_seq: int
    """The newest entry at the time."""


@frozen
class Preferences:
    players_roll_saves: bool = False
