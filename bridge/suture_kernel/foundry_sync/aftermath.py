"""Patching the party up from Foundry: who they are, the end of a fight, and the game system's rests.

The party are the healers. The patients are the party, and any ally who is in danger, such as a hireling with a
friendly token.
"""

from suture_engine.model.commands import Adjust, EndCombat, PatchUp
from suture_engine.model.copying import evolve
from suture_engine.model.durations import DAY
from suture_engine.play.aftermath import needs
from suture_engine.play.survey import Survey

from ..history.campaign import Campaign

RESTORED = "The rest gives back what was lost while they were patched up."


def party_of(campaign: Campaign) -> tuple[str, ...]:
    reader = campaign.reader()
    candidates = map(reader.records.patient, campaign.store.party_candidates())
    return tuple(each.id for each in candidates if reader.in_party(each))


def patching(campaign: Campaign, named: tuple[str, ...] = (), *, urgent_only: bool = False) -> PatchUp:
    """The command that patches up those named, or everyone."""
    party = party_of(campaign)
    allies = () if named else tuple(each for each in _in_danger(campaign) if is_ally(campaign, each))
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


# The game system's rests. See `system_rests.py`.


def wants_care(campaign: Campaign, resting: str) -> bool:
    """Whether that rest is one of the party's, and there is something urgent to do first.

    What no healer would risk now may be safe once the rest has healed them.
    """
    if not campaign.reader().in_party(campaign.patient(resting)):
        return False
    command = patching(campaign)
    survey = Survey(campaign.reader(), command.party, command.patients)
    return survey.has_urgent_chore(resting) or bool(survey.jobs(urgent_only=True))


def anyone_in_danger(campaign: Campaign) -> bool:
    return bool(Survey(campaign.reader(), party_of(campaign)).in_danger())


def care_before_rest(campaign: Campaign, resting: str, root: int | None) -> int:
    """Call once the game system has healed them. Returns the step's root.

    It sees to everyone, since the clock may jump before the others' rests arrive. Foundry's clock is left to
    the game system.
    """
    before = campaign.reader().shown_health(campaign.patient(resting))
    root = campaign.perform(evolve(patching(campaign, urgent_only=True), moves_host=False), root=root).root
    after = campaign.reader().health(campaign.patient(resting))
    if campaign.rules.host.rest and before and after and before.max_hp <= before.hp > after.hp:
        campaign.perform(Adjust(resting, before.hp - after.hp, after.max_hp, before.hp, RESTORED), root=root)
    return root
