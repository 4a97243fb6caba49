"""What each request does to a campaign, and what it answers.

A handler takes the campaign and a request, inside that request's transaction, and returns the reply's own
fields. `HANDLERS`, at the end, is the one table from a `msg_type` to its record and its handler.
"""

from collections.abc import Iterator
from importlib.metadata import version
from itertools import islice

from attrs import evolve

from suture_engine.glossary import explain, topics
from suture_engine.house_rules import importing
from suture_engine.model import commands
from suture_engine.model.durations import parse_duration
from suture_engine.model.errors import Refused
from suture_engine.model.records import Position, patient_key
from suture_engine.model.vocabulary import LARGEST_NUMBER, LONGEST_TEXT, whole_number
from suture_engine.odds.question import Unit
from suture_engine.rules.tables import TableMistakes

from .foundry_sync import journeys, moves, sheet_damage, sheets, tracker, world_clock, worlds
from .foundry_sync.aftermath import patching
from .foundry_sync.attacks import find_attack, id_by_name
from .gm_actions.change_rules import choose_rules, fit_new_campaign, losses, set_host
from .gm_actions.hits import Wanted, amend, complete, deal_hit, set_riders
from .gm_actions.own_rules import check_own_rules, import_table, own_rules_form, set_own_rules, version_of
from .history.campaign import Campaign
from .language.interpreter import run_code
from .language.manual import look_up
from .language.said_hits import deal_said_hit, line_for_roll, preview_hit
from .practice.guide import advise, follow
from .practice.patients import add_patient, edit_patient, remove_patient
from .protocol import attacks, hit_lines, house_rules, lookups, players, practice, requests, screen
from .protocol.wire import VERSION, dispatch_table
from .storage.entries import EntryStatus
from .views import odds
from .views.allies import draw_allies
from .views.cards import Cards
from .views.charts import draw_chart
from .views.exceptions import draw_grid
from .views.overview import draw_overview
from .views.player_charts import draw_for_healer, draw_for_owner
from .views.previews import draw_previews
from .views.steps import gm_step_view
from .views.treatments import choose_healer
from .views.turn_notices import draw_turn_notice

MOST_STEPS = 200
"""On one page of the journal."""
MOST_HP_CHANGES = 60


# Typed commands


def _execute(campaign: Campaign, request: requests.Execute) -> requests.Results:
    return requests.Results(*run_code(campaign, request.code))


def _execute_on_scene(campaign: Campaign, request: requests.ExecuteOnScene) -> requests.Results:
    scene = {campaign.patient(patient).id: names for patient, names in request.scene.items()}
    return requests.Results(*run_code(campaign, request.code, scene))


def _withdraw(campaign: Campaign, request: requests.Withdraw) -> requests.Withdrawal:
    if answered := campaign.answers.find(request.command_id):
        return requests.Withdrawal(bool(answered.digest), answered.reply.get("steps", []))
    # An empty digest matches no request, so the command cannot run late.
    campaign.answers.keep(request.command_id, digest=b"", reply={})
    return requests.Withdrawal(applied=False, applied_steps=[])


# Keeping in step with Foundry


def _report(campaign: Campaign, request: requests.Report) -> None:
    sheets.archive(campaign, request.gone)
    for card in request.deleted:
        Cards(campaign).note_deleted(card)
    for card, posted_version in request.posted.items():
        Cards(campaign).note_posted(card, posted_version)


def _turn(campaign: Campaign, request: requests.Turn) -> None:
    to = Position(whole_number("The round", request.round), request.current, request.order)
    if to.index(to.current) is None:
        raise Refused("The current combatant is not in the turn order.")
    for patient in to.patients:
        campaign.patient(patient)
    if request.world_time is not None:
        world_clock.follow_host(campaign, request.world_time, 0, waived=True)
    turn = commands.ChangeTurn(request.combat, True, to, request.missed, waived=request.skip)
    tracker.follow_host(campaign, turn, request.direction, moved=request.moved, time_delta=request.time_delta)


def _token_moved(campaign: Campaign, request: requests.TokenMoved) -> None:
    if not request.skip:
        moves.token_moved(campaign, request.patient, request.beside)


def _world_time(campaign: Campaign, request: requests.WorldTime) -> None:
    world_clock.follow_host(
        campaign, request.time, request.longest_combat_step, request.ours, waived=request.skip
    )


def _choose_rules(campaign: Campaign, request: requests.ChooseRules) -> None:
    choose_rules(campaign, request.ruleset, request.preset, setting_up=True)


def _configure(campaign: Campaign, request: requests.Configure) -> None:
    if request.system:
        fit_new_campaign(campaign, request.system)
    set_host(campaign, request.host)
    if request.preferences != campaign.preferences:
        campaign.remember("preferences", request.preferences)
        campaign.changes.rules = True


def _check_world(campaign: Campaign, request: requests.CheckWorld) -> None:
    (worlds.adopt if request.adopt else worlds.check)(campaign, request.world)
    worlds.take_title(campaign, request.world.title)


def _serial(campaign: Campaign, request: requests.Serial) -> requests.NextSerial:
    return requests.NextSerial(worlds.next_serial(campaign, request.world, written=request.written))


def _roster(campaign: Campaign, request: requests.Roster) -> requests.RosterReply:
    if request.world:
        worlds.check(campaign, request.world)
    present = campaign.sheets.present()
    return requests.RosterReply(
        patients=list(present),
        revisions={patient: sheet.revision for patient, sheet in present.items() if not sheet.detached},
        writes={patient: sheet.writes[-1] for patient, sheet in present.items()},
        combats=_combat_turns(campaign, hosted=True),
        has_hp=campaign.rules.hit_points is not None,
        adrift=worlds.is_adrift(campaign),
        stats=[stat for stat in campaign.rules.vocabulary.stats if stat.by_name and not stat.is_flag],
        gauges=[gauge.id for gauge in campaign.rules.gauges],
    )


def _combat_turns(campaign: Campaign, *, hosted: bool) -> dict[str, requests.CombatTurn]:
    combats = (each for each in campaign.store.combats() if each.hosted == hosted)
    return {each.id: requests.CombatTurn(each.position.round, each.position.current) for each in combats}


def read_outbox(campaign: Campaign, request: requests.Outbox) -> requests.OutboxReply:
    deliveries = sheets.deliveries(campaign, request.patients)
    return requests.OutboxReply(deliveries, Cards(campaign).due(), world_clock.move_due(campaign))


# What someone pressed


def _hit(campaign: Campaign, request: requests.Hit) -> None:
    deal_hit(
        campaign, (request.patient, *request.others), request.amount, request.damage_type, request.options
    )


def _said_hit(campaign: Campaign, request: hit_lines.SaidHit) -> None:
    patients = (request.patient, *request.others)
    deal_said_hit(campaign, patients, request.line, request.at, request.roll, again=request.again)


def _preview_hit(campaign: Campaign, request: hit_lines.PreviewHit) -> hit_lines.HitPreviewed:
    patients = (request.patient, *request.others)
    return hit_lines.HitPreviewed(preview_hit(campaign, patients, request.line, request.at, request.roll))


def _line_for_roll(campaign: Campaign, request: hit_lines.LineForRoll) -> hit_lines.Line:
    return hit_lines.Line(line_for_roll(campaign, request.total, request.words))


def _amend_hit(campaign: Campaign, request: requests.AmendHit) -> None:
    wanted = Wanted(request.patient, request.amount, request.damage_type, request.options, request.keep_types)
    amend(campaign, request.root, wanted, instead_of=request.instead_of, everyone=request.everyone)


def _complete_hit(campaign: Campaign, request: requests.CompleteHit) -> None:
    complete(campaign, request.root, request.damage_type, request.options)


def _heal(campaign: Campaign, request: requests.Heal) -> None:
    campaign.perform(commands.Heal(request.patient, request.amount, request.options))


def _treat(campaign: Campaign, request: requests.Treat) -> None:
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


def _expose(campaign: Campaign, request: requests.Expose) -> None:
    campaign.perform(commands.Expose(request.patient, request.affliction, request.options))


def _act(campaign: Campaign, request: requests.Act) -> None:
    campaign.perform(commands.Act(request.patient, request.action, request.wound, request.options))


def _set_kind(campaign: Campaign, request: requests.SetKind) -> None:
    members = campaign.store.every_patient(request.kind)
    campaign.perform(commands.SetKind(request.kind, request.name, request.stats, members))


def _set_stats(campaign: Campaign, request: requests.SetStats) -> None:
    campaign.perform(commands.SetStats(request.patient, request.stats))


def _set_hp(campaign: Campaign, request: requests.SetHp) -> None:
    campaign.perform(commands.Correct(request.patient, whole_number("HP", request.hp, -LARGEST_NUMBER)))


def _wait(campaign: Campaign, request: requests.Wait) -> None:
    first = patching(campaign, urgent_only=True) if request.patch_up else None
    skip = commands.Wait(
        request.seconds, request.force, commands.Cause.GM, request.resting, request.conditions, first=first
    )
    world_clock.wait(campaign, skip)


def _travel(campaign: Campaign, request: requests.Travel) -> None:
    journeys.travel(campaign, request.seconds, request.conditions, force=request.force)


def _choose_nurse(campaign: Campaign, request: requests.ChooseNurse) -> None:
    campaign.perform(commands.ChooseNurse(request.patient, request.nurse))


def _owed(campaign: Campaign, request: requests.Owed) -> None:
    world_clock.settle_owed(campaign, play=request.play, force=request.force)


def _patch_up(campaign: Campaign, request: requests.PatchUp) -> None:
    named = tuple(campaign.patient(each).id for each in request.patients)
    world_clock.wait(campaign, patching(campaign, named))


def _answer_save(campaign: Campaign, request: requests.AnswerSave) -> None:
    total = None if request.total is None else whole_number("A total", request.total, -LARGEST_NUMBER)
    campaign.answer_save(request.patient, request.key, total)


# Attacks and cures


def _set_attack(campaign: Campaign, request: attacks.SetAttack) -> None:
    attack = request.attack or id_by_name(request.name)
    campaign.perform(commands.SetAttack(attack, request.name, request.riders))


def _attacks(campaign: Campaign, request: attacks.Attacks) -> attacks.AttackList:
    chosen = find_attack(campaign, request.attack or id_by_name(request.name))
    return attacks.AttackList(campaign.store.attacks(), chosen, campaign.rules.vocabulary)


def _cure(campaign: Campaign, request: attacks.Cure) -> None:
    if not request.skip:
        sheet_damage.cure(campaign, request.patients, request.cures)


# The campaign's own house rules


def _own_edition(campaign: Campaign) -> screen.Edition:
    return screen.Edition(campaign.record.own_rules, version_of(campaign.record.own_rules))


def _check_own_rules(campaign: Campaign, request: house_rules.CheckOwnRules) -> screen.RulesChecked:
    try:
        checked = check_own_rules(evolve(campaign.record, own_rules=request.text), campaign.codec)
    except TableMistakes as error:
        return screen.RulesChecked(screen.Verdict(error.lines))
    return screen.RulesChecked(screen.Verdict((), tuple(map(str, checked.changes))))


def _preview_table(campaign: Campaign, request: house_rules.PreviewTable) -> house_rules.TablePreview:
    rules = campaign.rules
    table = importing.read_table(request.table, rules, campaign.codec.rulesets.values())
    replaces = importing.was_imported(campaign.record.own_rules, table, rules)
    return house_rules.TablePreview(table.rows, replaces, importing.replaceable_types(rules))


def _set_own_rules(campaign: Campaign, request: house_rules.SetOwnRules) -> screen.RulesApplied:
    verdict = _check_own_rules(campaign, house_rules.CheckOwnRules(request.text)).verdict
    if verdict.mistakes:
        return screen.RulesApplied(verdict, None)
    set_own_rules(campaign, request.text, request.version)
    return screen.RulesApplied(verdict, _own_edition(campaign))


# The practice table


def _add_patient(campaign: Campaign, request: practice.AddPatient) -> practice.Added:
    return practice.Added(add_patient(campaign, request.name, request.max_hp))


def _edit_patient(campaign: Campaign, request: practice.EditPatient) -> None:
    edit_patient(campaign, request.patient, request.name, request.hp, request.max_hp)


def _remove_patient(campaign: Campaign, request: practice.RemovePatient) -> None:
    remove_patient(campaign, request.patient)


# Reading


def _kernel_info(campaign: Campaign, _: requests.KernelInfo) -> requests.KernelInfoReply:
    return requests.KernelInfoReply(
        VERSION, "suture", version("suture"), campaign.rules.id, campaign.clock.now
    )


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
    own_combat = next(iter(_combat_turns(campaign, hosted=False).values()), None)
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


HANDLERS = dispatch_table(
    requests.Execute.handled_by(_execute),
    requests.ExecuteOnScene.handled_by(_execute_on_scene),
    requests.Withdraw.handled_by(_withdraw),
    requests.Report.handled_by(_report),
    requests.Turn.handled_by(_turn),
    requests.EndCombat.handled_by(lambda campaign, request: tracker.end_hosted(campaign, request.combat)),
    requests.TokenMoved.handled_by(_token_moved),
    requests.WorldTime.handled_by(_world_time),
    requests.Configure.handled_by(_configure),
    requests.CheckWorld.handled_by(_check_world),
    requests.Serial.handled_by(_serial),
    requests.Roster.handled_by(_roster),
    requests.Outbox.handled_by(read_outbox),
    requests.Hit.handled_by(_hit),
    requests.AmendHit.handled_by(_amend_hit),
    requests.CompleteHit.handled_by(_complete_hit),
    requests.Heal.handled_by(_heal),
    requests.Treat.handled_by(_treat),
    requests.Expose.handled_by(_expose),
    requests.Act.handled_by(_act),
    requests.SetKind.handled_by(_set_kind),
    requests.SetStats.handled_by(_set_stats),
    requests.SetHp.handled_by(_set_hp),
    requests.Wait.handled_by(_wait),
    requests.Travel.handled_by(_travel),
    requests.ChooseNurse.handled_by(_choose_nurse),
    requests.Owed.handled_by(_owed),
    requests.PatchUp.handled_by(_patch_up),
    requests.AnswerSave.handled_by(_answer_save),
    requests.ChooseRules.handled_by(_choose_rules),
    requests.Undo.handled_by(lambda campaign, request: campaign.undo(request.root)),
    requests.Redo.handled_by(lambda campaign, request: campaign.redo(request.root)),
    requests.KernelInfo.handled_by(_kernel_info),
    requests.Chart.handled_by(_chart),
    requests.PlayerChart.handled_by(_player_chart),
    players.Allies.handled_by(_allies),
    players.AskTurnNotice.handled_by(_turn_notice),
    requests.Odds.handled_by(_odds),
    requests.Cards.handled_by(_cards),
    requests.Overview.handled_by(lambda campaign, _: requests.OverviewReply(draw_overview(campaign))),
    hit_lines.SaidHit.handled_by(_said_hit),
    hit_lines.PreviewHit.handled_by(_preview_hit),
    hit_lines.LineForRoll.handled_by(_line_for_roll),
    attacks.SetAttack.handled_by(_set_attack),
    attacks.Attacks.handled_by(_attacks),
    attacks.SetRiders.handled_by(
        lambda campaign, request: set_riders(campaign, request.root, request.riders)
    ),
    attacks.Cure.handled_by(_cure),
    house_rules.OwnRules.handled_by(lambda campaign, _: screen.RulesFile(_own_edition(campaign))),
    house_rules.CheckOwnRules.handled_by(_check_own_rules),
    house_rules.SetOwnRules.handled_by(_set_own_rules),
    house_rules.OwnRulesForm.handled_by(
        lambda campaign, request: screen.FilledForm(own_rules_form(campaign, request.draft))
    ),
    house_rules.PreviewTable.handled_by(_preview_table),
    house_rules.ImportTable.handled_by(lambda campaign, request: import_table(campaign, request.table)),
    practice.AddPatient.handled_by(_add_patient),
    practice.EditPatient.handled_by(_edit_patient),
    practice.RemovePatient.handled_by(_remove_patient),
    practice.Advise.handled_by(lambda campaign, _: practice.AdviceReply(advise(campaign))),
    practice.FollowAdvice.handled_by(lambda campaign, request: follow(campaign, request.button)),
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
)
