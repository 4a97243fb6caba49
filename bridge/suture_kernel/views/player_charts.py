"""A patient's chart for their own player, and for another player who treats them.

A player's chart is the GM's with things taken out. The module has already checked that they may ask for it.
"""

from itertools import islice

from attrs import evolve

from suture_engine.model.chart import Finding, Offer, Reader, sections
from suture_engine.model.names import label
from suture_engine.model.vocabulary import Vocabulary
from suture_engine.play.prognosis import Prognosis

from ..foundry_sync.visibility import sight_of
from ..history.campaign import Campaign
from .cards import own_card
from .charts import HISTORY_LENGTH, PatientChart, draw_chart, history_roots, own_chart
from .steps import GmStepView, events_of, summarise_step
from .treatments import OfferedTreatment
from .viewers import Viewer, exposure_of, reveal

MOST_STEPS_SEARCHED = 500
CANNOT_TREAT = "That cannot be done now. The GM can say why."


def draw_for_healer(campaign: Campaign, patient: str, healer: str) -> PatientChart:
    """Someone else's: only what their token shows, and what could be done for them."""
    chart = _without_gms_parts(campaign, patient, healer)
    # A party member's injuries are on public cards already.
    treatments = chart.treatments if campaign.patient(patient).party else _in_outline(chart.treatments)
    statuses = tuple(each for each in chart.statuses if each.icon)
    chart = evolve(chart, prognosis=Prognosis(), shortfalls=(), tracks=(), coming_rolls=())
    return evolve(chart, health=None, sections=(), nature=(), statuses=statuses, treatments=treatments)


def draw_for_owner(campaign: Campaign, patient: str, healer: str) -> PatientChart:
    chart = _without_gms_parts(campaign, patient, healer)
    readable = {
        each.title: filter(None, (_readable(campaign, finding) for finding in each.findings))
        for each in own_chart(campaign, patient).sections
    }
    roots = islice(history_roots(campaign, patient), MOST_STEPS_SEARCHED)
    steps = filter(None, (_step_for_owner(campaign, patient, root) for root in roots))
    return evolve(chart, sections=sections(readable), history=tuple(islice(steps, HISTORY_LENGTH)))


def _without_gms_parts(campaign: Campaign, patient: str, healer: str) -> PatientChart:
    chart = draw_chart(campaign, patient, healer, None, history=0, for_player=True)
    full = chart.vocabulary
    # Even the list of diseases may hold one that the GM wrote for this campaign.
    vocabulary = Vocabulary(
        round_seconds=full.round_seconds,
        stats=(),
        damage_types=(),
        total_label=full.total_label,
        treatment_fields=full.treatment_fields,
    )
    nature = tuple(each for each in chart.nature if each.reader is not Reader.GM)
    treatments = tuple(evolve(each, offer=evolve(each.offer, overrule=None)) for each in chart.treatments)
    chart = evolve(chart, reports=(), edits=(), kind=None, stats=(), attacks=())
    return evolve(chart, vocabulary=vocabulary, treatments=treatments, nature=nature)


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
    sights = (sight_of(campaign.sheets.get(other)) for other in finding.others)
    known = all(not sight.hidden and (sight.ally or sight.party) for sight in sights)
    return evolve(finding, detail=finding.detail if known else "", actions=(), others=(), condition=None)


def _step_for_owner(campaign: Campaign, patient: str, root: int) -> GmStepView | None:
    ids = (patient, *campaign.patient(patient).formerly)
    entries = campaign.journal.outlines(root, ids)
    own = [event for event in events_of(entries) if event.patient in ids]
    card = own_card(campaign.cards.that_held(root))
    seen = reveal(own, Viewer.OWNER, exposure_of(campaign, own, entries, card, as_then=False))
    # Without its number, since a gap in those would show that something secret had happened.
    return GmStepView(0, summarise_step(entries, seen, campaign.reader())) if seen else None
