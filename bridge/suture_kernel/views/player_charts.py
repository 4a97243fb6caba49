"""A patient's chart for their own player, and for another player who treats them.

A player's chart holds only what is copied here from the GM's, so a new field reaches no player by itself.
The module has already checked that they may ask for it.
"""

from collections.abc import Sequence
from itertools import islice

from attrs import evolve

from suture_engine.model.chart import Finding, Offer, Reader, sections
from suture_engine.model.events import Event
from suture_engine.model.names import label
from suture_engine.model.vocabulary import Vocabulary
from suture_engine.play.treatments import CHOOSE_ANOTHER, WAIT_FOR_THEM

from ..history.campaign import Campaign
from ..storage.entries import Entry
from .cards import own_card
from .charts import HISTORY_LENGTH, PatientChart, draw_chart, history_roots, own_chart
from .steps import GmStepView, events_of, summarise_step
from .treatments import OfferedTreatment
from .viewers import Viewer, exposure_of, is_ally_in_sight, reveal

MOST_STEPS_SEARCHED = 500
CANNOT_TREAT = "That cannot be done now. The GM can say why."
ASK_ANOTHER = "Ask another player, or the GM."
WAIT_OR_ASK = "Wait until that is done, or ask another player."


def draw_for_healer(campaign: Campaign, patient: str, healer: str) -> PatientChart:
    """Someone else's: only what their token shows, and what could be done for them."""
    chart = _for_any_player(draw_chart(campaign, patient, healer, None, history=0, for_player=True))
    # A party member's injuries are on public cards already.
    treatments = chart.treatments if campaign.patient(patient).party else _in_outline(chart.treatments)
    return evolve(chart, treatments=treatments)


def draw_for_owner(campaign: Campaign, patient: str, healer: str) -> PatientChart:
    whole = draw_chart(campaign, patient, healer, None, history=0, for_player=True)
    readable = {
        each.title: filter(None, (_readable(campaign, finding) for finding in each.findings))
        for each in own_chart(campaign, patient).sections
    }
    roots = islice(history_roots(campaign, patient), MOST_STEPS_SEARCHED)
    steps = filter(None, (_step_for_owner(campaign, patient, root) for root in roots))
    return evolve(
        _for_any_player(whole),
        health=whole.health,
        statuses=whole.statuses,
        sections=sections(readable),
        history=tuple(islice(steps, HISTORY_LENGTH)),
        nature=tuple(each for each in whole.nature if each.reader is not Reader.GM),
        prognosis=whole.prognosis,
        shortfalls=whole.shortfalls,
        tracks=whole.tracks,
        amounts=whole.amounts,
        coming_rolls=whole.coming_rolls,
    )


def _for_any_player(whole: PatientChart) -> PatientChart:
    return PatientChart(
        patient=whole.patient,
        name=whole.name,
        ruleset=whole.ruleset,
        # Even the list of diseases may hold one that the GM wrote for this campaign.
        vocabulary=Vocabulary(
            round_seconds=whole.vocabulary.round_seconds,
            stats=(),
            damage_types=(),
            total_label=whole.vocabulary.total_label,
            treatment_fields=whole.vocabulary.treatment_fields,
        ),
        health=None,
        statuses=tuple(each for each in whole.statuses if each.icon),
        sections=(),
        reports=(),
        edits=(),
        treatments=tuple(map(_without_overruling, whole.treatments)),
        healer=whole.healer,
        kind=None,
        stats=(),
        history=(),
        parts=whole.parts,
    )


def _without_overruling(treatment: OfferedTreatment) -> OfferedTreatment:
    """A player can neither overrule what stops their character, nor choose another player's."""
    offer = treatment.offer
    if not offer.unavailable:
        return treatment
    why = offer.unavailable.replace(CHOOSE_ANOTHER, ASK_ANOTHER).replace(WAIT_FOR_THEM, WAIT_OR_ASK)
    return evolve(treatment, offer=evolve(offer, unavailable=why, overrule=None), percent=None)


def _in_outline(treatments: tuple[OfferedTreatment, ...]) -> tuple[OfferedTreatment, ...]:
    """One button for each kind of treatment, without the number, place or gravity of the wounds."""
    outlines = []
    # By name, since the order of urgency would tell how they are hurt.
    for kind in sorted({each.id for each in treatments}):
        offers = (each.offer for each in treatments if each.id == kind and not each.offer.unavailable)
        offer, name = next(offers, None), label(kind).capitalize()
        closed = Offer(name, "", unavailable=CANNOT_TREAT)
        outlines.append(OfferedTreatment(kind, Offer(name, "", formula=offer.formula) if offer else closed))
    return tuple(outlines)


def _readable(campaign: Campaign, finding: Finding) -> Finding | None:
    """As its player may read it: without a detail that names anyone whom the players do not know."""
    if finding.reader is Reader.GM:
        return None
    known = all(is_ally_in_sight(campaign, other) for other in finding.others)
    return evolve(finding, detail=finding.detail if known else "", actions=(), others=())


def _step_for_owner(campaign: Campaign, patient: str, root: int) -> GmStepView | None:
    entries = campaign.journal.outlines(root, (patient, *campaign.patient(patient).formerly))
    seen = events_for_owner(campaign, patient, entries)
    # Without its number, since a gap in those would show that something secret had happened.
    return GmStepView(0, summarise_step(entries, seen, campaign.reader())) if seen else None


def events_for_owner(campaign: Campaign, patient: str, step: Sequence[Entry]) -> list[Event]:
    """What happened to them in that step, as far as their own player may know."""
    ids = (patient, *campaign.patient(patient).formerly)
    own = [event for event in events_of(step) if event.patient in ids]
    card = own_card(campaign.cards.that_held(step[0].root))
    return reveal(own, Viewer.OWNER, exposure_of(campaign, own, step, card, as_then=False))
