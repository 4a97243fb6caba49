"""What the players could see of each token at any step, so that a card made late reveals no past.

A sheet says how things are now. Only a change is stored, so a turn costs nothing here.
"""

from collections.abc import Sequence

from attrs import frozen

from ..history.campaign import Campaign
from ..storage.entries import SIGHTS_UNKNOWN_UNTIL
from ..storage.side_tables import SheetSync


@frozen
class Sight:
    """How a token stands to the players."""

    hidden: bool
    party: bool = False
    ally: bool = False


@frozen
class Spell:
    """A sight that held in the past."""

    sight: Sight
    until: int
    """The newest entry that was made under it."""


def sight_of(sheet: SheetSync | None) -> Sight:
    """Someone with no token in Foundry counts as hidden there."""
    return Sight(sheet.hidden, sheet.party, sheet.ally) if sheet else Sight(hidden=True)


def note_change(campaign: Campaign, patient: str, old: SheetSync, new: SheetSync) -> None:
    """Remember the old sight, if it differs. The new one holds for the whole of this request."""
    if sight_of(old) == sight_of(new):
        return
    spells, until = _spells(campaign, patient), campaign.last_seq_before_request
    if not spells or spells[-1].until < until:
        campaign.remember(f"sights {patient}", (*spells, Spell(sight_of(old), until)))


def sights_at(campaign: Campaign, patient: str, seqs: Sequence[int]) -> set[Sight]:
    """Their sights as of those entries, or with none, of now."""
    now, spells = sight_of(campaign.sheets.get(patient)), _spells(campaign, patient) if seqs else ()
    return {next((each.sight for each in spells if seq <= each.until), now) for seq in seqs} or {now}


def is_unknown(campaign: Campaign, seq: int) -> bool:
    """Whether the entry is from before sights were kept."""
    return seq <= (campaign.recall(SIGHTS_UNKNOWN_UNTIL, int) or 0)


def _spells(campaign: Campaign, patient: str) -> tuple[Spell, ...]:
    return campaign.recall(f"sights {patient}", tuple[Spell, ...]) or ()
