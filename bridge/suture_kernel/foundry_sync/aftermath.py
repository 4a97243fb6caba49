"""Patching the party up from Foundry: who they are, the end of a fight, and the game system's rests.

The party are the healers. The patients are the party, and any ally who is in danger, such as a hireling
with a friendly token.
"""

from suture_engine.model.commands import EndCombat, PatchUp
from suture_engine.model.durations import DAY
from suture_engine.play.aftermath import needs
from suture_engine.play.survey import Survey

from ..history.campaign import Campaign


def party_of(campaign: Campaign) -> tuple[str, ...]:
    reader = campaign.reader()
    candidates = map(reader.records.patient, campaign.store.party_candidates())
    return tuple(each.id for each in candidates if reader.in_party(each))


def patching(campaign: Campaign, named: tuple[str, ...] = (), *, urgent_only: bool = False) -> PatchUp:
    """The command that patches up those named, or everyone."""
    party = party_of(campaign)
    allies = () if named else _allies_in_danger(campaign)
    return PatchUp(party, named or (allies and (*party, *allies)), urgent_only)


def ending(campaign: Campaign, combat: str) -> EndCombat:
    """The command that ends one of Foundry's combats."""
    reader, party = campaign.reader(), party_of(campaign)
    # Whoever fled may have been taken off the tracker already.
    present = dict.fromkeys((*reader.records.combat(combat).position.patients, *_in_danger(campaign)))
    foes = tuple(each for each in present if not (each in party or is_ally(campaign, each)))
    return EndCombat(combat, foes, needs(reader, party))


def is_ally(campaign: Campaign, patient: str) -> bool:
    sheet = campaign.sheets.get(patient)
    return bool(sheet and sheet.ally)


def _in_danger(campaign: Campaign) -> list[str]:
    """Among those who follow the clock."""
    reader = campaign.reader()
    soon_due = campaign.store.due_by(campaign.clock.now + DAY)
    return [each for each in soon_due if reader.drain(reader.records.patient(each))]


def care_before_rest(campaign: Campaign, resting: str) -> PatchUp | None:
    """What precedes a rest by the game system's button, if anything has to. See `system_rests.py`.

    Allies are seen to as well, since nobody presses that button for them.
    """
    if not campaign.reader().in_party(campaign.patient(resting)):
        return None
    party, patients = party_of(campaign), (resting, *_allies_in_danger(campaign))
    survey = Survey(campaign.reader(), party, patients)
    is_wanted = any(map(survey.has_urgent_chore, survey.patients)) or survey.jobs_before_rest()
    return PatchUp(party, patients, urgent_only=True, for_rest_of=resting) if is_wanted else None


def anyone_in_danger(campaign: Campaign) -> bool:
    return bool(Survey(campaign.reader(), party_of(campaign)).in_danger())


def _allies_in_danger(campaign: Campaign) -> tuple[str, ...]:
    reader, allies = campaign.reader(), (each for each in _in_danger(campaign) if is_ally(campaign, each))
    return tuple(each for each in allies if not reader.in_party(reader.records.patient(each)))
