"""Chat cards: which steps get one, and what each message may hold.

A step belongs in one of three places:

- on a card of its own, which is public or whispered (`viewers.py`);
- in its round's *digest*, one whispered card for all the turns that have nothing for the players;
- nowhere, if it is no news, or secret.

Ann bleeds on her turn, and three goblins on theirs. That is two messages: her card, and a digest that is
edited twice. If the GM undoes a goblin's wound, his turn has nothing to say any more, and leaves the digest.

These always hold:

- The place follows only from the step's events as they now are, and from what the players could see when it
  was made. So play and a rewrite of the past end in the same cards.
- A card that holds nothing is *withdrawn*. It comes back with its steps, unless the GM deleted it. No new
  step joins either kind.
- A card's id is random, and is also its chat message's id, so it cannot be posted twice.
- The message holds only what any player may read. A GM's browser fetches the rest by that id.

A rewrite adds two things that play would not. A step that lapsed keeps a private card which says so. And
whoever drops or dies by it is named at the foot of the log, for as long as that stays true.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import frozen

from suture_engine.model import commands
from suture_engine.model.chart import Vitality
from suture_engine.model.copying import evolve
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.records import Patient, Record, patient_key

from ..foundry_sync import visibility
from ..foundry_sync.world_clock import share_card
from ..history.campaign import Campaign
from ..history.replay import live_amendments
from ..storage.entries import Entry, EntryStatus
from ..storage.side_tables import Card, Fall
from .steps import GmStepView, StepSummary, events_of, gm_step_view, summarise_patient, summarise_step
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


@frozen
class Posting:
    """A card whose chat message has to be made, changed or removed."""

    id: str
    version: int
    new: bool
    """False once posted, so that a card which the GM deleted stays deleted."""
    withdrawn: bool
    public: StepSummary | None
    """None for a card that is whispered to the GMs."""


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
    """If not, these steps go after those that the card had."""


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
        for id, root in leaving:
            if card := self._store.get(id):
                self._change(card, left=(*card.left, root))
        falls = self._update_falls(played) if changes.rewritten_from else []
        named = {*self._homes.values(), *(each.card for each in falls)}
        others = (
            ChangedStep(StepSummary("", False, (), (), False), id) for id in self._changed if id not in named
        )
        return [*self._changed_steps(), *others, *falls]

    def gm_views(self, ids: Iterable[str]) -> dict[str, list[GmStepView]]:
        """By card, all that the GM may read on it."""
        return {card.id: self._gm_views(card) for card in filter(None, map(self._store.get, ids))}

    def updates(self, changed: Iterable[ChangedStep], others: Iterable[str]) -> dict[str, CardUpdate]:
        """After `refresh`: the GM's view of the cards that it changed, and of `others`.

        Where the past has not changed, a card has only gained steps. Those are sent alone, so that a round's
        last turn costs no more than its first.
        """
        campaign, updates = self._campaign, dict[str, CardUpdate]()
        changes = campaign.changes
        is_all_new = all(root > campaign.last_seq_before_request for root in changes.roots)
        if is_all_new and not changes.rewritten_from:
            for root, id in self._homes.items():
                update = updates.setdefault(id, CardUpdate([], is_whole=min(self._changed[id].steps) == root))
                update.steps.append(gm_step_view(campaign, root))
        whole = {each.card for each in changed if each.card and each.card not in updates}.union(others)
        return updates | {id: CardUpdate(steps, is_whole=True) for id, steps in self.gm_views(whole).items()}

    def due(self) -> list[Posting]:
        return [self._posting(card) for card in sorted(self._store.due(), key=_place_in_log)]

    def note_posted(self, id: str, version: int) -> None:
        card = self._store.get(id)
        if card and card.posted_version < version <= card.version:
            unposted = card.unposted if version < card.version else ()
            self._store.save(evolve(card, posted_version=version, unposted=unposted))

    def note_deleted(self, id: str) -> None:
        """Turns that were added to it meanwhile have not been seen, so they go on to another digest."""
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
        """Of a step with no card. What a hit brought in secret is news to the GM, however small the hit."""
        entries = self._journal.step(root)
        is_hit = isinstance(entries[0].command, commands.Hit)
        has_secret = any(event.audience is Audience.SECRET for event in events_of(entries))
        return (is_hit and has_secret) or _is_news(entries)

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
        entries, is_past = self._journal.step(root), root <= self._campaign.last_seq_before_request
        turn = entries[0].command if entries and isinstance(entries[0].command, commands.ChangeTurn) else None
        former = self._store.that_held(root) if is_past else []
        own, holders = own_card(former), [card.id for card in former if root not in card.left]

        events, is_live = events_of(entries), any(entry.is_live for entry in entries)
        # A card stays for the sake of its Redo, or to say what has become of its step.
        has_lapsed = any(entry.has_lapsed for entry in entries)
        stays = holders and (not is_live or has_lapsed or live_amendments(self._journal, entries))
        if not (_happened(entries) and (stays or ((is_live or is_played) and _is_news(entries)))):
            return holders
        if not (former or is_played) and visibility.is_unknown(self._campaign, root):
            return holders
        exposure = exposure_of(self._campaign, events, entries, own, as_then=is_past)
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
        changed = evolve(card, version=card.version + 1, first_version=first, **changes)
        self._changed[card.id] = changed
        self._store.save(changed)
        return changed

    def _update_falls(self, played: set[int]) -> list[ChangedStep]:
        """Drop the falls that are no longer true, and put the new ones on a card."""
        campaign = self._campaign
        for card in self._store.falls_since(campaign.changes.rewritten_from):
            true = tuple(fall for fall in card.falls if _fall_holds(campaign, fall, card.falls_after))
            if true != card.falls:
                self._change(card, falls=true)
        falls = self._not_yet_shown(_new_falls(campaign), played)
        if not falls:
            return []
        events = _fall_events(falls)
        story = _summarise_falls(campaign, events)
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
            fall for fall in falls if not any(_shows_fall(self._campaign, entry, fall) for entry in entries)
        ]

    def _gm_views(self, card: Card) -> list[GmStepView]:
        if card.falls:
            return [GmStepView(0, _summarise_falls(self._campaign, _fall_events(card.falls)))]
        return [gm_step_view(self._campaign, root) for root in self._happened(card.steps)]

    def _happened(self, roots: Iterable[int]) -> Iterator[int]:
        return (root for root in roots if _happened(self._journal.outlines(root)))

    def _posting(self, card: Card) -> Posting:
        campaign, public = self._campaign, None
        # Newest first, since that step is most likely still decoded.
        is_withdrawn = not (card.falls or any(self._happened(reversed(card.steps))))
        if card.falls:
            seen = reveal(_fall_events(card.falls), Viewer.PLAYER, card.exposure)
            public = _summarise_falls(campaign, seen) if seen else None
        elif not (is_withdrawn or card.digest_of):
            entries = campaign.journal.step(card.roots[0])
            seen = reveal(events_of(entries), Viewer.PLAYER, card.exposure)
            public = summarise_step(entries, seen, campaign.reader()) if seen else None
        return Posting(card.id, card.version, card.is_unposted, is_withdrawn, public)


def _place_in_log(card: Card) -> tuple[int, bool]:
    return (card.roots[0], False) if card.roots else (card.falls_after, True)


def _is_news(entries: Sequence[Entry]) -> bool:
    """Whether the step says more than the GM has just typed, or the sheet already shows."""
    command = entries[0].command
    if isinstance(command, NEVER_NEWS):
        return False
    if isinstance(command, commands.Correct):
        return bool(command.notice)
    if isinstance(command, commands.Act | commands.Move):
        return any(event.audience is Audience.TABLE for event in events_of(entries))
    if isinstance(command, commands.Hit) and command.on_sheet is not None and _sheet_shows_it_all(entries):
        # A type could still make more of it.
        victim = entries[0].after.get(patient_key(command.patient))
        return isinstance(victim, Patient) and any(hit.id == command.open_as for hit in victim.open_hits)
    return _any_news(events_of(entries))


def own_card(cards: Iterable[Card]) -> Card | None:
    """Among the cards that have held a step, the one that it had to itself."""
    return next((card for card in cards if not card.digest_of), None)


def _digest_for(root: int, digests: Sequence[Card], *, is_apart: bool) -> Card | None:
    """The digest for a turn, among those of its round. One that `is_apart` joins no other turn's."""
    former = [card for card in digests if root in card.roots]
    if staying := [card for card in former if card.deleted or not card.is_empty]:
        return staying[-1]
    shown = [] if is_apart else [card for card in digests if not (card.deleted or card.is_empty)]
    begun = [card for card in shown if card.roots[0] < root]
    return next(iter(begun[-1:] or shown or former[-1:]), None)


def _happened(entries: Sequence[Entry]) -> bool:
    """Whether the step has events. A turn that was rewound never happened."""
    turns = (entry for entry in entries if isinstance(entry.command, commands.ChangeTurn))
    return bool(events_of(entries)) and all(turn.standing is not EntryStatus.UNDONE for turn in turns)


def _sheet_shows_it_all(entries: Sequence[Entry]) -> bool:
    """Whether the hit only took HP, and none of them below 0, where a sheet stops.

    Secrets do not count, or a scratch would get a card just when it was poisoned.
    """
    events = (event for event in events_of(entries) if event.audience is not Audience.SECRET)
    return all(event.hp[1] >= 0 if event.hp else event.kind in ("absorbed", "typed") for event in events)


def _any_news(events: Iterable[Event]) -> bool:
    return any(event.kind not in ("time", "patch-up") and not event.is_detail for event in events)


# Falls: those who drop or die because the past was changed.
#
# The GM makes an old hit larger, and Ann now drops three turns later. The card of that turn changes, but it
# may be far up the log. So her fall gets a new card at the foot.

FALLS_TITLE = "After the change"
FALLS_REASON = Reason("Undo", ("An earlier step was changed, and all that followed was played again.",))


def _fall_events(falls: Iterable[Fall]) -> list[Event]:
    return [Event(each.patient, "fell", each.vitality.name.capitalize(), FALLS_REASON) for each in falls]


def _new_falls(campaign: Campaign) -> list[Fall]:
    """Everyone whom this request's rewrites reached, who is now worse off and not left behind."""
    falls = []
    for key, before in campaign.changes.rewritten.items():
        now = campaign.store.load(key)
        if not isinstance(now, Patient) or now.left_behind:
            continue
        if (vitality := _vitality(campaign, now)) > _vitality(campaign, before):
            falls.append(Fall(now.id, vitality))
    return falls


def _shows_fall(campaign: Campaign, entry: Entry, fall: Fall) -> bool:
    """Whether the entry is the one in which they fell."""
    key = patient_key(fall.patient)
    if not entry.is_live or not isinstance(entry.before.get(key), Patient):
        return False
    return _vitality(campaign, entry.before[key]) < fall.vitality == _vitality(campaign, entry.after[key])


def _fall_holds(campaign: Campaign, fall: Fall, seq: int) -> bool:
    """Whether they were still that far gone after that entry, as history now stands."""
    key = patient_key(fall.patient)
    reader = campaign.journal.next_reader(key, seq)
    return _vitality(campaign, reader.before[key] if reader else campaign.store.load(key)) >= fall.vitality


def _summarise_falls(campaign: Campaign, events: Iterable[Event]) -> StepSummary:
    passages = tuple(summarise_patient(event.patient, [event], campaign.reader()) for event in events)
    return StepSummary(FALLS_TITLE, undone=False, passages=passages, saves=(), house_rules=False)


def _vitality(campaign: Campaign, record: Record | None) -> Vitality:
    """`UP` for the record that a creature leaves behind under an old id, which is nobody's."""
    if not isinstance(record, Patient) or record.moved_to:
        return Vitality.UP
    return campaign.codec.rulesets[record.ruleset].vitality(record.state)
