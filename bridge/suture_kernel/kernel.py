"""Running one request as one transaction, at most once."""

from functools import cache
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from suture_engine.model.dice import SuppliedFaces, ask_a_person
from suture_engine.model.names import quote
from suture_engine.rulesets import installed_rulesets

from .errors import CommandIdReused, NoLease
from .foundry_sync.sheets import Sheets
from .gm_actions.house_copy import differs_from_file, follow_file, take_file
from .handlers import handle
from .history.campaign import Campaign
from .odds_answers import with_odds
from .protocol.requests import HolderRequest, Request
from .storage.catalogue import write_name
from .storage.codec import Codec
from .storage.copies import copy_open_database
from .storage.database import open_database, transaction
from .storage.digests import digest_of
from .storage.format_1.digests import digest_in_format_1
from .storage.journal import Journal
from .storage.packing import plain
from .storage.side_tables import Answers, epoch_for
from .views.cards import Cards
from .views.steps import gm_step_view


@cache
def default_codec() -> Codec:
    return Codec(installed_rulesets())


@frozen
class Outcome:
    reply: dict[str, Any]
    broadcast: dict[str, Any] | None = None


class Kernel:
    """One campaign. Synchronous, and to be used from one thread."""

    def __init__(self, path: Path | None, codec: Codec | None = None) -> None:
        self._database = open_database(path)
        self._codec = codec or default_codec()

    def take_name(self, name: str) -> None:
        with transaction(self._database):
            write_name(self._database, name)

    def copy_to(self, target: Path) -> None:
        copy_open_database(self._database, target)

    def last_entry(self) -> int:
        return Journal(self._database, self._codec).last_seq()

    def close(self) -> None:
        self._database.close()

    def run(self, command_id: str, request: Request, dice: SuppliedFaces, **options: Any) -> Outcome:
        """`commit`, and then any odds that were asked for, on this thread."""
        outcome = self.commit(command_id, request, dice, **options)
        return evolve(outcome, reply=with_odds(outcome.reply, self._codec))

    def commit(
        self,
        command_id: str,
        request: Request,
        dice: SuppliedFaces,
        *,
        holds_lease: bool = True,
        house_rules: str | None = None,
        drop_own_rules: bool = False,
    ) -> Outcome:
        """Returns only once the change is on disk. Whatever it raises, nothing has changed.

        Odds in the reply are still to be worked out.

        `house_rules` is the file's checked overlay as JSON, or empty for none. The campaign takes in its
        edits, or with `drop_own_rules` the whole of it. None leaves the campaign's as they are.
        """
        digest = digest_of(request)
        with transaction(self._database):
            if earlier := Answers(self._database).find(command_id):
                if earlier.digest not in (digest, digest_in_format_1(request)):
                    raise CommandIdReused(
                        f"The command id {quote(command_id)} was already used for something else."
                    )
                return Outcome(earlier.reply)
            if isinstance(request, HolderRequest) and not holds_lease:
                raise NoLease("Another browser tab is running Suture for this campaign.")
            campaign = Campaign(self._database, self._codec, dice)
            writes_before = self._database.total_changes
            if house_rules is not None:
                (take_file if drop_own_rules else follow_file)(campaign, house_rules)
            sheets = Sheets(campaign)
            for reading in request.readings:
                sheets.take(reading, in_order=holds_lease, skip=request.skip)
            reply = {"status": "ok", **plain(handle(request, campaign) or {})}
            if self._database.total_changes == writes_before:
                return Outcome(reply)
            broadcast = _describe_changes(campaign)
            reply["steps"] = broadcast["steps"]
            if campaign.changes.roots:
                # A request that left the journal alone only restated facts, and may do so again.
                campaign.answers.keep(command_id, digest, reply)
            return Outcome(reply, broadcast if any(broadcast.values()) else None)

    def has_own_rules(self) -> bool:
        with transaction(self._database):
            return differs_from_file(Campaign(self._database, self._codec, SuppliedFaces(ask_a_person)))

    def lease_epoch(self, tab: str) -> int:
        with transaction(self._database):
            return epoch_for(self._database, tab)


def _describe_changes(campaign: Campaign) -> dict[str, Any]:
    cards = Cards(campaign)
    notices = cards.refresh()
    created = {entry.root for entry in campaign.changes.new_entries}
    steps = []
    for root in sorted(campaign.changes.roots):
        told, card = gm_step_view(campaign, root), cards.id_of(root)
        if told.story.passages or card:
            secret = root in created and not card and cards.is_news(campaign.journal.group(root))
            steps.append({"story": plain(told.story), "card": card, "secret": secret})
    steps += map(plain, notices)
    changes = campaign.changes
    return {
        "patients": sorted(changes.patients),
        "steps": steps,
        "clock": changes.clock,
        "rules": changes.rules,
    }
