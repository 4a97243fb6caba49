"""Playing one command on a ledger."""

from attrs import evolve

from .chart import Health
from .commands import (
    Act,
    Admit,
    ChangeTurn,
    ChooseRules,
    Command,
    CompleteHit,
    Correct,
    EndCombat,
    Heal,
    Hit,
    Identify,
    Phase,
    SetStats,
    Step,
    Treat,
    Wait,
)
from .errors import Refused
from .events import Audience, Event, Reason
from .names import pick
from .records import CAMPAIGN_KEY, Combat, OpenHit, Patient, combat_key
from .ruleset import Blow, Healing
from .skips import LONGEST_SKIP, Skip, time_passed
from .treating import treat
from .vocabulary import LONGEST_TEXT, read_options, whole_number
from .ward import Theatre

MOST_OPEN_HITS = 20


def play(theatre: Theatre, command: Command) -> Command:
    """Returns the command as it should be recorded. After `Refused`, throw the ledger away."""
    match command:
        case Treat():
            return treat(theatre, command)
        case ChooseRules():
            theatre.ledger.put(CAMPAIGN_KEY, evolve(theatre.ledger.campaign(), ruleset=command.ruleset))
        case Admit():
            _admit(theatre, command)
        case Identify():
            theatre.store(
                evolve(theatre.ledger.patient(command.patient), name=command.name, party=command.party)
            )
        case SetStats():
            _set_stats(theatre, command)
        case Correct():
            _correct(theatre, command)
        case Hit():
            _hit(theatre, command)
        case CompleteHit():
            _complete_hit(theatre, command)
        case Heal():
            _heal(theatre, command)
        case Act():
            action = pick("action", command.action, theatre.rules.actions)
            theatre.run(command.patient, lambda state, context: action(state, command.wound, context))
        case ChangeTurn():
            _change_turn(theatre, command)
        case EndCombat():
            _end_combat(theatre, command)
        case Wait():
            _wait(theatre, command)
    return command


def _admit(theatre: Theatre, command: Admit) -> None:
    rules = theatre.rules
    if existing := theatre.ledger.find_patient(command.patient):
        raise Refused(f"There is already a patient called {existing.name}.")
    if not 0 < len(command.name.strip()) <= LONGEST_TEXT:
        raise Refused(f"A name must have 1 to {LONGEST_TEXT} characters.")
    if command.health and not rules.hit_points:
        raise Refused(f"{rules.title} has no HP.")
    state = rules.admit(command.health, rules.tables)
    stats = rules.vocabulary.read_stats(command.stats)
    theatre.store(Patient(command.patient, command.name, command.party, rules.id, state, stats))
    # How someone arrives is not something that happened at the table.
    context = theatre.context(command.patient)
    state = rules.reassess(state, context)
    context.events.clear()
    theatre.commit(context, state)


def _set_stats(theatre: Theatre, command: SetStats) -> None:
    patient = theatre.ledger.patient(command.patient)
    vocabulary = theatre.rules.vocabulary
    stats = vocabulary.read_stats(command.stats)
    theatre.store(evolve(patient, stats={**patient.stats, **stats}))
    text = ", ".join(f"{stat.label} set to {stats[stat.id]}" for stat in vocabulary.stats if stat.id in stats)
    theatre.events.append(Event(patient.id, "edit", text, Reason("GM's edit"), Audience.GM))
    theatre.run(patient.id, theatre.rules.reassess)


def _correct(theatre: Theatre, command: Correct) -> None:
    hit_points = theatre.rules.hit_points
    if not hit_points:
        raise Refused(f"{theatre.rules.title} has no HP.")
    context = theatre.context(command.patient)
    old = hit_points.read(context.state)
    new = Health(old.hp if command.hp is None else command.hp, command.max_hp or old.max_hp)
    reason = Reason("Correction", ("A typed value stands as it was typed.",))
    if new.max_hp != old.max_hp:
        context.tell("edit", f"Maximum HP set to {new.max_hp}", reason, audience=Audience.GM)
    if command.hp is not None:
        context.tell("edit", "HP corrected", reason, hp=(old.hp, new.hp), audience=Audience.GM)
    theatre.commit(context, hit_points.correct(context.state, new, context))


def _strike(theatre: Theatre, command: Hit | CompleteHit, amount: int) -> None:
    vocabulary = theatre.rules.vocabulary
    blow = Blow(
        whole_number("Damage", amount),
        vocabulary.read_damage_type(command.damage_type),
        read_options(vocabulary.hit_fields, command.options),
        hp_taken=isinstance(command, CompleteHit),
    )
    theatre.run(command.patient, lambda state, context: theatre.rules.hit(state, blow, context))


def _hit(theatre: Theatre, command: Hit) -> None:
    _strike(theatre, command, command.amount)
    patient, hit_points = theatre.ledger.patient(command.patient), theatre.rules.hit_points
    if command.open_as and hit_points and hit_points.type_matters(theatre.view(patient), command.amount):
        open_hits = (*patient.open_hits, OpenHit(command.open_as, command.amount))
        theatre.store(evolve(patient, open_hits=open_hits[-MOST_OPEN_HITS:]))


def _complete_hit(theatre: Theatre, command: CompleteHit) -> None:
    patient = theatre.ledger.patient(command.patient)
    hit = next((hit for hit in patient.open_hits if hit.id == command.hit), None)
    if hit is None:
        raise Refused(f"That hit on {patient.name} is no longer waiting for a type.")
    theatre.store(evolve(patient, open_hits=tuple(other for other in patient.open_hits if other != hit)))
    _strike(theatre, command, hit.amount)


def _heal(theatre: Theatre, command: Heal) -> None:
    options = read_options(theatre.rules.vocabulary.heal_fields, command.options)
    healing = Healing(whole_number("Healing", command.amount), options)
    theatre.run(command.patient, lambda state, context: theatre.rules.heal(state, healing, context))


def _change_turn(theatre: Theatre, command: ChangeTurn) -> None:
    theatre.ledger.put(combat_key(command.combat.id), command.combat)
    theatre.events.extend(command.notices)
    for step in command.steps:
        _take_step(theatre, command.combat, step)


def _take_step(theatre: Theatre, combat: Combat, step: Step) -> None:
    if not theatre.ledger.find_patient(step.patient):
        return
    moment = f"{step.phase} of round {step.round}"
    match step.phase:
        case Phase.START_TURN:
            theatre.run(step.patient, theatre.rules.start_turn, moment)
        case Phase.END_TURN:
            theatre.run(step.patient, theatre.rules.end_turn, moment)
        case Phase.FOLLOW_CLOCK:
            end = combat.time - (combat.position.round - step.round) * theatre.rules.vocabulary.round_seconds
            Skip(theatre, [step.patient], end - step.seconds).play_until(end, spare_party=False)


def _end_combat(theatre: Theatre, command: EndCombat) -> None:
    ledger = theatre.ledger
    combat, campaign = ledger.combat(command.combat), ledger.campaign()
    if combat.acting:
        _take_step(theatre, combat, Step(combat.acting, Phase.END_TURN, combat.position.round))
    for patient in combat.position.patients:
        # Reading them ties the end to each one's history, which is what keeps an undo from crossing it.
        ledger.find_patient(patient)
    ledger.put(combat_key(combat.id), None)
    ledger.put(CAMPAIGN_KEY, evolve(campaign, settled=max(campaign.settled, combat.time)))


def _wait(theatre: Theatre, command: Wait) -> None:
    if not 0 <= command.seconds <= LONGEST_SKIP:
        raise Refused("A skip must be between no time and 100 years.")
    skip = Skip(theatre, command.patients, command.start)
    reached = skip.play_until(command.start + command.seconds, spare_party=not command.force)
    theatre.events.insert(0, time_passed(reached - command.start, command.seconds))
    theatre.ledger.put(CAMPAIGN_KEY, evolve(theatre.ledger.campaign(), settled=reached, skipped_to=reached))
