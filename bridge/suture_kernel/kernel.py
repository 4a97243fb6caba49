"""One campaign's file, and running one request on it as one transaction, at most once.

A request's `msg_id` is its command id. If the request changed the journal, its reply is stored under that id
in the same transaction, with a digest of the request. So a client that has lost a reply sends the same frame
again, and gets the first reply back without anything happening twice.

Every client hears of a change in a `changed` broadcast. The lease holder must then write it to Foundry, for
which it needs the outbox and the cards. It can have those in the reply to its own request, as a *follow-up*.
"""

from pathlib import Path
from typing import Any

from attrs import frozen

from suture_engine.model.dice import SuppliedFaces, ask_a_person
from suture_engine.model.names import quote

from .errors import CommandIdReused, NoLease
from .foundry_sync import sheets
from .foundry_sync.forecast import forecast
from .gm_actions.change_rules import differs_from_file, follow_file, take_file
from .handlers import HANDLERS
from .handlers.foundry import read_outbox
from .history.campaign import Campaign
from .odds_answers import with_odds
from .protocol.connection import Changed
from .protocol.requests import CampaignRequest, FollowUp, FollowUpWanted, HolderRequest, Overview, Success
from .protocol.syncing import Outbox, Report
from .protocol.wire import reply_content
from .storage.codec import Codec, default_codec
from .storage.copies import copy_open_database, write_name
from .storage.database import open_database, transaction
from .storage.digests import digest_of
from .storage.format_1.stored import digest_in_format_1
from .storage.journal import Journal
from .storage.packing import plain
from .storage.side_tables import Answers, epoch_for
from .views.cards import Cards
from .views.ticks import ticks_of


@frozen
class Outcome:
    """What came of a request, as clients will receive it."""

    reply: dict[str, Any]
    broadcast: dict[str, Any] | None = None
    """The content of a `changed`, if there is anything to tell."""


class Kernel:
    """One campaign. Synchronous, and to be used from one thread."""

    def __init__(self, path: Path | None, codec: Codec | None = None) -> None:
        self._database = open_database(path)
        self._codec = codec or default_codec()

    def take_name(self, name: str) -> None:
        with transaction(self._database):
            write_name(self._database, name)

    def copy_to(self, target: Path) -> None:
        # Another program may have written over the file, so `last_entry` has to look at it again.
        self._database.cache.clear()
        copy_open_database(self._database, target)

    def last_entry(self) -> int:
        return Journal(self._database, self._codec).last_seq()

    def close(self) -> None:
        self._database.close()

    def commit(
        self,
        command_id: str,
        request: CampaignRequest[Any],
        dice: SuppliedFaces,
        *,
        holds_lease: bool = True,
        follow_up: FollowUpWanted | None = None,
    ) -> Outcome:
        """Returns only once the change is on disk. Whatever it raises, nothing has changed.

        Odds in the reply are still to be worked out.
        """
        msg_type = request.msg_type
        with transaction(self._database):
            if earlier := Answers(self._database).find(command_id):
                if earlier.digest not in (
                    digest_of(msg_type, request),
                    digest_in_format_1(msg_type, request),
                ):
                    raise CommandIdReused(
                        f"The command id {quote(command_id)} was already used for something else."
                    )
                return Outcome(earlier.reply)
            if isinstance(request, HolderRequest) and not holds_lease:
                raise NoLease("Another browser tab is running Suture for this campaign. Try again there.")
            campaign = Campaign(self._database, self._codec, dice)
            writes_before = self._database.total_changes
            is_used = not isinstance(request, Report | Overview)
            for snapshot in request.readings:
                sheets.take(campaign, snapshot, in_order=holds_lease, waived=request.skip, is_used=is_used)
            _, handle = HANDLERS[msg_type]
            reply = plain(reply_content(Success(), handle(campaign, request)))
            follow_up = follow_up if holds_lease else None
            broadcast, has_hp_to_write = None, False
            if self._database.total_changes != writes_before:
                cards = Cards(campaign)
                changed = _what_changed(campaign, cards)
                broadcast = _as_broadcast(changed)
                reply["steps"] = broadcast["steps"] if broadcast else []
                # A request that left the journal alone only restated facts, and may do so again.
                if campaign.changes.roots:
                    campaign.answers.keep(command_id, digest_of(msg_type, request), reply)
                # Never stored with the reply: an outbox is true only of the moment at which it is read.
                if follow_up and broadcast:
                    news = _follow_up(campaign, cards, changed, follow_up)
                    reply["follow_up"] = plain(news)
                    has_hp_to_write = any(each.delta for each in news.outbox.deliveries)
            # The module drops its forecast with each request. The report of a write will get the next one.
            if follow_up and not has_hp_to_write and (coming := forecast(campaign)):
                reply = {**reply, "forecast": plain(coming)}
            return Outcome(reply, broadcast)

    def with_odds(self, reply: dict[str, Any]) -> dict[str, Any]:
        return with_odds(reply, self._codec)

    def take_rules(self, overlay: str, dice: SuppliedFaces, *, drop_restored: bool = False) -> Outcome:
        """Takes in the edits to the house-rule file, or with `drop_restored` the whole of it.

        `overlay` is the file, checked and as JSON, or empty for none. Open saves are first rolled on `dice`.
        """
        with transaction(self._database):
            campaign = Campaign(self._database, self._codec, dice)
            (take_file if drop_restored else follow_file)(campaign, overlay)
            return Outcome({}, _as_broadcast(_what_changed(campaign, Cards(campaign))))

    def has_restored_rules(self) -> bool:
        """Whether its copy of the file came with a backup, and still differs from the file."""
        with transaction(self._database):
            return differs_from_file(Campaign(self._database, self._codec, SuppliedFaces(ask_a_person)))

    def lease_epoch(self, tab: str) -> int:
        with transaction(self._database):
            return epoch_for(self._database, tab)


def _what_changed(campaign: Campaign, cards: Cards) -> Changed:
    """It also brings the cards up to date."""
    steps, changes = cards.refresh(), campaign.changes
    return Changed(sorted(changes.patients), steps, changes.clock, changes.rules, ticks_of(campaign))


def _as_broadcast(changed: Changed) -> dict[str, Any] | None:
    content: dict[str, Any] = plain(changed)
    return content if any(content.values()) else None


def _follow_up(campaign: Campaign, cards: Cards, changed: Changed, wanted: FollowUpWanted) -> FollowUp:
    outbox = read_outbox(campaign, Outbox(tuple(changed.patients)))
    at_stake = wanted if campaign.changes.roots else FollowUpWanted()
    return FollowUp(changed, outbox, cards.updates(changed.steps, at_stake.cards, at_stake.lines))
