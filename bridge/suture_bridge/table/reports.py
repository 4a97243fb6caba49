"""One undo step, told briefly: the content of a chat card, a line of history, or a line on a terminal."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from attrs import frozen

from suture_engine.core import commands
from suture_engine.core.events import Event, Reason
from suture_engine.core.ward import Ward

from ..record.campaign import Campaign
from ..record.entries import Entry, Standing

TITLES: dict[type, str] = {
    commands.Hit: "Hit",
    commands.Heal: "Healing",
    commands.Treat: "Treatment",
    commands.Wait: "Time passes",
    commands.EndCombat: "Combat ends",
}


@frozen
class Line:
    kind: str
    text: str
    reason: Reason


@frozen
class Passage:
    """What happened to one patient, or with no patient, to the table."""

    patient: str | None
    name: str
    hp: tuple[int, int] | None
    lines: tuple[Line, ...]


@frozen
class Story:
    title: str
    undone: bool
    passages: tuple[Passage, ...]


@frozen
class Report:
    """A story as the GM gets it, with what can be done about it."""

    root: int
    story: Story
    can_undo: bool
    can_redo: bool
    wants_type: bool


def current_entries(entries: Sequence[Entry]) -> Sequence[Entry]:
    """The live ones of a step, or all of them once it has been undone."""
    return [entry for entry in entries if entry.standing is Standing.LIVE] or entries


def events_of(entries: Sequence[Entry]) -> list[Event]:
    return [event for entry in current_entries(entries) for event in entry.events]


def tell_story(entries: Sequence[Entry], events: Iterable[Event], ward: Ward) -> Story:
    by_patient: dict[str | None, list[Event]] = {}
    for event in events:
        by_patient.setdefault(event.patient, []).append(event)
    passages = tuple(_passage(patient, theirs, ward) for patient, theirs in by_patient.items())
    return Story(_title(entries), all(entry.standing is not Standing.LIVE for entry in entries), passages)


def report(campaign: Campaign, root: int) -> Report:
    entries, ward = campaign.journal.group(root), campaign.ward()
    story = tell_story(entries, events_of(entries), ward)
    return Report(
        root,
        story,
        can_undo=any(entry.undoable for entry in entries),
        can_redo=story.undone and campaign.redoable(root) is not None,
        wants_type=waiting_hit(entries, ward) is not None,
    )


def waiting_hit(entries: Sequence[Entry], ward: Ward) -> commands.Hit | None:
    """The step's hit, if it still has no type."""
    command = entries[0].command if entries else None
    if isinstance(command, commands.Hit) and (patient := ward.ledger.find_patient(command.patient)):
        return command if any(hit.id == command.open_as for hit in patient.open_hits) else None
    return None


def _title(entries: Sequence[Entry]) -> str:
    for entry in entries:
        if isinstance(entry.command, commands.ChangeTurn):
            return f"Round {entry.command.combat.position.round}"
    return TITLES.get(type(entries[0].command), "Chart")


def _passage(patient: str | None, events: Sequence[Event], ward: Ward) -> Passage:
    changes = [event.hp for event in events if event.hp]
    lines = []
    for (kind, text, reason), repeats in groupby(
        events, lambda event: (event.kind, event.text, event.reason)
    ):
        times = len(list(repeats))
        lines.append(Line(kind, text if times == 1 else f"{text}, {times} times", reason))
    hp = (changes[0][0], changes[-1][1]) if changes else None
    record = ward.ledger.find_patient(patient) if patient else None
    return Passage(patient, record.name if record else patient or "", hp, tuple(lines))
