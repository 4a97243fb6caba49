"""The stats and fields that follow from the tables."""

from suture_engine.model.vocabulary import Affliction, DamageType, Field, Stat, Vocabulary, flag_stat
from suture_engine.rules import LARGEST_NUMBER, HostRules

from .tables import Delivery, Tables, scores

SUCCESSES = Field.number("successes", "Successes")
MARGIN = Field.number("margin", "Survival margin", -LARGEST_NUMBER)
CURE = Field.choice("cure", "Which wounds", ("greater", "lesser"))


def make_vocabulary(tables: Tables, _: HostRules) -> Vocabulary:
    inhaled = any(source.delivery is Delivery.INHALATION for source in tables.afflictions.values())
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
            Field.number("total", "Survival total", -LARGEST_NUMBER),
            MARGIN,
            Field.number("successes", "Survival successes"),
        ),
        heal_label="Heal spell level",
        heal_fields=(Field.flag("magic", "Magical", offered=False), CURE, SUCCESSES),
        afflictions=tuple(
            Affliction(id, source.name, source.group.title()) for id, source in tables.afflictions.items()
        ),
        expose_fields=(
            Field.number("attack", "Attack result"),
            Field.number("successes", "Attack successes"),
            Field.number("wound", "Delivering wound", 1),
            Field.number("age", "Age of the coating in minutes"),
            Field.number("dodge", "Speed target to avoid inhaling it", offered=inhaled),
            MARGIN,
        ),
        nursing=(
            "A nurse stabilises wounds and tends the unconscious. "
            "One who has a Healing stat also speeds natural healing."
        ),
    )
