"""Where the GM is offered Patch everyone up.

A step offers it if it says that someone needs care: the end of a fight, time that was held back or cut short,
or patching up that could not finish. The offer is *open* while there is something to do. It *closes* once the
party have been seen to, and opens again if that is undone. It is *over* when a fight or more time follows.
"""

from collections.abc import Sequence
from enum import StrEnum

from suture_engine.model.commands import ChangeTurn, EndCombat, Owe, PatchUp, RestAlone, Wait
from suture_engine.play.survey import Survey
from suture_engine.time.skips import STOPPED

from ..foundry_sync.aftermath import is_ally, party_of
from ..history.campaign import Campaign
from ..storage.entries import Entry

OFFERING = (EndCombat, PatchUp, Owe, Wait, RestAlone)
CALLS_FOR_CARE = ("warning", "needs-care", "owed", STOPPED)


class CareOffer(StrEnum):
    OPEN = "open"
    CLOSED = "closed"


def care_offer(campaign: Campaign, step: Sequence[Entry]) -> CareOffer | None:
    """None if the step never made the offer, or it is over."""
    offering = [each for each in step if isinstance(each.command, OFFERING) and each.is_live]
    calls = [event for each in offering for event in each.events if event.kind in CALLS_FOR_CARE]
    if not calls:
        return None
    journal, last = campaign.journal, step[-1].seq
    skip, patched = journal.latest_skip(), journal.latest_of_kind(PatchUp)
    since = [each.command for each in (skip, patched) if each and each.is_live and each.seq > last]
    if journal.latest_seq(ChangeTurn, EndCombat) > last or any(isinstance(each, Wait) for each in since):
        return None
    if any(isinstance(each, PatchUp) and not each.for_rest_of for each in since):
        return CareOffer.CLOSED
    party = party_of(campaign)
    allies = (each.patient for each in calls if each.patient and is_ally(campaign, each.patient))
    survey = Survey(campaign.reader(), party, (*party, *allies))
    if since:
        # Some have rested by the game system's button, which sees only to themselves.
        is_open = bool(survey.in_danger()) and survey.has_work()
    else:
        # After a fight it is offered even if it is hopeless, since its summary then says why.
        is_fights_end = isinstance(offering[0].command, EndCombat)
        is_open = (is_fights_end and bool(survey.in_danger())) or survey.has_work()
    return CareOffer.OPEN if is_open else CareOffer.CLOSED
