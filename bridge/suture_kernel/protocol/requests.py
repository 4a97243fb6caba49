"""What the module asks of a campaign in play. Each reply's record stands above its request."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from attrs import Factory, field, frozen

from suture_engine.model.commands import RestOrder
from suture_engine.model.records import AS_PRINTED
from suture_engine.model.vocabulary import Vocabulary

from ..foundry_sync.forecast import Forecast
from ..foundry_sync.sheets import Delivery
from ..foundry_sync.snapshots import ActorSnapshot
from ..foundry_sync.world_clock import ClockMove
from ..storage.digests import ADDED
from ..views import overview
from ..views.cards import CardUpdate, ChangedStep, Posting
from ..views.charts import PatientChart, WordedChart
from ..views.steps import GmStepView
from .connection import Changed
from .odds import PendingOdds
from .wire import R, Request, message


@frozen(kw_only=True)
class CampaignRequest(Request[R]):
    """What any request to a campaign may carry."""

    readings: tuple[ActorSnapshot, ...] = ()
    """Snapshots of the actors concerned, in the order taken. They are taken in before the request itself."""
    skip: bool = False
    """For a missed event that the GM chose not to apply: sheets and trackers stand, and no rule runs."""


class HolderRequest(CampaignRequest[R]):
    """Only the tab that holds the lease may send these."""


@frozen
class OutboxReply:
    deliveries: list[Delivery]
    cards: list[Posting]
    clock: ClockMove | None


@frozen
class FollowUpWanted:
    """In a frame's `metadata`, as `follow_up`: the lease holder wants a `FollowUp` in the reply."""

    cards: tuple[str, ...] = ()
    """Cards to be drawn again if the journal changes, since their buttons may then expire."""
    lines: tuple[int, ...] = ()
    """The same for single steps on a round's card, by their roots."""


@frozen
class FollowUp:
    """All that the lease holder would ask for on hearing of a change, so that it need not ask."""

    changed: Changed
    """In place of the broadcast, which only the other clients get."""
    outbox: OutboxReply
    """For the patients that changed."""
    cards: dict[str, CardUpdate]


@frozen
class Success:
    """What the reply to a request that was carried out has, besides its own fields."""

    status: Literal["ok"] = "ok"
    steps: list[ChangedStep] | None = None
    """If the request changed the campaign: the steps that are new or have changed."""
    follow_up: FollowUp | None = None
    """If one was wanted, and there is a change to tell of. A command that is sent again gets none."""
    forecast: Forecast | None = None
    """If a follow-up was wanted, and the next turn is a routine loss of HP. Any change outdates it."""


class Shown(TypedDict):
    """What `show` gives. Each rule set adds values of its own, such as `bleeding` and `wounds`."""

    id: str
    name: str
    hp: NotRequired[int]
    max_hp: NotRequired[int]
    statuses: list[str]
    stats: dict[str, int]
    default_stats: list[str]
    """The stats that nobody has set."""


@frozen
class Results:
    results: Sequence[Annotated[Mapping[str, object], Shown] | PendingOdds]
    """One for each `show` and `odds`."""
    charts: Sequence[WordedChart | None]
    """Beside each result, a `show` in the rule set's own words. Null for odds."""


@message("execute_request")
class Execute(CampaignRequest[Results]):
    """Runs lines of the command language as one transaction."""

    code: str
    ask_for_rolls: bool = False
    """Each fresh roll is asked for with an `input_request`."""


@message("execute_on_scene_request")
class ExecuteOnScene(CampaignRequest[Results]):
    """As `execute_request`, for commands typed in Foundry's chat."""

    code: str
    scene: Mapping[str, tuple[str, ...]]
    """The patients in front of whoever typed, each with their names there, which outrank all others."""


@frozen
class Withdrawal:
    applied: bool
    applied_steps: list[ChangedStep]


@message("withdraw_request")
class Withdraw(CampaignRequest[Withdrawal]):
    """Says whether a command whose reply was lost was applied. If it was not, it never will be."""

    command_id: str


@frozen
class KernelInfoReply:
    protocol_version: str
    implementation: str
    implementation_version: str
    ruleset: str
    clock: int
    """The campaign's time, in seconds."""


@message("kernel_info_request")
class KernelInfo(CampaignRequest[KernelInfoReply]):
    """The versions, the rule set and the time."""


@message("hit_request")
class Hit(CampaignRequest[None]):
    """Deals damage to `patient`, and the same to any `others`, as one step."""

    patient: str
    amount: int
    damage_type: str | None = None
    options: Mapping[str, str] = Factory(dict)
    others: tuple[str, ...] = ()


@message("amend_hit_request")
class AmendHit(CampaignRequest[None]):
    """Replaces a past hit whole."""

    root: int
    patient: str
    amount: int
    damage_type: str | None = None
    options: Mapping[str, str] = Factory(dict)
    keep_types: bool = False
    """Its types stay as they are. Several share a new amount as they did the old."""
    instead_of: str | None = None
    """In a step that hit several: whose hit goes to `patient`."""
    everyone: bool = False
    """In a step that hit several: each keeps their hit, and all are changed alike."""


@message("complete_hit_request")
class CompleteHit(CampaignRequest[None]):
    """Gives a type to a hit that `wants_type`."""

    root: int
    damage_type: str | None
    options: Mapping[str, str] = Factory(dict)


@message("heal_request")
class Heal(CampaignRequest[None]):
    """Heals a patient."""

    patient: str
    amount: int
    options: Mapping[str, str] = Factory(dict)


@message("treat_request")
class Treat(CampaignRequest[None]):
    """Tries a treatment. `total` is the check's finished result, where a person has rolled it."""

    patient: str
    treatment: str
    healer: str | None = None
    assistant: str | None = None
    wound: int | None = None
    total: int | None = None
    faces: tuple[int, ...] = ()
    """Dice that the healer has rolled for themselves."""
    options: Mapping[str, str] = Factory(dict)


@message("expose_request")
class Expose(CampaignRequest[None]):
    """Exposes a patient to a disease, poison or hazard."""

    patient: str
    affliction: str
    options: Mapping[str, str] = Factory(dict)


@message("act_request")
class Act(CampaignRequest[None]):
    """Carries out one of the actions on a patient's chart."""

    patient: str
    action: str
    wound: int | None = None
    options: Mapping[str, str] = Factory(dict)


@message("set_stats_request")
class SetStats(CampaignRequest[None]):
    """Sets a patient's own stats. Null clears one."""

    patient: str
    stats: Mapping[str, int | None]


@message("set_kind_request")
class SetKind(CampaignRequest[None]):
    """Sets the stats that every creature of a kind shares. Null clears one."""

    kind: str
    name: str
    stats: Mapping[str, int | None]


@message("set_hp_request")
class SetHp(CampaignRequest[None]):
    """Corrects a patient's HP, which is neither a hit nor healing."""

    patient: str
    hp: int


@message("wait_request")
class Wait(CampaignRequest[None]):
    """Skips time. Without `force`, it stops before a party member would drop."""

    seconds: int
    force: bool = False
    resting: tuple[RestOrder, ...] = ()
    conditions: Mapping[str, str] = Factory(dict)
    patch_up: bool = field(default=False, metadata=ADDED)
    """Whether the party's healers first do what is urgent."""


@message("travel_request")
class Travel(CampaignRequest[None]):
    """The party travels. With no `seconds`, a journey that was cut short goes on for the rest of the way."""

    seconds: int | None
    force: bool = False
    conditions: Mapping[str, str] = Factory(dict)
    """Those of each night's rest."""


@message("choose_nurse_request")
class ChooseNurse(CampaignRequest[None]):
    """Says who nurses a patient from now on. Empty is nobody, and null leaves it to the suggestion."""

    patient: str
    nurse: str | None


@message("owed_request")
class Owed(CampaignRequest[None]):
    """Plays the time that is owed from a jump of the world's clock, or drops it."""

    play: bool
    force: bool = False


@message("patch_up_request")
class PatchUp(CampaignRequest[None]):
    """The party's ablest healers do all that is urgent, then all that helps. Its time passes."""

    patients: tuple[str, ...] = ()
    """With none, the party, and allies who are in danger."""


@message("choose_rules_request")
class ChooseRules(CampaignRequest[None]):
    """Changes the campaign's rule set, or only its preset."""

    ruleset: str
    preset: str = field(default=AS_PRINTED, metadata=ADDED)


@message("answer_save_request")
class AnswerSave(CampaignRequest[None]):
    """Answers a save that was handed to a player. With no `total`, Suture rolls it."""

    patient: str
    key: str
    total: int | None = None


@frozen
class ChartReply:
    chart: PatientChart


@message("player_chart_request")
class PlayerChart(CampaignRequest[ChartReply]):
    """A chart as a player may read it: their own if `owner`, or else only what a healer could see."""

    patient: str
    healer: str
    owner: bool


@frozen
class OverviewReply:
    overview: overview.Overview


@message("overview_request")
class Overview(CampaignRequest[OverviewReply]):
    """The party, the rules in force, and any time owed."""


@message("undo_request")
class Undo(CampaignRequest[None]):
    """Takes a step out, and plays what came after it again with the same dice."""

    root: int


@message("redo_request")
class Redo(CampaignRequest[None]):
    """Puts back a step that was undone."""

    root: int


@message("chart_request")
class Chart(CampaignRequest[ChartReply]):
    """A patient's chart, for the GM, with what these healers could do."""

    patient: str
    healer: str | None = None
    assistant: str | None = None
    nearby: tuple[str, ...] = field(default=(), metadata=ADDED)
    """With no `healer`, the ablest of these is chosen. Among equals it is the first."""


@frozen
class OddsReply:
    odds: PendingOdds


@message("odds_request")
class Odds(CampaignRequest[OddsReply]):
    """The chance of death over one period, untreated and with each treatment at hand."""

    patient: str
    healer: str | None = None
    rounds: int | None = None
    minutes: int | None = None
    hours: int | None = None
    days: int | None = None
    rest: bool = False
    best: bool = field(default=False, metadata=ADDED)
    """Adds a last series, of a healer doing all they can."""


@frozen
class CardsReply:
    reports: dict[str, list[GmStepView]]
    """By card."""
    vocabulary: Vocabulary


@message("cards_request")
class Cards(CampaignRequest[CardsReply]):
    """The GM's view of the steps on these chat cards."""

    ids: tuple[str, ...]
