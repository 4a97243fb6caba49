"""A hit, whose HP and whose effects may reach the rules apart.

A plain blow reaches them in one piece. One that has several types, or that temporary HP partly absorb, first
takes its HP with no type, and then has its effects, as if its type had come late. The dead suffer no effects,
so those of a killing blow are kept, and follow if the GM overrules the death.
"""

from collections.abc import Iterable

from suture_engine.model.commands import AmendHit, CompleteHit, Hit, Part, RolledDamage
from suture_engine.model.events import Event
from suture_engine.model.records import FatalBlow, OpenHit, Riders
from suture_engine.model.vocabulary import FieldKind, read_options, whole_number
from suture_engine.rules import Audience, Refused, because, evolve, label
from suture_engine.rules.contract import Blow
from suture_engine.rules.runner import RuleRunner

from . import riders
from .patients import admit_early
from .transfers import onward
from .treatments import break_off_for_hit

MOST_OPEN_HITS = 20
MOST_FACES_IN_TEXT = 8


def hit(runner: RuleRunner, command: Hit) -> None:
    patient, amount = command.patient, whole_number("Damage", command.amount)
    parts = _by_type(runner, command)
    vocabulary = runner.rules.vocabulary
    options = riders.lodging(vocabulary, command) | read_options(vocabulary.hit_fields, command.options)
    if command.admission:
        admit_early(runner, command.admission)
    if command.periodic:
        _absorb(runner, command)
        _drain(runner, patient, amount - command.absorbed)
        return
    before, hit_points = runner.records.patient(patient), runner.rules.hit_points
    first_event = len(runner.events)
    if not hit_points or (not command.absorbed and list(parts.values()) in ([], [amount])):
        blow = Blow(amount, next(iter(parts), None), options)
        _strike(runner, patient, blow)
        after = runner.records.patient(patient)
        is_cut_short = hit_points and runner.is_dead(after) and after.last_wound == before.last_wound
        effects = [blow] if is_cut_short else []
    else:
        _absorb(runner, command)
        _strike(runner, patient, Blow(max(0, amount - command.absorbed), None, absorbed=command.absorbed))
        effective = hit_points.effective_parts(parts, amount, runner.rules.tables) if parts else {}
        # One blow is critical, and has a place, once: in its largest part.
        effects = [
            Blow(share, damage_type, {} if index else options)
            for index, (damage_type, share) in enumerate(effective.items())
        ] or [Blow(amount, None, options)]
    if not runner.is_dead(before):
        _add_effects(runner, patient, effects)
        riders.expose_victim(runner, command)
    # A hit whose amount has since been changed owes nothing to those dice.
    if command.rolled and command.rolled.total == amount:
        _show_dice(runner.events, first_event, command.rolled)
    if amount:
        break_off_for_hit(runner, patient)

    record = runner.records.patient(patient)
    if command.open_as and not runner.is_dead(record) and _type_matters(runner, patient, amount):
        open_hits = (*record.open_hits, OpenHit(command.open_as, amount))
        runner.store(evolve(record, open_hits=open_hits[-MOST_OPEN_HITS:]))


def complete_hit(runner: RuleRunner, command: CompleteHit) -> None:
    """Gives an open hit, one whose HP were taken with no type, its effects from now."""
    patient, vocabulary = runner.records.patient(command.patient), runner.rules.vocabulary
    waiting = next((each for each in patient.open_hits if each.id == command.hit), None)
    if waiting is None:
        raise Refused(f"That hit on {patient.name} is no longer waiting for a type. Change it on its card.")
    runner.store(evolve(patient, open_hits=tuple(other for other in patient.open_hits if other != waiting)))
    damage_type = vocabulary.read_damage_type(command.damage_type)
    blow = Blow(waiting.amount, damage_type, read_options(vocabulary.hit_fields, command.options), True)
    _strike(runner, patient.id, blow)
    if command.obstacle and (damage_type or blow.options):
        reason = because("Late type", "What came after the hit could not be played again.")
        text = f"Its effects start from now, because {command.obstacle} since the hit"
        runner.events.append(Event(patient.id, "late-type", text, reason, Audience.GM))


def tell_amendment(runner: RuleRunner, command: AmendHit) -> None:
    """Only tells of the change. Whoever keeps the history plays the changed hits again."""
    reason = because("Changed hit", "Everything since the hit was played again, with the same dice.")
    for revision in command.revisions:
        was, now = revision.was, revision.now
        # Each is told under the id that they have now.
        victims = [each for hit in (was, now) for each in list(onward(runner.records, hit.patient))[-1:]]
        before, after = _in_words(runner, was), _in_words(runner, now)
        if was.patient == now.patient or len(victims) < 2:
            if was.riders != now.riders:
                after += f", with {riders.in_words(now.riders or Riders(), runner.rules.vocabulary)}"
            told = [(each, f"The hit of {before} is now {after}") for each in victims[:1]]
        else:
            old, new = victims
            told = [
                (old, f"The hit of {before} goes to {new.name} instead"),
                (new, f"Takes {after} instead of {old.name}"),
            ]
        for victim, text in told:
            others = tuple(each.id for each in victims if each.id != victim.id)
            runner.events.append(Event(victim.id, "amended", text, reason, Audience.GM, others=others))


def resume_fatal_blow(runner: RuleRunner, patient: str) -> None:
    """Gives the effects that a killing blow never had, if the GM has since overruled the death."""
    record, vocabulary = runner.records.patient(patient), runner.rules.vocabulary
    if not record.fatal_blows or runner.is_dead(record):
        return
    runner.store(evolve(record, fatal_blows=()))
    # House rules may since have taken a type away.
    known = {None, *(each.id for each in vocabulary.damage_types)}
    blows = (
        Blow(each.amount, each.damage_type if each.damage_type in known else None, each.options)
        for each in record.fatal_blows
    )
    _add_effects(runner, patient, blows)


def moment_of(damage_type: str | None) -> str:
    """What keys the dice of effects that follow their HP, so that each type's part rolls its own."""
    return f"{damage_type} part"


def _show_dice(events: list[Event], since: int, rolled: RolledDamage) -> None:
    """Adds them to the blow's own event, which is its first but for temporary HP."""
    told = range(since, len(events))
    index = min(told, key=lambda each: events[each].kind == "absorbed", default=None)
    if index is None:
        return
    event, faces = events[index], [str(face) for roll in rolled.dice for face in roll.faces]
    shown = f"{rolled.formula}: {', '.join(faces)}" if len(faces) <= MOST_FACES_IN_TEXT else rolled.formula
    step = f"{rolled.formula} shows {', '.join(faces)}, for {rolled.total} damage."
    text, dice = f"{event.text} ({shown})", (*rolled.dice, *event.dice)
    events[index] = evolve(event, text=text, reason=event.reason.plus(step), dice=dice)


def _in_words(runner: RuleRunner, command: Hit) -> str:
    types = " and ".join(_by_type(runner, command)) or "damage"
    details = ", ".join(
        field.label.lower() + ("" if field.kind is FieldKind.FLAG else f" {label(command.options[field.id])}")
        for field in runner.rules.vocabulary.hit_fields
        if field.id in command.options
    )
    return f"{command.amount} {types}" + (f" ({details})" if details else "")


def _by_type(runner: RuleRunner, command: Hit) -> dict[str, int]:
    """The damage of each type, largest first. Two of a game system's types may be one of the rule set's."""
    amounts: dict[str, int] = {}
    for part in command.parts or ([Part(command.damage_type, command.amount)] if command.damage_type else ()):
        if damage_type := runner.rules.vocabulary.read_damage_type(part.damage_type):
            amounts[damage_type] = amounts.get(damage_type, 0) + int(part.amount)
    return dict(sorted(amounts.items(), key=lambda part: -part[1]))


def _add_effects(runner: RuleRunner, patient: str, blows: Iterable[Blow]) -> None:
    for blow in blows:
        if not blow.options and not (blow.damage_type and _type_matters(runner, patient, blow.amount)):
            continue
        record = runner.records.patient(patient)
        if runner.is_dead(record):
            kept = FatalBlow(blow.amount, blow.damage_type, blow.options)
            runner.store(evolve(record, fatal_blows=(*record.fatal_blows, kept)))
        else:
            _strike(runner, patient, evolve(blow, hp_taken=True))


def _absorb(runner: RuleRunner, command: Hit) -> None:
    if command.absorbed:
        record = runner.records.patient(command.patient)
        runner.store(evolve(record, temp_spent=record.temp_spent + command.from_temp))
        reason = because(
            "Temporary HP", assumption="They spare HP, but the whole hit counts for its effects."
        )
        runner.events.append(Event(record.id, "absorbed", f"Temporary HP absorb {command.absorbed}", reason))


def _drain(runner: RuleRunner, patient: str, amount: int) -> None:
    hit_points, context = runner.rules.hit_points, runner.context(patient)
    if hit_points and amount and not runner.is_dead(runner.records.patient(patient)):
        old = hit_points.read(context.state)
        new = evolve(old, hp=max(0, old.hp - amount) if context.host.dying else old.hp - amount)
        reason = because("Ongoing damage", "It is not a hit, so it causes no wound, stun or bleed.")
        context.tell("ongoing", f"Loses {amount} to ongoing damage", reason, hp=(old.hp, new.hp))
        runner.commit(context, (hit_points.lose or hit_points.correct)(context.state, new, context))


def _type_matters(runner: RuleRunner, patient: str, amount: int) -> bool:
    """Whether a hit of that size could do more than take HP."""
    hit_points = runner.rules.hit_points
    if not hit_points or not any(each.offered for each in runner.rules.vocabulary.damage_types):
        return False
    return hit_points.type_matters(runner.view(runner.records.patient(patient)), amount)


def _strike(runner: RuleRunner, patient: str, blow: Blow) -> None:
    moment = moment_of(blow.damage_type) if blow.hp_taken else ""
    runner.run(patient, lambda state, context: runner.rules.hit(state, blow, context), moment)
