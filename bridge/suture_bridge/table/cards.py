"""Chat cards: which steps get one, and what the document may hold.

A card's id is random, and is also its chat message's id, so posting it twice is impossible. The document
holds only what any player may read. A GM's browser fetches the rest by that id.
"""

import secrets
from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from suture_engine.core import commands
from suture_engine.core.events import Event

from ..record.campaign import Campaign
from ..record.entries import Entry, Standing
from .reports import Report, Story, events_of, report, tell_story, waiting_hit
from .sheets import Sheets
from .viewers import Exposure, Viewer, reveal

CHART_EDITS = (commands.Admit, commands.Identify, commands.SetStats, commands.Correct, commands.Act)


@frozen
class Card:
    id: str
    root: int
    hidden: tuple[str, ...]
    """Who was hidden when it happened. Revealing a token does not reveal its past."""
    version: int = 1
    posted_version: int = 0


@frozen
class Posting:
    id: str
    version: int
    new: bool
    """False once posted, so that a card which the GM deleted stays deleted."""
    withdrawn: bool
    public: Story | None
    """None for a card that is whispered to the GMs."""


class Cards:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._sheets = Sheets(campaign)

    def refresh(self) -> None:
        """Give this request's new steps their cards, and mark those that it changed."""
        changes = self._campaign.changes
        new_roots = {entry.seq for entry in changes.new_entries}
        for root in sorted(changes.roots):
            card = next(iter(self._find("root = ?", root)), None)
            if card is None and root not in new_roots:
                continue
            entries = self._campaign.journal.group(root)
            hidden = self._hidden_among(events_of(entries))
            if card:
                self._save(evolve(card, hidden=tuple({*card.hidden, *hidden}), version=card.version + 1))
            elif self.is_news(entries) and self._leaves_a_trace(entries, hidden):
                self._save(Card(secrets.token_hex(8), root, hidden))

    def is_news(self, entries: Sequence[Entry]) -> bool:
        command = entries[0].command
        if isinstance(command, CHART_EDITS):
            return False
        if isinstance(command, commands.Hit) and command.open_as and len(entries[0].events) == 1:
            # A scratch typed on a sheet, which no type could make more of.
            return waiting_hit(entries, self._campaign.ward()) is not None
        return any(event.kind != "time" for event in events_of(entries))

    def id_of(self, root: int) -> str | None:
        return next((card.id for card in self._find("root = ?", root)), None)

    def reports(self, ids: Iterable[str]) -> dict[str, Report]:
        return {id: report(self._campaign, card.root) for id in ids for card in self._find("id = ?", id)}

    def due(self) -> list[Posting]:
        return [self._posting(card) for card in self._find("due ORDER BY root")]

    def mark_posted(self, id: str, version: int) -> None:
        for card in self._find("id = ?", id):
            if card.posted_version < version <= card.version:
                self._save(evolve(card, posted_version=version))

    def _posting(self, card: Card) -> Posting:
        entries = self._campaign.journal.group(card.root)
        rewound = any(
            isinstance(entry.command, commands.ChangeTurn) and entry.standing is Standing.UNDONE
            for entry in entries
        )
        seen = reveal(events_of(entries), Viewer.PLAYER, self._exposure(card.hidden))
        public = tell_story(entries, seen, self._campaign.ward()) if seen else None
        return Posting(
            card.id, card.version, not card.posted_version, rewound or not events_of(entries), public
        )

    def _leaves_a_trace(self, entries: Sequence[Entry], hidden: tuple[str, ...]) -> bool:
        seen = reveal(events_of(entries), Viewer.WHISPER, self._exposure(hidden))
        return any(event.kind != "time" for event in seen)

    def _hidden_among(self, events: Iterable[Event]) -> tuple[str, ...]:
        """Someone with no token in Foundry counts as hidden there."""
        named = {patient for event in events for patient in (event.patient, *event.others) if patient}
        return tuple(patient for patient in named if not (sheet := self._sheets.get(patient)) or sheet.hidden)

    def _exposure(self, hidden: tuple[str, ...]) -> Exposure:
        find = self._campaign.ward().ledger.find_patient
        return Exposure(hidden.__contains__, lambda patient: bool((record := find(patient)) and record.party))

    def _find(self, condition: str, *values: object) -> list[Card]:
        rows = self._campaign.database.execute(f"SELECT data FROM cards WHERE {condition}", values)
        return [self._campaign.codec.unpack(data, Card) for (data,) in rows]

    def _save(self, card: Card) -> None:
        values = (card.id, card.root, card.version > card.posted_version, self._campaign.codec.pack(card))
        self._campaign.database.execute("INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?)", values)
