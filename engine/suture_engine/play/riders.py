"""Riders: what a hit brings besides its damage, which is afflictions and an object that lodges.

The GM says once what an attack carries (`SetAttack`). Each hit by it is given a copy, so a later change to
the attack leaves past hits alone. A rule set needs no code for this. Afflictions go to its `expose`, and an
object goes with the blow, as the hit field `embedded`, if it has one.

Riders are kept by id, through any change of rules. Those that the rules in force lack do nothing.
"""

from suture_engine.model.commands import Hit, SetAttack
from suture_engine.model.events import Event
from suture_engine.model.names import label, pick
from suture_engine.model.records import Attack, Riders, attack_key
from suture_engine.model.vocabulary import Vocabulary
from suture_engine.rules import Audience, Refused
from suture_engine.rules.contract import AnyRuleSet, Exposure
from suture_engine.rules.edits import GM_EDIT
from suture_engine.rules.runner import RuleRunner

from .patients import check_name

EMBEDDED = "embedded"


def objects_in(vocabulary: Vocabulary) -> tuple[str, ...]:
    """What can lodge under those rules."""
    return next((field.choices for field in vocabulary.hit_fields if field.id == EMBEDDED), ())


def read_riders(rules: AnyRuleSet, given: Riders, earlier: Riders) -> Riders:
    """Checked, and in their standard spelling. The `earlier` ones may stay, even those of other rules."""

    def read(what: str, word: str, known: list[str], kept: tuple[str, ...]) -> str:
        if word in kept:
            return word
        if not known:
            raise Refused(f"{rules.title} has no {what}.")
        return pick(what, word, {each: each for each in known})

    ids, objects = [each.id for each in rules.vocabulary.afflictions], list(objects_in(rules.vocabulary))
    afflictions = (
        read("disease, poison or hazard", each, ids, earlier.afflictions) for each in given.afflictions
    )
    lodges = read("object that lodges", given.lodges, objects, ("", earlier.lodges))
    return Riders(tuple(dict.fromkeys(afflictions)), lodges)


def in_words(riders: Riders, vocabulary: Vocabulary) -> str:
    labels = {each.id: each.label for each in vocabulary.afflictions}
    words = [labels.get(each, label(each)) for each in riders.afflictions]
    return ", ".join([*words, f"{label(riders.lodges)} that lodges"] if riders.lodges else words) or "nothing"


def set_attack(runner: RuleRunner, command: SetAttack) -> None:
    check_name(command.name)
    key = attack_key(command.attack)
    old = runner.records.get(key)
    riders = read_riders(runner.rules, command.riders, old.riders if isinstance(old, Attack) else Riders())
    runner.records.put(key, None if riders == Riders() else Attack(command.attack, command.name, riders))
    text = f"{command.name} carries {in_words(riders, runner.rules.vocabulary)}"
    runner.events.append(Event(None, "edit", text, GM_EDIT, Audience.SECRET))


def lodging(vocabulary: Vocabulary, hit: Hit) -> dict[str, str]:
    """The option by which its object goes with the blow."""
    lodges = _delivered(hit).lodges
    return {EMBEDDED: lodges} if lodges and lodges in objects_in(vocabulary) else {}


def expose_victim(runner: RuleRunner, hit: Hit) -> None:
    """After the blow, so that an affliction can enter by its wound."""
    expose = runner.rules.expose
    for affliction in _delivered(hit).afflictions:
        is_known = any(each.id == affliction for each in runner.rules.vocabulary.afflictions)
        if expose and is_known and not runner.is_dead(runner.records.patient(hit.patient)):
            context = runner.context(hit.patient, f"carried {affliction}")
            runner.commit(context, expose(context.state, Exposure(affliction, {}), context))


def _delivered(hit: Hit) -> Riders:
    """No damage, no delivery."""
    return hit.riders if hit.riders and hit.amount else Riders()
