"""What someone has typed or pressed: hits, treatments, time and Undo."""

from suture_engine.model import commands
from suture_engine.model.vocabulary import LARGEST_NUMBER, whole_number

from ..foundry_sync import journeys, sheet_damage, world_clock
from ..foundry_sync.aftermath import patching
from ..foundry_sync.attacks import find_attack, id_by_name
from ..gm_actions.hits import Wanted, amend, complete, deal_hit, set_riders
from ..history.campaign import Campaign
from ..language.interpreter import run_code
from ..language.said_hits import deal_said_hit, line_for_roll, preview_hit
from ..protocol import attacks, hit_lines, requests
from ..protocol.wire import dispatch_table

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


HANDLERS = dispatch_table(
    requests.Execute.handled_by(_execute),
    requests.ExecuteOnScene.handled_by(_execute_on_scene),
    requests.Withdraw.handled_by(_withdraw),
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
    requests.Undo.handled_by(lambda campaign, request: campaign.undo(request.root)),
    requests.Redo.handled_by(lambda campaign, request: campaign.redo(request.root)),
    hit_lines.SaidHit.handled_by(_said_hit),
    hit_lines.PreviewHit.handled_by(_preview_hit),
    hit_lines.LineForRoll.handled_by(_line_for_roll),
    attacks.SetAttack.handled_by(_set_attack),
    attacks.Attacks.handled_by(_attacks),
    attacks.SetRiders.handled_by(
        lambda campaign, request: set_riders(campaign, request.root, request.riders)
    ),
    attacks.Cure.handled_by(_cure),
)
