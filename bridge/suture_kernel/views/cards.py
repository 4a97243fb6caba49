"""Chat cards: which steps get one, and what each message may hold.

A step belongs in one of four places:

- on the table's *digest* of its round, if it is routine and the players may read some of it;
- on the GM's digest of that round, which is whispered, if it is routine and they may not (`viewers.py`);
- on a card of its own, public or whispered, if it is anything else, or falls in no round;
- nowhere, if it is no news, or secret. The turns of those who are down are no news.

*Routine* is a hit, healing, action, move or turn with no big moment in it (`moments.py`). Its *round* is that
of the last turn before it. Ann is hit and bleeds on her turn, and so are three goblins. That is two messages,
which gain a line at a time. If one of the hits is made a critical, it leaves its digest for a card of its
own. If the GM undoes a goblin's wound, his turn has nothing to say any more, and leaves too.

These always hold:

- The place follows only from the history as it now is, and from what the players could see when the step was
  made. So play and a rewrite of the past end in the same cards.
- A card that holds nothing is *withdrawn*. It comes back with its steps, unless the GM deleted it. No new
  step joins either kind.
- A card's id is random, and is also its chat message's id, so it cannot be posted twice.
- The message holds only what any player may read. A GM's browser fetches the rest by that id.
- A new line costs the same however long its digest is: only the lines from the first that changed are sent.

A rewrite adds two things that play would not. A step that lapsed keeps a private card which says so. And
whoever drops or dies by it is named at the foot of the log, for as long as that stays true.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import frozen

from suture_engine.model import commands
from suture_engine.model.copying import evolve
from suture_engine.model.events import Audience, Event
from suture_engine.model.records import Patient, patient_key

from ..foundry_sync import visibility
from ..foundry_sync.world_clock import share_card
from ..history.campaign import Campaign
from ..history.replay import live_amendments
from ..storage.entries import Entry, EntryStatus
from ..storage.side_tables import Card, Fall
from .falls import fall_events, fall_holds, new_falls, shows_fall, summarise_falls
from .moments import peak_of, without_the_fallen
from .steps import GmStepView, StepSummary, events_of, gm_step_view, summarise_step
from .viewers import Viewer, exposure_of, reveal

NEVER_NEWS = (
    commands.Admit,
    commands.Identify,
    commands.SetStats,
    commands.SetKind,
    commands.ChooseNurse,
    commands.SetAttack,
    commands.SetHouseRules,
    commands.SetOwnRules,
    commands.SetHost,
    commands.Adjust,
    commands.GrantTemp,
    commands.AmendHit,
    commands.Transfer,
    commands.Copy,
)
MAY_BE_ROUTINE = (commands.Hit, commands.Heal, commands.Act, commands.Move, commands.ChangeTurn)


@frozen
class Posting:
    """A card whose chat message has to be made, changed or removed."""

    id: str
    version: int
    new: bool
    """False once posted, so that a card which the GM deleted stays deleted."""
    withdrawn: bool
    public: StepSummary | None
    """None for a card that is whispered to the GMs. For the table's digest, only its heading."""
    kept: int = 0
    """How many of that digest's lines stay as they were last posted."""
    lines: tuple[StepSummary, ...] = ()
    """Those that follow them."""
    is_digest: bool = False
    has_gained: bool = False
    """A digest has a new line, which nobody will see if its message is far up the log."""


@frozen
class ChangedStep:
    """A step that a request has made or changed, as the GM may read it. Also a card of falls."""

    story: StepSummary
    card: str | None
    secret: bool = False
    """It is news that may not have a card, so the GM has to be shown it in another way."""


@frozen
class CardUpdate:
    steps: list[GmStepView]
    is_whole: bool
    """If not, each takes the place of the card's step with its root, or goes after them all."""


class Cards:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._store, self._journal = campaign, campaign.cards, campaign.journal
        self._homes: dict[int, str] = {}
        """By root, the card on which each step has been put."""
        self._changed: dict[str, Card] = {}

    def refresh(self) -> list[ChangedStep]:
        """Put this request's new and changed steps where they belong. Returns all that is new."""
        changes = self._campaign.changes
        played = {entry.root for entry in changes.new_entries if not entry.first_played}
        for root in sorted(changes.roots - played):
            self._share_tick(root)
        # Steps leave last, so that a digest which loses one turn and gains another stays where it is.
        leaving = [(id, root) for root in sorted(changes.roots) for id in self._place(root, root in played)]
        for root in self._store.roots_after(changes.rounds_from) if changes.rounds_from else ():
            leaving += [(id, root) for id in self._follow_round(root)] if root not in changes.roots else []
        for id, root in leaving:
            if card := self._store.get(id):
                self._change(card, left=(*card.left, root), stale_from=_stale_from(card, root))
        falls = self._update_falls(played) if changes.rewritten_from else []
        steps = [*self._changed_steps()]
        named = {each.card for each in (*steps, *falls)}
        others = (
            ChangedStep(StepSummary("", False, (), (), False), id) for id in self._changed if id not in named
        )
        return [*steps, *others, *falls]

    def gm_views(self, ids: Iterable[str]) -> dict[str, list[GmStepView]]:
        """By card, all that the GM may read on it."""
        return {card.id: self._gm_views(card) for card in filter(None, map(self._store.get, ids))}

    def updates(
        self, changed: Iterable[ChangedStep], others: Iterable[str], lines: Iterable[int]
    ) -> dict[str, CardUpdate]:
        """After `refresh`: the GM's view of the cards that it changed, of `others`, and of single `lines`.

        Where the past has not changed, a card has only gained steps. Those are sent alone, so that a round's
        last turn costs no more than its first.
        """
        campaign, updates = self._campaign, dict[str, CardUpdate]()
        changes = campaign.changes
        is_all_new = all(root > campaign.last_seq_before_request for root in changes.roots)
        if is_all_new and not changes.rewritten_from:
            for root, id in self._homes.items():
                card = self._changed[id]
                update = updates.setdefault(id, CardUpdate([], is_whole=min(card.steps) == root))
                update.steps.append(self._gm_view(card, root))
        whole = {each.card for each in changed if each.card and each.card not in updates}.union(others)
        for root in lines:
            for card in self._store.that_held(root):
                if root not in card.left and card.id not in whole:
                    update = updates.setdefault(card.id, CardUpdate([], is_whole=False))
                    update.steps.append(self._gm_view(card, root))
        return updates | {id: CardUpdate(steps, is_whole=True) for id, steps in self.gm_views(whole).items()}

    def due(self) -> list[Posting]:
        return [self._posting(card) for card in sorted(self._store.due(), key=_place_in_log)]

    def note_posted(self, id: str, version: int) -> None:
        card = self._store.get(id)
        if card and card.posted_version < version <= card.version:
            card = card if version < card.version else evolve(card, unposted=(), stale_from=0)
            self._store.save(evolve(card, posted_version=version))

    def note_deleted(self, id: str) -> None:
        """Steps that were added to it meanwhile have not been seen, so they go on to another digest."""
        card = self._store.get(id)
        if card is None or card.deleted:
            return
        unseen = [root for root in card.steps if root in card.unposted]
        roots, left = (tuple(root for root in each if root not in unseen) for each in (card.roots, card.left))
        self._store.save(evolve(card, roots=roots, left=left, unposted=(), deleted=True))
        for root in unseen:
            self._place(root, is_played=True)

    def _changed_steps(self) -> Iterator[ChangedStep]:
        changes, reader = self._campaign.changes, self._campaign.reader()
        created = {entry.root for entry in changes.new_entries}
        for root in sorted(changes.roots):
            entries, card = self._journal.outlines(root), self._homes.get(root)
            story = summarise_step(entries, events_of(entries), reader)
            if story.passages or card:
                yield ChangedStep(story, card, root in created and not card and self._must_be_shown(root))

    def _must_be_shown(self, root: int) -> bool:
        """Of a step with no card. What a hit or healing did in secret is news to the GM, however small."""
        entries = self._journal.step(root)
        is_hit_or_heal = isinstance(entries[0].command, commands.Hit | commands.Heal)
        has_secret = any(event.audience is Audience.SECRET for event in events_of(entries))
        return (is_hit_or_heal and has_secret) or self._is_news(entries, self._told(entries))

    def _share_tick(self, root: int) -> None:
        """A calendar's tick that was quiet may now have something to say, and so a card to share."""
        entries = self._journal.step(root)
        is_lone_step = len(entries) == 1 and entries[0].is_calendar_tick
        if is_lone_step and entries[0].is_live and not self._store.that_held(root):
            share_card(self._campaign, entries[0])

    def _place(self, root: int, is_played: bool) -> list[str]:
        """Put a step where it belongs. `is_played` is false if it was only changed by a rewrite.

        Returns the cards that it has to leave.
        """
        home, holders = self._find_home(root, is_played)
        if home:
            self._put(root, home)
        return [id for id in holders if not home or id != home.id]

    def _follow_round(self, root: int) -> list[str]:
        """The same, for a step that has not changed, but may now be in another round or in none."""
        home, holders = self._find_home(root, is_played=False)
        if not (home and holders) or home.id in holders:
            return []
        self._put(root, home)
        return holders

    def _find_home(self, root: int, is_played: bool) -> tuple[Card | None, list[str]]:
        """The card on which the step belongs, which may be new, and the ids of those that hold it now."""
        campaign, entries = self._campaign, self._journal.step(root)
        is_past = root <= campaign.last_seq_before_request
        former = self._store.that_held(root) if is_past else []
        own, holders = own_card(former), [card for card in former if root not in card.left]
        ids = [card.id for card in holders]

        events, is_live = self._told(entries), any(entry.is_live for entry in entries)
        # A card stays for the sake of its Redo, or to say what has become of its step.
        has_lapsed = any(entry.has_lapsed for entry in entries)
        stays = holders and (not is_live or has_lapsed or live_amendments(self._journal, entries))
        if not (
            _happened(entries) and (stays or ((is_live or is_played) and self._is_news(entries, events)))
        ):
            return None, ids
        if not (former or is_played) and visibility.is_unknown(campaign, root):
            return None, ids
        exposure = exposure_of(campaign, events, entries, own, as_then=is_past)
        whispered = reveal(events, Viewer.WHISPER, exposure)
        if not _any_news(whispered):
            return None, ids
        if _may_be_routine(entries) and not peak_of(entries, whispered, campaign.rules):
            is_public = bool(reveal(events, Viewer.PLAYER, exposure))
            for card in holders:
                if card.deleted and (not card.digest_of or card.is_public == is_public):
                    return card, ids
            if round := self._round_of(entries):
                digests = [card for card in self._store.digests(round) if card.is_public == is_public]
                return _digest_for(root, digests) or Card(digest_of=round, is_public=is_public), ids
        return evolve(own or Card(), exposure=exposure), ids

    def _put(self, root: int, card: Card) -> None:
        is_joining = not card.is_unposted and root not in card.roots
        self._change(
            card,
            roots=tuple(sorted({*card.roots, root})),
            left=tuple(each for each in card.left if each != root),
            unposted=(*card.unposted, root) if is_joining else card.unposted,
            stale_from=_stale_from(card, root),
        )
        self._store.note_step(root, card.id)
        self._homes[root] = card.id

    def _round_of(self, entries: Sequence[Entry]) -> str | None:
        """Its combat and round, as a digest's name. A step that was put off is where it was played last."""
        command = entries[0].command
        if isinstance(command, commands.ChangeTurn):
            place: tuple[str, int] | None = (command.combat, command.to.round)
        else:
            again = [entry.seq for entry in entries if entry.first_played == entries[0].seq]
            place = self._journal.round_at(max(again, default=entries[0].seq))
        return f"{place[0]} {place[1]}" if place and place[1] else None

    def _told(self, entries: Sequence[Entry]) -> list[Event]:
        """The step's events that belong in chat."""
        return without_the_fallen(entries, events_of(entries), self._campaign.rules)

    def _drawn(self, entries: Sequence[Entry]) -> list[Event]:
        """The same, for a step that is on a card. Earlier formats gave cards to the fallen too."""
        return self._told(entries) or events_of(entries)

    def _is_news(self, entries: Sequence[Entry], events: Sequence[Event]) -> bool:
        """Whether the step says more than the GM has just typed, or the sheet already shows."""
        command = entries[0].command
        if isinstance(command, NEVER_NEWS):
            return False
        if isinstance(command, commands.Correct):
            return bool(command.notice)
        if isinstance(command, commands.Act | commands.Move):
            return any(event.audience is Audience.TABLE for event in events)
        # Secrets do not count, or a scratch would get a card just when it was poisoned.
        plain = [event for event in events if event.audience is not Audience.SECRET]
        if isinstance(command, commands.Heal) and all(each.hp and each.hp[0] == each.hp[1] for each in plain):
            return False
        if isinstance(command, commands.Hit) and command.on_sheet is not None:
            victim = entries[0].after.get(patient_key(command.patient))
            if _sheet_shows_it_all(plain) and isinstance(victim, Patient):
                # A type could still make more of it. Of those who merely drop, only the party are news.
                reader = self._campaign.reader()
                is_fall = reader.in_party(victim) and peak_of(entries, plain, reader.rules) is not None
                return is_fall or any(hit.id == command.open_as for hit in victim.open_hits)
        return _any_news(events)

    def _change(self, card: Card, **changes: Any) -> Card:
        first = card.version + 1 if card.is_empty else card.first_version
        changed = evolve(card, version=card.version + 1, first_version=first, **changes)
        self._changed[card.id] = changed
        self._store.save(changed)
        return changed

    def _update_falls(self, played: set[int]) -> list[ChangedStep]:
        """Drop the falls that are no longer true, and put the new ones on a card."""
        campaign = self._campaign
        for card in self._store.falls_since(campaign.changes.rewritten_from):
            true = tuple(fall for fall in card.falls if fall_holds(campaign, fall, card.falls_after))
            if true != card.falls:
                self._change(card, falls=true)
        falls = self._not_yet_shown(new_falls(campaign), played)
        if not falls:
            return []
        events = fall_events(falls)
        story = summarise_falls(campaign, events)
        exposure = exposure_of(campaign, events, (), None, as_then=False)
        if not reveal(events, Viewer.WHISPER, exposure):
            return [ChangedStep(story, None, secret=True)]
        card = Card(falls_after=self._journal.last_seq(), exposure=exposure)
        return [ChangedStep(story, self._change(card, falls=tuple(falls)).id)]

    def _not_yet_shown(self, falls: Sequence[Fall], played: set[int]) -> list[Fall]:
        """Without those that a step just played, or the last card to be posted, shows already."""
        if not falls:
            return []
        coming = (card for card in self._changed.values() if card.is_unposted and not card.deleted)
        last = max((card for card in coming if not card.is_empty), key=_place_in_log, default=Card())
        entries = [entry for entry in self._campaign.changes.new_entries if entry.root in played]
        entries += (entry for root in last.steps for entry in self._journal.step(root))
        return [
            fall for fall in falls if not any(shows_fall(self._campaign, entry, fall) for entry in entries)
        ]

    def _gm_views(self, card: Card) -> list[GmStepView]:
        if card.falls:
            return [GmStepView(0, summarise_falls(self._campaign, fall_events(card.falls)))]
        return [self._gm_view(card, root) for root in self._happened(card.steps)]

    def _gm_view(self, card: Card, root: int) -> GmStepView:
        view = gm_step_view(self._campaign, root, choose=self._drawn)
        return evolve(view, story=evolve(view.story, round=card.round)) if card.digest_of else view

    def _happened(self, roots: Iterable[int]) -> Iterator[int]:
        return (root for root in roots if _happened(self._journal.outlines(root)))

    def _posting(self, card: Card) -> Posting:
        campaign = self._campaign
        # Newest first, since that step is most likely still decoded.
        is_withdrawn = not (card.falls or any(self._happened(reversed(card.steps))))
        private = Posting(
            card.id,
            card.version,
            card.is_unposted,
            is_withdrawn,
            public=None,
            is_digest=bool(card.digest_of),
            has_gained=bool(card.unposted),
        )
        if card.falls:
            seen = reveal(fall_events(card.falls), Viewer.PLAYER, card.exposure)
            return evolve(private, public=summarise_falls(campaign, seen) if seen else None)
        if is_withdrawn or (card.digest_of and not card.is_public):
            return private
        if not card.digest_of:
            entries = self._journal.step(card.roots[0])
            seen = reveal(self._drawn(entries), Viewer.PLAYER, card.exposure)
            return evolve(private, public=summarise_step(entries, seen, campaign.reader()) if seen else None)
        steps = card.steps
        kept = 0 if card.is_unposted else bisect_left(steps, card.stale_from)
        heading = StepSummary(f"Round {card.round}", False, (), (), False, round=card.round)
        return evolve(private, public=heading, kept=kept, lines=tuple(map(self._public_line, steps[kept:])))

    def _public_line(self, root: int) -> StepSummary:
        campaign, entries = self._campaign, self._journal.step(root)
        is_past, events = root <= campaign.last_seq_before_request, self._drawn(entries)
        own = own_card(self._store.that_held(root)) if is_past else None
        seen = reveal(events, Viewer.PLAYER, exposure_of(campaign, events, entries, own, as_then=is_past))
        return summarise_step(entries, seen, campaign.reader())


def _place_in_log(card: Card) -> tuple[int, bool]:
    return (card.roots[0], False) if card.roots else (card.falls_after, True)


def _stale_from(card: Card, root: int) -> int:
    return min(card.stale_from or root, root) if card.is_public else 0


def _may_be_routine(entries: Sequence[Entry]) -> bool:
    """A turn with a notice, such as that it could not be undone, must not be overlooked."""
    command = entries[0].command
    has_notice = isinstance(command, commands.ChangeTurn) and bool(command.notices)
    return isinstance(command, MAY_BE_ROUTINE) and not has_notice


def own_card(cards: Iterable[Card]) -> Card | None:
    """Among the cards that have held a step, the one that it had to itself."""
    return next((card for card in cards if not card.digest_of), None)


def _digest_for(root: int, digests: Sequence[Card]) -> Card | None:
    """The digest for a step, among those of its round and its readers."""
    former = [card for card in digests if root in card.roots]
    if staying := [card for card in former if card.deleted or not card.is_empty]:
        return staying[-1]
    shown = [card for card in digests if not (card.deleted or card.is_empty)]
    begun = [card for card in shown if card.roots[0] < root]
    return next(iter(begun[-1:] or shown or former[-1:]), None)


def _happened(entries: Sequence[Entry]) -> bool:
    """Whether the step has events. A turn that was rewound never happened."""
    turns = (entry for entry in entries if isinstance(entry.command, commands.ChangeTurn))
    return bool(events_of(entries)) and all(turn.standing is not EntryStatus.UNDONE for turn in turns)


def _sheet_shows_it_all(events: Iterable[Event]) -> bool:
    """Whether a hit only took HP, and none of them below 0, where a sheet stops."""
    return all(event.hp[1] >= 0 if event.hp else event.kind in ("absorbed", "typed") for event in events)


def _any_news(events: Iterable[Event]) -> bool:
    return any(event.kind not in ("time", "patch-up") and not event.is_detail for event in events)
