"""The shape of tables.toml, whose comments say what each value means. After it come the vocabulary that
follows from the tables, and the mistakes that house rules can make although every value has the right type.
"""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import lru_cache

from attrs import Factory, frozen

from suture_engine.model import conditions as common
from suture_engine.model.durations import parse_duration
from suture_engine.model.spans import Span
from suture_engine.model.vocabulary import Affliction, DamageType, SheetSource, Stat, Vocabulary, flag_stat
from suture_engine.rules import LARGEST_NUMBER, Field, HostRules, Refused, label
from suture_engine.rules.meanings import Means, SystemRolls
from suture_engine.rules.rolled_wounds import OwnTable, WoundRow, check_rows, remedy_fields
from suture_engine.rules.tables import (
    ZERO,
    Aliases,
    Amount,
    Mistake,
    Natural,
    Percent,
    Positive,
    Sides,
    check_grounds,
    check_names,
    check_stats,
)

EFFECT_WORDS = {"B": "bleed", "S": "stun", "BS": "bleed and stun"}

# Words that the rest and do commands already read as something else.
RESERVED = ("force", "nurse", "wound")

MISSILES = ("arrow", "bolt")

TWO, WEEK = Positive(2), Positive(7)

OWN_RULE = "Suture's own rule"
"""In a reason, where a rule of the rulebook's would be named."""

IMMUNITIES = (
    flag_stat("no-bleed", "Cannot bleed"),
    flag_stat("no-stun", "Cannot be stunned"),
    flag_stat("no-wounds", "Cannot be wounded"),
    flag_stat("no-poison", "Immune to poison"),
    flag_stat("no-disease", "Immune to disease"),
)


class Kind(StrEnum):
    DISEASE = "disease"
    POISON = "poison"


class Return(StrEnum):
    """How HP lost to Fatigue or wasting comes back."""

    SLEEP = "sleep"
    NIGHTLY = "nightly"
    DAILY = "daily"


@frozen
class Stage:
    name: str
    edge: Mapping[str, int] = Factory(dict)
    notes: tuple[str, ...] = ()
    repeats: bool | None = None
    damage: Amount = ZERO
    wasting: Amount = ZERO
    fatigue: Amount = ZERO
    lasting_fatigue: Amount = ZERO
    counters: Mapping[str, Natural] = Factory(dict)
    bleeding: Natural = ZERO
    stay_awake_dl: int | None = None
    complex_action_dl: int | None = None
    healing_reduction: Natural = ZERO
    halves_magic: bool = False
    keeps_fatigue: bool = False
    speed_loss: Natural = ZERO
    slowed_by_fatigue: bool = False
    halves_speed: bool = False
    most_speed: Natural | None = None
    most_actions: Natural | None = None
    no_combined_actions: bool = False
    paralyses: bool = False
    conditions: tuple[common.Condition, ...] = ()

    @property
    def costs_hp(self) -> bool:
        return bool(self.damage or self.wasting or self.fatigue or self.lasting_fatigue)


@frozen
class AfterStage:
    returns: Return = Return.SLEEP
    edge: Mapping[str, int] = Factory(dict)
    lasts: str = "1h"


@frozen
class Ailment:
    severity: int
    stages: Mapping[str, Stage]
    name: str = ""
    kind: Kind = Kind.DISEASE
    onset: str = "1d"
    interval: str = "1d"
    transmission: str = ""
    recoveries: Positive = TWO
    consecutive: bool = False
    needs_magic: bool = False
    stacks: bool = False
    remits: bool = False
    resistance: Mapping[str, int] = Factory(dict)
    after: AfterStage = AfterStage()

    def stage(self, number: int) -> Stage:
        return self.stages[str(number)]

    def repeats(self, stage: Stage) -> bool:
        return self.kind is Kind.DISEASE if stage.repeats is None else stage.repeats


@lru_cache(maxsize=256)
def span(text: str, round_seconds: int) -> int:
    """Seconds in `1 round`, `10m` or `12 hours`. Cached, since a long skip asks at every step."""
    return parse_duration(text, round_seconds)


def title(id: str, ailment: Ailment) -> str:
    return ailment.name or label(id).title()


@frozen
class DamageRow:
    effects: tuple[str, ...] = ()
    aliases: Aliases = ()


@frozen
class WoundTable:
    names: tuple[str, ...]
    scar_from_marks: Positive
    penalty_per_mark: Natural
    days_per_mark: Positive
    parts: tuple[str, ...]
    slowing_parts: tuple[str, ...]

    def name(self, marks: int) -> str:
        return self.names[min(marks, len(self.names)) - 1]


@frozen
class Row(WoundRow):
    days: Positive = WEEK
    conditions: tuple[common.Condition, ...] = ()
    edge: Mapping[str, int] = Factory(dict)
    speed_loss: Natural = ZERO


@frozen(kw_only=True)
class OwnWoundTable(OwnTable):
    rows: Mapping[Span, Row]


@frozen
class DownedTable:
    consciousness_dl: int
    actions: Natural
    edge: int


@frozen
class ShockTable:
    loss_per_round: Natural
    diagnose_dl: int
    treat_dl: int
    successes: Positive


@frozen
class BleedingTable:
    stop_dl: int
    stop_dl_per_point: Natural
    clot_seconds: Positive
    stitch_minutes_per_point: Positive
    torn_rate: Positive


@frozen
class RemovalTable:
    damage_die: Sides
    shortfall_per_die: Positive
    extra_bleeding: Natural
    dl: Mapping[str, int]


@frozen
class NaturalHealingTable:
    with_sleep: Natural
    without_sleep: Natural


@frozen
class FirstAidTable:
    minutes_per_hp: Positive
    hp_per_kit_use: Positive
    rest_minutes: Positive
    easy_hp: Natural
    mishap_damage: Natural
    hp_by_dl: Mapping[str, Natural]


@frozen
class SecondAidTable:
    minutes_per_mark: Positive
    relief: Positive
    dl_by_marks: Mapping[str, int]

    def dl(self, marks: int) -> int:
        """An old wound may have more marks than the table now has rows."""
        return self.dl_by_marks.get(str(marks), max(self.dl_by_marks.values()))


@frozen
class Condition:
    label: str
    bonus: int = 0


@frozen
class ResistanceTable:
    attack_die: Sides
    resting: int
    conditions: Mapping[str, Condition]


@frozen
class LimitsTable:
    step_percent: Percent
    most_stun: Natural | None
    most_bleeding_rounds: Positive | None
    most_marks_felt: Natural | None
    foes_just_drop: bool


class Lodging(StrEnum):
    """Which hits leave their missile in the wound."""

    NEVER = "never"
    CRITICAL = "critical"
    BLEEDING = "bleeding"
    ALWAYS = "always"


@frozen
class MissilesTable:
    lodge: Lodging


@frozen
class MagicTable:
    closes_bleeds: bool
    restores_blood: bool
    cures: bool


@frozen
class HouseTable:
    round_seconds: Positive
    check_die: Sides
    actions_per_turn: Positive
    recover_at_hp: Positive
    assist_dl_divisor: Positive
    assist_bonus: Natural
    wounds_hinder_consciousness: bool
    default_hp: Positive
    other_object_dl: int
    easy_dl: int
    mishap_up_to: Natural
    partial_first_aid: bool
    first_aid_in_rest: bool
    clots_reopen_in_full: bool
    tokens_move: bool
    hours_between_nights: Natural
    rest_heals_blood_first: bool
    sickness_hinders_natural_healing: bool
    resistance_when_tired: int
    resistance_when_hurt: int
    nursing_conditions: tuple[str, ...]
    critical_parts: tuple[str, ...]
    edge_means: Means
    edge_number: Natural
    system_effects: bool
    system_rolls: SystemRolls
    sheet_flags: Mapping[str, tuple[str, ...]]
    default_stats: Mapping[str, int]
    sheet_stats: Mapping[str, SheetSource]


@frozen
class Tables:
    damage_types: Mapping[str, DamageRow]
    wounds: WoundTable
    downed: DownedTable
    shock: ShockTable
    bleeding: BleedingTable
    removal: RemovalTable
    natural_healing: NaturalHealingTable
    first_aid: FirstAidTable
    second_aid: SecondAidTable
    resistance: ResistanceTable
    limits: LimitsTable
    magic: MagicTable
    missiles: MissilesTable
    house: HouseTable
    afflictions: Mapping[str, Ailment]
    wound_tables: Mapping[str, OwnWoundTable]


def scores(tables: Tables) -> tuple[Stat, ...]:
    def stat(id: str, label: str, least: int = -LARGEST_NUMBER, *, by_name: bool = True) -> Stat:
        return Stat(id, label, tables.house.default_stats[id], least, by_name=by_name)

    return (
        stat("con", "Constitution", 1),
        stat("speed", "Speed", 0, by_name=False),
        stat("medicine", "Medicine"),
        stat("discipline", "Discipline"),
        stat("conditioning", "Conditioning"),
        stat("poison-defense", "Poison Defense"),
        stat("disease-defense", "Disease Defense"),
        stat("kit", "Kit uses", 0),
        stat("step", "Damage step", 1, by_name=False),
    )


def make_vocabulary(tables: Tables, _: HostRules) -> Vocabulary:
    cures = [Field.flag(f"cures-{kind}", f"Cures {kind}") for kind in Kind if tables.magic.cures]
    cures += remedy_fields(row for table in tables.wound_tables.values() for row in table.rows.values())
    missile = [] if tables.missiles.lodge is Lodging.NEVER else [Field.choice("missile", "Missile", MISSILES)]
    return Vocabulary(
        round_seconds=tables.house.round_seconds,
        stats=(*scores(tables), *IMMUNITIES),
        sheet_stats=tables.house.sheet_stats,
        damage_types=tuple(
            DamageType(name, name.title(), row.aliases, offered=bool(row.effects))
            for name, row in tables.damage_types.items()
        ),
        hit_fields=(Field.flag("crit", "Critical"), part_field(tables), *embedded_fields(tables), *missile),
        has_assistants=True,
        heal_fields=(Field.flag("magic", "Magical"), Field.flag("blood", "Cures blood loss"), *cures),
        afflictions=tuple(
            Affliction(id, title(id, each), each.kind.title()) for id, each in tables.afflictions.items()
        ),
        expose_fields=(Field.number("total", "Attack total", least=-LARGEST_NUMBER),),
        rest_fields=condition_fields(tables),
        supplies=("kit",),
        nursing=(
            "A nurse works on one patient at a time. They try each round to stop open bleeds and then to "
            "treat shock. Once nobody is in danger they stitch, give first aid from their own kit and try "
            "second aid once a day. They help everyone against disease and poison."
        ),
    )


def part_field(tables: Tables, *, required: bool = False) -> Field:
    return Field.choice("at", "Body part", tables.wounds.parts, required=required)


def embedded_fields(tables: Tables, *, required: bool = False) -> tuple[Field, ...]:
    objects = dict.fromkeys((*tables.removal.dl, "object"))
    embedded = Field.choice("embedded", "Embedded object", objects, required=required)
    return embedded, Field.number("removal-dl", "Removal DL")


def condition_fields(tables: Tables) -> tuple[Field, ...]:
    """The conditions that help against disease and poison, for a rest or for one roll."""
    return tuple(Field.flag(id, condition.label) for id, condition in tables.resistance.conditions.items())


def check_tables(tables: Tables) -> Iterator[Mistake]:
    yield from check_grounds(tables.house.sheet_flags, IMMUNITIES)
    for name, row in tables.damage_types.items():
        yield from check_names(f"damage_types.{name}.effects", "effect", row.effects, EFFECT_WORDS)
    yield from _check_wounds(tables)
    house, conditions = tables.house, tables.resistance.conditions
    yield from check_stats(scores(tables), house.default_stats, house.sheet_stats)
    yield from check_names("house.nursing_conditions", "condition", house.nursing_conditions, conditions)
    for word in RESERVED:
        if word in conditions:
            yield f"resistance.conditions.{word}", "Commands already use this word. Choose another."
    for dl in tables.first_aid.hp_by_dl:
        if not re.fullmatch(r"[0-9]{1,6}", dl):
            yield f"first_aid.hp_by_dl.{dl}", "The key must be a DL, such as 15."
    if tables.natural_healing.with_sleep < tables.natural_healing.without_sleep:
        yield "natural_healing.with_sleep", "It must be at least without_sleep."
    for id, table in tables.wound_tables.items():
        yield from check_rows(f"wound_tables.{id}.rows", table.die, table.rows)
    for id, ailment in tables.afflictions.items():
        yield from _check_ailment(f"afflictions.{id}", ailment, tables)


def _check_wounds(tables: Tables) -> Iterator[Mistake]:
    wounds, critical = tables.wounds, tables.house.critical_parts
    lists = {"wounds.names": wounds.names, "wounds.parts": wounds.parts, "house.critical_parts": critical}
    for key, entries in lists.items():
        if not entries:
            yield key, "The list needs at least one entry."
    yield from check_names("wounds.slowing_parts", "body part", wounds.slowing_parts, wounds.parts)
    yield from check_names("house.critical_parts", "body part", dict.fromkeys(critical), wounds.parts)
    for marks, name in enumerate(wounds.names, start=1):
        if str(marks) not in tables.second_aid.dl_by_marks:
            yield "second_aid.dl_by_marks", f"There is no DL for {marks} marks ({name})."


def _check_ailment(key: str, ailment: Ailment, tables: Tables) -> Iterator[Mistake]:
    if not ailment.stages or set(ailment.stages) != {str(n + 1) for n in range(len(ailment.stages))}:
        yield f"{key}.stages", "Stages must be numbered from 1, with no gaps."
    yield from check_names(f"{key}.resistance", "condition", ailment.resistance, tables.resistance.conditions)
    spans = {"onset": ailment.onset, "interval": ailment.interval, "after.lasts": ailment.after.lasts}
    for name, text in spans.items():
        try:
            if span(text, tables.house.round_seconds) < 1:
                yield f"{key}.{name}", "It must last at least a second."
        except Refused as error:
            yield f"{key}.{name}", str(error)
