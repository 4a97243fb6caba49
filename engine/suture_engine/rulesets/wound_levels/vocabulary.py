"""The stats and fields that follow from the tables."""

from suture_engine.core.context import Host
from suture_engine.core.vocabulary import (
    LARGEST_NUMBER,
    Affliction,
    DamageType,
    Field,
    FieldKind,
    Stat,
    Vocabulary,
    flag_stat,
)

from .tables import GRADES, Tables

LARGEST_BONUS = 100


def _number(id: str, label: str, least: int = 0) -> Field:
    return Field(id, label, FieldKind.NUMBER, least=least)


SUCCESSES = _number("successes", "Successes")
ATTACK = _number("attack", "Attack result")
MARGIN = _number("margin", "Survival margin", -LARGEST_NUMBER)
CURE = Field("cure", "Which wounds", FieldKind.CHOICE, ("greater", "lesser"))
WOUND_FIELDS = (
    Field("level", "Level", FieldKind.CHOICE, tuple(grade.value for grade in GRADES)),
    Field("stable", "Stabilised", FieldKind.CHOICE, ("yes", "no")),
    Field("aided", "Lowered by first aid", FieldKind.CHOICE, ("yes", "no")),
    _number("turns", "Turns to live, if Mortal"),
    _number("penalty-dice", "Penalty dice on healing"),
)


def scores(tables: Tables) -> tuple[Stat, ...]:
    default = tables.house.default_stats
    bonuses = {
        "survival": default.survival,
        "healing": default.healing,
        "speed": default.speed,
        "mind": default.mind,
        "body": default.body,
    }
    return (
        Stat("toughness", "Toughness", default.toughness, least=0),
        Stat("stamina", "Stamina", default.stamina, -LARGEST_BONUS, LARGEST_BONUS),
        *(Stat(id, id.title(), value, -LARGEST_BONUS, LARGEST_BONUS) for id, value in bonuses.items()),
    )


def make_vocabulary(tables: Tables, _: Host) -> Vocabulary:
    return Vocabulary(
        round_seconds=tables.house.round_seconds,
        stats=(
            *scores(tables),
            Stat("detailed-healing", "Detailed healing", int(tables.house.detailed_healing), 0, 1, True),
            flag_stat("no-wounds", "Cannot be wounded"),
            flag_stat("no-poison", "Cannot be poisoned"),
            flag_stat("no-disease", "Cannot catch diseases"),
        ),
        sheet_stats={name: source for name, source in tables.house.sheet_stats.items() if source},
        damage_types=tuple(
            DamageType(name, name.title(), row.aliases, offered=False)
            for name, row in tables.damage_types.items()
        ),
        hit_fields=(
            _number("total", "Survival total", -LARGEST_NUMBER),
            MARGIN,
            _number("successes", "Survival successes"),
        ),
        heal_label="Heal spell level",
        heal_fields=(Field("magic", "Magical", FieldKind.FLAG, offered=False), CURE, SUCCESSES),
        treatment_fields={
            "first-aid": (SUCCESSES,),
            "stabilize": (SUCCESSES,),
            "spell": (_number("level", "Heal spell level"), CURE, SUCCESSES),
        },
        action_fields={
            "help": (_number("successes", "Helper's successes", 1),),
            "regrip": (Field("attack", "New attack result", FieldKind.NUMBER, required=True),),
            "regenerate": (_number("every", "Turns between tests", 1), _number("turns", "Turns it lasts", 1)),
            "add-wound": WOUND_FIELDS,
            "edit-wound": WOUND_FIELDS,
            "edit-affliction": (_number("target", "Next target"), _number("tests", "Tests left", 1)),
        },
        afflictions=tuple(
            Affliction(id, source.name, source.group.title()) for id, source in tables.afflictions.items()
        ),
        expose_fields=(
            ATTACK,
            _number("successes", "Attack successes"),
            _number("wound", "Delivering wound", 1),
            _number("age", "Age of the coating in minutes"),
            MARGIN,
        ),
        nursing="A nurse stabilises wounds, tends the unconscious and speeds natural healing.",
    )
