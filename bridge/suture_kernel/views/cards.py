"""Chat cards: which steps get one, and what the document may hold.

Where a step belongs follows from its events as they now stand, and from what the players could see when it
was made: on a card of its own, in its round's digest, or nowhere. Every step that a request made or changed
is put there, so play and a rewrite of the past end in the same cards. A card that holds nothing is
withdrawn, and comes back with its steps unless the GM deleted it. No new step joins either kind.

A rewrite adds two things that play would not: a step that lapsed keeps a private card which says so, and
whoever drops or dies by it is named at the foot of the log, for as long as that stays true.

A card's id is random, and is also its chat message's id, so posting it twice is impossible. The document
holds only what any player may read. A GM's browser fetches the rest by that id.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve, frozen

from suture_engine.model import commands
from suture_engine.model.events import Audience, Event
from suture_engine.model.records import Patient, patient_key

from ..foundry_sync import visibility
from ..foundry_sync.world_clock import share_card
from ..history.amendments import live_amendments
from ..history.campaign import Campaign
from ..storage.cards import Card, Exposure, Fall
from ..storage.entries import Entry, EntryStatus
from .falls import fall_events, holds, new_falls, shows, tell_falls
from .steps import GmStepView, StepSummary, events_of, gm_step_view, summarise_step
from .viewers import Viewer, reveal

CHART_EDITS = (
    commands.Admit,
    commands.Identify,
    commands.SetStats,
    commands.SetKind,
    commands.SetHouseRules,
    commands.SetHost,
    commands.Adjust,
    commands.GrantTemp,
    commands.AmendHit,
    commands.Transfer,
    commands.Copy,
)


@frozen
class Posting:
    id: str
    version: int
    new: bool
    """False once posted, so that a card which the GM deleted stays deleted."""
    withdrawn: bool
    public: StepSummary | None
    """None for a card that is whispered to the GMs."""


@frozen
class Notice:
    """News for the GM's screens that is no step's own."""

    story: StepSummary
    card: str | None
    secret: bool = False


class Cards:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._store = campaign, campaign.cards
        self._homes: dict[int, str] = {}
        self._changed: dict[str, Card] = {}

    def refresh(self) -> list[Notice]:
        """Put this request's new and changed steps where they belong."""
        changes = self._campaign.changes
        played = {entry.root for entry in changes.new_entries if not entry.first_played}
        for root in sorted(changes.roots - played):
            self._group_calendar_step(root)
        # Steps leave last, so that a digest which loses one turn and gains another stays where it is.
        leaving = [(id, root) for root in sorted(changes.roots) for id in self._place(root, root in played)]
        for id, root in leaving:
            if card := self._store.get(id):
                self._change(card, left=(*card.left, root))
        falls = self._tell_falls(played) if changes.rewritten_from else []
        told = {*self._homes.values(), *(notice.card for notice in falls)}
        nothing = StepSummary("", undone=False, passages=(), saves=(), house_rules=False)
        return [*(Notice(nothing, id) for id in self._changed if id not in told), *falls]

    def id_of(self, root: int) -> str | None:
        """The card on which `refresh` put a step."""
        return self._homes.get(root)

    def is_news(self, entries: Sequence[Entry]) -> bool:
        command = entries[0].command
        if isinstance(command, CHART_EDITS):
            return False
        if isinstance(command, commands.Correct):
            return bool(command.notice)
        if isinstance(command, commands.Act):
            return any(event.audience is Audience.TABLE for event in events_of(entries))
        if (
            isinstance(command, commands.Hit)
            and command.on_sheet is not None
            and _sheet_shows_it_all(entries)
        ):
            # A type could still make more of it.
            victim = entries[0].after.get(patient_key(command.patient))
            return isinstance(victim, Patient) and any(hit.id == command.open_as for hit in victim.open_hits)
        return _any_news(events_of(entries))

    def exposure(self, entries: Sequence[Entry]) -> Exposure:
        """Who in a step is hidden or unknown to the players, now or when its card was made."""
        return self._exposure(entries, _own_card(self._store.that_held(entries[0].root)), ())

    def reports(self, ids: Iterable[str]) -> dict[str, list[GmStepView]]:
        return {card.id: self._reports(card) for card in filter(None, map(self._store.get, ids))}

    def due(self) -> list[Posting]:
        return [self._posting(card) for card in sorted(self._store.due(), key=lambda card: card.place)]

    def mark_posted(self, id: str, version: int) -> None:
        card = self._store.get(id)
        if card and card.posted_version < version <= card.version:
            unposted = card.unposted if version < card.version else ()
            self._store.save(evolve(card, posted_version=version, unposted=unposted))

    def mark_deleted(self, id: str) -> None:
        """Turns that were added to it meanwhile have not been seen, so they go on to another digest."""
        card = self._store.get(id)
        if card is None or card.deleted:
            return
        unseen = [root for root in card.steps if root in card.unposted]
        roots, left = (tuple(root for root in each if root not in unseen) for each in (card.roots, card.left))
        self._store.save(evolve(card, roots=roots, left=left, unposted=(), deleted=True))
        for root in unseen:
            self._place(root, is_played=True)

    def _group_calendar_step(self, root: int) -> None:
        """One that was quiet, and now has something to say."""
        entries = self._campaign.journal.step(root)
        is_lone_step = len(entries) == 1 and entries[0].is_calendar_tick
        if is_lone_step and entries[0].is_live and not self._store.that_held(root):
            share_card(self._campaign, entries[0])

    def _place(self, root: int, is_played: bool) -> list[str]:
        """Returns the cards that the step has to leave."""
        entries, is_past = self._campaign.journal.step(root), root <= self._campaign.last_seq_before_request
        turn = entries[0].command if entries and isinstance(entries[0].command, commands.ChangeTurn) else None
        former = self._store.that_held(root) if is_past else []
        own, holders = _own_card(former), [card.id for card in former if root not in card.left]

        events = events_of(entries)
        is_live = any(entry.is_live for entry in entries)
        # A card stays for the sake of its Redo, or to say what has become of its step.
        stays = holders and (
            not is_live
            or any(entry.has_lapsed for entry in entries)
            or live_amendments(self._campaign.journal, entries)
        )
        if not (_happened(entries) and (stays or ((is_live or is_played) and self.is_news(entries)))):
            return holders
        if not (former or is_played) and visibility.is_unknown(self._campaign, root):
            return holders
        exposure = self._exposure(entries, own, [entry.seq for entry in entries] if is_past else ())
        if not _any_news(reveal(events, Viewer.WHISPER, exposure)):
            return holders
        if turn and not reveal(events, Viewer.PLAYER, exposure):
            round = f"{turn.combat} {turn.to.round}"
            digests = self._store.digests(round)
            card = _digest_for(root, digests, is_apart=bool(turn.notices)) or Card(digest_of=round)
            exposure = card.exposure
        else:
            card = own or Card()
        is_joining = not card.is_unposted and root not in card.roots
        self._change(
            card,
            roots=tuple(sorted({*card.roots, root})),
            left=tuple(each for each in card.left if each != root),
            unposted=(*card.unposted, root) if is_joining else card.unposted,
            exposure=exposure,
        )
        self._store.note_step(root, card.id)
        self._homes[root] = card.id
        return [id for id in holders if id != card.id]

    def _change(self, card: Card, **changes: Any) -> Card:
        first = card.version + 1 if card.is_empty else card.first_version
        changed = self._changed[card.id] = evolve(
            card, version=card.version + 1, first_version=first, **changes
        )
        self._store.save(changed)
        return changed

    def _exposure(self, entries: Sequence[Entry], card: Card | None, seqs: Sequence[int]) -> Exposure:
        """As of those entries, or with none, of now. Whoever its card has kept back stays so."""
        # Treating an ally, or being treated by one, happens in plain view.
        allies_count = isinstance(entries[0].command, commands.Treat)
        named = {named for each in events_of(entries) for named in (each.patient, *each.others) if named}
        return self._exposure_of(
            named, card.exposure if card else Exposure(), seqs, allies_count=allies_count
        )

    def _exposure_of(
        self, patients: Iterable[str], earlier: Exposure, seqs: Sequence[int], *, allies_count: bool
    ) -> Exposure:
        hidden, outsiders = set(earlier.hidden), set(earlier.outsiders)
        for patient in patients:
            sheet = self._campaign.sheets.get(patient)
            for sight in visibility.sights_at(self._campaign, patient, sheet, seqs):
                if sight.hidden:
                    hidden.add(patient)
                elif not (sight.party or (allies_count and sight.ally)):
                    outsiders.add(patient)
        return Exposure(tuple(sorted(hidden)), tuple(sorted(outsiders)))

    def _tell_falls(self, played: set[int]) -> list[Notice]:
        campaign = self._campaign
        for card in self._store.falls_since(campaign.changes.rewritten_from):
            true = tuple(fall for fall in card.falls if holds(campaign, fall, card.falls_after))
            if true != card.falls:
                self._change(card, falls=true)
        falls = self._untold(new_falls(campaign), played)
        if not falls:
            return []
        events = fall_events(falls)
        exposure = self._exposure_of((fall.patient for fall in falls), Exposure(), (), allies_count=False)
        if not reveal(events, Viewer.WHISPER, exposure):
            return [Notice(tell_falls(campaign, events), None, secret=True)]
        card = Card(falls_after=campaign.journal.last_seq(), exposure=exposure)
        return [Notice(tell_falls(campaign, events), self._change(card, falls=tuple(falls)).id)]

    def _untold(self, falls: Sequence[Fall], played: set[int]) -> list[Fall]:
        """Without those that a step just played, or the last card to be posted, tells already."""
        if not falls:
            return []
        coming = (card for card in self._changed.values() if card.is_unposted and not card.deleted)
        last = max(
            (card for card in coming if not card.is_empty), key=lambda card: card.place, default=Card()
        )
        entries = [entry for entry in self._campaign.changes.new_entries if entry.root in played]
        entries += (entry for root in last.steps for entry in self._campaign.journal.step(root))
        return [fall for fall in falls if not any(shows(self._campaign, entry, fall) for entry in entries)]

    def _reports(self, card: Card) -> list[GmStepView]:
        if card.falls:
            return [GmStepView(0, tell_falls(self._campaign, fall_events(card.falls)))]
        return [gm_step_view(self._campaign, root) for root in self._steps(card)]

    def _steps(self, card: Card) -> Iterator[int]:
        return (root for root in card.steps if _happened(self._campaign.journal.outlines(root)))

    def _posting(self, card: Card) -> Posting:
        campaign, public = self._campaign, None
        is_withdrawn = not (card.falls or any(self._steps(card)))
        if card.falls:
            seen = reveal(fall_events(card.falls), Viewer.PLAYER, card.exposure)
            public = tell_falls(campaign, seen) if seen else None
        elif not (is_withdrawn or card.digest_of):
            entries = campaign.journal.step(card.roots[0])
            seen = reveal(events_of(entries), Viewer.PLAYER, card.exposure)
            public = summarise_step(entries, seen, campaign.reader()) if seen else None
        return Posting(card.id, card.version, card.is_unposted, is_withdrawn, public)


def _own_card(cards: Iterable[Card]) -> Card | None:
    return next((card for card in cards if not card.digest_of), None)


def _digest_for(root: int, digests: Sequence[Card], *, is_apart: bool) -> Card | None:
    """Among those of its round. A turn that `is_apart` starts a digest, and joins none."""
    former = [card for card in digests if root in card.roots]
    if staying := [card for card in former if card.deleted or not card.is_empty]:
        return staying[-1]
    shown = [] if is_apart else [card for card in digests if not (card.deleted or card.is_empty)]
    begun = [card for card in shown if card.roots[0] < root]
    return next(iter(begun[-1:] or shown or former[-1:]), None)


def _happened(entries: Sequence[Entry]) -> bool:
    """A turn that was rewound never did."""
    turns = (entry for entry in entries if isinstance(entry.command, commands.ChangeTurn))
    return bool(events_of(entries)) and all(turn.standing is not EntryStatus.UNDONE for turn in turns)


def _sheet_shows_it_all(entries: Sequence[Entry]) -> bool:
    """It only took HP, and none of them below 0, where a sheet stops."""
    return all(
        event.hp[1] >= 0 if event.hp else event.kind in ("absorbed", "typed") for event in events_of(entries)
    )


def _any_news(events: Iterable[Event]) -> bool:
    return any(event.kind != "time" for event in events)
