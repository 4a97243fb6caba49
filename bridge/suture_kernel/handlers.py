"""What each request does to a campaign, and what it answers."""

from functools import singledispatch
from importlib.metadata import version

from suture_engine.model import commands
from suture_engine.model.errors import Refused
from suture_engine.model.records import Position
from suture_engine.model.vocabulary import LARGEST_NUMBER, whole_number
from suture_engine.odds.question import Unit

from .foundry_sync import tracker, world_clock, worlds
from .foundry_sync.sheets import Sheets
from .gm_actions import change_rules
from .gm_actions.amending import Wanted, amend, complete
from .gm_actions.hits import deal_hit
from .history.campaign import Campaign
from .language.interpreter import run_code
from .protocol import requests
from .protocol.wire import VERSION
from .views import odds
from .views.cards import Cards
from .views.charts import draw_chart
from .views.overview import draw_overview
from .views.player_charts import draw_for_healer, draw_for_owner

Answer = dict[str, object] | None


@singledispatch
def handle(request: requests.Request, campaign: Campaign) -> Answer:
    raise TypeError(f"No handler for {type(request).__name__}")


@handle.register
def _execute(request: requests.Execute, campaign: Campaign) -> Answer:
    return run_code(campaign, request.code)


@handle.register
def _kernel_info(_: requests.KernelInfo, campaign: Campaign) -> Answer:
    return {
        "protocol_version": VERSION,
        "implementation": "suture",
        "implementation_version": version("suture"),
        "ruleset": campaign.rules.id,
        "clock": campaign.clock.now,
    }


@handle.register
def _report(request: requests.Report, campaign: Campaign) -> None:
    Sheets(campaign).archive(request.gone)
    for card in request.deleted:
        Cards(campaign).mark_deleted(card)
    for card, posted_version in request.posted.items():
        Cards(campaign).mark_posted(card, posted_version)


@handle.register
def _turn(request: requests.Turn, campaign: Campaign) -> None:
    to = Position(whole_number("The round", request.round), request.current, request.order)
    if to.index(to.current) is None:
        raise Refused("The current combatant is not in the turn order.")
    for patient in to.patients:
        campaign.patient(patient)
    turn = commands.ChangeTurn(request.combat, True, to, request.missed, waived=request.skip)
    tracker.follow_host(campaign, turn, request.direction, moved=request.moved, time_delta=request.time_delta)


@handle.register
def _end_combat(request: requests.EndCombat, campaign: Campaign) -> None:
    tracker.end_hosted(campaign, request.combat)


@handle.register
def _world_time(request: requests.WorldTime, campaign: Campaign) -> None:
    world_clock.follow_host(campaign, request.time, request.longest_combat_step, skip=request.skip)


@handle.register
def _check_world(request: requests.CheckWorld, campaign: Campaign) -> None:
    (worlds.adopt if request.adopt else worlds.check)(campaign, request.world)


@handle.register
def _serial(request: requests.Serial, campaign: Campaign) -> Answer:
    return {"serial": worlds.next_serial(campaign, request.world, written=request.written)}


@handle.register
def _roster(request: requests.Roster, campaign: Campaign) -> Answer:
    if request.world:
        worlds.check(campaign, request.world)
    sheets, hosted = Sheets(campaign), [combat for combat in campaign.store.combats() if combat.hosted]
    return {
        "patients": sheets.present(),
        "revisions": sheets.revisions(),
        "writes": sheets.latest_writes(),
        "combats": {
            each.id: {"round": each.position.round, "current": each.position.current} for each in hosted
        },
        "has_hp": campaign.rules.hit_points is not None,
        "adrift": worlds.is_adrift(campaign),
    }


@handle.register
def _outbox(request: requests.Outbox, campaign: Campaign) -> Answer:
    return {
        "deliveries": Sheets(campaign).deliveries(request.patients),
        "cards": Cards(campaign).due(),
        "clock": world_clock.move_due(campaign),
    }


@handle.register
def _hit(request: requests.Hit, campaign: Campaign) -> None:
    deal_hit(
        campaign, (request.patient, *request.others), request.amount, request.damage_type, request.options
    )


@handle.register
def _amend_hit(request: requests.AmendHit, campaign: Campaign) -> None:
    wanted = Wanted(request.patient, request.amount, request.damage_type, request.options, request.keep_types)
    amend(campaign, request.root, wanted, instead_of=request.instead_of, everyone=request.everyone)


@handle.register
def _complete_hit(request: requests.CompleteHit, campaign: Campaign) -> None:
    complete(campaign, request.root, request.damage_type, request.options)


@handle.register
def _heal(request: requests.Heal, campaign: Campaign) -> None:
    campaign.perform(commands.Heal(request.patient, request.amount, request.options))


@handle.register
def _treat(request: requests.Treat, campaign: Campaign) -> None:
    campaign.faces.waiting.extend(request.faces)
    command = commands.Treat(
        request.patient,
        request.treatment,
        request.healer,
        request.assistant,
        request.wound,
        request.total,
        in_combat=campaign.in_combat(request.patient),
        options=request.options,
    )
    campaign.perform(command)


@handle.register
def _expose(request: requests.Expose, campaign: Campaign) -> None:
    campaign.perform(commands.Expose(request.patient, request.affliction, request.options))


@handle.register
def _act(request: requests.Act, campaign: Campaign) -> None:
    campaign.perform(commands.Act(request.patient, request.action, request.wound, request.options))


@handle.register
def _set_kind(request: requests.SetKind, campaign: Campaign) -> None:
    members = campaign.store.every_patient(request.kind)
    campaign.perform(commands.SetKind(request.kind, request.name, request.stats, members))


@handle.register
def _set_stats(request: requests.SetStats, campaign: Campaign) -> None:
    campaign.perform(commands.SetStats(request.patient, request.stats))


@handle.register
def _set_hp(request: requests.SetHp, campaign: Campaign) -> None:
    campaign.perform(commands.Correct(request.patient, whole_number("HP", request.hp, -LARGEST_NUMBER)))


@handle.register
def _wait(request: requests.Wait, campaign: Campaign) -> None:
    world_clock.wait(
        campaign, request.seconds, force=request.force, resting=request.resting, conditions=request.conditions
    )


@handle.register
def _owed(request: requests.Owed, campaign: Campaign) -> None:
    world_clock.settle_owed(campaign, play=request.play, force=request.force)


@handle.register
def _choose_rules(request: requests.ChooseRules, campaign: Campaign) -> None:
    change_rules.choose_rules(campaign, request.ruleset)


@handle.register
def _configure(request: requests.Configure, campaign: Campaign) -> None:
    change_rules.set_host(campaign, request.host)
    if request.preferences != campaign.preferences:
        campaign.remember("preferences", request.preferences)
        campaign.changes.rules = True


@handle.register
def _answer_save(request: requests.AnswerSave, campaign: Campaign) -> None:
    total = None if request.total is None else whole_number("A total", request.total, -LARGEST_NUMBER)
    campaign.answer_save(request.patient, request.key, total)


@handle.register
def _player_chart(request: requests.PlayerChart, campaign: Campaign) -> Answer:
    draw = draw_for_owner if request.owner else draw_for_healer
    return {"chart": draw(campaign, request.patient, request.healer)}


@handle.register
def _overview(_: requests.Overview, campaign: Campaign) -> Answer:
    return {"overview": draw_overview(campaign)}


@handle.register
def _undo(request: requests.Undo, campaign: Campaign) -> None:
    campaign.undo(request.root)


@handle.register
def _redo(request: requests.Redo, campaign: Campaign) -> None:
    campaign.redo(request.root)


@handle.register
def _chart(request: requests.Chart, campaign: Campaign) -> Answer:
    return {"chart": draw_chart(campaign, request.patient, request.healer, request.assistant)}


@handle.register
def _odds(request: requests.Odds, campaign: Campaign) -> Answer:
    unit, steps = odds.read_period({unit: getattr(request, f"{unit}s") for unit in Unit})
    remedies = odds.remedies_at_hand(campaign, request.patient, request.healer or request.patient, unit)
    return {"odds": odds.enquire(campaign, request.patient, (unit, steps), remedies, resting=request.rest)}


@handle.register
def _cards(request: requests.Cards, campaign: Campaign) -> Answer:
    return {"reports": Cards(campaign).reports(request.ids), "vocabulary": campaign.rules.vocabulary}
