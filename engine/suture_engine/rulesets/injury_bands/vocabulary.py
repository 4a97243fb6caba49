"""The stats, damage types and fields that this rule set understands."""

from suture_engine.model.names import normalise
from suture_engine.model.vocabulary import DamageType, Field, Vocabulary, flag_stat
from suture_engine.rules import HostRules

from .tables import Tables, scores

DAMAGE_LABELS = {"hp": "Hit Points", "sp": "Stun Points"}


def make_vocabulary(tables: Tables, _: HostRules) -> Vocabulary:
    return Vocabulary(
        round_seconds=tables.house.round_seconds,
        stats=(
            *scores(tables),
            flag_stat("no-bleed", "Never declines"),
            flag_stat("no-stun", "Cannot lose Stun Points"),
        ),
        sheet_stats={name: source for name, source in tables.house.sheet_stats.items() if source},
        damage_types=tuple(
            DamageType(
                name,
                DAMAGE_LABELS.get(name, name.title()),
                tuple(map(normalise, row.aliases)),
                offered=row.takes_stun_points or name == "hp",
                takes_hp=not row.takes_stun_points,
            )
            for name, row in tables.damage_types.items()
        ),
        heal_fields=(
            Field.flag("magic", "Magical", offered=False),
            Field.flag("sp", "Restores Stun Points instead"),
        ),
        total_label=f"d{tables.checks.die}",
        nursing="A nurse tries Medicine each day, and First Aid whenever it would help.",
    )
