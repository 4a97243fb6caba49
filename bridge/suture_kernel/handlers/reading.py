"""Requests that only read: views and look-ups."""

from collections.abc import Iterator
from itertools import islice

from suture_engine.glossary import explain, topics
from suture_engine.model.durations import parse_duration
from suture_engine.model.records import patient_key
from suture_engine.model.vocabulary import LONGEST_TEXT, whole_number
from suture_engine.odds.question import Unit

from ..gm_actions.change_rules import losses
from ..history.campaign import Campaign
from ..language.manual import look_up
from ..protocol import lookups, players, requests
from ..protocol.connection import RUNNING_VERSION
from ..protocol.wire import VERSION, dispatch_table
from ..storage.entries import EntryStatus
from ..views import odds
from ..views.allies import draw_allies
from ..views.cards import Cards
from ..views.charts import draw_chart
from ..views.exceptions import draw_grid
from ..views.overview import draw_overview
from ..views.player_charts import draw_for_healer, draw_for_owner
from ..views.previews import draw_previews
from ..views.steps import gm_step_view, present_id
from ..views.treatments import choose_healer
from ..views.turn_notices import draw_turn_notice
from .foundry import combat_turns

MOST_STEPS = 200
"""On one page of the journal."""
MOST_HP_CHANGES = 60


def _kernel_info(campaign: Campaign, _: requests.KernelInfo) -> requests.KernelInfoReply:
    return requests.KernelInfoReply(VERSION, "suture", RUNNING_VERSION, campaign.rules.id, campaign.clock.now)


def _chart(campaign: Campaign, request: requests.Chart) -> requests.ChartReply:
    nearby = (each for each in request.nearby if each != request.assistant)
    healer = request.healer or choose_healer(campaign, request.patient, nearby)
    return requests.ChartReply(draw_chart(campaign, request.patient, healer, request.assistant))


def _player_chart(campaign: Campaign, request: requests.PlayerChart) -> requests.ChartReply:
    draw = draw_for_owner if request.owner else draw_for_healer
    return requests.ChartReply(draw(campaign, request.patient, request.healer))


def _allies(campaign: Campaign, request: players.Allies) -> players.AllyList:
    return players.AllyList(draw_allies(campaign, request.patients))


def _turn_notice(campaign: Campaign, request: players.AskTurnNotice) -> players.TurnNoticeReply:
    return players.TurnNoticeReply(draw_turn_notice(campaign, request.patient))


def _odds(campaign: Campaign, request: requests.Odds) -> requests.OddsReply:
    unit, steps = odds.read_period({unit: getattr(request, f"{unit}s") for unit in Unit})
    remedies = odds.remedies_at_hand(campaign, request.patient, request.healer or request.patient, unit)
    if request.best:
        # A chart's healer is the patient until someone else is chosen.
        chosen = None if request.healer == request.patient else request.healer
        remedies.append(odds.best_remedy(campaign, request.patient, chosen))
    enquiry = odds.enquire(campaign, request.patient, (unit, steps), remedies, resting=request.rest)
    return requests.OddsReply(enquiry)


def _cards(campaign: Campaign, request: requests.Cards) -> requests.CardsReply:
    return requests.CardsReply(Cards(campaign).gm_views(request.ids), campaign.rules.vocabulary)


def _journal(campaign: Campaign, request: lookups.Journal) -> lookups.JournalPage:
    most = whole_number("steps", request.steps, least=1, most=MOST_STEPS)
    roots = campaign.journal.eventful_roots(request.before, most + 1)
    steps = [gm_step_view(campaign, root) for root in roots[:most]]
    return lookups.JournalPage(steps, more=len(roots) > most, vocabulary=campaign.rules.vocabulary)


def _patients(campaign: Campaign, _: lookups.Patients) -> lookups.PatientList:
    reader, kinds = campaign.reader(), {kind.id: kind.name for kind in campaign.store.kinds()}
    patients = [
        lookups.ListedPatient(
            patient.id,
            patient.name,
            kind_name=kinds.get(patient.kind or "", patient.name),
            health=reader.shown_health(patient),
            statuses=reader.rules.statuses(reader.view(patient)),
        )
        for patient in map(reader.records.patient, campaign.store.patient_ids())
    ]
    own_combat = next(iter(combat_turns(campaign, hosted=False).values()), None)
    return lookups.PatientList(patients, own_combat, has_hp=campaign.rules.hit_points is not None)


def _previews(campaign: Campaign, request: lookups.Previews) -> lookups.PreviewList:
    return lookups.PreviewList(draw_previews(campaign, request.party))


def _exceptions(campaign: Campaign, request: lookups.Exceptions) -> lookups.ExceptionsGrid:
    return lookups.ExceptionsGrid(draw_grid(campaign, request.creatures))


def _words(campaign: Campaign, _: lookups.Words) -> lookups.WordList:
    rules = campaign.rules
    return lookups.WordList(
        rulesets=list(campaign.codec.rulesets),
        patients=campaign.store.patient_names(),
        kinds=[kind.name for kind in campaign.store.kinds()],
        has_hp=rules.hit_points is not None,
        treatments=list(rules.treatments),
        actions=list(rules.actions),
        vocabulary=rules.vocabulary,
        title=rules.title,
        topics=topics(rules),
    )


def _explain(campaign: Campaign, request: lookups.Explain) -> lookups.Explanations:
    rules = campaign.rules
    return lookups.Explanations(explain(request.topic, rules, campaign.codec.rulesets[rules.id]))


def _help(campaign: Campaign, request: lookups.Help) -> lookups.Articles:
    return lookups.Articles(look_up(request.topic[:LONGEST_TEXT], campaign))


def _duration(campaign: Campaign, request: lookups.Duration) -> lookups.Seconds:
    return lookups.Seconds(parse_duration(request.text, campaign.rules.vocabulary.round_seconds))


def _hp_history(campaign: Campaign, request: lookups.HpHistory) -> lookups.HpChanges:
    reader = campaign.reader()
    health = reader.shown_health(reader.records.patient(request.patient))
    latest = list(islice(_hp_changes(campaign, request.patient), MOST_HP_CHANGES if health else 0))
    return lookups.HpChanges(latest[::-1])


def _hp_changes(campaign: Campaign, patient: str) -> Iterator[lookups.HpChange]:
    """Newest first."""
    for entry in campaign.journal.eventful_entries(patient_key(patient)):
        for event in reversed(entry.events if entry.standing is EntryStatus.LIVE else ()):
            if event.patient == patient and event.hp and event.hp[0] != event.hp[1]:
                yield lookups.HpChange(event.hp, event.text)


def _whereabouts(campaign: Campaign, request: lookups.Whereabouts) -> lookups.PresentId:
    return lookups.PresentId(present_id(campaign.reader(), request.patient))


HANDLERS = dispatch_table(
    requests.KernelInfo.handled_by(_kernel_info),
    requests.Chart.handled_by(_chart),
    requests.PlayerChart.handled_by(_player_chart),
    players.Allies.handled_by(_allies),
    players.AskTurnNotice.handled_by(_turn_notice),
    requests.Odds.handled_by(_odds),
    requests.Cards.handled_by(_cards),
    requests.Overview.handled_by(lambda campaign, _: requests.OverviewReply(draw_overview(campaign))),
    lookups.Losses.handled_by(lambda campaign, _: lookups.LossList(losses(campaign))),
    lookups.Previews.handled_by(_previews),
    lookups.Exceptions.handled_by(_exceptions),
    lookups.Journal.handled_by(_journal),
    lookups.Patients.handled_by(_patients),
    lookups.Words.handled_by(_words),
    lookups.Explain.handled_by(_explain),
    lookups.Help.handled_by(_help),
    lookups.Duration.handled_by(_duration),
    lookups.HpHistory.handled_by(_hp_history),
    lookups.Whereabouts.handled_by(_whereabouts),
)
