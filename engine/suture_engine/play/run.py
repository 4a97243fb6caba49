"""Playing one command on a working set."""

from collections.abc import Callable

from suture_engine.model import commands
from suture_engine.model.commands import Command
from suture_engine.model.copying import evolve
from suture_engine.model.dice import Roller
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.names import normalise, pick
from suture_engine.model.records import CampaignRecord
from suture_engine.model.vocabulary import read_options, whole_number
from suture_engine.model.working_set import WorkingSet
from suture_engine.rules.contract import ActionInput, AnyRuleSet, Exposure, Healing
from suture_engine.rules.runner import RuleRunner
from suture_engine.rules.tables import TableMistakes
from suture_engine.time import pass_time, turns
from suture_engine.time.clock import note_what_is_due, reader_at_clock, rejoin_clock, set_holds

from . import aftermath, hits, moving, patients, riders, temp_hp, transfers
from .courses import Watch
from .nurses import choose_nurse, telling_supplies
from .patch_up import patch_up, patch_up_before
from .travel import travel
from .treatments import break_off_for_hit, leave, treat

RulesFor = Callable[[CampaignRecord], AnyRuleSet]
CHANGES_OF_RULES = (commands.ChooseRules, commands.SetHouseRules, commands.SetOwnRules, commands.SetHost)
DEEDS = (commands.Hit, commands.Expose, commands.Treat, commands.Act, commands.Move)
"""These show that play has moved on from any rest that took their patient ahead of the clock."""
MOVES_OF_THE_CLOCK = (commands.ChangeTurn, commands.Wait, commands.PatchUp)


def play(
    command: Command,
    records: WorkingSet,
    roller: Roller,
    campaign: CampaignRecord,
    rules_for: RulesFor,
    *,
    tells_courses: bool = False,
) -> tuple[Command, tuple[Event, ...]]:
    """Returns the command as it should be recorded, and its events. After `Refused`, drop the working set.

    With `tells_courses`, a rest or a journey also tells how each patient fared (`courses.py`).
    """
    rules = rules_for(campaign)
    reader_at_clock(rules, records)
    runner = RuleRunner(rules, records, roller)
    if watch := Watch.over(command) if tells_courses else None:
        runner.watch = watch.note
    if isinstance(command, CHANGES_OF_RULES):
        _change_rules(runner, command, campaign, rules_for)
    else:
        if isinstance(command, DEEDS):
            rejoin_clock(records, command.patient)
            aftermath.take_notice(records, command.patient)
        command = HANDLERS[type(command)](runner, command) or command
    if isinstance(command, (commands.Act, commands.Correct)):
        hits.resume_fatal_blow(runner, command.patient)
    if isinstance(command, MOVES_OF_THE_CLOCK):
        aftermath.play_down(runner)
    note_what_is_due(runner)
    if watch:
        runner.events += watch.events(runner)
    return command, tuple(runner.events)


def _change_rules(
    runner: RuleRunner,
    command: commands.ChooseRules | commands.SetHouseRules | commands.SetOwnRules | commands.SetHost,
    campaign: CampaignRecord,
    rules_for: RulesFor,
) -> None:
    """It is played under the new rules."""
    match command:
        case commands.ChooseRules():
            amended = evolve(campaign, ruleset=command.ruleset, preset=command.preset)
        case commands.SetHouseRules():
            amended = evolve(campaign, house_rules=command.house_rules)
        case commands.SetOwnRules():
            amended = evolve(campaign, own_rules=command.own_rules)
            text, reason = "This campaign's own house rules are changed", Reason("Rules", ())
            runner.events.append(Event(None, "rules", text, reason, Audience.GM))
        case commands.SetHost():
            amended = evolve(campaign, host=command.host)
    old_rules, runner.rules = runner.rules, rules_for(amended)
    # Each layer is sound by itself, but an undo or a new preset can bring together two that have never met.
    if amended.own_rules and (mistakes := list(runner.rules.check_tables(runner.rules.tables))):
        raise TableMistakes(mistakes)
    _read_first(runner, command.patients)
    if not isinstance(command, commands.ChooseRules):
        patients.amend_rules(runner, amended, command.patients)
    elif command.ruleset == campaign.ruleset:
        patients.change_preset(runner, amended, command.patients)
    else:
        patients.choose_rules(runner, command, old_rules)


def _set_kind(runner: RuleRunner, command: commands.SetKind) -> None:
    _read_first(runner, command.members)
    patients.set_kind(runner, command)


def _read_first(runner: RuleRunner, changing: tuple[str, ...]) -> None:
    """Reading brings them up to the clock, and that time passed under the old rules and stats."""
    for patient in changing:
        runner.records.find_patient(patient)


def _identify(runner: RuleRunner, command: commands.Identify) -> None:
    patients.identify(runner, command)
    healer = runner.records.patient(command.patient)
    if healer.overruled and not runner.hindrance(healer):
        runner.store(evolve(healer, overruled=None))
    # A mark changes what is due for those whom they are treating, and that is noted for all who are read.
    for patient in healer.attending:
        runner.records.find_patient(patient)


def _heal(runner: RuleRunner, command: commands.Heal) -> None:
    vocabulary = runner.rules.vocabulary
    options = read_options(vocabulary.heal_fields, command.options)
    healing = Healing(whole_number(vocabulary.heal_label, command.amount), options)
    if runner.is_dead(runner.records.patient(command.patient)):
        reason = Reason("Death", ("Healing never revives.",))
        runner.events.append(Event(command.patient, "no-effect", "Is dead: healing changes nothing", reason))
    else:
        runner.run(command.patient, lambda state, context: runner.rules.heal(state, healing, context))


def _expose(runner: RuleRunner, command: commands.Expose) -> None:
    rules, patient = runner.rules, runner.records.patient(command.patient)
    expose = rules.expose
    if expose is None:
        raise Refused(f"{rules.title} has no diseases, poisons or hazards.")
    known = {each.id: each for each in rules.vocabulary.afflictions}
    exposure = Exposure(
        pick("disease, poison or hazard", command.affliction, known).id,
        read_options(rules.vocabulary.expose_fields, command.options),
    )
    if runner.is_dead(patient):
        raise Refused(f"{patient.name} is dead. The GM can overrule the death on their chart.")
    runner.run(patient.id, lambda state, context: expose(state, exposure, context))
    # A hazard that wounds at once is a hit.
    if runner.records.patient(patient.id).last_wound > patient.last_wound:
        break_off_for_hit(runner, patient.id)


def _act(runner: RuleRunner, command: commands.Act) -> None:
    action = pick("action", command.action, runner.rules.actions)
    fields = runner.rules.vocabulary.action_fields.get(normalise(command.action), ())
    order = ActionInput(command.wound, read_options(fields, command.options))
    runner.run(command.patient, lambda state, context: action(state, order, context))


def _wait(runner: RuleRunner, command: commands.Wait) -> None:
    if not (command.resting or command.travels or command.first):
        pass_time.wait(runner, command)
        return
    # On a journey anyone may come to nurse.
    with telling_supplies(runner, (e.patient if command.travels else e.nurse for e in command.resting)):
        if command.travels:
            travel(runner, command)
        elif patch_up_before(runner, command):
            pass_time.wait(runner, command)


def _rest_alone(runner: RuleRunner, command: commands.RestAlone) -> None:
    with telling_supplies(runner, (command.nurse,)):
        pass_time.rest_alone(runner, command)


def _leave(runner: RuleRunner, command: commands.Leave) -> None:
    leave(runner, command)
    set_holds(runner.records, runner.records.patient(command.patient), absent=True)


def _return(runner: RuleRunner, command: commands.Return) -> None:
    set_holds(runner.records, runner.records.patient(command.patient), absent=False)


# A handler may return its command in a more exact form, which is then the one recorded.
HANDLERS: dict[type, Callable[..., Command | None]] = {
    commands.Admit: patients.admit,
    commands.Rename: patients.rename,
    commands.Remove: patients.remove,
    commands.Identify: _identify,
    commands.SetStats: patients.set_stats,
    commands.SetKind: _set_kind,
    commands.SetAttack: riders.set_attack,
    commands.Treat: treat,
    commands.Correct: patients.correct,
    commands.GrantTemp: temp_hp.grant_temp,
    commands.Adjust: patients.adjust,
    commands.Transfer: transfers.transfer,
    commands.Copy: transfers.copy,
    commands.Hit: hits.hit,
    commands.AmendHit: hits.tell_amendment,
    commands.CompleteHit: hits.complete_hit,
    commands.Heal: _heal,
    commands.Leave: _leave,
    commands.Return: _return,
    commands.Expose: _expose,
    commands.Act: _act,
    commands.Move: moving.move,
    commands.ChangeTurn: turns.change_turn,
    commands.ChangeRoster: turns.change_roster,
    commands.EndCombat: aftermath.end_combat,
    commands.PatchUp: patch_up,
    commands.ChooseNurse: choose_nurse,
    commands.Wait: _wait,
    commands.RestAlone: _rest_alone,
    commands.Owe: pass_time.owe,
}
