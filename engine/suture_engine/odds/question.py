"""What is asked, with all that is needed to answer it away from the campaign."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import Factory, frozen

from suture_engine.model.records import CampaignRecord, Kind, Patient

MOST_STEPS = 1000
BEST = "best"
"""In place of a treatment: whatever a nurse would do."""


class Unit(StrEnum):
    ROUND = "round"
    """A round of combat. The others are time outside it."""
    MINUTE = "minute"
    HOUR = "hour"
    DAY = "day"


@frozen
class Remedy:
    """One try as each period begins, at the first of the treatments that the rules then allow."""

    healer: str
    treatments: tuple[str, ...]
    options: Mapping[str, str] = Factory(dict)

    @property
    def is_best(self) -> bool:
        """If so, the try is a nurse's next step, and comes each round however long the period is."""
        return self.treatments == (BEST,)


@frozen
class Question:
    patient: str
    unit: Unit
    steps: int
    """How many periods of that unit to look ahead."""
    cast: tuple[Patient, ...]
    """The patient, the healer, and whoever else's fate bears on theirs. Time passes for them all."""
    remedy: Remedy | None = None
    kinds: tuple[Kind, ...] = ()
    bystanders: tuple[Patient, ...] = ()
    """Those whom the rules may look at, and who are taken to stay as they are."""
    acting: tuple[str, ...] = ()
    """Whose turn has started and not ended."""
    in_combat: bool = False
    resting: bool = False
    rested: int = 0
    """Seconds of unbroken rest before now, since back-to-back rests are one rest."""


@frozen
class Scenario:
    """The patient untreated, or under one remedy."""

    label: str
    question: Question


@frozen
class Enquiry:
    """All that is needed to work out the odds, in another process."""

    campaign: CampaignRecord
    name: str
    lines: tuple[Scenario, ...]
    """The untreated one first."""
    headline: int
    """Which of them the result as a whole speaks of."""
    caveats: tuple[str, ...]
