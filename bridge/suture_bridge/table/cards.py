"""Chat cards: which steps get one, and what the document may hold.

A card's id is random, and is also its chat message's id, so posting it twice is impossible. The document
holds only what any player may read. A GM's browser fetches the rest by that id.
"""

import secrets
from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from suture_engine.core import commands
from suture_engine.core.events import Audience, Event

from ..record.campaign import Campaign
from ..record.entries import Entry, Standing
from .reports import Report, Story, events_of, report, tell_story, waiting_hit
from .sheets import Sheets
from .viewers import Exposure, Viewer, reveal

CHART_EDITS = (
    commands.Admit,
    commands.Identify,
    commands.SetStats,
    commands.SetKind,
    commands.SetHouseRules,
    commands.SetHost,
    commands.Correct,
)


@frozen
class Card:
    id: str
    root: int
    hidden: tuple[str, ...] = ()
    outsiders: tuple[str, ...] = ()
    """Who was hidden, and who was not in the party, when it happened. A later change reveals no past."""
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
            if card:
                self._save(evolve(self._guarding(card, entries), version=card.version + 1))
            elif self.is_news(entries):
                card = self._guarding(Card(secrets.token_hex(8), root), entries)
                if _any_news(reveal(events_of(entries), Viewer.WHISPER, _exposure(card))):
                    self._save(card)

    def is_news(self, entries: Sequence[Entry]) -> bool:
        command = entries[0].command
        if isinstance(command, CHART_EDITS):
            return False
        if isinstance(command, commands.Act):
            return any(event.audience is Audience.TABLE for event in events_of(entries))
        if isinstance(command, commands.Hit) and command.open_as and len(entries[0].events) == 1:
            # A scratch typed on a sheet, which no type could make more of.
            return waiting_hit(entries, self._campaign.ward()) is not None
        return _any_news(events_of(entries))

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
        seen = reveal(events_of(entries), Viewer.PLAYER, _exposure(card))
        public = tell_story(entries, seen, self._campaign.ward()) if seen else None
        return Posting(
            card.id, card.version, not card.posted_version, rewound or not events_of(entries), public
        )

    def _guarding(self, card: Card, entries: Sequence[Entry]) -> Card:
        hidden, outsiders = set(card.hidden), set(card.outsiders)
        ledger = self._campaign.ward().ledger
        for patient in {
            named for event in events_of(entries) for named in (event.patient, *event.others) if named
        }:
            sheet, record = self._sheets.get(patient), ledger.find_patient(patient)
            # Someone with no token in Foundry counts as hidden there.
            if sheet is None or sheet.hidden:
                hidden.add(patient)
            if record is None or not record.party:
                outsiders.add(patient)
        return evolve(card, hidden=tuple(sorted(hidden)), outsiders=tuple(sorted(outsiders)))

    def _find(self, condition: str, *values: object) -> list[Card]:
        rows = self._campaign.database.execute(f"SELECT data FROM cards WHERE {condition}", values)
        return [self._campaign.codec.unpack(data, Card) for (data,) in rows]

    def _save(self, card: Card) -> None:
        values = (card.id, card.root, card.version > card.posted_version, self._campaign.codec.pack(card))
        self._campaign.database.execute("INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?)", values)


def _exposure(card: Card) -> Exposure:
    return Exposure(lambda patient: patient in card.hidden, lambda patient: patient not in card.outsiders)


def _any_news(events: Iterable[Event]) -> bool:
    return any(event.kind != "time" for event in events)
