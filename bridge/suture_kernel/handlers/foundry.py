"""What Foundry reports, and what it is told to write."""

from suture_engine.model import commands
from suture_engine.model.errors import Refused
from suture_engine.model.records import Position
from suture_engine.model.vocabulary import whole_number

from ..foundry_sync import admission, catching_up, moves, sheets, tracker, world_clock, worlds
from ..gm_actions.change_rules import fit_new_campaign, set_host
from ..history.campaign import Campaign
from ..protocol import requests, syncing
from ..protocol.wire import dispatch_table
from ..views.cards import Cards


def _report(campaign: Campaign, request: syncing.Report) -> None:
    admission.archive(campaign, request.gone)
    if request.note:
        catching_up.pass_over(campaign, request.note)
    for card in request.deleted:
        Cards(campaign).note_deleted(card)
    for card, posted_version in request.posted.items():
        Cards(campaign).note_posted(card, posted_version)


def _turn(campaign: Campaign, request: syncing.Turn) -> None:
    to = Position(whole_number("The round", request.round), request.current, request.order)
    if to.index(to.current) is None:
        raise Refused("The current combatant is not in the turn order.")
    for patient in to.patients:
        campaign.patient(patient)
    if request.world_time is not None:
        world_clock.follow_host(campaign, request.world_time, 0, waived=True)
    turn = commands.ChangeTurn(request.combat, True, to, request.missed, waived=request.skip)
    tracker.follow_host(campaign, turn, request.direction, moved=request.moved, time_delta=request.time_delta)


def _catch_up(campaign: Campaign, request: syncing.CatchUp) -> None:
    catching_up.catch_up(campaign, request.present, waived=request.skip)


def _token_moved(campaign: Campaign, request: syncing.TokenMoved) -> None:
    if not request.skip:
        moves.token_moved(campaign, request.patient, request.beside)


def _world_time(campaign: Campaign, request: syncing.WorldTime) -> None:
    world_clock.follow_host(
        campaign, request.time, request.longest_combat_step, request.ours, waived=request.skip
    )


def _configure(campaign: Campaign, request: syncing.Configure) -> None:
    if request.system:
        fit_new_campaign(campaign, request.system)
    set_host(campaign, request.host)
    if request.preferences != campaign.preferences:
        campaign.remember("preferences", request.preferences)
        campaign.changes.rules = True


def _check_world(campaign: Campaign, request: syncing.CheckWorld) -> None:
    (worlds.adopt if request.adopt else worlds.check)(campaign, request.world)
    worlds.take_title(campaign, request.world.title)
    worlds.provide_seal_key(campaign)


def _serial(campaign: Campaign, request: syncing.Serial) -> syncing.NextSerial:
    return syncing.NextSerial(worlds.next_serial(campaign, request.world, written=request.written))


def _roster(campaign: Campaign, request: syncing.Roster) -> syncing.RosterReply:
    if request.world:
        worlds.check(campaign, request.world)
    present = campaign.sheets.present()
    return syncing.RosterReply(
        patients=list(present),
        revisions={patient: sheet.revision for patient, sheet in present.items() if not sheet.detached},
        writes={patient: sheet.writes[-1] for patient, sheet in present.items()},
        combats=combat_turns(campaign, hosted=True),
        has_hp=campaign.rules.hit_points is not None,
        adrift=worlds.is_adrift(campaign),
        stats=[stat for stat in campaign.rules.vocabulary.stats if stat.by_name and not stat.is_flag],
        gauges=[gauge.id for gauge in campaign.rules.gauges],
        seal_key=worlds.seal_key(campaign),
    )


def combat_turns(campaign: Campaign, *, hosted: bool) -> dict[str, syncing.CombatTurn]:
    combats = (each for each in campaign.store.combats() if each.hosted == hosted)
    return {each.id: syncing.CombatTurn(each.position.round, each.position.current) for each in combats}


def read_outbox(campaign: Campaign, request: syncing.Outbox) -> requests.OutboxReply:
    deliveries = sheets.deliveries(campaign, request.patients)
    return requests.OutboxReply(deliveries, Cards(campaign).due(), world_clock.move_due(campaign))


HANDLERS = dispatch_table(
    syncing.Report.handled_by(_report),
    syncing.Turn.handled_by(_turn),
    syncing.CatchUp.handled_by(_catch_up),
    syncing.EndCombat.handled_by(lambda campaign, request: tracker.end_hosted(campaign, request.combat)),
    syncing.TokenMoved.handled_by(_token_moved),
    syncing.WorldTime.handled_by(_world_time),
    syncing.Configure.handled_by(_configure),
    syncing.CheckWorld.handled_by(_check_world),
    syncing.Serial.handled_by(_serial),
    syncing.Roster.handled_by(_roster),
    syncing.Outbox.handled_by(read_outbox),
)
