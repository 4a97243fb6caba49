"""Patching the party up from Foundry: who they are, the end of a fight, and the game system's rests."""

from suture_engine.model.commands import Adjust, EndCombat, PatchUp
from suture_engine.model.durations import DAY
from suture_engine.play.aftermath import needs
from suture_engine.play.survey import Survey

from ..history.campaign import Campaign

RESTORED = "The rest gives back what was lost while they were patched up."


def party_of(campaign: Campaign) -> tuple[str, ...]:
    reader = campaign.reader()
    candidates = map(reader.records.patient, campaign.store.party_candidates())
    return tuple(each.id for each in candidates if reader.in_party(each))


def ending(campaign: Campaign, combat: str) -> EndCombat:
    """The command that ends one of Foundry's combats."""
    reader, party = campaign.reader(), party_of(campaign)
    # Whoever fled may have been taken off the tracker already.
    stirring = map(reader.records.patient, campaign.store.due_by(campaign.clock.now + DAY))
    present = (*reader.records.combat(combat).position.patients, *(e.id for e in stirring if reader.drain(e)))
    sheets = {each: campaign.sheets.get(each) for each in present if each not in party}
    foes = tuple(each for each, sheet in sheets.items() if not (sheet and sheet.ally))
    return EndCombat(combat, foes, needs(reader, party))


def wants_care(campaign: Campaign, resting: str) -> bool:
    """Whether that rest is one of the party's, and a healer has something urgent to do first."""
    party = party_of(campaign)
    return resting in party and bool(Survey(campaign.reader(), party).jobs(urgent_only=True))


def anyone_in_danger(campaign: Campaign) -> bool:
    reader = campaign.reader()
    return any(
        reader.drain(reader.records.patient(each)) for each in Survey(reader, party_of(campaign)).party
    )


def care_before_rest(campaign: Campaign, resting: str, root: int | None) -> int:
    """Call once the game system has healed them. Returns the step's root.

    It sees to the whole party, since the clock may jump before the others' rests arrive. Foundry's clock is
    left to the game system.
    """
    before = campaign.reader().shown_health(campaign.patient(resting))
    root = campaign.perform(PatchUp(party_of(campaign), urgent_only=True, moves_host=False), root=root).root
    after = campaign.reader().health(campaign.patient(resting))
    if campaign.rules.host.rest and before and after and before.max_hp <= before.hp > after.hp:
        campaign.perform(Adjust(resting, before.hp - after.hp, after.max_hp, before.hp, RESTORED), root=root)
    return root
