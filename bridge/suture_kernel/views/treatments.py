"""The treatments on a chart: who gives them, in what order they stand, and how likely each is to work."""

from collections.abc import Iterable
from fractions import Fraction

from attrs import evolve, frozen

from suture_engine.model.chart import Offer
from suture_engine.model.commands import Treat
from suture_engine.model.kits import ENDLESS
from suture_engine.odds.success import chance_of_success
from suture_engine.play.healers import chores_in_order, healer_at_hand
from suture_engine.play.treatments import list_offers
from suture_engine.rules.runner import PatientReader

from ..foundry_sync.aftermath import is_ally
from ..history.campaign import Campaign


@frozen
class OfferedTreatment:
    id: str
    offer: Offer
    percent: int | None = None
    """Its chance of success. Only the impossible is 0, and only the certain 100."""
    is_best: bool = False
    """Whether it is what this healer would do next when patching up."""
    risk: str | None = None
    """The grave harm that it could do."""


@frozen
class Healer:
    """Whoever would give the treatments on a chart."""

    patient: str
    name: str
    supplies: str
    """Such as "kit 7"."""


def choose_healer(campaign: Campaign, patient: str, nearby: Iterable[str]) -> str:
    """The ablest of those nearby who are on the patient's side. The patient may be among them."""
    reader = campaign.reader()

    def is_with_party(who: str) -> bool:
        return reader.in_party(reader.records.patient(who)) or is_ally(campaign, who)

    side = is_with_party(patient)
    friends = [each for each in nearby if reader.records.find_patient(each) and is_with_party(each) == side]
    return healer_at_hand(reader, patient, friends, in_combat=campaign.in_combat(patient))


def describe_healer(reader: PatientReader, healer: str) -> Healer:
    view = reader.view(reader.records.patient(healer))
    held = ((name, view.stats[name]) for name in reader.rules.vocabulary.supplies)
    supplies = (
        name if left >= ENDLESS else f"{name} {left}" if left else f"no {name}" for name, left in held
    )
    return Healer(view.id, view.name, ", ".join(supplies))


def offered_treatments(reader: PatientReader, proposal: Treat) -> tuple[OfferedTreatment, ...]:
    """Those that can be tried come first, in the order of patching up. The rest keep the rule set's."""
    healer = proposal.healer or proposal.patient
    chores = chores_in_order(reader, proposal.patient, healer, in_combat=proposal.in_combat)

    def place(treatment: str, offer: Offer) -> int:
        fits = (each.treatment == treatment and each.wound in (None, offer.wound) for each in chores)
        return next((index for index, is_it in enumerate(fits) if is_it), len(chores))

    offers = sorted(
        list_offers(reader, proposal),
        key=lambda each: (bool(each[1].unavailable), not each[1].overrule, place(*each)),
    )
    found: list[OfferedTreatment] = []
    for treatment, offer in offers:
        chore = next(iter(chores[place(treatment, offer) :]), None)
        can_be_tried = not offer.unavailable or offer.overrule
        attempt = evolve(proposal, treatment=treatment)
        found.append(
            OfferedTreatment(
                treatment,
                offer,
                _as_percent(chance_of_success(reader, attempt, offer)) if can_be_tried else None,
                is_best=not (found or offer.unavailable) and chore is not None and not chore.bar,
                risk=chore.bar if chore and chore.is_risk else None,
            )
        )
    return tuple(found)


def _as_percent(chance: Fraction | None) -> int | None:
    if chance is None:
        return None
    return int(chance * 100) if chance in (0, 1) else min(99, max(1, int(chance * 100 + Fraction(1, 2))))
