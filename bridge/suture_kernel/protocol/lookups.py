"""What consoles, notebooks and the journal's page look up in a campaign. None of it changes anything."""

from attrs import frozen

from suture_engine.glossary import Explanation
from suture_engine.model.chart import Health, Status
from suture_engine.model.vocabulary import Vocabulary

from ..gm_actions.change_rules import Loss
from ..language.manual import Article
from ..views.exceptions import Creature, Grid
from ..views.previews import Previewed, PreviewRow
from ..views.steps import GmStepView
from .requests import CampaignRequest
from .syncing import CombatTurn
from .wire import message


@frozen
class JournalPage:
    reports: list[GmStepView]
    """Newest first."""
    more: bool
    vocabulary: Vocabulary


@message("journal_request")
class Journal(CampaignRequest[JournalPage]):
    """A page of the campaign's steps."""

    before: int | None = None
    """The root of the oldest step already read."""
    steps: int = 30


@frozen
class ListedPatient:
    patient: str
    name: str
    kind_name: str
    health: Health | None
    statuses: tuple[Status, ...]


@frozen
class PatientList:
    patients: list[ListedPatient]
    combat: CombatTurn | None
    """The combat that was begun by a typed command, if there is one."""
    has_hp: bool


@message("patients_request")
class Patients(CampaignRequest[PatientList]):
    """Everyone in the campaign."""


@frozen
class LossList:
    losses: list[Loss]


@message("losses_request")
class Losses(CampaignRequest[LossList]):
    """What a change of rule set would take off the charts. It reads every patient."""


@frozen
class PreviewList:
    previews: dict[str, list[PreviewRow]]
    """By blow. Empty if the rule set has no presets to compare."""


@message("previews_request")
class Previews(CampaignRequest[PreviewList]):
    """What a few blows would do to the first 12 of a party, under each preset."""

    party: tuple[Previewed, ...] = ()


@frozen
class ExceptionsGrid:
    grid: Grid


@message("exceptions_request")
class Exceptions(CampaignRequest[ExceptionsGrid]):
    """Which flags hold for those actors and creature types, and why. They need not be patients."""

    creatures: tuple[Creature, ...] = ()


@frozen
class WordList:
    rulesets: list[str]
    patients: dict[str, str]
    """Names, by id."""
    kinds: list[str]
    has_hp: bool
    treatments: list[str]
    actions: list[str]
    vocabulary: Vocabulary
    title: str
    """Of the rule set in force."""
    topics: dict[str, list[str]]
    """What `explain_request` knows, by kind."""


@message("words_request")
class Words(CampaignRequest[WordList]):
    """The words that can be typed in this campaign, for completion."""


@frozen
class Explanations:
    explanations: list[Explanation]


@message("explain_request")
class Explain(CampaignRequest[Explanations]):
    """What a word of the rule set means, by the rules in force."""

    topic: str


@frozen
class Articles:
    articles: list[Article]


@message("help_request")
class Help(CampaignRequest[Articles]):
    """The manual's entries for a command or a word of the rule set."""

    topic: str = ""


@frozen
class Seconds:
    seconds: int


@message("duration_request")
class Duration(CampaignRequest[Seconds]):
    """Reads a duration as people type it, such as `3 rounds`."""

    text: str


@frozen
class HpChange:
    hp: tuple[int, int]
    """Before and after."""
    text: str


@frozen
class HpChanges:
    changes: list[HpChange]
    """Oldest first."""


@message("hp_history_request")
class HpHistory(CampaignRequest[HpChanges]):
    """The latest changes to a patient's HP."""

    patient: str


@frozen
class PresentId:
    patient: str


@message("whereabouts_request")
class Whereabouts(CampaignRequest[PresentId]):
    """The id that a creature has now, given one that it had. An unknown id comes back as it is."""

    patient: str
