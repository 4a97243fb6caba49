"""Building commands from what a person gives: a patient, some words and numbers, and options.

The command language and the Python library both build theirs here, so a line and the method of the same name
mean the same. A value may be text, as it was typed, or Python's own: `"yes"` or True, `"5"` or 5.

A builder checks only the form of what it is given. Whether the rules allow it is found when it is played.
"""

from collections.abc import Callable, Iterable, Mapping

from suture_engine.model import commands
from suture_engine.model.chart import Health
from suture_engine.model.dice import MOST_SIDES
from suture_engine.model.names import keyword, normalise, pick
from suture_engine.model.records import NOBODY, Combat, Combatant, Patient, Position
from suture_engine.model.vocabulary import FORCE, FieldKind, read_options, whole_number
from suture_engine.rules import LARGEST_NUMBER, Field, Refused
from suture_engine.rules.contract import AnyRuleSet

from .patients import hit_points_of

Option = bool | int | str | None
"""None is the same as leaving it out, and so is False for a flag."""
Options = Mapping[str, Option]
Number = int | str | None
Find = Callable[[str], str]
"""Gives the id of the patient with that name, or refuses."""

STAT_WORDS = {"yes": 1, "no": 0, "default": None}
# The options that mean the same under every rule set. They are listed as fields only to be known by name.
WOUND = Field.number("wound", "")
CARE = (FORCE, WOUND, *(Field.number(name, "") for name in ("by", "assist", "total", "assist-total")))


def add(
    rules: AnyRuleSet,
    patient: str,
    name: str,
    hp: Number,
    max_hp: Number,
    stats: Options,
    *,
    namesake: str | None,
    kind: str | None = None,
) -> commands.Admit:
    """`hp` or `max_hp` alone stands for both. `namesake` is the name of anyone who is called so already."""
    if namesake:
        raise Refused(f"There is already a patient called {namesake}.")
    health = None
    maximum = hp if max_hp is None else max_hp
    if maximum is not None:
        hit_points_of(rules)
        health = _health(maximum if hp is None else hp, maximum)
    return commands.Admit(patient, name, health=health, stats=read_stats(stats), kind=kind)


def edits(patient: str, hp: Number, max_hp: Number, stats: Options) -> list[commands.Command]:
    """For `set`: a correction of HP, a change of stats, or both."""
    built: list[commands.Command] = []
    if hp is not None and max_hp is not None:
        _health(hp, max_hp)
    if hp is not None or max_hp is not None:
        built.append(commands.Correct(patient, _number("HP", hp), _number("Maximum HP", max_hp, least=1)))
    if stats:
        built.append(commands.SetStats(patient, read_stats(stats)))
    return built


def near(patient: Patient, others: Iterable[str]) -> commands.Identify:
    """Everything else that `Identify` sets stays as it is."""
    nearby = tuple(other for other in dict.fromkeys(others) if other != patient.id)
    return commands.Identify(
        patient.id, patient.name, patient.party, patient.kind, nearby, patient.sheet, patient.defeated
    )


def hit(
    rules: AnyRuleSet, patient: str, amount: int, damage_type: str | None, options: Options
) -> commands.Hit:
    """It holds the rule set's own ids, which are the words that the form for changing a hit knows."""
    words = rules.vocabulary
    if damage_type is not None and not any(each.id == damage_type for each in words.damage_types):
        titled = {keyword(each.label): each.id for each in words.damage_types}
        damage_type = titled.get(keyword(damage_type)) or words.read_damage_type(damage_type)
    given = read_options(words.hit_fields, as_text(words.hit_fields, options)) if options else {}
    return commands.Hit(patient, amount, damage_type, given)


def heal(rules: AnyRuleSet, patient: str, amount: int, options: Options) -> commands.Heal:
    return commands.Heal(patient, amount, as_text(rules.vocabulary.heal_fields, options))


def treat(
    rules: AnyRuleSet, find: Find, patient: str, treatment: str, options: Options, *, in_combat: bool
) -> commands.Treat:
    pick("treatment", treatment, rules.treatments)
    given = as_text((*CARE, *rules.vocabulary.treatment_fields.get(normalise(treatment), ())), options)
    healer, assistant = (find(given.pop(name)) if name in given else None for name in ("by", "assist"))
    wound, total, helped = (
        _number(name, given.pop(name, None)) for name in ("wound", "total", "assist-total")
    )
    return commands.Treat(patient, treatment, healer, assistant, wound, total, helped, in_combat, given)


def expose(rules: AnyRuleSet, patient: str, affliction: str, options: Options) -> commands.Expose:
    return commands.Expose(patient, affliction, as_text(rules.vocabulary.expose_fields, options))


def act(rules: AnyRuleSet, patient: str, action: str, options: Options) -> commands.Act:
    """For `do`."""
    pick("action", action, rules.actions)
    given = as_text((WOUND, *rules.vocabulary.action_fields.get(normalise(action), ())), options)
    return commands.Act(patient, action, _number("wound", given.pop("wound", None)), given)


def rest_orders(
    resting: Iterable[str], nurse: str | None, own_nurses: Mapping[str, str]
) -> tuple[commands.RestOrder, ...]:
    """`nurse` tends all the others who rest. Whoever has a nurse of their own rests, named or not."""
    return tuple(
        commands.RestOrder(each, own_nurses.get(each, None if each == nurse else nurse))
        for each in dict.fromkeys([*resting, *own_nurses])
    )


def patches_up_before_rest(rules: AnyRuleSet) -> bool:
    """Under a preset, a typed rest begins with what is urgent. As printed, only its nurses treat anyone."""
    return rules.preset is not None


def choice_of_nurse(patient: str, nurse: str | None, *, nobody: bool) -> commands.ChooseNurse:
    if nurse and nobody:
        raise Refused("Choose a nurse or nobody, not both.")
    return commands.ChooseNurse(patient, NOBODY if nobody else nurse)


def first_turn(combat: str, patients: Iterable[str]) -> commands.ChangeTurn:
    """Starts a combat that Suture runs itself, with no tracker. Each combatant's id is their patient's."""
    order = tuple(Combatant(patient, patient) for patient in dict.fromkeys(patients))
    return commands.ChangeTurn(combat, False, Position(1, order[0].id, order))


def adjacent_turn(combat: Combat, direction: int) -> commands.ChangeTurn:
    """The next turn of such a combat for 1, and the previous for -1. Before the first comes round 0."""
    if direction < 0 and not combat.position.round:
        raise Refused("The combat has not started, so there is no turn to go back to.")
    return commands.ChangeTurn(combat.id, False, combat.position.after_turns(direction))


def read_faces(faces: Iterable[int | str]) -> list[int]:
    return [whole_number("A face", face, 1, MOST_SIDES) for face in faces]


def read_stats(given: Options) -> dict[str, int | None]:
    """None, or `default`, gives a stat its default again."""
    stats: dict[str, int | None] = {}
    for name, value in given.items():
        if isinstance(value, str):
            word = normalise(value)
            stats[name] = STAT_WORDS[word] if word in STAT_WORDS else _number(name, value)
        else:
            stats[name] = int(value) if isinstance(value, bool) else value
    return stats


def as_text(fields: Iterable[Field], given: Options) -> dict[str, str]:
    """Options as a command holds them: text, under each field's id. A misspelt name is always refused."""
    options, known = {}, {field.id: field for field in fields}
    for name, value in given.items():
        field = known.get(name) or pick("option", name, known)
        if value is None or (value is False and field.kind is FieldKind.FLAG):
            continue
        options[field.id] = ("no", "yes")[value] if isinstance(value, bool) else str(value)
    return options


def _number(what: str, value: Number, least: int = -LARGEST_NUMBER) -> int | None:
    return None if value is None else whole_number(what, value, least)


def _health(hp: int | str, max_hp: int | str) -> Health:
    maximum = whole_number("Maximum HP", max_hp, least=1)
    return Health(whole_number("HP", hp, -LARGEST_NUMBER, maximum), maximum)
